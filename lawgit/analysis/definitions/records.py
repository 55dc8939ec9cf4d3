"""A definition as it is cached."""

import json
from typing import NamedTuple

from lawgit.model.codes import SectionId
from lawgit.model.numbering import natural_order


class Gloss(NamedTuple):
    """A definition in its edition. `applies_to`, `runs` and `sources` are JSON.

    `levels_from` is set where its reach rests on levels that another edition gave.
    """

    key: str
    term: str
    kind: str
    title: str
    number: str
    provision: str
    scope: str
    text: str
    observed: str
    applies_to: str
    runs: str
    size: int
    inferred: bool
    levels_from: str | None
    sources: str
    source_key: str

    def depth_in(self, section: SectionId, provision: str) -> int | None:
        """If it holds anywhere in a provision, how many labels name the place where it does."""
        paths = self.paths_in(section)
        near = (path for path in paths if path.startswith(provision) or provision.startswith(path))
        return max((path.count("(") for path in near), default=None)

    def paths_in(self, section: SectionId) -> list[str]:
        """The provisions of a section in which it holds. The empty path is all of it."""
        order = natural_order(section.number)
        return [
            path
            for title, first, last, path in json.loads(self.runs)
            if title == section.title
            and (not first or natural_order(first) <= order <= natural_order(last))
        ]


class Source(NamedTuple):
    """What a definition by reference cites, at an `edition` of that section's code."""

    title: str
    number: str
    code: str
    path: str
    status: str
    edition: str

    @property
    def id(self) -> SectionId:
        return SectionId(self.title, self.number, self.code)
