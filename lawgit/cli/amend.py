"""apply and drafts."""

from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import Html, command, edition_option, name_argument
from lawgit.cli.output import NOTHING_FOUND, PARTIAL, Output, warn
from lawgit.store.repository import Repository


@command
def apply(
    repo: Repository,
    out: Output,
    names: Annotated[list[str], name_argument("Bills, laws or their files, in order.")],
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
    html: Html = None,
) -> None:
    """Show what bills would do to the Code, by carrying out their amendments.

    Example: `lawgit apply PL113-66 --html changes.html`
    """
    from lawgit.amend.check import check, later_edition
    from lawgit.views import amendments

    if against:
        later_edition(repo, against)
    result = lawgit.apply(repo, *names, at=at, branch=branch)
    if html:
        html.write_text(amendments.apply_page(result, full=full), encoding="utf-8")
    if against:
        checked = check(result, against)
        checked.warnings.append(amendments.check_summary(checked))
        columns = ("section", "result", "change", "applied", "failed", "other_laws")
        out.show(checked, columns)
    if stat or out.format:
        result.warnings.extend(amendments.summary_lines(result))
        out.show(result, ("source", "target", "action", "status", "reason"))
    if html:
        result.warnings.extend(amendments.summary_lines(result))
    else:
        out.write(amendments.application_text(result, out.limit, out.colour, full))
    warn(result.warnings)
    raise typer.Exit(PARTIAL if result.partial else 0 if result else NOTHING_FOUND)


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
