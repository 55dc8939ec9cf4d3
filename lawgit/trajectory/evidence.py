"""The redline from a source to the section that it matches."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from lawgit.history.differences import Difference, Side, compare
from lawgit.model.bills import named_sections
from lawgit.model.sections import Section
from lawgit.names.resolve import resolve_bill
from lawgit.rows import Rows
from lawgit.store.records import Version
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.bill_texts import with_bill_texts
from lawgit.trajectory.hashing import among, distinct
from lawgit.trajectory.judge import PARTIAL
from lawgit.trajectory.origins import Appearance
from lawgit.trajectory.wording import encode, runs


class Redlines:
    """Give it a source's sections together: it keeps only the last few versions that it read."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._sections = lru_cache(maxsize=4)(self._read)

    def between(self, row: Appearance, source_name: str) -> Difference:
        old, new = self._section(source_name), row._unstored or self._section(row.name)
        if row.match == PARTIAL:
            old, new = _shared_part(old, new), _shared_part(new, old)
        difference = compare(
            row.match,
            Side(source_name, source_name, _unquoted(old)),
            Side(row.section, row.name, _unquoted(new)),
        )
        return replace(difference, status=f"{row.match}, from {source_name}")

    def _section(self, name: str) -> Section:
        target = resolve_bill(self._repo, name, "Give rows of `trace_bill`.")
        return self._sections(target.version)[target.section or ""]

    def _read(self, version: Version) -> dict[str, Section]:
        return {s.path: s.section for s in named_sections(self._repo.bill_outline(version))}


def match_redlines(repo: Location, rows: Iterable[Appearance]) -> Rows[Difference]:
    """For each row that has a source, the changes from it. A partial match shows what is shared."""
    repo = opened(repo)
    redlines = Redlines(repo)
    matched = [row for row in rows if row.source_name]
    found = {}
    for done, row in enumerate(sorted(matched, key=lambda r: (r.source, r.source_version)), 1):
        found[row] = redlines.between(row, row.source_name or "")
        repo.progress("Drawing redlines", done, len(matched))
    return Rows(Difference, (found[row] for row in matched))


def matched_texts(repo: Repository, rows: Iterable[Appearance]) -> dict[int, str]:
    """The stored lines of both sides of each match, by the ids in its `texts`."""
    wanted = {text for row in rows if row.source for text in row.texts if text is not None}
    return with_bill_texts(repo, lambda bill_texts: bill_texts.index.bodies(wanted))


def _shared_part(section: Section, other: Section) -> Section:
    """From the first line that is mostly in the other section to the last."""
    phrases = distinct(runs(encode(other.text)))
    lines = [among(runs(encode(line.wording)), phrases) for line in section.provisions]
    shared = [i for i, found in enumerate(lines) if 2 * found.sum() > max(len(found), 4)]
    if not shared:
        return section
    return section._replace(provisions=section.provisions[shared[0] : shared[-1] + 1])


def _unquoted(section: Section) -> Section:
    """The section without quotation marks before its labels, so that lines align either way."""
    lines = (p._replace(label=p.label.lstrip("“")) for p in section.provisions)
    return section._replace(provisions=tuple(lines))
