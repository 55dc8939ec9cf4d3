"""`grep`: the provisions that hold a word or phrase."""

from collections.abc import Iterator
from dataclasses import dataclass

from lawgit.history.terms import Search, Term
from lawgit.model.sections import LIVE, Section, provision_paths
from lawgit.names.bills import bill_sections
from lawgit.names.caveats import edition_caveats
from lawgit.names.editions import Point, find_edition
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget
from lawgit.rows import Rows
from lawgit.store.repository import Location, opened


@dataclass(frozen=True)
class Match:
    """`provision` is a path such as `(a)(1)`, `heading`, `notes`, or empty for undivided text."""

    section: str
    provision: str
    text: str
    name: str
    observed: str | None = None


def grep(
    repo: Location,
    phrase: str,
    name: Name | None = None,
    *,
    at: Point | None = None,
    notes: bool = False,
) -> Rows[Match]:
    """Search the Code, or the part of it, the bill or the law that `name` gives."""
    repo, term = opened(repo), Term(phrase)
    target = resolve_text(repo, name, at) if name else None
    if isinstance(target, BillTarget):
        matches = (
            Match(section.number, provision, text, f"{target.name}/{path}")
            for path, _, section in bill_sections(repo, target)
            for provision, text in _matching_lines(term, section)
        )
        return Rows(Match, matches, target.warnings)
    searches = [Search(repo, in_notes) for in_notes in (False, True)[: 1 + notes]]
    blobs = {blob for search in searches for blob in search.candidates(term)}
    if target:
        titles, warnings, within = target.observations, target.notices, target.provision
        entries = [e for e in target.entries(repo) if e.blob in blobs or e.notes in blobs]
    else:
        edition = find_edition(repo, at)
        titles, within = repo.titles_at(edition), ""
        warnings = edition_caveats(edition, titles.values())
        entries = [entry for title in titles.values() for entry in repo.entries(title, blobs)]
    rows = [
        Match(str(entry.id), provision, text, str(entry.id), titles[entry.title].edition)
        for entry in entries
        for provision, text in _matching_lines(term, repo.section(entry, notes))
        if provision.startswith(within)
    ]
    if uncounted := searches[0].uncounted_forms(term):
        warnings = [f"not matched: {', '.join(uncounted)}", *warnings]
    return Rows(Match, rows, warnings)


def _matching_lines(term: Term, section: Section) -> Iterator[tuple[str, str]]:
    lines = [("heading", section.heading)] if section.status == LIVE else []
    lines += zip(
        provision_paths(section.provisions), (p.line for p in section.provisions), strict=True
    )
    lines += [("notes", line.strip()) for line in section.notes.splitlines()]
    return ((provision, text) for provision, text in lines if term.pattern.search(text))
