"""A section's texts after each law, made by undoing notes from the nearest later sighting."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.codes import SectionId
from lawgit.model.credits import cited_laws
from lawgit.model.enactments import Enactment, enactments
from lawgit.model.textform import under_heading
from lawgit.past.bases import OBSERVED, PARTIAL, REBUILT, Doubt
from lawgit.past.law_texts import applied, as_instructed, edits_of
from lawgit.past.lives import Life, Sighting, gained
from lawgit.store.repository import Repository
from lawgit.text.notes.changes import Change
from lawgit.text.notes.checking import checked
from lawgit.text.notes.grammar import changes_in
from lawgit.text.notes.reading import Note, amendment_notes, laws_named, pending_laws
from lawgit.text.notes.tree import Lines, Node, in_doubt, line_paths, lines_of, tree_of
from lawgit.text.notes.undoing import undo

_DUPLICATE = re.compile(r"identical|duplicat")
_REPEALED_BY = re.compile(r"which (?!.*not be executed).* was repealed by (.*)", re.DOTALL)


class Revision(NamedTuple):
    """A text, under the number that it had, and the sighting that it was made from."""

    id: SectionId
    lines: Lines
    sighting: Sighting
    is_observed: bool = False

    @property
    def basis(self) -> str:
        if self.is_observed:
            return OBSERVED
        return PARTIAL if any(line.doubts for line in self.lines) else REBUILT

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        found = (
            Doubt(path or ("heading" if line.depth < 0 else "text"), _reason(note))
            for line, path in zip(self.lines, line_paths(self.lines), strict=True)
            for note in line.doubts
        )
        return tuple(dict.fromkeys(found)) if self.basis == PARTIAL else ()


class Transition(NamedTuple):
    """What a law did to a section; with no `enactment`, what the editors did between two laws.

    The law that wrote the section has nothing `before` it, unless an edition held what it replaced.
    """

    enactment: Enactment | None
    before: Revision | None
    after: Revision
    notes: tuple[Note, ...] = ()
    is_birth: bool = False


def transitions(repo: Repository, life: Life, use_laws: bool = True) -> Iterator[Transition]:
    """A section's whole past, newest first. Each is made only when it is asked for."""
    later = Segment(repo, life.sightings[-1], use_laws)
    for sighting in reversed(life.sightings[:-1]):
        earlier = Segment(repo, sighting, use_laws)
        yield from later.back_to(earlier)
        later = earlier
    yield from later.back_to(None)


class Segment:
    """A sighting, and the laws that lie between it and the one before."""

    def __init__(self, repo: Repository, sighting: Sighting, use_laws: bool = True) -> None:
        self._repo, self._sighting, self._use_laws = repo, sighting, use_laws
        section = repo.section(sighting.entry, notes=True)
        self.notes = section.notes
        self.observed = Revision(sighting.entry.id, lines_of(section), sighting, True)
        self.credited = enactments(section.credit)
        self.pending = pending_laws(section.notes)

    def back_to(self, earlier: "Segment | None") -> Iterator[Transition]:
        """Newest first. A chain that reaches an older sighting is checked against it."""
        if earlier is None:
            return self._undone(self.credited, "")
        laws = gained(earlier._sighting, self._sighting)
        if took_effect := earlier.pending - self.pending:
            laws = [each for each in self.credited if each in laws or each.law in took_effect]
        if laws[:1] == self.credited[:1] and laws and laws[0].date <= earlier._sighting.last.date:
            laws = laws[1:]  # The editors corrected the first entry.
        return self._checked(
            list(self._undone(laws, earlier._sighting.last.date[:4])), earlier.observed
        )

    def _undone(self, laws: list[Enactment], since: str) -> Iterator[Transition]:
        if not laws:
            return
        notes = amendment_notes(self.notes, tuple(e.law for e in self.credited if e.law))
        born = self.credited[0]
        uncredited = _uncredited(notes, self.credited, max(since, born.date[:4]))
        after, root = self.observed, tree_of(self.observed.lines)
        undone: list[Enactment] = []
        for enactment in sorted([*laws, *uncredited], key=lambda each: each.order, reverse=True):
            own = self._notes_of(enactment, notes)
            if enactment == born:
                yield Transition(enactment, None, after, is_birth=True)
                return
            root, number = self._undo(root, after, enactment, own)
            before = Revision(
                after.id._replace(number=number or after.id.number), root.lines(), self._sighting
            )
            undone.append(enactment)
            yield Transition(
                enactment,
                _with_lapsed(before, notes, undone),
                _with_lapsed(after, notes, undone[:-1]),
                tuple(own),
            )
            after = before

    def _notes_of(self, enactment: Enactment, notes: list[Note]) -> list[Note]:
        """A law that no note accounts for may have changed anything."""
        law = enactment.law
        own = [n for n in notes if n.law == law and (enactment.day or n.year == enactment.date)]
        if own or enactment.only_renumbers or any(law in laws_named(note) for note in notes):
            return own
        codification = "".join(under_heading(self.notes, "Codification")).splitlines()
        if any(_DUPLICATE.search(line) and law in cited_laws(line) for line in codification):
            return []
        return [Note(law, (), "", "changed it", f"No note says what {law} changed.")]

    def _undo(
        self, root: Node, after: Revision, enactment: Enactment, notes: list[Note]
    ) -> tuple[Node, str]:
        told: dict[Note, list[Change]] = {note: changes_in(note.words) for note in notes}
        is_pending = enactment.law in self.pending
        number = undo(root, told, is_pending)
        if not self._use_laws or not (failed := _doubted(root, notes)):
            return root, number
        edits = edits_of(self._repo, enactment.law, after.id)
        if instructed := {
            note: changes for note in failed if (changes := as_instructed(note, edits))
        }:
            undo(other := tree_of(after.lines), told | instructed, is_pending)
            if _doubted(other, notes) < failed:
                return other, number
        return root, number

    def _checked(self, chain: list[Transition], older: Revision) -> Iterator[Transition]:
        if chain and chain[-1].is_birth:
            yield from [*chain[:-1], chain[-1]._replace(before=older)]
            return
        revisions = [self.observed, *(step.before for step in chain if step.before)]
        seen = set(map(id, self.observed.lines))
        texts = (
            checked(
                [each.lines for each in revisions[1:]],
                older.lines,
                lambda line: id(line) not in seen,
            )
            if chain
            else []
        )
        if self._use_laws:
            self._fill_from_laws(texts, chain, older)
        revisions[1:] = [
            each._replace(lines=lines) for each, lines in zip(revisions[1:], texts, strict=True)
        ]
        for step, after, before in zip(chain, revisions, revisions[1:], strict=False):
            yield step._replace(before=before, after=after)
        yield Transition(None, older, revisions[-1])

    def _fill_from_laws(self, texts: list[Lines], chain: list[Transition], older: Revision) -> None:
        """Apply the laws forwards from the older sighting, for as long as doubts remain."""
        forward = older.lines
        for index in reversed(range(len(texts) - 1)):
            if not any(line.doubts for lines in texts[: index + 1] for line in lines):
                return
            step = chain[index + 1]
            edits = edits_of(self._repo, step.enactment and step.enactment.law, older.id)
            if not edits:
                return
            forward = applied(forward, older.id, edits, list(step.notes))
            texts[: index + 1] = checked(
                texts[: index + 1], forward, lambda line: bool(line.doubts)
            )


def _reason(note: Note) -> str:
    return f"Only its heading is in doubt. {note.text}" if note.is_on_heading else note.text


def _doubted(root: Node, notes: list[Note]) -> set[Note]:
    """The notes that could not be undone."""
    return {note for node in root.walk() for note in node.line.doubts[-2:] if note in notes}


def _uncredited(notes: list[Note], credited: list[Enactment], since: str) -> set[Enactment]:
    """Changes that only a note records, such as those by executive order."""
    laws = {each.law for each in credited}
    return {
        Enactment(note.law, note.year)
        for note in notes
        if note.law not in laws and note.year > since and changes_in(note.words)
    }


def _with_lapsed(revision: Revision, notes: list[Note], undone: list[Enactment]) -> Revision:
    """An amendment that was repealed is in no later text, but may have been in this one."""
    gone = {each.law for each in undone}
    for note in notes if undone else ():
        if note.words.startswith("which") and note.law not in gone:
            repealed = _REPEALED_BY.match(note.words)
            if repealed and gone.intersection(cited_laws(repealed[1])[:1]):
                revision = revision._replace(lines=in_doubt(revision.lines, note))
    return revision
