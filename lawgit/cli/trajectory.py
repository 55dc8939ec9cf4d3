"""trajectory."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

import lawgit
from lawgit.cli.options import Html, Plot, at_most_one, command, name_argument
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.rows import Rows
from lawgit.store.repository import Repository

if TYPE_CHECKING:
    from lawgit.trajectory.overview import Overview

_ORIGIN = ("section", "heading", "match", "source_name", "source_sponsor", "date", "share")
_GESTATION = ("bill", "law", "sections", "wt", "ag", "from_other_bills", "late")
_NEWS = ("nowhere_else", "recurring", "ag_without_recurring")
_SOURCE = ("source", "title", "sponsor", "share", "sections", "passed_in", "law")
_FATE = ("section", "heading", "fate", "law_name", "match", "near_miss", "vehicle", "struck_in")
# The options that each choose what a row is, and the others that go with each.
_MODES = {
    "--congress": {"--summary"},
    "--summary": {"--html"},
    "--sources": {"--html"},
    "--fate": {"--since", "--html"},
}


def _flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


@command
def trajectory(
    repo: Repository,
    out: Output,
    name: Annotated[
        str | None, name_argument("A bill or law, a section of one, or a draft's file.")
    ] = None,
    every: Annotated[bool, _flag("--all", "List every appearance, not the earliest.")] = False,
    story: Annotated[
        bool | None,
        typer.Option(
            "--story/--no-story",
            help="List first what is in no other bill, and came in last. Default: at a terminal.",
            show_default=False,
        ),
    ] = None,
    redline: Annotated[bool, _flag("--redline", "Show the changes from each source.")] = False,
    sources: Annotated[bool, _flag("--sources", "List the bills that are inside it.")] = False,
    summary: Annotated[bool, _flag("--summary", "Say how old its text was: WT and AG.")] = False,
    fate: Annotated[bool, _flag("--fate", "Say which of its sections became law.")] = False,
    congress: Annotated[
        int | None, typer.Option(metavar="N", help="Summarise every law of a Congress.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only appearances on or after DATE.")
    ] = None,
    weeks: Annotated[int, typer.Option(min=0, metavar="K", help="The threshold of WT.")] = 12,
    method: Annotated[
        str,
        typer.Option(
            metavar="default|paper",
            help="`paper` is word-set Jaccard.",
            autocompletion=lambda: ["default", "paper"],
        ),
    ] = "default",
    plot: Plot = None,
    html: Html = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Build the index of bills on a Dask cluster."),
    ] = None,
) -> None:
    """Trace where each section of a bill or law came from, or what became of it.

    Example: `lawgit trajectory 113hr3979 --sources`
    """
    if (name is None) == (congress is None):
        raise LawgitError("give a bill or law, like 113hr3979, or else --congress N.")
    given = {"--congress": congress is not None, "--summary": summary, "--sources": sources}
    given |= {"--fate": fate, "--all": every, "--redline": redline, "--since": bool(since)}
    given |= {"--story": bool(story)}
    _check({option for option in given if given[option]} | ({"--html"} if html else set()))
    method = method.strip().lower()
    if scheduler:
        lawgit.index_bills(repo, scheduler=scheduler)
    if name is None:
        _show_congress(repo, out, congress or 0, weeks, method, plot)
    view = _draw(repo, name, weeks, method, plot, html) if plot or html else None
    if summary:
        rows = view.gestation if view else lawgit.gestation(repo, name, weeks=weeks, method=method)
        out.show(rows, as_text=_summary_text if out.is_for_a_person else None)
    elif sources:
        bills = view.sources if view else lawgit.source_bills(repo, name, method=method)
        out.show(bills, _SOURCE, ranking=True)
    elif fate:
        columns = (*_FATE, "last_seen", "date") if since else _FATE
        out.show(lawgit.bill_fate(repo, name, method=method, since=since), columns)
    else:
        if story is None:
            story = out.is_for_a_person and not (every or since or redline)
        if view and not (every or since):
            found = view.story if story else view.origins
        else:
            found = lawgit.trace_bill(
                repo, name, method=method, every=every, since=since, story=story
            )
        if redline:
            _show_redlines(repo, out, found)
        _show_appearances(out, found, is_grouped=story and out.is_for_a_person, is_whole=not since)


def _check(given: set[str]) -> None:
    mode = next((option for option in _MODES if option in given), None)
    if mode:
        at_most_one(dict.fromkeys([mode, *sorted(given - _MODES[mode])], True))


def _draw(
    repo: Repository, name: str, weeks: int, method: str, plot: Path | None, html: Path | None
) -> "Overview":
    """The plot, the page and the rows all come from one search."""
    from lawgit.trajectory.overview import overview
    from lawgit.views.trajectory_page import overview_page

    view = overview(repo, name, weeks, method)
    if plot:
        from lawgit.views.trajectory_plots import plot_appearances

        plot_appearances(view).savefig(plot)
    if html:
        html.write_text(overview_page(repo, view), encoding="utf-8")
    return view


def _summary_text(rows: list["lawgit.Gestation"]) -> str:
    from lawgit.views.trajectory_story import summary_text

    return "".join(map(summary_text, rows))


def _show_redlines(repo: Repository, out: Output, rows: "Rows[lawgit.Appearance]") -> NoReturn:
    from lawgit.views.texts import redline_text

    redlines = lawgit.match_redlines(repo, [row for row in rows if row.source][: out.limit])
    redlines.warnings += rows.warnings
    out.show(redlines, as_text=lambda shown: redline_text(shown, out.colour))


def _show_appearances(
    out: Output, rows: "Rows[lawgit.Appearance]", is_grouped: bool, is_whole: bool
) -> NoReturn:
    from lawgit.views.trajectory_story import headline, story_text

    if is_grouped:
        out.show(rows, as_text=lambda shown: story_text(rows, shown, out.header, out.colour))
    if is_whole and (news := headline(rows)):
        rows.warnings.insert(0, news)
    out.show(rows, (*_ORIGIN, "added_in", "late", "elsewhere", "recurring"))


def _show_congress(
    repo: Repository, out: Output, congress: int, weeks: int, method: str, plot: Path | None
) -> NoReturn:
    rows = lawgit.congress_gestation(repo, congress, weeks=weeks, method=method)
    if plot:
        lawgit.plot_gestations(rows, congress).savefig(plot)
    out.show(rows, (*_GESTATION, *_NEWS, "title"), ranking=True)
