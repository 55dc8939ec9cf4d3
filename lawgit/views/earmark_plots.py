"""Pictures of earmark totals, of the classifier's curves, and of what a chair is worth."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lawgit.earmarks.chairs import ChairEffect
from lawgit.earmarks.comparison import EarmarkComparison
from lawgit.earmarks.roc import ALL, EarmarkCurve
from lawgit.earmarks.totals import EarmarkTotal
from lawgit.views.axes import footnote, legend_below
from lawgit.views.formats import printable
from lawgit.views.plotting import GREY, PALETTE, figure, require_rows

MOST_BARS = 25
PANELS_ACROSS = 3
WIDEST_NAME = 40
_REPORTS = "congressional reports, as read by lawgit’s classifier and rules"


def plot_earmark_totals(totals: Sequence[EarmarkTotal], by: str) -> Figure:
    """The rows of `total_earmarks`: a panel for each stage and year, which must not be added."""
    require_rows(totals)
    panels = [
        list(rows)
        for _, rows in groupby(
            totals, lambda t: (t.stage, t.chamber, by == "year" or t.fiscal_year)
        )
    ]
    bars = min(MOST_BARS, max(map(len, panels)))
    widest = 1.03 * max(t.amount + t.doubtful_amount for t in totals) / 1e6 or 1
    columns = min(len(panels), PANELS_ACROSS)
    lines = math.ceil(len(panels) / columns)
    with figure(2 + 5.5 * columns, lines * (1.8 + 0.25 * bars)) as drawing:
        drawing.suptitle(f"Earmarks by {by}")
        for at, rows in enumerate(panels, 1):
            axes = drawing.add_subplot(lines, columns, at)
            _draw_panel(axes, rows, by, bars)
            axes.set_xlim(0, widest)
        footnote(drawing, [], _REPORTS)
    return drawing


def _draw_panel(axes: Axes, rows: list[EarmarkTotal], by: str, bars: int) -> None:
    shown = rows[:bars]
    places = range(len(shown))
    sure = [t.amount / 1e6 for t in shown]
    own = [(t.amount - (t.shared_amount or 0)) / 1e6 for t in shown]
    axes.barh(places, own, label="sole sponsor" if by == "sponsor" else None)
    if any(t.shared_amount for t in shown):
        axes.barh(places, [(t.shared_amount or 0) / 1e6 for t in shown], left=own, label="shared")
    if any(t.doubtful_amount for t in shown):
        doubtful = [t.doubtful_amount / 1e6 for t in shown]
        axes.barh(places, doubtful, left=sure, color=GREY, hatch="//", label="doubtful")
    if any(t.shared_amount or t.doubtful_amount for t in shown):
        axes.legend(loc="lower right")
    axes.set_yticks(places, [_bar_name(t, by) for t in shown])
    axes.set_ylim(bars - 0.4, -0.6)
    axes.set_xlabel("$ millions")
    title = _stage_name(rows[0].stage, rows[0].chamber).capitalize()
    years = sorted({year for total in rows for year in total.fiscal_years})
    if by != "year" and years:
        title += ", " + " + ".join(f"FY{year}" for year in years)
    axes.set_title(title + (f": {bars} of {len(rows)}" if len(rows) > bars else ""), wrap=True)


def _bar_name(total: EarmarkTotal, by: str) -> str:
    name = {
        "state": total.state,
        "sponsor": total.sponsor_name or total.sponsor,
        "topic": total.topic,
        "year": total.fiscal_year,
        "recipient": total.recipient,
        "party": total.party,
    }.get(by)
    text = shorten(printable(str(name or "not known")), WIDEST_NAME, placeholder="…")
    return f"{text} ({total.state})" if total.recipient and total.state else text


def _stage_name(stage: str | None, chamber: str | None) -> str:
    return " ".join(filter(None, (chamber, stage or "stage not known")))


def plot_earmark_comparison(rows: Sequence[EarmarkComparison]) -> Figure:
    """The rows of `compare_earmarks`: counts, and dollars. No bar means no figure for the year."""
    require_rows(rows)
    counts: dict[str, dict[int | None, float]] = defaultdict(dict)
    millions: dict[str, dict[int | None, float]] = defaultdict(dict)
    for row in rows:
        ours = f"lawgit, {_stage_name(row.stage, row.chamber)}"
        for name, count, amount in (
            (ours, row.earmarks, row.amount),
            (printable(row.list or ""), row.list_earmarks, row.list_amount),
        ):
            if count is not None:
                counts[name][row.fiscal_year] = count
            if amount is not None:
                millions[name][row.fiscal_year] = amount / 1e6
    years = list(dict.fromkeys(row.fiscal_year for row in rows))
    names = sorted({*counts, *millions}, key=lambda name: (not name.startswith("lawgit"), name))
    width = 0.8 / max(1, len(names))
    with figure(max(8, 2 + 0.5 * len(years)), 7) as drawing:
        drawing.suptitle("Earmarks by fiscal year")
        panels = drawing.subplots(2, sharex=True)
        for axes, series, unit in zip(
            panels, (counts, millions), ("earmarks", "$ millions"), strict=True
        ):
            handles = [
                axes.bar(
                    [at - 0.4 + (order + 0.5) * width for at in range(len(years))],
                    [series[name].get(year, 0) for year in years],
                    width,
                )
                for order, name in enumerate(names)
            ]
            axes.set_ylabel(unit)
        panels[1].set_xticks(range(len(years)), [str(year or "not known") for year in years])
        legend_below(panels[1], 2.5, handles=handles, labels=names, ncols=3)
        lists = [name for name in names if not name.startswith("lawgit")]
        footnote(drawing, [], "; ".join([_REPORTS] * (len(lists) < len(names)) + lists))
    return drawing


def plot_earmark_curves(curves: Sequence[EarmarkCurve]) -> Figure:
    """The rows of `earmark_curves`, each with the area under it."""
    require_rows(curves)
    with figure(6.5, 6) as drawing:
        axes = drawing.subplots()
        axes.plot([0, 1], [0, 1], ":", color=GREY)
        for curve in curves:
            label = f"{curve.family}: {curve.auc:.3f}"
            style: dict[str, Any] = {"color": "black", "lw": 4} if curve.family == ALL else {}
            axes.plot(curve.false_positive_rates, curve.true_positive_rates, label=label, **style)
        axes.set_xlabel("share of other rows taken for earmarks")
        axes.set_ylabel("share of earmarks found")
        axes.set_title(f"ROC curves by family of features, on {curves[0].rows:,} rows")
        axes.legend(title="area under the curve", loc="lower right")
        footnote(drawing, [], "labelled rows of congressional reports")
    return drawing


def plot_chair_effect(effects: Sequence[ChairEffect]) -> Figure:
    """The means of `chair_effect`, before and after, beside those of the other states."""
    require_rows(effects)
    means = [effect for effect in effects if effect.congress is None]
    with figure(1 + 5 * len(means), 4.5) as drawing:
        for axes, mean in zip(
            drawing.subplots(1, len(means), squeeze=False)[0], means, strict=True
        ):
            axes.plot([mean.before, mean.after], "o-", color=PALETTE[0], label="gained the chair")
            axes.plot(
                [mean.others_before, mean.others_after], "o-", color=GREY, label="other states"
            )
            axes.plot(
                [mean.before, mean.after - mean.effect],
                ":",
                color=PALETTE[0],
                label="at the others' pace",
            )
            axes.errorbar(1, mean.after, mean.standard_error, capsize=4, color=PALETTE[0])
            axes.set_xticks([0, 1], ["Congress before", "Congress after"])
            axes.set_ylabel("earmarks a state")
            title = f"{_stage_name(mean.stage, None).capitalize()}: {mean.effect:+.1f}"
            if mean.standard_error is not None:
                title += f", standard error {mean.standard_error:.1f}"
            axes.set_title(title)
            axes.legend()
        footnote(drawing, ["The bar is one standard error."], "earmarks by state, and chairs")
    return drawing
