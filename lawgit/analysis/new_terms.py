"""`terms --new`: the words that entered the Code in an edition."""

import re
from collections import defaultdict
from dataclasses import dataclass

from lawgit.analysis.timeline import Timeline, find_timeline
from lawgit.errors import UnknownName
from lawgit.names.caveats import edition_caveats, name_titles
from lawgit.names.editions import dated_caveats, find_edition, refuse_draft
from lawgit.names.moments import Point
from lawgit.rows import Rows
from lawgit.store.records import Edition, Observation, Span
from lawgit.store.repository import Location, opened
from lawgit.store.words import WordIndex, first_seen_words

_LABEL = re.compile(r"(.)\1*|l?x{0,4}(?:ix|iv|v?i{0,3})")  # As in (aaa) and (xxiv).


@dataclass(frozen=True)
class NewTerm:
    """A word came after `absent_in` and by `edition`, where it stood most often in `section`.

    `count` is how often it stands in the newest edition, in the titles held before it came;
    `first_count` how often it did in `edition`.
    """

    term: str
    edition: str
    title: str
    count: int
    first_count: int
    section: str
    absent_in: str
    observed: str


def new_terms(repo: Location, edition: Point, *, at: Point | None = None) -> Rows[NewTerm]:
    """The words that no earlier edition held has, the most common by `at` first."""
    repo = opened(repo)
    entered, timeline = find_edition(repo, edition), find_timeline(repo, at=at)
    until = timeline.until
    refuse_draft(entered)
    if until.place < entered.place:
        raise UnknownName(f"{until.label} is before {entered.label}. Give --at a later edition.")
    earlier = {
        title: history
        for title, history in timeline.titles.items()
        if repo.editions[history[0].edition].place < entered.place
    }
    supplied = {
        t: o for t, history in earlier.items() for o in history if o.edition == entered.label
    }
    if not supplied:
        raise UnknownName(
            f"{entered.label} is the oldest edition held of its titles, so no word can be called "
            "new. Get older ones with `lawgit fetch code --all-editions`."
        )
    index = WordIndex(repo)
    words = [w for w in first_seen_words(repo, entered) if w.isascii() and not _LABEL.fullmatch(w)]
    counts = {word: index.counts(word) for word in words}
    spans: dict[str, list[Span]] = defaultdict(list)
    for span in repo.spans_with({blob for by_blob in counts.values() for blob in by_blob}):
        spans[span.entry.blob].append(span)
    latest = {title: history[-1] for title, history in earlier.items()}
    rows = []
    for word, by_blob in counts.items():
        hits = [(span, count) for blob, count in by_blob.items() for span in spans[blob]]
        first = _within(hits, supplied)
        home = min(first, key=_most_first)[0]
        title = home.entry.title
        rows.append(
            NewTerm(
                term=word,
                edition=entered.label,
                title=title,
                count=sum(count for _, count in _within(hits, latest)),
                first_count=sum(count for _, count in first),
                section=str(home.entry.id),
                absent_in=earlier[title][supplied[title].seq - 1].edition,
                observed=latest[title].edition,
            )
        )
    rows.sort(key=lambda row: (-row.count, -row.first_count, row.term))
    warnings = _limits(timeline, entered, list(earlier), list(supplied))
    warnings += dated_caveats(repo, edition) + timeline.notices
    return Rows(NewTerm, rows, warnings + edition_caveats(until, latest.values()))


def _within(hits: list[tuple[Span, int]], titles: dict[str, Observation]) -> list[tuple[Span, int]]:
    return [
        (span, count)
        for span, count in hits
        if (seen := titles.get(span.entry.title)) and span.is_in(seen)
    ]


def _most_first(hit: tuple[Span, int]) -> tuple[object, ...]:
    span, count = hit
    return -count, span.entry.id.order


def _limits(
    timeline: Timeline, entered: Edition, earlier: list[str], supplied: list[str]
) -> list[str]:
    warnings = []
    if later := [title for title in timeline.titles if title not in earlier]:
        warnings.append(
            f"new only to the {len(earlier)} title(s) held before {entered.label}, and counted "
            f"in those: {name_titles(later)} not, and may have had a word long before"
        )
    if missing := [t for t in earlier if t not in supplied and timeline.titles[t][-1].tree]:
        warnings.append(f"{name_titles(missing)} not supplied by {entered.label}")
    return warnings
