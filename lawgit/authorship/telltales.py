"""The phrases behind a model's answers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lawgit.authorship.leaks import NAME, NUMBER
from lawgit.authorship.methods import METHODS, Array
from lawgit.authorship.model import AuthorModel
from lawgit.authorship.verdicts import CAVEAT
from lawgit.rows import Rows

EVIDENCE_PHRASES = 8
_POOL = 500  # Of the best phrases; more than are ever listed, since many repeat one another.


@dataclass(frozen=True)
class Telltale:
    """`share` of the author's opinions use the phrase, and `others_share` of everyone else's."""

    author: str
    phrase: str
    share: float
    others_share: float
    opinions: int


def author_features(
    model: AuthorModel, authors: Iterable[str] = (), top: int = 10
) -> Rows[Telltale]:
    """For each author, the phrases that the model counts in favour and that others use least."""
    names, written = list(model.authors), np.array(list(model.authors.values()))
    rows = []
    for name in [model.author(typed) for typed in authors] or names:
        place = names.index(name)
        own, own_total = model.usage[:, place], written[place]
        others, others_total = model.usage.sum(axis=1) - own, written.sum() - own_total
        share, others_share = own / own_total, others / others_total
        # What a phrase adds to the divergence of the author's usage from that of the others.
        telling = share * np.log((share + 0.02) / (others_share + 0.02))
        favours = model.weights[:, place] >= model.weights.max(axis=1)
        rows += [
            Telltale(
                name,
                phrase,
                round(share[n].item(), 3),
                round(others_share[n].item(), 3),
                int(own[n]),
            )
            for n, phrase in _distinct(model, telling * favours, top)
        ]
    return Rows(Telltale, rows, [CAVEAT])


def evidence(
    model: AuthorModel, counts: csr_array, words: int, author: str, rival: str
) -> dict[str, float]:
    """The phrases of one text that add most to the log odds of `author` against `rival`."""
    names, weights = list(model.authors), model.weights
    lead = weights[:, names.index(author)] - weights[:, names.index(rival)]
    values = METHODS[model.method].values(counts, model.fit.scales).toarray()[0]
    odds = values * lead * model.standards.calibration.factors(np.array(words))
    return {
        phrase: round(odds[n].item(), 3) for n, phrase in _distinct(model, odds, EVIDENCE_PHRASES)
    }


def _distinct(model: AuthorModel, scores: Array, most: int) -> Iterator[tuple[int, str]]:
    """The best phrases, without those that only lengthen or shorten a better one."""
    listed: list[set[str]] = []
    for column in np.argsort(-scores, kind="stable")[: max(_POOL, 20 * most)].tolist():
        if len(listed) == most or scores[column] <= 0:
            return
        phrase = model.phrases[column]
        words = set(re.findall(r"\w+", phrase)) - {NAME, NUMBER}
        if words and not any(words <= other or other <= words for other in listed):
            listed.append(words)
            yield column, re.sub(r"^\. (?=[A-Z])| (?=[,.;:?)\]”’])|(?<=[(\[“‘§]) ", "", phrase)
