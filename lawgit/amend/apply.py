"""What bills would do to the Code."""

import datetime
import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from lawgit.amend.acts import Acts
from lawgit.amend.changes import Change, changed_files, changes_in
from lawgit.amend.execution import Setting
from lawgit.amend.outcomes import FAILED, OUTSIDE, Outcome, Run, day_before
from lawgit.amend.sources import Source, default_edition, read_source
from lawgit.amend.working_code import WorkingCode
from lawgit.errors import InputError, LawgitError
from lawgit.history.differences import Difference
from lawgit.model.dates import typed_date
from lawgit.model.editions import RELEASE_POINT, checked_label
from lawgit.model.enactments import Enactment
from lawgit.model.numbering import natural_order
from lawgit.names.caveats import edition_caveats, name_titles
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.moments import Point, find_moment
from lawgit.rows import Notice, Rows, listed, plural
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.amendatory.reading import read_instructions
from lawgit.text.editing.instructions import Edit

MAX_NAMED = 10  # Bills listed in a warning.


class Options(NamedTuple):
    """With `in_force`, a day, what has not taken effect by then is held back."""

    verbatim: bool = False
    in_force: str | None = None


class Application(Rows[Outcome]):
    """A row for each instruction. Beyond the rows, only `edition` and `differences` are public."""

    def __init__(self, code: WorkingCode, sources: list[Source], options: Options) -> None:
        super().__init__(Outcome)
        self.code, self.edition = code, code.edition.label
        self.sources, self.options = sources, options
        self.bills = [source.full_name for source in sources]
        self.laws = {source.law for source in sources if source.law}
        self.edits: list[Edit] = []  # Of each row.

    @cached_property
    def changes(self) -> list[Change]:
        return list(changes_in(self.code))

    @cached_property
    def as_written(self) -> "Application":
        """The same rows, carried out in the bills' own words."""
        if self.options.verbatim:
            return self
        code = WorkingCode(self.code.repo, self.code.edition, self.code.moment)
        return carried_out(code, self.sources, self.options._replace(verbatim=True))

    def on_edition_in_force(self) -> "Application":
        """The same, on the edition's texts in place of those rebuilt for a moment."""
        repo, at = self.code.repo, str(self.code.moment)
        result = carried_out(WorkingCode(repo, find_edition(repo, at)), self.sources, self.options)
        result.warnings[:0] = dated_caveats(repo, at)
        return result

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
    in_force: str | datetime.date | None = None,
) -> Application:
    """Carry out the instructions of bills, laws or their files, in order, on a copy of the Code.

    With `branch`, the result is stored as a draft of that label. With `verbatim`, the bills' words
    are not put as the codifiers would put them. What is not `in_force` on a day is held back.
    """
    repo = opened(repo)
    label = None if branch is None else _draft_label(repo, branch)
    options = Options(verbatim, None if in_force is None else typed_date(in_force))
    sources = read_sources(repo, bills)
    # A draft is made of an edition's files, so it cannot rest on a rebuilt text.
    code = working_code(repo, sources[0], at, may_rebuild=not label)
    result = carried_out(code, sources, options)
    if not code.moment:
        result.warnings[:0] = dated_caveats(repo, at)
    if label:
        result.warnings += _store(result, label)
    return result


def read_sources(repo: Repository, bills: Sequence[str | os.PathLike[str]]) -> list[Source]:
    if not bills:
        raise LawgitError("give a bill or law to apply, like PL113-66.")
    sources = [read_source(repo, bill) for bill in bills]
    names = [source.full_name for source in sources]
    if len(set(names)) < len(names):
        twice = max(names, key=names.count)
        raise LawgitError(f"{twice} is named twice, and would be applied twice. Name it once.")
    return sources


def working_code(
    repo: Repository, source: Source, at: Point | None, may_rebuild: bool = True
) -> WorkingCode:
    """At a date or a law, sections are rebuilt, and the next edition says where each is."""
    if (moment := find_moment(repo, at)) and may_rebuild:
        later = [edition for edition in repo.official_editions if edition.date >= moment.date]
        if later and later[0].date > moment.date:
            return WorkingCode(repo, later[0], moment)
    return WorkingCode(repo, find_edition(repo, at) if at else default_edition(repo, source))


def carried_out(code: WorkingCode, sources: list[Source], options: Options) -> Application:
    result, acts = Application(code, sources, options), Acts(code)
    idle, overtakers = [], []
    for done, source in enumerate(sources):
        code.repo.progress("Applying", done, len(sources))
        # Even for one section the whole bill is read, for its standing rules and "such Act".
        try:
            instructions = read_instructions(source.sections)
        except InputError as error:
            raise InputError(f"{source.full_name}: {error}") from None
        acts.learn(target for found in instructions for target in found.edit.targets)
        wanted = [i for i in instructions if not source.paths or i.section in source.paths]
        run = Run(Setting(code, acts, source, options.verbatim), result, options.in_force)
        run.carry_out(wanted)
        result.edits += (instruction.edit for instruction in wanted)
        overtakers += run.overtakers
        if not wanted:
            idle.append(source.full_name)
    code.repo.progress("Applying", len(sources), len(sources))
    result.partial = bool(code.missing) or any(row.status == FAILED for row in result)
    result.warnings = [*_warnings(code, sources, idle), *_timing(result, overtakers)]
    if result and all(row.status == OUTSIDE for row in result):
        result.warnings.append("no instruction is aimed at a section of the Code that is held")
    return result


def _timing(result: Application, overtakers: list[Enactment]) -> Iterator[str]:
    if moment := result.code.moment:
        yield Notice(f"the sections are as they stood at {moment}, rebuilt if need be", "rebuilt")
    if overtakers:
        laws = sorted(set(overtakers), key=lambda law: law.order)
        yield (
            f"{plural(len(overtakers), 'instruction')} overtaken by "
            f"{listed(dict.fromkeys(each.law for each in laws))}: for the Code as it stood "
            f"before, use --at {day_before(laws[0].date)}"
        )
    for source in result.sources if result.options.in_force else ():
        if not source.is_enacted:
            day = source.date or result.options.in_force
            yield Notice(f"{source.name} is taken as enacted on {day}", "estimate")


def _warnings(code: WorkingCode, sources: list[Source], idle: list[str]) -> Iterator[str]:
    edition = code.edition
    observations = [code.observations[title] for title in sorted(code.titles, key=natural_order)]
    yield from (warning for source in sources for warning in source.warnings)
    yield from edition_caveats(edition, observations)
    if idle:
        verb = "amends" if len(idle) == 1 else "amend"
        yield f"{_listed(idle)} {verb} nothing: no amending instruction was found"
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
    if held := [source.name for source in sources if source.is_in(edition) and not code.moment]:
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


def _store(result: Application, label: str) -> Iterator[str]:
    from lawgit.store.drafts import store_draft

    code = result.code
    titles = {
        t.observation: files for t in code.titles.values() if (files := changed_files(code.repo, t))
    }
    if left_out := [code.name(each) for each in code.amended() if each.title in code.laws]:
        yield f"a draft holds only sections of the Code, so it lacks {listed(left_out)}"
    if not titles:
        yield f"nothing was applied, so the draft {label} was not stored"
        return
    store_draft(code.repo, label, code.edition, result.bills, titles)
    base = code.edition.base or result.edition
    yield f"stored as the unofficial draft {label}: try `lawgit diff {base}..{label} --stat`"
