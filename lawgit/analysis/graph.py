"""What every graph of citations offers: that of the US Code, of the CFR, or of both."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from lawgit.model.codes import SectionId
from lawgit.model.sections import LIVE
from lawgit.names.caveats import code_caveats
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.citations import ET_SEQ, RANGE, SECTION, Cited
from lawgit.text.pairing import Entry

if TYPE_CHECKING:
    import networkx

# The kinds of citation by which a section depends on another's present text.
EDGE_KINDS = (SECTION, RANGE, ET_SEQ)
# Beside a section's own status: its title is held without it, or nothing can be said.
MISSING, UNKNOWN = "missing", "unknown"

Edges = dict[SectionId, list[SectionId]]


class Node(NamedTuple):
    """A section or stub. Live sections that share a number are one node, with several `blobs`."""

    title: str
    number: str
    heading: str
    status: str
    blobs: str  # With spaces between.


class Link(NamedTuple):
    """A citation resolved to one target, of which `status` tells.

    A chapter's number is `ch. 5`, and that of a part of the CFR `part 5`.
    """

    target: SectionId
    status: str
    kind: str
    cited: Cited


class Arc(NamedTuple):
    """A section cites another: for its present text (an edge), or for a note or a former text."""

    title: str
    number: str
    target_title: str
    target_number: str
    is_edge: bool


class Graph(ABC):
    repo: Repository
    edition: Edition

    @property
    @abstractmethod
    def nodes(self) -> dict[SectionId, Node]:
        """Every section and stub, in order."""

    @property
    @abstractmethod
    def edges(self) -> Edges:
        """For each live section, what it depends on, live or not."""

    @abstractmethod
    def citing(self, targets: Iterable[SectionId]) -> list[SectionId]:
        """The sections that cite any of these in any way, in order."""

    @abstractmethod
    def links_from(self, sections: Iterable[SectionId]) -> Iterator[tuple[SectionId, Link]]:
        """Every citation that these sections make of others."""

    @abstractmethod
    def status(self, section: SectionId) -> str: ...

    @abstractmethod
    def observed(self, section: SectionId) -> str | None: ...

    def of_each_code(self) -> list[Graph]:
        return [self]

    def caveats(self) -> list[str]:
        """For an answer that rests on all of it."""
        return code_caveats(self.repo, self.edition)

    @cached_property
    def core(self) -> list[SectionId]:
        return self.core_among(self.nodes)

    def node(self, section: SectionId) -> Node | None:
        return self.nodes.get(section)

    def is_live(self, section: SectionId) -> bool:
        return (node := self.node(section)) is not None and node.status == LIVE

    def heading(self, section: SectionId) -> str:
        return node.heading if (node := self.node(section)) else ""

    def network(self, sections: Iterable[SectionId]) -> networkx.DiGraph:
        """The live sections among these, and the citations between them."""
        import networkx

        live = dict.fromkeys(filter(self.is_live, sections))
        network, edges = networkx.DiGraph(), self.edges
        network.add_nodes_from(live)
        network.add_edges_from(
            (each, target) for each in live for target in edges.get(each, ()) if target in live
        )
        return network

    def core_among(self, sections: Iterable[SectionId]) -> list[SectionId]:
        live, edges = list(dict.fromkeys(filter(self.is_live, sections))), self.edges
        return largest_cycle_group(live, ((s, t) for s in live for t in edges.get(s, ())))

    def citations_from(
        self, sections: Iterable[SectionId], table: Table[Cited], find: Callable[[str], list[Cited]]
    ) -> Iterator[tuple[SectionId, Cited]]:
        """What `find` finds in the stored texts of the live ones, as kept in a table."""
        sources = {each: node.blobs.split() for each in sections if (node := self.node(each))}
        blobs = (blob for own in sources.values() for blob in own)
        found = table.of_blobs(self.repo, blobs, find, "Finding citations")
        for source, own in sources.items():
            yield from ((source, cited) for blob in own for cited in found[blob])


def nodes_of(entries: Iterable[Entry]) -> Iterable[Node]:
    nodes: dict[SectionId, Node] = {}
    for entry in entries:
        node = nodes.get(section := entry.id)
        if node is None or node.status != LIVE:
            blobs = entry.blob if entry.status == LIVE else ""
            node = Node(entry.title, entry.number, entry.heading, entry.status, blobs)
        elif entry.status == LIVE:
            node = node._replace(blobs=f"{node.blobs} {entry.blob}")
        nodes[section] = node
    return nodes.values()


def edges_of(pairs: Iterable[tuple[SectionId, SectionId]]) -> Edges:
    edges = defaultdict(list)
    for source, target in pairs:
        edges[source].append(target)
    return dict(edges)


def largest_cycle_group(
    sections: list[SectionId], edges: Iterable[tuple[SectionId, SectionId]]
) -> list[SectionId]:
    """The largest strongly connected component, of two sections or more; the first of equals."""
    place = {section: index for index, section in enumerate(sections)}
    inside = [(place[source], place[target]) for source, target in edges if target in place]
    if not inside:
        return []

    import numpy as np
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    matrix = csr_array((np.ones(len(inside)), np.array(inside, np.int32).T), (len(sections),) * 2)
    groups = connected_components(matrix, connection="strong")[1]
    members = np.flatnonzero(groups == groups[np.bincount(groups)[groups].argmax()])
    return [sections[index] for index in members.tolist()] if len(members) > 1 else []
