"""What bills would do to the Code."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lawgit.amend.acts import Acts
from lawgit.amend.changes import Change, changed_files, changes_in
from lawgit.amend.execution import Execution
from lawgit.amend.sources import Source, default_edition, read_source
from lawgit.amend.working_code import WorkingCode
from lawgit.errors import InputError, LawgitError
from lawgit.history.differences import Difference
from lawgit.model.codes import SectionId
from lawgit.model.editions import RELEASE_POINT, checked_label
from lawgit.model.numbering import natural_order
from lawgit.names.caveats import edition_caveats, name_titles
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.moments import Point
from lawgit.rows import Rows
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.amendatory.reading import read_instructions
from lawgit.text.editing.instructions import Failed, Instruction, Outside
from lawgit.text.editing.working_section import WorkingSection

APPLIED, FAILED, OUTSIDE = "applied", "failed", "outside"
MAX_NAMED = 10  # Bills listed in a warning.


@dataclass(frozen=True)
class Outcome:
    """One instruction and what came of it. `sections` are those of the Code that it reached.

    `effective` is what the bill says of when it takes effect, where that was found.
    """

    source: str
    target: str
    action: str
    status: str
    reason: str
    sections: tuple[str, ...]
    effective: str | None
    observed: str | None
    instruction: str
    warnings: tuple[str, ...] = ()
    overtaken_by: str | None = None


class Application(Rows[Outcome]):
    """A row for each instruction. Beyond the rows, only `edition` and `differences` are public."""

    def __init__(self, code: WorkingCode, sources: list[Source], verbatim: bool) -> None:
        super().__init__(Outcome)
        self.sources, self._verbatim = sources, verbatim
        self.code, self.edition = code, code.edition.label
        self.bills = [source.full_name for source in sources]
        self.laws = {source.law for source in sources if source.law}

    @cached_property
    def changes(self) -> list[Change]:
        return list(changes_in(self.code))

    @cached_property
    def as_written(self) -> "Application":
        """The same rows, carried out in the bills' own words."""
        if self._verbatim:
            return self
        return _carried_out(WorkingCode(self.code.repo, self.code.edition), self.sources, True)

    @property
    def differences(self) -> Rows[Difference]:
        """The sections that would change, as `diff` gives them."""
        return Rows(Difference, (change.difference for change in self.changes), self.warnings)


def apply(
    repo: Location,
    *bills: str | os.PathLike[str],
    at: Point | None = None,
    branch: str | None = None,
    verbatim: bool = False,
) -> Application:
    """Carry out the instructions of bills, laws or their files, in order, on a copy of an edition.

    With `branch`, the result is stored as a draft of that label.
    """
    repo = opened(repo)
    label = None if branch is None else _draft_label(repo, branch)
    sources = [read_source(repo, bill) for bill in bills]
    if not sources:
        raise LawgitError("give a bill or law to apply, like PL113-66.")
    edition = find_edition(repo, at) if at else default_edition(repo, sources[0])
    names = [source.full_name for source in sources]
    if len(set(names)) < len(names):
        twice = max(names, key=names.count)
        raise LawgitError(f"{twice} is named twice, and would be applied twice. Name it once.")
    result = _carried_out(WorkingCode(repo, edition), sources, verbatim)
    result.warnings[:0] = dated_caveats(repo, at)
    if label:
        result.warnings.append(_store(result, label))
    return result


def _carried_out(code: WorkingCode, sources: list[Source], verbatim: bool) -> Application:
    repo, result = code.repo, Application(code, sources, verbatim)
    acts = Acts(code)
    idle = []
    for done, source in enumerate(sources):
        repo.progress("Applying", done, len(sources))
        # Even for one section the whole bill is read, for its standing rules and "such Act".
        try:
            instructions = read_instructions(source.sections)
        except InputError as error:
            raise InputError(f"{source.full_name}: {error}") from None
        acts.learn(target for found in instructions for target in found.edit.targets)
        wanted = [i for i in instructions if not source.paths or i.section in source.paths]
        for instruction in wanted:
            result.append(_execute(code, acts, source, instruction, len(result), verbatim))
        if not wanted:
            idle.append(source.full_name)
    repo.progress("Applying", len(sources), len(sources))
    result.partial = bool(code.missing) or any(row.status == FAILED for row in result)
    result.warnings = list(_warnings(code, sources, idle))
    if result and all(row.status == OUTSIDE for row in result):
        result.warnings.append("no instruction is aimed at a section of the Code that is held")
    return result


def _execute(
    code: WorkingCode,
    acts: Acts,
    source: Source,
    instruction: Instruction,
    mark: int,
    verbatim: bool,
) -> Outcome:
    execution = Execution(code, acts, instruction.edit, mark, verbatim)
    try:
        execution.run()
        status, reason = APPLIED, execution.remark
    except Failed as failure:
        status, reason = FAILED, str(failure)
    except Outside as outside:
        status, reason = OUTSIDE, str(outside)
    for section in execution.sections if status == APPLIED else ():
        section.marks.append(mark)
        _credit(section, source, instruction)
    title = code.observations.get(execution.targets[0].title)
    named = [(t.title, t.section) for t in execution.targets if t.title and t.section]
    reached = [(section.title, section.number) for section in execution.sections] or named
    return Outcome(
        source=f"{source.name}/{instruction.section}{instruction.provision}",
        target="; ".join(map(str, execution.targets)),
        action=instruction.edit.action,
        status=status,
        reason=reason,
        sections=tuple(dict.fromkeys(str(SectionId(*name)) for name in reached))
        if status != OUTSIDE
        else (),
        effective=instruction.effective or None,
        observed=title.edition if title else None,
        instruction=instruction.text,
    )


def _credit(section: WorkingSection, source: Source, instruction: Instruction) -> None:
    """Name the bill in the source credit, which is where `diff` looks for laws."""
    law = source.law if source.is_enacted and source.law else source.name
    entry = f"Pub. L. {law[2:]}" if law.startswith("PL") else law
    if (number := instruction.section.rpartition("/")[2])[0].isdigit():
        entry += f", § {number.partition('~')[0]}"
    if section.is_repealed:
        section.lines[0].text, section.credit = f"Repealed. {entry}", ""
    elif not section.credit:
        section.credit = f"({'' if section.old else 'Added '}{entry}.)"
    elif not section.credit.endswith(f"{entry}.)"):
        section.credit = f"{section.credit.removesuffix(')').rstrip('. ')}; {entry}.)"


def _warnings(code: WorkingCode, sources: list[Source], idle: list[str]) -> Iterator[str]:
    edition = code.edition
    observations = [code.observations[title] for title in sorted(code.titles, key=natural_order)]
    yield from (warning for source in sources for warning in source.warnings)
    yield from edition_caveats(edition, observations)
    if idle:
        yield f"{_listed(idle)} {'amends' if len(idle) == 1 else 'amend'} nothing"
    if missing := sorted(code.missing, key=natural_order):
        yield (
            f"{name_titles(missing)} not held at {edition.label}, and so not amended. Run "
            f"`lawgit fetch title{' title'.join(missing)} "
            f"--edition {edition.base or edition.label}`"
        )
    editions = code.repo.editions
    if stale := [o.title for o in observations if sources[0].is_long_after(editions[o.edition])]:
        yield (
            f"{name_titles(stale)} last observed before the Congress of {sources[0].name}: "
            "what was enacted in between is missing"
        )
    if held := [source.name for source in sources if source.is_in(edition)]:
        yield f"{edition.label} may already include {_listed(held)}"


def _listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= MAX_NAMED else f"{len(names)} of the bills"


def _draft_label(repo: Repository, typed: str) -> str:
    label = checked_label(typed)
    official = [edition.label.lower() for edition in repo.official_editions]
    # A release point, a year or a date would stand in the way of the real one.
    if label.lower() in official or re.fullmatch(rf"{RELEASE_POINT}|\d{{4}}(?:-\d+-\d+)?", label):
        raise LawgitError(
            f"{label} would pass for an official edition. Give --branch another label."
        )
    return label


def _store(result: Application, label: str) -> str:
    from lawgit.store.drafts import store_draft

    code = result.code
    titles = {
        t.observation: files for t in code.titles.values() if (files := changed_files(code.repo, t))
    }
    if not titles:
        return f"nothing was applied, so the draft {label} was not stored"
    store_draft(code.repo, label, code.edition, result.bills, titles)
    base = code.edition.base or result.edition
    return f"stored as the unofficial draft {label}: try `lawgit diff {base}..{label} --stat`"
