"""Who may be credited with a bill's text."""

import numpy as np

from lawgit.trajectory.corpus import Corpus
from lawgit.trajectory.sightings import Sighting
from lawgit.trajectory.timeline import OWN_CHAMBER, phase
from lawgit.trajectory.wording import Codes, among, distinct

INTRODUCED_PHRASES = 0.25  # The share of a section's phrases that an amended section still has.


class Credits:
    """A sponsor answers for the bill as introduced, not for what others put into it."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._phrases: dict[str, Codes] = {}
        self._introduced: dict[tuple[str, int], bool] = {}

    def sponsor(self, sighting: Sighting) -> str | None:
        bill, text = sighting.bill, sighting.place.text
        first = bill.versions[0]
        if not bill.sponsor or phase(bill, first) != OWN_CHAMBER:
            return None
        if sighting.version == first:
            return bill.sponsor
        if (first.tree, text) not in self._introduced:
            phrases = self._corpus.passage(text).distinctive
            kept = among(phrases, self._phrases_of(first.tree)).sum()
            self._introduced[first.tree, text] = kept > INTRODUCED_PHRASES * len(phrases)
        return bill.sponsor if self._introduced[first.tree, text] else None

    def _phrases_of(self, tree: str) -> Codes:
        if tree not in self._phrases:
            runs = [self._corpus.passage(p.text).runs for p in self._corpus.index.places(tree)]
            self._phrases[tree] = distinct(np.concatenate([np.zeros(0, np.uint32), *runs]))
        return self._phrases[tree]
