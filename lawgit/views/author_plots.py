"""Pictures of attributions, one by one and added up."""

from collections import Counter
from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lawgit.authorship.attribution import Attribution
from lawgit.authorship.tallies import AuthorTally
from lawgit.errors import LawgitError
from lawgit.views.author_labels import short_name, span
from lawgit.views.axes import count_axis, footnote, headline
from lawgit.views.formats import printable
from lawgit.views.plotting import GREY, PALETTE, figure, panel_grid, require_rows

MAX_PLOTTED_ROWS = 200
_MAX_PANELS, _MAX_BARS = 6, 12
_MAX_LEVEL_YEARS = 12
_CAVEAT = "Evidence of style, not proof."


def plot_attributions(rows: Sequence[Attribution], *, source: str = "court opinions") -> Figure:
    """Of `predict_authors`: the candidates' probabilities, as bars, or for many rows as a grid."""
    require_rows(rows)
    if len(rows) > MAX_PLOTTED_ROWS:
        raise LawgitError(f"a plot holds {MAX_PLOTTED_ROWS} rows, not {len(rows):,}. Give fewer.")
    names = sorted({name for row in rows for name in row.probabilities}) or ["no candidate"]
    if len(rows) <= _MAX_PANELS and len(names) <= _MAX_BARS:
        return _probability_bars(rows, names, source)
    return _probability_grid(rows, names, source)


def plot_author_tally(rows: Sequence[AuthorTally], *, source: str = "court opinions") -> Figure:
    """Of `tally_authors` by term or year: a panel for the groups, and one for the authors."""
    require_rows(rows)
    by = "term" if rows[0].term else "year"
    totals = {year: row.opinions or 0 for row in rows if (year := row.term or row.year)}
    if not totals:
        raise LawgitError('the tally has no years to plot. Make it with by="term" or by="year".')
    years = list(range(min(totals), max(totals) + 1))
    candidates = {row.name for row in rows if row.expected}
    groups = _by_year([row for row in rows if row.kind == "group"], years)
    authors = _by_year([r for r in rows if r.kind == "author" and r.name in candidates], years)
    if not groups and not authors:
        raise LawgitError("no opinion has a likeliest author, so there is nothing to plot.")
    heights = [3.0] * bool(groups) + [0.6 + 0.28 * len(authors)] * bool(authors)
    with figure(max(8, 2.5 + 0.5 * len(years)), 1.4 + sum(heights)) as drawing:
        panels = drawing.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
        if groups:
            _group_bars(panels[0], groups, [totals.get(year, 0) for year in years])
        if authors:
            _author_counts(panels[-1], authors)
        for axes in panels:
            slant = 0 if len(years) <= _MAX_LEVEL_YEARS else 90
            axes.set_xticks(range(len(years)), map(str, years), rotation=slant, ha="center")
            axes.set(xlim=(-0.5, len(years) - 0.5), xlabel=by.capitalize())
        drawing.suptitle(f"Likeliest authors of {sum(totals.values()):,} opinions{span(by, years)}")
        key = "Pale bars, and counts before a bracket," if groups else "Counts before a bracket"
        note = f"{key} include opinions on which the model abstained; brackets count answers."
        footnote(drawing, [note, _CAVEAT], source)
    return drawing


def shaded_grid(axes: Axes, shades: Any, texts: Any, rows: list[str], columns: list[str]) -> None:
    axes.imshow(shades, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    axes.set_xticks(range(len(columns)), list(map(printable, columns)), rotation=45, ha="right")
    axes.set_yticks(range(len(rows)), list(map(printable, rows)))
    for row, column in np.argwhere(texts != ""):
        colour = "white" if shades[row, column] > 0.55 else "black"
        axes.text(column, row, texts[row, column], ha="center", va="center", color=colour, size=9)


def _probability_bars(rows: Sequence[Attribution], names: list[str], source: str) -> Figure:
    down, across = panel_grid(len(rows))
    with figure(2 + 4 * across, 0.6 + down * (1.2 + 0.22 * len(names))) as drawing:
        for place, (row, label) in enumerate(zip(rows, _labels(rows), strict=True), 1):
            axes = drawing.add_subplot(down, across, place)
            values = [row.probabilities.get(name, 0) for name in names]
            colour = GREY if row.abstained else PALETTE[0]
            bars = axes.barh(list(map(printable, names)), values, color=colour)
            axes.bar_label(bars, [_probability(value) for value in values], padding=3)
            axes.set(xlim=(0, 1.15), xticks=np.linspace(0, 1, 6), xlabel="Probability")
            axes.invert_yaxis()
            title = fill(label, 42) + (f"\nno answer: {row.reason}" if row.abstained else "")
            axes.set_title(title, loc="left", fontweight="bold", fontsize=10)
        footnote(drawing, [_CAVEAT], source)
    return drawing


def _probability_grid(rows: Sequence[Attribution], names: list[str], source: str) -> Figure:
    values = np.array([[row.probabilities.get(name, 0) for name in names] for row in rows])
    texts = np.array([[_probability(value) for value in line] for line in values])
    with figure(6.5 + 0.55 * len(names), 2 + 0.22 * len(rows)) as drawing:
        axes = drawing.subplots()
        shaded_grid(axes, values, texts, _labels(rows), names)
        axes.tick_params(labelsize=9)
        for place, (label, row) in enumerate(zip(axes.get_yticklabels(), rows, strict=True)):
            label.set_fontweight("normal" if row.abstained else "bold")
            axes.text(len(names) - 0.4, place, row.reason or "", va="center", size=8)
            if place and not row.section and rows[place - 1].section:
                axes.axhline(place - 0.5, color="black", linewidth=0.8)
        headline(axes, "Probability of authorship")
        note = "Answers are in bold; the right margin says why the model abstained."
        footnote(drawing, [note, _CAVEAT], source)
    return drawing


def _labels(rows: Sequence[Attribution]) -> list[str]:
    """Signers tell the opinions of one case apart, and parts follow their opinion."""
    repeats = Counter(short_name(row) for row in rows if not row.section)

    def label(row: Attribution) -> str:
        name = short_name(row)
        if row.section:
            return f"part {row.section}"
        if len(row.signed) > 1:
            return f"{name}, joint {row.type or 'opinion'}"
        if row.signed:
            return f"{name}, signed {printable(row.signed[0])}"
        return f"{name}, {row.type.replace('_', ' ')}" if row.type and repeats[name] > 1 else name

    return list(map(label, rows))


def _probability(value: float) -> str:
    return "" if value < 0.05 else ">0.99" if value > 0.99 else f"{value:.2f}"


def _by_year(rows: Sequence[AuthorTally], years: list[int]) -> dict[str, Any]:
    """For each name, two lines of counts: the likeliest, and the answers among them."""
    counts: dict[str, Any] = {}
    for row in rows:
        if year := row.term or row.year:
            lines = counts.setdefault(row.name, np.zeros((2, len(years)), dtype=int))
            lines[:, years.index(year)] = row.likeliest, row.attributed
    return counts


def _group_bars(axes: Axes, groups: dict[str, Any], totals: list[int]) -> None:
    """Side by side, since groups may overlap."""
    width, places = 0.8 / len(groups), np.arange(len(totals))
    for number, (name, (likeliest, answers)) in enumerate(groups.items()):
        left, colour = places - 0.4 + number * width, PALETTE[number % len(PALETTE)]
        axes.bar(left, likeliest, width, align="edge", color=colour, alpha=0.35)
        axes.bar(left, answers, width, align="edge", color=colour, label=printable(name))
    axes.hlines(
        totals, places - 0.4, places + 0.4, color="black", linewidth=1, label="all opinions"
    )
    count_axis(axes, "Opinions")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    headline(axes, "By group")


def _author_counts(axes: Axes, authors: dict[str, Any]) -> None:
    likeliest, answers = np.stack(list(authors.values()), axis=1)
    texts = np.where(likeliest, np.vectorize("{} ({})".format)(likeliest, answers), "")
    shaded_grid(axes, likeliest / max(likeliest.max(), 1), texts, list(authors), [])
    headline(axes, "By author")
