"""A place in a clause, for a parser that descends and backs up."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from lawgit.amend.instructions import LAST

Parsed = TypeVar("Parsed")

_ORDINALS = {
    **{
        word: number
        for number, word in enumerate(
            "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(),
            1,
        )
    },
    "last": LAST, "final": LAST, "penultimate": -2, "next to last": -2, "next to the last": -2,
    "second to last": -2, "1st": 1, "2nd": 2, "2d": 2, "3rd": 3, "3d": 3,
    **{f"{number}th": number for number in range(4, 21)},
}
ORDINAL = f"(?:{'|'.join(sorted(_ORDINALS, key=len, reverse=True))})"
ORDINALS = rf"{ORDINAL}(?:(?:,? and|,) (?:the )?{ORDINAL})*"


def ordinals(text: str) -> tuple[int, ...]:
    return tuple(_ORDINALS[word] for word in re.findall(ORDINAL, text.lower()))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf" ?(?:{pattern})(?!(?<=\w)\w)", re.IGNORECASE)


class Cursor:
    def __init__(self, text: str, quotations: Sequence[str]) -> None:
        self.text, self.place = text, 0
        self._quotations = quotations

    @property
    def rest(self) -> str:
        return self.text[self.place :].strip()

    def take(self, pattern: str) -> re.Match[str] | None:
        """Move past whole words that match, in any letter case."""
        match = _compiled(pattern).match(self.text, self.place)
        if match:
            self.place = match.end()
        return match

    def quotation(self) -> str | None:
        match = self.take(r"“(\d+)”")
        return self._quotations[int(match[1])] if match else None

    def after(self, pattern: str, rule: "Callable[[Cursor], Parsed]") -> Parsed | None:
        """A rule that follows some words. Unless both match, the cursor stays where it was."""
        start = self.place
        parsed = rule(self) if not pattern or self.take(pattern) else None
        if not parsed:
            self.place = start
        return parsed

    def attempt(self, rule: "Callable[[Cursor], Parsed]") -> Parsed | None:
        return self.after("", rule)
