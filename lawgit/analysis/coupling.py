"""A law's place in the Code, for `complexity`. Once cached, it loads no graph."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from lawgit.model.laws import LawId, law_id
from lawgit.names.caveats import code_caveats
from lawgit.names.editions import find_edition
from lawgit.names.targets import BillTarget
from lawgit.rows import Notice
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Repository

if TYPE_CHECKING:
    from lawgit.analysis.code_graph import CodeGraph


class Coupling(NamedTuple):
    """The fields that `Complexity` has for a law, and a warning if they rest on its text."""

    edition: str
    code_sections: int
    coupling: int
    core: int
    warning: str


class _Credited(NamedTuple):
    law: str
    congress: int
    code_sections: int
    coupling: int
    core: int


_COUPLINGS = Table("coupling", Coupling, __name__)
_CREDITED = Table("credited_coupling", _Credited, __name__)


class Couplings:
    """`warnings` gathers the basis of the answers given so far."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._graphs: dict[Edition, CodeGraph] = {}
        self._caveats = cache(partial(code_caveats, repo))
        self.warnings: list[str] = []

    def of(self, target: BillTarget) -> Coupling | None:
        """The coupling of a law or bill; None where no Code is held."""
        if not self._repo.editions:
            text = "no coupling: the Code is not held. `lawgit fetch code` gets it"
            self.warnings.append(Notice(text, "coverage"))
            return None
        bill, edition = target.bill, target.edition or find_edition(self._repo)
        detail = f" {target.name} {bill.law} {bill.enacted} {target.version.tree} {self._tables}"
        (found,) = _COUPLINGS.rows(
            self._repo, edition.commit, lambda: [self._work_out(target, edition)], detail=detail
        )
        self.warnings += filter(None, [*self._caveats(edition), found.warning])
        return found

    def from_credits(self, at: Edition | None, congresses: range) -> dict[LawId, Coupling]:
        """Of every law of these Congresses that an edition credits, with no need of its text."""
        if not self._repo.official_editions:
            return {}
        edition = at or find_edition(self._repo)

        def work_out() -> Iterator[_Credited]:
            from lawgit.analysis.scope import touched_by_law

            graph = self._graph(edition)
            core = set(graph.core)
            for law, sections in touched_by_law(graph).items():
                own = len(graph.core_among(sections))
                yield _Credited(str(law), law.congress, len(sections), len(sections & core), own)

        where, detail = "congress BETWEEN ? AND ?", f" {self._tables}"
        ends = max(congresses[0], 1), congresses[-1]
        rows = _CREDITED.rows(self._repo, edition.commit, work_out, where, *ends, detail=detail)
        self.warnings += self._caveats(edition) if rows else []
        return {law_id(row.law): Coupling(edition.label, *row[2:], "") for row in rows}

    def _graph(self, edition: Edition) -> CodeGraph:
        from lawgit.analysis.code_graph import CodeGraph

        return self._graphs.setdefault(edition, CodeGraph(self._repo, edition))

    @cached_property
    def _tables(self) -> int:
        return crc32("".join(self._repo.references("")).encode())

    def _work_out(self, target: BillTarget, edition: Edition) -> Coupling:
        from lawgit.analysis.scope import of_text

        graph = self._graph(edition)
        sections, warnings = of_text(graph, target)
        return Coupling(
            edition=edition.label,
            code_sections=len(sections),
            coupling=len(sections.intersection(graph.core)) if sections else 0,
            core=len(graph.core_among(sections)) if sections else 0,
            warning="".join(warnings),
        )
