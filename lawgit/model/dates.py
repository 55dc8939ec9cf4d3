"""Dates as the government writes them, and how far each can be trusted."""

import datetime
import re

from lawgit.errors import InputError

# The bases of a date, most trusted first.
OPTION, METADATA, FILE, ESTIMATE = BASES = ("option", "metadata", "file", "estimate")

MONTH_NAMES = (
    "January February March April May June July August September October November December"
).split()
MONTHS = tuple(name[:3].lower() for name in MONTH_NAMES)
WRITTEN_DATE = (
    r"\b((?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*)\.?\s+(\d{1,2})"
    r"(?:\s*\(legislative\s+day[^)]*\))?\s*,\s*(\d{4})"
)

# An ISO date for each basis on which one is known.
Dates = dict[str, str]


def iso_date(year: str | int, month: str | int, day: str | int) -> str | None:
    try:
        return datetime.date(int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


def numeric_date(text: str | None) -> str | None:
    """The date that opens `2014-12-16T05:00:00Z` or `20141216`."""
    match = re.match(r"(\d{4})-?(\d\d)-?(\d\d)", (text or "").strip())
    return iso_date(*match.groups()) if match else None


def written_dates(text: str) -> list[str]:
    """Every date like `Mar. 23, 2010`, in order."""
    found = re.findall(WRITTEN_DATE, text)
    dates = (iso_date(year, MONTHS.index(month[:3].lower()) + 1, day) for month, day, year in found)
    return [date for date in dates if date]


def printed_date(date: str) -> str:
    """As a statute prints it: `March 23, 2010`."""
    day = datetime.date.fromisoformat(date)
    return f"{MONTH_NAMES[day.month - 1]} {day.day}, {day.year}"


def typed_date(text: str | datetime.date) -> str:
    """A date that a user gave, in a form that can be read only one way."""
    if isinstance(text, datetime.date):
        return text.isoformat()[:10]
    words = re.findall(
        r"[a-z]+|\d+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text.lower().strip())
    )
    parts = [
        MONTHS.index(w[:3]) + 1 if w[:3] in MONTHS else w
        for w in words
        if w not in ("st", "nd", "rd", "th")
    ]
    readings = set()
    if len(parts) == 3:
        orders = (
            [(0, 1, 2)] if len(words[0]) == 4 and words[0].isdigit() else [(2, 0, 1), (2, 1, 0)]
        )
        readings = {
            iso_date(parts[year], parts[month], parts[day])
            for year, month, day in orders
            if len(str(parts[year])) == 4 and isinstance(parts[day], str)
        }
    if len(dates := list(filter(None, readings))) != 1:
        raise InputError(
            f"{text!r} is not a date that can be read one way only. Write it like 2013-07-18."
        )
    return dates[0]


def merge_dates(held: Dates, new: Dates, replace: bool = False) -> None:
    """Keep the latest date of each basis, so that the order of imports does not matter."""
    for basis, date in new.items():
        held[basis] = date if replace and basis == OPTION else max(date, held.get(basis, date))


def best_date(dates: Dates) -> tuple[str | None, bool]:
    """The most trusted date, and whether it is no better than an estimate."""
    basis = next((basis for basis in BASES if basis in dates), ESTIMATE)
    return dates.get(basis), basis == ESTIMATE


def congress_in(year: int) -> int:
    return (year - 1787) // 2


def congress_start(congress: int) -> str:
    return f"{1787 + 2 * congress:04}-{'01-03' if congress >= 74 else '03-04'}"
