"""The body of the print: each law that the bills reach, with its sections in its own order."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from lawgit.amend.apply import Application
from lawgit.amend.comparative.lines import OMISSION, Line, whole_line
from lawgit.amend.comparative.marking import marked
from lawgit.amend.comparative.places import Place, Places, renumberings
from lawgit.amend.comparative.provisions import is_restated, provision_lines
from lawgit.amend.outcomes import APPLIED
from lawgit.model.sections import Provision
from lawgit.text.editing.instructions import Edit
from lawgit.text.editing.working_section import WorkingSection


class ChangedLaws:
    """`result` is in the bills' own words. `edits` has the instruction behind each of its rows."""

    def __init__(self, result: Application) -> None:
        self.result, self.edits = result, result.edits
        # A section that is only renumbered in its Act is no change to the Code, but is one here.
        renumbered = [
            section
            for section in result.code.amended()
            if section.old and any(renumberings(self.edits[mark]) for mark in section.marks)
        ]
        self.sections = list(dict.fromkeys([c.section for c in result.changes] + renumbered))
        self._not_applied: dict[str, list[int]] = defaultdict(list)
        for mark, row in enumerate(result):
            for name in row.sections if row.status != APPLIED else ():
                self._not_applied[name].append(mark)

    def lines(self, full: bool, item_numbers: dict[int, int]) -> Iterator[Line]:
        """`item_numbers` says where each mark that is not shown stands in the list of those."""
        places = Places(self.result.code, self.edits)
        laws: dict[str, list[tuple[Place, WorkingSection]]] = defaultdict(list)
        for section in sorted(self.sections, key=lambda section: section.marks[0]):
            place = places.of(section)
            laws[place.law].append((place, section))
        for law, members in laws.items():
            lines = [whole_line("law", law)]
            previous: tuple[Place, WorkingSection] | None = None
            for place, section in sorted(members, key=lambda member: member[0].order):
                if not (previous and _adjoin(*previous, place, section)):
                    lines.append(OMISSION)
                lines += _level_heads(previous[0] if previous else None, place)
                lines += self._section(place, section, full, item_numbers)
                previous = place, section
            for is_omission, run in groupby([*lines, OMISSION], lambda line: line == OMISSION):
                yield from [OMISSION] if is_omission else run

    def _section(
        self, place: Place, section: WorkingSection, full: bool, item_numbers: dict[int, int]
    ) -> list[Line]:
        old = [_head(place, place.old_number, section.old.heading)] if section.old else []
        new = [] if section.is_repealed else [_head(place, place.new_number, section.lines[0].text)]
        alert = self._incomplete(section, item_numbers)
        body = provision_lines(section, self.edits, full)
        if old and new and is_restated(section):
            struck = [line for line in body if line.end == "struck"]
            old_head, new_head = _head_lines(place, old, [], []), _head_lines(place, [], new, [])
            return [*old_head, *struck, *new_head, *alert, *body[len(struck) :]]
        edits = [self.edits[mark] for mark in section.marks_by_origin.get(0, ())]
        return [*_head_lines(place, old, new, edits), *alert, *body]

    def _incomplete(self, section: WorkingSection, item_numbers: dict[int, int]) -> list[Line]:
        title = self.result.code.title_or_law(section.title)
        names = {title.cite(each.number) for each in (section, section.old) if each}
        items = sorted({item_numbers[mark] for name in names for mark in self._not_applied[name]})
        noun = "item" if len(items) == 1 else "items"
        words = f"Incomplete: see {noun} {', '.join(map(str, items))} of what is not shown, above."
        return [whole_line("incomplete", words)] if items else []


def _adjoin(place: Place, section: WorkingSection, after: Place, later: WorkingSection) -> bool:
    """Whether it is known that nothing stands between two sections."""
    if place.position is not None:
        return place.position + 1 == after.position
    return not (section.old or later.old) and section.marks[0] == later.marks[0]


def _level_heads(previous: Place | None, place: Place) -> Iterator[Line]:
    """The heads that are not above the section before, and asterisks for what comes under them."""
    firsts = [*(head.first for head in place.levels), place.position]
    for depth, head in enumerate(place.levels, 1):
        if not previous or previous.levels[:depth] != place.levels[:depth]:
            yield whole_line("level", head.text, head.state)
            if head.state == "kept" and (head.first is None or head.first != firsts[depth]):
                yield OMISSION


def _head(place: Place, number: str, heading: str) -> Provision:
    """`§ 706. Scope of review` in a title of the Code, and `SEC. 38. CREDIT.` in an Act."""
    if place.sign != "§" and heading:
        heading = f"{heading.upper().removesuffix('.')}."
    return Provision(0, text=f"{place.sign} {number}. {heading}".strip() if number else heading)


def _head_lines(
    place: Place, old: list[Provision], new: list[Provision], edits: list[Edit]
) -> list[Line]:
    """A section's head, and the Code's citation, which comes and goes with it."""
    lines = marked("section", old, new, edits)
    if place.citation:
        lines.append(whole_line("citation", f"({place.citation})", lines[-1].end))
    return lines
