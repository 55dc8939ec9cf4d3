"""Writing one of the tables, some rows at a time."""

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

import pyarrow
import pyarrow.parquet

from lawgit.export.columns import DATE, TABLES
from lawgit.work import batches

_GROUP_BYTES = 20_000_000


class ParquetTable:
    """Each column's meaning is in its metadata."""

    def __init__(self, folder: Path, name: str) -> None:
        self.rows, self._columns = 0, TABLES[name].columns
        self._schema = pyarrow.schema(
            pyarrow.field(c.name, pyarrow.type_for_alias(c.type), metadata={"doc": c.meaning})
            for c in self._columns
        )
        # Snappy is the one codec that every build of R's arrow has.
        self._writer = pyarrow.parquet.ParquetWriter(
            folder / f"{name}.parquet", self._schema, compression="snappy"
        )

    def write(self, rows: Iterable[Mapping[str, object]]) -> None:
        """Keys that are no column are left out."""
        for group in batches(rows, _weight, _GROUP_BYTES):
            columns = [
                [_day(row[name]) if kind == DATE else row[name] for row in group]
                for name, kind, _ in self._columns
            ]
            self._writer.write_table(pyarrow.table(columns, schema=self._schema))
            self.rows += len(group)

    def close(self) -> None:
        self._writer.close()


def _weight(row: Mapping[str, object]) -> int:
    return 1000 + len(str(row.get("text", "")))


def _day(value: object) -> date | None:
    return date.fromisoformat(value) if isinstance(value, str) and value else None
