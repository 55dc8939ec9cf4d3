"""The lists of members that the congress-legislators project publishes, as JSON or CSV."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path

from lawgit.errors import InputError
from lawgit.model.dates import congress_in
from lawgit.model.members import Member
from lawgit.readers.files import read_text
from lawgit.readers.records import Column, read_records, required
from lawgit.readers.reference_files import MEMBERS_FILE

YOUNGEST, OLDEST = 25, 101

_COLUMNS = required("bioguide_id", "first_name", "last_name", "type", "state", "birthday") | {
    "party": Column(("party",)),
    "nickname": Column(("nickname",)),
    "full_name": Column(("full_name",)),
}


def read_members(files: Iterable[Path]) -> list[Member]:
    """Every term in those of the reference `files` that list members."""
    members: list[Member] = []
    for path in files:
        if not MEMBERS_FILE.fullmatch(path.name):
            continue
        try:
            members += _from_json(path) if path.suffix.lower() == ".json" else _from_csv(path)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path}: not a list of legislators. Get it again with `lawgit fetch members`."
            ) from error
    return members


def _from_json(path: Path) -> Iterator[Member]:
    for person in json.loads(read_text(path)):
        name = person["name"]
        for term in person["terms"]:
            # A term ends in the first days of the next Congress.
            last_day = date.fromisoformat(term["end"]) - timedelta(days=70)
            first = congress_in(int(term["start"][:4]))
            district = str(term.get("district", ""))
            yield Member(
                id=person["id"]["bioguide"],
                first=name["first"],
                last=name["last"],
                chamber=_chamber(term["type"]),
                state=term["state"].upper(),
                district=int(district) if district.isdecimal() else None,
                congresses=range(first, max(first, congress_in(last_day.year)) + 1),
                party=term.get("party") or "",
                nickname=name.get("nickname") or "",
                official_name=name.get("official_full") or "",
            )


def _from_csv(path: Path) -> Iterator[Member]:
    for row in read_records(path, _COLUMNS):
        if born := re.search(r"\d{4}", row["birthday"]):
            year = int(born[0])
            yield Member(
                id=row["bioguide_id"],
                first=row["first_name"],
                last=row["last_name"],
                chamber=_chamber(row["type"]),
                state=row["state"].upper(),
                district=None,
                congresses=range(congress_in(year + YOUNGEST), congress_in(year + OLDEST)),
                is_dated=False,
                party=row["party"],
                nickname=row["nickname"],
                official_name=row["full_name"],
            )


def _chamber(term_type: str) -> str:
    return "senate" if term_type.lower() == "sen" else "house"
