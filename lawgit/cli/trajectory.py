"""trajectory."""

from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

import lawgit
from lawgit.cli.options import Html, Plot, at_most_one, command, name_argument
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.store.repository import Repository

_ORIGIN = ("section", "heading", "match", "source_name", "source_sponsor", "date", "share")
_GESTATION = ("bill", "law", "sections", "wt", "ag", "from_other_bills", "late", "title")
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
) -> None:
    """Trace where each section of a bill or law came from, or what became of it.

    Example: `lawgit trajectory 113hr3979 --sources`
    """
    if (name is None) == (congress is None):
        raise LawgitError("give a bill or law, like 113hr3979, or else --congress N.")
    given = {"--congress": congress is not None, "--summary": summary, "--sources": sources}
    given |= {"--fate": fate, "--all": every, "--redline": redline, "--since": bool(since)}
    _check({option for option in given if given[option]} | ({"--html"} if html else set()))
    method = method.strip().lower()
    if name is None:
        _show_congress(repo, out, congress or 0, weeks, method, plot)
    if plot:
        lawgit.plot_trajectory(repo, name, weeks=weeks, method=method).savefig(plot)
    if html:
        page = lawgit.trajectory_page(repo, name, weeks=weeks, method=method)
        html.write_text(page, encoding="utf-8")
    if summary:
        out.show(lawgit.gestation(repo, name, weeks=weeks, method=method), _GESTATION)
    elif sources:
        out.show(lawgit.source_bills(repo, name, method=method), _SOURCE, ranking=True)
    elif fate:
        columns = (*_FATE, "last_seen", "date") if since else _FATE
        out.show(lawgit.bill_fate(repo, name, method=method, since=since), columns)
    else:
        _show_appearances(repo, out, name, method, every, since, redline)


def _check(given: set[str]) -> None:
    mode = next((option for option in _MODES if option in given), None)
    if mode:
        at_most_one(dict.fromkeys([mode, *sorted(given - _MODES[mode])], True))


def _show_appearances(
    repo: Repository,
    out: Output,
    name: str,
    method: str,
    every: bool,
    since: str | None,
    redline: bool,
) -> None:
    rows = lawgit.trace_bill(repo, name, method=method, every=every, since=since)
    if redline:
        from lawgit.views.texts import redline_text

        redlines = lawgit.match_redlines(repo, [row for row in rows if row.source][: out.limit])
        redlines.warnings += rows.warnings
        out.show(redlines, as_text=lambda shown: redline_text(shown, out.colour))
    else:
        out.show(rows, (*_ORIGIN, "added_in", "late"))


def _show_congress(
    repo: Repository, out: Output, congress: int, weeks: int, method: str, plot: Path | None
) -> NoReturn:
    rows = lawgit.congress_gestation(repo, congress, weeks=weeks, method=method)
    if plot:
        lawgit.plot_gestations(rows, congress).savefig(plot)
    out.show(rows, _GESTATION, ranking=True)
