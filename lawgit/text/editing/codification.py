"""An Act's words as the Code gives them, outside the titles that are themselves law.

The codifiers turn the Act's own section numbers into the Code's. That much follows from source
credits. What they do with "this Act" and with dates of enactment does not, and is left.
"""

import re
from collections.abc import Callable
from functools import partial

from lawgit.model.textform import LABEL
from lawgit.text.editing.instructions import Anchor, Edit

# What the Code may have between two words of an Act.
CODIFIERS_WORDS = r"of this (?:title|section|subsection)|\[\d+ U\.S\.C\.[^\]]*\]"
_NUMBER = r"(?<![\w(-])\d+[A-Z]{0,3}(?:-\d+)?(?![\w-])"
_ITEM = rf"{_NUMBER}(?:{LABEL})*"
_REFERENCE = re.compile(
    rf"\b([Ss]ections? )((?>{_ITEM}(?:(?:,? (?:and|or|through)|,) (?:{_ITEM}|(?:{LABEL})+))*))"
    r"(?: of this (?:Act|title)\b|(?! of\b| thereof|\. [A-Z][A-Z]))"
)
_BARE_REFERENCE = re.compile(rf"{_NUMBER}(?:{LABEL})+")
_NAMED_CODE = re.compile(
    r"(?<=\d), United States Code(?:,(?= (?:shall|may|is|are|to|for|and|or)\b))?"
)
CodeNumber = Callable[[str], tuple[str, str] | None]


def codified(edit: Edit, title: str, code_number: CodeNumber) -> list[Edit]:
    """The forms to try, in order, on a section of `title`.

    `code_number` places a section of the Act in the Code.
    """

    def translated(text: str, suffix: str) -> str:
        lead = "section " if _BARE_REFERENCE.fullmatch(text) else ""
        rewrite = partial(_translated, title, code_number, "" if lead else suffix)
        return _REFERENCE.sub(rewrite, lead + _NAMED_CODE.sub("", text)).removeprefix(lead)

    def sought(anchor: Anchor) -> Anchor:
        return anchor._replace(words=translated(anchor.words, ""), is_codified=True)

    edit = _without_shared_label(edit)
    matter = translated(edit.matter, " of this title")
    own = edit._replace(matter=matter)
    code = own._replace(anchor=sought(edit.anchor), through=edit.through and sought(edit.through))
    if edit.action != "replace" or edit.through or not _ends_in_reference(edit.anchor.words):
        return [code, own]
    # The words that follow say whose section it is. If the Code left the old number, it is another
    # law's; if not, "of this title" is there already.
    code = code._replace(matter=matter.removesuffix(" of this title"))
    return [edit] if code.anchor.words == edit.anchor.words else [code, edit]


def _without_shared_label(edit: Edit) -> Edit:
    """The codifiers put a heading of their own between "(b)" and the words that it labels."""
    label = re.match(rf"{LABEL} (?=\w)", edit.anchor.words)
    if not label or not edit.matter.startswith(label[0]) or ".—" in edit.matter:
        return edit
    anchor = edit.anchor._replace(words=edit.anchor.words[label.end() :], edge="start")
    return edit._replace(anchor=anchor, matter=edit.matter[label.end() :])


def _ends_in_reference(words: str) -> bool:
    ends = (match.end(2) for match in _REFERENCE.finditer(words))
    return len(words) in ends or bool(_BARE_REFERENCE.fullmatch(words))


def _translated(title: str, code_number: CodeNumber, suffix: str, reference: re.Match[str]) -> str:
    places = {number: code_number(number) for number in re.findall(_NUMBER, reference[2])}
    known = {number: place for number, place in places.items() if place}
    titles = {place[0] for place in known.values()}
    if len(known) < len(places) or len(titles) != 1:
        return reference[0]
    numbers = re.sub(_NUMBER, lambda number: known[number[0]][1], reference[2])
    return reference[1] + numbers + (suffix if titles == {title} else f" of title {titles.pop()}")
