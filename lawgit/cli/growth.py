"""size and terms."""

from typing import Annotated

import typer

import lawgit
from lawgit.cli.help import complete_names
from lawgit.cli.options import (
    At,
    InCode,
    Notes,
    Plot,
    at_most_one,
    command,
    edition_option,
    name_argument,
)
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.names.moments import Point
from lawgit.rows import Rows
from lawgit.store.repository import Repository

ByYear = Annotated[
    bool, typer.Option("--by-year", help="By year, rebuilt from the notes of today's sections.")
]


@command
def size(
    repo: Repository,
    out: Output,
    title: Annotated[
        str | None, name_argument("A title, chapter, range or Act. Default: every title.")
    ] = None,
    at: At = None,
    since: Annotated[
        list[str] | None,
        edition_option("--since", "Compare with this edition; --plot draws a dot plot for each."),
    ] = None,
    plot: Plot = None,
    conditionals: Annotated[
        bool, typer.Option("--conditionals", help="Plot conditionals instead of words.")
    ] = False,
    by_year: ByYear = False,
    code: InCode = None,
) -> None:
    """Count each title's words and conditionals in each edition, and the words that are new.

    Example: `lawgit size title12 --plot title12.png`
    """
    if by_year:
        for flag, value in {"--since": since, f"--code {code}": code not in (None, "usc")}.items():
            at_most_one({"--by-year": by_year, flag: value})
        years = lawgit.size_by_year(repo, title, at=at)
        if plot and years:
            lawgit.plot_years(years, "conditionals" if conditionals else "words").savefig(plot)
        out.show(years)
    if conditionals and (since or not plot):
        raise LawgitError("--conditionals goes with --plot FILE, and without --since.")
    if plot and since and not title:  # Before every title is compared, not after.
        raise LawgitError("a dot plot is of one title. Name it, like title12.")
    points: list[Point] = [*(since or [])]
    rows = lawgit.size(repo, title, at=at, since=next(iter(points), None), code=code)
    for each in (lawgit.size(repo, title, at=at, since=point, code=code) for point in points[1:]):
        rows = Rows(rows.row_type, rows + each, rows.warnings + each.warnings)
    if plot and rows:
        lawgit.plot_size(
            repo, title, at=at, since=points or None, conditionals=conditionals, code=code
        ).savefig(plot)
    hidden = ("heading", "observed", "date_estimated")
    out.show(rows, [column for column in rows.columns if column not in hidden])


@command
def terms(
    repo: Repository,
    out: Output,
    phrases: Annotated[
        list[str] | None,
        typer.Argument(metavar="TERM...", help="Words or phrases; a trailing * matches prefixes."),
    ] = None,
    new: Annotated[
        str | None, edition_option("--new", "Rank the words that entered the Code in an edition.")
    ] = None,
    title: Annotated[
        str | None,
        typer.Option(
            "--title",
            metavar="NAME",
            help="Count in one title, chapter or Act.",
            autocompletion=complete_names,
        ),
    ] = None,
    at: At = None,
    notes: Notes = False,
    plot: Plot = None,
    grid: Annotated[
        bool, typer.Option("--grid", help="Plot a grid of titles and editions instead of lines.")
    ] = False,
    by_year: ByYear = False,
    code: InCode = None,
    per_panel: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Plot N terms in each panel.")
    ] = None,
) -> None:
    """Count terms by title and edition, or list the words that an edition brought.

    Example: `lawgit terms telegraph internet --plot terms.png`
    """
    if bool(phrases) == bool(new):
        raise LawgitError("give terms, like whistleblower, or else --new EDITION.")
    if new and (title or notes or plot):
        raise LawgitError("--new takes no --title, --notes or --plot. Give those with a term.")
    if (new or by_year) and code not in (None, "usc"):
        raise LawgitError("--new and --by-year are for the US Code. Leave out --code.")
    if grid and not plot:
        raise LawgitError("--grid goes with --plot FILE.")
    if per_panel and (grid or by_year or not plot):
        raise LawgitError("--per-panel goes with --plot FILE, and without --grid or --by-year.")
    if by_year:
        for flag, value in {"--new": new, "--notes": notes, "--grid": grid}.items():
            at_most_one({"--by-year": by_year, flag: value})
        years = lawgit.terms_by_year(repo, *phrases or [], title=title, at=at)
        if plot and years:
            lawgit.plot_years(years, "count").savefig(plot)
        out.show(years)
    if new:
        columns = ("term", "count", "first_count", "section", "absent_in")
        out.show(lawgit.new_terms(repo, new, at=at), columns, ranking=True)
    rows = lawgit.terms(repo, *phrases or [], title=title, at=at, notes=notes, code=code)
    if plot and rows:
        figure = lawgit.plot_terms(
            repo,
            *phrases or [],
            title=title,
            at=at,
            notes=notes,
            grid=grid,
            code=code,
            per_panel=per_panel,
        )
        figure.savefig(plot)
    out.show(rows, ("term", "edition", "date", "title", "count"))
