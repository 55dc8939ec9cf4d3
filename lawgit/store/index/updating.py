"""Bringing the index up to date with the catalog. The work follows what changed."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from hashlib import sha1
from typing import NamedTuple, TypeVar

from lawgit.model.codes import CFR, USC, Code
from lawgit.model.coverage import parts_seen
from lawgit.model.editions import Releases, TitleSource, in_order
from lawgit.model.laws import stored_id
from lawgit.model.sequences import common_start
from lawgit.store.database import Database
from lawgit.store.git.batches import Texts, over_texts
from lawgit.store.git.catalog import (
    REGULATIONS,
    RELEASE_POINTS,
    Catalog,
    congress_folder,
    record_name,
)
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER, OUTLINE_FILE
from lawgit.store.git.location import catalog_commit
from lawgit.store.git.process import Objects
from lawgit.store.index import measure
from lawgit.store.index.bills import file_bill, sum_up_congress
from lawgit.store.index.schema import INDEX, OFFICIAL, insert, is_current
from lawgit.store.index.spans import Step, replay, roll_back
from lawgit.work import Progress, Workers

Measured = TypeVar("Measured")
_BATCH = 1000
_Seen = tuple[str, TitleSource, int, str]  # An edition, the title's source, the year and the day.
_Timeline = dict[tuple[str, str], list[_Seen]]  # By draft and title.
_FOLDERS = {USC: ("editions/", "drafts/", RELEASE_POINTS), CFR: (REGULATIONS,)}  # In the catalog.


class _Measurer(NamedTuple):
    objects: Objects
    workers: Workers
    progress: Progress

    def measured(
        self, function: Callable[[Texts], list[Measured]], names: list[str], label: str
    ) -> Iterator[Measured]:
        jobs = (names[start : start + _BATCH] for start in range(0, len(names), _BATCH))
        done = 0
        for rows in over_texts(self.workers, self.objects, function, jobs):
            yield from rows
            self.progress(label, done := done + len(rows), len(names))


def catch_up(
    objects: Objects, code: Code, workers: Workers, progress: Progress, db: sqlite3.Connection
) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        if is_current(db, objects):  # Asked again: the wait for the lock may be long.
            return
        commit = catalog_commit(objects)
        catalog, measurer = Catalog(objects, commit), _Measurer(objects, workers, progress)
        changed = _changed_files(db, catalog.files, "path < 'bills/' OR path >= 'bills0'")
        drafts = {label for (label,) in db.execute("SELECT label FROM edition WHERE base NOT NULL")}
        if drafts - catalog.drafts.keys() or any(p.startswith(_FOLDERS[code]) for p in changed):
            db.execute("DELETE FROM edition")
            timeline = _update_editions(db, catalog) if code == USC else _update_days(db, catalog)
            _update_titles(db, measurer, timeline)
        if code == USC:
            _update_bills(db, measurer, catalog)
        db.execute("DELETE FROM state")
        laws = db.execute("SELECT law_state FROM congress WHERE law_state != '' ORDER BY number")
        law = repr([catalog.files, list(catalog.drafts), laws.fetchall()])
        db.execute("INSERT INTO state VALUES(?, ?)", (commit, sha1(law.encode()).hexdigest()))


def index_now(git_dir: str, code: Code, workers: Workers, progress: Progress) -> None:
    """After an import, with the workers that it has started."""
    with closing(Objects(git_dir)) as objects, closing(Database(git_dir, INDEX[code])) as index:
        index.ask(partial(catch_up, objects, code, workers, progress))


def index_notes(
    db: sqlite3.Connection, git_dir: str, blobs: Iterable[str], progress: Progress
) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db, Workers() as workers, closing(Objects(git_dir)) as objects:
        missing = sorted(set(blobs) - {blob for (blob,) in db.execute("SELECT blob FROM text")})
        measurer = _Measurer(objects, workers, progress)
        for blob, words in measurer.measured(measure.measure_notes, missing, "Indexing notes"):
            text_id = db.execute("INSERT INTO text(blob) VALUES(?)", (blob,)).lastrowid
            db.execute("INSERT INTO words(rowid, body) VALUES(?, ?)", (text_id, words))


def _changed_files(
    db: sqlite3.Connection, files: dict[str, str], where: str, *parameters: str
) -> set[str]:
    """Record the files of some part of the catalog, and return the paths that differ."""
    held = dict(db.execute(f"SELECT path, blob FROM catalog_file WHERE {where}", parameters))
    changed = {path for path, _ in held.items() ^ files.items()}
    db.executemany("DELETE FROM catalog_file WHERE path = ?", zip(changed & held.keys()))
    db.executemany(
        "INSERT INTO catalog_file VALUES(?, ?)",
        ((p, files[p]) for p in sorted(changed & files.keys())),
    )
    return changed


def _update_titles(db: sqlite3.Connection, measurer: _Measurer, wanted: _Timeline) -> None:
    objects = measurer.objects
    held = db.execute("SELECT DISTINCT draft, title FROM observation").fetchall()
    steps = []
    for draft, title in dict.fromkeys([*wanted, *held]):
        old = db.execute(
            "SELECT edition, tree, format, heading, reader, year, day FROM observation "
            "WHERE draft = ? AND title = ? ORDER BY seq",
            (draft, title),
        ).fetchall()
        new = wanted.get((draft, title), [])
        rows = ((e, s.tree, s.format, s.heading, s.reader, year, day) for e, s, year, day in new)
        kept = common_start(old, rows)
        if kept < len(old):
            roll_back(db, draft, title, kept)
        for seq in range(kept, len(new)):
            trees = new[seq - 1][1].tree if seq else "", new[seq][1].tree
            changes = dict(objects.changed_files(*trees))
            changes.pop(NOTES_FOLDER + OUTLINE_FILE, None)
            outline = changes.pop(OUTLINE_FILE, None)
            steps.append(Step(draft, title, seq, *new[seq], changes, outline))
    files = [(path, blob) for step in steps for path, blob in step.changes.items() if blob]
    _index_texts(db, measurer, [b for p, b in files if not p.startswith(NOTES_FOLDER)])
    _index_histories(db, measurer, [b for p, b in files if p.startswith(NOTES_FOLDER)])
    for done, step in enumerate(steps, 1):
        replay(db, objects, step)
        measurer.progress("Comparing editions", done, len(steps))


def _index_texts(db: sqlite3.Connection, measurer: _Measurer, blobs: list[str]) -> None:
    new = _new(db, "text", blobs)
    for row, words, titles in measurer.measured(measure.measure_sections, new, "Indexing sections"):
        text_id = insert(db, "text", None, *row)
        db.execute("INSERT INTO words(rowid, body) VALUES(?, ?)", (text_id, words))
        for title in titles:
            insert(db, "short_title", row[0], *title)


def _index_histories(db: sqlite3.Connection, measurer: _Measurer, blobs: list[str]) -> None:
    new, label = _new(db, "note", blobs), "Indexing amendments"
    for blob, words, titles in measurer.measured(measure.measure_histories, new, label):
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
    releases, editions = Releases(catalog.release_points), list(catalog.held_editions.values())
    for place, (edition, date, estimated) in enumerate(in_order(editions)):
        row = (edition.label, place, date, estimated, edition.commit, edition.label_estimated)
        db.execute("INSERT INTO edition VALUES(?,?,?,?,?,NULL,?)", row)
        sources = {
            title: history[-1][1]
            for (_, title), history in seen.items()
            if title not in edition.titles
            and releases.left_unchanged(title, history[-1][0], edition.label)
        }
        year = int(date[:4])
        for title, source in (sources | edition.titles).items():
            seen.setdefault((OFFICIAL, title), []).append((edition.label, source, year, ""))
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


def _update_bills(db: sqlite3.Connection, measurer: _Measurer, catalog: Catalog) -> None:
    """A Congress at a time, and only those whose folder in the catalog has changed."""
    held = db.execute("SELECT number, tree FROM congress").fetchall()
    for congress in sorted({number for number, _ in set(held) ^ catalog.congress_trees.items()}):
        folder, files = congress_folder(congress), catalog.bill_files(congress)
        changed = _changed_files(db, files, "path BETWEEN ? AND ?", folder, folder + "\x7f")
        names = set(map(record_name, changed))
        linked = db.execute("SELECT filed, name, law FROM bill WHERE name != law")
        names |= {filed for filed, name, law in linked if name in names or law in names}
        catalog.read_bills(names)
        catalog.read_bills([link for name in names if (link := catalog.bill(name).link)])
        trees = {v.tree for bill in catalog.bills.values() for v in bill.versions.values()}
        sql = "SELECT 1 FROM bill_text WHERE tree = ?"
        missing = [
            f"{t}:{BILL_FILE}" for t in sorted(trees) if not db.execute(sql, (t,)).fetchone()
        ]
        for row in measurer.measured(measure.measure_bills, missing, "Indexing bills"):
            insert(db, "bill_text", *row)
        for name in sorted(names):
            file_bill(db, catalog, name)
        for number in {congress, *(stored_id(name).congress for name in names)}:
            sum_up_congress(db, number, catalog.congress_trees.get(number))
        catalog.bills.clear()
