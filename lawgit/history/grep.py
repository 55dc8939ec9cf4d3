"""`grep`: the provisions that hold a word or phrase."""

from collections.abc import Iterator
from dataclasses import dataclass

from lawgit.history.editions import basis, find_edition
from lawgit.history.lookup import BillTarget, SectionTarget, bill_sections, resolve
from lawgit.history.terms import Search, Term
from lawgit.model.names import section_name
from lawgit.model.sections import LIVE, Section, provision_paths
from lawgit.rows import Rows
from lawgit.store.repository import Repository


@dataclass(frozen=True)
class Match:
    """`provision` is a path such as `(a)(1)`, `heading`, `notes`, or empty for undivided text."""

    section: str
    provision: str
    text: str
    name: str
    observed: str | None = None


def grep(
    repo: Repository,
    phrase: str,
    name: str | None = None,
    *,
    at: str | None = None,
    notes: bool = False,
) -> Rows[Match]:
    """Search the Code, or the title, section, bill or law that `name` gives."""
    term = Term(phrase)
    target = resolve(repo, name, at) if name else None
    if isinstance(target, BillTarget):
        matches = (
            Match(section.number, provision, text, f"{target.name}/{path}")
            for path, _, section in bill_sections(repo, target)
            for provision, text in _matching_lines(term, section)
        )
        return Rows(Match, matches, filter(None, [target.caveat]))
    edition = target.edition if target else find_edition(repo, at)
    observations = [target.observation] if target else list(repo.titles_at(edition).values())
    searches = [Search(repo, in_notes) for in_notes in (False, True)[: 1 + notes]]
    blobs = {blob for search in searches for blob in search.candidates(term)}
    within = target.provision if isinstance(target, SectionTarget) else ""
    rows = []
    for observation in observations:
        entries = (
            target.entries
            if isinstance(target, SectionTarget)
            else repo.entries(observation, blobs)
        )
        for entry in entries:
            cite = section_name(entry.title, entry.number)
            rows += [
                Match(cite, provision, text, cite, observation.edition)
                for provision, text in _matching_lines(term, repo.section(entry, notes))
                if provision.startswith(within)
            ]
    uncounted = searches[0].uncounted_forms(term)
    return Rows(
        Match,
        rows,
        [f"not matched: {', '.join(uncounted)}"] * bool(uncounted) + basis(edition, observations),
    )


def _matching_lines(term: Term, section: Section) -> Iterator[tuple[str, str]]:
    lines = [("heading", section.heading)] if section.status == LIVE else []
    lines += zip(
        provision_paths(section.provisions), (p.line for p in section.provisions), strict=True
    )
    lines += [("notes", line.strip()) for line in section.notes.splitlines()]
    return ((provision, text) for provision, text in lines if term.pattern.search(text))
