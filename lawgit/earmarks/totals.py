"""`earmarks --by`: counts and dollars, with each stage of the process kept apart."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, get_args

from lawgit.earmarks.extract import Earmark
from lawgit.earmarks.scoring import THRESHOLD
from lawgit.errors import LawgitError
from lawgit.rows import Rows

Grouping = Literal["state", "sponsor", "topic", "year"]


@dataclass(frozen=True)
class EarmarkTotal:
    """Only the fields of the grouping are set. `doubtful_amount` is a part of `amount`.

    A shared earmark counts in full for each of its sponsors, so sponsors' rows do not add up.
    """

    state: str | None
    sponsor: str | None
    sponsor_id: str | None
    topic: str | None
    fiscal_year: int | None
    stage: str | None
    chamber: str | None
    earmarks: int
    amount: int
    solo_amount: int | None
    shared_amount: int | None
    doubtful_amount: int


OWN_FIELDS = {
    "state": ("state",),
    "sponsor": ("sponsor", "sponsor_id", "solo_amount", "shared_amount"),
    "topic": ("topic",),
    "year": ("fiscal_year",),
}


def counted(earmarks: Iterable[Earmark]) -> list[Earmark]:
    return [e for e in earmarks if e.score >= THRESHOLD and e.repeats is None]


def total_earmarks(earmarks: Rows[Earmark], by: Grouping) -> Rows[EarmarkTotal]:
    """Largest first within each stage, or by year. The two chambers' committees stay apart too."""
    if by not in get_args(Grouping):
        raise LawgitError(f"cannot total by {by}. Choose from {', '.join(get_args(Grouping))}.")
    groups: dict[tuple[object, ...], list[tuple[Earmark, str | None, str | None]]] = defaultdict(
        list
    )
    for e in counted(earmarks):
        if by == "sponsor":
            for name, id in zip_longest(e.sponsors or [""], e.sponsor_ids):
                groups[e.stage, e.chamber, id or name].append((e, name or None, id or None))
        else:
            groups[e.stage, e.chamber, getattr(e, OWN_FIELDS[by][0])].append((e, None, None))
    totals = [_total(by, [e for e, _, _ in group], *group[0][1:]) for group in groups.values()]
    totals.sort(key=lambda t: (t.stage or "~", t.chamber or "", t.fiscal_year or 0, -t.amount))
    notes = list(earmarks.warnings)
    if len({(total.stage, total.chamber) for total in totals}) > 1:
        notes.append(
            "a project may recur from stage to stage: do not add up rows of different stages"
        )
    return Rows(EarmarkTotal, totals, notes, earmarks.partial)


def _total(by: Grouping, group: list[Earmark], sponsor: str | None, id: str | None) -> EarmarkTotal:
    first = group[0]
    amount = sum(e.amount or 0 for e in group)
    shared = sum(e.amount or 0 for e in group if len(e.sponsors) > 1)
    return EarmarkTotal(
        state=first.state if by == "state" else None,
        sponsor=sponsor,
        sponsor_id=id,
        topic=first.topic if by == "topic" else None,
        fiscal_year=first.fiscal_year if by == "year" else None,
        stage=first.stage,
        chamber=first.chamber,
        earmarks=len(group),
        amount=amount,
        solo_amount=amount - shared if sponsor else None,
        shared_amount=shared if sponsor else None,
        doubtful_amount=sum(e.amount or 0 for e in group if e.amount_doubtful),
    )
