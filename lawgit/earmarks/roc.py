"""ROC curves: how well each family of features tells earmarks from other rows, on its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lawgit.earmarks.documents import DocumentReader, Name
from lawgit.earmarks.features import FAMILIES, family_of
from lawgit.earmarks.labels import Labels
from lawgit.earmarks.linear import matrix
from lawgit.earmarks.training import FOLDS, Example, fit_classifier, labelled_examples, list_folds
from lawgit.errors import InputError
from lawgit.rows import Rows, listed
from lawgit.store.repository import Location

ALL = "all"

# The indexes of the examples to train on, and of those to test on.
Split = tuple[Any, Any]


@dataclass(frozen=True)
class EarmarkCurve:
    """The ROC curve of a model with one family of features, or with "all", on `rows` test rows."""

    family: str
    auc: float
    rows: int
    earmarks: int
    false_positive_rates: list[float]
    true_positive_rates: list[float]


def earmark_curves(
    *files: Name,
    labels: Name | Sequence[Name],
    test_years: Sequence[int] = (),
    repo: Location = None,
) -> Rows[EarmarkCurve]:
    """Each model is tested on rows that it was not trained on.

    Those are the documents of the fiscal `test_years`, or else each table in turn.
    """
    documents = DocumentReader(files, repo)
    examples = labelled_examples(documents, Labels(labels))
    if test_years:
        splits = [_by_year(examples, test_years)]
        note = f"tested on fiscal year {listed(test_years)}, and trained on the other files"
    elif splits := list_folds(examples):
        note = "these curves are cross-validated by table; --test-year is harder"
    else:
        raise InputError(
            f"curves need {FOLDS} tables of earmarks and {FOLDS} of other rows. "
            "Give more files, or --test-year."
        )
    curves = [_curve(family, examples, splits) for family in (ALL, *FAMILIES)]
    return Rows(EarmarkCurve, curves, [*documents.warnings, note], bool(documents.faults))


def _by_year(examples: Sequence[Example], years: Sequence[int]) -> Split:
    is_test = np.array([example.fiscal_year in years for example in examples])
    labels = np.array([example.is_earmark for example in examples])
    for side, name in ((is_test, "test years"), (~is_test, "other years")):
        if len(set(labels[side])) < 2:
            held = listed(sorted({e.fiscal_year for e in examples if e.fiscal_year}), most=30)
            raise InputError(
                f"the {name} need labelled rows that are earmarks and rows that are not. "
                f"The labelled files are of fiscal year {held or 'none'}."
            )
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def _curve(family: str, examples: Sequence[Example], splits: Sequence[Split]) -> EarmarkCurve:
    from sklearn.metrics import auc, roc_curve

    own = [
        e._replace(features={k: v for k, v in e.features.items() if family in (ALL, family_of(k))})
        for e in examples
    ]
    labels: list[bool] = []
    scores: list[float] = []
    for seen, unseen in splits:
        model = fit_classifier([own[at] for at in seen])
        scores += model.probabilities(matrix(own[at].features for at in unseen)).tolist()
        labels += [own[at].is_earmark for at in unseen]
    false_positives, true_positives, _ = roc_curve(labels, scores)
    return EarmarkCurve(
        family=family,
        auc=round(float(auc(false_positives, true_positives)), 4),
        rows=len(labels),
        earmarks=sum(labels),
        false_positive_rates=false_positives.round(4).tolist(),
        true_positive_rates=true_positives.round(4).tolist(),
    )
