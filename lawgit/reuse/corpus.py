"""A docket as arrays: each distinct text once, with a weight. Words and texts stay on disk."""

import mmap
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from itertools import count, groupby
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lawgit.model.typography import single_spaced
from lawgit.reuse.arrays import Flags, Floats, Ints, offsets, ranges
from lawgit.reuse.words import NEGATIONS, is_attachment_note, is_empty, plain, tokenise, word_spans
from lawgit.work import Workers, batches

BATCH_CHARACTERS = 2_000_000
# In place of a text's number, for the comments that are counted apart.
EMPTY, ATTACHMENT = -1, -2


class Comment(NamedTuple):
    """One text, which stands for `copies` submissions."""

    id: str
    text: str
    copies: int = 1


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
    """The comments in the order read: each one's id, copies and text number."""

    ids: list[str] = field(default_factory=list)
    copies: "array[int]" = field(default_factory=lambda: array("q"))
    numbers: "array[int]" = field(default_factory=lambda: array("q"))


@dataclass
class CommentCorpus:
    texts: Texts
    roll: Roll
    _utf8: NDArray[np.uint8]
    _utf8_bounds: Ints

    def original(self, number: int) -> str:
        start, end = self._utf8_bounds[number : number + 2]
        return self._utf8[start:end].tobytes().decode()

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


class _Spool:
    """An array that grows in a temporary file, which vanishes with the process."""

    def __init__(self, dtype: type) -> None:
        self._dtype, self._file = dtype, TemporaryFile()  # noqa: SIM115
        self.write = self._file.write

    def finish(self) -> NDArray[Any]:
        with self._file as file:
            file.flush()
            return np.frombuffer(mmap.mmap(file.fileno(), 0) if file.tell() else b"", self._dtype)


def build_corpus(comments: Iterable[Comment | str], workers: Workers) -> CommentCorpus:
    roll, sizes = Roll(), array("q")
    utf8, words, opens = _Spool(np.uint8), _Spool(np.int32), _Spool(np.bool_)

    def distinct_texts() -> Iterator[str]:
        numbers: dict[bytes, int] = {}
        for place, item in enumerate(comments, 1):
            comment = Comment(str(place), item) if isinstance(item, str) else item
            data = plain(comment.text).encode(errors="replace")
            text, digest = data.decode(), blake2b(data, digest_size=12).digest()
            if digest not in numbers:
                apart = EMPTY if is_empty(text) else ATTACHMENT if is_attachment_note(text) else 0
                numbers[digest] = apart or len(sizes)
                if not apart:
                    sizes.append(utf8.write(data))
                    yield text
            roll.ids.append(comment.id)
            roll.copies.append(comment.copies)
            roll.numbers.append(numbers[digest])

    vocabulary: dict[str, int] = defaultdict(count().__next__)
    lengths = array("q")
    for tokens in workers.map(tokenise, batches(distinct_texts(), len, BATCH_CHARACTERS)):
        renumbered = np.array([vocabulary[word] for word in tokens.vocabulary], np.int32)
        words.write(renumbered[tokens.words].tobytes())
        opens.write(tokens.opens_sentence.tobytes())
        lengths.extend(tokens.lengths.tolist())
    numbers, copies = np.array(roll.numbers), np.array(roll.copies)
    weights = np.bincount(numbers[numbers >= 0], copies[numbers >= 0]).astype(np.float64)
    texts = Texts(words.finish(), opens.finish(), offsets(lengths), weights, list(vocabulary))
    return CommentCorpus(texts, roll, utf8.finish(), offsets(sizes))
