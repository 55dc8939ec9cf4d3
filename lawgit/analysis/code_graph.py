"""The sections of an edition and the citations between them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from lawgit.analysis.coupling import code_basis
from lawgit.history.editions import basis
from lawgit.model.names import covers, natural_order, section_name
from lawgit.model.sections import LIVE
from lawgit.model.textform import parse_section
from lawgit.store import derived
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.citations import (
    BARE,
    CHAPTER,
    ET_SEQ,
    POSITIVE_LAW,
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
    """A section or stub. Sections that share a number are one node, with several `blobs`."""

    title: str
    number: str
    heading: str
    status: str
    blobs: list[str]


class Link(NamedTuple):
    """A citation resolved to one target, of which `status` tells."""

    target: str
    status: str
    kind: str
    cited: Cited


class CodeGraph:
    """Everything is worked out on first use and cached. Sections go by name: `12 USC 1841`."""

    def __init__(self, repo: Repository, edition: Edition) -> None:
        self.repo, self.edition = repo, edition
        self.titles = repo.titles_at(edition)
        self._orders: dict[str, tuple[list[Any], list[Node]]] = {}

    @cached_property
    def nodes(self) -> dict[str, Node]:
        """In the order of the Code."""
        stored = derived.of_edition(self.repo, self.edition, "nodes", self._find_nodes)
        return {name: Node._make(node) for name, node in stored.items()}

    @cached_property
    def edges(self) -> dict[str, list[str]]:
        """For each live section, what it depends on, live or not."""
        return self._targets[0]

    @cached_property
    def mentions(self) -> dict[str, list[str]]:
        """For each live section, those that it cites in other ways: a note, a former text."""
        return self._targets[1]

    @cached_property
    def core(self) -> list[str]:
        names: list[str] = derived.of_edition(
            self.repo, self.edition, "core", lambda: self.core_among(self.nodes)
        )
        return names

    def sections_of(self, title: str) -> list[str]:
        return [name for name, node in self.nodes.items() if node.title == title]

    def is_live(self, name: str) -> bool:
        return name in self.nodes and self.nodes[name].status == LIVE

    def heading(self, name: str) -> str:
        return self.nodes[name].heading if name in self.nodes else ""

    def observed(self, name: str) -> str | None:
        observation = self.titles.get(split_name(name)[0])
        return observation.edition if observation else None

    def basis(self, title: str | None = None) -> list[str]:
        return (
            basis(self.edition, [self.titles[title]])
            if title
            else code_basis(self.repo, self.edition)
        )

    def network(self, names: Iterable[str]) -> networkx.DiGraph:
        """The live sections among these, and the citations between them."""
        import networkx

        live = dict.fromkeys(filter(self.is_live, names))
        network = networkx.DiGraph()
        network.add_nodes_from(live)
        network.add_edges_from(
            (name, target) for name in live for target in self.edges.get(name, ()) if target in live
        )
        return network

    def core_among(self, names: Iterable[str]) -> list[str]:
        return largest_cycle_group(self.network(names))

    def links_from(self, names: Iterable[str]) -> Iterator[tuple[str, Link]]:
        """Every citation that these sections make of others."""
        sources = {name: self.nodes[name] for name in names if self.is_live(name)}
        blobs = (blob for node in sources.values() for blob in node.blobs)
        found = derived.of_blobs(self.repo, blobs, citations_in, "Finding citations")
        for name, node in sources.items():
            for cited in (Cited._make(row) for blob in node.blobs for row in found[blob]):
                for link in self.resolve(cited, node.title):
                    if link.target != name:
                        yield name, link

    def resolve(self, cited: Cited, citing_title: str | None = None) -> list[Link]:
        """What a citation means here: nothing, one section, or those of a range."""
        title = self._cited_title(cited, citing_title)
        if title is None:
            return []
        if cited.kind == CHAPTER:
            chapters = " to ".join(filter(None, (cited.number, cited.last)))
            return [Link(section_name(title, f"ch. {chapters}"), UNKNOWN, CHAPTER, cited)]
        numbers = self.numbers(title, cited.number, cited.last)
        kind = RANGE if cited.kind == SECTION and len(numbers) > 1 else cited.kind
        return [Link(section_name(title, n), self.status(title, n), kind, cited) for n in numbers]

    def numbers(self, title: str, first: str, last: str = "") -> list[str]:
        """The live sections of a range, else its ends. `20-22` is a range if it is no section."""
        if not last:
            if section_name(title, first) in self.nodes:
                return [first]
            if not (ends := _as_range(first)):
                return [self._spelling(title, first)]
            first, last = ends
        elif natural_order(first) >= natural_order(last):  # A long dash within one number.
            joined = f"{first}-{last}"
            return [joined if section_name(title, joined) in self.nodes else first]
        keys, nodes = self._in_order(title)
        low, high = bisect_left(keys, natural_order(first)), bisect_right(keys, natural_order(last))
        return [node.number for node in nodes[low:high] if node.status == LIVE] or [first, last]

    def status(self, title: str, number: str) -> str:
        node = self.nodes.get(section_name(title, number))
        if title.endswith("a"):  # An appendix holds several Acts, each numbered from 1.
            return node.status if node and len(node.blobs) == 1 else UNKNOWN
        if node or title not in self.titles:
            return node.status if node else UNKNOWN
        keys, nodes = self._in_order(title)
        place = bisect_right(keys, natural_order(number))
        groups = (node for node in nodes[max(place - 3, 0) : place] if " " in node.number)
        return next((node.status for node in groups if covers(node.number, number)), MISSING)

    def _cited_title(self, cited: Cited, citing_title: str | None) -> str | None:
        if cited.title == THIS_TITLE:
            return citing_title
        if cited.title == BARE:
            return citing_title if citing_title in self._positive_law else None
        if cited.borrowed and citing_title and citing_title in self._positive_law:
            # Either title may be meant: go by the one that has the section.
            here, there = (self.status(t, cited.number) for t in (citing_title, cited.title))
            if here == LIVE:
                return citing_title if there == MISSING else None
        return cited.title

    def _spelling(self, title: str, number: str) -> str:
        """Bills often write `45r` for `45R`, and the reverse."""
        spellings = (number.lower(), number.upper())
        return next((n for n in spellings if section_name(title, n) in self.nodes), number)

    def _in_order(self, title: str) -> tuple[list[Any], list[Node]]:
        if title not in self._orders:
            nodes = [node for node in self.nodes.values() if node.title == title]
            self._orders[title] = [natural_order(node.number) for node in nodes], nodes
        return self._orders[title]

    @cached_property
    def _positive_law(self) -> set[str]:
        return {title for title, held in self.titles.items() if self._is_positive_law(held)}

    def _is_positive_law(self, held: Observation) -> bool:
        if held.title in POSITIVE_LAW:
            return int(self.repo.editions[held.edition].date[:4]) >= POSITIVE_LAW[held.title]
        return "This title was enacted by" in self.repo.title_notes(held)[:300]

    @cached_property
    def _targets(self) -> list[dict[str, list[str]]]:
        targets: list[dict[str, list[str]]] = derived.of_edition(
            self.repo, self.edition, "targets", self._find_targets
        )
        return targets

    def _find_nodes(self) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        for observation in self.titles.values():
            for entry in self.repo.entries(observation):
                name = section_name(entry.title, entry.number)
                if name not in nodes or nodes[name].status != LIVE:
                    nodes[name] = Node(entry.title, entry.number, entry.heading, entry.status, [])
                if entry.status == LIVE:
                    nodes[name].blobs.append(entry.blob)
        return nodes

    def _find_targets(self) -> list[dict[str, list[str]]]:
        edges: dict[str, dict[str, None]] = defaultdict(dict)
        mentions: dict[str, dict[str, None]] = defaultdict(dict)
        for name, link in self.links_from(self.nodes):
            is_ambiguous = link.status == UNKNOWN and link.target in self.nodes
            if link.kind != CHAPTER:
                is_edge = link.kind in EDGE_KINDS and not is_ambiguous
                (edges if is_edge else mentions)[name][link.target] = None
        return [{name: list(found) for name, found in each.items()} for each in (edges, mentions)]


def citations_in(stored: str) -> list[Cited]:
    return section_citations(parse_section(stored))


def largest_cycle_group(network: networkx.DiGraph) -> list[str]:
    """The largest strongly connected component, of two sections or more; the first of equals."""
    from networkx import strongly_connected_components

    place = {name: index for index, name in enumerate(network)}
    groups = (
        sorted(group, key=place.__getitem__)
        for group in strongly_connected_components(network)
        if len(group) > 1
    )
    return min(groups, key=lambda group: (-len(group), place[group[0]]), default=[])


def split_name(name: str) -> tuple[str, str]:
    """The title and number of `12 USC 1841` or `50 USC App. 2401`."""
    title, _, number = name.partition(" USC ")
    return (f"{title}a", number[5:]) if number.startswith("App. ") else (title, number)


def code_order(name: str) -> tuple[Any, ...]:
    return *map(natural_order, split_name(name)), name


def _as_range(number: str) -> tuple[str, str] | None:
    """The ends of `20-22` or `78a-78d-1`; None for `40b-2`, which does not rise, and `1a-7`."""
    if re.fullmatch(r"\d+[A-Za-z]+-\d\d?[a-z]?", number):
        return None
    for dash in re.finditer("-", number):
        first, last = number[: dash.start()], number[dash.end() :]
        if natural_order(first) < natural_order(last):
            return first, last
    return None
