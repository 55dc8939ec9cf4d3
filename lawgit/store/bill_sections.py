"""An index of the sections of every bill version, in which each distinct text is kept once."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from lawgit.model.bills import PREAMBLE, BillSection, named_sections
from lawgit.model.sections import Outline
from lawgit.store import phrase_files
from lawgit.store.bill_indexing import SCHEMA, UNFILED, Encoded, Indexer, Rules, Wordings
from lawgit.store.database import AMONG, Cache, Database
from lawgit.store.git.layout import BILL_FILE
from lawgit.store.phrase_files import Postings
from lawgit.store.repository import Repository
from lawgit.work import open_workers

Answer = TypeVar("Answer")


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
    """One snapshot of it."""

    def __init__(self, db: sqlite3.Connection, repo: Repository, rules: Rules) -> None:
        self._db, self._repo, self._rules = db, repo, rules
        # Of files, which are never written to the index. Their texts have ids below zero.
        self._unstored_places: dict[str, list[Place]] = {}
        self._unstored_texts: list[Encoded] = []
        db.execute("BEGIN")

    def add_unstored(self, outline: Outline) -> str:
        """Know a file's sections for this question alone. Returns the name of their tree."""
        tree = f"file {len(self._unstored_places)}"
        places = self._unstored_places[tree] = []
        sections = real_sections(outline)
        texts = self._rules.encode([(s.section.heading, s.section.text) for s in sections])
        for position, ((path, _, section), encoded) in enumerate(zip(sections, texts, strict=True)):
            self._unstored_texts.append(encoded)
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

    def bodies(self, texts: Iterable[int]) -> dict[int, str]:
        """The stored lines of some texts, from few versions: those that hold the most of them."""
        homes = defaultdict(list)
        sql = (
            "SELECT hash, text, start, end FROM place JOIN tree ON tree.id = place.tree "
            f"WHERE text IN {AMONG} AND EXISTS (SELECT 1 FROM holder WHERE tree = id)"
        )
        for tree, *span in self._all(sql, json.dumps(list(texts))):
            homes[tree].append(span)
        trees: dict[str, list[Any]] = {}
        unread = {text for spans in homes.values() for text, *_ in spans}
        for tree in sorted(homes, key=lambda tree: -len(homes[tree])):
            if spans := [span for span in homes[tree] if span[0] in unread]:
                trees[f"{tree}:{BILL_FILE}"] = spans
                unread -= {text for text, *_ in spans}
        return {
            text: stored[start:end]
            for name, stored in self._repo.objects.texts(list(trees))
            for text, start, end in trees[name]
        }

    def wordings(self, texts: list[int]) -> list[bytes]:
        sql = f"SELECT text, codes FROM wording WHERE text IN {AMONG}"
        stored = dict(self._all(sql, json.dumps(texts)))
        return [stored[text] if text > 0 else self.wording(text) for text in texts]

    def wording(self, text: int) -> bytes:
        if text < 0:
            return self._unstored_texts[-text - 1].wording
        return bytes(self._all("SELECT codes FROM wording WHERE text = ?", text)[0][0])

    def word_set(self, text: int) -> bytes:
        if text < 0:
            return self._unstored_texts[-text - 1].word_set
        return bytes(self._all("SELECT codes FROM word_set WHERE text = ?", text)[0][0])

    def postings(self) -> Iterator[Postings]:
        """Of all texts but the `unfiled`, a file at a time."""
        for (name,) in self._all("SELECT name FROM phrase_file ORDER BY last_text"):
            yield phrase_files.read(self._repo.git_dir, name)

    def unfiled(self) -> Wordings:
        return self._db.execute(f"SELECT text, codes FROM wording WHERE {UNFILED}")

    def word_sets(self) -> Iterator[tuple[int, bytes]]:
        """Each text's id and its set of words, smallest set first."""
        return self._db.execute("SELECT text, codes FROM word_set ORDER BY length(codes)")

    def text_count(self) -> int:
        return int(self._all("SELECT ifnull(max(id), 0) FROM text")[0][0])

    def stock(self) -> bytes:
        return b"".join(phrases for (phrases,) in self._all("SELECT stock FROM congress"))

    def bills_held(self) -> dict[int, int]:
        """How many bills of each Congress have text."""
        return dict(self._all("SELECT number, bills FROM congress WHERE bills > 0"))

    def _all(self, sql: str, *parameters: object) -> list[Any]:
        return self._db.execute(sql, parameters).fetchall()


def with_section_index(
    repo: Repository,
    rules: Rules,
    question: Callable[[SectionIndex], Answer],
    scheduler: str | None = None,
) -> Answer:
    """The index first catches up with the repository, on a Dask cluster if one is named."""

    def ask(db: sqlite3.Connection) -> Answer:
        with open_workers(scheduler) as workers:
            Indexer(db, repo, rules, workers).catch_up()
        return question(SectionIndex(db, repo, rules))

    cache = Cache("bill-sections.sqlite", SCHEMA, rules.encode.__module__)
    with closing(Database(repo.git_dir, cache)) as database:
        return database.ask(ask)
