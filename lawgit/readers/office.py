"""Word documents as text, Excel workbooks as CSV, PDFs as pages, and the names of other formats."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from lawgit.errors import InputError
from lawgit.readers.archives import UNREADABLE, check_unpacked_size

MAX_PDF_PAGES = 5000
WORD, EXCEL, PDF = "a Word document", "an Excel workbook", "a PDF"
DAMAGED_ZIP = "a damaged or cut-short zip"
# These formats are zips, each known by a member.
_BY_MEMBER = {
    "word/document.xml": WORD,
    "xl/workbook.xml": EXCEL,
    "xl/workbook.bin": "a binary Excel workbook (.xlsb)",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "META-INF/manifest.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Pages or Numbers file",
}
_BY_START = {
    b"%PDF": PDF,
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "an old or locked Word or Excel file (.doc, .xls)",
}
_SPACES = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def office_format(members: Iterable[str]) -> str | None:
    return next((_BY_MEMBER[name] for name in members if name in _BY_MEMBER), None)


def binary_format(data: bytes) -> str | None:
    """The name of a format that is not plain text, if the data is in one."""
    if not data.startswith(b"PK\x03\x04"):
        return next((name for start, name in _BY_START.items() if data.startswith(start)), None)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except UNREADABLE:
        return DAMAGED_ZIP
    check_unpacked_size(archive.infolist(), len(data))
    return office_format(archive.namelist()) or "a zip"


def word_text(data: bytes) -> str:
    """The body, a paragraph a line, with tracked changes accepted.

    It is read from the XML because python-docx leaves out the words of tracked insertions.
    """
    return word_body_text(word_part(data, "document"))


def word_part(data: bytes, name: str) -> Any:
    """The root of one of a document's parts, such as `styles`; an empty one if it has none."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if f"word/{name}.xml" not in archive.namelist():
            return etree.Element(name)
        with archive.open(f"word/{name}.xml") as stream:
            return etree.parse(stream, parser).getroot()
    except (etree.XMLSyntaxError, *UNREADABLE):
        raise InputError(f"it is {WORD}, but damaged. Save it again.") from None


def word_body_text(body: Any) -> str:
    from lxml import etree

    # A "Fallback" repeats a text box for older programs.
    etree.strip_elements(body, "{*}del", "{*}moveFrom", "{*}Fallback", "{*}pPr")
    pieces = []
    for _, element in etree.iterwalk(body):
        name = str(element.tag).rpartition("}")[2]
        pieces.append(element.text or "" if name == "t" else (_SPACES | {"p": "\n"}).get(name, ""))
    return "".join(pieces)


def pdf_pages(data: bytes) -> Iterator[Any]:
    """pdfium's pages, each of which is closed when the next is asked for."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PDF_PAGES:
                raise InputError(f"it is past the limit of {MAX_PDF_PAGES:,} pages. Split it.")
            for page in document:
                with closing(page):
                    yield page
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted. Get a copy that needs no password.") from None
        raise InputError("the PDF is damaged or cut short. Get a new copy.") from None


def sheets_as_csv(data: bytes) -> Iterator[str]:
    """Each visible sheet, with formulas as their saved values and dates as ISO."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles that it does not know.
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs state too few rows.
                text = io.StringIO()
                csv.writer(text, lineterminator="\n").writerows(
                    map(_as_typed, row) for row in sheet.values
                )
                yield text.getvalue()
    except (LookupError, ValueError, TypeError, SyntaxError, *UNREADABLE):
        raise InputError(f"it is {EXCEL}, but damaged. Save it again, or as CSV.") from None


def _as_typed(value: Any) -> Any:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date()
    return int(value) if isinstance(value, float) and value.is_integer() else value
