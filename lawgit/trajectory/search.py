"""The default method: find the texts that share distinctive phrases with a section, and judge."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.candidates import Query
from lawgit.trajectory.hashing import Codes, distinct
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
from lawgit.trajectory.wording import PHRASE

SHARED_PHRASES = 0.2  # A whole match has at least this share of a section's distinctive phrases.
NEAR_MISS_PHRASES = 0.05
FIRM_PHRASES = 12  # Fewer in common can be chance: "Section 5 is amended by striking 2014".
FIRM_VERBATIM_PHRASES = PHRASE + 1  # More than one odd word makes.
SHORT_SHARED_PHRASES = 0.5  # Of a short section's distinctive phrases, in a text that may hold it.
SHORT_WITHIN, FIRM_SHORT_WITHIN = Likeness(0.85, 0.85), Likeness(0.95, 1)
# By wording: the share of phrases that makes a candidate, and of content words that is a near miss.
SHARED_WORDING, NEAR_WORDING, WORDING_CANDIDATES = 0.3, 0.5, 20
_PAIRS_PER_REPORT = 500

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
    """Pairs of texts, with how many `wanted` phrases they share: that `share`, or that `count`."""
    query, index = Query(wanted, share, count), bill_texts.index
    if within is not None:
        yield from query.candidates(query.scanned(within.items()))
        return
    total = index.text_count()
    sources = chain(index.postings(), query.scanned(index.unfiled()))
    for done, (text, other, shared) in enumerate(query.candidates(sources)):
        if done % _PAIRS_PER_REPORT == 0:
            bill_texts.repo.progress("Comparing sections", other, total)
        yield text, other, shared
    bill_texts.repo.progress("Comparing sections", total, total)
