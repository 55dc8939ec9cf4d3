"""All that a picture of a bill's trajectory shows, from one search."""

from typing import NamedTuple

from lawgit.errors import LawgitError
from lawgit.names.files import names_file
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.trajectory.bill_texts import with_bill_texts
from lawgit.trajectory.gestation import WEEKS, Gestation, summary
from lawgit.trajectory.origins import Appearance, appearances
from lawgit.trajectory.sources import SourceBill, sources
from lawgit.trajectory.tracing import DEFAULT, Trace, find_target, trace_one


class Overview(NamedTuple):
    name: str
    summary: Gestation
    origins: Rows[Appearance]
    appearances: Rows[Appearance]
    story: Rows[Appearance]  # The origins again, in the order of their news.
    sources: Rows[SourceBill]
    warnings: list[str]


def overview(repo: Repository, name: str, weeks: int = WEEKS, method: str = DEFAULT) -> Overview:
    if names_file(name):
        raise LawgitError(f"{name} is a file, and a plot or a page shows a bill that is held.")
    target = find_target(repo, name)
    return with_bill_texts(
        repo, lambda bill_texts: _overview(trace_one(bill_texts, target, method), weeks)
    )


def _overview(trace: Trace, weeks: int) -> Overview:
    measured, origins = summary(trace, weeks), appearances(trace)
    every = appearances(trace, every=True)
    # A new section has a dot of its own, even if its text turns up again later.
    every[:] = dict.fromkeys([*every, *(row for row in origins if not row.source)])
    warnings = list(dict.fromkeys(origins.warnings + measured.warnings))
    return Overview(
        name=trace.target.name,
        summary=measured[0],
        origins=origins,
        appearances=every,
        story=appearances(trace, story=True),
        sources=sources(trace),
        warnings=warnings,
    )
