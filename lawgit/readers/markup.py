"""Safe XML parsing, and the few operations on elements that every reader of markup needs."""

import html.entities
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import IO, Any, NamedTuple

from lxml import etree

from lawgit.errors import InputError
from lawgit.model.typography import single_spaced

Element = Any  # lxml's stubs would have every tag and text cast to str.

# libxml2 itself refuses nesting deeper than 256 elements.
SAFE: dict[str, Any] = {
    "encoding": "utf-8",
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}
_ODD_AMPERSAND = r"&(?!(?:#\w+|amp|lt|gt|quot|apos);)(\w+;)?"
_VERBATIM = r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)"


class Xml(NamedTuple):
    """A document ready for the parser, with a warning for each kind of repair that it needed."""

    data: bytes
    warnings: list[str]

    @contextmanager
    def parsing(self) -> Iterator[IO[bytes]]:
        try:
            yield io.BytesIO(self.data)
        except etree.XMLSyntaxError as error:
            cause = re.sub(r",? (use XML_PARSE_HUGE|line \d+, column).*", "", error.msg, flags=re.S)
            raise InputError(
                f"line {error.lineno}: the XML is cut short, ill-formed or nested too deep "
                f"({cause}). Download it again, or repair that line."
            ) from None

    def root(self) -> Element:
        with self.parsing() as stream:
            return etree.parse(stream, etree.XMLParser(**SAFE)).getroot()


def as_xml(text: str) -> Xml:
    """Named characters such as `&sect;` are spelled out, and bare ampersands escaped."""
    if "<!ENTITY" in text:
        raise InputError(
            "it declares XML entities, which no official file does and lawgit never expands."
        )
    bare = 0

    def repair(match: re.Match[str]) -> str:
        nonlocal bare
        if match[0][0] == "<":
            return match[0]
        if characters := html.entities.html5.get(match[1] or ""):
            return "".join(f"&#{ord(character)};" for character in characters)
        bare += 1
        return f"&amp;{match[1] or ''}"

    if re.search(_ODD_AMPERSAND, text):
        text = re.sub(f"{_VERBATIM}|{_ODD_AMPERSAND}", repair, text, flags=re.DOTALL)
    return Xml(text.lstrip().encode(), [f"repaired {bare} bare ampersand(s)"] if bare else [])


@cache
def local_name(tag: object) -> str:
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def text_of(element: Element | None) -> str:
    return "" if element is None else single_spaced("".join(element.itertext()))


def drop(element: Element, replacement: str = "") -> None:
    """Empty an element in place, keeping the text that follows it."""
    element.clear(keep_tail=True)
    element.tag, element.text = "span", replacement
