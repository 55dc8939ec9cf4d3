"""The levels, sections and appropriations paragraphs in the body of a bill's plain text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lawgit.model.sections import Provision
from lawgit.readers.bills.blocks import LEVEL, Block
from lawgit.readers.bills.contents import without_contents
from lawgit.readers.bills.outline import BillOutline
from lawgit.readers.wrapped import unwrap
from lawgit.text.structure import LevelStack, Paragraph, infer_provisions

_HEAD = re.compile(r"\s*(?:``)?(?:Sec\. \d\S*\. |SEC\. \d)")


def add_body(blocks: list[Block], outline: BillOutline) -> None:
    levels = LevelStack()
    for kind, number, heading, text in without_contents(blocks):
        provisions = _provisions(tuple(text))
        if kind == LEVEL:
            word, _, number = number.partition(" ")
            if word.upper() == "DIVISION":  # In a bill nothing encloses one.
                levels = LevelStack()
            outline.add_level(levels.level(f"{word.upper()} {number}", heading))
            number = heading = ""
        outline.add_section(number, heading, provisions)


@lru_cache(maxsize=2048)  # The versions of a bill are read together, and repeat most sections.
def _provisions(lines: tuple[str, ...]) -> tuple[Provision, ...]:
    paragraphs = unwrap(_with_heads_apart(lines))
    return infer_provisions([Paragraph(text, indent, False) for text, indent, _ in paragraphs])


def _with_heads_apart(lines: tuple[str, ...]) -> Iterator[str]:
    """An entry of a table of contents, or a quoted section's head, is a paragraph of its own."""
    in_head = False
    for line in lines:
        if in_head or "Sec. " in line or "SEC. " in line:
            is_head, is_quoted = bool(_HEAD.match(line)), line.lstrip().startswith("``")
            if is_head or (in_head and is_quoted):
                yield ""
                in_head = is_head and is_quoted
        yield line
