"""`graph --by`: the citations between chapters, parts or titles, and their communities."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lawgit.analysis.places import TITLE, Places
from lawgit.analysis.scope import Scope
from lawgit.errors import LawgitError
from lawgit.model.codes import CFR
from lawgit.rows import Notice, Rows, plural

if TYPE_CHECKING:
    import networkx

_TRIES = 10  # Louvain's method depends on the order of the nodes.


@dataclass(frozen=True)
class CommunityMember:
    """Communities are numbered from the one with most words, and named for their largest member.

    A unit that no citation joins to another is in none.
    """

    name: str
    community: int | None
    community_name: str | None
    heading: str
    sections: int
    words: int
    edges_out: int
    edges_in: int
    edges_within: int


def level_graph(scope: Scope, network: networkx.DiGraph, kind: str) -> networkx.DiGraph:
    """The quotient of a network of sections: an edge `count`s those that it stands for."""
    import networkx

    quotient, unit_of, warnings = networkx.DiGraph(), {}, []
    for graph in scope.graph.of_each_code():
        own = {graph.nodes[each].title for each in network if each in graph.nodes}
        titles = graph.repo.titles_at(graph.edition)
        places = Places(graph.repo, (seen for title, seen in titles.items() if title in own))
        warnings += places.caveats()
        for place in (place for place in places if place.entry.id in network):
            if kind != TITLE and not place.down_to(kind):
                continue
            name, title, heading = places.unit(place, kind)
            if name not in quotient:
                title = f"{title} CFR" if graph.repo.code == CFR else title
                quotient.add_node(
                    name, title=title, heading=heading, sections=0, words=0, edges_within=0
                )
            quotient.nodes[name]["sections"] += 1
            quotient.nodes[name]["words"] += place.entry.words
            unit_of[place.entry.id] = name
    if unplaced := len(network) - len(unit_of):
        text = f"left out: {plural(unplaced, 'section')} in no known {kind}"
        warnings.append(Notice(text, "coverage"))
    ends = ((unit_of[a], unit_of[b]) for a, b in network.edges if a in unit_of and b in unit_of)
    for (source, target), count in Counter(ends).items():
        if source == target:
            quotient.nodes[source]["edges_within"] = count
        else:
            quotient.add_edge(source, target, count=count, weight=count)
    quotient.graph.update(by=kind, modularity=_mark_communities(quotient), warnings=warnings)
    return quotient


def communities(network: networkx.DiGraph) -> Rows[CommunityMember]:
    """The nodes of what `citation_graph(…, by=…)` returns, by community, largest first."""
    if "by" not in network.graph:
        raise LawgitError('communities are of chapters, parts or titles. Give by="chapter".')
    nodes = sorted(network.nodes.items(), key=lambda n: (n[1]["community"] or 1e9, -n[1]["words"]))
    names = {own["community"]: own["heading"] or name for name, own in reversed(nodes)}
    rows = (
        CommunityMember(
            name=name,
            community=own["community"] or None,
            community_name=names[own["community"]] if own["community"] else None,
            heading=own["heading"],
            sections=own["sections"],
            words=own["words"],
            edges_out=network.out_degree(name, "count"),
            edges_in=network.in_degree(name, "count"),
            edges_within=own["edges_within"],
        )
        for name, own in nodes
    )
    return Rows(CommunityMember, rows, network.graph["warnings"])


def _mark_communities(network: networkx.DiGraph) -> float:
    """Give each node its `community`, or 0 if it is in none. Returns the modularity."""
    import networkx
    from networkx.algorithms.community import louvain_communities, modularity

    networkx.set_node_attributes(network, 0, "community")
    names = list(network)
    numbers = {name: number for number, name in enumerate(names)}  # Sets of them have one order.
    ties = networkx.Graph()
    for source, target, count in network.edges(data="count"):
        ends = numbers[source], numbers[target]
        ties.add_edge(*ends, weight=count + ties.get_edge_data(*ends, {"weight": 0})["weight"])
    if not ties:
        return 0.0
    tries = (louvain_communities(ties, seed=seed) for seed in range(_TRIES))
    best = max(tries, key=lambda groups: modularity(ties, groups))
    best.sort(key=lambda group: -sum(network.nodes[names[each]]["words"] for each in group))
    for number, group in enumerate(best, 1):
        for each in group:
            network.nodes[names[each]]["community"] = number
    return round(float(modularity(ties, best)), 4)
