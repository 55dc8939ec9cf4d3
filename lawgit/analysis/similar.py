"""`similar`: the laws that touched the same sections of the Code."""

from dataclasses import dataclass, field

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.scope import LAW, find_scope, touched_by_law
from lawgit.errors import UnknownName
from lawgit.model.numbering import natural_order
from lawgit.names.acts import whole_names
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.rows import NOT_A_COLUMN, Rows
from lawgit.store.repository import Location, opened


@dataclass(frozen=True)
class SimilarLaw:
    """`shared` of this law's `code_sections` were also touched by the law that was asked about."""

    law: str
    name: str
    jaccard: float
    shared: int
    code_sections: int
    edition: str
    sections: frozenset[str] = field(repr=False, metadata=NOT_A_COLUMN)


@dataclass(frozen=True)
class TouchedSection:
    """`status` is the section's at the edition; `core` says that it is in the Code's core."""

    section: str
    heading: str
    status: str
    core: bool
    observed: str | None


def similar(repo: Location, name: Name, *, at: Point | None = None) -> Rows[SimilarLaw]:
    """Every law that shares a section with a law or bill, highest Jaccard index first."""
    repo = opened(repo)
    scope = find_scope(repo, name, at)
    if scope.kind != LAW or not isinstance(scope.graph, CodeGraph):
        raise UnknownName(f"{scope.name} is no law or bill. Give one, like PL111-203.")
    own, names, edition = set(scope.sections), whole_names(repo), scope.graph.edition.label
    rows = [
        SimilarLaw(
            law=str(law),
            name=names.get(law, ""),
            jaccard=round(shared / (len(own) + len(sections) - shared), 4),
            shared=shared,
            code_sections=len(sections),
            edition=edition,
            sections=frozenset(map(str, sections)),
        )
        for law, sections in touched_by_law(scope.graph).items()
        if str(law) != scope.name and (shared := len(own & sections))
    ]
    rows.sort(key=lambda row: (-row.jaccard, natural_order(row.law)))
    touched = f"{scope.name} touches {len(own):,} section(s) of the Code at {edition}"
    return Rows(SimilarLaw, rows, [*scope.warnings, touched])


def code_sections(repo: Location, name: Name, *, at: Point | None = None) -> Rows[TouchedSection]:
    """The sections of the Code that a law touched, or that a bill amends."""
    scope = find_scope(opened(repo), name, at)
    graph, in_core = scope.graph, set(scope.graph.core)
    rows = (
        TouchedSection(str(s), graph.heading(s), graph.status(s), s in in_core, graph.observed(s))
        for s in scope.sections
    )
    return Rows(TouchedSection, rows, scope.warnings)
