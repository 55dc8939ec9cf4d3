"""report."""

from pathlib import Path
from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import At, command, name_argument
from lawgit.cli.output import warn
from lawgit.store.repository import Repository


@command
def report(
    repo: Repository,
    name: Annotated[str, name_argument("A title, section, law or bill.")],
    html: Annotated[Path, typer.Option("--html", metavar="FILE", help="The page to write.")],
    at: At = None,
) -> None:
    """Put everything known about a title, section, law or bill on one self-contained page.

    Example: `lawgit report Dodd-Frank --html dodd-frank.html`
    """
    warn(lawgit.write_report(repo, name, html, at=at))
