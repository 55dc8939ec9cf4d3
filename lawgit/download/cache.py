"""Downloads on disk: where each lies, which version it is, and whether it is what was asked for."""

import json
import re
import zipfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from platformdirs import user_cache_path

from lawgit.readers.pages import is_error_page

_WEB_PAGE = re.compile(rb"(?i)<!doctype html|<html")
_START_BYTES, _END_BYTES = 1 << 20, 2000


class Remote(NamedTuple):
    """A file at its official address.

    The sites may answer for a missing file with a web page and status 200. So a web page counts
    only if it has the pattern `mark`, and is whole only if its last lines have `ending`. A file
    that `changes` is checked again on every run.
    """

    url: str
    mark: bytes | None = None
    changes: bool = False
    ending: bytes = b""


def cache_file(address: str) -> Path:
    parts = urlsplit(address)
    *folders, name = (quote(part, safe="@") for part in (parts.netloc, *parts.path.split("/")))
    # One flat folder for each address, so that no name from a listing can lead elsewhere.
    return user_cache_path("lawgit") / "downloads" / "+".join(filter(None, folders)) / name


def is_the_file(remote: Remote, file: Path) -> bool:
    """False for an empty answer, an error page, and a page that lacks the mark."""
    start = _start(file)
    if not _WEB_PAGE.search(start[:1000]):
        return bool(start)
    return bool(remote.mark and re.search(remote.mark, start)) and not is_error_page(
        start[:20000].decode("latin-1")
    )


def is_whole(remote: Remote, file: Path) -> bool:
    """Without a Content-Length, only the content tells that a download broke off."""
    if remote.url.endswith(".zip"):
        return zipfile.is_zipfile(file)
    with file.open("rb") as stream:
        stream.seek(max(file.stat().st_size - _END_BYTES, 0))
        end = stream.read()
    if remote.url.endswith(".json"):
        return end.rstrip().endswith((b"]", b"}"))
    return not _WEB_PAGE.search(_start(file)[:1000]) or bool(re.search(remote.ending, end))


def doubt_file(file: Path) -> Path:
    """While it exists, the site is asked whether it has a newer version of the file."""
    return file.with_name(f"{file.name}.doubted")


def version_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.version")


def version(file: Path) -> tuple[str, str] | None:
    """The header by which the site named the version that is in a file."""
    try:
        name, value = json.loads(version_file(file).read_text())[0]
    except (OSError, ValueError, IndexError):
        return None
    return name, value


def _start(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_START_BYTES)
