"""Numbered sections in their levels, while instructions add, move and renumber them."""

from abc import ABC, abstractmethod
from functools import cached_property

from lawgit.model.numbering import covers, natural_order
from lawgit.model.sections import Level, Outline, Section
from lawgit.text.editing.instructions import Failed, Reason
from lawgit.text.editing.working_section import WorkingSection


class WorkingTitle(ABC):
    """Sections that instructions name by number: a title of the Code, or an uncodified law."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._current: dict[str, list[WorkingSection]] = {}
        self.sections: list[WorkingSection] = []  # Every one read or made, the displaced too.
        self.is_rearranged = False

    @abstractmethod
    def cite(self, number: str) -> str: ...

    @abstractmethod
    def _read(self, number: str) -> list[WorkingSection]: ...

    @abstractmethod
    def _read_outline(self) -> Outline: ...

    @cached_property
    def outline(self) -> Outline:
        return self._read_outline()

    def numbered(self, number: str) -> list[WorkingSection]:
        """The sections and stubs that have this number now."""
        if number not in self._current:
            self._current[number] = self._read(number)
            self.sections += self._current[number]
        return self._current[number]

    def live(self, number: str) -> list[WorkingSection]:
        return [section for section in self.numbered(number) if section.is_live]

    def section(self, number: str, prefer_old: bool = False) -> WorkingSection:
        found = self.live(number) or self.live(number.lower())
        if prefer_old and len(found) > 1:
            found = [
                section for section in found if section.old and section.old.number == number
            ] or found
        name = self.cite(number)
        if len(found) > 1:
            raise Failed(Reason.AMBIGUOUS, f"{len(found)} sections are numbered {name}")
        if not found:
            stubs = [section.lines[0].text[:80] for section in self.numbered(number)]
            raise Failed(Reason.NO_SECTION, f"{name}" + "".join(f" ({stub})" for stub in stubs[:1]))
        return found[0]

    def numbers_in(self, group: str) -> list[str]:
        """The live sections in a group such as `20 to 22` or `30, 30a`."""
        numbers = [item.number for item in self.outline if isinstance(item, Section)]
        return [number for number in numbers if covers(group, number) and self.live(number)]

    def level_range(self, levels: tuple[str, ...]) -> range:
        """A chapter, say, in the outline: its heading and all under it."""
        found = range(-1, len(self.outline))
        chapter = next((i for i, label in enumerate(levels) if label.startswith("chapter")), 0)
        for label in levels[chapter:]:  # A title numbers its chapters straight through.
            heads = [
                (index, item)
                for index in found[1:]
                if isinstance(item := self.outline[index], Level)
                and item.label.lower().strip("[") == label.lower()
            ]
            if len(heads) != 1:
                level = f"{label} of {'title ' * self.title[0].isdigit()}{self.title}"
                if heads:
                    raise Failed(Reason.AMBIGUOUS, f"several of {level}")
                raise Failed(Reason.NO_SECTION, level)
            start, head = heads[0]
            ends = (
                index
                for index in range(start + 1, found.stop)
                if isinstance(item := self.outline[index], Level) and item.depth <= head.depth
            )
            found = range(start, next(ends, found.stop))
        return found

    def place_of(self, number: str) -> int:
        """A section's index in the outline, or else the one that its number would give it."""
        sections = [(i, s.number) for i, s in enumerate(self.outline) if isinstance(s, Section)]
        if same := [index for index, other in sections if other == number]:
            return same[-1]
        order = natural_order(number)
        lower = [(natural_order(n), i + 1) for i, n in sections if natural_order(n) < order]
        return max(lower)[1] if lower else sections[0][0] if sections else len(self.outline)

    def add(self, items: Outline, at: int) -> list[WorkingSection]:
        """New levels and sections. A stub gives way to a section that takes its number."""
        above = [item for item in self.outline[:at] if isinstance(item, Level)]
        first = next((item for item in items if isinstance(item, Level)), None)
        kind = first.label.split()[0].lower() if first else ""
        alike = [level.depth for level in above if level.label.lower().startswith(f"{kind} ")]
        depth = alike[-1] if alike else above[-1].depth + 1 if above else 0
        self.outline[at:at] = entries = [
            item._replace(depth=item.depth + depth)
            if isinstance(item, Level)
            else Section(item.number)
            for item in items
        ]
        self.is_rearranged = True
        added = [
            WorkingSection(self.title, item, is_added=True)
            for item in items
            if isinstance(item, Section)
        ]
        self.sections += added
        for section, entry in zip(
            added, (e for e in entries if isinstance(e, Section)), strict=True
        ):
            self._take_number(section, entry)
        return added

    def renumber(self, sections: list[WorkingSection], numbers: tuple[str, ...]) -> None:
        places = [self.place_of(section.number) for section in sections]
        for section, place, number in zip(sections, places, numbers, strict=True):
            self.numbered(section.number).remove(section)
            section.number, self.outline[place] = number, Section(number)
        for section, entry in zip(sections, [self.outline[place] for place in places], strict=True):
            self._take_number(section, entry)
        self.is_rearranged = True

    def move(self, section: WorkingSection, to: int) -> None:
        place = self.place_of(section.number)
        self.outline.insert(to - (place < to), self.outline.pop(place))
        self.is_rearranged = True

    def _take_number(self, section: WorkingSection, entry: Level | Section) -> None:
        holders = self.numbered(section.number)
        if holders and not self.live(section.number):
            self.outline[:] = [item for item in self.outline if item is entry or item != entry]
            holders.clear()
        holders.append(section)

    def holds(self, section: WorkingSection) -> bool:
        return section in self._current[section.number]
