"""Bills in GPO's styled XHTML, and such a page as a browser saves it in "text only" form."""

import re
from html.parser import HTMLParser

from lawgit.errors import InputError
from lawgit.model.typography import IMAGE, raised, single_spaced, unify
from lawgit.readers.bills import plain as bill_text
from lawgit.readers.bills.blocks import (
    CAPITAL_HEAD,
    CAPTION,
    LEVEL,
    RUN_IN,
    RUN_IN_HEAD,
    SECTION,
    Block,
)
from lawgit.readers.bills.identity import stage_code
from lawgit.readers.documents import BillDocument
from lawgit.text.structure import LEVEL_HEAD, join_wrapped

PAGE = re.compile(r"""<body[^<>]*class=["']?lbexBody""")
# A browser writes bold between asterisks.
SAVED_AS_TEXT = re.compile(r"(?m)^\*(?:A BILL|AN ACT|(?:JOINT |CONCURRENT )?RESOLUTION)\*$")

_BLOCK_TAGS = frozenset("p div br hr li table tr center h1 h2 h3 h4 h5 h6".split())
_VOID_TAGS = frozenset("br hr img meta link col input".split())
_UNPRINTED = re.compile(r"^(?:head|style|script|del|s|strike) |Strikethrough|line-through")
_CAPITALS = re.compile(r"lbexAllcap|text-transform: ?uppercase")
_MAX_CAPTION = 150
_MAX_NESTING = 256


def read_page(page: str, path: str) -> BillDocument:
    if "</html>" not in page[page.lower().rfind("<html") :].lower():
        raise InputError("it is cut short: the page does not end. Download it again.")
    parser = _Paragraphs()
    parser.feed(page)
    stage = re.search(r"(?i)<title>[^<>()]*\(([^<>()]*)\)", page)
    paragraphs = [*parser.finished(), "<all>"]  # GPO's mark of a whole text.
    document = _read(paragraphs, path, stage_code(stage[1]) if stage else None)
    document.format = "xhtml"
    return document


def read_saved_text(text: str, path: str) -> BillDocument:
    text = re.sub(r"\s<(?:https?:|#)[^<>]*>|^-{20,}$", "", text, flags=re.MULTILINE)
    text = re.sub(r"(?<![\w/])/(?=[A-Za-z])([^/]{1,200})/", r"\1", text)  # Italics.
    text = re.sub(r"(?m)^\*(.+)\*$", r"\1", text)
    paragraphs = []
    for block in re.split(r"\n\s*\n", text):
        first, _, rest = block.strip().partition("\n")
        is_own_line = LEVEL_HEAD.match(first) and first.isupper() and "—" not in first
        paragraphs += [first, rest] if is_own_line else [block]
    document = _read([join_wrapped([paragraph]) for paragraph in paragraphs], path, None)
    document.warnings.append(
        "a page saved as text does not show what is struck out; the bill's XML does"
    )
    return document


def _read(paragraphs: list[str], path: str, version: str | None) -> BillDocument:
    # The text reader knows the title page and the closing lines, in GPO's ASCII dashes.
    text = "\n\n".join(filter(None, paragraphs)).replace("—", "--") + "\n"
    return bill_text.read_one(text, path, version, _blocks)


def _blocks(body: str) -> list[Block]:
    """With a paragraph on each line, a head needs no guessing at where it ends."""
    blocks = [Block(CAPTION, "", "", [])]
    in_quotation = False
    for text in filter(None, map(str.strip, body.split("\n"))):
        before = "".join(blocks[-1].lines[-1:])
        if head := CAPITAL_HEAD.match(text):
            blocks.append(Block(SECTION, head[1], text[head.end() :], []))
        elif in_quotation:
            blocks[-1].lines.extend(["", f"    {text}"])
        elif head := RUN_IN_HEAD.match(text):
            blocks.append(Block(RUN_IN, head[1], "", [f"    {text[head.end() :]}"]))
        elif (level := LEVEL_HEAD.match(text)) and (level[2] or text.isupper()):
            blocks.append(Block(LEVEL, level[1], level[2] or "", []))
        elif _is_caption(text) and (before or blocks[-1].kind != SECTION) and " | " not in before:
            blocks.append(Block(CAPTION, "", text, []))
        else:
            blocks[-1].lines.extend(["", f"    {text}"])
        marks = unify(text)
        in_quotation = (in_quotation and not head or marks[:1] == "“") and "”" not in marks
    return blocks


def _is_caption(text: str) -> bool:
    is_text = re.search(
        r"^[“\"]|^\(\w{1,4}\)[ (]|\$| \| |(?:[.:;,]|--|[,;] (?:and|or))[”\")]*$", text
    )
    return len(text) < _MAX_CAPTION and not is_text and text != IMAGE


class _Paragraphs(HTMLParser):
    """Follows the tags as they come: the pages nest paragraphs, which a tree builder would move."""

    def __init__(self) -> None:
        super().__init__()
        self._open: list[str] = []  # Each tag with its class and style.
        self._paragraphs: list[list[str]] = [[]]
        self._rows: list[int] = []  # For each open table row, the paragraph where it starts.

    def finished(self) -> list[str]:
        self.close()
        return [single_spaced("".join(pieces)) for pieces in self._paragraphs]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCK_TAGS or tag in ("td", "th"):
            self._paragraphs.append([])
        if tag == "tr":
            self._rows.append(len(self._paragraphs) - 1)
        elif tag in ("td", "th"):
            self._paragraphs[-1].append("\0")
        elif tag == "img":
            self.handle_data(f" {IMAGE} ")
        if tag not in _VOID_TAGS:
            self._open.append(
                " ".join([tag, *(v or "" for k, v in attrs if k in ("class", "style")), ""])
            )
        if len(self._open) > _MAX_NESTING:
            raise InputError("its HTML is nested too deep.")

    def handle_endtag(self, tag: str) -> None:
        names = [entry.partition(" ")[0] for entry in self._open]
        if tag in names:
            del self._open[len(names) - 1 - names[::-1].index(tag) :]
        if tag == "tr" and self._rows:
            self._join_row(self._rows.pop())
        if tag in _BLOCK_TAGS:
            self._paragraphs.append([])

    def handle_data(self, data: str) -> None:
        if any(map(_UNPRINTED.search, self._open)):
            return
        if any(map(_CAPITALS.search, self._open)):
            data = data.upper()
        if self._open and self._open[-1].startswith("sup "):
            data = raised(data)
        self._paragraphs[-1].append(data.replace("\0", ""))

    def _join_row(self, start: int) -> None:
        """A row of several cells is one line. A lone cell only positions its paragraphs."""
        paragraphs = ["".join(pieces) for pieces in self._paragraphs[start:]]
        cells = list(filter(None, map(single_spaced, " ".join(paragraphs).split("\0"))))
        lines = [" | ".join(cells)] if len(cells) > 1 else paragraphs
        self._paragraphs[start:] = [[line.replace("\0", "")] for line in lines]
