"""The structure that the Code and bills share: levels, sections and provisions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

LIVE = "live"
_STUB = re.compile(
    r"(?i)\[?(?:(repealed|omitted|transferred|vacant|reserved|expired|abrogated)\s*(?:[.,;:\]]|$)"
    r"|(renumbered|transferred|repealed) (?:§|secs?\b|sections?\b|to\b|as\b|by\b|pub\b))"
)


class Provision(NamedTuple):
    """One line of a section. An unlabelled line continues the labelled line one depth above it.

    The label of quoted matter keeps its opening quotation mark: `“(a)`.
    """

    depth: int
    label: str = ""
    heading: str = ""
    text: str = ""

    @property
    def wording(self) -> str:
        return f"{self.heading}.—{self.text}" if self.heading else self.text

    @property
    def line(self) -> str:
        _, label, heading, text = self
        wording = f"{heading}.—{text}" if heading else text
        is_tight = not label or not wording or wording.startswith((", (", " , ("))
        return label + wording if is_tight else f"{label} {wording}"


class Section(NamedTuple):
    """A section of the Code or of a bill. Unnumbered parts of a bill have an empty number.

    `notes` has a line per paragraph: headings at the margin, the rest indented.
    """

    number: str
    heading: str = ""
    provisions: tuple[Provision, ...] = ()
    credit: str = ""
    notes: str = ""

    @property
    def status(self) -> str:
        return LIVE if self.provisions else stub_status(self.heading) or LIVE

    @property
    def text(self) -> str:
        """The statutory text, without heading, credit or notes."""
        return "\n".join(["  " * line.depth + line.line for line in self.provisions])


class Level(NamedTuple):
    """A heading above sections: `Level(0, "DIVISION A", "Agriculture")`."""

    depth: int
    label: str
    heading: str = ""

    @property
    def line(self) -> str:
        return "—".join(filter(None, (self.label, self.heading)))


# A title or a bill, in reading order.
Outline = list[Level | Section]


def stub_status(heading: str) -> str | None:
    """What a heading such as "Repealed. Pub. L. …" says became of its section."""
    match = _STUB.match(heading)
    return (match[1] or match[2]).lower() if match else None


def provision_paths(provisions: Iterable[Provision]) -> list[str]:
    """For each line, the provision that it is or continues: `(a)(1)`; empty for the section."""
    paths = []
    enclosing = [(-2, "")]  # Depth and path; headings, at depth -1, stand above all provisions.
    for depth, label, _, _ in provisions:
        while enclosing[-1][0] >= depth:
            enclosing.pop()
        if label[:1] == "(":
            enclosing.append((depth, enclosing[-1][1] + label))
        paths.append(enclosing[-1][1])
    return paths


def placed_sections(outline: Outline) -> Iterator[tuple[tuple[Level, ...], Section]]:
    """Each section with the levels that enclose it, outermost first."""
    levels: tuple[Level, ...] = ()
    for item in outline:
        if isinstance(item, Level):
            levels = (*(level for level in levels if level.depth < item.depth), item)
        else:
            yield levels, item
