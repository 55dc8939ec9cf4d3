"""Whether a text is like its likeliest author's at all, or only less unlike it than the others'.

Probabilities cannot tell: they add up to 1 among the known authors, whoever wrote the text.
"""

from typing import NamedTuple

import numpy as np

from lawgit.authorship.calibration import HeldOut, Norms, fit_trend
from lawgit.authorship.methods import Array

# A standard score must reach this share of the author's usual one, plus a margin: within this
# range, the widest that turns away no more than this share of the known authors' opinions.
_SHARE_OF_USUAL = 1 / 3
_MARGIN_RANGE = (1.6, 2.0)
_TURNED_AWAY = 0.2
# A stranger falls between the known authors: halfway, if there are two. So the score must also
# go this much of the way from there to the author's usual one.
_LEAD = 0.4


class Likeness(NamedTuple):
    """Standard scores, as multiples of the least that an answer needs."""

    found: float
    usual: float  # Of the author's own texts of that length. Under 1, a low score says little.


class OwnScores(NamedTuple):
    """`usual` is the trend of each author's standard score on their own texts."""

    usual: Array
    margin: float


def own_scores(held: HeldOut, norms: Norms) -> OwnScores:
    inputs, standard = norms.trend_inputs(held.words), norms.standard(held.scores, held.words)
    own = standard[held.wrote]
    shape = fit_trend(inputs, own)  # One for all the authors, since some have few texts.
    expected = np.maximum(inputs @ shape, 0.1) @ held.wrote
    sizes = np.divide(own @ held.wrote, expected, out=np.ones(len(expected)), where=expected > 0)
    usual = np.outer(shape, sizes)

    likeliest = norms.even(held.scores, held.words).argmax(axis=1)
    margins = (standard - _SHARE_OF_USUAL * inputs @ usual)[np.arange(len(own)), likeliest]
    margin = np.clip(np.quantile(margins[held.is_whole], _TURNED_AWAY), *_MARGIN_RANGE)
    return OwnScores(usual, float(margin))


def likeness(norms: Norms, own: OwnScores, scores: Array, words: int, author: int) -> Likeness:
    """Of one text, with a score for every author, to the author at one place among them."""
    length = np.array([words])
    found = norms.standard(scores, length)[0, author]
    usual = max((norms.trend_inputs(length) @ own.usual)[0, author], 0)
    between = 1 / len(scores)
    needed = max(own.margin + _SHARE_OF_USUAL * usual, (between + _LEAD * (1 - between)) * usual)
    return Likeness(round(float(found / needed), 3), float(usual / needed))
