"""A bill's sections against time, laid out for the interactive picture."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from textwrap import shorten
from typing import NamedTuple

from lawgit.rows import plural
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.evidence import matched_texts
from lawgit.trajectory.gestation import WEEKS
from lawgit.trajectory.judge import NEW, PARTIAL
from lawgit.trajectory.origins import Appearance
from lawgit.trajectory.overview import Overview, overview
from lawgit.trajectory.tracing import DEFAULT
from lawgit.views.trajectory_story import age_sentences, groups

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 1000, 110, 20, 14, 30  # The picture's frame, in its own units.
SOURCES_WIDTH, SOURCE_HEIGHT = 260, 30  # Of the margin that names source bills, and of one name.
ROW_HEIGHT, MAX_HEIGHT = 22, 720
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


def trajectory_page(repo: Location, name: str, *, weeks: int = WEEKS, method: str = DEFAULT) -> str:
    """A page on which each appearance of a section is a dot, with a redline behind it."""
    repo = opened(repo)
    return overview_page(repo, overview(repo, name, weeks, method))


def overview_page(repo: Repository, view: Overview) -> str:
    from lawgit.views.pages import render

    return render(
        "trajectory.html",
        title=f"The trajectory of {view.name}",
        warnings=view.warnings,
        picture=Picture(repo, view),
        ages=age_sentences(view.summary),
        groups=groups(view.story),
    )


class Picture:
    """What the macro `trajectory_picture` in trajectory_picture.html draws."""

    def __init__(self, repo: Repository, view: Overview) -> None:
        self.view, self.width, self.left = view, WIDTH, LEFT
        self.step = min(ROW_HEIGHT, MAX_HEIGHT / max(len(view.origins), 1))
        self.sources = source_labels(view, SOURCE_HEIGHT / self.step)
        self.right = WIDTH - (SOURCES_WIDTH if self.sources else RIGHT)
        self.bottom = round(TOP + self.step * len(view.origins), 1)
        self.height = self.bottom + BOTTOM
        self.radius = round(min(max(self.step / 2, 2.2), 6), 1)
        self.labels = section_labels(view.origins)
        self.dots = dots(view)
        self.lines, self.texts = _shared_lines(matched_texts(repo, view.appearances))
        days = [dot.appearance.date for dot in self.dots] + [view.summary.date]
        ordinals = [date.fromisoformat(day).toordinal() for day in days if day] or [1000]
        margin = max((max(ordinals) - min(ordinals)) // 30, 20)
        self._first, self._last = min(ordinals) - margin, max(ordinals) + margin

    def x(self, day: str) -> float:
        along = (date.fromisoformat(day).toordinal() - self._first) / (self._last - self._first)
        return round(self.left + along * (self.right - self.left), 1)

    def y(self, row: float) -> float:
        return round(TOP + (row + 0.5) * self.step, 1)

    def ticks(self) -> list[date]:
        """The first days of up to ten evenly spaced months."""
        first, last = (date.fromordinal(day) for day in (self._first, self._last))
        months = range(first.year * 12 + first.month, last.year * 12 + last.month)
        step = next((n for n in (1, 2, 3, 6, 12, 24, 60) if len(months) <= 10 * n), 240)
        return [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]

    def tips(self) -> list[list[object]]:
        """For each dot, the lines that hovering shows, and what its redline is made from."""
        rows = (dot.appearance for dot in self.dots)
        return [[_tip(row), *row.texts, row.match == PARTIAL] for row in rows]


def _shared_lines(texts: dict[int, str]) -> tuple[list[str], dict[int, list[int]]]:
    """Each distinct line once, and each text as the places of its lines: they repeat many."""
    places: dict[str, int] = {}
    numbered = {
        key: [places.setdefault(line, len(places)) for line in text.split("\n")]
        for key, text in texts.items()
    }
    return list(places), numbered


def _tip(seen: Appearance) -> list[str]:
    when = f"about {seen.date}" if seen.date_estimated else seen.date or ""
    lines = [f"{seen.name} {seen.heading}"]
    if not seen.source:
        return [*lines, f"New in {seen.added_in}, {when}"]
    lines += [f"{seen.source_name}, {when}", seen.source_title or "", seen.source_sponsor or ""]
    return [*filter(None, lines), f"{seen.match}: holds {seen.share:.0%} of the section"]
