"""Tables that are worked out on first use, a blob or an edition at a time, in `derived.sqlite`."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, Generic, TypeVar

from lawgit.store.database import AMONG, code_version
from lawgit.store.git.batches import Texts, over_texts
from lawgit.store.repository import Repository
from lawgit.work import Workers

Row = TypeVar("Row", bound=tuple[Any, ...])

_BATCH = 1500  # Blobs: about as long to read as a worker takes to start.
_ALL = "1"  # In SQL.


class Table(Generic[Row]):
    """A column for each field of `row_type`, which is a NamedTuple of strings and numbers.

    The table starts again when the module `filled_by` changes, or any that it imports. If it
    `is_costly`, processes that miss the same rows wait for the first to work them out.
    """

    def __init__(
        self,
        name: str,
        row_type: type[Row],
        filled_by: str,
        index: str = "",
        is_costly: bool = False,
    ) -> None:
        self._name, self._filled_by, self._is_costly = name, filled_by, is_costly
        # Twice as fast as `row_type._make`, which tells on a graph's arcs.
        self._make: Callable[[Any], Row] = partial(tuple.__new__, row_type)
        self._columns = [f'"{field}"' for field in row_type._fields]  # type: ignore[attr-defined]
        self._index = index

    def rows(
        self,
        repo: Repository,
        basis: str,
        work_out: Callable[[], Iterable[Row]],
        where: str = _ALL,
        *parameters: object,
        detail: str = "",
    ) -> list[Row]:
        """The rows of `work_out()` that meet a condition. They depend on `basis` and `detail`."""
        key = basis + detail
        found = self._select(repo, [key], where, parameters)
        while key not in found:  # Again only if the file was found damaged in between.
            with self._turn(repo):
                if not (self._is_costly and self._select(repo, [key], "0", ())):
                    self._insert(repo, {key: list(work_out())}, basis)
            found = self._select(repo, [key], where, parameters)
        return found[key]

    def _turn(self, repo: Repository) -> AbstractContextManager[object]:
        if not self._is_costly:
            return nullcontext()
        from filelock import FileLock

        return FileLock(f"{repo.derived.path}.{self._name}.lock")

    def of_blobs(
        self,
        repo: Repository,
        blobs: Iterable[str],
        work_out: Callable[[str], list[Row]],
        label: str,
        where: str = _ALL,
        *parameters: object,
    ) -> dict[str, list[Row]]:
        """The rows of `work_out(text)` for each blob. Workers import the function by name."""
        wanted = list(dict.fromkeys(blobs))
        found = self._select(repo, wanted, where, parameters)
        while missing := [blob for blob in wanted if blob not in found]:
            jobs = (missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH))
            with Workers() as workers:
                for parts in over_texts(workers, repo.objects, partial(_each, work_out), jobs):
                    self._insert(repo, parts, "")
                    is_all = where == _ALL
                    found |= parts if is_all else self._select(repo, [*parts], where, parameters)
                    repo.progress(label, len(found), len(wanted))
        return found

    def of_parts(
        self,
        repo: Repository,
        basis: str,
        details: list[str],
        work_out: Callable[[list[str]], Iterable[list[Row]]],
    ) -> dict[str, list[Row]]:
        """The rows for each of many details of one commit. Only the missing are worked out."""
        found = self._select(repo, [basis + detail for detail in details], _ALL, ())
        missing = [detail for detail in dict.fromkeys(details) if basis + detail not in found]
        if missing:
            new = {basis + d: rows for d, rows in zip(missing, work_out(missing), strict=True)}
            self._insert(repo, new, basis)
            found |= new
        return {detail: found[basis + detail] for detail in details}

    def _select(
        self, repo: Repository, keys: list[str], where: str, parameters: tuple[object, ...]
    ) -> dict[str, list[Row]]:
        """The rows of those parts that are filled."""

        def select(db: sqlite3.Connection) -> dict[str, list[Row]]:
            with db:
                db.execute("BEGIN")
                if not self._is_current(db):
                    return {}
                sql = f"SELECT id, key FROM part WHERE name = ? AND key IN {AMONG}"
                parts = dict(db.execute(sql, (self._name, json.dumps(keys))))
                found: dict[str, list[Row]] = {key: [] for key in parts.values()}
                sql = (
                    f"SELECT {', '.join(self._columns)}, part_id FROM {self._name} "
                    f"WHERE part_id IN {AMONG} AND {where} ORDER BY rowid"
                )
                for row in db.execute(sql, (json.dumps(list(parts)), *parameters)):
                    found[parts[row[-1]]].append(self._make(row[:-1]))
                return found

        return repo.derived.ask(select)

    def _insert(self, repo: Repository, parts: Mapping[str, list[Row]], basis: str) -> None:
        held = json.dumps(
            [repo.catalog_commit, repo.law_state, *(e.commit for e in repo.editions.values())]
        )

        def insert(db: sqlite3.Connection) -> None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                if not self._is_current(db):
                    self._create(db)
                stale = f"FROM part WHERE basis != '' AND basis NOT IN {AMONG} AND +name = ?"
                for sql in (f"FROM {self._name} WHERE part_id IN (SELECT id {stale})", stale):
                    db.execute(f"DELETE {sql}", (held, self._name))
                values = ", ?" * len(self._columns)
                for key, rows in parts.items():
                    part = db.execute(
                        "INSERT OR IGNORE INTO part VALUES(NULL, ?, ?, ?)", (self._name, key, basis)
                    )
                    if part.rowcount and rows:
                        sql = f"INSERT INTO {self._name} VALUES(?{values})"
                        db.executemany(sql, ((part.lastrowid, *row) for row in rows))

        repo.derived.ask(insert)

    def _is_current(self, db: sqlite3.Connection) -> bool:
        held = db.execute("SELECT code FROM version WHERE name = ?", (self._name,)).fetchone()
        return bool(held == (code_version(self._filled_by),))

    def _create(self, db: sqlite3.Connection) -> None:
        name = self._name
        db.execute(f"DROP TABLE IF EXISTS {name}")
        db.execute("DELETE FROM part WHERE name = ?", (name,))
        db.execute(f"CREATE TABLE {name}(part_id INT, {', '.join(self._columns)})")
        indexed = f"part_id, {self._index}" if self._index else "part_id"
        db.execute(f"CREATE INDEX {name}_by_part ON {name}({indexed})")
        db.execute("REPLACE INTO version VALUES(?, ?)", (name, code_version(self._filled_by)))


def _each(work_out: Callable[[str], list[Row]], texts: Texts) -> dict[str, list[Row]]:
    return {blob: work_out(text) for blob, text in texts}
