"""SQLite files that are derived from git alone, so that any of them may be thrown away."""

import os
import sqlite3
from contextlib import suppress

from lawgit.store.git.location import OWN_FOLDER, catalog_commit, has_draft_branch
from lawgit.store.git.process import Objects

_WAIT_SECONDS = 3600  # For another process that is filling the same file.


def cache_folder(git_dir: str) -> str:
    """Inside the repository, or in the user's cache if the repository is read-only."""
    folder = os.path.join(git_dir, OWN_FOLDER)
    if not os.access(folder if os.path.exists(folder) else git_dir, os.W_OK):
        from hashlib import sha1

        from platformdirs import user_cache_dir

        folder = os.path.join(user_cache_dir("lawgit"), sha1(os.fsencode(git_dir)).hexdigest())
    os.makedirs(folder, exist_ok=True)
    return folder


def connect(path: str, schema: str) -> sqlite3.Connection:
    """Open in autocommit mode. A file that is damaged, or has another schema, starts again."""
    from zlib import crc32

    version = crc32(schema.encode()) >> 1
    for _ in range(2):
        connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            if _schema_version(connection) == 0:
                _create(connection, schema, version)
            if _schema_version(connection) == version:
                connection.execute("PRAGMA synchronous = NORMAL")
                return connection
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
        connection.close()
        discard(path)
    raise sqlite3.OperationalError(f"cannot create {path}")


def is_current(index: sqlite3.Connection, objects: Objects) -> bool:
    """Whether the index reflects the catalog, and holds no draft whose branch is gone."""
    if index.execute("SELECT catalog FROM state").fetchone() != (catalog_commit(objects),):
        return False
    drafts = index.execute("SELECT label FROM edition WHERE base IS NOT NULL").fetchall()
    return all(has_draft_branch(objects, label) for (label,) in drafts)


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such table" in str(error)


def discard(path: str) -> None:
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            os.remove(path + suffix)


def discard_all(folder: str) -> None:
    for name in os.listdir(folder):
        if name.endswith(".sqlite"):
            discard(os.path.join(folder, name))


def _schema_version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _create(connection: sqlite3.Connection, schema: str, version: int) -> None:
    with suppress(sqlite3.OperationalError):  # Only while another process does the same.
        connection.execute("PRAGMA journal_mode = WAL")  # Queries then never block a writer.
    connection.execute("BEGIN IMMEDIATE")
    if _schema_version(connection) == 0:
        for statement in schema.split(";"):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {version}")
    connection.execute("COMMIT")
