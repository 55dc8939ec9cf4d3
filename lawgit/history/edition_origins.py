"""The edition since which each line of a section has read as it does."""

import re
from collections import defaultdict
from collections.abc import Iterator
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
        notes = _Noted(new)
        if section is None:
            origins = list(_first_origins(event, new, notes))
        else:
            changed, gained = [], event.laws
            if event.is_reread:
                section = reread(section, new)
            for line in redline(section.provisions, new.provisions):
                if line.new_index is None:
                    continue
                before = None if line.old_index is None else origins[line.old_index]
                if before and (line.same_wording or event.pair.status == SAME):
                    changed.append(before)
                else:
                    changed.append(_changed_origin(event.edition, gained, before, notes, line))
            origins = changed
        section = new
    assert section
    return section, origins


class _Noted:
    """The laws of a section's notes, by the provisions that those name."""

    def __init__(self, section: Section) -> None:
        self._by_path: dict[str, set[LawId]] = defaultdict(set)
        for note in amendment_notes(section.notes, section.credit):
            for path in note.paths or ((),):
                self._by_path["".join(path)].update(filter(None, [note.law]))
        self._placed = set().union(*self._by_path.values())

    def touching(self, laws: list[LawId], *paths: str) -> list[LawId]:
        """Those that can be behind a line. A note that names no provision can be about any."""
        heads = {path[:end] for path in paths for end, mark in enumerate(f"{path}(") if mark == "("}
        noted = set().union(*(self._by_path.get(head, ()) for head in heads))
        return [law for law in laws if law in noted or law not in self._placed]

    def under(self, laws: list[LawId], parent: str) -> list[LawId]:
        near = [noted for path, noted in self._by_path.items() if path and path.startswith(parent)]
        return [law for law in laws if any(law in noted for noted in near)]


def _first_origins(event: Event, section: Section, notes: _Noted) -> Iterator[EditionOrigin]:
    """Before the first text held, the notes tell which laws touched which provision."""
    enacting, credited = enacting_laws(section.credit), cited_laws(section.credit)
    amending = credited[credited.index(enacting[0]) + 1 :] if enacting else credited
    for path in provision_paths(section.provisions):
        laws = (*enacting, *notes.touching(amending, path))
        yield EditionOrigin(event.edition, laws, oldest=event.pair.status == "oldest")


def _changed_origin(
    edition: Edition, gained: list[LawId], before: EditionOrigin | None, notes: _Noted, line: Line
) -> EditionOrigin:
    """Of the laws that the credit gained, those that the notes put nearest to the line."""
    earlier = tuple(dict.fromkeys(before.earlier_laws + before.laws)) if before else ()
    laws = notes.touching(gained, line.new_path, line.old_path)
    edits = " ".join(text for op, text in line.diff.segments if op)
    if not laws and not _CODIFIERS_WORDS.fullmatch(edits):
        # The notes pass over conforming changes, such as the "and" before an added paragraph.
        laws = notes.under(gained, line.new_path.rpartition("(")[0]) or gained
    return EditionOrigin(edition, tuple(laws), False, not laws, earlier)
