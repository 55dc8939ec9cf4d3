"""The sums of money in a section, each with the words that say what it is for."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from string import ascii_letters, digits
from typing import NamedTuple

from lawgit.model.sections import Provision
from lawgit.text.sums.purposes import CELL, Purpose, purposes

_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SCALE = "|".join(_SCALES)
_FIGURE = re.compile(
    rf"(?i)(?P<minus>(?<![\w)])-)?\$ ?(?P<digits>\d+(?:,\d+)*(?:\.\d+)?|\.\d+)"
    rf"(?:[ -](?P<scale>{_SCALE})\b|(?P<suffix>[a-z]+))?"
)
_WELL_FORMED = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{0,20})(?:\.\d+)?")
# The House amends a sum on the floor by writing after it: "$900 (reduced by $50)".
_FLOOR_AMENDMENT = re.compile(r",? ?\((?P<verb>increased|reduced|decreased) by (?=\$)")
_TABLE_UNIT = re.compile(rf"(?i)[(\[]?(?:\w+ )?in ({_SCALE})s(?: of dollars)?[)\]]?$")
_RUN_ON_LEAD_IN = re.compile(r"(?<=\d\.) ([A-Z][^.$]*:)$")
_LABEL_SERIES = str.maketrans(digits + ascii_letters, "1" * 10 + "a" * 26 + "A" * 26)


class Sum(NamedTuple):
    """`text` is as the source spells it, and `dollars` is None if that is no well-formed figure.

    `lead_ins` are the lines that its own is an item of.
    """

    text: str
    dollars: Decimal | None
    line: int
    purpose: Purpose
    lead_ins: tuple[str, ...]


def find_sums(provisions: Sequence[Provision]) -> list[Sum]:
    """In reading order. A figure without a dollar sign is no sum."""
    sums = []
    enclosing: list[Provision] = []
    table_unit = 1
    for index, provision in _lines(provisions):
        while enclosing and not _leads_into(enclosing[-1], provision):
            enclosing.pop()
        line = provision.wording
        if "$" in line:
            lead_ins = tuple(each.wording for each in enclosing)
            values = dict(_figures(line, table_unit if CELL in line else 1))
            for (start, end), purpose in zip(values, purposes(line, list(values)), strict=True):
                sums.append(Sum(line[start:end], values[start, end], index, purpose, lead_ins))
        elif unit := _TABLE_UNIT.match(line):
            table_unit = _SCALES[unit[1].lower()]
        elif provision.label:
            table_unit = 1
        enclosing.append(provision)
    return sums


def _lines(provisions: Sequence[Provision]) -> Iterator[tuple[int, Provision]]:
    """In plain text, a lead-in without a label runs on from the item before it."""
    for index, provision in enumerate(provisions):
        text = provision.text
        if text.endswith(":") and (run_on := _RUN_ON_LEAD_IN.search(text, max(len(text) - 60, 0))):
            yield index, provision._replace(text=provision.text[: run_on.start()])
            yield index, Provision(provision.depth, text=run_on[1])
        else:
            yield index, provision


def _leads_into(above: Provision, line: Provision) -> bool:
    """A list without labels, and quoted matter, may stand at the depth of its lead-in."""
    if above.depth != line.depth:
        return above.depth < line.depth
    is_sibling = above.label.translate(_LABEL_SERIES) == line.label.translate(_LABEL_SERIES)
    return _opens_list(above) and not _opens_list(line) and not (line.label and is_sibling)


def _opens_list(line: Provision) -> bool:
    return line.wording.endswith((":", "—"))


def _figures(line: str, unit: int) -> Iterator[tuple[tuple[int, int], Decimal | None]]:
    """The span and the value of each."""
    end = 0
    while match := _FIGURE.search(line, end):
        dollars, end = _dollars(match, unit), match.end()
        while (floor := _FLOOR_AMENDMENT.match(line, end)) and (
            by := _FIGURE.match(line, floor.end())
        ):
            step = _dollars(by, unit)
            if dollars is None or step is None:
                dollars = None
            else:
                dollars += step if floor["verb"] == "increased" else -step
            end = by.end() + line.startswith(")", by.end())
        yield (match.start(), end), dollars


def _dollars(figure: re.Match[str], unit: int) -> Decimal | None:
    if figure["suffix"] or not _WELL_FORMED.fullmatch(figure["digits"]):
        return None
    scale = _SCALES[figure["scale"].lower()] if figure["scale"] else unit
    return Decimal(figure["digits"].replace(",", "")) * (-scale if figure["minus"] else scale)
