"""Finding tables in fixed-width text: which lines are the caption, the header and the body."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import dropwhile
from typing import NamedTuple

from lawgit.earmarks.amounts import GROUPED_DIGITS

MAX_HEADER_LINES = 14
MAX_TITLE_LINES = 3
MAX_WRAPPED_LINES = 24  # Of one row, or between two rows of a list.
MAX_LINE_LENGTH = 1000  # No printed table is wider.
PROSE_WIDTH = 50

_LEADER = re.compile(r"\.\.\.(?:\. {0,80}| {2,80}|(?=[$\d]))[^. ]|  \.{4}|\.{6}$")
_SPACED_AMOUNT = re.compile(rf"(?:\S  |   |\. ){GROUPED_DIGITS}(?:  |$)|  \$\d+(?:  |$)")
_SPACED_NUMBER = re.compile(r"  [(\[]?[-+$]{0,2}\d[\d.]*[)\]%]?(?:  |$)")
_GAP = re.compile("  +")
_FOOTNOTE = re.compile(r"(?i) *(?:\\\w+\\|\*|notes?\b|source\b)")


class Kind(Enum):
    BLANK = auto()
    RULE = auto()  # Across the table.
    SHORT_RULE = auto()  # Over a total, or under a spanning heading.
    ROW = auto()  # With leader dots, or an amount set apart.
    SPACED = auto()  # Words in columns.
    TEXT = auto()


class Block(NamedTuple):
    """Indexes of lines. `first` and `last` take in the header and the rules."""

    first: int
    last: int
    header: range
    body: range
    is_ruled: bool


def unpaged(lines: Sequence[str]) -> list[int]:
    """The indexes of the lines, less each page marker and the blank lines around it."""
    kept: list[int] = []
    is_at_break = False
    for at, line in enumerate(lines):
        if line.lstrip().startswith("[[Page "):
            while kept and not lines[kept[-1]].strip():
                kept.pop()
            is_at_break = True
        elif not is_at_break or line.strip():
            kept.append(at)
            is_at_break = False
    return kept


def line_kinds(lines: Sequence[str]) -> list[Kind]:
    kinds = [_kind(line) for line in lines]
    for at in range(len(lines) - 1):
        # The double rule over a total, in a copy that lost its indents.
        if kinds[at] is Kind.RULE and lines[at + 1].startswith("____"):
            kinds[at] = Kind.SHORT_RULE
    return kinds


def _kind(line: str) -> Kind:
    text = line.strip()
    if not text:
        return Kind.BLANK
    if text[0] in "-=_" and len(text) > 3 and not text.strip("-=_ "):
        is_full = line.startswith(("-" * 20, " " + "-" * 20))
        return Kind.RULE if is_full else Kind.SHORT_RULE
    has_gap = "  " in text
    if len(line) > MAX_LINE_LENGTH or not (has_gap or ".." in text or text[-1].isdigit()):
        return Kind.TEXT
    if _LEADER.search(text) or _SPACED_AMOUNT.search(text):
        return Kind.ROW
    return Kind.SPACED if has_gap else Kind.TEXT


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def find_blocks(lines: Sequence[str], kinds: Sequence[Kind]) -> Iterator[Block]:
    page = _Page(lines, kinds)
    at = floor = 0
    while at < len(lines):
        block = None
        if kinds[at] is Kind.RULE:
            block = page.ruled(at)
        elif kinds[at] is Kind.ROW:
            block = page.unruled(at, floor)
        if block:
            yield block
            at = floor = block.last + 1
        else:
            at += 1


class _Page:
    def __init__(self, lines: Sequence[str], kinds: Sequence[Kind]) -> None:
        self.lines, self.kinds = lines, kinds

    def ruled(self, top: int) -> Block | None:
        """The table that a rule opens: perhaps a header, then stretches between rules."""
        end, is_closed = self._stretch(top + 1)
        header = range(top + 1, end)
        if is_closed and self._is_title(header):
            return None  # The next rule opens the table, and this is its caption.
        if not is_closed or len(header) > MAX_HEADER_LINES or self._has_leaders(header):
            header = range(top, top)
        start = last = header.stop + 1
        while True:
            end, is_closed = self._stretch(last)
            stretch = range(last, end)
            if not (self._is_body(stretch, is_first=last == start) or self._is_group(stretch)):
                break
            last = end + is_closed
            if not is_closed:
                break
        body = range(start, last)
        proof = (Kind.ROW, Kind.SPACED) if header else (Kind.ROW,)
        if not any(self.kinds[i] in proof for i in body):
            return None
        return Block(top, last - 1, header, body, True)

    def _is_title(self, span: range) -> bool:
        """Whether the lines are a band across the table, with the header still to come."""
        if not 0 < len(span) <= MAX_TITLE_LINES or any(self.kinds[i] != Kind.TEXT for i in span):
            return False
        end, is_closed = self._stretch(span.stop + 1)
        header = range(span.stop + 1, end)
        return (
            is_closed
            and 0 < len(header) <= MAX_HEADER_LINES
            and not any(self._has_figures(i) for i in header)
            and self._is_body(range(end + 1, self._stretch(end + 1)[0]), is_first=False)
        )

    def _stretch(self, start: int) -> tuple[int, bool]:
        """Where the lines from `start` meet a rule (True), or else where their rows give out."""
        rows_end, prose = start, 0
        for at in range(start, len(self.lines)):
            kind = self.kinds[at]
            if kind is Kind.RULE:
                return at, True
            prose = prose + 1 if self._is_prose(at) else 0
            if prose == 2 or at - rows_end > 3 * MAX_WRAPPED_LINES:
                break
            if kind in (Kind.ROW, Kind.SPACED) or (at == rows_end and self._is_wrapped(at)):
                rows_end = at + 1
        return rows_end, False

    def _is_prose(self, at: int) -> bool:
        line = self.lines[at]
        return (
            self.kinds[at] is Kind.TEXT
            and line[0] != " "
            and len(line) > PROSE_WIDTH
            and not line.rstrip().endswith(":")
        )

    def _is_wrapped(self, at: int) -> bool:
        return self.kinds[at] is Kind.TEXT and self.lines[at][0] == " "

    def _has_leaders(self, span: range) -> bool:
        return any(self.kinds[i] is Kind.ROW and "...." in self.lines[i] for i in span)

    def _is_body(self, span: range, is_first: bool) -> bool:
        if is_first:
            return any(self.kinds[i] in (Kind.ROW, Kind.SPACED) for i in span)
        if not span or not self.lines[span[0]] or _FOOTNOTE.match(self.lines[span[0]]):
            return False
        return any(self._has_figures(i) for i in span[:MAX_WRAPPED_LINES]) or (
            self.kinds[span[0]] is Kind.SPACED
        )

    def _has_figures(self, at: int) -> bool:
        kind = self.kinds[at]
        return kind is Kind.ROW or (
            kind is Kind.SPACED and bool(_SPACED_NUMBER.search(self.lines[at].strip()))
        )

    def _is_group(self, span: range) -> bool:
        """A heading between two rules, with rows and not a new header after it."""
        if not 0 < len(span) <= 3 or not self.lines[span[0]]:
            return False
        after = range(span.stop + 1, min(span.stop + 4, len(self.lines)))
        return (
            not _FOOTNOTE.match(self.lines[span[0]])
            and all(self.kinds[i] is not Kind.RULE for i in after[:1])
            and any(self.kinds[i] is Kind.ROW for i in after[:2])
        )

    def unruled(self, seed: int, floor: int) -> Block | None:
        """The list that a row opens. Prose before `floor` belongs to no table."""
        last = at = seed
        while (at := at + 1) < len(self.lines) and at - last <= MAX_WRAPPED_LINES:
            kind = self.kinds[at]
            if kind is Kind.RULE:
                break
            if kind is Kind.ROW or (at == last + 1 and self._has_figures(at)):
                if not self._same_list(last, at):
                    break
                last = at
        if last == seed and "...." not in self.lines[seed]:
            return None
        row = last
        while last + 1 < len(self.lines) and self._hangs(last + 1, row):
            last += 1
        start = self._first_line(seed, floor)
        top = start
        while top > max(floor, start - 3) and self._is_header(top - 1, start):
            top -= 1
        return Block(top, last, range(top, start), range(start, last + 1), False)

    def _hangs(self, at: int, row: int) -> bool:
        """Whether a line carries on the cells of a row whose amount is on its first line."""
        line, has_columns = self.lines[at], len(_GAP.findall(self.lines[row].strip())) > 1
        if self.kinds[at] not in (Kind.TEXT, Kind.SPACED) or line[0] != " ":
            return False
        return has_columns and (self.kinds[at] is Kind.SPACED or not 4 <= indent(line) <= 6)

    def _same_list(self, row: int, following: int) -> bool:
        between = range(row + 1, following)
        blanks = [i for i in between if self.kinds[i] is Kind.BLANK]
        words = [i for i in between if self.kinds[i] in (Kind.TEXT, Kind.SPACED)]
        words = list(dropwhile(lambda i: i < min(blanks, default=0) and self._hangs(i, row), words))
        if words and self.lines[row].lstrip().startswith("Total"):
            return False
        if not blanks:
            # Running text is wider than the cells of a list.
            width = len(self.lines[following].rstrip())
            return sum(len(self.lines[i].rstrip()) > max(width - 10, 60) for i in words) < 2 or any(
                self.kinds[i] is Kind.SPACED for i in words
            )
        if any(i < blanks[0] or self._is_header(i, following) for i in words):
            return False
        outside = [i for i in words if blanks[0] < i < blanks[-1]]
        return len(outside) <= 1 and all(
            len(self.lines[i].strip()) < PROSE_WIDTH and indent(self.lines[i]) < 4 for i in outside
        )

    def _first_line(self, seed: int, floor: int) -> int:
        """Where the seed's row begins, with the group headings right above it."""
        start = seed
        while start > max(floor, seed - MAX_WRAPPED_LINES) and self.kinds[start - 1] is Kind.TEXT:
            above = self.lines[start - 1].rstrip()
            if len(above) > len(self.lines[seed].rstrip()) - 8:
                break
            if indent(self.lines[start]) == 0 or indent(above) > indent(self.lines[start]):
                # A list that lost its indents still begins a row with a capital.
                is_cut = self.lines[start][0].islower() and not above.endswith((":", "."))
                if not is_cut:
                    break
            start -= 1
        return start

    def _is_header(self, at: int, row: int) -> bool:
        line = self.lines[at].rstrip()
        reaches_figures = len(line) >= len(self.lines[row].rstrip()) - 12
        if self.kinds[at] is Kind.SPACED:
            return reaches_figures or "    " in line.lstrip()
        return self.kinds[at] is Kind.TEXT and reaches_figures and indent(line) > 40
