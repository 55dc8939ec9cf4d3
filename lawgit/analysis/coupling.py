"""A law's place in the Code, for `complexity`. Once cached, it loads no graph."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any
from zlib import crc32

from lawgit.history.editions import basis, find_edition
from lawgit.history.lookup import BillTarget
from lawgit.store import derived
from lawgit.store.records import Edition
from lawgit.store.repository import Repository

if TYPE_CHECKING:
    from lawgit.analysis.law_sections import LawSections

WHOLE_CODE = 48  # No edition has had fewer titles.


class Couplings:
    """`warnings` gathers the basis of the answers given so far."""

    def __init__(self, repo: Repository, at: str | None) -> None:
        self._repo, self._at = repo, at
        self.warnings: list[str] = []

    def of(self, target: BillTarget) -> dict[str, Any]:
        """The fields that `Complexity` has for a law; none where no Code is held."""
        if not self._repo.editions and not self._at:
            self.warnings.append("no coupling: the Code is not held. `lawgit fetch code` gets it")
            return {}
        bill, version = target.bill, target.version
        kind = f"coupling {target.name} {bill.law} {bill.enacted} {version.tree} {self._tables}"
        fields, notes = derived.of_edition(
            self._repo, self._edition, kind, lambda: self._work_out(target)
        )
        self.warnings += notes
        return dict(fields)

    @cached_property
    def _edition(self) -> Edition:
        edition = find_edition(self._repo, self._at)
        self.warnings += code_basis(self._repo, edition)
        return edition

    @cached_property
    def _tables(self) -> int:
        return crc32("".join(self._repo.references("")).encode())

    @cached_property
    def _laws(self) -> LawSections:
        from lawgit.analysis.code_graph import CodeGraph
        from lawgit.analysis.law_sections import LawSections

        return LawSections(CodeGraph(self._repo, self._edition))

    def _work_out(self, target: BillTarget) -> tuple[dict[str, Any], list[str]]:
        graph = self._laws.graph
        sections, notes = self._laws.of_text(target)
        fields = {
            "edition": graph.edition.label,
            "code_sections": len(sections),
            "coupling": len(sections.intersection(graph.core)) if sections else 0,
            "core": len(graph.core_among(sections)) if sections else 0,
        }
        return fields, notes


def code_basis(repo: Repository, edition: Edition) -> list[str]:
    """Warnings for an answer that rests on the whole Code."""
    titles = repo.titles_at(edition).values()
    few = f"only {len(titles)} title(s) of the Code are held at {edition.label}"
    return basis(edition, titles) + [few] * (len(titles) < WHOLE_CODE)
