"""Tells a file's format from its content, and hands it to that format's reader."""

import json
import re
from collections.abc import Callable, Container
from functools import partial
from typing import Any, NamedTuple

from lawgit.errors import InputError, PartOfTitle
from lawgit.readers.bills import metadata, styled
from lawgit.readers.bills import plain as bill_text
from lawgit.readers.bills import xml as bill_xml
from lawgit.readers.cfr import files as cfr
from lawgit.readers.documents import Document, NoLaw
from lawgit.readers.files import UNREADABLE, Source, text_in
from lawgit.readers.markup import as_xml
from lawgit.readers.pages import is_error_page, page_without_law
from lawgit.readers.tables import classifications, compilations, popular_names
from lawgit.readers.usc import ascii as code_ascii
from lawgit.readers.usc import plain as code_text
from lawgit.readers.usc import release_points, uslm, xhtml

_HEAD = 32768  # Characters, which hold the marks of a format.
# What official downloads carry beside the text, and what a browser saves beside a page.
_COMPANION = re.compile(
    r"(?i)(?:\.(?:css|xslt?|xsd|dtd|pdf|jpe?g|png|gif|tiff?|ico|svg|js|download|md|tsv)"
    r"|premis\.xml|dip\.xml|Thumbs\.db|desktop\.ini)$"
)
_UNREAD_ROOTS = {
    "cfrDoc": "the CFR in USLM, which lawgit does not read",
    "FEDREG": "an issue of the Federal Register, which lawgit does not read",
    "RULE": "a rule from the Federal Register, which lawgit does not read",
}
_HELP = "`lawgit import --help` lists the formats."


class Unrecognised(InputError):
    """A text has the marks of no official format."""


class Known(NamedTuple):
    """What an importer holds already, so that a reader need not lay it out."""

    section_number: uslm.KnownNumber | None = None
    versions: Container[tuple[str, str]] = ()  # Bills and version codes, in a better format.


class Format(NamedTuple):
    """`read` gives the file's documents. It may skip what is known, if it `takes` that field."""

    read: Callable[..., Any]
    is_code: bool = False
    takes: str = ""

    def documents(self, known: Known | None = None) -> list[Document]:
        found = self.read(getattr(known, self.takes)) if known and self.takes else self.read()
        return found if isinstance(found, list) else [found]


def read_document(source: Source) -> Document:
    """The one document in a file, or an InputError that names the file."""
    try:
        first, *others = recognise(source).documents()
    except (InputError, *UNREADABLE) as error:
        raise InputError(f"{source.name}: {error}") from None
    if others:
        raise InputError(f"{source.name}: it holds several bills or titles. Give one a file.")
    return first


def is_companion(source: Source) -> bool:
    return bool(_COMPANION.search(source.name))


def recognise(source: Source, content: bytes | None = None) -> Format:
    """`content` stands in for the file, where that is on another machine."""
    try:
        text = source.text() if content is None else text_in(content)
    except InputError as error:
        raise InputError(f"it is no title of the Code, bill or law: {error}") from None
    return recognise_text(text, source.name)


def recognise_text(text: str, path: str) -> Format:
    head = text[:_HEAD].lstrip()
    if not head:
        raise InputError("it is empty. Download it again.")
    if path.lower().endswith(".zip") and not is_error_page(head):
        raise InputError("it is a damaged or cut-short zip. Download it again.")
    if re.match(r"\{|\[\s*\{", head):
        return Format(partial(_read_json, text))
    if head.startswith("<") and (found := _xml_format(text, path) or _page_format(text, path)):
        return found
    if re.search(r"(?m)^-CITE-", head):
        return Format(partial(code_ascii.read, text), is_code=True)
    if styled.SAVED_AS_TEXT.search(head):
        return Format(partial(styled.read_saved_text, text, path))
    printed = bill_text.unescaped(text) if head.startswith("<") or "&lt;" in text else text
    if bill_text.RECOGNISED.search(printed[:3000]):
        return Format(partial(bill_text.read, printed, path), takes="versions")
    if re.search(r"\[(?:House|Senate|Executive) Report \d", printed[:3000]):
        raise InputError("it is a committee report. Give it to `lawgit earmarks` or `tables`.")
    if head.startswith("<"):
        raise InputError(
            "it is a web page or XML with no law in it that lawgit can read: perhaps an error page "
            f"saved in place of the file. Download it again; {_HELP}"
        )
    if re.search(r"(?im)^[#\s]*title\s+\d", head[:3000]):
        return Format(partial(code_text.read, text), is_code=True)
    raise Unrecognised(
        "it is no title of the Code, bill or law that lawgit can read (a title in plain text opens "
        f"with a line like “Title 12—BANKS AND BANKING”). {_HELP}"
    )


def _xml_format(text: str, path: str) -> Format | None:
    head = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text[:_HEAD])
    tag = re.search(r"<(?![?!])(?:\w+:)?([\w-]+)", head)
    root = tag[1] if tag else ""
    if root == "uscDoc":
        return Format(partial(uslm.read, as_xml(text)), is_code=True, takes="section_number")
    if root in cfr.ROOTS:
        return Format(partial(cfr.read, as_xml(text)), is_code=True)
    if root in _UNREAD_ROOTS:
        raise InputError(
            f"it is {_UNREAD_ROOTS[root]}. Import the CFR's yearly XML, or the eCFR's."
        )
    if root in bill_xml.ROOTS:
        return Format(partial(bill_xml.read, as_xml(text), path))
    if root == "billStatus":
        return Format(partial(metadata.read_billstatus, as_xml(text)))
    if root == "mods":
        return Format(partial(metadata.read_mods, as_xml(text)))
    if root in ("act", "t3edit") and re.search(r"<act\s[^>]*\bcongress=", head):
        return Format(partial(classifications.read_table3_bulk, as_xml(text)))
    if root == "unitedstatescodeclassificationtable":
        return Format(partial(classifications.read_classification_xml, as_xml(text)))
    if root == "statuteCompilation":
        return Format(partial(compilations.read, as_xml(text)))
    if 'identifier="/us/usc/' in head[:2000]:
        raise PartOfTitle("it is only part of a title. Import the whole title.")
    return None


def _page_format(page: str, path: str) -> Format | None:
    """A browser may put any amount of style before the content, so all of a page is searched.

    The site's menus name every tool, so only a page's own marks count.
    """
    if "<!-- documentid:" in page:
        return Format(partial(xhtml.read, page), is_code=True)
    if is_error_page(page):
        raise InputError(
            "it is the site's error page (“Page Not Found”), saved in place of the file. "
            "Download the file again."
        )
    if styled.PAGE.search(page):
        return Format(partial(styled.read_page, page, path))
    for mark, read in _TABLE_PAGES:
        if re.search(mark, page):
            return Format(partial(read, page))
    if "<!-- field-start:analysis" in page:
        raise PartOfTitle("it is only a title's table of contents. Import the whole title.")
    if description := page_without_law(page):
        return Format(partial(NoLaw, description))
    return None


def _read_release_points(page: str) -> Document:
    found = release_points.read_page(page)
    if not found.points:
        raise InputError("it names release points, but lawgit finds no date for any of them.")
    return found


_TABLE_PAGES: tuple[tuple[str, Callable[[str], Document]], ...] = (
    (r"table3act\b|table3row_|<(?i:title>\s*table III tool)", classifications.read_table3_page),
    (r"popular-name-table-entry|<(?i:title>[^<]*popular name)", popular_names.read),
    (
        f'{classifications.CLASSIFICATION_SCRIPT}|id="ctHTMLTable"',
        classifications.read_classification_script,
    ),
    (classifications.CLASSIFICATION_HEADER, classifications.read_classification_page),
    (release_points.LINK, _read_release_points),
    (release_points.ZIP, _read_release_points),
)


def _read_json(text: str) -> Document:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"its JSON is cut short, ill-formed or nested too deep ({error})."
        ) from None
    if isinstance(data, list):
        if "terms" not in data[0]:
            raise InputError(f"it is a JSON list, which is no bill's metadata. {_HELP}")
        return NoLaw("a list of members, which `lawgit earmarks --reference` takes")
    if "releasePoints" in data:
        return release_points.read_json(data)
    if list(data) == ["files"]:
        return NoLaw("a listing of govinfo's bulk files, which `lawgit fetch --congress` gets")
    return metadata.read_json(data)
