"""The workers' half of an import: read a file, and lay its text out for git."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.model.credits import cited_laws
from lawgit.model.dates import written_dates
from lawgit.model.names import natural_order
from lawgit.model.sections import LIVE, Section
from lawgit.model.textform import format_bill
from lawgit.model.typography import unify
from lawgit.readers.documents import BillDocument, Document, TitleDocument
from lawgit.readers.files import UNREADABLE, Source
from lawgit.readers.recognise import recognise
from lawgit.store.layout import BILL_FILE, title_files
from lawgit.store.stream import encode_tree


class Prepared(NamedTuple):
    """A document without its text, which is in `tree`. The latest law and date are its credits'."""

    source: Source
    document: Document
    tree: bytes = b""
    latest_law: str = ""
    latest_date: str = ""


class Failure(NamedTuple):
    source: Source
    reason: str
    is_code: bool | None  # None where the format was not recognised.


def prepare_all(sources: list[Source]) -> list[Prepared | Failure]:
    return [_prepare(source) for source in sources]


def _prepare(source: Source) -> Prepared | Failure:
    is_code = None
    try:
        read, is_code = recognise(source)
        document = read(source)
        if isinstance(document, TitleDocument):
            return _prepare_title(source, document)
        if isinstance(document, BillDocument):
            if not any(isinstance(item, Section) for item in document.outline):
                raise InputError("it has a bill's heading but no text. Download it again.")
            tree = encode_tree({BILL_FILE: format_bill(document.outline)})
            return Prepared(source, replace(document, outline=[]), tree)
        return Prepared(source, document)
    except (InputError, *UNREADABLE) as error:
        return Failure(source, str(error), is_code)


def _prepare_title(source: Source, title: TitleDocument) -> Prepared:
    sections = [item for item in title.outline if isinstance(item, Section)]
    warnings = list(title.warnings)
    if not sections:
        warnings.append(f"title {title.title} has no sections, so it is recorded as ended")
    # An appendix holds several Acts, each numbered from 1.
    numbers = Counter(
        s.number for s in sections if s.status == LIVE and not title.title.endswith("a")
    )
    if twins := [number for number, times in numbers.items() if times > 1]:
        warnings.append(
            f"title {title.title} has two sections numbered {', '.join(twins)}; both are kept"
        )
    # A credit's last entry is its latest.
    latest = unify("; ".join(section.credit.rpartition(";")[2] for section in sections))
    laws = [law for law in cited_laws(latest) if law.startswith("PL")]
    return Prepared(
        source,
        replace(title, outline=[], notes="", warnings=warnings),
        encode_tree(title_files(title.outline, title.notes)) if sections else b"",
        max(laws, key=natural_order, default="").removeprefix("PL"),
        max(written_dates(latest), default=""),
    )
