"""A PDF's text layer, laid out again as fixed-width lines with its ruled lines as dashes."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from typing import Any, NamedTuple

from pypdfium2 import raw

from lawgit.errors import InputError
from lawgit.readers.office import pdf_pages

MAX_COLUMNS = 900
CELL_GAP = 0.6  # In heights of a letter. A wider gap parts two cells.

Box = tuple[float, float, float, float]


class _Run(NamedTuple):
    """Words that read on without a wide gap. `y` grows down the page as it is read."""

    y: float
    left: float
    right: float
    height: float
    text: str


class PdfText(NamedTuple):
    """`pages` has each line's page. Only in a typewriter face do columns hold from page to page."""

    lines: list[str]
    pages: list[int]
    scanned: list[int]
    is_paged: bool


def read_pdf(data: bytes) -> PdfText:
    runs: list[list[_Run]] = []
    scanned: list[int] = []
    for number, page in enumerate(pdf_pages(data), 1):
        runs.append(_page_runs(page))
        if _is_picture(page):
            scanned.append(number)
    if not any(runs):
        raise InputError("it is a scan with no text. Run OCR on it, or give govinfo's .htm.")
    everything = [run for page in runs for run in page]
    pitches = _pitches(everything)
    is_paged = pitches[len(pitches) * 9 // 10] > 1.02 * pitches[len(pitches) // 10]
    text, scale = PdfText([], [], scanned, is_paged), _scale(everything)
    for number, page_runs in enumerate(runs, 1):
        if page_runs:
            lines = list(_laid_out(page_runs, *(_scale(page_runs) if is_paged else scale)))
            text.lines.extend(lines)
            text.pages.extend([number] * len(lines))
    return text


def _is_picture(page: Any) -> bool:
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((r - left) * (t - b) for left, b, r, t in boxes) > width * height / 4)


def _upright(box: Box, turns: int) -> Box:
    """Left, top, right and bottom, for text that is turned by some right angles."""
    left, bottom, right, top = box
    return (
        (left, -top, right, -bottom),
        (-top, -right, -bottom, -left),
        (-right, bottom, -left, top),
        (bottom, left, top, right),
    )[turns]


def _page_runs(page: Any) -> list[_Run]:
    with closing(page.get_textpage()) as text:
        angles = [raw.FPDFText_GetCharAngle(text, at) for at in range(text.count_chars())]
        turns = [round(angle / (math.pi / 2)) % 4 for angle in angles]
        usual = Counter(turns).most_common(1)[0][0] if turns else 0
        runs = list(_runs(text, [at for at, turn in enumerate(turns) if turn == usual], usual))
    if not runs:
        return []
    height = median(run.height for run in runs)
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        left, top, right, bottom = _upright(path.get_bounds(), usual)
        if bottom - top < height / 3 and right - left > 4 * height:
            runs.append(_Run((top + bottom) / 2, left, right, 0, ""))
    return runs


def _runs(text: Any, indexes: list[int], turns: int) -> Iterator[_Run]:
    run, space = None, ""
    for at in indexes:
        code = raw.FPDFText_GetUnicode(text, at)
        is_hyphen = code in (2, 0xFFFE)  # As PDFium gives one at a line's end.
        letter = "-" if is_hyphen else chr(min(code, 0x10FFFF))
        if letter.isspace() or not letter.isprintable():
            space = " "
            continue
        left, top, right, bottom = _upright(text.get_charbox(at, loose=True), turns)
        y, height = (top + bottom) / 2, max(bottom - top, 1)
        # In a typewriter face a space is as wide as any letter.
        reach = max(CELL_GAP * height, 1.3 * (right - left) * (right - left < 0.7 * height))
        if run and abs(y - run.y) < height / 2 and -height < left - run.right < reach:
            run = run._replace(right=right, text=run.text + space + letter)
        else:
            if run:
                yield run
            run = _Run(y, left, right, height, letter)
        space = ""
    if run:
        yield run


def _pitches(runs: list[_Run]) -> list[float]:
    """The mean width of a letter in each longer run, narrowest first."""
    longer = [run for run in runs if len(run.text.strip(".")) > 7] or [r for r in runs if r.text]
    return sorted((run.right - run.left) / len(run.text) for run in longer)


def _scale(runs: list[_Run]) -> tuple[float, float]:
    """The margin, and a column's width: so narrow that nearly every run ends before the next."""
    margin, edge, pitches = min(r.left for r in runs), max(r.right for r in runs), _pitches(runs)
    return margin, max(pitches[len(pitches) // 20], (edge - margin) / MAX_COLUMNS, 0.1)


def _laid_out(runs: list[_Run], margin: float, pitch: float) -> Iterator[str]:
    height = median(run.height for run in runs if run.text)
    rows: list[list[_Run]] = []
    for run in sorted(runs):
        first = rows[-1][0] if rows else None
        if first and run.y - first.y < height / 2 and bool(run.text) == bool(first.text):
            rows[-1].append(run)
        else:
            rows.append([run])
    for above, row in zip([rows[0], *rows], rows, strict=False):
        if row[0].y - above[0].y > 1.9 * height and row[0].text and above[0].text:
            yield ""
        line = ""
        for run in sorted(row, key=lambda run: run.left):
            start, end = round((run.left - margin) / pitch), round((run.right - margin) / pitch)
            if not run.text:
                line = line.ljust(start).ljust(end, "-")
                continue
            if run.text[-1].isdigit() and not any(map(str.isalpha, run.text)):
                start = end - len(run.text)  # Figures line up on the right.
            line = (line and f"{line}  ").ljust(start) + run.text
        yield line
