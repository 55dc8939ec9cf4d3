"""What a name can mean. A target's `name` is the one to print, and `resolve` takes it back.

Its `notices` say how the typed words were read, and what an answer about it rests on.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from lawgit.model.bills import AMENDMENTS, INCOMPLETE
from lawgit.model.codes import SectionId
from lawgit.model.credits import Origin
from lawgit.model.laws import LawId
from lawgit.model.parts import part_of
from lawgit.model.sections import Outline
from lawgit.rows import Notice
from lawgit.store.records import Bill, Edition, Observation, Span, Version
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

_NOT_THE_TEXT = {
    AMENDMENTS: "a list of page-and-line amendments, not the bill's text",
    INCOMPLETE: "only a part of the text: its source is cut short",
}
# Of the sections that a title had at an observation, those of a group.
Selection = Callable[[Observation, list[Entry]], list[Entry]]


class Act(NamedTuple):
    """A law, or the part of one that has a name of its own: some `levels`, or some `sections`."""

    law: LawId
    name: str = ""
    levels: tuple[str, ...] = ()
    sections: str = ""  # Like `1741 to 1781`.
    is_part: bool = False

    def __str__(self) -> str:
        return f"the {re.sub('^[Tt]he ', '', self.name)}" if self.name else str(self.law)


@dataclass(kw_only=True)
class CodeTarget:
    """Some of the Code at an edition. `observations` are those of the titles that it lies in."""

    name: str
    edition: Edition
    observations: dict[str, Observation]
    notices: list[str]
    heading: str = ""
    provision: str = ""
    # Where it was named by its Act: each section's place there.
    origins: Mapping[SectionId, Origin] = field(default_factory=dict)

    @property
    def observation(self) -> Observation:
        """That of its first title, which for most is the only one."""
        return next(iter(self.observations.values()))

    @property
    def fetched_as(self) -> str:
        """The name by which more editions of it are fetched."""
        part = part_of(self.observation.title)
        if part and len({key.partition("+")[0] for key in self.observations}) > 1:
            return f"{part.title} CFR"
        return str(part.whole) if part else f"title{self.observation.title}"

    def entries(self, repo: Repository) -> list[Entry]:
        """Its sections and stubs, in order."""
        return repo.entries(self.observation)

    def all_observations(self, repo: Repository) -> list[Observation]:
        """The official ones of its titles, in every edition."""
        return [seen for title in self.observations for seen in repo.observations(title)]

    def is_as_last_held(self, repo: Repository) -> bool:
        return all(repo.includes(self.edition, seen) for seen in self.all_observations(repo))


class TitleTarget(CodeTarget):
    pass


@dataclass(kw_only=True)
class PartsTarget(TitleTarget):
    """A part of the CFR, or a title: all its parts. `history` has their every observation."""

    history: list[Observation]

    def entries(self, repo: Repository) -> list[Entry]:
        return [entry for seen in self.observations.values() for entry in repo.entries(seen)]

    def all_observations(self, repo: Repository) -> list[Observation]:
        return self.history


@dataclass(kw_only=True)
class SectionTarget(CodeTarget):
    """`spans` has two items where two sections share the number."""

    id: SectionId  # Not its span's number, if it is one of a group of stubs.
    spans: list[Span]

    def entries(self, repo: Repository) -> list[Entry]:
        return [span.entry for span in self.spans]


@dataclass(kw_only=True)
class GroupTarget(CodeTarget):
    """A chapter or other level, a range of sections, or an Act as amended."""

    members: list[Entry]
    select: Selection

    def entries(self, repo: Repository) -> list[Entry]:
        return self.members


class BillTarget(NamedTuple):
    """`name` is the law's where a law was asked for. `section` is the path that was typed."""

    name: str
    bill: Bill
    version: Version
    section: str | None = None
    edition: Edition | None = None  # If one was asked for.
    is_versioned: bool = False  # Whether the version was.
    act: Act | None = None  # If a law was.
    notices: list[str] = []  # noqa: RUF012
    outline: Outline | None = None  # If a file was, whose text is not stored.

    @property
    def caveat(self) -> str | None:
        """Why this version is not the bill's whole text, if it is not."""
        reason = _NOT_THE_TEXT.get(self.version.kind)
        return reason and f"{self.name}@{self.version.code} is {reason}"

    @property
    def warnings(self) -> list[str]:
        """For an answer about its words, which no edition of the Code bears on."""
        notices = [
            n for n in self.notices if not (isinstance(n, Notice) and n.kind == "superseded")
        ]
        return [*notices, self.caveat] if self.caveat else notices


class LawTarget(NamedTuple):
    """A law whose text is not held. The Code's credits may still tell what it touched."""

    name: str
    act: Act
    edition: Edition | None
    notices: list[str]


Target = CodeTarget | BillTarget | LawTarget


def name_notices(target: Target) -> list[str]:
    """Only those on how the name was read, for an answer that states its own basis."""
    return [
        n
        for n in target.notices
        if isinstance(n, Notice) and n.kind in ("name", "estimate", "superseded")
    ]
