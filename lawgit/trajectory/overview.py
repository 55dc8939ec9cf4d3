"""All that a picture of a bill's trajectory shows, from one search."""

from typing import NamedTuple

from lawgit.errors import LawgitError
from lawgit.names.files import names_file
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.trajectory.bill_texts import with_bill_texts
from lawgit.trajectory.gestation import WEEKS, Gestation, summary
from lawgit.trajectory.origins import Appearance, Appearances
from lawgit.trajectory.sources import SourceBill, sources
from lawgit.trajectory.tracing import DEFAULT, Trace, find_target, trace_one


class Overview(NamedTuple):
    name: str
    gestation: Rows[Gestation]
    origins: Rows[Appearance]
    appearances: Rows[Appearance]
    story: Rows[Appearance]  # The origins again, in the order of their news.
    sources: Rows[SourceBill]
    warnings: list[str]

    @property
    def summary(self) -> Gestation:
        return self.gestation[0]


def overview(repo: Repository, name: str, weeks: int = WEEKS, method: str = DEFAULT) -> Overview:
    if names_file(name):
        raise LawgitError(f"{name} is a file, and a plot or a page shows a bill that is held.")
    target = find_target(repo, name)
    return with_bill_texts(
        repo, lambda bill_texts: _overview(trace_one(bill_texts, target, method), weeks)
    )


def _overview(trace: Trace, weeks: int) -> Overview:
    measured, appearances = summary(trace, weeks), Appearances(trace)
    origins, every = appearances.rows(), appearances.rows(every=True)
    # A new section has a dot of its own, even if its text turns up again later.
    every[:] = dict.fromkeys([*every, *(row for row in origins if not row.source)])
    warnings = list(dict.fromkeys(origins.warnings + measured.warnings))
    return Overview(
        name=trace.target.name,
        gestation=measured,
        origins=origins,
        appearances=every,
        story=appearances.rows(story=True),
        sources=sources(trace),
        warnings=warnings,
    )
