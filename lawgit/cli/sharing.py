"""pull and bundle."""

from pathlib import Path
from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import Replace, command
from lawgit.cli.output import PARTIAL, Output
from lawgit.store.repository import Repository
from lawgit.work import Progress


@command
def pull(
    repo_path: str | None,
    out: Output,
    progress: Progress,
    source: Annotated[str, typer.Argument(help="A law repository: its path, URL or bundle.")],
    replace: Replace = False,
) -> None:
    """Merge another law repository into yours, as if you had imported its files.

    The better format wins, then the newer reader. Drafts do not travel.

    Example: `lawgit pull law.bundle`
    """
    rows = lawgit.pull(source, repo_path, replace=replace, progress=progress)
    if not rows and not rows.partial:
        rows.warnings.append("nothing new")
    out.show(rows, exit_code=PARTIAL if rows.partial else 0)


@command
def bundle(
    repo: Repository, file: Annotated[Path, typer.Argument(help="The file to write.")]
) -> None:
    """Write the repository, without its drafts, as one file that `pull` reads.

    Example: `lawgit bundle law.bundle`
    """
    lawgit.bundle(repo, file)
