"""The plot, and the parts of a report, that follow a bill's text through other bills."""

from matplotlib.figure import Figure

from lawgit.names.targets import BillTarget
from lawgit.report import answers
from lawgit.report.parts import picture
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.gestation import WEEKS
from lawgit.trajectory.overview import overview
from lawgit.trajectory.tracing import DEFAULT
from lawgit.views.html.addresses import question
from lawgit.views.html.blocks import Blocks, Missing, Note
from lawgit.views.trajectory_page import sources_table, story_table, summary_facts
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
    yield from summary_facts(view)
    yield picture("Each section’s appearances in time", plot_appearances(view))
    interactive = question("trajectory", name, html="FILE")
    yield Note(f"`{interactive}` draws this with a redline behind each dot.", "aside")
    yield Note("Earlier bills that share its text:")
    yield from sources_table(view, name)
    yield Note("Each section’s earliest appearance, with what is in no other bill first:")
    yield from story_table(view, name)


def fate(repo: Repository, name: str, target: BillTarget) -> Blocks:
    if lacking := _other_bills(repo, target):
        yield lacking
        return
    yield from answers.fate_table(repo, name)


def _other_bills(repo: Repository, target: BillTarget) -> Missing | None:
    congress = target.bill.congress
    if any(bill.versions and bill.name != target.bill.name for bill in repo.bills(congress)):
        return None
    return Missing(
        f"No other bill of Congress {congress} is held to compare with. "
        f"Get them with `lawgit fetch --congress {congress}`."
    )
