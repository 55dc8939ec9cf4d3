"""A document's tables for the terminal, a row to a line."""

from collections.abc import Sequence

from lawgit.earmarks.amounts import parse_figure
from lawgit.earmarks.tables import Table
from lawgit.views.formats import printable

WIDEST_COLUMN = 60  # A longer cell pushes its own row along, and no other.


def tables_text(tables: Sequence[Table]) -> str:
    return printable("\n".join(map(_table_text, tables)))


def _table_text(table: Table) -> str:
    rows = ([table.header] if table.header else []) + table.rows
    widths = [min(WIDEST_COLUMN, max(map(len, column))) for column in zip(*rows, strict=True)]
    notes = [f"unit: {table.unit}" + (" (doubtful)" if table.unit_doubtful else "")]
    if table.adds_up is False:
        notes.append("the rows do not add up to the total")
    lines = [f"{table.file}:{table.first_line}-{table.last_line}  {'; '.join(notes)}"]
    for row in rows:
        cells = (
            c.rjust(w) if parse_figure(c) else c.ljust(w) for c, w in zip(row, widths, strict=True)
        )
        lines.append(("  " + "  ".join(cells)).rstrip())
    return "\n".join(lines) + "\n"
