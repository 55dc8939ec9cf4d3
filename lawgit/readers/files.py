"""Files, folders and zips as a flat list of sources, within stated limits."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

from lawgit.errors import InputError

MAX_FILE_BYTES = 512 << 20
MAX_UNPACKED_BYTES = 8 << 30
MAX_ZIP_RATIO = 200  # The most repetitive official files pack about 20 to 1.
MAX_ZIP_NESTING = 2
# What a damaged, encrypted or exotic zip raises.
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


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


def decode(data: bytes) -> str:
    """Bytes as text with LF line ends, in any encoding that users save in."""
    from charset_normalizer import from_bytes

    match = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    try:
        return decode(Source(str(path), path.stat().st_size).read())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def find_sources(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    _archive.cache_clear()
    sources: list[Source] = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        for file in _files(path):
            sources += _unpacked(Source(str(file), file.stat().st_size))
    return list(dict.fromkeys(sources))


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        if not path.is_file():
            raise InputError(f"{path}: not a regular file. Save it to a file first.")
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not _hidden(name))
        files = (Path(folder, name) for name in sorted(names) if not _hidden(name))
        yield from filter(Path.is_file, files)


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
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(MAX_UNPACKED_BYTES, max(MAX_ZIP_RATIO * source.size, 1 << 20)):
        raise InputError(
            f"{source.name}: it would unpack to {unpacked:,} bytes, past the limit of "
            f"{MAX_ZIP_RATIO} times its size or {MAX_UNPACKED_BYTES >> 30} GiB: a zip bomb?"
        )
    return [
        inner
        for member in members
        if not member.is_dir() and not _hidden(member.filename)
        for inner in _unpacked(
            Source(source.path, member.file_size, (*source.members, member.filename))
        )
    ]


def _is_zip(path: str) -> bool:
    with open(path, "rb") as stream:
        return stream.read(4) == b"PK\x03\x04"


@lru_cache(maxsize=4)
def _archive(path: str, members: tuple[str, ...]) -> zipfile.ZipFile:
    if not members:
        return zipfile.ZipFile(path)
    outer = _archive(path, members[:-1])
    if outer.getinfo(members[-1]).file_size > MAX_FILE_BYTES:
        raise zipfile.BadZipFile("too large")
    return zipfile.ZipFile(io.BytesIO(outer.read(members[-1])))
