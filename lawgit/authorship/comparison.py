"""The paper's comparison of classifiers and feature sets, with lawgit's own method beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from lawgit.authorship.learning import Learner
from lawgit.authorship.methods import METHODS, Array, by_document_frequency, presence
from lawgit.authorship.opinion import Opinion
from lawgit.authorship.reading import rows_from
from lawgit.authorship.signed import signed_opinions
from lawgit.authorship.training import assign_folds
from lawgit.rows import Rows
from lawgit.work import Progress, silent

_FEATURE_SETS = {"1-grams": (1,), "2-grams": (2,), "3-grams": (3,), "1-3-grams": (1, 2, 3)}


@dataclass(frozen=True)
class ClassifierAccuracy:
    """`baseline` is the accuracy of always naming the commonest author."""

    classifier: str
    features: str
    selection: str
    accuracy: float
    baseline: float | None = None


def compare_classifiers(
    opinions: Sequence[Opinion],
    *,
    authors: Iterable[str] = (),
    split: str = "case",
    folds: int = 10,
    progress: Progress = silent,
) -> Rows[ClassifierAccuracy]:
    """All on the same folds. As in the paper, every author is a candidate for every opinion."""
    signed = signed_opinions(opinions, authors, progress)
    assigned = assign_folds(signed, split, folds)
    paper, ridge = Learner(signed, METHODS["paper"]), Learner(signed, METHODS["ridge"])
    right: Counter[tuple[str, str, str]] = Counter()
    done = 0
    for known, held in paper.splits(paper.all_rows, assigned):
        guesses = {
            **dict(_paper_classifiers(paper, known, held)),
            ("MaxEnt", "1-3-grams", "information gain"): _guesses(paper, known, held),
            ("ridge", "1-3-grams", "variance between authors"): _guesses(ridge, known, held),
        }
        for name, labels in guesses.items():
            right[name] += int((labels == signed.labels[held]).sum())
        done += len(held)
        progress("Comparing", done, len(assigned))
    baseline = round(float(signed.wrote.mean(axis=0).max()), 4)
    rows = (ClassifierAccuracy(*name, round(n / done, 4), baseline) for name, n in right.items())
    return rows_from(opinions, ClassifierAccuracy, rows, signed.warnings)


def _guesses(learner: Learner, known: Array, held: Array) -> Array:
    scores, standards = learner.tested(known, held)
    return np.asarray(standards.calibration.logits(scores, learner.words[held]).argmax(1))


def _paper_classifiers(
    learner: Learner, known: Array, held: Array
) -> Iterator[tuple[tuple[str, str, str], Array]]:
    columns = learner.eligible(known)
    counts, labels = learner.counts[known][:, columns], learner.signed.labels[known]
    columns = columns[by_document_frequency(counts, learner.wrote[known], learner.lengths[columns])]
    for features, lengths in _FEATURE_SETS.items():
        chosen = columns[np.isin(learner.lengths[columns], lengths)]
        values = presence(learner.counts[:, chosen]).toarray()
        if not len(chosen):
            values = np.zeros((len(values), 1))  # With nothing to go on, each can only guess.
        products = values @ values[known].T
        for name, classifier, inputs in (
            ("decision tree", DecisionTreeClassifier(criterion="entropy", random_state=0), values),
            ("naive Bayes", BernoulliNB(), values),
            ("pairwise SVM", SVC(kernel="precomputed"), products),
            ("MaxEnt", LogisticRegression(max_iter=1000), values),
        ):
            guesses = classifier.fit(inputs[known], labels).predict(inputs[held])
            yield (name, features, "document frequency"), guesses
