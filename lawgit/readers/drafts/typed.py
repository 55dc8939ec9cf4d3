"""The lines of a draft that was typed or pasted, and its marks as a printer would set them."""

import re
from itertools import pairwise

from lawgit.model.textform import LABEL
from lawgit.model.typography import single_spaced, unify
from lawgit.readers.drafts.margins import stated_stage, without_margins
from lawgit.readers.drafts.paragraphs import Line, Printed
from lawgit.readers.wrapped import indent_of

MAX_WRAPPED = 135  # Characters. Nobody wraps text wider.
_RUNS_ON = re.compile(r"(?<![,;] and)(?<![,;] or)(?<=[\w,-])$")
_MISCURLED = re.compile(r"(?<=—)“(?=[;,.]?(?:\s|$))|(?<=\s)”(?=[\w(])")
_SINGLY_QUOTED = re.compile(r"(?<!\w)‘(.+?)’(?!\w)")


def read_typed(text: str, source_format: str) -> Printed:
    typed = re.sub("[\xad\x02\ufffe]$", "-", text, flags=re.MULTILINE).expandtabs(4).splitlines()
    lines, was_typeset = without_margins(typed)
    filled = [(at, line.rstrip()) for at, line in enumerate(lines) if line.strip()]
    width = max((len(line) for _, line in filled), default=0)
    # How far below each line that breaks off in mid-sentence the next one stands.
    steps = [
        below - at
        for (at, line), (below, _) in pairwise(filled)
        if 2 * len(line) > min(width, MAX_WRAPPED)
        and _RUNS_ON.search(line[-9:])
        and len(line) < MAX_WRAPPED
        and not line.isupper()
    ]
    spacing = min(steps, default=1)
    found = []
    for (at, line), (below, following) in pairwise([*filled, (0, ".")]):
        # Type that was proportional, or indented, leaves lines of very different lengths.
        has_room = 2 * (len(line) + len(following.split()[0])) < min(width, MAX_WRAPPED)
        is_whole = len(line) > MAX_WRAPPED or (not steps and not _RUNS_ON.search(line[-9:]))
        is_short = has_room or is_whole or below - at > spacing
        indent = 0 if was_typeset else indent_of(line)
        found.append(Line(single_spaced(line), indent, is_short))
    return Printed(found, source_format, [], stated_stage(typed))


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
