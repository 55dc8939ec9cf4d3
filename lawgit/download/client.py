"""A patient, polite downloader with a cache on disk."""

import email.utils
import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit

import httpx
from filelock import FileLock
from platformdirs import user_cache_path

from lawgit.errors import DownloadError
from lawgit.work import Progress

ATTEMPTS = 6
FIRST_WAIT = 1.0  # Seconds; it doubles with each attempt.
LONGEST_WAIT = 600
REQUESTS_PER_MINUTE = 120
MAX_DOWNLOAD_BYTES = 2 << 30
_SITE_SETTINGS = {"uscode.house.gov": "LAWGIT_USCODE_URL", "www.govinfo.gov": "LAWGIT_GOVINFO_URL"}
_WEB_PAGE = re.compile(rb"(?i)<!doctype html|<html")


class Remote(NamedTuple):
    """A file at its official address.

    The sites answer for a missing file with a web page and status 200. So a web page counts only
    if it has the pattern `mark`. A file that `changes` is checked again on every run.
    """

    url: str
    mark: bytes | None = None
    changes: bool = False


class _TryAgain(Exception):
    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class Client:
    def __init__(self, mirror: str | None, per_minute: int | None, progress: Progress) -> None:
        self._mirror = mirror or os.environ.get("LAWGIT_MIRROR")
        self._per_minute = per_minute
        self._progress = progress
        self._next_request = 0.0
        # Offsets for resuming count the bytes as stored, so nothing may be compressed in transit.
        headers = {"User-Agent": "lawgit", "Accept-Encoding": "identity"}
        self._http = httpx.Client(headers=headers, follow_redirects=True, timeout=60)

    def close(self) -> None:
        self._http.close()

    def address(self, remote: Remote) -> str:
        """On the mirror, if one is set for the site."""
        parts = urlsplit(remote.url)
        base = os.environ.get(_SITE_SETTINGS.get(parts.netloc, "")) or self._mirror
        if base and not re.match(r"https?://[\w\[]", base):
            raise DownloadError(
                f"{base!r} is not a mirror's address. Write it like https://host/path."
            )
        return base.rstrip("/") + parts.path if base else remote.url

    def cache_file(self, remote: Remote) -> Path:
        parts = urlsplit(self.address(remote))
        *folders, name = (quote(part, safe="@") for part in (parts.netloc, *parts.path.split("/")))
        # One flat folder for each address, so that no name from a listing can lead elsewhere.
        return user_cache_path("lawgit") / "downloads" / "+".join(filter(None, folders)) / name

    def size(self, remote: Remote) -> int | None:
        """The bytes left to download, 0 also where the site does not say; None if it is missing."""
        file = self.cache_file(remote)
        if file.exists() and not remote.changes:
            return 0
        try:
            with self._request("HEAD", remote, _unless_unchanged(file)) as response:
                is_page = "html" in response.headers.get("Content-Type", "") and not remote.mark
                if response.status_code in (404, 410) or is_page:
                    return None
                return int(response.headers.get("Content-Length", 0)) * response.is_success
        except _TryAgain:
            return 0

    def get(self, remote: Remote) -> Path | None:
        """The file in the cache, or None if the site does not have it."""
        file = self.cache_file(remote)
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.parent / ".lock"):
            if file.exists() and not remote.changes:
                return file
            for attempt in range(ATTEMPTS):
                try:
                    return self._download(remote, file)
                except _TryAgain as error:
                    reason = str(error)
                    if error.wait > LONGEST_WAIT:
                        break
                    wait = max(error.wait, FIRST_WAIT * 2**attempt) * (attempt < ATTEMPTS - 1)
                    self._next_request = time.monotonic() + wait
        raise DownloadError(
            f"{self.address(remote)}: {reason}. Run the command again later: it goes on from here."
        )

    def _download(self, remote: Remote, file: Path) -> Path | None:
        part = file.with_name(f"{file.name}.part")
        headers = _unless_unchanged(file)
        if part.exists() and (version := _version(part)):
            headers = {"Range": f"bytes={part.stat().st_size}-", "If-Range": version[1]}
        with self._request("GET", remote, headers) as response:
            status = response.status_code
            if status == 304:
                return file
            if status in (404, 410):
                return None
            if status == 416:
                part.unlink()
                raise _TryAgain("the site cannot resume")
            if not response.is_success:
                raise DownloadError(f"{response.url}: the site refuses (status {status}).")
            self._receive(response, part)
        with part.open("rb") as stream:
            start = stream.read(1 << 20)
        if not start or (
            _WEB_PAGE.search(start[:500]) and not re.search(remote.mark or b"$^", start)
        ):
            part.unlink()
            return None
        part.replace(file)
        _version_file(part).replace(_version_file(file))
        return file

    def _receive(self, response: httpx.Response, part: Path) -> None:
        with part.open("ab" if response.status_code == 206 else "wb") as stream:
            names = [name for name in ("ETag", "Last-Modified") if name in response.headers]
            _version_file(part).write_text(json.dumps([(n, response.headers[n]) for n in names]))
            total = stream.tell() + int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_bytes():
                stream.write(chunk)
                if max(total, stream.tell()) > MAX_DOWNLOAD_BYTES:
                    raise DownloadError(f"{response.url}: it is past the limit of 2 GiB.")
                self._progress(f"Downloading {part.stem}", stream.tell(), total)

    @contextmanager
    def _request(
        self, method: str, remote: Remote, headers: dict[str, str]
    ) -> Iterator[httpx.Response]:
        address = self.address(remote)
        per_minute = self._per_minute or (REQUESTS_PER_MINUTE if address == remote.url else 0)
        time.sleep(max(self._next_request - time.monotonic(), 0))
        self._next_request = time.monotonic() + (60 / per_minute if per_minute else 0)
        accept = "application/json" if "/json/" in address else "*/*"  # Or govinfo answers 406.
        try:
            with self._http.stream(
                method, address, headers={**headers, "Accept": accept}
            ) as response:
                if response.status_code in (408, 429) or response.status_code >= 500:
                    wait = _retry_after(response.headers.get("Retry-After", ""))
                    raise _TryAgain(f"the site is busy (status {response.status_code})", wait)
                yield response
        except httpx.RequestError as error:
            raise _TryAgain(f"the connection failed ({error})") from None


def _version_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.version")


def _version(file: Path) -> tuple[str, str] | None:
    """The header by which the site named the version that is in a file."""
    try:
        name, value = json.loads(_version_file(file).read_text())[0]
    except (OSError, ValueError, IndexError):
        return None
    return name, value


def _unless_unchanged(file: Path) -> dict[str, str]:
    version = _version(file) if file.exists() else None
    if not version:
        return {}
    return {"If-None-Match" if version[0] == "ETag" else "If-Modified-Since": version[1]}


def _retry_after(header: str) -> float:
    if header.strip().isdigit():
        return int(header)
    date = email.utils.parsedate_tz(header)
    return email.utils.mktime_tz(date) - time.time() if date else 0
