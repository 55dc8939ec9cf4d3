"""`blame`: words that name sections are those sections, and any others are a term."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lawgit.errors import UnknownName
from lawgit.history.blame_term import TermOrigin, blame_term
from lawgit.names.grammar import split_point
from lawgit.names.moments import Point
from lawgit.names.resolve import names_sections
from lawgit.rows import Rows
from lawgit.store.repository import Location, opened

if TYPE_CHECKING:
    from lawgit.history.blame_section import ProvisionOrigin


def blame(
    repo: Location,
    what: str,
    *,
    at: Point | None = None,
    notes: bool = False,
    code: str | None = None,
) -> Rows[ProvisionOrigin] | Rows[TermOrigin]:
    """`blame_section` or `blame_term`, whichever the words call for."""
    repo, (words, point) = opened(repo), split_point(what)
    try:
        is_section = names_sections(repo, words, point or at)
    except UnknownName as error:
        rows = blame_term(repo, words, at=point or at, notes=notes, code=code)
        if not rows:
            raise
        rows.warnings.insert(0, f"read as a term, since {error}")
        return rows
    if is_section:
        from lawgit.history.blame_section import blame_section

        return blame_section(repo, what, at=at)
    return blame_term(repo, words, at=point or at, notes=notes, code=code)
