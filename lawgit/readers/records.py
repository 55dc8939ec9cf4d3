"""The tables that users save (CSV, TSV, Excel, JSON, JSON Lines), read a row at a time.

columns = {"text": Column(("text", "comment"), required=True), "id": Column(("id",))}
for record in read_records("comments.csv", columns):
    print(record.line, record["id"], record["text"])
"""

import csv
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import lru_cache
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from lawgit.errors import InputError
from lawgit.readers.files import UNREADABLE, Source, decode, stdin
from lawgit.readers.office import EXCEL, binary_format, sheets_as_csv

MAX_ROW_BYTES = 64 << 20
MAX_LINES_TO_HEADER = 20
_BLOCK_BYTES = 128 << 20  # A larger table is read a block at a time.
_SEPARATORS = ",\t;|"


class Column(NamedTuple):
    """A column that the caller wants. Letter case, spaces and punctuation in names do not matter.

    The first of `names` that the table has is taken, unless the user gave a `choice`. `option` is
    the flag that makes that choice, for messages. Nested JSON keys are named like `data.id`.
    """

    names: Sequence[str]
    required: bool = False
    choice: str | None = None
    option: str | None = None

    def find(self, header: Sequence[str]) -> int | None:
        if self.choice in header:
            return header.index(self.choice)
        folded = [_folded(name) for name in header]
        wanted = map(_folded, [self.choice] if self.choice else self.names)
        return next((folded.index(name) for name in wanted if name in folded), None)


Columns = Mapping[str, Column]


def required(*names: str) -> dict[str, Column]:
    return {name: Column((name,), required=True) for name in names}


class Record(dict[str, str]):
    """A row under the caller's keys, with "" for what it lacks. It starts on `line`."""

    def __init__(self, cells: Mapping[str, str], line: int) -> None:
        super().__init__(cells)
        self.line = line


def read_records(source: Source | str | os.PathLike[str], columns: Columns) -> Iterator[Record]:
    """The rows that are not blank, from a file or from "-", stdin. Errors name the file."""
    if not isinstance(source, Source):
        source = Source(os.fspath(source), 0)
    is_stdin = source.name == "-"
    name = "stdin" if is_stdin else source.name
    try:
        with nullcontext(stdin()) if is_stdin else source.open() as stream:
            yield from stream_records(stream, columns)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except UNREADABLE as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}.") from None


def stream_records(stream: IO[bytes], columns: Columns) -> Iterator[Record]:
    blocks = _blocks(stream)
    first = next(blocks, b"")
    kind = binary_format(first)
    if kind == EXCEL:
        return _workbook_records(first, columns)
    if kind:
        raise InputError(f"it is {kind}, where a table is expected. Save it as CSV or .xlsx.")
    lines = chain.from_iterable(map(_lines, map(decode, chain([first], blocks))))
    head = _head(lines)
    if re.match(r'\s*\{\s*["}]', "".join(head)):
        return object_records(_json_lines(chain(head, lines)), columns)
    if re.match(r"\s*\[\s*\{", "".join(head)):
        return object_records(enumerate(_json_array("".join(chain(head, lines))), 1), columns)
    return _separated_records(head, lines, columns)


def _workbook_records(data: bytes, columns: Columns) -> Iterator[Record]:
    """The rows of every sheet that has the columns. Other sheets hold notes or charts."""
    tables, faults = [], []
    for lines in map(_lines, sheets_as_csv(data)):
        try:
            head = _head(lines)
            _require(columns, _find_header(head, columns)[2])
            tables.append(_separated_records(head, lines, columns, is_quoted=True))
        except InputError as error:
            faults.append(error)
    if faults and not tables:
        raise faults[0]
    return chain.from_iterable(tables)


def object_records(objects: Iterable[tuple[int, Any]], columns: Columns) -> Iterator[Record]:
    """The records of numbered JSON objects, which need not all have the same keys."""
    missing = {key: column for key, column in columns.items() if column.required or column.choice}
    keys: dict[str, None] = {}
    places: dict[str, int | None] = {}
    header: list[str] | None = None
    for line, item in objects:
        if not isinstance(item, dict):
            raise InputError(f"line {line} is not a JSON object.")
        cells = dict(_flattened(item))
        if list(cells) != header:
            header = list(cells)
            places = {key: column.find(header) for key, column in columns.items()}
            if missing := {key: c for key, c in missing.items() if places[key] is None}:
                keys |= dict.fromkeys(header)
        if any(cells.values()):
            yield _record(list(cells.values()), places, line)
    _require(missing, list(keys))


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    while block := stream.read(_BLOCK_BYTES):
        line_end = stream.readline(MAX_ROW_BYTES)
        if len(line_end) == MAX_ROW_BYTES:
            raise InputError(f"a line is longer than the limit of {MAX_ROW_BYTES >> 20} MiB.")
        yield block + line_end


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def _head(lines: Iterator[str]) -> list[str]:
    head = list(islice(lines, MAX_LINES_TO_HEADER))
    if not "".join(head).strip():
        raise InputError("it is empty, or starts with a long run of blank lines.")
    return head


def _json_lines(lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, json.loads(line, strict=False)
            except (ValueError, RecursionError):
                raise InputError(f"line {number} is not one whole JSON object.") from None


def _json_array(text: str) -> list[Any]:
    try:
        return list(json.loads(text, strict=False))
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON ({error}).") from None


def _flattened(item: dict[str, Any]) -> Iterator[tuple[str, str]]:
    pending = list(item.items())
    for key, value in pending:
        if isinstance(value, dict):
            pending += ((f"{key}.{inner}", part) for inner, part in value.items())
        else:
            parts = value if isinstance(value, list) else [value]
            text = ";".join(str(part) for part in parts if part is not None)
            yield key, text.encode(errors="replace").decode()  # JSON allows half a surrogate pair.
            if parts and all(isinstance(part, dict) for part in parts):  # As in `filers.name`.
                pending += ((f"{key}.{k}", [part.get(k) for part in parts]) for k in parts[0])


def _separated_records(
    head: list[str], rest: Iterator[str], columns: Columns, is_quoted: bool = False
) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    skipped, separator, header = _find_header(head, columns)
    _require(columns, header)
    places = {key: column.find(header) for key, column in columns.items()}
    if len(header) == 1 and not is_quoted:
        separator = "\t"  # With one column, a comma needs no quotes.
    for line, cells in _rows(chain(head[skipped:], rest), separator, skipped):
        if "".join(cells[len(header) :]).strip():
            raise InputError(
                f"line {line} has {len(cells)} fields and the header {len(header)}. "
                f"Put quotes around fields that hold {separator!r}."
            )
        if "".join(cells).strip() and cells != header:
            yield _record(cells, places, line)


def _find_header(head: list[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The line that names the most wanted columns: its number, its separator and its cells."""
    candidates = []
    for number, line in enumerate(head, 1):
        for separator in _SEPARATORS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                found = sum(column.find(cells) is not None for column in columns.values())
                # Names are short, and a title is one cell: with nothing found, the first line of
                # several names is the one to list.
                names = [cell for cell in cells if cell.strip()]
                is_plausible = bool(names) and max(map(len, names)) <= 60
                rank = (found, is_plausible, len(names) > 1, -number, len(names))
                candidates.append((rank, (number, separator, cells)))
    if not candidates:
        raise InputError("it is not a table. Save it as CSV or JSON Lines.")
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _rows(lines: Iterator[str], separator: str, number: int) -> Iterator[tuple[int, list[str]]]:
    for line in lines:
        reader = csv.reader(
            chain([line], lines), delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            cells = next(reader)
        except csv.Error:
            if separator != "\t" or reader.line_num > 1:
                raise InputError(
                    f"line {number + 1} has a field whose quotes do not close properly, or that "
                    f"is longer than {MAX_ROW_BYTES >> 20} MiB."
                ) from None
            cells = line.rstrip("\n").split("\t")  # Many writers of TSV quote nothing.
        yield number + 1, cells
        number += reader.line_num


def _record(cells: list[str], places: Mapping[str, int | None], line: int) -> Record:
    return Record(
        {
            key: "" if place is None or place >= len(cells) else cells[place].strip()
            for key, place in places.items()
        },
        line,
    )


def _require(columns: Columns, header: Sequence[str]) -> None:
    for key, column in columns.items():
        if (column.required or column.choice) and column.find(header) is None:
            wanted = f"column {column.choice!r}" if column.choice else f"{key} column"
            found = ", ".join(name.strip()[:40] for name in header[:30] if name.strip())
            step = (
                f"Choose one with {column.option}"
                if column.option
                else f"Name one {column.names[0]!r}"
            )
            raise InputError(f"it has no {wanted}. Its columns are: {found or 'none'}. {step}.")


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", name[:200].casefold())
