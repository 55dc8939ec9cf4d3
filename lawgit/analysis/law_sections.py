"""The sections of the Code that each law touched, or that a bill would."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from lawgit.analysis.code_graph import CodeGraph
from lawgit.history.lookup import BillTarget, bill_sections
from lawgit.model.credits import cited_laws
from lawgit.model.names import section_name
from lawgit.model.sections import LIVE
from lawgit.model.tables import CLASSIFICATIONS, Classification, table_rows
from lawgit.store import derived
from lawgit.text.bill_citations import bill_citations

_FROM_TEXT = "for a bill, or a law later than the edition, the sections are those its text amends"


class Touched(NamedTuple):
    sections: set[str]
    warnings: list[str]


class LawSections:
    def __init__(self, graph: CodeGraph) -> None:
        self.graph = graph

    @cached_property
    def by_law(self) -> dict[str, set[str]]:
        """From source credits, the stubs of repealed sections, and any tables imported."""
        repo, edition = self.graph.repo, self.graph.edition
        stored = derived.of_edition(repo, edition, "credits", self._credited)
        laws = defaultdict(set, {law: set(names) for law, names in stored.items()})
        for blob in repo.references(CLASSIFICATIONS).values():
            for law, title, number, part in map(Classification._make, table_rows(repo.read(blob))):
                if part == "text":
                    numbers = self.graph.numbers(title, *number.split(" to ")[:2])
                    laws[law].update(section_name(title, each) for each in numbers)
        return dict(laws)

    def of_text(self, target: BillTarget) -> Touched:
        """A law that the edition takes in goes by the Code; other texts by what they amend."""
        bill, edition = target.bill, self.graph.edition
        is_whole_law = target.version == bill.enacted_text and not target.section
        if is_whole_law and bill.law:
            is_later = (bill.enacted or target.version.date) > edition.date
            if bill.law in self.by_law or not is_later:
                return Touched(self.by_law.get(bill.law, set()), [])
        amended = {
            link.target
            for citation in bill_citations(bill_sections(self.graph.repo, target))
            if citation.amends
            for link in self.graph.resolve(citation.cited)
        }
        return Touched(amended, [_FROM_TEXT])

    def _credited(self) -> dict[str, list[str]]:
        laws: dict[str, list[str]] = defaultdict(list)
        for observation in self.graph.titles.values():
            for entry in self.graph.repo.entries(observation):
                # A stub such as "20 to 22" does not say which numbers between were in use.
                numbers = re.split(", | to ", entry.number)
                for law in cited_laws(entry.credit if entry.status == LIVE else entry.heading):
                    laws[law] += [section_name(entry.title, number) for number in numbers]
        return laws
