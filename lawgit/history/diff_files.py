"""`diff` between two files or two texts, with no repository."""

import os

from lawgit.errors import InputError
from lawgit.history.differences import Difference, Side, compare, compare_unstored
from lawgit.model.bills import TEXT, BillSection, named_sections
from lawgit.model.codes import SectionId
from lawgit.model.sections import Section
from lawgit.model.textform import format_bill, format_section, parse_outline, parse_section
from lawgit.readers.documents import BillDocument, TitleDocument
from lawgit.readers.files import Source, find_sources
from lawgit.readers.recognise import read_document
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
    """Titles and bills are compared by section, in any format; other files as plain text."""
    before, after = _read(old), _read(new)
    if isinstance(before, str) and isinstance(after, str):
        return diff_texts(before, after)
    if isinstance(before, str) or isinstance(after, str):
        text, law = (old, new) if isinstance(before, str) else (new, old)
        raise InputError(f"{law} is a title or a bill, but {text} is not. Compare two of a kind.")
    is_bill = isinstance(after, BillDocument)
    return Rows(Difference, compare_unstored(_sections(before), _sections(after), in_bill=is_bill))


def _read(path: str | os.PathLike[str]) -> TitleDocument | BillDocument | str:
    sources = find_sources([path])
    if len(sources) != 1:
        raise InputError(f"{path}: diff takes single files. Import them, and compare the editions.")
    try:
        document = read_document(sources[0])
    except InputError:
        text = _plain_text(sources[0])
        if text.lstrip().startswith(
            ("<", "-CITE-", "[Congressional")
        ):  # Damaged, not just any text.
            raise
        return text
    if (
        not isinstance(document, TitleDocument | BillDocument)
        or getattr(document, "kind", TEXT) != TEXT
    ):
        raise InputError(f"{path}: it is cut short, or holds only metadata or amendments.")
    return document


def _plain_text(source: Source) -> str:
    try:
        return source.text()
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None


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
