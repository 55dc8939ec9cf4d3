"""Sections already stored, by a hash of their source, so that the next edition need not lay them
out again. Most sections do not change from one edition to the next.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import cached_property
from hashlib import sha1
from operator import itemgetter
from typing import NamedTuple

from lawgit.store.database import Cache, Database

_CACHE = Cache(
    "sources.sqlite",
    """CREATE TABLE state(catalog TEXT);
    CREATE TABLE section(
        fingerprint BLOB PRIMARY KEY, number TEXT, is_live INT, last_credit TEXT, blob TEXT,
        notes TEXT) WITHOUT ROWID""",
    "lawgit.importer.prepare",
)


class Stored(NamedTuple):
    """Enough of a section to place it in a title, with the blobs of its text and its notes."""

    fingerprint: bytes
    number: str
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
        self._git_dir, self._catalog = git_dir, catalog

    @cached_property
    def _database(self) -> Database:
        return Database(self._git_dir, _CACHE)

    def recall(self, fingerprint: bytes) -> Stored | None:
        sql = "SELECT section.* FROM section, state WHERE fingerprint = ? AND catalog = ?"
        rows = self._database.query(sql, fingerprint, self._catalog) if self._catalog else []
        return Stored(*rows[0]) if rows else None

    def save(self, sections: Iterable[Stored], catalog: str | None) -> None:
        """Add sections, for the catalog that followed. The import has succeeded without this."""

        def add(db: sqlite3.Connection) -> None:
            db.execute("BEGIN IMMEDIATE")
            with db:
                if db.execute("SELECT catalog FROM state").fetchone() != (self._catalog,):
                    db.execute("DELETE FROM section")
                db.executemany(
                    "REPLACE INTO section VALUES(?,?,?,?,?,?)", sorted(sections, key=itemgetter(0))
                )
                db.execute("REPLACE INTO state(rowid, catalog) VALUES(1, ?)", (catalog,))

        with suppress(sqlite3.Error), closing(self._database):
            self._database.ask(add)
