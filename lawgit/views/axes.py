"""Labels and axes for plots over editions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from textwrap import fill, shorten
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lawgit.analysis.timeline import Timeline
from lawgit.model.codes import CFR, USC, title_cell
from lawgit.model.parts import part_of
from lawgit.store.records import Edition
from lawgit.views.formats import printable

QUIET = "#595959"
_MINOR_WORDS = "a an and at by for in of on or the to".split()
_MAX_TICKS = 30
_LEVEL_CHARACTERS = 45  # Labels that need more room than this are slanted.


def years(edition: Edition) -> float:
    day = date.fromisoformat(edition.date)
    return day.year + (day.timetuple().tm_yday - 1) / 365.25


def short_number(value: float, _position: object = None) -> str:
    for unit, suffix in ((1e6, "M"), (1e3, "k")):
        if abs(value) >= unit:
            return f"{value / unit:.3g}{suffix}"
    return f"{value:g}"


def title_case(heading: str, width: int) -> str:
    words = printable(heading).lower().split()
    cased = [w if n and w in _MINOR_WORDS else _capitalised(w) for n, w in enumerate(words)]
    return shorten(" ".join(cased), width, placeholder="…")


def _capitalised(word: str) -> str:
    return re.sub(r"(?<![\w’])\w", lambda letter: letter[0].upper(), word)


def year_of(label: str, day: str) -> str:
    """A yearly edition is current into the January after."""
    return label if len(label) == 4 and label.isdigit() else day[:4]


def year_labels(editions: Sequence[tuple[str, str]]) -> list[str]:
    """For editions, by label and date: the year, with the month where a year has several."""
    named = [year_of(*edition) for edition in editions]
    shared = {year for year, times in Counter(named).items() if times > 1}
    return [
        f"{date.fromisoformat(day):%b} {year}" if year in shared and label != year else year
        for year, (label, day) in zip(named, editions, strict=True)
    ]


def code_source(is_regulation: bool, editions: Sequence[tuple[str, str]]) -> str:
    """For a caption: the code, and its first and last edition, by label and date."""
    ends = dict.fromkeys([*editions[:1], *editions[-1:]])
    named = [
        label if label in (day, year_of(label, day)) else f"{label} ({day})" for label, day in ends
    ]
    plural = "editions" if named[1:] else "edition"
    return f"{(CFR if is_regulation else USC).name}, {plural} {' to '.join(named)}"


def timeline_source(timeline: Timeline, editions: Sequence[Edition]) -> str:
    return code_source(timeline.unit == "part", [(each.label, each.date) for each in editions])


def title_label(number: str, heading: str, width: int = 40) -> str:
    """`12 Banks and Banking`, whatever the source's letter case."""
    is_appendix = number.endswith("a") and not part_of(number)
    words = title_case("appendix" if is_appendix else heading, 1000)
    return shorten(f"{title_cell(number)} {words}", width, placeholder="…")


def title_headline(number: str, heading: str, width: int) -> str:
    """`Title 12 Banks and Banking`; `12 CFR part 1026 Truth in Lending`."""
    label = title_label(number, heading, width)
    return label if part_of(number) else f"Title {label}"


def scope(timeline: Timeline) -> str:
    if timeline.group:
        return timeline.group
    held = len(timeline.titles)
    if part_of(first := next(iter(timeline.titles), "")):
        return title_cell(first) if held == 1 else f"{held:,} parts of the CFR"
    if held == 1:
        return f"title {first}"
    return "the US Code" if held >= USC.fewest_titles else f"{held} titles of the US Code"


def count_axis(axes: Axes, label: str) -> None:
    axes.set_ylabel(label)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(short_number)


def date_axis(axes: Axes) -> None:
    axes.set_xlabel("year")
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter("{x:.0f}")


def edition_axis(axes: Axes, editions: Sequence[tuple[str, str]]) -> None:
    """Editions at 0, 1, 2…; of very many, only some are named, the newest among them."""
    labels = year_labels(editions)
    ticks = range(len(labels))[:: -(len(labels) // _MAX_TICKS + 1)]
    names = [labels[tick] for tick in ticks]
    axes.set_xticks(ticks, names, fontsize=9)
    if len(names) * max(map(len, names), default=0) > _LEVEL_CHARACTERS:
        axes.set_xticklabels(names, rotation=45, ha="right", rotation_mode="anchor", fontsize=9)
    axes.set_xlabel("year of the edition")


def headline(axes: Axes, text: str) -> None:
    axes.set_title(printable(text), loc="left", fontweight="bold")


def legend_below(axes: Axes, gap: float, **options: Any) -> None:
    """`gap` is in lines of text. A figure's own legend would lie over the caption."""
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=gap, **options)


def footnote(drawing: Figure, sentences: Iterable[str], source: str = "") -> None:
    """The caption: some notes, and a line that names the source."""
    lines = " ".join(sentences), f"Source: {printable(source)}; drawn by lawgit." if source else ""
    text = "\n".join(fill(line, int(drawing.get_figwidth() * 15)) for line in lines if line)
    drawing.supxlabel(text, x=0.01, ha="left", fontsize=8, color=QUIET)
