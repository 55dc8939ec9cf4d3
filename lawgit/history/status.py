"""`status`: what a repository holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from lawgit.model.numbering import natural_order
from lawgit.model.parts import held_part
from lawgit.model.sources import READER
from lawgit.names.caveats import estimated_dates
from lawgit.names.resolve import resolve
from lawgit.names.targets import CodeTarget
from lawgit.rows import Rows, listed, plural
from lawgit.store.records import Congress, Edition, Observation
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Location, Repository, opened


@dataclass(frozen=True)
class Holding:
    """A title, Congress or draft. `versions` counts a title's editions or a Congress's texts.

    `older_reader` counts those of them that were stored before a correction of the readers.
    """

    name: str
    heading: str
    first: str | None
    last: str | None
    first_date: str | None
    last_date: str | None
    versions: int
    sections: int | None
    bills: int | None
    laws: int | None
    path: str
    older_reader: int = 0


def status(repo: Location) -> Rows[Holding]:
    """One row for each title of either code, and each Congress and draft held."""
    repo = opened(repo)
    editions, outdated = repo.editions.values(), repo.read_before(READER)
    ends = sorted(repo.first_and_last_observations(), key=lambda o: natural_order(o.title))
    rows = [
        _title(repo, list(held), sum(o.title == title for o in outdated))
        for title, held in groupby(ends, key=lambda o: o.title)
    ]
    congresses = [_congress(repo, congress) for congress in repo.congresses().values()]
    drafts = [_draft(repo, edition) for edition in editions if edition.base]
    rows += _regulations(regulations_of(repo)) if repo.has_regulations else []
    warnings = estimated_dates(edition for edition in editions if not edition.base)
    labels = {o.edition for o in outdated}
    names = [f"edition {label}" for label in repo.editions if label in labels]
    if names := names + [row.name for row in congresses if row.older_reader]:
        warnings.append(
            f"an older reader made texts of {listed(names)}. They stay as they are; importing or "
            "fetching their sources again corrects them"
        )
    return Rows(Holding, rows + congresses + drafts, warnings)


def _title(repo: Repository, held: list[Observation], outdated: int) -> Holding:
    first, last = repo.editions[held[0].edition], repo.editions[held[-1].edition]
    return Holding(
        name=f"title{held[0].title}",
        heading=held[-1].heading if held[-1].tree else f"{held[-1].heading} (ended)".strip(),
        first=first.label,
        last=last.label,
        first_date=first.date,
        last_date=last.date,
        versions=held[-1].seq + 1,
        sections=held[-1].sections,
        bills=None,
        laws=None,
        path=repo.path,
        older_reader=outdated,
    )


def _regulations(repo: Repository) -> Iterator[Holding]:
    """A row for each title of the CFR."""
    observations = sorted(repo.observations(), key=lambda o: natural_order(o.title))
    outdated = set(repo.read_before(READER))
    for title, group in groupby(observations, lambda seen: held_part(seen.title).title):
        held = sorted(group, key=lambda seen: seen.day)
        target = resolve(repo, f"{title} CFR")
        assert isinstance(target, CodeTarget)
        latest = [seen for seen in target.observations.values() if seen.tree]
        parts = plural(len({held_part(seen.title).whole for seen in latest}), "part")
        yield Holding(
            name=target.name,
            heading=f"{target.heading} ({parts})".strip(),
            first=held[0].edition,
            last=held[-1].edition,
            first_date=held[0].day,
            last_date=held[-1].day,
            versions=len({seen.edition for seen in held}),
            sections=sum(seen.sections for seen in latest),
            bills=None,
            laws=None,
            path=repo.path,
            older_reader=len({seen.edition for seen in held if seen in outdated}),
        )


def _congress(repo: Repository, congress: Congress) -> Holding:
    return Holding(
        name=f"congress{congress.number}",
        heading="",
        first=None,
        last=None,
        first_date=congress.first_date,
        last_date=congress.last_date,
        versions=congress.versions,
        sections=None,
        bills=congress.bills,
        laws=congress.laws,
        path=repo.path,
        older_reader=congress.older_reader,
    )


def _draft(repo: Repository, draft: Edition) -> Holding:
    return Holding(
        name=draft.label,
        heading="unofficial draft",
        first=draft.base,
        last=draft.label,
        first_date=None,
        last_date=None,
        versions=1,
        sections=None,
        bills=None,
        laws=None,
        path=repo.path,
    )
