"""What a page of the reader is asked, and what it answers with."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, Question
from lawgit.views.html.blocks import Page
from lawgit.views.html.rendering import framed
from lawgit.web.messages import Preview


class Visit(NamedTuple):
    repo: Repository
    asked: Question
    preview: Callable[[Preview], None]

    @property
    def name(self) -> str:
        if not self.asked.words:
            raise UnknownName(f"this address needs a name, as in /{self.asked.verb}/12usc1841.")
        return self.asked.words[0]

    @property
    def at(self) -> str | None:
        return self.asked.options.get("at")

    def has(self, flag: str) -> bool:
        return flag in self.asked.options


class View(NamedTuple):
    """A page and its ways out. Of the `tabs`, the one whose text is `tab` is open."""

    page: Page
    crumbs: Sequence[Link] = ()
    tabs: Sequence[Link] = ()
    tab: str = ""
    neighbours: tuple[Link | None, Link | None] = (None, None)
    query: str = ""


class Redirect(NamedTuple):
    address: str


def served_page(view: View) -> str:
    return framed("reader.html", view.page, str, is_served=True, view=view, query=view.query)
