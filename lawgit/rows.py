"""The shape of every answer: typed rows, and what the reader should know about them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeVar, overload

if TYPE_CHECKING:
    import pandas

Row = TypeVar("Row")
NoticeKind = Literal[
    "name",
    "draft",
    "carried",
    "coverage",
    "estimate",
    "reader",
    "superseded",
    "rebuilt",
    "doubt",
    "other",
]

# Field metadata for a value that views use but that is no column of the output.
NOT_A_COLUMN = {"column": False}
_PREVIEW_ROWS, _PREVIEW_CHARACTERS = 10, 40


class Notice(str):
    """A warning, with a `kind` for programs to go by, since its wording may change."""

    kind: NoticeKind

    def __new__(cls, text: str, kind: NoticeKind = "other") -> Notice:
        notice = super().__new__(cls, text)
        notice.kind = kind
        return notice


class Rows(list[Row]):
    """A list of frozen dataclasses of one type. A slice of it is a `Rows` too.

    `warnings` state the answer's basis and limits; `partial` says that some input was skipped.
    """

    def __init__(
        self,
        row_type: type[Row],
        rows: Iterable[Row] = (),
        warnings: Iterable[str] = (),
        partial: bool = False,
    ) -> None:
        super().__init__(rows)
        self.row_type = row_type
        self.warnings = list(dict.fromkeys(warnings))
        self.partial = partial
        self._basis: dict[str, str] = {}  # For a page's head: what was compared, in words.

    @overload
    def __getitem__(self, index: SupportsIndex) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Rows[Row]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Row | Rows[Row]:
        if isinstance(index, slice):
            part = Rows(self.row_type, super().__getitem__(index), self.warnings, self.partial)
            part._basis = self._basis
            return part
        return super().__getitem__(index)

    def __repr__(self) -> str:
        table = self._preview()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in table]
        return "\n".join(lines + self._footnotes())

    def _repr_html_(self) -> str:
        from html import escape

        lines = [
            "".join(f"<{tag}>{escape(text)}</{tag}>" for text in line)
            for line, tag in zip(self._preview(), ["th", *["td"] * _PREVIEW_ROWS], strict=False)
        ]
        notes = "<br>".join(map(escape, self._footnotes()))
        return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table><p>{notes}</p>"

    @property
    def columns(self) -> list[str]:
        """The names of the fields that the command line prints."""
        record: Any = self.row_type
        return [field.name for field in fields(record) if field.metadata.get("column", True)]

    @property
    def notices(self) -> list[Notice]:
        """The warnings, each with its kind."""
        return [text if isinstance(text, Notice) else Notice(text) for text in self.warnings]

    def to_frame(self) -> pandas.DataFrame:
        """A DataFrame, with real dates."""
        from lawgit.frames import frame

        return frame(self, self.row_type, self.columns)

    def _preview(self) -> list[list[str]]:
        def short(value: object) -> str:
            text = "" if value is None else " ".join(str(value)[:200].split())
            is_long = len(text) > _PREVIEW_CHARACTERS
            return f"{text[: _PREVIEW_CHARACTERS - 1]}…" if is_long else text

        columns = self.columns
        return [
            columns,
            *([short(getattr(row, c)) for c in columns] for row in self[:_PREVIEW_ROWS]),
        ]

    def _footnotes(self) -> list[str]:
        warnings = [f"warning: {text}" for text in self.warnings[:_PREVIEW_ROWS]]
        return [f"[{plural(len(self), 'row')} of {self.row_type.__name__}]", *warnings]


def listed(items: Iterable[object], most: int = 5, separator: str = ", ") -> str:
    """For a message: the first few, and how many more there are."""
    names = list(map(str, items))
    shown = separator.join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def abridged(text: str, most: int = 400) -> str:
    """For a message: the start of a note, which may quote pages."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most].rpartition(' ')[0]} …"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
