"""Pictures of attributions and of their accuracy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lawgit.authorship.accuracy import at_threshold, author_accuracy, summed
from lawgit.authorship.attribution import Attribution
from lawgit.authorship.comparison import ClassifierAccuracy
from lawgit.authorship.training import AuthorTrial
from lawgit.errors import LawgitError
from lawgit.rows import Rows
from lawgit.views.formats import printable
from lawgit.views.plotting import GREY, PALETTE, figure

MAX_PLOTTED_ROWS = 200


def plot_author_trials(trials: Rows[AuthorTrial]) -> Figure:
    """Of `evaluate_authors`: the confusion matrix, accuracy against abstention, probabilities."""
    *rows, total = author_accuracy(trials, "author")
    names = [row.group for row in rows]
    counts = np.array([[row.attributed.get(name, 0) for name in names] for row in rows])
    with figure(12, 6) as drawing:
        axes: Any = drawing.subplot_mosaic([["matrix", "curve"], ["matrix", "spread"]])
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        _grid(axes["matrix"], shares, np.where(counts, counts.astype(str), ""), names, names)
        axes["matrix"].set(xlabel="Likeliest author", ylabel="Actual author")
        drawing.suptitle(f"{total.accuracy:.1%} of {total.opinions:,} held-out opinions right")

        curve = [summed("", at_threshold(trials, limit)) for limit in np.linspace(0, 0.99, 100)]
        curve = [point for point in curve if point.answered_accuracy is not None]
        axes["curve"].plot([p.abstention for p in curve], [p.answered_accuracy for p in curve])
        if total.answered_accuracy is not None:
            axes["curve"].plot(total.abstention, total.answered_accuracy, "o", label="as set")
            axes["curve"].legend(loc="lower right")
        axes["curve"].set(xlabel="Abstentions", ylabel="Answers that are right")
        for axis in (axes["curve"].xaxis, axes["curve"].yaxis):
            axis.set_major_formatter(PercentFormatter(1))

        spread = [[t.probability or 0 for t in trials if t.correct == side] for side in (0, 1)]
        axes["spread"].hist(
            spread,
            20,
            range=(0, 1),
            stacked=True,
            color=[PALETTE[3], GREY],
            label=["wrong", "right"],
        )
        axes["spread"].set(xlabel="Probability of the likeliest author", ylabel="Opinions")
        axes["spread"].legend(loc="upper left")
    return drawing


def plot_classifiers(rows: Sequence[ClassifierAccuracy]) -> Figure:
    """A bar for each row of `compare_classifiers`."""
    ranked = sorted(rows, key=lambda row: row.accuracy)
    with figure(9, 6) as drawing:
        axes = drawing.subplots()
        bars = axes.barh(
            [f"{row.classifier}, {row.features}, by {row.selection}" for row in ranked],
            [row.accuracy for row in ranked],
        )
        axes.bar_label(bars, [f"{row.accuracy:.1%}" for row in ranked], padding=3)
        axes.set(xlim=(0, 1.1), xlabel="Held-out opinions attributed rightly")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return drawing


def plot_attributions(rows: Sequence[Attribution]) -> Figure:
    """Each candidate's probability, for each row of `predict_authors`."""
    if len(rows) > MAX_PLOTTED_ROWS:
        raise LawgitError(f"a plot holds {MAX_PLOTTED_ROWS} rows, not {len(rows):,}. Give fewer.")
    names = sorted({name for row in rows for name in row.probabilities}) or ["no candidate"]
    values = np.array([[row.probabilities.get(name, 0) for name in names] for row in rows])
    labels = [
        (f"part {row.section}" if row.section else row.id[-40:])
        + (" (abstained)" if row.abstained else "")
        for row in rows
    ]
    with figure(4.5 + 0.55 * len(names), 1.8 + 0.25 * len(rows)) as drawing:
        axes = drawing.subplots()
        _grid(
            axes, values, np.where(values >= 0.05, np.char.mod("%.2f", values), ""), labels, names
        )
        for label, row in zip(axes.get_yticklabels(), rows, strict=True):
            label.set_fontweight("normal" if row.section else "bold")
        drawing.suptitle("Probability of authorship: evidence of style, not proof")
    return drawing


def _grid(axes: Any, shades: Any, texts: Any, rows: list[str], columns: list[str]) -> None:
    axes.imshow(shades, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    axes.set_xticks(range(len(columns)), list(map(printable, columns)), rotation=45, ha="right")
    axes.set_yticks(range(len(rows)), list(map(printable, rows)))
    for row, column in np.argwhere(texts != ""):
        colour = "white" if shades[row, column] > 0.55 else "black"
        axes.text(column, row, texts[row, column], ha="center", va="center", color=colour, size=9)
