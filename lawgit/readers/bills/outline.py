"""Assembles a bill's outline, so that XML and text give the same sections."""

import re
from collections.abc import Iterable

from lawgit.model.bills import AMENDMENTS, PREAMBLE, TEXT
from lawgit.model.sections import Level, Outline, Provision, Section

CAPTION_DEPTH = 8  # Below every numbered level.
FULL_SUBSTITUTE = re.compile(
    r"(?i)strike (?:out )?(?:all|everything) after the (?:enacting|resolving|first word)"
    r"|in lieu of the matter proposed to be inserted"
)


def with_kind(outline: Outline, is_amendment: bool) -> tuple[Outline, str]:
    """An amendment that sets out a bill from section 1 on is its new text, however it says so."""
    if not is_amendment:
        return outline, TEXT
    numbered = (i for i, item in enumerate(outline) if isinstance(item, Section) and item.number)
    start = next(numbered, None)
    if start is None or outline[start][0] != "1":
        return outline, AMENDMENTS
    while start and isinstance(outline[start - 1], Level):
        start -= 1
    return outline[start:], TEXT


class BillOutline:
    """Appropriations paragraphs become unnumbered sections, named by the captions above them."""

    def __init__(self) -> None:
        self.items: Outline = []
        self._captions: list[str] = []

    def add_level(self, level: Level) -> None:
        self._settle_captions()
        self.items.append(level)

    def add_caption(self, caption: str) -> None:
        last = self.items[-1] if self.items else None
        if caption and isinstance(last, Level) and not last.heading:
            self.items[-1] = last._replace(heading=caption)
        elif caption:
            self._captions.append(caption)

    def add_section(self, number: str, heading: str, provisions: Iterable[Provision]) -> None:
        provisions = tuple(provisions)
        if number:
            self._settle_captions()
            self.items.append(Section(number, heading.rstrip(". "), provisions))
            return
        self.add_caption(heading)
        if not provisions:
            return
        last = self.items[-1] if self.items else None
        if not self._captions and isinstance(last, Section) and last.heading != PREAMBLE:
            self.items[-1] = last._replace(provisions=last.provisions + provisions)
        else:
            self.items.append(Section("", " / ".join(self._captions), provisions))
            self._captions = []

    def finished(self) -> Outline:
        self._settle_captions()
        return self.items

    def _settle_captions(self) -> None:
        """Captions with no text of their own head what follows."""
        if self._captions:
            self.items.append(Level(CAPTION_DEPTH, "", " / ".join(self._captions)))
            self._captions = []
