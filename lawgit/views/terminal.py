"""What only a person at a terminal sees: tables, colour and a pager."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lawgit.views.formats import cell, marked_date

_LIST_ITEMS = 4  # Shown in a cell; the machine formats have them all.
# Numbers that name a thing, which a user may type again.
_PLAIN_NUMBERS = "congress year fiscal_year line first_line last_line id idea campaign".split()
_DOLLARS = ("old", "new", "change")  # Their cents are never rounded away.


def styled(text: str, code: str, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour and text else text


def table(rows: Sequence[Any], columns: list[str], header: bool, colour: bool) -> str:
    """The rows as aligned text, without the columns that are empty in every row."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = {column: [_readable(row, column) for row in rows] for column in columns}
    columns = [column for column in columns if any(cells[column])]
    grid = Table(box=None, pad_edge=False, show_header=header, header_style="bold cyan")
    for column in columns:
        is_number = any(type(getattr(row, column)) in (int, float) for row in rows)
        is_short = max(map(len, cells[column])) <= 24
        grid.add_column(
            column, justify="right" if is_number else "left", no_wrap=is_short, overflow="fold"
        )
    for texts in zip(*(cells[column] for column in columns), strict=True):
        grid.add_row(*map(Text, texts))
    # Wider than the screen rather than cut: a shortened number or citation would mislead.
    needed = sum(max(len(column), min(max(map(len, cells[column])), 24)) + 2 for column in columns)
    width = max(shutil.get_terminal_size().columns, needed)
    console = Console(
        width=width, color_system="standard" if colour else None, force_terminal=colour
    )
    with console.capture() as captured:
        console.print(grid)
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def _readable(row: Any, column: str) -> str:
    value = getattr(row, column)
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int) and column not in _PLAIN_NUMBERS:
        return f"{value:,}"
    if isinstance(value, float) and column in _DOLLARS:
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if isinstance(value, dict):
        return ", ".join(f"{key} {cell(item)}" for key, item in value.items() if item)
    if isinstance(value, list | tuple) and len(value) > _LIST_ITEMS:
        return f"{cell(value[: _LIST_ITEMS - 1], ', ')} and {len(value) - _LIST_ITEMS + 1} more"
    if column == "commit":
        return cell(value)[:8]
    if column == "date":
        return marked_date(cell(value), getattr(row, "date_estimated", False))
    return cell(value, ", ")


def page(text: str) -> None:
    """Print the text, through the user's pager if it is longer than the screen."""
    names = ("LAWGIT_PAGER", "GIT_PAGER", "PAGER")
    default = "less" if shutil.which("less") else ""
    pager = next((os.environ[name] for name in names if name in os.environ), default)
    if not pager or text.count("\n") < shutil.get_terminal_size().lines - 2:
        sys.stdout.write(text)
        return
    with suppress(BrokenPipeError):
        subprocess.run(
            pager, shell=True, input=text.encode(), env={"LESS": "FRX", **os.environ}, check=False
        )
