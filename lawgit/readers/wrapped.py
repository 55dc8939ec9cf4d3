"""Paragraphs from hard-wrapped lines, indented or not."""

import re
from collections.abc import Iterable, Iterator

from lawgit.model.textform import LABEL
from lawgit.text.structure import Paragraph, join_wrapped

_OPENER = re.compile(rf"(?:``|[“\"\[])?{LABEL}(?:[ (]|$)")
_CLOSERS = "'”’\")]"
_ENDINGS = (*".;:—", "--", " -", *(m + w for m in ",;" for w in (" and", " or", " plus")))
# Leaders, a rule, or a gap, but not a slip of a few spaces between two words of a sentence.
_COLUMNS = re.compile(r"\S(?!(?<=[a-z,]) {3,5}[a-z])(?: {3,}|\.{4,} *)\S|^[-_=]{10,}$")
_CELL_END = re.compile(r" {2,}|\.{3,}|[-_=]{10,}")


def unwrap(lines: Iterable[str]) -> list[Paragraph]:
    """Join lines into paragraphs. Table rows stay lines, and centred lines are headings."""
    paragraphs = []
    for group, indent, is_row in _groups(lines):
        text = (
            " | ".join(filter(None, _CELL_END.split(group[0]))) if is_row else join_wrapped(group)
        )
        if text:
            paragraphs.append(Paragraph(text, indent, text.isupper()))
    return paragraphs


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _groups(lines: Iterable[str]) -> Iterator[tuple[list[str], int, bool]]:
    """The lines of each paragraph, its indent, and whether it is a row of a table.

    Every line of a Congress passes through here, so the cheapest tests come first.
    """
    group: list[str] = []
    above, above_indent, first_indent = "", 0, 0
    for line in map(str.rstrip, lines):
        text = line.lstrip()
        indent = len(line) - len(text)
        may_be_row = "   " in text or "...." in text or text[:1] in "-_="
        if may_be_row and (not text or _COLUMNS.search(text)):
            if group:
                yield group, first_indent, False
                group = []
            if text:
                yield [text], indent, True
            continue
        if group:
            has_ended = above.rstrip(_CLOSERS).endswith(_ENDINGS)
            is_second = len(group) == 1
            if (has_ended or is_second or indent != above_indent) and _starts_paragraph(
                text, indent, above, above_indent, has_ended, is_second
            ):
                yield group, first_indent, False
                group = []
        if not group:
            first_indent = indent
        group.append(line)
        above, above_indent = text, indent
    if group:
        yield group, first_indent, False


def _starts_paragraph(
    text: str, indent: int, above: str, above_indent: int, has_ended: bool, is_second_line: bool
) -> bool:
    """A paragraph's first line is indented further than its others, so a step in starts one."""
    step = indent - above_indent
    has_label = _OPENER.match(text)
    if is_second_line and step and not has_label and above.isupper() != text.isupper():
        return step > 0 or (above.isupper() and above_indent > 12)  # A centred heading.
    if has_ended and (has_label or (step and not is_second_line)):
        return True
    is_as_deep = is_second_line and step >= 0 and indent > 0
    if has_ended:
        had_room = above_indent + len(above) + len(text.split()[0]) < 56  # For the first word.
        return (text[0].isupper() or text.startswith(("``", "“", '"'))) and (had_room or is_as_deep)
    if not is_second_line:
        return step > 0 or (step < 0 and above.endswith(",") and not has_label)
    # What follows a labelled heading.
    return (is_as_deep if has_label else step > 0 and text[0].isupper()) and bool(
        _OPENER.match(above)
    )
