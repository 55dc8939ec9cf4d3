"""Where each section of a bill came from, and everywhere else that it has appeared."""

import datetime
from dataclasses import dataclass, field

from lawgit.model.dates import typed_date
from lawgit.model.sections import Section
from lawgit.rows import NOT_A_COLUMN, Rows
from lawgit.store.repository import Location, opened
from lawgit.trajectory.bill_texts import with_bill_texts
from lawgit.trajectory.caveats import caveats
from lawgit.trajectory.credit import Credits
from lawgit.trajectory.judge import BOILERPLATE, NEW
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.timeline import is_late, lacks_amendment
from lawgit.trajectory.tracing import (
    DEFAULT,
    BillName,
    Trace,
    TracedSection,
    find_target,
    trace_one,
)


@dataclass(frozen=True)
class Appearance:
    """A section, and a section of some version that matches it.

    A `new` or `boilerplate` section has no source. `share` is how much of the section the source
    holds. `source_sponsor` is None for text that was put into the source after its introduction.
    `added_in` and `late` tell of the section's own bill; `late` is None where that is not known.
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


def trace_bill(
    repo: Location,
    name: BillName,
    *,
    method: str = DEFAULT,
    every: bool = False,
    since: str | datetime.date | None = None,
) -> Rows[Appearance]:
    """Each section's earliest appearance, or `every` one, or those on and after a date."""
    repo = opened(repo)
    target, first_day = find_target(repo, name), typed_date(since) if since else None
    return with_bill_texts(
        repo,
        lambda bill_texts: appearances(trace_one(bill_texts, target, method), every, first_day),
    )


def appearances(trace: Trace, every: bool = False, since: str | None = None) -> Rows[Appearance]:
    credits = Credits(trace.bill_texts)
    rows, shown = [], []
    for section in trace.sections:
        if every or since:
            occurrences = [] if section.is_boilerplate else section.occurrences
        else:
            occurrences = [origin] if (origin := trace.origin(section)) else []
        occurrences = [s for s in occurrences if s.version.date >= (since or "")]
        shown += occurrences
        rows += [appearance(trace, section, occurrence, credits) for occurrence in occurrences]
        if not occurrences and not since:
            rows.append(appearance(trace, section, None, credits))
    warnings = caveats(trace, shown)
    if lacks_amendment(trace.bill) and any(row.late for row in rows):
        warnings.append(
            f"the votes show an amendment to {trace.bill.name} whose text is not held, and text "
            f"marked late may have been in it. Get it with `lawgit fetch {trace.bill.name}`."
        )
    return Rows(Appearance, rows, warnings)


def appearance(
    trace: Trace, section: TracedSection, source: Occurrence | None, credits: Credits
) -> Appearance:
    place, added = section.place, trace.added_in(section)
    dated = source.version if source else None if section.is_boilerplate else added
    if dated and not dated.date:  # A file may have none.
        dated = None
    return Appearance(
        section=place.number or place.path,
        heading=place.heading,
        match=source.verdict.match if source else BOILERPLATE if section.is_boilerplate else NEW,
        source=source.bill.name if source else None,
        source_version=source.version.code if source else None,
        source_section=source.place.number or source.place.path if source else None,
        source_sponsor=credits.sponsor(source) if source else None,
        date=dated.date if dated else None,
        jaccard=round(trace.bill_texts.jaccard(place.text, source.place.text), 3)
        if source
        else None,
        added_in=added.code,
        late=None if section.is_boilerplate else is_late(trace.bill, added),
        similarity=round(source.verdict.similarity, 3) if source else None,
        share=round(source.verdict.share, 3) if source else None,
        words=place.words,
        name=trace.name(section),
        source_name=source.name if source else None,
        source_title=source.bill.title if source else None,
        date_estimated=bool(dated and dated.estimated),
        texts=(place.text, source.place.text if source else None),
        _unstored=trace.unstored.get(place.path),
    )
