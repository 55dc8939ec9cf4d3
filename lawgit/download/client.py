"""A patient, polite downloader."""

import email.utils
import json
import os
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

import httpx
import tenacity
from filelock import FileLock

from lawgit.download import cache
from lawgit.download.cache import Remote
from lawgit.errors import DownloadError
from lawgit.work import Progress

ATTEMPTS = 6
FIRST_WAIT = 1.0  # Seconds; it doubles with each attempt.
LONGEST_WAIT = 600
FAILURES_IN_A_ROW = 2  # After so many files, a site counts as down for the rest of the run.
REQUESTS_PER_MINUTE = 120
MAX_DOWNLOAD_BYTES = 2 << 30
_SITE_SETTINGS = {"uscode.house.gov": "LAWGIT_USCODE_URL", "www.govinfo.gov": "LAWGIT_GOVINFO_URL"}
_AGAIN = "Run the command again later: it goes on from here."
Answer = TypeVar("Answer")


class Offer(NamedTuple):
    """What is left to download of a file that the site has. The size is None if it does not say."""

    size: int | None


class _Missing(Exception):
    pass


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
        self._answers: dict[Remote, Path | None] = {}  # Nothing is asked for twice in a run.
        self._failures: Counter[str] = Counter()  # In a row, by site.
        self._http = httpx.Client(
            # Offsets for resuming count the bytes as stored, so nothing may be compressed.
            headers={"User-Agent": "lawgit", "Accept-Encoding": "identity"},
            follow_redirects=True,
            timeout=60,
            event_hooks={"response": [_stop_if_missing]},
        )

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
        return cache.cache_file(self.address(remote))

    def offer(self, remote: Remote, patiently: bool = False) -> Offer | None:
        """None if the file is missing. Unless asked `patiently`, a busy site just gives no size."""
        file = self.cache_file(remote)
        if file.exists() and not remote.changes:
            return Offer(0)
        if patiently:
            return self._persist(remote, lambda: self._ask_size(remote, file))
        try:
            return self._ask_size(remote, file)
        except _TryAgain:
            return Offer(None)
        except _Missing:
            return None

    def get(self, remote: Remote) -> Path | None:
        """The file in the cache, or None if the site does not have it."""
        if remote not in self._answers:
            file = self.cache_file(remote)
            file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(file.parent / ".lock"):
                self._answers[remote] = self._get(remote, file)
        return self._answers[remote]

    def discard(self, remote: Remote) -> None:
        """For a download that proved damaged."""
        self._answers.pop(remote, None)
        self.cache_file(remote).unlink(missing_ok=True)

    def doubt(self, remote: Remote) -> None:
        """For one that came whole with something wrong in it, which the publisher may mend."""
        cache.doubt_file(self.cache_file(remote)).touch()

    def _get(self, remote: Remote, file: Path) -> Path | None:
        if file.exists() and not (cache.is_the_file(remote, file) and cache.is_whole(remote, file)):
            file.unlink()
        if file.exists() and not remote.changes and not cache.doubt_file(file).exists():
            return file
        found = self._persist(remote, lambda: self._download(remote, file))
        cache.doubt_file(file).unlink(missing_ok=True)
        # What the publisher has withdrawn is still the same file.
        return found or (file if file.exists() and not remote.changes else None)

    def _persist(self, remote: Remote, attempt: Callable[[], Answer]) -> Answer | None:
        site = urlsplit(remote.url).netloc
        if self._failures[site] >= FAILURES_IN_A_ROW:
            raise DownloadError(f"{site} is down, so no more is asked of it. {_AGAIN}")
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(
                lambda error: isinstance(error, _TryAgain) and error.wait <= LONGEST_WAIT
            ),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_wait,
            sleep=time.sleep,
            reraise=True,
        )
        try:
            answer = retrying(attempt)
        except _Missing:
            answer = None
        except _TryAgain as error:
            self._failures[site] += FAILURES_IN_A_ROW if error.wait > LONGEST_WAIT else 1
            raise DownloadError(f"{self.address(remote)}: {error}. {_AGAIN}") from None
        self._failures[site] = 0
        return answer

    def _ask_size(self, remote: Remote, file: Path) -> Offer:
        with self._request("HEAD", remote, _unless_unchanged(file)) as response:
            if "html" in response.headers.get("Content-Type", "") and not remote.mark:
                raise _Missing
            if response.status_code == 304:
                return Offer(0)
            length = response.headers.get("Content-Length", "")
            return Offer(int(length) if response.is_success and length.isdigit() else None)

    def _download(self, remote: Remote, file: Path) -> Path:
        part = file.with_name(f"{file.name}.part")
        had = part.stat().st_size if part.exists() else None
        headers = _unless_unchanged(file)
        if had and (version := cache.version(part)):
            headers = {"Range": f"bytes={had}-", "If-Range": version[1]}
        with self._request("GET", remote, headers) as response:
            status = response.status_code
            if status == 304:
                return file
            if response.is_success:
                self._receive(response, part)
            elif status != 416 or not had:  # 416: there is no more than what has come.
                raise DownloadError(f"{response.url}: the site refuses (status {status}).")
        if not cache.is_the_file(remote, part):
            part.unlink()
            raise _Missing
        if not cache.is_whole(remote, part):
            if part.stat().st_size != had:
                raise _TryAgain("the file breaks off")
            part.unlink()
            raise DownloadError(
                f"{self.address(remote)}: the site sends it cut short or damaged. Try again later."
            )
        part.replace(file)
        cache.version_file(part).replace(cache.version_file(file))
        return file

    def _receive(self, response: httpx.Response, part: Path) -> None:
        with part.open("ab" if response.status_code == 206 else "wb") as stream:
            names = [name for name in ("ETag", "Last-Modified") if name in response.headers]
            versions = [(name, response.headers[name]) for name in names]
            cache.version_file(part).write_text(json.dumps(versions))
            length = response.headers.get("Content-Length")
            total = stream.tell() + int(length) if length else 0
            label = f"Downloading {part.stem}"
            for chunk in response.iter_bytes():
                stream.write(chunk)
                if max(total, stream.tell()) > MAX_DOWNLOAD_BYTES:
                    raise DownloadError(f"{response.url}: it is past the limit of 2 GiB.")
                # With no length to go by, the bar nears its end and never gets there.
                self._progress(label, stream.tell(), total or stream.tell() + (10 << 20))
            self._progress(label, stream.tell(), stream.tell())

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


def _stop_if_missing(response: httpx.Response) -> None:
    """govinfo redirects to its error page, which answers 200."""
    target = urlsplit(response.headers.get("Location", "")).path
    if response.status_code in (404, 410) or (response.is_redirect and target == "/error"):
        raise _Missing


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.wait if isinstance(error, _TryAgain) else 0
    return max(asked, tenacity.wait_exponential(FIRST_WAIT)(state))


def _unless_unchanged(file: Path) -> dict[str, str]:
    version = cache.version(file) if file.exists() else None
    if not version:
        return {}
    return {"If-None-Match" if version[0] == "ETag" else "If-Modified-Since": version[1]}


def _retry_after(header: str) -> float:
    if header.strip().isdigit():
        return int(header)
    date = email.utils.parsedate_tz(header)
    return email.utils.mktime_tz(date) - time.time() if date else 0
