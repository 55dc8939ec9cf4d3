"""The older bills that are inside a bill."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from lawgit.rows import Rows
from lawgit.store.repository import Location, opened
from lawgit.trajectory.bill_texts import BillTexts, with_bill_texts
from lawgit.trajectory.caveats import caveats
from lawgit.trajectory.credit import Credits
from lawgit.trajectory.judge import joint_share
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.timeline import has_passed
from lawgit.trajectory.tracing import DEFAULT, BillName, Trace, find_target, trace_one

# Paths of the traced bill's sections, each with an occurrence.
_Found = list[tuple[str, Occurrence]]


@dataclass(frozen=True)
class SourceBill:
    """`share` is how much of the source's `version` the bill holds, by words, boilerplate aside.

    `sections` of the bill match it, and it is the earliest source of `first` of them. `passed_in`
    lists the chambers that passed the source itself; `passed` is None if no votes are held.
    """

    source: str
    title: str
    sponsor: str | None
    share: float
    version: str
    date: str
    sections: int
    first: int
    words: int
    passed: bool | None
    passed_in: tuple[str, ...]
    law: str | None
    into: tuple[str, ...]
    date_estimated: bool


def source_bills(repo: Location, name: BillName, *, method: str = DEFAULT) -> Rows[SourceBill]:
    """Every earlier bill that shares text with a bill or law, the most fully included first."""
    repo = opened(repo)
    target = find_target(repo, name)
    return with_bill_texts(repo, lambda bill_texts: sources(trace_one(bill_texts, target, method)))


def sources(trace: Trace) -> Rows[SourceBill]:
    by_bill: dict[str, _Found] = defaultdict(list)
    for section in trace.sections:
        for occurrence in section.occurrences:
            if trace.is_in_earlier_bill(occurrence) and not section.is_boilerplate:
                by_bill[occurrence.bill.name].append((section.place.path, occurrence))
    firsts = Counter(o.bill.name for section in trace.sections if (o := trace.origin(section)))
    credits = Credits(trace.bill_texts)
    rows = [
        _source(trace.bill_texts, found, firsts[name], credits) for name, found in by_bill.items()
    ]
    rows.sort(key=lambda row: (-round(row.share, 1), -row.words, row.source))
    return Rows(SourceBill, rows, caveats(trace, [found[0][1] for found in by_bill.values()]))


def _source(bill_texts: BillTexts, found: _Found, first: int, credits: Credits) -> SourceBill:
    by_version: dict[int, _Found] = defaultdict(list)
    for path, occurrence in found:
        by_version[occurrence.order].append((path, occurrence))
    # By words, not share: a vehicle's short first version is not what was taken from it.
    taken = {order: _words_taken(bill_texts, by_version[order]) for order in sorted(by_version)}
    order = max(taken, key=taken.__getitem__)
    occurrences = [occurrence for _, occurrence in by_version[order]]
    bill, version = occurrences[0].bill, occurrences[0].version
    passages = [bill_texts.passage(place.text) for place in bill_texts.places(version.tree)]
    words = sum(len(passage) for passage in passages if not passage.is_boilerplate)
    introduced = sum(s.place.words for s in occurrences if credits.sponsor(s))
    is_sponsors = 2 * introduced > sum(occurrence.place.words for occurrence in occurrences)
    chambers = tuple(dict.fromkeys(vote.chamber for vote in bill.votes if vote.passed))
    paths = tuple(dict.fromkeys(path for path, _ in found))
    return SourceBill(
        source=bill.name,
        title=bill.title,
        sponsor=bill.sponsor if is_sponsors else None,
        share=round(min(taken[order] / max(words, 1), 1), 3),
        version=version.code,
        date=version.date,
        sections=len(paths),
        first=first,
        words=round(taken[order]),
        passed=has_passed(bill),
        passed_in=chambers,
        law=bill.law,
        into=paths,
        date_estimated=version.estimated,
    )


def _words_taken(bill_texts: BillTexts, found: _Found) -> float:
    """The words of a source's version that are in the bill. The parts of a split section add up."""
    verdicts = defaultdict(list)
    for _, occurrence in found:
        verdicts[occurrence.place].append(occurrence.verdict.reversed())
    lengths = {place: len(bill_texts.passage(place.text)) for place in verdicts}
    return sum(joint_share(verdicts[place], length) * length for place, length in lengths.items())
