"""Training a model, and measuring one by cross-validation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lawgit.authorship.leaks import fingerprint
from lawgit.authorship.learning import Learner
from lawgit.authorship.methods import Array, find_method, presence
from lawgit.authorship.model import AuthorModel
from lawgit.authorship.opinion import Opinion
from lawgit.authorship.reading import rows_from
from lawgit.authorship.signed import SignedOpinions, signed_opinions
from lawgit.authorship.verdicts import MIN_PROBABILITY, Standards, on_bench
from lawgit.errors import InputError
from lawgit.rows import Rows, listed
from lawgit.work import Progress, silent


@dataclass(frozen=True)
class AuthorTrial:
    """A signed opinion, attributed by a model that had not seen its case.

    `baseline_correct` says whether always naming the commonest author would have been right.
    """

    id: str
    author: str | None
    probability: float | None
    abstained: bool
    reason: str | None
    probabilities: dict[str, float]
    actual: str
    correct: bool
    type: str | None
    term: int | None
    words: int
    likeness: float | None = None
    baseline_correct: bool | None = None


def train_authors(
    opinions: Sequence[Opinion],
    *,
    method: str = "ridge",
    authors: Iterable[str] = (),
    progress: Progress = silent,
) -> tuple[AuthorModel, Rows[AuthorTrial]]:
    """The model, and trials from the folds in which its probabilities were calibrated."""
    way = find_method(method)
    signed = signed_opinions(opinions, authors, progress)
    progress("Training", 0, 3)
    learner = Learner(signed, way)
    progress("Training", 1, 3)
    held, folds = learner.held_out(learner.all_rows)
    progress("Training", 2, 3)
    fit = learner.learn(learner.all_rows)
    progress("Training", 3, 3)
    model = AuthorModel(
        method=method,
        authors=dict(zip(signed.authors, signed.wrote.sum(axis=0).tolist(), strict=True)),
        is_supreme_court=signed.is_supreme_court,
        phrases=[learner.phrases[column] for column in fit.columns],
        fit=fit._replace(columns=np.arange(len(fit.columns))),
        standards=Standards.of(held),
        usage=(presence(learner.counts[:, fit.columns]).T @ signed.wrote).astype(int),
        fingerprints=frozenset(map(fingerprint, signed.texts)),
    )
    trials: dict[int, AuthorTrial] = {}
    for fold in np.unique(folds):
        rows = np.flatnonzero((folds == fold) & held.is_whole)
        standards = Standards.of(held.only(folds != fold))
        found = held_out_trials(learner, rows, held.scores[rows], standards, model.is_supreme_court)
        trials |= zip(rows, found, strict=True)
    ordered = map(trials.__getitem__, sorted(trials))
    return model, rows_from(opinions, AuthorTrial, ordered, signed.warnings)


def evaluate_authors(
    opinions: Sequence[Opinion],
    *,
    method: str = "ridge",
    authors: Iterable[str] = (),
    split: str = "case",
    folds: int = 10,
    min_probability: float = MIN_PROBABILITY,
    ignore_dates: bool = False,
    progress: Progress = silent,
) -> Rows[AuthorTrial]:
    """Hold out each fold of cases, or each term, in turn; train and calibrate on the rest."""
    way = find_method(method)
    signed = signed_opinions(opinions, authors, progress)
    assigned = assign_folds(signed, split, folds)
    by_bench = signed.is_supreme_court and not ignore_dates
    learner = Learner(signed, way)
    trials: dict[int, AuthorTrial] = {}
    for known, held in learner.splits(learner.all_rows, assigned):
        scores, standards = learner.tested(known, held)
        found = held_out_trials(learner, held, scores, standards, by_bench, min_probability)
        trials |= zip(held, found, strict=True)
        progress("Cross-validating", len(trials), len(assigned))
    return rows_from(
        opinions, AuthorTrial, map(trials.__getitem__, sorted(trials)), signed.warnings
    )


def assign_folds(signed: SignedOpinions, split: str, folds: int) -> Array:
    if split == "case":
        if folds < 2:
            raise InputError("cross-validation needs at least 2 folds.")
        return signed.folds(np.arange(len(signed.opinions)), folds)
    if split != "term":
        raise InputError(f"{split!r} is no way to split. Give case or term.")
    if undated := [opinion.id for opinion in signed.opinions if opinion.term is None]:
        raise InputError(f"to split by term, these need a date or a term: {listed(undated, 3)}.")
    terms: dict[int, int | None] = {}  # A case that spans two terms stays whole, in one of them.
    pairs = zip(signed.cases, signed.opinions, strict=True)
    assigned = np.array([terms.setdefault(case, opinion.term) for case, opinion in pairs])
    if len(set(assigned)) < 2:
        raise InputError(f"all the opinions are of one term, {assigned[0]}. Split by case.")
    return assigned


def held_out_trials(
    learner: Learner,
    rows: Array,
    scores: Array,
    standards: Standards,
    by_bench: bool,
    min_probability: float = MIN_PROBABILITY,
) -> Iterator[AuthorTrial]:
    signed = learner.signed
    for row, values in zip(rows, scores, strict=True):
        opinion, words = signed.opinions[row], int(learner.words[row])
        actual = signed.authors[signed.labels[row]]
        candidates = on_bench(opinion, signed.authors) if by_bench else signed.authors
        found = standards.verdict(values, words, signed.authors, candidates, min_probability)
        yield AuthorTrial(
            id=opinion.id,
            **found._asdict(),
            actual=actual,
            correct=found.author == actual,
            type=opinion.type,
            term=opinion.term,
            words=words,
            baseline_correct=actual == signed.commonest_author,
        )
