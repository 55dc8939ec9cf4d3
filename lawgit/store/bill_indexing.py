"""Filling the index of the sections of bills. The work follows the Congresses that changed."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from hashlib import sha1
from typing import NamedTuple

from lawgit.model.bills import StoredSection, stored_sections
from lawgit.store import phrase_files
from lawgit.store.database import AMONG
from lawgit.store.git.batches import Texts, over_texts
from lawgit.store.git.layout import BILL_FILE
from lawgit.store.phrase_files import Postings
from lawgit.store.records import Congress
from lawgit.store.repository import Repository
from lawgit.work import Workers, batches

SCHEMA = """
-- `tree` is its folder in the catalog, and `digest` a hash of the versions that taught the stock.
CREATE TABLE congress(number INTEGER PRIMARY KEY, tree TEXT, bills INT, digest BLOB, stock BLOB);
CREATE TABLE tree(id INTEGER PRIMARY KEY, hash TEXT UNIQUE);
CREATE TABLE holder(tree INT, bill TEXT, congress INT, PRIMARY KEY(tree, bill)) WITHOUT ROWID;
CREATE INDEX holder_by_congress ON holder(congress);
-- The section's lines stand from `start` to `end` in the version's stored text.
CREATE TABLE place(
    tree INT, position INT, path TEXT, number TEXT, heading TEXT, text INT, start INT, end INT,
    PRIMARY KEY(tree, position)) WITHOUT ROWID;
CREATE INDEX place_by_text ON place(text);
CREATE TABLE text(id INTEGER PRIMARY KEY, digest BLOB UNIQUE, words INT);
CREATE TABLE wording(text INTEGER PRIMARY KEY, codes BLOB);
CREATE TABLE word_set(text INTEGER PRIMARY KEY, codes BLOB);
CREATE INDEX word_set_by_size ON word_set(length(codes));
-- A file with the phrases of the texts after those of the file before, up to `last_text`.
CREATE TABLE phrase_file(last_text INTEGER PRIMARY KEY, name TEXT)
"""
UNFILED = "text > (SELECT ifnull(max(last_text), 0) FROM phrase_file)"
# Fewer words are searched quicker than they are filed, and more take much memory to sort.
MIN_FILED_WORDS, MAX_FILED_WORDS = 2_000_000, 12_000_000
_WORDS_PER_JOB = 500_000

Wordings = Iterable[tuple[int, bytes]]  # Each with the id of its text.
_Places = list[tuple[StoredSection, bytes]]  # Each with the digest of its text.


class Encoded(NamedTuple):
    words: int
    wording: bytes
    word_set: bytes


Encode = Callable[[list[tuple[str, str]]], list[Encoded]]


class Rules(NamedTuple):
    """How texts are turned into what is kept of them.

    `encode` gets headings with texts, and `learn_stock` the wordings of each bill of a Congress.
    """

    encode: Encode
    learn_stock: Callable[[Iterable[list[bytes]]], bytes]
    invert: Callable[[Wordings], Postings]


class Indexer(NamedTuple):
    db: sqlite3.Connection
    repo: Repository
    rules: Rules
    workers: Workers

    def catch_up(self) -> None:
        """A Congress at a time, so that an interruption loses little."""
        congresses = self.repo.congresses()
        for number in self._outdated(congresses):
            self.db.execute("BEGIN IMMEDIATE")
            with self.db:
                if number in self._outdated(congresses):  # The wait for the lock may be long.
                    self._update(number, congresses.get(number))
                    self._file_phrases()

    def _outdated(self, congresses: dict[int, Congress]) -> list[int]:
        held = set(self.db.execute("SELECT number, tree FROM congress"))
        return sorted({number for number, _ in held ^ {c[:2] for c in congresses.values()}})

    def _update(self, number: int, congress: Congress | None) -> None:
        execute = self.db.execute
        versions = self.repo.texts_of_congress(number)
        digest = sha1(repr(versions).encode()).digest()
        sql = "UPDATE congress SET tree = ? WHERE number = ? AND digest = ?"
        if congress and execute(sql, (congress.tree, number, digest)).rowcount:
            return  # Only its metadata changed.
        sql = "SELECT 1 FROM tree WHERE hash = ?"
        self._read({tree: n for _, tree, n in versions if not execute(sql, (tree,)).fetchone()})
        execute("DELETE FROM holder WHERE congress = ?", (number,))
        self.db.executemany(
            "INSERT OR IGNORE INTO holder SELECT id, ?, ? FROM tree WHERE hash = ?",
            ((bill, number, tree) for bill, tree, _ in versions),
        )
        execute("DELETE FROM congress WHERE number = ?", (number,))
        if congress:
            stock = self.rules.learn_stock(self._wordings_by_bill(number, congress.bills))
            row = number, congress.tree, congress.bills, digest, stock
            execute("INSERT INTO congress VALUES(?, ?, ?, ?, ?)", row)

    def _read(self, words: dict[str, int]) -> None:
        """Add the sections of some trees, which are given with their lengths."""
        jobs = (
            [f"{tree}:{BILL_FILE}" for tree in trees]
            for trees in batches(words, words.__getitem__, _WORDS_PER_JOB)
        )
        encode, done = partial(_encoded, self.rules.encode), 0
        for texts, trees in over_texts(self.workers, self.repo.objects, encode, jobs):
            self._add(texts, trees)
            self.repo.progress("Indexing bill sections", done := done + len(trees), len(words))

    def _add(self, texts: dict[bytes, Encoded], trees: dict[str, _Places]) -> None:
        execute = self.db.execute
        for digest, text in texts.items():
            added = execute("INSERT OR IGNORE INTO text VALUES(NULL, ?, ?)", (digest, text.words))
            if added.rowcount:
                execute("INSERT INTO wording VALUES(?, ?)", (added.lastrowid, text.wording))
                execute("INSERT INTO word_set VALUES(?, ?)", (added.lastrowid, text.word_set))
        for tree, places in trees.items():
            tree_id = execute("INSERT INTO tree(hash) VALUES(?)", (tree,)).lastrowid
            self.db.executemany(
                "INSERT INTO place SELECT ?, ?, ?, ?, ?, id, ?, ? FROM text WHERE digest = ?",
                ((tree_id, n, *section, digest) for n, (section, digest) in enumerate(places)),
            )

    def _wordings_by_bill(self, congress: int, bills: int) -> Iterator[list[bytes]]:
        texts_by_bill = self.db.execute(
            "SELECT json_group_array(DISTINCT text) FROM holder JOIN place USING(tree) "
            "WHERE congress = ? GROUP BY bill",
            (congress,),
        ).fetchall()
        for done, texts in enumerate(texts_by_bill):
            self.repo.progress("Learning boilerplate", done, bills)
            rows = self.db.execute(f"SELECT codes FROM wording WHERE text IN {AMONG}", texts)
            yield [codes for (codes,) in rows]
        self.repo.progress("Learning boilerplate", bills, bills)

    def _file_phrases(self) -> None:
        """A file is never changed. The newest texts wait until there are enough of them."""
        names = [name for (name,) in self.db.execute("SELECT name FROM phrase_file")]
        phrase_files.keep_only(self.repo.git_dir, names)
        sql = f"SELECT text, length(codes) / 4 FROM wording WHERE {UNFILED} ORDER BY text"
        words = dict(self.db.execute(sql))
        for texts in batches(words, words.__getitem__, MAX_FILED_WORDS):
            if sum(map(words.__getitem__, texts)) >= MIN_FILED_WORDS:
                sql = "SELECT text, codes FROM wording WHERE text BETWEEN ? AND ?"
                postings = self.rules.invert(self.db.execute(sql, (texts[0], texts[-1])))
                name = phrase_files.write(self.repo.git_dir, postings)
                self.db.execute("INSERT INTO phrase_file VALUES(?, ?)", (texts[-1], name))


def _encoded(encode: Encode, bills: Texts) -> tuple[dict[bytes, Encoded], dict[str, _Places]]:
    """In a worker: the distinct texts of some bills by their digests, and each tree's places."""
    texts: dict[bytes, tuple[str, str]] = {}
    trees: dict[str, _Places] = {}
    for name, bill in bills:
        places = trees[name.partition(":")[0]] = []
        for section in stored_sections(bill):
            text = section.heading, bill[section.start : section.end]
            places.append((section, digest := sha1("\n".join(text).encode()).digest()))
            texts[digest] = text
    return dict(zip(texts, encode(list(texts.values())), strict=True)), trees
