"""The words that a title gained and lost between two observations."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import accumulate, chain

from rapidfuzz.distance import Indel, Levenshtein

from lawgit.model.counts import plain_words
from lawgit.model.textform import split_section
from lawgit.model.typography import plain_letters
from lawgit.store.records import Observation, Span
from lawgit.store.repository import Repository
from lawgit.store.turnover import TurnoverCache

History = list[Observation]  # Of one title: the two to compare, and all between.
# Indel keeps a bit for each pair of words. Levenshtein, nearly as exact here, needs no such table.
_MAX_CELLS = 1 << 30


def turnovers(repo: Repository, histories: list[History]) -> Iterator[tuple[int, int]]:
    """The words added and removed over each history."""
    spans_of = lru_cache(maxsize=1)(repo.spans_of_title)
    with closing(TurnoverCache(repo)) as cache:
        for done, history in enumerate(histories, 1):
            old, new = history[0], history[-1]
            counts = (0, 0) if old.tree == new.tree else cache.get(history)
            if counts is None:
                counts = _of_title(repo, spans_of(new.title), old.seq, new.seq)
                cache.put(history, *counts)
                repo.progress("Comparing words", done, len(histories))
            yield counts
    repo.progress("Comparing words", len(histories), len(histories))


def _of_title(repo: Repository, spans: list[Span], old_seq: int, new_seq: int) -> tuple[int, int]:
    """Each section is compared with its earlier self, whatever its number was."""
    before = {s.lineage: s.entry for s in spans if s.first <= old_seq < s.end <= new_seq}
    added = removed = 0
    for span in spans:
        if old_seq < span.first <= new_seq < span.end:
            old, new = before.pop(span.lineage, None), span.entry
            if old is None:
                added += new.words
            elif (old.digest, old.heading.lower()) != (new.digest, new.heading.lower()):
                gained, lost = changed_words(*(_lines(repo.read(e.blob)) for e in (old, new)))
                added, removed = added + gained, removed + lost
    return added, removed + sum(entry.words for entry in before.values())


def _lines(stored: str) -> list[str]:
    _, heading, body, _ = split_section(stored)
    return [heading, *map(str.strip, body.split("\n"))]


def changed_words(old: list[str], new: list[str]) -> tuple[int, int]:
    """The words added to and removed from some lines, letter case and punctuation aside.

    Equal lines are conserved wherever they went, and of the rest the longest common subsequence.
    """
    before, after = _Words(_without(old, new)), _Words(_without(new, old))
    align = Indel if len(before.parts) * len(after.parts) <= _MAX_CELLS else Levenshtein
    for tag, i, i_end, j, j_end in align.opcodes(before.parts, after.parts).as_list():
        if tag != "equal":
            before.mark(i, i_end)
            after.mark(j, j_end)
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
