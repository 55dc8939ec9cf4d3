"""What tells one sum of a section from the others."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from lawgit.text.stock_words import STOCK_WORDS, telling_words
from lawgit.text.sums.finding import Sum
from lawgit.text.sums.purposes import REMAINS

NEAREST_WORDS = 16  # On each side of a sum, and at the opening of its clause.

_WORD = re.compile(r"\d{4}/ ?\w{4}|[^\W_]+")
_DATE_SUM_OR_LABEL = re.compile(
    r"[A-Z][a-z]+ \d\d?, \d{4}|\$[\d,.]+|\((?:[a-z\d]{1,4}|[A-Z]|[IVX]+)\)"
)
_YEAR = re.compile(r"(?:19|2[01])\d\d(?:/\w{4})?")
_NAMES_SOURCE = re.compile(r"(?i)(?:[^.]{0,80}\.—)?(?:of|from|within|notwithstanding) ")
_QUOTED_NAME = re.compile(r"“([A-Z][^“”$]{0,100})”")


class Traits(NamedTuple):
    sum: Sum
    words: frozenset[str]  # The telling ones of its purpose.
    years: frozenset[str]
    source: frozenset[str]  # The words of its lead-ins, and of "Of the funds for …".
    is_name: bool  # Whether its words only name a place or a project.
    accounts: frozenset[frozenset[str]]  # Those that it names in quotation marks.
    place: int  # How many sums stand before it in its line.


def traits_of(sums: Iterable[Sum]) -> list[Traits]:
    places: Counter[int] = Counter()
    found = []
    for each in sums:
        found.append(_traits(each, places[each.line]))
        places[each.line] += 1
    return found


def _traits(found: Sum, place: int) -> Traits:
    purpose = found.purpose
    text = f"{purpose.before} {purpose.after}"
    before, after = _words(purpose.before), _words(purpose.after)[:NEAREST_WORDS]
    before = before[:NEAREST_WORDS] + before[-NEAREST_WORDS:]
    above = (*found.lead_ins, purpose.whole)
    source = [word for line in above for word in _words(line)[:NEAREST_WORDS]]
    if not after and REMAINS.search(purpose.after):
        after = ["remaining available"]
    if len(after) > 1 and _NAMES_SOURCE.match(purpose.before):
        before, source, text = [], source + before, purpose.after
    years = _years(before + after) or _years(source)
    return Traits(
        sum=found,
        words=frozenset(before + after) - years,
        years=years,
        source=frozenset(source),
        is_name=_is_name(text),
        accounts=frozenset(frozenset(_words(name)) for name in _QUOTED_NAME.findall(text)),
        place=place,
    )


def _years(words: list[str]) -> frozenset[str]:
    return frozenset(filter(_YEAR.fullmatch, words))


def _is_name(text: str) -> bool:
    words = [word for word in _WORD.findall(text) if word.isalpha() and word not in STOCK_WORDS]
    return len(words) <= NEAREST_WORDS and sum(word.islower() for word in words) <= len(words) // 4


@lru_cache(maxsize=256)  # The items of a list share their lead-ins.
def _words(text: str) -> list[str]:
    words = _WORD.findall(_DATE_SUM_OR_LABEL.sub(" ", text).lower())
    return telling_words(word.replace(" ", "") for word in words)
