"""complexity."""

import re
from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import At, Plot, command, name_argument
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.store.repository import Repository


@command
def complexity(
    repo: Repository,
    out: Output,
    names: Annotated[
        list[str] | None, name_argument("Laws, bills, drafts' files, titles or sections.")
    ] = None,
    sections: Annotated[bool, typer.Option("--sections", help="Rank their sections.")] = False,
    congress: Annotated[
        str | None, typer.Option(metavar="N", help="Rank the laws of a Congress, or of 104..112.")
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="MEASURE", help="Rank a Congress by words, coupling, core…"),
    ] = None,
    distribution: Annotated[
        bool, typer.Option("--distribution", help="Sum up each measure over a Congress.")
    ] = False,
    at: At = None,
    plot: Plot = None,
) -> None:
    """Count the words and conditionals of a law, bill, title or section, and a law's coupling.

    Example: `lawgit complexity PL111-148`
    """
    if bool(names) == bool(congress):
        raise LawgitError("give names, like PL111-148, or else --congress N.")
    counts = ("name", "words", "conditionals", "per_1000_words")
    coupling = ("code_sections", "coupling", "core")
    if not congress:
        if by or distribution or plot:
            raise LawgitError("--by, --distribution and --plot go with --congress N.")
        rows = lawgit.complexity(repo, *names or [], at=at, sections=sections)
        last = "heading" if sections else "by_term"
        out.show(rows, (*counts, "strict_conditionals", *coupling, last), ranking=sections)
    laws = lawgit.congress_complexity(repo, *_congresses(congress), at=at, by=by or "conditionals")
    every = laws  # A distribution also takes in the laws that only credits tell of.
    if plot or distribution:
        every = lawgit.congress_complexity(repo, *_congresses(congress), at=at, by="coupling")
    if plot:
        lawgit.plot_distributions(every).savefig(plot)
    summary = lawgit.distributions(every if distribution else laws)
    if distribution:
        out.show(summary)
    laws.warnings += [
        f"{row.measure}: median {row.median:,}, 90th percentile {row.percentile_90:,}, "
        f"maximum {row.maximum:,} ({row.highest})"
        for row in summary
    ]
    out.show(laws, (*counts, *coupling, "heading"), ranking=True)


def _congresses(typed: str) -> tuple[int, int | None]:
    number = r"(\d{1,3})(?:st|nd|rd|th|d)?"
    match = re.fullmatch(rf"{number}(?:(?:\.\.|[-–]){number})?", "".join(typed.lower().split()))
    if not match:
        raise LawgitError(f"{typed!r} is no Congress. Write it like 111, or 104..112.")
    return int(match[1]), int(match[2]) if match[2] else None
