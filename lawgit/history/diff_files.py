"""`diff` between two files or two texts, with no repository."""

import os

from lawgit.errors import InputError
from lawgit.history.differences import Difference, Side, compare, compare_unstored
from lawgit.model.bills import DRAFT, TEXT, BillSection, named_sections
from lawgit.model.codes import SectionId
from lawgit.model.sections import Section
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
from lawgit.text.pairing import CHANGED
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
    is_bill = isinstance(after, BillDocument)
    rows = compare_unstored(_sections(before), _sections(after), in_bill=is_bill)
    return Rows(Difference, rows, before.warnings + after.warnings if is_bill else [])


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


def _sections(document: TitleDocument | BillDocument) -> list[BillSection]:
    """A file's sections, passed through the text form as if they had been stored."""
    if isinstance(document, BillDocument):
        return named_sections(parse_outline(format_bill(document.outline)))
    sections = [
        parse_section(format_section(s)) for s in document.outline if isinstance(s, Section)
    ]
    return [BillSection(str(SectionId(document.title, s.number)), (), s) for s in sections]


def _as_section(text: str) -> Section:
    lines = text.splitlines()
    paragraphs = unwrap(lines) if is_wrapped(lines) else map(Paragraph, lines)
    return Section("", provisions=infer_provisions(p._replace(is_heading=None) for p in paragraphs))
