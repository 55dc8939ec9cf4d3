"""What a committee itself declares: its table of earmarks, or that it has none."""

import re
from collections.abc import Sequence

from lawgit.earmarks.candidates import Listing
from lawgit.earmarks.documents import Document
from lawgit.model.typography import single_spaced

PREAMBLE_LINES = 60
SENTENCE_LINES = 4  # On each side of a line that names earmarks.

_DISCLOSURE = re.compile(
    r"(?i)\brule XLIV|clause 9\S* of rule XXI|disclosure of (?:earmarks|congressional)"
)
_EARMARKS = r"(?:congressional earmarks|congressionally directed spending)"
_NONE = re.compile(
    rf"(?i)(?:\bneither\b[^.]{{0,120}}? (?:contains?|includes?) any|not (?:contain|include) any"
    rf"|(?:contains?|includes?) no) {_EARMARKS}(?P<rest>[^.]*)"
)
_EXCEPTION = re.compile(r"(?i)that (?:were|are) not|other than|except")
_LIST_FOLLOWS = re.compile(rf"(?i)following (?:is a )?(?:list|table)[^.]{{0,120}}? {_EARMARKS}")


def disclosure_tables(document: Document, listings: Sequence[Listing]) -> set[int]:
    """The first lines of the tables in which a chamber's rules make it name every earmark."""
    found, is_inside = set(), False
    for listing in listings:
        if listing.names_sponsors and not is_inside:
            above = " ".join(document.lines[max(0, listing.line - PREAMBLE_LINES) : listing.line])
            is_inside = bool(_DISCLOSURE.search(single_spaced(above)))
        if is_inside := is_inside and listing.names_sponsors:
            found.add(listing.line)
    return found


def declares_none(document: Document) -> bool:
    """Whether it says that it holds no earmarks, and nowhere that a list of them follows."""
    lines = document.lines
    passages = [
        single_spaced(" ".join(lines[max(0, at - SENTENCE_LINES) : at + SENTENCE_LINES]))
        for at, line in enumerate(lines)
        if "earmarks" in line or "directed" in line
    ]
    if any(_LIST_FOLLOWS.search(passage) for passage in passages):
        return False
    denials = filter(None, map(_NONE.search, passages))
    return any(not _EXCEPTION.search(denial["rest"]) for denial in denials)
