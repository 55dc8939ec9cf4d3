"""A section's texts after each law, made by undoing notes from the nearest later sighting."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from lawgit.model.codes import SectionId
from lawgit.model.credits import cited_laws
from lawgit.model.enactments import Enactment, enactments
from lawgit.model.laws import LawId
from lawgit.model.textform import under_heading
from lawgit.past.bases import OBSERVED, PARTIAL, REBUILT, Doubt
from lawgit.past.law_texts import applied, as_instructed, edits_of
from lawgit.past.lives import Life, Sighting, gained
from lawgit.store.repository import Repository
from lawgit.text.notes.changes import Reworded
from lawgit.text.notes.checking import checked
from lawgit.text.notes.grammar import changes_in
from lawgit.text.notes.reading import Note, amendment_notes, laws_named, pending_laws
from lawgit.text.notes.stubs import restore_stubs
from lawgit.text.notes.tree import Lines, Node, in_doubt, line_paths, lines_of, tree_of
from lawgit.text.notes.undoing import redo, undo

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
    is_held_back: bool = False  # The edition lacks some of its words until they take effect.


def transitions(repo: Repository, life: Life, is_thorough: bool = True) -> Iterator[Transition]:
    """A section's whole past, newest first. Each is made only when it is asked for.

    Unless it `is_thorough`, doubts are not resolved from the laws' own texts, or by going forwards
    from an older sighting. That is slow, and seldom changes which law wrote a line.
    """
    later = Segment(repo, life.sightings[-1], is_thorough)
    for sighting in reversed(life.sightings[:-1]):
        earlier = Segment(repo, sighting, is_thorough)
        yield from later.back_to(earlier)
        later = earlier
    yield from later.back_to(None)


class Segment:
    """A sighting, and the laws that lie between it and the one before."""

    def __init__(self, repo: Repository, sighting: Sighting, is_thorough: bool = True) -> None:
        self._repo, self._sighting, self._is_thorough = repo, sighting, is_thorough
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
        notes = amendment_notes(self.notes, self._sighting.entry.credit)
        born = self.credited[0]
        uncredited = _uncredited(notes, self.credited, max(since, born.date[:4]))
        after, root = self.observed, tree_of(self.observed.lines)
        laws = sorted([*laws, *uncredited], key=lambda each: each.order, reverse=True)
        by_law, lapsed, undone = defaultdict(list), _lapsed(notes), set()
        for note in notes:
            by_law[note.law].append(note)
        for enactment, previous in zip(laws, [*laws[1:], None], strict=True):
            if enactment == born:
                yield Transition(enactment, None, after, is_birth=True)
                return
            own = [n for n in by_law[enactment.law] if n.law or n.year == enactment.date[:4]]
            own = own or self._unnoted(enactment, notes)
            root, number = self._undo(root, after, enactment, own)
            undone.add(enactment.law)
            older = (note for note in notes if note.law not in undone)
            restore_stubs(root, own, older, self._sighting.entry.credit)
            lines = root.lines()
            hidden = [note for note, by in lapsed if by in undone and note.law not in undone]
            hidden += [n for n in by_law[previous.law] if _is_missing(n, lines)] if previous else []
            section = after.id._replace(number=number or after.id.number)
            before = Revision(section, reduce(in_doubt, hidden, lines), self._sighting)
            yield Transition(
                enactment, before, after, tuple(own), False, enactment.law in self.pending
            )
            after = before

    def _unnoted(self, enactment: Enactment, notes: Sequence[Note]) -> list[Note]:
        """A law that no note accounts for may have changed anything."""
        law = enactment.law
        codification = "".join(under_heading(self.notes, "Codification")).splitlines()
        duplicates = cited_laws("".join(filter(_DUPLICATE.search, codification)))
        if enactment.only_renumbers or law in self.pending or law in duplicates:
            return []
        if any(law in laws_named(note) for note in notes):
            return []
        text = f"No note says what {law or f'an order of {enactment.date}'} changed."
        return [Note(law, (), "", "changed it", text)]

    def _undo(
        self, root: Node, after: Revision, enactment: Enactment, notes: list[Note]
    ) -> tuple[Node, str]:
        told = {note: changes_in(note.words) for note in notes}
        is_pending = enactment.law in self.pending
        number = undo(root, told, is_pending)
        if not self._is_thorough or not (failed := _doubted(root, notes)):
            return root, number
        edits = edits_of(self._repo, enactment.law, after.id)
        instructed = {note: found for note in failed if (found := as_instructed(note, edits))}
        if instructed:
            undo(other := tree_of(after.lines), told | instructed, is_pending)
            if _doubted(other, notes) < failed:
                return other, number
        return root, number

    def _checked(self, chain: list[Transition], older: Revision) -> Iterator[Transition]:
        if chain and chain[-1].is_birth:
            yield from [*chain[:-1], chain[-1]._replace(before=older)]
            return
        revisions = [self.observed, *(step.before for step in chain if step.before)]
        seen, texts = set(map(id, self.observed.lines)), [each.lines for each in revisions[1:]]
        if texts:
            texts = checked(texts, older.lines, lambda line: id(line) not in seen)
        if self._is_thorough:
            self._fill_forwards(texts, chain, older)
        revisions[1:] = [
            each._replace(lines=lines) for each, lines in zip(revisions[1:], texts, strict=True)
        ]
        for step, after, before in zip(chain, revisions, revisions[1:], strict=False):
            yield step._replace(before=before, after=after)
        yield Transition(None, older, revisions[-1])

    def _fill_forwards(self, texts: list[Lines], chain: list[Transition], older: Revision) -> None:
        """Go forwards from the older sighting, for as long as doubts remain."""
        forward = older.lines
        for index in reversed(range(len(texts) - 1)):
            if not any(line.doubts for lines in texts[: index + 1] for line in lines):
                return
            forward = self._redone(forward, chain[index + 1], older.id)
            texts[: index + 1] = checked(texts[: index + 1], forward, lambda x: bool(x.doubts))

    def _redone(self, lines: Lines, step: Transition, section: SectionId) -> Lines:
        """By the law's notes, or by its own text if that is held and leaves less in doubt."""
        redo(root := tree_of(lines), {note: changes_in(note.words) for note in step.notes})
        tries = [root.lines()]
        if step.enactment and _doubted(root, step.notes):
            edits = edits_of(self._repo, step.enactment.law, section)
            tries += [applied(lines, section, edits, list(step.notes))] if edits else []
        return min(tries, key=lambda lines: sum(bool(line.doubts) for line in lines))


def _reason(note: Note) -> str:
    return f"Only its heading is in doubt. {note.text}" if note.is_on_heading else note.text


def _doubted(root: Node, notes: Sequence[Note]) -> set[Note]:
    """The notes that could not be undone."""
    return {note for node in root.walk() for note in node.line.doubts[-2:] if note in notes}


def _uncredited(notes: Sequence[Note], credited: list[Enactment], since: str) -> set[Enactment]:
    """Changes that only a note records, such as those by executive order."""
    years: dict[LawId | None, str] = {note.law: note.year for note in notes if note.law}
    known = {each.law or each.date[:4] for each in credited}
    return {
        Enactment(note.law, years.get(note.law, note.year))
        for note in notes
        if (note.law or note.year) not in known and note.year > since and changes_in(note.words)
    }


def _lapsed(notes: Sequence[Note]) -> list[tuple[Note, LawId]]:
    """The amendments that were repealed, and by which law. No later text has them."""
    found = ((note, _REPEALED_BY.match(note.words)) for note in notes)
    return [(note, law) for note, by in found if by for law in cited_laws(by[1])[:1]]


def _is_missing(note: Note, lines: Lines) -> bool:
    """Whether a temporary amendment's words are not in the text that should have them."""
    changes = changes_in(note.words) if "temporar" in note.words else []
    new = [change.new for change in changes if isinstance(change, Reworded)]
    return not all(any(words in line.text for line in lines) for words in new)
