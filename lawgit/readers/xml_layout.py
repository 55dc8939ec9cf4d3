"""The layout of marked-up provisions, shared by USLM and GPO's bill XML."""

import re
from typing import Any

from lawgit.model.sections import Provision
from lawgit.model.typography import single_spaced
from lawgit.readers.markup import Element, local_name

UPPER_LEVELS = frozenset(
    "division subdivision title subtitle part subpart chapter subchapter".split()
)
_PROVISIONS = UPPER_LEVELS | frozenset(
    "section subsection paragraph subparagraph clause subclause item subitem subsubitem level "
    "article appropriations appropriations-major appropriations-intermediate appropriations-small "
    "listItem list-item whereas recital".split()
)
_BLOCKS = frozenset(
    "p content chapeau continuation text continuation-text quoted-block-continuation-text "
    "table ttitle caption toc toc-entry multi-column-toc-entry referenceItem headingItem groupItem "
    "list listContent subheading subheader heading header signature layout note notes "
    "amendment-instruction amendmentInstruction footnote para".split()
)
_ROWS = frozenset(("tr", "row", "tocItem"))
_QUOTED = frozenset(("quotedContent", "quoted-block"))
_SPACED = frozenset("designator label target toc-enum level-header name role".split())
_SET_APART = (
    _PROVISIONS | _BLOCKS | _ROWS | _SPACED | {"num", "enum", "td", "th", "entry", "column"}
)
_CLOSING_MARKS = re.compile(r"[”’.,;:)\]\s]*(?:and|or)?\s*$")


def clean(text: str) -> str:
    """Single-spaced, without the gap that a dropped mark leaves before punctuation."""
    if "\u202f" in text:
        text = re.sub("\u202f(?=[.,;:)—”])", "", text)
    return single_spaced(text)


class Layout:
    """Turns the children of a section or note into provisions.

    With `mark_quoted`, a quoted provision opens with “ even where it was printed run-in.
    """

    def __init__(self, mark_quoted: bool = False) -> None:
        self._mark_quoted = mark_quoted
        self._lines: list[list[Any]] = []  # Depth, label, heading, text.
        self._open = False  # Whether text goes on in the last line.
        self._quoting = 0

    def provisions(self) -> tuple[Provision, ...]:
        found = [
            Provision(d, label, heading, clean(text)) for d, label, heading, text in self._lines
        ]
        return tuple(line for line in found if line.text or line.label or line.heading)

    def add(self, element: Element, depth: int) -> None:
        name = local_name(element.tag)
        if name in _BLOCKS:
            if self._open and self._lines[-1][3].strip():
                self._open = False
            self.add_content(element, depth)
            if self._open and self._lines[-1][3].strip():
                self._open = False
        elif name in _PROVISIONS:
            self._add_provision(element, depth)
        elif name in _ROWS:
            cells = (clean(spaced_text(cell)) for cell in element)
            self._lines.append([depth, "", "", " | ".join(filter(None, cells))])
            self._open = False
        elif name in _QUOTED:
            self._quoting += 1
            self.add_content(element, depth)
            self._quoting -= 1
        elif name in _SPACED:
            self.add_text(" ", depth)
            self.add_content(element, depth)
            self.add_text(" ", depth)
        else:
            self.add_content(element, depth)

    def add_content(self, element: Element, depth: int) -> None:
        if text := element.text:
            self.add_text(text, depth)
        for child in element:
            self.add(child, depth)
            if text := child.tail:
                self.add_text(text, depth)

    def add_text(self, text: str, depth: int) -> None:
        if self._open:
            self._lines[-1][3] += text
        elif text.isspace():
            return
        elif self._lines and _CLOSING_MARKS.match(text):  # What closes a quoted block.
            self._lines[-1][3] = self._lines[-1][3].rstrip() + text
        else:
            self._lines.append([depth, "", "", text])
            self._open = True

    def _add_provision(self, element: Element, depth: int) -> None:
        line: list[Any] = [depth, "", "", element.text or ""]
        self._lines.append(line)
        self._open = True
        inner = depth + (not self._quoting)  # Quoted matter is laid out flat, as unmarked text is.
        for child in element:
            name = local_name(child.tag)
            if name in ("num", "enum") and not line[1]:
                line[1] = clean(spaced_text(child))
            elif name in ("heading", "header") and self._lines[-1] is line and not line[3].strip():
                line[2] = clean(f"{line[2]} {spaced_text(child)}")
                if not line[1].endswith(")"):  # A headline, such as a quoted section's.
                    self._open = False
            else:
                self.add(child, inner)
            if (text := child.tail) and text != "\n":
                self.add_text(text, inner)
        self._open = False
        if self._mark_quoted and self._quoting and line[1].startswith("("):
            line[1] = f"“{line[1]}"
        _settle(line, is_leaf=self._lines[-1] is line)


def spaced_text(element: Element) -> str:
    """All its text, with a space wherever a paragraph, cell or label starts or ends."""
    pieces = [element.text or ""]
    for child in element:
        gap = " " if local_name(child.tag) in _SET_APART else ""
        pieces += [gap, spaced_text(child), gap, child.tail or ""]
    return "".join(pieces)


def _settle(line: list[Any], is_leaf: bool) -> None:
    """Bring a provision's label and heading to the text form."""
    _, label, heading, text = line
    if label.startswith("[("):  # "[(b) Repealed. …]"
        label, heading, text = label[1:], "", f"{heading} {text}".rstrip().removesuffix("]")
    if not label.endswith(")"):
        gap = "" if label.endswith("—") else " "
        line[1:] = "", "", f"{label}{gap}{heading} {text}"
    elif heading and (text.strip() or not is_leaf):
        line[1:] = label, heading.rstrip(".— "), text.lstrip().removeprefix(".—").removeprefix("—")
    else:
        line[1:] = label, "", f"{heading} {text}"
