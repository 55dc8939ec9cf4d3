"""Sections already stored, by a hash of their source, so that the next edition need not lay them
out again. Most sections do not change from one edition to the next.
"""

import json
import os
import zlib
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from hashlib import sha1
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from lawgit.store import database


class Stored(NamedTuple):
    """Enough of a section to place it in a title, with the blobs of its text and its notes."""

    number: str
    heading: str
    is_live: bool
    last_credit: str
    blob: str
    notes: str | None


def blob_id(text: str) -> str:
    data = text.encode()
    return sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()


class Memo:
    """Trusted only for the catalog that it was saved with, which keeps all its blobs reachable."""

    def __init__(self, git_dir: str, catalog: str | None) -> None:
        self._path = os.path.join(database.cache_folder(git_dir), "sources.sqlite")
        self._catalog = catalog
        self._db: Connection | None = None  # Each worker opens its own.

    def recall(self, fingerprint: bytes) -> Stored | None:
        if not self._catalog:
            return None
        try:
            if self._db is None:
                self._db = database.connect(self._path, _schema())
            row = self._db.execute(
                "SELECT stored FROM section, state WHERE fingerprint = ? AND catalog = ?",
                (fingerprint, self._catalog),
            ).fetchone()
        except DatabaseError:
            return None
        return Stored(*json.loads(row[0])) if row else None

    def save(self, sections: Iterable[tuple[bytes, Stored]], catalog: str | None) -> None:
        """Add sections, for the catalog that followed. A memo that cannot be written is dropped."""
        try:
            with closing(database.connect(self._path, _schema())) as db, db:
                db.execute("BEGIN IMMEDIATE")
                if not db.execute(
                    "SELECT 1 FROM state WHERE catalog = ?", (self._catalog,)
                ).fetchone():
                    db.execute("DELETE FROM section")
                rows = sorted((key, json.dumps(stored)) for key, stored in sections)
                db.executemany("REPLACE INTO section VALUES(?, ?)", rows)
                db.execute("REPLACE INTO state(rowid, catalog) VALUES(1, ?)", (catalog,))
        except DatabaseError:
            database.discard(self._path)


@cache
def _schema() -> str:
    """Names the code that lays sections out, so that another release starts a new memo."""
    package = Path(__file__).parent.parent
    parts = "model", "text", "readers"
    code = sorted(path for part in parts for path in package.glob(f"{part}/**/*.py"))
    return f"""-- {zlib.crc32(b"".join(map(Path.read_bytes, code)))}
        CREATE TABLE state(catalog TEXT);
        CREATE TABLE section(fingerprint BLOB PRIMARY KEY, stored TEXT) WITHOUT ROWID"""
