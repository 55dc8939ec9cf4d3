"""The series in which provisions are labelled: (a), (1), (A), (i), (I), (aa), (AA)."""

import re
from string import ascii_lowercase

from lawgit.model.textform import LABEL, LABEL_SPAN

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
NUMERALS = [tens + units for tens in ("", "x", "xx", "xxx", "xl", "l") for units in _UNITS][1:]
SERIES_ORDER = ("a", "1", "A", "i", "I", "aa", "AA")  # By first label, from the subsection down.
_LOWER = {
    "a": [letter * times for times in (1, 2, 3) for letter in ascii_lowercase],
    "i": NUMERALS,
    "aa": [letter * 2 for letter in ascii_lowercase],
}
_SERIES = {
    **_LOWER,
    **{first.upper(): [name.upper() for name in names] for first, names in _LOWER.items()},
    "1": [str(number) for number in range(1, 1000)],
}
_PLACES = {
    first: {f"({name})": place for place, name in enumerate(names)}
    for first, names in _SERIES.items()
}


def series_of(label: str) -> set[str]:
    """The first member of each series that a label may belong to: (v) gives a and i."""
    if label[1:2].isdigit():
        return {"1"}
    return {first for first, places in _PLACES.items() if label in places}


def opens_series(label: str) -> bool:
    return label.strip("()") in _SERIES


def same_series(one: str, other: str) -> bool:
    return bool(series_of(one) & series_of(other))


def follows(label: str, previous: str) -> bool:
    return any(places.get(label, 0) - 1 == places.get(previous) for places in _PLACES.values())


def label_after(previous: str, sister: str) -> str:
    """The next label of a sister's series; with no `previous`, its first."""
    series = sorted(series_of(sister) & series_of(previous or sister) or series_of(sister))
    if not series:
        return sister
    labels = list(_PLACES[series[-1]])
    return labels[(_PLACES[series[-1]].get(previous, -1) + 1) % len(labels)]


def is_above(label: str, other: str, depth: int) -> bool:
    """Whether a label, `depth` levels into its section, is of a higher series than another."""
    own, lower = (sorted(map(SERIES_ORDER.index, series_of(text))) for text in (label, other))
    return bool(own) and (not lower or own[0 if depth == 1 else -1] < lower[0])


def label_range(first: str, last: str, roman: bool) -> list[str]:
    """`(c) through (f)`, ends included; empty if they are of no one series."""
    shared = sorted(series_of(first) & series_of(last), key=lambda s: (s.lower() == "i") != roman)
    for series in shared:
        places = _PLACES[series]
        # (I) to (L) are letters: no list of numerals runs to 50 and ends just there.
        if first in places and last in places and (series not in "iI" or last.lower() != "(l)"):
            return list(places)[places[first] : places[last] + 1]
    return []


def series_place(number: str, roman: bool) -> tuple[int, str]:
    """Orders the titles of an Act (`IX`, `X`, `X-A`), or its divisions (`Z`, `AA`)."""
    own, _, suffix = number.partition("-")
    place = _PLACES["I" if roman else "A"].get(f"({own})")
    return int(own) if own.isdigit() else len(_SERIES["1"]) if place is None else place, suffix


def further_labels(line: str) -> list[str]:
    """The labels after the first on a line such as `(b) to (d) Repealed`: (c) and (d)."""
    span = LABEL_SPAN.match(line.replace(") ,", "),", 1))
    labels: list[str] = []
    for joiner, label in re.findall(rf"(to |through )?({LABEL})", span[0] if span else ""):
        between = label_range(labels[-1], label, roman=len(label) > 3) if joiner else []
        labels += between[1:] or [label]
    return labels[1:]
