"""Tells a plain-text bill's table of contents from the heads that it repeats."""

import re

from lawgit.readers.bills.blocks import LEVEL, RUN_IN, RUN_IN_HEAD, SECTION, Block
from lawgit.readers.wrapped import indent_of
from lawgit.text.structure import join_wrapped

_CONTENTS = re.compile(
    r"(?i)(?:contents|organi[sz]ed)\b[^:]{0,200}:$|^(?:SEC.*)?table of contents\.?$"
)


def without_contents(blocks: list[Block]) -> list[Block]:
    """Fold a table of contents, which repeats the heads to come, back into its section."""
    kept: list[Block] = []
    index = 0
    while index < len(blocks):
        block = blocks[index]
        end = _contents_end(blocks, index) if _opens_contents(block) else index + 1
        for kind, number, heading, lines in blocks[index + 1 : end]:
            if kind == RUN_IN:
                lines = [f"Sec. {number}. {lines[0].lstrip()}", *lines[1:]]
            block.lines.extend(
                ["", "--".join(filter(None, (number * (kind == LEVEL), heading))), "", *lines]
            )
        kept.append(block)
        index = end
    return kept


def _opens_contents(block: Block) -> bool:
    return _announces_contents(block) or _is_entries(block.lines)


def _announces_contents(block: Block) -> bool:
    words = " ".join([block.heading, *block.lines[-400:]]).lower()
    if "contents" not in words and "organized" not in words and "organised" not in words:
        return False
    lead = re.split(r" (?=Sec\. \d\S*\. )", join_wrapped(block.lines[-400:]), maxsplit=1)[0]
    is_headed_so = block.kind == SECTION and _CONTENTS.search(block.heading) and len(lead) < 300
    return bool(_CONTENTS.search(lead[-400:]) or is_headed_so)


def _is_entries(lines: list[str]) -> bool:
    """Whether the lines end in an entry such as "Sec. 2. Findings." at the margin."""
    last = next((line for line in reversed(lines) if line and indent_of(line) < 9), "")
    return bool(RUN_IN_HEAD.match(last))


def _contents_end(blocks: list[Block], start: int) -> int:
    """The contents end before the first real text, less the heads that lead up to that text."""
    end = start + 1
    while end < len(blocks) and _lists_only(blocks[end]):
        end += 1
    if end == len(blocks):
        return end
    has_text = blocks[end].kind == LEVEL and _continues_list(blocks[end])
    if has_text:  # The contents' last head, with more of the section after it.
        return end + 1
    kinds = {blocks[end].number.split()[0].lower()} if blocks[end].kind == LEVEL else set()
    listed = [b.number.lower() for b in blocks[start + 1 : end]]
    while end > start + 1 and not any(blocks[end - 1].lines):
        block = blocks[end - 1]
        if block.kind == LEVEL:
            kind = block.number.split()[0].lower()
            is_first = block.number.split()[1] in ("I", "A", "1")
            if kind in kinds or not (
                is_first or listed.count(block.number.lower()) > 1 or not kinds and len(listed) == 1
            ):
                break
            kinds.add(kind)
        elif kinds:
            break
        end -= 1
    return end


def _lists_only(block: Block) -> bool:
    if block.kind == SECTION:
        return False
    if block.kind == RUN_IN:
        text = join_wrapped(block.lines)
        return len(text) < 300 and not re.search(r"\bshall\b|\bmay be\b|is amended", text)
    return all(
        not line or RUN_IN_HEAD.match(line) or line.lstrip().startswith("``") or indent_of(line) > 4
        for line in block.lines
    )


def _continues_list(block: Block) -> bool:
    return any(RUN_IN_HEAD.match(line) for line in block.lines)
