"""apply, pending, conflicts and drafts."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

import lawgit
from lawgit.cli.options import Html, command, edition_option, name_argument
from lawgit.cli.output import NOTHING_FOUND, PARTIAL, Output, warn
from lawgit.errors import LawgitError
from lawgit.store.repository import Repository


def _print_file(path: Path | None) -> Path | None:
    """Refused before the work that it would show."""
    if path is None:
        return None
    if path.suffix.lower() not in (".docx", ".pdf", ".html"):
        raise LawgitError(f"{path}: a print's name must end in .docx, .pdf or .html.")
    if not path.parent.is_dir():
        raise LawgitError(f"{path}: there is no folder {path.parent}.")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise LawgitError(f"{path} cannot be written. Give --print another file.")
    return path


@command
def apply(
    repo: Repository,
    out: Output,
    names: Annotated[
        list[str], name_argument("Bills, laws or their files, in order; - for stdin.")
    ],
    at: Annotated[
        str | None,
        edition_option("--at", "Default: the last edition before a law; for a bill, the newest."),
    ] = None,
    branch: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="Store the result as an unofficial edition."),
    ] = None,
    against: Annotated[
        str | None,
        edition_option("--check", "Compare the result with a later edition."),
    ] = None,
    stat: Annotated[
        bool, typer.Option("--stat", help="List the instructions instead of the redline.")
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Also print the provisions that did not change.")
    ] = False,
    verbatim: Annotated[
        bool,
        typer.Option(
            "--verbatim", help="Keep the bill's words, where the codifiers would reword them."
        ),
    ] = False,
    in_force: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Hold back what has not taken effect by this day."),
    ] = None,
    html: Html = None,
    print_file: Annotated[
        Path | None,
        typer.Option(
            "--print",
            metavar="FILE",
            callback=_print_file,
            help="Write the changes in existing law as a .docx, .pdf or .html.",
        ),
    ] = None,
    style: Annotated[
        Literal["tracked", "committee"] | None,
        typer.Option(help="The marks in the print. Default: tracked in a .docx, else committee."),
    ] = None,
) -> None:
    """Show what bills would do to the Code, by carrying out their amendments.

    Example: `lawgit apply PL113-66 --html changes.html`
    """
    from lawgit.amend.check import check, later_edition
    from lawgit.views import amendments

    if style and not print_file:
        raise LawgitError("--style is the style of a print. Give --print FILE too.")
    others = [os.path.realpath(other) for other in (*names, html) if other]
    if print_file and os.path.realpath(print_file) in others:
        raise LawgitError(f"--print would overwrite {print_file}. Give it a file of its own.")
    if against:
        later_edition(repo, against)
    result = lawgit.apply(repo, *names, at=at, branch=branch, verbatim=verbatim, in_force=in_force)
    if print_file:
        format = print_file.suffix.lower().removeprefix(".")
        print_file.write_bytes(lawgit.comparative_print(result, format, style=style, full=full))
    if html:
        html.write_text(lawgit.apply_page(result, full=full), encoding="utf-8")
    if against:
        checked = check(result, against)
        checked.warnings.append(amendments.check_summary(checked))
        columns = ("section", "result", "change", "applied", "failed", "other_laws")
        out.show(checked, columns)
    if stat or out.format:
        result.warnings.extend(amendments.summary_lines(result))
        out.show(result, ("source", "target", "action", "status", "reason", "warnings"))
    if html or print_file:
        result.warnings.extend(amendments.summary_lines(result))
    else:
        out.write(amendments.application_text(result, out.limit, out.colour, full))
    warn(result.warnings)
    raise typer.Exit(PARTIAL if result.partial else 0 if result else NOTHING_FOUND)


@command
def pending(
    repo: Repository,
    out: Output,
    name: Annotated[str, name_argument("A section, chapter, title or Act.")],
    congress: Annotated[
        int | None, typer.Option(metavar="N", help="Only the bills of this Congress.")
    ] = None,
) -> None:
    """List the instructions in the bills held that would amend a part of the Code.

    Example: `lawgit pending 26usc45`
    """
    columns = ("source", "target", "action", "date", "sponsor", "title")
    out.show(lawgit.pending(repo, name, congress), columns)


@command
def conflicts(
    repo: Repository,
    out: Output,
    names: Annotated[list[str], name_argument("Two or more bills, or their files.")],
    at: Annotated[
        str | None, edition_option("--at", "Default: as for `apply` of the first bill.")
    ] = None,
) -> None:
    """List where bills strike the same words, take one label, or undo each other.

    Example: `lawgit conflicts 113hr1 113s2`
    """
    out.show(lawgit.conflicts(repo, *names, at=at))


@command
def drafts(
    repo: Repository,
    out: Output,
    delete: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Delete this draft, and list only it.")
    ] = None,
) -> None:
    """List the drafts that `apply --branch` stored, or delete one.

    Example: `lawgit drafts --delete ponds`
    """
    out.show(lawgit.drafts(repo) if delete is None else lawgit.delete_draft(repo, delete))
