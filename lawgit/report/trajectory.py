"""The plot, and the parts of a report, that follow a bill's text through other bills."""

from matplotlib.figure import Figure

from lawgit.names.targets import BillTarget
from lawgit.report.blocks import (
    Blocks,
    Missing,
    Note,
    caveats,
    command,
    facts,
    picture,
    table,
)
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.fate import bill_fate
from lawgit.trajectory.gestation import WEEKS
from lawgit.trajectory.overview import overview
from lawgit.trajectory.tracing import DEFAULT
from lawgit.views.trajectory_plots import plot_appearances


def plot_trajectory(
    repo: Location, name: str, *, weeks: int = WEEKS, method: str = DEFAULT
) -> Figure:
    """A dot for each appearance of each section of a bill or law, against time."""
    return plot_appearances(overview(opened(repo), name, weeks, method))


def trajectory(repo: Repository, name: str, target: BillTarget) -> Blocks:
    if lacking := _other_bills(repo, target):
        yield lacking
        return
    view = overview(repo, name)
    summary = view.summary
    yield from caveats(view.warnings)
    yield facts(
        {
            "sections in no other bill held": summary.nowhere_else or None,
            "sections first seen in other bills held": summary.from_other_bills or None,
            "added after both chambers had passed it": summary.late or None,
            f"older than {summary.weeks} weeks (WT)": _percent(summary.wt),
            "average age in weeks (AG)": summary.ag,
            "repeating an earlier year’s": summary.recurring or None,
            "average age without those": summary.ag_without_recurring
            if summary.recurring
            else None,
        }
    )
    yield picture("Each section’s appearances in time", plot_appearances(view))
    interactive = command("trajectory", name, "--html", "FILE")
    yield Note(f"`{interactive}` draws this with a redline behind each dot.", "aside")
    yield Note("Earlier bills that share its text, and how much of each it holds:")
    yield from table(
        view.sources,
        "source title sponsor share sections passed_in law",
        command("trajectory", name, "--sources"),
        "None of those held.",
    )
    yield Note("Each section’s earliest appearance, with what is in no other bill first:")
    yield from table(
        view.story,
        "section heading match source_name source_sponsor date added_in late elsewhere recurring",
        command("trajectory", name, "--story"),
    )


def fate(repo: Repository, name: str, target: BillTarget) -> Blocks:
    if lacking := _other_bills(repo, target):
        yield lacking
        return
    yield from table(
        bill_fate(repo, name),
        "section heading fate law_name vehicle struck_in",
        command("trajectory", name, "--fate"),
    )


def _other_bills(repo: Repository, target: BillTarget) -> Missing | None:
    congress = target.bill.congress
    if any(bill.versions and bill.name != target.bill.name for bill in repo.bills(congress)):
        return None
    return Missing(
        f"No other bill of Congress {congress} is held to compare with. "
        f"Get them with `lawgit fetch --congress {congress}`."
    )


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{share:.0%}"
