"""The index's tables. Any edit to the text below, its comments too, rebuilds users' indexes."""

OPEN = 1 << 30  # The end of a span that lasts into the newest observation.
OFFICIAL = ""  # The `line` of the real Code; a draft's line is its label.

WORD_TABLES = """
CREATE VIRTUAL TABLE words USING fts5(body, content='', columnsize=0, tokenize='ascii');
CREATE VIRTUAL TABLE word_places USING fts5vocab(words, instance);
INSERT INTO words(words, rank) VALUES('hashsize', 33554432)
"""

INDEX = f"""
-- Counting and pairing rules: 2
CREATE TABLE state(catalog TEXT);
CREATE TABLE catalog_file(path TEXT PRIMARY KEY, blob TEXT) WITHOUT ROWID;
-- One row for each distinct section text. Its id is its rowid in `words`.
CREATE TABLE text(
    id INTEGER PRIMARY KEY, blob TEXT UNIQUE, number TEXT, heading TEXT, status TEXT, digest TEXT,
    words INT, conditionals INT, counts TEXT, credit TEXT);
CREATE TABLE edition(
    label TEXT PRIMARY KEY, place INT, date TEXT, estimated INT, hash TEXT, base TEXT,
    label_estimated INT);
-- The editions in which a title was observed, numbered by `seq`.
CREATE TABLE observation(
    line TEXT, title TEXT, seq INT, edition TEXT, tree TEXT, heading TEXT, format TEXT, year INT,
    sections INT, words INT, conditionals INT, added INT, removed INT, changed INT, moved INT,
    laws TEXT, shrank INT, reader INT, PRIMARY KEY(line, title, seq)) WITHOUT ROWID;
-- A file's content from observation `first` up to, but not in, observation `end`.
CREATE TABLE span(
    line TEXT, title TEXT, file TEXT, text INT, notes TEXT, first INT, end INT, lineage TEXT,
    event TEXT, PRIMARY KEY(line, title, file, first)) WITHOUT ROWID;
CREATE INDEX span_by_text ON span(text);
CREATE INDEX span_by_lineage ON span(lineage);
CREATE TABLE bill(name TEXT PRIMARY KEY, congress INT, link TEXT, versions INT, record TEXT);
CREATE INDEX bill_by_congress ON bill(congress, versions, name, link);
CREATE TABLE bill_text(tree TEXT PRIMARY KEY, sections INT, counts TEXT, short_title TEXT);
{WORD_TABLES}
"""

NOTES = f"CREATE TABLE text(id INTEGER PRIMARY KEY, blob TEXT UNIQUE); {WORD_TABLES}"

ENTRY_COLUMNS = "title, file, number, heading, status, credit, digest, words, blob, notes"
SPANS = "span JOIN text ON text.id = span.text"
