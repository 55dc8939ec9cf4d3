"""import, demo and status."""

from pathlib import Path
from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import Replace, Scheduler, command
from lawgit.cli.output import PARTIAL, Output
from lawgit.errors import LawgitError
from lawgit.store.repository import Repository
from lawgit.work import Progress


@command
def import_(
    repo_path: str | None,
    out: Output,
    progress: Progress,
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files, folders and zips, in any mix.")
    ] = None,
    edition: Annotated[
        str | None, typer.Option(metavar="LABEL", help="The edition of these titles.")
    ] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="Their date, as 2013-07-18.")
    ] = None,
    replace: Replace = False,
    end_title: Annotated[
        list[str] | None,
        typer.Option(metavar="TITLE", help="Record that a title is gone as of --edition."),
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Import editions of the Code and the CFR, bills and laws.

    Reads whole titles in USLM, the yearly and govinfo XHTML, OLRC ASCII or plain text; the
    CFR's yearly volumes and parts, and the eCFR, in XML; bills and laws in GPO's XML, USLM, styled
    XHTML, .txt or .htm; BILLSTATUS, MODS and unitedstates/congress metadata; the pages that date
    release points; and Table III, classification tables, popular names and Statute Compilations.

    Example: `lawgit import xml_uscAll@119-100.zip --date 2026-06-26`
    """
    if not paths and not end_title:
        raise LawgitError("name the files, folders or zips to import.")
    rows = lawgit.import_files(
        paths or [],
        repo_path,
        edition=edition,
        date=date,
        replace=replace,
        end_titles=end_title or [],
        scheduler=scheduler,
        progress=progress,
    )
    out.show(rows, exit_code=PARTIAL if rows.partial else 0)


@command
def demo(
    folder: Annotated[
        Path | None, typer.Argument(help="Where to build it. Default: a temporary folder.")
    ] = None,
) -> None:
    """Build a small invented Code and tour the commands on it.

    Example: `lawgit demo`
    """
    from lawgit.cli.tour import tour

    raise typer.Exit(tour(folder))


@command
def status(repo: Repository, out: Output) -> None:
    """List the titles and Congresses held.

    Example: `lawgit status`
    """
    rows = lawgit.status(repo)
    if out.is_for_a_person:
        print(repo.path)
    hidden = {"path"} if any(row.older_reader for row in rows) else {"path", "older_reader"}
    out.show(rows, [column for column in rows.columns if column not in hidden])
