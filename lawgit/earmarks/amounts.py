"""Printed figures, and the unit that a table's caption gives them."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

UNSTATED = "unstated"
MULTIPLIERS = {"dollars": 1, "thousands": 10**3, "millions": 10**6, "billions": 10**9}
LEAST_TYPICAL = 20_000  # Dollars, for the middle row of a table.
SIX_DIGITS = 100_000  # Printed for the middle project of a table in dollars, never in thousands.

GROUPED_DIGITS = r"[(\[]?[-+$]{0,2}\d{1,3}(?:,\d{3}){1,5}[)\]]?"
_NOTE = r"(?:\\\w{1,3}\\ ?|\*{1,3} ?)?"
_FIGURE = re.compile(
    rf"{_NOTE}(?P<aside>[(\[])?(?P<sign>[-+−]?\$? ?[-+−]?)"
    rf"(?P<digits>(?:\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,15}})(?:\.\d{{1,6}})?|\.\d{{1,6}})"
    rf"[)\]]? ?{_NOTE}"
)
SUM = re.compile(
    r"(?P<sign>[-+]?)\$(?P<digits>\d{1,3}(?:, ?\d{3}){1,4}(?!\d)|\d{1,12}(?:\.\d{1,3})?)"
    r"(?: (?P<unit>million|billion))?"
)
_CAPTION = re.compile(
    r"(?i)(?:\bin|[(\[$:]) ?(thousands|millions|billions)\b"
    r"|(\$ ?(?:'s )?(?:in )?000|in 000|\(000'?s?\))|(\(\$\)|in (?:whole |actual )?dollars)"
)


class Figure(NamedTuple):
    """`aside` marks a figure in brackets: part of another, or a limit. It is not negative."""

    value: float
    aside: bool


def parse_figure(cell: str) -> Figure | None:
    match = _FIGURE.fullmatch(cell)
    if not match:
        return None
    value = float(match["digits"].replace(",", ""))
    is_negative = "-" in match["sign"] or "−" in match["sign"]
    return Figure(-value if is_negative else value, bool(match["aside"]))


def dollars(money: re.Match[str]) -> float:
    """The size of a sum that `SUM` found in prose, whatever its sign."""
    return float(re.sub("[, ]", "", money["digits"])) * MULTIPLIERS[f"{money['unit'] or 'dollar'}s"]


def stated_unit(caption: str) -> str | None:
    if match := _CAPTION.search(caption):
        return match[1].lower() if match[1] else "thousands" if match[2] else "dollars"
    return None


def judge_unit(stated: str | None, cells: Sequence[str], of_projects: bool) -> tuple[str, bool]:
    """The unit of a column's cells, and whether it is in doubt."""
    values = [abs(f.value) for f in map(parse_figure, cells) if f and f.value]
    if not values:
        return stated or UNSTATED, False
    typical = median(values)
    if stated is None:
        # Figures in thousands are seldom round.
        is_round = 2 * sum(value % 1000 == 0 for value in values) >= len(values)
        if of_projects:
            is_dollars = typical >= SIX_DIGITS
        else:
            has_sign = any("$" in cell for cell in cells)
            is_dollars = typical >= LEAST_TYPICAL if is_round else has_sign and typical >= 10**6
        return ("dollars", False) if is_dollars else (UNSTATED, True)
    if not of_projects:
        return stated, False
    if stated == "dollars":
        return stated, typical < LEAST_TYPICAL
    if typical >= SIX_DIGITS:
        return "dollars", True
    return stated, False
