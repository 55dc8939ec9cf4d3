"""Finding a short section inside a longer one, by its wording and its rare words."""

from typing import NamedTuple

import numpy as np

from lawgit.trajectory.judge import SHORT_AMENDMENT, words_in_common
from lawgit.trajectory.passage import Passage
from lawgit.trajectory.wording import Codes, among, content_words, distinct, instruction, runs

LONGER = 1.5  # A stretch that holds a section is at most this many times as long.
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


def closest_stretch(a: Passage, b: Passage) -> Stretch | None:
    """The stretch of `b` that has most of the pairs of words in `a`, if it has enough of them."""
    shared = among(runs(b.codes, 2), distinct(runs(a.codes, 2)))
    size = min(round(LONGER * len(a)), len(shared))
    totals = np.concatenate([[0], shared.cumsum()])
    counts = totals[size:] - totals[: len(totals) - size]
    start = int(counts.argmax())
    if counts[start] <= WORD_PAIRS * len(a):
        return None
    words = slice(start, start + size + 1)
    found, content = b.codes[words], content_words(a.codes)
    if len(a) < SHORT_AMENDMENT and not _has_instruction(a, found):
        return None
    likeness = Likeness(
        wording=words_in_common(content, content_words(found)) / max(len(content), 1),
        rare_words=among(a.rare_words, distinct(found)).mean() if len(a.rare_words) else 1.0,
    )
    return Stretch(words, likeness)


def _has_instruction(section: Passage, words: Codes) -> bool:
    """A short amendment is mostly a citation, which any other amendment of that law shares."""
    pairs = runs(instruction(section.codes), 2)
    return bool(among(pairs, distinct(runs(words, 2))).sum() >= INSTRUCTION_PAIRS * len(pairs))
