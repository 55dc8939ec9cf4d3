"""Rows as a pandas DataFrame, with each column of the type that its field declares."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import pandas

_DATES = ("date", "enacted", "_date")  # How the name of a column of ISO dates ends.
_WITH_GAPS = {"int": "Int64", "bool": "boolean", "float": "float64"}


class _Frame(pandas.DataFrame):  # type: ignore[misc]
    def to_stata(self, path: Any, **options: Any) -> None:
        """Stata has no lists, and takes long or non-Latin text only in its newer formats."""
        frame = pandas.DataFrame({name: _for_stata(column) for name, column in self.items()})
        days = dict.fromkeys(frame.select_dtypes("datetime"), "td")
        frame.to_stata(path, **{"version": 118, "convert_dates": days, **options})

    @property
    def _constructor(self) -> type["_Frame"]:
        return _Frame


def frame(rows: Sequence[object], row_type: Any, columns: list[str]) -> pandas.DataFrame:
    values = [[getattr(row, column) for column in columns] for row in rows]
    table = _Frame(values, columns=columns)
    for field in (field for field in fields(row_type) if field.name in columns):
        column = table[field.name]
        declared = getattr(field.type, "__name__", str(field.type)).removesuffix(" | None")
        if field.name.endswith(_DATES) and declared == "str":
            dates = pandas.to_datetime(column, format="%Y-%m-%d", errors="coerce")
            if dates.count() == column.map(bool, na_action="ignore").sum():  # All are dates.
                table[field.name] = dates
        elif declared in _WITH_GAPS and column.isna().any():
            table[field.name] = column.astype(_WITH_GAPS[declared])
    return table


def _for_stata(column: pandas.Series) -> pandas.Series:
    if column.dtype.kind in "biufM":
        return column

    def text(value: object) -> str:
        if isinstance(value, dict):
            value = [f"{key}={item}" for key, item in value.items()]
        return ";".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    return column.map(text, na_action="ignore").fillna("").astype(object)
