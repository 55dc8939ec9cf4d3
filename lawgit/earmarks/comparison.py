"""Totals by year beside those of another list of earmarks."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lawgit.earmarks.documents import Name
from lawgit.earmarks.earmark import Earmark
from lawgit.earmarks.outside_lists import ListTotal, read_list_totals
from lawgit.earmarks.totals import EarmarkTotal, total_earmarks
from lawgit.rows import Rows


@dataclass(frozen=True)
class EarmarkComparison:
    """A year's totals here and in a `list`. A side that lacks the year, or the figure, has None."""

    fiscal_year: int | None
    stage: str | None
    chamber: str | None
    earmarks: int | None
    amount: int | None
    doubtful_amount: int | None
    list: str | None
    list_earmarks: int | None
    list_amount: int | None


def compare_earmarks(
    earmarks: Rows[Earmark], lists: Name | Sequence[Name]
) -> Rows[EarmarkComparison]:
    """`lists` are tables with a fiscal year, and a row for each earmark or for each year."""
    totals = total_earmarks(earmarks, "year")
    ours: dict[int | None, list[EarmarkTotal | None]] = defaultdict(list)
    theirs: dict[int | None, list[ListTotal | None]] = defaultdict(list)
    for total in totals:
        ours[total.fiscal_year].append(total)
    notes = list(totals.warnings)
    for path in map(Path, [lists] if isinstance(lists, str | os.PathLike) else lists):
        listed, remarks = read_list_totals(path)
        notes += remarks
        for of_year in listed:
            theirs[of_year.fiscal_year].append(of_year)
    rows = [
        _compared(year, total, other)
        for year in sorted({*ours, *theirs}, key=lambda year: year or 0)
        for total in ours[year] or [None]
        for other in theirs[year] or [None]
    ]
    notes.append("lawgit's totals cover only the files given; a list may cover every bill")
    return Rows(EarmarkComparison, rows, notes, totals.partial)


def _compared(
    year: int | None, total: EarmarkTotal | None, other: ListTotal | None
) -> EarmarkComparison:
    return EarmarkComparison(
        fiscal_year=year,
        stage=total.stage if total else None,
        chamber=total.chamber if total else None,
        earmarks=total.earmarks if total else None,
        amount=total.amount if total else None,
        doubtful_amount=total.doubtful_amount if total else None,
        list=other.name if other else None,
        list_earmarks=other.earmarks if other else None,
        list_amount=other.amount if other else None,
    )
