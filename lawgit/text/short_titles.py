"""The names of laws that the Code's text and notes state."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.credits import cited_laws, read_origin, read_place
from lawgit.model.textform import split_section

# How well a name stands for its law, best first. An alias is only said to mean it, in passing.
OWN, KNOWN_AS, MENTIONED, PART, ALIAS = range(5)

# Left to be compiled on first use: most commands only read the names that were found.
_CITED_AS = (
    r"(?:may|shall)(?: also| hereafter)? be (?:cited|known|referred to)[\w ]{0,20}? as,? "
    r"(?:the )?(?=[“‘])(.{1,600})"
)
_QUOTED_NAME = re.compile(
    r"(?:,? (?:or|and) (?:as )?(?:the )?)?[“‘]+(.+?)[.,]?(?:”|’(?![\w]| [A-Z]))"
)
_KNOWN_AS = (
    r"is (?:also )?popularly known as the [“‘]?([A-Z](?:[\w’'-]+ |[A-Z]\. ){1,20}?Act\b"
    r"(?: Amendments?)?(?:(?: of|,) \d{4})?)"
)
# Under "References in Text": "The Pond Act, referred to in text, is Pub. L. 200-3, May 2, …".
_REFERRED_TO = (
    r"The ([A-Z][^\n]{5,200}?(?:Act|\d{4})), referred to in [^\n]{1,200}?, is "
    r"(Pub\. L\. \d+-\d+(?=, [A-Z]\w+\.? \d)|act \w+\.? \d+, \d{4}, ch\. \d+(?=, \d+ Stat))"
)
_NAME = r"[A-Z](?:[\w’'().&-]+,? ){1,25}?(?:Act|Law)\b(?:(?: of|,| for Fiscal Year) \d{4})?"
_A_LAW = (
    r"(?P<place>(?:(?:subtitle|titles?|div\.|division|subdiv\.|part|section) [^,]{1,40}? of )*)"
    r"(?P<law>Pub\. L\. \d+-\d+|[Aa]ct \w+\.? \d+, \d{4}, ch\. \d+)"
)
# The same note in its other forms: "…, is title II of Pub. L. 200-3", "…, means act May 2, …".
_SAID_TO_BE = (
    r"(?:The (?:date of (?:the )?enactment of the )?)?"
    r"(?P<name>(?!Th(?:is|at|e) |S(?:uch|aid|ection|ubs|ubt)|Act |Title |Part )[A-Z][^“]{3,200}?"
    r"(?:Act|Law|\d{4}))(?:, as amended)?(?: [(\[][^()]*[)\]])?, referred to in .{1,200}?, "
    r"(?:is|was|(?:probably )?means) (?:the date of (?:the )?enactment of )?"
    rf"(?:the [A-Z][^,]{{3,150}}, (?:which is )?)?{_A_LAW}(?P<after>.*)"
)
# "…, meaning act May 2, 1935, ch. 7, 49 Stat. 9, known as the Pond Act and also as the …".
_ALSO_KNOWN = (
    rf"(?:is|meaning|means|to) {_A_LAW}(?P<after>(?:(?!, which)[^“;]){{0,160}}?), "
    rf"(?:\w+ )?known as the [“‘]?(?P<name>{_NAME})"
    rf"(?:[”’]?,? (?:and|or) (?:also )?(?:as )?the [“‘]?(?P<other>{_NAME}))?"
)
_ENACTED_AS = rf"Section was enacted as part of the ({_NAME}), (?:and not|also known)"
_UNQUOTED = rf"may be cited as the ({_NAME})\.”"
_PLACE_KNOWN_AS = (
    r"This (section|(?:sub)?chapter) is (?:also )?popularly known as the [“‘]?([A-Z][^”’.(]+)"
)
_WHOLE = r"(?i)\bthis (?:act|joint resolution)\b|^\W*(?:act|pub\. l\.)[^§]*$"
_DIVIDED = r", (?:title|div\.) (?!I, § 1\b)\w+"


class ShortTitle(NamedTuple):
    """A name of a law, or of only its `levels` (`division A, title II`) or its `sections`.

    Some notes name the section or chapter that they stand under, or the law of its credit. Such a
    name has no `law`, and its `place` says which it is.
    """

    law: str
    name: str
    rank: int
    levels: str = ""
    sections: str = ""
    place: str = ""


def titles_in_notes(notes: str) -> list[ShortTitle]:
    found: list[ShortTitle] = []
    source = ""
    for line in map(str.strip, notes.split("\n")):
        if not line.startswith("“"):
            source = line[:200].partition("provided")[0].partition("“")[0]
        if ", referred to in " in line:
            found += _referred_to(line)
        if " as " not in line:
            continue
        if source.startswith(("Pub. L.", "Act ", "Section ")):
            found += _enacted_by(source, line)
        if place := re.match(_PLACE_KNOWN_AS, line):
            found.append(ShortTitle("", place[2].strip(), ALIAS, place=place[1]))
        if (enacted := re.match(_ENACTED_AS, line)) and " as " not in enacted[1]:
            found.append(ShortTitle("", enacted[1], ALIAS, place="credit"))
    return found


def titles_in_section(stored: str) -> list[ShortTitle]:
    """From text like: This chapter may be cited as …. The law is the first in the credit."""
    _, heading, body, credit = split_section(stored)
    match = re.search(_CITED_AS, body)
    if not match:
        return []
    # The editors write "This chapter" for "This Act", and "This subchapter" for a part of one.
    subject, origin = body[: match.start()], read_origin(credit)
    rank = KNOWN_AS if re.search(r"This (?:chapter|Act)", subject) else PART
    if "short title" not in heading.lower():
        rank = ALIAS
    levels = origin.levels if "This subchapter" in subject else containers(origin.levels)
    sections = origin.section if "This section" in subject[-20:] else ""
    return [
        ShortTitle(str(law), name, rank, ", ".join(levels), sections)
        for law in cited_laws(credit)[:1]
        for name in _names(match[1])
    ]


def _enacted_by(source: str, line: str) -> Iterator[ShortTitle]:
    """From a note like: Pub. L. 200-3, § 1, provided that: “This Act may be cited as …”."""
    match = re.search(_CITED_AS, line) or re.search(_KNOWN_AS, line) or re.search(_UNQUOTED, line)
    if not match:
        return
    subject = line[: match.start()]
    # An appropriations Act often holds other Acts, each of which says "This Act".
    is_part = re.search(_DIVIDED, source.partition(", as a")[0])
    if match.re.pattern == _KNOWN_AS:
        names, rank = [match[1]], PART if is_part or "§" in source else KNOWN_AS
    elif match.re.pattern == _UNQUOTED:
        names, rank = [match[1]], ALIAS
    else:
        names, rank = _names(match[1]), OWN if re.search(_WHOLE, subject) and not is_part else PART
    origin = read_origin(source.removeprefix("Act "))
    unit = re.findall(r"(?i)\bthis (act|title|subtitle|part|section)\b", subject.rpartition("“")[2])
    levels = origin.levels if unit[:1] not in ([], ["Act"]) else containers(origin.levels)
    sections = origin.section if unit[:1] == ["section"] else ""
    for law in cited_laws(source)[:1]:
        yield from (ShortTitle(str(law), name, rank, ", ".join(levels), sections) for name in names)


def _referred_to(line: str) -> Iterator[ShortTitle]:
    if plain := re.match(_REFERRED_TO, line):
        yield from (ShortTitle(str(law), plain[1], MENTIONED) for law in cited_laws(plain[2]))
    elif said := re.match(_SAID_TO_BE, line):
        yield from _aliases(said, said["name"])
    if "known as" in line and (known := re.search(_ALSO_KNOWN, line)):
        yield from _aliases(known, known["name"], known["other"])


def _aliases(match: re.Match[str], *names: str | None) -> Iterator[ShortTitle]:
    """The part of the law stands before it, as in "title II of", or after: ", title II"."""
    before = ", ".join(reversed(match["place"].replace("section ", "§ ").split(" of ")))
    after = re.split(
        r", (?:[A-Z]\w+\.? \d+, \d{4}|\d+A? Stat\.|as |which)|\. [A-Z]\w", match["after"]
    )[0]
    levels, sections, _ = read_place(re.sub(r" \(§.*?\)", "", before + after))
    span = re.search(r"\(§§ (\w+)-(\w+)\)", match["place"])
    scope = ", ".join(levels), " to ".join(span.groups()) if span else ", ".join(sections)
    for law in cited_laws(match["law"]):
        yield from (
            ShortTitle(str(law), name, ALIAS, *scope)
            for name in names
            if name and " as " not in name
        )


def containers(levels: tuple[str, ...]) -> tuple[str, ...]:
    """Where "this Act" is one of several in a law: its division, or the section that enacts it."""
    last = max((i for i, level in enumerate(levels) if not level.startswith("title")), default=-1)
    return levels[: last + 1]


def _names(words: str) -> list[str]:
    names, position = [], 0
    while match := _QUOTED_NAME.match(words, position):
        names.append(match[1])
        position = match.end()
    return names
