"""Pairing known earmarks with a document's rows, by the overlap of their word bigrams."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lawgit.earmarks.candidates import Candidate
from lawgit.earmarks.linear import Features, Linear, fit, matrix

LEAST_SIMILARITY = 0.05
SHORTLIST = 20
BATCH = 64

# A known earmark's short description, full description and recipient.
Texts = tuple[str, str, str]


class Pair(NamedTuple):
    record: int
    row: int
    probability: float


def _bigrams(text: str) -> set[str]:
    words = re.findall(r"[a-z0-9]+", text[:2000].lower())
    return {f"{a} {b}" for a, b in pairwise(["^", *words, "$"])} if words else set()


def _jaccard(a: set[str], b: set[str]) -> float:
    shared = len(a & b)
    return shared and shared / (len(a) + len(b) - shared)


def _whole(texts: Sequence[str]) -> set[str]:
    """The pairs of words in all of a row's cells, however those are ordered."""
    return set().union(*map(_bigrams, texts))


def _shortlists(records: Sequence[Texts], rows: Sequence[Candidate]) -> Iterator[list[int]]:
    """For each record, the rows most like it."""
    known = matrix(dict.fromkeys(_whole(row.fields), 1) for row in rows)
    sizes = np.diff(known.indptr)
    transposed = known.T.tocsr()
    for start in range(0, len(records), BATCH):
        batch = matrix(dict.fromkeys(_whole(texts), 1) for texts in records[start : start + BATCH])
        shared = (batch @ transposed).toarray()
        union = np.diff(batch.indptr)[:, None] + sizes - shared
        for similarity in shared / np.maximum(union, 1):
            alike = np.flatnonzero(similarity > LEAST_SIMILARITY)
            yield alike[np.argsort(-similarity[alike], kind="stable")[:SHORTLIST]].tolist()


def _similarities(texts: Texts, row: Candidate) -> list[float]:
    fields, cells = list(map(_bigrams, texts)), list(map(_bigrams, row.fields))
    whole = set().union(*cells)
    with_row = [_jaccard(field, whole) for field in fields]
    with_cell = [max(_jaccard(field, cell) for cell in cells) for field in fields]
    return [
        _jaccard(set().union(*fields), whole),
        max(with_row),
        max(with_cell),
        *with_row,
        *with_cell,
    ]


def _pairs(
    records: Sequence[Texts], rows: Sequence[Candidate]
) -> Iterator[tuple[int, int, Features]]:
    """Each similarity, how far it falls short of the best row's, and its rank."""
    for record, shortlist in enumerate(_shortlists(records, rows)):
        table = [_similarities(records[record], rows[row]) for row in shortlist]
        for row, own in zip(shortlist, table, strict=True):
            features = {}
            for at, (value, rivals) in enumerate(zip(own, zip(*table, strict=True), strict=True)):
                features[f"jaccard {at}"] = value
                features[f"shortfall {at}"] = max(rivals) - value
                features[f"rank {at}"] = 1 - 1 / (1 + sum(rival > value for rival in rivals))
            yield record, row, features


def match_records(model: Linear, records: Sequence[Texts], rows: Sequence[Candidate]) -> list[Pair]:
    """Every pair that the model accepts. A record may match several rows, or none."""
    places: list[tuple[int, int]] = []

    def examples() -> Iterator[Features]:
        for record, row, features in _pairs(records, rows):
            places.append((record, row))
            yield features

    probabilities = model.probabilities(matrix(examples())).tolist()
    return [Pair(*place, p) for place, p in zip(places, probabilities, strict=True) if p >= 0.5]


def train_matcher(lists: Sequence[Sequence[Candidate]]) -> Linear:
    """From records made by garbling rows. A third of the rows are withheld, to teach "none"."""
    from sklearn.linear_model import LogisticRegression

    chance = random.Random(0)
    examples, labels = [], []
    for originals in lists:
        records = [_garbled(row, chance) for row in originals]
        kept = [row for row in originals if chance.random() < 2 / 3]
        for record, row, features in _pairs(records, kept):
            examples.append(features)
            labels.append(kept[row].fields == originals[record].fields)
    return fit("matcher", LogisticRegression(max_iter=500), matrix(examples), labels)


def _garbled(row: Candidate, chance: random.Random) -> Texts:
    def abridged(text: str) -> str:
        loss = chance.choice((0, 0.1, 0.3))
        return " ".join(w[:3] if chance.random() < loss else w for w in text.split())

    short = chance.choice((row.description, row.description, row.text))
    full = chance.choice(("", f"Funds are provided for {row.text}"))
    return (
        abridged(short),
        abridged(full),
        abridged(chance.choice(("", row.recipient, row.recipient))),
    )
