"""A redline: provisions are aligned first, then the words of those that were paired."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from lawgit.model.counts import count_words, plain_words
from lawgit.model.sections import Provision, provision_paths
from lawgit.text.alignment import gaps, matching_blocks
from lawgit.text.tokens import same_provisions
from lawgit.text.word_diff import DELETED, EQUAL, INSERTED, Segment, WordDiff, diff_words

# The share of words that two provisions have in common, to count as one that was amended.
PAIR_SIMILARITY = 0.5
SAME_PLACE_BONUS = 0.2
MAX_COMPARISONS = 250_000  # In one run of unmatched lines; past it only equal places are compared.
MIN_MOVED_WORDS = 4
_as_tuple = (
    tuple.__new__
)  # Several times quicker than a NamedTuple's own, for every unchanged line.
# A line of a redline: whether it is the heading, its old index and its new one.
LineKey = tuple[bool, int | None, int | None]


class Line(NamedTuple):
    """A line of a redline. It has no `old_index` if added, and no `new_index` if removed."""

    depth: int
    old_index: int | None
    new_index: int | None
    old_path: str
    new_path: str
    diff: WordDiff
    same_wording: bool  # Its label aside.
    moved: bool = False

    @property
    def differs(self) -> bool:
        segments = self.diff.segments
        return self.moved or len(segments) != 1 or segments[0].op != EQUAL

    def __reduce__(self) -> tuple[Any, ...]:
        """As plain tuples, which a worker sends several times quicker."""
        segments, *counts = self.diff
        return _from_plain, (self[:5], list(map(tuple, segments)), *counts, self[6:])


def _from_plain(
    head: tuple[Any, ...], segments: list[Any], added: int, removed: int, tail: tuple[Any, ...]
) -> Line:
    diff = _as_tuple(WordDiff, ([_as_tuple(Segment, each) for each in segments], added, removed))
    return _as_tuple(Line, (*head, diff, *tail))


def redline(old: Sequence[Provision], new: Sequence[Provision]) -> list[Line]:
    """Every line of the new text in order, with the removed ones where they stood."""
    return list(_Aligner(old, new).lines())


class _Aligner:
    def __init__(self, old: Sequence[Provision], new: Sequence[Provision]) -> None:
        self._old, self._new = old, new
        self._old_paths, self._new_paths = provision_paths(old), provision_paths(new)
        self._partners: dict[int, int] = {}  # From new to old.
        self._relaid: set[int] = set()  # New lines that differ from the old in layout only.
        self._spoken_for: set[int] = set()
        self._moved: set[int] = set()

    def lines(self) -> Iterator[Line]:
        self._align()
        taken = self._spoken_for | set(self._partners.values())
        in_place = [(j, i) for j, i in sorted(self._partners.items()) if j not in self._moved]
        old_start = new_start = 0
        for new_end, old_end in [*in_place, (len(self._new), len(self._old))]:
            for i in range(old_start, old_end):
                if i not in taken:
                    yield self._line(i, None)
            for j in range(new_start, new_end):
                yield self._line(self._partners.get(j), j)
            if new_end < len(self._new):
                yield self._line(old_end, new_end)
            old_start, new_start = max(old_start, old_end + 1), new_end + 1

    def _align(self) -> None:
        old_keys, new_keys = (
            [p.wording or p.label for p in side] for side in (self._old, self._new)
        )
        blocks = matching_blocks(old_keys, new_keys)
        self._partners.update((j + n, i + n) for i, j, size in blocks for n in range(size))
        unmatched = [gap for gap in gaps(blocks) if any(gap) and not self._is_relaid(*gap)]
        left, right = ([index for gap in unmatched for index in gap[side]] for side in (0, 1))
        repeats = Counter(old_keys[i] for i in left) + Counter(new_keys[j] for j in right)
        sources = {old_keys[i]: i for i in left if repeats[old_keys[i]] == 2}
        for j in right:
            if new_keys[j] in sources and count_words(self._new[j].wording) >= MIN_MOVED_WORDS:
                self._partners[j] = sources[new_keys[j]]
                self._moved.add(j)
        taken = set(self._partners.values())
        for olds, news in unmatched:
            self._pair_similar(
                [i for i in olds if i not in taken], [j for j in news if j not in self._moved]
            )

    def _is_relaid(self, olds: range, news: range) -> bool:
        """Whether a run of lines is the same text broken into other lines; if so, record it."""
        old, new = self._old[olds.start : olds.stop], self._new[news.start : news.stop]
        if not (old and new) or len(old) == len(new) == 1 or not same_provisions(old, new):
            return False
        self._partners.update((j, olds[min(n, len(olds) - 1)]) for n, j in enumerate(news))
        self._relaid.update(news)
        self._spoken_for.update(olds)
        return True

    def _pair_similar(self, olds: list[int], news: list[int]) -> None:
        if not (olds and news):
            return
        if len(olds) == len(news) == 1 and self._same_place(olds[0], news[0]):
            self._partners[news[0]] = olds[0]
            return
        if len(olds) * len(news) <= MAX_COMPARISONS:
            candidates = [(i, j) for i in olds for j in news]
        else:
            by_path = {self._old_paths[i]: i for i in olds}
            candidates = [
                (by_path[self._new_paths[j]], j) for j in news if self._new_paths[j] in by_path
            ]
        ids: dict[str, str] = {}
        old_words, new_words = (
            {
                n: "".join([ids.setdefault(w, chr(len(ids))) for w in plain_words(side[n].wording)])
                for n in indexes
            }
            for side, indexes in ((self._old, olds), (self._new, news))
        )
        scored = []
        for i, j in candidates:
            same_place = self._same_place(i, j)
            score = (
                Indel.normalized_similarity(old_words[i], new_words[j])
                + SAME_PLACE_BONUS * same_place
            )
            if score >= PAIR_SIMILARITY or (same_place and len(olds) == len(news)):
                scored.append((-score, abs(i - j), i, j))
        chosen: list[tuple[int, int]] = []
        for _, _, i, j in sorted(scored):
            if j not in self._partners and all((i - a) * (j - b) > 0 for a, b in chosen):
                chosen.append((i, j))
                self._partners[j] = i

    def _same_place(self, i: int, j: int) -> bool:
        return self._old_paths[i] == self._new_paths[j] and self._old[i].label == self._new[j].label

    def _line(self, i: int | None, j: int | None) -> Line:
        if i is not None and j is not None:
            return self._paired_line(i, j)
        old, new = None if i is None else self._old[i], None if j is None else self._new[j]
        paths = "" if i is None else self._old_paths[i], "" if j is None else self._new_paths[j]
        only = old or new
        assert only
        words = count_words(line := only.line)
        diff = WordDiff(
            [Segment(DELETED if old else INSERTED, line)], words * (not old), words * (not new)
        )
        return Line(only.depth, i, j, *paths, diff, False)

    def _paired_line(self, i: int, j: int) -> Line:
        old, new = self._old[i], self._new[j]
        if old is new or j in self._relaid or old[1:] == new[1:]:
            diff, same = _as_tuple(WordDiff, ([_as_tuple(Segment, (EQUAL, new.line))], 0, 0)), True
        else:
            diff = diff_words(old, new)
            same = diff.is_empty or (
                old.label != new.label
                and (
                    old[2:] == new[2:]
                    or same_provisions([old._replace(label="")], [new._replace(label="")])
                )
            )
        paths = self._old_paths[i], self._new_paths[j]
        return _as_tuple(Line, (new.depth, i, j, *paths, diff, same, j in self._moved))
