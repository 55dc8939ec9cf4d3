"""A title of the Code in USLM 1 or 2, streamed a section at a time."""

import re
from collections.abc import Callable
from hashlib import sha1
from typing import IO, Any

from lxml import etree

from lawgit.errors import InputError, PartOfTitle
from lawgit.model.editions import RELEASE_POINT
from lawgit.model.sections import Level, Outline, Section, stub_status
from lawgit.readers.documents import TitleDocument
from lawgit.readers.inline import flatten_inline
from lawgit.readers.markup import SAFE, Element, Xml, drop, local_name, text_of
from lawgit.readers.usc.heads import plan_number, section_heading, section_number, title_number
from lawgit.readers.xml_layout import Layout, clean

_SECTIONS = ("section", "courtRule", "reorganizationPlan")
_NOT_STRUCTURE = frozenset((*_SECTIONS, "notes", "note", "quotedContent", "toc"))
_DEAD = frozenset("repealed omitted transferred renumbered vacant reserved expired".split())
_PLAIN_ITEM = ("num", "chapeau", "content", "continuation")
_INLINE = tuple(f"{{*}}{name}" for name in "ref date i b inline span a".split())
_footnote_marks: Any = etree.XPath(".//*[@class='footnoteRef']")
# From a hash of a section's source to its number, if it is stored already and need not be read.
KnownNumber = Callable[[bytes], str | None]


def read(xml: Xml, known_number: KnownNumber | None = None) -> TitleDocument:
    with xml.parsing() as stream:
        document = _parse(stream, known_number)
    document.warnings += xml.warnings
    return document


def _parse(stream: IO[bytes], known_number: KnownNumber | None) -> TitleDocument:
    sections, fingerprints = [], []
    events = etree.iterparse(stream, tag=[f"{{*}}{name}" for name in _SECTIONS], **SAFE)
    for _, element in events:
        if not any(local_name(above.tag) in _NOT_STRUCTURE for above in element.iterancestors()):
            number = None
            if known_number:
                fingerprints.append(_fingerprint(element))
                number = known_number(fingerprints[-1])
            sections.append(Section(number) if number else _section(element))
            element.clear()
    root: Element = events.root
    named = re.fullmatch(r"/us/usc/t(\d+[aA]?)(/.*)?", root.get("identifier", ""))
    printed = named[1] if named else text_of(root.find("{*}meta/{*}docNumber"))
    if not re.fullmatch(r"\d{1,2}[aA]?", printed):
        raise InputError("it does not say which title it is.")
    top = next(root.iterfind("{*}main/{*}title"), root.find("{*}appendix"))
    if top is None:
        top = next(root.iterfind("{*}main/{*}appendix"), root.find("{*}main"))
    if top is None or (named and named[2]) or _lacks_listed_parts(top):
        raise PartOfTitle(f"it is only part of title {printed}. Import the whole title.")
    edition = re.search(f"@({RELEASE_POINT})", text_of(root.find("{*}meta/{*}docPublicationName")))
    outline: Outline = []
    notes: list[str] = []
    _fill_outline(
        top.getparent() if local_name(top.tag) == "title" else top,
        -1,
        sections[::-1],
        outline,
        notes,
        top,
    )
    if sum(isinstance(item, Section) for item in outline) != len(sections):
        raise InputError("it has sections outside its title. Import one whole title a file.")
    return TitleDocument(
        title_number(printed, local_name(top.tag) == "appendix"),
        text_of(top.find("{*}heading")),
        "uslm",
        outline,
        "".join(notes),
        edition[1] if edition else None,
        fingerprints=fingerprints,
    )


def _fingerprint(section: Element) -> bytes:
    etree.strip_attributes(section, "id", "idref")  # They are made anew at every conversion.
    return sha1(etree.tostring(section, encoding="utf-8", with_tail=False)).digest()


def _lacks_listed_parts(top: Element) -> bool:
    listed = top.findall("{*}toc//{*}tocItem") or top.findall("{*}toc/{*}referenceItem")
    parts = ("subtitle", "part", "chapter", "courtRules", "compiledAct", "reorganizationPlans")
    present = sum(1 for _ in top.iter(*(f"{{*}}{name}" for name in parts)))
    # Not all: a table of contents also lists chapters that are gone.
    return 0 < present < len(listed) / 2


def _fill_outline(
    parent: Element,
    depth: int,
    sections: list[Section],
    outline: Outline,
    notes: list[str],
    top: Element,
) -> None:
    """Walk what is left of the tree; `sections` are those already read, the last one first."""
    for child in parent:
        name = local_name(child.tag)
        if name in _SECTIONS:
            outline.append(sections.pop())
        elif name in ("notes", "note", "sourceCredit", "content"):
            _simplify_inline(child)
            if not text_of(child).startswith("Current through"):
                notes.append(_notes(child))
        elif name not in ("num", "heading", "toc"):
            if child is not top:
                for part in child.iterchildren("{*}num", "{*}heading"):
                    _simplify_inline(part)
                label = text_of(child.find("{*}num")).strip("[—")
                outline.append(
                    Level(max(depth, 0), label, text_of(child.find("{*}heading")).rstrip("]"))
                )
            _fill_outline(
                child, 0 if child is top else max(depth, 0) + 1, sections, outline, notes, top
            )


def _simplify_inline(element: Element) -> None:
    """Drop the editors' footnotes and their marks, and merge inline markup into the text."""
    footnotes = [note for note in element.iter("{*}note") if note.get("type") == "footnote"]
    marks = _footnote_marks(element)
    numbers = {*map(text_of, marks), *(text_of(note.find("{*}num")) for note in footnotes)}
    for part in footnotes + marks:
        drop(part)
    flatten_inline(element, numbers)
    etree.strip_tags(element, *_INLINE)


def _free_flush_text(section: Element) -> None:
    """The conversions of 2013 leave the words after a list inside its last item."""
    for flush in reversed(list(section.iter("{*}continuation"))):
        holder = flush.getparent()
        item = holder.getparent() if local_name(holder.tag) == "content" else holder
        is_last = flush.getnext() is None and not (flush.tail or "").strip()
        has_nothing_to_conclude = all(local_name(part.tag) in _PLAIN_ITEM for part in item)
        if item is not section and is_last and (item is not holder or has_nothing_to_conclude):
            item.addnext(flush)


def _section(element: Element) -> Section:
    _simplify_inline(element)
    _free_flush_text(element)
    number = heading = credit = notes = ""
    layout = Layout()
    layout.add_text(element.text or " ", 0)
    for child in element:
        name = local_name(child.tag)
        if name == "num" and not number:
            printed = text_of(child)
            number = section_number(printed if "Rule" in printed else child.get("value") or printed)
        elif name == "heading" and not heading:
            heading = section_heading(clean("".join(child.itertext())))
        elif name == "sourceCredit":
            credit = f"{credit} {text_of(child)}".strip()
        elif name in ("notes", "note"):
            notes += _notes(child)
        else:
            layout.add(child, 0)
        layout.add_text(child.tail or " ", 0)
    provisions = layout.provisions()
    status = element.get("status")
    if status in _DEAD and not stub_status(heading) and not provisions:
        heading = f"{status.capitalize()}. {heading}".rstrip(". ")
    if stub_status(heading):  # Whatever stands under a stub is a note on it.
        notes = "".join(f"  {provision.line}\n" for provision in provisions) + notes
        provisions = ()
    number = number or plan_number(heading) or element.get("identifier", "").rpartition("/s")[2]
    if not number:
        raise InputError(f"line {element.sourceline}: a section has no number.")
    return Section(section_number(number), heading, provisions, credit, notes)


def _notes(element: Element) -> str:
    lines = []
    for note in element if local_name(element.tag) == "notes" else [element]:
        if note.get("role") == "crossHeading":  # "Editorial Notes": a divider that came and went.
            continue
        layout = Layout()
        if len(note) and local_name(note[0].tag) == "heading":
            if heading := text_of(note[0]):
                lines.append(heading + "\n")
            note[0].clear(keep_tail=True)
        layout.add_content(note, 0)
        lines += [f"  {provision.line}\n" for provision in layout.provisions()]
    return "".join(lines)
