"""Cutting a table's lines into columns, and laying the header over them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from lawgit.earmarks.amounts import GROUPED_DIGITS, parse_figure

NARROW = 6
STRAY_SHARE = 0.04  # Of the rows, which may run across a gap between columns.

_RUN = re.compile(r"\S+(?: \S+)*")
# Cells that are one space apart, or none: after a leader, and before a closing amount.
_SEAM = re.compile(
    rf"(?<=\.\.\.) ?(?=[^. ])|(?<=[\d).]) (?=\.{{4}})"
    rf"|(?<![*\\:]) (?={GROUPED_DIGITS}(?: {GROUPED_DIGITS}){{0,12}}$)"
)
_ROW_NUMBER = re.compile(r"\d{1,6}(?= [A-Z])")


class Piece(NamedTuple):
    """The part of a cell that is on one line. `text` keeps its leader dots."""

    start: int
    end: int
    text: str


class Column(NamedTuple):
    start: int
    end: int
    is_numeric: bool


def split_line(line: str) -> list[Piece]:
    pieces = []
    for run in _RUN.finditer(line):
        text, offset, start = run[0], run.start(), 0
        if text[-1] in "0123456789)]" or ".." in text.rstrip("."):
            for seam in _SEAM.finditer(text):
                pieces.append(
                    Piece(offset + start, offset + seam.start(), text[start : seam.start()])
                )
                start = seam.end()
        pieces.append(Piece(offset + start, run.end(), text[start:]))
    return [piece for piece in pieces if piece.text]


def is_figure(text: str) -> bool:
    """Whether it is a number, or the dots or dashes that stand for none."""
    return not text.strip(".-—") or parse_figure(text.rstrip("%")) is not None


def detach_row_numbers(lines: list[list[Piece]]) -> None:
    """Give a column of its own to a serial number that is one space from the next cell."""
    rows = [line for line in lines if len(line) > 1]
    numbered = [(row, match[0]) for row in rows if (match := _ROW_NUMBER.match(row[0].text))]
    edges = {row[0].start + len(number) for row, number in numbered}
    if len(edges) != 1 or len(numbered) < 2:
        return
    edge = edges.pop()
    if sum(row[0].start <= edge < row[0].end for row in rows) == len(numbered):
        for row, number in numbered:
            start, end, text = row[0]
            row[:1] = Piece(start, edge, number), Piece(edge + 1, end, text[len(number) + 1 :])


class Columns:
    """The columns of a body: the stretches that its rows cover, between gaps that none crosses.

    A copy whose runs of spaces were squeezed has no such gaps. It is `ragged`, and its cells are
    told apart by their order.
    """

    def __init__(self, lines: Sequence[list[Piece]]) -> None:
        rows = [line for line in lines if len(line) > 1] or lines
        with_figures = [row for row in rows if any(is_figure(piece.text) for piece in row[1:])]
        widest = max(map(len, with_figures), default=0)
        # Figures that stand only on short lines are parts of wrapped cells.
        are_wrapped = 4 * sum(len(row) > widest + 1 for row in rows) > len(rows)
        if 4 * len(with_figures) > len(rows) and not are_wrapped:
            rows = with_figures
        spans = _covered(rows)
        usual = Counter(map(len, rows)).most_common(1)[0][0]
        self.ragged = len(spans) < usual
        if self.ragged:
            spans = [piece[:2] for piece in next(row for row in rows if len(row) == usual)]
        self._cuts = [(end + start) // 2 for (_, end), (start, _) in pairwise(spans)]
        self._starts = [start for start, _ in spans]
        cells: list[list[Piece]] = [[] for _ in spans]
        for row in rows:
            for index, piece in self.place(row).items():
                cells[index].append(piece)
        self.all = [
            Column(start, max([end, *(piece.end for piece in column)]), _is_numeric(column))
            for (start, end), column in zip(spans, cells, strict=True)
        ]
        # The label names the row. Narrow columns before it hold line numbers, not amounts.
        self.label = next(
            (i for i, c in enumerate(self.all) if not c.is_numeric and c.end - c.start > NARROW), 0
        )
        self.figures = tuple(
            i
            for i, c in enumerate(self.all)
            if c.is_numeric and (i > self.label or (i < self.label and c.end - c.start > NARROW))
        )

    def place(self, line: list[Piece]) -> dict[int, Piece]:
        """A line's pieces by column."""
        placed: dict[int, Piece] = {}
        for order, piece in enumerate(line):
            if self.ragged:
                index = order and max(0, len(self._starts) - len(line) + order)
            elif piece.text[-1].isdigit() and is_figure(piece.text):
                index = bisect_right(self._cuts, piece.end - 1)
            else:
                index = max(0, bisect_right(self._starts, piece.start + 2) - 1)
            if before := placed.get(index):
                piece = Piece(before.start, piece.end, f"{before.text} {piece.text}")
            placed[index] = piece
        return placed

    def header(self, lines: Iterable[str]) -> list[str]:
        """A name for each column. Words over a short rule belong to every column under it."""
        cuts = [
            max(left.end, right.end - 20) if right.is_numeric else right.start - 1
            for left, right in pairwise(self.all)
        ]
        names: list[list[str]] = [[] for _ in self.all]
        spanning: list[tuple[Piece, list[int]]] = []
        for line in reversed(list(lines)):
            pieces = [Piece(*run.span(), run[0]) for run in _RUN.finditer(line)]
            for order, piece in reversed(list(enumerate(pieces))):
                middle = (piece.start + piece.end) // 2
                over = [under for rule, under in spanning if rule.start <= middle < rule.end]
                if not piece.text.strip("-_= "):
                    spanning.append((piece, self._under(piece)))
                elif self.ragged and len(pieces) == len(names):
                    names[order].append(piece.text)
                elif over:
                    for index in over[-1]:
                        names[index].append(piece.text)
                else:
                    for part in reversed(self._parted(piece)):
                        names[bisect_right(cuts, (part.start + part.end) // 2)].append(part.text)
        return [" ".join(reversed(name)) for name in names]

    def _under(self, piece: Piece) -> list[int]:
        return [
            index
            for index, column in enumerate(self.all)
            if piece.start <= (column.start + column.end) // 2 < piece.end
        ]

    def _parted(self, piece: Piece) -> list[Piece]:
        """One-word names of neighbouring columns may be only a space apart."""
        words = [
            Piece(piece.start + word.start(), piece.start + word.end(), word[0])
            for word in re.finditer(r"\S+", piece.text)
        ]
        return words if len(words) == len(self._under(piece)) else [piece]


def _covered(rows: Sequence[list[Piece]]) -> list[tuple[int, int]]:
    steps = [0] * (max(row[-1].end for row in rows) + 2)
    for row in rows:
        for start, end, text in row:
            steps[start] += 1
            steps[start + len(text.rstrip(".")) if text.strip(".") else end] -= 1
    depths = list(accumulate(steps))
    strays = int(STRAY_SHARE * len(rows))
    spans: list[tuple[int, int]] = []
    # A stretch that few rows fill is a column too, if it stands clear of the others.
    for run in re.finditer("[12]+", "".join("012"[(d > 0) + (d > strays)] for d in depths)):
        cores = [core.span() for core in re.finditer("2+", run[0])] or [(0, len(run[0]))]
        spans += [(run.start() + start, run.start() + end) for start, end in cores]
    return spans


def _is_numeric(pieces: Sequence[Piece]) -> bool:
    filled = [piece.text for piece in pieces if piece.text.strip(".-—")]
    return sum(map(is_figure, filled)) >= 0.6 * len(filled)
