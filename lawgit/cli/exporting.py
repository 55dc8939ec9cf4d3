"""export."""

from pathlib import Path
from typing import Annotated

import typer

import lawgit
from lawgit.cli.help import Command
from lawgit.cli.options import command, name_argument
from lawgit.cli.output import Output
from lawgit.store.repository import Repository

export = typer.Typer(help="Write the law in a form for other tools.", no_args_is_help=True)


@export.command(cls=Command)
@command
def git(
    repo: Repository,
    out: Output,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    names: Annotated[
        list[str] | None, name_argument("Titles, chapters, Acts or sections. Default: the Code.")
    ] = None,
) -> None:
    """Write an ordinary git repository with a commit for each law.

    Example: `lawgit export git telecom title47`
    """
    out.show(lawgit.export_git(repo, folder, *names or []))


@export.command(cls=Command)
@command
def tables(
    repo: Repository,
    out: Output,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    names: Annotated[
        list[str] | None, name_argument("Titles, chapters, Acts or sections. Default: all held.")
    ] = None,
) -> None:
    """Write sections by edition, citations, laws and bills as Parquet files.

    Example: `lawgit export tables panel title12 title15`
    """
    out.show(lawgit.export_tables(repo, folder, *names or []))
