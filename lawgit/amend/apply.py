"""What bills would do to the Code."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lawgit.amend.acts import Acts
from lawgit.amend.changes import Change, changed_files, changes_in
from lawgit.amend.execution import Execution
from lawgit.amend.instructions import Failed, Instruction, Outside
from lawgit.amend.reading import read_instructions
from lawgit.amend.sheet import Sheet
from lawgit.amend.working_code import WorkingCode
from lawgit.errors import LawgitError, UnknownName
from lawgit.history.differences import Difference
from lawgit.history.editions import basis, find_edition, name_titles
from lawgit.history.lookup import BillTarget, bill_sections, resolve
from lawgit.model.bills import TEXT, named_sections
from lawgit.model.dates import congress_start
from lawgit.model.editions import RELEASE_POINT, YEAR, checked_label, release_order
from lawgit.model.names import congress_of, natural_order, section_name
from lawgit.rows import Rows
from lawgit.store.records import Edition
from lawgit.store.repository import Repository

APPLIED, FAILED, OUTSIDE = "applied", "failed", "outside"


@dataclass(frozen=True)
class Outcome:
    """One instruction and what came of it. `sections` are those of the Code that it reached."""

    source: str
    target: str
    action: str
    status: str
    reason: str
    sections: tuple[str, ...]
    effective: str | None
    observed: str | None
    instruction: str


class Application(Rows[Outcome]):
    """A row for each instruction. `edition` is what they were applied to."""

    def __init__(self, code: WorkingCode, bills: list[BillTarget]) -> None:
        super().__init__(Outcome)
        self.code, self.edition = code, code.edition.label
        self.bills = [_bill_name(bill) for bill in bills]
        self.laws = [bill.bill.law for bill in bills if bill.bill.law]

    @cached_property
    def changes(self) -> list[Change]:
        return list(changes_in(self.code))

    @property
    def differences(self) -> Rows[Difference]:
        """The sections that would change, as `diff` gives them."""
        return Rows(Difference, (change.difference for change in self.changes), self.warnings)


def apply(
    repo: Repository, *names: str, at: str | None = None, branch: str | None = None
) -> Application:
    """Carry out the instructions of bills or laws, in the order given, on a copy of an edition.

    With `branch`, the result is stored as a draft of that label: open the repository again to
    read it.
    """
    label = _draft_label(repo, branch) if branch is not None else None
    bills = _bills(repo, names)
    edition = find_edition(repo, at) if at else _default_edition(repo, bills[0])
    code = WorkingCode(repo, edition)
    result = Application(code, bills)
    acts = Acts(code)
    instructions = [(bill, _instructions(repo, bill)) for bill in bills]
    for _, found in instructions:
        for target in (t for instruction in found for t in instruction.edit.targets):
            acts.learn(target)
    for done, (bill, found) in enumerate(instructions):
        repo.progress("Applying", done, len(bills))
        for instruction in found:
            result.append(_execute(code, acts, bill, instruction, len(result)))
    result.partial = bool(code.missing) or any(row.status == FAILED for row in result)
    result.warnings = list(_warnings(code, instructions))
    if label:
        result.warnings.append(_store(code, label, result))
    return result


def _bills(repo: Repository, names: Iterable[str]) -> list[BillTarget]:
    bills = []
    for name in names:
        if os.path.isfile(name):
            raise UnknownName(f"{name} is a file. Run `lawgit import {name}`, then apply the bill by name.")
        target = resolve(repo, name)
        if not isinstance(target, BillTarget):
            raise UnknownName(f"{name} is part of the Code. Give a bill or law, like PL113-66.")
        if target.version.kind != TEXT:
            raise UnknownName(
                f"{target.name}@{target.version.code} edits a bill by page and line, not the Code. "
                f"`lawgit log {target.name}` lists its full texts."
            )
        bills.append(target)
    if not bills:
        raise LawgitError("give a bill or law to apply, like PL113-66.")
    if len({(bill.version.tree, bill.bill.name, bill.section) for bill in bills}) < len(bills):
        raise LawgitError("a bill is named twice, and would be applied twice. Name each once.")
    return bills


def _bill_name(bill: BillTarget) -> str:
    return bill.name if bill.name == bill.bill.law else f"{bill.name}@{bill.version.code}"


def _is_enacted(bill: BillTarget) -> bool:
    return bill.version == bill.bill.enacted_text


def _instructions(repo: Repository, bill: BillTarget) -> list[Instruction]:
    """Even for one section the whole bill is read, for its standing rules and "such Act"."""
    found = read_instructions(named_sections(repo.bill_outline(bill.version)))
    paths = {section.path for section in bill_sections(repo, bill)} if bill.section else None
    return [instruction for instruction in found if not paths or instruction.section in paths]


def _default_edition(repo: Repository, bill: BillTarget) -> Edition:
    newest = find_edition(repo)
    if not _is_enacted(bill) or not bill.bill.law:
        return newest
    earlier = [e for e in repo.editions.values() if not e.base and not _includes(e, bill)]
    if not earlier:
        raise UnknownName(
            f"no edition from before {bill.bill.law} is held. Get one with `lawgit fetch code "
            "--edition LABEL`, or choose a later one with --at."
        )
    return earlier[-1]


def _includes(edition: Edition, bill: BillTarget) -> bool:
    """Whether an edition is late enough to have an enacted law in it already."""
    law = bill.bill.law or ""
    congress, number = congress_of(law), int(law.partition("-")[2])
    label = edition.base or edition.label
    if order := release_order(label):
        is_left_out = order[0] == congress and str(number) in label.split("u")[0].split("not")[1:]
        return order[:2] >= (congress, number) and not is_left_out
    return edition.date >= (bill.bill.enacted or bill.version.date)


def _execute(
    code: WorkingCode, acts: Acts, bill: BillTarget, instruction: Instruction, mark: int
) -> Outcome:
    execution = Execution(code, acts, instruction.edit, mark)
    try:
        execution.run()
        status, reason = APPLIED, execution.remark
    except Failed as failure:
        status, reason = FAILED, str(failure)
    except Outside as outside:
        status, reason = OUTSIDE, str(outside)
    for sheet in execution.sheets if status == APPLIED else ():
        sheet.marks.append(mark)
        _credit(sheet, bill, instruction)
    title = code.observations.get(execution.targets[0].title)
    named = [(t.title, t.section) for t in execution.targets if t.title and t.section]
    reached = [(sheet.title, sheet.number) for sheet in execution.sheets] or named
    return Outcome(
        f"{_bill_name(bill).partition('@')[0]}/{instruction.section}{instruction.provision}",
        "; ".join(map(str, execution.targets)),
        instruction.edit.action,
        status,
        reason,
        tuple(dict.fromkeys(section_name(*name) for name in reached)) if status != OUTSIDE else (),
        instruction.effective or None,
        title.edition if title else None,
        instruction.text,
    )


def _credit(sheet: Sheet, bill: BillTarget, instruction: Instruction) -> None:
    """Name the bill in the source credit, which is where `diff` and `blame` look for laws."""
    law = bill.bill.law if _is_enacted(bill) else None
    entry = f"Pub. L. {law[2:]}" if law and law.startswith("PL") else bill.bill.name
    if instruction.section[-1].isdigit():
        entry += f", § {instruction.section.rpartition('/')[2]}"
    if sheet.is_repealed:
        sheet.lines[0].text, sheet.credit = f"Repealed. {entry}", ""
    elif not sheet.credit:
        sheet.credit = f"({'' if sheet.old else 'Added '}{entry}.)"
    elif not sheet.credit.endswith(f"{entry}.)"):
        sheet.credit = f"{sheet.credit.removesuffix(')').rstrip('.')}; {entry}.)"


def _warnings(code: WorkingCode, bills: list[tuple[BillTarget, list[Instruction]]]) -> Iterator[str]:
    observations = [title.observation for title in code.titles.values()]
    yield from basis(code.edition, observations)
    idle = [_bill_name(bill) + f"/{bill.section}" * bool(bill.section) for bill, found in bills if not found]
    if idle:
        yield f"{', '.join(idle)} amend{'s' * (len(idle) == 1)} nothing" if len(idle) <= 10 else f"{len(idle)} of the bills amend nothing"
    if code.missing:
        titles = sorted(code.missing, key=natural_order)
        names = " ".join(f"title{title}" for title in titles)
        yield (
            f"not held at {code.edition.label}, so not amended: title {', '.join(titles)}. "
            f"Get it with `lawgit fetch {names} --edition {code.edition.base or code.edition.label}`"
        )
    congress = congress_of(bills[0][0].name)
    stale = sorted(
        (o.title for o in observations if _predates(code.repo.editions[o.edition], congress)),
        key=natural_order,
    )
    if stale:
        yield (
            f"{name_titles(stale)} last observed before Congress {congress} began, so "
            "instructions may fail, or miss what was enacted in between"
        )
    if held := [b.bill.law for b, _ in bills if _is_enacted(b) and _includes(code.edition, b)]:
        yield f"{code.edition.label} may already include {', '.join(map(str, held))}"


def _predates(edition: Edition, congress: int) -> bool:
    order = release_order(edition.base or edition.label)
    return order[0] < congress if order else edition.date < congress_start(congress)


def _draft_label(repo: Repository, typed: str) -> str:
    label = checked_label(typed)
    official = [edition.label.lower() for edition in repo.editions.values() if not edition.base]
    if label.lower() in official or re.fullmatch(rf"{RELEASE_POINT}|{YEAR}|\d{{4}}-\d+-\d+", label):
        raise LawgitError(f"{label} would pass for an official edition. Give --branch another label.")
    return label


def _store(code: WorkingCode, label: str, result: Application) -> str:
    from lawgit.store.drafts import store_draft

    if not any(row.status == APPLIED for row in result):
        return f"nothing was applied, so the draft {label} was not stored"
    titles = {t.observation: files for t in code.titles.values() if (files := changed_files(code.repo, t))}
    store_draft(code.repo, label, code.edition, result.bills, titles)
    return f"stored as the unofficial draft {label}: try `lawgit diff {result.edition}..{label} --stat`"
