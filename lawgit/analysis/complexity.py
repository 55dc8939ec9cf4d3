"""`complexity`: words and conditionals of a law, bill, title or section."""

from dataclasses import dataclass

from lawgit.errors import UnknownName
from lawgit.history.editions import basis
from lawgit.history.lookup import (
    BillTarget,
    SectionTarget,
    Target,
    bill_sections,
    narrowed,
    resolve,
)
from lawgit.model.counts import CONDITIONALS, Counts, count, total
from lawgit.model.names import section_name
from lawgit.model.sections import LIVE
from lawgit.rows import Rows
from lawgit.store.repository import Repository


@dataclass(frozen=True)
class Complexity:
    """`strict_conditionals` counts "provided" only as a proviso.

    `section` or `law` is set where the row is one; `version` for a bill, `observed` for the Code.
    """

    name: str
    words: int
    conditionals: int
    per_1000_words: float
    strict_conditionals: int
    by_term: dict[str, int]
    heading: str
    section: str | None = None
    law: str | None = None
    version: str | None = None
    observed: str | None = None


def complexity(
    repo: Repository, *names: str, at: str | None = None, sections: bool = False
) -> Rows[Complexity]:
    """One row for each name, or with `sections` for each of their sections, highest first."""
    rows: list[Complexity] = []
    warnings: list[str] = []
    for name in names:
        target = resolve(repo, name, at)
        if isinstance(target, BillTarget):
            warnings += [f"{name} holds amendments, not the bill's text"] * (
                target.version.kind != "text"
            )
        else:
            warnings += basis(target.edition, [target.observation])
        is_section = isinstance(target, SectionTarget) or (
            isinstance(target, BillTarget) and target.section
        )
        rows += _of_sections(repo, target) if sections or is_section else [_of_whole(repo, target)]
    return Rows(Complexity, _highest_first(rows) if sections else rows, warnings)


def congress_complexity(repo: Repository, congress: int) -> Rows[Complexity]:
    """The laws of a Congress, most conditionals first."""
    laws = repo.bills(congress, enacted=True)
    rows = [
        _of_whole(repo, BillTarget(bill.law, bill, bill.enacted_text, None))
        for bill in laws
        if bill.law and bill.enacted_text
    ]
    if not rows:
        raise UnknownName(
            f"no law of Congress {congress} is held. "
            f"Get them with `lawgit fetch --congress {congress}`."
        )
    return Rows(
        Complexity, _highest_first(rows), [f"{len(rows)} law(s) of Congress {congress} are held"]
    )


def _highest_first(rows: list[Complexity]) -> list[Complexity]:
    return sorted(rows, key=lambda row: (-row.conditionals, -row.words))


def _row(name: str, counts: Counts, heading: str, **rest: str | None) -> Complexity:
    rate = round(1000 * counts.conditionals / (counts.words or 1), 2)
    by_term = dict(zip(CONDITIONALS, counts.by_term, strict=True))
    return Complexity(
        name,
        counts.words,
        counts.conditionals,
        rate,
        counts.strict_conditionals,
        by_term,
        heading,
        **rest,
    )


def _of_whole(repo: Repository, target: Target) -> Complexity:
    if isinstance(target, BillTarget):
        is_enacted = target.version == target.bill.enacted_text
        law = target.bill.law if is_enacted else None
        return _row(
            target.name,
            target.version.counts,
            target.bill.title,
            law=law,
            version=target.version.code,
        )
    title = target.observation
    counts = total([repo.counts(entry) for entry in repo.entries(title)])
    return _row(f"title{title.title}", counts, title.heading, observed=title.edition)


def _of_sections(repo: Repository, target: Target) -> list[Complexity]:
    if isinstance(target, BillTarget):
        return [
            _row(
                f"{target.name}/{path}",
                count(f"{s.heading}\n{s.text}"),
                s.heading,
                section=s.number or path,
                version=target.version.code,
            )
            for path, _, s in bill_sections(repo, target)
        ]
    if isinstance(target, SectionTarget):
        entries, path = target.entries, target.provision
    else:
        entries, path = (
            [entry for entry in repo.entries(target.observation) if entry.status == LIVE],
            "",
        )
    rows = []
    for entry in entries:
        cite = section_name(entry.title, entry.number)
        counts = (
            count(narrowed(repo.section(entry), path, cite).text) if path else repo.counts(entry)
        )
        rows.append(
            _row(
                cite + path,
                counts,
                entry.heading,
                section=cite,
                observed=target.observation.edition,
            )
        )
    return rows
