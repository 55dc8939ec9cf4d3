"""Looking words up in the full-text indexes."""

import json
import sqlite3
from functools import partial

from lawgit.store.database import Database
from lawgit.store.index.schema import NOTES, OPEN
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.work import Progress

_TEXTS = """
SELECT text FROM span
JOIN observation AS o ON (o.draft, o.title, o.seq) = (span.draft, span.title, first)
JOIN edition ON label = o.edition WHERE span.draft = '' AND"""
# A title's first observation shows old law, whenever it was made.
_OLD = f"{_TEXTS} (place < ?1 OR place = ?1 AND first = 0)"
_NEW = f"{_TEXTS} place = ?1 AND first > 0"
# The plus keeps SQLite from searching once for each text.
_HAS_TERM = """SELECT 1 FROM words WHERE body MATCH '"' || term || '"' AND +words.rowid IN"""


class WordIndex:
    """Over the sections' headings and text, or over their notes. Words are `plain_words`."""

    def __init__(self, repo: Repository, notes: bool = False) -> None:
        # An index keeps texts that were replaced, and `git gc` does not.
        self._query, self._is_held = repo.query, "id IN (SELECT text FROM span WHERE text = id)"
        if notes:  # They outweigh the statutes and are seldom searched, so are indexed late.
            rows = repo.query("SELECT DISTINCT notes FROM span WHERE notes IS NOT NULL")
            prepare = partial(_index_notes, repo.git_dir, [blob for (blob,) in rows], repo.progress)
            self._query = Database(repo.git_dir, NOTES[repo.code], prepare).query
            self._is_held = "blob IN held"

    def counts(self, word: str, prefix: bool = False) -> dict[str, int]:
        """How often a word stands in each blob that has it."""
        where = "term >= ?1 AND term < ?1 || char(1114111)" if prefix else "term = ?1"
        places = f"SELECT doc, count(*) AS n FROM word_places WHERE {where} GROUP BY doc"
        return dict(self._query(f"SELECT blob, n FROM ({places}) JOIN text ON id = doc", word))

    def blobs_with(self, words: list[str], prefix: bool = False) -> list[str]:
        """The blobs in which these words follow one another, whatever marks stand between."""
        phrase = f'"{" ".join(words)}"' + (" *" if prefix else "")
        sql = "SELECT blob FROM words JOIN text ON id = words.rowid WHERE body MATCH ?"
        return [blob for (blob,) in self._query(f"{sql} AND +{self._is_held}", phrase)]


def notes_recalling(repo: Repository, word: str, prefix: bool = False) -> list[str]:
    """The blobs of notes whose amendments have a word."""
    found = "SELECT rowid FROM former_words WHERE former_words MATCH ?"
    rows = repo.query(
        f"SELECT blob FROM note WHERE id IN ({found})", f'"{word}"{" *" if prefix else ""}'
    )
    return [blob for (blob,) in rows]


def sections_citing(repo: Repository, words: list[str]) -> int:
    """How many sections of the newest Code have these words in a row."""
    sql = (
        "SELECT count(*) FROM words CROSS JOIN span ON text = words.rowid "
        f"WHERE body MATCH ? AND +draft = '' AND end = {OPEN}"
    )
    return int(repo.query(sql, f'"{" ".join(words)}"')[0][0])


def first_seen_words(repo: Repository, edition: Edition) -> list[str]:
    """The words from a to z that an edition has and no earlier one had."""
    rows = repo.query(
        "SELECT term FROM word_list WHERE term >= 'a' AND term < '{' "
        f"AND NOT EXISTS ({_HAS_TERM} ({_OLD})) AND EXISTS ({_HAS_TERM} ({_NEW}))",
        edition.place,
    )
    return [term for (term,) in rows]


def _index_notes(
    git_dir: str, blobs: list[str], progress: Progress, db: sqlite3.Connection
) -> None:
    from lawgit.store.index.updating import index_notes

    index_notes(db, git_dir, blobs, progress)
    db.execute("CREATE TEMP TABLE held(blob TEXT PRIMARY KEY) WITHOUT ROWID")
    db.execute("INSERT INTO held SELECT value FROM json_each(?)", (json.dumps(blobs),))
