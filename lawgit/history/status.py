"""`status`: what a repository holds."""

from dataclasses import dataclass
from itertools import groupby

from lawgit.history.editions import estimated_dates
from lawgit.model.names import natural_order
from lawgit.rows import Rows
from lawgit.store.repository import Repository


@dataclass(frozen=True)
class Holding:
    """A title, Congress or draft. `versions` counts a title's editions or a Congress's texts."""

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


def status(repo: Repository) -> Rows[Holding]:
    """One row for each title, Congress and draft held."""
    rows = []
    observations = sorted(repo.observations(), key=lambda o: natural_order(o.title))
    for title, group in groupby(observations, key=lambda o: o.title):
        held = list(group)
        first, last = repo.editions[held[0].edition], repo.editions[held[-1].edition]
        heading = held[-1].heading + " (ended)" * (not held[-1].tree)
        span = first.label, last.label, first.date, last.date
        rows.append(
            Holding(
                f"title{title}",
                heading.strip(),
                *span,
                len(held),
                held[-1].sections,
                None,
                None,
                repo.path,
            )
        )
    for congress in repo.congresses():
        bills = [bill for bill in repo.bills(congress) if bill.versions]
        dates = [version.date for bill in bills for version in bill.versions]
        laws = sum(bill.enacted_text is not None for bill in bills)
        period = min(dates, default=None), max(dates, default=None)
        rows.append(
            Holding(
                f"congress{congress}",
                "",
                None,
                None,
                *period,
                len(dates),
                None,
                len(bills),
                laws,
                repo.path,
            )
        )
    for draft in repo.editions.values():
        if draft.base:
            rows.append(
                Holding(
                    draft.label,
                    "unofficial draft",
                    draft.base,
                    draft.label,
                    None,
                    None,
                    1,
                    None,
                    None,
                    None,
                    repo.path,
                )
            )
    return Rows(Holding, rows, estimated_dates(e for e in repo.editions.values() if not e.base))
