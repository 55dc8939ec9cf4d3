"""A section's words and phrases, and whether they are boilerplate."""

from functools import cached_property

import numpy as np

from lawgit.trajectory.hashing import Codes, HashSet, Mask, among, distinct
from lawgit.trajectory.wording import (
    AMOUNT,
    FORMULA,
    amends_a_law,
    content_words,
    covered,
    is_year,
    runs,
)

# Boilerplate has a smaller share of distinctive phrases than this, and fewer of them.
OWN_SHARE, OWN_PHRASES = 0.2, 20
NO_STOCK = HashSet(np.zeros(0, np.uint32))


class Passage:
    """`stock` holds the phrases that many bills use."""

    def __init__(self, codes: Codes, stock: HashSet = NO_STOCK) -> None:
        self._flagged, self._stock = codes, stock
        self.codes = codes & ~FORMULA
        self.runs = runs(codes)

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def is_distinctive(self) -> Mask:
        """For each run, whether it is neither a stock phrase nor part of a formula."""
        common = self._stock.has(self.runs)
        if (in_formula := self._flagged >= FORMULA).any():
            common |= runs(in_formula.astype(np.uint32)) > 0
        return ~common

    @cached_property
    def distinctive(self) -> Codes:
        return distinct(self.runs[self.is_distinctive])

    @cached_property
    def content(self) -> Codes:
        return content_words(self._flagged)

    @cached_property
    def rare_words(self) -> Codes:
        """The content words outside stock phrases, sums and years aside: the blanks of a form."""
        own = content_words(self.codes[~covered(self._stock.has(self.runs), len(self))])
        return distinct(own[(own < AMOUNT) & ~is_year(own)])

    @cached_property
    def years(self) -> list[int]:
        found: list[int] = self.codes[is_year(self.codes)].tolist()
        return found

    @cached_property
    def amounts(self) -> list[int]:
        return sorted(self.codes[self.codes >= AMOUNT].tolist())

    @cached_property
    def is_boilerplate(self) -> bool:
        if not len(self.runs):
            return not len(self.content)
        phrases = np.count_nonzero(self.is_distinctive)
        if phrases >= min(OWN_SHARE * len(self.runs), OWN_PHRASES):
            return False
        # An amendment can be all stock phrases but for a citation, an appropriation but for a sum.
        if phrases and amends_a_law(self._flagged):
            return False
        own = ~covered(~self.is_distinctive, len(self))
        return not (self.codes[own] >= AMOUNT).any()

    def shared_runs(self, other: "Passage") -> Mask:
        """For each run, whether the other passage has it too."""
        order, ordered = self._sorted_runs
        shared = np.empty(len(order), bool)
        shared[order] = among(ordered, other._sorted_runs[1])  # Far quicker with both in order.
        return shared

    @cached_property
    def _sorted_runs(self) -> tuple[np.ndarray, Codes]:
        order = self.runs.argsort().astype(np.int32)
        return order, self.runs[order]
