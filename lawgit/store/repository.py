"""Reading a law repository."""

from __future__ import annotations

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, Self

from lawgit.errors import RepositoryError
from lawgit.model.bills import Vote
from lawgit.model.codes import USC, Code
from lawgit.model.counts import Counts
from lawgit.model.numbering import natural_order
from lawgit.model.sections import Outline, Section
from lawgit.model.textform import parse_outline, parse_section
from lawgit.store.database import AMONG, Database
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER, OUTLINE_FILE, section_file
from lawgit.store.git.location import catalog_commit, git_dir_of, locate
from lawgit.store.git.process import Objects, clone_advice
from lawgit.store.index.schema import (
    COUNT_COLUMNS,
    DERIVED,
    ENTRY_COLUMNS,
    INDEX,
    OFFICIAL,
    OPEN,
    SPANS,
    is_current,
)
from lawgit.store.records import Bill, Congress, Edition, Observation, Span, Version
from lawgit.text.pairing import Entry
from lawgit.work import Progress, Workers, silent

if TYPE_CHECKING:
    from lawgit.store.git.catalog import Catalog

# What the library's functions take: a Repository, its path, or None for the usual one.
Location = str | os.PathLike[str] | None
_CREDITS_WORDS = "(instr(credit, ?1) OR status != 'live' AND instr(heading, ?1))"


class Repository:
    """A law repository as it stood when it was opened, or last written through this object.

    Threads may share it. Only `path`, `close` and `with` are public.
    """

    code = USC  # Whose editions, titles and sections it hands out.

    def __init__(self, path: Location = None, progress: Progress = silent) -> None:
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
        self.git_dir, self.objects = git_dir, objects
        self._indexes = {
            code: Database(git_dir, cache, partial(_open_snapshot, objects, code, progress))
            for code, cache in INDEX.items()
        }
        self.derived = Database(git_dir, DERIVED)
        self._entries: dict[str, tuple[str, list[Entry]]] = {}  # Each title's last tree read.
        self.refresh()

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"Repository({self.path!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        self.objects.close()
        self._close_indexes()
        self.derived.close()

    def refresh(self) -> None:
        """Take in what has been written since the index was first read."""
        self._close_indexes()
        state = self.query("SELECT catalog, law FROM state")[0]
        self.catalog_commit: str = state[0]
        self.law_state: str = state[1]  # It stays the same while only bills arrive.
        self.__dict__.pop("editions", None)

    def _close_indexes(self) -> None:
        for index in self._indexes.values():
            index.close()

    @property
    def statutes(self) -> Repository:
        """The same repository, as seen from the US Code."""
        return self

    @property
    def has_regulations(self) -> bool:
        sql = "SELECT 1 FROM catalog_file WHERE path GLOB 'cfr/*' LIMIT 1"
        return bool(self.statutes.query(sql))

    def changed_since(self, catalog: str) -> set[str]:
        """The paths that differ from an earlier commit of the catalog."""
        trees = (f"{commit}^{{tree}}" for commit in (catalog, self.catalog_commit))
        return {path for path, _ in self.objects.changed_files(*trees)}

    def query(self, sql: str, *parameters: object) -> list[Any]:
        """Rows from the index. For the store's own use."""
        return self._indexes[self.code].query(sql, *parameters)

    def read(self, blob: str) -> str:
        return self.objects.text(blob)

    def catalog(self) -> Catalog:
        from lawgit.store.git.catalog import Catalog

        return Catalog(self.objects, self.catalog_commit)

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

    @property
    def official_editions(self) -> list[Edition]:
        """Oldest first, without the drafts."""
        return [edition for edition in self.editions.values() if not edition.base]

    def edition_of(self, observation: Observation) -> Edition:
        return self.editions[observation.edition]

    def includes(self, edition: Edition, observation: Observation) -> bool:
        """Whether an observation was made by the time of an edition."""
        return self.edition_of(observation).place <= edition.place

    def observations(self, title: str | None = None) -> list[Observation]:
        """The official observations of a title, or of all, oldest first."""
        return self._observations("title = ?", title) if title else self._observations("1")

    def first_and_last_observations(self) -> list[Observation]:
        last = "SELECT title, max(seq) FROM observation WHERE draft = '' GROUP BY title"
        return self._observations(f"(title, seq) IN ({last} UNION SELECT title, 0 FROM ({last}))")

    def read_before(self, reader: int) -> list[Observation]:
        """The official observations whose text an earlier reader made."""
        return self._observations("reader < ? AND tree != ''", reader)

    def _observations(self, where: str, *parameters: object) -> list[Observation]:
        sql = f"SELECT * FROM observation WHERE draft = '' AND {where} ORDER BY title, seq"
        return [Observation(*row) for row in self.query(sql, *parameters)]

    def edition_observed(self, title: str, seq: int) -> str:
        sql = "SELECT edition FROM observation WHERE draft = '' AND title = ? AND seq = ?"
        return str(self.query(sql, title, seq)[0][0])

    def titles_at(self, edition: Edition, title: str | None = None) -> dict[str, Observation]:
        """Each title's last observation up to an edition, ended titles too, in title order."""
        rows = self.query(
            "SELECT observation.*, max(seq) FROM observation JOIN edition ON label = edition "
            "WHERE draft IN ('', ?) AND place <= ? AND title BETWEEN ? AND ? "
            "GROUP BY draft, title ORDER BY draft",
            edition.label,
            edition.place,
            title or "",
            title or "~",
        )
        titles = {row[1]: Observation(*row[:-1]) for row in rows}
        return {title: titles[title] for title in sorted(titles, key=natural_order)}

    def entries(
        self, observation: Observation, among: Container[str] | None = None, crediting: str = ""
    ) -> list[Entry]:
        """A title's sections and stubs.

        Or only those whose text or notes are `among` some blobs, or `crediting` some words.
        """
        if crediting or among is not None:
            return self._read_entries(observation, among, crediting)
        tree, entries = self._entries.get(observation.title, (None, []))
        if tree != observation.tree:
            entries = self._read_entries(observation)
            self._entries[observation.title] = observation.tree, entries
        return list(entries)

    def _read_entries(
        self, observation: Observation, among: Container[str] | None = None, crediting: str = ""
    ) -> list[Entry]:
        where = "draft = ?2 AND title = ?3 AND ?4 BETWEEN first AND end - 1"
        sql = f"SELECT {ENTRY_COLUMNS} FROM {SPANS} WHERE {where} AND (?1 = '' OR {_CREDITS_WORDS})"
        entries = map(Entry._make, self.query(sql, crediting, *observation[:3]))
        wanted = (e for e in entries if among is None or e.blob in among or e.notes in among)
        return sorted(wanted, key=lambda entry: natural_order(entry.number))

    def spans_numbered(self, title: str, number: str, draft: str = OFFICIAL) -> list[Span]:
        """Every span that has had exactly this number."""
        file = section_file(number)
        twins = file.removesuffix(".txt") + "~"
        return self._spans(
            "draft = ? AND title = ? AND file BETWEEN ? AND ? AND number = ?",
            draft,
            title,
            file,
            twins + "\x7f",
            number,
        )

    def spans_at(self, observation: Observation, number: str) -> list[Span]:
        """Those that have this number in one observation of a title."""
        spans = self.spans_numbered(observation.title, number, observation.draft)
        return [span for span in spans if span.is_in(observation)]

    def spans_of_lineage(self, lineage: str) -> list[Span]:
        return self._spans("lineage = ?", lineage)

    def spans_of_title(self, title: str, draft: str = OFFICIAL) -> list[Span]:
        return self._spans("draft = ? AND title = ?", draft, title)

    def spans_with(self, blobs: Iterable[str], column: str = "blob") -> list[Span]:
        """The official spans whose text, or whose `notes`, is one of these blobs."""
        return self._spans(f"+draft = '' AND {column} IN {AMONG}", json.dumps(list(blobs)))

    def spans_crediting(self, words: str, title: str = "") -> list[Span]:
        """The official spans with these words in their credit, or in the heading of a stub."""
        if title:
            return self._spans(f"draft = '' AND title = ?2 AND {_CREDITS_WORDS}", words, title)
        return self._spans(
            f"+draft = '' AND text IN (SELECT id FROM text WHERE {_CREDITS_WORDS})", words
        )

    def lineage_ends(
        self, column: Literal["digest", "heading"], value: str, is_last: bool
    ) -> list[Span]:
        """The official spans with this text or heading that open a lineage, or that close one."""
        beyond = (
            f"other.lineage = span.lineage AND other.first {'>' if is_last else '<'} span.first"
        )
        return self._spans(
            f"+draft = '' AND text IN (SELECT id FROM text WHERE {column} = ?) AND end < ? "
            f"AND NOT EXISTS (SELECT 1 FROM span AS other WHERE {beyond})",
            value,
            OPEN + (not is_last),
        )

    def _spans(self, where: str, *parameters: object) -> list[Span]:
        columns = f"{ENTRY_COLUMNS}, first, end, lineage, event"
        rows = self.query(
            f"SELECT {columns} FROM {SPANS} WHERE {where} ORDER BY first", *parameters
        )
        return [Span(Entry(*row[:10]), *row[10:]) for row in rows]

    def section(self, entry: Entry, notes: bool = False) -> Section:
        return parse_section(self.read(entry.blob), self.notes(entry) if notes else "")

    def notes(self, entry: Entry) -> str:
        return self.read(entry.notes) if entry.notes else ""

    def counts(self, entry: Entry) -> Counts:
        return _counts(
            *self.query(f"SELECT {COUNT_COLUMNS} FROM text WHERE blob = ?", entry.blob)[0]
        )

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
            self.objects.find(f"{observation.tree}:{NOTES_FOLDER}{OUTLINE_FILE}")
            if observation.tree
            else None
        )
        return found[1].decode() if found else ""

    def bill(self, name: str) -> Bill | None:
        """A bill, by its own name or by its law's."""
        return next(iter(self._bills("filed = ?", name)), None)

    def congresses(self) -> dict[int, Congress]:
        """By number, oldest first."""
        return {row[0]: Congress(*row) for row in self.query("SELECT * FROM congress ORDER BY 1")}

    def bills(self, congress: int | None = None, enacted: bool = False) -> list[Bill]:
        """The bills of a Congress, or of all, each once; or only those that became law."""
        each_once = "filed = law" if enacted else "filed = name"
        return self._bills(f"{'congress = ?' if congress else '?'} AND {each_once}", congress or 1)

    def bills_named(self, names: Iterable[str]) -> list[Bill]:
        """Those that are held, by their own names or their laws', in order."""
        return self._bills(f"filed IN {AMONG}", json.dumps(list(names)))

    def bills_titled(self, words: str) -> list[Bill]:
        """Those that have some words in their title, in any letter case."""
        return self._bills("filed = name AND instr(lower(title), lower(?))", words)

    def sponsored_bills(self) -> list[Bill]:
        """Each that has a sponsor, without its versions and votes."""
        columns = "name, law, title, sponsor, enacted"
        sql = f"SELECT {columns} FROM bill WHERE filed = name AND sponsor > ''"
        return [Bill._make((*row, False, (), ())) for row in self.query(sql)]

    def texts_of_congress(self, congress: int) -> list[tuple[str, str, int]]:
        """For each version in turn, its bill, its tree and its number of words."""
        return self.query(
            "SELECT name, tree, words FROM bill JOIN version USING(filed) "
            "JOIN bill_text USING(tree) WHERE congress = ? AND filed = name ORDER BY filed, tree",
            congress,
        )

    def _bills(self, where: str, parameter: object) -> list[Bill]:
        wanted = f"filed IN (SELECT filed FROM bill WHERE {where}) ORDER BY filed, position"
        versions, votes = defaultdict(list), defaultdict(list)
        for filed, code, date, estimated, *row in self.query(
            "SELECT filed, code, date, estimated, kind, format, hash, tree, reader, sections, "
            f"{COUNT_COLUMNS} FROM version JOIN bill_text USING(tree) WHERE {wanted}",
            parameter,
        ):
            versions[filed].append(
                Version._make((code, date, bool(estimated), *row[:6], _counts(*row[6:])))
            )
        sql = f"SELECT filed, date, chamber, passed FROM vote WHERE {wanted}"
        for filed, date, chamber, passed in self.query(sql, parameter):
            votes[filed].append(Vote(date, chamber, bool(passed)))
        rows = self.query(f"SELECT * FROM bill WHERE {where}", parameter)
        return [
            Bill._make((*known, bool(has_status), tuple(votes[filed]), tuple(versions[filed])))
            for filed, _, *known, has_status in sorted(rows, key=lambda row: natural_order(row[0]))
        ]

    def bill_outline(self, version: Version) -> Outline:
        return parse_outline(self.read(f"{version.tree}:{BILL_FILE}"))


def opened(repo: Location) -> Repository:
    """A Repository that is opened here closes when nothing refers to it any more."""
    return repo if isinstance(repo, Repository) else Repository(repo)


def refresh(repo: Location) -> None:
    """After a write: an open Repository takes it in."""
    if isinstance(repo, Repository):
        repo.refresh()


def _open_snapshot(
    objects: Objects, code: Code, progress: Progress, index: sqlite3.Connection
) -> None:
    if not is_current(index, objects):
        from lawgit.store.index.updating import catch_up

        with Workers() as workers:
            catch_up(objects, code, workers, progress, index)
    index.execute("BEGIN")  # One snapshot, whatever is imported meanwhile.


def _explain_clone(path: str, objects: Objects | None) -> None:
    if objects and objects.find("HEAD"):
        advice = clone_advice(objects.git_dir) or (
            "If it is a clone of a law repository, clone it again without --single-branch."
        )
        raise RepositoryError(f"{path} is a git repository with no lawgit branch. {advice}")


def _counts(words: int, provisos: int, *by_term: int) -> Counts:
    return Counts(words, by_term, provisos)
