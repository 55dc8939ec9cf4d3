"""What each paragraph of a spending bill stands under: its agency and its account."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawgit.model.bills import BillSection
from lawgit.model.counts import plain_words
from lawgit.model.sections import Level

_BODY = re.compile(
    r"(?i)\b(?:department|office|bureau|agency|administration|commission|service|board|council|"
    r"corporation|foundation|institutes?|institution|authority|court)\b"
)


class Account(NamedTuple):
    """`agency` is empty where the captions leave it in doubt. `name` is a section's heading."""

    agency: str
    name: str


def accounts(sections: Sequence[BillSection]) -> Iterator[Account]:
    """One for each section. An agency's caption is printed once, above its first account."""
    agency = ""
    above = None
    for _, levels, section in sections:
        if levels != above:
            agency = ""
        if section.number:
            caption = " / ".join(_captions(levels[-1].heading)) if _is_captioned(levels) else ""
            if "provision" in caption.lower():  # Such as "General provisions—Pond Service".
                yield Account(caption, section.heading)
            else:
                yield Account("", section.heading or (caption if levels != above else ""))
            agency = ""
        else:
            *heads, name = _captions(section.heading) or [""]
            if heads:
                agency = heads[-1]
            elif _is_body_of_its_own(name, agency, section.text):
                agency = ""
            yield Account(agency, name)
        above = levels


def _is_captioned(levels: tuple[Level, ...]) -> bool:
    return bool(levels) and not levels[-1].label


def _captions(heading: str) -> list[str]:
    """Without the asides, such as "(including transfer of funds)"."""
    return [part for part in heading.split(" / ") if part and not part.startswith("(")]


def _is_body_of_its_own(caption: str, agency: str, text: str) -> bool:
    """An account is set in small capitals, which plain text prints in lower case. XML's case
    says nothing, so there an office is the agency's only if its paragraph says so.
    """
    if caption[:1].islower() or not _BODY.search(caption):
        return False
    return " ".join(plain_words(agency)) not in " ".join(plain_words(text))
