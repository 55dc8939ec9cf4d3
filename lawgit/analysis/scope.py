"""The sections that a target stands for: its own, or those that a law touched."""

import re
from collections import defaultdict
from typing import NamedTuple

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import Graph
from lawgit.errors import UnknownName
from lawgit.model.codes import USC, SectionId
from lawgit.model.laws import FIRST_NUMBERED, VERSION_CODE, LawId, law_id
from lawgit.model.numbering import neighbours
from lawgit.model.tables import CLASSIFICATIONS, Classification, table_rows
from lawgit.names.bills import bill_sections
from lawgit.names.caveats import code_caveats
from lawgit.names.codes import chosen_codes, opened_for, point_in
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.grammar import split_point
from lawgit.names.laws import credits, credits_of
from lawgit.names.moments import Point, find_moment
from lawgit.names.resolve import Name, resolve
from lawgit.names.targets import (
    BillTarget,
    CodeTarget,
    LawTarget,
    SectionTarget,
    Target,
    name_notices,
)
from lawgit.rows import Notice
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.regulations import in_code, regulations_of
from lawgit.store.repository import Repository
from lawgit.text.bill_citations import bill_citations

CODE, SECTIONS, SECTION, LAW = "code", "sections", "section", "law"
_FROM_TEXT = "for a bill, or a law later than the edition, the sections are those its text amends"
_CLASSIFIED = Table("classification", Classification, __name__, index="law")


class Scope(NamedTuple):
    """`name` is the one that commands print. A bill's `kind` is LAW too."""

    kind: str
    name: str
    sections: list[SectionId]
    graph: Graph
    warnings: list[str]
    provision: str = ""

    @property
    def whole_warnings(self) -> list[str]:
        """The warnings of an answer that cannot be narrowed to a provision."""
        whole = f"the answer is for the whole of {self.name}, not {self.provision}"
        return [*self.warnings, whole] if self.provision else self.warnings

    @property
    def code_warnings(self) -> list[str]:
        """The warnings of an answer that reaches beyond these sections."""
        return self.graph.caveats()


def find_scope(
    repo: Repository, name: Name | None, at: Point | None = None, code: str | None = None
) -> Scope:
    """The sections that a name stands for; without one, those of a whole code, or of both.

    If `code` has the code that the name is not in, the graph has both.
    """
    codes = chosen_codes(code) if code else []
    if name is not None:
        repo = opened_for(repo, name)
        scope = scope_of(repo, resolve(repo, name, at, gone=True))
        return scope if codes in ([], [repo.code]) else joined(scope, name, at)
    repo = in_code(repo, codes[0] if codes else USC)
    at = point_in(repo, at, code)
    graph = graph_at(repo, find_edition(repo, at))
    whole = "both codes" if codes[1:] else "the Code" if repo.code == USC else "the CFR"
    scope = Scope(CODE, whole, [], graph, dated_caveats(repo, at))
    scope = joined(scope, None, at) if codes[1:] else scope
    return scope._replace(
        sections=list(scope.graph.nodes), warnings=scope.warnings + scope.code_warnings
    )


def graph_at(repo: Repository, edition: Edition) -> Graph:
    """The CFR's citations of statutes lead to the edition of the US Code that was then in force."""
    if repo.code == USC:
        return CodeGraph(repo, edition)
    from lawgit.analysis.regulation_graph import RegulationGraph
    from lawgit.analysis.statutes import Statutes

    return RegulationGraph(repo, edition, Statutes.on(repo, edition.date))


def joined(scope: Scope, name: Name | None, at: Point | None) -> Scope:
    """With the other code in its graph. The CFR is as it stood at the point, or as last held."""
    from lawgit.analysis.joint_graph import JointGraph
    from lawgit.analysis.regulation_graph import RegulationGraph
    from lawgit.analysis.statutes import Statutes

    own = scope.graph
    if isinstance(own, RegulationGraph):
        regulations = own
    else:
        assert isinstance(own, CodeGraph)
        view, point = regulations_of(own.repo), split_point(str(name))[1] or at
        day = None
        if point is not None and not re.fullmatch(VERSION_CODE, str(point).lower()):
            day = (find_moment(own.repo, point) or own.edition).date
        edition = find_edition(view, day)
        regulations = RegulationGraph(view, edition, Statutes(own.repo, own))
    if not regulations.statutes.graph:
        return scope
    return scope._replace(graph=JointGraph(regulations.statutes.graph, regulations, own))


def scope_of(repo: Repository, target: Target) -> Scope:
    graph = graph_at(repo, target.edition or find_edition(repo))
    if isinstance(target, SectionTarget):
        warnings = name_notices(target)
        if not graph.is_live(target.id):
            warnings.append(f"{target.id} is {graph.status(target.id)} in {graph.edition.label}")
        warnings += code_caveats(repo, graph.edition)
        return Scope(SECTION, target.name, [target.id], graph, warnings, target.provision)
    if isinstance(target, CodeTarget):
        own = list(dict.fromkeys(entry.id for entry in target.entries(repo)))
        return Scope(SECTIONS, target.name, own, graph, target.notices)
    assert isinstance(graph, CodeGraph)
    name, warnings = target.name, list(target.notices)
    if (act := target.act) and act.name and not warnings:
        warnings.append(Notice(f"{act.law} is {act}", "name"))
    if isinstance(target, LawTarget):
        sections = _of_law(graph, target.act.law)
    else:
        sections, from_text = of_text(graph, target)
        warnings += from_text
        if target.version == target.bill.enacted_text:
            name = target.bill.law or name
    warnings += code_caveats(repo, graph.edition)
    return Scope(LAW, name, sorted(sections, key=lambda each: each.order), graph, warnings)


def touched_by_law(graph: CodeGraph, only: LawId | None = None) -> dict[LawId, set[SectionId]]:
    """From source credits, the stubs of repealed sections, and any tables imported."""
    repo, laws = graph.repo, defaultdict(set)
    where = ("1",) if only is None else ("law = ?", str(only))
    credited = (
        credits(repo, graph.edition) if only is None else credits_of(repo, graph.edition, only)
    )
    for law, title, number in credited:
        laws[law_id(law)].add(SectionId(title, number))
    blobs = repo.references(CLASSIFICATIONS).values()
    for rows in _CLASSIFIED.of_blobs(repo, blobs, _text_rows, "Reading tables", *where).values():
        for law, title, number, _ in rows:
            numbers = graph.numbers(title, *number.split(" to ")[:2])
            laws[law_id(law)].update(SectionId(title, each) for each in numbers)
    return dict(laws)


def of_text(graph: CodeGraph, target: BillTarget) -> tuple[set[SectionId], list[str]]:
    """A law that the edition takes in goes by the Code; other texts by what they amend."""
    bill = target.bill
    if bill.law and target.version == bill.enacted_text and not target.section:
        credited = touched_by_law(graph, law := law_id(bill.law)).get(law, set())
        if credited or (bill.enacted or target.version.date) <= graph.edition.date:
            return credited, []
    amended = {
        link.target
        for citation in bill_citations(bill_sections(graph.repo, target))
        if citation.amends
        for link in graph.resolve(citation.cited)
    }
    return amended, [_FROM_TEXT]


def _text_rows(table: str) -> list[Classification]:
    return [row for row in map(Classification._make, table_rows(table)) if row.part == "text"]


def _of_law(graph: CodeGraph, law: LawId) -> set[SectionId]:
    if sections := touched_by_law(graph, law).get(law):
        return sections
    if 0 < law.congress < FIRST_NUMBERED:
        raise UnknownName(
            f"the Code does not name {law} by number. Give its short title, or its date and "
            "chapter, like 1935-08-14:ch531."
        )
    alike = {
        str(each) for each in touched_by_law(graph) if bool(each.congress) == bool(law.congress)
    }
    message = f"no section held at {graph.edition.label} credits {law}."
    if near := neighbours(str(law), alike):
        message += f" Nearest: {', '.join(near)}."
    if law.congress:
        message += f" Get its text with `lawgit fetch {law}`."
    raise UnknownName(message)
