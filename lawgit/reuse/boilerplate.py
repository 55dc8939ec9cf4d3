"""Finding the letterheads and footers in a sample of comments.

They are peeled off one at a time, commonest first, so that what lies under a letterhead is judged
as if it had never had one. A shared passage is followed word by word to where its comments part
ways. It is boilerplate if it reads as paperwork, or if it says nothing either way and comes with
most of the docket's form letters alike. What pleads for something is never boilerplate.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from lawgit.reuse.clerical import SUBJECT_LINE, Reading, ends_sentence, reading, sentence_reading
from lawgit.reuse.cutting import Passage, Place
from lawgit.reuse.words import is_attachment_note, is_empty

SAMPLE_COMMENTS = 2000
EDGE_CHARACTERS = 2500  # Of a long text, this much of each end is looked at.
MAX_PASSAGES = 30
MIN_TEXTS, MIN_WORDS, MAX_WORDS = 3, 3, 300
COMMON_SHARE = 0.05  # Of the distinct texts. A rarer passage matters only if it is long enough…
RARE_WORDS = 12  # …to make a campaign.
PARTING_SHARE = 0.1  # A passage ends with a sentence after which this share of its texts differ.
LONG_PAPERWORK = 8  # Words. It may end in mid-sentence, where a name is filled in.
# For a passage that only its spread shows to be boilerplate: its least share of the texts, and of
# the form letters; and how often it may be a whole comment.
NEUTRAL_SHARE, LETTERS_SHARE, MAX_ALONE = 0.15, 0.6, 0.1
LETTER_SENTENCE_WORDS, LARGEST_LETTERS = 8, 10


class _Text:
    """A text as pieces: each a word with its punctuation and the space after it."""

    def __init__(self, text: str) -> None:
        if len(text) > 2 * EDGE_CHARACTERS:
            text = f"{text[:EDGE_CHARACTERS]}\n\n{text[-EDGE_CHARACTERS:]}"
        self.pieces = re.findall(r"\S+\s*", re.sub(r"(?<=[.!?])(?=[A-Z][a-z])", " ", text))
        self.keys = list(map(_key, self.pieces))
        self.starts = [0] + [
            place
            for place, (piece, following) in enumerate(pairwise(self.pieces), 1)
            if not piece[-2:-1].isalpha() or piece[-1] != " "  # Most words need no closer look.
            if ends_sentence(piece, following)
        ]

    def sentences(self, start: int, end: int) -> list[str]:
        cuts = [start, *(place for place in self.starts if start < place < end), end]
        return ["".join(self.pieces[first:last]) for first, last in pairwise(cuts)]

    @cached_property
    def long_sentences(self) -> list[str]:
        spans = pairwise([*self.starts, len(self.keys)])
        return [" ".join(self.keys[a:b]) for a, b in spans if b - a >= LETTER_SENTENCE_WORDS]


@lru_cache(maxsize=1 << 15)
def _key(piece: str) -> str:
    return re.sub(r"\d+", "0", " ".join(re.findall(r"\w+", piece.lower()))) or piece.strip()


class _Run(NamedTuple):
    """The `length` pieces that some texts share, from a place in each, forward or backward."""

    uses: list[tuple[_Text, int]]
    length: int
    place: Place

    def span(self, origin: int) -> tuple[int, int]:
        start = origin - self.length if self.place == "end" else origin
        return start, start + self.length

    def longer(self) -> list["_Run"]:
        """The runs that go on by one piece, commonest first."""
        groups = defaultdict(list)
        step = -self.length - 1 if self.place == "end" else self.length
        for use in self.uses:
            text, origin = use
            if 0 <= origin + step < len(text.keys):
                groups[text.keys[origin + step]].append(use)
        ranked = sorted(groups.values(), key=len, reverse=True)
        return [_Run(uses, self.length + 1, self.place) for uses in ranked]

    def texts(self) -> set[_Text]:
        return {text for text, _ in self.uses}

    def sentences(self) -> list[str]:
        text, origin = self.uses[0]
        return text.sentences(*self.span(origin))

    def words(self) -> int:
        return len(re.findall(r"\w+", "".join(self.sentences())))

    def passage(self) -> Passage:
        spellings = ("".join(text.pieces[slice(*self.span(at))]) for text, at in self.uses)
        return Passage.of(Counter(map(str.strip, spellings)).most_common(1)[0][0], self.place)

    def stops_at_sentence(self, *, or_capital: bool = False) -> bool:
        """Whether a third of its texts start a sentence or a line where the run stops."""
        count = 0
        for text, origin in self.uses:
            stop = self.span(origin)[self.place != "end"]
            count += stop in text.starts or stop == len(text.pieces)
            if or_capital and 0 < stop < len(text.pieces) and stop not in text.starts:
                is_capital = self.place != "end" and not text.pieces[stop][0].islower()
                count += is_capital or "\n" in text.pieces[stop - 1]
        return 3 * count >= len(self.uses)


class _Sample:
    def __init__(self, copies: dict[_Text, int]) -> None:
        self.copies = copies
        self.common = max(MIN_TEXTS, COMMON_SHARE * len(copies))

    def at_an_edge(self) -> list[Passage]:
        """The commonest letterhead or footer that opens or closes its texts, if there is one."""
        heads = _Run([(text, 0) for text in self.copies], 0, "start")
        tails = _Run([(text, len(text.keys)) for text in self.copies], 0, "end")
        runs = [run for root in (heads, tails) for run in self._boilerplate(root, self.common)]
        return [max(runs, key=lambda run: len(run.uses)).passage()] if runs else []

    def further_in(self) -> list[Passage]:
        """Paperwork that follows a date, say, or precedes a signature; the most words first."""
        uses = [(text, start) for text in self.copies for start in text.starts]
        runs = list(self._boilerplate(_Run(uses, 0, "anywhere"), MIN_TEXTS))
        runs.sort(key=lambda run: -len(run.uses) * run.length)
        passages, taken = [], set[tuple[_Text, int]]()
        for run in runs:
            places = {(text, at) for text, origin in run.uses for at in range(*run.span(origin))}
            if 2 * len(places & taken) < len(places):
                passages.append(run.passage())
                taken |= places
        return passages

    def _boilerplate(self, root: _Run, least: float) -> Iterator[_Run]:
        """The boilerplate among the runs that start with `root` and are in `least` texts."""
        # Beside each run, the shorter one after which most texts differed, and how many did.
        pending = [(root, root, 0)]
        while pending:
            run, fallback, most_parted = pending.pop()
            longer = run.longer() if run.length < MAX_WORDS else []
            parted = len(run.uses) - (len(longer[0].uses) if longer else 0)
            longer = [branch for branch in longer if len(branch.uses) >= least]
            if parted and run.length:
                many = max(self.common, PARTING_SHARE * len(run.uses))
                is_end = 2 * parted > len(run.uses) or (parted >= many and run.stops_at_sentence())
                if (is_end or parted > most_parted) and run.words() >= MIN_WORDS:
                    read = reading(run.sentences())
                    if read == Reading.PLEA:
                        longer = []
                    elif self._is_boilerplate(run, read):
                        fallback, most_parted = run, parted
                        longer = [] if is_end else longer
            if most_parted and not longer:
                yield fallback
            pending += [(branch, fallback, most_parted) for branch in longer[:1]]
            pending += [(branch, root, 0) for branch in longer[1:]]

    def _is_boilerplate(self, run: _Run, read: Reading) -> bool:
        if read == Reading.OPINION:
            return False
        texts = run.texts()
        if len(texts) < self.common:
            is_long = read == Reading.PAPERWORK and run.words() >= RARE_WORDS
            return is_long and len(texts) >= MIN_TEXTS and self._is_rare_footer(run)
        if read == Reading.PAPERWORK:
            return run.words() >= LONG_PAPERWORK or run.stops_at_sentence(or_capital=True)
        if not run.stops_at_sentence(or_capital=True):
            return False
        alone = sum(self.copies[text] for text in texts if len(text.keys) == run.length)
        alone_share = alone / sum(self.copies[text] for text in texts)
        if read == Reading.NAMES:
            is_a_line = run.place != "anywhere" or run.stops_at_sentence()
            return is_a_line and alone_share < 0.5
        return run.place != "anywhere" and alone_share < MAX_ALONE and self._crosses_letters(run)

    def _is_rare_footer(self, run: _Run) -> bool:
        """A rare passage that belongs to one form letter does no harm, and stays with it."""
        texts = run.texts()
        shared = Counter(sentence for text in texts for sentence in set(text.long_sentences))
        own = self._own(run)
        return run.stops_at_sentence() and not any(
            2 * count > len(texts) and sentence_reading(sentence) != Reading.PAPERWORK
            for sentence, count in shared.items()
            if sentence not in own
        )

    def _crosses_letters(self, run: _Run) -> bool:
        """Whether a passage keeps to its edge, and comes with most of the form letters."""
        texts, own = run.texts(), self._own(run)
        share = len(texts) / len(self.copies)
        if share < NEUTRAL_SHARE:
            return False
        elsewhere = sum(own in " ".join(text.keys) for text in self.copies if text not in texts)
        if 4 * elsewhere > len(texts):
            return False
        letters: list[set[_Text]] = []
        for sentence, users in self._shared_sentences:
            is_own = sentence in own or own in sentence
            if not is_own and all(4 * len(users & other) < len(users) for other in letters):
                letters.append(users)
                if len(letters) == LARGEST_LETTERS:
                    break
        crossed = sum(3 * len(users & texts) >= share * len(users) for users in letters)
        return crossed >= max(2, LETTERS_SHARE * len(letters))

    @cached_property
    def _shared_sentences(self) -> list[tuple[str, set[_Text]]]:
        """The long sentences that several texts have, commonest first, without paperwork."""
        users = defaultdict(set)
        for text in self.copies:
            for sentence in text.long_sentences:
                users[sentence].add(text)
        shared = [
            (sentence, texts)
            for sentence, texts in users.items()
            if len(texts) >= MIN_TEXTS and sentence_reading(sentence) != Reading.PAPERWORK
        ]
        return sorted(shared, key=lambda item: -len(item[1]))

    @staticmethod
    def _own(run: _Run) -> str:
        text, origin = run.uses[0]
        return " ".join(text.keys[slice(*run.span(origin))])


def find_boilerplate(comments: Counter[str], given: list[Passage]) -> list[Passage]:
    """The passages to cut, in order: those given, then those found in a sample of comments."""
    passages, found, parsed = list(given), given, lru_cache(maxsize=None)(_Text)
    while len(passages) < len(given) + MAX_PASSAGES:
        comments = _without(comments, found)
        sample = _Sample({parsed(text): copies for text, copies in comments.items()})
        found = sample.at_an_edge() or sample.further_in()
        if not any(passage.cut(text) != text for passage in found for text in comments):
            break
        passages += found
    # Subject lines that each writer worded afresh still share the rule's title.
    subjects = [match[0] for text in comments if (match := SUBJECT_LINE.search(text))]
    if len(subjects) >= max(MIN_TEXTS, COMMON_SHARE * len(comments)):
        example = " ".join(Counter(subjects).most_common(1)[0][0].split())
        passages.append(Passage(f"{example} (and other subject lines)", "anywhere", SUBJECT_LINE))
    return passages


def _without(comments: Counter[str], passages: list[Passage]) -> Counter[str]:
    rest: Counter[str] = Counter()
    for text, copies in comments.items():
        for passage in passages:
            text = passage.cut(text)
        if not is_empty(text) and not is_attachment_note(text):
            rest[text] += copies
    return rest
