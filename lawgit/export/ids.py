"""An id for each section that lasts through renumbering and transfers."""

import re

from lawgit.analysis.graph import Graph
from lawgit.model.codes import SectionId
from lawgit.past.lives import Life, Lives
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry


class LastingIds:
    """Of one code. A title's are worked out when the first is asked for."""

    def __init__(self, repo: Repository) -> None:
        self._lives = Lives(repo)
        self._titles: dict[str, dict[tuple[str, str], list[tuple[int, str]]]] = {}

    def of(self, entry: Entry, edition: Edition) -> str:
        return self._of(entry.title, entry.number, entry.blob, edition)

    def of_node(self, graph: Graph, section: SectionId) -> str | None:
        if not graph.is_live(section):
            return None
        node = graph.nodes[section]
        return self._of(node.title, node.number, node.blobs.split()[0], graph.edition)

    def _of(self, title: str, number: str, blob: str, edition: Edition) -> str:
        """A text that went and came back may have had two lives: it is the one then begun."""
        if title not in self._titles:
            self._titles[title] = self._read(title)
        lives = sorted(self._titles[title][number, blob])
        return next(
            (name for first, name in reversed(lives) if first <= edition.place), lives[0][1]
        )

    def _read(self, title: str) -> dict[tuple[str, str], list[tuple[int, str]]]:
        found: dict[tuple[str, str], list[tuple[int, str]]] = {}
        for life in self._lives.of_title(title):
            for entry, first, _ in life.sightings:
                if entry.title == title:
                    found.setdefault((entry.number, entry.blob), []).append(
                        (first.place, _id(life))
                    )
        return found


def _id(life: Life) -> str:
    """The second of two sections with one number is marked as its file is: `~2`."""
    entry, first, _ = life.sightings[0]
    return f"{entry.id}{''.join(re.findall(r'~[0-9]+', entry.file))}@{first.label}"
