"""What two sequences have in common."""

from collections.abc import Iterable
from itertools import takewhile
from operator import eq


def common_start(first: Iterable[object], second: Iterable[object]) -> int:
    """How many items open both."""
    return sum(takewhile(bool, map(eq, first, second)))
