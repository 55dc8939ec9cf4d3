"""The sections of the CFR at an edition, and what they cite in either code."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, partial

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
from lawgit.analysis.statutes import Statutes
from lawgit.model.codes import CFR, USC, SectionId, part_id, regulation_id, section_id
from lawgit.model.numbering import Order, covers, natural_order
from lawgit.model.parts import Part, held_part, part_number
from lawgit.model.sections import LIVE
from lawgit.model.textform import parse_section
from lawgit.store.database import AMONG
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.regulations import by_part, regulations_of
from lawgit.store.repository import Repository
from lawgit.text.citations import BARE, CHAPTER, Cited
from lawgit.text.regulation_citations import (
    OF_ACT,
    OF_CFR,
    PART,
    ActName,
    defined_acts,
    regulation_citations,
)

# Its regulations call a section of the tax code just "section 501", and that code "the Code".
_TAX_TITLE = "26"


_CITATIONS = Table("cfr_citation", Cited, __name__)
_ACT_NAMES = Table("cfr_act_name", ActName, __name__)
_NODES = Table("cfr_node", Node, __name__)
_ARCS = Table("cfr_arc", Arc, __name__)


class RegulationGraph(Graph):
    """Its `edges` stay within the CFR. Its links also lead to the `statutes`."""

    def __init__(self, repo: Repository, edition: Edition, statutes: Statutes) -> None:
        self.repo, self.edition, self.statutes = regulations_of(repo), edition, statutes
        self.titles = self.repo.titles_at(edition)
        self.parts = by_part(self.titles)
        self._act_names = cache(self._read_act_names)

    @cached_property
    def nodes(self) -> dict[SectionId, Node]:
        entries = (e for held in self.parts.values() for s in held for e in self.repo.entries(s))
        work_out, detail = partial(nodes_of, entries), self.edition.label
        nodes = _NODES.rows(self.repo, self.repo.law_state, work_out, detail=detail)
        return {section_id(node.title, node.number): node for node in nodes}

    @cached_property
    def edges(self) -> Edges:
        return edges_of(self.arcs(CFR.abbreviation, "is_edge"))

    def arcs(self, code: str, where: str, *values: object) -> Iterator[tuple[SectionId, SectionId]]:
        """Each section and what it cites in one code, where they meet an SQL condition."""
        statutes = self.statutes.key if code == USC.abbreviation else ""
        detail = f"{self.edition.label}/{code}/{statutes}"
        work_out, commit = partial(self._find_arcs, code), self.repo.law_state
        for arc in _ARCS.rows(self.repo, commit, work_out, where, *values, detail=detail):
            yield regulation_id(*arc[:2]), SectionId(arc.target_title, arc.target_number, code)

    def citing(self, targets: Iterable[SectionId]) -> list[SectionId]:
        by_code = defaultdict(list)
        for title, number, code in targets:
            by_code[code].append(f"{title} {number}")
        where = f"target_title || ' ' || target_number IN {AMONG}"
        arcs = (self.arcs(code, where, json.dumps(names)) for code, names in by_code.items())
        return list(dict.fromkeys(source for found in arcs for source, _ in found))

    def links_from(self, sections: Iterable[SectionId]) -> Iterator[tuple[SectionId, Link]]:
        for source, cited in self.citations_from(sections, _CITATIONS, citations_in):
            yield from ((source, link) for link in self.resolve(cited, source) if link[0] != source)

    def resolve(self, cited: Cited, source: SectionId) -> list[Link]:
        """What a citation means in a section, or in a note of its part."""
        if cited.title.startswith(OF_CFR):
            return self._in_regulations(cited, cited.title.removeprefix(OF_CFR) or source.title)
        if cited.title.startswith(OF_ACT):
            name = self._act_meant(cited.title.removeprefix(OF_ACT), source)
            return self.statutes.links_in_act(name, cited) if name else []
        if cited.title != BARE:
            return self.statutes.links(cited)
        if source.title != _TAX_TITLE:
            return []
        links = self.statutes.links(cited._replace(title=_TAX_TITLE))
        return [link._replace(cited=cited) for link in links]

    def status(self, section: SectionId) -> str:
        if section in self.nodes:
            return self.nodes[section].status
        title, number, _ = section
        is_part = number.startswith("part ")
        held = self.parts.get(Part(title, part_number(number.removeprefix("part "))), [])
        if is_part:
            return UNKNOWN if not held else LIVE if any(seen.tree for seen in held) else MISSING
        if not any(held_part(seen.title).covers(number) for seen in held):
            return UNKNOWN
        stubs = (n for n in self._in_order[title, part_number(number)] if " to " in n.number)
        return next((stub.status for stub in stubs if covers(stub.number, number)), MISSING)

    def observed(self, section: SectionId) -> str | None:
        held = self.parts.get(Part(section.title, part_number(section.number)), [])
        key = self.nodes[section].title if section in self.nodes else None
        return next((seen.edition for seen in held if key in (None, seen.title)), None)

    def _in_regulations(self, cited: Cited, title: str) -> list[Link]:
        if cited.last:
            nodes = self._in_order[title, part_number(cited.number)]
            low = bisect_left(nodes, natural_order(cited.number), key=_order)
            high = bisect_right(nodes, natural_order(cited.last), key=_order)
            live = [node.number for node in nodes[low:high] if node.status == LIVE]
            targets = [regulation_id(title, n) for n in live or (cited.number, cited.last)]
        elif cited.kind == PART:
            targets = [part_id(Part(title, cited.number))]
        else:
            targets = [regulation_id(title, self._spelling(title, cited))]
        return [Link(target, self.status(target), cited.kind, cited) for target in targets]

    def _spelling(self, title: str, cited: Cited) -> str:
        """191.3 may be printed 191.03, and "§ 5.2(b)-1" may be a comment on § 5.2(b)."""
        if regulation_id(title, cited.number) in self.nodes:
            return cited.number
        held = {
            _order(node): node.number for node in self._in_order[title, part_number(cited.number)]
        }
        commented = "" if title == _TAX_TITLE else cited.number.partition("(")[0]
        readings = (natural_order(number) for number in (cited.number, commented))
        return next(
            (held[each] for each in readings if " " not in held.get(each, " ")), cited.number
        )

    @cached_property
    def _in_order(self) -> dict[tuple[str, str], list[Node]]:
        nodes = defaultdict(list)
        for section, node in sorted(self.nodes.items(), key=lambda item: _order(item[1])):
            nodes[section.title, part_number(section.number)].append(node)
        return nodes

    def _act_meant(self, words: str, source: SectionId) -> str | None:
        """The section's own definition, else its part's if it has just one, else the words."""
        alias = words.lower()
        defined = self._act_names(source.title, part_number(source.number)).get(alias, {})
        if names := {defined[source.number]} if source.number in defined else {*defined.values()}:
            return (
                max(names, key=len) if len({n.partition(" of 1")[0] for n in names}) == 1 else None
            )
        if (alias, source.title) == ("code", _TAX_TITLE):
            return "Internal Revenue Code"
        return words if " " in words else None

    def _read_act_names(self, title: str, part: str) -> dict[str, dict[str, str]]:
        """For each alias, the name that each section gives it."""
        nodes = self._in_order[title, part]
        numbers = {blob: node.number for node in nodes for blob in node.blobs.split()}
        names: dict[str, dict[str, str]] = defaultdict(dict)
        for blob, rows in _ACT_NAMES.of_blobs(self.repo, numbers, acts_in, "Finding Acts").items():
            for alias, name in rows:
                names[alias].setdefault(numbers[blob], name)
        return names

    def _find_arcs(self, code: str) -> Iterable[Arc]:
        arcs: dict[Arc, None] = {}
        for source, cited in self.citations_from(self.nodes, _CITATIONS, citations_in):
            is_ours = cited.title.startswith(OF_CFR) == (code == CFR.abbreviation)
            for target, _, kind, _ in self.resolve(cited, source) if is_ours else ():
                if kind != CHAPTER and target != source:
                    arcs[Arc(*source[:2], *target[:2], kind in EDGE_KINDS)] = None
        return arcs


def citations_in(stored: str) -> list[Cited]:
    return regulation_citations(parse_section(stored))


def acts_in(stored: str) -> list[ActName]:
    return defined_acts(parse_section(stored))


def _order(node: Node) -> Order:
    return natural_order(node.number)
