"""What bills would do to the Code, as a page: what failed, the redlines, and every instruction."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lawgit.amend.apply import Application
from lawgit.amend.changes import Change
from lawgit.amend.outcomes import APPLIED, FAILED, HELD, OUTSIDE, Outcome
from lawgit.names.in_words import time_in_words
from lawgit.rows import abridged, plural
from lawgit.views.amendments import observation_lines
from lawgit.views.html.addresses import Link, Question, named, spelled_path, with_commas
from lawgit.views.html.blocks import Blocks, Cell, Note, Page, Redline, Sentence, caveats, gather
from lawgit.views.html.redlines import indexed, redline
from lawgit.views.html.rendering import mailed_page
from lawgit.views.html.tables import facts, table

MAX_NAMED = 5  # Bills, in the title.
OPENING = 200  # Characters of a long instruction.


class _Instruction(NamedTuple):
    mark: int
    row: Outcome


def apply_page(result: Application, *, full: bool = False) -> str:
    """What `apply` returns, as a page: each instruction, and the redline that it makes."""
    bills = "; ".join(named(bill).text for bill in result.bills)
    bills = bills if len(result.bills) <= MAX_NAMED else plural(len(result.bills), "bill")
    parts = dict(gather(apply_parts(result, None, full)))
    editions = result.code.repo.official_editions
    return mailed_page(Page(f"What {bills} would do to the Code", parts, editions=editions))


def apply_parts(result: Application, source: Question | None, full: bool) -> dict[str, Blocks]:
    links = _Links(result)
    every = [_Instruction(*each) for each in enumerate(result)]
    parts = {"": _summary(result)}
    if failed := [each for each in every if each.row.status == FAILED]:
        parts["Failed instructions"] = _instructions(failed, links, source, "reason")
    if result.changes:
        items = [links.redline(change, place) for place, change in enumerate(result.changes, 1)]
        parts["Changes"] = indexed(items, None, "change", full)
    if others := [each for each in every if each.row.status != FAILED]:
        heading = "The other instructions" if failed else "Instructions"
        parts[heading] = _instructions(others, links, source, "status")
    return parts


def _summary(result: Application) -> Blocks:
    statuses, day = Counter(row.status for row in result), result.options.in_force
    at = time_in_words(result.code.moment, result.code.edition)
    counts = {
        "instructions": len(result),
        "applied": statuses[APPLIED],
        "failed": statuses[FAILED],
        "outside the sections held": statuses[OUTSIDE],
        f"not in force on {day}": statuses[HELD] or None,
        "with a warning": sum(bool(row.warnings) for row in result) or None,
    }
    yield facts({"the Code": at, **counts})
    when = f"as in force on {day}" if day else "whatever their effective date"
    yield Note(f"Unofficial. The changes are shown {when}.", "caveat")
    yield from caveats([*result.warnings, *observation_lines(result)])


def _instructions(
    rows: Sequence[_Instruction], links: "_Links", source: Question | None, facet: str
) -> Blocks:
    def remarks(each: _Instruction) -> str:
        row = each.row
        said = (row.reason if row.status != FAILED else "", *row.warnings, row.effective)
        return "\n".join(filter(None, said))

    return table(
        rows,
        f"source target {facet} instruction remarks",
        source,
        cells={
            "source": lambda each: links.source(each.mark),
            "target": lambda each: links.way_back(each.mark),
            facet: lambda each: getattr(each.row, facet),
            "instruction": lambda each: _words(each.row.instruction),
            "remarks": remarks,
        },
        place=lambda _, each: (f"instruction-{each.mark}", ""),
        facet=facet if facet == "status" else "",
        is_whole=True,
    )


def _words(instruction: str) -> Cell:
    """An instruction may insert pages."""
    if len(instruction) <= 2 * OPENING:
        return Cell([Link(instruction)], None)
    return Cell([Link(abridged(instruction, OPENING))], None, ("All of it", [instruction]))


class _Links:
    """From each changed line to its instructions, and from each of those back to that line."""

    def __init__(self, result: Application) -> None:
        self._result = result
        self._landings: dict[int, str] = {}
        self._versions = {each.name: each.full_name.partition("/")[0] for each in result.sources}
        self._failed = defaultdict(list)
        for mark, row in enumerate(result):
            for name in row.sections if row.status == FAILED else ():
                self._failed[name].append(mark)
        self._changes = {c.difference.section: n for n, c in enumerate(result.changes, 1)}

    def source(self, mark: int) -> Link:
        name = self._result[mark].source
        bill, _, path = name.partition("/")
        version = "".join(self._versions.get(bill, "").partition("@")[1:])
        link = named(name + version)._replace(hint=name)
        return link._replace(text=spelled_path(path)) if path and len(self._versions) == 1 else link

    def redline(self, change: Change, place: int) -> Redline:
        anchor, row = f"change-{place}", change.difference
        is_whole = row.old_text is None or row.new_text is None  # Its heading is then no line.
        lines = (
            (key, marks) for key, marks in change.line_marks.items() if not (is_whole and key[0])
        )
        margins = {key: list(map(self._beside, marks)) for key, marks in lines}
        remarks = []
        if unplaced := [mark for mark in change.marks if mark not in self._landings]:
            remarks.append(Sentence([Link("By "), *self._listed(unplaced)], "aside"))
            self._landings |= dict.fromkeys(unplaced, anchor)
        if failed := self._failed.get(row.section):
            opening = Link("Incomplete. These instructions failed: ")
            remarks.append(Sentence([opening, *self._listed(failed)], "warning"))
        remarks += [
            Sentence([self._to_instruction(mark), Link(f": {text}")], "warning")
            for mark in change.marks
            for text in self._result[mark].warnings
        ]
        item = redline(row, anchor, *remarks)
        return item._replace(margins=margins, flag="incomplete" if failed else "")

    def way_back(self, mark: int) -> Link:
        row = self._result[mark]
        places = (f"change-{self._changes[name]}" for name in row.sections if name in self._changes)
        if anchor := self._landings.get(mark) or next(places, None):
            return Link(row.target, f"#{anchor}")
        return Link(row.target, named(row.sections[0]).address if row.sections else "")

    def _to_instruction(self, mark: int) -> Link:
        return self.source(mark)._replace(address=f"#instruction-{mark}")

    def _listed(self, marks: list[int]) -> list[Link]:
        return with_commas(map(self._to_instruction, marks))

    def _beside(self, mark: int) -> Link:
        """The first line that an instruction changed is where its way back lands."""
        if mark in self._landings:
            return self._to_instruction(mark)
        self._landings[mark] = f"line-{mark}"
        return self._to_instruction(mark)._replace(anchor=f"line-{mark}")
