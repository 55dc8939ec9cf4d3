"""A second look for a section, beside the places where its neighbours were found.

The search goes by distinctive phrases, and a short section may have hardly any: "Subject to valid
existing rights, Elm Bay is withdrawn from all forms of entry". Where the sections around it went
into another text, a passage there that has its wording and its rare words is the same section.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from lawgit.store.bill_sections import Place
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.hashing import Codes, distinct, packed, unpacked
from lawgit.trajectory.headings import are_alike, heading_words, telling_words
from lawgit.trajectory.judge import Verdict, judge_within
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.stretches import FEW_WORDS, Likeness, closest_stretch, greatest_likeness
from lawgit.trajectory.wording import FORMULA, owners

REACH = 3  # Sections on either side that count as neighbours.
MANY_SECTIONS = 5  # In a version that holds so many, a section may have moved far.
RARE_IN_SECTIONS = 5  # It is then looked for by a word that no more sections there have.
RARE_WORD_CANDIDATES = 3
FEW_RARE_WORDS = 10  # Boilerplate with no more must have them all: they may be a short title.

# The more that its setting vouches for a passage, the less alike it needs to be.
SHORT, SHORT_AMONG_NEIGHBOURS = Likeness(0.8, 0.75), Likeness(0.7, 0.75)
LONG, LONG_AMONG_NEIGHBOURS = Likeness(0.65, 0.75), Likeness(0.6, 0.7)
ALL_BUT_VERBATIM = Likeness(0.95, 0)
UNDER_ITS_HEADING = Likeness(0.55, 0.55)

_STEPS = range(-REACH, REACH + 1)
_Landings = dict[int, Occurrence]  # In one version, by the positions of the traced sections.
_Candidate = tuple[Place, bool]  # With whether its setting vouches for it.


class Neighbours:
    def __init__(self, bill_texts: BillTexts) -> None:
        self._passage, self._places = bill_texts.passage, bill_texts.places
        self._wordings = bill_texts.index.wordings
        self._telling: dict[str, frozenset[int]] = {}  # By heading.
        self._by_heading = lru_cache(maxsize=1 << 8)(self._index_headings)
        self._by_word = lru_cache(maxsize=1 << 6)(self._index_words)
        self._boilerplate = lru_cache(maxsize=1 << 8)(self._find_boilerplate)
        self._closest = lru_cache(maxsize=1 << 14)(closest_stretch)

    def find(
        self,
        places: list[Place],
        found: list[list[Occurrence]],
        wanted_in: Callable[[Occurrence], set[int]],
    ) -> Iterator[tuple[int, Occurrence]]:
        """More occurrences than were `found` of a version's sections, each with its position.

        `wanted_in` gives the positions of the sections to look for in an occurrence's version.
        """
        for landings in _by_version(found):
            version = next(iter(landings.values()))
            took_many = len(landings) >= MANY_SECTIONS
            positions = wanted_in(version) - landings.keys()
            if not took_many:
                positions &= {position + step for position in landings for step in _STEPS}
            for position in sorted(positions):
                place = places[position]
                candidates = self._beside(place, landings)
                if took_many:
                    candidates += self._further_off(place, version)
                matches = [
                    version._replace(place=other, verdict=verdict, firm=False)
                    for other, is_vouched_for in candidates
                    if (verdict := self._judge(place, other, is_vouched_for))
                ]
                if matches:
                    yield position, max(matches, key=lambda match: match.verdict.share)

    def _beside(self, place: Place, landings: _Landings) -> list[_Candidate]:
        neighbours = {s: seen for s in _STEPS if (seen := landings.get(place.position + s))}
        others = self._places(next(iter(landings.values())).place.tree)
        positions = (n for n in _likely_positions(neighbours) if 0 <= n < len(others))
        return [(others[position], len(neighbours) > 1) for position in positions]

    def _further_off(self, place: Place, version: Occurrence) -> list[_Candidate]:
        """The one section with its heading; in a law, those with its rare words; boilerplate."""
        tree = version.place.tree
        namesakes = self._by_heading(tree).get(heading_words(place.heading), [])
        others = self._with_rare_words(place, tree) if version.is_in_law else []
        if self._passage(place.text).is_boilerplate:
            others = others + self._boilerplate(tree)
        candidates = [(other, False) for other in others]
        return [(namesakes[0], True), *candidates] if len(namesakes) == 1 else candidates

    def _with_rare_words(self, place: Place, tree: str) -> list[Place]:
        """The sections of a version that have most of those rare words that are rare there too."""
        words, positions = self._by_word(tree)
        rare = self._passage(place.text).rare_words
        spans = zip(words.searchsorted(rare), words.searchsorted(rare, side="right"), strict=True)
        votes = Counter(
            n for a, b in spans if b - a <= RARE_IN_SECTIONS for n in positions[a:b].tolist()
        )
        return [self._places(tree)[n] for n, _ in votes.most_common(RARE_WORD_CANDIDATES)]

    def _judge(self, place: Place, other: Place, is_vouched_for: bool) -> Verdict | None:
        a, b = self._passage(place.text), self._passage(other.text)
        if a.is_boilerplate and len(a.rare_words) <= FEW_RARE_WORDS:
            enough = [SHORT._replace(rare_words=1)]
        elif is_vouched_for and are_alike(place.heading, other.heading):
            enough = [UNDER_ITS_HEADING]
        elif a.is_boilerplate or len(a) < FEW_WORDS:
            enough = [SHORT_AMONG_NEIGHBOURS if is_vouched_for else SHORT]
        else:
            enough = [LONG_AMONG_NEIGHBOURS if is_vouched_for else LONG]
        if is_vouched_for or (a.is_boilerplate and b.is_boilerplate):
            enough.append(ALL_BUT_VERBATIM)
        if not any(map(greatest_likeness(a, b).reaches, enough)):
            return None
        stretch = self._closest(a, b)
        if not stretch or not any(map(stretch.likeness.reaches, enough)):
            return None
        return judge_within(a, b, stretch.words)

    def _index_headings(self, tree: str) -> dict[frozenset[int], list[Place]]:
        places, namesakes = self._places(tree), defaultdict(list)
        new = list({place.heading for place in places} - self._telling.keys())
        self._telling.update(zip(new, telling_words(new), strict=True))
        for place in places:
            if words := self._telling[place.heading]:
                namesakes[words].append(place)
        return namesakes

    def _index_words(self, tree: str) -> tuple[Codes, Codes]:
        """The words of each section of a version, sorted, and the positions of their sections."""
        wordings = self._wordings([place.text for place in self._places(tree)])
        words = np.frombuffer(b"".join(wordings), np.uint32) & ~FORMULA
        return unpacked(distinct(packed(words, owners(wordings))))

    def _find_boilerplate(self, tree: str) -> list[Place]:
        return [place for place in self._places(tree) if self._passage(place.text).is_boilerplate]


def _by_version(found: list[list[Occurrence]]) -> list[_Landings]:
    """For each version that holds some sections, where it holds each most fully."""
    landings: dict[tuple[str, int], _Landings] = defaultdict(dict)
    for position, occurrences in enumerate(found):
        for seen in sorted(occurrences, key=lambda s: s.verdict.share):
            if seen.verdict.holds_most:
                landings[seen.bill.name, seen.order][position] = seen
    return list(landings.values())


def _likely_positions(neighbours: dict[int, Occurrence]) -> list[int]:
    """From where each neighbour stands to one past where it implies that the section does."""
    positions: set[int] = set()
    for step, neighbour in neighbours.items():
        there = neighbour.place.position
        first, last = (there - step - 1, there) if step > 0 else (there, there - step + 1)
        positions.update(range(first, last + 1))
    return sorted(positions)
