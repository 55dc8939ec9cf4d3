"""Chapters and the other levels of a title, and ranges of its sections."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from itertools import groupby, takewhile

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.codes import USC, SectionId
from lawgit.model.credits import birthmark
from lawgit.model.numbering import natural_order
from lawgit.model.sections import Level, placed_sections
from lawgit.names.targets import GroupTarget, Selection, TitleTarget
from lawgit.rows import Notice, listed
from lawgit.store.records import Observation
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

Levels = tuple[Level, ...]  # Those that enclose a section, outermost first.
Path = tuple[tuple[str, str], ...]  # Kinds and numbers, like ("chapter", "11").

# A new section continues its neighbour's level if their numbers are no further apart than this.
NEIGHBOUR_GAP = 5
_SHORT = {"chapter": "ch.", "subchapter": "subch.", "part": "pt.", "subpart": "subpt."}


def range_target(repo: Repository, title: TitleTarget, first: str, last: str) -> GroupTarget:
    name = USC.cite(title.observation.title, f"{first} to {last}")
    group = _group(repo, title, name, "", numbered_between(first, last, name))
    if not group.members:
        raise UnknownName(f"{title.observation.edition} has no section in {name}.")
    return group


def numbered_between(first: str, last: str, name: str) -> Selection:
    low, high = natural_order(first), natural_order(last)
    if low > high:
        raise UnknownName(f"{name} runs backwards. Give the lower number first.")
    return lambda _, entries: [e for e in entries if low <= natural_order(e.number) <= high]


def level_target(repo: Repository, title: TitleTarget, path: Path) -> GroupTarget:
    """The sections of a level. Its path may leave levels out, as long as only one fits."""
    outline = Outline(repo, title.observation)
    wanted = [(kind, number.lower()) for kind, number in path]
    found = [levels for levels in outline.levels if _fits(levels, wanted)]
    if len(found) > 1:
        names = (outline.name(levels) for levels in found)
        raise AmbiguousName(f"{outline.cite(path)} could be {listed(names, 8, '; ')}.")
    if not found:
        alike = [
            each for each in outline.levels if _fits(each, [*wanted[:-1], (wanted[-1][0], "")])
        ]
        numbers = dict.fromkeys(kind_and_number(levels[-1])[1] for levels in alike)
        hint = f" Its {path[-1][0]}s are {listed(numbers, 40)}." if numbers else ""
        raise UnknownName(f"there is no {outline.cite(path)} in {outline.source.edition}.{hint}")
    return _level_group(repo, title, outline, found[0])


def onward_target(repo: Repository, title: TitleTarget, first: SectionId) -> GroupTarget:
    """`et seq.`: the chapter or lower level that a section opens, else the rest of its own."""
    outline = Outline(repo, title.observation)
    placed = outline.place(title.entries(repo))
    level, members = onward(placed, first.number)
    if level:
        group = _level_group(repo, title, outline, level)
    else:
        group = range_target(repo, title, first.number, members[-1].number)
    group.notices.insert(0, Notice(f"{first} et seq. is taken as {group.name}", "name"))
    return group


def onward(placed: dict[Entry, Levels], first: str) -> tuple[Levels, list[Entry]]:
    """The level that a section opens, if any, and the sections that "et seq." takes in."""
    own = next((levels for entry, levels in placed.items() if entry.number == first), None)
    if own is None:
        return (), []
    for depth in range(max(_chapter_depth(own) - 1, 0), len(own)):
        members = [e for e, levels in placed.items() if levels[: depth + 1] == own[: depth + 1]]
        if members[0].number == first:
            return own[: depth + 1], members
    members = [entry for entry, levels in placed.items() if levels == own]
    return (), members[[entry.number for entry in members].index(first) :]


def _level_group(
    repo: Repository, title: TitleTarget, outline: "Outline", own: Levels
) -> GroupTarget:
    path = outline.shortest_path(own)
    wanted = [(kind, number.lower()) for kind, number in path]

    def select(observation: Observation, entries: list[Entry]) -> list[Entry]:
        if not entries:
            return []
        then = outline if observation == title.observation else Outline(repo, observation)
        found = {levels for levels in then.levels if _fits(levels, wanted)}
        placed = then.place(entries).items()
        return [e for e, levels in placed if any(levels[: len(each)] == each for each in found)]

    group = _group(repo, title, outline.cite(path), own[-1].heading, select)
    if outline.source != title.observation:
        text = (
            f"{title.observation.edition} has no chapters in title {title.observation.title}, so "
            f"they are inferred from {outline.source.edition}: a newer section goes with its "
            "neighbours, and a newer chapter is unknown"
        )
        group.notices.append(Notice(text, "estimate"))
        if doubtful := outline.left_out(title.entries(repo), own):
            text = f"left out, though they may be in it: {listed(e.id for e in doubtful)}"
            group.notices.append(Notice(text, "estimate"))
    return group


def _group(
    repo: Repository, title: TitleTarget, name: str, heading: str, select: Selection
) -> GroupTarget:
    return GroupTarget(
        name=name,
        heading=heading,
        edition=title.edition,
        observations=title.observations,
        notices=title.notices,
        members=select(title.observation, title.entries(repo)),
        select=select,
    )


class Outline:
    """A title's levels at an observation, or else at the nearest `source` that has any."""

    def __init__(
        self, repo: Repository, observation: Observation, sources: Sequence[Observation] = ()
    ) -> None:
        for self.source in sources or _nearest_first(repo, observation):
            if self.source.has_levels:
                self._outline = repo.title_outline(self.source)
                break
        else:
            raise UnknownName(
                f"no edition held gives the chapters of title {observation.title}. Name a range "
                "of sections, or get an edition that does with "
                f"`lawgit fetch title{observation.title} --all-editions`."
            )
        borrowed = repo.entries(self.source) if self.source != observation else []
        self._borrowed = {entry.number: entry for entry in borrowed}
        self.levels: list[Levels] = []  # Each level, as the last of those that enclose it.
        enclosing: Levels = ()
        for level in (item for item in self._outline if isinstance(item, Level)):
            enclosing = (*(above for above in enclosing if above.depth < level.depth), level)
            self.levels.append(enclosing)

    def place(self, entries: list[Entry]) -> dict[Entry, Levels]:
        """Each entry's levels. They are in order; those that the outline lacks are inferred."""
        levels_of = {section.number: levels for levels, section in placed_sections(self._outline)}
        known = {e: levels_of[e.number] for e in entries if e.number in levels_of and self._had(e)}
        runs = [list(run) for _, run in groupby(entries, known.__contains__)]
        placed: dict[Entry, Levels] = {}
        for index, run in enumerate(runs):
            if run[0] in known:
                placed |= {entry: known[entry] for entry in run}
            else:
                before = runs[index - 1][-1] if index else None
                after = runs[index + 1][0] if index + 1 < len(runs) else None
                placed |= _inferred(run, before, after, known)
        return placed

    def left_out(self, entries: list[Entry], own: Levels) -> list[Entry]:
        """The new sections just after a level that could not be placed as far down as it."""
        placed = list(self.place(entries).items())
        inside = [index for index, (_, levels) in enumerate(placed) if levels[: len(own)] == own]
        following = placed[inside[-1] + 1 :] if inside else []
        doubtful = takewhile(lambda pair: own[: len(pair[1])] == pair[1], following)
        return [entry for entry, _ in doubtful if entry.number not in self._borrowed]

    def _had(self, entry: Entry) -> bool:
        """Whether the source had this section, and not another under the same number."""
        then = self._borrowed.get(entry.number, entry)
        marks = birthmark(then.credit), birthmark(entry.credit)
        return (
            then.heading.lower() == entry.heading.lower() or marks[0] == marks[1] or not all(marks)
        )

    def shortest_path(self, levels: Levels) -> Path:
        """From the chapter down, unless the title numbers its chapters anew in each part."""
        path = tuple(map(kind_and_number, levels))
        short = path[max(_chapter_depth(levels) - 1, 0) :]
        fits = partial(_fits, wanted=[(kind, number.lower()) for kind, number in short])
        return short if sum(map(fits, self.levels)) == 1 else path

    def name(self, levels: Levels) -> str:
        return self.cite(self.shortest_path(levels))

    def cite(self, path: Path) -> str:
        levels = " ".join(f"{_SHORT.get(kind, kind)} {number}" for kind, number in path)
        return USC.cite(self.source.title, levels)


def _nearest_first(repo: Repository, observation: Observation) -> list[Observation]:
    def days(seen: Observation) -> int:
        return date.fromisoformat(repo.editions[seen.edition].date).toordinal()

    others = (seen for seen in repo.observations(observation.title) if seen != observation)
    return [observation, *sorted(others, key=lambda seen: abs(days(seen) - days(observation)))]


def _inferred(
    run: list[Entry], before: Entry | None, after: Entry | None, known: dict[Entry, Levels]
) -> dict[Entry, Levels]:
    """A run of new sections, between two that are known, belongs to the levels that those share.

    As far as it carries on from the one before, it goes with that one; likewise the one after.
    """
    above, below = (known[entry] if entry else () for entry in (before, after))
    shared = tuple(level for level, other in zip(above, below, strict=False) if level == other)
    placed = dict.fromkeys(run, shared)
    for entry in reversed(run):
        if not (after and _runs_on(entry, after)):
            break
        placed[entry], after = below, entry
    for entry in run:
        if before and not _runs_on(before, entry):  # A new level, perhaps of the same chapter.
            chapter = above[: _chapter_depth(above)]
            above = chapter if _is_kin(before, entry, chapter) else ()
        if not before or len(above) <= len(shared):
            break
        placed[entry], before = above, entry
    return placed


def _runs_on(entry: Entry, following: Entry) -> bool:
    """Whether a number continues another's level. A new level starts at a round one: 1861."""
    low, high = _figure(entry.number), _figure(following.number)
    return high - low <= 1 or (high - low <= NEIGHBOUR_GAP and high % 10 != 1)


def _is_kin(entry: Entry, following: Entry, chapter: Levels) -> bool:
    """Whether both come from one Act, or the number is made from the chapter's: 1181 in ch. 11."""
    if not chapter:
        return False
    if following.title in USC.enacted_titles:
        return str(_figure(following.number) // 100) == kind_and_number(chapter[-1])[1]
    return USC.read_origin(entry.credit).law == USC.read_origin(following.credit).law


def _figure(number: str) -> int:
    return int((re.findall(r"\d+", number) or [0])[0])


def _chapter_depth(levels: Levels) -> int:
    """How many of the levels lead down to the chapter; 0 where there is none."""
    kinds = [kind for kind, _ in map(kind_and_number, levels)]
    return kinds.index("chapter") + 1 if "chapter" in kinds else 0


@cache
def kind_and_number(level: Level) -> tuple[str, str]:
    kind, _, number = level.label.strip("[]. ").partition(" ")
    return kind.lower(), number


def _fits(levels: Levels, wanted: list[tuple[str, str]]) -> bool:
    """Whether the last level is the last wanted, and lies in the others. No number means any."""
    kind, number = kind_and_number(levels[-1])
    is_last = kind == wanted[-1][0] and wanted[-1][1] in ("", number.lower())
    outer = ((kind, number.lower()) for kind, number in map(kind_and_number, levels[:-1]))
    return is_last and all(step in outer for step in wanted[:-1])
