"""define."""

from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import At, InCode, command, name_argument
from lawgit.cli.output import Output
from lawgit.store.repository import Repository


@command
def define(
    repo: Repository,
    out: Output,
    term: Annotated[
        str, typer.Argument(help="A term; a trailing * matches prefixes. Or a section.")
    ],
    name: Annotated[
        str | None, name_argument("A section that uses it; or a title, chapter or Act to look in.")
    ] = None,
    at: At = None,
    code: InCode = None,
) -> None:
    """List a term's definitions with their scope, or those that govern a section.

    Example: `lawgit define bank 12usc1843`
    """
    rows = lawgit.define(repo, term, name, at=at, code=code)
    if out.is_for_a_person:
        from lawgit.views.definitions import definitions_text

        out.show(rows, as_text=lambda shown: definitions_text(shown, out.colour))
    out.show(rows)
