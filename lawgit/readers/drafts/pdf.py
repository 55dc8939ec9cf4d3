"""The printed lines of a PDF, from where its characters stand and how large they are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.model.typography import SUPERSCRIPTS, TO_BASELINE, raised
from lawgit.readers.drafts.margins import is_running_head, stated_stage
from lawgit.readers.drafts.paragraphs import Line, Printed
from lawgit.readers.drafts.pdf_glyphs import Glyph, Page, read_page
from lawgit.readers.office import pdf_pages
from lawgit.rows import listed

# Distances are in ems of the type at hand, unless they are in points.
SAME_LINE = 0.55
WORD_GAP = 0.2
CELL_GAP = 3
PARAGRAPH_GAP = 1.25  # Of the usual step from one line to the next.
SMALL_TYPE = 0.87  # Of the type beside it: small capitals and superscripts.
MARGIN_POINTS = 72  # Running heads stand this near the top or the bottom of the page.
POINTS_A_LETTER = 6
STAMP_GLYPHS = 200  # A scan may carry this many characters of a stamp or a page number.
ENDORSEMENT_GLYPHS = 800  # A bill's back has this many, set sideways.
_SLIP_LAW = re.compile(r"PUBLIC LAW \d+.\d+—.*\d STAT\. \d|\d STAT\. \d+ (?:\| )?PUBLIC LAW \d")
_OPENING = re.compile(r"(?i)\W*(?:sec\w*\.? )?\w{0,6}[.)]?")
_FRACTION = re.compile(f"([{SUPERSCRIPTS}]+)[⁄/]")


class _Row(NamedTuple):
    """The words that share a baseline."""

    page: int
    y: float
    is_in_margin: bool
    words: list[list[Glyph]]

    @property
    def text(self) -> str:
        return " ".join(map(_spelled, self.words))


def read_pdf(data: bytes) -> Printed:
    pages = [read_page(page) for page in pdf_pages(data)]
    warnings = _checked(pages)
    rows = [row for number, page in enumerate(pages, 1) for row in _rows(page, number)]
    if any(_SLIP_LAW.search(row.text.upper()) for row in rows[:5]):
        raise InputError(
            "it is a slip law, whose margin notes run into its text. Give the law's name or XML."
        )
    stage = stated_stage(row.text for row in rows if row.is_in_margin)
    rows = _without_line_numbers(_without_running_heads(rows, len(pages)))
    lines = list(_lines(rows))
    if any(" | " in line.text for line in lines[20:]):
        warnings.append("it has a table or columns, whose cells are read line by line")
    has_struck_text = any(glyph.is_struck for page in pages for glyph in page.glyphs)
    return Printed(lines, "pdf", warnings, stage, has_struck_text)


def _checked(pages: list[Page]) -> list[str]:
    """Warnings of what cannot be read, or an error if that is everything."""
    unread = [p.is_picture and len(p.glyphs) < STAMP_GLYPHS for p in pages]
    if all(is_unread or not page.glyphs for is_unread, page in zip(unread, pages, strict=True)):
        if any(page.sideways > STAMP_GLYPHS for page in pages):
            raise InputError("its text is set sideways. Print it to PDF again, upright.")
        raise InputError(
            "it is a scan: its pages have no text layer. Get the original, or run OCR on it."
        )
    letters = "".join(glyph.letter for page in pages[:20] for glyph in page.glyphs)
    if 4 * letters.count("\ufffd") > len(letters):
        raise InputError("its fonts do not say which letters they draw. Get the original.")
    troubles = {
        "scanned with no text layer, and not read": unread,
        "scanned, so the words are those that OCR found": [
            p.is_picture and len(p.glyphs) >= STAMP_GLYPHS for p in pages
        ],
        "text that is set sideways is not read": [p.sideways > ENDORSEMENT_GLYPHS for p in pages],
        "a reviewer's marks and comments are not read": [p.is_marked_up for p in pages],
    }
    return [
        f"page {listed(number for number, flag in enumerate(flags, 1) if flag)}: {trouble}"
        for trouble, flags in troubles.items()
        if any(flags)
    ]


def _rows(page: Page, number: int) -> Iterator[_Row]:
    """From the top down. The order in which a PDF draws its text says nothing."""
    baselines: list[list[Glyph]] = []
    for glyph in sorted(page.glyphs, key=lambda glyph: -glyph.y):
        first = baselines[-1][0] if baselines else None
        if first and first.y - glyph.y < SAME_LINE * min(first.size, glyph.size) + 1:
            baselines[-1].append(glyph)
        else:
            baselines.append([glyph])
    for glyphs in baselines:
        words: list[list[Glyph]] = []
        for glyph in sorted(glyphs, key=lambda glyph: glyph.left):
            before = words[-1][-1] if words else None
            is_close = before and glyph.left - before.right < WORD_GAP * glyph.size
            if is_close and not glyph.follows_space:
                words[-1].append(glyph)
            else:
                words.append([glyph])
        y = glyphs[-1].y
        yield _Row(number, y, not page.bottom + MARGIN_POINTS < y < page.top - MARGIN_POINTS, words)


def _spelled(word: list[Glyph]) -> str:
    return "".join(glyph.letter for glyph in word)


def _without_running_heads(rows: list[_Row], pages: int) -> list[_Row]:
    """Without the heads and feet that printers use, and any that recur in the margins."""

    def pattern(row: _Row) -> tuple[int, str]:
        return round(row.y), re.sub(r"\d+", "0", row.text)

    counts = Counter(pattern(row) for row in rows if row.is_in_margin)
    kept = []
    for _, group in groupby(rows, lambda row: row.page):
        page = [
            row
            for row in group
            if not is_running_head(row.text)
            and not (row.is_in_margin and counts[pattern(row)] >= max(2, pages / 3))
        ]
        for end in (0, -1):
            if page and page[end].is_in_margin and page[end].text.isdigit():
                del page[end]
        kept += page
    return kept


def _without_line_numbers(rows: list[_Row]) -> list[_Row]:
    """Line numbers stand in a column left of the text, and count up in even steps."""
    numbers = [row.words[0] for row in rows if _spelled(row.words[0]).isdecimal()]
    lefts = sorted(
        words[0][0].left
        for row in rows
        if (words := row.words[_spelled(row.words[0]).isdecimal() :])
    )
    columns = defaultdict(list)
    for word in numbers:
        if lefts and word[-1].right < lefts[len(lefts) // 4] and len(word) < 7:
            columns[round(word[-1].right / 4)].append(word)
    edge = max((c[0][-1].right for c in columns.values() if _counts_up(c)), default=0)
    stripped = (
        row._replace(words=row.words[1:])
        if _spelled(row.words[0]).isdecimal() and row.words[0][0].left < edge
        else row
        for row in rows
    )
    return [row for row in stripped if row.words]


def _counts_up(column: list[list[Glyph]]) -> bool:
    steps = Counter(b - a for a, b in pairwise(int(_spelled(word)) for word in column))
    return 2 * max(steps[1], steps[2], steps[5], steps[10]) >= max(steps.total(), 1)


def _lines(rows: list[_Row]) -> Iterator[Line]:
    if not rows:
        return
    small_capitals = _small_capitals(rows)
    rights = sorted(row.words[-1][-1].right for row in rows)
    # A few lines may overrun, but a short text has only its longest line to go by.
    margin = rights[-1 - len(rights) // 20]
    steps = Counter(round(a.y - b.y) for a, b in pairwise(rows) if a.page == b.page)
    leading = max(steps, key=steps.__getitem__, default=0)
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        words = [live for word in row.words if (live := [g for g in word if not g.is_struck])]
        size = max(glyph.size for word in row.words for glyph in word)
        wanted = below.words[0][-1].right - below.words[0][0].left if below else 0
        is_short = margin - row.words[-1][-1].right > wanted + size / 2
        if below and below.page == row.page and row.y - below.y > PARAGRAPH_GAP * leading:
            is_short = True
        if words:
            text = _text(row, words, size, small_capitals)
            yield Line(text, row.words[0][0].left / POINTS_A_LETTER, is_short)


def _small_capitals(rows: list[_Row]) -> set[tuple[str, float]]:
    """The fonts and sizes of capitals that run on from a larger one."""
    return {
        (second.font, second.size)
        for row in rows
        for word in row.words
        for first, second in pairwise(word)
        if first.letter.isupper()
        and second.letter.isupper()
        and second.size < SMALL_TYPE * first.size
        and abs(first.y - second.y) < 1
    }


def _text(
    row: _Row, words: list[list[Glyph]], size: float, small_capitals: set[tuple[str, float]]
) -> str:
    glyphs = [glyph for word in words for glyph in word]
    lowered = small_capitals - {(g.font, g.size) for g in glyphs if g.letter.islower()}

    def letter(glyph: Glyph) -> str:
        if glyph.size < SMALL_TYPE * size and glyph.y - row.y > size / 5 and glyph.letter.isdigit():
            return raised(glyph.letter)
        return glyph.letter.lower() if (glyph.font, glyph.size) in lowered else glyph.letter

    gaps = [after[0].left - before[-1].right for before, after in pairwise(row.words)]
    is_whole = len(words) == len(row.words)
    text = "".join(map(letter, words[0]))
    for word, gap in zip(words[1:], gaps, strict=False):
        # A justified line has even gaps, and a tab may follow a label or a section's number.
        is_wide = gap > CELL_GAP * size and (gap > 2 * min(gaps) or gap > 3 * CELL_GAP * size)
        is_cell = is_whole and is_wide and not _OPENING.fullmatch(text)
        text += (" | " if is_cell else " ") + "".join(map(letter, word))
    if len(glyphs) < sum(map(len, row.words)):  # The space beside a struck word was struck too.
        text = re.sub(r"(?<=[“‘(]) | (?=[”’),;.])", "", text)
    return _FRACTION.sub(lambda found: f" {found[1].translate(TO_BASELINE)}/", text).strip()
