"""Filling a new or empty folder: all, or nothing."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lawgit.errors import LawgitError


def empty_folder(path: str | os.PathLike[str]) -> Path:
    folder = Path(path).resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise LawgitError(f"{folder} is not an empty folder. Name a new one.")
    return folder


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """A path at which to make the folder. It is moved into place if the block ends well."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".lawgit-", dir=folder.parent) as scratch:
        yield (made := Path(scratch, "export"))
        if folder.exists():  # It may be someone's working folder, so it is filled, not replaced.
            for each in made.iterdir():
                each.rename(folder / each.name)
        else:
            made.rename(folder)
