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
_CONDITIONAL = re.compile(f" ({'|'.join(CONDITIONALS).replace(' ', ' +')})(?= )".encode())
_PLACES = {term.replace(" ", "").encode(): place for place, term in enumerate(CONDITIONALS)}
_OTHER_MARK = re.compile(r"[^\x00-\x7f](?<!\w)")
# For `bytes.translate`, which is several times faster than any pattern.
_LETTERS = bytes(ord(c.lower() if c.isalnum() else " ") for c in map(chr, range(128)))
_LETTERS += bytes(range(128, 256))
_SOLIDS = bytes(ord(" " if chr(byte).isspace() else "x") for byte in range(128)) + b"x" * 128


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
    return spaced_words(text).decode().split()


def spaced_words(text: str) -> bytes:
    """The same words in UTF-8, with spaces in place of all else."""
    return _with_ascii_marks(text).translate(_LETTERS)


def _with_ascii_marks(text: str) -> bytes:
    """In UTF-8, where all that lies beyond ASCII is a lower-case letter or a digit."""
    for mark in "“”‘’—§":
        text = text.replace(mark, "?")
    if not text.isascii():
        text = _OTHER_MARK.sub(lambda mark: " " if mark[0].isspace() else "?", text.lower())
    return text.encode()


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


def count(text: str) -> Counts:
    data = _with_ascii_marks(f" {text} ")
    words = data.translate(_SOLIDS).count(b" x") - text.count(" | ")
    by_term = [0] * len(CONDITIONALS)
    for term in _CONDITIONAL.findall(data.translate(_LETTERS)):
        by_term[_PLACES[term.replace(b" ", b"")]] += 1
    return Counts(words, tuple(by_term), len(_PROVISO.findall(text)))


def count_terms(words: str, terms: tuple[str, ...]) -> tuple[int, ...]:
    """`words` are plain words, joined by two spaces."""
    padded = f" {words} "
    return tuple(padded.count(f" {term.replace(' ', '  ')} ") for term in terms)


def total(counts: list[Counts]) -> Counts:
    return Counts(
        sum(part.words for part in counts),
        tuple(sum(part.by_term[i] for part in counts) for i in range(len(CONDITIONALS))),
        sum(part.provisos for part in counts),
    )
