"""Brings a bill's XML to what the printed page says: struck text out, the printer's marks in."""

from lawgit.readers.markup import Element, drop, local_name, text_of
from lawgit.readers.xml_layout import UPPER_LEVELS

_UNPRINTED = frozenset(
    "deleted-phrase deletedText sidenote page centerRunningHead footnote footnote-ref "
    "inline-comment editorial".split()
)
_OPENS_LINE = (
    "enum",
    "text",
    "header",
    "continuation-text",
    "toc-entry",
    "quoted-block-continuation-text",
)


def drop_unprinted(root: Element) -> None:
    """Drop struck text, margin notes and page marks."""
    for element in list(root.iter("*"))[1:]:
        is_own_footnote = element.tag == "footnote"  # In USLM, footnotes are the editors'.
        if (local_name(element.tag) in _UNPRINTED and not is_own_footnote) or _is_struck(element):
            drop(element)


def _is_struck(element: Element) -> bool:
    """`changed` alone does not tell: drafters leave "deleted" on text that is printed as live."""
    style = element.get("reported-display-style", "")
    if element.get("changed") != "deleted" or style in ("strikethrough", "italic"):
        return bool(style == "strikethrough")
    return next(element.iterancestors("amendment-block"), None) is None


def add_printed_marks(root: Element) -> None:
    """Add what GPO's bill XML leaves to the printer: quotation marks, "SEC." and level names."""
    for quote in root.iter("quote", "term"):
        if quote.tag == "term" and _is_quoted_already(quote):
            continue
        nested = next(quote.iterancestors("quote", "quoted-block"), None) is not None
        _prepend(quote, "‘" if nested else "“")
        _append(quote, "’" if nested else "”")
    for block in root.iter("quoted-block"):
        _mark_quoted_block(block)


def _is_quoted_already(term: Element) -> bool:
    parent, before = term.getparent(), term.getprevious()
    lead = (parent.text if before is None else before.tail) or ""
    return lead.rstrip().endswith(("“", "‘", '"')) or term.find("quote") is not None


def _mark_quoted_block(block: Element) -> None:
    after = block.find("after-quoted-block")
    closing = "”" + text_of(after)
    if after is not None:
        drop(after)
    for element in block.iter(*_OPENS_LINE):
        parent = element.getparent()
        if element.tag == "enum" and not text_of(element).startswith(("(", "“")):
            if parent.tag == "section":
                _prepend(element, "SEC. ")
                if (header := parent.find("header")) is not None and block.get("style") != "USC":
                    _append(header, ".")
            elif parent.tag in UPPER_LEVELS:
                element.text = f"{parent.tag.upper()} {text_of(element)}—"
        before = element.getprevious()
        runs_in = (
            before is not None
            and before.tag in ("enum", "header")
            and (element.tag == "header" or text_of(parent.find("enum")).endswith(")"))
        )
        if not runs_in and not text_of(element).startswith("“"):
            _prepend(element, "“")
    last = next((e for e in reversed(list(block.iter(*_OPENS_LINE, "entry"))) if text_of(e)), block)
    _append(last, closing)


def _prepend(element: Element, mark: str) -> None:
    element.text = mark + (element.text or "").lstrip()


def _append(element: Element, mark: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "").rstrip() + mark
    else:
        element.text = (element.text or "").rstrip() + mark
