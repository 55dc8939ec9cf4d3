"""The thesis's two pictures: sections against time, and bills' sizes against their gestation."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from lawgit.trajectory.gestation import Gestation
from lawgit.trajectory.overview import Overview
from lawgit.views.axes import footnote, legend_below
from lawgit.views.plotting import GREY, PALETTE, figure
from lawgit.views.trajectory import dots, section_labels, source_labels
from lawgit.views.trajectory_story import age_sentences

_KINDS = {
    "own": ("this bill’s versions", GREY, "o"),
    "partial": ("partial", PALETTE[2], "^"),
    "reworked": ("reworked", PALETTE[1], "s"),
    "identical": ("identical", PALETTE[0], "o"),
    "recurring": ("repeats an earlier year’s", PALETTE[5], "o"),
    "new": ("in no other bill", PALETTE[3], "D"),
}
_LABEL_INCHES, _MARGINS = 0.36, 2.2  # Of height: a source's name, and all that is not the axes.
_MEANING_OF_AG = "AG: how long a law’s average section had been before Congress by its final vote."
_SOURCE = "the texts of the bills held, as published by the Government Publishing Office"
_NAMED_BILLS = 3  # The largest, beside the one with the longest gestation.


def plot_appearances(view: Overview) -> Figure:
    """A dot for each appearance. Each section's earliest is solid."""
    found, summary = dots(view), view.summary
    size = float(np.clip(3000 / len(view.origins), 5, 45))
    height = float(np.clip(3 + len(view.origins) / 5, 4.3, 8.3))
    with figure(width=11, height=height) as drawing:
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
        _name_sources(axes, view, spacing=_LABEL_INCHES * len(view.origins) / (height - _MARGINS))
        _set_titles(axes, f"Where the sections of {view.name} appeared", age_sentences(summary))
        if found:
            key = "A solid dot is a section’s earliest appearance"
            scale = (40 / size) ** 0.5
            legend_below(axes, 2.5, ncols=4, markerscale=scale, title=key, fontsize=9)
        footnote(drawing, [], _SOURCE)
    return drawing


def _name_sources(axes: Axes, view: Overview, spacing: float) -> None:
    for label in source_labels(view, spacing):
        axes.annotate(
            "\n".join(label.lines),
            (float(date2num(np.datetime64(label.date))), label.row),  # type: ignore[no-untyped-call]
            (1.02, label.label_row),
            textcoords=axes.get_yaxis_transform(),
            va="center",
            size=8,
            arrowprops={"arrowstyle": "-", "linewidth": 0.5, "alpha": 0.6, "relpos": (0, 0.5)},
        )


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
        axes.set(xscale="log", xlabel="sections", ylabel="average gestation, AG (weeks)")
        axes.xaxis.set_major_formatter(ScalarFormatter())
        title = f"Size and gestation of {len(points):,} laws of Congress {congress}"
        _set_titles(axes, title, [_MEANING_OF_AG])
        footnote(drawing, [], _SOURCE)
    return drawing


def _set_titles(axes: Axes, title: str, sentences: list[str]) -> None:
    """A title, and under it a line for each sentence."""
    axes.set_title(title, loc="left", fontweight="bold", pad=8 + 12 * len(sentences))
    axes.annotate(
        "\n".join(sentences),
        (0, 1),
        (0, 6),
        xycoords="axes fraction",
        textcoords="offset points",
        va="bottom",
        size=9,
        in_layout=False,
    )
