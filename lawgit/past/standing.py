"""One section as it stood at a moment."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.counts import Counts, count, count_words, digest, plain_words
from lawgit.model.dates import written_dates
from lawgit.model.enactments import credit_through, enactments
from lawgit.model.sections import Section
from lawgit.model.textform import format_section, parse_section, under_heading
from lawgit.names.moments import Moment
from lawgit.past.bases import OBSERVED, PARTIAL, REBUILT, WHOLE, Doubt
from lawgit.past.lives import Life, Sighting, gained
from lawgit.rows import abridged
from lawgit.store.repository import Repository
from lawgit.text.notes.reading import pending_laws
from lawgit.text.pairing import Entry
from lawgit.text.provisions import provision_indexes

if TYPE_CHECKING:
    from lawgit.past.revisions import Revision


class Standing(NamedTuple):
    """`entry` is the index's where the text was `observed`; else it describes `text`.

    `edition` is the one that holds the text, or that it was rebuilt from.
    """

    entry: Entry
    edition: str
    basis: str = OBSERVED
    text: str = ""
    doubts: tuple[Doubt, ...] = ()

    @property
    def through(self) -> str | None:
        """The last law in it."""
        return next((str(e.law) for e in reversed(enactments(self.entry.credit)) if e.law), None)

    def section(self, repo: Repository, notes: bool = False) -> Section:
        if not self.text:
            return repo.section(self.entry, notes)
        return parse_section(self.text, repo.notes(self.entry) if notes else "")

    def counts(self, repo: Repository) -> Counts:
        if not self.text:
            return repo.counts(self.entry)
        section = self.section(repo)
        return count(f"{section.heading}\n{section.text}")

    def require(self, repo: Repository, provision: str) -> None:
        """A provision that would lie inside one whose words are lost is unknown, not absent."""
        if not (provision and self.text):
            return
        name, section = f"{self.entry.id}{provision}", self.section(repo)
        try:
            provision_indexes(section, provision, name)
        except UnknownName:
            outer = (
                d for d in self.doubts if provision.startswith(d.provision) or d.provision == "text"
            )
            if doubt := next(outer, None):
                said = f"The note says: {abridged(doubt.reason)}"
                raise UnknownName(
                    f"no note or edition held has {name} as it was then. {said}"
                ) from None
            raise UnknownName(f"there was no {name} then. Try the whole section.") from None

    def doubts_in(self, provision: str) -> tuple[Doubt, ...]:
        return tuple(d for d in self.doubts if d.provision.startswith((provision, WHOLE)))

    def basis_of(self, provision: str) -> str:
        """Doubt is local: a provision is not spoiled by one on another."""
        return REBUILT if self.basis == PARTIAL and not self.doubts_in(provision) else self.basis


def nearest_sighting(life: Life, moment: Moment) -> int:
    """The one that was in force, or a later one if only that has every law of the moment."""
    sightings = life.sightings
    for index in reversed(range(1, len(sightings))):
        later = sightings[index]
        if later.first.date <= moment.date or any(
            map(moment.includes, gained(sightings[index - 1], later))
        ):
            return index
    return 0


def is_unchanged(life: Life, moment: Moment) -> bool:
    """Whether there is nothing to rebuild: an edition holds the text, or it was not yet enacted."""
    laws = enactments(life.sightings[nearest_sighting(life, moment)].entry.credit)
    return all(map(moment.includes, laws)) or not moment.includes(laws[0])


def standing(moment: Moment, repo: Repository, life: Life) -> Standing | None:
    """None if it was not yet enacted, or gone."""
    index = nearest_sighting(life, moment)
    if _is_held_back(repo, life.sightings[index : index + 2], moment):
        index += 1
    sighting = life.sightings[index]
    laws = enactments(sighting.entry.credit)
    is_seen = sighting.first.date <= moment.date
    if _is_gone(life, moment) or (
        laws and not moment.includes(laws[0]) and (moment.law or not is_seen)
    ):
        return None
    found = Standing(sighting.entry, _edition_at(repo, sighting, moment))
    if laws and moment.includes(laws[0]):
        is_amended = not all(map(moment.includes, laws))
        if is_amended or (not index and not is_seen and _last_noted(repo, sighting) > moment.date):
            found = _rebuilt(repo, life.sightings[: index + 1], moment) or found
    if not laws and (not is_seen or _is_amended_by_order(life.sightings[index:], moment)):
        return _doubting(found, "No law is credited with it, so no note says how it read then.")
    reason = unseen_end(repo, life, moment.date)
    return _doubting(found, reason) if reason else found


def _is_held_back(repo: Repository, pair: tuple[Sighting, ...], moment: Moment) -> bool:
    """Whether a sighting lacks the words of a law that it credits, and the next one has them."""
    if (
        len(pair) < 2
        or moment.date <= pair[0].last.date
        or pair[0].entry.digest == pair[1].entry.digest
    ):
        return False
    return bool(pending_laws(repo.notes(pair[0].entry)) - pending_laws(repo.notes(pair[1].entry)))


def _last_noted(repo: Repository, sighting: Sighting) -> str:
    """The year of the newest amendment note. The credit may not have it."""
    amendments = "".join(under_heading(repo.notes(sighting.entry), "Amendments?"))
    return max(re.findall(r"(?m)^ +(\d{4})—", amendments), default="")


def _is_amended_by_order(sightings: tuple[Sighting, ...], moment: Moment) -> bool:
    """A rule of court has only dates in its credit."""
    dates = written_dates(sightings[-1].entry.credit)
    return any(sightings[0].last.date < date <= moment.date for date in dates)


def _edition_at(repo: Repository, sighting: Sighting, moment: Moment) -> str:
    """Of those that hold a sighting, the one in force, or else the nearest."""
    if not sighting.first.date <= moment.date < sighting.last.date:
        return (sighting.first if moment.date < sighting.first.date else sighting.last).label
    seen = (repo.editions[each.edition] for each in repo.observations(sighting.entry.title))
    return [edition.label for edition in seen if edition.date <= moment.date][-1]


def _is_gone(life: Life, moment: Moment) -> bool:
    if not life.gone_by or moment.date < life.sightings[-1].last.date:
        return False
    repeals = enactments(life.stub.heading) if life.stub else []
    return life.gone_by.date <= moment.date or any(map(moment.includes, repeals))


def unseen_end(repo: Repository, life: Life, day: str) -> str:
    """Why the last text seen of a section that is gone may not have lasted to a day."""
    last = life.sightings[-1].last
    if not life.gone_by or day <= last.date:
        return ""
    if not life.stub or not enactments(life.stub.heading):
        between = f"between {last.label} and {life.gone_by.label}"
        return f"It left the Code {between}, and nothing held says when."
    credit = repo.notes(life.stub).strip().partition("\n")[0]
    if any(last.date < date <= day for date in written_dates(credit)):
        return f"It was amended after {last.label} and then repealed, so no note says how."
    return ""


def _doubting(found: Standing, reason: str) -> Standing:
    return found._replace(basis=PARTIAL, doubts=(Doubt(WHOLE, reason), *found.doubts))


def _rebuilt(repo: Repository, sightings: tuple[Sighting, ...], moment: Moment) -> Standing | None:
    """None if there turns out to be nothing to undo."""
    from lawgit.past.revisions import transitions
    from lawgit.text.notes.tree import section_of

    credited = enactments(sightings[-1].entry.credit)
    wanted = {each.key for each in credited if not moment.includes(each)}
    revision: Revision | None = None
    for step in transitions(repo, Life(sightings)):
        if not wanted and (not step.enactment or moment.includes(step.enactment)):
            break
        wanted.discard(step.enactment.key if step.enactment else "")
        revision = step.before or step.after
    if revision is None:
        return None
    entry = sightings[-1].entry
    credit = credit_through(entry.credit, moment.includes)
    section = section_of(revision.lines, revision.id.number, credit)
    text = format_section(section)
    entry = entry._replace(
        title=revision.id.title,
        number=section.number,
        heading=section.heading,
        credit=credit,
        digest=digest(plain_words(section.text)),
        words=count_words(f"{section.heading}\n{section.text}"),
        blob=digest([text]),
    )
    return Standing(entry, revision.sighting.first.label, revision.basis, text, revision.doubts)
