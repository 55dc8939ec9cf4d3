"""From a block of lines to rows of cells: wrapped lines are joined, up or down."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from lawgit.earmarks.blocks import Block, Kind, find_blocks, line_kinds, unpaged
from lawgit.earmarks.columns import Columns, Piece, detach_row_numbers, is_figure, split_line
from lawgit.model.typography import single_spaced

CELL_JOINER = " | "  # Of a table's row in a stored bill.
CAPTION_LINES = 5
_TOTAL = re.compile(r"(?i)(?:grand |net |sub-? ?)?totals?\b|.*\b(?:sub)?total:?$")
_GRANT = re.compile(r", [A-Z]\w+,? (?:for|to) ")  # "Total Care Clinic, MD, for beds" is no total.
_MARKUP = re.compile(r"</?(?:INF|SUP)>|[\x00-\x1f\x7f]")


class Row(NamedTuple):
    line: int  # The index of its first line.
    cells: tuple[str, ...]
    depth: int = 0
    is_total: bool = False


class Grid(NamedTuple):
    """A parsed table. `header` is empty where none is printed."""

    first: int
    last: int
    caption: str
    header: tuple[str, ...]
    numeric: tuple[int, ...]
    rows: list[Row]

    def renumbered(self, indexes: Sequence[int]) -> "Grid":
        """The same table, read from lines that stand at `indexes` of a longer text."""
        rows = [row._replace(line=indexes[row.line]) for row in self.rows]
        return self._replace(first=indexes[self.first], last=indexes[self.last], rows=rows)


def read_grids(lines: Sequence[str]) -> Iterator[Grid]:
    kept = unpaged(lines)
    return (grid.renumbered(kept) for grid in _grids([lines[at] for at in kept]))


def _grids(lines: Sequence[str]) -> Iterator[Grid]:
    kinds = line_kinds(lines)
    floor = 0
    for block in find_blocks(lines, kinds):
        body = {
            at: split_line(lines[at])
            for at in block.body
            if kinds[at] in (Kind.ROW, Kind.SPACED, Kind.TEXT)
        }
        if block.is_ruled:
            detach_row_numbers(list(body.values()))
        columns = Columns(list(body.values()))
        if len(columns.all) > 1:
            header = tuple(columns.header(_MARKUP.sub(" ", lines[at]) for at in block.header))
            yield Grid(
                block.first,
                block.last,
                _caption(lines[max(floor, block.first - CAPTION_LINES) : block.first]),
                header if any(header) else (),
                columns.figures,
                _RowJoiner(block, columns, kinds, body).rows(),
            )
        floor = block.last + 1


def paged_grids(lines: Sequence[str], pages: Sequence[int]) -> Iterator[Grid]:
    """A table a page. One that runs on without a header takes that of the page before."""
    above = None
    for page, run in groupby(range(len(lines)), pages.__getitem__):
        indexes = list(run)
        for grid in read_grids([lines[at] for at in indexes]):
            grid = grid.renumbered(indexes)
            width = len(grid.rows[0].cells)
            runs_on = above and pages[above.last] == page - 1 and above.numeric == grid.numeric
            if above and runs_on and not grid.header and len(above.header) == width:
                grid = grid._replace(header=above.header, caption=above.caption)
            yield (above := grid)


def stored_grids(lines: Sequence[str]) -> Iterator[Grid]:
    """The tables of a bill in the repository, whose cells are already apart."""
    for is_table, run in groupby(range(len(lines)), lambda at: CELL_JOINER in lines[at]):
        places = list(run)
        if not is_table or len(places) < 2:
            continue
        cells = [[_cell(c.strip()) for c in lines[at].split(CELL_JOINER)] for at in places]
        width = max(map(len, cells))
        rows = [
            Row(at, (*row, *[""] * (width - len(row))), 0, _is_total(row, False))
            for at, row in zip(places, cells, strict=True)
        ]
        has_header = not any(cell and is_figure(cell) for cell in cells[0])
        header = rows.pop(0).cells if has_header else ()
        numeric = tuple(
            i
            for i in range(width)
            if 2 * sum(is_figure(row.cells[i]) for row in rows if row.cells[i])
            > sum(bool(row.cells[i]) for row in rows)
        )
        caption = _caption(lines[max(0, places[0] - 1) : places[0]])
        yield Grid(places[0], places[-1], caption, header, numeric, rows)


def _caption(lines: Sequence[str]) -> str:
    return single_spaced(" ".join(lines))


def _cell(text: str) -> str:
    text = _MARKUP.sub("", text).rstrip(". ")
    return text if text.strip("-—") else ""


def _is_total(cells: Sequence[str], follows_rule: bool) -> bool:
    label = next((cell for cell in cells if cell and not is_figure(cell)), "")
    return bool(_TOTAL.match(label) and not _GRANT.search(label)) if label else follows_rule


@dataclass
class _OpenRow:
    line: int
    depth: int
    parts: dict[int, list[Piece]]
    has_figures: bool
    follows_rule: bool


def _hangs_from(row: _OpenRow, placed: dict[int, Piece]) -> bool:
    """Whether the row began in the first column, and this line is blank or indented there."""
    return 0 in row.parts and (0 not in placed or placed[0].start == row.parts[0][0].start + 1)


class _RowJoiner:
    """Decides for each line whether it begins a row or carries on the one above."""

    def __init__(
        self, block: Block, columns: Columns, kinds: Sequence[Kind], body: dict[int, list[Piece]]
    ) -> None:
        self.block, self.columns, self.kinds, self.body = block, columns, kinds, body
        self.numeric, self.label = columns.figures, columns.label
        rules = sum(kinds[at] is Kind.RULE for at in block.body)
        unparted = sum(
            kinds[at] is Kind.ROW and kinds[at - 1] is not Kind.RULE for at in block.body
        )
        self.is_dashed = rules > max(1, 10 * unparted)  # A rule stands before nearly every row.
        starts = [pieces[0].start for pieces in body.values()]
        is_one_row = block.is_ruled and starts.count(min(starts)) == 1
        # With no figure to tell rows by, each begins at the margin.
        self.is_told_by_margin = not self.numeric and (rules > 1 or is_one_row)

    def rows(self) -> list[Row]:
        rows: list[_OpenRow] = []
        previous = self.block.body.start - 1
        for at, pieces in self.body.items():
            placed = self.columns.place(pieces)
            has_figures = any(i in self.numeric and is_figure(p.text) for i, p in placed.items())
            between = set(self.kinds[previous + 1 : at])
            if len(placed) == 1 and not has_figures and min(placed) < self.label:
                placed = {self.label: placed.popitem()[1]}
            if not has_figures and self.columns.ragged and rows and rows[-1].has_figures:
                placed = self._into_open_cells(rows[-1], pieces) or placed
            if (
                rows
                and between <= {Kind.BLANK}
                and self._joins(rows[-1], placed, has_figures, bool(between))
            ):
                rows[-1].has_figures |= has_figures
            else:
                if len(placed) == 1 and not has_figures:
                    placed = {self.label: placed.popitem()[1]}  # A heading, perhaps centred.
                depth = placed.get(self.label, pieces[0]).start
                rows.append(_OpenRow(at, depth, {}, has_figures, Kind.SHORT_RULE in between))
            for index, piece in placed.items():
                rows[-1].parts.setdefault(index, []).append(piece)
            previous = at
        closed = [self._closed(row) for row in rows]
        return [row for row in closed if any(row.cells)] or closed

    def _joins(
        self, row: _OpenRow, placed: dict[int, Piece], has_figures: bool, after_blank: bool
    ) -> bool:
        if has_figures and row.has_figures:
            return False
        if self.is_dashed and not after_blank and row.has_figures:
            return True
        if self.is_told_by_margin and not after_blank and _hangs_from(row, placed):
            return True
        piece, above = placed.get(self.label), row.parts.get(self.label, [None])[-1]
        if piece is None or above is None:
            is_open = all(
                not row.parts[i][-1].text.endswith("..") for i in placed if i in row.parts
            )
            is_wrapped = self.label not in placed or piece is not None and piece.start > row.depth
            return is_wrapped and (is_open or len(placed) > 1) and not after_blank
        if above.text.endswith("..") or (above.text.endswith(":") and not row.has_figures):
            return False
        step = piece.start - row.depth
        if self.block.is_ruled and step == 1:
            return True
        if after_blank or step < 0 or step > 8:
            return False
        if row.has_figures:
            return step > 0 or piece.text.endswith(".") or piece.text[0].islower()
        if self.block.is_ruled and (step > 2 or has_figures and step != 0):
            return False
        # A line was wrapped only if the next word would not have fitted on it.
        word = piece.text.split()[0].rstrip(".").split("-")[0]
        slack = 1 if step else 6
        is_full = above.end + 1 + len(word) + slack > self.columns.all[self.label].end
        return (
            is_full
            and (step > 0 or not self.block.is_ruled)
            or (step > 0 and len(row.parts[self.label]) > 1 and piece.start == above.start)
        )

    def _into_open_cells(self, row: _OpenRow, pieces: list[Piece]) -> dict[int, Piece]:
        """In a ragged table, wrapped words go to the cells that no dot has closed."""
        open_cells = [
            index
            for index, parts in row.parts.items()
            if index not in self.numeric and not parts[-1].text.endswith(".")
        ]
        return dict(zip(open_cells, pieces, strict=False)) if len(pieces) <= len(open_cells) else {}

    def _closed(self, row: _OpenRow) -> Row:
        cells = tuple(
            _cell(" ".join(piece.text for piece in row.parts.get(index, ())))
            for index in range(len(self.columns.all))
        )
        return Row(
            row.line, cells, row.depth, row.has_figures and _is_total(cells, row.follows_rule)
        )
