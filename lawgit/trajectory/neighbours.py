"""A second look for a section, beside the places where its neighbours were found.

The search goes by distinctive phrases, and a short section may have hardly any: "Subject to valid
existing rights, Elm Bay is withdrawn from all forms of entry". Where the sections around it went
into another text, a passage there that has its wording and its rare words is the same section.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from lawgit.store.bill_sections import Place
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.headings import are_alike, heading_words
from lawgit.trajectory.judge import Verdict, judge_within
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.stretches import Likeness, closest_stretch

REACH = 3  # Sections on either side that count as neighbours.
TELLING_HEADING = 3  # Content words. "Definitions" tells nothing of which section it is.
MANY_SECTIONS = 10  # In a version that holds so many, a section may have moved far.
FEW_RARE_WORDS = 10  # Boilerplate with no more must have them all: they may be a short title.

# The more that its setting vouches for a passage, the less alike it needs to be.
ANYWHERE = Likeness(0.8, 0.75)
AMONG_NEIGHBOURS = Likeness(0.7, 0.75)
ALL_BUT_VERBATIM_AMONG_NEIGHBOURS = Likeness(0.95, 0)
UNDER_ITS_HEADING = Likeness(0.55, 0.55)

_STEPS = range(-REACH, REACH + 1)
_Landings = dict[int, Occurrence]  # In one version, by the positions of the traced sections.
_Heading = frozenset[int]


class Neighbours:
    def __init__(self, bill_texts: BillTexts) -> None:
        self._passage, self._places = bill_texts.passage, bill_texts.places
        self._by_heading = lru_cache(maxsize=1 << 8)(self._index_headings)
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
            positions = wanted_in(version) - landings.keys()
            if len(landings) < MANY_SECTIONS:
                positions &= {position + step for position in landings for step in _STEPS}
            for position in sorted(positions):
                if best := self._best(places[position], version.place.tree, landings):
                    yield position, version._replace(place=best[0], verdict=best[1], firm=False)

    def _best(self, place: Place, tree: str, landings: _Landings) -> tuple[Place, Verdict] | None:
        neighbours = {s: seen for s in _STEPS if (seen := landings.get(place.position + s))}
        others = self._places(tree)
        judged = [
            (others[position], self._judge(place, others[position], len(neighbours) > 1))
            for position in _likely_positions(neighbours)
            if 0 <= position < len(others)
        ]
        if len(landings) >= MANY_SECTIONS:
            namesakes = self._by_heading(tree).get(heading_words(place.heading), [])
            if len(namesakes) == 1:
                judged.append((namesakes[0], self._judge(place, namesakes[0], True)))
        matches = [(other, verdict) for other, verdict in judged if verdict]
        return max(matches, key=lambda match: match[1].share, default=None)

    def _judge(self, place: Place, other: Place, is_vouched_for: bool) -> Verdict | None:
        a, b = self._passage(place.text), self._passage(other.text)
        if not (stretch := self._closest(a, b)):
            return None
        if a.is_boilerplate and len(a.rare_words) <= FEW_RARE_WORDS:
            enough = [ANYWHERE._replace(rare_words=1)]
        elif a.is_boilerplate or not is_vouched_for:
            enough = [ANYWHERE]
        elif are_alike(place.heading, other.heading):
            enough = [UNDER_ITS_HEADING]
        else:
            enough = [AMONG_NEIGHBOURS]
        if is_vouched_for:
            enough.append(ALL_BUT_VERBATIM_AMONG_NEIGHBOURS)
        is_held = any(map(stretch.likeness.reaches, enough))
        return judge_within(a, b, stretch.words) if is_held else None

    def _index_headings(self, tree: str) -> dict[_Heading, list[Place]]:
        places = defaultdict(list)
        for place in self._places(tree):
            if len(heading := heading_words(place.heading)) >= TELLING_HEADING:
                places[heading].append(place)
        return places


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
