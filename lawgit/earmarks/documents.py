"""A report, bill or law as lines of text, with what its title page says about it."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lawgit.earmarks import legibility
from lawgit.earmarks.grid import Grid, paged_grids, read_grids, stored_grids
from lawgit.earmarks.headings import Headings
from lawgit.earmarks.layout import Layout
from lawgit.earmarks.prose import Item, prose_lists
from lawgit.earmarks.units import read_layouts
from lawgit.errors import InputError, RepositoryError, UnknownName
from lawgit.model.dates import congress_in
from lawgit.model.laws import BillId, is_law, stored_id
from lawgit.model.typography import single_spaced
from lawgit.names.grammar import LawName, parse_citation, parse_name, split_point
from lawgit.readers.files import UNREADABLE, Source, find_sources, text_in
from lawgit.rows import Notice, listed
from lawgit.store.repository import Location, opened

Name = str | os.PathLike[str]

MAX_BYTES = 128 << 20

_PRE = re.compile(r"(?i)<pre\b[^<>]*>")
_PRE_END = re.compile(r"(?i)</(?:pre|body|html)>")
_BROWSERS_HEAD = re.compile(r"(?is)\A.*</head>")
_WRAPPER = re.compile(r"(?i)</?(?:html|body|pre|a)(?: [^<>]*)?>")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&nbsp;": " ", "&amp;": "&"}
_REPORT_ID = re.compile(r"(?i)CRPT-\d+[hs]rpt\d+")
_CONGRESS = re.compile(
    r"(?i)\b(\d{2,3})(?:st|nd|rd|th|d) congress|(?:report|public law) (\d{2,3})-"
)
_FISCAL_YEAR = re.compile(
    r"(?i)(?:year ending september 30,|appropriations? (?:bill|act),|for (?:the )?fiscal year)"
    r" (\d{4})"
)
_LAW = re.compile(r"(?i)\bpublic law (\d+)-+(\d+)\W+\d+\w\w congress|\bcongress public law")
_REPORT = re.compile(r"(?i)\b(house|senate) report \d|committee on appropriations|to accompany")


@dataclass
class Document:
    """`pages` has each line's page, for a PDF. `scanned` pages were read by OCR, or not at all."""

    name: str
    lines: list[str]
    pages: list[int] = field(default_factory=list)
    scanned: list[int] = field(default_factory=list)
    is_paged: bool = False
    is_stored: bool = False
    is_cut: bool = False  # Its page never closes.
    fiscal_year: int | None = None
    congress: int | None = None
    stage: str | None = None
    chamber: str | None = None
    notices: list[str] = field(default_factory=list)  # On how its name was read.

    @property
    def title_page(self) -> str:
        return single_spaced(" ".join(self.lines[: legibility.TITLE_PAGE_LINES]))[:3000]

    @cached_property
    def grids(self) -> list[Grid]:
        if self.is_paged:
            return list(paged_grids(self.lines, self.pages))
        return list(stored_grids(self.lines) if self.is_stored else read_grids(self.lines))

    @cached_property
    def layouts(self) -> list[Layout]:
        """One for each of `grids`."""
        return read_layouts(self.lines, self.grids)

    @cached_property
    def table_lines(self) -> set[int]:
        return {at for grid in self.grids for at in range(grid.first, grid.last + 1)}

    @cached_property
    def lists(self) -> list[list[Item]]:
        """The lists of sums in its prose."""
        return list(prose_lists(self.lines, self.table_lines))

    @cached_property
    def headings(self) -> Headings:
        return Headings(self.lines, self.table_lines)

    def page(self, index: int) -> int | None:
        return self.pages[index] if self.pages else None

    def unreadable(self) -> list[str]:
        """What a reader of the printed document would see, and this text lacks."""
        notes = [*legibility.images(self.lines)]
        if self.scanned:
            notes.append(
                f"{len(self.scanned)} page(s) are scans (page {listed(self.scanned)}). "
                "Their text, if any, comes from OCR: rows may be missing and figures misread."
            )
        elif not self.is_stored:
            notes += legibility.absent_tables(self.lines, self.grids)
        # A table that was copied out alone has no title page, and may lack indents or a last rule.
        is_whole_text = bool(self.congress or self.stage) and not (self.pages or self.is_stored)
        if is_whole_text:
            notes += legibility.lost_spacing(self.lines)
        if self.is_cut or (is_whole_text and legibility.open_table(self.lines, self.grids)):
            notes.append("it is cut short, and what followed is missing. Download it again.")
        return [f"{self.name}: {note}" for note in notes]


class DocumentReader:
    """Reads documents one at a time, and notes what could not be read."""

    def __init__(self, names: Iterable[Name], repository: Location = None) -> None:
        self._names, self._repository = list(dict.fromkeys(names)), repository
        self.faults: list[str] = []
        self._notices: list[str] = []

    @property
    def warnings(self) -> list[str]:
        return self._notices + self.faults

    def __iter__(self) -> Iterator[Document]:
        stored = [str(name) for name in self._names if _is_bill_name(name)]
        sources = find_sources(name for name in self._names if not _is_bill_name(name))
        skipped = []
        for name in stored:
            document = _read_stored(name, self._repository)
            self._notices += document.notices
            yield document
        for source in sources:
            try:
                document = _read_file(source)
            except (InputError, *UNREADABLE) as error:
                skipped.append(f"{source.name}: {error}")
                self.faults.append(f"skipped {skipped[-1]}")
            else:
                self.faults += document.unreadable()
                yield document
        if not stored and len(skipped) == len(sources):
            raise InputError(skipped[0] if skipped else "there is no file to read. Name a report.")


def _is_bill_name(name: Name) -> bool:
    if Path(name).exists():
        return False
    if report := _REPORT_ID.fullmatch(Path(name).stem):
        raise InputError(f"{name}: no such file. Get it with `lawgit fetch {report[0]}`.")
    if not isinstance(name, str) or re.search(r"(?i)\.(?:html?|txt|pdf|zip|xml)$", name):
        return False
    parsed = parse_name(split_point(name)[0])
    is_words = isinstance(parsed, LawName) and isinstance(parsed.law, str)
    return not (is_words and re.search(r"[/\\]", name) and " " not in name.partition("/")[0])


def _read_file(source: Source) -> Document:
    if source.size > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES >> 20} MiB. Split it.")
    data = source.read()
    if b"%PDF-" in data[:1024]:  # A PDF may have other bytes before its header.
        from lawgit.earmarks.pdf import read_pdf

        document = Document(source.name, *read_pdf(data))
    else:
        text = text_in(data)
        is_cut = bool(_PRE.search(text)) and not _PRE_END.search(text)
        document = Document(source.name, _text_lines(text), is_cut=is_cut)
    _read_title_page(document)
    return document


def _text_lines(text: str) -> list[str]:
    start = text[:4000].lower().lstrip()
    if not text.strip() or start.count("\0") > len(start) / 10:
        raise InputError("it holds no text. Give a report's .htm, .txt or .pdf.")
    if pre := _PRE.search(text, 0, len(text) if start.startswith("<") else 4000):
        # Not an HTML parser's job: reports have bare ampersands, and tags of GPO's own.
        text = _WRAPPER.sub("", _BROWSERS_HEAD.sub("", text[: pre.start()]) + text[pre.start() :])
        for entity, character in _ENTITIES.items():
            text = text.replace(entity, character)
    elif start.startswith("<?xml"):
        raise InputError("it is XML. `lawgit import` it, then give the bill's name.")
    elif start.startswith(("<html", "<!doctype")):
        raise InputError("it is a web page, not GPO's fixed-width text. Give govinfo's .htm.")
    return text.replace("\xa0", " ").expandtabs().split("\n")


def _read_stored(name: str, repository: Location) -> Document:
    from lawgit.names.bills import bill_sections
    from lawgit.names.resolve import resolve_bill

    try:
        repo = opened(repository)
        target = resolve_bill(repo, name, "Give a report's file, or a bill or law.")
    except (UnknownName, RepositoryError) as error:
        if parse_citation(split_point(name)[0]):
            raise
        raise InputError(f"{name}: no such file. As a name: {error}") from None
    sections = [named.section for named in bill_sections(repo, target)]
    lines = [
        line
        for section in sections
        for line in ("", section.heading, "", *(f"    {p.line}" for p in section.provisions))
    ]
    document = Document(name, lines, is_stored=True, notices=list(target.notices))
    if target.act and target.act.name:  # It may be a file's name, mistyped.
        document.notices.append(Notice(f"{name} is taken as {target.act}, {target.name}", "name"))
    _read_title_page(document)
    is_enacted = is_law(target.name) or target.version.code == "enr"
    document.stage = "enacted" if is_enacted else "committee"
    bill = stored_id(target.bill.name)
    document.congress, document.chamber = bill.congress, None
    if isinstance(bill, BillId) and not is_enacted:
        document.chamber = "senate" if bill.type.startswith("s") else "house"
    return document


def _read_title_page(document: Document) -> None:
    title = document.title_page
    lowered = title[:1500].lower()
    if year := _FISCAL_YEAR.search(title):
        document.fiscal_year = int(year[1])
    if congress := _CONGRESS.search(title[:600]):
        document.congress = int(congress[1] or congress[2])
    elif document.fiscal_year:
        document.congress = congress_for(document.fiscal_year)
    if _LAW.search(title[:600]) or "enrolled bill" in lowered:
        document.stage = "enacted"
    elif "conference report" in lowered or "explanatory statement" in lowered:
        document.stage = "conference"
    elif _REPORT.search(title) or "congressional bills" in lowered:
        document.stage = "committee"
        if chamber := re.search("house|senate", lowered):
            document.chamber = chamber[0]


def congress_for(fiscal_year: int) -> int:
    """The Congress that sat when the year's bills were written."""
    return congress_in(fiscal_year - 1)
