"""`core`, `pagerank`, `impact` and `graph`: the shape of the citations between sections."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from lawgit.analysis.code_graph import EDGE_KINDS, CodeGraph, largest_cycle_group
from lawgit.analysis.scope import CODE, SECTION, Scope, find_scope
from lawgit.errors import UnknownName
from lawgit.history.editions import find_edition
from lawgit.rows import Rows
from lawgit.store import derived
from lawgit.store.repository import Repository

if TYPE_CHECKING:
    import networkx

DAMPING = 0.85


@dataclass(frozen=True)
class CoreSection:
    section: str
    heading: str
    observed: str | None


@dataclass(frozen=True)
class TitleCore:
    """`size` of the title's live `sections` are in its core."""

    title: str
    size: int
    sections: int
    heading: str
    observed: str


@dataclass(frozen=True)
class RankedSection:
    """`cited_by` counts the sections, among those ranked, that cite this one."""

    section: str
    heading: str
    score: float
    cited_by: int
    observed: str | None


@dataclass(frozen=True)
class Dependent:
    """`section` cites `via`. `chain` is a shortest run of citations from `via` to the change."""

    section: str
    depth: int
    via: str
    chain: tuple[str, ...]
    heading: str
    observed: str | None


def core(repo: Repository, name: str | None = None, *, at: str | None = None) -> Rows[CoreSection]:
    """The largest group of sections that all reach each other: in the Code, a title or a law."""
    scope = _group(repo, name, at)
    graph = scope.graph
    names = graph.core if scope.kind == CODE else graph.core_among(scope.sections)
    rows = (CoreSection(n, graph.heading(n), graph.observed(n)) for n in names)
    none = [f"{scope.name} has no core: no two of its sections reach each other"] * (not names)
    return Rows(CoreSection, rows, scope.warnings + none)


def title_cores(repo: Repository, *, at: str | None = None) -> Rows[TitleCore]:
    """The size of each title's own core, largest first."""
    graph = CodeGraph(repo, find_edition(repo, at))
    rows = [
        TitleCore(
            title,
            len(graph.core_among(graph.sections_of(title))),
            held.sections,
            held.heading,
            held.edition,
        )
        for title, held in graph.titles.items()
        if held.tree
    ]
    return Rows(TitleCore, sorted(rows, key=lambda row: -row.size), graph.basis())


def pagerank(
    repo: Repository, name: str | None = None, *, at: str | None = None
) -> Rows[RankedSection]:
    """The live sections of the Code, a title or a law, by the citations among them."""
    scope = _group(repo, name, at)
    graph, rank = scope.graph, partial(_ranks, scope)
    ranks = derived.of_edition(repo, graph.edition, "ranks", rank) if scope.kind == CODE else rank()
    rows = (
        RankedSection(n, graph.heading(n), score, citing, graph.observed(n))
        for n, score, citing in ranks
    )
    return Rows(RankedSection, rows, scope.warnings + [_no_citations(scope)] * (not ranks))


def impact(
    repo: Repository, name: str, *, at: str | None = None, depth: int | None = None
) -> Rows[Dependent]:
    """The sections that a change reaches, in at most `depth` citations, nearest first."""
    scope = find_scope(repo, name, at)
    graph = scope.graph
    citing = defaultdict(list)
    for source, targets in graph.edges.items():
        for target in targets:
            citing[target].append(source)
    chains: dict[str, tuple[str, ...]] = dict.fromkeys(scope.sections, ())
    queue = list(scope.sections)
    for via in queue:
        if depth is None or len(chains[via]) < depth:
            reached = [source for source in citing[via] if source not in chains]
            chains |= dict.fromkeys(reached, (via, *chains[via]))
            queue += reached
    rows = [
        Dependent(n, len(chain), chain[0], chain, graph.heading(n), graph.observed(n))
        for n in graph.edges
        if (chain := chains.get(n))
    ]
    return Rows(
        Dependent, sorted(rows, key=lambda row: row.depth), scope.whole_warnings + graph.basis()
    )


def citation_graph(
    repo: Repository, name: str | None = None, *, at: str | None = None
) -> networkx.DiGraph:
    """The live sections of the Code, a title or a law; for a section, it and its neighbours.

    Nodes have `title`, `heading` and `core`. Edges have `count`, and the `provision` and `text` of
    their first citation. The graph has `name`, `edition` and `warnings`.
    """
    scope = find_scope(repo, name, at)
    graph, names = scope.graph, scope.sections
    if scope.kind == SECTION:
        citing = [source for source, targets in graph.edges.items() if scope.name in targets]
        names = [*names, *citing, *graph.edges.get(scope.name, [])]
    network = graph.network(names)
    in_core = set(largest_cycle_group(network))
    for section, details in network.nodes.items():
        node = graph.nodes[section]
        details.update(title=node.title, heading=node.heading, core=section in in_core)
    for source, link in graph.links_from(network):
        if link.kind in EDGE_KINDS and network.has_edge(source, link.target):
            edge = network.edges[source, link.target]
            if not edge:
                edge.update(count=0, provision=link.cited.provision, text=link.cited.text)
            edge["count"] += 1
    warnings = scope.whole_warnings + [_no_citations(scope)] * (not network.number_of_edges())
    network.graph.update(name=scope.name, edition=graph.edition.label, warnings=warnings)
    return network


def _ranks(scope: Scope) -> list[tuple[str, float, int]]:
    """Each section with its score and how many cite it, highest first."""
    import networkx

    network = scope.graph.network(scope.sections)
    if not network.number_of_edges():
        return []
    # networkx multiplies `tol` by the number of nodes, so its default is too coarse for the Code.
    scores = networkx.pagerank(network, DAMPING, max_iter=500, tol=1e-9 / len(network))
    ranks = [(name, float(f"{scores[name]:.6g}"), citing) for name, citing in network.in_degree]
    return sorted(ranks, key=lambda rank: -rank[1])


def _group(repo: Repository, name: str | None, at: str | None) -> Scope:
    scope = find_scope(repo, name, at)
    if scope.kind == SECTION:
        raise UnknownName(f"{scope.name} is one section. Give a title or a law, or try `refs`.")
    return scope


def _no_citations(scope: Scope) -> str:
    return f"no section of {scope.name} cites another of its sections"
