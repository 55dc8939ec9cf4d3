"""Scores as probabilities that mean what they say, for short texts as for long ones."""

from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, softmax

from lawgit.authorship.methods import Array

_TYPICAL_WORDS = 1000
_MOST_WORDS = 8000  # Few opinions are longer, so nothing shows that more words add certainty.


class Calibration(NamedTuple):
    """Scores are multiplied by `sharpness` × (words / 1000) ** `growth`."""

    sharpness: float
    growth: float

    def factors(self, words: Array) -> Array:
        length = np.clip(words, 1, _MOST_WORDS) / _TYPICAL_WORDS
        return np.asarray(self.sharpness * length**self.growth)

    def probabilities(self, scores: Array, words: Array) -> Array:
        return np.asarray(softmax(scores * self.factors(words)[:, None], axis=1))


def calibrate(scores: Array, words: Array, wrote: Array) -> Calibration:
    """From the scores of texts that were kept out of training."""
    from scipy.optimize import minimize

    # One imagined miss among them, so that a few texts, all right, do not breed certainty.
    doubt = 1 / (len(wrote) + 2)
    targets = np.where(wrote, 1 - doubt, doubt / (wrote.shape[1] - 1))
    spread = float(scores.std()) or 1.0

    def decoded(point: Array) -> Calibration:
        return Calibration(float(np.exp(point[0])) / spread, float(point[1]))

    def loss(point: Array) -> float:
        logits = scores * decoded(point).factors(words)[:, None]
        return float(-(targets * log_softmax(logits, axis=1)).sum() / len(wrote))

    return decoded(minimize(loss, [0.0, 0.0], bounds=[(-8, 5), (-1, 1)]).x)
