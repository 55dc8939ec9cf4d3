"""The laws in a source credit, each with its date and its own section, in order of enactment."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lawgit.model.credits import LAW, matched_law
from lawgit.model.dates import WRITTEN_DATE, written_dates
from lawgit.model.laws import REVISED_STATUTES, LawId

REVISED_STATUTES_DATE = "1874-06-22"
_LAW = re.compile(LAW)
_PLACE = re.compile(
    rf"§§? ?(.*?)(?:, (?:formerly|as added|{WRITTEN_DATE}|\d+A? Stat\.)|[;.]\)?$|$)"
)


class Enactment(NamedTuple):
    """`section` is the law's own: `1404(a)`. One that `only_renumbers` changed no word.

    A change that only a note records has a year for its `date`, and may have no `law`.
    """

    law: LawId | None
    date: str
    section: str = ""
    only_renumbers: bool = False

    @property
    def order(self) -> tuple[str, int]:
        return self.date, self.law.number if self.law else 0

    @property
    def day(self) -> str | None:
        return self.date if len(self.date) > 4 else None


def enactments(credit: str) -> list[Enactment]:
    """Oldest first. The first wrote the section; the Act that it added the section to is left out."""
    first, *later = credit.strip("()").split(";")
    is_revised_statute = first.startswith("R.S.") and "as added" not in first
    found = [Enactment(REVISED_STATUTES, REVISED_STATUTES_DATE)] if is_revised_statute else []
    found += _in_entry(first.rpartition("as added")[2])
    for entry in later:
        found += _in_entry(entry.strip(" ."))
    merged: dict[LawId | None, Enactment] = {}
    for each in found:
        if (held := merged.get(each.law)) and not held.only_renumbers:
            each = held
        merged[each.law] = each
    return sorted(merged.values(), key=lambda each: each.order)


def credit_through(credit: str, includes: Callable[[Enactment], bool]) -> str:
    """The credit as it stood when it had only some of its laws."""
    first, *later = credit.removeprefix("(").removesuffix(")").removesuffix(".").split(";")
    kept = [entry for entry in later if any(map(includes, _in_entry(entry.strip(" ."))))]
    return f"({';'.join([first, *kept])}.)"


@lru_cache(maxsize=1 << 12)  # Editions of a section share most entries.
def _in_entry(entry: str) -> tuple[Enactment, ...]:
    matches = list(_LAW.finditer(entry))
    only_renumbers = entry.startswith("renumbered") and "amended" not in entry
    found = []
    for match, end in zip(matches, [*(m.start() for m in matches[1:]), None], strict=False):
        law, rest = matched_law(match), entry[match.end() : end]
        if law and (dates := [law.date] if law.date else written_dates(rest)):
            place = _PLACE.search(rest)
            found.append(Enactment(law, dates[0], place[1] if place else "", only_renumbers))
    return tuple(found)
