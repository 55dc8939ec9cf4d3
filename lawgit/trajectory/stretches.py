"""Finding a short section inside a longer one, by its wording and its rare words."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lawgit.trajectory.hashing import Codes, among, distinct
from lawgit.trajectory.judge import SHORT_AMENDMENT, words_in_common
from lawgit.trajectory.passage import Passage
from lawgit.trajectory.wording import content_words, instruction, runs

FEW_WORDS = 60  # A section with fewer agrees with another more easily by chance.
# A stretch that holds a section is at most this many times as long.
LONGER, LONGER_FOR_FEW_WORDS = 2, 1.5
WORD_PAIRS = 0.3  # A stretch with no greater share of a section's pairs of words is not read.
INSTRUCTION_PAIRS = 0.7  # Likewise, of those that say what a short amendment does.


class Likeness(NamedTuple):
    """The shares of a section's content words, in order, and of its rare words, in a stretch."""

    wording: float
    rare_words: float

    def reaches(self, least: "Likeness") -> bool:
        return self.wording >= least.wording and self.rare_words >= least.rare_words


class Stretch(NamedTuple):
    words: slice
    likeness: Likeness


def greatest_likeness(a: Passage, b: Passage) -> Likeness:
    """A bound that no stretch of `b` exceeds, and is quick to find: words in any order or place."""
    content = _content(a)
    return Likeness(
        wording=np.count_nonzero(among(content, _vocabulary(b))) / max(len(content), 1),
        rare_words=_share_of_rare_words(a, _vocabulary(b)),
    )


def closest_stretch(a: Passage, b: Passage) -> Stretch | None:
    """The stretch of `b` that has most of the pairs of words in `a`, if it has enough of them."""
    pairs = runs(b.codes, 2)
    shared = among(pairs, distinct(runs(a.codes, 2)))
    if np.count_nonzero(shared) <= WORD_PAIRS * len(a):
        return None
    # A pair that is all over `b`, such as "is amended", says little of where to look.
    _, which, counts = np.unique(pairs[shared], return_inverse=True, return_counts=True)
    weights = np.zeros(len(pairs) + 1)
    weights[1:][shared] = 1 / counts[which]
    longer = LONGER_FOR_FEW_WORDS if len(a) < FEW_WORDS else LONGER
    totals, size = weights.cumsum(), min(round(longer * len(a)), len(pairs))
    start = int((totals[size:] - totals[:-size]).argmax())
    if np.count_nonzero(shared[start : start + size]) <= WORD_PAIRS * len(a):
        return None
    words = slice(start, start + size + 1)
    found, content = b.codes[words], content_words(a.codes)
    if len(a) < SHORT_AMENDMENT and not _has_instruction(a, found):
        return None
    likeness = Likeness(
        wording=words_in_common(content, content_words(found)) / max(len(content), 1),
        rare_words=_share_of_rare_words(a, distinct(found)),
    )
    return Stretch(words, likeness)


def _share_of_rare_words(section: Passage, vocabulary: Codes) -> float:
    rare = section.rare_words
    return np.count_nonzero(among(rare, vocabulary)) / len(rare) if len(rare) else 1.0


@lru_cache(maxsize=1 << 12)
def _content(passage: Passage) -> Codes:
    """Its content words, those of its formulas included, sorted."""
    return np.sort(content_words(passage.codes))


@lru_cache(maxsize=1 << 12)
def _vocabulary(passage: Passage) -> Codes:
    return distinct(passage.codes)


def _has_instruction(section: Passage, words: Codes) -> bool:
    """A short amendment is mostly a citation, which any other amendment of that law shares."""
    pairs = runs(instruction(section.codes), 2)
    return bool(among(pairs, distinct(runs(words, 2))).sum() >= INSTRUCTION_PAIRS * len(pairs))
