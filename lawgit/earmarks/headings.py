"""The heading that a table or a sentence of a report stands under."""

import re
from bisect import bisect
from collections.abc import Sequence

MAX_HEADING_DISTANCE = 400  # Lines from a heading to a list that stands under it.
_OF_A_TABLE = re.compile(r"(?i)recommended (?:program|adjustments)|adjustments to|project level")
_HEADING = re.compile(r" {6,}[A-Za-z][A-Za-z ,'&/-]{5,70}[A-Za-z] *")


class Headings:
    """The centred headings of a document, outside its tables."""

    def __init__(self, lines: Sequence[str], in_tables: set[int]) -> None:
        self.lines = lines
        self._places = [
            at
            for at in range(1, len(lines) - 1)
            if _is_heading(lines, at) and at not in in_tables and not _OF_A_TABLE.search(lines[at])
        ]

    def above(self, line: int) -> str:
        count = bisect(self._places, line)
        if not count or line - self._places[count - 1] >= MAX_HEADING_DISTANCE:
            return ""
        return self.lines[self._places[count - 1]].strip()


def _is_heading(lines: Sequence[str], at: int) -> bool:
    line = lines[at]
    return (
        line.startswith("      ")
        and not lines[at - 1].strip()
        and not lines[at + 1].strip()
        and bool(_HEADING.fullmatch(line))
    )
