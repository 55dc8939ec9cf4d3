"""`core`, `pagerank` and `graph`: the shape of the citations between sections."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import EDGE_KINDS, Graph, largest_cycle_group
from lawgit.analysis.scope import CODE, SECTION, Scope, find_scope
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, SectionId, title_cell
from lawgit.names.codes import in_each_code, point_in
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


class _Rank(NamedTuple):
    title: str
    number: str
    code: str
    score: float
    cited_by: int


_RANKS = Table("rank", _Rank, __name__)


def core(
    repo: Location, name: Name | None = None, *, at: Point | None = None, code: str | None = None
) -> Rows[CoreSection]:
    """The largest group of sections that all reach each other: in a code, a title or a law."""
    scope = _group(opened(repo), name, at, code)
    graph, warnings = scope.graph, scope.warnings
    found = graph.core if scope.kind == CODE else graph.core_among(scope.sections)
    if not found:
        warnings.append(f"{scope.name} has no core: no two of its sections reach each other")
    rows = (CoreSection(str(each), graph.heading(each), graph.observed(each)) for each in found)
    return Rows(CoreSection, rows, warnings)


def title_cores(
    repo: Location, *, at: Point | None = None, code: str | None = None
) -> Rows[TitleCore]:
    """The size of the core of each title, or of each part of the CFR, largest first."""
    return in_each_code(repo, None, code, lambda own: _title_cores(own, point_in(own, at, code)))


def _title_cores(repo: Repository, at: Point | None) -> Rows[TitleCore]:
    scope = find_scope(repo, None, at, repo.code.abbreviation)
    graph, sections = scope.graph, defaultdict(list)
    for section, node in graph.nodes.items():
        sections[node.title].append(section)
    rows = [
        TitleCore(
            title=title_cell(title),
            size=len(graph.core_among(sections[title])),
            sections=held.sections,
            heading=held.heading,
            observed=held.edition,
        )
        for title, held in repo.titles_at(graph.edition).items()
        if held.tree
    ]
    return Rows(TitleCore, sorted(rows, key=lambda row: -row.size), scope.warnings)


def pagerank(
    repo: Location, name: Name | None = None, *, at: Point | None = None, code: str | None = None
) -> Rows[RankedSection]:
    """The live sections of the Code, a title or a law, by the citations among them."""
    scope = _group(opened(repo), name, at, code)
    graph = scope.graph
    ranks = _all_ranks(graph) if scope.kind == CODE else _ranks(graph, scope.sections)
    rows = []
    for title, number, own_code, score, cited_by in ranks:
        each = SectionId(title, number, own_code)
        rows.append(
            RankedSection(str(each), graph.heading(each), score, cited_by, graph.observed(each))
        )
    return Rows(RankedSection, rows, scope.warnings + ([] if rows else [_no_citations(scope)]))


def citation_graph(
    repo: Location,
    name: Name | None = None,
    *,
    at: Point | None = None,
    code: str | None = None,
    by: str = "section",
) -> networkx.DiGraph:
    """The live sections of the Code, a title or a law; for a section, it and its neighbours.

    Nodes have `title`, `heading` and `core`. Edges have `count`, and the `provision` and `text` of
    their first citation. The graph has `name`, `edition`, `date` and `warnings`.

    `by` part, chapter or title, those are the nodes, with `sections`, `words` and a `community`.
    """
    from networkx import relabel_nodes

    from lawgit.analysis.level_graph import level_graph
    from lawgit.analysis.places import checked_kind

    kind, scope = checked_kind(by), find_scope(opened(repo), name, at, code)
    graph, sections, warnings = scope.graph, scope.sections, scope.whole_warnings
    if scope.kind == SECTION:
        citing = [source for source, targets in graph.edges.items() if sections[0] in targets]
        sections = [*sections, *citing, *graph.edges.get(sections[0], [])]
    network = graph.network(sections)
    about = {"name": scope.name, "edition": graph.edition.label, "date": graph.edition.date}
    if kind != SECTION:
        quotient = level_graph(scope, network, kind)
        quotient.graph.update(about, warnings=warnings + quotient.graph["warnings"])
        return quotient
    in_core = set(largest_cycle_group(list(network), network.edges))
    for section, details in network.nodes.items():
        title = f"{section.title} CFR" if section.code == CFR.abbreviation else section.title
        details.update(title=title, heading=graph.heading(section), core=section in in_core)
    for source, link in graph.links_from(network):
        if link.kind in EDGE_KINDS and network.has_edge(source, link.target):
            edge = network.edges[source, link.target]
            if not edge:
                edge.update(count=0, provision=link.cited.provision, text=link.cited.text)
            edge["count"] += 1
    if not network.number_of_edges():
        warnings.append(_no_citations(scope))
    network.graph.update(about, warnings=warnings)
    return relabel_nodes(network, str)


def code_ranks(graph: Graph) -> dict[SectionId, float]:
    """Each live section's PageRank in the whole graph."""
    return {SectionId(*rank[:3]): rank.score for rank in _all_ranks(graph)}


def _all_ranks(graph: Graph) -> list[_Rank]:
    def rank() -> list[_Rank]:
        return _ranks(graph, graph.nodes)

    is_kept = isinstance(graph, CodeGraph)
    return _RANKS.rows(graph.repo, graph.edition.commit, rank) if is_kept else rank()


def _ranks(graph: Graph, sections: Iterable[SectionId]) -> list[_Rank]:
    """The PageRank of each of these sections, highest first."""
    import networkx

    network = graph.network(sections)
    if not network.number_of_edges():
        return []
    # networkx multiplies `tol` by the number of nodes, so its default is too coarse for the Code.
    scores = networkx.pagerank(network, DAMPING, max_iter=500, tol=1e-9 / len(network))
    ranks = [
        _Rank(each.title, each.number, each.code, float(f"{scores[each]:.6g}"), citing)
        for each, citing in network.in_degree
    ]
    return sorted(ranks, key=lambda rank: -rank.score)


def _group(repo: Repository, name: Name | None, at: Point | None, code: str | None) -> Scope:
    scope = find_scope(repo, name, at, code)
    if scope.kind == SECTION:
        raise UnknownName(f"{scope.name} is one section. Give a title or a law, or try `refs`.")
    return scope


def _no_citations(scope: Scope) -> str:
    return f"no section of {scope.name} cites another of its sections"
