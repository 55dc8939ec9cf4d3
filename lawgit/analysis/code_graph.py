"""The sections of an edition of the US Code, and the citations between them."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from lawgit.analysis.graph import (
    EDGE_KINDS,
    MISSING,
    UNKNOWN,
    Arc,
    Edges,
    Graph,
    Link,
    Node,
    edges_of,
    nodes_of,
)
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
    RANGE,
    SECTION,
    THIS_TITLE,
    Cited,
    section_citations,
)

_CITATIONS = Table("citation", Cited, __name__)
_NODES = Table("node", Node, __name__)
_ARCS = Table("arc", Arc, __name__)
_CORE = Table("core", SectionId, __name__)


class CodeGraph(Graph):
    """Everything is worked out on first use and cached."""

    def __init__(self, repo: Repository, edition: Edition) -> None:
        self.repo, self.edition = repo, edition
        self.titles = repo.titles_at(edition)
        self._orders: dict[str, tuple[list[Order], list[Node]]] = {}

    @cached_property
    def nodes(self) -> dict[SectionId, Node]:
        nodes = _NODES.rows(self.repo, self.edition.commit, self._find_nodes)
        return {SectionId(node.title, node.number): node for node in nodes}

    @cached_property
    def edges(self) -> Edges:
        return edges_of((SectionId(*a[:2]), SectionId(*a[2:4])) for a in self._arcs("is_edge"))

    @cached_property
    def core(self) -> list[SectionId]:
        return _CORE.rows(self.repo, self.edition.commit, lambda: self.core_among(self.nodes))

    def citing(self, targets: Iterable[SectionId]) -> list[SectionId]:
        wanted = json.dumps([f"{target.title} {target.number}" for target in targets])
        arcs = self._arcs(f"target_title || ' ' || target_number IN {AMONG}", wanted)
        return list(dict.fromkeys(SectionId(arc.title, arc.number) for arc in arcs))

    def observed(self, section: SectionId) -> str | None:
        observation = self.titles.get(section.title)
        return observation.edition if observation else None

    def links_from(self, sections: Iterable[SectionId]) -> Iterator[tuple[SectionId, Link]]:
        for source, cited in self.citations_from(sections, _CITATIONS, citations_in):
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

    def _arcs(self, where: str, *parameters: object) -> list[Arc]:
        return _ARCS.rows(self.repo, self.edition.commit, self._find_arcs, where, *parameters)

    def _find_nodes(self) -> Iterable[Node]:
        return nodes_of(e for title in self.titles.values() for e in self.repo.entries(title))

    def _find_arcs(self) -> Iterable[Arc]:
        arcs: dict[Arc, None] = {}
        for source, (target, status, kind, _) in self.links_from(self.nodes):
            is_ambiguous = status == UNKNOWN and target in self.nodes
            is_edge = kind in EDGE_KINDS and not is_ambiguous
            if kind != CHAPTER:
                arcs[Arc(source.title, source.number, target.title, target.number, is_edge)] = None
        return arcs


def citations_in(stored: str) -> list[Cited]:
    return section_citations(parse_section(stored))
