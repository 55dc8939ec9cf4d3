"""The Law Revision Counsel's tables of where laws went: Table III and the classification tables."""

import html
import json
import re
from collections.abc import Iterable, Iterator

from lxml import etree

from lawgit.errors import InputError
from lawgit.model.dates import numeric_date, written_dates
from lawgit.model.tables import (
    ACT_SECTIONS,
    CLASSIFICATIONS,
    LAW_NAMES,
    TABLE_3,
    ActSection,
    Classification,
    LawName,
    table_file,
)
from lawgit.model.typography import single_spaced, unify
from lawgit.readers.documents import ReferenceTable
from lawgit.readers.markup import SAFE, Element, Xml, text_of
from lawgit.readers.usc.heads import title_number

CLASSIFICATION_HEADER = r"Title\s+Section\s+Description\s+Pub\. L\."
CLASSIFICATION_SCRIPT = r"var\s+ctRecords\s*=\s*"
_CLASSIFIED = re.compile(r"(?m)^[ \t]*(\d\d?A?)[ \t]+(\d\S*)[ \t](.{0,60}?)(?<!\S)(\d{2,3}-\d+)\s")
_RECORD_FIELDS = ("usctitle", "uscsection", "uscdescription", "publiclaw")
_CODE_COLUMNS = ("title", "section", "status")
_CHUNK = 1 << 20


def read_table3_page(page: str) -> ReferenceTable:
    root = parse_page(page, "</table>", after="table3act")
    act, date = (_cell(root, name) for name in ("act", "textdate"))
    law = law_name(act, next(iter(written_dates(date)), None))
    if not law:
        raise InputError("it is no law's page of Table III. Save one such as table3/111_148.html.")
    columns = "actsection", *(f"unitedstatescode{n}" for n in _CODE_COLUMNS)
    records = ([law, *(_cell(row, column) for column in columns)] for row in root.iter("tr"))
    return ReferenceTable("Table III", _table3_files(records))


def read_table3_bulk(xml: Xml) -> ReferenceTable:
    columns = "act-section", *(f"united-states-code-{n}" for n in _CODE_COLUMNS)
    records, numbers = [], []
    for act in _acts(xml.data):
        law = law_name(text_of(act.find("num")), numeric_date(act.get("date")))
        if not law:
            continue
        records += [[law, *(text_of(r.find(c)) for c in columns)] for r in act.iter("record")]
        number = re.search(r"\d+$", text_of(act.find("public-law")))
        if number and ":" in law and act.get("congress", "").isdigit():
            numbers.append(LawName(law, f"PL{act.get('congress')}-{number[0]}"))
    return ReferenceTable("Table III", _table3_files(records) | table_file(LAW_NAMES, numbers))


def _table3_files(records: Iterable[list[str]]) -> dict[str, str]:
    """Each record is a law, a section of it, and a title, sections and status in the Code."""
    places, sections = set(), []
    for law, section, title, numbers, status in records:
        for place in _places(law, title, numbers):
            places.add(place)
            # A status, such as "Rep.", says that the section is no longer there.
            if section[:1].isdigit() and place.part != "heading" and not status:
                sections.append(ActSection(law, "", unify(section), *place[1:], TABLE_3))
    return table_file(CLASSIFICATIONS, places) | table_file(ACT_SECTIONS, sections)


def read_classification_page(page: str) -> ReferenceTable:
    if not re.search(r"(?i)</pre>", page):
        raise InputError("the table is cut short. Download it again.")
    text = unify(html.unescape(re.sub(r"<[^<>]*>", "", page)).replace("\xa0", " "))
    return _classification_table(_CLASSIFIED.findall(text))


def read_classification_script(page: str) -> ReferenceTable:
    """The form in which a script on the page holds the rows."""
    start = re.search(CLASSIFICATION_SCRIPT, page)
    try:
        records = json.JSONDecoder(strict=False).raw_decode(page, start.end() if start else 0)[0]
        rows = [[str(record[field]) for field in _RECORD_FIELDS] for record in records]
    except (ValueError, RecursionError, KeyError, TypeError):
        raise InputError("the table's rows are missing or cut short. Download it again.") from None
    return _classification_table(rows)


def read_classification_xml(xml: Xml) -> ReferenceTable:
    rows = ([text_of(record.find(field)) for field in _RECORD_FIELDS] for record in xml.root())
    return _classification_table(rows)


def law_name(key: str, date: str | None) -> str | None:
    """`PL111-148` from `111-148`; `1935-08-14:ch531` from a date with `531` or `1935:531`."""
    key = unify(key).strip()
    if match := re.fullmatch(r"(\d{1,3})-(\d+)", key):
        return f"PL{int(match[1])}-{int(match[2])}"
    chapter = re.fullmatch(r"(?i)(?:\d{4}[\d-]*[:,] ?)?(?:ch(?:\.|apter) ?)?(\d+)", key)
    return f"{date}:ch{int(chapter[1])}" if chapter and date else None


def parse_page(page: str, closing: str, after: str) -> Element:
    """A web page's tree. It is whole if `closing` follows the last `after`."""
    if closing not in page[page.rfind(after) :].lower() and after in page:
        raise InputError("the page is cut short. Download it again.")
    return etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", no_network=True))


def _cell(element: Element, name: str) -> str:
    cells = element.xpath(f".//td[@class='{name}'] | .//span[@class='{name}']")
    return text_of(cells[0]) if cells else ""


def _acts(data: bytes) -> Iterator[Element]:
    """The bulk file is a run of elements with no root, and is too large to hold as a tree."""
    parser = etree.XMLPullParser(tag="act", **SAFE)
    try:
        parser.feed(b"<acts>")
        for start in range(data.find(b"<act"), len(data), _CHUNK):
            parser.feed(data[start : start + _CHUNK])
            for _, act in parser.read_events():
                yield act
                act.clear()
        parser.feed(b"</acts>")
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"line {error.lineno}: the XML is cut short or ill-formed. Download it again."
        ) from None


def _classification_table(rows: Iterable[Iterable[str]]) -> ReferenceTable:
    places = [
        place
        for title, section, description, key in rows
        if (law := law_name(key, None))
        for place in _places(law, title, section, description)
    ]
    if not places:
        raise InputError("it is a classification table with no rows. Download it again.")
    return ReferenceTable("classification table", table_file(CLASSIFICATIONS, places))


def _places(law: str, title: str, sections: str, description: str = "") -> Iterator[Classification]:
    """A cell reads like `18001 nt`, `prec. 101`, `20 to 22` or `30, 30a`."""
    match = re.fullmatch(r"(?i)(\d\d?) ?(a|app\.?)?", title)
    if not match:
        return
    for item in unify(single_spaced(sections)).split(","):
        remarks = f"{item} {description}"
        part = (
            "note"
            if re.search(r"\bnts?\b", remarks)
            else "heading"
            if "prec" in remarks
            else "text"
        )
        if number := re.search(r"\d[\w-]*(?: to \d[\w-]*)?", item):
            yield Classification(law, title_number(match[1], bool(match[2])), number[0], part)
