"""Defense's earmarks: the sums that a committee adds to the budget request, item by item."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawgit.earmarks.amounts import parse_figure
from lawgit.earmarks.grid import Grid, Row
from lawgit.earmarks.layout import Layout

LEAST_INDENT = 3  # Of an item under its budget line. Line numbers alone shift a row by two.

_TITLE = re.compile(
    r"(?i)(?:project level|recommended) adjustments|adjustments (?:recommended|to (?:the )?budget)"
)
_REQUEST = re.compile(r"(?i)budget|request|estimate")
_COMPARISON = re.compile(r"(?i)compar|\bvs\b|change.*change")
_LINE_NUMBER = re.compile(r"^(?:\d{1,7}[A-Za-z]?|UNDIST|NEW|x{2,4}) +|^\d+(?=[A-Z](?!M\b))")
_NOTE = re.compile(r"[(\[]Note:.*")
# Money that is moved, put back or repriced is not directed to anything.
_BOOKKEEPING = re.compile(
    r"(?i)\btransfer(?:red|s)?\b(?! (?:program|center|system|technolog))|^(?:to|from) |realign"
    r"|(?:to|from) line \d|program restoration"
    r"|\brestor(?:e|ation of)\b|reprogramm|re-?pric|shortfall|\brequested\b|unfunded|buy ?back"
    r"|classified|undistributed|adjustment|\bpay raise|inflation|foreign currency|end ?strength"
    r"|\bmoved\b|\bmove (?:to|from)\b|correction|budget amendment"
)
_GENERIC = re.compile(
    r"(?i)(?:program(?:matic)?|general|funding|additional|increases?|funds?|other|misc\w*|base"
    r"|aircraft|operati(?:ons?|ng)|support|depot|real property|maintenance|and|for|of|\W)*"
)


class Increase(NamedTuple):
    """`is_named` is false for a sum that is only moved, or that names no purpose of its own."""

    line: int
    description: str
    budget_line: str
    figure: float  # As printed.
    is_named: bool


class _Entry(NamedTuple):
    row: Row
    label: str
    request: float
    granted: float
    has_plus: bool


def read_increases(grid: Grid, layout: Layout, topic: str | None) -> list[Increase]:
    """The items of a table of adjustments that get money and had no request; else nothing."""
    entries = list(_entries(grid, layout))
    if topic not in ("Defense", None) or not _is_of_adjustments(grid, entries, topic):
        return []
    increases = []
    parent: _Entry | None = None
    for at, entry in enumerate(entries):
        if entry.request or (len(grid.numeric) > 1 and _is_itemised(entries, at)):
            parent = entry
        elif entry.granted > 0 and not _is_subtotal(entries, at):
            is_under = parent is not None and entry.row.depth > parent.row.depth
            label = entry.label if is_under else _LINE_NUMBER.sub("", entry.label)
            increases.append(
                Increase(
                    line=entry.row.line,
                    description=label,
                    budget_line=_LINE_NUMBER.sub("", parent.label) if parent and is_under else "",
                    figure=entry.granted,
                    is_named=not (_BOOKKEEPING.search(label) or _GENERIC.fullmatch(label)),
                )
            )
    return increases


def _entries(grid: Grid, layout: Layout) -> Iterator[_Entry]:
    """The rows with a figure. The first such column is the request, and the last the grant."""
    words = sorted(index for indexes in layout.roles.values() for index in indexes)
    for row in grid.rows:
        figures = [parse_figure(row.cells[index]) for index in grid.numeric]
        if row.is_total or not any(figures):
            continue
        values = [figure.value if figure and not figure.aside else 0 for figure in figures]
        label = " ".join(row.cells[index] for index in words if row.cells[index])
        yield _Entry(
            row=row,
            label=_NOTE.sub("", label).strip(),
            request=values[0] if len(values) > 1 else 0,
            granted=values[-1],
            has_plus="+" in row.cells[grid.numeric[-1]],
        )


def _is_of_adjustments(grid: Grid, entries: Sequence[_Entry], topic: str | None) -> bool:
    header = " ".join(grid.header)
    if _COMPARISON.search(header) or (len(grid.numeric) > 1 and not _REQUEST.search(header)):
        return False
    if _TITLE.search(grid.caption) or (topic and "adjustments" in grid.caption.lower()):
        return True
    return any(
        above.request and not entry.request and entry.has_plus and _is_under(entry, above)
        for above, entry in zip(entries, entries[1:], strict=False)
    )


def _is_under(entry: _Entry, above: _Entry) -> bool:
    return entry.row.depth >= above.row.depth + LEAST_INDENT


def _is_itemised(entries: Sequence[_Entry], at: int) -> bool:
    """Whether a row that had no request is a budget line, with items of its own."""
    return at + 1 < len(entries) and _is_under(entries[at + 1], entries[at])


def _is_subtotal(entries: Sequence[_Entry], at: int) -> bool:
    """Whether the indented rows that follow a row add up to it."""
    end = at + 1
    while end < len(entries) and entries[end].row.depth > entries[at].row.depth + 1:
        end += 1
    return sum(entry.granted for entry in entries[at + 1 : end]) == entries[at].granted
