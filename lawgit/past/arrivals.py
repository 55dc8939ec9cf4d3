"""The law that first brought a term into some sections."""

import re
from functools import cache
from typing import NamedTuple

from lawgit.model.codes import USC, SectionId
from lawgit.model.enactments import Enactment, first_enacted
from lawgit.model.textform import heading_and_body, under_heading
from lawgit.past.lives import Life, Sighting
from lawgit.past.revisions import Revision, Transition, transitions
from lawgit.store.repository import Repository
from lawgit.text.notes.tree import PastLine

_OLDER_LAW = "Prior Provisions|Historical and Revision Notes"


class Arrival(NamedTuple):
    """A term was in a section by `date`. If the trail `is_cold`, it may have been there before."""

    date: str
    enactment: Enactment | None
    section: SectionId
    is_cold: bool

    @property
    def order(self) -> tuple[object, ...]:
        return self.date, self.enactment.order if self.enactment else ("~", 0), self.section.order


def first_arrival(repo: Repository, lives: list[Life], pattern: re.Pattern[str]) -> Arrival | None:
    """Sections are tried oldest first, and only while one could be older than the best so far."""
    found: list[Arrival] = []
    for born, life in sorted(((_birthday(life), life) for life in lives), key=lambda pair: pair[0]):
        if found and born > min(each.date for each in found):
            break
        found += filter(None, [_arrival(repo, life, pattern)])
    first = min(found, key=lambda each: each.order, default=None)
    # A trail that went cold later may still lead further back than this.
    return first and first._replace(is_cold=any(each.is_cold for each in found))


def _text(repo: Repository, sighting: Sighting) -> str:
    return heading_and_body(repo.read(sighting.entry.blob))


def _birthday(life: Life) -> str:
    return first_enacted(life.sightings[0].entry.credit)


def _arrival(repo: Repository, life: Life, pattern: re.Pattern[str]) -> Arrival | None:
    entry = life.sightings[0].entry
    notes = repo.notes(entry)
    recalled = [
        line
        for line in "".join(under_heading(notes, "Amendments?")).split("\n")
        if pattern.search(line)
    ]
    found: Arrival | None = None
    has = _Holder(pattern)
    # What came after the oldest edition that has it cannot have brought it.
    having = (each for each in life.sightings if pattern.search(_text(repo, each)))
    life = life.until(next(having, life.sightings[-1]).first)
    for step in transitions(repo, life, is_thorough=False):
        if has.surely(step.after) and not has.surely(step.before):
            found = _brought_by(step, has, notes)
        if (
            found
            and not recalled
            and step.after.sighting == life.sightings[0]
            and not has.surely(step.before)
        ):
            break
    if found is None and pattern.search(_text(repo, life.sightings[0])) and not _birthday(life):
        return Arrival(life.sightings[0].first.date, None, entry.id, True)
    return found


def _brought_by(step: Transition, has: "_Holder", notes: str) -> Arrival:
    enactment, before = step.enactment, step.before
    if before is None:
        codified = USC.enacted_titles.get(step.after.id.title, 0)
        is_restated = bool(enactment and enactment.date[:4] <= str(codified))
        is_cold = is_restated or bool(under_heading(notes, _OLDER_LAW))
    else:
        is_cold = not enactment or has.maybe(before)
    date = enactment.date if enactment else step.after.sighting.first.date
    return Arrival(date, enactment, step.after.id, is_cold)


class _Holder:
    """Whether revisions have a term. They share most lines, and each is searched once."""

    def __init__(self, pattern: re.Pattern[str]) -> None:
        self._has = cache(lambda text: bool(pattern.search(text)))

    def surely(self, revision: Revision | None) -> bool:
        lines = revision.lines if revision else ()
        return any(self._has(line.text) and not self._is_doubted(line) for line in lines)

    def maybe(self, revision: Revision) -> bool:
        return any(
            line.doubts and (line.is_unknown or self._has(line.text) or line.depth < 0)
            for line in revision.lines
        )

    def _is_doubted(self, line: PastLine) -> bool:
        """A note that quotes other words, and not the term, did not bring it."""
        is_in_heading = line.doubts and (line.depth < 0 or not self._has(line.provision.text))
        if is_in_heading and any(note.is_on_heading for note in line.doubts):
            return True
        notes = (note for note in line.doubts if not note.is_on_heading)
        return any(self._has(note.text) or "“" not in note.words for note in notes)
