"""A passage as numbers: a code for each word, and a hash for each run of words."""

import re
from functools import cache, lru_cache
from hashlib import blake2b
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lawgit.model.counts import plain_words
from lawgit.model.textform import LABEL
from lawgit.model.typography import plain_letters

Codes = NDArray[np.uint32]
Mask = NDArray[np.bool_]
Hash = TypeVar("Hash", np.uint32, np.uint64)

PHRASE = 5  # Words in a run that is evidence of copying.
AMOUNT, FORMULA = np.uint32(1 << 30), np.uint32(1 << 31)  # Flags above a word's hash.

# Folding a bill into another turns its "this Act" into "this section", and so on down.
_UNITS = (
    "act division title subtitle section subsection paragraph subparagraph clause subclause item"
)
_PLAIN_UNIT = {unit + s: "section" + s for unit in _UNITS.split() for s in ("", "s")}
_FILLER = (
    "an and any are as at be by for from in is of on or section sections shall such that the this "
    "to under with ii iii iv vi vii viii ix " + " ".join("abcdefghijklmnopqrstuvwxyz123456789")
)
_NUMBERING = re.compile(rf"{LABEL}|(?:SEC\.|SECTION) \d[\w-]*\.")
_DOLLARS = re.compile(r"\$(\d[\d,]*)")

# Drafting formulas that say nothing of where a text came from, however few bills are held.
_THIS = rf"this (?:{_UNITS.replace(' ', '|')}|part|chapter|(?:joint |concurrent )?resolution)"
_AMENDMENTS = rf"(?:the|any) amendments? made by (?:{_THIS}|\w*section [\w()]+)"
_CONTENTS_LINE = r"(?:(?-i:Sec\.) \d[\w-]*\. |(?:sub)?(?:division|title|chapter|part) \w+—)"
_FORMULA_TEXTS = (
    rf"{_THIS} may be (?:cited|referred to) as [^\n”]{{1,300}}",
    rf"the table of contents (?:of|for) {_THIS} is as follows",
    rf"(?:{_THIS}(?:,? and {_AMENDMENTS})?|{_AMENDMENTS}),? "
    r"(?:shall take effect|takes? effect|shall (?:be|become) effective)[^.\n]{0,120}\.",
    rf"the budgetary effects of {_THIS}, for the purpose of complying[^\n]{{0,600}}",
    rf"if any (?:provision|part) of {_THIS}[^.\n]{{0,300}}"
    r"(?:invalid|unconstitutional)[^.\n]{0,400}",
)
_FORMULA = re.compile(
    r"(?i)\b(?:(?:short title|table of contents|effective date|severability)\.— ?)?"
    f"(?:{'|'.join(_FORMULA_TEXTS)})"
    rf"|(?:\n *{_CONTENTS_LINE}[^\n]{{0,400}}(?=\n|$)){{2,}}"
)
# Finding none of these is many times quicker than finding no formula.
_CUES = "cited as|referred to as|of contents|Sec. | effect|invalid|unconstitutional".split("|")


class BloomFilter:
    """A set of hashes that is quick to ask. With more `bits`, fewer others slip through."""

    def __init__(self, hashes: Codes, bits: int) -> None:
        self._shift = 32 - bits
        self._holes = np.zeros(1 << bits, bool)
        self._holes[hashes >> self._shift] = True

    def passes(self, hashes: Codes) -> Mask:
        return self._holes.take(hashes >> self._shift)


def encode(text: str) -> Codes:
    """The words of a text, without its numbering, punctuation, quotation marks or letter case."""
    pieces, start = [], 0
    if any(cue in text for cue in _CUES):
        for formula in _FORMULA.finditer(text):
            pieces += [_codes(text[start : formula.start()]), _codes(formula[0]) | FORMULA]
            start = formula.end()
    return np.concatenate([*pieces, _codes(text[start:])])


def content_words(codes: Codes) -> Codes:
    """Without the formulas, and the words that any two provisions have in common."""
    return codes[(codes < FORMULA) & ~_filler().passes(codes)]


def amends_a_law(codes: Codes) -> bool:
    return bool((codes == _code("amended")).any() or (codes == _code("repealed")).any())


def instruction(codes: Codes) -> Codes:
    """The words from the first "amended" on, which say what an amendment does; or none."""
    return codes[np.logical_or.accumulate(codes == _code("amended"))]


def years(codes: Codes) -> list[int]:
    return [code for code in codes.tolist() if code in _years()]


def word_set(words: list[str]) -> NDArray[np.uint64]:
    """The paper's view of a passage. With 64 bits, two words do not share a hash."""
    return np.sort(np.fromiter(map(_hash, set(words)), np.uint64))


def runs(codes: Codes, length: int = PHRASE) -> Codes:
    """A hash of the `length` words that start at each place."""
    count = max(len(codes) - length + 1, 0)
    hashes = codes[:count].copy()
    for offset in range(1, length):
        hashes *= np.uint32(0x9E3779B1)
        hashes += codes[offset : offset + count]
    return hashes


def among(hashes: Codes, ordered: Codes) -> Mask:
    """Like `np.isin`, but with no sorting to do."""
    if not len(ordered):
        return np.zeros(len(hashes), bool)
    found: Mask = ordered.take(ordered.searchsorted(hashes), mode="clip") == hashes
    return found


def distinct(hashes: NDArray[Hash]) -> NDArray[Hash]:
    """Like `np.unique`, which is several times slower."""
    ordered = np.sort(hashes)
    keep = np.ones(len(ordered), bool)
    keep[1:] = ordered[1:] != ordered[:-1]
    return ordered[keep]


def covered(chosen: Mask, words: int, length: int = PHRASE) -> Mask:
    """The words that lie in some chosen run."""
    mask = np.zeros(words, bool)
    for offset in range(length):
        mask[offset : offset + len(chosen)] |= chosen
    return mask


@cache
def _years() -> set[int]:
    return {_code(str(year)) for year in range(1789, 2300)}


@cache
def _filler() -> BloomFilter:
    return BloomFilter(_codes(_FILLER), 22)


def _codes(text: str) -> Codes:
    text = _DOLLARS.sub(lambda m: f" usd{m[1].replace(',', '')} ", _NUMBERING.sub(" ", text))
    return np.fromiter(map(_code, plain_words(text)), np.uint32)


@lru_cache(maxsize=1 << 18)
def _code(word: str) -> int:
    is_amount = word.startswith("usd") and word[3:].isdigit()
    plain = _PLAIN_UNIT.get(word) or plain_letters(word)
    return _hash(plain) % int(AMOUNT) + int(AMOUNT) * is_amount


@lru_cache(maxsize=1 << 18)
def _hash(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(), digest_size=8).digest())
