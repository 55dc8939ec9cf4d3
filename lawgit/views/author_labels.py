"""Short names and captions for the pictures of authorship."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from textwrap import shorten

from lawgit.authorship.attribution import Attribution
from lawgit.views.formats import printable

_PARTY_WIDTH, _NAME_WIDTH = 26, 40
_MINOR_WORDS = ("of", "the", "and", "for", "in", "re", "ex", "rel")


def short_name(row: Attribution) -> str:
    """`Bush v. Gore (2000)`, or else the stem of its file with its number there."""
    name = _case_name(row.case) if row.case else _stem(row.id)
    return printable(f"{name} ({row.date[:4]})" if row.date else name)


def span(noun: str, years: Iterable[int | None]) -> str:
    """` of terms 2005–2011`, to follow a count of opinions; empty if none is known."""
    known = sorted({year for year in years if year})
    if len(known) > 1:
        return f" of {noun}s {known[0]}–{known[-1]}"
    return f" of {noun} {known[0]}" if known else ""


def _case_name(case: str) -> str:
    parties = re.split(r"\s+vs?\.?\s+", case, maxsplit=1, flags=re.IGNORECASE)
    width = _PARTY_WIDTH if len(parties) == 2 else _NAME_WIDTH
    return " v. ".join(_party(party, width) for party in parties)


def _party(party: str, width: int) -> str:
    name = re.split(r",|\set\s(?:al|ux|vir)\b", party, flags=re.IGNORECASE)[0]
    cased = " ".join(
        word.lower() if place and word.lower().rstrip(".") in _MINOR_WORDS else _cased(word)
        for place, word in enumerate(name.split())
    )
    short = shorten(cased, width, placeholder="…")
    short = re.sub(rf"(?: (?:{'|'.join(_MINOR_WORDS)}))+…$", "…", short)
    return short if short != "…" else f"{cased[: width - 1]}…"


def _cased(word: str) -> str:
    """Captions are in capitals. A word with no vowel, such as `LLC`, stays so."""
    if word.isupper() and re.search("[AEIOUY]", word):
        return word.title().replace("'S", "'s")
    return word


def _stem(opinion_id: str) -> str:
    name = re.sub(r"\.[A-Za-z]{3,6}(?=[#:]\d|$)", "", PurePath(opinion_id).name)
    return name if len(name) <= _NAME_WIDTH else f"{name[: _NAME_WIDTH - 7]}…{name[-6:]}"
