"""A member's bills and what became of them; and all members of a Congress, ranked by that."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Literal

from lawgit.errors import LawgitError, UnknownName
from lawgit.names.members import find_person, perhaps_the_same
from lawgit.names.sponsors import Person, find_people
from lawgit.readers.members import read_members
from lawgit.readers.reference_files import find_reference_files
from lawgit.rows import Notice, Rows, listed, plural
from lawgit.store.records import Bill
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.bill_texts import BillTexts, with_bill_texts
from lawgit.trajectory.caveats import get_metadata, holdings
from lawgit.trajectory.fate import ENACTED
from lawgit.trajectory.outcomes import (
    PARTLY_ENACTED,
    UNKNOWN,
    Outcome,
    can_become_law,
    find_outcomes,
    first_title,
)
from lawgit.trajectory.timeline import OWN_CHAMBER, phase

Paths = Sequence[str | os.PathLike[str]]


@dataclass(frozen=True)
class SponsoredBill:
    """`law` is the bill's own. `share` of the words of its `version` are in the laws `enacted_in`.

    `fate` is enacted, partly enacted, vehicle, adopted, dropped, pending or unknown. `date` is that
    of its introduction, and `introduced_as` its title then, if the other chamber changed that.
    """

    bill: str
    title: str
    date: str | None
    fate: str
    enacted_in: tuple[str, ...]
    share: float | None
    law: str | None
    words: int | None
    version: str | None
    sections: tuple[str, ...]
    introduced_as: str | None
    member: str
    party: str | None
    state: str | None
    bioguide_id: str | None
    date_estimated: bool


@dataclass(frozen=True)
class MemberRank:
    """Of a member's `bills`, `laws` became law themselves, `vehicles` of them with other text.

    `inside_others` were mostly enacted in other bills, and `anywhere` were enacted either way.
    `words` of theirs are in laws. Members with equal counts share a rank.
    """

    member: str
    party: str | None
    state: str | None
    chamber: str
    bills: int
    laws: int
    vehicles: int
    inside_others: int
    anywhere: int
    partly: int
    words: int
    rank_alone: int
    rank_anywhere: int
    resolutions: int
    bioguide_id: str | None


def member_bills(
    repo: Location, name: str, *, congress: int | None = None, reference: Paths = ()
) -> Rows[SponsoredBill]:
    """A row for each measure that a member sponsored, those that went furthest first.

    `reference` has lists of members, for their parties and ids. With none, it uses those fetched.
    """
    repo = opened(repo)
    bills = _bills(repo, congress)
    people = _people(bills, reference)
    person = find_person(name, people)

    def follow(bill_texts: BillTexts) -> Rows[SponsoredBill]:
        outcomes = find_outcomes(bill_texts, person.bills)
        rows = [_bill_row(repo, person, bill, outcomes[bill.name]) for bill in person.bills]
        rows.sort(key=lambda row: (row.fate != ENACTED, not row.law, -(row.share or 0)))
        named = Notice(f"the bills of {person.latest.printed}", "name")
        warnings = [named, *perhaps_the_same(person, people), *_about_parties([person])]
        warnings += _caveats(bill_texts, bills, outcomes)
        return Rows(SponsoredBill, rows, warnings)

    return with_bill_texts(repo, follow)


def rank_members(
    repo: Location,
    congress: int,
    *,
    by: Literal["anywhere", "alone"] = "anywhere",
    reference: Paths = (),
) -> Rows[MemberRank]:
    """A row for each sponsor of a Congress, `by` their bills enacted anywhere, or on their own."""
    if by not in ("anywhere", "alone"):
        raise LawgitError(f"members are not ranked by {by!r}. Use anywhere or alone.")
    repo = opened(repo)
    bills = _bills(repo, congress)
    people = _people(bills, reference)

    def rank(bill_texts: BillTexts) -> Rows[MemberRank]:
        outcomes = find_outcomes(bill_texts, [bill for person in people for bill in person.bills])
        rows = _ranked([_member_row(person, outcomes) for person in people])
        rows.sort(key=lambda row: (getattr(row, f"rank_{by}"), -row.words, row.member))
        warnings = _caveats(bill_texts, bills, outcomes) + _about_parties(people)
        if not any(person.party for person in people):
            warnings.append("no parties are known. Get them with `lawgit fetch members`.")
        return Rows(MemberRank, rows, warnings)

    return with_bill_texts(repo, rank)


def _bills(repo: Repository, congress: int | None) -> list[Bill]:
    bills = repo.bills(congress) if congress != 0 else []
    if not any(bill.sponsor for bill in bills):
        of = "" if congress is None else f" of Congress {congress}"
        raise UnknownName(
            f"no bill{of} is held with its sponsor. "
            f"Get them with `lawgit fetch --congress {congress or 'N'}`."
        )
    return bills


def _people(bills: list[Bill], reference: Paths) -> list[Person]:
    return find_people(bills, read_members(find_reference_files(reference)))


def _bill_row(repo: Repository, person: Person, bill: Bill, outcome: Outcome) -> SponsoredBill:
    text = outcome.text
    first = next((v for v in bill.versions[:1] if phase(bill, v) == OWN_CHAMBER), None)
    own_law = [bill.law] if bill.law and not outcome.is_vehicle else []
    introduced_as = first_title(repo, bill)
    return SponsoredBill(
        bill=bill.name,
        title=bill.title,
        date=first.date if first else None,
        fate=outcome.fate,
        enacted_in=tuple(dict.fromkeys([*own_law, *(text.laws if text else ())])),
        share=round(text.share, 3) if text else None,
        law=bill.law,
        words=text.words.total() if text else None,
        version=text.version.code if text else None,
        sections=tuple(text.words) if text else (),
        introduced_as=None if introduced_as.lower() in bill.title.lower() else introduced_as,
        member=person.latest.printed,
        party=person.party,
        state=person.state,
        bioguide_id=person.id,
        date_estimated=bool(first and first.estimated),
    )


def _member_row(person: Person, outcomes: dict[str, Outcome]) -> MemberRank:
    bills = list(filter(can_become_law, person.bills))
    found = [(bill, outcomes[bill.name]) for bill in bills]
    fates = Counter(outcome.fate for _, outcome in found)
    carried = (outcome for bill, outcome in found if not bill.law or outcome.is_vehicle)
    # Two of a member's bills may have the same text: each section of a law counts once.
    words = (outcome.text.words for _, outcome in found if outcome.text)
    return MemberRank(
        member=person.latest.printed,
        party=person.party,
        state=person.state,
        chamber=person.latest.chamber,
        bills=len(bills),
        laws=sum(bool(bill.law) for bill in bills),
        vehicles=sum(outcome.is_vehicle for _, outcome in found),
        inside_others=sum(outcome.fate == ENACTED for outcome in carried),
        anywhere=fates[ENACTED],
        partly=fates[PARTLY_ENACTED],
        words=reduce(or_, words, Counter[str]()).total(),
        rank_alone=0,
        rank_anywhere=0,
        resolutions=len(person.bills) - len(bills),
        bioguide_id=person.id,
    )


def _ranked(rows: list[MemberRank]) -> list[MemberRank]:
    return [
        replace(
            row,
            rank_alone=1 + sum(other.laws > row.laws for other in rows),
            rank_anywhere=1 + sum(other.anywhere > row.anywhere for other in rows),
        )
        for row in rows
    ]


def _caveats(bill_texts: BillTexts, bills: list[Bill], outcomes: dict[str, Outcome]) -> list[str]:
    warnings = holdings(bill_texts, None)
    congresses = {bill.congress for bill in bills if bill.name in outcomes}
    bills = [bill for bill in bills if bill.congress in congresses]
    if laws := [bill.law for bill in bills if bill.law and not bill.enacted_text]:
        warnings.append(
            f"the enacted text of {listed(laws, 3)} is not held, so no other bill is found in it. "
            f"Get it with `lawgit fetch {laws[0]}`."
        )
    if names := [bill.name for bill in bills if bill.name in outcomes and not bill.versions]:
        warnings.append(
            f"no text of {listed(names, 3)} is held, so none is found inside other bills. "
            f"Get it with `lawgit fetch {names[0]}`."
        )
    if names := [name for name, outcome in outcomes.items() if outcome.fate == UNKNOWN]:
        warnings.append(
            f"{listed(names, 3)} passed Congress, and may be law. {get_metadata(names[0])}"
        )
    if names := [bill.name for bill in bills if not bill.sponsor]:
        warnings.append(
            f"no sponsor is known for {plural(len(names), 'bill')}: {listed(names, 3)}. "
            + get_metadata(names[0])
        )
    return warnings


def _about_parties(people: list[Person]) -> list[str]:
    if any(not p.latest.party and p.terms and not p.terms[-1].is_dated for p in people):
        return ["the list of members has no terms, so a party is that of the member's last term"]
    return []
