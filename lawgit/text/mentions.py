"""Which words of a line are a citation's own, or a use of a term: the words that become links."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from lawgit.text.citations import Citation
from lawgit.text.definitions.keys import text_key

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_START = re.compile(r"(?:^|[.:—] ?)$")
_NAME_BEFORE = re.compile(
    r"\b(?!(?:The|An?|Any|Each|Every|No|Such|That|This|If|In|For|Where|When|Whenever|All|Upon) )"
    r"[A-Z][\w’]*[ -]$"
)
_NAME_AFTER = re.compile(r"[ -][A-Z]| (?:of|for|on) (?:the )?[A-Z]")


def own_spans(line: str, citations: Iterable[Citation]) -> Iterator[Citation]:
    """The items of a list share its span. Here each gets that of its own number."""
    for (start, end), group in groupby(citations, lambda each: (each.start, each.end)):
        items = list(group)
        if len(items) == 1:
            yield items[0]
            continue
        for item in items:
            if found := _item_pattern(item).search(line, start, end):
                start = found.end()
                yield item._replace(start=found.start(), end=found.end())


def _item_pattern(item: Citation) -> re.Pattern[str]:
    first, last = (re.escape(number).replace(r"\-", "[-–]") for number in (item.number, item.last))
    rest = rf".{{1,30}}?\b{last}\b" if last else r"(?: ?\(\w{1,5}\))*"
    return re.compile(rf"(?<![Tt]itle )\b{first}\b(?! ?(?:U\.? ?S|C\.?F)){rest}")


class Terms:
    """The keys of some terms, to be looked for in many lines."""

    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys
        self._lengths: dict[str, set[int]] = {}  # In words, by the first.
        for key in keys:
            self._lengths.setdefault(key.partition(" ")[0], set()).add(key.count(" ") + 1)

    def spans(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where the words spell a key, longest first. Spans may overlap."""
        words = [(*word.span(), text_key(word[0]).strip()) for word in _WORD.finditer(text)]
        for place, (start, _, first) in enumerate(words):
            for length in sorted(self._lengths.get(first, ()), reverse=True):
                run = words[place : place + length]
                if (key := " ".join(word for *_, word in run)) in self._keys:
                    yield start, run[-1][1], key


def is_use(text: str, start: int, end: int, term: str, is_proper: bool) -> bool:
    """Whether some words that spell a term mean it.

    The Secretary is not the Secretary of Labor, nor "bank" the World Bank, nor "State" a verb.
    """
    words, before = text[start:end], text[max(start - 40, 0) : start]
    if re.findall("[,;:.]", words) != re.findall("[,;:.]", term.rstrip(".,")):
        return False
    if before.endswith(("“", "‘", "-")) or text.startswith("-", end):
        return False
    if not words[0].isupper():
        return not is_proper
    if _NAME_BEFORE.search(before) or (
        words.split()[-1][0].isupper() and _NAME_AFTER.match(text, end)
    ):
        return False
    return term[0].isupper() or bool(_SENTENCE_START.search(text[:start]))


@lru_cache(maxsize=1 << 12)
def is_proper_name(term: str, definition: str) -> bool:
    """Whether a term is always written with a capital, and not only where it opens a sentence."""
    if not term[:1].isupper():
        return False
    word = re.escape(term.split()[0])
    is_inside = re.search(rf"(?:[a-z] “?|, ){word}\b", definition)
    return bool(term.isupper() or is_inside or re.search(r"\bmeans the [A-Z]", definition[:120]))
