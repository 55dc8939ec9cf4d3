"""The thesis's two pictures: sections against time, and bills' sizes against their gestation."""

from collections.abc import Sequence

import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from lawgit.trajectory.gestation import Gestation
from lawgit.trajectory.overview import Overview
from lawgit.views.plotting import GREY, PALETTE, figure
from lawgit.views.trajectory import dots, section_labels

_KINDS = {
    "own": ("this bill’s versions", GREY, "o"),
    "partial": ("partial", PALETTE[2], "^"),
    "reworked": ("reworked", PALETTE[1], "s"),
    "identical": ("identical", PALETTE[0], "o"),
    "new": ("new", PALETTE[3], "D"),
}
_NAMED_BILLS = 3  # The largest, beside the one with the longest gestation.


def plot_appearances(view: Overview) -> Figure:
    """A dot for each appearance. Each section's earliest is solid."""
    found, summary = dots(view), view.summary
    size = float(np.clip(3000 / len(view.origins), 5, 45))
    with figure(height=float(np.clip(2.5 + len(view.origins) / 5, 3.5, 8))) as drawing:
        axes = drawing.subplots()
        for kind, (label, colour, marker) in _KINDS.items():
            chosen = [dot for dot in found if dot.kind == kind]
            for is_origin in (False, True) if chosen else ():
                drawn = [dot for dot in chosen if dot.is_origin == is_origin]
                axes.scatter(
                    np.array([dot.appearance.date for dot in drawn], "datetime64[D]"),
                    [dot.row for dot in drawn],
                    s=size,
                    color=colour,
                    marker=marker,
                    linewidths=0,
                    alpha=1 if is_origin else 0.35,
                    label=label if is_origin else None,
                )
        if summary.date:
            ending = "final vote" if summary.to_vote else "this version"
            day = np.array([summary.date] * 2, "datetime64[D]")
            axes.plot(day, [-1, len(view.origins)], ":", color="black", linewidth=1, label=ending)
        labels = section_labels(view.origins)
        axes.set_yticks(list(labels), list(labels.values()), fontsize=8)
        axes.set(ylim=(len(view.origins), -1), ylabel="section")
        axes.xaxis.set_major_locator(locator := AutoDateLocator())  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
        figures = f": WT {summary.wt:.2f}, AG {summary.ag:.1f} weeks" if summary.ag else ""
        axes.set_title(f"Where the sections of {view.name} appeared{figures}")
        if found:
            drawing.legend(loc="outside lower center", ncols=6, markerscale=(40 / size) ** 0.5)
    return drawing


def plot_gestations(rows: Sequence[Gestation], congress: int) -> Figure:
    """The rows of `congress_gestation`: each law's size against the mean age of its text."""
    points = [(row.sections, row.ag, row.bill) for row in rows if row.ag is not None]
    with figure() as drawing:
        axes = drawing.subplots()
        axes.scatter([p[0] for p in points], [p[1] for p in points], s=18, alpha=0.6, linewidths=0)
        largest = sorted(points, reverse=True)[:_NAMED_BILLS]
        for sections, weeks, bill in {*largest, *points[:1]}:
            axes.annotate(
                bill, (sections, weeks), (0, 5), textcoords="offset points", ha="center", size=8
            )
        axes.set(xscale="log", xlabel="sections", ylabel="average gestation (weeks)")
        axes.xaxis.set_major_formatter(ScalarFormatter())
        axes.set_title(f"Size and gestation of {len(points):,} laws of Congress {congress}")
    return drawing
