"""What a report is made of. report.html has a macro for each kind of block."""

import shlex
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from lawgit.errors import LawgitError, RepositoryError
from lawgit.history.differences import Difference
from lawgit.rows import Rows
from lawgit.views.formats import cell, marked_date
from lawgit.views.plotting import png
from lawgit.views.texts import lines_in_context

MAX_ROWS = 2500
MAX_REDLINE_CHARACTERS = 1_000_000  # In one part of a page.
_LIST_ITEMS = 8
_LABELS = {"per_1000_words": "per 1,000 words", "score": "PageRank", "core": "in core"}


class Note(NamedTuple):
    """Text between backticks is a command."""

    text: str
    style: str = "plain"


class Missing(NamedTuple):
    """Stands for what the repository lacks the data for, and says how to get that."""

    text: str


class Facts(NamedTuple):
    items: list[tuple[str, str]]


class Cell(NamedTuple):
    text: str
    key: float | str | None  # What it sorts by, if not its text.


class Table(NamedTuple):
    """`command` prints all `total` rows."""

    columns: list[tuple[str, bool]]  # A label, and whether the column holds numbers.
    rows: list[list[Cell]]
    total: int
    command: str


class Picture(NamedTuple):
    description: str
    png: str


class Redlines(NamedTuple):
    """`command` prints all `total` differences."""

    label: str
    differences: list[Difference]
    total: int
    command: str


class Text(NamedTuple):
    text: str


Block = Note | Missing | Facts | Table | Picture | Redlines | Text
Blocks = Iterator[Block]


class Report(NamedTuple):
    """The parts, by heading, are worked out only as they are read."""

    title: str
    parts: dict[str, Blocks]


def gather(blocks: Iterable[Block]) -> list[Block]:
    """A part's blocks. An error's message says what to import, so it stands for the rest."""
    gathered: list[Block] = []
    try:
        gathered.extend(blocks)
    except RepositoryError:
        raise
    except LawgitError as error:
        gathered.append(Missing(str(error)))
    return gathered


def command(*arguments: str, at: str | None = None) -> str:
    return shlex.join(["lawgit", *arguments, *(["--at", at] if at else [])])


def caveats(warnings: Iterable[str | None]) -> Blocks:
    return (Note(warning, "warning") for warning in warnings if warning)


def facts(items: dict[str, object]) -> Facts:
    """A block of labelled values, without those that are unknown."""
    return Facts([(label, text) for label, value in items.items() if (text := _readable(value))])


def table(rows: Rows[Any], columns: str, source: str, if_empty: str = "None.") -> Blocks:
    """The rows' warnings, then those of the named columns that hold anything."""
    yield from caveats(rows.warnings)
    if not rows:
        yield Note(if_empty)
        return
    shown = rows[:MAX_ROWS]
    cells = {name: [_cell(row, name) for row in shown] for name in columns.split()}
    cells = {name: column for name, column in cells.items() if any(c.text for c in column)}
    labels = [
        (_LABELS.get(name, name.replace("_", " ")), any(_is_number(c.key) for c in column))
        for name, column in cells.items()
    ]
    yield Table(labels, list(map(list, zip(*cells.values(), strict=True))), len(rows), source)


def picture(description: str, drawing: Figure) -> Picture:
    return Picture(description, b64encode(png(drawing)).decode())


def redlines(
    label: str, differences: Sequence[Difference], source: str, steps: int = 1
) -> Redlines:
    """As many as fit in a part that has this many `steps`, amended sections before whole ones."""
    room, kept = MAX_REDLINE_CHARACTERS // steps, set()
    ranked = sorted(enumerate(differences), key=lambda d: not (d[1].old_text and d[1].new_text))
    for index, difference in ranked[:MAX_ROWS]:
        lines = filter(None, lines_in_context(difference.redline))
        length = sum(len(text) for line in lines for _, text in line.diff.segments)
        if length <= room:
            room -= length
            kept.add(index)
    return Redlines(label, [differences[index] for index in sorted(kept)], len(differences), source)


def _cell(row: Any, column: str) -> Cell:
    value = getattr(row, column)
    is_estimate = column == "date" and getattr(row, "date_estimated", False)
    text = marked_date(_readable(value), is_estimate)
    if column in ("edition", "version", "date") and value:  # Labels do not sort in time.
        return Cell(text, getattr(row, "date", None))
    return Cell(text, value if _is_number(value) else None)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _readable(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, tuple) and len(value) > _LIST_ITEMS + 1:
        return f"{cell(value[:_LIST_ITEMS], ', ')} and {len(value) - _LIST_ITEMS} more"
    return cell(value, ", ")
