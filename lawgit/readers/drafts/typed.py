"""The lines of a draft that was typed or pasted, and its marks as a printer would set them."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from lawgit.model.textform import LABEL
from lawgit.model.typography import single_spaced, unify
from lawgit.readers.bills.plain import without_marks
from lawgit.readers.drafts.margins import stated_stage, without_margins
from lawgit.readers.drafts.paragraphs import Line, Printed
from lawgit.readers.wrapped import indent_of

MAX_WRAPPED = 135  # Characters. Nobody wraps text wider.
FIXED_SHARE = 0.9  # Of the broken lines, that must be full.
FULL_LINE = 0.85  # Of the line above.
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_RUNS_ON = re.compile(r"(?<![,;] and)(?<![,;] or)(?<=[\w,-])$")
_MISCURLED = re.compile(r"(?<=—)“(?=[;,.]?(?:\s|$))|(?<=\s)”(?=[\w(])")
_SINGLY_QUOTED = re.compile(r"(?<!\w)‘(.{1,2000}?)’(?!\w)")


class _Wrapping(NamedTuple):
    """How a text was broken into lines. `spacing` is 2 if a blank line follows each."""

    width: int
    spacing: int
    is_wrapped: bool
    is_fixed: bool  # At a number of characters, as an editor or a mail program does it.


def read_typed(text: str, source_format: str) -> Printed:
    text = unicodedata.normalize("NFC", _TERMINAL_COLOUR.sub("", text))
    typed = re.sub("[\xad\x02\ufffe]$", "-", text, flags=re.MULTILINE).expandtabs(4).splitlines()
    lines, was_typeset = without_margins(typed)
    lines = without_marks("\n".join(lines)).splitlines()
    filled = [(at, line.rstrip()) for at, line in enumerate(lines) if line.strip()]
    wrapping = _wrapping(filled)
    found = []
    for index, ((at, line), (below, following)) in enumerate(pairwise([*filled, (0, ".")])):
        above = filled[index - 1][1] if index else ""
        is_short = below - at > wrapping.spacing or _has_room(above, line, following, wrapping)
        found.append(Line(single_spaced(line), 0 if was_typeset else indent_of(line), is_short))
    return Printed(found, source_format, [], stated_stage(typed), "<DELETED>" in text)


def _wrapping(filled: list[tuple[int, str]]) -> _Wrapping:
    """From the lines that break off in mid-sentence. `filled` has each with its place."""
    width = min(max((len(line) for _, line in filled), default=0), MAX_WRAPPED)
    broken = [
        (below - at, _length_with(line, following))
        for (at, line), (below, following) in pairwise(filled)
        if width / 2 < len(line) < MAX_WRAPPED
        and _runs_on(line)
        and not line.isupper()
        and following.lstrip()[0].isalnum()
    ]
    full = sum(length > width for _, length in broken)
    return _Wrapping(
        width=width,
        spacing=min((step for step, _ in broken), default=1),
        is_wrapped=len(broken) > sum(len(line) > MAX_WRAPPED for _, line in filled),
        is_fixed=len(broken) > 2 and full >= FIXED_SHARE * len(broken),
    )


def _runs_on(line: str) -> bool:
    return bool(_RUNS_ON.search(line[-9:]))


def _length_with(line: str, following: str) -> int:
    return len(line) + 1 + len(following.split()[0])


def _has_room(above: str, line: str, following: str, wrapping: _Wrapping) -> bool:
    """Whether a line was ended on purpose, and not for want of room for the next word."""
    length = _length_with(line, following)
    if len(line) > MAX_WRAPPED or 2 * length < wrapping.width:
        return True
    if _runs_on(line) and not line.endswith(","):
        return False
    if not wrapping.is_wrapped:
        return True
    if wrapping.is_fixed:
        return length <= wrapping.width
    # Proportional type leaves lines of many lengths, but like those of their own paragraph.
    return _runs_on(above) and length < FULL_LINE * len(above)


def with_printers_marks(paragraphs: list[str]) -> list[str]:
    """Curly double quotation marks and closed-up em dashes, however they were typed."""
    marked = [unify(_curled(_dashed(paragraph))) for paragraph in paragraphs]
    if any("“" in paragraph for paragraph in marked):
        return marked
    return [_SINGLY_QUOTED.sub(r"“\1”", paragraph) for paragraph in marked]


def _dashed(text: str) -> str:
    text = re.sub(r" ?(?:-{2,3}|—) ?(?![-])", lambda dash: "—" + " " * _is_last(dash), text)
    text = re.sub(r"(?:(?<=[a-z),.])| )[-–]$", "—", text)
    return re.sub(rf"^(\W{{0,2}}{LABEL} [^—“\"]{{1,200}}?\w\w)\. ?[-–] ?", r"\1.—", text)


def _is_last(dash: re.Match[str]) -> bool:
    """Whether a quotation opens after this dash, whose space then tells it from one that closes."""
    return dash[0].endswith(" ") and dash.string.startswith('"', dash.end())


def _curled(text: str) -> str:
    text = text.replace("‘‘", "“").replace("``", "“")
    text = re.sub("’’(?!’)", "”", re.sub("''(?!')", '"', text))
    pieces = re.split('([“”"])', _MISCURLED.sub('"', text))
    depth = 0
    for at in range(1, len(pieces), 2):
        if pieces[at] == '"':
            before, after = pieces[at - 1][-1:], pieces[at + 1][:1]
            if depth:  # Only a mark between a space and a word opens a quotation inside another.
                opens = before == " " and (after.isalnum() or after in ("(", "$"))
                opens |= before == "(" and after.isalnum()
            else:  # A quotation of several paragraphs may close in one that did not open it.
                opens = (
                    at == 1 and not before or before in (" ", "(", "[", "—", ":") and bool(after)
                )
            pieces[at] = "“" if opens else "”"
        depth = depth + 1 if pieces[at] == "“" else max(depth - 1, 0)
    return "".join(pieces)
