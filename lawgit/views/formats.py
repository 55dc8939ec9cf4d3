"""Rows as TSV, CSV and JSON. A source's text stays text in each."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, is_dataclass
from typing import Any

_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """Without the characters that a terminal would obey. Tabs and newlines stay."""
    return text if text.isprintable() else re.sub(_CONTROLS, "", text)


def marked_date(date: str, is_estimate: bool) -> str:
    return f"~{date}" if is_estimate else date


def cell(value: Any, joiner: str = ";") -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, dict):
        return joiner.join(f"{key}={cell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return joiner.join(cell(item, "|") for item in value)
    return printable(str(value))


def tsv_lines(rows: Sequence[Any], columns: list[str], header: bool) -> Iterator[str]:
    if header:
        yield "\t".join(columns) + "\n"
    for row in rows:
        cells = (cell(getattr(row, column)) for column in columns)
        yield (
            "\t".join(
                c.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n") for c in cells
            )
            + "\n"
        )


def csv_text(rows: Sequence[Any], columns: list[str], header: bool) -> str:
    import csv
    import io

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if header:
        writer.writerow(columns)
    writer.writerows([spreadsheet_cell(getattr(row, column)) for column in columns] for row in rows)
    return text.getvalue()


def spreadsheet_cell(value: Any) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    text = cell(value)
    is_formula = not isinstance(value, int | float) and text.lstrip().startswith(
        ("=", "+", "-", "@")
    )
    return f"'{text}" if is_formula or text.startswith("\t") else text


def json_text(rows: Sequence[Any], columns: list[str]) -> str:
    return "[" + ",\n ".join(json_lines(rows, columns)) + "]\n"


def json_lines(rows: Sequence[Any], columns: list[str]) -> Iterator[str]:
    """An object a line."""
    for row in rows:
        text = json.dumps(
            {column: getattr(row, column) for column in columns}, ensure_ascii=False, default=_plain
        )
        yield (
            text if text.isprintable() else re.sub(_CONTROLS, lambda m: f"\\u{ord(m[0]):04x}", text)
        )


def _plain(value: Any) -> Any:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)
