"""Paragraphs from hard-wrapped lines, indented or not."""

import re

from lawgit.model.textform import LABEL
from lawgit.readers.outline import Paragraph, join_wrapped

_OPENER = re.compile(rf"(?:``|[“\"\[])?{LABEL}(?:[ (]|$)")
_ENDED = re.compile(r"(?:[.;:—]|--| -|[,;] (?:and|or|plus))(?:''?|[”’\")\]])*[.;]?$")
# Leaders, a rule, or a gap, but not a slip of a few spaces between two words of a sentence.
_COLUMNS = re.compile(r"\S(?!(?<=[a-z,]) {3,5}[a-z])(?: {3,}|\.{4,} *)\S|^[-_=]{10,}$")


def unwrap(lines: list[str]) -> list[Paragraph]:
    """Join lines into paragraphs. Table rows stay lines, and centred lines are headings."""
    groups: list[list[str]] = []
    previous = ""
    for line in lines:
        line = line.rstrip()
        if line and (not previous or _starts_paragraph(line, groups[-1])):
            groups.append([line])
        elif line:
            groups[-1].append(line)
        previous = line
    paragraphs = []
    for group in groups:
        text = join_wrapped(group)
        if _COLUMNS.search(group[0].strip()):
            text = " | ".join(
                filter(None, re.split(r" {2,}|\.{3,}|[-_=]{10,}", " ".join(group).strip()))
            )
        if text:
            paragraphs.append(Paragraph(text, indent_of(group[0]), text.isupper()))
    return paragraphs


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _starts_paragraph(line: str, group: list[str]) -> bool:
    text, above = line.lstrip(), group[-1].lstrip()
    if _COLUMNS.search(text) or _COLUMNS.search(above):
        return True
    step = indent_of(line) - indent_of(group[-1])
    if above.isupper() != text.isupper() and len(group) == 1 and step and not _OPENER.match(text):
        return step > 0 or above.isupper() and indent_of(group[-1]) > 12
    if _ENDED.search(above):
        if _OPENER.match(text) or (step > 0 and len(group) > 1):
            return True
        # A one-line paragraph, or one whose last line had room for the next word.
        is_short = len(group[-1]) + len(text.split()[0]) < 56
        opens = text[0].isupper() or text.startswith(("``", "“", '"'))
        return (len(group) > 1 and step < 0) or (
            opens and (is_short or (step >= 0 and len(group) == 1 and indent_of(line) > 0))
        )
    if _OPENER.match(text):
        return (
            step > 0
            and len(group) > 1
            or step >= 0
            and bool(_OPENER.match(above))
            and len(group) == 1
            and indent_of(line) > 0
        )
    if len(group) > 1:
        return step > 0 or (step < 0 and above.endswith(","))
    return step > 0 and bool(_OPENER.match(above)) and text[0].isupper()
