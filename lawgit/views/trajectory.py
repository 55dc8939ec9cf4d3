"""A bill's sections against time, laid out for the interactive picture."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from lawgit.history.differences import Difference
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.evidence import match_redlines
from lawgit.trajectory.gestation import WEEKS
from lawgit.trajectory.origins import Appearance
from lawgit.trajectory.overview import Overview, overview
from lawgit.trajectory.tracing import DEFAULT

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 1000, 110, 20, 14, 30  # The picture's frame, in its own units.
ROW_HEIGHT, MAX_HEIGHT = 22, 720
LABELS = 24  # Of sections, at most.


class Dot(NamedTuple):
    """`row` counts sections from the top, and `redline` is an index into the picture's."""

    appearance: Appearance
    row: int
    kind: str
    is_origin: bool
    redline: int | None = None


def dots(view: Overview) -> list[Dot]:
    """Later dots are drawn over earlier ones. A `kind` is a match, or `own` for the bill itself."""
    rows = {origin.name: row for row, origin in enumerate(view.origins)}
    origins = {(origin.name, origin.source_name) for origin in view.origins}
    found = [
        Dot(
            seen,
            rows[seen.name],
            "own" if seen.source == view.summary.bill else seen.match,
            (seen.name, seen.source_name) in origins,
        )
        for seen in view.appearances
        if seen.date
    ]
    return sorted(found, key=lambda dot: (dot.is_origin, dot.kind != "own"))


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


def trajectory_page(repo: Location, name: str, *, weeks: int = WEEKS, method: str = DEFAULT) -> str:
    """A page on which each appearance of a section is a dot, with a redline behind it."""
    from lawgit.views.pages import render

    repo = opened(repo)
    view = overview(repo, name, weeks, method)
    title, picture = f"The trajectory of {view.name}", Picture(repo, view)
    return render("trajectory.html", title=title, warnings=view.warnings, picture=picture)


class Picture:
    """What the macro `trajectory_picture` in trajectory_picture.html draws."""

    def __init__(self, repo: Repository, view: Overview) -> None:
        self.view, self.width, self.left, self.right = view, WIDTH, LEFT, WIDTH - RIGHT
        self.step = min(ROW_HEIGHT, MAX_HEIGHT / max(len(view.origins), 1))
        self.bottom = round(TOP + self.step * len(view.origins), 1)
        self.height = self.bottom + BOTTOM
        self.radius = round(min(max(self.step / 2, 2.2), 6), 1)
        self.labels = section_labels(view.origins)
        self.dots, self.redlines = _with_redlines(repo, dots(view))
        days = [dot.appearance.date for dot in self.dots] + [view.summary.date]
        ordinals = [date.fromisoformat(day).toordinal() for day in days if day] or [1000]
        margin = max((max(ordinals) - min(ordinals)) // 30, 20)
        self._first, self._last = min(ordinals) - margin, max(ordinals) + margin

    def x(self, day: str) -> float:
        along = (date.fromisoformat(day).toordinal() - self._first) / (self._last - self._first)
        return round(self.left + along * (self.right - self.left), 1)

    def y(self, row: int) -> float:
        return round(TOP + (row + 0.5) * self.step, 1)

    def ticks(self) -> list[date]:
        """The first days of up to ten evenly spaced months."""
        first, last = (date.fromordinal(day) for day in (self._first, self._last))
        months = range(first.year * 12 + first.month, last.year * 12 + last.month)
        step = next((n for n in (1, 2, 3, 6, 12, 24, 60) if len(months) <= 10 * n), 240)
        return [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]

    def tips(self) -> list[list[object]]:
        """For each dot, the lines that hovering shows, and its redline's index."""
        return [[_tip(dot.appearance), dot.redline] for dot in self.dots]


def _with_redlines(repo: Repository, found: list[Dot]) -> tuple[list[Dot], list[Difference]]:
    """The dots, and the redlines that they point to. Versions that repeat a text share one."""
    wanted = {dot.appearance.texts: dot.appearance for dot in found if dot.appearance.source}
    indexes = {texts: index for index, texts in enumerate(wanted)}
    linked = [dot._replace(redline=indexes.get(dot.appearance.texts)) for dot in found]
    return linked, match_redlines(repo, wanted.values())


def _tip(seen: Appearance) -> list[str]:
    when = f"about {seen.date}" if seen.date_estimated else seen.date or ""
    lines = [f"{seen.name} {seen.heading}"]
    if not seen.source:
        return [*lines, f"New in {seen.added_in}, {when}"]
    lines += [f"{seen.source_name}, {when}", seen.source_title or "", seen.source_sponsor or ""]
    return [*filter(None, lines), f"{seen.match}: holds {seen.share:.0%} of the section"]
