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
    """`texts` counts distinct texts. `text` is that of `example`, its most typical comment.

    `peak_comments` came on `peak_date`, its busiest day. `submitters` counts distinct names.
    """

    campaign: int
    comments: int
    texts: int
    reused_share: float
    ideas: tuple[int, ...]
    example: str
    text: str
    first_date: str | None = None
    last_date: str | None = None
    peak_date: str | None = None
    peak_comments: int | None = None
    submitters: int | None = None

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
    date: str | None = None
    submitter: str | None = None


@dataclass(frozen=True)
class CampaignDay:
    """A campaign's comments of one day, and `so_far`. `campaign` is None for all the others."""

    campaign: int | None
    date: str
    comments: int
    so_far: int
    submitters: int | None


@dataclass(frozen=True)
class Boilerplate:
    """A passage that was cut from some `comments`, at their start, their end or anywhere.

    `is_given` says that the user named it.
    """

    text: str
    comments: int
    place: str
    is_given: bool


class Piece(NamedTuple):
    """A stretch of a comment, with its idea if it has one."""

    text: str
    idea: int | None
