"""Looking words up in the full-text index."""

import json
from collections.abc import Callable
from typing import Any

from lawgit.store import database
from lawgit.store.index import schema
from lawgit.store.repository import Repository


class WordIndex:
    """Over the sections' headings and text, or over their notes. Words are `plain_words`."""

    def __init__(self, repo: Repository, notes: bool = False) -> None:
        self._query: Callable[..., list[Any]] = _notes_query(repo) if notes else repo.query
        # The index keeps texts that were replaced, and `git gc` does not.
        self._is_held = "blob IN held" if notes else "id IN (SELECT text FROM span WHERE text = id)"

    def counts(self, word: str, prefix: bool = False) -> dict[str, int]:
        """How often a word stands in each blob that has it."""
        where = ("term >= ?1 AND term < ?1 || char(1114111)") if prefix else "term = ?1"
        places = f"SELECT doc, count(*) AS n FROM word_places WHERE {where} GROUP BY doc"
        return dict(self._query(f"SELECT blob, n FROM ({places}) JOIN text ON id = doc", word))

    def blobs_with(self, words: list[str], prefix: bool = False) -> list[str]:
        """The blobs in which these words follow one another, whatever marks stand between."""
        phrase = f'"{" ".join(words)}"' + " *" * prefix
        sql = "SELECT blob FROM words JOIN text ON id = words.rowid WHERE body MATCH ?"
        return [blob for (blob,) in self._query(f"{sql} AND +{self._is_held}", phrase)]


def _notes_query(repo: Repository) -> Callable[..., list[Any]]:
    """Notes outweigh the statutes and are seldom searched, so they are indexed on first use."""
    from lawgit.store.index.updating import index_notes

    db = database.connect(repo.cache_path("notes.sqlite"), schema.NOTES)
    blobs = repo.query("SELECT DISTINCT notes FROM span WHERE notes IS NOT NULL")
    index_notes(db, repo.git_dir, (blob for (blob,) in blobs), repo.progress)
    db.execute("CREATE TEMP TABLE held(blob TEXT PRIMARY KEY) WITHOUT ROWID")
    db.execute(
        "INSERT INTO held SELECT json_extract(value, '$[0]') FROM json_each(?)",
        (json.dumps(blobs),),
    )
    return lambda sql, *parameters: db.execute(sql, parameters).fetchall()
