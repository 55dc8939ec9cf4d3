"""Runs of words that several texts share, spelled as they were written."""

import copy
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from lawgit.reuse.clerical import ends_sentence
from lawgit.reuse.cutting import BLANK, Passage, Place

EDGE_CHARACTERS = 2500  # Of a long text, this much of each end is looked at.
LONG_SENTENCE_WORDS = 8
# A blank has up to this many pieces, and after it this share of the texts agree on three more.
BLANK_PIECES, RESUMING_SHARE = 6, 0.9


class Text:
    """A text as pieces: each a word with its punctuation and the space after it."""

    def __init__(self, text: str) -> None:
        if len(text) > 2 * EDGE_CHARACTERS:
            text = f"{text[:EDGE_CHARACTERS]}\n\n{text[-EDGE_CHARACTERS:]}"
        self.pieces = re.findall(r"\S+\s*", re.sub(r"(?<=[.!?])(?=[A-Z][a-z])", " ", text))
        self.source = self
        self.keys = list(map(_key, self.pieces))
        self.starts = [0] + [
            place
            for place, (piece, following) in enumerate(pairwise(self.pieces), 1)
            if not piece[-2:-1].isalpha() or piece[-1] != " "  # Most words need no closer look.
            if ends_sentence(piece, following)
        ]

    def blanked(self, start: int, end: int) -> "Text":
        """A copy in which some pieces are one blank."""
        other = copy.copy(self)
        other.pieces = [*self.pieces[:start], f"{BLANK} ", *self.pieces[end:]]
        other.keys = [*self.keys[:start], BLANK, *self.keys[end:]]
        other.starts = [at for at in self.starts if at <= start]
        other.starts += [at - (end - start - 1) for at in self.starts if at >= end]
        return other

    def sentences(self, start: int, end: int) -> list[str]:
        cuts = [start, *(place for place in self.starts if start < place < end), end]
        return ["".join(self.pieces[first:last]) for first, last in pairwise(cuts)]

    @cached_property
    def long_sentences(self) -> list[str]:
        spans = pairwise([*self.starts, len(self.keys)])
        return [" ".join(self.keys[a:b]) for a, b in spans if b - a >= LONG_SENTENCE_WORDS]


@lru_cache(maxsize=1 << 15)
def _key(piece: str) -> str:
    return re.sub(r"\d+", "0", " ".join(re.findall(r"\w+", piece.lower()))) or piece.strip()


class Run(NamedTuple):
    """The `length` pieces that some texts share, from a place in each, forward or backward."""

    uses: list[tuple[Text, int]]
    length: int
    place: Place

    def span(self, origin: int) -> tuple[int, int]:
        start = origin - self.length if self.place == "end" else origin
        return start, start + self.length

    def longer(self) -> list["Run"]:
        """The runs that go on by one piece, commonest first."""
        groups = defaultdict(list)
        step = -self.length - 1 if self.place == "end" else self.length
        for use in self.uses:
            text, origin = use
            if 0 <= origin + step < len(text.keys):
                groups[text.keys[origin + step]].append(use)
        ranked = sorted(groups.values(), key=len, reverse=True)
        return [Run(uses, self.length + 1, self.place) for uses in ranked]

    def past_a_blank(self) -> "Run | None":
        """The run that goes on after a few words which differ, if nearly all its texts do."""
        step = -1 if self.place == "end" else 1
        resuming: dict[tuple[str, ...], dict[int, int]] = defaultdict(dict)  # The gap, by use.
        for use, (text, stop) in enumerate(self._stops()):
            size = BLANK_PIECES + 3
            ahead = (
                text.keys[stop : stop + size] if step > 0 else text.keys[:stop][: -size - 1 : -1]
            )
            for gap in range(1, len(ahead) - 2):
                resuming[tuple(ahead[gap : gap + 3])].setdefault(use, gap)
        shared = [g for g in resuming.values() if len(g) >= RESUMING_SHARE * len(self.uses)]
        if not shared:
            return None
        stops, uses = list(self._stops()), []
        for use, gap in min(shared, key=lambda gaps: sum(gaps.values()) / len(gaps)).items():
            text, stop = stops[use]
            text = text.blanked(*sorted((stop, stop + step * gap)))
            uses.append((text, len(text.keys) if step < 0 else self.uses[use][1]))
        return Run(uses, self.length + 1, self.place)

    def texts(self) -> set[Text]:
        return {text.source for text, _ in self.uses}

    def sentences(self) -> list[str]:
        text, origin = self.uses[0]
        return text.sentences(*self.span(origin))

    def words(self) -> int:
        return len(re.findall(r"\w+", "".join(self.sentences())))

    def passage(self) -> Passage:
        spellings = ("".join(text.pieces[slice(*self.span(at))]) for text, at in self.uses)
        return Passage.of(Counter(map(str.strip, spellings)).most_common(1)[0][0], self.place)

    def wording(self) -> str:
        text, origin = self.uses[0]
        return " ".join(text.keys[slice(*self.span(origin))])

    def is_personal(self) -> bool:
        return bool(re.search(r"\b(?:i|me)\b", self.wording()))

    def stops_at_sentence(self) -> bool:
        """Whether a third of its texts start a sentence or a line where the run stops."""
        count = sum(stop in text.starts or stop == len(text.pieces) for text, stop in self._stops())
        return 3 * count >= len(self.uses)

    def stops_cleanly(self) -> bool:
        """Whether half of them do, or show a capital letter there, as where a footer is run in."""
        count = 0
        for text, stop in self._stops():
            if 0 < stop < len(text.pieces) and "\n" not in text.pieces[stop - 1]:
                before, after = text.pieces[stop - 1 : stop + 1]
                is_midway = self.place == "end" and bool(re.fullmatch(r"[a-z]+,? ", before))
                count += stop in text.starts or not (after[0].islower() or is_midway)
            else:
                count += 1
        return 2 * count >= len(self.uses)

    def _stops(self) -> Iterator[tuple[Text, int]]:
        return ((text, self.span(origin)[self.place != "end"]) for text, origin in self.uses)
