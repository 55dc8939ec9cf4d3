"""A draft's title page, sections and end, from its paragraphs. Any of them may be missing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.bills import PREAMBLE
from lawgit.model.sections import Outline
from lawgit.readers.bills.blocks import CAPTION, LEVEL, RUN_IN, SECTION, Block
from lawgit.readers.bills.body import add_body
from lawgit.readers.bills.outline import FULL_SUBSTITUTE, BillOutline
from lawgit.readers.bills.plain import CLAUSE, END, preamble
from lawgit.readers.drafts.paragraphs import LIST_ITEM, NUMBER
from lawgit.text.structure import LEVEL_HEAD

MAX_CAPTION = 150
AMENDS = re.compile(r"\b(?:is|are)\s+(?:\w+\s+){0,2}(?:amended|repealed|redesignated)\b")
_HEAD = re.compile(
    rf"(?:(SEC(?:TION|\.)?)|Sec(?:tion|\.)) ?({NUMBER})(?: ?\.(?: |$)| (?=[A-Z]{{2}}))"
)
_HEADING_END = re.compile(r"(?<=[A-Z\d)]{2})\.(?: |—)(?=\(\w+\) |[A-Z][a-z]|A [a-z])")
_KIND = re.compile(r"(?i)(?:a bill|an act|(?:joint |concurrent )?resolution)(?:$| (?=To ))")
_INSERTS = re.compile(r"(?:to read as follows|\b(?:adding|inserting)\b.* the following[\w ]*):$")
_SENTENCE = re.compile(r"^[“(]|\$| \| |\b(?:is|are|shall|may|by)\b|(?:[.:;,—]|; and|; or)[”)]*$")


class Parts(NamedTuple):
    """The text before the first section and after the last, with a blank line after a paragraph."""

    front: str
    outline: Outline
    back: str


def read_parts(paragraphs: list[str]) -> Parts:
    front, body = _without_front(paragraphs)
    end = next((at for at, text in enumerate(body) if at and END.match(text)), len(body))
    outline = BillOutline()
    if recitals := preamble("\n".join(front)):
        outline.add_section("", PREAMBLE, recitals)
    add_body(list(_blocks(_with_labels(_with_capital_heads(body[:end])))), outline)
    return Parts("\n\n".join(front), outline.finished(), "\n\n".join(body[end:]))


def _without_front(paragraphs: list[str]) -> tuple[list[str], list[str]]:
    """The title page ends at the enacting clause or, if there is none, after the long title."""
    first = next((at for at, text in enumerate(paragraphs) if _HEAD.match(text)), len(paragraphs))
    for at, text in enumerate(paragraphs[:first]):
        if clause := CLAUSE.match(text):
            rest = text[clause.end() :].strip()
            return paragraphs[:at], ([rest] if rest else []) + paragraphs[at + 1 :]
    for at, text in enumerate(paragraphs[:first]):
        if FULL_SUBSTITUTE.match(text):
            return paragraphs[: at + 1], paragraphs[at + 1 :]
        if kind := _KIND.match(text):
            end = at + 1 + (kind.end() == len(text))
            if not AMENDS.search(" ".join(paragraphs[:end])) and end <= first:
                return paragraphs[:end], paragraphs[end:]
    return [], paragraphs


def _with_capital_heads(paragraphs: list[str]) -> list[str]:
    """Where no head is in capitals, "Sec. 2. Fees" is one, unless it is in a table of contents."""
    heads = [_HEAD.match(text) for text in paragraphs]
    if any(head and head[1] for head in heads):
        return paragraphs
    found = list(paragraphs)
    for at, head in enumerate(heads[:-1]):
        if not head or heads[at + 1] or (at and heads[at - 1]) or LEVEL_HEAD.match(found[at + 1]):
            continue
        heading = found[at][head.end() :].removesuffix(".")
        if len(heading) < MAX_CAPTION and not _SENTENCE.search(heading):
            found[at] = f"SEC. {head[2]}. {heading}"
    return found


def _with_labels(paragraphs: list[str]) -> list[str]:
    """A list typed as "1.", "a)" or with bullets gets a bill's labels.

    Where there are no sections, each of several instructions is the section of its number.
    """
    is_list = not any(map(_HEAD.match, paragraphs))
    bare = [text for text in paragraphs if text[0].isupper() and AMENDS.search(text)]
    if is_list and len(bare) > 1 and not any(map(LIST_ITEM.match, bare)):
        unlisted = set(bare)
        paragraphs = [f"• {text}" if text in unlisted else text for text in paragraphs]
    labelled, sections, bullets = [], 0, 0
    for text in paragraphs:
        item = LIST_ITEM.match(text)
        rest = text[item.end() :] if item else text
        if not item:
            bullets = 0
        elif is_list and rest[0].isupper() and not (item[1] or "").isalpha():
            sections, bullets = int(item[1] or sections + 1), 0
            text = f"Sec. {sections}. {rest}"
        else:
            bullets += 1
            text = f"({item[1] or bullets}) {rest}"
        labelled.append(text)
    return labelled


def _blocks(paragraphs: list[str]) -> Iterator[Block]:
    block, above, in_quotation = Block(CAPTION, "", "", []), "", False
    for text in paragraphs:
        opened = _opened(text, block, above, in_quotation)
        if opened:
            yield block
            block = opened
        else:
            block.lines.extend(["", f"    {text}"])
        in_quotation = (in_quotation and not opened or text[0] == "“") and "”" not in text
        above = text
    yield block


def _opened(text: str, current: Block, above: str, in_quotation: bool) -> Block | None:
    """The block that a paragraph opens, if it is a head."""
    head = _HEAD.match(text)
    rest = text[head.end() :] if head else ""
    if _INSERTS.search(above[-120:]):
        return None  # Inserted matter that lacks its quotation marks.
    if head and head[1]:
        heading, *run_in = _HEADING_END.split(rest, maxsplit=1)
        if AMENDS.search(heading):
            heading, run_in = "", [rest]
        return Block(SECTION, head[2], heading, [f"    {line}" for line in run_in])
    if in_quotation:
        return None
    if head:
        return Block(RUN_IN, head[2], "", [f"    {rest}"])
    if (
        (level := LEVEL_HEAD.match(text))
        and (level[2] or text.isupper())
        and not AMENDS.search(text)
    ):
        return Block(LEVEL, level[1], level[2] or "", [])
    is_caption = len(text) < MAX_CAPTION and not _SENTENCE.search(text)
    if is_caption and current.kind != SECTION and not above.endswith((":", "—")):
        return Block(CAPTION, "", text, [])
    return None
