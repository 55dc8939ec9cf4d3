"""Sponsors as reports print them, and the members of Congress that they are."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lawgit.earmarks.places import state_code
from lawgit.model.members import Member

USUAL_SHARE = 0.8  # Of the projects in the namesakes' states, for one of them to be meant always.
LEAST_PLACED = 5
CONGRESSES_A_DECADE = 5

_PRINTED = re.compile(
    r"(?i:(?:Mr|Mr?s|Dr|Sen|Rep)\.? |Senators? |Representative )?(?P<name>[^(]*?)"
    r"(?: ?\((?P<state>[^)]*)\)| of (?P<of>.*))?"
)
_STRAY_CODE = re.compile(r"^P(?=[A-Z][a-z])")  # GPO's typesetting code for a new line.
_INITIALS = re.compile(r"(?:[A-Z]\.? ?){1,2}|(?:[A-Z]\.){2} \w+|Jr\.?|Sr\.?|III")


def split_sponsors(cell: str) -> list[str]:
    """Surnames between commas or slashes, or "Last, First" between semicolons."""
    names: list[str] = []
    for name in map(str.strip, re.split(r";" if ";" in cell else r"[,/]| and | & ", cell)):
        name = _STRAY_CODE.sub("", name)
        if names and _INITIALS.fullmatch(name):
            names[-1] += f", {name}"
        elif name:
            names.append(name)
    return names


def folded(name: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())


def name_parts(printed: str) -> tuple[str, str | None]:
    """The name without its title, and the state in "Ames (ME)" or "Ames of Maine"."""
    parts = _PRINTED.fullmatch(printed)
    if not parts:
        return printed, None
    return parts["name"], state_code(parts["state"] or parts["of"] or "")


class Sponsor(NamedTuple):
    """A name as one chamber printed it in one Congress."""

    printed: str
    congress: int | None
    chamber: str | None


class Roster:
    def __init__(self, members: Iterable[Member]) -> None:
        self._by_surname = defaultdict(list)
        for member in members:
            self._by_surname[folded(member.last)].append(member)

    def __bool__(self) -> bool:
        return bool(self._by_surname)

    @property
    def is_dated(self) -> bool:
        return any(member.is_dated for members in self._by_surname.values() for member in members)

    def ids_of(self, typed: str) -> set[str]:
        """The members whom a user may mean by a Bioguide id, a surname or a full name."""
        name, state = name_parts(typed)
        last, _, first = name.partition(",")
        words = f"{first} {last}".split()
        ids = {
            member.id
            for cut in range(len(words))
            for member in self._by_surname.get(folded("".join(words[cut:])), [])
            if (not cut or _goes_by(member, words[0])) and state in (None, member.state)
        }
        return ids or {typed.upper()}

    def fitting(self, sponsor: Sponsor) -> list[Member]:
        """The members whom the name may mean, each once."""
        name, own_state = name_parts(sponsor.printed)
        fitting = [
            member
            for member in self._named(name)
            if sponsor.congress in member.congresses
            and sponsor.chamber in (None, member.chamber)
            and own_state in (None, member.state)
        ]
        fitting = [member for member in fitting if member.is_dated] or fitting
        return list({member.id: member for member in fitting}.values())

    def rejoined(self, names: Sequence[str], congress: int | None) -> list[str]:
        """The names, with "Ames" and "Pat" made one again where a Pat Ames was a member."""
        joined: list[str] = []
        for name in names:
            namesakes = self._by_surname.get(folded(joined[-1]), []) if joined else []
            if any(
                congress in member.congresses
                and folded(name) in (folded(member.first), folded(member.nickname))
                for member in namesakes
            ) and not any(
                member.is_dated for member in self.fitting(Sponsor(name, congress, None))
            ):
                joined[-1] += f", {name}"
            else:
                joined.append(name)
        return joined

    def _named(self, name: str) -> list[Member]:
        last, _, first = name.partition(",")
        words = last.split()
        for cut in range(min(len(words), 4)):
            if members := self._by_surname.get(folded("".join(words[cut:]))):
                initial = folded(first if not cut else words[0])[:1]
                return [m for m in members if folded(m.first).startswith(initial)] or members
        return []


def _goes_by(member: Member, first: str) -> bool:
    """Whether it is the member's first name or nickname, or either is short for the other."""
    typed = folded(first)
    names = filter(
        None, map(folded, (member.first, member.nickname, *member.official_name.split()[:1]))
    )
    return any(name.startswith(typed) or typed.startswith(name) for name in names)


def _is_past_ninety(member: Member, congress: int | None) -> bool:
    """For a member without dated terms, whose `congresses` run to the age of a hundred."""
    return congress in member.congresses[-CONGRESSES_A_DECADE:]


class Namesakes:
    """Tells apart the members who fit a name, by the states of all the projects printed with it."""

    def __init__(self, roster: Roster, requests: Iterable[tuple[Sponsor, str | None]]) -> None:
        self._states: dict[Sponsor, Counter[str | None]] = defaultdict(Counter)
        for sponsor, state in requests:
            self._states[sponsor][state] += 1
        self._fitting = {sponsor: roster.fitting(sponsor) for sponsor in self._states}

    def member(self, sponsor: Sponsor, state: str | None) -> Member | None:
        """The one member who fits the name on a project in `state`."""
        fitting, states = self._fitting[sponsor], self._states[sponsor]
        if len(fitting) < 2:
            return next(iter(fitting), None)
        placed = sum(states[home] for home in {member.state for member in fitting})
        usual = [m for m in fitting if placed and states[m.state] >= USUAL_SHARE * placed]
        at_home = [member for member in fitting if member.state == state]
        # Namesakes with dated terms sat together. Of the others, most sat in other decades.
        if fitting[0].is_dated:
            chosen = at_home or (usual if placed >= LEAST_PLACED else [])
        else:
            chosen = usual or at_home
            # A seat often passes from parent to child, so the state cannot tell those two apart.
            chosen = [m for m in chosen if not _is_past_ninety(m, sponsor.congress)] or chosen
        return chosen[0] if len(chosen) == 1 else None
