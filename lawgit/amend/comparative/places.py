"""Where a section stands in the print: under which law and levels, and by what number."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lawgit.amend.acts import PROVISIONAL, own_number
from lawgit.amend.comparative.lines import State
from lawgit.amend.working_code import WorkingCode
from lawgit.model.codes import USC
from lawgit.model.credits import Origin, read_origin
from lawgit.model.dates import printed_date
from lawgit.model.laws import LawId
from lawgit.model.numbering import Order, natural_order
from lawgit.model.sections import Level, placed_sections
from lawgit.model.textform import LABEL
from lawgit.names.law_facts import law_facts
from lawgit.rows import listed
from lawgit.text.amendatory.references import SUCH
from lawgit.text.editing.instructions import TAX_TITLE, Edit
from lawgit.text.editing.matter import quoted_outline, unquoted
from lawgit.text.editing.working_section import WorkingSection


class Head(NamedTuple):
    """The heading of a level. In a title of the Code, `first` is the index of its first section."""

    text: str
    state: State = "kept"
    first: int | None = None


class Place(NamedTuple):
    """`law` is the heading that it goes under, and `order` sorts the sections of one law.

    In a title of the Code, `position` is the section's index in the outline; in an Act it is None.
    """

    law: str
    levels: tuple[Head, ...]
    order: tuple[object, ...]
    old_number: str
    new_number: str
    sign: str = "SEC."
    citation: str = ""
    position: int | None = None


class Places:
    """`edits` has the instruction for each mark."""

    def __init__(self, code: WorkingCode, edits: list[Edit]) -> None:
        self._code, self._edits = code, edits
        self._outline = cache(self._read_outline)
        self._added_levels = cache(self._read_added_levels)

    def of(self, section: WorkingSection) -> Place:
        if law := self._code.laws.get(section.title):
            levels = read_origin(section.old.credit).levels if section.old else law.act.levels
            number = (section.old or section).number
            return self._in_act(section, law.act.law, Origin(law.act.law, levels, (number,)))
        # A bill that amends a title by name goes by the Code's numbers, and so does its print.
        is_by_title = all(self._edits[mark].targets[0].title for mark in section.marks)
        if not (is_by_title or USC.is_enacted(section.title, self._code.edition.date)):
            origin = self._origin(section)
            if origin.law is not None:
                return self._in_act(section, origin.law, origin)
        return self._in_title(section)

    def _origin(self, section: WorkingSection) -> Origin:
        beside, _, added = section.number.partition(PROVISIONAL)
        if not added:
            return read_origin((section.old or section).credit)
        # A new section's credit names only the bill. Its Act is that of the section beside it.
        neighbours = self._code.title(section.title).numbered(beside)
        origin = read_origin(next((s.old.credit for s in neighbours if s.old), ""))
        named = self._edits[section.marks[0]].targets[0].levels
        levels = tuple(level for level in named if level.startswith(("division", "title")))
        return Origin(origin.law, levels or origin.levels, (added,))

    def _in_title(self, section: WorkingSection) -> Place:
        title, number = section.title, _printed_number(section)
        index, levels = self._outline(title).get(section.number, (0, {}))
        return Place(
            law="INTERNAL REVENUE CODE OF 1986"
            if title == TAX_TITLE
            else f"TITLE {title.replace('a', ' APPENDIX')}, UNITED STATES CODE",
            levels=tuple(self._heads(section, levels)),
            order=(index,),
            old_number=section.old.number if section.old else number,
            new_number=number,
            sign="SEC." if title == TAX_TITLE else "§",
            position=index,
        )

    def _heads(self, section: WorkingSection, levels: dict[Level, int]) -> Iterator[Head]:
        """A level that the bill adds or repeals takes with it all the levels under it."""
        edit = self._edits[section.marks[-1 if section.old else 0]]
        target, added = edit.targets[0], self._added_levels(section.marks[0])
        is_whole = section.is_repealed and not (target.section or edit.matter)
        state: State = "kept"
        for level, first in levels.items():
            if not section.old and any(level.line == new.line for v in added.values() for new in v):
                state = "new"
            elif is_whole and (level.label.lower(),) == tuple(map(str.lower, target.levels[-1:])):
                state = "struck"
            yield Head(level.line, state, first)

    def _in_act(self, section: WorkingSection, law: LawId, origin: Origin) -> Place:
        edits = [self._edits[mark] for mark in section.marks]
        # Where the codifiers joined several sections, the bill says which it means.
        named = {target.section for edit in edits for target in edit.targets}
        old = new = ", ".join([n for n in origin.sections if n in named] or origin.sections)
        for edit in edits:
            new = renumberings(edit).get(new, new)
        part = origin.part if re.fullmatch(f"(?:{LABEL})+", origin.part) else ""
        part = "" if part == "(part)" else part
        levels = [Head(level.replace("§", "section").upper()) for level in origin.levels]
        if not section.old:
            added = self._added_levels(section.marks[0]).get(new, ())
            if added and added[0].label.lower().startswith("title"):
                levels = [level for level in levels if level.text.startswith("DIVISION")]
            levels += [Head(level.line, "new") for level in added]
        return Place(
            law=self._act_name(section, law).upper(),
            levels=tuple(levels),
            order=(_division(origin), natural_order(new), natural_order(section.number)),
            old_number=old + part,
            new_number=new + part,
            citation=_citation(self._code, section, origin),
        )

    def _act_name(self, section: WorkingSection, law: LawId) -> str:
        """As the bill names it; else by its short title; else by its number or date."""
        for mark in section.marks:
            edit = self._edits[mark]
            names = {target.act for target in edit.targets}
            if len(names) == 1 and (name := names.pop()) and not name.startswith(SUCH):
                return name
        if short_title := law_facts(self._code.repo, law).name:
            return short_title
        if law.congress:
            return f"Public Law {law.congress}-{law.number}"
        if law.date:
            return f"Act of {printed_date(law.date)}, chapter {law.number}"
        return "Revised Statutes"

    def _read_outline(self, title: str) -> dict[str, tuple[int, dict[Level, int]]]:
        """Each section's index, and the levels above it with the indexes of their first ones."""
        firsts: dict[tuple[Level, ...], int] = {}
        placed = {}
        for index, (levels, section) in enumerate(placed_sections(self._code.title(title).outline)):
            above = {v: firsts.setdefault(levels[:n], index) for n, v in enumerate(levels, 1)}
            placed[section.number] = index, above
        return placed

    def _read_added_levels(self, mark: int) -> dict[str, tuple[Level, ...]]:
        """The levels that an instruction adds, above each section that it adds."""
        outline = quoted_outline(unquoted(self._edits[mark].matter))
        return {section.number: levels for levels, section in placed_sections(outline)}


def renumberings(edit: Edit) -> dict[str, str]:
    """The sections that an instruction redesignates, each with its new number."""
    if edit.action != "redesignate" or any(target.steps for target in edit.targets):
        return {}
    return {t.section: name for t, name in zip(edit.targets, edit.new_names, strict=False)}


def _printed_number(section: WorkingSection) -> str:
    return own_number(section) if PROVISIONAL in section.number else section.number


def _division(origin: Origin) -> list[Order]:
    """Each division of a law may number its sections afresh."""
    return [natural_order(level) for level in origin.levels if level.startswith(("division", "§"))]


def _citation(code: WorkingCode, section: WorkingSection, origin: Origin) -> str:
    if not section.old:
        return ""
    if law := code.laws.get(section.title):
        return f"{law.host} note".replace("USC", "U.S.C.") if law.host else "as enacted"
    cited = f"{section.title} U.S.C. {section.old.number}"
    if len(origin.sections) > 1:
        return f"{cited}, which joins sections {listed(origin.sections)}"
    return f"{cited}, which is only a part of this section" if origin.part else cited
