"""`diff` between two files or two texts, with no repository."""

import os

from lawgit.errors import InputError
from lawgit.history.diff_bills import Printing, compare_bills
from lawgit.history.differences import Difference, Places, Side, compare, in_reading_order, live
from lawgit.model.bills import DRAFT, LAW, TEXT, named_sections
from lawgit.model.codes import SectionId
from lawgit.model.counts import count_words, digest, plain_words
from lawgit.model.sections import LIVE, Section
from lawgit.model.textform import format_bill, format_section, parse_outline, parse_section
from lawgit.readers.documents import BillDocument, TitleDocument
from lawgit.readers.drafts.reading import (
    SEVERAL,
    STDIN,
    File,
    has_sections,
    load,
    official_documents,
    read_bill,
)
from lawgit.readers.drafts.sections import AMENDS
from lawgit.readers.usc.printed import is_wrapped
from lawgit.readers.wrapped import unwrap
from lawgit.rows import Rows
from lawgit.text.pairing import CHANGED, SAME, Entry, Pair, pair_sections
from lawgit.text.structure import Paragraph, infer_provisions
from lawgit.text.tokens import same_wording


def diff_texts(old: str, new: str) -> Rows[Difference]:
    """The redline of any two texts: one row, or none if they say the same."""
    before, after = _as_section(old), _as_section(new)
    if same_wording(before, after):
        return Rows(Difference)
    return Rows(Difference, [compare(CHANGED, Side("", "", before), Side("", "", after))])


def diff_files(old: str | os.PathLike[str], new: str | os.PathLike[str]) -> Rows[Difference]:
    """Titles, bills and drafts are compared by section; other files as plain text."""
    if old == new == STDIN:
        raise InputError("stdin can be only one of the two. Save the other to a file.")
    files = load(old), load(new)
    before, after = map(_read, files)
    if _are_bills(before, after):
        before = read_bill(files[0]) if isinstance(before, str) else before
        after = read_bill(files[1]) if isinstance(after, str) else after
    if isinstance(before, str) and isinstance(after, str):
        return diff_texts(before, after)
    if isinstance(before, str) or isinstance(after, str):
        text, law = (old, new) if isinstance(before, str) else (new, old)
        raise InputError(f"{law} is a title or a bill, but {text} is not. Compare two of a kind.")
    if isinstance(before, TitleDocument) and isinstance(after, TitleDocument):
        return Rows(Difference, _compare_titles(before, after))
    if isinstance(before, TitleDocument) or isinstance(after, TitleDocument):
        raise InputError(
            f"of {old} and {new}, one is a title and one a bill. Compare two of a kind."
        )
    rows = compare_bills(_printing(before), _printing(after))
    return Rows(Difference, rows, before.warnings + after.warnings + rows.warnings)


def _are_bills(*contents: TitleDocument | BillDocument | str) -> bool:
    """Whether to read text as a draft. A bare instruction is one only beside a bill."""
    texts = [each for each in contents if isinstance(each, str)]
    bills = [each for each in contents if isinstance(each, BillDocument)]
    if len(texts) == 1 and bills:
        return bills[0].version == DRAFT or has_sections(texts[0]) or bool(AMENDS.search(texts[0]))
    return len(texts) == 2 and all(map(has_sections, texts))


def _read(file: File) -> TitleDocument | BillDocument | str:
    """What a file holds, or its text if it is in no official format."""
    if file.is_pdf:
        return read_bill(file)
    text = file.text()
    try:
        documents = official_documents(text, file.name)
        if documents and documents[1:]:
            raise InputError(SEVERAL)
    except InputError as error:
        if text.lstrip().startswith(("<", "-CITE-", "[Congressional")):  # Not just any text.
            raise InputError(f"{file.name}: {error}") from None
        return text
    if not documents:
        return text
    (document,) = documents
    if (
        not isinstance(document, TitleDocument | BillDocument)
        or getattr(document, "kind", TEXT) != TEXT
    ):
        raise InputError(f"{file.name}: it is cut short, or holds only metadata or amendments.")
    return document


def _printing(document: BillDocument) -> Printing:
    """Its sections pass through the text form, as if they had been stored."""
    sections = named_sections(parse_outline(format_bill(document.outline)))
    bill = document.link if document.version == LAW and document.link else document.name
    return Printing(bill, document.version, document.format, sections)


def _compare_titles(old: TitleDocument, new: TitleDocument) -> list[Difference]:
    sides: dict[Entry, Side] = {}
    entries: tuple[list[Entry], list[Entry]] = [], []
    for found, document in zip(entries, (old, new), strict=True):
        for item in document.outline:
            if isinstance(item, Section):
                section = parse_section(format_section(item))
                found.append(_entry(section, len(sides)))
                cite = str(SectionId(document.title, section.number))
                sides[found[-1]] = Side(cite, cite, section)
    pairs = pair_sections(*entries, lambda entry: sides[entry].section)
    by_places = {_places(pair): pair for pair in pairs}
    return [
        compare(
            pair.status,
            pair.old and sides[pair.old],
            live(pair.new, sides.__getitem__),
            pair.laws(0),
        )
        for pair in map(by_places.__getitem__, in_reading_order(by_places))
        if pair.status != SAME
    ]


def _entry(section: Section, place: int) -> Entry:
    text = section.text
    return Entry(
        title="",
        file=str(place),
        number=section.number or section.heading.lower(),
        heading=section.heading,
        status=section.status,
        credit=section.credit,
        digest=digest(plain_words(text)),
        words=count_words(text),
        blob=f"{section.heading}\n{text}",
    )


def _places(pair: Pair) -> Places:
    """A stub stands for no section."""
    old, new = (int(entry.file) if entry and entry.status == LIVE else None for entry in pair[1:])
    return old, new


def _as_section(text: str) -> Section:
    lines = text.splitlines()
    paragraphs = unwrap(lines) if is_wrapped(lines) else map(Paragraph, lines)
    return Section("", provisions=infer_provisions(p._replace(is_heading=None) for p in paragraphs))
