"""Reading a law repository."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Container, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from lawgit.errors import RepositoryError
from lawgit.model.bills import LAW, BillRecord, version_history
from lawgit.model.counts import Counts
from lawgit.model.dates import best_date
from lawgit.model.names import is_law, natural_order
from lawgit.model.sections import Outline, Section
from lawgit.model.textform import parse_outline, parse_section
from lawgit.store import database
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER, OUTLINE_FILE, section_file
from lawgit.store.git.location import catalog_commit, git_dir_of, locate
from lawgit.store.git.process import Objects, clone_advice
from lawgit.store.index import schema
from lawgit.store.index.schema import ENTRY_COLUMNS, OFFICIAL, SPANS
from lawgit.store.records import Bill, Edition, Observation, Span, Version
from lawgit.text.pairing import Entry
from lawgit.work import Progress, silent

if TYPE_CHECKING:
    from lawgit.store.git.catalog import Catalog


class Repository:
    """A law repository as it stood when it was opened. Pass it to lawgit's functions.

    Only `path`, `close` and `with` are public; the other members serve lawgit itself.
    """

    def __init__(
        self, path: str | os.PathLike[str] | None = None, progress: Progress = silent
    ) -> None:
        self.path = locate(path)
        self.progress = progress
        git_dir = git_dir_of(self.path)
        objects = Objects(git_dir) if git_dir else None
        if not git_dir or not objects or not catalog_commit(objects):
            _explain_clone(self.path, objects)
            raise RepositoryError(
                f"{self.path} holds no law yet. Get some with `lawgit fetch title12` or "
                "`lawgit import FILE…`, or try `lawgit demo`."
            )
        self.git_dir, self._objects = git_dir, objects
        self._index: sqlite3.Connection | None = None
        self.query("SELECT 1 FROM state")  # The first read fixes the snapshot.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.close()
        if isinstance(error, sqlite3.Error) and database.is_damage(error):
            database.discard_all(database.cache_folder(self.git_dir))
            raise RepositoryError("a cache was damaged, and is now cleared. Try again.") from error

    def close(self) -> None:
        self._objects.close()
        if self._index:
            self._index.close()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        """Rows from the index, which is rebuilt if it proves damaged. For the store's own use."""
        try:
            return self._current_index().execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            if not database.is_damage(error):
                raise
        if self._index:
            self._index.close()
        self._index = None
        database.discard(self.cache_path("index.sqlite"))
        return self._current_index().execute(sql, parameters).fetchall()

    def _current_index(self) -> sqlite3.Connection:
        if self._index is None:
            self._index = database.connect(self.cache_path("index.sqlite"), schema.INDEX)
            if not database.is_current(self._index, self._objects):
                from lawgit.store.index.updating import catch_up

                catch_up(self._index, self._objects, self.progress)
            self._index.execute("BEGIN")  # One snapshot, whatever is imported meanwhile.
        return self._index

    def cache_path(self, name: str) -> str:
        """Where to keep a disposable file that is derived from this repository."""
        return os.path.join(database.cache_folder(self.git_dir), name)

    def read(self, blob: str) -> str:
        return self._objects.text(blob)

    def catalog(self) -> Catalog:
        from lawgit.store.git.catalog import Catalog

        return Catalog(self._objects, self.query("SELECT catalog FROM state")[0][0])

    def references(self, prefix: str) -> dict[str, str]:
        """The blob of each reference file, such as a page of Table III, under a path."""
        start = f"references/{prefix}"
        rows = self.query(
            "SELECT path, blob FROM catalog_file WHERE path BETWEEN ? AND ?", start, start + "\x7f"
        )
        return {path.partition("/")[2]: blob for path, blob in rows}

    @cached_property
    def editions(self) -> dict[str, Edition]:
        """By label, oldest first; drafts come last."""
        rows = self.query("SELECT * FROM edition ORDER BY base IS NOT NULL, place")
        return {
            label: Edition(label, place, date, bool(estimated), commit, base, bool(guessed))
            for label, place, date, estimated, commit, base, guessed in rows
        }

    def observations(self, title: str | None = None) -> list[Observation]:
        """The official observations of a title, or of all, oldest first."""
        where, parameters = ("AND title = ?", [title]) if title else ("", [])
        rows = self.query(
            f"SELECT * FROM observation WHERE line = '' {where} ORDER BY title, seq", *parameters
        )
        return [Observation(*row) for row in rows]

    def edition_observed(self, title: str, seq: int) -> str:
        sql = "SELECT edition FROM observation WHERE line = '' AND title = ? AND seq = ?"
        return str(self.query(sql, title, seq)[0][0])

    def titles_at(self, edition: Edition, title: str | None = None) -> dict[str, Observation]:
        """Each title's last observation up to an edition, ended titles too, in title order."""
        rows = self.query(
            "SELECT observation.*, max(seq) FROM observation JOIN edition ON label = edition "
            "WHERE line IN ('', ?) AND place <= ? AND title BETWEEN ? AND ? "
            "GROUP BY line, title ORDER BY line",
            edition.label,
            edition.place,
            title or "",
            title or "~",
        )
        titles = {row[1]: Observation(*row[:-1]) for row in rows}
        return {title: titles[title] for title in sorted(titles, key=natural_order)}

    def entries(self, observation: Observation, among: Container[str] | None = None) -> list[Entry]:
        """A title's sections and stubs, or those whose text or notes are `among` these blobs."""
        where = "line = ? AND title = ? AND ? BETWEEN first AND end - 1"
        rows = self.query(f"SELECT {ENTRY_COLUMNS} FROM {SPANS} WHERE {where}", *observation[:3])
        entries = (
            e
            for e in map(Entry._make, rows)
            if among is None or e.blob in among or e.notes in among
        )
        return sorted(entries, key=lambda entry: natural_order(entry.number))

    def spans_numbered(self, title: str, number: str, line: str = OFFICIAL) -> list[Span]:
        """Every span that has had exactly this number."""
        file = section_file(number)
        twins = file.removesuffix(".txt") + "~"
        return self._spans(
            "line = ? AND title = ? AND file BETWEEN ? AND ? AND number = ?",
            line,
            title,
            file,
            twins + "\x7f",
            number,
        )

    def spans_of_lineage(self, lineage: str) -> list[Span]:
        return self._spans("lineage = ?", lineage)

    def spans_of_title(self, title: str, line: str = OFFICIAL) -> list[Span]:
        return self._spans("line = ? AND title = ?", line, title)

    def spans_with(self, blobs: Iterable[str], column: str = "blob") -> list[Span]:
        """The official spans whose text, or whose `notes`, is one of these blobs."""
        return self._spans(
            f"+line = '' AND {column} IN (SELECT value FROM json_each(?))", json.dumps(list(blobs))
        )

    def spans_like(self, entry: Entry) -> list[Span]:
        """The official spans in other titles that have this section's text or its heading."""
        return self._spans(
            "+line = '' AND title != ? AND text IN (SELECT id FROM text WHERE digest = ? OR "
            "heading = ?)",
            entry.title,
            entry.digest,
            entry.heading,
        )

    def _spans(self, where: str, *parameters: object) -> list[Span]:
        columns = f"{ENTRY_COLUMNS}, first, end, lineage, event"
        rows = self.query(
            f"SELECT {columns} FROM {SPANS} WHERE {where} ORDER BY first", *parameters
        )
        return [Span(Entry(*row[:10]), *row[10:]) for row in rows]

    def section(self, entry: Entry, notes: bool = False) -> Section:
        return parse_section(
            self.read(entry.blob), self.read(entry.notes) if notes and entry.notes else ""
        )

    def counts(self, entry: Entry) -> Counts:
        return _counts(self.query("SELECT counts FROM text WHERE blob = ?", entry.blob)[0][0])

    def title_outline(self, observation: Observation) -> Outline:
        """A title's levels, with its sections as bare numbers in the source's order."""
        return (
            parse_outline(self.read(f"{observation.tree}:{OUTLINE_FILE}"))
            if observation.tree
            else []
        )

    def title_notes(self, observation: Observation) -> str:
        """The notes of a title and of its chapters."""
        found = (
            self._objects.find(f"{observation.tree}:{NOTES_FOLDER}{OUTLINE_FILE}")
            if observation.tree
            else None
        )
        return found[1].decode() if found else ""

    def bill(self, name: str) -> Bill | None:
        """A bill, by its own name or by its law's."""
        record = self._bill_record(name)
        if record is None:
            return None
        linked = self._bill_record(record.link) if record.link else None
        bill, law = (linked, record) if is_law(name) and linked else (record, linked)
        versions, short_title = [], ""
        history = version_history(bill, law)
        for code, date, estimated, source in history:
            sections, counts, title = self.query(
                "SELECT sections, counts, short_title FROM bill_text WHERE tree = ?", source.tree
            )[0]
            short_title = title or short_title
            versions.append(
                Version(
                    code,
                    date,
                    estimated,
                    source.kind,
                    source.format,
                    source.commit,
                    source.tree,
                    sections,
                    _counts(counts),
                    source.reader,
                )
            )
        enacted = best_date(bill.dates.get(LAW) or (law.dates.get(LAW, {}) if law else {}))[0]
        sponsor = bill.status.sponsor or next(filter(None, (v.source.sponsor for v in history)), "")
        law_name = bill.name if is_law(bill.name) else bill.link
        return Bill(
            bill.name,
            law_name,
            short_title or bill.status.title,
            sponsor,
            bill.status,
            enacted,
            tuple(versions),
        )

    def _bill_record(self, name: str) -> BillRecord | None:
        rows = self.query("SELECT record FROM bill WHERE name = ?", name)
        return BillRecord.from_json(json.loads(rows[0][0])) if rows else None

    def congresses(self) -> list[int]:
        return [
            congress for (congress,) in self.query("SELECT DISTINCT congress FROM bill ORDER BY 1")
        ]

    def bills(self, congress: int | None = None, enacted: bool = False) -> list[Bill]:
        """The bills of a Congress, or of all, each once; or only those that became law."""
        rows = self.query("SELECT name, link FROM bill WHERE ? IN (congress, 0)", congress or 0)
        names = [
            name
            for name, link in rows
            if (is_law(name) if enacted else not (is_law(name) and link))
        ]
        return [bill for name in sorted(names, key=natural_order) if (bill := self.bill(name))]

    def bill_outline(self, version: Version) -> Outline:
        return parse_outline(self.read(f"{version.tree}:{BILL_FILE}"))


def _explain_clone(path: str, objects: Objects | None) -> None:
    if objects and objects.find("HEAD"):
        advice = clone_advice(objects.git_dir) or (
            "If it is a clone of a law repository, clone it again without --single-branch."
        )
        raise RepositoryError(f"{path} is a git repository with no lawgit branch. {advice}")


def _counts(stored: str) -> Counts:
    words, by_term, provisos = json.loads(stored)
    return Counts(words, tuple(by_term), provisos)
