"""The files that belong to comments, found by their names, and the text of PDF and Word files."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath

from lawgit.errors import InputError
from lawgit.readers.files import UNREADABLE, Source, text_in
from lawgit.readers.office import PDF, binary_format, pdf_pages
from lawgit.reuse.corpus import Comment
from lawgit.reuse.words import is_attachment_note, is_empty, plain

DOCKET_ID = re.compile(r"[A-Z][\w-]*-\d{4}-[\w-]*\d{4}-\d{4,}")
DOCUMENTS = (".docx", ".pdf", ".txt")  # Of one attachment's formats, the first that reads is used.
DATA_FILES = {".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson", ".xlsx"}  # Of many comments.
STAMP_WORDS = 10  # A scanned page may carry a few words of text, such as a filing stamp.

# ID_attachment_1.pdf, and Mirrulations' ID_attachment_1_extracted.txt and …_UNAVAILABLE.
_BESIDE = re.compile(r"(?i)(.+?)[-_ ]attachment[-_ ]?(\d{1,6})(?:_extracted|_unavailable)?")
_IN_FOLDER = re.compile(r"(?i)attachment[-_ ]?(\d{1,6})")  # ID/attachment_1.pdf
_BY_DOCKET_ID = re.compile(rf"({DOCKET_ID.pattern})(?:_content|(?:_|-A)(\d{{1,3}}))?")


def attachment_of(source: Source) -> tuple[str, int] | None:
    """The id of the comment that a file is named for, and which of its attachments it is."""
    path = PurePath(source.name if source.members else os.path.abspath(source.name))
    if path.suffix.lower() in DATA_FILES:
        return None
    if match := _IN_FOLDER.fullmatch(path.stem):
        return path.parent.name.removesuffix(".zip"), int(match[1])
    match = _BESIDE.fullmatch(path.stem)
    if not match and path.suffix.lower() in (".pdf", ".docx"):
        match = _BY_DOCKET_ID.fullmatch(path.stem)
    return (match[1], int(match[2] or 0)) if match else None


class Attachments:
    """The attachments among the files given, and those that lie beside a table or a record.

    `skipped` gains a line for each file, or part of one, that cannot be read.
    """

    def __init__(self, skipped: list[str]) -> None:
        self._skipped = skipped
        self._files: dict[str, dict[str, Source]] = defaultdict(dict)  # By id, then real path.
        self._given: dict[str, None] = {}
        self._folders: dict[str, list[Path]] = defaultdict(list)  # By name, which may be an id.
        self._seen: set[Path] = set()

    def add(self, source: Source, *, is_given: bool = True) -> bool:
        """Keep a file for its comment, and say so, if it is named as an attachment."""
        if named := attachment_of(source):
            self._files[named[0]][os.path.realpath(source.name)] = source
            if is_given:
                self._given[named[0]] = None
        return bool(named)

    def look_in(self, folder: Path) -> None:
        """Note a folder's attachments, and those in its subfolders named like `attachments`."""
        if folder.resolve() in self._seen:
            return
        self._seen.add(folder.resolve())
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if path.is_file():
                    self.add(Source(str(path), path.stat().st_size), is_given=False)
                elif "attachment" in path.name.lower():
                    self.look_in(path)
                else:
                    self._folders[path.name].append(path)

    def take(self, comment_id: str) -> list[list[Source]]:
        """A comment's attachments in order, each in the formats that there are of it."""
        for folder in self._folders.pop(comment_id, ()):
            self.look_in(folder)
        self._given.pop(comment_id, None)
        numbered = defaultdict(list)
        for source in self._files.pop(comment_id, {}).values():
            numbered[attachment_of(source) or ("", 0)].append(source)
        return [numbered[number] for number in sorted(numbered)]

    def unclaimed(self) -> Iterator[Comment]:
        """The given files that no row or record has taken. Only an agency's id groups them."""
        for name in list(self._given):
            attachments = self.take(name)
            groups = {name: attachments}
            if len(attachments) > 1 and not DOCKET_ID.fullmatch(name):
                groups = {f"{name}:{n}": [files] for n, files in enumerate(attachments, 1)}
            for comment_id, group in groups.items():
                if text := joined("", self.texts(group)):
                    yield Comment(comment_id, text)

    def texts(self, attachments: list[list[Source]]) -> Iterator[str]:
        for formats in attachments:
            problems = []
            for source in sorted(formats, key=_preference):
                try:
                    yield document_text(source, self._skipped)
                    break
                except (InputError, *UNREADABLE) as error:
                    problems.append(f"{source.name}: {error}")
            else:
                self._skipped.append(problems[0])


def _preference(source: Source) -> int:
    return (*DOCUMENTS, suffix := PurePath(source.name).suffix.lower()).index(suffix)


def joined(text: str, attached: Iterable[str]) -> str:
    """A comment and its attachments, without "See attached" or a text that another repeats."""
    text, parts = plain(text), list(attached)
    if not is_empty(text) and not is_attachment_note(text):
        parts.insert(0, text)
    words = [" ".join(["", *re.findall(r"\w+", part.lower()), ""]) for part in parts]
    return "\n\n".join(
        part
        for place, (part, own) in enumerate(zip(parts, words, strict=True))
        if own not in words[:place] and not any(own in other != own for other in words)
    )


def document_text(source: Source, skipped: list[str]) -> str:
    """The text of a PDF, Word or text file. `skipped` gains a line for a PDF's scanned pages."""
    suffix = PurePath(source.name).suffix.lower()
    if source.name.endswith("_UNAVAILABLE"):
        raise InputError("it marks an attachment that could not be downloaded.")
    if suffix and suffix not in DOCUMENTS:
        raise InputError("only .pdf, .docx and .txt attachments are read. Save it as one.")
    data = source.read()
    if binary_format(data) == PDF or suffix == ".pdf":
        return _pdf_text(data, source.name, skipped)
    if is_empty(text := text_in(data)):
        raise InputError("it has no text. If it holds pictures of pages, run them through OCR.")
    return text


def _pdf_text(data: bytes, name: str, skipped: list[str]) -> str:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    pages, scanned = [], 0
    for page in pdf_pages(data):
        text = page.get_textpage().get_text_range()
        if len(text.split()) <= STAMP_WORDS and any(page.get_objects([FPDF_PAGEOBJ_IMAGE])):
            scanned += 1
        else:
            pages.append(text)
    # pdfium marks a hyphen at a line's end; NFKC opens ligatures such as "ﬁ".
    text = unicodedata.normalize("NFKC", re.sub("[\0\x02\xad\ufffe]", "", "\n".join(pages)))
    if is_empty(text):
        raise InputError("the PDF has no text; it may be a scan. Run it through OCR first.")
    if scanned:
        skipped.append(
            f"{scanned:,} of the {scanned + len(pages):,} pages of {name}: they are images. "
            "Run it through OCR first."
        )
    return text
