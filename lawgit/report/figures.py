"""The plots that need more of the repository than an answer's rows."""

from matplotlib.figure import Figure

from lawgit.analysis.passages import shared_passages
from lawgit.analysis.similar import code_sections, similar
from lawgit.analysis.size import size
from lawgit.analysis.terms import term_name, terms
from lawgit.analysis.timeline import find_timeline
from lawgit.errors import LawgitError
from lawgit.names.codes import in_one_code
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.store.repository import Location, opened
from lawgit.views.law_plots import plot_shared_sections
from lawgit.views.plotting import require_rows
from lawgit.views.size_plots import plot_growth, plot_passages, plot_turnover
from lawgit.views.term_plots import plot_frequency, plot_grid


def plot_size(
    repo: Location,
    title: Name | None = None,
    *,
    at: Point | None = None,
    since: Point | list[Point] | None = None,
    conditionals: bool = False,
    code: str | None = None,
) -> Figure:
    """The growth of the Code or a part of it, or a title's words added and conserved.

    With `since`, a dot plot of the title against that edition; of a list, a panel for each.
    """
    repo = in_one_code(repo, title, code)
    timeline = find_timeline(repo, title, at)
    if title is None or timeline.group or conditionals or len(timeline.titles) > 1:
        if since is not None:
            raise LawgitError(
                "a dot plot is of the words of one title, or one part. Name it, like title12."
            )
        return plot_growth(timeline, "conditionals" if conditionals else "words")
    if since is None:
        require_rows(history := size(repo, title, at=at))
        return plot_turnover(history)
    points = since if isinstance(since, list) else [since]
    require_rows(rows := [row for each in points for row in size(repo, title, at=at, since=each)])
    return plot_passages(*(shared_passages(repo, row) for row in rows))


def plot_terms(
    repo: Location,
    *phrases: str,
    title: Name | None = None,
    at: Point | None = None,
    notes: bool = False,
    grid: bool = False,
    code: str | None = None,
    per_panel: int | None = None,
) -> Figure:
    """A line over time for each term, so many `per_panel`.

    With `grid`, a cell for each title and edition.
    """
    repo = in_one_code(repo, title, code)
    require_rows(rows := terms(repo, *phrases, title=title, at=at, notes=notes, code=code))
    timeline = find_timeline(repo, title, at)
    if grid:
        return plot_grid(rows, timeline)
    return plot_frequency(rows, timeline, list(map(term_name, phrases)), per_panel)


def plot_similar(repo: Location, name: Name, *, at: Point | None = None) -> Figure:
    """The sections that a law touched, beside those of the two laws most like it."""
    repo = opened(repo)
    own = [row.section for row in code_sections(repo, name, at=at)]
    return plot_shared_sections(str(name), own, similar(repo, name, at=at))
