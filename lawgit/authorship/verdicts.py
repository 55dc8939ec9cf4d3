"""From an opinion's scores to an answer: who could have written it, and when to abstain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from lawgit.authorship.bench import justices, sitting
from lawgit.authorship.calibration import Calibration, HeldOut, calibrate
from lawgit.authorship.likeness import Likeness, OwnScores, likeness, own_scores
from lawgit.authorship.methods import Array
from lawgit.authorship.opinion import Opinion

MIN_PROBABILITY = 0.7
MIN_WORDS = 200
UNSURE, UNFAMILIAR, UNKNOWN_SIGNER = "unsure", "unfamiliar style", "unknown signer"
CAVEAT = "this is evidence of style, not proof: clerks draft, and colleagues edit"


class Verdict(NamedTuple):
    """`author` is the likeliest, even where `reason` says why that is no answer."""

    author: str | None
    probability: float | None
    abstained: bool
    reason: str | None
    probabilities: dict[str, float]
    likeness: float | None


class Standards(NamedTuple):
    """What held-out texts showed about a classifier's scores. Format 1 has no `own` scores."""

    calibration: Calibration
    own: OwnScores | None = None

    @classmethod
    def of(cls, held: HeldOut) -> "Standards":
        calibration = calibrate(held)
        return cls(calibration, calibration.norms and own_scores(held, calibration.norms))

    def verdict(
        self,
        scores: Array,
        words: int,
        authors: Sequence[str],
        candidates: Sequence[str],
        min_probability: float,
    ) -> Verdict:
        """`scores` are one text's, for each of `authors`."""
        if not candidates:
            return Verdict(None, None, True, "no candidate", {}, None)
        logits = self.calibration.logits(scores[None], np.array([words]))[0]
        values = softmax(logits[[authors.index(name) for name in candidates]])
        ranked = sorted(zip(candidates, values.tolist(), strict=True), key=lambda pair: -pair[1])
        probabilities = {author: round(value, 6) for author, value in ranked}
        author = ranked[0][0]
        like = self._likeness(scores, words, authors.index(author))
        reason = _reason(words, len(candidates), probabilities[author] < min_probability, like)
        found = like.found if like else None
        return Verdict(author, probabilities[author], bool(reason), reason, probabilities, found)

    def _likeness(self, scores: Array, words: int, author: int) -> Likeness | None:
        if self.calibration.norms is None or self.own is None:
            return None
        return likeness(self.calibration.norms, self.own, scores, words, author)


def on_bench(opinion: Opinion, authors: Sequence[str]) -> list[str]:
    """The authors, less the justices who are known not to have sat when it was decided."""
    absent = set(justices().values()) - set(sitting(*opinion.period)) if opinion.period else ()
    return [author for author in authors if author not in absent]


def _reason(words: int, candidates: int, is_unsure: bool, like: Likeness | None) -> str | None:
    if words < MIN_WORDS:
        return "too short"
    if candidates == 1:
        return "one candidate"
    if like and like.found < 1 and (like.usual >= 1 or not is_unsure):
        return UNFAMILIAR
    return UNSURE if is_unsure else None
