"""The judge, for two passages that a user supplies."""

import re
from dataclasses import dataclass

from lawgit.model.counts import plain_words
from lawgit.model.typography import single_spaced, unify
from lawgit.trajectory.judge import NEW, Verdict, judge
from lawgit.trajectory.passage import Passage
from lawgit.trajectory.wording import encode


@dataclass(frozen=True)
class Comparison:
    """`match` is identical, reworked, partial, boilerplate, or new where there is no match.

    `share_a` is how much of the first passage the second holds, and `share_b` the reverse.
    """

    match: str
    similarity: float
    jaccard: float
    share_a: float
    share_b: float


def compare_texts(a: str, b: str) -> Comparison:
    """Judge two passages as `trajectory` judges two sections. No repository is needed."""
    first, second = _pasted(a), _pasted(b)
    verdict = judge(first, second) if len(first) and len(second) else Verdict(NEW, 0, 0, 0)
    words_a, words_b = set(plain_words(a)), set(plain_words(b))
    jaccard = len(words_a & words_b) / max(len(words_a | words_b), 1)
    figures = verdict.similarity, jaccard, verdict.share, verdict.other_share
    return Comparison(verdict.match, *(round(float(figure), 3) for figure in figures))


def _pasted(text: str) -> Passage:
    """Lines may be wrapped anywhere, so only those of a table of contents are kept apart."""
    text = re.sub(r"^“?Sec\. ", "SEC. ", unify(single_spaced(text)))
    return Passage(encode(text.replace(" Sec. ", "\nSec. ")))
