"""Settling a table's doubtful unit by what the rest of its document prints."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from lawgit.earmarks.amounts import MULTIPLIERS, SUM, dollars, parse_figure
from lawgit.earmarks.grid import Grid
from lawgit.earmarks.layout import Layout, read_layout
from lawgit.earmarks.prose import prose_lists

LEAD_LINES = 25  # Above a table, where the prose gives its total.
LEAST_OVERLAP = 0.8  # Of the shorter row's words, for two rows to be one project.
LEAST_WORDS = 2
ENOUGH_TWINS, TWIN_SHARE = 5, 0.25  # Another listing must repeat so many rows, or such a share.
TELLING_DIGITS = 4
MAX_RIVALS = 400


def read_layouts(lines: Sequence[str], grids: Sequence[Grid]) -> list[Layout]:
    """The layout of each of a document's tables, with its unit settled where it can be."""
    layouts = [read_layout(grid) for grid in grids]
    evidence = _Evidence(lines, grids, layouts)
    settled = []
    for grid, layout in zip(grids, layouts, strict=True):
        unit = evidence.unit(grid, layout) if layout.unit_doubtful else None
        settled.append(layout._replace(unit=unit, unit_doubtful=False) if unit else layout)
    return settled


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{3,}", text.lower()))


def _rows(grid: Grid, layout: Layout) -> Iterator[tuple[float, set[str]]]:
    """Each row's figure as printed, and its words."""
    if layout.amount is None:
        return
    for row in grid.rows:
        figure = parse_figure(row.cells[layout.amount])
        if figure and figure.value and not figure.aside and not row.is_total:
            yield figure.value, _words(" ".join(row.cells))


def _account_totals(grid: Grid, layout: Layout) -> set[float]:
    """The sum for each account, unless it is so round that any page might have it."""
    sums: dict[tuple[str, ...], float] = defaultdict(float)
    for row in grid.rows:
        if not row.is_total and (figure := parse_figure(row.cells[layout.amount or 0])):
            sums[tuple(row.cells[i] for i in layout.roles.get("account", ()))] += figure.value
    return {total for total in sums.values() if len(f"{total:.0f}".rstrip("0")) >= TELLING_DIGITS}


class _Evidence:
    """The sums of a document whose unit is not in doubt."""

    def __init__(
        self, lines: Sequence[str], grids: Sequence[Grid], layouts: Sequence[Layout]
    ) -> None:
        self.lines = lines
        self.sure = [
            (grid, layout)
            for grid, layout in zip(grids, layouts, strict=True)
            if not layout.unit_doubtful and layout.unit in MULTIPLIERS
        ]

    @cached_property
    def words_by_amount(self) -> dict[int, list[set[str]]]:
        found = defaultdict(list)
        for grid, layout in self.sure:
            for value, words in _rows(grid, layout):
                found[round(value * MULTIPLIERS[layout.unit])].append(words)
        for items in prose_lists(self.lines, set()):
            for item in items:
                found[round(item.amount)].append(_words(item.description))
        return found

    @cached_property
    def all_sums(self) -> set[int]:
        in_tables = {
            round(figure.value * MULTIPLIERS[layout.unit])
            for grid, layout in self.sure
            for row in grid.rows
            if layout.amount is not None and (figure := parse_figure(row.cells[layout.amount]))
        }
        return in_tables | _written_sums(self.lines)

    def unit(self, grid: Grid, layout: Layout) -> str | None:
        rows = list(_rows(grid, layout))
        if not rows:
            return None
        return self._by_twins(rows) or self._by_total(grid, layout, rows)

    def _by_twins(self, rows: Sequence[tuple[float, set[str]]]) -> str | None:
        """The one unit in which other listings give the same projects the same sums."""
        twins = Counter(
            unit
            for value, words in rows
            for unit, multiplier in MULTIPLIERS.items()
            if self._is_listed(round(value * multiplier), words)
        )
        enough = min(ENOUGH_TWINS, TWIN_SHARE * len(rows))
        units = [unit for unit, count in twins.items() if count >= enough]
        return units[0] if len(units) == 1 else None

    def _is_listed(self, amount: int, words: set[str]) -> bool:
        return any(
            len(words & others) >= max(LEAST_WORDS, LEAST_OVERLAP * min(len(words), len(others)))
            for others in self.words_by_amount.get(amount, [])[:MAX_RIVALS]
        )

    def _by_total(
        self, grid: Grid, layout: Layout, rows: Sequence[tuple[float, set[str]]]
    ) -> str | None:
        """The one unit in which the table's total, or its accounts', is printed elsewhere.

        Any table may be of staff or acres, so only one of projects is held against the whole text.
        """
        cells = [row.cells[layout.amount or 0] for row in grid.rows if row.is_total]
        printed = parse_figure(cells[-1]) if cells else None
        totals = {sum(value for value, _ in rows), *([printed.value] if printed else [])}
        places = [(totals, _written_sums(self.lines[max(0, grid.first - LEAD_LINES) : grid.first]))]
        if layout.is_of_projects and len(rows) > 1:
            places += [(totals, self.all_sums), (_account_totals(grid, layout), self.all_sums)]
        for totals, sums in places:
            units = [
                unit
                for unit, multiplier in MULTIPLIERS.items()
                if any(round(total * multiplier) in sums for total in totals)
            ]
            if len(units) == 1:
                return units[0]
        return None


def _written_sums(lines: Sequence[str]) -> set[int]:
    """The sums in prose. In a table, a dollar sign does not tell the unit."""
    prose = " ".join(
        line.strip() for line in lines if "  " not in line.strip() and ".." not in line
    )
    return {round(dollars(money)) for money in SUM.finditer(prose)}
