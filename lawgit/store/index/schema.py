"""The tables of the index, and of the caches that open with it."""

import sqlite3

from lawgit.model.codes import CFR, USC
from lawgit.model.counts import CONDITIONALS
from lawgit.store.database import Cache
from lawgit.store.git.location import catalog_commit, has_draft_branch
from lawgit.store.git.process import Objects

OPEN = 1 << 30  # The end of a span that lasts into the newest observation.
OFFICIAL = ""  # In place of a draft's label, for the real Code.

ENTRY_COLUMNS = "title, file, number, heading, status, credit, digest, words, blob, notes"
SPANS = "span JOIN text ON text.id = span.text"
COUNT_COLUMNS = "words, provisos, " + ", ".join(f'"{term}"' for term in CONDITIONALS)

_WORD_TABLES = """
CREATE VIRTUAL TABLE words USING fts5(body, content='', columnsize=0, tokenize='ascii');
CREATE VIRTUAL TABLE word_places USING fts5vocab(words, instance);
CREATE VIRTUAL TABLE word_list USING fts5vocab(words, row);
INSERT INTO words(words, rank) VALUES('hashsize', 33554432)
"""
_TABLES = f"""
-- `law` is a hash of all in the catalog but the bills that are not law.
CREATE TABLE state(catalog TEXT, law TEXT);
CREATE TABLE catalog_file(path TEXT PRIMARY KEY, blob TEXT) WITHOUT ROWID;
-- One row for each distinct section text. Its id is its rowid in `words`.
CREATE TABLE text(
    id INTEGER PRIMARY KEY, blob TEXT UNIQUE, number TEXT, heading TEXT, status TEXT, digest TEXT,
    credit TEXT, conditionals INT, {COUNT_COLUMNS});
CREATE INDEX text_by_digest ON text(digest);
CREATE INDEX text_by_heading ON text(heading);
CREATE TABLE edition(
    label TEXT PRIMARY KEY, place INT, date TEXT, estimated INT, hash TEXT, base TEXT,
    label_estimated INT);
-- The editions in which a title was observed, numbered by `seq`.
CREATE TABLE observation(
    draft TEXT, title TEXT, seq INT, edition TEXT, tree TEXT, heading TEXT, format TEXT, year INT,
    sections INT, words INT, conditionals INT, added INT, removed INT, changed INT, moved INT,
    laws TEXT, shrank INT, reader INT, day TEXT, has_levels INT,
    PRIMARY KEY(draft, title, seq)) WITHOUT ROWID;
-- A file's content from observation `first` up to, but not in, observation `end`.
CREATE TABLE span(
    draft TEXT, title TEXT, file TEXT, text INT, notes TEXT, first INT, end INT, lineage TEXT,
    event TEXT, PRIMARY KEY(draft, title, file, first)) WITHOUT ROWID;
CREATE INDEX span_by_text ON span(text);
CREATE INDEX span_by_lineage ON span(lineage);
CREATE INDEX span_by_notes ON span(notes);
-- One row for each distinct set of notes. `former_words` has those of its amendment notes.
CREATE TABLE note(id INTEGER PRIMARY KEY, blob TEXT UNIQUE);
CREATE VIRTUAL TABLE former_words USING fts5(
    body, content='', columnsize=0, detail=none, tokenize='ascii');
-- The names of laws that a text, or a set of notes, states.
CREATE TABLE short_title(
    blob TEXT, law TEXT, name TEXT, rank INT, levels TEXT, sections TEXT, place TEXT);
CREATE INDEX short_title_by_law ON short_title(law);
-- The headings of the levels that a part of the CFR was last seen in, a line for each.
CREATE TABLE above(title TEXT PRIMARY KEY, levels TEXT) WITHOUT ROWID;
-- A bill that became law is filed under both its names.
CREATE TABLE bill(
    filed TEXT PRIMARY KEY, congress INT, name TEXT, law TEXT, title TEXT, sponsor TEXT,
    enacted TEXT, has_status INT) WITHOUT ROWID;
CREATE INDEX bill_by_congress ON bill(congress);
CREATE INDEX bill_enacted ON bill(law, name) WHERE law NOT NULL;
-- Its folder in the catalog, the sums that `status` prints, and a hash of its laws.
CREATE TABLE congress(
    number INTEGER PRIMARY KEY, tree TEXT, bills INT, versions INT, laws INT, first_date TEXT,
    last_date TEXT, older_reader INT, law_state TEXT);
CREATE TABLE version(
    filed TEXT, position INT, code TEXT, date TEXT, estimated INT, kind TEXT, format TEXT,
    hash TEXT, tree TEXT, reader INT, PRIMARY KEY(filed, position)) WITHOUT ROWID;
CREATE TABLE vote(
    filed TEXT, position INT, date TEXT, chamber TEXT, passed INT,
    PRIMARY KEY(filed, position)) WITHOUT ROWID;
CREATE TABLE bill_text(tree TEXT PRIMARY KEY, short_title TEXT, sections INT, {COUNT_COLUMNS});
{_WORD_TABLES}
"""
_FILLER = "lawgit.store.index.updating"

_NOTES_TABLES = f"CREATE TABLE text(id INTEGER PRIMARY KEY, blob TEXT UNIQUE); {_WORD_TABLES}"
_PREFIXES = {USC: "", CFR: "cfr-"}

INDEX = {code: Cache(f"{own}index.sqlite", _TABLES, _FILLER) for code, own in _PREFIXES.items()}
NOTES = {
    code: Cache(f"{own}notes.sqlite", _NOTES_TABLES, _FILLER) for code, own in _PREFIXES.items()
}
# See `store/derived.py`. A part is what is filled in one go: the rows of one `key`, such as a blob.
# It is dropped when its `basis`, an edition's commit or a state of the catalog, has passed.
DERIVED = Cache(
    "derived.sqlite",
    """CREATE TABLE version(name TEXT PRIMARY KEY, code INT);
    CREATE TABLE part(id INTEGER PRIMARY KEY, name TEXT, key TEXT, basis TEXT, UNIQUE(name, key));
    CREATE INDEX part_by_basis ON part(basis) WHERE basis != ''""",
    "lawgit.store.derived",
)


def is_current(index: sqlite3.Connection, objects: Objects) -> bool:
    """Whether the index reflects the catalog, and holds no draft whose branch is gone."""
    if index.execute("SELECT catalog FROM state").fetchone() != (catalog_commit(objects),):
        return False
    drafts = index.execute("SELECT label FROM edition WHERE base IS NOT NULL").fetchall()
    return all(has_draft_branch(objects, label) for (label,) in drafts)


def insert(db: sqlite3.Connection, table: str, *values: object) -> int | None:
    """Add or replace a row, and return its rowid."""
    marks = ", ".join("?" * len(values))
    return db.execute(f"REPLACE INTO {table} VALUES({marks})", values).lastrowid
