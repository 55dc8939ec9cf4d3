"""`complexity`: the words, conditionals and coupling of a law, bill, title or section."""

from dataclasses import dataclass, replace
from typing import Any

from lawgit.analysis.coupling import Couplings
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

MEASURES = ("words", "conditionals", "per_1000_words", "code_sections", "coupling", "core")


@dataclass(frozen=True)
class Complexity:
    """`strict_conditionals` counts "provided" only as a proviso.

    `section` or `law` is set where the row is one; `version` for a bill, `observed` for the Code.
    A whole law or bill touches `code_sections` at `edition`: `coupling` of them are in the Code's
    core, and `core` is the size of the core among them.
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
    edition: str | None = None
    code_sections: int | None = None
    coupling: int | None = None
    core: int | None = None


@dataclass(frozen=True)
class Distribution:
    """One measure over some `laws`. `highest` is the law at the maximum."""

    measure: str
    laws: int
    minimum: float
    median: float
    mean: float
    percentile_90: float
    maximum: float
    highest: str


def complexity(
    repo: Repository, *names: str, at: str | None = None, sections: bool = False
) -> Rows[Complexity]:
    """One row for each name, or with `sections` for each of their sections, highest first."""
    rows: list[Complexity] = []
    warnings: list[str] = []
    couplings = Couplings(repo, at)
    for name in names:
        target = resolve(repo, name, at)
        if isinstance(target, BillTarget):
            warnings += filter(None, [target.caveat])
        else:
            warnings += basis(target.edition, [target.observation])
        is_section = isinstance(target, SectionTarget) or (
            isinstance(target, BillTarget) and target.section
        )
        if sections or is_section:
            rows += _of_sections(repo, target)
        else:
            rows.append(_of_whole(repo, target, couplings))
    rows = _highest_first(rows) if sections else rows
    return Rows(Complexity, rows, warnings + couplings.warnings)


def congress_complexity(
    repo: Repository,
    congress: int,
    last: int | None = None,
    *,
    at: str | None = None,
    by: str = "conditionals",
) -> Rows[Complexity]:
    """The laws of a Congress, or of those up to `last`, ranked `by` one of their measures."""
    if by not in MEASURES:
        raise UnknownName(f"{by} is no measure. Give one of {', '.join(MEASURES)}.")
    couplings, rows, warnings = Couplings(repo, at), [], []
    wanted = range(min(congress, last or congress), max(congress, last or congress) + 1)
    for number in filter(wanted.__contains__, repo.congresses()):
        laws = [
            _of_whole(repo, BillTarget(bill.law, bill, bill.enacted_text, None), couplings)
            for bill in repo.bills(number, enacted=True)
            if bill.law and bill.enacted_text
        ]
        rows += laws
        warnings += [f"{len(laws)} law(s) of Congress {number} are held"] * bool(laws)
    if not rows:
        raise UnknownName(
            f"no law of Congress {congress}{f'..{last}' if last else ''} is held. "
            f"Get them with `lawgit fetch --congress {congress}`."
        )
    if absent := len(wanted) - len(warnings):
        warnings.append(f"no law of the other {absent} Congress(es) is held")
    return Rows(Complexity, _highest_first(rows, by), warnings + couplings.warnings)


def distributions(laws: Rows[Complexity]) -> Rows[Distribution]:
    """A row for each measure that these laws have."""
    from statistics import fmean, median

    rows = []
    for measure in MEASURES:
        known = sorted((v, law.name) for law in laws if (v := getattr(law, measure)) is not None)
        if values := [value for value, _ in known]:
            middle, mean = round(median(values), 2), round(fmean(values), 2)
            ninth_tenth = values[(9 * len(values) - 1) // 10]
            rows.append(
                Distribution(measure, len(values), values[0], middle, mean, ninth_tenth, *known[-1])
            )
    return Rows(Distribution, rows, laws.warnings)


def _highest_first(rows: list[Complexity], by: str = "conditionals") -> list[Complexity]:
    return sorted(rows, key=lambda row: (-(getattr(row, by) or 0), -row.words))


def _row(name: str, counts: Counts, heading: str, **rest: Any) -> Complexity:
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


def _of_whole(repo: Repository, target: Target, couplings: Couplings) -> Complexity:
    if isinstance(target, BillTarget):
        is_enacted = target.version == target.bill.enacted_text
        law = target.bill.law if is_enacted else None
        row = _row(
            target.name,
            target.version.counts,
            target.bill.title,
            law=law,
            version=target.version.code,
        )
        return replace(row, **couplings.of(target))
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
