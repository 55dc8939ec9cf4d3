"""From the words of a scope to the sections and provisions that they take in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from lawgit.analysis.definitions.citing import Citing
from lawgit.analysis.places import Place, Places
from lawgit.model.codes import USC, SectionId
from lawgit.model.numbering import natural_order
from lawgit.names.levels import Levels, kind_and_number
from lawgit.text.citations import ACT, ET_SEQ
from lawgit.text.definitions.paths import own_paths
from lawgit.text.definitions.scopes import names_only_places, scope_places

_KIND = r"(?:sub)?(?:title|chapter|part|division)"
_NUMBER = r"(?:\d+[A-Za-z]?|[IVXLC]+(?:-[A-Z])?|[A-Z]{1,3}(?:-\d)?|[ivx]+)\b(?![.-]\d)"
_LEVELS = re.compile(
    rf"(?<!of )\bthis (?P<own>{_KIND}|Act)\b"
    rf"|(?<!of )\b(?P<kind>{_KIND})s? "
    rf"(?P<list>{_NUMBER}(?:(?:,? (?:and|or|through|to) |, ){_NUMBER})*)"
    rf"(?P<within>(?: of {_KIND} {_NUMBER})*)(?P<elsewhere> of (?:the|such|that) )?"
)
_EXCEPTION = re.compile(
    r"\((?:other than|except|excluding|but not)(?:[^()]|\([^()]*\))*\)|\b(?:except|other than) .*"
)
_ASIDE = re.compile(r" \((?:unless|and not|relating|as )(?:[^()]|\([^()]*\))*\)")
_GENERAL = re.compile(r"(?i)\bgeneral|definitions|miscellaneous")


class Run(NamedTuple):
    """Sections that follow one another in a title, or a provision of one."""

    title: str
    first: str
    last: str
    provision: str = ""


class Reach(NamedTuple):
    """`size` counts sections. It is `inferred` where the text does not say, or names no place."""

    names: tuple[str, ...]
    runs: tuple[Run, ...]
    size: int
    inferred: bool
    has_levels: bool = False


class _Stretch(NamedTuple):
    name: str
    sections: frozenset[SectionId]
    provision: str = ""
    inferred: bool = False
    is_level: bool = False


class Reaches:
    """Of the scopes in one edition."""

    def __init__(self, citing: Citing, places: Places, is_regulation: bool) -> None:
        self._citing, self._places, self._is_regulation = citing, places, is_regulation
        self._level, self._runs = cache(self._find_level), cache(self._find_runs)
        self._levels = cache(self._find_levels)

    def of(self, place: Place, scope: str, at: str) -> Reach:
        """The reach of a scope that is stated in a provision of a section."""
        if re.search(r"any Act of Congress|any (?:other )?Federal law", scope):
            runs = tuple(Run(title, "", "") for title in self._places.titles)
            return Reach(("all titles",), runs, len(self._order), False)
        words = scope_places(scope).replace(
            "this section through section", f"sections {place.entry.number} through"
        )
        stated = _ASIDE.sub("", _EXCEPTION.sub("", words)).strip()
        named = list(self._named(place, stated, at)) or [self._presumed(place, scope)]
        excepted = [
            each
            for exception in _EXCEPTION.findall(words)
            if "except that" not in exception
            for each in self._named(place, exception, at)
            if not each.provision and not any(each.sections == n.sections for n in named)
        ]
        left_out = frozenset().union(*(each.sections for each in excepted))
        runs = tuple(
            run._replace(provision=each.provision)
            for each in named
            for run in self._runs(each.sections - left_out if left_out else each.sections)
        )
        names = [each.name for each in named] + [f"not {each.name}" for each in excepted]
        inferred = (
            scope.startswith("except")
            or any(each.inferred for each in named)
            or not names_only_places(stated)
        )
        has_levels = any(each.is_level for each in named + excepted)
        size = sum(len(each.sections) for each in named if not each.provision)
        return Reach(tuple(dict.fromkeys(names)), runs, size, inferred, has_levels)

    def _named(self, place: Place, words: str, at: str) -> Iterator[_Stretch]:
        own = place.entry.id
        for path in own_paths(words, at, self._is_regulation):
            yield _Stretch(f"{own}{path}", frozenset([own]), path)
        links = self._citing.links(words, own) if re.search(r"\d", words) else []
        held = (link for link in links if link.target in self._order)
        for cited, group in groupby(held, lambda link: link.cited):
            first, *others = (link.target for link in group)
            if cited.kind in (ET_SEQ, ACT):
                yield self._same_act(self._order[first][1], "Act")
            else:
                name = f"{first} to {others[-1].number}" if others else f"{first}{cited.path}"
                yield _Stretch(name, frozenset([first, *others]), cited.path)
        for found in _LEVELS.finditer(words):
            if found["own"]:
                yield from self._own_level(place, found["own"])
            elif not found["elsewhere"]:
                yield from self._other_levels(place, found)

    def _own_level(self, place: Place, kind: str) -> Iterator[_Stretch]:
        if levels := place.down_to(kind):
            yield self._level(place.title, levels)
        elif kind == "title":
            yield self._level(place.title, ())
        elif not self._is_regulation:
            yield self._same_act(place, kind)

    def _other_levels(self, place: Place, found: re.Match[str]) -> Iterator[_Stretch]:
        """Of the levels with a number, the one that lies nearest to the section."""
        within = re.findall(rf"({_KIND}) (\S+)", found["within"])
        title = dict(within).get("title", place.title)
        numbers = re.findall(rf"(through |to )?({_NUMBER})", found["list"])
        if found["kind"] == "title":
            yield from (self._level(n, ()) for _, n in numbers if n in self._places.titles)
            return
        above = {step for step in within if step[0] != "title"}
        is_inner = found["kind"] not in ("subtitle", "chapter") and not self._is_regulation
        if (is_inner or found["kind"] == "subpart") and title == place.title:
            outer = "part" if self._is_regulation else "chapter"
            if outer not in dict(above):
                above |= set(map(kind_and_number, place.down_to(outer) or ()))
        candidates = [
            levels
            for levels in self._levels(title)
            if kind_and_number(levels[-1])[0] == found["kind"]
            and above <= set(map(kind_and_number, levels))
        ]
        last = 0
        for is_end, number in numbers:
            alike = [i for i, c in enumerate(candidates) if kind_and_number(c[-1])[1] == number]
            if alike:
                index = max(alike, key=lambda i: _shared(candidates[i], place.levels))
                chosen = candidates[min(last + 1, index) if is_end else index : index + 1]
                yield from (self._level(title, levels) for levels in chosen)
                last = index

    def _presumed(self, place: Place, scope: str) -> _Stretch:
        """A section of definitions is taken to serve the level that it opens, and no other."""
        own, levels = place.entry.id, place.levels
        headings = (place.entry.heading, *(level.heading for level in levels[-1:]))
        is_list = any(re.search(r"(?i)^definition\b|\bdefinitions\b", each) for each in headings)
        is_for_all = not scope or re.search(r"herein|these|this (?:rule|regulation)", scope)
        if not (is_list and is_for_all):
            return _Stretch(str(own), frozenset([own]), inferred=True)
        floor = len(place.down_to("part" if self._is_regulation else "chapter") or ())
        while len(levels) > floor and (not levels[-1].label or _GENERAL.search(levels[-1].heading)):
            levels = levels[:-1]
        if not floor:
            return self._same_act(place, "chapter")
        return self._level(place.title, levels)._replace(inferred=True)

    def _same_act(self, place: Place, kind: str) -> _Stretch:
        """By their credits. It stands in for a level that is not known, too."""
        law, own = USC.read_origin(place.entry.credit).law, place.entry.id
        if kind == "Act" and law and place.title not in USC.enacted_titles:
            return _Stretch(f"{law} as amended", self._acts[str(law)], inferred=True)
        neighbours = self._places.titles[place.title]
        start = end = neighbours.index(place)
        while start and _are_kin(neighbours[start - 1], place, kind):
            start -= 1
        while end + 1 < len(neighbours) and _are_kin(neighbours[end + 1], place, kind):
            end += 1
        ids = [each.entry.id for each in neighbours[start : end + 1]]
        name = f"{ids[0]} to {ids[-1].number}" if ids[1:] else str(own)
        return _Stretch(name, frozenset(ids), inferred=True, is_level=True)

    def _find_level(self, title: str, levels: Levels) -> _Stretch:
        inside = (p for p in self._places.titles[title] if p.levels[: len(levels)] == levels)
        sections = frozenset(place.entry.id for place in inside)
        return _Stretch(self._places.name(title, levels), sections, is_level=bool(levels))

    def _find_levels(self, title: str) -> list[Levels]:
        innermost = dict.fromkeys(place.levels for place in self._places.titles.get(title, ()))
        return list(dict.fromkeys(each[: n + 1] for each in innermost for n in range(len(each))))

    def _find_runs(self, sections: frozenset[SectionId]) -> list[Run]:
        ordered = enumerate(sorted(sections, key=lambda each: self._order[each][0]))
        groups = groupby(ordered, lambda pair: (pair[1].title, self._order[pair[1]][0] - pair[0]))
        runs = ([section for _, section in group] for _, group in groups)
        return [Run(run[0].title, run[0].number, run[-1].number) for run in runs]

    @cached_property
    def _order(self) -> dict[SectionId, tuple[int, Place]]:
        by_id = {place.entry.id: place for place in self._places}
        ids = sorted(by_id, key=lambda each: (each.title, natural_order(each.number)))
        return {each: (index, by_id[each]) for index, each in enumerate(ids)}

    @cached_property
    def _acts(self) -> dict[str, frozenset[SectionId]]:
        acts = defaultdict(set)
        for place in self._places:
            acts[str(USC.read_origin(place.entry.credit).law)].add(place.entry.id)
        return {law: frozenset(sections) for law, sections in acts.items()}


def _shared(one: Levels, other: Levels) -> int:
    return sum(a == b for a, b in zip(one, other, strict=False))


def _are_kin(place: Place, other: Place, kind: str) -> bool:
    """Whether two sections may be of one level: enacted together, and numbered alike."""
    if place.levels != other.levels:
        return False
    if place.title in USC.enacted_titles:
        hundreds = (re.sub(r"\d\d(?:\D.*)?$", "", each.entry.number) for each in (place, other))
        return len(set(hundreds)) == 1
    origins = (USC.read_origin(each.entry.credit) for each in (place, other))
    is_whole = kind in ("Act", "chapter")
    return len({origin.law if is_whole else (origin.law, origin.levels) for origin in origins}) == 1
