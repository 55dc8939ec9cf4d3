"""`complexity`: the words, conditionals and coupling of a law, bill, title or section."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lawgit.analysis.coupling import Coupling, Couplings
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR
from lawgit.model.counts import CONDITIONALS, Counts, count, total
from lawgit.model.laws import LawId
from lawgit.model.sections import LIVE
from lawgit.names.acts import whole_names
from lawgit.names.bills import bill_sections
from lawgit.names.codes import opened_for
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.files import file_target, names_file
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget, CodeTarget, SectionTarget, name_notices
from lawgit.past.bases import weakest
from lawgit.past.scenes import Scene, find_scene, scene_of
from lawgit.rows import Notice, Rows
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.provisions import narrowed

_OF_TEXT = ("words", "conditionals", "per_1000_words")
MEASURES = (*_OF_TEXT, "code_sections", "coupling", "core")


@dataclass(frozen=True)
class Complexity:
    """`strict_conditionals` counts "provided" only as a proviso.

    `section` or `law` is set where the row is one; `version` for a bill, `observed` for the Code.
    A whole law or bill touches `code_sections` at `edition`: `coupling` of them are in the Code's
    core, and `core` is the size of the core among them. `basis` is the weakest of its
    sections', as in `show`. Only a law known from credits alone lacks the counts of words.
    """

    name: str
    words: int | None
    conditionals: int | None
    per_1000_words: float | None
    strict_conditionals: int | None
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
    basis: str | None = None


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
    repo: Location, *names: Name | os.PathLike[str], at: Point | None = None, sections: bool = False
) -> Rows[Complexity]:
    """One row for each name or bill's file, or with `sections` for each section, highest first."""
    repo = opened(repo)
    rows: list[Complexity] = []
    warnings: list[str] = []
    couplings = Couplings(repo)
    for name in names:
        repo = opened_for(repo, name)
        target: BillTarget | CodeTarget
        if isinstance(name, os.PathLike) or names_file(name):
            edition = None if at is None else find_edition(repo, at)
            path = name if isinstance(name, os.PathLike) else str(name)
            scene, target = None, file_target(path)._replace(edition=edition)
        else:
            scene = find_scene(repo, name, at)
            target = scene.target if scene else resolve_text(repo, name, at)
        if isinstance(target, BillTarget):
            warnings += name_notices(target) + target.warnings
            by_section = sections or bool(target.section)
            rows += _of_bill_sections(repo, target) if by_section else [_of_bill(target, couplings)]
        else:
            scene = scene or scene_of(repo, target)
            warnings += scene.notices
            by_section = sections or isinstance(target, SectionTarget)
            rows += _of_sections(repo, scene) if by_section else [_of_whole(repo, scene)]
    rows = _highest_first(rows) if sections else rows
    return Rows(Complexity, rows, warnings + couplings.warnings)


def congress_complexity(
    repo: Location,
    congress: int,
    last: int | None = None,
    *,
    at: Point | None = None,
    by: str = "conditionals",
) -> Rows[Complexity]:
    """The laws of a Congress, or of those up to `last`, ranked `by` one of their measures.

    Laws whose text is not held are ranked too, from the Code's credits, where the measure needs
    no text or no law is held.
    """
    if by not in MEASURES:
        raise UnknownName(f"{by} is no measure. Give one of {', '.join(MEASURES)}.")
    repo = opened(repo)
    edition = None if at is None else find_edition(repo, at)
    couplings, rows, warnings = Couplings(repo), [], []
    wanted = range(min(congress, last or congress), max(congress, last or congress) + 1)
    for number in filter(wanted.__contains__, repo.congresses()):
        laws = [
            _of_bill(BillTarget(bill.law, bill, bill.enacted_text, edition=edition), couplings)
            for bill in repo.bills(number, enacted=True)
            if bill.law and bill.enacted_text
        ]
        rows += laws
        if laws:
            warnings.append(f"{len(laws)} law(s) of Congress {number} are held")
    if rows and (absent := len(wanted) - len(warnings)):
        warnings.append(f"no law of the other {absent} Congress(es) is held")
    held = {row.law for row in rows}
    credited = {
        law: coupling
        for law, coupling in couplings.from_credits(edition, wanted).items()
        if str(law) not in held
    }
    if credited and rows and by in _OF_TEXT:
        text = f"{len(credited):,} more are known from credits alone; --by coupling ranks them too"
        warnings.append(Notice(text, "coverage"))
    elif credited:
        rows, by = rows + _of_credits(repo, credited), "coupling" if by in _OF_TEXT else by
        text = (
            f"{len(credited):,} law(s) are known from credits alone and have no counts of words; "
            "a law that no section credits is missing"
        )
        warnings.append(Notice(text, "coverage"))
    if not rows:
        raise UnknownName(
            f"no law of Congress {congress}{f'..{last}' if last else ''} is held. "
            f"Get them with `lawgit fetch --congress {congress}`."
        )
    return Rows(
        Complexity,
        _highest_first(rows, by),
        dated_caveats(repo, at) + warnings + couplings.warnings,
    )


def distributions(laws: Rows[Complexity]) -> Rows[Distribution]:
    """A row for each measure that these laws have."""
    from statistics import fmean, median

    rows = []
    for measure in MEASURES:
        known = sorted((v, law.name) for law in laws if (v := getattr(law, measure)) is not None)
        if values := [value for value, _ in known]:
            row = Distribution(
                measure=measure,
                laws=len(values),
                minimum=values[0],
                median=round(median(values), 2),
                mean=round(fmean(values), 2),
                percentile_90=values[(9 * len(values) - 1) // 10],
                maximum=values[-1],
                highest=known[-1][1],
            )
            rows.append(row)
    return Rows(Distribution, rows, laws.warnings)


def _of_credits(repo: Repository, laws: dict[LawId, Coupling]) -> list[Complexity]:
    names = whole_names(repo)
    return [
        Complexity(
            name=str(law),
            words=None,
            conditionals=None,
            per_1000_words=None,
            strict_conditionals=None,
            by_term={},
            heading=names.get(law, ""),
            law=str(law),
            **_fields(laws[law]),
        )
        for law in sorted(laws)
    ]


def _fields(coupling: Coupling | None) -> dict[str, Any]:
    known = coupling._asdict() if coupling else {}
    return {key: value for key, value in known.items() if key != "warning"}


def _highest_first(rows: list[Complexity], by: str = "conditionals") -> list[Complexity]:
    return sorted(
        rows, key=lambda row: (-(getattr(row, by) or 0), -(row.words or row.code_sections or 0))
    )


def _row(name: str, counts: Counts, heading: str, **rest: Any) -> Complexity:
    return Complexity(
        name=name,
        words=counts.words,
        conditionals=counts.conditionals,
        per_1000_words=round(1000 * counts.conditionals / (counts.words or 1), 2),
        strict_conditionals=counts.strict_conditionals,
        by_term=dict(zip(CONDITIONALS, counts.by_term, strict=True)),
        heading=heading,
        **rest,
    )


def _of_bill(target: BillTarget, couplings: Couplings) -> Complexity:
    bill, version = target.bill, target.version
    law = bill.law if version == bill.enacted_text else None
    known = _fields(couplings.of(target))
    return _row(target.name, version.counts, bill.title, law=law, version=version.code, **known)


def _of_bill_sections(repo: Repository, target: BillTarget) -> Iterator[Complexity]:
    for path, _, section in bill_sections(repo, target):
        counts, number = count(f"{section.heading}\n{section.text}"), section.number or path
        name, version = f"{target.name}/{path}", target.version.code
        yield _row(name, counts, section.heading, section=number, version=version)


def _of_whole(repo: Repository, scene: Scene) -> Complexity:
    target, sections = scene.target, scene.sections
    counts, basis = total([s.counts(repo) for s in sections]), weakest([s.basis for s in sections])
    is_mixed = scene.moment or repo.code == CFR
    editions = Counter(each.edition for each in sections if is_mixed).most_common(1)
    observed = editions[0][0] if editions else target.observation.edition
    return _row(target.name, counts, target.heading, observed=observed, basis=basis)


def _of_sections(repo: Repository, scene: Scene) -> Iterator[Complexity]:
    for each in scene.sections:
        cite, path = str(each.entry.id), scene.target.provision
        if each.entry.status == LIVE or isinstance(scene.target, SectionTarget):
            each.require(repo, path)
            counts = (
                count(narrowed(each.section(repo), path, cite).text) if path else each.counts(repo)
            )
            known = {"section": cite, "observed": each.edition, "basis": each.basis_of(path)}
            yield _row(cite + path, counts, each.entry.heading, **known)
