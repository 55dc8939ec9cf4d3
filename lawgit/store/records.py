"""What a repository hands to the code that asks it questions."""

from typing import NamedTuple

from lawgit.model.bills import LAW, TEXT, Vote
from lawgit.model.counts import Counts
from lawgit.model.laws import stored_id
from lawgit.text.pairing import Entry


class Edition(NamedTuple):
    """A draft has the place and date of its `base`."""

    label: str
    place: int
    date: str
    estimated: bool
    commit: str
    base: str | None
    label_estimated: bool


class Observation(NamedTuple):
    """A title as one edition showed it, and how it differs from the one before. Ended: no tree."""

    draft: str  # Its label; empty for an official edition.
    title: str
    seq: int
    edition: str
    tree: str
    heading: str
    format: str
    year: int
    sections: int
    words: int
    conditionals: int
    added: int
    removed: int
    changed: int
    moved: int
    laws: str
    shrank: bool
    reader: int
    day: str = ""  # Of a part of the CFR, whose titles are revised on different days.
    has_levels: bool = False


class Span(NamedTuple):
    """A section's content over its title's observations from `first` up to, but not in, `end`."""

    entry: Entry
    first: int
    end: int
    lineage: str
    event: str

    def is_in(self, observation: Observation) -> bool:
        return self.first <= observation.seq < self.end


class Version(NamedTuple):
    code: str
    date: str
    estimated: bool
    kind: str
    format: str
    commit: str
    tree: str
    reader: int
    sections: int
    counts: Counts


class Bill(NamedTuple):
    """A bill and the law that it became, if any. `name` is the law's where its bill is unknown."""

    name: str
    law: str | None
    title: str
    sponsor: str
    enacted: str | None  # The date.
    has_status: bool  # Whether its metadata, which has the votes, is held.
    votes: tuple[Vote, ...]
    versions: tuple[Version, ...]  # Oldest first.

    @property
    def congress(self) -> int:
        return stored_id(self.name).congress

    @property
    def latest_text(self) -> Version | None:
        return next((version for version in reversed(self.versions) if version.kind == TEXT), None)

    @property
    def enacted_text(self) -> Version | None:
        final = (
            v
            for v in reversed(self.versions)
            if self.law and v.code in (LAW, "enr") and v.kind == TEXT
        )
        return next(final, None)


class Congress(NamedTuple):
    """What is held of it with text. `tree` changes whenever one of its bills does."""

    number: int
    tree: str
    bills: int
    versions: int
    laws: int
    first_date: str | None
    last_date: str | None
    older_reader: int  # Versions that were stored before a correction of the readers.
    law_state: str
