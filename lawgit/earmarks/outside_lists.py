"""The yearly totals of a list of earmarks that a user brings, such as a watchdog's or OMB's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lawgit.earmarks.amounts import MULTIPLIERS
from lawgit.errors import InputError
from lawgit.model.typography import single_spaced
from lawgit.readers.records import Column, Record, read_records

_AMOUNTS = ("amount", "total amount", "enacted amount", "dollars", "cost", "total", "funding")
_IN_UNIT = {
    "dollars": ("", "usd", "dollars", "in dollars"),
    "thousands": ("000", "000s", "thousands", "in thousands", "in thousands of dollars"),
    "millions": ("m", "millions", "in millions", "in millions of dollars"),
    "billions": ("bn", "billions", "in billions", "in billions of dollars"),
}
_COLUMNS = {
    "year": Column(("fiscal year", "fy", "enacted year", "year")),
    "count": Column(("earmarks", "count", "number of earmarks", "projects")),
    "project": Column(("project", "description", "project name", "short description", "recipient")),
    "id": Column(("earmark id",)),
    "source": Column(("source", "list")),
    **{
        unit: Column([f"{name} {suffix}" for name in _AMOUNTS for suffix in suffixes])
        for unit, suffixes in _IN_UNIT.items()
    },
}
_YEAR = re.compile(r"(?i)(?:fy|fiscal year)? ?((?:19|20)\d\d)(?:\.0)?")
_YEAR_IN_NAME = re.compile(r"(?i)fy[ _-]?((?:19|20)\d\d)(?![-\d]\d)")
_TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?")
_EUROPEAN = re.compile(r"\$? ?(?:\d{1,3}(?:\.\d{3}){2,4}|[\d. ]+,\d\d?)")
_AMBIGUOUS = re.compile(r"\$? ?\d{1,3}\.\d{3}")  # Some countries write thousands so.
_NUMBER = re.compile(
    r"(?i)\$? ?(?P<digits>\d{1,3}(?:[, ]\d{3}){1,4}(?:\.\d+)?|\d{1,15}(?:\.\d+)?)"
    r"(?: ?(?P<unit>thousand|million|billion))?"
)


class ListTotal(NamedTuple):
    name: str
    fiscal_year: int
    earmarks: int | None
    amount: int | None


def read_list_totals(path: Path) -> tuple[list[ListTotal], list[str]]:
    """The totals, and notes on how they were read. A row is one earmark, or a count of them."""
    records = [
        record
        for record in read_records(path, _COLUMNS)
        if not any(_TOTAL.fullmatch(record[key]) for key in ("year", "project", "source"))
    ]
    if not any(record[key] for record in records for key in ("count", "project", *_IN_UNIT)):
        raise InputError(f"{path}: it has no column named project, earmarks or amount. Name one.")
    notes = []
    if not any(record["year"] for record in records):
        named = _YEAR_IN_NAME.search(path.stem)
        if not named:
            raise InputError(f"{path}: it has no column of years. Add one named fiscal_year.")
        notes.append(f"{path} has no column of years; by its name it is of fiscal year {named[1]}")
        for record in records:
            record["year"] = named[1]
    has_counts = any(record["count"] for record in records)
    groups: dict[tuple[str, int], dict[object, Record]] = defaultdict(dict)
    for at, record in enumerate(records):
        # OMB repeats an earmark's row for each of its sponsors.
        rows = groups[record["source"] or path.stem, _year(path, record)]
        rows.setdefault(record["id"] or at, record)
    is_itemised = not has_counts and any(record["project"] or record["id"] for record in records)
    totals = []
    for (name, year), rows in groups.items():
        counts = [_number(path, record, "count") for record in rows.values()]
        amounts = [_dollars(path, record) for record in rows.values()]
        totals.append(
            ListTotal(name, year, len(rows) if is_itemised else _sum(counts), _sum(amounts))
        )
        if None in amounts and any(amounts):
            notes.append(f"{path}: {amounts.count(None):,} row(s) of {year} have no amount")
    return totals, notes


def _sum(values: Sequence[float | None]) -> int | None:
    given = [value for value in values if value is not None]
    return round(sum(given)) if given else None


def _year(path: Path, record: Record) -> int:
    if year := _YEAR.fullmatch(record["year"]):
        return int(year[1])
    raise InputError(
        f"{path}: line {record.line} has the year {record['year']!r}. Write it like 2008 or FY2008."
    )


def _dollars(path: Path, record: Record) -> float | None:
    unit = next((unit for unit in _IN_UNIT if record[unit]), "dollars")
    return _number(path, record, unit, MULTIPLIERS[unit])


def _number(path: Path, record: Record, key: str, multiplier: int = 1) -> float | None:
    cell = single_spaced(record[key])
    if cell.strip("$ -–—.").lower() in ("", "na", "n/a", "nan", "null"):
        return None
    is_european = _EUROPEAN.fullmatch(cell)
    number = _NUMBER.fullmatch(cell.replace(".", "").replace(",", ".") if is_european else cell)
    if not number or (multiplier == 1 and _AMBIGUOUS.fullmatch(cell)):
        raise InputError(
            f"{path}: line {record.line} has the figure {cell!r}. Write it like 1,250,000."
        )
    if number["unit"]:
        multiplier = MULTIPLIERS[number["unit"].lower() + "s"]
    return float(re.sub("[, ]", "", number["digits"])) * multiplier
