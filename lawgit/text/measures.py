"""What the literature counts in the words of one section. docs/measures.md gives the sources."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from lawgit.model.counts import CONDITIONALS, count_terms, plain_words
from lawgit.model.sections import Section, provision_paths
from lawgit.model.textform import LABEL, heading_and_body, parse_section
from lawgit.text.sentences import sentence_starts

RESTRICTIONS = ("shall", "must", "may not", "required", "prohibited")
# Katz and Bommarito count only words of four letters or more, so shorter ones need no place here.
_STOP_WORDS = frozenset(
    """about above after again against because been before being below between both does doing down
    during each from further have having here hers herself himself into itself just more most myself
    once only other ours ourselves over same should some such than that their theirs them themselves
    then there these they this those through under until very were what when where which while whom
    will with your yours yourself yourselves""".split()
)
_LABEL_OR_INITIALS = re.compile(rf"{LABEL}|\b(?:[A-Z]\.)+")
_SPOKEN_WORD = re.compile(r"\b[A-Za-z]+(?:[’-][A-Za-z]+)*\b")
_SILENT = re.compile(
    r"(?<![^aeiouyl]l)e$|(?<![sxzcg])(?<![cs]h)(?<![^aeiouyl]l)es$|(?<![td])ed$"
    r"|(?<=[aeiou][^aeiouy])e(?=ment|ly$|ful|less)"
)
_HIATUS = re.compile(r"[^cst]i[aou]|[^gq]u[ao]|[aeiouy]ing$|[ct]iat|iet|ier|creat")


class TextCounts(NamedTuple):
    """All but `entropy` add up over sections. `depths` is the sum of its provisions' depths."""

    conditionals: int
    restrictions: int
    provisions: int
    depths: int
    sentences: int
    spoken_words: int
    syllables: int
    entropy: float | None


def text_counts(stored: str) -> list[TextCounts]:
    """One row, as a derived table takes it."""
    section, words = parse_section(stored), _words(stored)
    spaced = "  ".join(words)
    lines = zip(section.provisions, provision_paths(section.provisions), strict=True)
    depths = [path.count("(") for line, path in lines if line.label.startswith("(")]
    prose = _LABEL_OR_INITIALS.sub("", " ".join(line.text for line in section.provisions))
    spoken = Counter(_SPOKEN_WORD.findall(prose))
    counts = TextCounts(
        conditionals=sum(count_terms(spaced, CONDITIONALS)),
        restrictions=sum(count_terms(spaced, RESTRICTIONS)),
        provisions=len(depths),
        depths=sum(depths),
        sentences=max(_sentences(section), bool(spoken)),
        spoken_words=spoken.total(),
        syllables=sum(syllables(word) * times for word, times in spoken.items()),
        entropy=entropy(_content(words)),
    )
    return [counts]


def vocabulary(stored: str) -> Counter[str]:
    """How often a section has each word that counts towards entropy."""
    return _content(_words(stored))


def entropy(counts: Counter[str]) -> float | None:
    """Shannon's, in bits."""
    if not (total := counts.total()):
        return None
    return abs(math.log2(total) - math.fsum(n * math.log2(n) for n in counts.values() if n) / total)


def reading_ease(texts: list[TextCounts]) -> float | None:
    """Flesch's formula."""
    if not (words := sum(text.spoken_words for text in texts)):
        return None
    sentence_length = words / sum(text.sentences for text in texts)
    return 206.835 - 1.015 * sentence_length - 84.6 * sum(text.syllables for text in texts) / words


@lru_cache(maxsize=1 << 16)
def syllables(word: str) -> int:
    """By its groups of vowels."""
    parts = (_SILENT.sub("", part) for part in word.lower().replace("’", "").split("-"))
    return sum(max(len(re.findall("[aeiouy]+", p)) + len(_HIATUS.findall(p)), 1) for p in parts)


def _words(stored: str) -> list[str]:
    return plain_words(heading_and_body(stored))


def _content(words: list[str]) -> Counter[str]:
    counts = Counter(words)
    return Counter({w: n for w, n in counts.items() if len(w) > 3 and w not in _STOP_WORDS})


def _sentences(section: Section) -> int:
    """A list and its lead-in are one sentence, as in grammar."""
    texts = (line.text for line in section.provisions)
    return sum(len(sentence_starts(t)) - (not t.rstrip("”’)]").endswith((".", "?"))) for t in texts)
