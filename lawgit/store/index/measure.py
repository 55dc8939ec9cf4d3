"""What the index keeps of each text. These run in workers, which read their own blobs."""

import re
from typing import Any

from lawgit.model.bills import printed_counts, short_title
from lawgit.model.counts import Counts, count, digest, plain_words
from lawgit.model.sections import LIVE, stub_status
from lawgit.model.textform import split_section, under_heading
from lawgit.store.git.layout import BILL_FILE
from lawgit.store.git.process import Objects
from lawgit.text.short_titles import ShortTitle, titles_in_notes, titles_in_section

Job = tuple[str, list[str]]  # A git folder and the objects to measure.


def measure_sections(job: Job) -> list[tuple[tuple[Any, ...], str, list[ShortTitle]]]:
    """For each blob, its row in `text`, the words to search and the laws that it names."""
    objects, rows = Objects(job[0]), []
    for blob, text in objects.texts(job[1]):
        number, heading, body, credit = split_section(text)
        status = LIVE if body else stub_status(heading) or LIVE
        body_words = plain_words(body)
        counted = f"{heading}\n{body}" if status == LIVE else ""
        words = "  ".join(plain_words(heading) + body_words) if counted else ""
        counts = count(counted, words)
        row = blob, number, heading, status, digest(body_words), credit, counts.conditionals
        is_naming = "may be cited as" in body or "short title" in heading.lower()
        rows.append((row + _columns(counts), words, titles_in_section(text) if is_naming else []))
    return rows


def measure_histories(job: Job) -> list[tuple[str, str, list[ShortTitle]]]:
    """For each blob of notes, the words that its section may once have had, and the laws named."""
    objects, rows = Objects(job[0]), []
    for blob, notes in objects.texts(job[1]):
        words = set(plain_words("".join(under_heading(notes, "Amendments?|Change of Name"))))
        rows.append((blob, " ".join(words), titles_in_notes(notes)))
    return rows


def measure_notes(job: Job) -> list[tuple[str, str]]:
    objects = Objects(job[0])
    return [(blob, " ".join(plain_words(objects.text(blob)))) for blob in job[1]]


def measure_bills(job: Job) -> list[tuple[Any, ...]]:
    """For each tree, its row in `bill_text`."""
    objects, rows = Objects(job[0]), []
    for tree in job[1]:
        text = objects.text(f"{tree}:{BILL_FILE}")
        sections = len(re.findall(r"(?m)^(?:SEC\. |¶(?! Preamble$))", text))
        rows.append((tree, short_title(text), sections, *_columns(printed_counts(text))))
    return rows


def _columns(counts: Counts) -> tuple[int, ...]:
    return counts.words, counts.provisos, *counts.by_term
