"""Sponsors as reports print them, and the members of Congress that they are."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from lawgit.earmarks.places import state_code
from lawgit.errors import InputError
from lawgit.model.dates import congress_in
from lawgit.readers.files import read_text
from lawgit.readers.records import read_records, required

YOUNGEST, OLDEST = 25, 101

_PRINTED = re.compile(
    r"(?:(?:Mr|Mr?s|Dr|Sen|Rep)\.? |Senators? )?(?P<name>[^(]*?)"
    r"(?: ?\((?P<state>[^)]*)\)| of (?P<of>.*))?"
)
_STRAY_CODE = re.compile(r"^P(?=[A-Z][a-z])")  # GPO's typesetting code for a new line.
_INITIALS = re.compile(r"(?:[A-Z]\.? ?){1,2}|Jr\.?|Sr\.?|III")


class Member(NamedTuple):
    """One term, or a member's last where `is_dated` is false and `congresses` is a guess."""

    id: str
    first: str
    last: str
    chamber: str
    state: str
    district: int | None
    congresses: range
    is_dated: bool = True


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


def _folded(name: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())


class Roster:
    def __init__(self, members: Iterable[Member]) -> None:
        self._by_surname = defaultdict(list)
        for member in members:
            self._by_surname[_folded(member.last)].append(member)

    def __bool__(self) -> bool:
        return bool(self._by_surname)

    def find(
        self, printed: str, congress: int | None, chamber: str | None, state: str | None
    ) -> Member | None:
        """The one member who fits. The project's `state` tells namesakes apart."""
        parts = _PRINTED.fullmatch(printed)
        if not parts or congress is None:
            return None
        own_state = state_code(parts["state"] or parts["of"] or "")
        fitting = [
            member
            for member in self._named(parts["name"])
            if congress in member.congresses
            and chamber in (None, member.chamber)
            and own_state in (None, member.state)
        ]
        fitting = [member for member in fitting if member.is_dated] or fitting
        if len({member.id for member in fitting}) > 1:
            fitting = [member for member in fitting if member.state == state]
        return fitting[-1] if len({member.id for member in fitting}) == 1 else None

    def _named(self, name: str) -> list[Member]:
        last, _, first = name.partition(",")
        words = last.split()
        for cut in range(min(len(words), 4)):
            if members := self._by_surname.get(_folded("".join(words[cut:]))):
                initial = _folded(first if not cut else words[0])[:1]
                return [m for m in members if _folded(m.first).startswith(initial)] or members
        return []


def read_roster(files: Iterable[Path]) -> Roster:
    """From the JSON or CSV files of the congress-legislators project."""
    members: list[Member] = []
    for path in files:
        try:
            members += _from_json(path) if path.suffix.lower() == ".json" else _from_csv(path)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path}: not a list of legislators. Get it again with `lawgit fetch members`."
            ) from error
    return Roster(members)


def _member(id: str, first: str, last: str, term: dict[str, str], congresses: range) -> Member:
    chamber = "senate" if term["type"].lower() == "sen" else "house"
    district = str(term.get("district", ""))
    number = int(district) if district.isdecimal() else None
    return Member(id, first, last, chamber, term["state"].upper(), number, congresses)


def _from_json(path: Path) -> Iterator[Member]:
    for person in json.loads(read_text(path)):
        for term in person["terms"]:
            # A term ends in the first days of the next Congress.
            last_day = date.fromisoformat(term["end"]) - timedelta(days=70)
            first = congress_in(int(term["start"][:4]))
            congresses = range(first, max(first, congress_in(last_day.year)) + 1)
            name = person["name"]
            yield _member(person["id"]["bioguide"], name["first"], name["last"], term, congresses)


def _from_csv(path: Path) -> Iterator[Member]:
    columns = required("bioguide_id", "first_name", "last_name", "type", "state", "birthday")
    for row in read_records(path, columns):
        if born := re.search(r"\d{4}", row["birthday"]):
            year = int(born[0])
            congresses = range(congress_in(year + YOUNGEST), congress_in(year + OLDEST))
            member = _member(
                row["bioguide_id"], row["first_name"], row["last_name"], row, congresses
            )
            yield member._replace(district=None, is_dated=False)
