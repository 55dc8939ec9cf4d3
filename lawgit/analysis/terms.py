"""`terms`: how often a word or phrase stands in each title of each edition."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from lawgit.analysis.timeline import Timeline, find_timeline, has_row
from lawgit.history.terms import Search, Term
from lawgit.model.codes import title_cell
from lawgit.names.codes import in_each_code, point_in
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.rows import Rows
from lawgit.store.repository import Location, Repository


@dataclass(frozen=True)
class TermCount:
    """A `count` of 0 is known: the edition supplied the title, and the term was not in it."""

    term: str
    edition: str
    date: str
    title: str
    count: int
    observed: str
    date_estimated: bool


def terms(
    repo: Location,
    *phrases: str,
    title: Name | None = None,
    at: Point | None = None,
    notes: bool = False,
    code: str | None = None,
) -> Rows[TermCount]:
    """For each term, a row for each edition and each title that has ever had it, oldest first.

    In the CFR, a row is of a part.
    """
    return in_each_code(
        repo, title, code, lambda own: _terms(own, phrases, title, point_in(own, at, code), notes)
    )


def _terms(
    repo: Repository, phrases: tuple[str, ...], title: Name | None, at: Point | None, notes: bool
) -> Rows[TermCount]:
    wanted = {term_name(phrase): Term(phrase) for phrase in phrases}
    timeline = find_timeline(repo, title, at)
    searches = {"blob": Search(repo)} | ({"notes": Search(repo, notes=True)} if notes else {})
    rows: list[TermCount] = []
    warnings = []
    for name, term in wanted.items():
        counts: Counter[tuple[str, str]] = Counter()
        for column, search in searches.items():
            counts.update(_by_observation(repo, timeline, search.counts(term), column))
        rows += _rows(timeline, name, counts)
        if not counts and len(wanted) > 1:
            warnings.append(f"not found: {name}")
        forms = [form for search in searches.values() for form in search.uncounted_forms(term)]
        if uncounted := [form for form in dict.fromkeys(forms) if form not in wanted]:
            warnings.append(f"not counted: {', '.join(uncounted)}")
    return Rows(TermCount, rows, warnings + timeline.warnings())


def term_name(phrase: str) -> str:
    term = Term(phrase)
    return f"{term.text}*" if term.is_prefix else term.text


def _by_observation(
    repo: Repository, timeline: Timeline, by_blob: dict[str, int], column: str
) -> Counter[tuple[str, str]]:
    """The counts above 0, by edition and title."""
    if timeline.group:
        return +Counter(
            {
                (seen.edition, title): sum(
                    by_blob.get(getattr(s.entry, column), 0) for s in timeline.members[seen]
                )
                for title, history in timeline.titles.items()
                for seen in history
            }
        )
    changes: Counter[tuple[str, int]] = Counter()
    for entry, first, end, *_ in repo.spans_with(by_blob, column):
        changes[entry.title, first] += by_blob[getattr(entry, column)]
        changes[entry.title, end] -= by_blob[getattr(entry, column)]
    counts: Counter[tuple[str, str]] = Counter()
    for title, history in timeline.titles.items():
        totals = accumulate(changes[title, observation.seq] for observation in history)
        counts.update({(o.edition, title): n for o, n in zip(history, totals, strict=True) if n})
    return counts


def _rows(timeline: Timeline, name: str, counts: Counter[tuple[str, str]]) -> Iterator[TermCount]:
    having = {title for _, title in counts}
    supplied = {
        title: {o.edition: o.day for o in history if has_row(o)}
        for title, history in timeline.titles.items()
        if title in having
    }
    for label, _, date, estimated, *_ in timeline.editions:
        for title, editions in supplied.items():
            if label in editions or counts[label, title]:
                day, count = editions.get(label) or date, counts[label, title]
                yield TermCount(name, label, day, title_cell(title), count, label, estimated)
