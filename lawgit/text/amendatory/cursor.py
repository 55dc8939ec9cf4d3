"""A place in a clause, for a parser that descends and backs up."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from lawgit.errors import InputError
from lawgit.text.editing.instructions import LAST

Parsed = TypeVar("Parsed")

MAX_NESTING = 100
_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_WORDS += " thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
_ORDINALS = {
    **{word: number for number, word in enumerate(_WORDS.split(), 1)},
    **{word: int(word[0]) for word in ("1st", "2nd", "2d", "3rd", "3d")},
    **{f"{number}th": number for number in range(4, 21)},
    **dict.fromkeys(("last", "final", "ultimate"), LAST),
    **dict.fromkeys(("penultimate", "next to last", "next to the last", "second to last"), -2),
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
        self._nesting = 0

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
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise InputError(f"one clause nests over {MAX_NESTING} deep. Is the text damaged?")
        parsed = rule(self) if not pattern or self.take(pattern) else None
        self._nesting -= 1
        if not parsed:
            self.place = start
        return parsed

    def attempt(self, rule: "Callable[[Cursor], Parsed]") -> Parsed | None:
        return self.after("", rule)
