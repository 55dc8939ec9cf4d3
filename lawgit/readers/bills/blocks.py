"""Cuts the plain text of a bill at each head: of a level, a section, or an appropriation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lawgit.readers.wrapped import indent_of
from lawgit.text.structure import LEVEL_HEAD, join_wrapped

_NUMBER = r"\d+[A-Za-z]{0,3}(?:[-.]\d+[A-Za-z]?)?"
# After "SEC." the number may lack its full stop. A wrapped heading can run on with "SECTION 5 OF".
CAPITAL_HEAD = re.compile(
    rf"SEC(?:\.|(?:TION)?(?= +{_NUMBER}\.)) +({_NUMBER})(?:\.(?: +|$)| +(?=[A-Z]{{2}}[^a-z]*$))"
)
RUN_IN_HEAD = re.compile(rf"Sec(?:tion|\.) +({_NUMBER})\.(?: +|$)")
_CLOSED = re.compile(r"(?:[.:;,]|--|\b(?:and|or))(?:''|'|\)|\])*$")
_NO_CAPTION = re.compile(r"\$|\.{3}|-{4}|\S {3}|^\(\w{1,4}\)[ (]|^Sec[.t]|^``|^That\b")
_INTRODUCES_MATTER = re.compile(r"follow|table|^\S*:$")
_INSERTS = re.compile(r"(?:to read as follows|the following(?: new sections?)?):$")
_HEAD_WORDS = frozenset("sec sub div tit cha par".split())  # Their first letters.
_LINE_WIDTH = 72
LEVEL, SECTION, RUN_IN, CAPTION = "level", "section", "run-in", "caption"


class Block(NamedTuple):
    """A head and the lines under it. A run-in section's text starts on the line of its number."""

    kind: str
    number: str
    heading: str
    lines: list[str]


def split_blocks(body: str) -> list[Block]:
    lines = body.split("\n")
    return _Splitter(
        _joined_over_pages(lines) if "\f" in body else [*map(str.rstrip, lines)]
    ).blocks()


def _joined_over_pages(lines: list[str]) -> list[str]:
    """A page break ends a paragraph only where a sentence or a headline has ended."""
    joined: list[str] = []
    for line in lines:
        if line != "\f":
            joined.append(line.rstrip())
        elif joined:
            last = joined[-1]
            if (_CLOSED.search(last) and last[-1] != ",") or last.isupper() or len(last) < 45:
                joined.append("")
    return joined


class _Splitter:
    """Copies in the wild may have lost their indentation, or have a paragraph on each line."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._is_indented = any(line.startswith("    ") for line in lines)
        self._is_wrapped = max(map(len, lines), default=0) <= 200 or not any(
            len(line) > 200 and line.count(" ") in range(len(line) // 9, len(line) // 4)
            for line in lines
        )
        self._body_start = 0  # Of the current block, unless its text runs in.
        self._quotation = 0, False  # A line, and whether a quotation is open before it.

    def blocks(self) -> list[Block]:
        blocks, taken = [Block(CAPTION, "", "", [])], 0
        for index in self._possible_heads():
            if index < taken:
                continue
            current = blocks[-1]
            current.lines.extend(self._lines[taken:index])
            taken = index
            if found := self._head(index, current):
                block, taken = found
                blocks.append(block)
                self._body_start, self._quotation = -1 if block.lines else taken, (taken, False)
        blocks[-1].lines.extend(self._lines[taken:])
        return blocks

    def _possible_heads(self) -> Iterable[int]:
        """The few lines that open with a head's word, or are centred, after a gap or set in."""
        lines = self._lines
        if not self._is_indented:
            return range(len(lines))
        return [
            index
            for index, line in enumerate(lines)
            if (text := line.lstrip())[:3].lower() in _HEAD_WORDS
            or (
                -4 <= 2 * len(line) - len(text) - _LINE_WIDTH <= 4
                and (not index or not lines[index - 1] or len(line) - len(text) > 8)
            )
        ]

    def _head(self, index: int, current: Block) -> tuple[Block, int] | None:
        above = self._lines[index - 1].strip() if index else ""
        found = self._section(index, above, current)
        if not found and self._is_at_rest(index):
            found = self._run_in(index) or self._level(index, above)
            if not found and (caption := self._caption(index, current)):
                return None if self._is_in_quotation(index) else caption
        return found

    def _is_at_rest(self, index: int) -> bool:
        above = self._lines[index - 1].strip() if index else ""
        return (
            not above or index == self._body_start or above.isupper() or bool(_CLOSED.search(above))
        )

    def _is_in_quotation(self, index: int) -> bool:
        start, is_open = self._quotation
        for place, line in enumerate(self._lines[start:index], start):
            is_open = is_open or (line.lstrip().startswith("``") and self._is_at_rest(place))
            is_open = is_open and "''" not in line
        self._quotation = index, is_open
        return is_open

    # Each of these gives the block that starts at a line, and where its head ends.

    def _section(self, index: int, above: str, current: Block) -> tuple[Block, int] | None:
        head = CAPITAL_HEAD.match(self._lines[index].strip())
        if not head or _is_inside(head[1], above, current):
            return None
        end = _head_end(self._lines, index) if self._is_wrapped else index + 1
        heading = CAPITAL_HEAD.sub("", join_wrapped(self._lines[index:end]), count=1)
        return Block(SECTION, head[1], heading, []), end

    def _run_in(self, index: int) -> tuple[Block, int] | None:
        """At the margin, the same words are an entry in the table of contents."""
        text, indent = self._lines[index].strip(), indent_of(self._lines[index])
        head = RUN_IN_HEAD.match(text)
        if not head or (self._is_indented and not 2 <= indent <= 12):
            return None
        return Block(RUN_IN, head[1], "", [" " * indent + text[head.end() :]]), index + 1

    def _level(self, index: int, above: str) -> tuple[Block, int] | None:
        text = self._lines[index].strip()
        level = LEVEL_HEAD.match(text)
        if (
            not level
            or not (level[2] or text.isupper())
            or text[0] == "["
            or (above and text[0].islower())
        ):
            return None
        end = _head_end(self._lines, index) if level[2] and self._is_wrapped else index + 1
        whole = LEVEL_HEAD.match(join_wrapped(self._lines[index:end])) or level
        return Block(LEVEL, whole[1], whole[2] or "", []), end

    def _caption(self, index: int, current: Block) -> tuple[Block, int] | None:
        end = self._is_wrapped and _caption_end(self._lines, index, self._is_indented, current)
        return (Block(CAPTION, "", join_wrapped(self._lines[index:end]), []), end) if end else None


def _is_inside(number: str, above: str, current: Block) -> bool:
    """Whether a section's head is a table's title, or inserted matter that lost its quotes."""
    if number == current.number and above.startswith("-----"):
        return True
    return current.kind == SECTION and bool(_INSERTS.search(join_wrapped(current.lines[-3:])))


def _head_end(lines: list[str], start: int) -> int:
    """A head runs on over lines that can be nothing else."""
    is_section = bool(CAPITAL_HEAD.match(lines[start].strip()))
    for end in range(start + 1, len(lines)):
        text, above = lines[end].strip(), lines[end - 1].strip()
        is_level = LEVEL_HEAD.match(text) and not above.upper().endswith(("OF", "TO", "UNDER"))
        if not text or is_level or CAPITAL_HEAD.match(text) or RUN_IN_HEAD.match(text):
            return end
        in_capitals = sum(map(str.isupper, text)) >= sum(map(str.islower, text))
        if is_section:
            opens_text = text[0] in "(`" or indent_of(lines[end]) < 9
            has_ended = not in_capitals or (above.endswith(".") and opens_text)
        else:
            changes_case = end == start + 1 and in_capitals != above.partition("--")[2].isupper()
            has_ended = len(above) < 45 or changes_case or text.endswith((".", ":"))
        if has_ended:
            return end
    return len(lines)


def _caption_end(lines: list[str], start: int, is_indented: bool, current: Block) -> int | None:
    """Where the centred caption of an appropriations paragraph ends, if one starts here."""
    if not lines[start].strip():
        return None
    before = next((line.strip() for line in reversed(current.lines) if line.strip()), "")
    follows_gap = not start or not lines[start - 1].strip()
    may_follow = r"\.(?:''|\))?$" + ("|:$" if follows_gap else "")
    if not (re.search(may_follow, before) if before else current.kind != SECTION):
        return None
    if before.endswith(":") and _INTRODUCES_MATTER.search(before):
        return None
    if not is_indented:  # With the indentation stripped, only shortness tells.
        text = lines[start].strip()
        return start + 1 if len(text) < 50 and _can_be_caption(text) else None
    if not follows_gap and (indent_of(lines[start]) <= 8 or current.kind == SECTION):
        return None
    for end in range(start, min(start + 4, len(lines) - 1)):
        line, below = lines[end], lines[end + 1]
        is_centred = abs(2 * indent_of(line) + len(line.strip()) - _LINE_WIDTH) <= 4
        if not is_centred or not _can_be_caption(line.strip()):
            return None
        if not below or indent_of(below) == 4 < indent_of(line) - 1:
            return end + 1
        if indent_of(line) in (0, 4) and not indent_of(below):  # A paragraph's full first line.
            return None
    return None


def _can_be_caption(text: str) -> bool:
    ends_sentence = _CLOSED.search(text) and not text.endswith((",", "and", "Inc."))
    return not ends_sentence and not _NO_CAPTION.search(text)
