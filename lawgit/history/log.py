"""`log`: the editions of the Code, a title or a section, or the versions of a bill."""

from dataclasses import dataclass

from lawgit.errors import UnknownName
from lawgit.model.laws import law_id, oldest_first
from lawgit.names.caveats import (
    cut_short,
    estimated_dates,
    lone_edition,
    mixed_readers,
)
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget, GroupTarget, SectionTarget
from lawgit.past.lineage import OLDEST, RESTORED, Event, events
from lawgit.rows import Notice, Rows
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.pairing import ADDED, CHANGED, MOVED, REMOVED, REPEALED, SAME


@dataclass(frozen=True)
class EditionEntry:
    """What changed since the edition observed before. The `oldest` has none to compare with.

    `section` and `status` are set in a section's log only.
    """

    edition: str
    date: str
    commit: str
    added: int
    removed: int
    changed: int
    moved: int
    words: int
    laws: tuple[str, ...]
    oldest: bool
    date_estimated: bool
    observed: str
    section: str | None = None
    status: str | None = None


@dataclass(frozen=True)
class VersionEntry:
    version: str
    date: str
    commit: str
    sections: int
    words: int
    kind: str
    date_estimated: bool
    bill: str
    law: str | None


def log(
    repo: Location, name: Name | None = None, *, at: Point | None = None
) -> Rows[EditionEntry] | Rows[VersionEntry]:
    """The editions or versions of a name, newest first; without one, those of the Code."""
    repo = opened(repo)
    if name is None:
        whole = _code_log(repo, repo.observations(), find_edition(repo, at), "code")
        whole.warnings += dated_caveats(repo, at)
        return whole
    target = resolve_text(repo, name, at, gone=True)
    if isinstance(target, BillTarget):
        return _bill_log(target)
    histories = [repo.observations(title) for title in target.observations]
    if isinstance(target, SectionTarget):
        return _section_log(repo, target, histories[0])
    observations = histories[0]
    if isinstance(target, GroupTarget):
        from lawgit.history.groups import group_history

        held = (
            each for title in target.observations for each in group_history(repo, target, title)
        )
        observations = [seen for seen, spans in held if spans or seen.removed]
    rows = _code_log(repo, observations, target.edition, f"title{target.observation.title}")
    rows.warnings += target.notices + mixed_readers(histories)
    return rows


def _bill_log(target: BillTarget) -> Rows[VersionEntry]:
    bill = target.bill
    if target.section:
        raise UnknownName(
            f"log takes a whole bill. To follow a section, use `lawgit trajectory {target.name}`."
        )
    end = bill.versions.index(target.version) + 1 if target.is_versioned else None
    rows = [
        VersionEntry(
            version=version.code,
            date=version.date,
            commit=version.commit,
            sections=version.sections,
            words=version.counts.words,
            kind=version.kind,
            date_estimated=version.estimated,
            bill=bill.name,
            law=bill.law,
        )
        for version in reversed(bill.versions[:end])
    ]
    warnings = list(target.notices)
    if estimated := ", ".join(row.version for row in rows if row.date_estimated):
        warnings.append(Notice(f"estimated date: {estimated}", "estimate"))
    return Rows(VersionEntry, rows, warnings)


def _code_log(
    repo: Repository, observations: list[Observation], until: Edition, name: str
) -> Rows[EditionEntry]:
    by_edition: dict[str, list[Observation]] = {}
    for observation in observations:
        if observation.tree or observation.removed:
            by_edition.setdefault(observation.edition, []).append(observation)
    editions = [
        edition
        for edition in reversed(repo.editions.values())
        if edition.label in by_edition and edition.place <= until.place
    ]
    rows = [_summed(edition, by_edition[edition.label]) for edition in editions]
    warnings = cut_short(seen for edition in editions for seen in by_edition[edition.label])
    if len({len(titles) for titles in by_edition.values()}) > 1:
        warnings.append("each row covers only the titles that its edition supplied")
    warnings += estimated_dates(editions)
    warnings += lone_edition(len({seen.edition for seen in observations}), name)
    return Rows(EditionEntry, rows, warnings)


def _summed(edition: Edition, titles: list[Observation]) -> EditionEntry:
    return EditionEntry(
        edition=edition.label,
        date=edition.date,
        commit=edition.commit,
        added=sum(title.added for title in titles),
        removed=sum(title.removed for title in titles),
        changed=sum(title.changed for title in titles),
        moved=sum(title.moved for title in titles),
        words=sum(title.words for title in titles),
        laws=oldest_first({law_id(law) for title in titles for law in title.laws.split()}),
        oldest=not any(title.seq for title in titles),
        date_estimated=edition.estimated,
        observed=edition.label,
    )


def _section_log(
    repo: Repository, target: SectionTarget, history: list[Observation]
) -> Rows[EditionEntry]:
    found = [
        event
        for span in target.spans
        for event in events(repo, target, span)
        if event.pair.status != SAME
    ]
    rows = [_of_event(event) for event in sorted(found, key=lambda event: -event.edition.place)]
    warnings = target.notices + estimated_dates(event.edition for event in found)
    if len(target.spans) > 1:
        warnings.append("two sections have this number; both are listed")
    if target.provision:
        warnings.append("this is the whole section's log; `lawgit blame` dates each provision")
    warnings += mixed_readers([history]) + lone_edition(len(history), f"title{target.id.title}")
    return Rows(EditionEntry, rows, warnings)


def _of_event(event: Event) -> EditionEntry:
    edition, (status, old, new) = event.edition, event.pair
    is_gone = status in (REMOVED, REPEALED)
    entry = old if is_gone else new
    assert entry
    return EditionEntry(
        edition=edition.label,
        date=edition.date,
        commit=edition.commit,
        added=int(status in (ADDED, RESTORED)),
        removed=int(is_gone),
        changed=int(status == CHANGED),
        moved=int(status == MOVED),
        words=0 if is_gone else entry.words,
        laws=tuple(map(str, event.laws)),
        oldest=status == OLDEST,
        date_estimated=edition.estimated,
        observed=edition.label,
        section=str(entry.id),
        status=status,
    )
