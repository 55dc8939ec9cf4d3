"""Differences that two printings of one text have because of how each was set."""

import re
from collections import Counter

from lawgit.model.sections import Section
from lawgit.model.typography import TO_BASELINE, plain_letters
from lawgit.text.sums.finding import find_sums
from lawgit.text.sums.purposes import CELL

# Commas, colons, semicolons, parentheses and decimal points can bear meaning. Other marks, spaces
# and letter case vary with the source, as does "SEC." for "§".
_BEARS_MEANING = re.compile(r"[^\W_]+|[,;:()%]|(?<=\d)\.(?=\d)")
_SECTION_WORD = re.compile(r"(?i)\bsec\.(?= \d)")
_MAX_SCRAP = 80  # Characters in a line that may be the wrapped end of a table's cell.


def differs_only_in_typography(old: Section, new: Section) -> bool:
    """Whether the same letters, figures and telling marks follow each other in both.

    Plain text wraps a table's cells over lines, so there the words may come in another order.
    """
    if _dollars(old) != _dollars(new):
        return False
    if (
        old.heading
        and new.heading
        and "".join(_tokens(old.heading)) != "".join(_tokens(new.heading))
    ):
        return False  # But one source may print as a caption what the other has for a heading.
    before, after = _tokens(old.text), _tokens(new.text)
    if "".join(before) == "".join(after):
        return True
    return (
        CELL in old.text
        and CELL in new.text
        and Counter(before) == Counter(after)
        and _outside_tables(old) == _outside_tables(new)
        and _row_names(old) == _row_names(new)
    )


def _dollars(section: Section) -> list[object]:
    return [each.dollars for each in find_sums(section.provisions)]


def _tokens(text: str) -> list[str]:
    text = _SECTION_WORD.sub("", plain_letters(text).translate(TO_BASELINE))
    return _BEARS_MEANING.findall(text.lower())


def _outside_tables(section: Section) -> str:
    lines = (p.line for p in section.provisions if p.label or len(p.line) > _MAX_SCRAP)
    return "".join(token for line in lines if CELL not in line for token in _tokens(line))


def _row_names(section: Section) -> list[list[str]]:
    """The first word of each row that has a sum, so that a sum cannot change rows unseen."""
    return [_tokens(p.line)[:1] for p in section.provisions if CELL in p.line and "$" in p.line]
