"""The structure of unmarked text, inferred from its enumerators. Every text reader shares it."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from lawgit.model.labels import NUMERALS, further_labels
from lawgit.model.sections import Level, Provision
from lawgit.model.textform import LABEL, MAX_HEADING, labelled_provision, parse_provision
from lawgit.model.typography import single_spaced, unify

MAX_DEPTH = 20
LEVEL_HEAD = re.compile(
    r"(?i)\[?((?:sub)?(?:division|title|chapter|part) (?:\d+[A-Z]?|[IVXLC]+|"
    r"[A-Z]{1,2})(?:[-–]\w{1,2})?)"
    r"\s*(?:(?:—|--| - )\s*(.*?))?\]?$"
)
_LEADING_LABEL = re.compile(rf"\[?({LABEL})(?=[ (]|$|(?:, {LABEL})+\.? \[?[A-Z])")
_SENTENCE_END = re.compile(r"(?:[.,;:—?\]-]|\b(?:and|or|plus|minus|over|exceeds|by))[”’)]*$")
_OPENS_SERIES = re.compile(r"\((?:a|1|A|i|I|aa|AA)\)(?:[ (]|$|, \(\w+\)\.? [A-Z])")
_QUOTED_LABEL = re.compile(f"“{LABEL}")
_BROKEN_AT_DASH = re.compile(r"-(?<=[\w-]-)[ \t]*\n\s*(?!and |or )")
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
    previous = None
    for index, (line, indent) in enumerate(lines):
        _, label, heading, text = line
        if label[:1] == "(":
            depth = _place(stack, labels, index, indent, previous)
            for last in further_labels(line.line)[-1:] if _may_span_labels(line) else ():
                ordinal = label_readings(last.strip("()")).get(stack[-1].series, stack[-1].ordinal)
                stack[-1] = stack[-1]._replace(ordinal=ordinal)
        elif _is_quoted(line) and previous and (_is_quoted(previous) or previous.text[-1:] == ":"):
            depth = len(stack)
        else:
            depth = _continuation_depth(stack, line, indent, previous)
            if text[:1].islower() or depth < len(stack) - 1:
                del stack[depth + 1 :]
        provisions.append(previous := Provision(depth, label, heading, text))
    return tuple(provisions)


def _may_span_labels(line: Provision) -> bool:
    return (line.heading or line.text).startswith((",", "to (", "through (", "and (", " , "))


def _introduces(line: Provision) -> bool:
    """Whether a list must follow: the line ends in a dash or a colon, or is a bare label."""
    return line.line.endswith(("—", ":")) or not line.wording


def _is_quoted(line: Provision) -> bool:
    return (line.label or line.text)[:1] == "“"


def _lines(paragraphs: Iterable[Paragraph]) -> list[tuple[Provision, int | None]]:
    """A provision a line: run-in labels are split off, and a heading is joined to its text."""
    lines: list[tuple[Provision, int | None]] = []
    paragraphs = list(paragraphs)
    texts = unify("\n".join([single_spaced(p.text) for p in paragraphs])).split("\n")
    found = [(text, p) for text, p in zip(texts, paragraphs, strict=False) if text]
    for index, (text, (_, indent, is_heading)) in enumerate(found, 1):
        match = _LEADING_LABEL.match(text)
        if lines and not match:
            above, above_indent = lines[-1]
            is_bare = not above.text and above.label.startswith("(")
            if is_bare and " | " not in text and not _QUOTED_LABEL.match(text):
                lines[-1] = above._replace(text=text), above_indent
                continue
        while match and label_readings(match[1][1:-1]):
            rest = text[match.end() :].lstrip()
            if text[0] == "[":  # "[(b) Repealed. …]"
                rest = rest.removesuffix("]")
            line = labelled_provision(0, match[1], rest)
            if _OPENS_SERIES.match(rest):
                line, text = Provision(0, match[1]), rest
            elif line.heading and _OPENS_SERIES.match(line.text):
                line, text = line._replace(text=""), line.text
            else:
                text = ""
                if is_heading is None:
                    is_heading = index < len(found) and _looks_like_heading(rest, found[index][0])
                if is_heading and not line.heading:
                    line = Provision(0, match[1], rest.rstrip(".—"))
            lines.append((line, indent))
            indent, match = None, _LEADING_LABEL.match(text) if text else None
        if text:
            lines.append(
                (parse_provision(0, text) if text[0] == "“" else Provision(0, "", "", text), indent)
            )
    return lines


def _looks_like_heading(text: str, following: str) -> bool:
    if not text or len(text) >= MAX_HEADING or text[0].islower() or text[0] == ",":
        return False
    if _SENTENCE_END.search(text) and not text.endswith((" etc.", " Inc.", " U.S.")):
        return False
    return bool(_OPENS_SERIES.match(following)) or not _LEADING_LABEL.match(following)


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


def _place(
    stack: list[_Open],
    labels: list[str],
    index: int,
    indent: int | None,
    previous: Provision | None,
) -> int:
    """Put a label on the stack of open series, and return its depth."""
    readings = label_readings(labels[index])
    first = _series_opened(labels[index])
    steps = []
    depth = None
    for level in reversed(range(len(stack))):
        if stack[level].series in readings:
            steps.append((level, step := readings[stack[level].series] - stack[level].ordinal))
            if 0 <= step <= 1 and (step or not first):
                depth = level
                break
    if first and (
        depth is None
        or _starts_inner_series(
            first, stack[depth:], labels, index, bool(previous and _introduces(previous))
        )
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


@cache
def _series_opened(label: str) -> str | None:
    return next((series for series, place in label_readings(label).items() if place == 1), None)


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
    return single_spaced(_BROKEN_AT_DASH.sub("-", "\n".join(lines)))
