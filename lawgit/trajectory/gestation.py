"""How long a bill's text was before Congress: the thesis's week threshold and average gestation."""

from dataclasses import dataclass
from datetime import date

from lawgit.errors import LawgitError, UnknownName
from lawgit.names.targets import BillTarget
from lawgit.rows import Rows, listed
from lawgit.store.repository import Location, opened
from lawgit.trajectory.bill_texts import BillTexts, with_bill_texts
from lawgit.trajectory.caveats import caveats, get_metadata, holdings
from lawgit.trajectory.recurrence import repeated
from lawgit.trajectory.timeline import FINAL, UNKNOWN, existed_by, final_vote, is_late, phase
from lawgit.trajectory.tracing import (
    DEFAULT,
    BillName,
    Trace,
    TracedSection,
    find_target,
    trace_all,
    trace_one,
)

WEEKS = 12


@dataclass(frozen=True)
class Gestation:
    """`wt` is the share of sections older than `weeks` on `date`, and `ag` their mean age in weeks.

    Both leave out boilerplate. `date` is the final vote's, unless `to_vote` is false.
    `nowhere_else` counts the sections that are in no earlier version of another bill.
    """

    bill: str
    sections: int
    wt: float | None
    ag: float | None
    law: str | None
    title: str
    weeks: int
    date: str | None
    to_vote: bool
    boilerplate: int
    from_other_bills: int
    late: int
    nowhere_else: int | None = None
    recurring: int | None = None
    wt_without_recurring: float | None = None
    ag_without_recurring: float | None = None


def gestation(
    repo: Location, name: BillName, *, weeks: int = WEEKS, method: str = DEFAULT
) -> Rows[Gestation]:
    """One row, for a bill or a law."""
    repo = opened(repo)
    target = find_target(repo, name)
    return with_bill_texts(
        repo, lambda bill_texts: summary(trace_one(bill_texts, target, method), weeks)
    )


def congress_gestation(
    repo: Location, congress: int, *, weeks: int = WEEKS, method: str = DEFAULT
) -> Rows[Gestation]:
    """A row for each enacted bill of a Congress, the longest in the making first."""
    repo = opened(repo)
    laws = repo.bills(congress, enacted=True)
    targets = [BillTarget(law.name, law, text, None) for law in laws if (text := law.enacted_text)]
    if not targets:
        raise UnknownName(
            f"no law of Congress {congress} is held. "
            f"Get them with `lawgit fetch --congress {congress}`."
        )

    def measure_all(bill_texts: BillTexts) -> Rows[Gestation]:
        rows = [_measure(trace, weeks) for trace in trace_all(bill_texts, targets, method)]
        warnings = holdings(bill_texts, congress) + _without_votes(rows)
        if missing := [law.law or law.name for law in laws if not law.enacted_text]:
            warnings.append(
                f"the enacted text of {listed(missing, 3)} is not held. "
                f"Get it with `lawgit fetch {missing[0]}`."
            )
        rows.sort(key=lambda row: (row.ag is None, -(row.ag or 0)))
        return Rows(Gestation, rows, warnings)

    return with_bill_texts(repo, measure_all)


def summary(trace: Trace, weeks: int = WEEKS) -> Rows[Gestation]:
    row = _measure(trace, weeks)
    origins = [origin for section in trace.sections if (origin := trace.origin(section))]
    return Rows(Gestation, [row], caveats(trace, origins) + _without_votes([row]))


def _measure(trace: Trace, weeks: int) -> Gestation:
    if weeks < 0:
        raise LawgitError(f"{weeks} is not a number of weeks. Give 0 or more.")
    bill = trace.bill
    vote = _vote_on(trace)
    end = vote or trace.by
    sections = [section for section in trace.sections if not section.is_boilerplate]
    measurable = end != UNKNOWN and not trace.bill_texts.stands_alone(bill.congress)
    ages = [_weeks_between(_birth(trace, s), end) for s in sections] if measurable else []
    recurs = [bool(repeated(trace, section)) for section in sections]
    other_ages = [age for age, recurring in zip(ages, recurs, strict=False) if not recurring]
    origins = filter(None, map(trace.origin, sections))
    elsewhere = [trace.is_elsewhere(section) for section in sections]
    return Gestation(
        bill=bill.name,
        sections=len(trace.sections),
        wt=_week_threshold(ages, weeks),
        ag=_average(ages),
        law=bill.law,
        title=bill.title,
        weeks=weeks,
        date=None if end == UNKNOWN else end,
        to_vote=bool(vote),
        boilerplate=len(trace.sections) - len(sections),
        from_other_bills=sum(not trace.is_own(origin) for origin in origins),
        late=sum(bool(is_late(bill, trace.added_in(section))) for section in sections),
        nowhere_else=None if None in elsewhere else elsewhere.count(False),
        recurring=None if None in elsewhere else sum(recurs),
        wt_without_recurring=_week_threshold(other_ages, weeks),
        ag_without_recurring=_average(other_ages),
    )


def _week_threshold(ages: list[float], weeks: int) -> float | None:
    return round(sum(age > weeks for age in ages) / len(ages), 3) if ages else None


def _average(ages: list[float]) -> float | None:
    return round(sum(ages) / len(ages), 2) if ages else None


def _vote_on(trace: Trace) -> str | None:
    """The date of the bill's last successful vote, unless some of this text came after it."""
    bill, vote = trace.bill, final_vote(trace.bill)
    if phase(bill, trace.version) == FINAL:
        versions = {trace.version}
    else:  # The other chamber prints a bill again when it arrives.
        versions = {trace.added_in(section) for section in trace.sections}
    return vote if vote and all(existed_by(bill, v) <= vote for v in versions) else None


def _birth(trace: Trace, section: TracedSection) -> str:
    added = existed_by(trace.bill, trace.added_in(section))
    origin = trace.origin(section)
    return min(origin.by, added) if origin else added


def _weeks_between(start: str, end: str) -> float:
    return max((date.fromisoformat(end) - date.fromisoformat(start)).days, 0) / 7


def _without_votes(rows: list[Gestation]) -> list[str]:
    names = [row.bill for row in rows if not row.to_vote and row.ag is not None]
    return [
        f"{listed(names, 3)}: no final vote is held, so ages are measured to the date of the text. "
        + get_metadata(name)
        for name in names[:1]
    ]
