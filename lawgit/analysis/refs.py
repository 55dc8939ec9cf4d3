"""`refs`: citations in and out, and those that lead nowhere."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lawgit.analysis.code_graph import EDGE_KINDS, MISSING, UNKNOWN, CodeGraph, Link
from lawgit.analysis.scope import SECTION, bill_and_edition, find_scope, is_code_name
from lawgit.history.lookup import BillTarget, bill_sections, resolve
from lawgit.model.sections import LIVE, provision_paths
from lawgit.model.textform import parse_section
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.text.bill_citations import bill_citations
from lawgit.text.citations import BARE, CHAPTER

IN, OUT = "in", "out"
PROVISION_GONE = "provision removed"


@dataclass(frozen=True)
class Reference:
    """`provision` of `source` cites `target_provision` of `target`, in the words `text`.

    `kind` is section, range, et seq., act, note, former or chapter. `status` is the target's.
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
    repo: Repository, name: str, *, at: str | None = None, chapters: bool = False
) -> Rows[Reference]:
    """The citations out of a section or title, then those into it; or those that a bill makes."""
    rows = _of_code(repo, name, at) if is_code_name(name) else _of_bill(repo, name, at)[0]
    return Rows(Reference, (row for row in rows if chapters or row.kind != CHAPTER), rows.warnings)


def broken_refs(
    repo: Repository, name: str | None = None, *, at: str | None = None
) -> Rows[Reference]:
    """Live text that cites a repealed or missing section. At a draft: what the draft breaks."""
    if name and not is_code_name(name):
        rows, added = _of_bill(repo, name, at)
        broken = (r for r in rows if _is_broken(r) and r.target.rpartition(" ")[2] not in added)
        return Rows(Reference, broken, rows.warnings)
    scope = find_scope(repo, name, at)
    graph, wanted = scope.graph, set(scope.sections)
    found, warnings = _broken(graph), scope.whole_warnings
    if graph.edition.base:
        base = CodeGraph(repo, repo.editions[graph.edition.base])
        old = {(row.source, row.target) for row in _broken(base)}
        found = [row for row in found if (row.source, row.target) not in old]
        found += _of_lost_provisions(base, graph)
        warnings.append(f"only what the draft breaks; `--at {base.edition.label}` lists the rest")
    if scope.kind == SECTION or graph.edition.base:
        found = [r for r in found if not name or r.source in wanted or r.target in wanted]
    else:
        found = [row for row in found if row.source in wanted]
    if doubtful := sum(row.inferred and row.status == MISSING for row in found):
        warnings.append(f"{doubtful:,} missing section(s) are `inferred`: another law may be meant")
    return Rows(Reference, found, warnings)


def _is_broken(row: Reference) -> bool:
    return row.kind in EDGE_KINDS and row.status not in (LIVE, UNKNOWN)


def _rows(graph: CodeGraph, links: Iterable[tuple[str, Link]], direction: str) -> list[Reference]:
    rows = (
        Reference(
            source,
            target,
            cited.text,
            direction,
            cited.provision,
            cited.path,
            kind,
            status,
            cited.title == BARE or cited.borrowed,
            graph.observed(source) or graph.observed(target),
        )
        for source, (target, status, kind, cited) in links
    )
    return list(dict.fromkeys(rows))


def _links_into(graph: CodeGraph, targets: set[str]) -> Iterator[tuple[str, Link]]:
    sources = (
        name
        for name in graph.nodes
        if not targets.isdisjoint(graph.edges.get(name, []) + graph.mentions.get(name, []))
    )
    return (pair for pair in graph.links_from(sources) if pair[1].target in targets)


def _of_code(repo: Repository, name: str, at: str | None) -> Rows[Reference]:
    scope = find_scope(repo, name, at)
    graph, own = scope.graph, set(scope.sections)
    outgoing = (
        (source, link)
        for source, link in graph.links_from(scope.sections)
        if link.cited.provision.startswith(scope.provision)
    )
    # A citation of (c) takes in (c)(1), and one of the whole section takes in both.
    incoming = (
        (source, link)
        for source, link in _links_into(graph, own)
        if source not in own
        and (
            link.cited.path.startswith(scope.provision)
            or scope.provision.startswith(link.cited.path)
        )
    )
    rows = _rows(graph, outgoing, OUT) + _rows(graph, incoming, IN)
    return Rows(Reference, rows, scope.warnings + graph.basis())


def _of_bill(repo: Repository, name: str, at: str | None) -> tuple[Rows[Reference], set[str]]:
    """A bill's citations, and the numbers of the sections that it would add."""
    name, edition = bill_and_edition(repo, name, at)
    target = resolve(repo, name)
    assert isinstance(target, BillTarget)
    graph, sections = CodeGraph(repo, edition), bill_sections(repo, target)
    links = (
        (f"{target.name}/{citation.path}", link)
        for citation in bill_citations(sections)
        for link in graph.resolve(citation.cited)
    )
    text = "\n".join(section.text for *_, section in sections)
    added = set(re.findall(r"“(?:§|SEC\.|Sec\.) (\d[\w-]*)\.", text))
    return Rows(Reference, _rows(graph, links, OUT), graph.basis()), added


def _broken(graph: CodeGraph) -> list[Reference]:
    dead = {t for targets in graph.edges.values() for t in targets if not graph.is_live(t)}
    return list(filter(_is_broken, _rows(graph, _links_into(graph, dead), OUT)))


def _of_lost_provisions(base: CodeGraph, draft: CodeGraph) -> list[Reference]:
    """Citations of a subsection or paragraph that the base has and the draft has not."""

    def paths(graph: CodeGraph, name: str) -> set[str]:
        sections = (parse_section(graph.repo.read(blob)) for blob in graph.nodes[name].blobs)
        return {path for section in sections for path in provision_paths(section.provisions)}

    lost = {
        name: paths(base, name) - paths(draft, name)
        for name, node in draft.nodes.items()
        if node.status == LIVE and base.is_live(name) and node.blobs != base.nodes[name].blobs
    }
    links = (
        (source, link._replace(status=PROVISION_GONE))
        for source, link in _links_into(draft, set(lost))
        if link.kind in EDGE_KINDS and link.cited.path and link.cited.path in lost[link.target]
    )
    return _rows(draft, links, OUT)
