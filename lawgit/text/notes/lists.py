"""The "and" before a list's last item, which laws move and notes pass over in silence."""

import re
from typing import NamedTuple

from lawgit.text.notes.tree import Node

_ENDING = re.compile(r"([.;,]?)(?: (and|or|plus))?$")
_CLOSING_QUOTATION = re.compile(r"[.;,][”’]$")


class ListStyle(NamedTuple):
    """How a list's items ended: each but the last with `mark`, and some with a `conjunction`."""

    mark: str
    conjunction: str
    is_repeated: bool  # "(1) …; or (2) …; or (3) …"
    closing: str
    last: Node
    items: tuple[Node, ...]


def style_of(parent: Node) -> ListStyle | None:
    """None unless its items run on as one sentence."""
    items = _items(parent)
    if len(items) < 2:
        return None
    endings = [_ending(item) for item in items]
    mark, conjunction = endings[-2]
    if mark not in (";", ",") and not conjunction:
        return None
    is_repeated = len(items) > 2 and all(word == conjunction for _, word in endings[:-1])
    closing = f"{endings[-1][0]} {endings[-1][1]}".rstrip()
    return ListStyle(mark, conjunction, is_repeated, closing, items[-1], tuple(items))


def mend(parent: Node, style: ListStyle) -> None:
    """Put the conjunction and the closing mark where they stood before the list changed."""
    items = _items(parent)
    if not items or tuple(items[-2:]) == style.items[-2:] or parent.line.is_unknown:
        return
    joined = f"{style.mark} {style.conjunction}".rstrip()
    is_quoted = [item not in style.items for item in items]
    for index, item in enumerate(items):
        if is_quoted[index]:
            continue
        if index == len(items) - 1:
            _end_with(item, style.closing)
        elif not style.conjunction and _ending(item)[1]:
            continue  # The law left its "and" behind.
        elif index == len(items) - 2 or style.is_repeated:
            _end_with(item, joined)
        elif item in style.items[-2:]:
            _end_with(item, style.mark)


def _items(parent: Node) -> list[Node]:
    return [item for item in parent.items if not item.is_stub]


def _ending(item: Node) -> tuple[str, str]:
    match = _ENDING.search(item.last.text[-8:])
    assert match
    return match[1], match[2] or ""


def _end_with(item: Node, ending: str) -> None:
    last = item.last
    if last.line.is_unknown or _CLOSING_QUOTATION.search(last.text[-2:]) or " | " in last.text:
        return
    mark, conjunction = _ending(item)
    last.text = last.text.removesuffix(f" {conjunction}").removesuffix(mark) + ending
