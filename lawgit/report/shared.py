"""The parts that reports on different things have in common."""

from types import SimpleNamespace

from lawgit.analysis.complexity import complexity
from lawgit.analysis.network import citation_graph, pagerank
from lawgit.analysis.refs import broken_refs
from lawgit.model.codes import USC
from lawgit.names.editions import find_edition
from lawgit.report.blocks import (
    Blocks,
    Missing,
    Note,
    caveats,
    command,
    facts,
    picture,
    table,
)
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.views.network_plots import plot_network


def whole_code(repo: Repository, at: str | None) -> Blocks:
    """Says so if an answer over the Code rests on a few of its titles."""
    edition = find_edition(repo, at)
    held = sum(bool(title.tree) for title in repo.titles_at(edition).values())
    if repo.code == USC and held < USC.fewest_titles:
        fetch = f"lawgit fetch code --edition {edition.base or edition.label}"
        yield Missing(f"Only {held} title(s) of the Code are held. Get the rest with `{fetch}`.")


def no_history(title: str) -> Missing:
    fetch = command("fetch", title, "--all-editions")
    return Missing(f"No earlier text of {title} is held. Get any with `{fetch}`.")


def complex_sections(repo: Repository, name: str, at: str | None) -> Blocks:
    yield Note("Conditionals are words such as “if”, “unless” and “except”.")
    yield from table(
        complexity(repo, name, at=at, sections=True),
        "name heading words conditionals per_1000_words",
        command("complexity", name, "--sections", at=at),
    )


def network(repo: Repository, name: str, at: str | None) -> Blocks:
    graph = citation_graph(repo, name, at=at)
    yield from caveats(graph.graph["warnings"])
    if graph.number_of_edges():
        yield facts(
            {
                "sections": len(graph),
                "citations between them": graph.number_of_edges(),
                "sections in their core": sum(in_core for _, in_core in graph.nodes(data="core")),
            }
        )
        yield Note(
            "A core is the largest group of sections that all reach each other by citations."
        )
        yield picture(f"The citations within {name}", plot_network(graph))
        in_core = graph.nodes(data="core")
        rows = (
            SimpleNamespace(**vars(r), core=in_core[r.section]) for r in pagerank(repo, name, at=at)
        )
        yield from table(
            Rows(SimpleNamespace, rows),
            "section heading score cited_by core",
            command("pagerank", name, at=at),
        )


def broken_citations(repo: Repository, name: str, at: str | None) -> Blocks:
    yield from whole_code(repo, at)
    yield from table(
        broken_refs(repo, name, at=at),
        "source provision target status text",
        command("refs", name, "--broken", at=at),
        "No citation of a repealed or missing section was found.",
    )
