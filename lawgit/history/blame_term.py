"""`blame TERM`: when a word or phrase entered each title."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.history.terms import Search, Term
from lawgit.model.codes import CFR, section_id, title_cell
from lawgit.model.numbering import natural_order
from lawgit.names.caveats import edition_caveats, estimated_dates
from lawgit.names.codes import in_each_code, point_in
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.moments import Point
from lawgit.past.bases import OBSERVED, PARTIAL, REBUILT
from lawgit.rows import Notice, Rows, plural
from lawgit.store.derived import Table
from lawgit.store.records import Edition, Observation, Span
from lawgit.store.repository import Location, Repository


@dataclass(frozen=True)
class TermOrigin:
    """A term came to a title after `absent_in` and by `edition`; if `oldest`, nobody can say when.

    `count` is how often it stands in the title as last `observed`.

    By the notes, `law` brought it to `first_section`. Where the `basis` is `partial` the trail goes
    cold there, and it may be older. `edition` is empty for a term that only the notes recall.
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
    law: str | None = None
    enacted: str | None = None
    first_section: str | None = None
    basis: str | None = None
    law_name: str | None = None


class _Arrived(NamedTuple):
    title: str
    law: str | None
    enacted: str | None
    first_section: str
    basis: str
    law_name: str | None


Hits = list[tuple[Span, int]]  # With how often each has the term.
_ARRIVED = Table("arrival", _Arrived, __name__)


def blame_term(
    repo: Location,
    term: str,
    *,
    at: Point | None = None,
    notes: bool = False,
    code: str | None = None,
) -> Rows[TermOrigin]:
    """One row for each title, or part of the CFR, that has ever had the term, oldest first."""
    wanted = Term(term)
    return in_each_code(
        repo, None, code, lambda own: _blame(own, wanted, point_in(own, at, code), notes)
    )


def _blame(repo: Repository, wanted: Term, at: Point | None, notes: bool) -> Rows[TermOrigin]:
    edition = find_edition(repo, at)
    if edition.base:
        raise UnknownName(f"{edition.label} is a draft and has no history. Use `lawgit grep`.")
    latest = repo.titles_at(edition)
    hits: dict[str, Hits] = {}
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
    warnings = [f"not counted: {', '.join(dict.fromkeys(uncounted))}"] if uncounted else []
    coverage = edition_caveats(edition, (latest[title] for title in latest if title in hits))
    if repo.code == CFR:
        return _in_regulations(repo, hits, latest, warnings + coverage)
    arrivals = {
        each.title: each._asdict()
        for each in _ARRIVED.rows(
            repo,
            repo.law_state,
            partial(_arrivals, repo, wanted, edition),
            detail=f"{wanted.text}/{wanted.is_prefix}@{edition.label}",
        )
    }
    rows = [
        replace(_first_seen(repo, found, latest[title]), **arrivals.get(title, {}))
        for title, found in hits.items()
    ]
    rows += [
        TermOrigin(
            edition="",
            date="",
            section=known["first_section"],
            oldest=True,
            absent_in=None,
            count=0,
            observed=latest[title].edition,
            date_estimated=False,
            **known,
        )
        for title, known in arrivals.items()
        if title not in hits and title in latest
    ]
    places = {label: each.place for label, each in repo.editions.items()}
    rows.sort(key=lambda row: (places.get(row.edition, len(places)), natural_order(row.title)))
    warnings += dated_caveats(repo, at) + coverage
    warnings += estimated_dates(repo.editions[row.edition] for row in rows if row.edition)
    if cold := sum(row.basis == PARTIAL for row in rows):
        text = f"in {plural(cold, 'title')} the trail goes cold (partial), and it may be older"
        warnings.append(Notice(text, "doubt"))
    if arrivals:
        warnings.append(
            Notice("sections repealed before the oldest edition held are not searched", "coverage")
        )
    return Rows(TermOrigin, rows, warnings)


def _first_seen(repo: Repository, hits: Hits, latest: Observation) -> TermOrigin:
    """By the editions alone."""
    title, seq = latest.title, min(span.first for span, _ in hits)
    number = min((span.entry.number for span, _ in hits if span.first == seq), key=natural_order)
    history = repo.observations(title)
    first = repo.edition_of(history[seq])
    return TermOrigin(
        title=title_cell(title),
        edition=first.label,
        date=first.date,
        section=str(section_id(title, number)),
        oldest=not seq,
        absent_in=history[seq - 1].edition if seq else None,
        count=sum(times for span, times in hits if latest.seq < span.end),
        observed=latest.edition,
        date_estimated=first.estimated,
    )


def _in_regulations(
    repo: Repository, hits: dict[str, Hits], latest: dict[str, Observation], warnings: list[str]
) -> Rows[TermOrigin]:
    """A rule is named where it is the only one behind the sections that the term came with."""
    from lawgit.past.regulations import rules_bringing

    rows = []
    for title in sorted(hits, key=natural_order):
        row = _first_seen(repo, hits[title], latest[title])
        row = replace(row, first_section=row.section, basis=PARTIAL if row.oldest else OBSERVED)
        rules = rules_bringing(repo, [span for span, _ in hits[title]])
        if len(rules) == 1:
            row = replace(row, law=str(rules[0]), enacted=rules[0].published or None)
        rows.append(row)
    if cold := sum(row.oldest for row in rows):
        text = f"{plural(cold, 'part')} had it in the oldest edition held (partial): it is older"
        warnings.append(Notice(text, "doubt"))
    return Rows(TermOrigin, sorted(rows, key=lambda row: row.date), warnings)


def _arrivals(repo: Repository, term: Term, edition: Edition) -> Iterator[_Arrived]:
    from lawgit.names.law_facts import law_facts
    from lawgit.past.arrivals import first_arrival
    from lawgit.past.lives import Lives

    by_title = defaultdict(list)
    for whole in Lives(repo).of_spans(Search(repo).ever_having(term)):
        life = whole.until(edition)
        for title in {sighting.entry.title for sighting in life.sightings}:
            by_title[title].append(life)
    for title, lives in by_title.items():
        if found := first_arrival(repo, lives, term.pattern):
            law = found.enactment and found.enactment.law
            yield _Arrived(
                title,
                law and str(law),
                found.enactment and found.enactment.day,
                str(found.section),
                PARTIAL if found.is_cold else REBUILT,
                law_facts(repo, law).name,
            )
