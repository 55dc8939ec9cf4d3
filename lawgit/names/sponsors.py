"""Who sponsored each bill: the people behind the names that bills and their metadata print."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from lawgit.model.laws import BillId, stored_id
from lawgit.model.members import Member
from lawgit.model.states import STATES
from lawgit.model.typography import plain_letters
from lawgit.store.records import Bill

PARTIES = {"D": "Democrat", "R": "Republican", "I": "Independent", "L": "Libertarian"}

# As metadata has it, `Rep. Ames, Ada [D-NY-8]`; and as a bill does, `Ms. Ames of New York`.
_IN_METADATA = re.compile(
    r"(?:(?:Rep|Sen|Del|Com)\. |Resident Commissioner )?(?P<surname>[^,]+), (?P<given>[^\[]*?) ?"
    r"(?:\[(?:(?P<party>[A-Z]{1,2})-)?(?P<state>[A-Z]{2})(?:-(?P<district>[^\]]*))?\])?"
)
_IN_TEXT = re.compile(r"(?:(?:Mrs?|Ms)\. |Miss )?(?P<name>.+?)(?: of (?:the )?(?P<state>.+))?")
_STATE_CODES = {name.lower(): code for code, name in STATES.items()}

Words = tuple[str, ...]


def name_words(name: str) -> Words:
    """A name's words, without case, accents, apostrophes or other marks."""
    return tuple(re.findall(r"[^\W_]+", re.sub("['’`]", "", plain_letters(name).casefold())))


class Sponsor(NamedTuple):
    """A sponsor as printed, in one chamber of one Congress. What is not printed is empty."""

    printed: str
    congress: int
    chamber: str
    surname: Words
    given: Words = ()
    state: str = ""
    district: str = ""
    party: str = ""


@dataclass
class Person:
    """A member, under each name that their bills print. `terms` are those of the members list."""

    sponsors: list[Sponsor] = field(default_factory=list)
    terms: list[Member] = field(default_factory=list)
    bills: list[Bill] = field(default_factory=list)

    @property
    def latest(self) -> Sponsor:
        """The newest of the fullest names. Members move to the Senate, seldom from it."""
        return max(self.sponsors, key=lambda s: (bool(s.given), s.congress, s.chamber))

    @property
    def party(self) -> str | None:
        return self.latest.party or next((term.party for term in reversed(self.terms)), "") or None

    @property
    def state(self) -> str | None:
        return self.latest.state or next((term.state for term in self.terms), None)

    @property
    def id(self) -> str | None:
        return self.terms[0].id if self.terms else None


def find_people(bills: Iterable[Bill], members: Iterable[Member]) -> list[Person]:
    """The sponsors of some bills. Two names are one person's only where that is certain."""
    sponsored = defaultdict(list)
    for bill in bills:
        if bill.sponsor and isinstance(named := stored_id(bill.name), BillId):
            chamber = "house" if named.type.startswith("h") else "senate"
            sponsored[_read(bill.sponsor, named.congress, chamber)].append(bill)
    listed, in_full = defaultdict(list), defaultdict(list)
    for member in members:
        listed[name_words(member.last)[-1:]].append(member)
    for sponsor in sponsored:
        if sponsor.given:
            in_full[sponsor.surname[-1:], sponsor.congress, sponsor.chamber].append(sponsor)
    people: dict[object, Person] = defaultdict(Person)
    for sponsor, its_bills in sponsored.items():
        fuller = in_full[sponsor.surname[-1:], sponsor.congress, sponsor.chamber]
        known = _in_full(sponsor, fuller)
        term = _term(known, listed[known.surname[-1:]])
        person = people[term.id if term else _identity(known)]
        person.sponsors.append(sponsor)
        person.bills += its_bills
        if term:
            person.terms.append(term)
    return list(people.values())


@cache
def _read(printed: str, congress: int, chamber: str) -> Sponsor:
    if parts := _IN_METADATA.fullmatch(printed):
        return Sponsor(
            printed=printed,
            congress=congress,
            chamber=chamber,
            surname=name_words(parts["surname"]),
            given=name_words(parts["given"]),
            state=parts["state"] or "",
            district=parts["district"] or "",
            party=PARTIES.get((parts["party"] or "")[:1], parts["party"] or ""),
        )
    parts = _IN_TEXT.fullmatch(printed)
    name, state = (parts["name"], parts["state"] or "") if parts else (printed, "")
    state = _STATE_CODES.get(state.lower(), "")
    return Sponsor(printed, congress, chamber, name_words(name), state=state)


def _in_full(sponsor: Sponsor, colleagues: list[Sponsor]) -> Sponsor:
    """The metadata's name for a sponsor whom a bill's text names, if just one fits."""
    fitting = [
        other
        for other in colleagues
        if sponsor.state in ("", other.state) and _is_called(sponsor, other.surname, other.given)
    ]
    is_certain = not sponsor.given and len(set(map(_identity, fitting))) == 1
    return fitting[0] if is_certain else sponsor


def _is_called(sponsor: Sponsor, surname: Words, given: Words) -> bool:
    """Whether a bill's text could print a name so. It adds first names to tell namesakes apart."""
    first_names = sponsor.surname[: -len(surname)]
    return sponsor.surname[-len(surname) :] == surname and set(first_names[:1]) <= set(given)


def _identity(sponsor: Sponsor) -> object:
    """A surname alone is one person only within a chamber of a Congress."""
    if sponsor.given:
        return sponsor.surname, sponsor.given, sponsor.state
    return sponsor.surname, sponsor.state, sponsor.congress, sponsor.chamber


def _term(sponsor: Sponsor, namesakes: list[Member]) -> Member | None:
    """The term in the members list of the one member who fits."""
    possible = [
        m for m in namesakes if sponsor.congress in m.congresses and sponsor.state in ("", m.state)
    ]
    fitting = [m for m in possible if m.is_dated and m.chamber == sponsor.chamber]
    if not sponsor.given:  # Without dates, a surname could be that of anyone who ever served.
        fitting = [m for m in fitting if _is_called(sponsor, name_words(m.last), given_names(m))]
    elif not fitting:
        initials = {name[0] for name in sponsor.given}
        undated = (m for m in possible if not m.is_dated)
        fitting = [m for m in undated if initials & {name[0] for name in given_names(m)}]
    if not _is_one(fitting):
        fitting = [member for member in fitting if _shares_a_name(sponsor, member)]
    if not _is_one(fitting):
        fitting = [member for member in fitting if member.chamber == sponsor.chamber]
    return fitting[-1] if _is_one(fitting) else None


def _is_one(terms: list[Member]) -> bool:
    return len({term.id for term in terms}) == 1


def given_names(member: Member) -> Words:
    return name_words(f"{member.first} {member.nickname}")


def _shares_a_name(sponsor: Sponsor, member: Member) -> bool:
    """Whether a given name agrees, or begins the other: Chris and Christopher."""
    return any(
        a == b or (min(len(a), len(b)) > 1 and (a.startswith(b) or b.startswith(a)))
        for a in sponsor.given
        for b in given_names(member)
    )
