"""The tables that a report and the web reader both show."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from lawgit.analysis.authority import authority
from lawgit.analysis.graph import MISSING, UNKNOWN
from lawgit.analysis.refs import IN, OUT, Reference
from lawgit.errors import UnknownName
from lawgit.history.changes import log_by_law
from lawgit.history.log import VersionEntry, log
from lawgit.model.bills import TEXT
from lawgit.model.spelling import spelled_version
from lawgit.names.codes import opened_for
from lawgit.names.resolve import resolve
from lawgit.names.targets import BillTarget, CodeTarget
from lawgit.rows import Rows, abridged
from lawgit.store.repository import Repository
from lawgit.trajectory.fate import bill_fate
from lawgit.views.html.addresses import Link, Question, address, law_redline, named, question
from lawgit.views.html.blocks import Blocks, Cell
from lawgit.views.html.tables import table


def laws_table(repo: Repository, name: str, at: str | None) -> Blocks:
    yield from table(
        log_by_law(repo, name, at=at),
        "enacted law law_name status provisions words_added words_removed basis",
        question("log", name, by_law=True, at=at),
        "Its source credit names no law.",
        cells={"law": lambda row: law_redline(row.law, name)},
    )


def versions_table(repo: Repository, target: BillTarget) -> Blocks:
    bill = target.bill
    texts = [version.code for version in bill.versions if version.kind == TEXT]
    before = {new: old for old, new in pairwise(texts)}

    def version(row: VersionEntry) -> Cell:
        place = address("show", f"{target.name}@{row.version}")
        return Cell([Link(spelled_version(row.version), place)], row.date)

    def changes(row: VersionEntry) -> Link | None:
        if old := before.get(row.version):
            return Link(f"since {old}", address("diff", f"{old}..{row.version}", target.name))
        return None

    yield from table(
        log(repo, target.name),
        "version date sections words kind redline",
        question("log", target.name),
        cells={
            "version": version,
            "kind": lambda row: None if row.kind == TEXT else row.kind,
            "redline": changes,
        },
    )


def cited_table(
    repo: Repository, rows: Rows[Reference], source: Question, if_empty: str = "No section held."
) -> Blocks:
    """The citations that lead out. A mailed page's text leads to these rows."""
    heading = _headings(repo)

    def target(row: Reference) -> object:
        name = row.target + row.target_provision
        return Link(name) if row.status in (MISSING, UNKNOWN) else name

    yield from table(
        Rows(Reference, (row for row in rows if row.direction == OUT), rows.warnings),
        "in cites heading status text",
        source,
        if_empty,
        cells={
            "in": lambda row: row.source + row.provision,
            "cites": target,
            "heading": lambda row: heading(row.target),
        },
        place=lambda index, row: (f"cites-{index}", named(row.target).address),
        facet="status",
    )


def citing_table(repo: Repository, rows: Rows[Reference], source: Question) -> Blocks:
    heading = _headings(repo)
    yield from table(
        Rows(Reference, (row for row in rows if row.direction == IN), rows.warnings),
        "cited_in heading text",
        source,
        "No section held.",
        cells={
            "cited_in": lambda row: row.source + row.provision,
            "heading": lambda row: heading(row.source),
        },
    )


def authority_table(repo: Repository, name: str, at: str | None) -> Blocks:
    yield from table(
        authority(repo, name, at=at),
        "part heading section law status moved_to within text",
        question("authority", name, at=at),
        "No note of authority that is held names it.",
    )


def fate_table(repo: Repository, name: str) -> Blocks:
    yield from table(
        bill_fate(repo, name),
        "section heading fate enacted_as vehicle struck_in",
        question("trajectory", name, fate=True),
        cells={"enacted_as": lambda row: row.law_name},
        facet="fate",
    )


def _headings(repo: Repository) -> Callable[[str], str]:
    """Of sections by their names, as last held."""

    @cache
    def heading(name: str) -> str:
        try:
            target = resolve(opened_for(repo, name), name, gone=True)
        except UnknownName:
            return ""
        return abridged(target.heading, 120) if isinstance(target, CodeTarget) else ""

    return heading
