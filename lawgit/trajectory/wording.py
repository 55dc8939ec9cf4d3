"""A passage as numbers: a code for each word, and a hash for each run of words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lawgit.model.counts import spaced_words
from lawgit.model.textform import LABEL
from lawgit.model.typography import plain_letters
from lawgit.trajectory.hashing import Codes, Hash, HashSet, Mask, distinct, hash_words

PHRASE = 5  # Words in a run that is evidence of copying.
AMOUNT, FORMULA = np.uint32(1 << 30), np.uint32(1 << 31)  # Flags above a word's hash.

# Folding a bill into another turns its "this Act" into "this section", and so on down.
_UNITS = (
    "act division title subtitle section subsection paragraph subparagraph clause subclause item"
)
_FILLER = (
    "an and any are as at be by for from in is of on or section sections shall such that the this "
    "to under with ii iii iv vi vii viii ix " + " ".join("abcdefghijklmnopqrstuvwxyz123456789")
)
_LABEL, _SECTION_NUMBER = re.compile(LABEL), re.compile(r"SEC(?:\.|TION) \d[\w-]*\.")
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
)
_CONTENTS_ENTRY = rf"\n *+(?i:{_CONTENTS_LINE})[^\n]{{0,400}}+(?=\n|$)"
_CONTENTS = re.compile(f"{_CONTENTS_ENTRY}(?:{_CONTENTS_ENTRY})+")
# Finding none of these in a line is many times quicker than finding no formula.
_CUES = "cited as|referred to as|of contents| effect|invalid|unconstitutional".split("|")


def encode(text: str) -> Codes:
    """The words of a text, without its numbering, punctuation, quotation marks or letter case."""
    return encode_all([text])[0]


def encode_all(texts: list[str]) -> list[Codes]:
    """Many are encoded quicker together."""
    pieces: list[tuple[str, bool]] = []
    lasts = []
    for text in texts:
        pieces += _pieces(text)
        lasts.append(len(pieces) - 1)
    codes, ends = _codes([piece for piece, _ in pieces])
    _level_units(codes)
    for (start, end), (_, is_formula) in zip(pairwise([0, *ends]), pieces, strict=True):
        if is_formula:
            codes[start:end] |= FORMULA
    return [codes[start:end] for start, end in pairwise([0, *(ends[last] for last in lasts)])]


def word_codes(text: str) -> Codes:
    """The same, with no search for formulas."""
    codes, _ = _codes([text])
    _level_units(codes)
    return codes


def _level_units(codes: Codes) -> None:
    for plural in ("", "s"):
        codes[_units(plural).has(codes)] = _code(f"section{plural}")


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a formula."""
    done = 0
    for start, end in _formulas(text):
        if start >= done:
            yield from ((text[done:start], False), (text[start:end], True))
            done = end
    yield text[done:], False


def _formulas(text: str) -> list[tuple[int, int]]:
    """Their spans, in order. One may lie within a table of contents."""
    lines = set()
    for cue in _CUES:
        end = 0
        while (place := text.find(cue, end)) >= 0:
            end = end if (end := text.find("\n", place)) >= 0 else len(text)
            lines.add((text.rfind("\n", 0, place) + 1, end))
    found = [match for line in lines for match in _FORMULA.finditer(text, *line)]
    if lines or "Sec. " in text:
        found += _CONTENTS.finditer(text)
    return sorted(match.span() for match in found)


def content_word_sets(texts: list[str]) -> list[frozenset[int]]:
    """Of many short texts at once, without their years."""
    each = encode_all(texts)
    codes = distinct(np.concatenate([np.zeros(0, np.uint32), *each]))
    content = frozenset(content_words(codes[~is_year(codes)]).tolist())
    return [content.intersection(own.tolist()) for own in each]


def content_words(codes: Codes) -> Codes:
    """Without the formulas, and the words that any two provisions have in common."""
    return codes[(codes < FORMULA) & ~_filler().has(codes)]


def amends_a_law(codes: Codes) -> bool:
    return bool((codes == _code("amended")).any() or (codes == _code("repealed")).any())


def instruction(codes: Codes) -> Codes:
    """The words from the first "amended" on, which say what an amendment does; or none."""
    return codes[np.logical_or.accumulate(codes == _code("amended"))]


def is_year(codes: Codes) -> Mask:
    return _years().has(codes)


def word_sets(texts: list[str]) -> Iterator[tuple[int, NDArray[np.uint64]]]:
    """The paper's view of passages: the number of words, and their set.

    With 64 bits, two words do not share a hash.
    """
    hashes, _, ends = hash_words(list(map(spaced_words, texts)))
    return ((end - start, distinct(hashes[start:end])) for start, end in pairwise([0, *ends]))


def runs(codes: NDArray[Hash], length: int = PHRASE) -> NDArray[Hash]:
    """A hash of the `length` words that start at each place. 64 bits end in the 32 of the same."""
    count = max(len(codes) - length + 1, 0)
    hashes = codes[:count].copy()
    for offset in range(1, length):
        hashes *= np.uint32(0x9E3779B1)
        hashes += codes[offset : offset + count]
    return hashes


def runs_within(wordings: list[bytes], width: type[Hash]) -> tuple[NDArray[Hash], Codes]:
    """The runs of several passages at once, each with the index of the passage that it lies in."""
    hashes = runs(np.frombuffer(b"".join(wordings), np.uint32).astype(width, copy=False))
    passages = owners(wordings)
    first, last = passages[: len(hashes)], passages[PHRASE - 1 :]
    inside = first == last
    return hashes[inside], first[inside]


def owners(wordings: list[bytes]) -> Codes:
    """For each word of several passages in a row, the index of its passage."""
    return np.arange(len(wordings), dtype=np.uint32).repeat([len(w) // 4 for w in wordings])


def covered(chosen: Mask, words: int, length: int = PHRASE) -> Mask:
    """The words that lie in some chosen run."""
    mask = np.zeros(words, bool)
    for offset in range(length):
        mask[offset : offset + len(chosen)] |= chosen
    return mask


@cache
def _years() -> HashSet:
    return HashSet(_codes([" ".join(map(str, range(1789, 2300)))])[0])


@cache
def _filler() -> HashSet:
    return HashSet(_codes([_FILLER])[0])


@cache
def _units(plural: str) -> HashSet:
    return HashSet(_codes([unit + plural for unit in _UNITS.split()])[0])


@cache
def _code(word: str) -> int:
    return int(_codes([word])[0][0])


def _codes(texts: list[str]) -> tuple[Codes, list[int]]:
    """Those of all the texts in a row, and where each text's end."""
    hashes, openings, ends = hash_words(list(map(_plain, texts)))
    codes = (hashes >> 34).astype(np.uint32)
    codes[openings & 0xF0FFFFFF == int.from_bytes(b"usd0", "little")] |= AMOUNT  # Any digit.
    return codes, ends


def _plain(text: str) -> bytes:
    text = _SECTION_NUMBER.sub(" ", _LABEL.sub(" ", text))
    words = spaced_words(_DOLLARS.sub(lambda sum: f" usd{sum[1].replace(',', '')} ", text))
    return words if words.isascii() else plain_letters(words.decode()).encode()
