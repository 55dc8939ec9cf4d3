"""How each kind of line is set, in every format. Lengths are in points."""

from typing import Literal, NamedTuple

from lawgit.amend.comparative.lines import Kind, Line

PAGE_WIDTH, PAGE_HEIGHT, SIDE_MARGIN, TOP_MARGIN = 612, 792, 90, 72  # US Letter.
INDENT = 18  # For each level of a provision, and again for its first line.
MAX_DEPTH = 9  # Deeper provisions are indented no further.
LINE_SPACING = 1.2
FOOTER_SIZE = 9
STRUCK_COLOUR, NEW_COLOUR, ALERT_SHADE = "A31515", "0B4F9E", "EDEDED"


class Print(NamedTuple):
    """`date` is the edition's: a file bears that one, so that the same print is the same bytes."""

    title: str
    bills: str
    date: str
    is_tracked: bool
    lines: list[Line]

    @property
    def footer(self) -> str:
        return f"{self.bills}: changes in existing law (unofficial)"


class Setting(NamedTuple):
    """`rank` is a heading's level in the outline; `leads` keeps a line on the page of the next."""

    name: str
    size: float
    align: Literal["left", "center", "justify"] = "left"
    is_bold: bool = False
    before: int = 0
    after: int = 0
    left: int = 0
    first: int = 0
    rank: int = 0
    leads: bool = False
    is_shaded: bool = False


SETTINGS: dict[Kind, Setting] = {
    "title": Setting("Print Title", 15, "center", is_bold=True, after=4),
    "subtitle": Setting("Print Subtitle", 11, "center", after=8),
    "note": Setting("Print Note", 10, "justify", after=5, first=INDENT),
    "alert": Setting("Alert", 11, is_bold=True, before=10, after=5, leads=True, is_shaded=True),
    "item": Setting("Alert Item", 10, after=1, left=INDENT, first=-INDENT, leads=True),
    "instruction": Setting("Quoted Instruction", 8.5, after=6, left=2 * INDENT),
    "law": Setting("Law Name", 13, "center", is_bold=True, before=24, after=4, rank=1, leads=True),
    "level": Setting("Level Head", 11, "center", is_bold=True, before=6, after=4, leads=True),
    "section": Setting(
        "Section Head",
        11,
        is_bold=True,
        before=8,
        after=3,
        left=INDENT,
        first=-INDENT,
        rank=2,
        leads=True,
    ),
    "citation": Setting("Code Citation", 9, after=3, left=INDENT, leads=True),
    "incomplete": Setting("Incomplete", 10, is_bold=True, after=3, leads=True, is_shaded=True),
    "text": Setting("Provision", 11, "justify", after=2, first=INDENT),
    "flush": Setting("Flush Text", 11, "justify", after=2),
    "omission": Setting("Asterisks", 11, "center", before=4, after=4),
}


def setting(kind: Kind, depth: int) -> Setting:
    plain = SETTINGS[kind]
    if kind not in ("text", "flush"):
        return plain
    level = min(depth if kind == "text" else max(depth - 1, 0), MAX_DEPTH)
    return plain._replace(name=f"{plain.name} {level + 1}", left=level * INDENT)


def leads(lines: list[Line], index: int) -> bool:
    """Whether a line stays on the page of the next: a heading does, and the asterisks under one."""
    line = lines[index]
    is_under_head = line.kind == "omission" and SETTINGS[lines[index - 1].kind].leads
    return (SETTINGS[line.kind].leads or is_under_head) and index + 1 < len(lines)
