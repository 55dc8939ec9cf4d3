"""Bringing the index up to date with the catalog. The work follows what changed."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from lawgit.model.codes import USC, Code
from lawgit.model.coverage import parts_seen
from lawgit.model.editions import TitleSource, in_order, listed_as_unchanged
from lawgit.store.git.catalog import Catalog, record_name
from lawgit.store.git.layout import NOTES_FOLDER, OUTLINE_FILE
from lawgit.store.git.location import catalog_commit
from lawgit.store.git.process import Objects
from lawgit.store.index import measure
from lawgit.store.index.bills import file_bill
from lawgit.store.index.schema import OFFICIAL, insert, is_current
from lawgit.store.index.spans import Step, replay, roll_back
from lawgit.work import Progress, in_parallel

Measured = TypeVar("Measured")
_BATCH = 1000
_Seen = tuple[str, TitleSource, int, str]  # An edition, the title's source, the year and the day.
_Timeline = dict[tuple[str, str], list[_Seen]]  # By draft and title.


def catch_up(db: sqlite3.Connection, objects: Objects, code: Code, progress: Progress) -> None:
    db.execute("PRAGMA cache_size = -65536")
    db.execute("BEGIN IMMEDIATE")
    with db:
        if is_current(db, objects):  # Asked again: the wait for the lock may be long.
            return
        commit = catalog_commit(objects)
        catalog = Catalog(objects, commit)
        db.execute("DELETE FROM edition")
        if code == USC:
            _update_titles(db, objects, _update_editions(db, catalog), progress)
            _update_bills(db, objects, catalog, progress)
        else:
            _update_titles(db, objects, _update_days(db, catalog), progress)
        db.execute("DELETE FROM state")
        db.execute("INSERT INTO state VALUES(?)", (commit,))


def index_notes(
    db: sqlite3.Connection, git_dir: str, blobs: Iterable[str], progress: Progress
) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        missing = sorted(set(blobs) - {blob for (blob,) in db.execute("SELECT blob FROM text")})
        for blob, words in _measured(
            measure.measure_notes, git_dir, missing, "Indexing notes", progress
        ):
            text_id = db.execute("INSERT INTO text(blob) VALUES(?)", (blob,)).lastrowid
            db.execute("INSERT INTO words(rowid, body) VALUES(?, ?)", (text_id, words))


def _measured(
    function: Callable[[measure.Job], list[Measured]],
    git_dir: str,
    ids: list[str],
    label: str,
    progress: Progress,
) -> Iterator[Measured]:
    done = 0
    for rows in in_parallel(
        function, ((git_dir, ids[i : i + _BATCH]) for i in range(0, len(ids), _BATCH))
    ):
        yield from rows
        progress(label, done := done + len(rows), len(ids))


def _update_titles(
    db: sqlite3.Connection, objects: Objects, wanted: _Timeline, progress: Progress
) -> None:
    held: _Timeline = {key: [] for key in wanted}
    for draft, title, edition, year, day, *source in db.execute(
        "SELECT draft, title, edition, year, day, tree, format, heading, reader FROM observation "
        "ORDER BY seq"
    ):
        held.setdefault((draft, title), []).append((edition, TitleSource(*source), year, day))
    steps = []
    for (draft, title), old in held.items():
        new = wanted.get((draft, title), [])
        kept = next(
            (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
            min(len(old), len(new)),
        )
        if kept < len(old):
            roll_back(db, draft, title, kept)
        for seq in range(kept, len(new)):
            changed = objects.changed_files(new[seq - 1][1].tree if seq else "", new[seq][1].tree)
            changes = {path: blob for path, blob in changed if not path.endswith(OUTLINE_FILE)}
            steps.append(Step(draft, title, seq, *new[seq], changes))
    files = [(path, blob) for step in steps for path, blob in step.changes.items() if blob]
    _index_texts(db, objects, [b for p, b in files if not p.startswith(NOTES_FOLDER)], progress)
    _index_histories(db, objects, [b for p, b in files if p.startswith(NOTES_FOLDER)], progress)
    for done, step in enumerate(steps, 1):
        replay(db, objects, step)
        progress("Comparing editions", done, len(steps))


def _index_texts(
    db: sqlite3.Connection, objects: Objects, blobs: list[str], progress: Progress
) -> None:
    for row, words, titles in _measured(
        measure.measure_sections,
        objects.git_dir,
        _new(db, "text", blobs),
        "Indexing sections",
        progress,
    ):
        text_id = insert(db, "text", None, *row)
        db.execute("INSERT INTO words(rowid, body) VALUES(?, ?)", (text_id, words))
        for title in titles:
            insert(db, "short_title", row[0], *title)


def _index_histories(
    db: sqlite3.Connection, objects: Objects, blobs: list[str], progress: Progress
) -> None:
    for blob, words, titles in _measured(
        measure.measure_histories,
        objects.git_dir,
        _new(db, "note", blobs),
        "Indexing amendments",
        progress,
    ):
        note_id = insert(db, "note", None, blob)
        db.execute("INSERT INTO former_words(rowid, body) VALUES(?, ?)", (note_id, words))
        for title in titles:
            insert(db, "short_title", blob, *title)


def _new(db: sqlite3.Connection, table: str, blobs: list[str]) -> list[str]:
    sql = f"SELECT 1 FROM {table} WHERE blob = ?"
    return [blob for blob in dict.fromkeys(blobs) if not db.execute(sql, (blob,)).fetchone()]


def _update_days(db: sqlite3.Connection, catalog: Catalog) -> _Timeline:
    """Write the days of the CFR as its editions, and return each part's observations."""
    records = [record for _, record in sorted(catalog.regulations.items())]
    above = {key: levels for r in records for key, levels in r.above.items() if levels}
    db.execute("DELETE FROM above")
    db.executemany("INSERT INTO above VALUES(?, ?)", ((k, "\n".join(v)) for k, v in above.items()))
    timeline: _Timeline = {}
    for place, (record, parts) in enumerate(zip(records, parts_seen(records), strict=True)):
        insert(db, "edition", record.date, place, record.date, False, record.commit, None, False)
        for seen in parts:
            history = timeline.setdefault((OFFICIAL, seen.key), [])
            history.append((seen.edition, seen.source, int(seen.day[:4]), seen.day))
    return timeline


def _update_editions(db: sqlite3.Connection, catalog: Catalog) -> _Timeline:
    """Write the editions of the US Code, and return each title's observations."""
    seen: _Timeline = {}
    for place, (edition, date, estimated) in enumerate(in_order(list(catalog.editions.values()))):
        row = (edition.label, place, date, estimated, edition.commit, edition.label_estimated)
        db.execute("INSERT INTO edition VALUES(?,?,?,?,?,NULL,?)", row)
        sources = {
            title: history[-1][1]
            for (_, title), history in seen.items()
            if listed_as_unchanged(catalog.release_points, title, history[-1][0], edition.label)
        }
        for title, source in (sources | edition.titles).items():
            seen.setdefault((OFFICIAL, title), []).append(
                (edition.label, source, int(date[:4]), "")
            )
    for draft in catalog.drafts.values():
        db.execute(
            "INSERT INTO edition SELECT ?, place, date, estimated, ?, label, 0 FROM edition "
            "WHERE label = ?",
            (draft.label, draft.commit, draft.base),
        )
        seen |= {
            (draft.label, title): [(draft.label, source, 0, "")]
            for title, source in draft.titles.items()
        }
    return seen


def _update_bills(
    db: sqlite3.Connection, objects: Objects, catalog: Catalog, progress: Progress
) -> None:
    held = dict(db.execute("SELECT path, blob FROM catalog_file"))
    changed = {path for path, _ in held.items() ^ catalog.files.items()}
    for path in changed:
        db.execute("DELETE FROM catalog_file WHERE path = ?", (path,))
        if path in catalog.files:
            insert(db, "catalog_file", path, catalog.files[path])
    names = {record_name(path) for path in changed if path.startswith("bills/")}
    linked = db.execute("SELECT filed, name, law FROM bill WHERE name != law")
    names |= {filed for filed, name, law in linked if name in names or law in names}
    trees = {version.tree for name in names for version in catalog.bill(name).versions.values()}
    missing = [
        tree
        for tree in sorted(trees)
        if not db.execute("SELECT 1 FROM bill_text WHERE tree = ?", (tree,)).fetchone()
    ]
    for row in _measured(
        measure.measure_bills, objects.git_dir, missing, "Indexing bills", progress
    ):
        insert(db, "bill_text", *row)
    for name in names:
        file_bill(db, catalog, name)
