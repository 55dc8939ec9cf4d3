"""Everything in a document that might be an earmark: table rows, and items of lists in prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.earmarks.amounts import MULTIPLIERS, parse_figure
from lawgit.earmarks.documents import Document
from lawgit.earmarks.grid import Grid, Row
from lawgit.earmarks.layout import Layout
from lawgit.earmarks.members import split_sponsors
from lawgit.earmarks.places import state_code
from lawgit.model.typography import single_spaced

_CUT_WORD = re.compile(r"(?<=\w[-/]) (?!and\b|or\b|to\b)|(?<=\w--) ")
_ADDRESSED = re.compile(r"([A-Z](?:(?! for ).){2,150}?), [A-Z]{2},? (?:for|to) ")


class Candidate(NamedTuple):
    """`line` is an index. `location` holds the cells that say where, or a heading that does."""

    line: int
    description: str
    recipient: str = ""
    location: str = ""
    account: str = ""
    amount: int | None = None
    amount_doubtful: bool = False
    sponsors: tuple[str, ...] = ()
    rule_score: float = 0  # Where a rule scores it, and not the classifier.

    @property
    def fields(self) -> tuple[str, str, str]:
        return self.description, self.recipient, self.location

    @property
    def payee(self) -> str | None:
        """The recipient, or else the name before the address in "Elm College, OH, for a lab"."""
        named = _ADDRESSED.match(self.description)
        return self.recipient or (named[1] if named else None)

    @property
    def text(self) -> str:
        recipient = "" if self.recipient in self.description else self.recipient
        return "; ".join(filter(None, (self.description, recipient, self.location)))


class Listing(NamedTuple):
    """A table or a list in prose. `lead` is the text that introduces it, with any header."""

    kind: str
    line: int
    lead: str
    candidates: list[Candidate]
    figure_columns: int = 1
    names_sponsors: bool = False
    doubts: tuple[str, ...] = ()
    basis: str = "model"
    topic: str | None = None  # Where its form alone tells.


def read_listings(document: Document) -> list[Listing]:
    """The tables and the lists in prose: all that the classifier scores."""
    lines, headings = document.lines, document.headings
    listings = [
        _table_listing(grid, layout, headings.above(grid.first))
        for grid, layout in zip(document.grids, document.layouts, strict=True)
    ]
    for items in document.lists:
        first = items[0].line
        candidates = [
            Candidate(
                line=item.line,
                description=mended(item.description),
                recipient=mended(item.recipient),
                account=headings.above(first),
                amount=round(item.amount),
            )
            for item in items
        ]
        lead = single_spaced(" ".join(lines[max(0, first - 3) : first]))
        listings.append(Listing("prose", first, lead, candidates))
    return sorted((listing for listing in listings if listing.candidates), key=lambda x: x.line)


def mended(text: str) -> str:
    """The text without the spaces that line ends left after hyphens and slashes."""
    return _CUT_WORD.sub("", text)


def table_doubts(layout: Layout) -> tuple[str, ...]:
    doubts = []
    if layout.unit_doubtful:
        read_as = "as printed" if layout.unit not in MULTIPLIERS else f"read as {layout.unit}"
        doubts.append(f"its unit is unstated or implausible, so amounts are {read_as}")
    if layout.adds_up is False:
        doubts.append("its rows do not add up to its printed total")
    return tuple(doubts)


def _table_listing(grid: Grid, layout: Layout, heading: str) -> Listing:
    return Listing(
        kind="table",
        line=grid.first,
        lead=" ".join((grid.caption[-200:], *grid.header)),
        candidates=list(_table_candidates(grid, layout, heading)),
        figure_columns=len(grid.numeric),
        names_sponsors="sponsors" in layout.roles,
        doubts=table_doubts(layout),
    )


def _table_candidates(grid: Grid, layout: Layout, heading: str) -> Iterator[Candidate]:
    groups: list[Row] = []
    for row in grid.rows:
        has_figure = any(parse_figure(row.cells[index]) for index in grid.numeric)
        is_declared = bool(_cells(row, layout, "sponsors")) and sum(map(bool, row.cells)) > 2
        if not has_figure and not is_declared:
            groups = [*(group for group in groups[-5:] if group.depth < row.depth), row]
        elif is_declared or not row.is_total:
            over = [
                _title(group) for group in groups if group.depth < row.depth or _is_state(group)
            ]
            yield _candidate(row, layout, over, heading)


def _title(group: Row) -> str:
    return " ".join(filter(None, group.cells)).rstrip(":")


def _is_state(group: Row) -> bool:
    return bool(state_code(_title(group)))


def _cells(row: Row, layout: Layout, *roles: str) -> list[str]:
    indexes = sorted(index for role in roles for index in layout.roles.get(role, ()))
    return [mended(row.cells[index]) for index in indexes if row.cells[index]]


def _candidate(row: Row, layout: Layout, groups: list[str], heading: str) -> Candidate:
    figure = None if layout.amount is None else parse_figure(row.cells[layout.amount])
    description = _cells(row, layout, "description", "other")
    account = _cells(row, layout, "account") or _cells(row, layout, "agency")
    recipient = _cells(row, layout, "recipient")
    location = _cells(row, layout, "location") + _cells(row, layout, "state")
    if not description and not recipient and not location:
        description, account = account, []
    states = [group for group in groups if state_code(group)]
    parents = [group for group in groups if group not in states]
    own = "; ".join(description or recipient or location)
    return Candidate(
        line=row.line,
        description=f"{parents[-1]}: {own}" if parents and not account else own,
        recipient="; ".join(recipient),
        location=", ".join(location or states[-1:]),
        account="; ".join(account) or heading,
        amount=round(figure.value * MULTIPLIERS.get(layout.unit, 1)) if figure else None,
        amount_doubtful=bool(figure and (layout.unit_doubtful or figure.aside)),
        sponsors=tuple(
            name for cell in _cells(row, layout, "sponsors") for name in split_sponsors(cell)
        ),
    )
