"""The sections of an edition and the citations between them."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from lawgit.model.codes import USC, SectionId
from lawgit.model.numbering import Order, as_range, covers, natural_order
from lawgit.model.sections import LIVE
from lawgit.model.textform import parse_section
from lawgit.store.database import AMONG
from lawgit.store.derived import Table
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.citations import (
    BARE,
    CHAPTER,
    ET_SEQ,
    RANGE,
    SECTION,
    THIS_TITLE,
    Cited,
    section_citations,
)

if TYPE_CHECKING:
    import networkx

# The kinds of citation by which a section depends on another's present text.
EDGE_KINDS = (SECTION, RANGE, ET_SEQ)
# Beside a section's own status: its title is held without it, or nothing can be said.
MISSING, UNKNOWN = "missing", "unknown"


class Node(NamedTuple):
    """A section or stub. Live sections that share a number are one node, with several `blobs`."""

    title: str
    number: str
    heading: str
    status: str
    blobs: str  # With spaces between.


class Link(NamedTuple):
    """A citation resolved to one target, of which `status` tells. A chapter's number is `ch. 5`."""

    target: SectionId
    status: str
    kind: str
    cited: Cited


class _Arc(NamedTuple):
    """A section cites another: for its present text (an edge), or for a note or a former text."""

    title: str
    number: str
    target_title: str
    target_number: str
    is_edge: bool


_CITATIONS = Table("citation", Cited, __name__)
_NODES = Table("node", Node, __name__)
_ARCS = Table("arc", _Arc, __name__)
_CORE = Table("core", SectionId, __name__)


class CodeGraph:
    """Everything is worked out on first use and cached."""

    def __init__(self, repo: Repository, edition: Edition) -> None:
        self.repo, self.edition = repo, edition
        self.titles = repo.titles_at(edition)
        self._orders: dict[str, tuple[list[Order], list[Node]]] = {}

    @cached_property
    def nodes(self) -> dict[SectionId, Node]:
        """Every section and stub, in the order of the Code."""
        nodes = _NODES.rows(self.repo, self.edition.commit, self._find_nodes)
        return {SectionId(node.title, node.number): node for node in nodes}

    @cached_property
    def edges(self) -> dict[SectionId, list[SectionId]]:
        """For each live section, what it depends on, live or not."""
        edges = defaultdict(list)
        for title, number, target_title, target_number, _ in self._arcs("is_edge"):
            edges[SectionId(title, number)].append(SectionId(target_title, target_number))
        return dict(edges)

    @cached_property
    def core(self) -> list[SectionId]:
        return _CORE.rows(self.repo, self.edition.commit, lambda: self.core_among(self.nodes))

    def citing(self, targets: Iterable[SectionId]) -> list[SectionId]:
        """The sections that cite any of these in any way, in the order of the Code."""
        wanted = json.dumps([f"{target.title} {target.number}" for target in targets])
        arcs = self._arcs(f"target_title || ' ' || target_number IN {AMONG}", wanted)
        return list(dict.fromkeys(SectionId(arc.title, arc.number) for arc in arcs))

    def sections_of(self, title: str) -> list[SectionId]:
        return [section for section in self.nodes if section.title == title]

    def is_live(self, section: SectionId) -> bool:
        return section in self.nodes and self.nodes[section].status == LIVE

    def heading(self, section: SectionId) -> str:
        return self.nodes[section].heading if section in self.nodes else ""

    def observed(self, section: SectionId) -> str | None:
        observation = self.titles.get(section.title)
        return observation.edition if observation else None

    def network(self, sections: Iterable[SectionId]) -> networkx.DiGraph:
        """The live sections among these, and the citations between them."""
        import networkx

        live = dict.fromkeys(filter(self.is_live, sections))
        network = networkx.DiGraph()
        network.add_nodes_from(live)
        network.add_edges_from(
            (each, target) for each in live for target in self.edges.get(each, ()) if target in live
        )
        return network

    def core_among(self, sections: Iterable[SectionId]) -> list[SectionId]:
        return largest_cycle_group(self.network(sections))

    def links_from(self, sections: Iterable[SectionId]) -> Iterator[tuple[SectionId, Link]]:
        """Every citation that these sections make of others."""
        sources = {each: self.nodes[each].blobs.split() for each in sections if self.is_live(each)}
        blobs = (blob for own in sources.values() for blob in own)
        found = _CITATIONS.of_blobs(self.repo, blobs, citations_in, "Finding citations")
        for source, own in sources.items():
            for cited in (cited for blob in own for cited in found[blob]):
                for link in self.resolve(cited, source.title):
                    if link.target != source:
                        yield source, link

    def resolve(self, cited: Cited, citing_title: str | None = None) -> list[Link]:
        """What a citation means here: nothing, one section, or those of a range."""
        title = self._cited_title(cited, citing_title)
        if title is None:
            return []
        if cited.kind == CHAPTER:
            chapters = " to ".join(filter(None, (cited.number, cited.last)))
            return [Link(SectionId(title, f"ch. {chapters}"), UNKNOWN, CHAPTER, cited)]
        targets = [SectionId(title, n) for n in self.numbers(title, cited.number, cited.last)]
        kind = RANGE if cited.kind == SECTION and len(targets) > 1 else cited.kind
        return [Link(target, self.status(target), kind, cited) for target in targets]

    def numbers(self, title: str, first: str, last: str = "") -> list[str]:
        """The live sections of a range, else its ends. `20-22` is a range if it is no section."""
        if not last:
            if SectionId(title, first) in self.nodes:
                return [first]
            if not (ends := as_range(first)):
                return [self._spelling(title, first)]
            first, last = ends
        elif natural_order(first) >= natural_order(last):  # A long dash within one number.
            joined = f"{first}-{last}"
            return [joined if SectionId(title, joined) in self.nodes else first]
        keys, nodes = self._in_order(title)
        low, high = bisect_left(keys, natural_order(first)), bisect_right(keys, natural_order(last))
        return [node.number for node in nodes[low:high] if node.status == LIVE] or [first, last]

    def status(self, section: SectionId) -> str:
        node = self.nodes.get(section)
        if section.title.endswith("a"):  # An appendix holds several Acts, each numbered from 1.
            return node.status if node and len(node.blobs.split()) == 1 else UNKNOWN
        if node or section.title not in self.titles:
            return node.status if node else UNKNOWN
        keys, nodes = self._in_order(section.title)
        place = bisect_right(keys, natural_order(section.number))
        groups = (node for node in nodes[max(place - 3, 0) : place] if " " in node.number)
        return next(
            (node.status for node in groups if covers(node.number, section.number)), MISSING
        )

    def _cited_title(self, cited: Cited, citing_title: str | None) -> str | None:
        if cited.title == THIS_TITLE:
            return citing_title
        if cited.title == BARE:
            return citing_title if citing_title in self._positive_law else None
        if cited.borrowed and citing_title and citing_title in self._positive_law:
            # Either title may be meant: go by the one that has the section.
            here, there = (
                self.status(SectionId(t, cited.number)) for t in (citing_title, cited.title)
            )
            if here == LIVE:
                return citing_title if there == MISSING else None
        return cited.title

    def _spelling(self, title: str, number: str) -> str:
        """The number as the Code spells it: bills often write `45r` for `45R`, or the reverse."""
        spellings = (number.lower(), number.upper())
        return next((n for n in spellings if SectionId(title, n) in self.nodes), number)

    def _in_order(self, title: str) -> tuple[list[Order], list[Node]]:
        if title not in self._orders:
            nodes = [node for node in self.nodes.values() if node.title == title]
            self._orders[title] = [natural_order(node.number) for node in nodes], nodes
        return self._orders[title]

    @cached_property
    def _positive_law(self) -> set[str]:
        return {title for title, held in self.titles.items() if self._is_positive_law(held)}

    def _is_positive_law(self, held: Observation) -> bool:
        if held.title in USC.enacted_titles:
            return USC.is_enacted(held.title, self.repo.editions[held.edition].date)
        return "This title was enacted by" in self.repo.title_notes(held)[:300]

    def _arcs(self, where: str, *parameters: object) -> list[_Arc]:
        return _ARCS.rows(self.repo, self.edition.commit, self._find_arcs, where, *parameters)

    def _find_nodes(self) -> Iterable[Node]:
        nodes: dict[SectionId, Node] = {}
        for entry in (e for title in self.titles.values() for e in self.repo.entries(title)):
            node = nodes.get(entry.id)
            if node is None or node.status != LIVE:
                node = Node(entry.title, entry.number, entry.heading, entry.status, "")
            if entry.status == LIVE:
                node = node._replace(blobs=f"{node.blobs} {entry.blob}".strip())
            nodes[entry.id] = node
        return nodes.values()

    def _find_arcs(self) -> Iterable[_Arc]:
        arcs: dict[_Arc, None] = {}
        for source, (target, status, kind, _) in self.links_from(self.nodes):
            is_ambiguous = status == UNKNOWN and target in self.nodes
            is_edge = kind in EDGE_KINDS and not is_ambiguous
            if kind != CHAPTER:
                arcs[_Arc(source.title, source.number, target.title, target.number, is_edge)] = None
        return arcs


def citations_in(stored: str) -> list[Cited]:
    return section_citations(parse_section(stored))


def largest_cycle_group(network: networkx.DiGraph) -> list[SectionId]:
    """The largest strongly connected component, of two sections or more; the first of equals."""
    from networkx import strongly_connected_components

    place = {name: index for index, name in enumerate(network)}
    groups = (
        sorted(group, key=place.__getitem__)
        for group in strongly_connected_components(network)
        if len(group) > 1
    )
    return min(groups, key=lambda group: (-len(group), place[group[0]]), default=[])
