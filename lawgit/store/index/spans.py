"""A title's history in the index: spans of unchanged content, linked into lineages."""

import sqlite3
from collections import Counter
from typing import NamedTuple

from lawgit.model.credits import birthmark
from lawgit.model.editions import TitleSource
from lawgit.model.sections import LIVE, Section
from lawgit.model.textform import parse_section
from lawgit.store.git.layout import NOTES_FOLDER
from lawgit.store.git.process import Objects
from lawgit.store.index.schema import ENTRY_COLUMNS, OPEN, SPANS
from lawgit.text.pairing import (
    ADDED,
    CHANGED,
    MOVED,
    REMOVED,
    REPEALED,
    SAME,
    Entry,
    Pair,
    pair_sections,
)
from lawgit.text.rereading import across_readers
from lawgit.text.rule_changes import packed_causes

# The share of a title's sections that may vanish, with no stub left, before it is flagged.
SHRINKAGE = 0.25


class Step(NamedTuple):
    """An observation of a title, with the files that differ from the one before."""

    draft: str
    title: str
    seq: int
    edition: str
    source: TitleSource
    year: int
    day: str
    changes: dict[str, str | None]
    outline: str | None  # Its blob, if that is new.


class _Span(NamedTuple):
    text: int
    conditionals: int
    lineage: str


def roll_back(db: sqlite3.Connection, draft: str, title: str, seq: int) -> None:
    """Forget a title's observations from `seq` on."""
    key = (draft, title, seq)
    db.execute("DELETE FROM observation WHERE draft = ? AND title = ? AND seq >= ?", key)
    db.execute("DELETE FROM span WHERE draft = ? AND title = ? AND first >= ?", key)
    db.execute(f"UPDATE span SET end = {OPEN} WHERE draft = ? AND title = ? AND end >= ?", key)


def replay(db: sqlite3.Connection, objects: Objects, step: Step) -> None:
    """Close the spans of the files that changed, open their successors, and sum up the change."""
    old, new = _spans(db, step)
    year, day, sections, words, conditionals, reader, has_levels = db.execute(
        "SELECT year, day, sections, words, conditionals, reader, has_levels FROM observation "
        "WHERE draft = ? AND title = ? AND seq = ?",
        (step.draft, step.title, step.seq - 1),
    ).fetchone() or (0, "", 0, 0, 0, step.source.reader, False)
    if step.outline or not step.source.tree:
        has_levels = bool(step.outline and "\n#" in f"\n{objects.text(step.outline)}")

    def load(entry: Entry) -> Section:
        return parse_section(objects.text(entry.blob))

    pairs = pair_sections(old, new, load) if step.seq else []
    if reader != step.source.reader:
        pairs = [across_readers(pair, load) for pair in pairs]
    events = _events(db, step, pairs, old, new)
    db.executemany(
        f"UPDATE span SET end = ? WHERE draft = ? AND title = ? AND file = ? AND end = {OPEN}",
        [(step.seq, step.draft, step.title, entry.file) for entry in old],
    )
    db.executemany(
        f"INSERT INTO span VALUES(?,?,?,?,?,?,{OPEN},?,?)",
        [
            (
                step.draft,
                step.title,
                entry.file,
                span.text,
                entry.notes,
                step.seq,
                *events.get(entry, (span.lineage, SAME)),
            )
            for entry, span in new.items()
        ],
    )
    vanished = sum(pair.new is None for pair in pairs)
    arrived = sum(pair.old is None for pair in pairs)
    is_title = step.source.tree and not step.day  # A rule may well take out most of a part.
    shrank = bool(is_title) and vanished - arrived > max(SHRINKAGE * sections, 1)
    for sign, spans in ((-1, old), (1, new)):
        sections += sign * sum(entry.status == LIVE for entry in spans)
        words += sign * sum(entry.words for entry in spans)
        conditionals += sign * sum(span.conditionals for span in spans.values())
    tally = Counter(pair.status for pair in pairs)
    laws = packed_causes(pairs, year, day, objects.text)
    db.execute(
        f"INSERT INTO observation VALUES({','.join('?' * 20)})",
        (
            *(step.draft, step.title, step.seq, step.edition),
            *(step.source.tree, step.source.heading, step.source.format, step.year),
            *(sections, words, conditionals),
            *(tally[ADDED], tally[REMOVED] + tally[REPEALED], tally[CHANGED], tally[MOVED]),
            *(laws, shrank, step.source.reader, step.day, has_levels),
        ),
    )


def _spans(db: sqlite3.Connection, step: Step) -> tuple[dict[Entry, _Span], dict[Entry, _Span]]:
    """The spans that end at this step, and those that start."""
    old, new = {}, {}
    for file in dict.fromkeys(path.removeprefix(NOTES_FOLDER) for path in step.changes):
        blob = notes = None
        if (
            row := step.seq
            and db.execute(
                f"SELECT text, conditionals, lineage, {ENTRY_COLUMNS} FROM {SPANS} "
                f"WHERE draft = ? AND title = ? AND file = ? AND end = {OPEN}",
                (step.draft, step.title, file),
            ).fetchone()
        ):
            entry = Entry(*row[3:])
            old[entry], blob, notes = _Span(*row[:3]), entry.blob, entry.notes
        if blob := step.changes.get(file, blob):
            text, conditionals, *columns = db.execute(
                "SELECT id, conditionals, number, heading, status, credit, digest, words "
                "FROM text WHERE blob = ?",
                (blob,),
            ).fetchone()
            entry = Entry._make(
                (step.title, file, *columns, blob, step.changes.get(NOTES_FOLDER + file, notes))
            )
            new[entry] = _Span(text, conditionals, f"{step.draft}/{step.title}/{step.seq}/{file}")
    return old, new


def _events(
    db: sqlite3.Connection,
    step: Step,
    pairs: list[Pair],
    old: dict[Entry, _Span],
    new: dict[Entry, _Span],
) -> dict[Entry, tuple[str, str]]:
    """The lineage that each new live section joins, and what happened to it."""
    events = {}
    for status, before, after in pairs:
        if after and after.status == LIVE:
            lineage = old[before].lineage if before else _lapsed_lineage(db, step, after)
            events[after] = lineage or new[after].lineage, status
    return events


def _lapsed_lineage(db: sqlite3.Connection, step: Step, entry: Entry) -> str | None:
    """The lineage of a section that was missing for a while, as from a cut-short title."""
    row = db.execute(
        f"SELECT lineage, end, digest, credit, heading FROM {SPANS} "
        "WHERE draft = ? AND title = ? AND file = ? AND end < ? ORDER BY first DESC",
        (step.draft, step.title, entry.file, step.seq),
    ).fetchone()
    if not row:
        return None
    lineage, end, digest, credit, heading = row
    is_same = digest == entry.digest or (heading, birthmark(credit)) == (
        entry.heading,
        birthmark(entry.credit) or None,
    )
    moved_on = db.execute(
        "SELECT 1 FROM span WHERE lineage = ? AND end > ?", (lineage, end)
    ).fetchone()
    title_ended = db.execute(
        "SELECT 1 FROM observation WHERE draft = ? AND title = ? AND seq >= ? AND tree = ''",
        (step.draft, step.title, end),
    ).fetchone()
    return str(lineage) if is_same and not moved_on and not title_ended else None
