"""Accuracy on the paper's period and justices, and the paper's case studies, as Markdown.

Name some of `accuracy`, `limits`, `classifiers` and `cases` to run only those.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from harness import corpus

from lawgit.authorship.accuracy import author_accuracy, summed
from lawgit.authorship.attribution import Attribution, predict_authors
from lawgit.authorship.comparison import compare_classifiers
from lawgit.authorship.reading import read_opinions
from lawgit.authorship.tallies import tally_authors
from lawgit.authorship.training import AuthorTrial, evaluate_authors, train_authors

OPINIONS = corpus() / "texts/scotus-opinions/opinions-OT2005-2011.jsonl"
EARLIER = OPINIONS.with_name("opinions-OT2000-2004.jsonl")
LATER = OPINIONS.with_name("opinions-OT2012-2017.jsonl")
NFIB = corpus() / "texts/scotus-raw/slip-pdf/11-393c3a2.pdf"
NINE = "Alito Breyer Ginsburg Kagan Kennedy Roberts Scalia Sotomayor Thomas".split()
TYPES = ("majority", "plurality", "dissent")
SCORES = "opinions | right | mean probability | abstains on | answers right"
GROUPS = {
    "conservative": "Roberts Scalia Thomas Alito".split(),
    "swing": ["Kennedy", "O'Connor"],
    "liberal": "Stevens Souter Ginsburg Breyer Sotomayor Kagan".split(),
}


def table(header: str, rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {header} |\n" + "|---" * (header.count("|") + 1) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def scored(name: str, trials: Sequence[AuthorTrial]) -> list[object]:
    total = summed(name, trials)
    shares = (total.accuracy, total.mean_probability, total.abstention, total.answered_accuracy)
    return [name, total.opinions, *(f"{share or 0:.1%}" for share in shares)]


def accuracy() -> None:
    opinions = read_opinions(OPINIONS, types=TYPES)
    majorities = [opinion for opinion in opinions if opinion.type == "majority"]
    trials = evaluate_authors(opinions, authors=NINE)
    runs = {
        "default": trials,
        "`--method paper`": evaluate_authors(opinions, authors=NINE, method="paper"),
        "`--split term`": evaluate_authors(opinions, authors=NINE, split="term"),
        "`--types majority`": evaluate_authors(majorities, authors=NINE),
    }
    table(
        f"run | {SCORES} | baseline",
        ([*scored(*run), f"{summed(*run).baseline:.1%}"] for run in runs.items()),
    )
    groups = {kind: [trial for trial in trials if trial.type == kind] for kind in TYPES}
    groups["under 1,500 words"] = [trial for trial in trials if trial.words < 1500]
    groups |= {name: [trial for trial in trials if trial.actual == name] for name in NINE}
    table(f"default run | {SCORES}", (scored(*group) for group in groups.items()))
    table(
        "`--min-probability` | abstains on | answers right",
        (
            (row.group, f"{row.abstention:.1%}", f"{row.answered_accuracy:.1%}")
            for row in author_accuracy(trials, "threshold")
        ),
    )


def limits() -> None:
    """A model of the paper's period, on later opinions and on passages of them."""
    opinions = read_opinions(OPINIONS, types=TYPES)
    model, _ = train_authors(opinions, authors=NINE)
    later = [o for o in read_opinions(LATER, types=TYPES) if "".join(o.signed) in NINE]
    samples = {"OT2012-2017, whole": later}
    for size in (1000, 300):
        texts = ((o, o.text.split()) for o in later)
        samples[f"OT2012-2017, {size:,} words from the middle"] = [
            replace(o, text=" ".join(words[len(words) // 2 :][:size]))
            for o, words in texts
            if len(words) >= 2 * size
        ]

    def shares(rows: Sequence[Attribution]) -> list[object]:
        answers = [row for row in rows if not row.abstained]
        right = [
            sum(row.author in row.signed for row in part) / len(part) for part in (rows, answers)
        ]
        sure = sum(row.probability or 0 for row in rows) / len(rows)
        values = (right[0], sure, 1 - len(answers) / len(rows), right[1])
        return [len(rows), *(f"{value:.1%}" for value in values)]

    table(
        f"texts | {SCORES}",
        ([name, *shares(predict_authors(model, sample))] for name, sample in samples.items()),
    )


def classifiers() -> None:
    rows = compare_classifiers(read_opinions(OPINIONS, types=TYPES), authors=NINE)
    table(
        "classifier | features | chosen by | right",
        ((row.classifier, row.features, row.selection, f"{row.accuracy:.1%}") for row in rows),
    )


def leaders(row: Attribution) -> list[str]:
    first, second = (
        f"{name} {min(p, 0.99):.2f}" + "+" * (p > 0.99)
        for name, p in list(row.probabilities.items())[:2]
    )
    return [first + f" ({row.reason})" * row.abstained, second]


def cases() -> None:
    """The earlier terms are there so that the model knows O'Connor, who sat until 2006."""
    model, _ = train_authors(read_opinions([EARLIER, OPINIONS], exclude=["11-393"]))
    table(
        "signed by | part | words | likeliest | next",
        (
            (", ".join(row.signed), row.section or "whole", row.words, *leaders(row))
            for row in predict_authors(model, read_opinions(NFIB), sections=True)
            if not row.section or len(row.signed) > 1
        ),
    )
    unsigned = predict_authors(model, read_opinions(OPINIONS, types=["per_curiam"]))
    print("\nReasons for abstaining:", Counter(row.reason for row in unsigned if row.abstained))
    table(
        "name | attributed | likeliest | expected",
        (
            (row.name, row.attributed, row.likeliest, row.expected)
            for row in tally_authors(model, unsigned, GROUPS)
        ),
    )
    table(
        "term | opinions | group | attributed | likeliest",
        (
            (row.term, row.opinions, row.name, row.attributed, row.likeliest)
            for row in tally_authors(model, unsigned, GROUPS, by="term")
            if row.kind == "group"
        ),
    )
    table(
        "date | case | likeliest | next",
        ((row.date, row.case, *leaders(row)) for row in unsigned if not row.abstained),
    )


if __name__ == "__main__":
    studies = {study.__name__: study for study in (accuracy, limits, classifiers, cases)}
    for name in sys.argv[1:] or studies:
        studies[name]()
