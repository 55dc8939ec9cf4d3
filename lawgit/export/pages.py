"""The pages that one section had, law by law."""

from functools import cache
from typing import NamedTuple

from lawgit.export.markdown import page, provision_line
from lawgit.model.enactments import Enactment, enactments
from lawgit.past.bases import PARTIAL
from lawgit.past.lives import Life
from lawgit.past.revisions import Revision, transitions
from lawgit.store.repository import Repository
from lawgit.text.notes.checking import stretches
from lawgit.text.notes.tree import Lines, lines_of


class Page(NamedTuple):
    """A section's file after a law; None once it is gone. With no law, an `edition` showed it."""

    enactment: Enactment | None
    text: str | None
    edition: str = ""
    is_partial: bool = False


def pages_of(repo: Repository, life: Life) -> list[Page]:
    """Newest first."""
    pages = []
    if life.gone_by:
        repeals = enactments(life.stub.heading) if life.stub else []
        pages.append(Page(repeals[0], None) if repeals else Page(None, None, life.gone_by.label))
    writer, is_born = _Writer(), False
    for step in transitions(repo, life):
        if step.enactment and step.enactment.law:
            pages.append(
                Page(step.enactment, writer.page(step.after), "", step.after.basis == PARTIAL)
            )
        elif step.before and not step.enactment:
            writer.carry_back(step.after.lines, step.before.lines)
        is_born = step.is_birth and not step.before
    if not is_born:  # Its credit names no law.
        first = life.sightings[0] if pages and pages[-1].text else life.sightings[-1]
        revision = Revision(first.entry.id, lines_of(repo.section(first.entry)), first, True)
        pages.append(Page(None, writer.page(revision), life.sightings[0].first.label))
    return pages


class _Writer:
    """Writes older texts in the editors' newest wording."""

    def __init__(self) -> None:
        self._newer: dict[tuple[int, str], Lines] = {}
        self._line = cache(provision_line)

    def carry_back(self, newer: Lines, older: Lines) -> None:
        for stretch in stretches(newer, older):
            ours, theirs = self._as_newest(stretch.ours), stretch.theirs
            is_pair = len(stretch.ours) == len(theirs) == 1 and not stretch.ours[0].doubts
            if ours and theirs and (is_pair or stretch.is_same):
                self._newer.update({(line.key, line.text): () for line in theirs})
                self._newer[theirs[0].key, theirs[0].text] = ours

    def page(self, revision: Revision) -> str:
        heading, *lines = self._as_newest(revision.lines)
        written = [self._line(line.depth, line.text) for line in lines]
        return page(revision.id.number, heading.text, written, revision.doubts)

    def _as_newest(self, lines: Lines) -> Lines:
        if not self._newer:
            return lines
        return tuple(
            each for line in lines for each in self._newer.get((line.key, line.text), (line,))
        )
