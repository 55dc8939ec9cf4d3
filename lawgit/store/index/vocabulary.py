"""The words that an edition has and no earlier one had, from the full-text index."""

from lawgit.store.records import Edition
from lawgit.store.repository import Repository

_TEXTS = """
SELECT text FROM span
JOIN observation AS o ON (o.line, o.title, o.seq) = (span.line, span.title, first)
JOIN edition ON label = o.edition WHERE span.line = '' AND"""
# A title's first observation shows old law, whenever it was made.
_OLD = f"{_TEXTS} (place < ?1 OR place = ?1 AND first = 0)"
_NEW = f"{_TEXTS} place = ?1 AND first > 0"
# The plus keeps SQLite from searching once for each text.
_HAS_TERM = """SELECT 1 FROM words WHERE body MATCH '"' || term || '"' AND +words.rowid IN"""


def first_seen_words(repo: Repository, edition: Edition) -> list[str]:
    """Those that start with a letter from a to z."""
    repo.query("CREATE VIRTUAL TABLE IF NOT EXISTS temp.terms USING fts5vocab(main, words, row)")
    rows = repo.query(
        "SELECT term FROM temp.terms WHERE term >= 'a' AND term < '{' "
        f"AND NOT EXISTS ({_HAS_TERM} ({_OLD})) AND EXISTS ({_HAS_TERM} ({_NEW}))",
        edition.place,
    )
    return [term for (term,) in rows]
