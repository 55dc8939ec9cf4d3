"""What passes between the server and its workers."""

from typing import NamedTuple

HTML = "text/html; charset=utf-8"


class Asked(NamedTuple):
    """A request's path, decoded, and its query."""

    path: str
    query: tuple[tuple[str, str], ...]

    @property
    def is_api(self) -> bool:
        return self.path.startswith("/api/")

    @property
    def is_page(self) -> bool:
        return not self.is_api and not self.path.startswith(("/print/", "/report/"))


class Reply(NamedTuple):
    status: int
    media_type: str
    body: bytes
    headers: tuple[tuple[str, str], ...] = ()


class Stage(NamedTuple):
    """How far a job is."""

    label: str
    done: int
    total: int


class Preview(NamedTuple):
    """A text to read while its page is made."""

    title: str
    text: str
