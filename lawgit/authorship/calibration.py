"""Scores as probabilities that mean what they say, for every author and every length of text.

A classifier gives low scores to an author of whom it saw little. So each author's scores are
measured against those that other people's texts get, and then shifted until the author has a fair
chance. All of it is fitted on texts that were kept out of training.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, softmax

from lawgit.authorship.methods import Array

_TYPICAL_WORDS = 1000
_FEWEST_WORDS = 200
_MOST_WORDS = 8000  # Few opinions are longer, so nothing shows that more words add certainty.
# A text weighs 1 / (its author's opinions) ** evening. At 1, all authors weigh the same, but one
# with little text is still missed more often, and the more so the more rivals there are.
_EVENING_BY_AUTHORS = ((2, 8), (1.1, 1.3))
_SHIFT_PENALTY = 0.002
_LEAST_SPREAD = 0.05  # As a share of the spread of all scores.


class HeldOut(NamedTuple):
    """Texts scored by models that had not seen them: a row a text, a column an author."""

    scores: Array
    words: Array
    wrote: Array
    is_whole: Array  # The others are passages.

    def only(self, rows: Array) -> "HeldOut":
        return HeldOut(*(values[rows] for values in self))


class Norms(NamedTuple):
    """What each author's score means. A trend is a level and a slope over the log of the length."""

    word_range: Array  # The trends are not carried beyond the lengths that were seen.
    others: Array  # The trend of the score on other people's texts…
    spread: Array  # …and its standard deviation there.
    shifts: Array  # The trend that is added to make the authors' chances even.

    def trend_inputs(self, words: Array) -> Array:
        logs = np.log(self.word_range)
        length = np.clip(np.log(np.maximum(words, 1)), *logs) - logs.mean()
        return np.column_stack([np.ones(len(words)), length])

    def standard(self, scores: Array, words: Array) -> Array:
        """Standard deviations above what other people's texts of that length score."""
        return np.asarray((scores - self.trend_inputs(words) @ self.others) / self.spread)

    def even(self, scores: Array, words: Array) -> Array:
        return np.asarray(self.standard(scores, words) + self.trend_inputs(words) @ self.shifts)


class Calibration(NamedTuple):
    """Log odds are even scores × `sharpness` × (words / 1000) ** `growth`.

    A model of format 1 has no `norms`, and its scores are taken as they are.
    """

    sharpness: float
    growth: float
    norms: Norms | None = None

    def factors(self, words: Array) -> Array:
        return np.asarray(self.sharpness * _relative_length(words) ** self.growth)

    def logits(self, scores: Array, words: Array) -> Array:
        even = self.norms.even(scores, words) if self.norms else scores
        return np.asarray(even * self.factors(words)[:, None])


def calibrate(held: HeldOut) -> Calibration:
    from scipy.optimize import minimize

    norms, authors = _unshifted_norms(held), held.wrote.shape[1]
    standard, inputs = norms.standard(held.scores, held.words), norms.trend_inputs(held.words)
    log_length = np.log(_relative_length(held.words))[:, None]
    written = held.wrote[held.is_whole].sum(axis=0)
    weights = held.wrote @ np.maximum(written, 1.0) ** -np.interp(authors, *_EVENING_BY_AUTHORS)
    weights = (weights / weights.sum())[:, None]
    # One imagined miss among them, so that a few texts, all right, do not breed certainty.
    doubt = 1 / (len(held.wrote) + 2)
    targets = np.where(held.wrote, 1 - doubt, doubt / (authors - 1))

    def loss_and_gradient(point: Array) -> tuple[float, Array]:
        shifts = point[2:].reshape(2, authors)
        factors = np.exp(point[0] + point[1] * log_length)
        logits = (standard + inputs @ shifts) * factors
        loss = -(weights * targets * log_softmax(logits, axis=1)).sum()
        errors = weights * (softmax(logits, axis=1) - targets)
        by_shift = inputs.T @ (errors * factors) + 2 * _SHIFT_PENALTY * shifts
        gradient = [(errors * logits).sum(), (errors * logits * log_length).sum(), *by_shift.flat]
        return float(loss + _SHIFT_PENALTY * (shifts**2).sum()), np.array(gradient)

    bounds = [(-8, 5), (-1, 1), *[(None, None)] * 2 * authors]
    best = minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    shifted = norms._replace(shifts=best[2:].reshape(2, authors))
    return Calibration(float(np.exp(best[0])), float(best[1]), shifted)


def _unshifted_norms(held: HeldOut) -> Norms:
    authors = held.wrote.shape[1]
    word_range = np.clip([held.words.min(), held.words.max()], _FEWEST_WORDS, _MOST_WORDS)
    norms = Norms(word_range, np.zeros((2, authors)), np.ones(authors), np.zeros((2, authors)))
    inputs = norms.trend_inputs(held.words)
    least = _LEAST_SPREAD * float(held.scores.std()) or 1.0
    for author, is_other in enumerate(~held.wrote.T):
        if is_other.any():
            scores = held.scores[is_other, author]
            norms.others[:, author] = fit_trend(inputs[is_other], scores)
            residuals = scores - inputs[is_other] @ norms.others[:, author]
            norms.spread[author] = max(residuals.std(), least)
    return norms


def fit_trend(inputs: Array, values: Array) -> Array:
    """Least squares, with the slope held back where texts are few or of much the same length."""
    return np.linalg.solve(inputs.T @ inputs + np.diag([0, 1]), inputs.T @ values)


def _relative_length(words: Array) -> Array:
    return np.asarray(np.clip(words, 1, _MOST_WORDS) / _TYPICAL_WORDS)
