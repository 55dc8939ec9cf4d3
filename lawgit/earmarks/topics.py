"""The spending subcommittee behind an earmark: from the headings, or else from its words."""

import math
import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from lawgit.earmarks.documents import Document
from lawgit.earmarks.linear import Features, Linear, fit, matrix
from lawgit.model.typography import single_spaced

Fields = tuple[str, str, str]

# Each subcommittee, and how the titles of its bills name it.
_TITLES = {
    "Agriculture": r"agriculture",
    "Commerce-Justice-Science": r"commerce,? (?:and )?justice|justice, and commerce",
    "Defense": r"department of defense|^defense$",
    "District of Columbia": r"district of columbia appropriations",
    "Energy-Water": r"energy and water",
    "Financial Services": r"financial services|general government",
    "Homeland Security": r"homeland security",
    "Interior-Environment": r"interior",
    "Labor-HHS-Education": r"labor, health",
    "Legislative Branch": r"legislative branch",
    "Military Construction-VA": r"military construction",
    "State-Foreign Operations": r"foreign operations",
    "Transportation-HUD": r"transportation",
    "VA-HUD": r"veterans affairs and housing",
}
_DIVISION = re.compile(r" *DIVISION [A-Z]{1,2} ?(?:--|—)")


def topic_named(title: str) -> str | None:
    title = single_spaced(title.lower())
    named = [t for t, pattern in _TITLES.items() if t.lower() == title or re.search(pattern, title)]
    return named[0] if len(named) == 1 else None


class StatedTopics:
    """The topic of each part of a document: its division's, or else its title's."""

    def __init__(self, document: Document) -> None:
        lines = document.lines
        self._starts = [
            at for at, line in enumerate(lines) if "DIVISION" in line and _DIVISION.match(line)
        ]
        title = re.match(
            r"(?i).*?appropriations?\b.{0,250}?\b(?:19|20)\d\d\b", document.title_page[:1200]
        )
        whole = topic_named(title[0]) if title else None
        if whole and document.stage == "committee":
            self._starts = []  # One subcommittee's bill, though its tables cite other acts.
        elif self._starts:
            whole = None  # An omnibus may keep the title of the bill that carried it.
        self._topics = [whole, *(topic_named(" ".join(lines[at : at + 2])) for at in self._starts)]

    def at(self, line: int) -> str | None:
        return self._topics[bisect(self._starts, line)]


def _features(fields: Fields) -> Features:
    names = set()
    for field in fields:
        words = re.findall(r"[a-z]+|[^\w\s]", field[:400].lower())
        names |= {*words, *(f"{word[:5]}~" for word in words)}
        names |= {f"{a} {b}" for a, b in pairwise(["^", *words, "$"]) if words}
    return dict.fromkeys(sorted(names), 1 / math.sqrt(len(names) or 1))


def guess_topics(model: Linear, projects: Sequence[Fields]) -> list[str]:
    margins = model.margins(matrix(map(_features, projects)))
    return [model.classes[best] for best in margins.argmax(axis=1)]


def train_topics(projects: Sequence[Fields], topics: Sequence[str]) -> Linear:
    from sklearn.svm import LinearSVC

    return fit("topics", LinearSVC(random_state=0), matrix(map(_features, projects)), topics)
