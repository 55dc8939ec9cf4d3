"""fetch."""

from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import Replace, command
from lawgit.cli.output import PARTIAL, Output, warn
from lawgit.work import Progress


@command
def fetch(
    repo_path: str | None,
    out: Output,
    progress: Progress,
    names: Annotated[list[str] | None, typer.Argument(help="What to fetch.")] = None,
    edition: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL", help="A year or a release point. Repeatable."),
    ] = None,
    all_editions: Annotated[
        bool, typer.Option("--all-editions", help="Every year and release point.")
    ] = False,
    congress: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="All bills of a Congress, or its reports or tables."),
    ] = None,
    mirror: Annotated[
        str | None,
        typer.Option(metavar="URL", help="In place of the official sites. Or set LAWGIT_MIRROR."),
    ] = None,
    per_minute: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Requests a minute. Default: 120; a mirror is not paced."
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say how much it would download.")
    ] = False,
    replace: Replace = False,
) -> None:
    """Download from the official sites, and import.

    Takes `code`, a title, a title or part of the CFR (`"12 CFR"`), a bill, a law, a committee
    report (`CRPT-118srpt207`), a Statute Compilation (`COMPS-1656`), `table3`, `classification`,
    `popular-names`, `members` and `districts`; and with `--congress`, `appropriations` for its
    appropriations reports. Running it again brings only what is new.

    Example: `lawgit fetch title12 --all-editions`
    """
    rows = lawgit.fetch(
        names or [],
        repo_path,
        editions=edition or [],
        all_editions=all_editions,
        congress=congress,
        mirror=mirror,
        per_minute=per_minute,
        replace=replace,
        dry_run=dry_run,
        progress=progress,
        announce=lambda message: warn([message]),
    )
    if not (rows or rows.partial or dry_run):
        rows.warnings.append("nothing new")
    out.show(rows, exit_code=PARTIAL if rows.partial else 0)
