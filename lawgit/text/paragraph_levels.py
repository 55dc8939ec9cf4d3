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
_READINGS, _MARGIN = 8, 7  # How many are carried, and how much dearer than the best.
_KEPT = 1 << 16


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
_Readings = tuple[tuple[_Open, int], ...]  # With how much dearer each is than the cheapest.


class _Stage:
    """The readings after some marks. Most sections go through the same few, which are kept."""

    def __init__(self, readings: _Readings) -> None:
        self.readings = readings
        self.depths = [len(state) - 1 for state, _ in readings]


def infer_depths(marks: list[Mark]) -> list[int]:
    stage, steps = _stage((((), 0),)), []
    for mark in marks:
        steps.append(step := _advance(stage, mark))
        stage = step[0]
    costs = [cost + _closing(state) for state, cost in stage.readings]
    best, depths = costs.index(min(costs)), []
    for stage, parents in reversed(steps):
        depths.append(stage.depths[best])
        best = parents[best]
    return depths[::-1]


_stage = lru_cache(maxsize=_KEPT)(_Stage)


@lru_cache(maxsize=_KEPT)
def _advance(stage: _Stage, mark: Mark) -> tuple[_Stage, list[int]]:
    """The next stage, and for each of its readings the one that it came from."""
    found: dict[_Open, tuple[int, int]] = {}
    limit = 1 << 30
    for parent, (state, spent) in enumerate(stage.readings):
        for cost, after in _moves(state, mark):
            if (cost := cost + spent) > limit:
                break
            if cost + _MARGIN < limit:
                limit = cost + _MARGIN
            if after not in found or cost < found[after][0]:
                found[after] = cost, parent
    cheapest = sorted(found.items(), key=lambda reading: reading[1][0])[:_READINGS]
    kept = [
        (state, cost - limit + _MARGIN, parent)
        for state, (cost, parent) in cheapest
        if cost <= limit
    ]
    return _stage(tuple(each[:2] for each in kept)), [each[2] for each in kept]


@lru_cache(maxsize=_KEPT)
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
