"""From comments to a corpus: each distinct text once, without boilerplate, as numbered words."""

import datetime
import mmap
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import count
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lawgit.reuse.arrays import offsets
from lawgit.reuse.boilerplate import SAMPLE_COMMENTS, find_boilerplate
from lawgit.reuse.corpus import (
    ATTACHMENT,
    EMPTY,
    UNKNOWN,
    Comment,
    CommentCorpus,
    Roll,
    Texts,
)
from lawgit.reuse.cutting import Passage, cut_all
from lawgit.reuse.results import Boilerplate
from lawgit.reuse.settings import ReuseSettings
from lawgit.reuse.words import is_attachment_note, is_empty, plain, tokenise
from lawgit.work import Workers, batches

BATCH_CHARACTERS = 2_000_000


class _Spool:
    """An array that grows in a temporary file, which vanishes with the process."""

    def __init__(self, dtype: type) -> None:
        self._dtype, self.file = dtype, TemporaryFile()  # noqa: SIM115

    def finish(self) -> NDArray[Any]:
        with self.file as file:
            size = file.seek(0, 2)
            file.flush()
            return np.frombuffer(mmap.mmap(file.fileno(), 0) if size else b"", self._dtype)


class _DistinctTexts(_Spool):
    """Texts in UTF-8, each once. They are read back from the file, so as not to fill memory."""

    def __init__(self) -> None:
        super().__init__(np.uint8)
        self.bounds = array("q", [0])

    def add(self, texts: Iterable[str]) -> Iterator[int]:
        """Each text's number, or EMPTY or ATTACHMENT."""
        numbers: dict[bytes, int] = {}
        for text in texts:
            data = text.encode(errors="replace")
            digest = blake2b(data, digest_size=12).digest()
            if digest not in numbers:
                apart = EMPTY if is_empty(text) else ATTACHMENT if is_attachment_note(text) else 0
                numbers[digest] = apart or len(self.bounds) - 1
                if not apart:
                    self.bounds.append(self.bounds[-1] + self.file.write(data))
            yield numbers[digest]

    def __getitem__(self, number: int) -> str:
        self.file.seek(self.bounds[number])
        return self.file.read(self.bounds[number + 1] - self.bounds[number]).decode()

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self.bounds) - 1))


def build_corpus(
    comments: Iterable[Comment | str], settings: ReuseSettings, workers: Workers
) -> tuple[CommentCorpus, list[Boilerplate], Passage | None]:
    """The corpus, what was cut from it, and a passage that was kept but may be boilerplate."""
    roll, distinct = Roll(), _DistinctTexts()
    roll.numbers.extend(distinct.add(_enrolled(comments, roll)))
    passages = [Passage.of(plain(text), "anywhere", is_given=True) for text in settings.ignore]
    doubtful = None
    if not settings.keep_boilerplate:
        passages, doubtful = find_boilerplate(_sample(distinct, roll), passages)
    tally: Counter[Passage] = Counter()
    if passages:
        whole, distinct = distinct, _DistinctTexts()
        with whole.file:
            copies = map(int, roll.weights())
            cut = (cut_all(text, passages, next(copies), tally) for text in whole)
            renumbered = array("q", distinct.add(cut))
        roll.numbers = array("q", (n if n < 0 else renumbered[n] for n in roll.numbers))
    texts = _tokenised(distinct, roll, workers)
    boilerplate = [
        Boilerplate(passage.text, tally[passage], passage.place, passage.is_given)
        for passage in sorted(dict.fromkeys(passages), key=lambda passage: -tally[passage])
        if tally[passage] or passage.is_given
    ]
    corpus = CommentCorpus(texts, roll, distinct.finish(), np.array(distinct.bounds))
    return corpus, boilerplate, doubtful


def _enrolled(comments: Iterable[Comment | str], roll: Roll) -> Iterator[str]:
    """Each comment's text, once the rest of it is in the roll."""
    names = {"": UNKNOWN}
    for place, item in enumerate(comments, 1):
        comment = Comment(str(place), item) if isinstance(item, str) else item
        date, name = getattr(comment, "date", None), getattr(comment, "submitter", None)
        roll.ids.append(comment.id)
        roll.copies.append(comment.copies)
        roll.days.append(datetime.date.fromisoformat(date).toordinal() if date else UNKNOWN)
        roll.submitters.append(names.setdefault(name or "", len(names)))
        yield plain(comment.text)
    roll.names = list(names)


def _sample(distinct: _DistinctTexts, roll: Roll) -> Counter[str]:
    """The texts of random rows: the same rows whatever they say, so a footer changes no draw."""
    rows = np.sort(np.random.default_rng(0).permutation(len(roll.ids))[:SAMPLE_COMMENTS])
    sample: Counter[str] = Counter()
    for row in rows.tolist():
        if roll.numbers[row] >= 0:
            sample[distinct[roll.numbers[row]]] += max(roll.copies[row], 1)
    return sample


def _tokenised(distinct: _DistinctTexts, roll: Roll, workers: Workers) -> Texts:
    words, opens, lengths = _Spool(np.int32), _Spool(np.bool_), array("q")
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    for tokens in workers.map(tokenise, batches(distinct, len, BATCH_CHARACTERS)):
        renumbered = np.array([vocabulary[word] for word in tokens.vocabulary], np.int32)
        words.file.write(renumbered[tokens.words].tobytes())
        opens.file.write(tokens.opens_sentence.tobytes())
        lengths.extend(tokens.lengths.tolist())
    return Texts(words.finish(), opens.finish(), offsets(lengths), roll.weights(), list(vocabulary))
