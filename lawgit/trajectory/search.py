"""The default method: find the texts that share distinctive phrases with a section, and judge."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.judge import (
    NEW,
    PARTIAL_PHRASES,
    PARTIAL_STRETCH,
    Verdict,
    align,
    judge,
    judge_within,
    phrases_to_hold,
    shared_part,
)
from lawgit.trajectory.passage import Passage
from lawgit.trajectory.stretches import FEW_WORDS, Likeness, closest_stretch
from lawgit.trajectory.wording import PHRASE, BloomFilter, Codes, distinct, runs
from lawgit.work import batches

SHARED_PHRASES = 0.2  # A whole match has at least this share of a section's distinctive phrases.
NEAR_MISS_PHRASES = 0.05
FIRM_PHRASES = 12  # Fewer in common can be chance: "Section 5 is amended by striking 2014".
FIRM_VERBATIM_PHRASES = PHRASE + 1  # More than one odd word makes.
SHORT_SHARED_PHRASES = 0.5  # Of a short section's distinctive phrases, in a text that may hold it.
SHORT_WITHIN, FIRM_SHORT_WITHIN = Likeness(0.85, 0.85), Likeness(0.95, 1)
# By wording: the share of phrases that makes a candidate, and of content words that is a near miss.
SHARED_WORDING, NEAR_WORDING, WORDING_CANDIDATES = 0.3, 0.5, 20
CHUNK_BYTES = 1 << 21
_FILTER_BITS = 24
_LOW = 0xFFFFFFFF  # The second of two numbers that are packed into one.

Numbers = NDArray[np.int64]
Wordings = dict[int, bytes]  # By their texts.


class Hit(NamedTuple):
    """A text that matches a section, or nearly does. A hit that is not `firm` needs support."""

    text: int
    verdict: Verdict
    firm: bool


def find_hits(
    bill_texts: BillTexts, texts: list[int], misses: bool, within: Wordings | None = None
) -> dict[int, list[Hit]]:
    """For each text, those that match it, and if wanted near `misses`, whose match is `new`.

    It searches all texts held, or those `within`.
    """
    hits: dict[int, list[Hit]] = {text: [] for text in texts}
    least = NEAR_MISS_PHRASES if misses else SHARED_PHRASES
    verdict_of = lru_cache(maxsize=1 << 17)(_verdict)
    wanted = {text: bill_texts.passage(text).distinctive for text in texts}
    for text, other, shared in _candidates(bill_texts, wanted, least, PARTIAL_PHRASES, within):
        a, b = bill_texts.passage(text), bill_texts.passage(other)
        if b.is_boilerplate:
            continue
        if verdict := verdict_of(a, b, shared):
            enough = FIRM_VERBATIM_PHRASES if verdict.similarity == 1 else FIRM_PHRASES
            hits[text].append(Hit(other, verdict, firm=shared >= enough))
        elif hit := _short_within(a, b, other, shared):
            hits[text].append(hit)
        elif misses:
            hits[text].append(Hit(other, align(a, b, NEW), firm=False))
    return hits


def _short_within(a: Passage, b: Passage, other: int, shared: int) -> Hit | None:
    """A hit for a section with too few phrases for a partial match, if `b` has nearly all of it."""
    if not SHORT_SHARED_PHRASES * len(a.distinctive) <= shared < PARTIAL_PHRASES:
        return None
    stretch = closest_stretch(a, b)
    if not stretch or not stretch.likeness.reaches(SHORT_WITHIN):
        return None
    is_firm = shared >= FIRM_PHRASES and stretch.likeness.reaches(FIRM_SHORT_WITHIN)
    return Hit(other, judge_within(a, b, stretch.words), is_firm)


def _verdict(a: Passage, b: Passage, shared: int) -> Verdict | None:
    """How two passages match; None if they do not, or only in stock phrases."""
    shorter, longer = sorted((len(a), len(b)))  # A third as long is less than half alike.
    can_be_whole = shared >= SHARED_PHRASES * len(a.distinctive) and 3 * shorter >= longer
    if not can_be_whole:
        can_be_part = shared >= min(PARTIAL_STRETCH, phrases_to_hold(a, b))
        if not can_be_part or (part := shared_part(a, b)).match == NEW:
            return None
        return part._replace(similarity=align(a, b, part.match).similarity)
    verdict = judge(a, b)
    return None if verdict.match == NEW else verdict


def find_by_wording(bill_texts: BillTexts, texts: set[int]) -> dict[int, list[Hit]]:
    """For short texts, those that have them word for word; and, as `new`, much of their wording.

    This counts stock phrases too: an amendment that many bills carry has no others.
    """
    wanted = {text: distinct(bill_texts.passage(text).runs) for text in texts}
    closest: dict[int, list[tuple[int, int]]] = {text: [] for text in texts}
    for text, other, shared in _candidates(bill_texts, wanted, SHARED_WORDING, FEW_WORDS):
        closest[text].append((shared, other))
    return {
        text: [
            hit
            for _, other in nlargest(WORDING_CANDIDATES, others)
            if (hit := _by_wording(bill_texts.passage(text), bill_texts.passage(other), other))
        ]
        for text, others in closest.items()
    }


def _by_wording(a: Passage, b: Passage, other: int) -> Hit | None:
    stretch = closest_stretch(a, b)
    if not stretch or stretch.likeness.wording < NEAR_WORDING:
        return None
    verdict = judge_within(a, b, stretch.words)
    is_held = stretch.likeness.reaches(FIRM_SHORT_WITHIN)
    return Hit(other, verdict if is_held else verdict._replace(match=NEW), firm=is_held)


def _candidates(
    bill_texts: BillTexts,
    wanted: dict[int, Codes],
    share: float,
    count: int,
    within: Wordings | None = None,
) -> Iterator[tuple[int, int, int]]:
    """Pairs of texts, with the number of `wanted` phrases in common: that `share`, or that `count`.

    One pass over the stored words is quicker than an inverted index, and has nothing to keep up.
    """
    texts, sizes = list(wanted), np.array([len(phrases) for phrases in wanted.values()])
    if not sizes.sum():
        return
    postings = _Postings(list(wanted.values()))
    enough = np.minimum(share * sizes, count)
    done, total = 0, bill_texts.index.text_count()
    searched = bill_texts.index.wordings() if within is None else within.items()
    for chunk in batches(searched, lambda row: len(row[1]), CHUNK_BYTES):
        hashes = runs(np.frombuffer(b"".join([codes for _, codes in chunk]), np.uint32))
        ends = np.cumsum([len(codes) // 4 for _, codes in chunk])
        starts = np.flatnonzero(postings.filter.passes(hashes))
        owners = ends.searchsorted(starts, side="right")
        inside = starts + PHRASE <= ends[owners]
        users, owners, shared = postings.count(hashes[starts[inside]], owners[inside])
        kept = shared >= enough[users]
        for user, owner, common in np.stack([users, owners, shared], axis=1)[kept].tolist():
            yield texts[user], chunk[owner][0], common
        if within is None:
            bill_texts.repo.progress("Comparing sections", done := done + len(chunk), total)


class _Postings:
    """Which of the wanted texts, the users, have each phrase."""

    def __init__(self, wanted: list[Codes]) -> None:
        phrases = np.concatenate(wanted)
        order = phrases.argsort()
        self._phrases = phrases[order]
        self._users = np.repeat(np.arange(len(wanted)), list(map(len, wanted)))[order]
        self.filter = BloomFilter(phrases, _FILTER_BITS)

    def count(self, phrases: Codes, owners: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Each user and owner that have phrases in common, and how many."""
        found = distinct(phrases.astype(np.uint64) << 32 | owners.astype(np.uint64))
        phrases, owners = (found >> 32).astype(np.uint32), (found & _LOW).astype(np.int64)
        first = self._phrases.searchsorted(phrases)
        counts = self._phrases.searchsorted(phrases, side="right") - first
        places = np.repeat(first - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        pairs = np.repeat(owners, counts) << 32 | self._users[places]
        pairs, shared = np.unique(pairs, return_counts=True)
        return pairs & _LOW, pairs >> 32, shared
