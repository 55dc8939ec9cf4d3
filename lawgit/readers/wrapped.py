"""Paragraphs from hard-wrapped lines, indented or not."""

import re

from lawgit.model.textform import LABEL
from lawgit.text.structure import Paragraph, join_wrapped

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
    """A paragraph's first line is indented further than its others, so a step in starts one."""
    text, above = line.lstrip(), group[-1].lstrip()
    if _COLUMNS.search(text) or _COLUMNS.search(above):
        return True
    step = indent_of(line) - indent_of(group[-1])
    has_label, is_second_line = bool(_OPENER.match(text)), len(group) == 1
    if is_second_line and step and not has_label and above.isupper() != text.isupper():
        return step > 0 or (above.isupper() and indent_of(group[-1]) > 12)  # A centred heading.
    has_ended = _ENDED.search(above)
    if has_ended and (has_label or (step and not is_second_line)):
        return True
    is_as_deep = is_second_line and step >= 0 and indent_of(line) > 0
    if has_ended:
        had_room = len(group[-1]) + len(text.split()[0]) < 56  # For this line's first word.
        return (text[0].isupper() or text.startswith(("``", "“", '"'))) and (had_room or is_as_deep)
    if not is_second_line:
        return step > 0 or (step < 0 and above.endswith(",") and not has_label)
    # What follows a labelled heading.
    return bool(_OPENER.match(above)) and (
        is_as_deep if has_label else step > 0 and text[0].isupper()
    )
