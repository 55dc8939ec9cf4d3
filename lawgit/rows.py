"""The shape of every answer: typed rows, and what the reader should know about them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas

Row = TypeVar("Row")

# Field metadata for a value that views use but that is no column of the output.
NOT_A_COLUMN = {"column": False}


class Rows(list[Row]):
    """A list of frozen dataclasses of one type.

    `warnings` state the answer's basis and limits; `partial` says that some input was skipped.
    """

    def __init__(
        self,
        row_type: type[Row],
        rows: Iterable[Row] = (),
        warnings: Iterable[str] = (),
        partial: bool = False,
    ) -> None:
        super().__init__(rows)
        self.row_type = row_type
        self.warnings = list(dict.fromkeys(warnings))
        self.partial = partial

    @property
    def columns(self) -> list[str]:
        record: Any = self.row_type
        return [field.name for field in fields(record) if field.metadata.get("column", True)]

    def to_frame(self) -> pandas.DataFrame:
        import pandas

        columns = self.columns
        values = [[getattr(row, column) for column in columns] for row in self]
        return pandas.DataFrame(values, columns=columns)


def listed(items: Iterable[object], most: int = 5) -> str:
    """For a message: the first few, and how many more there are."""
    names = list(map(str, items))
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
