"""A title of the Code in the yearly and govinfo XHTML, whose structure is in its comments."""

import re
from collections.abc import Collection, Iterator

from lxml import etree

from lawgit.errors import InputError, PartOfTitle
from lawgit.model.dates import numeric_date
from lawgit.model.editions import RELEASE_POINT
from lawgit.model.sections import Level, Outline
from lawgit.readers.documents import TitleDocument
from lawgit.readers.inline import flatten_inline
from lawgit.readers.markup import Element
from lawgit.readers.usc.heads import (
    format_notes,
    plan_number,
    split_head,
    title_number,
    unmarked_section,
)
from lawgit.readers.xml_layout import clean
from lawgit.text.structure import LEVEL_HEAD, Paragraph

_FIELD = re.compile(r"<!-- field-(start|end):(\S+) -->")
# Tables of contents, footnotes, and the old editions' lists of incoming citations.
_LEFT_OUT = frozenset(
    ("analysis", "footnote", "secref", "sectionreferredto", "titlehead", "structuralhead")
)
_HEADS = frozenset(("head", "repealedhead", "omittedhead", "reorganizationplan-head"))
_BODIES = frozenset(("statute", "reorganizationplan"))
# Typesetting codes that the conversions of the 1990s left behind.
_LOCATORS = {"ÿAF": "©", "ÿAE1": "\u0301", "ÿ7E": " ", "\x12": "μ", "\0": ""}


def read(text: str) -> list[TitleDocument]:
    """A page may hold a title and its appendix, and a file several pages."""
    if "</html>" not in text[-2000:].lower():
        raise InputError("it is cut short: the page does not end. Download it again.")
    for code, character in _LOCATORS.items():
        text = text.replace(code, character)
    titles = []
    for page in re.split("</html>|</HTML>", text)[:-1]:
        header, *items = page.split("<!-- documentid:")
        titles += [_read_title(number, header, own) for number, own in _by_title(items).items()]
    return titles


def _by_title(items: list[str]) -> dict[str, list[str]]:
    """An item that names no title belongs to the one before."""
    titles: dict[str, list[str]] = {}
    number = ""
    for item in items:
        if named := re.match(r"(\d+[aA]?)_", item):
            number = title_number(named[1])
        titles.setdefault(number, []).append(item)
    if not titles or "" in titles:
        raise InputError("it does not say which title it is.")
    return titles


def _read_title(number: str, header: str, items: list[str]) -> TitleDocument:
    outline: Outline = []
    notes: list[Paragraph] = []
    warnings: list[str] = []
    for item in items:
        notes += _add_item(item.partition("-->")[2], outline, warnings)
    front = "".join(items[:2])  # Some files open with an empty item.
    title_head = re.search(r"field-start:titlehead -->(.*?)</h\d>", front, re.DOTALL)
    if not title_head or (
        not outline and "field-start:analysis" in front and "STATUS:repealed" not in header
    ):
        raise PartOfTitle(f"it is only part of title {number}. Import the whole title.")
    through = re.search(rf"currentthrough:(\d{{8}})(?:_({RELEASE_POINT}))?", items[0])
    year = re.search(r"PUBLICATION-YEAR:(\d{4})|United States Code, (\d{4}) Edition<", header)
    return TitleDocument(
        title=number,
        heading=" ".join(p.text for p in _paragraphs(title_head[1])).partition("—")[2],
        format="xhtml",
        outline=outline,
        notes=format_notes(notes),
        edition=year[1] or year[2] if year else through[2] if through else None,
        date=numeric_date(through[1]) if through else None,
        warnings=warnings,
    )


def _add_item(item: str, outline: Outline, warnings: list[str]) -> list[Paragraph]:
    """Add a section or a level to the outline; return the notes that belong to no section."""
    head: list[Paragraph] = []
    body: list[Paragraph] = []
    credit: list[Paragraph] = []
    notes: list[Paragraph] = []
    footnotes = set(re.findall(r'_target"><sup>(\d+)</sup>', item))
    for fields, fragment in _fields(item):
        if not _LEFT_OUT.intersection(fields):
            part = head if fields[0] in _HEADS else body if fields[0] in _BODIES else notes
            (credit if fields[0] == "sourcecredit" else part).extend(
                _paragraphs(fragment, footnotes)
            )
    cite = re.search(r"<!-- expcite:(.*?) -->", item)
    places = cite[1].split("!@!") if cite else []
    printed = " ".join(paragraph.text for paragraph in head)
    plan = plan_number(places[-1]) if places and not split_head(printed) else ""
    if found := (plan, printed or places[-1]) if plan else split_head(printed):
        outline.append(unmarked_section(*found, body, " ".join(p.text for p in credit), notes))
        return []
    # The 1990s conversions set some chapters' heads as the text of a section with no number.
    if body and (level := LEVEL_HEAD.match(body[0].text)):
        outline.append(Level(max(len(places) - 3, 0), level[1], level[2] or ""))
        return body[1:] + notes
    if body and head:
        warnings.append(f"the text headed {printed[:60]!r} has no number, and is kept as a note")
    if len(places) > 1:
        level = LEVEL_HEAD.match(
            re.sub(r"-(?=[A-Z]\w\w|[^A-Z\d])", "—", places[-1].strip(), count=1)
        )
        label, heading = (level[1], level[2] or "") if level else ("", places[-1].strip())
        outline.append(Level(len(places) - 2, label, heading))
    return head + body + credit + notes


def _fields(item: str) -> Iterator[tuple[list[str], str]]:
    """Each run of HTML, with the fields that are open around it."""
    open_fields: list[str] = []
    parts = _FIELD.split(item)
    for edge, name, fragment in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if edge == "start":
            open_fields.append(name)
        elif name in open_fields:
            del open_fields[open_fields.index(name) :]
        if fragment.strip():
            yield open_fields or ["notes"], fragment


def _paragraphs(fragment: str, footnotes: Collection[str] = ()) -> list[Paragraph]:
    parser = etree.HTMLParser(remove_comments=True, no_network=True)
    body: Element = etree.fromstring(f"<body>{fragment}</body>", parser)[0]
    if any("depth" in error.message for error in parser.error_log):
        raise InputError("its HTML is nested too deep.")
    flatten_inline(body, footnotes)
    return list(_blocks(body))


def _blocks(parent: Element) -> Iterator[Paragraph]:
    if (parent.text or "").strip():
        yield Paragraph(parent.text)
    for element in parent:
        style = element.get("class", "")
        if element.tag == "tr" or (
            element.tag == "div"
            and len(element)
            and element[0].tag == "div"
            and element[0].find("div") is None
        ):
            cells = (" ".join(p.text for p in _cell(cell)) for cell in element)
            yield Paragraph(" | ".join(filter(None, map(clean, cells))), is_heading=False)
        elif element.tag in ("table", "thead", "tbody", "tfoot") or element.find("div") is not None:
            yield from _blocks(element)
        else:
            yield Paragraph(_text(element), _indent(style), element.tag in ("h3", "h4", "h5"))
        if (element.tail or "").strip():
            yield Paragraph(element.tail)


def _cell(cell: Element) -> Iterator[Paragraph]:
    return _blocks(cell) if cell.find("p") is not None else iter([Paragraph(_text(cell))])


def _text(element: Element) -> str:
    return clean("".join(element.itertext()).replace("\xa0", "\u202f"))


def _indent(style: str) -> int | None:
    if style.endswith("-head"):
        return None
    ems = re.search(r"(\d)em", style)
    # Flush text is set one step to the left of the provisions that it follows.
    return (int(ems[1]) if ems else 0) + ("block" in style)
