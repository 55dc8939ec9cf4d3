"""The sections of an edition of the US Code, and the citations between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from lawgit.analysis.graph import (
    EDGE_KINDS,
    MISSING,
    UNKNOWN,
    Edges,
    Graph,
    Link,
    Node,
    nodes_of,
)
from lawgit.model.codes import USC, SectionId
from lawgit.model.numbering import Order, as_range, covers, natural_order
from lawgit.model.sections import LIVE
from lawgit.model.textform import parse_section
from lawgit.store.derived import Table
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.citations import (
    BARE,
    CHAPTER,
    RANGE,
    SECTION,
    THIS_TITLE,
    Citation,
    Cited,
    section_citations,
    stored_citations,
)


class _Aims(NamedTuple):
    """What a text cites, each once and in few words: all that a graph needs to know of it."""

    aims: str  # A line for each `_aim`.


class _Arcs(NamedTuple):
    """What a section cites in one edition, a `title number` to a line."""

    title: str
    number: str
    edges: str
    others: str  # Cited for a note or a former text.


_CITATIONS = Table("citation", Cited, __name__)
_AIMS = Table("aimed_at", _Aims, __name__)
_ARCS = Table("arc", _Arcs, __name__)
_CORE = Table("core", SectionId, __name__)


class CodeGraph(Graph):
    """Everything is worked out on first use and cached. A text is read once, for all editions."""

    def __init__(self, repo: Repository, edition: Edition) -> None:
        self.repo, self.edition = repo, edition
        self.titles = repo.titles_at(edition)
        self._nodes: dict[str, dict[str, Node]] = {}  # By title and number, as they are needed.
        self._orders: dict[str, tuple[list[Order], list[Node]]] = {}

    @cached_property
    def nodes(self) -> dict[SectionId, Node]:
        nodes = (node for title in self.titles for node in self._nodes_in(title).values())
        return {SectionId(node.title, node.number): node for node in nodes}

    def node(self, section: SectionId) -> Node | None:
        is_own = section.code == USC.abbreviation
        return self._nodes_in(section.title).get(section.number) if is_own else None

    @cached_property
    def edges(self) -> Edges:
        named = cache(lambda name: SectionId(*name.split(" ", 1)))
        return {
            SectionId(title, number): list(map(named, edges.split("\n")))
            for title, number, edges, _ in self._arcs
            if edges
        }

    @cached_property
    def core(self) -> list[SectionId]:
        return _CORE.rows(self.repo, self.edition.commit, lambda: self.core_among(self.nodes))

    def citing(self, targets: Iterable[SectionId]) -> list[SectionId]:
        wanted = {f"{target.title} {target.number}" for target in targets}
        return [
            SectionId(title, number)
            for title, number, edges, others in self._arcs
            if not wanted.isdisjoint(f"{edges}\n{others}".split("\n"))
        ]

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
            if first in self._nodes_in(title):
                return [first]
            if not (ends := as_range(first)):
                return [self._spelling(title, first)]
            first, last = ends
        elif natural_order(first) >= natural_order(last):  # A long dash within one number.
            joined = f"{first}-{last}"
            return [joined if joined in self._nodes_in(title) else first]
        keys, nodes = self._in_order(title)
        low, high = bisect_left(keys, natural_order(first)), bisect_right(keys, natural_order(last))
        return [node.number for node in nodes[low:high] if node.status == LIVE] or [first, last]

    def status(self, section: SectionId) -> str:
        node = self.node(section)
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
        return next((n for n in spellings if n in self._nodes_in(title)), number)

    def _in_order(self, title: str) -> tuple[list[Order], list[Node]]:
        if title not in self._orders:
            nodes = list(self._nodes_in(title).values())
            self._orders[title] = [natural_order(node.number) for node in nodes], nodes
        return self._orders[title]

    @cached_property
    def _positive_law(self) -> set[str]:
        return {title for title, held in self.titles.items() if self._is_positive_law(held)}

    def _is_positive_law(self, held: Observation) -> bool:
        if held.title in USC.enacted_titles:
            return USC.is_enacted(held.title, self.repo.editions[held.edition].date)
        return "This title was enacted by" in self.repo.title_notes(held)[:300]

    def _nodes_in(self, title: str) -> dict[str, Node]:
        if title not in self._nodes:
            entries = self.repo.entries(self.titles[title]) if title in self.titles else []
            self._nodes[title] = {node.number: node for node in nodes_of(entries)}
        return self._nodes[title]

    @cached_property
    def _arcs(self) -> list[_Arcs]:
        return _ARCS.rows(self.repo, self.edition.commit, self._find_arcs)

    def _find_arcs(self) -> Iterator[_Arcs]:
        blobs = (blob for node in self.nodes.values() for blob in node.blobs.split())
        found = _AIMS.of_blobs(self.repo, blobs, _aims_in, "Finding citations")
        targets_of = cache(self._targets_of)
        for title, number, _, _, own in self.nodes.values():
            names: tuple[dict[str, None], ...] = {}, {}
            for blob in own.split():
                for aim in found[blob][0].aims.splitlines():
                    for name, is_edge in targets_of(aim, title):
                        names[not is_edge][name] = None
            for each in names:
                each.pop(f"{title} {number}", None)
            if any(names):
                yield _Arcs(title, number, *map("\n".join, names))

    def _targets_of(self, aim: str, citing_title: str) -> list[tuple[str, bool]]:
        """Their names, and whether each is at the end of an edge."""
        kind, title, number, last, borrowed = aim.split("|")
        cited = Cited(kind, title, number, last, "", bool(borrowed), "", "")
        return [
            (
                f"{target.title} {target.number}",
                # A number that several sections of an appendix have leads to none of them.
                kind in EDGE_KINDS and not (status == UNKNOWN and self.node(target)),
            )
            for target, status, kind, _ in self.resolve(cited, citing_title)
        ]


def citations_in(stored: str) -> list[Cited]:
    return section_citations(parse_section(stored))


def _aims_in(stored: str) -> list[_Aims]:
    aims = (_aim(citation) for citation in stored_citations(stored) if citation.kind != CHAPTER)
    return [_Aims("\n".join(dict.fromkeys(aims)))]


def _aim(citation: Citation) -> str:
    return "|".join((*citation[:4], "borrowed" * citation.borrowed))
