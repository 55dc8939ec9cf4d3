"""The numbers of titles and sections: their form, their order, and groups of them."""

import re
from functools import lru_cache

SECTION_NUMBER = r"\d+[A-Za-z]{0,4}(?:[-.]\d+[A-Za-z]{0,2}|-[A-Z])*"
_RUNS = re.compile(r"\d{1,9}|[A-Za-z]+")

Order = tuple[tuple[int, int, str], ...]


@lru_cache(maxsize=1 << 16)
def natural_order(number: str) -> Order:
    """Orders titles, sections and laws: 40, 40b, 40b-2, 40b-10, 40z, 40aa, 41."""
    return tuple(
        (0, int(part), "") if part.isdigit() else (1, len(part), part.lower())
        for part in _RUNS.findall(number.partition(",")[0].partition(" to ")[0])
    )


def covers(group: str, number: str) -> bool:
    """Whether a stub's number, such as `20 to 22` or `30, 30a`, includes a section's."""
    wanted = natural_order(number)
    for part in group.split(","):
        first, _, last = part.strip().partition(" to ")
        if natural_order(first) <= wanted <= natural_order(last or first):
            return True
    return False


def as_range(number: str) -> tuple[str, str] | None:
    """The ends of `20-22` or `78a-78d-1`; None for `40b-2`, which does not rise, and `1a-7`."""
    if re.fullmatch(r"\d+[A-Za-z]+-\d\d?[a-z]?", number):
        return None
    for dash in re.finditer("-", number):
        first, last = number[: dash.start()], number[dash.end() :]
        if natural_order(first) < natural_order(last):
            return first, last
    return None


def neighbours(number: str, others: set[str]) -> list[str]:
    """The numbers that would stand just before and just after this one."""
    ordered = sorted(others | {number}, key=lambda each: (natural_order(each), each))
    place = ordered.index(number)
    return ordered[max(place - 1, 0) : place] + ordered[place + 1 : place + 2]
