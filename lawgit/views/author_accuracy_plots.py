"""Pictures of how often held-out opinions are attributed rightly."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lawgit.authorship.accuracy import at_threshold, author_accuracy, summed
from lawgit.authorship.comparison import ClassifierAccuracy
from lawgit.authorship.training import AuthorTrial
from lawgit.rows import Rows
from lawgit.views.author_labels import span
from lawgit.views.author_plots import shaded_grid
from lawgit.views.axes import QUIET, count_axis, footnote, headline
from lawgit.views.formats import printable
from lawgit.views.plotting import GREY, PALETTE, figure, require_rows

_RIGHT, _WRONG = PALETTE[0], PALETTE[3]


def plot_author_trials(trials: Rows[AuthorTrial], *, source: str = "signed opinions") -> Figure:
    """Of `evaluate_authors`: who is taken for whom, accuracy by term, and what abstaining buys."""
    require_rows(trials)
    total, terms = summed("all", trials), {trial.term for trial in trials} - {None}
    with figure(11, 8.5) as drawing:
        (matrix, accuracy), (spread, outcomes) = drawing.subplots(2, 2, height_ratios=(5, 4))
        _confusion(matrix, trials)
        _accuracy_by(accuracy, trials, "term" if len(terms) > 1 else "author", total.baseline)
        _probabilities(spread, trials)
        _outcomes(outcomes, trials)
        title = f"{total.accuracy:.1%} of {total.opinions:,} held-out opinions"
        title += f"{span('term', terms)} attributed rightly"
        if total.baseline is not None:
            title += f" (baseline {total.baseline:.1%})"
        drawing.suptitle(title)
        footnote(drawing, ["The baseline always names the commonest author."], source)
    return drawing


def plot_classifiers(
    rows: Sequence[ClassifierAccuracy], *, source: str = "signed opinions"
) -> Figure:
    """Of `compare_classifiers`: a panel for each set of features, with a bar a classifier."""
    require_rows(rows)
    panels: dict[str, list[ClassifierAccuracy]] = {}
    for row in rows:
        panels.setdefault(row.features, []).append(row)
    with figure(8, 1.2 + 0.28 * len(rows) + 0.3 * len(panels)) as drawing:
        heights = [len(members) for members in panels.values()]
        column = drawing.subplots(len(panels), sharex=True, squeeze=False, height_ratios=heights)
        for axes, (features, members) in zip(column.flat, panels.items(), strict=True):
            labels = [f"{row.classifier}, by {row.selection}" for row in members]
            bars = axes.barh(labels, [row.accuracy for row in members])
            axes.bar_label(bars, [f"{row.accuracy:.1%}" for row in members], padding=3)
            axes.invert_yaxis()
            headline(axes, features)
            if rows[0].baseline is not None:
                axes.axvline(rows[0].baseline, color="black", linestyle="--", linewidth=1)
        axes.set(xlim=(0, 1.1), xlabel="Held-out opinions attributed rightly")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        notes = []
        if rows[0].baseline is not None:
            notes.append(f"Dashed: always naming the commonest author ({rows[0].baseline:.1%}).")
        footnote(drawing, notes, source)
    return drawing


def _confusion(axes: Axes, trials: Rows[AuthorTrial]) -> None:
    *rows, _ = author_accuracy(trials, "author")
    names = [row.group for row in rows]
    counts = np.array([[row.attributed.get(name, 0) for name in names] for row in rows])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    shaded_grid(axes, shares, np.where(counts, counts.astype(str), ""), names, names)
    axes.set(xlabel="Likeliest author", ylabel="Actual author")
    headline(axes, "A. Who is taken for whom")


def _accuracy_by(axes: Axes, trials: Rows[AuthorTrial], by: str, baseline: float | None) -> None:
    *rows, _ = author_accuracy(trials, by)
    if by == "term":
        rows = [row for row in rows if row.group.isdigit()]
        axes.plot([int(row.group) for row in rows], [row.accuracy for row in rows], "o-")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.xaxis.set_major_formatter("{x:.0f}")
        axes.set_xlabel("Term")
    else:
        axes.bar(range(len(rows)), [row.accuracy for row in rows])
        names = [printable(row.group) for row in rows]
        axes.set_xticks(range(len(rows)), names, rotation=45, ha="right")
    if baseline is not None:
        axes.axhline(baseline, color=QUIET, linestyle="--", linewidth=1, label="baseline")
        axes.legend(loc="center right", frameon=True)
    axes.set(ylim=(0, 1.03), ylabel="Attributed rightly")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    headline(axes, f"B. Accuracy by {by}")


def _probabilities(axes: Axes, trials: Rows[AuthorTrial]) -> None:
    sides = [[t.probability or 0 for t in trials if t.correct == side] for side in (False, True)]
    axes.hist(
        sides, 20, range=(0, 1), stacked=True, color=[_WRONG, _RIGHT], label=["wrong", "right"]
    )
    axes.set_xlabel("Probability of the likeliest author")
    count_axis(axes, "Opinions")
    axes.legend(loc="upper left")
    headline(axes, "C. How sure it is")


def _outcomes(axes: Axes, trials: Rows[AuthorTrial]) -> None:
    limits = np.linspace(0, 0.99, 100)
    points = [summed("", at_threshold(trials, limit)) for limit in limits]
    abstained = np.array([point.abstention for point in points])
    right = (1 - abstained) * [point.answered_accuracy or 0 for point in points]
    axes.stackplot(
        limits,
        [right, 1 - abstained - right, abstained],
        colors=[_RIGHT, _WRONG, GREY],
        labels=["right", "wrong", "abstained"],
    )
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Least probability for an answer", ylabel="Opinions")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower left", frameon=True, framealpha=1)
    headline(axes, "D. The effect of abstaining")
