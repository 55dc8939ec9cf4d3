"""Judges' names in one spelling, and who sat on the Supreme Court when."""

import csv
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from lawgit.model.typography import plain_letters, single_spaced

_TITLES = re.compile(
    r"\b(?:the|hon|mrs?|ms|chief|associate|senior|presiding|circuit|district|justice|judge|jr|sr"
    r"|iii?)\b\.?|\b(?:[CP]\. ?)?JJ?\.?\s*$",
    re.IGNORECASE,
)
_BLANKS = ("", "nan", "na", "none", "null")
_NOBODY = {*_BLANKS, *"percuriam court unsigned unknown anonymous disputed joint".split()}


@cache
def _service() -> list[tuple[str, str, str]]:
    """Surname, date of the oath and last day, for each spell on the Court."""
    rows = csv.DictReader((files(__package__) / "justices.csv").read_text("utf-8").splitlines())
    return [(row["surname"], row["start"], row["end"] or "9999") for row in rows]


@cache
def justices() -> dict[str, str]:
    """Every justice's surname, by its key."""
    return {name_key(surname): surname for surname, _, _ in _service()}


def name_key(name: str) -> str:
    """Equal for `O’CONNOR` and `OConnor`."""
    return re.sub(r"[\W_]", "", plain_letters(name)).casefold()


def sitting(first: str, last: str) -> list[str]:
    """The justices who sat at some time between two ISO dates."""
    return sorted({name for name, start, end in _service() if start <= last and first <= end})


def judge_name(label: str) -> str | None:
    """`Scalia` from `JUSTICE SCALIA` or `Scalia, J.`; None from `Per Curiam`."""
    name = single_spaced(_TITLES.sub(" ", label)).strip(" ,.:")
    key = name_key(name)
    if key in _NOBODY:
        return None
    return justices().get(key) or (name.title() if name.isupper() or name.islower() else name)


def surname(name: str) -> str:
    """Of `Antonin Scalia` or `Scalia, Antonin`."""
    return justices().get(name_key(name)) or (name.split(",")[0].split() or [name])[-1]


def find_name(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` that a user means, in full or by surname."""
    name, names = judge_name(typed) or typed, list(names)
    exact = [known for known in names if name_key(known) == name_key(name)]
    found = exact or [
        known
        for known in names
        if name_key(name) == name_key(surname(known)) or name_key(known) == name_key(surname(name))
    ]
    return found[0] if len(found) == 1 else None
