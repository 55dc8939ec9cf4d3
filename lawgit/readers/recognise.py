"""Tells a file's format from its content, and hands it to that format's reader."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.readers import (
    bill_metadata,
    bill_text,
    bill_xml,
    code_ascii,
    code_text,
    code_uslm,
    code_xhtml,
    law_tables,
    popular_names,
    release_points,
)
from lawgit.readers.documents import Document
from lawgit.readers.files import UNREADABLE, Source, decode

_HEAD_BYTES = 32768
# What official downloads carry beside the text.
_COMPANION = re.compile(
    r"(?i)(?:\.(?:css|xslt?|xsd|dtd|pdf|jpe?g|png|gif|md)|premis\.xml|dip\.xml)$"
)


class Format(NamedTuple):
    read: Callable[[Source], Document]
    is_code: bool = False


def read_document(source: Source) -> Document:
    """The document in a file, or an InputError that names the file."""
    try:
        return recognise(source).read(source)
    except (InputError, *UNREADABLE) as error:
        raise InputError(f"{source.name}: {error}") from None


def is_companion(source: Source) -> bool:
    return bool(_COMPANION.search(source.name))


def recognise(source: Source) -> Format:
    # The marks looked for are ASCII, so dropping NULs reads UTF-16 too.
    head = (
        source.read(_HEAD_BYTES).replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff \t\r\n")
    )
    if not head:
        raise InputError("it is empty. Download it again.")
    if head.startswith("PK") or source.name.lower().endswith(".zip"):
        raise InputError("it is a damaged or cut-short zip. Download it again.")
    if head.startswith("{"):
        return Format(_read_json)
    if head.startswith("<") and (found := _markup_format(head)):
        return found
    if re.search(r"(?m)^-CITE-", head):
        return Format(lambda s: code_ascii.read(decode(s.read())), is_code=True)
    if bill_text.RECOGNISED.search(bill_text.unescaped(head[:3000])):
        return Format(lambda s: bill_text.read(decode(s.read()), s.name))
    if head.startswith("<"):
        raise InputError(
            "it is a web page or XML with no law in it that lawgit can read: perhaps an error page "
            "saved in place of the file. Download it again; "
            "`lawgit import --help` lists the formats."
        )
    if re.search(r"(?im)^[#\s]*title\s+\d", head[:3000]):
        return Format(lambda s: code_text.read(decode(s.read())), is_code=True)
    raise InputError(
        "it is no title of the Code, bill or law that lawgit can read (a title in plain text opens "
        "with a line like “Title 12—BANKS AND BANKING”). `lawgit import --help` lists the formats."
    )


def _markup_format(head: str) -> Format | None:
    if "<!ENTITY" in head:
        raise InputError(
            "it declares XML entities, which no official file does and lawgit never expands."
        )
    tag = re.search(r"<(?![?!])(?:\w+:)?([\w-]+)", re.sub(r"(?s)<!--.*?-->", "", head))
    root = tag[1] if tag else ""
    if root == "uscDoc":
        return Format(code_uslm.read, is_code=True)
    if root in bill_xml.ROOTS:
        return Format(bill_xml.read)
    if root == "billStatus":
        return Format(bill_metadata.read_billstatus)
    if root == "mods":
        return Format(bill_metadata.read_mods)
    if root == "act" and re.search(r"<act\s[^>]*\bcongress=", head):
        return Format(law_tables.read_table3_bulk)
    if root == "unitedstatescodeclassificationtable":
        return Format(law_tables.read_classification_xml)
    if table := _table_page(head):
        return Format(lambda s: table(decode(s.read())))
    if "<!-- documentid:" in head:
        return Format(code_xhtml.read, is_code=True)
    if re.search(release_points.LINK, head):
        return Format(lambda s: release_points.read_page(decode(s.read())))
    if 'identifier="/us/usc/' in head[:2000]:
        raise InputError("it is only part of a title. Import the whole title.")
    return None


def _table_page(head: str) -> Callable[[str], Document] | None:
    """The site's menus come first and name every tool, so only a page's own marks count."""
    if re.search(r"(?i)table3act\b|table3row_|<title>\s*table III tool", head):
        return law_tables.read_table3_page
    if re.search(r"(?i)popular-name-table-entry|<title>[^<]*popular name", head):
        return popular_names.read
    if re.search(law_tables.CLASSIFICATION_HEADER, head):
        return law_tables.read_classification_page
    return None


def _read_json(source: Source) -> Document:
    try:
        data = json.loads(source.read())
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"its JSON is cut short, ill-formed or nested too deep ({error})."
        ) from None
    return (
        release_points.read_json(data) if "releasePoints" in data else bill_metadata.read_json(data)
    )
