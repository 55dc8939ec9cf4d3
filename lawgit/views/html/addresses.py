"""Where things are in the web reader. A mailed page links to those that it holds itself."""

import re
import shlex
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote, urlencode

from lawgit.model.laws import BILL_ID, stored_id
from lawgit.model.spelling import spelled_id, spelled_version
from lawgit.names.codes import code_of

# Commands whose first word is free text, which no path could hold, by the path of their page.
IN_QUERY = {"grep": "search", "define": "define"}
_LABELS = r"(?:\([\w-]{1,9}\))*"
_IN_A_CODE = re.compile(rf"(\d+ (?:USC|CFR) .+?)({_LABELS})")
_BILL_OR_LAW = re.compile(
    rf"(?P<id>{BILL_ID}|(?:PL|PVTL)\d+-\d+|\d{{4}}-\d\d-\d\d:ch\d+)"
    rf"(?:/(?P<path>[^@]+?)(?P<provision>{_LABELS}))?(?:@(?P<version>\w+))?"
)


class Link(NamedTuple):
    """Words, which lead somewhere if they have an `address`. They can be led to by an `anchor`."""

    text: str
    address: str = ""
    kind: str = ""  # How they are marked.
    hint: str = ""
    anchor: str = ""


class Question(NamedTuple):
    """A command line, which is also an address. A flag's value is empty."""

    verb: str
    words: tuple[str, ...]
    options: dict[str, str]

    def __str__(self) -> str:
        flags = [
            word for name, value in self.options.items() for word in (f"--{name}", value) if word
        ]
        if any(word.startswith("-") for word in self.words):
            return shlex.join(["lawgit", self.verb, *flags, "--", *self.words])
        return shlex.join(["lawgit", self.verb, *self.words, *flags])

    @property
    def address(self) -> str:
        query = {name: value or "1" for name, value in self.options.items()}
        if self.verb in IN_QUERY:
            path = IN_QUERY[self.verb]
            query = dict(zip(("q", "in"), self.words, strict=False)) | query
        else:
            words = (re.sub(r"^(\d+) (USC|CFR) (?=\d[\w.-]*$)", _joined, w) for w in self.words)
            path = quote("/".join([self.verb, *words]), safe="/@:,()")
        return f"/{path}?{urlencode(query)}" if query else f"/{path}"

    @property
    def csv_address(self) -> str:
        return "/api" + self._replace(options=self.options | {"format": "csv"}).address


def _joined(match: re.Match[str]) -> str:
    return match[1] + match[2].lower()


def question(verb: str, *words: str, **options: str | int | bool | None) -> Question:
    """Options that are None or False are left out."""
    given = {name.replace("_", "-"): value for name, value in options.items() if value}
    return Question(verb, words, {n: "" if v is True else str(v) for n, v in given.items()})


def address(verb: str, *words: str, provision: str = "", at: str | None = None) -> str:
    fragment = f"#{provision_anchor(provision)}" if provision else ""
    return question(verb, *words, at=at).address + fragment


def provision_anchor(path: str) -> str:
    """`p-a-1` for (a)(1): mail programs cut an address short at a bracket."""
    return "-".join(["p", *re.findall(r"\(([^()]+)\)", path)])


def named(name: str, at: str | None = None) -> Link:
    """A link to a section, a law or a bill, spelled out. Other words are left as they are."""
    if cited := _IN_A_CODE.fullmatch(name):
        return Link(name, address("show", cited[1], provision=cited[2], at=at), "name")
    if not (match := _BILL_OR_LAW.fullmatch(name)):
        return Link(name)
    text, target = spelled_id(stored_id(match["id"])), match["id"]
    if path := match["path"]:
        text += f" {spelled_path(path)}{match['provision']}"
        target += f"/{path}"
    if version := match["version"]:
        text += f", {spelled_version(version)}"
        target += f"@{version}"
    place = address("show", target, provision=match["provision"] or "")
    return Link(text, place, "" if path or version else "name", name)


def law_redline(law: str | None, section: str) -> Link:
    """A law, leading to what it did to a section. A rule has no redline, and leads nowhere."""
    link = named(law or "")
    return link._replace(address=address("changes", law, section)) if law and link.address else link


def with_commas(links: Iterable[Link]) -> list[Link]:
    return [each for link in links for each in (Link(", "), link)][1:]


def point_for(name: str, source: str, at: str | None) -> str | None:
    """A link from a text at some point leads on to that point, within its own code."""
    return at if at and code_of(name) == code_of(source) else None


def spelled_path(path: str) -> str:
    """A bill's section: `§ 630`, `E/§ 630`, or the headings over one that has no number."""
    *levels, last = path.split("/")
    return "/".join([*levels, f"§\xa0{last}" if last[:1].isdigit() else last.replace("-", " ")])
