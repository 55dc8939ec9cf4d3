"""The rows that describe a docket."""

import textwrap
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Idea:
    """A passage that several `comments` have, `exact` of them word for word.

    `negated` of them add or drop a word such as "not" or "oppose". `variants` are the commonest
    of its `wordings`. `in_longer_ideas` counts the further comments that have it as part of a
    longer idea. `campaign` is the one with most of its uses, if any.
    """

    idea: int
    text: str
    comments: int
    exact: int
    negated: int
    wordings: int
    variants: dict[str, int]
    in_longer_ideas: int
    campaign: int | None
    stock_phrase: bool


@dataclass(frozen=True)
class Variant:
    idea: int
    text: str
    comments: int
    example: str


@dataclass(frozen=True)
class Campaign:
    """`texts` counts distinct texts. `text` is that of `example`, its most typical comment."""

    campaign: int
    comments: int
    texts: int
    reused_share: float
    ideas: tuple[int, ...]
    example: str
    text: str

    @property
    def opening(self) -> str:
        return textwrap.shorten(self.text[:1000], 160, placeholder="…")


@dataclass(frozen=True)
class CommentReuse:
    """`kind` is text, empty or attachment. `original` holds the passages that are in no idea."""

    id: str
    campaign: int | None
    reused_share: float | None
    kind: str
    copies: int
    words: int
    ideas: tuple[int, ...]
    original: tuple[str, ...]


class Piece(NamedTuple):
    """A stretch of a comment, with its idea if it has one."""

    text: str
    idea: int | None
