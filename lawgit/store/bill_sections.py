"""An index of the sections of every bill version, in which each distinct text is kept once."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from hashlib import sha1
from typing import Any, NamedTuple, TypeVar

from lawgit.model.bills import PREAMBLE, BillSection, named_sections
from lawgit.model.sections import Outline, Section
from lawgit.model.textform import parse_outline
from lawgit.store.database import AMONG, Cache, Database
from lawgit.store.git.layout import BILL_FILE
from lawgit.store.git.process import Objects
from lawgit.store.repository import Repository
from lawgit.work import batches, in_parallel

Answer = TypeVar("Answer")

_SCHEMA = """
CREATE TABLE state(catalog TEXT);
CREATE TABLE tree(id INTEGER PRIMARY KEY, hash TEXT UNIQUE);
CREATE TABLE holder(tree INT, bill TEXT, congress INT, PRIMARY KEY(tree, bill)) WITHOUT ROWID;
CREATE TABLE place(
    tree INT, position INT, path TEXT, number TEXT, heading TEXT, text INT,
    PRIMARY KEY(tree, position)) WITHOUT ROWID;
CREATE INDEX place_by_text ON place(text);
CREATE TABLE text(id INTEGER PRIMARY KEY, digest BLOB UNIQUE, words INT);
CREATE TABLE wording(text INTEGER PRIMARY KEY, codes BLOB);
CREATE TABLE word_set(text INTEGER PRIMARY KEY, codes BLOB);
CREATE INDEX word_set_by_size ON word_set(length(codes));
-- The stock phrases of a Congress, and a digest of the versions that they were learned from.
CREATE TABLE stock(congress INTEGER PRIMARY KEY, digest BLOB, phrases BLOB)
"""
_WORDS_PER_JOB = 500_000


class Encoded(NamedTuple):
    words: int
    wording: bytes
    word_set: bytes


class Rules(NamedTuple):
    """How texts are turned into what is kept of them.

    `learn_stock` gets the wordings of each bill of one Congress.
    """

    encode: Callable[[Section], Encoded]
    learn_stock: Callable[[Iterable[list[bytes]]], bytes]


class Place(NamedTuple):
    """A section of a version. `path` is its name there, and `text` its text's id."""

    tree: str
    position: int
    path: str
    number: str
    heading: str
    text: int
    words: int


_PLACES = (
    "hash, position, path, number, heading, place.text, words FROM place "
    "JOIN tree ON tree.id = place.tree JOIN text ON text.id = place.text"
)


def real_sections(outline: Outline) -> list[BillSection]:
    """Without the long title and recitals, and without headings that have no text."""
    return [
        named
        for named in named_sections(outline)
        if named.section.provisions and named.section[:2] != ("", PREAMBLE)
    ]


class SectionIndex:
    """Catches up with the repository, and then reads one snapshot."""

    def __init__(self, db: sqlite3.Connection, repo: Repository, rules: Rules) -> None:
        self._db, self._repo, self._rules = db, repo, rules
        # Of files, which are never written to the index. Their texts have ids below zero.
        self._unstored_places: dict[str, list[Place]] = {}
        self._unstored_texts: list[Encoded] = []
        if self._all("SELECT catalog FROM state") != [(repo.catalog_commit,)]:
            db.execute("BEGIN IMMEDIATE")
            with db:
                self._catch_up()
                db.execute(
                    "REPLACE INTO state(rowid, catalog) VALUES(1, ?)", (repo.catalog_commit,)
                )
        db.execute("BEGIN")

    def add_unstored(self, outline: Outline) -> str:
        """Know a file's sections for this question alone. Returns the name of their tree."""
        tree = f"file {len(self._unstored_places)}"
        places = self._unstored_places[tree] = []
        for position, (path, _, section) in enumerate(real_sections(outline)):
            self._unstored_texts.append(encoded := self._rules.encode(section))
            text = -len(self._unstored_texts)
            places.append(
                Place(tree, position, path, section.number, section.heading, text, encoded.words)
            )
        return tree

    def places(self, tree: str) -> list[Place]:
        if tree in self._unstored_places:
            return self._unstored_places[tree]
        rows = self._all(f"SELECT {_PLACES} WHERE hash = ? ORDER BY position", tree)
        return list(map(Place._make, rows))

    def places_of(self, texts: Iterable[int]) -> Iterator[tuple[str, Place]]:
        """Each bill and place where one of these texts stands."""
        sql = (
            f"SELECT bill, {_PLACES} JOIN holder ON holder.tree = place.tree "
            f"WHERE place.text IN {AMONG}"
        )
        for bill, *place in self._db.execute(sql, (json.dumps(list(texts)),)):
            yield bill, Place(*place)

    def wording(self, text: int) -> bytes:
        if text < 0:
            return self._unstored_texts[-text - 1].wording
        return bytes(self._all("SELECT codes FROM wording WHERE text = ?", text)[0][0])

    def word_set(self, text: int) -> bytes:
        if text < 0:
            return self._unstored_texts[-text - 1].word_set
        return bytes(self._all("SELECT codes FROM word_set WHERE text = ?", text)[0][0])

    def wordings(self) -> Iterator[tuple[int, bytes]]:
        return self._db.execute("SELECT text, codes FROM wording")

    def word_sets(self) -> Iterator[tuple[int, bytes]]:
        """Each text's id and its set of words, smallest set first."""
        return self._db.execute("SELECT text, codes FROM word_set ORDER BY length(codes)")

    def text_count(self) -> int:
        return int(self._all("SELECT count(*) FROM text")[0][0])

    def stock(self) -> bytes:
        return b"".join(phrases for (phrases,) in self._all("SELECT phrases FROM stock"))

    def bills_held(self) -> dict[int, int]:
        """How many bills of each Congress have text."""
        return dict(self._all("SELECT congress, count(DISTINCT bill) FROM holder GROUP BY 1"))

    def _all(self, sql: str, *parameters: object) -> list[Any]:
        return self._db.execute(sql, parameters).fetchall()

    def _catch_up(self) -> None:
        versions = [(bill, version) for bill in self._repo.bills() for version in bill.versions]
        known = {tree for (tree,) in self._all("SELECT hash FROM tree")}
        missing = {v.tree: v.counts.words for _, v in versions if v.tree not in known}
        jobs = (
            (self._repo.git_dir, self._rules.encode, trees)
            for trees in batches(missing, missing.__getitem__, _WORDS_PER_JOB)
        )
        done = 0
        for texts, trees in in_parallel(_read_trees, jobs):
            self._add(texts, trees)
            self._repo.progress("Indexing bill sections", done := done + len(trees), len(missing))
        self._db.execute("DELETE FROM holder")
        self._db.executemany(
            "INSERT OR IGNORE INTO holder SELECT id, ?, ? FROM tree WHERE hash = ?",
            ((bill.name, bill.congress, version.tree) for bill, version in versions),
        )
        held = self.bills_held()
        self._db.execute(f"DELETE FROM stock WHERE congress NOT IN {AMONG}", (str(list(held)),))
        for congress in held:
            self._update_stock(congress, held[congress])

    def _add(self, texts: dict[bytes, Encoded], trees: dict[str, list[tuple[Any, ...]]]) -> None:
        execute = self._db.execute
        for digest, text in texts.items():
            added = execute("INSERT OR IGNORE INTO text VALUES(NULL, ?, ?)", (digest, text.words))
            if added.rowcount:
                execute("INSERT INTO wording VALUES(?, ?)", (added.lastrowid, text.wording))
                execute("INSERT INTO word_set VALUES(?, ?)", (added.lastrowid, text.word_set))
        for tree, places in trees.items():
            tree_id = execute("INSERT INTO tree(hash) VALUES(?)", (tree,)).lastrowid
            self._db.executemany(
                "INSERT INTO place SELECT ?, ?, ?, ?, ?, id FROM text WHERE digest = ?",
                ((tree_id, position, *place) for position, place in enumerate(places)),
            )

    def _update_stock(self, congress: int, bills: int) -> None:
        holdings = self._all("SELECT * FROM holder WHERE congress = ? ORDER BY 1, 2", congress)
        digest = sha1(repr(holdings).encode()).digest()
        if self._all("SELECT 1 FROM stock WHERE congress = ? AND digest = ?", congress, digest):
            return
        texts_by_bill = self._all(
            "SELECT json_group_array(DISTINCT text) FROM holder JOIN place USING(tree) "
            "WHERE congress = ? GROUP BY bill",
            congress,
        )

        def wordings() -> Iterator[list[bytes]]:
            for done, (texts,) in enumerate(texts_by_bill):
                self._repo.progress("Learning boilerplate", done, bills)
                rows = self._all(f"SELECT codes FROM wording WHERE text IN {AMONG}", texts)
                yield [codes for (codes,) in rows]
            self._repo.progress("Learning boilerplate", bills, bills)

        phrases = self._rules.learn_stock(wordings())
        self._db.execute("REPLACE INTO stock VALUES(?, ?, ?)", (congress, digest, phrases))


def with_section_index(
    repo: Repository, rules: Rules, question: Callable[[SectionIndex], Answer]
) -> Answer:
    cache = Cache("bill-sections.sqlite", _SCHEMA, rules.encode.__module__)
    with closing(Database(repo.git_dir, cache)) as database:
        return database.ask(lambda db: question(SectionIndex(db, repo, rules)))


def _read_trees(
    job: tuple[str, Callable[[Section], Encoded], list[str]],
) -> tuple[dict[bytes, Encoded], dict[str, list[tuple[Any, ...]]]]:
    """In a worker: the distinct texts of some trees by their digests, and each tree's places."""
    git_dir, encode, trees = job
    objects = Objects(git_dir)
    texts: dict[bytes, Encoded] = {}
    places: dict[str, list[tuple[Any, ...]]] = {tree: [] for tree in trees}
    for tree in trees:
        for path, _, section in real_sections(parse_outline(objects.text(f"{tree}:{BILL_FILE}"))):
            digest = sha1(f"{section.heading}\n{section.text}".encode()).digest()
            if digest not in texts:
                texts[digest] = encode(section)
            places[tree].append((path, section.number, section.heading, digest))
    objects.close()
    return texts, places
