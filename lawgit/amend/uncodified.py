"""Laws that are no sections of the Code: those set out in its notes, and those held as enacted."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from lawgit.amend.acts import Acts
from lawgit.amend.working_code import LEVELS, WorkingCode, WorkingLaw
from lawgit.model.codes import SectionId
from lawgit.model.credits import read_origin
from lawgit.model.laws import LawId
from lawgit.model.sections import Level, Outline, Section
from lawgit.names.targets import Act
from lawgit.store.derived import Table
from lawgit.store.records import Edition, Version
from lawgit.store.repository import Repository
from lawgit.text.editing.instructions import Target
from lawgit.text.statutory_notes import SetOut, joined, laws_set_out


class _Host(NamedTuple):
    """A section whose notes set out some of a law."""

    law: str
    sections: str  # With spaces between; empty for a whole title or Act.
    title: str
    number: str


_HOSTS = Table("note_host", _Host, __name__, index="law")


def in_uncodified(code: WorkingCode, acts: Acts, target: Target) -> Target | None:
    """The target in a text that has it. A note comes first, since the editors keep it current."""
    law, named = acts.law_of(target), acts.named(target.act)
    levels = [*target.levels, *(named.levels if named and named.law == law else ())]
    division = tuple(level for level in levels if level.startswith("division"))[:1]
    for text in _texts(code, law, division, target):
        text = code.laws.get(text.title, text)
        if _has(text, target):
            code.laws[text.title] = text
            inner = tuple(level for level in target.levels if not text.is_within(level))
            return target._replace(title=text.title, levels=inner)
    return None


def _texts(
    code: WorkingCode, law: LawId | None, division: tuple[str, ...], target: Target
) -> Iterator[WorkingLaw]:
    for host in _hosts(code, law, target):
        notes = [note for note in code.set_out_under(host) if _is_of(note, law, division, target)]
        if len(laws := {note.origin.law for note in notes}) == 1 and (only := laws.pop()):
            above = tuple(x for x in notes[0].origin.levels if x.startswith("division"))
            alone = all(set(above) <= set(note.origin.levels) for note in notes)
            act = Act(only, target.act, above if alone else ())
            yield WorkingLaw(act, partial(joined, notes), host)
    bill = code.repo.bill(str(law)) if law else None
    if law and bill and bill.enacted_text:
        read = partial(_as_enacted, code.repo, bill.enacted_text, law, division)
        yield WorkingLaw(Act(law, target.act, division), read)


def _hosts(code: WorkingCode, law: LawId | None, target: Target) -> Iterator[SectionId]:
    """The section that the bill cites; then the others whose notes may have the target."""
    citation = target.citation
    if citation.is_note and citation.section:
        code.title(citation.title)
        yield SectionId(citation.title, citation.section)
    if law and target.section:
        read = partial(_read_hosts, code.repo, code.edition)
        for host in _HOSTS.rows(code.repo, code.edition.commit, read, "law = ?", str(law)):
            if not host.sections or target.section in host.sections.split():
                yield SectionId(host.title, host.number)


def _is_of(note: SetOut, law: LawId | None, division: tuple[str, ...], target: Target) -> bool:
    """Where the Act's name places no law, the note must give that name as its short title."""
    if law is None:
        return f"‘{target.act}’" in note.quoted
    others = [level for level in note.origin.levels if level.startswith("division")]
    return note.origin.law == law and (not division or not others or division[0] in others)


def _has(text: WorkingLaw, target: Target) -> bool:
    """A note may quote only some of a law's sections, or only some subsections of one."""
    if not target.section:
        return not text.host or any(not read_origin(credit).sections for credit in text.credits)
    if " " in target.section:
        return bool(text.numbers_in(target.section))
    first = target.steps[0] if target.steps else None
    return any(
        not (first and first.kind == "provision" and text.host and _is_partial(section.credit))
        or any(line.label == first.value for line in section.lines)
        for section in text.numbered(target.section)
    )


def _is_partial(credit: str) -> bool:
    return bool(read_origin(credit).part)


def _as_enacted(repo: Repository, text: Version, law: LawId, division: tuple[str, ...]) -> Outline:
    """A law, or one division of it. Each section gets a credit like those in the Code."""
    source = ", ".join([f"Pub. L. {law.congress}-{law.number}", *division])
    kept: Outline = []
    is_inside = not division
    for item in repo.bill_outline(text):
        if division and isinstance(item, Level) and item.label.lower().startswith("division"):
            is_inside = item.label.lower() == division[0].lower()
        if is_inside and isinstance(item, Level):
            kept.append(item)
        elif is_inside and isinstance(item, Section) and item.number:
            kept.append(item._replace(credit=f"({source}, § {item.number}.)"))
    return kept


def _read_hosts(repo: Repository, edition: Edition) -> Iterator[_Host]:
    titles = repo.titles_at(edition).values()
    for done, title in enumerate(titles, 1):
        texts = ((entry.number, repo.notes(entry)) for entry in repo.entries(title))
        for number, notes in chain(texts, [(LEVELS, repo.title_notes(title))]):
            for origin, *_ in laws_set_out(notes):
                yield _Host(str(origin.law), " ".join(origin.sections), title.title, number)
        repo.progress("Reading notes", done, len(titles))
