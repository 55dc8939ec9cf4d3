"""Authors with little text, and authors whom a model does not know, as Markdown.

Name some of `quarter`, `strangers`, `newcomers` and `pairs` to run only those. With `--tuning`,
they run on OT2012-2017, on which the method's constants are settled, and not on OT2005-2011.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from author_accuracy import LATER, NINE, OPINIONS, TYPES, table
from harness import corpus

from lawgit.authorship.attribution import Attribution, predict_authors
from lawgit.authorship.learning import Learner
from lawgit.authorship.methods import METHODS, Array
from lawgit.authorship.model import AuthorModel
from lawgit.authorship.opinion import Opinion
from lawgit.authorship.reading import read_opinions
from lawgit.authorship.signed import signed_opinions
from lawgit.authorship.training import AuthorTrial, evaluate_authors, held_out_trials, train_authors
from lawgit.work import silent

RECENT = corpus() / "texts/scotus-recent/opinions-2020-2023.csv"
NEWCOMERS = ("Gorsuch", "Kavanaugh", "Barrett", "Jackson")
STILL_SITTING = ("Alito", "Breyer", "Kagan", "Roberts", "Sotomayor", "Thomas")
FOLDS = 5


def quarter(path: Path) -> None:
    """Each justice's recall, with all of their training opinions and with every fourth."""
    signed = signed_opinions(read_opinions(path, types=TYPES), NINE, silent)
    rows = []
    for name, method in METHODS.items():
        learner = Learner(signed, method)
        whole, falls, accuracies = correct(learner, None), [], []
        for label in range(len(NINE)):
            cut, own = correct(learner, label), signed.labels == label
            falls.append(100 * (whole[own].mean() - cut[own].mean()))
            accuracies.append(cut.mean())
        points = (f"{fall:.1f}" for fall in (*falls, np.mean(falls), max(falls)))
        rows.append([name, *points, f"{whole.mean():.1%}", f"{np.mean(accuracies):.1%}"])
    table(f"fall in recall | {' | '.join(NINE)} | mean | worst | right | right when cut", rows)


def correct(learner: Learner, cut_label: int | None) -> Array:
    labels, right = learner.signed.labels, np.zeros(len(learner.all_rows), dtype=bool)
    folds = learner.signed.folds(learner.all_rows, FOLDS)
    for known, held in learner.splits(learner.all_rows, folds):
        own = known[labels[known] == cut_label]
        scores, standards = learner.tested(np.setdiff1d(known, np.setdiff1d(own, own[::4])), held)
        trials = held_out_trials(learner, held, scores, standards, by_bench=True)
        right[held] = [trial.correct for trial in trials]
    return right


def strangers(path: Path) -> None:
    """Each justice's opinions, before a model of the other eight."""
    opinions, rows = read_opinions(path, types=TYPES), []
    for method in ("ridge", "paper"):
        trials = evaluate_authors(opinions, authors=NINE, method=method)
        known = {name: [trial for trial in trials if trial.actual == name] for name in NINE}
        unknown = {}
        for name in NINE:
            others = [other for other in NINE if other != name]
            model, _ = train_authors(opinions, authors=others, method=method)
            unknown[name] = unsigned(model, opinions, name)
        rows += [answered(f"{method}, known", known), answered(f"{method}, left out", unknown)]
    table("authors | opinions | answered | by author", rows)


def newcomers(path: Path) -> None:
    """Justices whom a model of the nine never saw, and its own justices in the same years."""
    opinions, recent = read_opinions(path, types=TYPES), read_opinions(RECENT, types=TYPES)
    model, _ = train_authors(opinions, authors=NINE)
    samples = {
        "of the same terms, unknown": (opinions, ("Stevens", "Souter")),
        "2020-2023, unknown": (recent, NEWCOMERS),
        "2020-2023, known": (recent, STILL_SITTING),
    }
    table(
        "authors | opinions | answered | by author",
        (
            answered(title, {name: unsigned(model, texts, name) for name in names})
            for title, (texts, names) in samples.items()
            if any(opinion.signed == (names[0],) for opinion in texts)
        ),
    )


def pairs(path: Path) -> None:
    """Models of two justices, with 51 opinions by one and 14 by the next in the alphabet."""
    opinions, rows = read_opinions(path, types=TYPES), []
    own = {name: [opinion for opinion in opinions if opinion.signed == (name,)] for name in NINE}
    for method in ("ridge", "paper"):
        recalls, known, unknown = [], [], []
        for prolific, scarce in zip(NINE, [*NINE[1:], NINE[0]], strict=True):
            if len(own[prolific]) < 51:
                continue
            texts = spread_out(own[prolific], 51) + spread_out(own[scarce], 14)
            trials = evaluate_authors(texts, method=method, ignore_dates=True)
            recalls.append(
                [np.mean([t.correct for t in trials if t.actual == n]) for n in (prolific, scarce)]
            )
            known += [not trial.abstained for trial in trials]
            model, _ = train_authors(texts, method=method)
            others = [o for name in NINE if name not in model.authors for o in own[name][::4]]
            hidden = [replace(opinion, signed=()) for opinion in others]
            found = predict_authors(model, hidden, candidates=model.authors)
            unknown += [not row.abstained for row in found]
        shares = (*np.mean(recalls, axis=0), np.min(recalls), np.mean(known), np.mean(unknown))
        rows.append([method, len(recalls), *(f"{share:.1%}" for share in shares)])
    table("method | pairs | recall of 51 | of 14 | worst | known answered | unknown answered", rows)


def spread_out(opinions: list[Opinion], count: int) -> list[Opinion]:
    return [opinions[place * len(opinions) // count] for place in range(count)]


def unsigned(model: AuthorModel, opinions: Sequence[Opinion], name: str) -> Sequence[Attribution]:
    """One author's opinions, attributed with the byline hidden."""
    return predict_authors(model, [replace(o, signed=()) for o in opinions if o.signed == (name,)])


def answered(title: str, rows: dict[str, Sequence[Attribution | AuthorTrial]]) -> list[object]:
    answers = {name: [not row.abstained for row in found] for name, found in rows.items()}
    pooled = np.concatenate(list(answers.values()))
    each = ", ".join(f"{name} {np.mean(found):.0%}" for name, found in answers.items())
    return [title, len(pooled), f"{pooled.mean():.1%}", each]


if __name__ == "__main__":
    studies = {study.__name__: study for study in (quarter, strangers, newcomers, pairs)}
    for name in [word for word in sys.argv[1:] if word != "--tuning"] or studies:
        studies[name](LATER if "--tuning" in sys.argv else OPINIONS)
