"""Editions of the Code: their labels, their order, and what each one supplied."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.dates import Dates, best_date, congress_start
from lawgit.model.numbering import natural_order
from lawgit.model.sources import FIRST_READER

RELEASE_POINT = r"(\d{2,3})-(\d{1,3})((?:not\d+)*)(?:u(\d+))?"
LABEL = r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}"
YEAR = r"(?:1[789]|2\d)\d\d"


@dataclass
class TitleSource:
    """The source kept for one title in one edition. An ended title has no tree."""

    tree: str
    format: str
    heading: str = ""
    reader: int = FIRST_READER


@dataclass
class EditionRecord:
    label: str
    dates: Dates = field(default_factory=dict)
    titles: dict[str, TitleSource] = field(default_factory=dict)
    label_estimated: bool = True  # Until a file, a path or an option states it.
    commit: str = ""


@dataclass
class DraftRecord:
    """An unofficial edition: `base`, with the titles that applying `bills` changed."""

    label: str
    base: str
    bills: list[str]
    titles: dict[str, TitleSource]
    commit: str = ""


class PartRange(NamedTuple):
    """The parts of a CFR title that a source covers, whether or not they exist."""

    title: str
    first: str
    last: str
    format: str


@dataclass
class RegulationsRecord:
    """The parts of the CFR that are held as of one day, by their keys.

    `above` has the headings of the levels that a part lies in. Not every source of it gives them,
    so they are kept out of its tree.
    """

    date: str
    parts: dict[str, TitleSource] = field(default_factory=dict)
    above: dict[str, list[str]] = field(default_factory=dict)
    ranges: list[PartRange] = field(default_factory=list)
    commit: str = ""


class ReleasePoint(NamedTuple):
    label: str
    date: str
    titles: list[str]  # Those that it changed.


def checked_label(label: str) -> str:
    """A label that can be a git ref, and that no command would read as a range or a date."""
    label = re.sub(r"[‐-―−]", "-", label.strip())
    if re.fullmatch(RELEASE_POINT, label.lower()):
        return label.lower()
    if not re.fullmatch(LABEL, label):
        raise UnknownName(
            f"{label!r} cannot be a label: use letters, digits and hyphens, as in 1994 or 119-100."
        )
    return label


def release_order(label: str) -> tuple[int, ...] | None:
    """By law number, with N-MnotK before N-M before N-Mu1."""
    match = re.fullmatch(RELEASE_POINT, label)
    if not match:
        return None
    return int(match[1]), int(match[2]), -match[3].count("not"), int(match[4] or 0)


def merged_points(points: Iterable[ReleasePoint]) -> list[ReleasePoint]:
    """In order, each once. One that is listed twice changed the titles of both entries.

    The oldest gets no titles, since they changed from a release point that the list does not name.
    Joined to an older list, they would pass for all that changed across the gap.
    """
    merged: dict[str, ReleasePoint] = {}
    for label, date, titles in points:
        known = merged.get(label, ReleasePoint(label, date, []))
        both = sorted({*known.titles, *titles}, key=natural_order)
        merged[label] = ReleasePoint(label, max(date, known.date), both)
    ordered = sorted(merged.values(), key=lambda p: (release_order(p.label) or (), p.label))
    return [point._replace(titles=[]) for point in ordered[:1]] + ordered[1:]


def earliest_date(label: str) -> str | None:
    """What the label alone tells of an edition's date."""
    if order := release_order(label):
        return congress_start(order[0])
    return f"{label}-12-31" if re.fullmatch(YEAR, label) else None


def in_order(editions: list[EditionRecord]) -> list[tuple[EditionRecord, str, bool]]:
    """Oldest first, each with its date and whether that is an estimate."""
    dated = []
    latest = ""
    for edition in sorted(editions, key=lambda e: (release_order(e.label) or (), e.label)):
        date, estimated = best_date(edition.dates)
        date = place = date or ""
        if release_order(edition.label):  # Law numbers outrank dates.
            place = latest = max(latest, date)
            date = latest if estimated else date
        dated.append((place, edition, date, estimated))
    return [entry[1:] for entry in sorted(dated, key=lambda entry: entry[0])]


class Releases:
    """The publisher's list of release points, in order."""

    def __init__(self, points: list[ReleasePoint]) -> None:
        self._points = points
        self._places = {point.label: place for place, point in enumerate(points)}

    def left_unchanged(self, title: str, since: str, until: str) -> bool:
        """Whether it shows a title untouched between two editions."""
        if since not in self._places or until not in self._places:
            return False
        between = self._points[self._places[since] + 1 : self._places[until] + 1]
        return all(point.titles and title not in point.titles for point in between)
