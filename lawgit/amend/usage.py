"""How the codifiers treat an Act, learned from the sections of it that the Code already has."""

import re
from collections import Counter
from functools import cached_property

from lawgit.amend.act_levels import enclosing_level, kind_of, number_of
from lawgit.amend.acts import PROVISIONAL, Acts, within
from lawgit.amend.sources import Source
from lawgit.amend.working_code import WorkingCode
from lawgit.model.codes import SectionId
from lawgit.model.credits import read_origin
from lawgit.model.enactments import enactments
from lawgit.model.laws import LawId
from lawgit.names.act_names import name_words
from lawgit.names.levels import Levels
from lawgit.names.moments import law_dates
from lawgit.names.origins import Placed
from lawgit.text.editing.codification import Usage
from lawgit.text.editing.working_section import WorkingSection
from lawgit.text.short_titles import containers

NEIGHBOURS = 12  # Sections of the same Act that are read for the codifiers' habits.
_DOWNWARDS = ("chapter", "subchapter", "part", "subpart")
_PROVISIONS = ("subsection", "paragraph", "subparagraph", "clause", "subclause", "sentence")
_ORIGINAL = re.compile(
    r"This (\w+), referred to in [^\n“]*?(?:was|read|reads) in the original,? “this (\w+)"
)


class LearnedUsage(Usage):
    """For new words in or beside the section `host`, put there by `source`."""

    def __init__(
        self,
        code: WorkingCode,
        acts: Acts,
        host: WorkingSection,
        source: Source,
        is_for_new_section: bool = False,
    ) -> None:
        self._code, self._acts, self._source = code, acts, source
        self._is_for_new_section = is_for_new_section or not host.old
        self._title = code.title(host.title)
        beside = self._title.live(host.number.partition(PROVISIONAL)[0])
        self._host = beside[0] if PROVISIONAL in host.number and beside else host
        self._origin = read_origin(self._host.credit)
        self._kinds: dict[str, str | None] = {}

    def section(self, cited: str, act: str = "") -> SectionId | None:
        number = cited.partition("(")[0]
        named = self._acts.named(act) if act else None
        if act and not named:
            return None
        law = named.law if named else self._origin.law
        if added := self._acts.added.get((law, number)):
            return None if PROVISIONAL in added.number else added
        rows = within(self._acts.credited(law), named.levels) if named else self._act
        rows = [row for row in rows if row.section == number]
        places = {row.id for row in rows}
        if len(places) > 1:  # The Code has it in parts.
            places = {row.id for row in rows if cited.startswith(number + row.part)}
        return places.pop() if len(places) == 1 else None

    def level(self, kind: str) -> str | None:
        if kind not in self._kinds:
            self._kinds[kind] = self._noted.get(kind) or self._inferred(kind)
        return self._kinds[kind]

    def title(self, number: str) -> str | None:
        if level := self._enclosing(f"title {number}"):
            return f"{kind_of(level[-1])} {number_of(level[-1])}"
        is_like_ours = not self._title.levels and self.level("title") == "subchapter"
        return f"subchapter {number}" if is_like_ours else None

    def enacted(self, unit: str, act: str) -> str | None:
        own = self._source.enacted
        if act and name_words(act) not in self._source.own_titles():
            named = self._acts.named(act)
            return self._day_of(named.law) if named else None
        is_new = unit in ("", "Act", *_PROVISIONS) or (
            unit == "section" and self._is_for_new_section
        )
        return own if is_new else None

    def dates(self) -> list[str]:
        """With the day of the Act itself."""
        days = [each.day for each in enactments(self._host.credit)]
        return [day for day in (self._day_of(self._origin.law), *days) if day]

    def keeps(self, name: str) -> bool:
        if "Internal Revenue" in name:
            return self._texts.count(f"of the {name}") > self._texts.count("of title 26")
        return bool(
            name
            and re.search(
                rf"\d\S* of the {re.escape(name)} \(", (self._host.old or self._host).text
            )
        )

    def _day_of(self, law: LawId | None) -> str | None:
        return law and (law.date or law_dates(self._code.repo, "law = ?", str(law)).get(law))

    @cached_property
    def _act(self) -> list[Placed]:
        """The Act's sections. In an omnibus law, an Act is a division."""
        return within(self._acts.credited(self._origin.law), containers(self._origin.levels))

    @cached_property
    def _neighbours(self) -> list[WorkingSection]:
        """The host, then the nearest sections from the same title of its Act."""
        rows = [r for r in within(self._act, self._origin.levels) if r.title == self._host.title]
        numbers = [row.number for row in rows]
        here = numbers.index(self._host.number) if self._host.number in numbers else 0
        nearest = sorted(range(len(rows)), key=lambda index: abs(index - here))[:NEIGHBOURS]
        return [section for index in nearest for section in self._title.live(numbers[index])]

    @cached_property
    def _texts(self) -> str:
        return "\n".join(each.old.text for each in self._neighbours if each.old)

    @cached_property
    def _noted(self) -> dict[str, str]:
        """From notes like: This chapter, referred to in text, was in the original “this Act”."""
        entries = (self._title.entries.get(section) for section in self._neighbours)
        notes = (self._code.repo.notes(entry) for entry in entries if entry)
        said = [pair for text in notes for pair in _ORIGINAL.findall(text)]
        return {original: kind for kind, original in reversed(said)}

    def _enclosing(self, level: str) -> Levels:
        """The Code's level for the Act, or for one of its titles or divisions."""
        group = within(self._act, [level])
        others = list(set(self._act) - set(group))
        return enclosing_level(self._code, group, others)

    def _inferred(self, kind: str) -> str | None:
        """From the Code's levels where they are held, else from the words of the neighbours."""
        used = Counter(
            re.findall(r"(?<!\d of )\bthis ((?:sub)?(?:chapter|part|title))\b", self._texts)
        )
        own = self._title.levels.get(self._host.number, ())
        if kind in ("Act", "division", "title"):
            named = [level for level in self._origin.levels if level.startswith(f"{kind} ")]
            if kind == "title" and not named:
                return None
            level = self._enclosing(named[-1] if named else "")
            if level and own[: len(level)] == level:
                return kind_of(level[-1])
            likely = ("subchapter", "chapter") if kind == "title" else _DOWNWARDS[:3]
            return next((each for each in likely if used[each]), None)
        outer, kinds = self.level("title") or self.level("Act"), [kind_of(level) for level in own]
        present = kinds or [each for each in _DOWNWARDS if used[each]]
        if kind == "subchapter":  # Unless the Act is written in the Code's terms, it is far down.
            return next((each for each in ("subpart", "subchapter") if each in present), None)
        if kind == "chapter" and outer == "chapter" and "part" in present:  # It is in a subtitle.
            return "part"
        is_free = kind not in (outer, self.level("Act"))
        if is_free and (kind in present or used[kind] or (not own and kind.endswith("part"))):
            return kind
        if outer in _DOWNWARDS[:-1] and (not own or outer in kinds[:-1]):
            return _DOWNWARDS[_DOWNWARDS.index(outer) + 1]
        return None
