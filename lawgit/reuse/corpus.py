"""A docket as arrays: each distinct text once, with a weight. Words and texts stay on disk."""

import datetime
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lawgit.model.dates import typed_date
from lawgit.model.typography import single_spaced
from lawgit.reuse.arrays import Flags, Floats, Ints, offsets, ranges
from lawgit.reuse.words import NEGATIONS, word_spans

# In place of a text's number, for the comments that are counted apart.
EMPTY, ATTACHMENT = -1, -2
UNKNOWN = 0  # In place of a comment's day or submitter.


class Comment(NamedTuple):
    """One text, which stands for `copies` submissions."""

    id: str
    text: str
    copies: int = 1


class Submission(Comment):
    """A `Comment` with its date and its submitter. It still unpacks as three values."""

    date: str | None
    submitter: str | None

    def __new__(
        cls,
        id: str,
        text: str,
        copies: int = 1,
        *,
        date: str | datetime.date | None = None,
        submitter: str | None = None,
    ) -> "Submission":
        self = super().__new__(cls, id, text, copies)
        self.date, self.submitter = _iso_date(date) if date else None, submitter or None
        return self


_iso_date = lru_cache(maxsize=4096)(typed_date)


@dataclass
class Texts:
    """Texts end to end as word numbers. Text `n` runs from `bounds[n]` to `bounds[n + 1]`."""

    words: Ints
    opens_sentence: Flags
    bounds: Ints
    weights: Floats
    vocabulary: list[str]

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def total_words(self) -> float:
        """The number of words, with every copy of a text counted."""
        return float(self.lengths @ self.weights)

    @cached_property
    def unigram(self) -> Floats:
        """Each word's log probability, counting a text once and adding one to every count."""
        counts = np.ones(len(self.vocabulary))
        for start in range(0, len(self.words), 1 << 22):
            counts += np.bincount(self.words[start : start + (1 << 22)], minlength=len(counts))
        unigram: Floats = np.log(counts / counts.sum())
        return unigram

    @cached_property
    def is_negation(self) -> Flags:
        return np.array(
            [word in NEGATIONS or word.endswith("n't") for word in self.vocabulary], bool
        )

    def subset(self, chosen: Ints) -> "Texts":
        positions = ranges(self.bounds[chosen], self.bounds[chosen + 1])
        return Texts(
            self.words[positions],
            self.opens_sentence[positions],
            offsets(self.lengths[chosen]),
            self.weights[chosen],
            self.vocabulary,
        )

    def sample(self, among: Ints, words: int, random: np.random.Generator) -> Ints:
        """Random texts of about this many words in all, in their own order."""
        shuffled = random.permutation(among)
        return np.sort(shuffled[offsets(self.lengths[shuffled])[:-1] < words])

    def spelled(self, words: Iterable[int]) -> str:
        return " ".join([self.vocabulary[word] for word in words])


@dataclass
class Roll:
    """The comments in the order read: each one's id, copies, text number, day and submitter.

    A day is a date's ordinal, and a submitter a place in `names`.
    """

    ids: list[str] = field(default_factory=list)
    copies: "array[int]" = field(default_factory=lambda: array("q"))
    numbers: "array[int]" = field(default_factory=lambda: array("q"))
    days: "array[int]" = field(default_factory=lambda: array("i"))
    submitters: "array[int]" = field(default_factory=lambda: array("i"))
    names: list[str] = field(default_factory=lambda: [""])

    def weights(self) -> Floats:
        """How many comments have each text."""
        numbers, copies = np.array(self.numbers), np.array(self.copies)
        return np.bincount(numbers[numbers >= 0], copies[numbers >= 0]).astype(np.float64)


@dataclass
class CommentCorpus:
    texts: Texts
    roll: Roll
    utf8: NDArray[np.uint8]
    utf8_bounds: Ints

    def original(self, number: int) -> str:
        start, end = self.utf8_bounds[number : number + 2]
        return self.utf8[start:end].tobytes().decode()

    def excerpts(self, starts: Ints, ends: Ints) -> list[str]:
        """Runs of words as their comments wrote them, each on one line."""
        excerpts = [""] * len(starts)
        numbers = np.searchsorted(self.texts.bounds, starts, "right") - 1
        for number, runs in groupby(np.argsort(starts).tolist(), lambda run: int(numbers[run])):
            text, first = self.original(number), self.texts.bounds[number]
            spans = word_spans(text)
            for run in runs:
                excerpt = text[spans[starts[run] - first][0] : spans[ends[run] - first - 1][1]]
                excerpts[run] = single_spaced(excerpt)
        return excerpts

    def first_id(self, number: int) -> str:
        """The id of the first comment with a text."""
        return self.roll.ids[int(self._first_places[number])]

    @cached_property
    def _first_places(self) -> Ints:
        numbers, places = np.unique(self.roll.numbers, return_index=True)
        return places[numbers >= 0]
