"""The names of laws that the Code's text and notes state."""

import re
from typing import NamedTuple

from lawgit.model.credits import cited_laws
from lawgit.model.textform import split_section

# How well a name stands for its law, best first.
OWN, KNOWN_AS, MENTIONED, PART = range(4)

_CITED_AS = re.compile(
    r"(?:may|shall)(?: also| hereafter)? be (?:cited|known|referred to)[\w ]{0,20}? as,? "
    r"(?:the )?(?=[“‘])(.{1,600})"
)
_QUOTED_NAME = re.compile(
    r"(?:,? (?:or|and) (?:as )?(?:the )?)?[“‘]+(.+?)[.,]?(?:”|’(?![\w]| [A-Z]))"
)
_KNOWN_AS = re.compile(
    r"is (?:also )?popularly known as the [“‘]?([A-Z](?:[\w’'-]+ |[A-Z]\. ){1,20}?Act\b"
    r"(?: Amendments?)?(?:(?: of|,) \d{4})?)"
)
# Under "References in Text": "The Pond Act, referred to in text, is Pub. L. 200-3, May 2, …".
_REFERRED_TO = re.compile(
    r"The ([A-Z][^\n]{5,200}?(?:Act|\d{4})), referred to in [^\n]{1,200}?, is "
    r"(Pub\. L\. \d+-\d+(?=, [A-Z]\w+\.? \d)|act \w+\.? \d+, \d{4}, ch\. \d+(?=, \d+ Stat))"
)
_WHOLE = re.compile(r"(?i)\bthis (?:act|joint resolution)\b|^\W*(?:act|pub\. l\.)[^§]*$")
_DIVIDED = re.compile(r", (?:title|div\.) (?!I, § 1\b)\w+")


class ShortTitle(NamedTuple):
    law: str
    name: str
    rank: int


def titles_in_notes(notes: str) -> list[ShortTitle]:
    """From notes like: Pub. L. 200-3, § 1, provided that: “This Act may be cited as …”."""
    found: list[ShortTitle] = []
    source = ""
    for line in map(str.strip, notes.split("\n")):
        if referred := _REFERRED_TO.match(line):
            found += [ShortTitle(law, referred[1], MENTIONED) for law in cited_laws(referred[2])]
        if not line.startswith("“"):
            source = line[:200].partition("provided")[0].partition("“")[0]
        match = " as " in line and (_CITED_AS.search(line) or _KNOWN_AS.search(line))
        if not match or not source.startswith(("Pub. L.", "Act ", "Section ")):
            continue
        laws = cited_laws(source)[:1]
        # An appropriations Act often holds other Acts, each of which says "This Act".
        is_part = _DIVIDED.search(source.partition(", as a")[0])
        if match.re is _KNOWN_AS:
            rank = PART if is_part or "§" in source else KNOWN_AS
            found += [ShortTitle(law, match[1], rank) for law in laws]
        else:
            rank = OWN if _WHOLE.search(line[: match.start()]) and not is_part else PART
            found += [ShortTitle(law, name, rank) for law in laws for name in _names(match[1])]
    return found


def titles_in_section(stored: str) -> list[ShortTitle]:
    """From text like: This chapter may be cited as …. The law is the first in the credit."""
    _, _, body, credit = split_section(stored)
    match = _CITED_AS.search(body)
    if not match:
        return []
    # The editors write "This chapter" for "This Act", and "This subchapter" for a part of one.
    rank = KNOWN_AS if re.search(r"This (?:chapter|Act)", body[: match.start()]) else PART
    return [ShortTitle(law, n, rank) for law in cited_laws(credit)[:1] for n in _names(match[1])]


def _names(words: str) -> list[str]:
    names, position = [], 0
    while match := _QUOTED_NAME.match(words, position):
        names.append(match[1])
        position = match.end()
    return names
