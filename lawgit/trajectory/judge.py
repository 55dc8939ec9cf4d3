"""Whether two passages are the same text, and how nearly."""

from array import array
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from lawgit.trajectory.hashing import Codes, Mask, among, distinct
from lawgit.trajectory.passage import Passage
from lawgit.trajectory.wording import amends_a_law, covered, runs

IDENTICAL, REWORKED, PARTIAL, NEW, BOILERPLATE = (
    "identical",
    "reworked",
    "partial",
    "new",
    "boilerplate",
)

IDENTICAL_SIMILARITY = 0.9  # Of all words.
REWORKED_SIMILARITY = 0.6  # Of content words.
LONG_SECTION, LONG_REWORKED_SIMILARITY = 500, 0.5  # Long texts agree less by chance.
SHORT_AMENDMENT = 60  # Words.
MOST = 0.5  # The share of a passage from which another is said to hold it.
PARTIAL_PHRASES = 20  # Distinctive phrases in common, where one passage holds the other,
PARTIAL_SHARE = 0.25  # and their share of the shorter one's.
PARTIAL_STRETCH = 60  # Distinctive phrases in one unbroken stretch, where neither holds the other.
NESTED_SHARES = 0.9, 0.6  # Nearly all of one passage, and no more than this of the other.
MAX_ALIGNED_WORDS = 100_000  # Aligning is quadratic, so longer passages are compared by phrases.


class Verdict(NamedTuple):
    """`share` is how much of the first passage the second holds, and `other_share` the reverse.

    A partial match says which words those are, as a bit for each word.
    """

    match: str
    similarity: float
    share: float
    other_share: float
    words: int = 0
    other_words: int = 0

    @property
    def holds_most(self) -> bool:
        return self.match in (IDENTICAL, REWORKED) or (self.match == PARTIAL and self.share >= MOST)

    def reversed(self) -> "Verdict":
        shares, words = (self.other_share, self.share), (self.other_words, self.words)
        return Verdict(self.match, self.similarity, *shares, *words)


def joint_share(verdicts: Sequence[Verdict], length: int) -> float:
    """How much of one passage several others hold between them."""
    words = reduce(or_, (verdict.words for verdict in verdicts))
    return max(words.bit_count() / max(length, 1), *(verdict.share for verdict in verdicts))


def judge(a: Passage, b: Passage) -> Verdict:
    if a.is_boilerplate or b.is_boilerplate:
        return align(a, b, BOILERPLATE)
    whole = align(a, b, REWORKED)
    if whole.similarity >= IDENTICAL_SIMILARITY:
        return whole._replace(match=IDENTICAL) if _same_essentials(a, b) else whole
    less, more = sorted((whole.share, whole.other_share))
    is_reworked = _is_reworked(a, b)
    if is_reworked and not (more >= NESTED_SHARES[0] and less <= NESTED_SHARES[1]):
        return whole
    part = shared_part(a, b)
    return (
        whole if is_reworked and part.match == NEW else part._replace(similarity=whole.similarity)
    )


def judge_within(a: Passage, b: Passage, stretch: slice) -> Verdict:
    """The verdict on a passage that is known, by other evidence, to be in a stretch of another."""
    whole = align(a, b, REWORKED)
    if whole.similarity >= IDENTICAL_SIMILARITY and _same_essentials(a, b):
        return whole._replace(match=IDENTICAL)
    if len(b.codes[stretch]) == len(b):
        return whole
    common = words_in_common(a.codes, b.codes[stretch])
    return Verdict(PARTIAL, whole.similarity, common / len(a), common / len(b))


def align(a: Passage, b: Passage, match: str) -> Verdict:
    """A verdict whose figures come from the words that two passages have in the same order."""
    if np.array_equal(a.codes, b.codes):
        return Verdict(match, 1.0, 1.0, 1.0)
    common = words_in_common(a.codes, b.codes)
    shares = common / max(len(a), 1), common / max(len(b), 1)
    return Verdict(match, 2 * common / (len(a) + len(b)), *shares)


def content_similarity(a: Passage, b: Passage) -> float:
    return 2 * words_in_common(a.content, b.content) / max(len(a.content) + len(b.content), 1)


def shared_part(a: Passage, b: Passage) -> Verdict:
    """Partial or new, by whole phrases: a long text holds the single words of any short one."""
    shared, shared_by_b = a.shared_runs(b), b.shared_runs(a)
    kept, kept_by_b = covered(shared, len(a)), covered(shared_by_b, len(b))
    shares = int(np.count_nonzero(kept)) / len(a), int(np.count_nonzero(kept_by_b)) / len(b)
    evidence = np.flatnonzero(shared & a.is_distinctive)
    enough = phrases_to_hold(a, b)
    one_holds_other = max(shares) >= MOST and len(distinct(a.runs[evidence])) >= enough
    stretches = np.cumsum(~kept)[evidence]
    if one_holds_other or np.bincount(stretches, minlength=1).max() >= PARTIAL_STRETCH:
        return Verdict(PARTIAL, 0.0, *shares, _bits(kept), _bits(kept_by_b))
    return Verdict(NEW, 0.0, *shares)


def phrases_to_hold(a: Passage, b: Passage) -> float:
    """How many distinctive phrases two passages must share, for one to hold the other."""
    return max(PARTIAL_PHRASES, PARTIAL_SHARE * min(len(a.distinctive), len(b.distinctive)))


def _same_essentials(a: Passage, b: Passage) -> bool:
    """Whether the dollar amounts agree and, in a short amendment, the years too."""
    if len(a) < SHORT_AMENDMENT and amends_a_law(a.codes):
        return a.years == b.years and a.amounts == b.amounts
    return a.amounts == b.amounts


def _is_reworked(a: Passage, b: Passage) -> bool:
    is_long = min(len(a), len(b)) >= LONG_SECTION
    needed = LONG_REWORKED_SIMILARITY if is_long else REWORKED_SIMILARITY
    shorter, longer = sorted((len(a.content), len(b.content)))
    return 2 * shorter >= needed * (shorter + longer) and content_similarity(a, b) >= needed


def words_in_common(a: Codes, b: Codes) -> int:
    """The length of the longest common subsequence."""
    if max(len(a), len(b)) <= MAX_ALIGNED_WORDS:
        return LCSseq.similarity(array("I", a.tobytes()), array("I", b.tobytes()))
    return min(
        int(covered(among(runs(x), distinct(runs(y))), len(x)).sum()) for x, y in ((a, b), (b, a))
    )


def _bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask).tobytes())
