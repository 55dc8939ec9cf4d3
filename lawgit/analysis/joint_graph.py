"""The US Code and the CFR as one graph, with the citations that each makes of the other."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import EDGE_KINDS, Edges, Graph, Link, Node, edges_of
from lawgit.analysis.regulation_graph import RegulationGraph
from lawgit.model.codes import USC, SectionId
from lawgit.model.textform import parse_section
from lawgit.store.derived import Table
from lawgit.store.words import WordIndex
from lawgit.text.citations import Cited
from lawgit.text.regulation_citations import citations_of_regulations

_OF_REGULATIONS = Table("citation_of_cfr", Cited, __name__)
_NAMES_OF_CFR = (["of", "federal", "regulations"], ["cfr"], ["c", "f", "r"])


class JointGraph(Graph):
    """Its `edition` is that of the code that was asked about, `first`."""

    def __init__(self, statutes: CodeGraph, regulations: RegulationGraph, first: Graph) -> None:
        self.statutes, self.regulations = statutes, regulations
        self.repo, self.edition = first.repo, first.edition

    def of_each_code(self) -> list[Graph]:
        return [self.statutes, self.regulations]

    @cached_property
    def nodes(self) -> dict[SectionId, Node]:
        return self.statutes.nodes | self.regulations.nodes

    @cached_property
    def edges(self) -> Edges:
        across = [(s, link.target) for s, link in self._to_regulations if link.kind in EDGE_KINDS]
        across += self.regulations.arcs(USC.abbreviation, "is_edge")
        edges = self.statutes.edges | self.regulations.edges
        return edges | {s: [*edges.get(s, ()), *more] for s, more in edges_of(across).items()}

    def citing(self, targets: Iterable[SectionId]) -> list[SectionId]:
        wanted = set(targets)
        statutes = [target for target in wanted if target.code == USC.abbreviation]
        found = self.statutes.citing(statutes) if statutes else []
        found += [source for source, link in self._to_regulations if link.target in wanted]
        return list(dict.fromkeys(found + self.regulations.citing(wanted)))

    def links_from(self, sections: Iterable[SectionId]) -> Iterator[tuple[SectionId, Link]]:
        wanted = dict.fromkeys(sections)
        yield from self.statutes.links_from(wanted)
        yield from (pair for pair in self._to_regulations if pair[0] in wanted)
        yield from self.regulations.links_from(wanted)

    def status(self, section: SectionId) -> str:
        return self._of(section).status(section)

    def observed(self, section: SectionId) -> str | None:
        return self._of(section).observed(section)

    def caveats(self) -> list[str]:
        return self.regulations.statutes.caveats() + self.regulations.caveats()

    def _of(self, section: SectionId) -> Graph:
        return self.statutes if section.code == USC.abbreviation else self.regulations

    @cached_property
    def _to_regulations(self) -> list[tuple[SectionId, Link]]:
        repo = self.statutes.repo
        naming = {blob for words in _NAMES_OF_CFR for blob in WordIndex(repo).blobs_with(words)}
        nodes = self.statutes.nodes.items()
        sources = [(s, blob) for s, node in nodes for blob in node.blobs.split() if blob in naming]
        blobs = (blob for _, blob in sources)
        found = _OF_REGULATIONS.of_blobs(repo, blobs, citations_in, "Finding citations")
        return [
            (source, link)
            for source, blob in sources
            for cited in found[blob]
            for link in self.regulations.resolve(cited, source)
        ]


def citations_in(stored: str) -> list[Cited]:
    return citations_of_regulations(parse_section(stored))
