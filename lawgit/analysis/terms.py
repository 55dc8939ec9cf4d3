"""`terms`: how often a word or phrase stands in each title of each edition."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from lawgit.analysis.timeline import Timeline, has_row, timeline
from lawgit.history.terms import Search, Term
from lawgit.rows import Rows
from lawgit.store.repository import Repository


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
    repo: Repository,
    *phrases: str,
    title: str | None = None,
    at: str | None = None,
    notes: bool = False,
) -> Rows[TermCount]:
    """For each term, a row for each edition and each title that has ever had it, oldest first."""
    wanted = {term_name(phrase): Term(phrase) for phrase in phrases}
    line = timeline(repo, title, at)
    searches = {"blob": Search(repo)} | ({"notes": Search(repo, notes=True)} if notes else {})
    rows: list[TermCount] = []
    warnings = []
    for name, term in wanted.items():
        counts: Counter[tuple[str, str]] = Counter()
        for column, search in searches.items():
            counts.update(_by_observation(repo, line, search.counts(term), column))
        rows += _rows(line, name, counts)
        warnings += [f"not found: {name}"] * (not counts and len(wanted) > 1)
        forms = [form for search in searches.values() for form in search.uncounted_forms(term)]
        if uncounted := [form for form in dict.fromkeys(forms) if form not in wanted]:
            warnings.append(f"not counted: {', '.join(uncounted)}")
    return Rows(TermCount, rows, warnings + line.warnings())


def term_name(phrase: str) -> str:
    term = Term(phrase)
    return term.text + "*" * term.is_prefix


def _by_observation(
    repo: Repository, line: Timeline, by_blob: dict[str, int], column: str
) -> Counter[tuple[str, str]]:
    """The counts above 0, by edition and title."""
    changes: Counter[tuple[str, int]] = Counter()
    for entry, first, end, *_ in repo.spans_with(by_blob, column):
        changes[entry.title, first] += by_blob[getattr(entry, column)]
        changes[entry.title, end] -= by_blob[getattr(entry, column)]
    counts: Counter[tuple[str, str]] = Counter()
    for title, history in line.titles.items():
        totals = accumulate(changes[title, observation.seq] for observation in history)
        counts.update({(o.edition, title): n for o, n in zip(history, totals, strict=True) if n})
    return counts


def _rows(line: Timeline, name: str, counts: Counter[tuple[str, str]]) -> Iterator[TermCount]:
    having = {title for _, title in counts}
    supplied = {
        title: {o.edition for o in history if has_row(o)}
        for title, history in line.titles.items()
        if title in having
    }
    for label, _, date, estimated, *_ in line.editions:
        for title, editions in supplied.items():
            if label in editions or counts[label, title]:
                yield TermCount(name, label, date, title, counts[label, title], label, estimated)
