"""The parts that reports on different things have in common."""

from lawgit.analysis.complexity import complexity
from lawgit.analysis.network import citation_graph, pagerank
from lawgit.analysis.refs import broken_refs, refs
from lawgit.model.codes import USC
from lawgit.names.editions import find_edition
from lawgit.names.in_words import edition_in_words
from lawgit.report import answers
from lawgit.report.parts import picture
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import question
from lawgit.views.html.blocks import Blocks, Missing, Note, caveats
from lawgit.views.html.tables import facts, table
from lawgit.views.network_plots import plot_network


def whole_code(repo: Repository, at: str | None) -> Blocks:
    """Says so if an answer over the Code rests on a few of its titles."""
    edition = find_edition(repo, at)
    held = sum(bool(title.tree) for title in repo.titles_at(edition).values())
    if repo.code == USC and held < USC.fewest_titles:
        fetch = f"lawgit fetch code --edition {edition.base or edition.label}"
        yield Missing(f"Only {held} title(s) of the Code are held. Get the rest with `{fetch}`.")


def no_history(title: str) -> Missing:
    fetch = question("fetch", title, all_editions=True)
    return Missing(f"No earlier text of {title} is held. Get any with `{fetch}`.")


def complex_sections(repo: Repository, name: str, at: str | None) -> Blocks:
    yield from table(
        complexity(repo, name, at=at, sections=True),
        "name heading words conditionals per_1000_words",
        question("complexity", name, sections=True, at=at),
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
        yield picture(f"The citations within {name}", plot_network(graph))
        in_core = graph.nodes(data="core")
        yield from table(
            list(pagerank(repo, name, at=at)),
            "section heading score cited_by core",
            question("pagerank", name, at=at),
            cells={"core": lambda row: in_core[row.section]},
        )


def neighbourhood(repo: Repository, name: str, at: str) -> Blocks:
    """A section's citations, drawn and listed."""
    graph = citation_graph(repo, name, at=at)
    if graph.number_of_edges():
        yield picture(f"{name} and its neighbours", plot_network(graph))
    rows, source = refs(repo, name, at=at), question("refs", name, at=at)
    yield Note("It cites:")
    yield from answers.cited_table(repo, rows, source)
    yield Note("It is cited by:")
    yield from answers.citing_table(repo, rows, source)


def step_label(old: Edition, new: Edition) -> str:
    return f"Redline, from {edition_in_words(old)} to {edition_in_words(new)}"


def broken_citations(repo: Repository, name: str, at: str | None) -> Blocks:
    yield from whole_code(repo, at)
    yield from answers.cited_table(
        repo,
        broken_refs(repo, name, at=at),
        question("refs", name, broken=True, at=at),
        "No citation of a repealed or missing section was found.",
    )
