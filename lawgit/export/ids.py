"""An id for each section that lasts through renumbering and transfers."""

import re
from collections import defaultdict
from functools import cache

from lawgit.analysis.graph import Graph
from lawgit.model.codes import SectionId
from lawgit.past.lives import Life, Lives
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

# By a section's number and text: its file, the place of the edition that brought it, and its id.
_Known = dict[tuple[str, str], list[tuple[str, int, str]]]


class LastingIds:
    """Of one code. A title's are worked out when the first is asked for."""

    def __init__(self, repo: Repository) -> None:
        lives = Lives(repo)
        self._lives = cache(lambda title: set(lives.of_title(title)))
        self._known = cache(self._read)

    def of(self, entry: Entry, edition: Edition) -> str:
        known = self._known(entry.title)[entry.number, entry.blob]
        return _latest([each for each in known if each[0] == entry.file], edition)

    def of_node(self, graph: Graph, section: SectionId) -> str | None:
        if not graph.is_live(section):
            return None
        node = graph.nodes[section]
        return _latest(self._known(node.title)[node.number, node.blobs.split()[0]], graph.edition)

    def _read(self, title: str) -> _Known:
        known: _Known = defaultdict(list)
        for life in self._lives(title):
            lasting = self._id(life, title)
            for entry, first, _ in (each for each in life.sightings if each.entry.title == title):
                known[entry.number, entry.blob].append((entry.file, first.place, lasting))
        return known

    def _id(self, life: Life, title: str) -> str:
        """The second of two sections with one number is marked as its file is: `~2`."""
        entry, first, _ = life.sightings[0]
        if life not in self._lives(entry.title):  # It was copied, and the other copy has the id.
            entry, first, _ = next(each for each in life.sightings if each.entry.title == title)
        return f"{entry.id}{''.join(re.findall(r'~[0-9]+', entry.file))}@{first.label}"


def _latest(known: list[tuple[str, int, str]], edition: Edition) -> str:
    """A text that went and came back may have had two lives: it is the one then begun."""
    begun = [each for each in known if each[1] <= edition.place] or known
    return max(begun, key=lambda each: (each[1], each[2]))[2]
