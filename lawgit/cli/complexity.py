"""complexity."""

from typing import Annotated

import typer

from lawgit.cli.options import At, command
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.store.repository import Repository


@command
def complexity(
    repo: Repository,
    out: Output,
    names: Annotated[
        list[str] | None, typer.Argument(help="Laws, bills, titles or sections.")
    ] = None,
    sections: Annotated[bool, typer.Option("--sections", help="Rank their sections.")] = False,
    congress: Annotated[
        int | None, typer.Option(metavar="N", help="Rank the laws of a Congress.")
    ] = None,
    at: At = None,
) -> None:
    """Count the words and conditionals of a law, bill, title or section.

    Example: `lawgit complexity PL111-148`
    """
    from lawgit.analysis.complexity import complexity, congress_complexity

    if bool(names) == bool(congress):
        raise LawgitError("give names, like PL111-148, or else --congress N.")
    rows = (
        congress_complexity(repo, congress)
        if congress
        else complexity(repo, *names or [], at=at, sections=sections)
    )
    is_ranking = sections or bool(congress)
    columns = ("name", "words", "conditionals", "per_1000_words", "strict_conditionals")
    out.show(rows, (*columns, "heading" if is_ranking else "by_term"), ranking=is_ranking)
