"""All the section texts that a repository holds, and the stock phrases learned from them."""

import gc
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lawgit.store.bill_indexing import Encoded, Rules
from lawgit.store.bill_sections import SectionIndex, with_section_index
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.candidates import invert
from lawgit.trajectory.hashing import HashSet, among, distinct
from lawgit.trajectory.passage import Passage
from lawgit.trajectory.wording import encode_all, runs_within, word_sets
from lawgit.work import batches

Answer = TypeVar("Answer")

# A phrase in this many bills of one Congress is stock. Counting by Congress keeps a bill that is
# reintroduced every two years from becoming boilerplate.
STOCK_BILLS = 20
_CHARACTERS_AT_ONCE = 200_000  # Their arrays then stay in the processor's cache.


class BillTexts:
    def __init__(self, repo: Repository, index: SectionIndex) -> None:
        self.repo, self.index = repo, index
        self.bills_held = index.bills_held()
        self._stock = HashSet(np.frombuffer(index.stock(), np.uint32))
        self.passage = lru_cache(maxsize=1 << 14)(self._passage)
        self._worded = lru_cache(maxsize=1 << 14)(self._from_wording)
        self.word_set = lru_cache(maxsize=1 << 14)(self._word_set)
        self.jaccard = lru_cache(maxsize=1 << 14)(self._jaccard)
        self.places = lru_cache(maxsize=1 << 10)(index.places)
        self.bill = lru_cache(maxsize=None)(repo.bill)

    def stands_alone(self, congress: int | None) -> bool:
        """Whether a bill has no other of its Congress to compare with; for a draft, none at all."""
        if congress is None:
            return not self.bills_held
        return self.bills_held.get(congress, 0) < 2

    def _jaccard(self, text: int, other: int) -> float:
        a, b = self.word_set(text), self.word_set(other)
        common = int(np.count_nonzero(among(a, b)))
        return common / max(len(a) + len(b) - common, 1)

    def _passage(self, text: int) -> Passage:
        return self._worded(self.index.wording(text))

    def _from_wording(self, codes: bytes) -> Passage:
        """The passage of some words, shared by texts that differ only in headings or numbers."""
        return Passage(np.frombuffer(codes, np.uint32), self._stock)

    def _word_set(self, text: int) -> NDArray[np.uint64]:
        return np.frombuffer(self.index.word_set(text), np.uint64)


def with_bill_texts(
    repo: Repository, question: Callable[[BillTexts], Answer], scheduler: str | None = None
) -> Answer:
    rules = Rules(_encode_sections, _learn_stock, invert)
    was_collecting = gc.isenabled()
    gc.disable()  # Matches are many small records with no cycles: collecting only costs time.
    try:
        return with_section_index(
            repo, rules, lambda index: question(BillTexts(repo, index)), scheduler
        )
    finally:
        if was_collecting:
            gc.enable()


def index_bills(repo: Location, *, scheduler: str | None = None) -> None:
    """Bring the index behind trajectories up to date now, rather than at the next question.

    `scheduler` is the address of a Dask cluster to do the work.
    """
    with_bill_texts(opened(repo), lambda _: None, scheduler)


def _encode_sections(sections: list[tuple[str, str]]) -> list[Encoded]:
    encoded = []
    for batch in batches(sections, lambda section: len(section[1]), _CHARACTERS_AT_ONCE):
        wordings = encode_all([text for _, text in batch])
        sets = word_sets([f"{heading}\n{text}" for heading, text in batch])
        encoded += [
            Encoded(words, wording.tobytes(), word_set.tobytes())
            for wording, (words, word_set) in zip(wordings, sets, strict=True)
        ]
    return encoded


def _learn_stock(bills: Iterable[list[bytes]]) -> bytes:
    """Counted by 64 bits: of a Congress's millions of phrases, many share their 32."""
    used = bytearray()
    for wordings in bills:
        used += distinct(runs_within(wordings, np.uint64)[0]).tobytes()
    ordered = np.frombuffer(used, np.uint64)
    ordered.sort()
    repeated = ordered[STOCK_BILLS - 1 :]
    return distinct(repeated[repeated == ordered[: len(repeated)]].astype(np.uint32)).tobytes()
