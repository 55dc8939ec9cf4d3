"""Which division or title of a bill became which: by heading or by content, never by letter."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lawgit.model.bills import BillSection
from lawgit.model.counts import plain_words
from lawgit.model.sections import Level
from lawgit.text.bill_pairing.likeness import Likeness, Phrases

# For two levels with other headings to be one that was renamed.
MIN_SHARE, MIN_OWN_PHRASES = 0.3, 6
CANDIDATES = 3

Path = tuple[Level, ...]  # A level, after those that enclose it.
_WHOLE_BILL = Level(0, "DIVISION")
_YEAR = re.compile(r"\b\d{4}\b")


class Home(NamedTuple):
    """The innermost level around a section that both versions have, by its path in the old one.

    `is_nested` says that the section lies deeper, in a level that only its own version has.
    """

    level: Path
    is_nested: bool

    def is_shared_with(self, other: "Home") -> bool:
        return self.level == other.level and not (self.is_nested and other.is_nested)


def homes(
    old: Sequence[BillSection],
    new: Sequence[BillSection],
    phrases_of: Callable[[BillSection], Phrases],
) -> tuple[list[Home], list[Home]]:
    """The home of each section of the two versions."""
    old_paths, new_paths = _paths(old, new), _paths(new, old)
    levels = _Levels(_members(old, old_paths), _members(new, new_paths), phrases_of)
    for kind in dict.fromkeys(_kind(path) for path in sorted(levels.old, key=len)):
        levels.pair_by_heading(kind)
        levels.pair_by_content(kind)
        levels.pair_by_label(kind)
    return list(map(levels.old_home, old_paths)), list(map(levels.new_home, new_paths))


def _paths(sections: Sequence[BillSection], others: Sequence[BillSection]) -> list[Path]:
    """Beside an omnibus, a bill without divisions is itself one, since it may have become one."""
    paths = [tuple(level for level in each.levels if level.label) for each in sections]
    if _has_divisions(others) and not _has_divisions(sections):
        return [(_WHOLE_BILL, *path) for path in paths]
    return paths


def _has_divisions(sections: Sequence[BillSection]) -> bool:
    return any(each.levels and _kind(each.levels[:1]) == "division" for each in sections)


def _members(sections: Sequence[BillSection], paths: list[Path]) -> dict[Path, list[BillSection]]:
    members = defaultdict(list)
    for section, path in zip(sections, paths, strict=True):
        for level in _outwards(path):
            members[level].append(section)
    return members


def _outwards(path: Path) -> Iterator[Path]:
    return (path[:length] for length in range(len(path), 0, -1))


def _kind(path: Path) -> str:
    return path[-1].label.partition(" ")[0].lower()


def _name(path: Path) -> tuple[str, ...]:
    """Without the year, which is all that next year's bill changes in it."""
    return tuple(plain_words(_YEAR.sub("", path[-1].heading.partition(" / ")[0])))


class _Levels:
    def __init__(
        self,
        old: dict[Path, list[BillSection]],
        new: dict[Path, list[BillSection]],
        phrases_of: Callable[[BillSection], Phrases],
    ) -> None:
        self.old, self.new = old, new
        self._phrases_of = phrases_of
        self._old_of: dict[Path, Path] = {}
        self._paired_olds: set[Path] = set()

    def old_home(self, path: Path) -> Home:
        level = next((level for level in _outwards(path) if level in self._paired_olds), ())
        return Home(level, level != path)

    def new_home(self, path: Path) -> Home:
        level = next((level for level in _outwards(path) if level in self._old_of), ())
        return Home(self._old_of.get(level, ()), level != path)

    def pair_by_heading(self, kind: str) -> None:
        self._pair_by(kind, lambda path: _name(path) and (path[-1].heading.lower(), kind))
        self._pair_by(kind, _name)
        self._pair_by(kind, lambda path: _name(path) and (_name(path), path[-1].label))

    def pair_by_label(self, kind: str) -> None:
        """Where a heading is missing, or was only lengthened or shortened."""

        def agree(old: Path, new: Path) -> bool:
            return set(_name(old)) <= set(_name(new)) or set(_name(new)) <= set(_name(old))

        self._pair_by(kind, lambda path: path[-1].label, agree)

    def pair_by_content(self, kind: str) -> None:
        olds, news = (
            [path for path in side if _kind(path) == kind] for side in (self.old, self.new)
        )
        left = [i for i, path in enumerate(olds) if path not in self._paired_olds]
        right = [j for j, path in enumerate(news) if path not in self._old_of]
        if not (left and right):
            return
        likeness = Likeness(self._texts(olds, self.old), self._texts(news, self.new))
        candidates = likeness.candidates(left, right, CANDIDATES)
        for match, i, j in sorted(((likeness.between(*c), *c) for c in candidates), reverse=True):
            if match.share >= MIN_SHARE and match.own >= MIN_OWN_PHRASES:
                self._take(olds[i], news[j])

    def _texts(
        self, paths: list[Path], members: dict[Path, list[BillSection]]
    ) -> dict[int, Phrases]:
        return {
            n: frozenset().union(*map(self._phrases_of, members[path]))
            for n, path in enumerate(paths)
        }

    def _pair_by(
        self,
        kind: str,
        key: Callable[[Path], object],
        agree: Callable[[Path, Path], bool] = lambda old, new: True,
    ) -> None:
        """Pairs the levels of one home that alone have a key."""
        groups: dict[object, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
        for path in self.old:
            if _kind(path) == kind and path not in self._paired_olds and key(path):
                groups[self.old_home(path[:-1]).level, key(path)][0].append(path)
        for path in self.new:
            if path not in self._old_of and key(path):
                groups[self.new_home(path[:-1]).level, key(path)][1].append(path)
        for olds, news in groups.values():
            if len(olds) == len(news) == 1:
                (old,), (new,) = olds, news
                if self.old_home(old[:-1]).is_shared_with(self.new_home(new[:-1])) and agree(
                    old, new
                ):
                    self._take(old, new)

    def _take(self, old: Path, new: Path) -> None:
        if old not in self._paired_olds and new not in self._old_of:
            self._old_of[new] = old
            self._paired_olds.add(old)
