"""When two texts say the same: equal tokens, whatever the layout or the case of headings."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from lawgit.model.sections import Provision, Section
from lawgit.model.typography import plain_letters

# Heading ends, dashes, table rules, editors' brackets, leaders, and opening quotation marks, which
# every quoted paragraph repeats.
_LAYOUT = r"\.? ?—|[|\[\]]|\.(?: ?\.){3,}|(?<=etc)\.|“"
# A word, a mixed number, an amount or a mark.
_TOKEN = r"[^\W\d]\w*|\d+ \d+/\d+|\d+/\d+|\$?\d+(?:[,.]\d+)*(?!\w)|\w+|\S"
TOKEN = re.compile(f"{_LAYOUT}|({_TOKEN})")
_PIECE = re.compile(rf"((?: (?=\w)|(?:{_LAYOUT}|\s)*+)({_TOKEN}|\Z))")
_HEADLINE = re.compile(
    r"(?i)“?(?:§|sec(?:tion|\.) \d\S*\.(?! .*\bshall\b)|(?:sub)?(?:division|title|chapter|"
    r"part) \w+(?:—|$))"
)
_MARKS = bytes(byte for byte in range(128) if not chr(byte).isalnum())


class Tokens(NamedTuple):
    """`keys`, and for each whether it stands in a heading, where letter case is typography."""

    keys: list[str]
    in_heading: list[bool]

    def differs_in_case(self, index: int, other: "Tokens", other_index: int) -> bool:
        return self.keys[index] != other.keys[other_index] and not (
            self.in_heading[index] or other.in_heading[other_index]
        )

    def same_as(self, other: "Tokens") -> bool:
        return self.keys == other.keys or (
            self.folded() == other.folded()
            and not any(self.differs_in_case(i, other, i) for i in range(len(self.keys)))
        )

    def folded(self) -> list[str]:
        return list(map(str.lower, self.keys))


def token_keys(line: str) -> list[str]:
    line = plain_letters(line)  # GPO's text has none.
    keys = list(filter(None, TOKEN.findall(line.replace("‘", "’"))))
    return [key.replace(" ", "") for key in keys] if "/" in line else keys


def tokenize(provisions: Iterable[Provision]) -> Tokens:
    tokens = Tokens([], [])
    for provision in provisions:
        keys, in_heading = cut_line(provision)[0]
        tokens.keys.extend(keys)
        tokens.in_heading.extend(in_heading)
    return tokens


def cut_line(provision: Provision) -> tuple[Tokens, list[int]]:
    """Its tokens, and where to cut it so that each piece is a token with the layout before it."""
    line = provision.line
    found = _PIECE.findall(plain_letters(line).replace("‘", "’"))
    while found and not found[-1][1]:  # Layout at the end.
        found.pop()
    pieces, keys = map(list, zip(*found, strict=True)) if found else ([], [])
    cuts = [0, *accumulate(map(len, pieces))]
    is_headline = bool(_HEADLINE.match(line)) or (not provision.label and line.isupper())
    flags = [is_headline] * len(keys)
    if provision.heading:
        heading_end = len(line) - len(provision.text) - len(".—")
        start, end = (bisect_right(cuts, at) - 1 for at in (len(provision.label), heading_end))
        flags[start:end] = [True] * (end - start)
    if keys:
        cuts[-1] = len(line)
    return Tokens([key.replace(" ", "") for key in keys] if "/" in line else keys, flags), cuts


def same_heading(old: str, new: str) -> bool:
    return token_keys(old.lower().rstrip(".")) == token_keys(new.lower().rstrip("."))


def same_provisions(old: Iterable[Provision], new: Iterable[Provision]) -> bool:
    old, new = list(old), list(new)
    shorter = min(len(old), len(new))
    # Identical lines at either end need no tokens.
    start = next((i for i in range(shorter) if old[i][1:] != new[i][1:]), shorter)
    rest = shorter - start
    end = next((i for i in range(rest) if old[~i][1:] != new[~i][1:]), rest)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if _letters(old) != _letters(new):  # Far quicker than tokens, and nearly always enough.
        return False
    return tokenize(old).same_as(tokenize(new))


def _letters(provisions: list[Provision]) -> bytes:
    text = plain_letters("".join([provision.line for provision in provisions]))
    return text.encode("ascii", "ignore").translate(None, _MARKS).lower()


def same_wording(old: Section, new: Section) -> bool:
    """The comparison behind diff, log and blame. Numbers, credits and notes play no part."""
    return same_heading(old.heading, new.heading) and same_provisions(
        old.provisions, new.provisions
    )
