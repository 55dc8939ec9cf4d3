"""What GPO and Legislative Counsel print around a bill's text, and its removal from pasted text."""

import re
from collections.abc import Iterable

from lawgit.model.laws import VERSION_CODE

MAX_HEAD = 200  # Characters.
NUMBERED_SHARE = 0.4  # Of the lines. The title page and tables of contents have no numbers.
_FOOT = rf"[•†\ufffd]? ?[HS][A-Z.]{{0,7}} ?(?:RES\.? ?)?\d{{1,5}} ((?i:{VERSION_CODE}))"
_PARTS = (
    _FOOT.replace("((?i:", "(?=[A-Z]{2})((?i:"),
    r"VerDate .*",
    r"\w+ on \w+ with \w+",  # The typesetter and the machine.
    r"[A-Za-z]:\\.*",
    r"\(\d+\|\d+\)",
    r"(?:[A-Z]{3}\d\w{4}(?:\.xml)?(?: \w{3})? (?:\| )?)?[HS]\.L\.C\.",
    r"[A-Z]{3}\d\w{4}(?:\.xml)?(?: [A-Z0-9]{3})?",  # Senate Counsel's file.
    r"[A-Z][a-z]+ \d\d?, \d{4} \(\d\d?:\d\d [ap]\.m\.\)",
    r"(?i:[\[ø]?(?:staff |committee )?(?:discussion|working) draft[\]¿]?)",
    r"(?i:page \d+(?: of \d+)?)|[-–] ?\d+ ?[-–]",
    r"Æ|<all>",  # The circle that ends a bill, in GPO's font and in its text.
)
_PART = f"(?:{'|'.join(_PARTS)})"
_RUNNING_HEAD = re.compile(rf"(?:\d+ )?{_PART}(?: (?:\| )?{_PART}){{0,3}}")
_LEADING = re.compile(r"\s*(\d{1,5})(?:[ \t]|$)")
_TRAILING = re.compile(r"(?:(?<=[^\d\s]-)|[ \t]|^)(\d{1,2})\s*$")
# Browsers copy a hyphenated line and the next as one: "Representa2 tives".
_NUMBER_IN_WORD = re.compile(r"(?<=[A-Za-z]{2})[-\x02\ufffe]?(\d{1,2}) (?=[A-Za-z])")


def is_running_head(text: str) -> bool:
    return len(text) < MAX_HEAD and bool(_RUNNING_HEAD.fullmatch(text))


def stated_stage(lines: Iterable[str]) -> str | None:
    """The version's code, from a foot such as "•HR 1500 IH"."""
    feet = (re.fullmatch(_FOOT, line.strip()) for line in lines)
    return next((foot[1].lower() for foot in feet if foot and foot[1].isupper()), None)


def without_margins(lines: list[str]) -> tuple[list[str], bool]:
    """Pasted lines without running heads, page numbers and line numbers; and if they had those."""
    heads = {at for at, line in enumerate(lines) if is_running_head(" ".join(line.split()))}
    beside = {at + step for at in heads for step in (-2, -1, 1, 2)}
    kept = [
        line
        for at, line in enumerate(lines)
        if at not in heads and not (at in beside and line.strip().isdecimal())
    ]
    parted = [part for line in kept for part in _parted(line)]
    pattern = max(_LEADING, _TRAILING, key=lambda pattern: len(_numbered(parted, pattern)))
    numbered = _numbered(parted, pattern)
    if len(numbered) < max(2, NUMBERED_SHARE * sum(bool(line.strip()) for line in parted)):
        return kept, False
    bare = (
        pattern.sub("", line, count=1) if at in numbered else line
        for at, line in enumerate(parted)
        if at in numbered or not line.strip().isdecimal()  # A page's number.
    )
    return [line for line in bare if line.strip()], True


def _parted(line: str) -> list[str]:
    """A numbered line, cut wherever the next number stands inside a word."""
    first = _LEADING.match(line)
    if not first:
        return [line]
    parts: list[str] = []
    start = 0
    for inner in _NUMBER_IN_WORD.finditer(line):
        if int(inner[1]) == int(first[1]) + len(parts) + 1:
            parts.append(line[start : inner.start()] + "-")
            start = inner.start(1)
    return [*parts, line[start:]]


def _numbered(lines: list[str], pattern: re.Pattern[str]) -> set[int]:
    """The lines whose number is one of a run, or is the first of a page."""
    find = pattern.match if pattern is _LEADING else pattern.search
    found = [(at, int(match[1])) for at, line in enumerate(lines) if (match := find(line))]
    numbers = [number for _, number in found]
    return {
        at
        for index, (at, number) in enumerate(found)
        if number == 1
        or number - 1 in numbers[max(index - 2, 0) : index]
        or number + 1 in numbers[index + 1 : index + 3]
    }
