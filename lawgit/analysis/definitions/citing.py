"""The sections that a few words cite, as they are read in one section."""

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import Graph, Link
from lawgit.analysis.regulation_graph import RegulationGraph
from lawgit.analysis.statutes import Statutes
from lawgit.model.codes import SectionId
from lawgit.model.sections import Provision, Section
from lawgit.text.citations import ACT, ET_SEQ, RANGE, SECTION, section_citations
from lawgit.text.regulation_citations import OF_ACT, regulation_citations


class Citing:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        if isinstance(graph, RegulationGraph):
            self.statutes = graph.statutes
        else:
            assert isinstance(graph, CodeGraph)
            self.statutes = Statutes(graph.repo, graph)

    def links(self, words: str, source: SectionId) -> list[Link]:
        section, graph = Section(source.number, provisions=(Provision(0, text=words),)), self._graph
        if isinstance(graph, CodeGraph):
            found = [graph.resolve(cited, source.title) for cited in section_citations(section)]
            if not any(found) and " Act" in words:  # The editors gave no place in the Code.
                of_acts = (c for c in regulation_citations(section) if c.title.startswith(OF_ACT))
                found = [self.statutes.links_in_act(c.title[len(OF_ACT) :], c) for c in of_acts]
        else:
            assert isinstance(graph, RegulationGraph)
            found = [graph.resolve(cited, source) for cited in regulation_citations(section)]
        kinds = SECTION, RANGE, ET_SEQ, ACT
        return [link for links in found for link in links if link.kind in kinds]
