"""Where each live section of an edition stands: its title, and the levels above it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.codes import CFR
from lawgit.model.parts import held_part
from lawgit.model.sections import LIVE, Level, placed_sections
from lawgit.names.caveats import level_caveats
from lawgit.names.levels import Levels, Outline, kind_and_number
from lawgit.store.records import Observation
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

KINDS = SECTION, PART, CHAPTER, TITLE = "section", "part", "chapter", "title"


class Place(NamedTuple):
    """In the CFR, `title` is the true title, and the part is one of the `levels`."""

    entry: Entry
    title: str
    levels: Levels

    def down_to(self, kind: str) -> Levels | None:
        """Its levels as far as the innermost of a kind, such as `chapter`."""
        kinds = [kind_and_number(level)[0] for level in self.levels]
        return self.levels[: len(kinds) - kinds[::-1].index(kind)] if kind in kinds else None


class Unit(NamedTuple):
    """A section, a level or a title, by a name that the commands take."""

    name: str
    title: str
    heading: str


def checked_kind(typed: str) -> str:
    if (kind := typed.strip().lower().removesuffix("s")) not in KINDS:
        raise UnknownName(f"{typed!r} is no unit. Give one of {', '.join(KINDS)}.")
    return kind


class Places:
    """`titles` has the places of each title, in order."""

    def __init__(self, repo: Repository, observations: Iterable[Observation]) -> None:
        self._repo = repo
        self.titles: dict[str, list[Place]] = defaultdict(list)
        self._headings: dict[str, str] = {}
        self._outlines: dict[str, Outline] = {}
        self._levels: dict[tuple[str, ...], Level] = {}
        self.inferred: dict[str, str] = {}  # The edition that gave a title its levels, if any did.
        self._names: dict[tuple[str, Levels], str] = {}
        for seen in observations:
            found = self._in_part(seen) if repo.code == CFR else self._in_title(seen)
            for place in found:
                if place.entry.status == LIVE:
                    self.titles[place.title].append(place)

    def __iter__(self) -> Iterator[Place]:
        return (place for own in self.titles.values() for place in own)

    def unit(self, place: Place, kind: str) -> Unit:
        """A title's sections that lie in no level of the kind are one unit."""
        title = place.title
        if kind == SECTION:
            return Unit(str(place.entry.id), title, place.entry.heading)
        if kind == TITLE:
            return Unit(self.name(title, ()), title, self._headings.get(title, ""))
        if levels := place.down_to(kind):
            return Unit(self.name(title, levels), title, levels[-1].heading)
        return Unit(f"{self.name(title, ())}, no {kind}", title, "")

    def name(self, title: str, levels: Levels) -> str:
        if (title, levels) not in self._names:
            self._names[title, levels] = self._name(title, levels)
        return self._names[title, levels]

    def caveats(self) -> list[str]:
        """For an answer that rests on the levels."""
        return level_caveats(self.inferred)

    def _name(self, title: str, levels: Levels) -> str:
        if self._repo.code != CFR:
            return self._outlines[title].name(levels) if levels else f"title{title}"
        path = [kind_and_number(level) for level in levels if level.label]
        kinds = [kind for kind, _ in path]
        start = next((kinds.index(kind) for kind in ("part", "chapter") if kind in kinds), 0)
        return " ".join([f"{title} CFR", *map(" ".join, path[start:])])

    def _in_title(self, seen: Observation) -> list[Place]:
        entries, title = self._repo.entries(seen), seen.title
        self._headings[title] = seen.heading
        try:
            outline = self._outlines[title] = Outline(self._repo, seen)
        except UnknownName:
            self.inferred |= {title: ""} if entries else {}
            return [Place(entry, title, ()) for entry in entries]
        if outline.source != seen and entries:
            self.inferred[title] = outline.source.edition
        return [Place(entry, title, levels) for entry, levels in outline.place(entries).items()]

    def _in_part(self, seen: Observation) -> list[Place]:
        repo, part = regulations_of(self._repo), held_part(seen.title)
        above: list[Level] = []
        for level in repo.levels_above(seen.title):
            if kind_and_number(level)[0] == TITLE:
                self._headings[part.title] = level.heading
            else:  # Volumes differ in the depths and headings that they give one level.
                above.append(self._shared(part.title, above, level))
        above.append(self._shared(part.title, above, Level(0, f"part {part.number}", seen.heading)))
        own = {s.number: levels for levels, s in placed_sections(repo.title_outline(seen))}
        entries = repo.entries(seen)
        return [Place(e, part.title, (*above, *own.get(e.number, ()))) for e in entries]

    def _shared(self, title: str, above: list[Level], level: Level) -> Level:
        key = title, *(each.label.lower() for each in (*above, level))
        return self._levels.setdefault(key, level)
