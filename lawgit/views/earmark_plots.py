"""Pictures of earmark totals, and of what a committee's chair is worth."""

from collections.abc import Sequence
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lawgit.earmarks.chairs import ChairEffect
from lawgit.earmarks.totals import EarmarkTotal
from lawgit.views.formats import printable
from lawgit.views.plotting import GREY, PALETTE, figure, require_rows

MOST_BARS = 25


def plot_earmark_totals(totals: Sequence[EarmarkTotal], by: str) -> Figure:
    """The rows of `total_earmarks`: a panel for each stage, whose amounts must not be added."""
    require_rows(totals)
    stages = [list(rows) for _, rows in groupby(totals, lambda t: (t.stage, t.chamber))]
    bars = min(MOST_BARS, max(map(len, stages)))
    with figure(2 + 5 * len(stages), 1.8 + 0.25 * bars) as drawing:
        drawing.suptitle(f"Earmarks by {by}")
        for axes, rows in zip(
            drawing.subplots(1, len(stages), squeeze=False)[0], stages, strict=True
        ):
            _draw_stage(axes, rows, bars)
    return drawing


def _draw_stage(axes: Axes, rows: list[EarmarkTotal], bars: int) -> None:
    shown = rows[:bars]
    places = range(len(shown))
    own = [(t.amount - (t.shared_amount or 0)) / 1e6 for t in shown]
    axes.barh(places, own, label="sole sponsor")
    if any(t.shared_amount for t in shown):
        axes.barh(places, [(t.shared_amount or 0) / 1e6 for t in shown], left=own, label="shared")
        axes.legend(loc="lower right")
    names = [str(t.state or t.sponsor or t.topic or t.fiscal_year or "not known") for t in shown]
    axes.set_yticks(places, [printable(name)[:30] for name in names])
    axes.set_ylim(bars - 0.4, -0.6)
    axes.set_xlabel("$ millions")
    stage = " ".join(filter(None, (rows[0].chamber, rows[0].stage or "stage not known")))
    axes.set_title(stage.capitalize() + (f": {bars} of {len(rows)}" if len(rows) > bars else ""))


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
            axes.set_xticks([0, 1], ["Congress before", "Congress after"])
            axes.set_ylabel("earmarks a state")
            axes.set_title(f"{(mean.stage or 'stage not known').capitalize()}: {mean.effect:+.1f}")
            axes.legend()
    return drawing
