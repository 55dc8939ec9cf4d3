"""The edition since which each line of a section has read as it does."""

import re
from typing import NamedTuple

from lawgit.model.credits import cited_laws, enacting_laws
from lawgit.model.laws import LawId
from lawgit.model.sections import LIVE, Section, provision_paths
from lawgit.past.lineage import Event
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.notes.reading import amendment_notes
from lawgit.text.pairing import SAME
from lawgit.text.redline import Line, redline
from lawgit.text.rereading import reread

# What the editors add to and drop from cross-references.
_CODIFIERS_WORDS = re.compile(r"(?:\s*(?:of this (?:section|title)|\[[^]]*U\.S\.C\.[^]]*\]))+\s*")


class EditionOrigin(NamedTuple):
    edition: Edition
    laws: tuple[LawId, ...]
    oldest: bool = False
    editorial: bool = False
    earlier_laws: tuple[LawId, ...] = ()


def edition_origins(repo: Repository, history: list[Event]) -> tuple[Section, list[EditionOrigin]]:
    """The section's last text, and the origin of each of its lines."""
    section: Section | None = None
    origins: list[EditionOrigin] = []
    for event in history:
        if event.pair.new is None or event.pair.new.status != LIVE:
            continue
        new = repo.section(event.pair.new, notes=True)
        paths, notes = provision_paths(new.provisions), _noted(new)
        if section is None:
            origins = [_first_origin(event, new, notes, path) for path in paths]
        else:
            changed = []
            if event.is_reread:
                section = reread(section, new)
            for line in redline(section.provisions, new.provisions):
                if line.new_index is None:
                    continue
                before = None if line.old_index is None else origins[line.old_index]
                if before and (line.same_wording or event.pair.status == SAME):
                    changed.append(before)
                else:
                    changed.append(_changed_origin(event, before, notes, line))
            origins = changed
        section = new
    assert section
    return section, origins


def _noted(section: Section) -> list[tuple[LawId, list[str]]]:
    notes = amendment_notes(section.notes, tuple(cited_laws(section.credit)))
    return [(note.law, list(map("".join, note.paths))) for note in notes if note.law]


def _touches(noted: list[str], *paths: str) -> bool:
    """Whether a note can be about a line. One that names no provision can be about any."""
    return not noted or any(path.startswith(name) for name in noted for path in paths)


def _first_origin(
    event: Event, section: Section, notes: list[tuple[LawId, list[str]]], path: str
) -> EditionOrigin:
    """Before the first text held, the notes tell which laws touched which provision."""
    placed = {law for law, _ in notes}
    touching = {law for law, noted in notes if _touches(noted, path)}
    enacting = enacting_laws(section.credit)
    credited = cited_laws(section.credit)
    amending = credited[credited.index(enacting[0]) + 1 :] if enacting else credited
    laws = enacting + [law for law in amending if law in touching or law not in placed]
    return EditionOrigin(event.edition, tuple(laws), oldest=event.pair.status == "oldest")


def _changed_origin(
    event: Event, before: EditionOrigin | None, notes: list[tuple[LawId, list[str]]], line: Line
) -> EditionOrigin:
    """Of the laws that the credit gained, those that the notes put nearest to the line."""
    earlier = tuple(dict.fromkeys(before.earlier_laws + before.laws)) if before else ()
    gained, placed = event.laws, {law for law, _ in notes}
    touching = {law for law, noted in notes if _touches(noted, line.new_path, line.old_path)}
    laws = [law for law in gained if law in touching or law not in placed]
    edits = " ".join(text for op, text in line.diff.segments if op)
    if not laws and not _CODIFIERS_WORDS.fullmatch(edits):
        # The notes pass over conforming changes, such as the "and" before an added paragraph.
        parent = line.new_path.rpartition("(")[0]
        near = {law for law, noted in notes if any(name.startswith(parent) for name in noted)}
        laws = [law for law in gained if law in near] or gained
    return EditionOrigin(event.edition, tuple(laws), False, not laws, earlier)
