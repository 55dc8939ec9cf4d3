"""Whether a text is like its likeliest author's at all, or only less unlike it than the others'.

Probabilities cannot tell: they add up to 1 among the known authors, whoever wrote the text.
"""

from typing import NamedTuple

import numpy as np

from lawgit.authorship.calibration import HeldOut, Norms, fit_trend
from lawgit.authorship.methods import Array

# A standard score must reach this margin plus this share of the author's usual one.
_MARGIN, _SHARE = 1.6, 1 / 3
# A stranger falls between the known authors: halfway, if there are two. So the score must also
# go this much of the way from there to the author's usual one.
_LEAD = 0.4


class Likeness(NamedTuple):
    """Standard scores, as multiples of the least that an answer needs."""

    found: float
    usual: float  # Of the author's own texts of that length. Under 1, a low score says little.


def usual_scores(held: HeldOut, norms: Norms) -> Array:
    """The trend of each author's standard score on their own texts. All trends have one shape."""
    inputs = norms.trend_inputs(held.words)
    own = norms.standard(held.scores, held.words)[held.wrote]
    shape = fit_trend(inputs, own)
    expected = np.maximum(inputs @ shape, 0.1) @ held.wrote
    sizes = np.divide(own @ held.wrote, expected, out=np.ones(len(expected)), where=expected > 0)
    return np.outer(shape, sizes)


def likeness(norms: Norms, usual: Array, scores: Array, words: int, author: int) -> Likeness:
    """Of one text, with a score for every author, to the author at one place among them."""
    length = np.array([words])
    found = norms.standard(scores, length)[0, author]
    own = max((norms.trend_inputs(length) @ usual)[0, author], 0)
    between = 1 / len(scores)
    needed = max(_MARGIN + _SHARE * own, (between + _LEAD * (1 - between)) * own)
    return Likeness(round(float(found / needed), 3), float(own / needed))
