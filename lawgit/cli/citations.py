"""refs, authority, impact, core, pagerank, graph and similar."""

from pathlib import Path
from typing import Annotated

import typer

import lawgit
from lawgit.cli.options import At, ByLevel, InCode, Plot, command, name_argument
from lawgit.cli.output import NOTHING_FOUND, Output, warn
from lawgit.errors import LawgitError
from lawgit.store.repository import Repository

Group = Annotated[str | None, name_argument("A title, law or bill. Default: the Code.")]


@command
def refs(
    repo: Repository,
    out: Output,
    name: Annotated[str | None, name_argument("A section, title, bill or law.")] = None,
    broken: Annotated[
        bool, typer.Option("--broken", help="Only citations of repealed or missing sections.")
    ] = False,
    chapters: Annotated[
        bool, typer.Option("--chapters", help="Also the chapters that it cites.")
    ] = False,
    at: At = None,
    code: InCode = None,
) -> None:
    """List the citations out of and into a section, or the broken ones.

    Example: `lawgit refs 37usc329`
    """
    if broken:
        rows = lawgit.broken_refs(repo, name, at=at, code=code)
    elif name:
        rows = lawgit.refs(repo, name, at=at, chapters=chapters, code=code)
    else:
        raise LawgitError("give a section, like 37usc329, or --broken.")
    details = ("status", "inferred") if broken else ("kind",)
    out.show(rows, ("source", "provision", "target", *details, "text"))


@command
def authority(
    repo: Repository,
    out: Output,
    name: Annotated[str, name_argument("A part or title of the CFR; or a section, Act or law.")],
    at: At = None,
) -> None:
    """List the statutes that a regulation rests on, or the parts that rest on a statute.

    Example: `lawgit authority "12 CFR part 1026"`
    """
    rows = lawgit.authority(repo, name, at=at)
    out.show(rows, ("part", "section", "text", "status", "moved_to", "within"))


@command
def impact(
    repo: Repository,
    out: Output,
    name: Annotated[str, name_argument("A section, law or bill.")],
    depth: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Follow at most N citations.")
    ] = None,
    at: At = None,
    code: InCode = None,
) -> None:
    """List the sections that a change reaches through chains of citations.

    Example: `lawgit impact 37usc303a --depth 2`
    """
    rows = lawgit.impact(repo, name, at=at, depth=depth, code=code)
    out.show(rows, ("section", "depth", "via", "heading"), ranking=True)


@command
def core(
    repo: Repository,
    out: Output,
    name: Group = None,
    titles: Annotated[bool, typer.Option("--titles", help="Rank the titles' cores.")] = False,
    at: At = None,
    code: InCode = None,
    plot: Plot = None,
) -> None:
    """List the largest group of sections that all cite each other, directly or not.

    Example: `lawgit core title12 --plot core.png`
    """
    if titles:
        if name:
            raise LawgitError(f"give {name} or --titles, not both.")
        sizes = lawgit.title_cores(repo, at=at, code=code)
        if plot:
            lawgit.plot_title_cores(sizes).savefig(plot)
        out.show(sizes, ("title", "size", "sections", "heading"), ranking=True)
    else:
        rows = lawgit.core(repo, name, at=at, code=code)
        _plot_network(repo, name, at, code, plot)
        out.show(rows, ("section", "heading"))


@command
def pagerank(
    repo: Repository,
    out: Output,
    name: Group = None,
    at: At = None,
    plot: Plot = None,
    code: InCode = None,
) -> None:
    """Rank sections by how much the rest of the law leans on them.

    Example: `lawgit pagerank title26`
    """
    rows = lawgit.pagerank(repo, name, at=at, code=code)
    _plot_network(repo, name, at, code, plot)
    out.show(rows, ("section", "score", "cited_by", "heading"), ranking=True)


@command
def graph(
    repo: Repository,
    out: Output,
    name: Annotated[
        str | None, name_argument("A title, law, bill or section. Default: the Code.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="A .graphml, .gexf, .dot or .csv."),
    ] = None,
    at: At = None,
    code: InCode = None,
    plot: Plot = None,
    by: ByLevel = None,
) -> None:
    """Export or draw the graph of citations; by chapter, list its communities too.

    Example: `lawgit graph title12 -o title12.graphml`
    """
    from lawgit.views.graph_files import graph_writer

    by = by or "section"
    if not output and not plot and by == "section":
        raise LawgitError(
            "give -o FILE (.graphml, .gexf, .dot or .csv), --plot FILE, or --by chapter."
        )
    write = graph_writer(output) if output else None
    network = lawgit.citation_graph(repo, name, at=at, code=code, by=by)
    if write:
        write(network)
    if plot:
        lawgit.plot_network(network).savefig(plot)
    size = f"{len(network):,} {by}(s), {network.number_of_edges():,} edge(s)"
    if by != "section":
        rows = lawgit.communities(network)
        rows.warnings.append(f"{size}; modularity {network.graph['modularity']}")
        out.show(rows, ("community", "name", "words", "edges_out", "edges_in", "heading"))
    warn([*network.graph["warnings"], size])
    raise typer.Exit(0 if network else NOTHING_FOUND)


@command
def similar(
    repo: Repository,
    out: Output,
    name: Annotated[str, name_argument("A law or bill.")],
    at: At = None,
    plot: Plot = None,
) -> None:
    """Rank the laws that touched the same sections of the Code.

    Example: `lawgit similar Dodd-Frank`
    """
    rows = lawgit.similar(repo, name, at=at)
    if plot:
        lawgit.plot_similar(repo, name, at=at).savefig(plot)
    out.show(rows, ("law", "jaccard", "shared", "code_sections", "name"), ranking=True)


def _plot_network(
    repo: Repository, name: str | None, at: str | None, code: str | None, path: Path | None
) -> None:
    if path:
        lawgit.plot_network(lawgit.citation_graph(repo, name, at=at, code=code)).savefig(path)
