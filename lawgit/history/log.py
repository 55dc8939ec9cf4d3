"""`log`: the editions of the Code, a title or a section, or the versions of a bill."""

from dataclasses import dataclass

from lawgit.errors import UnknownName
from lawgit.history.editions import (
    basis,
    estimated_dates,
    find_edition,
    lone_edition,
    mixed_readers,
)
from lawgit.history.lookup import BillTarget, SectionTarget, TitleTarget, resolve
from lawgit.model.names import natural_order, section_name
from lawgit.rows import Rows
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository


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
    repo: Repository, name: str | None = None, *, at: str | None = None
) -> Rows[EditionEntry] | Rows[VersionEntry]:
    """Newest first. Without a name, the editions of the whole Code."""
    if name is None:
        return _code_log(repo, repo.observations(), find_edition(repo, at), "code")
    target = resolve(repo, name, at, gone=True)
    if isinstance(target, BillTarget):
        return _bill_log(target, "@" in name)
    if isinstance(target, TitleTarget):
        title = target.observation.title
        rows = _code_log(repo, repo.observations(title), target.edition, f"title{title}")
        rows.warnings += basis(target.edition, [target.observation])
        rows.warnings += mixed_readers([repo.observations(title)])
        return rows
    return _section_log(repo, target)


def _bill_log(target: BillTarget, up_to_version: bool) -> Rows[VersionEntry]:
    bill = target.bill
    if target.section:
        raise UnknownName(
            f"log takes a whole bill. To follow a section, use `lawgit trajectory {target.name}`."
        )
    versions = bill.versions[: bill.versions.index(target.version) + 1 if up_to_version else None]
    rows = [
        VersionEntry(
            v.code,
            v.date,
            v.commit,
            v.sections,
            v.counts.words,
            v.kind,
            v.estimated,
            bill.name,
            bill.law,
        )
        for v in reversed(versions)
    ]
    estimated = ", ".join(row.version for row in rows if row.date_estimated)
    return Rows(VersionEntry, rows, [f"estimated date: {estimated}"] * bool(estimated))


def _code_log(
    repo: Repository, observations: list[Observation], until: Edition, name: str
) -> Rows[EditionEntry]:
    by_edition: dict[str, list[Observation]] = {}
    for observation in observations:
        if observation.tree or observation.removed:
            by_edition.setdefault(observation.edition, []).append(observation)
    editions = [
        e
        for e in reversed(repo.editions.values())
        if e.label in by_edition and e.place <= until.place
    ]
    rows = []
    for edition in editions:
        titles = by_edition[edition.label]
        added, removed, changed, moved, words = map(
            sum,
            zip(*((o.added, o.removed, o.changed, o.moved, o.words) for o in titles), strict=True),
        )
        laws = tuple(sorted({law for o in titles for law in o.laws.split()}, key=natural_order))
        oldest = not any(o.seq for o in titles)
        rows.append(
            EditionEntry(
                edition.label,
                edition.date,
                edition.commit,
                added,
                removed,
                changed,
                moved,
                words,
                laws,
                oldest,
                edition.estimated,
                edition.label,
            )
        )
    warnings = [
        f"title {o.title} lost {o.removed} sections in {o.edition}: that source may be cut short"
        for edition in editions
        for o in by_edition[edition.label]
        if o.shrank
    ]
    if len({len(titles) for titles in by_edition.values()}) > 1:
        warnings.append("each row covers only the titles that its edition supplied")
    return Rows(
        EditionEntry,
        rows,
        warnings
        + estimated_dates(editions)
        + lone_edition(len({o.edition for o in observations}), name),
    )


def _section_log(repo: Repository, target: SectionTarget) -> Rows[EditionEntry]:
    from lawgit.history.lineage import events

    found = [
        event
        for span in target.spans
        for event in events(repo, target, span)
        if event.pair.status != "same"
    ]
    rows = []
    for event in sorted(found, key=lambda event: -event.edition.place):
        edition, (status, old, new) = event.edition, event.pair
        is_gone = status in ("removed", "repealed")
        entry = old if is_gone else new
        assert entry
        rows.append(
            EditionEntry(
                edition.label,
                edition.date,
                edition.commit,
                int(status in ("added", "restored")),
                int(is_gone),
                int(status == "changed"),
                int(status == "moved"),
                0 if is_gone else entry.words,
                tuple(event.laws),
                status == "oldest",
                edition.estimated,
                edition.label,
                section_name(entry.title, entry.number),
                status,
            )
        )
    warnings = basis(target.edition, [target.observation]) + estimated_dates(
        e.edition for e in found
    )
    warnings += ["two sections have this number; both are listed"] * (len(target.spans) > 1)
    if target.provision:
        warnings.append("this is the whole section's log; `lawgit blame` dates each provision")
    title = target.observation.title
    warnings += mixed_readers([repo.observations(title)])
    return Rows(
        EditionEntry, rows, warnings + lone_edition(len(repo.observations(title)), f"title{title}")
    )
