"""What the index keeps of each text. These run in workers."""

import re
from typing import Any

from lawgit.model.bills import printed_counts, short_title
from lawgit.model.counts import Counts, count, digest, plain_words, spaced_words
from lawgit.model.sections import LIVE, stub_status
from lawgit.model.textform import split_section, under_heading
from lawgit.store.git.batches import Texts
from lawgit.text.short_titles import ShortTitle, titles_in_notes, titles_in_section


def measure_sections(texts: Texts) -> list[tuple[tuple[Any, ...], str, list[ShortTitle]]]:
    """For each blob, its row in `text`, the words to search and the laws that it names."""
    rows = []
    for blob, text in texts:
        number, heading, body, credit = split_section(text)
        status = LIVE if body else stub_status(heading) or LIVE
        body_words = spaced_words(body).decode()
        counts = count(f"{heading}\n{body}" if status == LIVE else "")
        words = f"{spaced_words(heading).decode()} {body_words}" if status == LIVE else ""
        row = (
            blob,
            number,
            heading,
            status,
            digest([body_words.replace(" ", "")]),
            credit,
            counts.conditionals,
        )
        is_naming = "may be cited as" in body or "short title" in heading.lower()
        rows.append((row + _columns(counts), words, titles_in_section(text) if is_naming else []))
    return rows


def measure_histories(texts: Texts) -> list[tuple[str, str, list[ShortTitle]]]:
    """For each blob of notes, the words that its section may once have had, and the laws named."""
    rows = []
    for blob, notes in texts:
        words = set(plain_words("".join(under_heading(notes, "Amendments?|Change of Name"))))
        rows.append((blob, " ".join(words), titles_in_notes(notes)))
    return rows


def measure_notes(texts: Texts) -> list[tuple[str, str]]:
    return [(blob, spaced_words(notes).decode()) for blob, notes in texts]


def measure_bills(texts: Texts) -> list[tuple[Any, ...]]:
    """For each `tree:file`, its row in `bill_text`."""
    rows = []
    for name, text in texts:
        tree = name.partition(":")[0]
        sections = len(re.findall(r"(?m)\n(?:SEC\. |¶(?! Preamble$))", f"\n{text}"))
        rows.append((tree, short_title(text), sections, *_columns(printed_counts(text))))
    return rows


def _columns(counts: Counts) -> tuple[int, ...]:
    return counts.words, counts.provisos, *counts.by_term
