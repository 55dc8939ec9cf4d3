"""show, log, diff, changes, blame and grep."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

import lawgit
from lawgit.cli.options import At, Html, InCode, Notes, at_most_one, command, name_argument
from lawgit.cli.output import NOTHING_FOUND, Output, warn
from lawgit.errors import LawgitError
from lawgit.model.codes import CFR
from lawgit.names.codes import code_of
from lawgit.names.files import is_file
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.work import Progress

_NAME = 'Like title12, 12usc1841, "SSA 1886(d)", "12 CFR 1026.2", "H.R. 3979" or PL111-148.'
_AMOUNT_COLUMNS = ("account", "purpose", "old", "new", "change", "name")
Stat = Annotated[bool, typer.Option("--stat", help="List the sections instead of the redline.")]
Amounts = Annotated[
    bool, typer.Option("--amounts", help="List the sums of money instead: old, new and change.")
]
Full = Annotated[
    bool, typer.Option("--full", help="Also print the provisions that did not change.")
]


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
    by_law: Annotated[
        bool, typer.Option("--by-law", help="List the laws that amended it, from its notes.")
    ] = False,
    code: InCode = None,
) -> None:
    """List the editions of the Code, a title or a section, or a bill's versions.

    Example: `lawgit log title12`
    """
    if by_law:
        if name is None:
            raise LawgitError("--by-law needs a section or a chapter, like 47usc230.")
        laws = lawgit.log_by_law(repo, name, at=at)
        columns = (
            "law",
            "enacted",
            "provisions",
            "words_added",
            "words_removed",
            "basis",
            "law_name",
        )
        out.show(laws, _with_section(laws, columns))
    rows = lawgit.log(repo, name, at=at, code=code)
    hidden = {"date_estimated", "observed", "bill", "law"}
    if any(getattr(row, "status", None) for row in rows):
        hidden |= {"added", "removed", "changed", "moved", "oldest"}
    out.show(rows, [column for column in rows.columns if column not in hidden])


@command
def diff(
    repo_path: str | None,
    out: Output,
    progress: Progress,
    first: Annotated[
        str, typer.Argument(help="A..B (editions, dates, laws or versions), NAME@A, or a file.")
    ],
    second: Annotated[str | None, typer.Argument(help="A name, NAME@B, or a file.")] = None,
    notes: Notes = False,
    stat: Stat = False,
    full: Full = False,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit 1 if anything differs.")
    ] = False,
    html: Html = None,
    code: InCode = None,
    amounts: Amounts = False,
) -> None:
    """Show a redline between editions, dates, versions of a bill, or files.

    Example: `lawgit diff 114-219..119-100 12usc1841`
    """
    at_most_one({"--amounts": amounts, "--stat, --full or --html": bool(stat or full or html)})
    if second and is_file(first) and is_file(second):
        rows = lawgit.diff_files(first, second)
    elif second and (is_file(first) or is_file(second)):
        with Repository(repo_path, progress) as repo:
            rows = lawgit.diff(repo, _file_or_name(first), _file_or_name(second))
    elif second or ".." in first:
        old, dots, new = first.partition("..")
        with Repository(repo_path, progress) as repo:
            rows = (
                lawgit.diff(repo, old, new or None, second, notes=notes, code=code)
                if dots
                else lawgit.diff(repo, first, second, notes=notes)
            )
    else:
        raise LawgitError("diff takes A..B [NAME], NAME@A NAME@B, or two files.")
    if amounts:
        sums = lawgit.amount_changes(rows)
        out.show(sums, _AMOUNT_COLUMNS, exit_code=int(exit_code and bool(sums)))
    title = f"Changes: {first} {second or ''}".strip()
    differs = not all(row.typographic for row in rows)
    _show_redline(out, rows, title, stat, full, html, int(exit_code and differs))


def _file_or_name(name: str) -> Path | str:
    return Path(name) if os.path.isfile(name) else name


@command
def changes(
    repo: Repository,
    out: Output,
    law: Annotated[str, name_argument("A law, like PL115-97, or its short title.")],
    name: Annotated[str | None, name_argument("Only this title, chapter or section.")] = None,
    stat: Stat = False,
    full: Full = False,
    html: Html = None,
    amounts: Amounts = False,
) -> None:
    """Show what a law did to the Code, as a redline. Its text need not be held.

    Example: `lawgit changes PL115-97 26usc11`
    """
    at_most_one({"--amounts": amounts, "--stat, --full or --html": bool(stat or full or html)})
    rows = lawgit.changes(repo, law, name)
    if amounts:
        out.show(lawgit.amount_changes(rows), _AMOUNT_COLUMNS)
    title = f"Changes by {law} {name or ''}".strip()
    _show_redline(out, rows, title, stat, full, html, 0 if rows else NOTHING_FOUND)


def _show_redline(
    out: Output, rows: Rows[Any], title: str, stat: bool, full: bool, html: Path | None, code: int
) -> None:
    from lawgit.views.texts import redline_text

    if html:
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
            "typographic",
            "basis",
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
    words: Annotated[
        bool, typer.Option("--words", help="Name the law behind each run of words.")
    ] = False,
    origin: Annotated[
        bool, typer.Option("--origin", help="Go on to the first bill that had each provision.")
    ] = False,
    code: InCode = None,
) -> None:
    """Name the law that wrote each provision of a section, or brought a term into each title.

    Example: `lawgit blame whistleblower`
    """
    at_most_one(
        {
            "--words": words,
            "--origin": origin,
            "--term or --notes": (words or origin) and (term or notes),
        }
    )
    if words:
        from lawgit.views.blame import runs_text

        out.show(
            lawgit.blame_words(repo, what, at=at),
            as_text=(lambda shown: runs_text(shown, out.colour))
            if out.is_terminal or out.colour
            else None,
        )
    if origin:
        sources = lawgit.blame_origin(repo, what, at=at)
        out.show(
            sources,
            _with_section(
                sources,
                (
                    "provision",
                    "law",
                    "source",
                    "source_version",
                    "source_sponsor",
                    "source_date",
                    "text",
                ),
            ),
        )
    answer = lawgit.blame_term if term else lawgit.blame
    rows: Rows[Any] = answer(repo, what, at=at, notes=notes, code=code)
    if rows.row_type is lawgit.TermOrigin:
        if out.is_for_a_person:
            rows.sort(key=lambda row: row.enacted or row.date)
        seen = ("edition",) if code not in (None, "usc") else ()
        last = ("first_section", "basis", "count", "law_name")
        out.show(rows, ("title", *seen, "law", "enacted", *last))
    if code_of(what) == CFR:
        out.show(
            rows, _with_section(rows, ("provision", "edition", "law", "enacted", "laws", "text"))
        )
    out.show(
        rows,
        _with_section(
            rows, ("provision", "law", "enacted", "law_name", "sponsor", "doubtful_laws", "text")
        ),
    )


def _with_section(rows: Rows[Any], columns: tuple[str, ...]) -> tuple[str, ...]:
    return ("section", *columns) if len({row.section for row in rows}) > 1 else columns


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
    code: InCode = None,
) -> None:
    """Find the provisions that hold a word or phrase.

    Example: `lawgit grep "systemic risk" title12`
    """
    rows = lawgit.grep(repo, phrase, name, at=at, notes=notes, code=code)
    out.show(rows, ("name", "provision", "text"))
