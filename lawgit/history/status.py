"""`status`: what a repository holds."""

from dataclasses import dataclass
from itertools import groupby

from lawgit.model.numbering import natural_order
from lawgit.model.sources import READER
from lawgit.names.caveats import estimated_dates
from lawgit.rows import Rows, listed
from lawgit.store.records import Edition, Observation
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
    """One row for each title, Congress and draft held."""
    repo = opened(repo)
    observations = sorted(repo.observations(), key=lambda o: natural_order(o.title))
    editions = repo.editions.values()
    rows = [_title(repo, list(held)) for _, held in groupby(observations, key=lambda o: o.title)]
    congresses = [_congress(repo, congress) for congress in repo.congresses()]
    drafts = [_draft(repo, edition) for edition in editions if edition.base]
    warnings = estimated_dates(edition for edition in editions if not edition.base)
    outdated = {o.edition for o in observations if _is_outdated(o)}
    names = [f"edition {label}" for label in repo.editions if label in outdated]
    if names := names + [row.name for row in congresses if row.older_reader]:
        warnings.append(
            f"an older reader made texts of {listed(names)}. They stay as they are; importing or "
            "fetching their sources again corrects them"
        )
    return Rows(Holding, rows + congresses + drafts, warnings)


def _is_outdated(observation: Observation) -> bool:
    return bool(observation.tree) and observation.reader < READER


def _title(repo: Repository, held: list[Observation]) -> Holding:
    first, last = repo.editions[held[0].edition], repo.editions[held[-1].edition]
    return Holding(
        name=f"title{held[0].title}",
        heading=held[-1].heading if held[-1].tree else f"{held[-1].heading} (ended)".strip(),
        first=first.label,
        last=last.label,
        first_date=first.date,
        last_date=last.date,
        versions=len(held),
        sections=held[-1].sections,
        bills=None,
        laws=None,
        path=repo.path,
        older_reader=sum(map(_is_outdated, held)),
    )


def _congress(repo: Repository, congress: int) -> Holding:
    bills = [bill for bill in repo.bills(congress) if bill.versions]
    versions = [version for bill in bills for version in bill.versions]
    return Holding(
        name=f"congress{congress}",
        heading="",
        first=None,
        last=None,
        first_date=min((version.date for version in versions), default=None),
        last_date=max((version.date for version in versions), default=None),
        versions=len(versions),
        sections=None,
        bills=len(bills),
        laws=sum(bill.enacted_text is not None for bill in bills),
        path=repo.path,
        older_reader=sum(version.reader < READER for version in versions),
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
