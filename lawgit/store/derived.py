"""Values worked out from a blob or an edition on first use, and kept in `derived.sqlite`."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import Any

from lawgit.store import database
from lawgit.store.git.process import Objects
from lawgit.store.records import Edition
from lawgit.store.repository import Repository

# Any edit to this text empties users' caches: raise the number when a rule for a value changes.
SCHEMA = """
-- Rules: 7
CREATE TABLE of_blob(kind TEXT, blob TEXT, value TEXT, UNIQUE(kind, blob));
CREATE TABLE of_edition(hash TEXT, kind TEXT, value TEXT, UNIQUE(hash, kind))
"""
_FILE = "derived.sqlite"
_BATCH = 1500  # Blobs: about as long to read as a worker takes to start.
_AMONG = "(SELECT value FROM json_each(?))"


def of_edition(repo: Repository, edition: Edition, kind: str, work_out: Callable[[], Any]) -> Any:
    """The JSON value of `work_out()`, which must depend on the edition and `kind` alone."""
    key = edition.commit, kind
    if rows := _run(repo, "SELECT value FROM of_edition WHERE hash = ? AND kind = ?", [key]):
        return json.loads(rows[0][0])
    value = json.dumps(work_out())
    held = json.dumps([edition.commit for edition in repo.editions.values()])
    _run(repo, f"DELETE FROM of_edition WHERE hash NOT IN {_AMONG}", [(held,)])
    _run(repo, "INSERT OR REPLACE INTO of_edition VALUES(?, ?, ?)", [(*key, value)])
    return json.loads(value)


def of_blobs(
    repo: Repository, blobs: Iterable[str], work_out: Callable[[str], Any], label: str
) -> dict[str, Any]:
    """The JSON value of `work_out(text)` for each blob. Workers import the function by name."""
    from lawgit.work import in_parallel

    kind, wanted = work_out.__name__, list(dict.fromkeys(blobs))
    sql = f"SELECT blob, value FROM of_blob WHERE kind = ? AND blob IN {_AMONG}"
    values = dict(_run(repo, sql, [(kind, json.dumps(wanted))]))
    missing = [blob for blob in wanted if blob not in values]
    jobs = (missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH))
    for results in in_parallel(partial(_work_out_all, repo.git_dir, work_out), jobs):
        rows = [(kind, *result) for result in results]
        _run(repo, "INSERT OR REPLACE INTO of_blob VALUES(?, ?, ?)", rows)
        values.update(results)
        repo.progress(label, len(values), len(wanted))
    return {blob: json.loads(value) for blob, value in values.items()}


def _work_out_all(
    git_dir: str, work_out: Callable[[str], Any], blobs: list[str]
) -> list[tuple[str, str]]:
    with closing(Objects(git_dir)) as objects:
        return [(blob, json.dumps(work_out(objects.text(blob)))) for blob in blobs]


def _run(repo: Repository, sql: str, parameters: list[Any]) -> list[Any]:
    """One transaction. A damaged file starts again."""
    path = repo.cache_path(_FILE)

    def attempt() -> list[Any]:
        with closing(database.connect(path, SCHEMA)) as connection, connection:
            connection.execute("BEGIN")
            return [row for values in parameters for row in connection.execute(sql, values)]

    try:
        return attempt()
    except sqlite3.DatabaseError as error:
        if not database.is_damage(error):
            raise
    database.discard(path)
    return attempt()
