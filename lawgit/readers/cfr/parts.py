"""The parts in a file of either format, with their levels, notes, sections and appendices."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from lawgit.model.parts import PART_NUMBER, is_appendix, part_number
from lawgit.model.sections import Level, Outline, Section
from lawgit.model.typography import unify
from lawgit.readers.cfr.inline import flatten, plain_text
from lawgit.readers.cfr.sections import (
    AUTHORITY,
    HEADS,
    NOTE_HEADINGS,
    PAGE_FURNITURE,
    format_note,
    note_lines,
    read_appendix,
    read_section,
)
from lawgit.readers.markup import Element

PARTS = ("PART", "DIV5")
CONTINUED = re.compile(r"(?i) ?\(continued\)")  # In the heading of a later volume.
_ABOVE = {"SUBTITLE": 1, "DIV2": 1, "CHAPTER": 2, "DIV3": 2, "SUBCHAP": 3, "DIV4": 3}
_BELOW = {"SUBPART": 0, "DIV6": 0, "SUBJGRP": 1, "DIV7": 1}
_APPENDICES = Level(0, "Appendices")
_READERS = {
    "SECTION": read_section, "DIV8": read_section, "APPENDIX": read_appendix, "DIV9": read_appendix,
}  # fmt: skip
_STRUCTURE = {*PARTS, *_ABOVE, *_BELOW, *_READERS}
_NOT_TEXT = {"CONTENTS", "TOC", "CFRTOC", "CFRTITLE", *PAGE_FURNITURE, *HEADS}
_NOT_IN_FORCE = ("SUPERSED", "REVTXT")
_PART_HEAD = re.compile(rf"(?i)\[?parts? ({PART_NUMBER})\b[ —-]*(.*)")
_LEVEL_HEAD = re.compile(r"(?i)((?:sub)?(?:title|chapter|part)s? [\w.-]+) ?—? ?(.*)")


@dataclass
class PartText:
    """`above` are the levels that the part lies in, as far as the file gives them."""

    number: str
    heading: str
    above: list[Level]
    outline: Outline = field(default_factory=list)
    notes: str = ""
    warnings: list[str] = field(default_factory=list)


def read_parts(root: Element, above: list[Level]) -> list[PartText]:
    """In the order of the file. A reserved part has no sections."""
    for note in list(root.iter(*_NOT_IN_FORCE)):
        _close_in_time(note)
    flatten(root)
    reader = _Reader(above)
    reader.read(root, "")
    return reader.parts


def level_of(depth: int, line: str) -> Level:
    line = CONTINUED.sub("", unify(line))
    match = _LEVEL_HEAD.fullmatch(line)
    return Level(depth, *match.groups()) if match else Level(depth, "", line)


def _close_in_time(note: Element) -> None:
    """A note on text not in force can close so late that it holds the parts after its own.

    Those go back after the part that it stands in.
    """
    own = next(note.iterancestors(*PARTS), None)
    if own is None:
        return
    number = _numbered(own)[0]
    others = [part for part in note if part.tag in PARTS and _numbered(part)[0] not in ("", number)]
    for element in reversed(note[note.index(others[0]) :] if others else []):
        own.addnext(element)


def _head(element: Element) -> str:
    return plain_text(next((child for child in element[:4] if child.tag in HEADS), None))


def _numbered(part: Element) -> tuple[str, str]:
    """Its number and its heading. The margin's "Pt. 5" makes up for a heading without one."""
    head = unify(_head(part))
    if match := _PART_HEAD.match(head):
        is_range = head.lower().startswith("parts")
        return match[1].partition("-")[0] if is_range else match[1].lower(), match[2]
    stated = part.get("N") or unify(plain_text(part.find("EAR"))).removeprefix("Pt. ")
    return (stated if re.fullmatch(PART_NUMBER, stated) else ""), head


class _Reader:
    def __init__(self, above: list[Level]) -> None:
        self.parts: list[PartText] = []
        self._above = above
        self._part: PartText | None = None

    def read(self, element: Element, source: str) -> None:
        """`source` is the source note in force around the element."""
        tag = element.tag
        if tag in PARTS:
            self._open_part(*_numbered(element))
        elif tag in _ABOVE:
            self._above = [level for level in self._above if level.depth < _ABOVE[tag]]
            if head := _head(element) or plain_text(element.find("TOC/TOCHD/HD")):
                self._above.append(level_of(_ABOVE[tag], head))
            self._part = None
        elif tag in _BELOW and self._part and (head := _head(element)):
            self._part.outline.append(level_of(_BELOW[tag], head))
        for child, loose in _with_loose_text(element):
            if child.tag in _READERS:
                source = self._add(child, loose, source)
            elif child.tag in _STRUCTURE or not self._part:
                if child.tag not in _NOT_TEXT:
                    self.read(child, "" if child.tag in PARTS else source)
            elif child.tag not in _NOT_TEXT:
                source = self._note(child, element) or source

    def _open_part(self, number: str, heading: str) -> None:
        if self._part and self._part.number == number:  # It goes on, under a second heading.
            return
        self._part = PartText(number, heading, list(self._above)) if number else None
        self.parts += [self._part] if self._part else []

    def _note(self, note: Element, level: Element) -> str:
        """Keep a note of the part or of one of its levels; if it is a source note, return it."""
        assert self._part
        kinds = {"AUTH": AUTHORITY, "SOURCE": "Source", "CITA": "Source", **NOTE_HEADINGS}
        heading, lines = kinds.get(note.tag, "Note"), note_lines(note)
        if level.tag in _BELOW:
            own = level_of(0, _head(level))
            heading += f" of {own.label or own.heading}"
        self._part.notes += format_note(heading, lines)
        return " ".join(lines) if note.tag == "SOURCE" else ""

    def _add(self, element: Element, loose: list[Element], source: str) -> str:
        """Add a section or an appendix, and return the source note in force after it."""
        if not self._part:
            if element.find("P") is not None and self.parts:
                self.parts[-1].warnings.append(f"left out {_head(element)!r}, which is in no part")
            return source
        children, part = [*element, *loose], self._part
        # Where a part's heading is lost, its contents and notes end the section before it.
        end = next((i for i, child in enumerate(children) if child.tag == "CONTENTS"), None)
        listed = plain_text(children[end].find(".//SECTNO")) if end else ""
        lost = part_number(listed.lstrip("§ "))
        end = end if re.fullmatch(PART_NUMBER, lost) and lost != part.number else None
        starts = [i for i, child in enumerate(children[:end]) if child.tag == "SECTNO"]
        for start, stop in pairwise([0, *starts[1:], end]):  # One element can hold two sections.
            self._place(_READERS[element.tag](children[start:stop], part.number, source))
        if end is None:
            return source
        self._open_part(lost, "")
        self.parts[-1].warnings.append(f"the source has lost the heading of part {lost}")
        return "".join(self._note(note, note) for note in children[end + 1 :])

    def _place(self, section: Section) -> None:
        """The yearly volumes put a part's appendices inside its last subpart."""
        assert self._part
        outline, number = self._part.outline, section.number
        if is_appendix(number) and "Subpt" not in number:
            last = next((item for item in reversed(outline) if isinstance(item, Level)), None)
            outline += [_APPENDICES] if last not in (None, _APPENDICES) else []
        if not number.endswith(".") or section.provisions:  # Some elements hold nothing at all.
            outline.append(section)


def _with_loose_text(element: Element) -> list[tuple[Element, list[Element]]]:
    """Its children. A section or appendix that closes early takes the text that runs on."""
    children: list[tuple[Element, list[Element]]] = []
    for child in element:
        is_loose = child.tag not in _STRUCTURE and child.tag not in PAGE_FURNITURE
        if is_loose and children and children[-1][0].tag in _READERS:
            children[-1][1].extend(child if child.tag == "TEXT" else [child])
        else:
            children.append((child, []))
    return children
