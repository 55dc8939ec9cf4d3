"""What a table's columns mean, the unit of its amounts, and whether they add up."""

import re
from typing import NamedTuple

from lawgit.earmarks.amounts import Figure, judge_unit, parse_figure, stated_unit
from lawgit.earmarks.grid import Grid

# The first pattern that a text column's name fits gives its role.
_ROLES = {
    "sponsors": r"request[eo]r|requested by|senator|sponsor|^members?\b|member\(s\)|^representative"
    r"|^(?:house|senate)$",
    "state": r"^state$|^st\.?$|^state ?/ ?terr",
    "description": r"project|purpose|description|^item|activity$|^title",
    "recipient": r"recipient|grantee|organization|entity",
    "location": r"location|installation|city|county|^state\b",
    "account": r"account|^program$|^type$",
    "agency": r"agency|department|bureau|service|origin",
}
# Which column of figures holds what was granted, from the surest name down.
_GRANTED = (
    r"conference|agreement|final",
    r"total.*(?:provided|amount)|provided",
    r"recommend|committee|this bill",
    r"amount|funding",
    r"total",
)
_NOT_GRANTED = re.compile(
    r"(?i)change|compared|\bvs\b|\+|request|estimate|\bqty|quantity|\bfte|percent|^no\b|\bpage\b"
)
_SERIAL = re.compile(r"(?:\d\w{0,6}|UNDIST)?")
_OF_PROJECTS = ("sponsors", "recipient")


class Layout(NamedTuple):
    """`adds_up` is None where the table prints no total."""

    roles: dict[str, list[int]]
    amount: int | None
    unit: str
    unit_doubtful: bool
    adds_up: bool | None

    @property
    def is_of_projects(self) -> bool:
        return any(role in self.roles for role in _OF_PROJECTS)


def read_layout(grid: Grid) -> Layout:
    roles = _roles(grid)
    amount = _amount_column(grid)
    if "sponsors" in roles and not _is_of_requests(grid, amount):
        del roles["sponsors"]
    column = amount if amount is not None else max(grid.numeric, default=None)
    cells = [row.cells[column] for row in grid.rows if column is not None and not row.is_total]
    # Only a bracketed caption speaks of the table; the rest is the prose above it.
    brackets = " ".join(re.findall(r"[(\[][^()\[\]]*[)\]]", grid.caption[-200:]))
    own = grid.header[column] if grid.header and column is not None else ""
    headings = " ".join(row.cells[0] for row in grid.rows[:1] if not any(row.cells[1:]))
    stated = stated_unit(own) or stated_unit(f"{brackets} {' '.join(grid.header)} {headings}")
    unit, doubtful = judge_unit(stated, cells, any(role in roles for role in _OF_PROJECTS))
    return Layout(roles, amount, unit, doubtful, None if column is None else _adds_up(grid, column))


def _roles(grid: Grid) -> dict[str, list[int]]:
    roles: dict[str, list[int]] = {}
    for index in range(len(grid.rows[0].cells)):
        if index in grid.numeric or (
            index == 0 and all(_SERIAL.fullmatch(row.cells[0]) for row in grid.rows)
        ):
            continue
        name = grid.header[index].lower() if grid.header else ""
        role = next((role for role, pattern in _ROLES.items() if re.search(pattern, name)), "other")
        roles.setdefault(role, []).append(index)
    return roles


def _is_of_requests(grid: Grid, amount: int | None) -> bool:
    """Members' names with neither money nor the word "requestor" are a roll call."""
    if re.search("(?i)request[eo]r", " ".join(grid.header)):
        return True
    funded = 0 if amount is None else sum(bool(row.cells[amount]) for row in grid.rows)
    return funded > 0 and 2 * funded >= sum(any(row.cells[1:]) for row in grid.rows)


def _amount_column(grid: Grid) -> int | None:
    names = {i: grid.header[i] if grid.header else "" for i in reversed(grid.numeric)}
    granted = [i for i, name in names.items() if not _NOT_GRANTED.search(name)]
    for pattern in _GRANTED:
        for index in granted:
            if re.search(pattern, names[index].lower()):
                return index
    return next(iter(granted), None)


def _adds_up(grid: Grid, column: int) -> bool | None:
    """Each total must be the sum of the rows just above it, where a subtotal stands for its own."""
    verdict = None
    pending: list[tuple[float, int]] = []
    for row in grid.rows:
        figure = parse_figure(row.cells[column]) or Figure(0, True)
        if figure.aside:
            continue
        if row.is_total and pending:
            start = _summed_from(pending, figure.value)
            verdict = verdict is not False and start is not None
            del pending[start or 0 :]
        pending.append((figure.value, -1 if row.is_total else row.depth))
    return verdict


def _summed_from(pending: list[tuple[float, int]], total: float) -> int | None:
    """Indented rows either add to the total, or break down the row above them."""
    outer = min((depth for _, depth in pending[-500:] if depth >= 0), default=0)
    every = outermost = 0.0
    for at in reversed(range(len(pending))):
        value, depth = pending[at]
        every += value
        outermost += value * (depth <= outer)
        if min(abs(every - total), abs(outermost - total)) < 0.01:
            return at
    return None
