"""The page for a request that has no answer: why, and where to go instead."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lawgit.errors import LawgitError
from lawgit.model.laws import BILL_ID
from lawgit.names.targets import LawTarget
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, address, question
from lawgit.views.html.blocks import Block, Contents, Item, Note, Page, Sentence
from lawgit.web.messages import Asked
from lawgit.web.subjects import find_subject
from lawgit.web.view import View

_TITLES = {400: "That cannot be asked", 404: "Not found"}
_NAME = re.compile(
    rf"\b(?:\d+ (?:USC|CFR) (?:part |ch\. )?\d[\w.-]*(?<!\.)|{BILL_ID}(?:/[\w/-]+)?|PL\d+-\d+"
    r"|\d{4}-\d\d-\d\d:ch\d+|title\d+)(?:@[\w-]+)?"
)


def explained(repo: Repository | None, asked: Asked, status: int, message: str) -> View:
    verb, _, rest = asked.path.removeprefix("/").partition("/")
    typed = dict(asked.query).get("q") or (rest if verb.isalpha() and rest else asked.path[1:])
    parts: dict[str, list[Block]] = {"": [Note(message, "warning")]}
    if repo and status == 404:
        near = [rest.partition("@")[0].partition("(")[0], rest.partition("/")[0]]
        if items := list(_suggestions(repo, message, near)):
            parts["Perhaps one of these"] = [Contents(items)]
    links = [Link("Browse the law that is held", "/")]
    if status == 404 and re.search(r"\w", typed) and "\0" not in typed:
        links.insert(
            0, Link("Search for these words", question("grep", f'"{typed[:200]}"').address)
        )
    parts[list(parts)[-1]].append(Sentence(links, "actions"))
    return View(Page(_TITLES.get(status, "Something went wrong"), parts), query=typed[:200])


def _suggestions(repo: Repository, message: str, near: list[str]) -> Iterator[Item]:
    """The names in the message that are held, and what the typed name is a part of."""
    shown = set()
    for name in [*(match[0] for match in _NAME.finditer(message)), *filter(None, near)][:20]:
        with suppress(LawgitError):
            subject = find_subject(repo, name)
            is_bare = isinstance(subject.target, LawTarget) and not subject.subtitle
            if subject.name not in shown and not is_bare:
                shown.add(subject.name)
                link = Link(subject.title, address("show", name), hint=subject.name)
                yield Item(link, subject.subtitle)
