"""A bill's sections against time, laid out for a plot or a page."""

from collections import defaultdict
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from lawgit.rows import plural
from lawgit.trajectory.judge import NEW
from lawgit.trajectory.origins import Appearance
from lawgit.trajectory.overview import Overview

LABELS = 24  # Of sections, at most.
NAMED_SOURCES = 10  # At most.
TITLE_LENGTH = 42  # Characters.


class Dot(NamedTuple):
    """`row` counts sections from the top."""

    appearance: Appearance
    row: int
    kind: str
    is_origin: bool


class SourceLabel(NamedTuple):
    """Two lines that name a bill at the height of `label_row`, and point to one of its dots."""

    lines: tuple[str, str]
    date: str
    row: int
    label_row: float


def dots(view: Overview) -> list[Dot]:
    """Later dots are drawn over earlier ones."""
    rows = {origin.name: row for row, origin in enumerate(view.origins)}
    origins = {(origin.name, origin.source_name) for origin in view.origins}
    found = [
        Dot(
            seen,
            rows[seen.name],
            _kind(seen, (seen.name, seen.source_name) in origins, view.summary.bill),
            (seen.name, seen.source_name) in origins,
        )
        for seen in view.appearances
        if seen.date
    ]
    return sorted(found, key=lambda dot: (dot.is_origin, dot.kind != "own", dot.kind == NEW))


def _kind(seen: Appearance, is_origin: bool, bill: str) -> str:
    """A match, `own` for the bill itself, `recurring`, or `new` for what is in no other bill."""
    if is_origin and seen.elsewhere is False:
        return NEW
    if seen.source == bill:
        return "own"
    return "recurring" if is_origin and seen.recurring else seen.match


def source_labels(view: Overview, spacing: float) -> list[SourceLabel]:
    """For the bills that first had the most sections, labels that are `spacing` rows apart."""
    by_bill = defaultdict(list)
    for row, origin in enumerate(view.origins):
        if origin.source not in (None, view.summary.bill) and origin.date:
            by_bill[origin.source].append((row, origin))
    room = min(NAMED_SOURCES, max(int(len(view.origins) / spacing), 1))
    main = sorted(by_bill.values(), key=lambda found: -sum(o.words for _, o in found))[:room]
    labels: list[SourceLabel] = []
    for found in sorted(main, key=lambda found: found[len(found) // 2][0]):
        row, middle = found[len(found) // 2]
        title = _short(middle.source_title or "")
        lines = f"{middle.source}: {plural(len(found), 'section')}", title
        lowest = labels[-1].label_row + spacing if labels else spacing / 2 - 0.5
        labels.append(SourceLabel(lines, middle.date or "", row, max(row, lowest)))
    bottom = max(len(view.origins) - 0.5 - spacing / 2, 0)
    return [
        label._replace(label_row=min(label.label_row, bottom - below * spacing))
        for below, label in zip(reversed(range(len(labels))), labels, strict=True)
    ]


def _short(title: str) -> str:
    """A title's first words, and its year: annual bills differ in nothing else."""
    year = title[-4:] if title[-4:].isdigit() else ""
    return shorten(title, TITLE_LENGTH, placeholder=f"… {year}".rstrip())


def section_labels(origins: Sequence[Appearance]) -> dict[int, str]:
    """For some evenly spaced rows, a short name."""
    step = -(-len(origins) // LABELS) or 1
    labels = {}
    for start in range(0, len(origins), step):
        rows = range(start, min(start + step // 2 + 1, len(origins)))
        row = next((row for row in rows if origins[row].section[0].isdigit()), start)
        path = origins[row].name.partition("/")[2].partition("@")[0]
        labels[row] = path if len(path) <= 14 else path[:13] + "…"
    return labels
