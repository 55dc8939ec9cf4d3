"""The words that a title gained and lost between two observations."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from hashlib import sha1
from itertools import accumulate, chain
from typing import NamedTuple

from lawgit.model.counts import plain_words
from lawgit.model.textform import split_section
from lawgit.model.typography import plain_letters
from lawgit.store.derived import Table
from lawgit.store.records import Observation, Span
from lawgit.store.repository import Repository
from lawgit.text.alignment import gaps, matching_blocks

History = list[Observation]  # Of one title: the two to compare, and all between.


class Turnover(NamedTuple):
    added: int
    removed: int


_TURNOVERS = Table("turnover", Turnover, __name__)


def turnovers(
    repo: Repository, histories: list[History], members: dict[Observation, list[Span]]
) -> Iterator[Turnover]:
    """The words added and removed over each history: in a title, or in a group's `members`."""
    spans_of = lru_cache(maxsize=1)(repo.spans_of_title)

    def work_out(old: Observation, new: Observation) -> list[Turnover]:
        sides = (
            members[seen] if members else [s for s in spans_of(seen.title) if s.is_in(seen)]
            for seen in (old, new)
        )
        return [_between(repo, *sides)]

    for done, history in enumerate(histories):
        repo.progress("Comparing words", done, len(histories))
        work = partial(work_out, history[0], history[-1])
        if history[0].tree == history[-1].tree:
            yield Turnover(0, 0)
        elif members:
            yield from work()
        else:  # Keyed by all the trees between, which decide what became of each section.
            trees = sha1(" ".join(seen.tree for seen in history).encode()).hexdigest()
            yield from _TURNOVERS.rows(repo, "", work, detail=trees)
    repo.progress("Comparing words", len(histories), len(histories))


def _between(repo: Repository, old_spans: list[Span], new_spans: list[Span]) -> Turnover:
    """The words added and removed. A section is compared with its earlier self, even if moved."""
    kept = set(old_spans) & set(new_spans)
    before = {span.lineage: span.entry for span in old_spans if span not in kept}
    added = removed = 0
    for span in (span for span in new_spans if span not in kept):
        old, new = before.pop(span.lineage, None), span.entry
        if old is None:
            added += new.words
        elif (old.digest, old.heading.lower()) != (new.digest, new.heading.lower()):
            gained, lost = changed_words(*(_lines(repo.read(e.blob)) for e in (old, new)))
            added, removed = added + gained, removed + lost
    return Turnover(added, removed + sum(entry.words for entry in before.values()))


def _lines(stored: str) -> list[str]:
    _, heading, body, _ = split_section(stored)
    return [heading, *map(str.strip, body.split("\n"))]


def changed_words(old: list[str], new: list[str]) -> tuple[int, int]:
    """The words added to and removed from some lines, letter case and punctuation aside.

    Equal lines are conserved wherever they went, and of the rest the longest common subsequence.
    """
    before, after = _Words(_without(old, new)), _Words(_without(new, old))
    for struck, inserted in gaps(matching_blocks(before.parts, after.parts)):
        before.mark(struck.start, struck.stop)
        after.mark(inserted.start, inserted.stop)
    return len(after.marked), len(before.marked)


def _without(lines: list[str], others: list[str]) -> Iterator[str]:
    unmatched = Counter(others)
    for line in lines:
        if unmatched[line]:
            unmatched[line] -= 1
        else:
            yield line


class _Words:
    """Formats differ in where they put spaces, so words are compared by their `parts`."""

    def __init__(self, lines: Iterator[str]) -> None:
        words = list(filter(None, map(_parts, " ".join(lines).split())))
        self.parts = list(chain.from_iterable(words))
        self.marked: set[int] = set()
        self._ends = list(accumulate(map(len, words)))

    def mark(self, start: int, end: int) -> None:
        """Note the words that hold a range of parts."""
        if start < end:
            self.marked.update(range(bisect(self._ends, start), bisect(self._ends, end - 1) + 1))


@lru_cache(maxsize=1 << 16)
def _parts(word: str) -> list[str]:
    return plain_words(plain_letters(word))
