"""Joins lines, telling a word that was broken at a line's end from a compound that ends there."""

import re
from itertools import pairwise

from lawgit.model.labels import series_of
from lawgit.model.textform import LABEL

_WORD = re.compile(r"[^\W\d_]+")
_HEAD = re.compile(r"([^\W_]+)-$")
_SUSPENDED = re.compile(r"(?:and|or|to) \w+-")  # As in "low- and moderate-income".
# Endings that are no words, and the words of every bill: they show that a text is hyphenated.
_ENDING = re.compile(
    r"(?:e[ds]|ers?|ly|al|tor|\w?(?:ing|ion|ional|ive|ment|ance|ence|ble|it(?:y|ie)|ate))s?"
)
_DRAFTING = frozenset(
    "amended section subsection paragraph subparagraph subclause chapter title inserting striking "
    "following redesignating repealed secretary united federal before after under".split()
)
# Words that are nearly always hyphenated when they open, or close, a compound.
_OPENERS = frozenset(
    "self cross long short high low full well third large small cost year one two three four five "
    "twenty thirty forty fifty sixty ninety".split()
)
_CLOSERS = frozenset(
    "based related owned specific term income year month party risk level sharing making scale "
    "effective eligible connected funded sponsored driven free friendly".split()
)
# Words that are nearly always written solid with the next.
_PREFIXES = frozenset(
    "with there where here under over other what some any every out for fore not work home house "
    "health child life land water air time data key frame law rule stake share bench guide base "
    "safe counter inter further more never then them pass trade network".split()
)
_SUFFIXES = frozenset(
    "able ability less ship ships age ages ally wise ward hood work force holder holders line "
    "lines out man men plan for ten the her his red led king son".split()
)


class Hyphens:
    """A text's other words are the best evidence of how it spells one."""

    def __init__(self, lines: list[str]) -> None:
        text = "\n".join(lines).lower()
        whole = re.sub(r"(?<!\w)\w+-\n\w+", " ", text)
        self._words = _DRAFTING.union(_WORD.findall(whole))
        self._compounds = set(re.findall(r"(?<!\w)(?=(\w+-\w+))", whole))
        # Word processors break a line only at a hyphen that was typed. Only GPO's type has ‘‘.
        self._is_hyphenated = "‘‘" in text or any(
            head + tail in self._words or _ENDING.fullmatch(tail)
            for head, tail in re.findall(r"(?<!\w)(\w+)-\n(\w+)", text)
        )

    def joined(self, lines: list[str]) -> str:
        return "".join([*(self._ending(*pair) for pair in pairwise(lines)), lines[-1]])

    def _ending(self, line: str, below: str) -> str:
        """A line as it stands before the next: with a space, with its hyphen, or with neither."""
        end = line[-40:]
        if head := _HEAD.search(end):
            if _SUSPENDED.match(below):
                return f"{line} "
            is_chained = end[: head.start()].endswith("-") or bool(re.match(r"\w+-\w", below))
            return line if self._is_compound(head[1], below, is_chained) else line[:-1]
        is_solid = re.search(r"(?:\S[–/]|—|--|\)-)$", end) and below[0] != '"'
        label = re.match(LABEL, below)
        is_one_path = label and series_of(label[0]) and re.search(f"{LABEL}$", end)  # "(a)(1)"
        return line if is_solid or is_one_path else f"{line} "

    def _is_compound(self, head: str, below: str, is_chained: bool) -> bool:
        word = _WORD.match(below)
        if not word or not head.isalpha() or len(head) == 1:
            return True
        if head[-1].islower() != word[0][0].islower() and head.lower() not in ("mc", "mac"):
            return (head + word[0]).lower() not in self._words
        head, tail = head.lower(), word[0].lower()
        if head + tail in self._words:
            return False
        if f"{head}-{tail}" in self._compounds or not self._is_hyphenated:
            return True
        if _ENDING.fullmatch(tail) and tail not in _CLOSERS or tail in _SUFFIXES:
            return False
        if is_chained and tail in self._words:  # "father-in-law", but "policy-de-termining".
            return True
        if head in _OPENERS and len(tail) > 3 or tail in _CLOSERS and len(head) > 3:
            return True
        is_participle = len(tail) > 5 and tail.endswith("ed")
        is_word = is_participle or len(tail) > 3 and tail in self._words
        return is_word and len(head) > 3 and head in self._words and head not in _PREFIXES
