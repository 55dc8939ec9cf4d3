"""`refs`: citations in and out, and those that lead nowhere."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import EDGE_KINDS, MISSING, UNKNOWN, Graph, Link
from lawgit.analysis.scope import SECTION, Scope, find_scope, joined, scope_of
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, CODES, USC, SectionId, part_id
from lawgit.model.parts import held_part
from lawgit.model.sections import LIVE, provision_paths
from lawgit.model.textform import parse_section
from lawgit.names.bills import bill_sections
from lawgit.names.caveats import code_caveats
from lawgit.names.codes import chosen_codes, in_each_code, opened_for, point_in
from lawgit.names.editions import find_edition
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget, CodeTarget, PartsTarget
from lawgit.rows import Rows
from lawgit.store.repository import Location, Repository
from lawgit.text.bill_citations import bill_citations
from lawgit.text.citations import BARE, CHAPTER

IN, OUT = "in", "out"
PROVISION_GONE = "provision removed"


@dataclass(frozen=True)
class Reference:
    """`provision` of `source` cites `target_provision` of `target`, in the words `text`.

    `kind` is section, range, et seq., act, note, former, chapter or part. `status` is the target's.
    `inferred` says that the words name no title, so that lawgit took it from their setting.
    """

    source: str
    target: str
    text: str
    direction: str
    provision: str
    target_provision: str
    kind: str
    status: str
    inferred: bool
    observed: str | None


def refs(
    repo: Location,
    name: Name,
    *,
    at: Point | None = None,
    chapters: bool = False,
    code: str | None = None,
) -> Rows[Reference]:
    """The citations out of a section or title, then those into it; or those that a bill makes.

    The other end of each is in `code`: by default the US Code, and for a regulation either code.
    """
    repo = opened_for(repo, name)
    target = resolve_text(repo, name, at, gone=True)
    if isinstance(target, BillTarget):
        rows = _of_bill(repo, target, code)
    else:
        codes = chosen_codes(code or ("usc" if repo.code == USC else "both"))
        scope = scope_of(repo, target)
        if codes != [repo.code]:
            scope = joined(scope, name, at)
        rows = _of_code(scope, target, {each.abbreviation for each in codes})
    return Rows(Reference, (row for row in rows if chapters or row.kind != CHAPTER), rows.warnings)


def broken_refs(
    repo: Location, name: Name | None = None, *, at: Point | None = None, code: str | None = None
) -> Rows[Reference]:
    """Live text that cites a repealed or missing section. At a draft: what the draft breaks.

    Without a name, the text is that of a whole `code`.
    """

    def of_code(own: Repository) -> Rows[Reference]:
        return _broken_refs(own, name or None, point_in(own, at, code))

    return in_each_code(repo, name or None, code, of_code)


def _broken_refs(repo: Repository, name: Name | None, at: Point | None) -> Rows[Reference]:
    target = resolve_text(repo, name, at, gone=True) if name else None
    if isinstance(target, BillTarget):
        return _of_bill(repo, target, None, only_broken=True)
    scope = scope_of(repo, target) if target else find_scope(repo, None, at, repo.code.abbreviation)
    graph, wanted, warnings = scope.graph, set(scope.sections), scope.whole_warnings
    if isinstance(graph, CodeGraph):
        found = _broken(graph)
    else:  # Its edges leave out the statutes.
        citing = graph.citing(wanted) if scope.kind == SECTION else []
        found = [each for each in graph.links_from(scope.sections + citing) if _is_broken(each[1])]
        warnings = warnings + _statute_caveats(graph)
    if graph.edition.base:
        base = CodeGraph(repo, repo.editions[graph.edition.base])
        old = {(source, link.target) for source, link in _broken(base)}
        found = [(source, link) for source, link in found if (source, link.target) not in old]
        found += _of_lost_provisions(base, graph)
        warnings.append(f"only what the draft breaks; `--at {base.edition.label}` lists the rest")
    either_end = scope.kind == SECTION or graph.edition.base
    found = [
        (s, link) for s, link in found if s in wanted or (either_end and link.target in wanted)
    ]
    rows = _rows(graph, found, OUT)
    if doubtful := sum(row.inferred and row.status == MISSING for row in rows):
        warnings.append(f"{doubtful:,} missing section(s) are `inferred`: another law may be meant")
    return Rows(Reference, rows, warnings)


def _statute_caveats(graph: Graph) -> list[str]:
    from lawgit.analysis.regulation_graph import RegulationGraph

    return graph.statutes.caveats() if isinstance(graph, RegulationGraph) else []


def _is_broken(link: Link) -> bool:
    return link.kind in EDGE_KINDS and link.status not in (LIVE, UNKNOWN)


def _rows(
    graph: Graph, links: Iterable[tuple[SectionId | str, Link]], direction: str
) -> list[Reference]:
    """A row for each link. Its source is a section of the Code, or the name of a bill's."""
    rows = (
        Reference(
            source=str(source),
            target=str(target),
            text=cited.text,
            direction=direction,
            provision=cited.provision,
            target_provision=cited.path,
            kind=kind,
            status=status,
            inferred=cited.title == BARE or bool(cited.borrowed),
            observed=graph.observed(source if isinstance(source, SectionId) else target),
        )
        for source, (target, status, kind, cited) in links
    )
    return list(dict.fromkeys(rows))


def _links_into(graph: Graph, targets: set[SectionId]) -> Iterator[tuple[SectionId, Link]]:
    return (pair for pair in graph.links_from(graph.citing(targets)) if pair[1].target in targets)


def _of_code(scope: Scope, target: CodeTarget, codes: set[str]) -> Rows[Reference]:
    graph, own, within = scope.graph, set(scope.sections), scope.provision
    if isinstance(target, PartsTarget):
        own |= {part_id(held_part(key)) for key in target.observations}
    outgoing = (
        (source, link)
        for source, link in graph.links_from(scope.sections)
        if link.cited.provision.startswith(within) and link.target.code in codes
    )
    # A citation of (c) takes in (c)(1), and one of the whole section takes in both.
    incoming = (
        (source, link)
        for source, link in _links_into(graph, own)
        if source not in own
        and source.code in codes
        and (link.cited.path.startswith(within) or within.startswith(link.cited.path))
    )
    rows = _rows(graph, outgoing, OUT) + _rows(graph, incoming, IN)
    alone = _statute_caveats(graph) if {*CODES} == codes else []  # Where no US Code is held.
    return Rows(Reference, rows, scope.warnings + scope.code_warnings + alone)


def _of_bill(
    repo: Repository, target: BillTarget, code: str | None, only_broken: bool = False
) -> Rows[Reference]:
    if code and CFR in chosen_codes(code):
        raise UnknownName(
            "refs lists a bill's citations of the US Code. For the regulations that it bears on, "
            f"use `lawgit impact {target.name} --code cfr`."
        )
    graph = CodeGraph(repo, target.edition or find_edition(repo))
    sections = bill_sections(repo, target)
    links = [
        (f"{target.name}/{citation.path}", link)
        for citation in bill_citations(sections)
        for link in graph.resolve(citation.cited)
    ]
    if only_broken:  # Apart from the sections that the bill itself would add.
        text = "\n".join(section.text for *_, section in sections)
        added = set(re.findall(r"“(?:§|SEC\.|Sec\.) (\d[\w-]*)\.", text))
        links = [
            (s, link) for s, link in links if _is_broken(link) and link.target.number not in added
        ]
    warnings = target.notices + code_caveats(repo, graph.edition)
    return Rows(Reference, _rows(graph, links, OUT), warnings)


def _broken(graph: Graph) -> list[tuple[SectionId, Link]]:
    dead = {t for targets in graph.edges.values() for t in targets if not graph.is_live(t)}
    return [(source, link) for source, link in _links_into(graph, dead) if _is_broken(link)]


def _of_lost_provisions(base: Graph, draft: Graph) -> list[tuple[SectionId, Link]]:
    """Citations of a subsection or paragraph that the base has and the draft has not."""

    def paths(graph: Graph, name: SectionId) -> set[str]:
        sections = (
            parse_section(graph.repo.read(blob)) for blob in graph.nodes[name].blobs.split()
        )
        return {path for section in sections for path in provision_paths(section.provisions)}

    lost = {
        name: paths(base, name) - paths(draft, name)
        for name, node in draft.nodes.items()
        if node.status == LIVE and base.is_live(name) and node.blobs != base.nodes[name].blobs
    }
    return [
        (source, link._replace(status=PROVISION_GONE))
        for source, link in _links_into(draft, set(lost))
        if link.kind in EDGE_KINDS and link.cited.path and link.cited.path in lost[link.target]
    ]
