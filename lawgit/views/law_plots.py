"""Pictures of laws: the sections that similar ones share, and the measures of a Congress."""

from collections.abc import Collection, Iterable, Sequence
from textwrap import shorten

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from lawgit.analysis.complexity import Complexity
from lawgit.analysis.similar import SimilarLaw
from lawgit.model.codes import USC
from lawgit.model.laws import stored_id
from lawgit.model.numbering import natural_order
from lawgit.views.axes import footnote, headline, legend_below
from lawgit.views.plotting import PALETTE, figure, require_rows

_COMPARED = 2
_PER_ROW = 100
_MARKS = ((PALETTE[3], "o"), (PALETTE[0], "s"), (PALETTE[2], "^"))
_AXES = {
    "words": "Words",
    "conditionals": "Conditionals",
    "coupling": "Coupling: sections touched in the Code's core",
    "core": "Size of the law's own core",
}


def plot_shared_sections(
    name: str, sections: Collection[str], laws: Sequence[SimilarLaw]
) -> Figure:
    """A column for each section, in the Code's order, with a mark for each law that touched it."""
    series = {f"{name}: {len(sections):,} sections": set(sections)} | {
        f"{law.law} {shorten(law.name, 70)}: {law.shared:,} of {law.code_sections:,} shared": set(
            law.sections
        )
        for law in laws[:_COMPARED]
    }
    columns = sorted(
        set().union(*series.values()),
        key=lambda name: natural_order(name.replace(" App.", " zApp")),
    )
    rows = [columns[start : start + _PER_ROW] for start in range(0, len(columns), _PER_ROW)]
    with figure(11, 2.3 + 0.42 * len(rows)) as drawing:
        axes = drawing.subplots()
        for line, (label, touched) in enumerate(series.items()):
            places = numpy.array([i for i, section in enumerate(columns) if section in touched])
            x, y = places % _PER_ROW, places // _PER_ROW + 0.22 * (line - 1)
            axes.scatter(x, y, 18, color=_MARKS[line][0], marker=_MARKS[line][1], label=label)
        headline(axes, f"Sections touched by {name} and by the laws most like it")
        axes.set(xticks=[], ylim=(max(len(rows), 1) - 0.5, -0.5))
        axes.set_xlabel("A column is a section; stacked marks are a section that laws share")
        axes.set_yticks(range(len(rows)), [row[0] for row in rows])
        ends = axes.secondary_yaxis("right")
        ends.set_yticks(range(len(rows)), [row[-1] for row in rows])
        for row in range(0, len(rows), 2):
            axes.axhspan(row - 0.5, row + 0.5, color="#F0F0F0", zorder=0)
        legend_below(axes, 2.5)
        footnote(drawing, [], _credits_source(law.edition for law in laws))
    return drawing


def plot_distributions(laws: Sequence[Complexity]) -> Figure:
    """A histogram of each measure in the rows of `congress_complexity`."""
    require_rows(laws)
    measures = [name for name in _AXES if any(getattr(law, name) is not None for law in laws)]
    congresses = sorted({stored_id(law.name).congress for law in laws})
    span = " to ".join(map(str, dict.fromkeys((congresses[0], congresses[-1]))))
    with figure(11, 0.9 + 1.75 * len(measures)) as drawing:
        drawing.suptitle(f"Laws of Congress {span}", x=0.01, ha="left", fontweight="bold")
        grid = drawing.subplots(len(measures) // 2, 2, squeeze=False)
        for axes, measure in zip(grid.flat, measures, strict=True):
            values = {law.name: v for law in laws if (v := getattr(law, measure)) is not None}
            _histogram(axes, values)
            axes.set(xlabel=_AXES[measure], ylabel=f"Laws, of {len(values):,} (log scale)")
        texts = ["the laws’ texts"] * ("words" in measures)
        credits = [_credits_source(law.edition for law in laws)] * ("core" in measures)
        footnote(drawing, [], "; ".join(texts + credits))
    return drawing


def _credits_source(editions: Iterable[str | None]) -> str:
    edition = next(filter(None, editions), None)
    return f"credits of the {USC.name}" + (f", edition {edition}" if edition else "")


def _histogram(axes: Axes, values: dict[str, int]) -> None:
    width = max(values.values()) // 40 + 1  # Whole numbers to a bar.
    axes.hist(list(values.values()), range(0, max(values.values()) + width + 1, width), log=True)
    axes.set_ylim(0.7, max(10, 1.2 * len(values)))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_minor_formatter("")
    highest = sorted(values, key=lambda law: -values[law])[:5]
    lines = [f"Median: {numpy.median(list(values.values())):,.0f}"]
    lines += [f"{law}: {values[law]:,}" for law in highest if values[law]]
    axes.text(0.98, 0.98, "\n".join(lines), transform=axes.transAxes, ha="right", va="top")
