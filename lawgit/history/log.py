"""`log`: the editions of the Code, a title or a section, or the versions of a bill."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lawgit.errors import UnknownName
from lawgit.model.codes import USC
from lawgit.model.laws import LawId, law_id, oldest_first
from lawgit.model.rules import Rule
from lawgit.names.caveats import (
    cut_short,
    estimated_dates,
    lone_edition,
    mixed_readers,
)
from lawgit.names.codes import in_one_code
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget, GroupTarget, SectionTarget
from lawgit.past.lineage import OLDEST, RESTORED, events
from lawgit.rows import Notice, Rows
from lawgit.store.records import Edition, Observation, Span
from lawgit.store.repository import Location, Repository
from lawgit.text.pairing import ADDED, CHANGED, MOVED, REMOVED, REPEALED, SAME, Pair
from lawgit.text.rule_changes import unpacked_rules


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
class RegulationEntry(EditionEntry):
    """In the CFR, `laws` are citations of the Federal Register, and `published` has their days."""

    published: tuple[str, ...] = ()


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
    repo: Location, name: Name | None = None, *, at: Point | None = None, code: str | None = None
) -> Rows[EditionEntry] | Rows[VersionEntry]:
    """The editions or versions of a name, newest first; without one, those of a whole `code`."""
    repo = in_one_code(repo, name, code)
    if name is None:
        fetched = "code" if repo.code == USC else "12 CFR"
        whole = _code_log(repo, repo.observations(), find_edition(repo, at), fetched)
        whole.warnings += dated_caveats(repo, at)
        return whole
    target = resolve_text(repo, name, at, gone=True)
    if isinstance(target, BillTarget):
        return _bill_log(target)
    histories = [repo.observations(title) for title in target.observations]
    if isinstance(target, SectionTarget):
        return _section_log(repo, target, histories[0])
    observations = target.all_observations(repo)
    if isinstance(target, GroupTarget):
        from lawgit.history.groups import group_history

        held = (
            each for title in target.observations for each in group_history(repo, target, title)
        )
        observations = [seen for seen, spans in held if spans or seen.removed]
    rows = _code_log(repo, observations, target.edition, target.fetched_as)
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
    shown = ([s for s in held if repo.includes(until, s)] for held in by_edition.values())
    dated = {repo.edition_of(max(held, key=lambda s: s.day)): held for held in shown if held}
    editions = sorted(dated, key=lambda edition: -edition.place)
    rows = [_summed(edition, dated[edition]) for edition in editions]
    warnings = cut_short(seen for edition in editions for seen in dated[edition])
    if len({len(titles) for titles in by_edition.values()}) > 1:
        unit = "titles" if repo.code == USC else "parts"
        warnings.append(f"each row covers only the {unit} that its edition supplied")
    warnings += estimated_dates(editions)
    warnings += lone_edition(len({seen.edition for seen in observations}), name)
    return Rows(_row_type(repo), rows, warnings)


def _row_type(repo: Repository) -> type[EditionEntry]:
    return EditionEntry if repo.code == USC else RegulationEntry


def _with_rules(row: EditionEntry, rules: list[Rule]) -> RegulationEntry:
    fields: dict[str, Any] = vars(row) | {"laws": tuple(map(str, rules))}
    return RegulationEntry(**fields, published=tuple(rule.published for rule in rules))


def _summed(edition: Edition, titles: list[Observation]) -> EditionEntry:
    laws = [title.laws for title in titles]
    row = EditionEntry(
        edition=edition.label,
        date=edition.date,
        commit=edition.commit,
        added=sum(title.added for title in titles),
        removed=sum(title.removed for title in titles),
        changed=sum(title.changed for title in titles),
        moved=sum(title.moved for title in titles),
        words=sum(title.words for title in titles),
        laws=(),
        oldest=not any(title.seq for title in titles),
        date_estimated=edition.estimated,
        observed=edition.label,
    )
    if titles[0].day:
        return _with_rules(row, unpacked_rules(laws))
    return replace(row, laws=oldest_first({law_id(law) for each in laws for law in each.split()}))


def _section_log(
    repo: Repository, target: SectionTarget, history: list[Observation]
) -> Rows[EditionEntry]:
    found = [each for span in target.spans for each in _entries(repo, target, span)]
    rows = [row for _, row in sorted(found, key=lambda each: -each[0].place)]
    warnings = target.notices + estimated_dates(edition for edition, _ in found)
    if len(target.spans) > 1:
        warnings.append("two sections have this number; both are listed")
    if target.provision:
        warnings.append("this is the whole section's log; `lawgit blame` dates each provision")
    warnings += mixed_readers([history]) + lone_edition(len(history), target.fetched_as)
    return Rows(_row_type(repo), rows, warnings)


def _entries(
    repo: Repository, target: SectionTarget, span: Span
) -> Iterator[tuple[Edition, EditionEntry]]:
    if repo.code == USC:
        for event in events(repo, target, span):
            if event.pair.status != SAME:
                yield event.edition, _of_pair(event.edition, event.pair, event.laws)
        return
    from lawgit.past.regulations import changes_of

    for seen, pair, rules in changes_of(repo, target, span):
        if pair.status != SAME:
            edition = repo.edition_of(seen)
            yield edition, _with_rules(_of_pair(edition, pair, []), rules)


def _of_pair(edition: Edition, pair: Pair, laws: list[LawId]) -> EditionEntry:
    status, old, new = pair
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
        laws=tuple(map(str, laws)),
        oldest=status == OLDEST,
        date_estimated=edition.estimated,
        observed=edition.label,
        section=str(entry.id),
        status=status,
    )
