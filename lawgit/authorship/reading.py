"""Opinions from the files, folders and zips that users have."""

import io
import json
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

from lawgit.authorship.databases import database_opinions, html_text, is_database_record
from lawgit.authorship.opinion import TYPES, Opinion, case_key, opinion_type
from lawgit.authorship.splitting import split_decision
from lawgit.authorship.tables import has_header, opinion_columns, table_opinions
from lawgit.errors import InputError
from lawgit.readers.files import MAX_FILE_BYTES, UNREADABLE, Source, find_sources, stdin, text_in
from lawgit.readers.office import EXCEL, PDF, binary_format, pdf_pages
from lawgit.readers.records import Columns, object_records, read_records, stream_records
from lawgit.rows import Row, Rows, listed
from lawgit.work import Progress, silent

Path = str | os.PathLike[str]

_TABLES = (".csv", ".tsv", ".tab", ".jsonl", ".ndjson")
_HEAD_BYTES = 1 << 16
_DATABASE_KEY = re.compile(rb'"(?:casebody|name_abbreviation|html_with_citations|resource_uri)":')


def read_opinions(
    paths: Path | Iterable[Path],
    *,
    types: Iterable[str] = (),
    exclude: Iterable[str] = (),
    text_column: str | None = None,
    author_column: str | None = None,
    labelled: bool = False,
    progress: Progress = silent,
) -> Rows[Opinion]:
    """The opinions of the given `types`, less the cases that `exclude` names by id or docket.

    "-" is stdin. With `labelled`, a table must have an author column. Files that cannot be read
    and empty texts are skipped with a warning, unless nothing else is left.
    """
    wanted = {_known_type(name) for name in types}
    columns = opinion_columns(text_column, author_column, labelled)
    names = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    piped = [Source("-", 0)] if "-" in names else []
    sources = piped + find_sources(name for name in names if name != "-")
    opinions, faults = [], []
    for done, source in enumerate(sources):
        progress("Reading opinions", done, len(sources))
        try:
            opinions += _read(source, columns)
        except InputError as error:
            faults.append(str(error))
    progress("Reading opinions", len(sources), len(sources))
    if empty := [opinion.id for opinion in opinions if not opinion.text.strip()]:
        faults.append(f"{listed(empty)}: the text is empty.")
    opinions = [opinion for opinion in opinions if opinion.text.strip()]
    if not opinions:
        raise InputError(faults[0] if faults else f"{listed(names)}: no opinions found.")
    opinions = _selected(opinions, wanted, list(exclude))
    return Rows(Opinion, opinions, (f"skipped {fault}" for fault in faults), bool(faults))


def rows_from(
    opinions: Sequence[Opinion], row_type: type[Row], rows: Iterable[Row], warnings: Iterable[str]
) -> Rows[Row]:
    """An answer about the opinions, which also says what was skipped in reading them."""
    read = opinions if isinstance(opinions, Rows) else Rows(Opinion)
    return Rows(row_type, rows, [*read.warnings, *warnings], read.partial)


def _known_type(typed: str) -> str:
    if kind := opinion_type(typed):
        return kind
    raise InputError(f"{typed!r} is no type of opinion. The types are {', '.join(TYPES)}.")


def _selected(opinions: list[Opinion], types: set[str], exclude: list[str]) -> list[Opinion]:
    for name in exclude:
        key = case_key(name)
        kept = [
            opinion
            for opinion in opinions
            if key not in (*opinion.case_keys, case_key(opinion.id), case_key(opinion.case or ""))
        ]
        if len(kept) == len(opinions):
            raise InputError(f"no case has the id, docket number or name {name!r} to exclude.")
        opinions = kept
    if not types:
        return opinions
    if selected := [opinion for opinion in opinions if opinion.type in types]:
        return selected
    found = sorted({opinion.type or "unknown" for opinion in opinions})
    raise InputError(f"no opinion is of type {listed(sorted(types))}. Found: {', '.join(found)}.")


def _read(source: Source, columns: Columns) -> list[Opinion]:
    name = "stdin" if source.name == "-" else source.name
    suffix = PurePath(name).suffix.lower()
    try:
        if suffix in _TABLES and not _DATABASE_KEY.search(_head(source)):
            return table_opinions(read_records(source, columns), name)
        data = stdin().read(MAX_FILE_BYTES + 1) if name == "stdin" else source.read()
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
        if (kind := binary_format(data)) == EXCEL:
            return table_opinions(stream_records(io.BytesIO(data), columns), name)
        text = _pdf_text(data) if kind == PDF else text_in(data)
        if "\0" in text:
            raise InputError("it is neither a PDF nor text.")
        if suffix == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
            return _json_opinions(text, name, columns)
        if has_header(text, columns):
            return table_opinions(stream_records(io.BytesIO(text.encode()), columns), name)
        if suffix in (".html", ".htm"):
            text = html_text(text)
    except (InputError, *UNREADABLE) as error:
        raise InputError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None
    path = PurePath(os.path.abspath(name))
    folder = None if name == "stdin" else path.parent.name
    found = split_decision(Opinion(name, text, case_keys=(case_key(path.stem),), folder=folder))
    if not found:
        raise InputError(f"{name}: it holds no opinion, only a syllabus or an order.")
    return found


def _head(source: Source) -> bytes:
    with source.open() as stream:
        return stream.read(_HEAD_BYTES)


def _pdf_text(data: bytes) -> str:
    text = "\f".join(page.get_textpage().get_text_range() for page in pdf_pages(data))
    if not text.strip():
        raise InputError("the PDF has no text, only images. Run it through OCR first.")
    return text.replace("\0", "")


def _json_opinions(text: str, name: str, columns: Columns) -> list[Opinion]:
    items = _json_values(text)
    if not items:
        raise InputError("it is empty.")
    if len(items) == 1 and isinstance(items[0], dict):  # A page of an API's results.
        items = [items[0].get("results", items[0])]
    if len(items) == 1 and isinstance(items[0], list):
        items = items[0]
    if not any(map(is_database_record, items)):
        return table_opinions(object_records(enumerate(items, 1), columns), name)
    try:
        return [
            opinion
            for number, item in enumerate(items, 1)
            for opinion in database_opinions(item, f"{name}:{number}")
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            "it lacks the opinions that CourtListener or Caselaw Access Project records hold."
        ) from None


def _json_values(text: str) -> list[Any]:
    """One value, or one a line."""
    decoder, gap = json.JSONDecoder(strict=False), re.compile(r"\S|\Z")
    values, end = [], 0
    try:
        while (start := next(gap.finditer(text, end)).start()) < len(text):
            value, end = decoder.raw_decode(text, start)
            values.append(value)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON ({error}).") from None
    return values
