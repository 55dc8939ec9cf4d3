"""Signs that a copy of a report lacks something that the printed one has."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from lawgit.earmarks.grid import Grid
from lawgit.model.typography import single_spaced
from lawgit.rows import listed

TITLE_PAGE_LINES = 120
MAX_LINES_TO_TABLE = 16  # From the sentence that announces it.
LEAST_LEADERS = 3  # Lines with leader dots, in a text that has tables.

_IMAGE = re.compile(r"\[GRAPHIC(?:\(S\) NOT AVAILABLE|\] \[TIFF OMITTED)")
_ANNOUNCED = re.compile(r"following (?:table|chart)|table below")
_RULE = "-" * 20


def images(lines: Sequence[str]) -> Iterator[str]:
    found = [
        at + 1
        for at, line in enumerate(lines)
        if "[GRAPHIC" in line and _IMAGE.search(line) and not _is_emblem(lines, at)
    ]
    if found:
        yield (
            f"{len(found)} unreadable table(s) or figure(s), printed as images "
            f"(line {listed(found)}). What they list is missing here; try the PDF."
        )


def _is_emblem(lines: Sequence[str], at: int) -> bool:
    cover = single_spaced(" ".join(lines[at : at + 12])).lower()
    return at < TITLE_PAGE_LINES and "ordered to be printed" in cover


def absent_tables(lines: Sequence[str], grids: Sequence[Grid]) -> Iterator[str]:
    """Older copies drop an image and leave only the sentence that announces it."""
    ends = [grid.last for grid in grids]
    absent = []
    for at, line in enumerate(lines):
        if not line.rstrip().endswith(":"):
            continue
        if not _ANNOUNCED.search(single_spaced(" ".join(lines[max(0, at - 2) : at + 1]))):
            continue
        following = bisect(ends, at)
        is_read = following < len(grids) and grids[following].first < at + MAX_LINES_TO_TABLE
        if not is_read and not _IMAGE.search(" ".join(lines[at : at + MAX_LINES_TO_TABLE])):
            absent.append(at + 1)
    if absent:
        yield (
            f"{len(absent)} table(s) are announced (line {listed(absent)}), but none can be read "
            "there. What they list is missing here; try the PDF."
        )


def lost_spacing(lines: Sequence[str]) -> Iterator[str]:
    """Columns and wrapped rows are told by spaces, which copying from a web page squeezes."""
    if sum("...." in line for line in lines) < LEAST_LEADERS:
        return
    if not any("  " in line.strip() for line in lines):
        loss = "its runs of spaces were squeezed"
    elif not any(line.startswith(" ") and line.strip() for line in lines):
        loss = "its lines have lost their indents"
    else:
        return
    yield f"{loss}, so cells and wrapped rows may be mixed up. Get govinfo's .htm."


def open_table(lines: Sequence[str], grids: Sequence[Grid]) -> bool:
    """Whether the text ends inside a ruled table, before its total or its closing rule."""
    if not grids:
        return False
    last = grids[-1]
    is_ruled, is_closed = (lines[at].lstrip().startswith(_RULE) for at in (last.first, last.last))
    after = sum(bool(line.strip()) for line in lines[last.last + 1 :])
    return is_ruled and not is_closed and not last.rows[-1].is_total and after <= 1
