"""`blame SECTION`: the edition and the laws behind each provision."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.credits import amendment_notes, cited_laws, enacting_laws
from lawgit.model.laws import LawId
from lawgit.model.sections import LIVE, Section, provision_paths
from lawgit.names.caveats import estimated_dates, lone_edition, mixed_readers
from lawgit.names.editions import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import CodeTarget, GroupTarget, SectionTarget
from lawgit.past.lineage import Event, events
from lawgit.rows import Rows
from lawgit.store.records import Edition
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.pairing import SAME, Entry
from lawgit.text.provisions import provision_indexes
from lawgit.text.redline import Line, redline
from lawgit.text.rereading import reread

# What the editors add to and drop from cross-references.
_CODIFIERS_WORDS = re.compile(r"(?:\s*(?:of this (?:section|title)|\[[^]]*U\.S\.C\.[^]]*\]))+\s*")


@dataclass(frozen=True)
class ProvisionOrigin:
    """A provision has read so since `edition`; if `oldest`, since some time before it.

    `laws` lists every law that may be behind that wording, `earlier_laws` those behind the ones
    before. An `editorial` change has no law behind it.
    """

    provision: str
    text: str
    edition: str
    date: str
    laws: tuple[str, ...]
    oldest: bool
    editorial: bool
    earlier_laws: tuple[str, ...]
    section: str
    observed: str
    date_estimated: bool


class _Origin(NamedTuple):
    edition: Edition
    laws: tuple[LawId, ...]
    oldest: bool = False
    editorial: bool = False
    earlier_laws: tuple[LawId, ...] = ()


def blame_section(repo: Location, name: Name, *, at: Point | None = None) -> Rows[ProvisionOrigin]:
    """One row for each provision of a section, or of several, followed through renumbering."""
    repo = opened(repo)
    target = resolve_text(repo, name, at)
    if not isinstance(target, SectionTarget | GroupTarget):
        raise UnknownName(
            "blame takes a section of the Code or a term. "
            f"Try `lawgit log {name}`, or --term to search for it."
        )
    rows: list[ProvisionOrigin] = []
    warnings = list(target.notices)
    for entry in target.entries(repo):
        if entry.status == LIVE:
            rows += _of_section(repo, target, entry)
        elif isinstance(target, SectionTarget):
            warnings.append(
                f"{entry.id} has no text: {entry.heading}. `lawgit log` has its history"
            )
    if isinstance(target, SectionTarget) and len(target.spans) > 1:
        warnings.append("two sections have this number; both are shown")
    histories = [repo.observations(title) for title in target.observations]
    warnings += estimated_dates(repo.editions[row.edition] for row in rows)
    warnings += mixed_readers(histories)
    warnings += lone_edition(len(histories[0]), f"title{target.observation.title}")
    return Rows(ProvisionOrigin, rows, warnings)


def _of_section(repo: Repository, target: CodeTarget, entry: Entry) -> Iterator[ProvisionOrigin]:
    observation = target.observations[entry.title]
    span = next(s for s in repo.spans_at(observation, entry.number) if s.entry == entry)
    section, origins = _origins(repo, events(repo, target, span))
    paths = provision_paths(section.provisions)
    for index in provision_indexes(section, target.provision, str(entry.id)):
        origin = origins[index]
        yield ProvisionOrigin(
            provision=paths[index],
            text=section.provisions[index].line,
            edition=origin.edition.label,
            date=origin.edition.date,
            laws=tuple(map(str, origin.laws)),
            oldest=origin.oldest,
            editorial=origin.editorial,
            earlier_laws=tuple(map(str, origin.earlier_laws)),
            section=str(entry.id),
            observed=observation.edition,
            date_estimated=origin.edition.estimated,
        )


def _origins(repo: Repository, history: list[Event]) -> tuple[Section, list[_Origin]]:
    """The section's last text, and the origin of each of its lines."""
    section: Section | None = None
    origins: list[_Origin] = []
    for event in history:
        if event.pair.new is None or event.pair.new.status != LIVE:
            continue
        new = repo.section(event.pair.new, notes=True)
        paths, notes = provision_paths(new.provisions), amendment_notes(new.notes)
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


def _touches(noted: list[str], *paths: str) -> bool:
    """Whether a note can be about a line. One that names no provision can be about any."""
    return not noted or any(path.startswith(name) for name in noted for path in paths)


def _first_origin(
    event: Event, section: Section, notes: list[tuple[LawId, list[str]]], path: str
) -> _Origin:
    """Before the first text held, the notes tell which laws touched which provision."""
    placed = {law for law, _ in notes}
    touching = {law for law, noted in notes if _touches(noted, path)}
    enacting = enacting_laws(section.credit)
    credited = cited_laws(section.credit)
    amending = credited[credited.index(enacting[0]) + 1 :] if enacting else credited
    laws = enacting + [law for law in amending if law in touching or law not in placed]
    return _Origin(event.edition, tuple(laws), oldest=event.pair.status == "oldest")


def _changed_origin(
    event: Event, before: _Origin | None, notes: list[tuple[LawId, list[str]]], line: Line
) -> _Origin:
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
    return _Origin(event.edition, tuple(laws), False, not laws, earlier)
