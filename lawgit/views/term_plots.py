"""The pictures of `terms`: frequency over time, and the grid of titles and editions."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from string import ascii_lowercase

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from lawgit.analysis.terms import TermCount
from lawgit.analysis.timeline import Timeline
from lawgit.errors import LawgitError
from lawgit.model.codes import title_cell
from lawgit.model.numbering import natural_order
from lawgit.views.axes import (
    count_axis,
    date_axis,
    edition_axis,
    footnote,
    headline,
    legend_below,
    scope,
    timeline_source,
    title_label,
    years,
)
from lawgit.views.formats import printable
from lawgit.views.plotting import GREY, PALETTE, figure, panel_grid

MAX_TERMS = 8
_BLUES = ListedColormap(colormaps["Blues"](np.linspace(0.25, 1, 64)))
_HATCHED = {"hatch": "////", "facecolor": "white", "edgecolor": "#D0D0D0", "linewidth": 0}


def plot_frequency(
    rows: Sequence[TermCount], timeline: Timeline, terms: list[str], per_panel: int | None = None
) -> Figure:
    """A line for each term through the whole editions; the others give only a lower bound."""
    terms, size = list(dict.fromkeys(terms)), per_panel or len(terms)
    panels = [terms[start : start + size] for start in range(0, len(terms), size)]
    if len(panels) > MAX_TERMS:
        raise LawgitError(f"a plot has room for {MAX_TERMS} panels, not {len(panels)}. Give fewer.")
    down, across = panel_grid(len(panels))
    with figure(*((9, 5) if across == 1 else (11, 0.8 + 3.2 * down))) as drawing:
        for place, own in enumerate(panels):
            axes = drawing.add_subplot(down, across, place + 1)
            found = _by_term([row for row in rows if row.term in own])
            _draw_lines(axes, {term: found.get(term, []) for term in own}, timeline)
            letter = f"({ascii_lowercase[place]}) " if panels[1:] else ""
            headline(axes, f"{letter}Terms in {scope(timeline)}")
        note = (
            f"A hollow mark is an edition that supplied only some {timeline.unit}s: a lower bound."
        )
        notes = [] if timeline.whole_editions() == timeline.editions else [note]
        footnote(drawing, notes, timeline_source(timeline, timeline.editions))
    return drawing


def _draw_lines(axes: Axes, terms: dict[str, list[TermCount]], timeline: Timeline) -> None:
    whole = timeline.whole_editions()
    styles = zip(cycle(c for c in PALETTE if c != "#F0E442"), cycle("osD^vP*X"))
    for (term, found), (colour, marker) in zip(terms.items(), styles, strict=False):
        totals: Counter[str] = Counter()
        for row in found:
            totals[row.edition] += row.count
        partial = [e for e in timeline.editions if e not in whole and e.label in totals]
        for editions, style, fill in ((whole, "-", colour), (partial, "", "none")):
            axes.plot(
                [years(edition) for edition in editions],
                [totals[edition.label] for edition in editions],
                color=colour,
                linestyle=style,
                marker=marker,
                markersize=5 if len(editions) < 60 else 2,
                markerfacecolor=fill,
                clip_on=False,
                in_layout=False,
                label=f"“{printable(term)}”" if style else None,
            )
    axes.legend()
    date_axis(axes)
    count_axis(axes, "occurrences")


def plot_grid(rows: Sequence[TermCount], timeline: Timeline) -> Figure:
    """For each term, a cell for each title that has had it and each edition."""
    grids = {term: term_grid(found, timeline) for term, found in _by_term(rows).items()}
    heights = [0.22 * len(titles) + 0.3 for titles, _ in grids.values()]
    with figure(11, sum(heights) + 1.4 * len(grids) + 1) as drawing:
        panels = drawing.subplots(len(grids), squeeze=False, height_ratios=heights)[:, 0]
        for axes, (term, (titles, counts)) in zip(panels, grids.items(), strict=True):
            _draw_grid(axes, counts)
            names = [title_label(title, timeline.titles[title][-1].heading) for title in titles]
            axes.set_yticks(range(len(titles)), names, fontsize=9)
            edition_axis(axes, [(each.label, each.date) for each in timeline.editions])
            headline(axes, f"“{term}” by {timeline.unit} and edition")
        keys = [
            Patch(color=_BLUES(0.5), label="present: darker is more often"),
            Patch(facecolor="white", edgecolor=GREY, label="absent"),
            Patch(label="not supplied by the edition", **_HATCHED),  # type: ignore[arg-type]
        ]
        legend_below(panels[-1], 6.5, handles=keys, ncols=3)
        footnote(drawing, [], timeline_source(timeline, timeline.editions))
    return drawing


def term_grid(
    rows: Sequence[TermCount], timeline: Timeline
) -> tuple[list[str], NDArray[np.float64]]:
    """The titles, and their counts in each edition. A gap is NaN."""
    keys = {title_cell(title): title for title in timeline.titles}
    titles = sorted({keys[row.title] for row in rows}, key=natural_order)
    known = {(title, o.edition): 0 for title in titles for o in timeline.titles[title]}
    known |= {(keys[row.title], row.edition): row.count for row in rows}
    counts = [[known.get((title, e.label), np.nan) for e in timeline.editions] for title in titles]
    return titles, np.array(counts, float)


def _draw_grid(axes: Axes, counts: NDArray[np.float64]) -> None:
    height, width = counts.shape
    scale = LogNorm(1, max(np.nanmax(counts), 10))
    colours = _BLUES(scale(np.fmax(counts, 1).ravel())).reshape(height, width, 4)
    colours[counts == 0], colours[np.isnan(counts)] = 1, 0  # White, and clear.
    axes.patch.set(**_HATCHED)
    axes.imshow(colours, aspect="auto", interpolation="nearest")
    axes.hlines(np.arange(height) + 0.5, -0.5, width - 0.5, color="#E4E4E4", lw=0.5)
    for title, edition in np.argwhere(counts > 0) if width <= 30 else ():
        count = counts[title, edition]
        ink = "white" if scale(count) > 0.5 else "black"
        axes.text(edition, title, f"{count:.0f}", ha="center", va="center", size=7, color=ink)


def _by_term(rows: Sequence[TermCount]) -> dict[str, list[TermCount]]:
    grouped: dict[str, list[TermCount]] = {}
    for row in rows:
        grouped.setdefault(row.term, []).append(row)
    if len(grouped) > MAX_TERMS:
        raise LawgitError(f"a plot has room for {MAX_TERMS} terms, not {len(grouped)}. Give fewer.")
    return grouped
