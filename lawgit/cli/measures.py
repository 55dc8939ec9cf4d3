"""measures."""

from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import At, ByLevel, InCode, command, name_argument
from lawgit.cli.output import Output
from lawgit.store.repository import Repository


@command
def measures(
    repo: Repository,
    out: Output,
    name: Annotated[
        str | None, name_argument("A title, chapter, Act or section. Default: every title.")
    ] = None,
    by: ByLevel = None,
    all_editions: Annotated[
        bool, typer.Option("--all-editions", help="A row in each edition that supplied it.")
    ] = False,
    at: At = None,
    code: InCode = None,
) -> None:
    """Measure size, depth, entropy, restrictions, readability and citations.

    Example: `lawgit measures title12 --by chapter`
    """
    rows = lawgit.measures(repo, name, by=by, all_editions=all_editions, at=at, code=code)
    out.show(rows, rows.columns[: rows.columns.index("core") + 1])
