"""Looking up which texts share phrases with others."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lawgit.store.bill_indexing import Wordings
from lawgit.store.phrase_files import Postings
from lawgit.trajectory.hashing import Codes, HashSet, distinct, packed, unpacked
from lawgit.trajectory.wording import runs_within
from lawgit.work import batches

Numbers = NDArray[np.int64]

_CHUNK_BYTES = 1 << 20  # Of wordings, which then stay in the processor's cache.
_SCANNED_BYTES = 1 << 23
_PAIRS_AT_ONCE = 1 << 22
_KEYS_AT_ONCE = 512


def invert(wordings: Wordings, only: HashSet | None = None) -> Postings:
    """The postings of some texts: of all their phrases, or `only` of these."""
    pairs = [np.zeros(0, np.uint64)]
    for chunk in batches(wordings, lambda row: len(row[1]), _CHUNK_BYTES):
        hashes, owners = runs_within([codes for _, codes in chunk], np.uint32)
        if only:
            kept = only.has(hashes)
            hashes, owners = hashes[kept], owners[kept]
        pairs.append(packed(hashes, np.array([text for text, _ in chunk], np.uint32)[owners]))
    return np.stack(unpacked(distinct(np.concatenate(pairs))))


class Query:
    """Texts to find others for, each with its distinct phrases that count.

    Another text must have that `share` of them, or that `count`.
    """

    def __init__(self, wanted: dict[int, Codes], share: float, count: int) -> None:
        self._texts = list(wanted)
        sizes = np.array([len(phrases) for phrases in wanted.values()], np.int64)
        self._enough = np.minimum(share * sizes, count)
        phrases = np.concatenate([np.zeros(0, np.uint32), *wanted.values()])
        askers = np.repeat(np.arange(len(wanted), dtype=np.uint32), sizes)
        self._phrases, self._askers = unpacked(np.sort(packed(phrases, askers)))

    def scanned(self, wordings: Wordings) -> Iterator[Postings]:
        """What it needs of the postings of texts that are in no file."""
        only = None
        for chunk in batches(wordings, lambda row: len(row[1]), _SCANNED_BYTES):
            only = only or HashSet(self._phrases)
            yield invert(chunk, only)

    def candidates(self, sources: Iterable[Postings]) -> Iterator[tuple[int, int, int]]:
        """Pairs of a wanted text and another, with the number of phrases that they share."""
        for phrases, texts in sources if len(self._phrases) else ():
            found = np.concatenate([np.zeros((3, 0), np.int64), *self._shared(phrases, texts)], 1)
            for other, asker, shared in found[:, found[0].argsort(kind="stable")].T.tolist():
                yield self._texts[asker], other, shared

    def _shared(self, phrases: Codes, texts: Codes) -> Iterator[Numbers]:
        """Three rows: other texts, askers, and counts. A few askers at a time, to save memory."""
        if not len(phrases):
            return
        first = _places(self._phrases, phrases, "left")
        held = np.flatnonzero(phrases.take(first, mode="clip") == self._phrases)
        first, askers = first[held], self._askers[held]
        counts = _places(self._phrases[held], phrases, "right") - first
        groups = (np.bincount(askers, counts).cumsum() // _PAIRS_AT_ONCE)[askers]
        for group in np.unique(groups):
            start, count, asker = (each[groups == group] for each in (first, counts, askers))
            places = np.repeat(start - count.cumsum() + count, count) + np.arange(count.sum())
            pairs = packed(texts[places], np.repeat(asker, count))
            pairs, shared = np.unique(pairs, return_counts=True)
            other, asker = unpacked(pairs)
            yield np.stack([other, asker, shared])[:, shared >= self._enough[asker]]


def _places(wanted: Codes, ordered: Codes, side: Literal["left", "right"]) -> Numbers:
    """`searchsorted` for sorted keys, in blocks that stay in the processor's cache."""
    places = np.empty(len(wanted), np.int64)
    starts = ordered.searchsorted(wanted[::_KEYS_AT_ONCE], side).tolist()
    for block, (start, end) in enumerate(pairwise([*starts, len(ordered)])):
        keys = slice(block * _KEYS_AT_ONCE, (block + 1) * _KEYS_AT_ONCE)
        places[keys] = start + ordered[start:end].searchsorted(wanted[keys], side)
    return places
