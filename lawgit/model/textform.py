"""The one text form in which every source is stored. It is part of the repository format."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lawgit.model.sections import Level, Outline, Provision, Section
from lawgit.model.typography import unify

LABEL = r"\((?:\d{1,3}[A-Za-z]{0,2}|[a-z]{1,7}|[A-Z]{1,7})(?:-\d{1,2})?\)"
MAX_HEADING = 400
# One line for several provisions: "(b), (c) Repealed", "(4) to (7) Omitted".
LABEL_SPAN = re.compile(rf"({LABEL})(?:(?:,| to| through|,? and) {LABEL})+(?=\.? \[?[A-Z])")
_LABELLED = re.compile(rf"(“?{LABEL})(?:(?= ?, \()| |$)")
_HEAD = re.compile(r"(?:§|SEC\.) (.+?)\.(?: |$)|¶ ?")


def parse_provision(depth: int, line: str) -> Provision:
    match = _LABELLED.match(line)
    if not match:
        return Provision(depth, "", "", line)
    return labelled_provision(depth, match[1], line[match.end() :])


def labelled_provision(depth: int, label: str, rest: str) -> Provision:
    end = rest.find(".—", 1, MAX_HEADING)
    # A heading inside a quotation is the quotation's, not this provision's.
    if end < 0 or rest.count("“", 0, end) != rest.count("”", 0, end):
        return Provision(depth, label, "", rest)
    return Provision(depth, label, rest[:end], rest[end + 2 :])


def format_section(section: Section, mark: str = "§") -> str:
    """The head line, a line per provision indented by depth, then the credit at the margin."""
    head = f"{mark} {section.number}." if section.number else "¶"
    lines = [f"{head} {section.heading}".rstrip()]
    lines += ["  " * (provision.depth + 1) + provision.line for provision in section.provisions]
    if section.credit:
        lines.append(section.credit if section.credit[0] == "(" else f"({section.credit})")
    return unify("\n".join(lines) + "\n")


def parse_section(text: str, notes: str = "") -> Section:
    number, heading, body, credit = split_section(text)
    provisions = filter(None, map(_parse_indented, body.split("\n")))
    return Section(number, heading, tuple(provisions), credit, notes)


@lru_cache(maxsize=4096)  # Two editions of a section, read one after the other, share most lines.
def _parse_indented(line: str) -> Provision | None:
    stripped = line.lstrip(" ")
    return parse_provision((len(line) - len(stripped)) // 2 - 1, stripped) if stripped else None


def split_section(text: str) -> tuple[str, str, str, str]:
    """A stored section's number, heading, indented body and credit, without parsing the body."""
    head, _, body = text.rstrip("\n").partition("\n")
    before, _, last = body.rpartition("\n")
    body, credit = (before, last) if last.startswith("(") else (body, "")
    match = _HEAD.match(head)
    number, heading = (match[1] or "", head[match.end() :]) if match else ("", head)
    return number, heading, body, credit


def heading_and_body(text: str) -> str:
    """What is counted and searched of a stored section: not its number or its credit."""
    return "\n".join(split_section(text)[1:3])


def under_heading(notes: str, heading: str) -> list[str]:
    """The paragraphs under each heading of a section's notes that matches a pattern."""
    return re.findall(rf"\n(?i:{heading})\n((?: .*\n?)+)", f"\n{notes}")


def format_level(level: Level) -> str:
    return unify(f"{'#' * (level.depth + 1)} {level.label}—{level.heading}".rstrip("—")) + "\n"


def format_bill(outline: Outline) -> str:
    text = "\n".join(
        format_level(item) if isinstance(item, Level) else format_section(item, "SEC.")
        for item in outline
    )
    # Some drafters type a double quotation mark as two single ones.
    return re.sub("’’(?!’)", "”", text.replace("‘‘", "“"))


def format_title_outline(outline: Outline) -> str:
    """A title's levels and the numbers of its sections."""
    return "".join(
        format_level(item) if isinstance(item, Level) else f"§ {item.number}.\n" for item in outline
    )


def parse_outline(text: str) -> Outline:
    """Read back a bill, or a title's outline, whose sections are bare numbers."""
    return [
        item if isinstance(item, Level) else parse_section(item) for item in split_outline(text)
    ]


def split_outline(text: str) -> Iterator[Level | str]:
    """Its levels, and the stored text of each section."""
    for block in re.split(r"\n\n*(?=[^ \n(])", text.strip("\n")):
        if block.startswith("#"):
            marks, _, rest = block.partition(" ")
            label, _, heading = rest.partition("—")
            yield Level(len(marks) - 1, label, heading)
        elif block:
            yield block
