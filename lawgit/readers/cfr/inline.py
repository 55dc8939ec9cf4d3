"""The inline markup of both formats as plain characters. Only italics are kept, between marks."""

import re

from lxml import etree

from lawgit.model.typography import IMAGE, lowered, raised, single_spaced
from lawgit.readers.inline import POWER_BASE
from lawgit.readers.markup import Element

# Brackets that no regulation uses.
ITALIC, ROMAN = "⦃", "⦄"
_ITALIC_TYPES = {"03", "7462", "0714"}
_RAISED_TYPES, _LOWERED_TYPES = {"51", "53"}, {"52", "54"}
_ITALICS, _RAISED, _LOWERED = ("I", "em"), ("SU", "sup"), ("sub",)
_SPELLED = {"STARS": " * * * ", "GID": IMAGE, "MID": IMAGE, "img": IMAGE, "br": " "}
_MARKUP = ("E", "FR", *_ITALICS, *_RAISED, *_LOWERED, *_SPELLED)
_SILENT = ("PRTPAGE", "FTREF", "AC", "B", "strong", "a", "span")
_BLOCKS = ("STARS", "GID", "MID", "img")  # These can also stand between paragraphs.


def flatten(root: Element) -> None:
    for mark in root.iter(*_MARKUP):
        tag, kind = mark.tag, mark.get("T")
        if kind in _ITALIC_TYPES or tag in _ITALICS:
            mark.text = ITALIC + (mark.text or "")
            mark.tail = ROMAN + (mark.tail or "")
        elif tag in _SPELLED:
            mark.text = _SPELLED[tag]
        elif tag == "FR":
            mark.text = f" {mark.text or ''}"  # Or 1 3/32 would read 13/32.
        elif kind in _RAISED_TYPES or tag in _RAISED:
            _raise(mark)
        elif kind in _LOWERED_TYPES or tag in _LOWERED:
            is_after_digit = _close_up(mark)[-1:].isdigit()
            mark.text = lowered(mark.text or "") if is_after_digit else mark.text
    etree.strip_tags(root, *_SILENT, *(tag for tag in _MARKUP if tag not in _BLOCKS))


def marked_text(element: Element) -> str:
    """With its italics. Inside a paragraph or a cell, each child starts a line."""
    text = (" ".join(element.itertext()) if len(element) else element.text or "").strip()
    is_tidy = text.isprintable() and "  " not in text  # Most are, and this is the quicker.
    return text if is_tidy else single_spaced(text)


def plain_text(element: Element | None) -> str:
    return "" if element is None else unmarked(marked_text(element))


def unmarked(text: str) -> str:
    if ITALIC not in text and ROMAN not in text:
        return text
    return text.replace(ITALIC, "").replace(ROMAN, "").replace("  ", " ").strip()


def _raise(mark: Element) -> None:
    """The formats space a superscript differently. A power is closed up; a note's mark is not."""
    text, before = raised(mark.text or ""), _close_up(mark)
    is_number = bool(re.match(r"[\d*]", mark.text or ""))
    is_note = is_number and not POWER_BASE.search(before.rstrip(ROMAN)[-10:])
    mark.text = f" {text}" if is_note else text
    if not before:  # It opens its note.
        mark.text += " "


def _close_up(mark: Element) -> str:
    """Take away the space before an element, and return the text there."""
    previous, parent = mark.getprevious(), mark.getparent()
    if previous is None:
        parent.text = (parent.text or "").rstrip()
        return str(parent.text)
    previous.tail = (previous.tail or "").rstrip()
    return f"{previous.text or ''}{previous.tail}"
