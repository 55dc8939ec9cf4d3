"""Training the classifier on labelled documents, and measuring it on others."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from lawgit.earmarks import linear
from lawgit.earmarks.candidates import read_listings
from lawgit.earmarks.documents import Document, DocumentReader, Name
from lawgit.earmarks.features import LAYOUT, could_be_earmark, listing_features
from lawgit.earmarks.labels import Labels
from lawgit.earmarks.linear import Features, Linear, Numbers, matrix
from lawgit.errors import InputError
from lawgit.rows import Rows
from lawgit.store.repository import Location

KIND = "classifier"
FOLDS = 5
LEAST_OF_A_LABEL = 5


class Example(NamedTuple):
    file: str
    listing: int
    features: Features
    is_earmark: bool
    fiscal_year: int | None


@dataclass(frozen=True)
class EarmarkEvaluation:
    """`rejected` is the share of the other rows that were turned down. 0 of 0 is None."""

    file: str
    rows: int
    earmarks: int
    precision: float | None
    recall: float | None
    f1: float | None
    auc: float | None
    rejected: float | None
    brier: float


def labelled_examples(documents: Iterable[Document], labels: Labels) -> list[Example]:
    """The labelled rows that are left to the classifier: overheads and cuts go by rule."""
    examples = []
    for document in documents:
        listings = read_listings(document)
        truth = labels.of_rows(document, [row for each in listings for row in each.candidates])
        examples += [
            Example(
                file=Path(document.name).name,
                listing=listing.line,
                features=features,
                is_earmark=truth[row.line],
                fiscal_year=document.fiscal_year,
            )
            for listing in listings
            if any(row.line in truth for row in listing.candidates)
            for row, features in zip(listing.candidates, listing_features(listing), strict=True)
            if row.line in truth and could_be_earmark(row)
        ]
    if not examples:
        raise InputError("the labels fit no row of these files. Check the names that they cite.")
    return examples


def fit_classifier(examples: Sequence[Example]) -> Linear:
    from sklearn.linear_model import LogisticRegression

    bare = [{k: v for k, v in e.features.items() if not k.startswith(LAYOUT)} for e in examples]
    # Rows of one list are much alike, so a long list must not drown the short ones.
    sizes = Counter(example[:2] for example in examples)
    weights = np.array([sizes[example[:2]] ** -0.5 for example in examples])
    labels = np.array([example.is_earmark for example in examples])
    for label in (True, False):
        weights[labels == label] *= len(labels) / 4 / weights[labels == label].sum()
    both = matrix([*(example.features for example in examples), *bare])
    estimator = LogisticRegression(C=0.3, max_iter=1000)
    return linear.fit(KIND, estimator, both, labels.tolist() * 2, np.tile(weights, 2))


def list_folds(examples: Sequence[Example]) -> list[tuple[Any, Any]]:
    """Indexes to train on and to test on, with no list on both sides; none if too few."""
    from sklearn.model_selection import StratifiedGroupKFold

    labels = np.array([example.is_earmark for example in examples])
    lists = np.array([f"{example.file}:{example.listing}" for example in examples])
    if min(len(set(lists[labels])), len(set(lists[~labels]))) < FOLDS:
        return []
    return list(StratifiedGroupKFold(FOLDS).split(labels, labels, lists))


def train(examples: Sequence[Example]) -> tuple[Linear, Numbers | None]:
    """A calibrated model, and each example's score from a model that did not see its list."""
    from sklearn.linear_model import LogisticRegression

    labels = np.array([example.is_earmark for example in examples])
    if min(labels.sum(), (~labels).sum()) < LEAST_OF_A_LABEL:
        raise InputError(
            f"{labels.sum()} rows are labelled as earmarks and {(~labels).sum()} as not. "
            f"Training needs {LEAST_OF_A_LABEL} of each: give more files."
        )
    model = replace(fit_classifier(examples), trained_on=tuple(sorted({e.file for e in examples})))
    folds = list_folds(examples)
    if not folds:
        return model, None
    margins = np.zeros((len(examples), 1))
    for seen, unseen in folds:
        fold = fit_classifier([examples[at] for at in seen])
        margins[unseen] = fold.margins(matrix(examples[at].features for at in unseen))
    platt = LogisticRegression(class_weight="balanced").fit(margins, labels)
    slope, shift = float(platt.coef_[0, 0]), float(platt.intercept_[0])
    # Labels tend to be the clear cases, so calibration may soften scores but never sharpen them.
    slope, shift = slope / max(slope, 1), shift / max(slope, 1)
    model = replace(model, weights=model.weights * slope, bias=model.bias * slope + shift)
    return model, expit(margins[:, 0] * slope + shift)


def measure(name: str, labels: Any, scores: Numbers) -> EarmarkEvaluation:
    from sklearn.metrics import roc_auc_score

    def ratio(part: float, whole: float) -> float | None:
        return round(float(part / whole), 4) if whole else None

    chosen = scores >= 0.5
    right, earmarks = (chosen & labels).sum(), int(labels.sum())
    return EarmarkEvaluation(
        file=name,
        rows=len(labels),
        earmarks=earmarks,
        precision=ratio(right, chosen.sum()),
        recall=ratio(right, earmarks),
        f1=ratio(2 * right, chosen.sum() + earmarks) if earmarks else None,
        auc=round(float(roc_auc_score(labels, scores)), 4) if 0 < earmarks < len(labels) else None,
        rejected=ratio((~chosen & ~labels).sum(), len(labels) - earmarks),
        brier=round(float(((scores - labels) ** 2).mean()), 4),
    )


def measure_by_file(examples: Sequence[Example], scores: Numbers) -> list[EarmarkEvaluation]:
    """A row for each file, then one for "all"."""
    labels = np.array([example.is_earmark for example in examples])
    files = np.array([example.file for example in examples])
    rows = [
        measure(f, labels[files == f], scores[files == f]) for f in dict.fromkeys(files.tolist())
    ]
    return [*rows, measure("all", labels, scores)]


def train_earmarks(
    *files: Name,
    labels: Name | Sequence[Name],
    model: Name,
    repo: Location = None,
    repository: Location = None,
) -> Rows[EarmarkEvaluation]:
    """Train a model and save it as `model`. The rows give its cross-validated figures."""
    path, documents = Path(model), DocumentReader(files, repo or repository)
    if not path.parent.is_dir():
        raise InputError(f"{path.parent}: no such folder. Make it, or save the model elsewhere.")
    if path.exists():
        try:
            linear.load(KIND, path)
        except InputError as error:
            raise InputError(
                f"{path} exists and is not a model. Name a new file after --train."
            ) from error
    examples = labelled_examples(documents, Labels(labels))
    trained, scores = train(examples)
    trained.save(path)
    if scores is None:
        note = f"with under {FOLDS} tables of a label, it is uncalibrated and tested on itself"
        scores = trained.probabilities(matrix(example.features for example in examples))
    else:
        note = "these figures are cross-validated by table; --evaluate on another year is harder"
    rows = measure_by_file(examples, scores)
    return Rows(EarmarkEvaluation, rows, [*documents.warnings, f"saved {path}; {note}"])


def evaluate_earmarks(
    *files: Name,
    labels: Name | Sequence[Name],
    model: Name | None = None,
    repo: Location = None,
    repository: Location = None,
) -> Rows[EarmarkEvaluation]:
    """Measure the classifier alone, without the rules that trust a disclosure table."""
    trained, documents = (
        linear.load(KIND, Path(model) if model else None),
        DocumentReader(files, repo or repository),
    )
    examples = labelled_examples(documents, Labels(labels))
    scores = trained.probabilities(matrix(example.features for example in examples))
    seen = sorted({example.file for example in examples} & set(trained.trained_on))
    notes = (
        [f"the model was trained on {', '.join(seen)}, so these figures flatter it"] if seen else []
    )
    return Rows(EarmarkEvaluation, measure_by_file(examples, scores), documents.warnings + notes)
