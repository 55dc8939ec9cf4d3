"""Spreadsheets as users save them: any separator, any letter case, a title above the header."""

import csv
import io
import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from lawgit.errors import InputError
from lawgit.readers.files import Source, decode

MAX_TITLE_ROWS = 20


def read_text(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    try:
        return decode(Source(str(path), path.stat().st_size).read()).lstrip("\ufeff")
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_sheet(path: Path, *needed: Collection[str]) -> list[dict[str, str]]:
    """Rows by column name, in snake case. The header must have one name of each `needed` set."""
    text = read_text(path)
    try:
        for separator in ",;\t|":
            rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            for row in islice(rows, MAX_TITLE_ROWS):
                names = [re.sub(r"[\W_]+", "_", cell.lower()).strip("_") for cell in row]
                if all(set(names) & set(choices) for choices in needed):
                    return [
                        dict(zip(names, [*map(_tidy, cells), *[""] * len(names)], strict=False))
                        for cells in rows
                        if any(map(str.strip, cells))
                    ]
    except csv.Error as error:
        raise InputError(f"{path}: not a readable CSV ({error}). Save it as CSV.") from error
    wanted = "; ".join(" or ".join(choices) for choices in needed)
    raise InputError(
        f"{path}: no header with the columns needed ({wanted}). Save it as such a CSV."
    )


def _tidy(cell: str) -> str:
    return " ".join(cell.split())


def first_of(row: dict[str, str], names: Collection[str]) -> str:
    return next((row[name] for name in names if row.get(name)), "")
