"""What became of each section of a bill."""

import datetime
from dataclasses import dataclass
from datetime import date

from lawgit.model.dates import congress_start, typed_date
from lawgit.rows import Rows, listed
from lawgit.store.records import Version
from lawgit.store.repository import Location, opened
from lawgit.trajectory.bill_texts import BillTexts, with_bill_texts
from lawgit.trajectory.caveats import caveats
from lawgit.trajectory.headings import are_alike, is_telling
from lawgit.trajectory.judge import BOILERPLATE, MOST
from lawgit.trajectory.occurrences import VERBATIM, Occurrence
from lawgit.trajectory.timeline import FINAL, next_text, phase
from lawgit.trajectory.tracing import (
    DEFAULT,
    BillName,
    Trace,
    TracedSection,
    find_target,
    trace_one,
)

ENACTED, DROPPED, PENDING = "enacted", "dropped", "pending"
CUT_DOWN = 1 / 3  # The least share of a section that makes it enacted, under its own heading.


@dataclass(frozen=True)
class Fate:
    """`fate` is enacted, dropped or pending. `near_miss` is the closest section of a later law.

    `match`, `similarity`, `jaccard` and `share` are of the law's section, or of the near miss.
    `vehicle` is another bill that carried the text from `entered_in`, until `struck_in` if it was
    struck. `last_seen` is the text's latest appearance, on `date`.
    """

    section: str
    heading: str
    fate: str
    law: str | None
    law_section: str | None
    match: str | None
    similarity: float | None
    jaccard: float | None
    share: float | None
    near_miss: str | None
    vehicle: str | None
    entered_in: str | None
    struck_in: str | None
    last_seen: str | None
    date: str | None
    name: str
    law_name: str | None


def bill_fate(
    repo: Location,
    name: BillName,
    *,
    method: str = DEFAULT,
    since: str | datetime.date | None = None,
) -> Rows[Fate]:
    """A row for each section, or for each that appeared or was enacted on or after a date."""
    repo = opened(repo)
    target, first_day = find_target(repo, name), typed_date(since) if since else None
    return with_bill_texts(
        repo,
        lambda bill_texts: fates(trace_one(bill_texts, target, method, misses=True), first_day),
    )


def fates(trace: Trace, since: str | None = None) -> Rows[Fate]:
    enactments = [find_enactment(trace, section) for section in trace.sections]
    # Boilerplate counts as enacted only in a law that took other sections of the bill.
    in_those_laws = _by_wording(trace.bill_texts, list(filter(None, enactments)))
    rows, unsettled = [], set()
    for section, enactment in zip(trace.sections, enactments, strict=True):
        if section.is_boilerplate and not enactment:
            enactment = in_those_laws.get(trace.bill_texts.index.wording(section.place.text))
        row = _fate(trace, section, enactment)
        enacted_on = enactment.bill.enacted if enactment else None
        if not since or max(row.date or "", enacted_on or "") >= since:
            rows.append(row)
        if not enactment:
            unsettled |= {s.bill.name for s in section.occurrences if _outcome_is_unknown(s)}
    warnings = caveats(trace, [])
    if names := sorted(unsettled):
        warnings.append(
            f"some of this text is in {listed(names, 3)}, which passed Congress, but whose law is "
            f"not held. It may have been enacted there. Get it with `lawgit fetch {names[0]}`."
        )
    return Rows(Fate, rows, warnings)


def _fate(trace: Trace, section: TracedSection, enactment: Occurrence | None) -> Fate:
    place = section.place
    near_miss = None if enactment else _near_miss(trace, section)
    closest = enactment or near_miss
    vehicle, struck = _vehicle(trace, section, enactment)
    elsewhere = [s for s in section.versions if not (trace.is_own(s) and trace.precedes(s))]
    last = max(
        [] if section.is_boilerplate else elsewhere,
        key=lambda occurrence: occurrence.version.date,
        default=None,
    )
    struck_for_good = bool(vehicle and struck and vehicle.bill.enacted_text)
    return Fate(
        section=place.number or place.path,
        heading=place.heading,
        fate=ENACTED if enactment else DROPPED if struck_for_good or _is_over(trace) else PENDING,
        law=enactment.bill.law if enactment else None,
        law_section=enactment.place.number or enactment.place.path if enactment else None,
        match=BOILERPLATE if section.is_boilerplate else closest and closest.verdict.match,
        similarity=round(closest.verdict.similarity, 3) if closest else None,
        jaccard=round(trace.bill_texts.jaccard(place.text, closest.place.text), 3)
        if closest
        else None,
        share=round(closest.verdict.share, 3) if closest else None,
        near_miss=near_miss.law_name if near_miss else None,
        vehicle=vehicle.bill.name if vehicle else None,
        entered_in=vehicle.version.code if vehicle else None,
        struck_in=struck.code if struck else None,
        last_seen=last.name if last else None,
        date=last.version.date if last else None,
        name=trace.name(section),
        law_name=enactment.law_name if enactment else None,
    )


def find_enactment(trace: Trace, section: TracedSection) -> Occurrence | None:
    """Where a law has a section: the bill's own law, or else the one that holds most of it."""
    if trace.version == trace.bill.enacted_text:
        order = trace.bill.versions.index(trace.version)
        return Occurrence(trace.bill, trace.version, order, trace.by, section.place)
    found = [s for s in section.versions if trace.is_in_later_law(s) and _enacts(s, section)]
    return max(found, key=lambda s: (trace.is_own(s), round(s.verdict.share, 1)), default=None)


def _enacts(seen: Occurrence, section: TracedSection) -> bool:
    """Whether it holds most of a section, or is that section cut down, as without findings."""
    if seen.verdict.holds_most:
        return True
    heading = section.place.heading
    is_headed_alike = is_telling(heading) and are_alike(heading, seen.place.heading)
    return is_headed_alike and seen.verdict.other_share >= MOST and seen.verdict.share >= CUT_DOWN


def _by_wording(bill_texts: BillTexts, enactments: list[Occurrence]) -> dict[bytes, Occurrence]:
    """Every section of the laws that have these occurrences, keyed by its wording."""
    laws = {found.bill.name: found for found in enactments}
    return {
        bill_texts.index.wording(place.text): law._replace(place=place, verdict=VERBATIM)
        for law in laws.values()
        for place in bill_texts.index.places(law.version.tree)
    }


def _near_miss(trace: Trace, section: TracedSection) -> Occurrence | None:
    found = filter(trace.is_in_later_law, section.versions + section.near_misses)
    return max(found, key=lambda occurrence: occurrence.verdict.similarity, default=None)


def _vehicle(
    trace: Trace, section: TracedSection, enactment: Occurrence | None
) -> tuple[Occurrence | None, Version | None]:
    """Where the text entered the other bill that took it furthest, and where it was struck."""
    carried = [s for s in section.versions if not trace.is_own(s) and s.verdict.holds_most]
    if enactment:
        return next((s for s in carried if s.bill.name == enactment.bill.name), None), None
    introduced = trace.bill.versions[0].date
    moving = [s for s in carried if len(s.bill.versions) > 1 and s.by >= introduced]
    if not moving:
        return None, None
    bill = max(moving, key=lambda s: (bool(s.bill.law), phase(s.bill, s.version), s.by)).bill
    held = sorted((s for s in carried if s.bill.name == bill.name), key=lambda s: s.order)
    return held[0], next_text(bill, held[-1].version)


def _is_over(trace: Trace) -> bool:
    """Whether the bill can no longer pass: it became law, or its Congress has ended."""
    if (congress := trace.congress) is None:
        return False
    return bool(trace.bill.enacted_text) or has_ended(trace.bill_texts, congress)


def has_ended(bill_texts: BillTexts, congress: int) -> bool:
    """Whether a Congress is over, by the calendar or by the bills of a later one."""
    is_past = congress_start(congress + 1) <= date.today().isoformat()
    return is_past or congress < max(bill_texts.bills_held, default=0)


def _outcome_is_unknown(occurrence: Occurrence) -> bool:
    bill = occurrence.bill
    if bill.enacted_text or occurrence.version != bill.latest_text:
        return False
    return bool(bill.law) or phase(bill, occurrence.version) == FINAL and not bill.votes
