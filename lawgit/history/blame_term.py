"""`blame TERM`: when a word or phrase entered each title."""

from dataclasses import dataclass

from lawgit.errors import UnknownName
from lawgit.history.terms import Search, Term
from lawgit.model.codes import SectionId
from lawgit.model.numbering import natural_order
from lawgit.names.caveats import edition_caveats, estimated_dates, lone_edition
from lawgit.names.editions import Point, find_edition
from lawgit.rows import Rows
from lawgit.store.records import Span
from lawgit.store.repository import Location, opened


@dataclass(frozen=True)
class TermOrigin:
    """A term came to a title after `absent_in` and by `edition`; if `oldest`, nobody can say when.

    `count` is how often it stands in the title as last `observed`.
    """

    title: str
    edition: str
    date: str
    section: str
    oldest: bool
    absent_in: str | None
    count: int
    observed: str
    date_estimated: bool


def blame_term(
    repo: Location, term: str, *, at: Point | None = None, notes: bool = False
) -> Rows[TermOrigin]:
    """One row for each title that has ever had the term, by first appearance."""
    repo = opened(repo)
    wanted, edition = Term(term), find_edition(repo, at)
    if edition.base:
        raise UnknownName(f"{edition.label} is a draft and has no history. Use `lawgit grep`.")
    latest = repo.titles_at(edition)
    hits: dict[str, list[tuple[Span, int]]] = {}
    uncounted = []
    for in_notes in (False, True)[: 1 + notes]:
        search = Search(repo, in_notes)
        counts = search.counts(wanted)
        uncounted += search.uncounted_forms(wanted)
        for span in repo.spans_with(counts, "notes" if in_notes else "blob"):
            entry = span.entry
            if entry.title in latest and span.first <= latest[entry.title].seq:
                hits.setdefault(entry.title, []).append(
                    (span, counts[in_notes and entry.notes or entry.blob])
                )
    rows = []
    for title, found in hits.items():
        seq = min(span.first for span, _ in found)
        number = min(
            (span.entry.number for span, _ in found if span.first == seq), key=natural_order
        )
        first, absent_in = (
            repo.editions[repo.edition_observed(title, seq)],
            seq and repo.edition_observed(title, seq - 1),
        )
        count = sum(times for span, times in found if latest[title].seq < span.end)
        rows.append(
            TermOrigin(
                title=title,
                edition=first.label,
                date=first.date,
                section=str(SectionId(title, number)),
                oldest=not seq,
                absent_in=absent_in or None,
                count=count,
                observed=latest[title].edition,
                date_estimated=first.estimated,
            )
        )
    rows.sort(key=lambda row: (repo.editions[row.edition].place, natural_order(row.title)))
    warnings = [f"not counted: {', '.join(dict.fromkeys(uncounted))}"] if uncounted else []
    warnings += edition_caveats(edition, (latest[title] for title in latest if title in hits))
    warnings += estimated_dates(repo.editions[row.edition] for row in rows)
    return Rows(TermOrigin, rows, warnings + lone_edition(find_edition(repo).place + 1))
