"""The workers' half of an import: read a file, and lay its text out for git."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.importer.regulations import lay_out
from lawgit.model.credits import cited_laws
from lawgit.model.dates import written_dates
from lawgit.model.sections import LIVE, Section
from lawgit.model.textform import format_bill
from lawgit.model.typography import unify
from lawgit.readers.documents import BillDocument, Document, Regulations, TitleDocument
from lawgit.readers.files import UNREADABLE, Source
from lawgit.readers.recognise import recognise
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER, section_files, title_files
from lawgit.store.git.stream import encode_tree
from lawgit.store.memo import Memo, Stored, blob_id

Recall = Callable[[bytes], Stored | None]


class Prepared(NamedTuple):
    """A document without its text, which is in `tree`. The latest law and date are its credits'."""

    source: Source
    document: Document
    tree: bytes = b""
    latest_law: str = ""
    latest_date: str = ""
    to_remember: tuple[Stored, ...] = ()
    part_trees: tuple[bytes, ...] = ()


class Failure(NamedTuple):
    source: Source
    error: Exception
    is_code: bool | None  # None where the format was not recognised.

    def __str__(self) -> str:
        return f"{self.source.name}: {str(self.error).removeprefix(f'{self.source.name}: ')}"


def prepare_all(sources: list[Source], memo: Memo) -> list[Prepared | Failure]:
    """A result for each document: one file may hold several."""
    memo = copy(memo)  # The caller's must stay without a connection, to be sent to workers.
    return [result for source in sources for result in _prepare(source, memo)]


def _prepare(source: Source, memo: Memo) -> Sequence[Prepared | Failure]:
    recall = cache(memo.recall)

    def known_number(fingerprint: bytes) -> str | None:
        stored = recall(fingerprint)
        return stored.number if stored else None

    is_code = None
    try:
        found = recognise(source)
        is_code, documents = found.is_code, found.documents(known_number)
        del found  # It holds the file's text.
        return [_prepare_document(source, document, recall) for document in documents]
    except (InputError, *UNREADABLE) as error:
        return [Failure(source, error.with_traceback(None), is_code)]


def _prepare_document(source: Source, document: Document, recall: Recall) -> Prepared:
    if isinstance(document, TitleDocument):
        return _prepare_title(source, document, recall)
    if isinstance(document, Regulations):
        document, trees = lay_out(document)
        return Prepared(source, document, part_trees=trees)
    if isinstance(document, BillDocument):
        if not any(isinstance(item, Section) for item in document.outline):
            raise InputError("it has a bill's heading but no text. Download it again.")
        tree = encode_tree({BILL_FILE: format_bill(document.outline)})
        return Prepared(source, replace(document, outline=[]), tree)
    return Prepared(source, document)


def _prepare_title(source: Source, title: TitleDocument, recall: Recall) -> Prepared:
    files = title_files(title.outline, title.notes)
    blobs: dict[str, str] = {}
    sections, to_remember = [], []
    for (name, section), fingerprint in zip_longest(
        section_files(title.outline), title.fingerprints
    ):
        if fingerprint and (stored := recall(fingerprint)):
            del files[name]
            blobs[name] = stored.blob
            if stored.notes:
                blobs[NOTES_FOLDER + name] = stored.notes
        else:
            stored = _as_stored(section, fingerprint, files[name], files.get(NOTES_FOLDER + name))
            if fingerprint:
                to_remember.append(stored)
        sections.append(stored)
    latest = unify("; ".join(section.last_credit for section in sections))
    law = max((law for law in cited_laws(latest) if law.congress), default=None)
    warnings = title.warnings + _warnings(title.title, sections)
    return Prepared(
        source,
        replace(title, outline=[], fingerprints=[], notes="", warnings=warnings),
        tree=encode_tree(files, blobs) if sections else b"",
        latest_law=f"{law.congress}-{law.number}" if law else "",
        latest_date=max(written_dates(latest), default=""),
        to_remember=tuple(to_remember),
    )


def _as_stored(section: Section, fingerprint: bytes, text: str, notes: str | None) -> Stored:
    is_live, last_credit = section.status == LIVE, section.credit.rpartition(";")[2]
    blobs = blob_id(text), blob_id(notes) if notes else None
    return Stored(fingerprint, section.number, is_live, last_credit, *blobs)


def _warnings(title: str, sections: list[Stored]) -> list[str]:
    if not sections:
        return [f"title {title} has no sections, so it is recorded as ended"]
    numbers = Counter(section.number for section in sections if section.is_live)
    twins = ", ".join(number for number, times in numbers.items() if times > 1)
    if twins and not title.endswith("a"):  # An appendix numbers each of its Acts from 1.
        return [f"title {title} has two sections numbered {twins}; both are kept"]
    return []
