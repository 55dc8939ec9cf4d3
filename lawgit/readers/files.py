"""Files, folders and zips as a flat list of sources, within stated limits."""

import io
import os
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

from lawgit.errors import InputError
from lawgit.readers.archives import UNREADABLE as UNREADABLE
from lawgit.readers.archives import check_unpacked_size
from lawgit.readers.office import DAMAGED_ZIP, WORD, binary_format, office_format, word_text

MAX_FILE_BYTES = 512 << 20
MAX_ZIP_NESTING = 2


class Source(NamedTuple):
    """A file, or a member of a zip, which is read in place and never unpacked to disk."""

    path: str
    size: int
    members: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return "/".join((self.path, *self.members))

    def open(self) -> IO[bytes]:
        if self.members:
            return _archive(self.path, self.members[:-1]).open(self.members[-1])
        return open(self.path, "rb")

    def read(self, size: int = -1) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
        with self.open() as stream:
            return stream.read(size)

    def text(self) -> str:
        return text_in(self.read())


def decode(data: bytes) -> str:
    """Bytes as text with LF line ends. Every reader gets its text from here."""
    from bs4.dammit import UnicodeDammit

    # A byte-order mark decides, else the first encoding that fits. Any bytes fit Latin-1.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    if decoded.original_encoding == "latin-1":
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    # CR CR LF is what a second conversion for Windows leaves.
    text = decoded.unicode_markup or ""
    return re.sub(r"\r(?:\r?\n)?", "\n", text) if "\r" in text else text


def text_in(data: bytes) -> str:
    """The text of a text file or a Word document. Another format is refused by name."""
    kind = binary_format(data)
    if kind == WORD:
        return word_text(data)
    if kind == DAMAGED_ZIP:
        raise InputError(f"it is {kind}. Download it again.")
    if kind:
        raise InputError(f"it is {kind}, where a text is expected. Save it as .txt or .docx.")
    return decode(data)


def read_text(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    try:
        return Source(str(path), path.stat().st_size).text()
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def stdin() -> IO[bytes]:
    if sys.stdin is None:
        raise InputError("stdin is closed. Pipe something in, or name a file.")
    return sys.stdin.buffer


def find_sources(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    _archive.cache_clear()
    sources: list[Source] = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        if path.is_dir():
            files = _files_under(str(path))
        elif path.is_file():
            files = iter([Source(str(path), path.stat().st_size)])
        else:
            raise InputError(f"{path}: not a regular file. Save it to a file first.")
        sources += (source for file in files for source in _unpacked(file))
    return list(dict.fromkeys(sources))


def _files_under(top: str) -> Iterator[Source]:
    """In order of name, a folder's own files before those of its subfolders."""
    folders, visited = [top], set()
    while folders:
        folder = folders.pop()
        try:
            found = os.stat(folder)
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            raise InputError(f"{folder}: {error.strerror}.") from None
        if (found.st_dev, found.st_ino) not in visited:  # Links can run in a circle.
            visited.add((found.st_dev, found.st_ino))
            shown = [entry for entry in entries if not _hidden(entry.name)]
            folders += (entry.path for entry in reversed(shown) if entry.is_dir())
            for file in filter(os.DirEntry.is_file, shown):
                yield Source(file.path.removeprefix("./"), file.stat().st_size)


def _hidden(name: str) -> bool:
    return any(
        part[:1] == "." != part or part == "__MACOSX" for part in name.replace("../", "").split("/")
    )


def _unpacked(source: Source) -> list[Source]:
    if not source.name.lower().endswith(".zip") and (source.members or not _is_zip(source.path)):
        return [source]
    if len(source.members) >= MAX_ZIP_NESTING:
        raise InputError(f"{source.name}: zips nested more than {MAX_ZIP_NESTING} deep. Unpack it.")
    try:
        members = _archive(source.path, source.members).infolist()
    except UNREADABLE:
        return [source]  # Reported with the other bad files.
    if office_format(member.filename for member in members):
        return [source]
    try:
        check_unpacked_size(members, source.size)
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None
    return [
        inner
        for member in members
        if not member.is_dir() and not _hidden(member.filename)
        for inner in _unpacked(
            Source(source.path, member.file_size, (*source.members, member.filename))
        )
    ]


def _is_zip(path: str) -> bool:
    with open(path, "rb", buffering=0) as stream:
        return stream.read(4) == b"PK\x03\x04"


@lru_cache(maxsize=4)
def _archive(path: str, members: tuple[str, ...]) -> zipfile.ZipFile:
    if not members:
        return zipfile.ZipFile(path)
    outer = _archive(path, members[:-1])
    if outer.getinfo(members[-1]).file_size > MAX_FILE_BYTES:
        raise zipfile.BadZipFile("too large")
    return zipfile.ZipFile(io.BytesIO(outer.read(members[-1])))
