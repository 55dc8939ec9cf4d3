"""Inline markup as plain characters: breaks, powers, fractions, images and footnote marks."""

import re
from collections.abc import Collection

from lawgit.model.typography import IMAGE, lowered, raised
from lawgit.readers.markup import Element, drop, local_name, text_of

_BREAKS = ("br", "linebreak", "pagebreak", "leader")
_IMAGES = ("img", "graphic")
_RAISED, _LOWERED = ("sup", "superscript"), ("sub", "subscript")
_MARKUP = [f"{{*}}{name}" for name in (*_BREAKS, *_IMAGES, *_RAISED, *_LOWERED, "fraction")]
# What takes a power even in a section that has a footnote of the same number.
POWER_BASE = re.compile(
    r"(?:\b(?:[cmk]m|ft|in|yd|mi|sec|feet|inch|meters?|10)|(?<![\d(])\b[A-Za-z])$"
)


def flatten_inline(element: Element, footnotes: Collection[str] | None = None) -> None:
    """`footnotes` are the numbers of the editors' footnotes here; a bill has none to tell apart."""
    marks = list(element.iter(*_MARKUP))
    openers = set(filter(_opens_note, marks))
    table_notes = set(map(text_of, openers))
    for mark in marks:
        name, text = local_name(mark.tag), text_of(mark)
        if name in _BREAKS:
            drop(mark, f" {text} " if text else " ")
        elif name in _IMAGES:
            drop(mark, f" {IMAGE} ")
        elif name == "fraction" or (name in _RAISED and _is_numerator(mark)):
            _respell(mark, f" {text}")  # Or 1 3/32 would read 13/32.
        elif name in _LOWERED:
            _respell(mark, lowered(text) if _text_before(mark)[-1:].isdigit() else text)
        elif (
            footnotes is not None
            and mark not in openers
            and _is_editors_mark(mark, footnotes, table_notes)
        ):
            drop(mark)
        else:
            _respell(mark, raised(text))


def _respell(mark: Element, text: str) -> None:
    """Put other characters in a mark's place, keeping the spaces around them."""
    source = "".join(mark.itertext())
    drop(mark, re.sub(r"\S(?:.*\S)?", lambda _: text, source, flags=re.DOTALL))


def _is_numerator(mark: Element) -> bool:
    """A plain slash makes a fraction only before a lowered denominator: 10⁶/4 is a power."""
    tail = mark.tail or ""
    return (tail.startswith("⁄") or tail == "/") and text_of(mark).isdigit()


def _opens_note(mark: Element) -> bool:
    """A table's own notes are part of the law, and open with their mark."""
    parent, previous = mark.getparent(), mark.getprevious()
    if local_name(mark.tag) not in _RAISED or not (mark.tail or "").strip():
        return False
    if previous is not None:
        return local_name(previous.tag) in _BREAKS and not (previous.tail or "").strip()
    return local_name(parent.tag) in ("p", "td", "div") and not (parent.text or "").strip()


def _is_editors_mark(
    mark: Element, footnotes: Collection[str], table_notes: Collection[str]
) -> bool:
    """The second use of a footnote's mark is set like a power."""
    number, before = text_of(mark), _text_before(mark)
    if not re.fullmatch(r"[\d, ]*", number):
        return False
    if mark.find("{*}a") is not None:
        return True
    is_in_table = next(mark.iterancestors("{*}table"), None) is not None
    if number in footnotes and not (is_in_table and number in table_notes):
        return number == "1" or not POWER_BASE.search(before[-10:])
    is_power = re.match(r"[^\W_]|[)\]−]", before[-1:])
    is_isotope = re.match(r"[A-Z][a-z]?\b", mark.tail or "") and len(number) > 1
    return not (is_power or is_isotope or is_in_table or number in table_notes)


def _text_before(element: Element) -> str:
    """The nearest text before an element, within its paragraph."""
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return str(previous.tail or "".join(previous.itertext()) or " ")
    if parent.text or local_name(parent.tag) not in ("i", "b", "em", "span", "inline"):
        return str(parent.text or "")
    return _text_before(parent)
