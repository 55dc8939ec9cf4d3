"""The levels of a regulation's paragraphs, which its sources leave flat.

(i) may be a letter or a numeral, and only the labels that follow tell. So the few cheapest readings
of a section are carried along together, and the one with the fewest irregularities wins.
"""

from functools import lru_cache
from typing import NamedTuple

from lawgit.text.structure import MAX_DEPTH, label_readings

# A defined term opens a paragraph as a label does. An italic series is marked with a slash.
TERM = "term"
_UNDER = {
    "": ("a",), "a": ("1",), "1": ("i",), "i": ("A", "/a"), "A": ("/1",), "/1": ("/i",),
    "/a": ("/1",), "/i": ("/A", "/a"), "/A": ("/1",), TERM: ("1", "i", "a"),
}  # fmt: skip
# What each irregularity costs.
_ODD_SERIES, _ODD_TYPE, _LONE_ITEM, _EMPTY_LIST = 2, 2, 2, 3
_RESTART, _GAP, _LATE_START, _DISORDER, _NESTED_TWIN, _SHUT_RUN_IN = 5, 4, 7, 8, 4, 30
_READINGS, _MARGIN = 8, 9


class Mark(NamedTuple):
    """What opens a paragraph: a label without its brackets, or `TERM`.

    `last` ends a range such as "(b)-(d) [Reserved]". A mark `is_run_in` if it shares a paragraph
    with the one before, and `is_introduced` if that one ends in a colon or a dash.
    """

    label: str
    is_italic: bool = False
    last: str = ""
    is_run_in: bool = False
    is_introduced: bool = False


_Open = tuple[tuple[str, float], ...]  # Each open series, with the place reached in it.
_Trail = tuple[int, "_Trail"] | None  # Depths, last first.


def infer_depths(marks: list[Mark]) -> list[int]:
    readings: dict[_Open, tuple[int, _Trail]] = {(): (0, None)}
    for mark in marks:
        following: dict[_Open, tuple[int, _Trail]] = {}
        limit = 1 << 30
        for state, (spent, trail) in readings.items():
            for cost, after in _moves(state, mark):
                if (cost := cost + spent) > limit:
                    break
                limit = min(limit, cost + _MARGIN)
                if after not in following or cost < following[after][0]:
                    following[after] = cost, (len(after) - 1, trail)
        if len(following) > 1:
            cheapest = sorted(following.items(), key=lambda reading: reading[1][0])[:_READINGS]
            following = {state: found for state, found in cheapest if found[0] <= limit}
        readings = following
    best = min(readings, key=lambda state: readings[state][0] + _closing(state))
    depths, trail = [], readings[best][1]
    while trail:
        depth, trail = trail
        depths.append(depth)
    return depths[::-1]


@lru_cache(maxsize=1 << 17)
def _moves(state: _Open, mark: Mark) -> list[tuple[int, _Open]]:
    """Where a mark can go, cheapest first; of equals, the innermost."""
    moves = _term_moves(state, mark) if mark.label == TERM else _label_moves(state, mark)
    moves.sort(key=lambda move: (move[0], -len(move[1])))
    return moves


def _label_moves(state: _Open, mark: Mark) -> list[tuple[int, _Open]]:
    moves = []
    ends = label_readings(mark.last or mark.label)
    for kind, place in label_readings(mark.label).items():
        for series in (kind, f"/{kind}"):
            reached = ((series, ends.get(kind, place)),)
            odd = _ODD_TYPE * (series.startswith("/") != mark.is_italic)
            cost = odd + _opening(state, series, place)
            moves.append((cost, state[:MAX_DEPTH] + reached))
            moves += [
                (odd + _step(before, place) + _leaving(state, depth, mark), state[:depth] + reached)
                for depth, (held, before) in enumerate(state)
                if held == series
            ]
    return moves


def _term_moves(state: _Open, mark: Mark) -> list[tuple[int, _Open]]:
    """A list of definitions goes on where it is, and starts under any open paragraph."""
    for depth, (series, _) in enumerate(state):
        if series == TERM:
            return [(_closing(state[depth + 1 :]), (*state[:depth], (TERM, 2)))]
    return [
        (_closing(state[depth:]) + (depth < len(state)), (*state[:depth], (TERM, 2)))
        for depth in range(len(state) if mark.is_introduced else 0, len(state) + 1)
    ]


def _opening(state: _Open, series: str, place: float) -> int:
    outer = [held for held, _ in state]
    above = outer[-1] if outer else ""
    cost = _LATE_START * (place != 1) + _ODD_SERIES * (series not in _UNDER.get(above, ()))
    return cost + _NESTED_TWIN * (series in outer and TERM not in outer[outer.index(series) :])


def _step(before: float, place: float) -> int:
    if place > before:
        return 0 if place - before <= 1 else _GAP + min(int(place - before) // 3, 4)
    return _RESTART if place == 1 else _DISORDER


def _leaving(state: _Open, depth: int, mark: Mark) -> int:
    """For going on at an open level, where the paragraph before may have promised a lower one."""
    promised = _SHUT_RUN_IN * mark.is_run_in + _EMPTY_LIST * mark.is_introduced
    return promised + _closing(state[depth + 1 :])


def _closing(levels: _Open) -> int:
    return _LONE_ITEM * sum(place == 1 for _, place in levels)
