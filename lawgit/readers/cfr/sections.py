"""One section or appendix, in either format: its text, its source note and its other notes."""

import re
from collections.abc import Iterable, Iterator

from lawgit.model.parts import appendix_number
from lawgit.model.sections import Provision, Section
from lawgit.model.typography import single_spaced, unify
from lawgit.readers.cfr.inline import marked_text, plain_text, unmarked
from lawgit.readers.cfr.paragraphs import FLUSH, INSET, OWN, Block, provisions, unlabelled
from lawgit.readers.markup import Element

AUTHORITY = "Authority"
# What is said about the text, and text that is not yet or no longer in force.
NOTE_HEADINGS = {
    "EDNOTE": "Editorial Note", "EFFDNOT": "Effective Date Note", "EFFDNOTP": "Effective Date Note",
    "REVTXT": "Effective Date Note", "SUPERSED": "Effective Date Note",
    "XREF": "Pending Amendment", "EXT-XREF": "Pending Amendment", "CROSSREF": "Cross Reference",
    "SECAUTH": AUTHORITY, "APPRO": "Approval",
}  # fmt: skip
HEADS = ("HD", "HEAD", "HED", "RESERVED")
PAGE_FURNITURE = ("EAR", "LRH", "RRH")
_ROWS = ("ROW", "BOXHD", "TR")
_SIGN = r"\[?(?:§+|sec(?:tions?|s?\.)) ?"
_NUMBER_AND_HEADING = re.compile(r"(\S*(?:(?:,| ?[-—] ?| to | through ) ?§? ?\d\S*)*) ?(.*)")
# The dash before a second whole number: "1.1-1.5", "49.4253-8—49.4253-9".
_RANGE = re.compile(r"(?<=\.)(\S+?) ?(?:-|—| through ) ?(?:§ ?)?(?=\d+[a-z]?(?:-\d+)?\.\d)")


def read_section(children: list[Element], part: str, source: str) -> Section:
    """`source` is the note of its subpart or part, which applies unless it has its own."""
    heads = [child for child in children[:4] if child.tag in ("SECTNO", "SUBJECT", "RESERVED")]
    if heads and heads[0].tag == "SECTNO":
        number, heading = re.sub(f"(?i){_SIGN}", "", unify(plain_text(heads[0]))), heads[1:2]
        heads, words = heads[:2], plain_text(heading[0]) if heading else ""
    else:
        heads = [child for child in children[:2] if child.tag == "HEAD"][:1]
        line = re.sub(f"(?i)^{_SIGN}", "", unify(" ".join(map(plain_text, heads))))
        number, words = _NUMBER_AND_HEADING.findall(line)[0]
    blocks, credit, notes = _contents(child for child in children if child not in heads)
    lines = provisions(blocks)
    if lines and not credit:
        credit = _bracketed(source)
    return Section(_section_number(number, part), words, lines, credit, notes)


def read_appendix(children: list[Element], part: str, source: str) -> Section:
    """Its paragraphs are numbered in too many ways for paths, so they stand under its headings."""
    head = next((child for child in children[:3] if child.tag in HEADS), None)
    ear = next((plain_text(child) for child in children[:3] if child.tag == "EAR"), "")
    heading = plain_text(head)
    name = unify(heading).partition("—")[0]
    number = appendix_number(part, name) or appendix_number(part, ear) or f"{part} App"
    body = [child for child in children if child is not head]
    headings = {marked_text(child) for child in body if child.tag.startswith("HD")}
    blocks, credit, notes = _contents(body)
    lines, depth = [], 0
    for _, text in blocks:
        depth = 0 if text in headings else depth
        lines += [Provision(depth, text=unlabelled(words))] if (words := unmarked(text)) else []
        depth = 1 if text in headings else depth
    if not lines and re.search(r"(?i)\[reserved\]", heading):
        return Section(number, "[Reserved]", notes=notes)
    return Section(number, heading, tuple(lines), credit or _bracketed(source), notes)


def note_lines(element: Element) -> list[str]:
    """The paragraphs of a note, without its own heading."""
    first = element[0] if len(element) else None
    lines = [line for text in _lines(element) if (line := unmarked(text))]
    is_headed = first is not None and first.tag in HEADS and plain_text(first).endswith(":")
    return lines[1:] if is_headed else lines


def format_note(heading: str, lines: list[str]) -> str:
    return "".join([f"{heading}\n", *(f"  {line}\n" for line in lines)]) if lines else ""


def _section_number(printed: str, part: str) -> str:
    number = _RANGE.sub(r"\1 to ", printed).replace(". ", ".").rstrip(".,] ")
    return number if re.match(r"[\w-]+\.\w", number) else f"{part}.{number}"


def _contents(children: Iterable[Element]) -> tuple[list[Block], str, str]:
    blocks, credits, notes = [], [], []
    for child in children:
        tag = child.tag
        if tag == "P":
            blocks.append(Block(OWN, marked_text(child)))
        elif tag == "CITA":
            credits.append(plain_text(child).strip("[] "))
        elif tag in NOTE_HEADINGS:
            notes.append(format_note(NOTE_HEADINGS[tag], note_lines(child)))
        elif tag.startswith(("FP", "P-", "P1", "P2")):
            blocks.append(Block(FLUSH, marked_text(child)))
        else:
            blocks += (Block(INSET, line) for line in _lines(child))
    return [block for block in blocks if block.text], _bracketed("; ".join(credits)), "".join(notes)


def _bracketed(note: str) -> str:
    return f"({note})" if note else ""


def _lines(element: Element) -> Iterator[str]:
    """A line for each paragraph, and for each row of a table."""
    if element.tag in PAGE_FURNITURE:
        return
    if element.tag in _ROWS:
        yield " | ".join(map(marked_text, element)).strip(" |").replace("  ", " ")
    elif len(element) and not (element.text or "").strip():
        for child in element:
            yield from _lines(child)
            if tail := single_spaced(child.tail or ""):
                yield tail
    else:
        yield marked_text(element)
