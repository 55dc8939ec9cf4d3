"""The workers' half of an import: read a file, and lay its text out for git."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.model.credits import cited_laws
from lawgit.model.dates import written_dates
from lawgit.model.names import natural_order
from lawgit.model.sections import LIVE, Provision, Section
from lawgit.model.textform import format_bill
from lawgit.model.typography import unify
from lawgit.readers.documents import BillDocument, Document, TitleDocument
from lawgit.readers.files import UNREADABLE, Source
from lawgit.readers.recognise import recognise
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER, section_files, title_files
from lawgit.store.git.stream import encode_tree
from lawgit.store.memo import Memo, Stored, blob_id


class Prepared(NamedTuple):
    """A document without its text, which is in `tree`. The latest law and date are its credits'."""

    source: Source
    document: Document
    tree: bytes = b""
    latest_law: str = ""
    latest_date: str = ""
    to_remember: tuple[tuple[bytes, Stored], ...] = ()


class Failure(NamedTuple):
    source: Source
    error: Exception
    is_code: bool | None  # None where the format was not recognised.

    def __str__(self) -> str:
        return f"{self.source.name}: {str(self.error).removeprefix(f'{self.source.name}: ')}"


def prepare_all(sources: list[Source], memo: Memo | None = None) -> list[Prepared | Failure]:
    """A result for each document: one file may hold several."""
    memo = copy(memo)  # The caller's must stay without a connection, to be sent to workers.
    return [result for source in sources for result in _prepare(source, memo)]


def _prepare(source: Source, memo: Memo | None) -> Sequence[Prepared | Failure]:
    is_code = None
    try:
        recaller = _Recaller(memo) if memo else None
        found = recognise(source)
        is_code, documents = found.is_code, found.documents(recaller)
        del found  # It holds the file's text.
        return [_prepare_document(source, document, recaller) for document in documents]
    except (InputError, *UNREADABLE) as error:
        return [Failure(source, error.with_traceback(None), is_code)]


def _prepare_document(source: Source, document: Document, recaller: "_Recaller | None") -> Prepared:
    if isinstance(document, TitleDocument):
        return _prepare_title(source, document, recaller)
    if isinstance(document, BillDocument):
        if not any(isinstance(item, Section) for item in document.outline):
            raise InputError("it has a bill's heading but no text. Download it again.")
        tree = encode_tree({BILL_FILE: format_bill(document.outline)})
        return Prepared(source, replace(document, outline=[]), tree)
    return Prepared(source, document)


class _Recaller:
    """Gives the reader a stand-in for each section that the memo knows."""

    def __init__(self, memo: Memo) -> None:
        self._memo = memo
        self.seen: list[tuple[bytes, Stored | None]] = []

    def __call__(self, fingerprint: bytes, read: Callable[[], Section]) -> Section:
        stored = self._memo.recall(fingerprint)
        self.seen.append((fingerprint, stored))
        if not stored:
            return read()
        return Section(
            stored.number, stored.heading, (Provision(0),) * stored.is_live, stored.last_credit
        )


def _prepare_title(
    source: Source, title: TitleDocument, recaller: _Recaller | None = None
) -> Prepared:
    sections = section_files(title.outline)
    files = title_files(title.outline, title.notes)
    blobs: dict[str, str] = {}
    to_remember = []
    seen = recaller.seen if recaller else []
    for (name, section), (fingerprint, stored) in zip(sections, seen, strict=False):
        notes_name = NOTES_FOLDER + name
        if stored:
            del files[name]
            blobs |= {name: stored.blob} | ({notes_name: stored.notes} if stored.notes else {})
        else:
            notes = blob_id(files[notes_name]) if notes_name in files else None
            details = section.status == LIVE, _last_entry(section), blob_id(files[name]), notes
            to_remember.append((fingerprint, Stored(section.number, section.heading, *details)))
    latest = unify("; ".join(_last_entry(section) for _, section in sections))
    laws = [law for law in cited_laws(latest) if law.startswith("PL")]
    return Prepared(
        source,
        replace(title, outline=[], notes="", warnings=title.warnings + _warnings(title)),
        encode_tree(files, blobs) if sections else b"",
        max(laws, key=natural_order, default="").removeprefix("PL"),
        max(written_dates(latest), default=""),
        tuple(to_remember),
    )


def _last_entry(section: Section) -> str:
    return section.credit.rpartition(";")[2]


def _warnings(title: TitleDocument) -> list[str]:
    sections = [item for item in title.outline if isinstance(item, Section)]
    if not sections:
        return [f"title {title.title} has no sections, so it is recorded as ended"]
    numbers = Counter(section.number for section in sections if section.status == LIVE)
    twins = ", ".join(number for number, times in numbers.items() if times > 1)
    if twins and not title.title.endswith("a"):  # An appendix numbers each of its Acts from 1.
        return [f"title {title.title} has two sections numbered {twins}; both are kept"]
    return []
