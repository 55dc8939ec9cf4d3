"""The structure of unmarked text, inferred from its enumerators. Every text reader shares it."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from lawgit.model.labels import NUMERALS, further_labels
from lawgit.model.sections import Level, Provision
from lawgit.model.textform import LABEL, MAX_HEADING, parse_provision
from lawgit.model.typography import single_spaced, unify

MAX_DEPTH = 20
LEVEL_HEAD = re.compile(
    r"(?i)\[?((?:sub)?(?:division|title|chapter|part) (?:\d+[A-Z]?|[IVXLC]+|"
    r"[A-Z]{1,2})(?:[-–]\w{1,2})?)"
    r"\s*(?:(?:—|--| - )\s*(.*?))?\]?$"
)
_LEADING_LABEL = re.compile(rf"\[?({LABEL})(?=[ (]|$|(?:, {LABEL})+\.? \[?[A-Z])")
_SENTENCE_END = re.compile(r"(?:[.,;:—?\]-]|\b(?:and|or|plus|minus|over|exceeds|by))[”’)]*$")
_ROMAN = {numeral: value for value, numeral in enumerate(["", *NUMERALS[:39]])}  # (l) is a letter.


class Paragraph(NamedTuple):
    """`indent` is a hint in any unit; `is_heading` is None where the source does not say."""

    text: str
    indent: int | None = None
    is_heading: bool | None = None


class _Open(NamedTuple):
    series: str
    ordinal: float
    indent: int | None


def infer_provisions(paragraphs: Iterable[Paragraph]) -> tuple[Provision, ...]:
    lines = _lines(paragraphs)
    labels = [line.label.strip("()") for line, _ in lines]
    stack: list[_Open] = []
    provisions: list[Provision] = []
    for index, (line, indent) in enumerate(lines):
        previous = provisions[-1] if provisions else None
        if line.label.startswith("("):
            is_introduced = bool(previous) and _introduces(provisions[-1])
            depth = _place(stack, labels, index, indent, is_introduced)
            for label in further_labels(line.line)[-1:]:
                ordinal = label_readings(label.strip("()")).get(stack[-1].series, stack[-1].ordinal)
                stack[-1] = stack[-1]._replace(ordinal=ordinal)
        elif line.line.startswith("“") and previous and _opens_quotation(previous):
            depth = len(stack)
        else:
            depth = _continuation_depth(stack, line, indent, previous)
            if line.text[:1].islower() or depth < len(stack) - 1:
                del stack[depth + 1 :]
        provisions.append(line._replace(depth=depth))
    return tuple(provisions)


def _introduces(line: Provision) -> bool:
    """Whether a list must follow: the line ends in a dash or a colon, or is a bare label."""
    return line.line.endswith(("—", ":")) or not line.wording


def _opens_quotation(previous: Provision) -> bool:
    return previous.line.endswith(":") or previous.line.startswith("“")


def _lines(paragraphs: Iterable[Paragraph]) -> list[tuple[Provision, int | None]]:
    """A provision a line: run-in labels are split off, and a heading is joined to its text."""
    lines: list[tuple[Provision, int | None]] = []
    found = [p._replace(text=text) for p in paragraphs if (text := unify(single_spaced(p.text)))]
    for index, (text, indent, is_heading) in enumerate(found):
        if lines and not _LEADING_LABEL.match(text) and " | " not in text:
            above, above_indent = lines[-1]
            if above.label.startswith("(") and not above.text and not re.match("“" + LABEL, text):
                lines[-1] = above._replace(text=text), above_indent
                continue
        while (match := _LEADING_LABEL.match(text)) and _is_enumerator(match[1]):
            rest = text[match.end() :].lstrip()
            if text[0] == "[":  # "[(b) Repealed. …]"
                rest = rest.removesuffix("]")
            line = parse_provision(0, Provision(0, match[1], "", rest).line)
            if _starts_series(rest):
                line, text = Provision(0, match[1]), rest
            elif line.heading and _starts_series(line.text):
                line, text = line._replace(text=""), line.text
            else:
                text = ""
                if is_heading is None:
                    is_heading = _looks_like_heading(rest, found[index + 1 : index + 2])
                if is_heading and not line.heading:
                    line = Provision(0, match[1], rest.rstrip(".—"))
            lines.append((line, indent))
            indent = None
        if text:
            lines.append(
                (parse_provision(0, text) if text[0] == "“" else Provision(0, text=text), indent)
            )
    return lines


def _starts_series(text: str) -> bool:
    return bool(re.match(r"\((?:a|1|A|i|I|aa|AA)\)(?:[ (]|$|, \(\w+\)\.? [A-Z])", text))


def _looks_like_heading(text: str, following: list[Paragraph]) -> bool:
    if not text or not following or len(text) >= MAX_HEADING or text[0].islower() or text[0] == ",":
        return False
    if _SENTENCE_END.search(text) and not text.endswith((" etc.", " Inc.", " U.S.")):
        return False
    return _starts_series(following[0].text) or not _LEADING_LABEL.match(following[0].text)


@cache
def label_readings(label: str) -> dict[str, float]:
    """Each series that a label may belong to, with its place there. (2A) falls after (2)."""
    stem = label.partition("-")[0]
    if digits := re.match(r"\d+", stem):
        return {"1": int(digits[0]) + (0.5 if digits[0] != label else 0)}
    extra = 0.5 if stem != label else 0
    letters, readings = stem.lower(), {}
    if letters in _ROMAN:
        readings["i"] = _ROMAN[letters] + extra
    if len(set(letters)) == 1:
        place = ord(letters[0]) - ord("a") + 1 + extra
        readings["a"] = 26 * (len(letters) - 1) + place
        if len(letters) > 1:
            readings["a" * len(letters)] = place
    return {(s.upper() if stem.isupper() else s): place for s, place in readings.items()}


def _is_enumerator(label: str) -> bool:
    return bool(label_readings(label.strip("()")))


def _place(
    stack: list[_Open], labels: list[str], index: int, indent: int | None, is_introduced: bool
) -> int:
    """Put a label on the stack of open series, and return its depth."""
    readings = label_readings(labels[index])
    first = next((series for series, place in readings.items() if place == 1), None)
    steps = [
        (depth, readings[entry.series] - entry.ordinal)
        for depth, entry in reversed(list(enumerate(stack)))
        if entry.series in readings
    ]
    depth = next((depth for depth, step in steps if 0 <= step <= 1 and (step or not first)), None)
    if first and (
        depth is None or _starts_inner_series(first, stack[depth:], labels, index, is_introduced)
    ):
        restarts = bool(stack) and stack[-1].series == first and stack[-1].indent == indent
        depth, series = len(stack) - restarts, first
    else:
        if depth is None and steps:  # A gap, or labels out of order.
            depth = min(steps, key=lambda entry: abs(entry[1]))[0]
        series = min(readings, key=readings.__getitem__) if depth is None else stack[depth].series
        depth = len(stack) if depth is None else depth
    depth = min(depth, MAX_DEPTH)
    stack[depth:] = [_Open(series, readings[series], indent)]
    return depth


def _starts_inner_series(
    series: str, enclosing: list[_Open], labels: list[str], index: int, is_introduced: bool
) -> bool:
    """Tells the clause (i) from the subsection after (h), and the item (aa) from that after (z).

    `enclosing` are the open series, from the one that the label could continue inwards.
    """
    inner = enclosing[1:]
    if inner and is_introduced:
        return True
    if len(labels[index]) > 1 and not is_introduced:  # Subsection (bb) follows (aa) too.
        return False
    following = label_readings(next(filter(None, labels[index + 1 : index + 40]), "").lstrip("“("))
    if any(
        following.get(entry.series) == entry.ordinal + 1 for entry in inner if entry.series in "1A"
    ):
        return True
    return _series_goes_on(series, labels, index)


def _series_goes_on(series: str, labels: list[str], index: int) -> bool:
    for label in filter(None, labels[index + 1 : index + 40]):
        readings = label_readings(label.lstrip("“("))
        if label == labels[index] or readings.get(series) == 2:
            return label != labels[index]
        if "1" in readings:
            break
    return False


def _continuation_depth(
    stack: list[_Open], line: Provision, indent: int | None, previous: Provision | None
) -> int:
    if not stack or previous is None:
        return 0
    if " | " in line.text or previous.line.endswith((":", "—")):
        return previous.depth + bool(previous.label)
    if not previous.label and not line.text[:1].islower():
        return previous.depth
    # Editions of 2013 indent the words after a list too, so only a heading shows them to be inside.
    is_inside = previous.heading or not previous.label
    if is_inside and indent is not None and (stack[-1].indent or 0) < indent:
        return len(stack)
    alike = [
        depth for depth, entry in enumerate(stack) if indent is not None and entry.indent == indent
    ]
    depth = alike[0] if alike else len(stack) - 1
    return max(depth, 1) if stack[0].series == "a" else depth


class LevelStack:
    """Gives headings such as "CHAPTER 2" their depth, from the kinds of heading already open."""

    def __init__(self) -> None:
        self._kinds: list[str] = []

    def level(self, label: str, heading: str) -> Level:
        kind = label.split()[0].lower()
        if kind in self._kinds:
            del self._kinds[self._kinds.index(kind) :]
        self._kinds.append(kind)
        return Level(len(self._kinds) - 1, label, single_spaced(heading))


def join_wrapped(lines: Iterable[str]) -> str:
    """Hard-wrapped lines as one, where a line may end inside a hyphenated word or after a dash."""
    return single_spaced(
        re.sub(r"(?:(?<=\w-)|(?<=--))[ \t]*\n\s*(?!and |or )", "", "\n".join(lines))
    )
