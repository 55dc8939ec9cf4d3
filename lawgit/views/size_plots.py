"""The pictures of `size`: growth by title, words added and conserved, and the dot plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as PlotAxis
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lawgit.analysis.passages import MAX_REPEATS, RUN_WORDS, Axis, Passages
from lawgit.model.parts import part_of
from lawgit.views.axes import (
    QUIET,
    code_source,
    count_axis,
    date_axis,
    edition_axis,
    footnote,
    headline,
    scope,
    short_number,
    timeline_source,
    title_headline,
    title_label,
    year_of,
    years,
)
from lawgit.views.plotting import GREY, PALETTE, figure, panel_grid

if TYPE_CHECKING:
    from lawgit.analysis.size import TitleSize
    from lawgit.analysis.timeline import Timeline
    from lawgit.store.records import Edition

_COLOURS = PALETTE[:7]
_SECTION_TICKS = 12


class Band(NamedTuple):
    """A title's size in each edition, or that of the small titles together. A gap is NaN."""

    label: str
    colour: str
    values: NDArray[np.float64]
    parts: Sequence[NDArray[np.float64]] = ()


def plot_growth(timeline: Timeline, measure: str = "words") -> Figure:
    """Titles stacked over the whole editions or, short of two such, a bar for each edition."""
    whole = timeline.whole_editions()
    is_area = len({edition.date for edition in whole}) > 1
    editions = whole if is_area else timeline.editions
    bands = growth_bands(timeline, editions, measure)
    unit, kind = timeline.unit, "statutory" if timeline.unit == "title" else "regulatory"
    notes = [f"Headings and {kind} text, without notes."]
    with figure(9, 4.8) as drawing:
        axes = drawing.subplots()
        if is_area:
            _draw_areas(axes, bands, editions)
            notes.append(f"Drawn straight between {len(editions)} editions (upright lines).")
        else:
            _draw_bars(axes, bands, editions)
            notes.append(f"Above each bar stands its number of {unit}s.")
        count_axis(axes, measure)
        headline(axes, f"{measure.capitalize()} in {scope(timeline)}")
        if left_out := len(timeline.editions) - len(editions):
            notes.append(f"Left out: {left_out} edition(s) that supplied only some {unit}s.")
        if len(timeline.titles) > 1:
            notes.append(f"A total covers only the {unit}s that its edition supplied.")
        footnote(drawing, notes, timeline_source(timeline, editions))
    return drawing


def growth_bands(timeline: Timeline, editions: list[Edition], measure: str) -> list[Band]:
    """The largest titles, each in its own colour, then the rest."""
    titles = []
    for number, history in timeline.titles.items():
        sizes = {o.edition: getattr(o, measure) for o in history}
        values = np.array([sizes.get(edition.label, np.nan) for edition in editions], float)
        if np.nansum(values) or len(timeline.titles) == 1:
            label = title_label(number, history[-1].heading, 34)
            titles.append(
                (f"in title {number}" if timeline.group and not part_of(number) else label, values)
            )
    titles.sort(key=lambda title: -np.nanmax(title[1]))
    bands = [
        Band(label, colour, values)
        for (label, values), colour in zip(titles, _COLOURS, strict=False)
    ]
    if rest := [values for _, values in titles[len(bands) :]]:
        bands.append(
            Band(f"Other {timeline.unit}s ({len(rest)})", GREY, np.nansum(rest, axis=0), rest)
        )
    return bands


def _draw_areas(axes: Axes, bands: list[Band], editions: list[Edition]) -> None:
    dates = [years(edition) for edition in editions]
    totals = np.nansum([np.zeros(len(dates)), *(band.values for band in bands)], axis=0)
    floor, label_height, spacing = np.zeros(len(dates)), 0.0, totals.max() / 21
    for label, colour, values, parts in bands:
        axes.fill_between(dates, floor, floor + values, color=colour, edgecolor="white", lw=0.5)
        visible = [part for part in parts if np.nanmax(part) > totals.max() / 60]
        for top in np.nancumsum(visible, axis=0):
            axes.plot(dates, floor + top, color="white", lw=0.3)
        middle = floor[-1] + np.nan_to_num(values[-1]) / 2
        label_height = max(middle, label_height + spacing)
        axes.annotate(
            label if colour == GREY else label + _change(values),
            (dates[-1], middle),
            (1.02, label_height),
            textcoords=("axes fraction", "data"),
            va="center",
            fontsize=9,
            arrowprops={"arrowstyle": "-", "color": colour, "relpos": (0, 0.5), "lw": 2},
        )
        floor = floor + np.nan_to_num(values)
    axes.vlines(dates, 0, totals, color="white", lw=min(1, 20 / len(dates)))
    for end, side in ((0, "left"), (-1, "right")):
        axes.annotate(
            f"{short_number(totals[end])} in {year_of(editions[end].label, editions[end].date)}",
            (dates[end], totals[end]),
            (4 if side == "left" else 0, 12),
            textcoords="offset points",
            ha=side,
            fontweight="bold",
        )
    axes.set(xlim=(dates[0], dates[-1]), ylim=(0, 1.1 * totals.max() or 1))
    date_axis(axes)


def _change(values: NDArray[np.float64]) -> str:
    return f"  {values[-1] / values[0] - 1:+.0%}" if values[0] > 0 and values[-1] >= 0 else ""


def _draw_bars(axes: Axes, bands: list[Band], editions: list[Edition]) -> None:
    floor = np.zeros(len(editions))
    for label, colour, values, _ in bands:
        axes.bar(range(len(editions)), values, bottom=floor, color=colour, label=label)
        floor = floor + np.nan_to_num(values)
    titles = [part for band in bands for part in band.parts or [band.values]]
    for place, top in enumerate(floor):
        supplied = sum(values[place] > 0 for values in titles)
        axes.text(place, top, str(supplied), ha="center", va="bottom", size=8, color=QUIET)
    edition_axis(axes, [(edition.label, edition.date) for edition in editions])
    if bands:
        axes.legend(reverse=True, loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)


def plot_turnover(rows: Sequence[TitleSize]) -> Figure:
    """A bar for each edition of one title: the words conserved, and on top those added."""
    conserved = [row.words_conserved or 0 for row in rows]
    with figure(9, 4.8) as drawing:
        axes = drawing.subplots()
        places = range(len(rows))
        axes.bar(0, rows[0].words, color=GREY, label="oldest edition held")
        if any(row.since for row in rows):
            axes.bar(places, conserved, color=PALETTE[0], label="conserved")
            added = [row.words_added or 0 for row in rows]
            axes.bar(places, added, bottom=conserved, color=PALETTE[1], label="added")
        axes.set_ylim(top=1.15 * max(row.words for row in rows) or 1)
        axes.legend(loc="upper left", ncols=3)
        edition_axis(axes, editions := [(row.edition, row.date) for row in rows])
        count_axis(axes, "words")
        headline(axes, title_headline(rows[-1].title, rows[-1].heading, 70))
        footnote(
            drawing,
            ["Each edition is compared with the one to its left. They are not evenly spaced."],
            code_source("CFR" in rows[0].title, editions),
        )
    return drawing


def plot_passages(*comparisons: Passages) -> Figure:
    """A panel for each comparison of one title."""
    down, across = panel_grid(len(comparisons))
    size, side = comparisons[0].size, 7.5 if across == 1 else 6
    with figure(side * across, side * down + 0.5) as drawing:
        for place, (own, old, new) in enumerate(comparisons, 1):
            axes = drawing.add_subplot(down, across, place)
            dot = max(0.8, min(5, 2000 / (new.length or 1)))
            axes.plot(old.dots, new.dots, "s", ms=dot, mew=0, rasterized=True)
            axes.set(xlim=(0, old.length or 1), ylim=(0, new.length or 1))
            _section_axis(axes.xaxis, old)
            _section_axis(axes.yaxis, new)
            axes.tick_params(axis="x", rotation=90)
            axes.grid(color=QUIET, alpha=0.12)
            headline(axes, title_headline(size.title, size.heading, 50) if place == 1 else "")
            new_words = f"{own.words_added:,} of {own.words:,} words are new"
            axes.text(0.02, 0.98, new_words, transform=axes.transAxes, va="top")
        editions = sorted(
            {(a.date, a.edition) for each in comparisons for a in (each.old, each.new)}
        )
        note = (
            f"A dot is a run of {RUN_WORDS} words that both editions have, each at most "
            f"{MAX_REPEATS} times. A step up in the line is text added, a step to the right "
            "text removed."
        )
        footnote(drawing, [note], code_source("CFR" in size.title, [e[::-1] for e in editions]))
    return drawing


def _section_axis(axis: PlotAxis, edition: Axis) -> None:
    ticks: dict[int, str] = {}
    last = -edition.length
    for start, number in edition.sections:
        if start - last >= edition.length / _SECTION_TICKS:
            ticks[last := start] = f"§ {number[:12]}"
    axis.set_ticks(list(ticks), list(ticks.values()), fontsize=9)
    axis.set_label_text(f"{year_of(edition.edition, edition.date)}, word by word")
