"""A draft's paragraphs from its lines, whether those were typeset, wrapped or left whole."""

import re
from itertools import zip_longest
from typing import NamedTuple

from lawgit.model.textform import LABEL
from lawgit.readers.drafts.hyphens import Hyphens
from lawgit.text.structure import LEVEL_HEAD, label_readings

STEP = 1.5  # In letters. A smaller difference of indentation is none.
NUMBER = r"(?:\d+[A-Za-z]{0,3}(?:[-–.]\d+[A-Za-z]?)?|[\dXx]*_+\d*|X{1,3}\d*)"  # It may be blank.
_QUOTE = r"(?:\[?(?:``|‘‘|''|[“\"])|\[)?"
_SECTION = re.compile(
    rf"{_QUOTE}(?:SEC(?:TION|\.)? ?{NUMBER} ?\.|SEC\. {NUMBER} [A-Z]{{2}}|§ ?\d\S*\. )"
)
_ENTRY = re.compile(rf"{_QUOTE}(?:Sec(?:tion|\.) {NUMBER}\.(?: |$)|Whereas\b|Resolved\b|Be it en)")
_ITEM_OF_CONTENTS = re.compile(rf"{_QUOTE}{NUMBER}\. [A-Z]")
_QUOTED = re.compile('``|‘‘|[“"]')
_CLAUSE = re.compile(r"\b(?:is|are|shall|by)\b|[.;:,—]$|\d")
_INSTRUCTION = re.compile(rf"{LABEL} (?:by \w+ing|in (?:sub)?(?:section|paragraph|clause)) ")
_OPERATOR = re.compile(r"(?:, (?:\w+ )?by|\bbears to|\bexceeds)$")  # Between two amounts.
_LABELLED = re.compile(rf"{_QUOTE}({LABEL})(?:{LABEL})*+(?: (?!(?:and|or|through) )|[A-Z]|$)")
LIST_ITEM = re.compile(r"(?:(\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)]|[•▪◦·*\uf0b7]|[-–](?= )) (?=\S)")
_ENDED = re.compile(
    r"(?:[.;:,—]|--| [-–]|[,;] (?:and|or|plus|minus|over|but))(?:[”’\"')\]]| ”)*[.;]?$"
)
# No paragraph ends in one of these words, in a citation's abbreviation, or in half a list.
_UNFINISHED = re.compile(
    r"(?:\b(?:the|an?|of|to|by|in|as|at|for|is|are|such|this|through|after|before|striking|inserting"
    r"|(?:[Ss]ub)?(?:[Ss]ection|[Pp]aragraph|[Cc]lause|item|division)s?|U\.S\.C\.|U\.S\.|Stat\.|No\.)"
    rf"|(?<![,;]) (?:and|or)|{LABEL}, (?:{LABEL}){{1,5}},(?: and| or)?|s (?:{LABEL}){{1,5}},)$"
)


class Line(NamedTuple):
    """`indent` is in letters. A line `is_short` if the next one's first word would have fitted."""

    text: str
    indent: float
    is_short: bool


class Printed(NamedTuple):
    """A file's lines. `stage` is the version's code, if its margins gave one."""

    lines: list[Line]
    format: str
    warnings: list[str]
    stage: str | None = None
    has_struck_text: bool = False


def paragraphs(lines: list[Line]) -> list[str]:
    hyphens = Hyphens([line.text for line in lines])
    groups: list[list[Line]] = []
    for line, below in zip_longest(lines, lines[1:]):
        if groups and (_continues(groups[-1], line) or _is_inside(groups[-1], line, below)):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [hyphens.joined([line.text for line in group]) for group in groups]


def _continues(group: list[Line], line: Line) -> bool:
    above, text = group[-1], line.text
    end = " ".join(each.text[-80:] for each in group[-2:])
    has_label = _has_label(text)
    if re.search(r"\w[-–]$", end) and not has_label or text in ("and", "or"):
        return True
    if _SECTION.match(text) and not (above.text.isupper() and re.search(r" (?:OF|TO|UNDER)$", end)):
        return False
    if " | " in text or " | " in above.text:
        return False
    if _SECTION.match(group[0].text):
        return _continues_section_head(group, line)
    has_ended = bool(_ENDED.search(end))
    is_quoted = _QUOTED.match(text) and _QUOTED.match(group[0].text)
    if is_quoted and (has_label or has_ended):  # Quoted matter marks each of its paragraphs.
        return False
    if has_label and (_OPERATOR.search(end) or _is_heading(group)):
        return False
    if _UNFINISHED.search(end):
        return True
    if end.endswith(":") and _ITEM_OF_CONTENTS.match(text):
        return False
    if _is_level(text) and (has_ended or above.is_short or _is_level(group[0].text)):
        return False
    if _is_level(group[0].text):
        return _continues_level_head(group, line)
    if has_label or _ENTRY.match(text):
        # A typist may leave out the dash or the semicolon before an instruction.
        is_closed = text[0] == "(" and (end[-1] in '”"' or _INSTRUCTION.match(text))
        return not (has_ended or above.is_short or is_closed or end.endswith(("-", "–")))
    if not has_ended:
        return not _follows_caption(group, line) and (text[0].islower() or not above.is_short)
    if LIST_ITEM.match(text) and not end.endswith(",") and not text.startswith("v. "):
        return False
    if end.endswith(",") and not _has_label(group[0].text) and not _ENTRY.match(group[0].text):
        return True
    # Only a paragraph's first line is indented differently from its others.
    return not above.is_short and (len(group) == 1 or abs(line.indent - above.indent) < STEP)


def _is_inside(group: list[Line], line: Line, below: Line | None) -> bool:
    """Whether a line that looks like a paragraph's first is indented like those around it."""
    if not below or len(group) < 2 or group[0].indent - group[1].indent < STEP:
        return False
    is_flush = abs(line.indent - group[-1].indent) + abs(line.indent - below.indent) < STEP
    runs_on = not (group[-1].is_short or line.is_short or _ENDED.search(line.text[-80:]))
    return is_flush and runs_on and _has_label(line.text)


def _has_label(text: str) -> bool:
    match = _LABELLED.match(text)
    return bool(match and label_readings(match[1].strip("()")))


def _is_level(text: str) -> bool:
    level = LEVEL_HEAD.match(re.sub(f"^{_QUOTE}", "", text))
    return bool(level and not text[0].islower() and (level[2] or text.isupper()))


def _is_heading(group: list[Line]) -> bool:
    """Whether this is a label and a heading such as "New section", with no more."""
    text = group[0].text
    return len(group) == 1 and group[0].is_short and bool(re.match(r"\(\w+\) [A-Z][\w ]*$", text))


def _follows_caption(group: list[Line], line: Line) -> bool:
    """Whether a lone line is a caption: it is in capitals, or another caption follows."""
    above = group[0]
    if len(group) > 1 or not above.text[0].isalpha():
        return False
    if above.text.isupper():
        return not line.text.isupper()
    return above.is_short and line.is_short and not _CLAUSE.search(f"{above.text} {line.text}")


def _in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) >= sum(map(str.islower, text))


def _continues_section_head(group: list[Line], line: Line) -> bool:
    above = group[-1]
    if _has_label(line.text) and not _in_capitals(line.text) or _is_level(line.text):
        return False
    if not _in_capitals(" ".join(each.text for each in group[:5])):  # Its text runs in.
        return not above.is_short and not above.text.endswith(".") or line.text[0].islower()
    has_ended = re.search(r"(?<!\b[A-Z])\.[”’'\"\]]*\.?$", above.text[-20:])
    is_bare = len(group) == 1 and len(above.text.split()) < 3
    return _in_capitals(line.text) and (is_bare or not has_ended)


def _continues_level_head(group: list[Line], line: Line) -> bool:
    """A centred head wraps anywhere, so its lines go on until something else opens."""
    head = group[0].text
    if _has_label(line.text) or _ENTRY.match(line.text) or not re.search("—|--| - ", head):
        return False
    if group[-1].text.endswith((".", "”")) or re.search(r"\b(?:is|are|shall)\b", line.text):
        return False
    return line.text.isupper() == re.split("—|--| - ", head)[1].isupper()
