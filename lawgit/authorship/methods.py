"""The ways of learning authors from phrase counts. Each ends in one weight a phrase and author."""

import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import xlogy

from lawgit.authorship.phrases import Tokens
from lawgit.errors import InputError

Array = NDArray[Any]

# The paper's numbers of phrases of one, two and three words.
PAPER_QUOTAS = (3000, 1000, 1000)
PAPER_GAIN_WORDS = 3002
MAX_PHRASES = 50_000
_FULL_WEIGHT_WORDS = 4500

# A quotation of several paragraphs opens each of them and closes only the last.
_QUOTATION = re.compile(r"“[^“”]*(?:”|(?=“))")
_WORD_OR_MARK = re.compile(r"[^\W_]+(?:’[a-z]+)?|[^\w\s]")


class Fit(NamedTuple):
    """`weights` has a row for each of the chosen `columns`, and a column for each author."""

    columns: Array
    scales: Array
    weights: Array
    intercepts: Array


class Method(NamedTuple):
    """`learn` takes counts, who wrote each opinion, its number of words, and each phrase's length.

    A phrase must occur in `min_opinions` opinions, or in fewer if there are few opinions.
    """

    tokens: Callable[[str], Tokens]
    values: Callable[[csr_array, Array], csr_array]
    learn: Callable[[csr_array, Array, Array, Array], Fit]
    min_opinions: int

    def scores(self, fit: Fit, counts: csr_array) -> Array:
        values = self.values(counts[:, fit.columns], fit.scales)
        return np.asarray(values @ fit.weights + fit.intercepts, dtype=float)


def own_tokens(text: str) -> Tokens:
    """Words and marks, less what is quoted: that is someone else's style."""
    return list(map(sys.intern, _WORD_OR_MARK.findall(_QUOTATION.sub("“”", text))))


def own_words(texts: list[str]) -> Array:
    """How many words each text has outside quotations."""
    return np.array([len(_QUOTATION.sub("", text).split()) for text in texts])


def spaced_tokens(text: str) -> Tokens:
    """Words with the punctuation that clings to them, as in the paper."""
    return list(map(sys.intern, text.split()))


def profile(counts: csr_array, scales: Array) -> csr_array:
    """Damped and scaled counts, as rows of unit length."""
    values = counts.copy()
    values.data = ((1 + np.log(values.data)) * scales[values.indices]).astype(np.float32)
    lengths = np.sqrt(values.power(2).sum(axis=1))
    values.data /= np.repeat(np.maximum(lengths, 1e-30), np.diff(values.indptr))
    return values


def presence(counts: csr_array, scales: Array | None = None) -> csr_array:
    return counts.sign()


def learn_ridge(counts: csr_array, wrote: Array, words: Array, lengths: Array) -> Fit:
    """Least squares, on phrases scaled by how much of their variance lies between authors.

    Subject matter varies as much within one author's opinions as between authors, so it fades.
    Longer opinions count for more, and in the regression all authors count the same.
    """
    from sklearn.linear_model import Ridge

    weights = np.clip(words, 1, _FULL_WEIGHT_WORDS)
    weights = weights / weights.sum()
    shares = np.maximum(weights @ wrote, 1e-12)
    within_author = wrote * weights[:, None] / shares
    values = profile(counts, np.ones(counts.shape[1]))
    mean = values.T @ weights
    variance = np.maximum(values.power(2).T @ weights - mean**2, 1e-12)
    explained = (values.T @ within_author - mean[:, None]) ** 2 @ shares / variance
    columns = _best(explained, MAX_PHRASES)
    scales = explained[columns] ** 0.5 / variance[columns] ** 0.25
    even = within_author.sum(axis=1)
    ridge = Ridge(alpha=0.1, solver="sparse_cg", tol=1e-3)
    ridge.fit(profile(counts[:, columns], scales), wrote.astype(np.float32), even / even.mean())
    return Fit(columns, scales, ridge.coef_.T, ridge.intercept_)


def by_document_frequency(counts: csr_array, wrote: Array, lengths: Array) -> Array:
    spread = presence(counts).sum(axis=0)
    groups = (np.flatnonzero(lengths == length) for length in (1, 2, 3))
    return np.concatenate(
        [group[_best(spread[group], n)] for group, n in zip(groups, PAPER_QUOTAS, strict=True)]
    )


def by_information_gain(counts: csr_array, wrote: Array, lengths: Array) -> Array:
    """The best single words, and the longer phrases that score as well as any of them."""
    present = presence(counts).T @ wrote.astype(float)
    sides = np.stack([present, wrote.sum(axis=0) - present])
    gain = xlogy(sides, sides / np.maximum(sides.sum(axis=2, keepdims=True), 1)).sum(axis=(0, 2))
    lowest = np.sort(gain[lengths == 1])[-PAPER_GAIN_WORDS:][0]
    return np.flatnonzero(gain >= lowest)


def learn_maxent(
    choose: Callable[[csr_array, Array, Array], Array],
    counts: csr_array,
    wrote: Array,
    words: Array,
    lengths: Array,
) -> Fit:
    from sklearn.linear_model import LogisticRegression

    columns = choose(counts, wrote, lengths)
    maxent = LogisticRegression(max_iter=1000).fit(presence(counts[:, columns]), wrote.argmax(1))
    weights, intercepts = np.zeros((len(columns), wrote.shape[1])), np.zeros(wrote.shape[1])
    # Of two authors, scikit-learn scores only the second. Each needs a score of their own.
    sides = np.array([-0.5, 0.5]) if len(maxent.classes_) == 2 else 1
    weights[:, maxent.classes_] = maxent.coef_.T * sides
    intercepts[maxent.classes_] = maxent.intercept_ * sides
    return Fit(columns, np.ones(len(columns)), weights, intercepts)


METHODS = {
    "ridge": Method(own_tokens, profile, learn_ridge, 10),
    "paper": Method(spaced_tokens, presence, partial(learn_maxent, by_information_gain), 20),
    "paper-df": Method(spaced_tokens, presence, partial(learn_maxent, by_document_frequency), 20),
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"{name!r} is no method. The methods are {', '.join(METHODS)}.")
    return METHODS[name]


def _best(scores: Array, most: int) -> Array:
    return np.sort(np.argsort(-scores, kind="stable")[:most])
