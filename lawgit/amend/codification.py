"""An Act's words as the Code gives them, outside the titles that are themselves law.

The codifiers turn the Act's own section numbers into the Code's. That much follows from source
credits. What they do with "this Act" and with dates of enactment does not, and is left.
"""

import re
from collections.abc import Callable

from lawgit.amend.instructions import Anchor, Edit
from lawgit.model.textform import LABEL

# What the Code may have between two words of an Act.
CODIFIERS_WORDS = r"of this (?:title|section|subsection)|\[\d+ U\.S\.C\.[^\]]*\]"
_NUMBER = r"(?<![\w(-])\d+[A-Z]{0,3}(?:-\d+)?(?![\w-])"
_ITEM = rf"{_NUMBER}(?:{LABEL})*"
_REFERENCE = re.compile(
    rf"\b([Ss]ections? )((?>{_ITEM}(?:(?:,? (?:and|or|through)|,) (?:{_ITEM}|(?:{LABEL})+))*))"
    r"(?: of this (?:Act|title)\b|(?! of\b| thereof|\. [A-Z][A-Z]))"
)
_NAMED_CODE = re.compile(
    r"(?<=\d), United States Code(?:,(?= (?:shall|may|is|are|to|for|and|or)\b))?"
)
CodeNumber = Callable[[str], tuple[str, str] | None]


def codified(edit: Edit, title: str, code_number: CodeNumber) -> Edit:
    """The edit for a section of `title`. `code_number` places a section of the Act in the Code."""

    def anchor(old: Anchor) -> Anchor:
        words = (
            f"section {old.words}"
            if re.fullmatch(rf"{_NUMBER}(?:{LABEL})+", old.words)
            else old.words
        )
        new = _translated(words, title, code_number, suffix=False)
        return old._replace(codified=new.removeprefix("section ") if words != old.words else new)

    matter = edit.matter
    if re.fullmatch(rf"{_NUMBER}(?:{LABEL})+", matter):
        matter = _translated(f"section {matter}", title, code_number, False).removeprefix(
            "section "
        )
    # Where the struck words end in a reference, the Code's "of this title" after them stays.
    is_followed = (
        edit.action == "replace" and not edit.through and _ends_in_reference(edit.anchor.words)
    )
    matter = _translated(matter, title, code_number, suffix=True)
    return edit._replace(
        anchor=anchor(edit.anchor),
        through=edit.through and anchor(edit.through),
        matter=matter.removesuffix(" of this title") if is_followed else matter,
    )


def _ends_in_reference(words: str) -> bool:
    return any(match.end(2) == len(words) for match in _REFERENCE.finditer(words))


def _translated(text: str, title: str, code_number: CodeNumber, suffix: bool) -> str:
    def reference(match: re.Match[str]) -> str:
        places = {number: code_number(number) for number in re.findall(_NUMBER, match[2])}
        known = {number: place for number, place in places.items() if place}
        titles = {place[0] for place in known.values()}
        if len(known) < len(places) or len(titles) != 1:
            return match[0]
        numbers = re.sub(_NUMBER, lambda number: known[number[0]][1], match[2])
        home = " of this title" * suffix if titles == {title} else f" of title {titles.pop()}"
        return match[1] + numbers + home

    return _REFERENCE.sub(reference, _NAMED_CODE.sub("", text))
