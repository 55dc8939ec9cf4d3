"""From the flat paragraphs of a section to its provisions."""

import re
from functools import lru_cache
from string import ascii_letters, digits
from typing import NamedTuple

from lawgit.model.labels import follows, opens_series
from lawgit.model.sections import Provision
from lawgit.model.textform import LABEL
from lawgit.readers.cfr.inline import ITALIC, ROMAN, unmarked
from lawgit.text.paragraph_levels import TERM, Mark, infer_depths
from lawgit.text.structure import label_readings

# A paragraph of the section's own; one set flush; a line of a table, example, extract or note.
OWN, FLUSH, INSET = "own", "flush", "inset"

_TYPE = f"[{ITALIC}{ROMAN}]*"
_LABEL = rf"{_TYPE} ?(?P<label>\({_TYPE} ?(?:\d{{1,3}}|[a-z]{{1,7}}|[A-Z]{{1,4}}) ?{_TYPE}\))"
_OPENING = re.compile(
    rf"{_LABEL}(?:(?=(?:[-–—]| through | to | and )\((?P<last>\w{{1,7}})\)[^\[]{{0,12}}\[Res)|)"
)
# A heading in italics, which some words in roman may interrupt, before the next label.
_HEADING = re.compile(
    rf"{ITALIC}[^{ROMAN}]*(?:{ROMAN}[^{ITALIC}.]{{0,40}}{ITALIC}[^{ROMAN}]*){{0,4}}?"
    rf"(?:{ROMAN}[ .:,”)]*(?:—|--|-)? ?|(?<=[.—]) ?)(?={_TYPE}\({_TYPE}(?:[a1iAI]){_TYPE}\))"
)
_FIRST_LABEL = re.compile(rf"\({_TYPE}[a1iA]{_TYPE}\)[ (]")
_LEAD_IN = re.compile(rf"(?:[.:?—]|\bmeans)[”{ROMAN}]* ?$")
_DEFINITION = re.compile(
    rf"(?:(?:The|An?) (?:terms? |words? )?)?(?:{ITALIC}|“)"
    r"|[A-Z][^.:;]{0,80}? (?:means|shall mean|has the (?:same )?meaning)\b"
)
_PLAIN_MARKS = {f"({label}) ": Mark(label) for label in ascii_letters + digits}
_LOOKS_LABELLED = re.compile(rf"(“?{LABEL}) ")


class Block(NamedTuple):
    """`text` has its italics marked."""

    kind: str
    text: str


def provisions(blocks: list[Block]) -> tuple[Provision, ...]:
    """A provision a line: labels that share a paragraph are split off."""
    lines: list[tuple[Mark | None, str, str]] = []  # With the kind of block, and the text.
    before = ""
    for index, (kind, text) in enumerate(blocks):
        is_introduced = before.endswith((":", "—"))
        if kind == INSET:
            lines.append((None, kind, unmarked(text)))
            continue
        for place, (mark, words) in enumerate(_split(text, kind, blocks, index)):
            if mark and (place or is_introduced):
                mark = mark._replace(is_run_in=place > 0, is_introduced=is_introduced and not place)
            lines.append((mark, kind, before := unmarked(words)))
    return _placed(lines, infer_depths([mark for mark, _, _ in lines if mark]))


def _split(text: str, kind: str, blocks: list[Block], index: int) -> list[tuple[Mark | None, str]]:
    pieces: list[tuple[Mark | None, str]] = []
    while True:
        mark, text = _opening(text)
        if mark is None and kind == OWN and _DEFINITION.match(text):
            mark = Mark(TERM)
        end = _run_in(text, mark, blocks, index) if "(" in text else None
        if end is None or len(pieces) > 8:
            return [*pieces, (mark, text)]
        pieces.append((mark, text[:end].rstrip()))
        text = text[end:]


def _opening(text: str) -> tuple[Mark | None, str]:
    """A paragraph's label, and what follows it."""
    if (plain := _PLAIN_MARKS.get(text[:4])) and "[Res" not in text[:40]:  # Most are so.
        return plain, text[4:]
    match = _OPENING.match(text)
    mark = match and _mark(match[0], match["last"] or "")
    if not match or not mark:
        return None, text
    is_still_italic = match[0].rfind(ITALIC) > match[0].rfind(ROMAN)
    rest = text[match.end() :].removeprefix(ROMAN)
    return mark, ITALIC * (is_still_italic and rest == text[match.end() :]) + rest.lstrip()


@lru_cache(maxsize=4096)
def _mark(printed: str, last: str) -> Mark | None:
    label = unmarked(printed).strip("() ")
    is_italic = ITALIC in printed.partition(label)[0]
    return Mark(label, is_italic, last) if label_readings(label) else None


def _run_in(text: str, mark: Mark | None, blocks: list[Block], index: int) -> int | None:
    """Where a lower provision starts in the same paragraph, as in "(c) Scope. (1) The…"."""
    if mark and "(" in text[:3] and (inner := _opening(text)[0]) and not mark.last:
        return 0 if opens_series(inner.label) or text[0] == "(" else None
    if mark and text[0] == ITALIC and (heading := _HEADING.match(text)):
        return heading.end()
    # Without a heading, it may be a list within a sentence: only the next paragraph tells.
    for first in _FIRST_LABEL.finditer(text, 0, 2000):
        if _LEAD_IN.search(text, max(first.start() - 9, 0), first.start()):
            inline = re.findall(LABEL, unmarked(text[first.start() :]))
            is_listed = any(follows(label, inline[0]) for label in inline if f" {label} " in text)
            if not is_listed and _goes_on(inline[0], mark, blocks[index + 1 : index + 30]):
                return first.start()
    return None


def _goes_on(first: str, own: Mark | None, blocks: list[Block]) -> bool:
    """Whether a later paragraph has the second label of a series, before any restarts it."""
    for kind, text in blocks:
        mark = _opening(text)[0] if kind != INSET else None
        label = f"({mark.label})" if mark else ""
        if follows(label, first):
            return True
        if label == first or (own and follows(label, f"({own.label})")):
            break
    return False


def _placed(lines: list[tuple[Mark | None, str, str]], depths: list[int]) -> tuple[Provision, ...]:
    """A line with no label goes under the provision before it, or if flush, under its parent."""
    placed, depth, following = [], -1, iter(depths)
    upcoming, is_introduced = next(following, 0), False
    for mark, kind, text in lines:
        if mark:
            depth, upcoming = upcoming, next(following, 0)
            label = "" if mark.label == TERM else f"({mark.label})"
            placed.append(Provision(depth, label, "", text if label else unlabelled(text)))
        elif text:
            is_after_list = kind == FLUSH and not is_introduced and (depth > 0 or text[0].islower())
            own = max(depth + 1 - is_after_list, upcoming, 0)
            placed.append(Provision(own, "", "", unlabelled(text)))
        is_introduced = text.endswith((":", "—")) or kind == INSET or (is_introduced and not mark)
    return tuple(placed)


def unlabelled(text: str) -> str:
    """A no-break space keeps the "(1)" of an example or a form from being read as a label."""
    match = _LOOKS_LABELLED.match(text) if text[:1] in "(“" else None
    return f"{match[1]}\xa0{text[match.end() :]}" if match else text
