"""From an opinion's scores to an answer: who could have written it, and when to abstain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lawgit.authorship.bench import justices, sitting
from lawgit.authorship.calibration import Calibration
from lawgit.authorship.methods import Array
from lawgit.authorship.opinion import Opinion

MIN_PROBABILITY = 0.7
MIN_WORDS = 200
CAVEAT = "this is evidence of style, not proof: clerks draft, and colleagues edit"


class Verdict(NamedTuple):
    """`author` is the likeliest, even where `reason` says why that is no answer."""

    author: str | None
    probability: float | None
    abstained: bool
    reason: str | None
    probabilities: dict[str, float]


def on_bench(opinion: Opinion, authors: Sequence[str]) -> list[str]:
    """The authors, less the justices who are known not to have sat when it was decided."""
    absent = set(justices().values()) - set(sitting(*opinion.period)) if opinion.period else ()
    return [author for author in authors if author not in absent]


def verdict(
    scores: dict[str, float], words: int, calibration: Calibration, min_probability: float
) -> Verdict:
    """`scores` are those of the candidates."""
    if not scores:
        return Verdict(None, None, True, "no candidate", {})
    values: Array = calibration.probabilities(np.array([[*scores.values()]]), np.array([words]))[0]
    ranked = sorted(zip(scores, values.tolist(), strict=True), key=lambda pair: -pair[1])
    probabilities = {author: round(value, 6) for author, value in ranked}
    author = ranked[0][0]
    reasons = {
        "too short": words < MIN_WORDS,
        "one candidate": len(scores) == 1,
        "unsure": probabilities[author] < min_probability,
    }
    reason = next((reason for reason, holds in reasons.items() if holds), None)
    return Verdict(author, probabilities[author], bool(reason), reason, probabilities)
