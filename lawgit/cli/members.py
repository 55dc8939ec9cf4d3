"""member."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import lawgit
from lawgit.cli.options import command
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.store.repository import Repository

_BILL = ("bill", "date", "fate", "law", "enacted_in", "share", "title", "introduced_as")
_RANK = (
    "member",
    "party",
    "bills",
    "laws",
    "vehicles",
    "inside_others",
    "anywhere",
    "partly",
    "words",
)


@command
def member(
    repo: Repository,
    out: Output,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]", help="A surname, with a first name or state; or a Bioguide id."
        ),
    ] = None,
    congress: Annotated[
        int | None,
        typer.Option(metavar="N", help="Rank a Congress's members. With a name, only its bills."),
    ] = None,
    by: Annotated[
        Literal["anywhere", "alone"] | None,
        typer.Option(case_sensitive=False, help="Rank by bills enacted anywhere, or on their own."),
    ] = None,
    reference: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Lists of members, for parties. Default: those fetched."),
    ] = None,
) -> None:
    """List a member's bills and what became of each, counting text enacted inside other bills.

    Example: `lawgit member Hultgren`
    """
    if words and by:
        raise LawgitError("--by ranks the members of a Congress. Give it with no name.")
    if words:
        name = " ".join(words)
        out.show(
            lawgit.member_bills(repo, name, congress=congress, reference=reference or ()), _BILL
        )
    if congress is None:
        raise LawgitError("give a member's name, like Hultgren, or else --congress N.")
    by = by or "anywhere"
    rows = lawgit.rank_members(repo, congress, by=by, reference=reference or ())
    out.show(rows, (f"rank_{by}", *_RANK), ranking=True)
