"""`earmarks --by`: counts and dollars, with stages, years and doubtful sums kept apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal, NamedTuple, get_args

from lawgit.earmarks.earmark import Earmark, counted
from lawgit.earmarks.filters import plain_name
from lawgit.errors import LawgitError
from lawgit.model.states import STATES
from lawgit.rows import Rows, listed

Grouping = Literal["state", "sponsor", "topic", "year", "recipient", "party"]

_STATE = "|".join([*STATES, *STATES.values()])
_ADDRESS = re.compile(rf"(?:(?: in|,) [A-Z][^,]*)?, (?:{_STATE})$")


@dataclass(frozen=True)
class EarmarkTotal:
    """Only the fields of the grouping are set. `doubtful_amount` is no part of `amount`.

    A shared earmark counts in full for each of its sponsors, so sponsors' rows do not add up.
    Parties' rows do: an earmark of two parties' members stands under "Democrat+Republican".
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
    sponsor_name: str | None = None
    party: str | None = None
    recipient: str | None = None
    fiscal_years: list[int] = field(default_factory=list)


class _Share(NamedTuple):
    """An earmark under one heading of the totals. Those with the same `key` are added up."""

    earmark: Earmark
    key: object
    sponsor: str | None = None
    sponsor_id: str | None = None
    sponsor_name: str | None = None
    party: str | None = None
    recipient: str | None = None


def total_earmarks(
    earmarks: Rows[Earmark], by: Grouping, *, across_years: bool = False
) -> Rows[EarmarkTotal]:
    """Largest first, within each stage, chamber's committee and fiscal year.

    With `across_years`, the years are added together, and each row's `fiscal_years` names them.
    """
    if by not in get_args(Grouping):
        raise LawgitError(f"cannot total by {by}. Choose from {', '.join(get_args(Grouping))}.")
    if across_years and by == "year":
        raise LawgitError("totals by year cannot be taken across years. Drop --across-years.")
    rows = counted(earmarks)
    if by == "party" and rows and not any(any(e.sponsor_parties) for e in rows):
        raise LawgitError(
            "no sponsor's party is known. Get the members with `lawgit fetch members`."
            if any(e.sponsors for e in rows)
            else "these files name no sponsors, so there are no parties to total by."
        )
    groups: dict[tuple[object, ...], list[_Share]] = defaultdict(list)
    for e in rows:
        for share in _shares(e, by):
            groups[e.stage, e.chamber, across_years or e.fiscal_year, share.key].append(share)
    totals = [_total(by, group) for group in groups.values()]
    totals.sort(
        key=lambda t: (
            t.stage or "~",
            t.chamber or "",
            0 if across_years else t.fiscal_year or 0,
            -t.amount,
            -t.doubtful_amount,
        )
    )
    if across_years:
        totals = [replace(total, fiscal_year=None) for total in totals]
    notes = [*earmarks.warnings, *_notes(rows, by, across_years)]
    return Rows(EarmarkTotal, totals, notes, earmarks.partial)


def _shares(e: Earmark, by: Grouping) -> Iterator[_Share]:
    if by == "sponsor":
        sponsors = zip_longest(
            e.sponsors or [""], e.sponsor_ids, e.sponsor_names, e.sponsor_parties
        )
        for printed, id, name, party in sponsors:
            yield _Share(
                earmark=e,
                key=id or printed,
                sponsor=printed or None,
                sponsor_id=id or None,
                sponsor_name=name or None,
                party=party or None,
            )
    elif by == "party":
        party = "+".join(sorted(set(e.sponsor_parties))) if all(e.sponsor_parties) else ""
        yield _Share(e, key=party, party=party or None)
    elif by == "recipient":
        # Many states have a "City of Clinton", so the state is part of the name.
        recipient = _ADDRESS.sub("", e.recipient or "")
        recipient = STATES.get(recipient, recipient)  # Highway tables give a state's code.
        key = re.sub(r"^the | (?:inc|incorporated|llc)$", "", plain_name(recipient))
        yield _Share(e, key=key and (key, e.state), recipient=recipient or None)
    else:
        yield _Share(e, key={"state": e.state, "topic": e.topic, "year": e.fiscal_year}[by])


def _total(by: Grouping, group: Sequence[_Share]) -> EarmarkTotal:
    share = group[0]
    first = share.earmark
    sure = [s.earmark for s in group if not s.earmark.amount_doubtful]
    amount = sum(e.amount or 0 for e in sure)
    shared = sum(e.amount or 0 for e in sure if len(e.sponsors) > 1)
    return EarmarkTotal(
        state=first.state if by == "state" or share.recipient else None,
        sponsor=share.sponsor,
        sponsor_id=share.sponsor_id,
        topic=first.topic if by == "topic" else None,
        fiscal_year=first.fiscal_year,
        stage=first.stage,
        chamber=first.chamber,
        earmarks=len(group),
        amount=amount,
        solo_amount=amount - shared if share.sponsor else None,
        shared_amount=shared if share.sponsor else None,
        doubtful_amount=sum(s.earmark.amount or 0 for s in group) - amount,
        sponsor_name=share.sponsor_name,
        party=share.party,
        recipient=Counter(s.recipient for s in group).most_common(1)[0][0],
        fiscal_years=sorted({year for s in group if (year := s.earmark.fiscal_year)}),
    )


def _notes(rows: Sequence[Earmark], by: Grouping, across_years: bool) -> Iterator[str]:
    if len({(e.stage, e.chamber) for e in rows}) > 1:
        yield "a project may recur from stage to stage: do not add up rows of different stages"
    years = sorted({str(e.fiscal_year or "not known") for e in rows})
    if len(years) > 1 and across_years:
        yield f"fiscal years {listed(years, most=len(years))} are added together"
    elif len(years) > 1 and by != "year":
        yield f"fiscal years {listed(years)} have rows of their own; --across-years adds them up"
    undated = sorted({e.file for e in rows if not e.fiscal_year})
    if len(undated) > 1:
        yield f"{listed(undated)} state no fiscal year, so their totals may mix years"
    if doubtful := sum(e.amount_doubtful for e in rows):
        yield f"{doubtful:,} doubtful sum(s) are left out of amount, and given in doubtful_amount"
    if by == "sponsor" and any(len(e.sponsors) > 1 for e in rows):
        yield "a shared earmark counts in full for each sponsor: do not add up these rows"
