"""Who may be credited with a bill's text."""

import numpy as np

from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.hashing import Codes, among, distinct
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.timeline import OWN_CHAMBER, phase

INTRODUCED_PHRASES = 0.25  # The share of a section's phrases that an amended section still has.


class Credits:
    """A sponsor answers for the bill as introduced, not for what others put into it."""

    def __init__(self, bill_texts: BillTexts) -> None:
        self._corpus = bill_texts
        self._phrases: dict[str, Codes] = {}
        self._introduced: dict[tuple[str, int], bool] = {}

    def sponsor(self, occurrence: Occurrence) -> str | None:
        bill, text = occurrence.bill, occurrence.place.text
        first = bill.versions[0]
        if not bill.sponsor or phase(bill, first) != OWN_CHAMBER:
            return None
        if occurrence.version == first:
            return bill.sponsor
        if (first.tree, text) not in self._introduced:
            phrases = self._corpus.passage(text).distinctive
            kept = among(phrases, self._phrases_of(first.tree)).sum()
            self._introduced[first.tree, text] = kept > INTRODUCED_PHRASES * len(phrases)
        return bill.sponsor if self._introduced[first.tree, text] else None

    def _phrases_of(self, tree: str) -> Codes:
        if tree not in self._phrases:
            runs = [self._corpus.passage(p.text).runs for p in self._corpus.places(tree)]
            self._phrases[tree] = distinct(np.concatenate([np.zeros(0, np.uint32), *runs]))
        return self._phrases[tree]
