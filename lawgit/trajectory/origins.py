"""Where each section of a bill came from, and everywhere else that it has appeared."""

import datetime
from dataclasses import dataclass, field, replace

from lawgit.model.dates import typed_date
from lawgit.model.sections import Section
from lawgit.rows import NOT_A_COLUMN, Rows, abridged
from lawgit.store.repository import Location, opened
from lawgit.trajectory.bill_texts import with_bill_texts
from lawgit.trajectory.caveats import caveats
from lawgit.trajectory.credit import Credits
from lawgit.trajectory.judge import BOILERPLATE, NEW
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.recurrence import repeated
from lawgit.trajectory.timeline import is_late, lacks_amendment
from lawgit.trajectory.tracing import (
    DEFAULT,
    BillName,
    Trace,
    TracedSection,
    find_target,
    trace_one,
)

OPENING = 160  # Characters.


@dataclass(frozen=True)
class Appearance:
    """A section, and a section of some version that matches it.

    A `new` or `boilerplate` section has no source. `share` is how much of the section the source
    holds. `source_sponsor` is None for text that was put into the source after its introduction.
    `added_in` and `late` tell of the section's own bill; `late` is None where that is not known.
    `elsewhere` says whether an earlier version of another bill has any of the section. It is
    `recurring` if it only `repeats` an earlier law's, or that of a bill for an earlier year.
    `opening` has the first words of a section that is in no other bill and has no heading, and
    `near_miss` an earlier bill's section that has half of its wording.
    """

    section: str
    heading: str
    match: str
    source: str | None
    source_version: str | None
    source_section: str | None
    source_sponsor: str | None
    date: str | None
    jaccard: float | None
    added_in: str
    late: bool | None
    similarity: float | None
    share: float | None
    words: int
    name: str
    source_name: str | None
    source_title: str | None
    date_estimated: bool
    texts: tuple[int, int | None] = field(repr=False, compare=False, metadata=NOT_A_COLUMN)
    # The section itself, where it is a file's and so cannot be read again by its name.
    _unstored: Section | None = field(
        default=None, repr=False, compare=False, metadata=NOT_A_COLUMN
    )
    elsewhere: bool | None = None
    recurring: bool | None = None
    repeats: str | None = None
    opening: str | None = None
    near_miss: str | None = None


def trace_bill(
    repo: Location,
    name: BillName,
    *,
    method: str = DEFAULT,
    every: bool = False,
    since: str | datetime.date | None = None,
    story: bool = False,
) -> Rows[Appearance]:
    """Each section's earliest appearance, or `every` one, or those on and after a date.

    They are in the bill's order, or with `story` in that of their news: first what is in no
    other bill, then what is, then what recurs, then boilerplate; in each, the latest first.
    """
    repo = opened(repo)
    target, first_day = find_target(repo, name), typed_date(since) if since else None
    return with_bill_texts(
        repo,
        lambda bill_texts: Appearances(trace_one(bill_texts, target, method)).rows(
            every, first_day, story
        ),
    )


class Appearances:
    """The rows of one trace. What several lists of them share is worked out once."""

    def __init__(self, trace: Trace) -> None:
        self._trace, self._credits = trace, Credits(trace.bill_texts)
        self._sections = [(each, _without_source(trace, each)) for each in trace.sections]

    def rows(
        self, every: bool = False, since: str | None = None, story: bool = False
    ) -> Rows[Appearance]:
        trace, rows, shown = self._trace, [], []
        for section, unsourced in (
            sorted(self._sections, key=self._news) if story else self._sections
        ):
            if every or since:
                occurrences = [] if section.is_boilerplate else section.occurrences
            else:
                occurrences = [origin] if (origin := trace.origin(section)) else []
            occurrences = [s for s in occurrences if s.version.date >= (since or "")]
            shown += occurrences
            rows += [_with_source(trace, unsourced, each, self._credits) for each in occurrences]
            if not occurrences and not since:
                rows.append(unsourced)
        warnings = caveats(trace, shown)
        if lacks_amendment(trace.bill) and any(row.late for row in rows):
            warnings.append(
                f"the votes show an amendment to {trace.bill.name} whose text is not held, and "
                "text marked late may have been in it. "
                f"Get it with `lawgit fetch {trace.bill.name}`."
            )
        return Rows(Appearance, rows, warnings)

    def _news(self, entry: tuple[TracedSection, Appearance]) -> tuple[bool, bool, bool, int]:
        section, row = entry
        added = self._trace.bill.versions.index(self._trace.added_in(section))
        return section.is_boilerplate, bool(row.repeats), bool(row.elsewhere), -added


def _without_source(trace: Trace, section: TracedSection) -> Appearance:
    """A section's row, if it is new or boilerplate."""
    place, added = section.place, trace.added_in(section)
    date = None if section.is_boilerplate else added.date or None  # A file may have none.
    elsewhere, repeats = trace.is_elsewhere(section), repeated(trace, section)
    return Appearance(
        section=place.number or place.path,
        heading=place.heading,
        match=BOILERPLATE if section.is_boilerplate else NEW,
        source=None,
        source_version=None,
        source_section=None,
        source_sponsor=None,
        date=date,
        jaccard=None,
        added_in=added.code,
        late=None if section.is_boilerplate else is_late(trace.bill, added),
        similarity=None,
        share=None,
        words=place.words,
        name=trace.name(section),
        source_name=None,
        source_title=None,
        date_estimated=bool(date and added.estimated),
        texts=(place.text, None),
        _unstored=trace.texts[place.path] if trace.target.outline else None,
        elsewhere=elsewhere,
        recurring=None if elsewhere is None else bool(repeats),
        repeats=repeats.law_name or repeats.name if repeats else None,
        opening=abridged(trace.texts[place.path].text, OPENING)
        if elsewhere is False and not place.heading
        else None,
        near_miss=_near_miss(trace, section) if elsewhere is False else None,
    )


def _near_miss(trace: Trace, section: TracedSection) -> str | None:
    earlier = filter(trace.is_in_earlier_bill, section.near_misses)
    closest = max(earlier, key=lambda s: (s.verdict.share, s.verdict.similarity), default=None)
    return closest.name if closest else None


def _with_source(trace: Trace, row: Appearance, source: Occurrence, credits: Credits) -> Appearance:
    texts = row.texts[0], source.place.text
    return replace(
        row,
        match=source.verdict.match,
        source=source.bill.name,
        source_version=source.version.code,
        source_section=source.place.number or source.place.path,
        source_sponsor=credits.sponsor(source),
        date=source.version.date or None,
        jaccard=round(trace.bill_texts.jaccard(*texts), 3),
        similarity=round(source.verdict.similarity, 3),
        share=round(source.verdict.share, 3),
        source_name=source.name,
        source_title=source.bill.title,
        date_estimated=bool(source.version.date and source.version.estimated),
        texts=texts,
    )
