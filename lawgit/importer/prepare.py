"""The workers' half of an import: read a file, and lay its text out for git."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.importer.regulations import lay_out
from lawgit.model.bills import INCOMPLETE
from lawgit.model.credits import cited_laws
from lawgit.model.dates import written_dates
from lawgit.model.sections import LIVE, Section
from lawgit.model.textform import format_bill
from lawgit.model.typography import unify
from lawgit.readers.bills.identity import bill_in
from lawgit.readers.documents import BillDocument, Document, Regulations, TitleDocument
from lawgit.readers.files import UNREADABLE, Source
from lawgit.readers.recognise import Known, recognise
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER, section_files, title_files
from lawgit.store.git.stream import encode_tree
from lawgit.store.memo import Memo, Stored, blob_id
from lawgit.work import batches

Recall = Callable[[bytes], Stored | None]
_BATCH_BYTES = 4 << 20
_FILE_COST = 5000  # In bytes that would take as long to read.


class Prepared(NamedTuple):
    """A document without its text, which is in `tree`. The latest law and date are its credits'.

    A version of a bill has no tree if a better source of it came just before.
    """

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


class Job(NamedTuple):
    """Files for one worker. One on a cluster has neither them nor the memo: it gets `contents`."""

    sources: list[Source]
    memo: Memo
    contents: dict[Source, bytes | Failure] | None = None

    def packed(self) -> "Job":
        return Job(self.sources, Memo("", None), {s: _content(s) for s in self.sources})


def jobs(sources: list[Source], memo: Memo) -> Iterator[Job]:
    """Largest first. A bill's files stay together, XML first: much in the others is then known."""
    groups: dict[object, list[Source]] = defaultdict(list)
    for source in sorted(sources, key=lambda source: not source.name.lower().endswith(".xml")):
        groups[bill_in(source.name) or source].append(source)
    for batch in batches(sorted(groups.values(), key=_cost, reverse=True), _cost, _BATCH_BYTES):
        yield Job([source for group in batch for source in group], memo)


def prepare_all(job: Job) -> list[Prepared | Failure]:
    """A result for each document: one file may hold several."""
    memo = copy(job.memo)  # The caller's must stay without a connection, to be sent to workers.
    results: list[Prepared | Failure] = []
    marked_up: set[tuple[str, str]] = set()
    for source in job.sources:
        content = job.contents[source] if job.contents else None
        if isinstance(content, Failure):
            results.append(content)
        else:
            results += _prepare(source, content, cache(memo.recall), marked_up)
    return results


def _cost(sources: list[Source]) -> int:
    return sum(source.size + _FILE_COST for source in sources)


def _content(source: Source) -> bytes | Failure:
    try:
        return source.read()
    except (InputError, *UNREADABLE) as error:
        return Failure(source, error.with_traceback(None), None)


def _prepare(
    source: Source, content: bytes | None, recall: Recall, marked_up: set[tuple[str, str]]
) -> Sequence[Prepared | Failure]:
    """`marked_up` gathers the versions of bills that were read in a better format than text."""

    def known_number(fingerprint: bytes) -> str | None:
        stored = recall(fingerprint)
        return stored.number if stored else None

    is_code = None
    try:
        found = recognise(source, content)
        is_code, documents = found.is_code, found.documents(Known(known_number, marked_up))
        del found  # It holds the file's text.
        return [
            _prepare_bill(source, document, marked_up)
            if isinstance(document, BillDocument)
            else _prepare_document(source, document, recall)
            for document in documents
        ]
    except (InputError, *UNREADABLE) as error:
        return [Failure(source, error.with_traceback(None), is_code)]


def _prepare_bill(source: Source, bill: BillDocument, marked_up: set[tuple[str, str]]) -> Prepared:
    version, is_text = (bill.name, bill.version), bill.format == "text"
    if is_text and version in marked_up:
        return Prepared(source, replace(bill, outline=[]))
    if not any(isinstance(item, Section) for item in bill.outline):
        raise InputError("it has a bill's heading but no text. Download it again.")
    if not is_text and bill.kind != INCOMPLETE:
        marked_up.add(version)
    tree = encode_tree({BILL_FILE: format_bill(bill.outline)})
    return Prepared(source, replace(bill, outline=[]), tree)


def _prepare_document(source: Source, document: Document, recall: Recall) -> Prepared:
    if isinstance(document, TitleDocument):
        return _prepare_title(source, document, recall)
    if isinstance(document, Regulations):
        document, trees = lay_out(document)
        return Prepared(source, document, part_trees=trees)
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
