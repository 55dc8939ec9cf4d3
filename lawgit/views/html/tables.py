"""An answer's rows as a table, in which every name is a link."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lawgit.model.spelling import in_title_case, spelled_version
from lawgit.rows import Rows
from lawgit.views.formats import cell, marked_date
from lawgit.views.html.addresses import Link, Question, named, point_for, question, with_commas
from lawgit.views.html.blocks import Blocks, Cell, Column, Facts, Note, Row, Table, caveats

MAX_ROWS = 2500  # Unless a table is whole.
_LIST_ITEMS = 8
_SHORT = 20  # Characters, which are kept on one line.
_LABELS = {
    "per_1000_words": "per 1,000 words",
    "score": "PageRank",
    "core": "in core",
    "jaccard": "Jaccard",
    "law_name": "name",
    "source_name": "earliest in",
    "source_sponsor": "sponsor",
}
_PROSE = {"text", "heading", "title", "law_name", "instruction", "reason", "remarks", "keywords"}
_VERSIONS = {"version", "added_in", "struck_in"}
_MEMBERS = {"sponsor", "source_sponsor", "member"}
_IN_TIME = ("edition", "version", "date")  # Labels do not sort in time.

# For a column that no field of the rows gives, or gives well: its value in a row.
Cells = Mapping[str, Callable[[Any], object]]
Place = Callable[[int, Any], tuple[str, str]]  # From a row and its index: an anchor and address.


def table(
    rows: Sequence[Any],
    columns: str,
    source: Question | None,
    if_empty: str = "None.",
    *,
    cells: Cells | None = None,
    place: Place | None = None,
    facet: str = "",
    anchor: str = "",
    is_whole: bool = False,
) -> Blocks:
    """The rows' warnings, then those of the named columns that hold anything."""
    yield from caveats(rows.warnings if isinstance(rows, Rows) else ())
    if not rows:
        yield Note(if_empty)
        return
    shown, special = rows if is_whole else rows[:MAX_ROWS], cells or {}
    filled = {}
    for name in columns.split():
        values = [special[name](row) if name in special else getattr(row, name) for row in shown]
        if any(value not in (None, "", (), []) for value in values):
            filled[name] = [_cell(name, *each, source) for each in zip(shown, values, strict=True)]
    body = [
        Row(list(own), *(place(index, row) if place else ()))
        for index, (row, *own) in enumerate(zip(shown, *filled.values(), strict=True))
    ]
    heads = [_column(name, column) for name, column in filled.items()]
    chooser = list(filled).index(facet) if facet in filled else None
    yield Table(heads, body, len(rows), source, chooser, anchor)


def facts(items: Mapping[str, object]) -> Facts:
    """A block of labelled values, without those that are unknown."""
    known = ((label, value) for label, value in items.items() if value not in (None, ""))
    return Facts([(label, _words(label, value, None)) for label, value in known])


def _column(name: str, cells: list[Cell]) -> Column:
    if any(type(each.key) in (int, float) for each in cells):
        style = "number"
    elif all(sum(len(word.text) for word in each.words) <= _SHORT for each in cells):
        style = "short"
    else:
        style = "prose" if name in _PROSE else "medium"
    return Column(_LABELS.get(name, name.replace("_", " ")), style)


def _cell(column: str, row: Any, value: Any, source: Question | None) -> Cell:
    if isinstance(value, Cell):
        return value
    key = value if type(value) in (int, float) else None
    if column in _IN_TIME and value:
        key = getattr(row, "date", None)
    if column == "date" and value:
        value = marked_date(value, getattr(row, "date_estimated", False))
    return Cell(_words(column, value, source), key)


def _words(column: str, value: Any, source: Question | None) -> list[Link]:
    if isinstance(value, Link):
        return [value]
    if isinstance(value, list):
        return value
    if isinstance(value, tuple):
        kept = value if len(value) <= _LIST_ITEMS + 1 else value[:_LIST_ITEMS]
        words = with_commas(link for item in kept for link in _words(column, item, source))
        return words + [Link(f" and {len(value) - len(kept)} more")] * (len(kept) < len(value))
    if not value or not isinstance(value, str) or column in _PROSE:
        text = _readable(column, value)
        return [Link(in_title_case(text) if column == "heading" else text)]
    if column in _VERSIONS:
        return [Link(spelled_version(value))]
    if column in _MEMBERS:
        return [Link(value, question("member", value).address)]
    if source and source.words:
        return [named(value, point_for(value, source.words[-1], source.options.get("at")))]
    return [named(value)]


def _readable(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float) and column == "share":
        return f"{value:.0%}"
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.4g}" if isinstance(value, float) else cell(value, ", ")
