"""`terms` and `size` by year, from the rebuilt past of the sections that the Code has now."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from operator import sub
from re import Pattern
from typing import NamedTuple

from lawgit.analysis.terms import term_name
from lawgit.history.terms import Search, Term
from lawgit.model.counts import count
from lawgit.model.numbering import natural_order
from lawgit.model.sections import LIVE
from lawgit.names.editions import dated_caveats, find_edition, refuse_draft
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_sections
from lawgit.past.bases import REBUILT
from lawgit.past.lives import Life, Lives, over_lives, spans_of
from lawgit.past.revisions import transitions
from lawgit.rows import Notice, Rows
from lawgit.store.records import Edition, Span
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.notes.tree import UNKNOWN, Lines, lines_of

MISSING = Notice(
    "rebuilt from the notes of today's sections: those since repealed or replaced are missing, "
    "as are words that no note holds, so earlier years are too low",
    "rebuilt",
)
Sums = tuple[int, ...]


@dataclass(frozen=True)
class YearSize:
    """A title's present sections at the end of a year. `doubtful` of them are partial."""

    year: int
    title: str
    sections: int
    words: int
    conditionals: int
    doubtful: int
    basis: str = REBUILT


@dataclass(frozen=True)
class YearCount:
    """How often a term stood in a title's present sections at the end of a year."""

    term: str
    year: int
    title: str
    count: int
    basis: str = REBUILT


class _Scope(NamedTuple):
    edition: Edition
    spans: list[Span]
    notices: list[str]


def size_by_year(
    repo: Location, title: Name | None = None, *, at: Point | None = None
) -> Rows[YearSize]:
    """A row for each year and title, from its oldest section on."""
    repo = opened(repo)
    scope = _scope(repo, title, at)
    rows = [
        YearSize(year, number, sections, words, conditionals, doubtful)
        for year, number, (sections, doubtful, words, conditionals) in _by_year(
            repo, scope, scope.spans, None
        )
    ]
    return Rows(YearSize, rows, [*scope.notices, MISSING])


def terms_by_year(
    repo: Location, *phrases: str, title: Name | None = None, at: Point | None = None
) -> Rows[YearCount]:
    """For each term, a row for each year and title, from the first that has the term."""
    repo = opened(repo)
    scope, search, rows = _scope(repo, title, at), Search(repo), []
    warnings = list(scope.notices)
    for name, term in {term_name(phrase): Term(phrase) for phrase in phrases}.items():
        lineages = {span.lineage for span in search.ever_having(term)}
        spans = [span for span in scope.spans if span.lineage in lineages]
        having = set()
        for year, number, (_, _, times) in _by_year(repo, scope, spans, term.pattern):
            if times or number in having:
                having.add(number)
                rows.append(YearCount(name, year, number, times))
        if uncounted := search.uncounted_forms(term):
            warnings.append(f"not counted: {', '.join(uncounted)}")
    return Rows(YearCount, rows, [*warnings, MISSING])


def _scope(repo: Repository, name: Name | None, at: Point | None) -> _Scope:
    target = None if name is None else resolve_sections(repo, name, at)
    edition = target.edition if target else find_edition(repo, at)
    refuse_draft(edition)
    titles = target.observations if target else repo.titles_at(edition)
    spans = (
        spans_of(repo, target) if target else [s for t in titles for s in repo.spans_of_title(t)]
    )
    live = [s for s in spans if s.entry.status == LIVE and s.is_in(titles[s.entry.title])]
    return _Scope(edition, live, target.notices if target else dated_caveats(repo, at))


def _by_year(
    repo: Repository, scope: _Scope, spans: list[Span], pattern: Pattern[str] | None
) -> Iterator[tuple[int, str, Sums]]:
    """Sections, those in doubt, and what was measured, up to each title's last observation."""
    lives = [life.until(scope.edition) for life in Lives(repo).of_spans(spans)]
    steps: dict[str, dict[int, list[Sums]]] = defaultdict(lambda: defaultdict(list))
    last_years: dict[str, int] = {}
    for life, sums in over_lives(repo, partial(_yearly, pattern), lives):
        title, before = life.entry.title, None
        seen = min(life.sightings[-1].last.date, scope.edition.date)
        last_years[title] = max(last_years.get(title, 0), int(seen[:4]))
        for year in sorted(sums):
            now = sums[year]
            steps[title][year].append(tuple(map(sub, now, before)) if before else now)
            before = now
    rows = []
    for title, by_year in steps.items():
        changes: list[Sums] = []
        for year in range(min(by_year), last_years[title] + 1):
            changes = [tuple(map(sum, zip(*changes, *by_year[year], strict=True)))]
            rows.append((year, title, changes[0]))
    return iter(sorted(rows, key=lambda row: (row[0], natural_order(row[1]))))


def _yearly(pattern: Pattern[str] | None, repo: Repository, life: Life) -> dict[int, Sums]:
    """A section's sums at the end of each year in which it changed."""

    @cache
    def measure(text: str) -> Sums:
        if pattern:
            return (len(pattern.findall(text)),)
        counts = count(text.removesuffix(UNKNOWN))
        return counts.words, counts.conditionals

    def sums(lines: Lines) -> Sums:
        measures = zip(*(measure(line.text) for line in lines), strict=True)
        return 1, any(line.doubts for line in lines), *map(sum, measures)

    by_year: dict[int, Sums] = {}
    newest = lines_of(repo.section(life.entry))
    for step in transitions(repo, life, is_thorough=False):
        if step.enactment and (year := int(step.enactment.date[:4])) not in by_year:
            by_year[year] = sums(step.after.lines if by_year else newest)
    return by_year or {int(life.sightings[0].first.date[:4]): sums(newest)}
