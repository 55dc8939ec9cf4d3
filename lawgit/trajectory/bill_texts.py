"""All the section texts that a repository holds, and the stock phrases learned from them."""

import gc
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lawgit.model.counts import plain_words
from lawgit.model.sections import Section
from lawgit.store.bill_sections import Encoded, Rules, SectionIndex, with_section_index
from lawgit.store.repository import Repository
from lawgit.trajectory.passage import Passage
from lawgit.trajectory.wording import BloomFilter, distinct, encode, runs, word_set

Answer = TypeVar("Answer")

# A phrase in this many bills of one Congress is stock. Counting by Congress keeps a bill that is
# reintroduced every two years from becoming boilerplate.
STOCK_BILLS = 20
_STOCK_BITS = 24


class BillTexts:
    def __init__(self, repo: Repository, index: SectionIndex) -> None:
        self.repo, self.index = repo, index
        self.bills_held = index.bills_held()
        self._stock = BloomFilter(np.frombuffer(index.stock(), np.uint32), _STOCK_BITS)
        self.passage = lru_cache(maxsize=1 << 14)(self._passage)
        self._worded = lru_cache(maxsize=1 << 14)(self._from_wording)
        self.word_set = lru_cache(maxsize=1 << 14)(self._word_set)
        self.places = lru_cache(maxsize=1 << 10)(index.places)
        self.bill = lru_cache(maxsize=None)(repo.bill)

    def stands_alone(self, congress: int | None) -> bool:
        """Whether a bill has no other of its Congress to compare with; for a draft, none at all."""
        if congress is None:
            return not self.bills_held
        return self.bills_held.get(congress, 0) < 2

    def jaccard(self, text: int, other: int) -> float:
        a, b = self.word_set(text), self.word_set(other)
        common = len(np.intersect1d(a, b, assume_unique=True))
        return common / max(len(a) + len(b) - common, 1)

    def _passage(self, text: int) -> Passage:
        return self._worded(self.index.wording(text))

    def _from_wording(self, codes: bytes) -> Passage:
        """The passage of some words, shared by texts that differ only in headings or numbers."""
        return Passage(np.frombuffer(codes, np.uint32), self._stock)

    def _word_set(self, text: int) -> NDArray[np.uint64]:
        return np.frombuffer(self.index.word_set(text), np.uint64)


def with_bill_texts(repo: Repository, question: Callable[[BillTexts], Answer]) -> Answer:
    rules = Rules(_encode_section, _learn_stock)
    was_collecting = gc.isenabled()
    gc.disable()  # Matches are many small records with no cycles: collecting only costs time.
    try:
        return with_section_index(repo, rules, lambda index: question(BillTexts(repo, index)))
    finally:
        if was_collecting:
            gc.enable()


def _encode_section(section: Section) -> Encoded:
    text = section.text
    words = plain_words(f"{section.heading}\n{text}")
    return Encoded(len(words), encode(text).tobytes(), word_set(words).tobytes())


def _learn_stock(bills: Iterable[list[bytes]]) -> bytes:
    used = bytearray()
    for wordings in bills:
        phrases = [runs(np.frombuffer(codes, np.uint32)) for codes in wordings]
        used += distinct(np.concatenate(phrases)).tobytes()
    ordered = np.frombuffer(used, np.uint32)
    ordered.sort()
    repeated = ordered[STOCK_BILLS - 1 :]
    return distinct(repeated[repeated == ordered[: len(repeated)]]).tobytes()
