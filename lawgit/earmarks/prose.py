"""Lists of sums in running text: "12. $45,000 to the City of Elm for a library;"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawgit.earmarks.amounts import SUM, dollars

MAX_ITEM_LINES = 25
MAX_LIST_GAP = 12  # Lines between two items of one list.

_MARK = r"\(?\d{1,4}[.)] +|\([A-Za-z]{1,4}\) +|(?:--|—|•|<bullet>) *"
_ITEM = re.compile(rf" *(?P<mark>{_MARK})(?=[^ ])| {{4,}}(?=\$\d)")
_LEAD = re.compile(
    r",? *(?:(?:shall be|is|are) (?:made )?(?:available |provided )?)?(to|for|in)\b *"
)
_END = re.compile(r"(?:[;:]|; and|; or|[a-z0-9)']{3}\.)$")
_RECIPIENT = re.compile(r"(?:the )?([A-Z0-9].{2,150}?),? (?:for|to) ")


class Item(NamedTuple):
    line: int
    amount: float
    description: str
    recipient: str
    end: int  # The line after its last.


def prose_lists(lines: Sequence[str], in_tables: set[int]) -> Iterator[list[Item]]:
    """Runs of items that each begin with a sum, or are numbered and name only one."""
    items: list[Item] = []
    last_end = last_number = 0
    for at, line in enumerate(lines):
        start = _ITEM.match(line)
        if not start or at in in_tables or not _opens_item(lines, at, start):
            continue
        end = _item_end(lines, at)
        if not any("$" in own for own in lines[at:end]):
            continue
        text = _joined([line[start.end() :], *lines[at + 1 : end]])
        mark = (start["mark"] or "").strip()
        if not (item := _item(range(at, end), text, is_numbered=mark[:1].isdigit())):
            continue
        number = int(mark.strip("(.)")) if mark.strip("(.)").isdecimal() else 0
        follows = number == last_number + 1 > 1 or (at - last_end <= MAX_LIST_GAP and number != 1)
        if items and not follows:
            yield items
            items = []
        items.append(item)
        last_end, last_number = end, number
    if items:
        yield items


def _opens_item(lines: Sequence[str], at: int, start: re.Match[str]) -> bool:
    """A wrapped line may begin with a sum or a year by chance; an item follows a stop."""
    if start["mark"] and lines[at].startswith("$", start.end()):
        return True
    above = lines[at - 1].rstrip() if at else ""
    return not above or above.endswith((";", ":", ".", "; and"))


def _item_end(lines: Sequence[str], first: int) -> int:
    end = first + 1
    while end < min(len(lines), first + MAX_ITEM_LINES):
        line, above = lines[end], lines[end - 1].rstrip()
        if (start := _ITEM.match(line)) and _opens_item(lines, end, start):
            break
        is_break = not line.strip() or line.startswith("[[Page ")
        is_paragraph = line.startswith("  ") and line.lstrip()[:1].isupper()
        if _END.search(above[-8:]) and (is_break or is_paragraph):
            break
        if is_break and not any(near.startswith("[[Page ") for near in lines[end - 1 : end + 3]):
            break
        end += 1
    return end


def _joined(lines: Sequence[str]) -> str:
    words = " ".join(line for line in lines if not line.startswith("[[Page ")).split()
    return " ".join(words)


def _item(lines: range, text: str, is_numbered: bool) -> Item | None:
    money = SUM.match(text)
    if money:
        text = text[money.end() :].lstrip("-—")
    elif not (is_numbered and text.count("$") == 1 and (money := SUM.search(text))):
        return None
    amount = dollars(money)
    lead = _LEAD.match(text)
    text = re.sub(r"(?:[;.,]|; and|; or)$", "", text[lead.end() if lead else 0 :].strip())
    recipient = recipient_in(text) if lead and lead[1] != "in" else ""
    is_cut = money["sign"] == "-" or text.startswith("from ") and " for " not in text
    return Item(lines.start, -amount if is_cut else amount, text, recipient, lines.stop)


def recipient_in(purpose: str) -> str:
    """The name that opens "the City of Elm for a library", or ""."""
    named = _RECIPIENT.match(purpose)
    return named[1] if named else ""
