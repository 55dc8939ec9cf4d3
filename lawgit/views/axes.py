"""Labels and axes for plots over editions."""

from collections.abc import Iterable, Sequence
from datetime import date
from textwrap import fill, shorten

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lawgit.analysis.timeline import Timeline
from lawgit.model.codes import USC, title_cell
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


def title_label(number: str, heading: str, width: int = 40) -> str:
    """`12 Banks and Banking`, whatever the source's letter case."""
    is_appendix = number.endswith("a") and not part_of(number)
    words = printable("appendix" if is_appendix else heading).lower().split()
    cased = [w if n and w in _MINOR_WORDS else w.capitalize() for n, w in enumerate(words)]
    return shorten(" ".join([title_cell(number), *cased]), width, placeholder="…")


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
    axes.set_xlabel("date of the edition")
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter("{x:.0f}")


def edition_axis(axes: Axes, labels: Sequence[str]) -> None:
    """Editions at 0, 1, 2…; of very many, only some are named, the newest among them."""
    ticks = range(len(labels))[:: -(len(labels) // _MAX_TICKS + 1)]
    names = [labels[tick] for tick in ticks]
    axes.set_xticks(ticks, names, fontsize=9)
    if len(names) * max(map(len, names), default=0) > _LEVEL_CHARACTERS:
        axes.set_xticklabels(names, rotation=45, ha="right", rotation_mode="anchor", fontsize=9)
    axes.set_xlabel("edition")


def headline(axes: Axes, text: str) -> None:
    axes.set_title(printable(text), loc="left", fontweight="bold")


def footnote(drawing: Figure, sentences: Iterable[str]) -> None:
    text = fill(" ".join(sentences), int(drawing.get_figwidth() * 15))
    drawing.supxlabel(text, x=0.01, ha="left", fontsize=8, color=QUIET)
