"""How alike the texts of two versions are, where a phrase counts for less the more often it recurs.

A spending bill repeats whole sentences for each agency, so the words that differ must decide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lawgit.model.counts import plain_words
from lawgit.text.stock_words import MostUses, telling_words

Phrases = frozenset[str]
MAX_RIVALS = 12  # A phrase that more texts have does not make them candidates.
_SUM_OR_YEAR = re.compile(r"\$[\d,.]+|\b(?:19|2[01])\d\d\b")


@lru_cache(maxsize=2048)  # A bill's versions repeat most sections.
def phrases(text: str) -> Phrases:
    """Its telling words and pairs of them, without the sums and years that versions change."""
    words = telling_words(plain_words(_SUM_OR_YEAR.sub(" ", text)))
    return frozenset([*words, *map(" ".join, pairwise(words))])


class Match(NamedTuple):
    """`share` is of the weight of both texts' phrases. `own` counts those that only they have."""

    share: float
    own: int


class Likeness:
    """Between old and new texts, each known by a number."""

    def __init__(self, old: Mapping[int, Phrases], new: Mapping[int, Phrases]) -> None:
        self._old, self._new = old, new
        self._uses = MostUses(old.values(), new.values())
        self._weights: dict[Phrases, float] = {}

    def between(self, i: int, j: int) -> Match:
        old, new = self._old[i], self._new[j]
        uses = list(map(self._uses.__getitem__, old & new))
        whole = self._weight(old) + self._weight(new)
        return Match(2 * sum(1 / n for n in uses) / whole if whole else 1, uses.count(1))

    def candidates(self, olds: list[int], news: list[int], most: int) -> Iterator[tuple[int, int]]:
        """For each of some new texts, the `most` old ones that share most rare phrases with it."""
        having = defaultdict(list)
        for i in olds:
            for phrase in self._old[i]:
                having[phrase].append(i)
        rare = {phrase: found for phrase, found in having.items() if len(found) <= MAX_RIVALS}
        for j in news:
            votes = Counter(i for phrase in self._new[j] for i in rare.get(phrase, ()))
            best = sorted(votes, key=lambda i: (-votes[i], i))[:most]
            yield from ((i, j) for i in best)

    def _weight(self, text: Phrases) -> float:
        if text not in self._weights:
            self._weights[text] = sum(1 / self._uses[phrase] for phrase in text)
        return self._weights[text]
