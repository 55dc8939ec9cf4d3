"""show, log, diff, blame and grep."""

import os
from typing import Annotated, Any

import typer

import lawgit
from lawgit.cli.options import At, Html, Notes, command, name_argument
from lawgit.cli.output import Output, warn
from lawgit.errors import LawgitError
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.work import Progress

_NAME = 'Like title12, 12usc1841, title11/ch11, "SSA 1886(d)", "H.R. 3979" or PL111-148.'


@command
def show(
    repo: Repository,
    out: Output,
    name: Annotated[str, name_argument(_NAME)],
    at: At = None,
    notes: Notes = False,
    as_amended: Annotated[
        bool,
        typer.Option("--as-amended", help="Print an Act from the Code, in its own numbering."),
    ] = False,
) -> None:
    """Print a section, a chapter, a title, an Act, a bill or a law.

    Example: `lawgit show "12 U.S.C. 1841(c)" --at 2014-12-31`
    """
    from lawgit.views.texts import sections_text

    rows = lawgit.show(repo, name, at=at, notes=notes, as_amended=as_amended)
    out.show(rows, as_text=lambda shown: sections_text(shown, out.colour))


@command
def log(
    repo: Repository,
    out: Output,
    name: Annotated[str | None, name_argument(_NAME)] = None,
    at: At = None,
) -> None:
    """List the editions of the Code, a title or a section, or a bill's versions.

    Example: `lawgit log title12`
    """
    rows = lawgit.log(repo, name, at=at)
    hidden = {"date_estimated", "observed", "bill", "law"}
    if any(getattr(row, "status", None) for row in rows):
        hidden |= {"added", "removed", "changed", "moved", "oldest"}
    out.show(rows, [column for column in rows.columns if column not in hidden])


@command
def diff(
    repo_path: str | None,
    out: Output,
    progress: Progress,
    first: Annotated[str, typer.Argument(help="A..B (editions or versions), NAME@A, or a file.")],
    second: Annotated[str | None, typer.Argument(help="A name, NAME@B, or a file.")] = None,
    notes: Notes = False,
    stat: Annotated[
        bool, typer.Option("--stat", help="List the sections instead of the redline.")
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Also print the provisions that did not change.")
    ] = False,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit 1 if anything differs.")
    ] = False,
    html: Html = None,
) -> None:
    """Show a redline between editions, versions of a bill, or two files.

    Example: `lawgit diff 114-219..119-100 12usc1841`
    """
    from lawgit.views.texts import redline_text

    if second and (os.path.isfile(first) or os.path.isfile(second)):
        rows = lawgit.diff_files(first, second)
    elif second or ".." in first:
        old, dots, new = first.partition("..")
        with Repository(repo_path, progress) as repo:
            rows = (
                lawgit.diff(repo, old, new or None, second, notes=notes)
                if dots
                else lawgit.diff(repo, first, second, notes=notes)
            )
    else:
        raise LawgitError("diff takes A..B [NAME], NAME@A NAME@B, or two files.")
    code = int(exit_code and bool(rows))
    if html:
        title = f"Changes: {first} {second or ''}".strip()
        html.write_text(lawgit.diff_page(rows[: out.limit], title, full=full), encoding="utf-8")
        if not (out.format or stat):
            warn(rows.warnings)
            raise typer.Exit(code)
    if stat:
        columns = (
            "name",
            "status",
            "heading",
            "words_added",
            "words_removed",
            "amounts",
            "laws",
            "editorial",
        )
        out.show(rows, columns, omit=("old_text", "new_text"), exit_code=code)
    out.show(rows, as_text=lambda shown: redline_text(shown, out.colour, full), exit_code=code)


@command
def blame(
    repo: Repository,
    out: Output,
    what: Annotated[
        str, typer.Argument(help="A section, or a word or phrase; a trailing * matches prefixes.")
    ],
    term: Annotated[
        bool, typer.Option("--term", help="Read it as a term even if it looks like a citation.")
    ] = False,
    at: At = None,
    notes: Notes = False,
) -> None:
    """Say when a term entered each title, or which laws wrote each provision of a section.

    Example: `lawgit blame whistleblower`
    """
    rows: Rows[Any] = (lawgit.blame_term if term else lawgit.blame)(repo, what, at=at, notes=notes)
    if rows.row_type is lawgit.TermOrigin:
        out.show(rows, ("title", "edition", "date", "section", "oldest", "absent_in", "count"))
    columns = ("provision", "edition", "oldest", "editorial", "laws", "text")
    several = len({row.section for row in rows}) > 1
    out.show(rows, ("section", *columns) if several else columns)


@command
def grep(
    repo: Repository,
    out: Output,
    phrase: Annotated[
        str, typer.Argument(help="A whole word or phrase; a trailing * matches prefixes.")
    ],
    name: Annotated[str | None, name_argument(f"{_NAME} Default: the Code.")] = None,
    at: At = None,
    notes: Notes = False,
) -> None:
    """Find the provisions that hold a word or phrase.

    Example: `lawgit grep "systemic risk" title12`
    """
    out.show(lawgit.grep(repo, phrase, name, at=at, notes=notes), ("name", "provision", "text"))
