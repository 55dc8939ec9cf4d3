"""The day on which a comment came, from the ways in which exports and spreadsheets write it."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from lawgit.model.dates import MONTHS, iso_date

DateOrder = Literal["mdy", "dmy"]
ORDERS: tuple[DateOrder, ...] = "mdy", "dmy"

_YEARS = range(1900, 2200)
_EXCEL_EPOCH, _UNIX_EPOCH = datetime.date(1899, 12, 30), datetime.date(1970, 1, 1)
_TIME = re.compile(r"(?i)(?:T|\b)\d{1,2}:\d\d.*?(?=\s\d{4}$|$)")


def day_of(text: str, order: DateOrder) -> str | None:
    """An ISO date, or None. `order` is for dates like 3/4/2020. Times and zones are left out."""
    return _day_of(_TIME.sub("", text[:80]).strip().lower(), order)


def depends_on_order(text: str) -> bool:
    return day_of(text, "mdy") != day_of(text, "dmy")


def order_of(texts: Iterable[str]) -> DateOrder | None:
    """The order that some of a file's dates need, such as 3/14/2020, if they agree on one."""
    needed = set()
    for text in texts:
        fitting = [order for order in ORDERS if day_of(text, order)]
        if len(fitting) == 1:
            needed.add(fitting[0])
    return needed.pop() if len(needed) == 1 else None


@lru_cache(maxsize=1 << 13)
def _day_of(text: str, order: DateOrder) -> str | None:
    if re.fullmatch(r"[2-7]\d{4}(?:[.,]\d+)?", text):  # A spreadsheet's count of days.
        return (_EXCEL_EPOCH + datetime.timedelta(int(text[:5]))).isoformat()
    if re.fullmatch(r"1\d{9}(?:\d{3})?", text):  # Seconds, or the milliseconds that pandas writes.
        return (_UNIX_EPOCH + datetime.timedelta(seconds=int(text[:10]))).isoformat()
    numbers = re.findall(r"\d+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    months = [word[:3] for word in re.findall("[a-z]+", text) if word[:3] in MONTHS]
    if len(months) == 1 and len(numbers) == 2:
        month = str(MONTHS.index(months[0]) + 1)
        year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    elif months or len(numbers) != 3:
        return None
    elif len(numbers[0]) == 4:
        year, month, day = numbers
    elif order == "mdy":
        month, day, year = numbers
    else:
        day, month, year = numbers
    if len(year) == 2:
        year = ("20" if year < "69" else "19") + year
    return iso_date(year, month, day) if int(year) in _YEARS and len(month + day) <= 4 else None
