"""A bill's trajectory as a page: its sections against time, with a redline behind each dot."""

import gzip
import json
from base64 import b64encode
from collections import defaultdict
from datetime import date
from math import ceil

from lawgit.model.spelling import spelled_version
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.evidence import matched_texts
from lawgit.trajectory.gestation import WEEKS
from lawgit.trajectory.judge import PARTIAL
from lawgit.trajectory.origins import Appearance
from lawgit.trajectory.overview import Overview, overview
from lawgit.trajectory.tracing import DEFAULT
from lawgit.views.html.addresses import Link, named, question, spelled_path
from lawgit.views.html.blocks import Blocks, Cell, Custom, Note, Page, caveats, gather
from lawgit.views.html.rendering import mailed_page
from lawgit.views.html.tables import facts, table
from lawgit.views.trajectory import Dot, dots, section_labels, source_labels
from lawgit.views.trajectory_story import age_sentences, group_of

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 1000, 110, 20, 14, 30  # The picture's frame, in its own units.
SOURCES_WIDTH, SOURCE_HEIGHT = 260, 30  # Of the margin that names source bills, and of one name.
ROW_HEIGHT, MAX_HEIGHT = 22, 720
SMALLEST_DOT, LARGEST_DOT = 7, 12  # Across.


def trajectory_page(repo: Location, name: str, *, weeks: int = WEEKS, method: str = DEFAULT) -> str:
    """A page on which each appearance of a section is a dot, with a redline behind it."""
    repo = opened(repo)
    return overview_page(repo, overview(repo, name, weeks, method))


def overview_page(repo: Repository, view: Overview) -> str:
    parts = dict(gather(trajectory_parts(repo, view, view.name)))
    title = f"Where the text of {named(view.name).text} came from:"
    return mailed_page(Page(title if view.summary.title else title[:-1], parts, view.summary.title))


def trajectory_parts(repo: Repository, view: Overview, name: str) -> dict[str, Blocks]:
    return {
        "": _summary(repo, view),
        "Each section’s earliest appearance": story_table(view, name, has_redlines=True),
        "Earlier bills that share its text": sources_table(view, name),
    }


def summary_facts(view: Overview) -> Blocks:
    summary = view.summary
    yield facts(
        {
            "sections": summary.sections,
            "in no other bill held": summary.nowhere_else,
            "first seen in other bills": summary.from_other_bills,
            "added after both chambers had passed it": summary.late,
            "repeating an earlier year’s": summary.recurring or None,
        }
    )
    if ages := age_sentences(summary):
        yield Note(" ".join(ages))
    yield from caveats(view.warnings)


def story_table(view: Overview, name: str, has_redlines: bool = False) -> Blocks:
    places = {row.name: place for place, row in enumerate(view.origins)}

    def section(row: Appearance) -> Cell:
        path, place = row.name.partition("/")[2].partition("@")[0], places[row.name]
        address = f"#evidence-{place}" if has_redlines else ""
        return Cell([Link(spelled_path(path), address, hint=row.name)], str(place))

    def is_own(row: Appearance) -> bool:
        return row.source == view.summary.bill

    def earliest(row: Appearance) -> list[Link]:
        near = [Link("worded much like "), named(row.near_miss)] if row.near_miss else []
        if is_own(row) or not row.source_name:
            return near or [Link("this bill")] * is_own(row)
        return [named(row.source_name)]

    yield from table(
        view.story,
        "section heading finding match source_name source_sponsor date added_in",
        question("trajectory", name, story=True),
        cells={
            "section": section,
            "heading": lambda row: row.heading or row.opening,
            "finding": lambda row: group_of(row).label,
            "match": lambda row: None if is_own(row) else row.match,
            "source_name": earliest,
        },
        facet="finding",
        is_whole=True,
    )


def sources_table(view: Overview, name: str) -> Blocks:
    yield Note("“Share” is how much of each bill this one holds, by words.", "aside")
    yield from table(
        view.sources,
        "source title sponsor share sections passed_in law",
        question("trajectory", name, sources=True),
        "None of those held.",
    )


def _summary(repo: Repository, view: Overview) -> Blocks:
    yield from summary_facts(view)
    values: dict[str, object] = {"picture": Picture(repo, view)}
    yield Custom("trajectory.html", values, ("redline.js", "trajectory.js"))


class Picture:
    """What trajectory.html draws. Dots lie on a grid, so that none hides another."""

    kinds = {  # noqa: RUF012
        "identical": "word for word",
        "reworked": "reworked",
        "partial": "in part",
        "new": "in no other bill",
        "recurring": "repeating an earlier year’s",
        "own": "this bill’s own versions",
    }

    def __init__(self, repo: Repository, view: Overview) -> None:
        self._repo, self.view, self.width, self.left = repo, view, WIDTH, LEFT
        self.step = min(ROW_HEIGHT, MAX_HEIGHT / max(len(view.origins), 1))
        self.sources = source_labels(view, SOURCE_HEIGHT / self.step)
        self.right = WIDTH - (SOURCES_WIDTH if self.sources else RIGHT)
        self.bottom = round(TOP + self.step * len(view.origins), 1)
        self.height = self.bottom + BOTTOM
        self.radius = int(min(max(self.step, SMALLEST_DOT), LARGEST_DOT)) / 2
        self.labels = section_labels(view.origins)
        days = [seen.date for seen in view.appearances] + [view.summary.date]
        ordinals = [date.fromisoformat(day).toordinal() for day in days if day] or [1000]
        margin = max((max(ordinals) - min(ordinals)) // 30, 20)
        self._first, self._last = min(ordinals) - margin, max(ordinals) + margin
        self.spots = self._on_grid(dots(view))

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

    def packed(self) -> str:
        """What trajectory.js makes tips and redlines from: JSON, gzipped, in base 64."""
        every = self.view.appearances
        places = {(seen.name, seen.source_name): place for place, seen in enumerate(every)}
        of_section: dict[str, list[int]] = defaultdict(list)
        for origin in (*self.view.origins, *every):
            of_section[origin.name] += [places[key]] if (key := _key(origin)) in places else []
        lines, texts = _shared_lines(matched_texts(self._repo, every))
        data = {
            "appearances": list(map(_described, every)),
            "spots": [[places[_key(dot.appearance)] for dot in own] for own in self.spots.values()],
            "rows": [list(dict.fromkeys(of_section[origin.name])) for origin in self.view.origins],
            "lines": lines,
            "texts": texts,
        }
        content = json.dumps(data, ensure_ascii=False).encode()
        return b64encode(gzip.compress(content, compresslevel=3, mtime=0)).decode()

    def _on_grid(self, found: list[Dot]) -> dict[tuple[float, float], list[Dot]]:
        """By y and x, in reading order. The first dot of a spot is the one with the most news."""
        across = 2 * self.radius
        rows = ceil(across / self.step)
        spots = defaultdict(list)
        for dot in reversed(found):
            x = round(self.x(dot.appearance.date or "") / across) * across
            spots[self.y(dot.row // rows * rows + (rows - 1) / 2), x].append(dot)
        return dict(sorted(spots.items()))


def _key(seen: Appearance) -> tuple[str, str | None]:
    return seen.name, seen.source_name


def _shared_lines(texts: dict[int, str]) -> tuple[list[str], dict[int, list[int]]]:
    """Each distinct line once, and each text as the places of its lines: they repeat many."""
    places: dict[str, int] = {}
    numbered = {
        key: [places.setdefault(line, len(places)) for line in text.split("\n")]
        for key, text in texts.items()
    }
    return list(places), numbered


def _described(seen: Appearance) -> dict[str, object]:
    own, source = named(seen.name), named(seen.source_name or "")
    when = f"about {seen.date}" if seen.date_estimated else seen.date or ""
    where = source.text or f"New in this bill, {spelled_version(seen.added_in)}"
    lines = [f"{own.text} {seen.heading}", f"{where}, {when}"]
    if seen.source:
        lines += [seen.source_title or "", seen.source_sponsor or ""]
        lines.append(f"{seen.match}: holds {seen.share:.0%} of the section")
    return {
        "label": f"{spelled_path(seen.section or 'unnumbered')}: {lines[1]}",
        "caption": "\n".join(filter(None, lines)),
        "texts": seen.texts,
        "partial": seen.match == PARTIAL,
        "addresses": [own.address, source.address],
    }
