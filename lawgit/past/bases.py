"""What a text of the past rests on."""

from typing import NamedTuple

# An edition holds it; every change since was undone; some were not.
BASES = OBSERVED, REBUILT, PARTIAL = "observed", "rebuilt", "partial"
WHOLE = "all"


class Doubt(NamedTuple):
    """A provision that may have read otherwise, and why: most often, the note that describes it.

    `provision` is a path, `heading`, `text` for words outside any provision, or `all`.
    """

    provision: str
    reason: str


def weakest(bases: list[str]) -> str:
    return max(bases, key=BASES.index, default=OBSERVED)


def doubtful(doubts: tuple[Doubt, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(doubt.provision for doubt in doubts))


def reasons(doubts: tuple[Doubt, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(doubt.reason for doubt in doubts))
