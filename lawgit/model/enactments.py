"""The laws in a source credit, each with its date and its own section, in order of enactment."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lawgit.model.credits import LAW, matched_law
from lawgit.model.dates import WRITTEN_DATE, written_dates
from lawgit.model.laws import REVISED_STATUTES, LawId

REVISED_STATUTES_DATE = "1874-06-22"
FIRST_VOLUME_YEAR = 1886  # As if the Statutes at Large had always had a volume a year.
_ORDER = re.compile(r"Reorg\. Plan|Ex\. Ord\.|Proc\. No\.")
_LAW = re.compile(LAW)
_PLACE = re.compile(
    rf"§§? ?(.*?)(?:, (?:formerly|as added|{WRITTEN_DATE}|\d+A? Stat\.)|[;.]\)?$|$)"
)


class Enactment(NamedTuple):
    """`section` is the law's own: `1404(a)`. One that `only_renumbers` changed no word.

    An executive order has no `law`. Where the day is not given, `date` is a year.
    """

    law: LawId | None
    date: str
    section: str = ""
    only_renumbers: bool = False

    @property
    def order(self) -> tuple[str, int]:
        return self.date, self.law.number if self.law else 0

    @property
    def key(self) -> LawId | str:
        return self.law or self.date

    @property
    def day(self) -> str | None:
        return self.date if len(self.date) > 4 else None


def enactments(credit: str) -> list[Enactment]:
    """Oldest first. The first wrote the section; an Act that it was added to is left out."""
    first, *later = credit.strip("()").split(";")
    is_revised_statute = first.startswith("R.S.") and "as added" not in first
    found = [Enactment(REVISED_STATUTES, REVISED_STATUTES_DATE)] if is_revised_statute else []
    found += _in_entry(first.rpartition("as added")[2])
    for entry in later:
        found += (each for each in _in_entry(entry.strip(" .")) if each.law or found)
    merged: dict[LawId | str, Enactment] = {}
    for each in found:
        if (held := merged.get(each.key)) and not held.only_renumbers:
            each = held
        merged[each.key] = each
    return sorted(merged.values(), key=lambda each: each.order)


@lru_cache(maxsize=1 << 14)
def first_enacted(credit: str) -> str:
    """The day of a section's first law; empty if its credit has none."""
    return next((each.date for each in enactments(credit)), "")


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
    bounds = [0, *(place for match in matches for place in match.span()), len(entry)]
    for index, match in enumerate(matches):
        before, rest = (entry[bounds[n] : bounds[n + 1]] for n in (2 * index, 2 * index + 2))
        if (law := matched_law(match)) and (date := law.date or _date_of(before, rest)):
            place = _PLACE.search(rest)
            found.append(Enactment(law, date, place[1] if place else "", only_renumbers))
    if not matches and _ORDER.search(entry):
        found += (Enactment(None, date) for date in written_dates(entry)[:1])
    return tuple(found)


def _date_of(before: str, rest: str) -> str:
    """Older editions may put the date first. Where it is left out, the volume gives the year."""
    leading = re.search(rf"{WRITTEN_DATE}, $", before)
    dates = written_dates(rest) or written_dates(leading[0] if leading else "")
    volume = re.search(r"(\d+) Stat\.", rest)
    return dates[0] if dates else str(int(volume[1]) + FIRST_VOLUME_YEAR) if volume else ""
