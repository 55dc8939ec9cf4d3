"""Saving a model or a fit: whole or not at all, and over no file of another kind."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lawgit.errors import InputError


def check_save_path(
    path: str | os.PathLike[str], kind: str, is_of_kind: Callable[[Path], bool]
) -> Path:
    """The path, if it is new, or an empty file, or one of this kind, such as "a model"."""
    path = Path(path)
    if not path.parent.is_dir():
        raise InputError(f"{path}: its folder does not exist.")
    if path.exists() and not (path.is_file() and (is_of_kind(path) or not path.stat().st_size)):
        raise InputError(f"{path}: it exists and is not {kind}. Choose another name.")
    return path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the path's place if the block ends well."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
