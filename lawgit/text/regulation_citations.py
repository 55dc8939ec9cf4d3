"""Finding the citations that regulations make, and those that statutes make of regulations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.parts import PART_NUMBER, SECTION_NUMBER, part_number
from lawgit.model.sections import Section, provision_paths
from lawgit.text.citations import (
    AFTER_LIST,
    RANGE,
    SECTION,
    THIS_TITLE,
    Citation,
    Cited,
    cited,
    find_citations,
    listed_sections,
)

PART = "part"
# A citation's `title` is one of the US Code, or opens with one of these: `cfr12`, `act:FDI Act`.
# Alone, the first stands for the citing section's own title.
OF_CFR, OF_ACT = "cfr", "act:"

_LABELS = r"(?: ?\(\w{1,5}\))"
_JOINER = r"(?:,? (?:and/or|and|or|through|to) |, |[-—])"
_ITEM = re.compile(
    rf"(?P<number>{SECTION_NUMBER})(?!\w|\.\d|%| percent)(?P<path>{_LABELS}*+)"
    rf"(?:{_JOINER}{_LABELS}++)*+"
)
_NEXT_ITEM = re.compile(rf"(?: \([^()]{{9,200}}\))?(?P<joiner>{_JOINER})(?:§ )?(?=\d)")
_PART = re.compile(r"(?P<number>\d{1,5}[a-z]?(?:-\d\d?(?!\d))?)(?!\w|\.\d|,\d{3}| (?:CFR|U\.S))")
_CFR = r"(?:CFR|C\.F\.R\.|(?:of the )?Code of Federal Regulations)"
_TITLE_FIRST = re.compile(
    rf"\b(?:[Tt]itle )?(?P<title>[1-9]\d?),? {_CFR},? ?(?:[Cc]h(?:apter|\.) [IVXLC]+,? )?"
    r"(?:(?P<part>[Pp]arts? |pt\. )|§§? ?|[Ss]ections? )?(?=\d)(?!\d{4}(?:-\d+)? Comp)"
)
_TITLE_LAST = re.compile(
    r"(?:§§?|\b(?P<word>[Ss]ections?|[Ss]ecs?\.)|\b(?P<part>[Pp]arts?)) (?=\d)"
)
_OWNER = re.compile(
    r"(?:,? \(?subparts? [A-Z]{1,4}(?:(?:,| and| or|, and) [A-Z]{1,4})*\)?,?| \([^()]{9,200}\))?"
    r",? (?:of|in) (?:(?:sub)?(?:chapter|part) \w+ of )*"
    rf"(?:(?P<this>this (?:(?:sub)?(?:part|chapter|title))|these (?:regulations|rules))"
    rf"|(?:[Tt]itle )?(?P<title>[1-9]\d?),? {_CFR}|(?P<foreign>the [A-Z]|[A-Z]{{2}}|[Tt]itle \d"
    r"|(?:this )?[Aa]ppendix|that |such ))"
)
_ACT = (
    r"(?:[A-Z][\w’&.-]*,? (?:(?:and|of|for|in|on|to|the|with|&) ){0,2}){1,12}?"
    r"(?:Act|Revenue Code)(?: of \d{4})?"
)
_ALIAS = r"(?:(?:[A-Z0-9][\w&.-]* ){0,2}[Aa]ct|Code|[A-Z][A-Z&]{2,6})"
_SECTION_WORD = re.compile(r"ection(?<=\b[Ss]ection)(?P<plural>s)? (?=\d)")
_OF_ACT = re.compile(
    rf"{AFTER_LIST},? of (?:title \w+ of )?(?:the )?(?P<act>{_ACT}|{_ALIAS}(?! of [A-Z\d]))\b"
)
_CODIFIED = re.compile(r"(?:, as amended)?,? [(\[]?(?:codified at )?\d\d? U\.? ?S\.? ?C")
_DEFINED = re.compile(
    rf"^(?:\(\w+\) )?(?:[^.]{{1,20}}\. )?(?:(?:The )?(?:term |word )?|the )“?(?:The |the )?"
    rf"(?P<alias>{_ALIAS}),?”?(?: or [^.]{{1,20}}?)?,? (?:shall )?(?:means?|refers? to|is) "
    rf"(?:[Tt]itle \w+ of )?the (?P<act>{_ACT})"
)
_SHORTENED = re.compile(
    rf"\bthe (?P<act>{_ACT})(?:,? as amended,?)?(?: \(\d[^()]{{1,60}}\))? "
    rf"\((?:hereinafter,? (?:referred to as |called )?)?“?(?:the )?“?(?P<alias>{_ALIAS})”?\)"
)


class ActName(NamedTuple):
    """A text says that `alias`, which is in lower case, stands for an Act."""

    alias: str
    name: str


def regulation_citations(section: Section) -> list[Cited]:
    """Those of a section of the CFR: of regulations, of the US Code, and of Acts' sections."""
    part, found = part_number(section.number), []
    for path, line in _lines(section):
        citations = find_in_regulation(line, part)
        found += [cited(each, path, line) for each in citations]
    return found


def citations_of_regulations(section: Section) -> list[Cited]:
    """Those that a statute makes, which name the CFR and its title."""
    lines = _lines(section)
    return [cited(each, path, line) for path, line in lines for each in find_in_statute(line)]


def find_in_statute(text: str) -> list[Citation]:
    return [each for each in _of_regulations(text, "") if each.title != OF_CFR]


def find_in_regulation(text: str, part: str) -> list[Citation]:
    """In the order of the text."""
    found = list(_of_regulations(text, part))
    if "ection" in text or "U.S" in text or "USC" in text:
        # Typesetters take the 1 of "1831p-1" for a letter.
        mended = re.sub(r"(?<=\d[a-z])-l\b", "-1", text) if "-l" in text else text
        found += [each for each in find_citations(mended) if each.title != THIS_TITLE]
        found += _of_acts(text)
    return sorted(found, key=lambda citation: citation.start)


def defined_acts(section: Section) -> list[ActName]:
    """From "Act means the Pond Act", and from "the Pond Act (the act)"."""
    lines = [each.line for each in section.provisions if "Act" in each.line or "Code" in each.line]
    found = [m for line in lines for m in (_DEFINED.match(line), *_SHORTENED.finditer(line)) if m]
    return [ActName(match["alias"].lower(), match["act"]) for match in found]


def _lines(section: Section) -> Iterator[tuple[str, str]]:
    lines = (provision.line for provision in section.provisions)
    return zip(provision_paths(section.provisions), lines, strict=True)


def _of_regulations(text: str, part: str) -> Iterator[Citation]:
    taken = set()  # Where the items of the lists read so far start.
    names_cfr = any(words in text for words in ("CFR", "C.F.R", "Federal Reg"))
    for mark in _TITLE_FIRST.finditer(text) if names_cfr else ():
        items = _sections(text, mark.end()) or _parts(text, mark.end(), bool(mark["part"]))
        taken |= {item.start for item in items}
        yield from _spanning(items, OF_CFR + mark["title"], mark.start())
    for mark in (mark for mark in _TITLE_LAST.finditer(text) if mark.end() not in taken):
        if items := _sections(text, mark.end()) or _parts(text, mark.end(), True):
            taken |= {item.start for item in items}
            yield from _owned(mark, items, part)


def _owned(mark: re.Match[str], items: list[Citation], part: str) -> list[Citation]:
    """A list whose title, if it names one, comes after it. Nothing if it is not of the CFR."""
    owner = _OWNER.match(mark.string, items[-1].end)
    if owner and owner["title"]:
        return _spanning(items, OF_CFR + owner["title"], mark.start(), owner.end())
    this = owner["this"] if owner else None
    if items[0].kind == PART:  # "Part 2" alone is more often of a form or a standard.
        is_ours = bool(mark["part"] and this and not this.endswith("part"))
    else:  # So is "section 4.2" with no sign, unless that is of this very part.
        is_signed = not mark["word"] and not (owner and _is_foreign(owner))
        is_ours = bool(this) or is_signed or part_number(items[0].number) == part
    end = owner.end() if owner and this else 0
    return _spanning(items, OF_CFR, mark.start(), end) if is_ours else []


def _is_foreign(owner: re.Match[str]) -> bool:
    """Not so the words "of the Commission's rules"."""
    words = owner.string[owner.start() : owner.end() + 60]
    return not re.search(r"(?i)rules|regulation|title \d", words)


def _spanning(items: list[Citation], title: str, start: int, end: int = 0) -> list[Citation]:
    return [item._replace(title=title, start=start, end=end or items[-1].end) for item in items]


def _sections(text: str, position: int) -> list[Citation]:
    items: list[Citation] = []
    joiner = ""
    while match := _ITEM.match(text, position):
        number, path = (match[name].replace(" ", "") for name in ("number", "path"))
        if joiner in ("to", "through", "-", "—") and part_number(number) == part_number(
            items[-1].number
        ):
            items[-1] = items[-1]._replace(kind=RANGE, last=number, path="", end=match.end())
        else:
            items.append(Citation(SECTION, "", number, "", path, position, match.end()))
        if not (link := _NEXT_ITEM.match(text, match.end())):
            break
        joiner, position = link["joiner"].strip(", "), link.end()
    return items


def _parts(text: str, position: int, may_be_list: bool) -> list[Citation]:
    """Of a range of parts, its ends."""
    items = []
    while (match := _PART.match(text, position)) and re.fullmatch(PART_NUMBER, match["number"]):
        items.append(Citation(PART, "", match["number"], "", "", position, match.end()))
        if not may_be_list or not (link := _NEXT_ITEM.match(text, match.end())):
            break
        position = link.end()
    return items


def _of_acts(text: str) -> Iterator[Citation]:
    """Not where the words go on to give its place in the Code, which is then the citation."""
    for mark in _SECTION_WORD.finditer(text):
        items = listed_sections(text, mark.end(), bool(mark["plural"]))
        owner = _OF_ACT.match(text, items[-1].end) if items else None
        if owner and "Revenue Code" not in owner["act"] and not _CODIFIED.match(text, owner.end()):
            title, start = OF_ACT + owner["act"], mark.start() - 1
            for kind, number, last, path, _ in items:
                yield Citation(kind, title, number, last, path, start, owner.end())
