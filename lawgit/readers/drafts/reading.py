"""A bill or a draft from a file of any kind, or from stdin."""

import os
import re
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.model.bills import DRAFT, LAW, TEXT
from lawgit.model.laws import BILL_ID
from lawgit.readers.bills import plain, xml
from lawgit.readers.bills.identity import Unidentified, identify, misnamed
from lawgit.readers.documents import BillDocument, Document
from lawgit.readers.drafts.margins import without_margins
from lawgit.readers.drafts.paragraphs import Printed, paragraphs
from lawgit.readers.drafts.sections import AMENDS, read_parts
from lawgit.readers.drafts.typed import read_typed, with_printers_marks
from lawgit.readers.drafts.word import read_word
from lawgit.readers.files import MAX_FILE_BYTES, UNREADABLE, find_sources, stdin, text_in
from lawgit.readers.markup import as_xml
from lawgit.readers.office import PDF, WORD, binary_format
from lawgit.readers.recognise import Unrecognised, recognise_text
from lawgit.readers.usc.plain import TITLE_HEAD

STDIN = "-"
SEVERAL = "it holds several bills or titles. Give one a file."
MAX_NAME = 60
_LIKE_A_LAW = re.compile(rf"PL|(?i:(?:pl|pvtl|p(?:ub|riv)[a-z]*[-_]?l[a-z]*)[-_]?\d|{BILL_ID}$)")
_SECTION_HEAD = re.compile(
    r"(?m)^[\s\d]{0,40}(?:SEC\. ?[\d_l]+\w*\.|SECTION 1\. [A-Z]{2})|Be it enacted"
)
_LAW_HEAD = re.compile(r"\d\w\w? Congress|An Act|Joint Resolution|Be it enacted")
_SHOWS_STRUCK_TEXT = re.compile(r"(?i)\[(?:strike out|omit the part)")


class File(NamedTuple):
    """A file's content, which is read once: stdin cannot be read again."""

    name: str
    data: bytes

    @property
    def is_pdf(self) -> bool:
        return self.data.startswith(b"%PDF")

    def text(self) -> str:
        """Its words. A Word document that amends a law has its automatic numbers too."""
        try:
            text = text_in(self.data)
            is_draft = binary_format(self.data) == WORD and AMENDS.search(text)
            return read_word(self.data)[0] if is_draft else text
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None


def read_draft(path: str | os.PathLike[str]) -> BillDocument:
    """One that does not say which bill and version it is has the version `DRAFT`."""
    return read_bill(load(path))


def load(path: str | os.PathLike[str]) -> File:
    if path == STDIN:
        data = stdin().read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"stdin: it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
        return File("stdin", data)
    sources = find_sources([path])
    if len(sources) != 1:
        raise InputError(f"{path} is not one file. Give single files, or import them.")
    try:
        return File(sources[0].name, sources[0].read())
    except (InputError, *UNREADABLE) as error:
        raise InputError(f"{sources[0].name}: {error}") from None


def read_bill(file: File) -> BillDocument:
    try:
        bill, *others = _documents(file)
        if others:
            raise InputError(SEVERAL)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    if not isinstance(bill, BillDocument) or bill.kind != TEXT:
        raise InputError(
            f"{file.name} is not the whole text of one bill. Give a bill's file or name."
        )
    bill.warnings = [f"{file.name}: {warning}" for warning in bill.warnings]
    return bill


def has_sections(text: str) -> bool:
    """Whether a text is laid out as a bill, with an enacting clause or heads like "SEC. 2."."""
    return bool(_SECTION_HEAD.search(text))


def _is_title(text: str) -> bool:
    """Whether plain text is a title of the Code. A draft's line, too, may open with "title 5"."""
    return bool(TITLE_HEAD.search(text[:4000]) and re.search(r"(?m)^[# ]*\[?(?:§|Sec\. )", text))


def _documents(file: File) -> list[Document]:
    kind = binary_format(file.data)
    if kind == PDF:
        from lawgit.readers.drafts.pdf import read_pdf  # PDFium is slow to load.

        return [_document(read_pdf(file.data), file.name)]
    text = text_in(file.data) if file.data else ""
    if not text.strip():
        raise InputError("it is empty.")
    if official := official_documents(text, file.name):
        return official
    if kind == WORD:
        text, warnings = read_word(file.data)
        return [_document(read_typed(text, "word")._replace(warnings=warnings), file.name)]
    return [_document(read_typed(plain.unescaped(text), "text"), file.name)]


def official_documents(text: str, path: str) -> list[Document] | None:
    """The documents of a file in a format that `import` takes; None for any other text."""
    is_markup = text.lstrip().startswith("<")
    try:
        found = recognise_text(text, path)
        if found.is_code and not is_markup and "-CITE-" not in text and not _is_title(text):
            return None
        documents = found.documents()
    except Unrecognised:
        return None
    except Unidentified:
        if is_markup and not re.search(r"(?i)<(?:pre|html)\b", text):
            return [xml.read(as_xml(text), path, _identify)]
        if is_markup and "<pre" not in text.lower():
            raise
        return None
    bill = documents[0]
    if not isinstance(bill, BillDocument) or is_markup or text.lstrip().startswith("["):
        return documents
    # In a draft, too, "Public Law 111-148" may be all that a wrapped line holds.
    is_citation = bill.version == LAW and not _LAW_HEAD.search(text[:6000])
    _, has_line_numbers = without_margins(text.splitlines())
    return None if is_citation or has_line_numbers else documents


def _document(printed: Printed, path: str) -> BillDocument:
    warnings = list(printed.warnings)
    lines = [line._replace(text=_with_blanks(line.text)) for line in printed.lines]
    found = with_printers_marks(paragraphs(lines))
    front, outline, back = read_parts(list(filter(None, map(_unbracketed, found))))
    if any(text != _unbracketed(text) for text in found):
        warnings.append("text in the drafter's brackets is read as if they were not there")
    if AMENDS.search(back):
        warnings.append(f"what follows “{back[:40].splitlines()[0]}” is not read")
    if _SHOWS_STRUCK_TEXT.search(front) and "[For text of" not in front:
        if not printed.has_struck_text:
            warnings.append("it says that text is struck out, but none shows; the bill's XML does")
    elif printed.has_struck_text:
        warnings.append("struck-through text is left out")
    stated, code = plain.stated_version(_title_page(front))
    name, version = _identify(path, stated, code or printed.stage)
    if version == DRAFT:
        return BillDocument(name, version, printed.format, outline, warnings=warnings)
    date = plain.latest_date(front, back)
    warnings += misnamed(path, name)
    return BillDocument(name, version, printed.format, outline, date=date, warnings=warnings)


def _title_page(front: str) -> str:
    """With the bill's number on a line of its own. In print it stands beside the session."""
    front = re.sub(r"(?i)(\d\w\w?) ?congress\b", r"\1 CONGRESS\n", front[:6000])
    return re.sub(r"(?i)\bsession\b|\|", "\n", front)


def _with_blanks(text: str) -> str:
    """Counsel's font has the rule of a blank in the place of the letter l: "SEC. ll01."."""
    return re.sub(r"(?<![\w’'(])l{2,}(?![a-zA-Z])", lambda blank: "_" * len(blank[0]), text)


def _unbracketed(text: str) -> str:
    """Without the brackets around what is not yet settled. Counsel's font has them as ø and ¿."""
    text = re.sub(r"(?<![^\W_])ø|¿", "", text)
    if re.match(r"\[(?:“|\(\w+\) |SEC)", text):
        return text[1:].replace("]", "", 1)
    return text


def _identify(path: str, bill: str | None, version: str | None) -> tuple[str, str]:
    """A file's name counts beside a number in its text, or if it is GPO's."""
    with suppress(Unidentified):
        if bill or PurePath(path).name.startswith("BILLS-"):
            return identify(path, bill, version)
    return _draft_name(path), DRAFT


def _draft_name(path: str) -> str:
    """The file's stem, fit for source credits, commits and terminals, and like no law's name."""
    name = "-".join(re.findall(r"\w+", PurePath(path).stem))[:MAX_NAME] or DRAFT
    return f"{DRAFT}-{name}" if _LIKE_A_LAW.match(name) else name
