"""Words and conditionals, counted by the rule of "Law Is Code"."""

import re
from typing import NamedTuple

from lawgit.model.typography import plain_letters

CONDITIONALS = (
    "if",
    "except",
    "but",
    "provided",
    "when",
    "where",
    "whenever",
    "unless",
    "notwithstanding",
    "in no event",
    "in the event",
)
# A proviso is "Provided, That", "Provided further, …", "provided, however" or "provided that",
# but not a law that "has provided that".
_PROVISO = re.compile(
    r"rovided(?:(?<=Provided)(?:,| further| also| always)"
    r"|(?<=[Pp]rovided)(?<!\bhas .rovided)(?<!\bhave .rovided)(?<!\bhad .rovided)"
    r"(?<!\bis .rovided)(?<!\bwhich .rovided)(?:,? however\b|,? further,? [Tt]hat\b|,? [Tt]hat\b))"
)
_ASCII_WORD_BYTES = bytes(
    ord(chr(byte).lower()) if byte < 128 and chr(byte).isalnum() else 32 for byte in range(256)
)


class Counts(NamedTuple):
    words: int
    by_term: tuple[int, ...]  # In the order of CONDITIONALS.
    provisos: int

    @property
    def conditionals(self) -> int:
        return sum(self.by_term)

    @property
    def strict_conditionals(self) -> int:
        """With "provided" counted only as a proviso."""
        return self.conditionals - self.by_term[CONDITIONALS.index("provided")] + self.provisos


def plain_words(text: str) -> list[str]:
    """The lower-case runs of letters and digits."""
    for mark in "“”‘’—§\xa0":
        text = text.replace(mark, " ")
    if text.isascii():  # Nearly always, and several times faster than the pattern.
        return text.encode().translate(_ASCII_WORD_BYTES).decode().split()
    return re.findall(r"[^\W_]+", text.lower())


def digest(words: list[str]) -> str:
    """Blind to case, spacing and punctuation, so that equal wordings are sure to agree."""
    from hashlib import sha1

    letters = "".join(words)
    return sha1((letters if letters.isascii() else plain_letters(letters)).encode()).hexdigest()[
        :20
    ]


def count_words(text: str) -> int:
    """Words as a word processor counts them: what stands between spaces."""
    return len(text.split()) - text.count(" | ")


def count(text: str, spaced_words: str | None = None) -> Counts:
    """`spaced_words` saves work for a caller who has `plain_words(text)` joined by two spaces."""
    by_term = count_terms(spaced_words or "  ".join(plain_words(text)), CONDITIONALS)
    return Counts(count_words(text), by_term, len(_PROVISO.findall(text)))


def count_terms(spaced_words: str, terms: tuple[str, ...]) -> tuple[int, ...]:
    padded = f" {spaced_words} "
    return tuple(padded.count(f" {term.replace(' ', '  ')} ") for term in terms)


def total(counts: list[Counts]) -> Counts:
    return Counts(
        sum(part.words for part in counts),
        tuple(sum(part.by_term[i] for part in counts) for i in range(len(CONDITIONALS))),
        sum(part.provisos for part in counts),
    )
