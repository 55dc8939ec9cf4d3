"""The characters that a PDF's page shows, as PDFium gives them."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from pypdfium2 import raw

MAX_RULE_POINTS = 2.5  # The thickest line that strikes text.
STRUCK_AT = 0.12, 0.5  # Ems above the baseline. Underlines and overlines lie outside.
_MARKUP = (
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_FREETEXT,
    raw.FPDF_ANNOT_STRIKEOUT,
    raw.FPDF_ANNOT_CARET,
    raw.FPDF_ANNOT_INK,
)

Box = tuple[float, float, float, float]  # Left, bottom, right and top.


class Glyph(NamedTuple):
    """In points. `y` is its baseline, and grows up the page."""

    letter: str
    left: float
    right: float
    y: float
    size: float
    font: str
    follows_space: bool
    is_struck: bool


class Page(NamedTuple):
    """`glyphs` are upright and not white. `sideways` counts those that are turned."""

    glyphs: list[Glyph]
    bottom: float
    top: float
    sideways: int
    is_picture: bool
    is_marked_up: bool


class _Style(NamedTuple):
    font: str
    size: float
    is_upright: bool
    is_white: bool


def read_page(page: Any) -> Page:
    left, bottom, right, top = page.get_bbox()
    rules = [
        box for box in _boxes(page, raw.FPDF_PAGEOBJ_PATH) if box[3] - box[1] < MAX_RULE_POINTS
    ]
    pictured = sum((r - x) * (t - y) for x, y, r, t in _boxes(page, raw.FPDF_PAGEOBJ_IMAGE))
    with closing(page.get_textpage()) as text:
        found = list(_glyphs(text, rules))
    glyphs = [glyph for glyph in found if glyph]
    is_picture = pictured > (right - left) * (top - bottom) / 2
    return Page(glyphs, bottom, top, len(found) - len(glyphs), is_picture, _is_marked_up(page))


def _boxes(page: Any, kind: int) -> Iterator[Box]:
    """Where the objects of one kind stand on the page, through the forms that hold them."""
    for item in page.get_objects([kind]):
        box, form = item.get_bounds(), item.container
        while form:
            box, form = form.get_matrix().on_rect(*box), form.container
        yield box


def _glyphs(text: Any, rules: list[Box]) -> Iterator[Glyph | None]:
    """None stands for a character that is turned."""
    styles: dict[int, _Style] = {}
    crossing: dict[tuple[float, float], list[Box]] = {}
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    follows_space = False
    for at in range(text.count_chars()):
        letter = _letter(raw.FPDFText_GetUnicode(text, at))
        owner = None if letter.isspace() else raw.FPDFText_GetTextObject(text, at)
        if not owner:
            # PDFium's own spaces are guesses, which the gaps tell better.
            follows_space |= not raw.FPDFText_IsGenerated(text, at)
            continue
        key = ctypes.addressof(owner.contents)
        font, size, is_upright, is_white = styles.get(key) or styles.setdefault(
            key, _style(text, at)
        )
        if not is_upright:
            yield None
        elif not is_white:
            raw.FPDFText_GetCharOrigin(text, at, x, y)
            raw.FPDFText_GetLooseCharBox(text, at, box)
            if (y.value, size) not in crossing:
                low, high = (y.value + height * size for height in STRUCK_AT)
                crossing[y.value, size] = [r for r in rules if low < (r[1] + r[3]) / 2 < high]
            middle = (x.value + box.right) / 2
            is_struck = any(rule[0] <= middle <= rule[2] for rule in crossing[y.value, size])
            yield Glyph(letter, x.value, box.right, y.value, size, font, follows_space, is_struck)
        follows_space = False


def _letter(code: int) -> str:
    if code in (2, 0xAD, 0xFFFE):  # As PDFium gives a hyphen at a line's end.
        return "-"
    letter = chr(min(code, sys.maxunicode))
    return sys.intern(letter) if letter.isprintable() or letter.isspace() else "\ufffd"


def _style(text: Any, at: int) -> _Style:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    colour = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetMatrix(text, at, matrix)
    raw.FPDFText_GetFontInfo(text, at, name, len(name), None)
    raw.FPDFText_GetFillColor(text, at, *colour)
    return _Style(
        font=sys.intern(name.value.decode("latin-1")),
        size=round(abs(raw.FPDFText_GetFontSize(text, at) * matrix.d), 1),
        is_upright=abs(matrix.b) < matrix.a / 10,
        is_white=all(part.value > 250 for part in colour[:3]),
    )


def _is_marked_up(page: Any) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return not kinds.isdisjoint(_MARKUP)
