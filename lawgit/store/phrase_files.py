"""Which texts have each phrase, in files beside the index of the sections of bills.

They are mapped into memory, so a search reads only what it looks up. SQLite would copy it all.
"""

import os
import sqlite3
from collections.abc import Container
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from lawgit.store.database import cache_folder

# Two rows: the hashes of phrases, in order, and under each the id of a text that has it.
Postings = NDArray[np.uint32]


def write(git_dir: str, postings: Postings) -> str:
    """Returns the file's name."""
    name = f"bill-phrases-{uuid4().hex}.npy"
    with open(Path(cache_folder(git_dir), name), "wb") as file:
        np.save(file, postings)
        file.flush()
        os.fsync(file.fileno())  # Or a power cut could leave the index pointing to zeros.
    return name


def read(git_dir: str, name: str) -> Postings:
    try:
        return np.asarray(np.load(Path(cache_folder(git_dir), name), mmap_mode="r"))
    except (FileNotFoundError, ValueError, EOFError) as error:
        raise sqlite3.DatabaseError(f"{name} is damaged") from error  # The index starts again.


def keep_only(git_dir: str, names: Container[str]) -> None:
    """Delete the files of an index that was interrupted, or has started again."""
    for file in Path(cache_folder(git_dir)).glob("bill-phrases-*.npy"):
        if file.name not in names:
            file.unlink(missing_ok=True)
