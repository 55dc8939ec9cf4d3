"""`core`, `pagerank`, `impact` and `graph`: the shape of the citations between sections."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lawgit.analysis.code_graph import EDGE_KINDS, largest_cycle_group
from lawgit.analysis.scope import CODE, SECTION, Scope, find_scope
from lawgit.errors import UnknownName
from lawgit.model.codes import SectionId
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.rows import Rows
from lawgit.store.derived import Table
from lawgit.store.repository import Location, Repository, opened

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


class _Rank(NamedTuple):
    title: str
    number: str
    score: float
    cited_by: int


_RANKS = Table("rank", _Rank, __name__)


def core(repo: Location, name: Name | None = None, *, at: Point | None = None) -> Rows[CoreSection]:
    """The largest group of sections that all reach each other: in the Code, a title or a law."""
    scope = _group(opened(repo), name, at)
    graph, warnings = scope.graph, scope.warnings
    found = graph.core if scope.kind == CODE else graph.core_among(scope.sections)
    if not found:
        warnings.append(f"{scope.name} has no core: no two of its sections reach each other")
    rows = (CoreSection(str(each), graph.heading(each), graph.observed(each)) for each in found)
    return Rows(CoreSection, rows, warnings)


def title_cores(repo: Location, *, at: Point | None = None) -> Rows[TitleCore]:
    """The size of each title's own core, largest first."""
    scope = find_scope(opened(repo), None, at)
    rows = [
        TitleCore(
            title=title,
            size=len(scope.graph.core_among(scope.graph.sections_of(title))),
            sections=held.sections,
            heading=held.heading,
            observed=held.edition,
        )
        for title, held in scope.graph.titles.items()
        if held.tree
    ]
    return Rows(TitleCore, sorted(rows, key=lambda row: -row.size), scope.warnings)


def pagerank(
    repo: Location, name: Name | None = None, *, at: Point | None = None
) -> Rows[RankedSection]:
    """The live sections of the Code, a title or a law, by the citations among them."""
    scope = _group(opened(repo), name, at)
    graph, rank = scope.graph, partial(_ranks, scope)
    ranks = _RANKS.rows(graph.repo, graph.edition.commit, rank) if scope.kind == CODE else rank()
    rows = []
    for title, number, score, cited_by in ranks:
        each = SectionId(title, number)
        rows.append(
            RankedSection(str(each), graph.heading(each), score, cited_by, graph.observed(each))
        )
    return Rows(RankedSection, rows, scope.warnings + ([] if rows else [_no_citations(scope)]))


def impact(
    repo: Location, name: Name, *, at: Point | None = None, depth: int | None = None
) -> Rows[Dependent]:
    """The sections that a change reaches, in at most `depth` citations, nearest first."""
    scope = find_scope(opened(repo), name, at)
    graph = scope.graph
    citing = defaultdict(list)
    for source, targets in graph.edges.items():
        for target in targets:
            citing[target].append(source)
    chains: dict[SectionId, tuple[str, ...]] = dict.fromkeys(scope.sections, ())
    queue = list(scope.sections)
    for via in queue:
        if depth is None or len(chains[via]) < depth:
            reached = [source for source in citing[via] if source not in chains]
            chains |= dict.fromkeys(reached, (str(via), *chains[via]))
            queue += reached
    rows = [
        Dependent(str(each), len(chain), chain[0], chain, graph.heading(each), graph.observed(each))
        for each in graph.edges
        if (chain := chains.get(each))
    ]
    rows.sort(key=lambda row: row.depth)
    return Rows(Dependent, rows, scope.whole_warnings + scope.code_warnings)


def citation_graph(
    repo: Location, name: Name | None = None, *, at: Point | None = None
) -> networkx.DiGraph:
    """The live sections of the Code, a title or a law; for a section, it and its neighbours.

    Nodes have `title`, `heading` and `core`. Edges have `count`, and the `provision` and `text` of
    their first citation. The graph has `name`, `edition` and `warnings`.
    """
    from networkx import relabel_nodes

    scope = find_scope(opened(repo), name, at)
    graph, sections, warnings = scope.graph, scope.sections, scope.whole_warnings
    if scope.kind == SECTION:
        citing = [source for source, targets in graph.edges.items() if sections[0] in targets]
        sections = [*sections, *citing, *graph.edges.get(sections[0], [])]
    network = graph.network(sections)
    in_core = set(largest_cycle_group(network))
    for section, details in network.nodes.items():
        details.update(title=section.title, heading=graph.heading(section), core=section in in_core)
    for source, link in graph.links_from(network):
        if link.kind in EDGE_KINDS and network.has_edge(source, link.target):
            edge = network.edges[source, link.target]
            if not edge:
                edge.update(count=0, provision=link.cited.provision, text=link.cited.text)
            edge["count"] += 1
    if not network.number_of_edges():
        warnings.append(_no_citations(scope))
    network.graph.update(name=scope.name, edition=graph.edition.label, warnings=warnings)
    return relabel_nodes(network, str)


def _ranks(scope: Scope) -> list[_Rank]:
    """The PageRank of each section in the scope, highest first."""
    import networkx

    network = scope.graph.network(scope.sections)
    if not network.number_of_edges():
        return []
    # networkx multiplies `tol` by the number of nodes, so its default is too coarse for the Code.
    scores = networkx.pagerank(network, DAMPING, max_iter=500, tol=1e-9 / len(network))
    ranks = [
        _Rank(each.title, each.number, float(f"{scores[each]:.6g}"), citing)
        for each, citing in network.in_degree
    ]
    return sorted(ranks, key=lambda rank: -rank.score)


def _group(repo: Repository, name: Name | None, at: Point | None) -> Scope:
    scope = find_scope(repo, name, at)
    if scope.kind == SECTION:
        raise UnknownName(f"{scope.name} is one section. Give a title or a law, or try `refs`.")
    return scope


def _no_citations(scope: Scope) -> str:
    return f"no section of {scope.name} cites another of its sections"
