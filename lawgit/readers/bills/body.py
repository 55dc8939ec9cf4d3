"""The levels, sections and appropriations paragraphs in the body of a bill's plain text."""

import re

from lawgit.readers.bills.blocks import LEVEL, Block
from lawgit.readers.bills.contents import without_contents
from lawgit.readers.bills.outline import BillOutline
from lawgit.readers.wrapped import unwrap
from lawgit.text.structure import LevelStack, Paragraph, infer_provisions


def add_body(blocks: list[Block], outline: BillOutline) -> None:
    levels = LevelStack()
    for kind, number, heading, text in without_contents(blocks):
        provisions = infer_provisions(p._replace(is_heading=False) for p in _paragraphs(text))
        if kind == LEVEL:
            word, _, number = number.partition(" ")
            if word.upper() == "DIVISION":  # In a bill nothing encloses one.
                levels = LevelStack()
            outline.add_level(levels.level(f"{word.upper()} {number}", heading))
            number = heading = ""
        outline.add_section(number, heading, provisions)


def _paragraphs(lines: list[str]) -> list[Paragraph]:
    """An entry of a table of contents, or a quoted section's head, is a paragraph of its own."""
    spaced: list[str] = []
    in_head = False
    for line in lines:
        text = line.lstrip()
        is_head = bool(re.match(r"(?:``)?(?:Sec\. \d\S*\. |SEC\. \d)", text))
        if is_head or (in_head and text.startswith("``")):
            spaced.append("")
            in_head = is_head and text.startswith("``")
        spaced.append(line)
    return unwrap(spaced)
