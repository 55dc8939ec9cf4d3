"""The one way to open, version and recover a cache: an SQLite file derived from git alone."""

import os
import re
import sqlite3
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from lawgit.store.git.location import OWN_FOLDER

Answer = TypeVar("Answer")

AMONG = "(SELECT value FROM json_each(?))"  # The items of a list that is passed as JSON.
_WAIT_SECONDS = 3600  # For another process that is filling the same file.
_PACKAGE_PARENT = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_IMPORT = re.compile(rb"from (lawgit[\w.]*) import (\([^)]*|.*)")
# Faults of the machine, which a new file would not mend.
_NOT_DAMAGE = {
    getattr(sqlite3, f"SQLITE_{name}")
    for name in "PERM BUSY LOCKED NOMEM READONLY INTERRUPT IOERR FULL CANTOPEN TOOBIG".split()
}


class Cache(NamedTuple):
    """It starts again when its schema changes, or the code that `filled_by` runs."""

    file: str
    schema: str
    filled_by: str  # A module's name.


class Database:
    """A cache, opened on first use in autocommit mode. Threads take turns at it.

    `prepare` is run on each new connection, to fill in what the file lacks.
    """

    def __init__(
        self, git_dir: str, of: Cache, prepare: Callable[[sqlite3.Connection], None] | None = None
    ) -> None:
        self.path = os.path.join(cache_folder(git_dir), of.file)
        self._cache, self._prepare = of, prepare
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    def ask(self, question: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """If the file proves damaged, it is made anew and the question is asked again."""
        with self._lock:
            try:
                return question(self._connected())
            except sqlite3.DatabaseError as error:
                if not _is_damage(error):
                    raise
            self.discard()
            return question(self._connected())

    def query(self, sql: str, *parameters: object) -> list[Any]:
        return self.ask(lambda db: db.execute(sql, parameters).fetchall())

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def discard(self) -> None:
        self.close()
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                os.remove(self.path + suffix)

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            db = sqlite3.connect(
                self.path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                _set_up(db, self._cache)
                if self._prepare:
                    self._prepare(db)
            except BaseException:
                db.close()
                raise
            weakref.finalize(self, db.close)
            self._connection = db
        return self._connection


def cache_folder(git_dir: str) -> str:
    """Inside the repository, or in the user's cache if the repository is read-only."""
    folder = os.path.join(git_dir, OWN_FOLDER)
    if not os.access(folder if os.path.exists(folder) else git_dir, os.W_OK):
        from hashlib import sha1

        from platformdirs import user_cache_dir

        folder = os.path.join(user_cache_dir("lawgit"), sha1(os.fsencode(git_dir)).hexdigest())
    os.makedirs(folder, exist_ok=True)
    return folder


@cache
def code_version(module: str) -> int:
    """A hash of a module's source, and of all of lawgit that it imports, directly or not."""
    modules, version = [module], 0
    for name in modules:
        source_hash, imported = _scan(name)
        modules += [each for each in imported if each not in modules]
        version ^= source_hash
    return version


@cache
def _scan(module: str) -> tuple[int, list[str]]:
    path = os.path.join(_PACKAGE_PARENT, *module.split("."))
    with open(f"{path}.py", "rb") as file:
        source = file.read()
    imported = []
    for origin, names in _IMPORT.findall(source):
        if os.path.isdir(os.path.join(_PACKAGE_PARENT, *origin.decode().split("."))):
            modules = re.findall(r"(\w+)(?: as \w+)?", names.decode().partition("#")[0])
            imported += [f"{origin.decode()}.{name}" for name in modules]
        else:
            imported.append(origin.decode())
    return crc32(source), list(dict.fromkeys(imported))


def _set_up(db: sqlite3.Connection, of: Cache) -> None:
    def held_version() -> int:
        return int(db.execute("PRAGMA user_version").fetchone()[0])

    version = crc32(of.schema.encode(), code_version(of.filled_by)) >> 1
    if held_version() == 0:
        with suppress(sqlite3.OperationalError):  # Only while another process does the same.
            db.execute("PRAGMA page_size = 16384")
            db.execute("PRAGMA journal_mode = WAL")  # Queries then never block a writer.
        db.execute("BEGIN IMMEDIATE")
        if held_version() == 0:
            for statement in of.schema.split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {version}")
        db.execute("COMMIT")
    if held_version() != version:
        raise sqlite3.DatabaseError(f"other code filled {of.file}")
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA cache_size = -65536")  # In KiB, taken only as they are needed.


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    is_misuse = isinstance(error, sqlite3.ProgrammingError)
    return not is_misuse and getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NOT_DAMAGE
