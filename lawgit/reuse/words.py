"""A comment's words and sentences. Letter case and punctuation make no difference to a word."""

import html
import re
import unicodedata
from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from lawgit.reuse.arrays import Flags, Ints, offsets

_TOKEN = re.compile(
    r"""
      (?: (?:[A-Za-z]\.){2,} | (?:Mrs?|Ms|Dr|Sec|St|No|vs?)\. )  # Its stop ends no sentence.
    | \w+ (?:['’]\w+)*
    | \[ [A-Z][A-Z_]{2,30} \]                                    # A mask, such as [NAME].
    | [.!?] (?![\w.!?]) | \n[ \t]*\n                             # The end of a sentence.
    """,
    re.VERBOSE,
)
_MARKUP = re.compile(r"(?i)<br ?/?>|</?p>|<span style=[^<>]{0,80}></span>|&#?\w{1,8};")
_ONLY_POINTS_TO_A_FILE = re.compile(
    r"(?i)\W*(?:(?:please|kindly|see|find|refer|to|the|my|our|a|is|are|in|for|full|comments?|"
    r"letters?|files?|documents?|pdf|s|\d+|thanks?|you|attach(?:ed|ments?)|enclosed)\b\W*)+"
)
_ATTACHED = re.compile(r"(?i)attach|enclosed")
_MASK, _STOP = -1, -2

# One of these, added or dropped, turns a statement round at the cost of a single edit.
NEGATIONS = frozenset(
    "not no never nor cannot dont against oppose opposes opposed opposing opposition disagree "
    "disapprove object reject".split()
)


class Tokens(NamedTuple):
    """Some texts end to end, as indexes into their own vocabulary."""

    vocabulary: list[str]
    words: Ints
    opens_sentence: Flags
    lengths: Ints


def plain(text: str) -> str:
    """Without the line-break tags and entities that regulations.gov adds. Other tags are text."""
    text = _MARKUP.sub(_unmarked, text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def _unmarked(match: re.Match[str]) -> str:
    return html.unescape(match[0]) if match[0][0] == "&" else " " if "=" in match[0] else "\n"


def is_empty(text: str) -> bool:
    return not any(_is_word(token[0]) for token in _TOKEN.finditer(text))


def is_attachment_note(text: str) -> bool:
    """Such as "See attached file(s)"."""
    return len(text) < 100 and bool(
        _ATTACHED.search(text) and _ONLY_POINTS_TO_A_FILE.fullmatch(text)
    )


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word that `tokenise` finds stands in the text."""
    return [token.span() for token in _TOKEN.finditer(text) if _is_word(token[0])]


def tokenise(texts: list[str]) -> Tokens:
    """Masks are left out, so that they are never evidence of reuse."""
    spellings: dict[str, int] = defaultdict(count().__next__)
    found: list[int] = []
    sizes = []
    for text in texts:
        tokens = [".", *_TOKEN.findall(text)]
        found += map(spellings.__getitem__, tokens)
        sizes.append(len(tokens))
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    meanings = [
        vocabulary[_folded(token)] if _is_word(token) else _MASK if token[0] == "[" else _STOP
        for token in spellings
    ]
    codes = np.array(meanings, np.int32)[found]
    is_word = codes >= 0
    stops_before = np.cumsum(codes == _STOP)[is_word]
    lengths = np.diff(offsets(is_word)[offsets(sizes)])
    return Tokens(list(vocabulary), codes[is_word], np.diff(stops_before, prepend=0) > 0, lengths)


def _is_word(token: str) -> bool:
    return token[0] not in "[.!?\n"


def _folded(word: str) -> str:
    return word.casefold().replace("’", "'").replace(".", "")
