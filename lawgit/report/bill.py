"""The report on a bill or a law, or on one of its sections."""

from collections import Counter
from itertools import pairwise

from lawgit.analysis.complexity import complexity
from lawgit.analysis.refs import refs
from lawgit.analysis.scope import scope_of
from lawgit.analysis.similar import code_sections, similar
from lawgit.errors import UnknownName
from lawgit.history.diff import diff
from lawgit.history.log import log
from lawgit.model.bills import TEXT
from lawgit.model.laws import is_law
from lawgit.names.acts import whole_names
from lawgit.names.bills import bill_sections, not_held
from lawgit.names.editions import find_edition
from lawgit.names.targets import BillTarget, LawTarget
from lawgit.report import shared
from lawgit.report.blocks import (
    Blocks,
    Missing,
    Note,
    Report,
    Text,
    caveats,
    command,
    facts,
    picture,
    redlines,
    table,
)
from lawgit.report.trajectory import fate, trajectory
from lawgit.store.repository import Repository
from lawgit.views.formats import marked_date
from lawgit.views.law_plots import plot_shared_sections


def bill_report(repo: Repository, target: BillTarget, at: str | None) -> Report:
    name = target.name + _point(target)
    parts = {
        "Summary": _summary(repo, name, target),
        "Versions": _versions(repo, target),
        "Changes between versions": _changes(repo, target),
        **_of_text(repo, name, target, at),
        "Sections by complexity": shared.complex_sections(repo, name, at),
        **_in_code(repo, name, at),
    }
    return Report(": ".join(filter(None, (name, target.bill.title))), parts)


def bill_section_report(repo: Repository, target: BillTarget, at: str | None) -> Report:
    path, _, section = bill_sections(repo, target)[0]
    name = f"{target.name}/{path}{_point(target)}"
    parts = {
        "Summary": _summary(repo, name, target),
        "Text": iter([Text(section.text)]),
        **_of_text(repo, name, target, at),
    }
    return Report(f"{name}. {section.heading}".strip(), parts)


def credited_law_report(repo: Repository, target: LawTarget, at: str | None) -> Report:
    """The report on a law that is known only from the Code's credits."""
    law = target.act.law
    if not repo.editions:
        raise UnknownName(not_held(repo, law))
    scope_of(repo, target)  # An error, if the Code does not know the law either.
    remedy = f" Get it with `lawgit fetch {law}`." if law.congress else ""
    no_text = Missing(f"The text of {law} is not held.{remedy}")
    title = ": ".join(filter(None, (target.name, whole_names(repo).get(law))))
    return Report(title, {"Text": iter([no_text]), **_in_code(repo, target.name, at)})


def _point(target: BillTarget) -> str:
    """The version, as in `@eah`, unless the bare name means it."""
    usual = target.bill.enacted_text if is_law(target.name) else target.bill.latest_text
    return "" if target.version == usual else f"@{target.version.code}"


def _of_text(repo: Repository, name: str, target: BillTarget, at: str | None) -> dict[str, Blocks]:
    parts = {"Where its text came from": trajectory(repo, name, target)}
    if not target.bill.law:
        parts["What became of its text"] = fate(repo, name, target)
    return parts | {"What it cites": _citations(repo, name, at)}


def _summary(repo: Repository, name: str, target: BillTarget) -> Blocks:
    bill, version = target.bill, target.version
    counts = complexity(repo, name)[0] if target.section else version.counts
    yield from caveats([target.caveat])
    yield facts(
        {
            "bill": bill.name if bill.name != bill.law else None,
            "law": bill.law,
            "enacted": bill.enacted,
            "sponsor": bill.sponsor,
            "version": version.code,
            "date": marked_date(version.date, version.estimated),
            "sections": None if target.section else version.sections,
            "words": counts.words,
            "conditionals": counts.conditionals,
        }
    )


def _versions(repo: Repository, target: BillTarget) -> Blocks:
    rows = log(repo, target.name)
    yield from table(rows, "version date sections words kind", command("log", target.name))


def _changes(repo: Repository, target: BillTarget) -> Blocks:
    """Each step between full texts up to the target's, the latest first."""
    bill = target.bill
    earlier = bill.versions[: bill.versions.index(target.version) + 1]
    steps = list(pairwise(version.code for version in earlier if version.kind == TEXT))
    if not steps:
        yield Missing(f"No earlier text is held. `lawgit fetch {bill.name}` gets any that exist.")
    changes = {step: diff(repo, *step, bill.name) for step in reversed(steps)}
    changing = sum(map(bool, changes.values()))
    for (old, new), differences in changes.items():
        tally = Counter(difference.status for difference in differences)
        summary = ", ".join(f"{count:,} {status}" for status, count in tally.most_common())
        yield Note(f"Sections from {old} to {new}: {summary or 'none changed'}.")
        if differences:
            source = command("diff", f"{old}..{new}", bill.name)
            yield redlines(f"{old} to {new}", differences, source, changing)


def _in_code(repo: Repository, name: str, at: str | None) -> dict[str, Blocks]:
    return {
        "In the Code": _touched(repo, name, at),
        "Network and core": shared.network(repo, name, at),
        "Similar laws": _similar(repo, name, at),
    }


def _touched(repo: Repository, name: str, at: str | None) -> Blocks:
    yield from shared.whole_code(repo, at)
    rows = code_sections(repo, name, at=at)
    if rows:
        coupling = sum(row.core for row in rows)
        yield facts(
            {
                "at edition": find_edition(repo, at).label,
                "sections touched": len(rows),
                "coupling (of them in the Code’s core)": coupling,
            }
        )
    yield from table(rows, "section heading status core", "", "It touches no section held.")


def _similar(repo: Repository, name: str, at: str | None) -> Blocks:
    rows = similar(repo, name, at=at)
    if rows:
        own = [row.section for row in code_sections(repo, name, at=at)]
        yield picture(
            "The sections that it shares with the most similar laws",
            plot_shared_sections(name, own, rows),
        )
    source, none = command("similar", name, at=at), "No law shares a section held with it."
    yield from table(rows, "law name jaccard shared code_sections", source, none)


def _citations(repo: Repository, name: str, at: str | None) -> Blocks:
    rows, source = refs(repo, name, at=at), command("refs", name, at=at)
    yield from table(
        rows, "source provision target status text", source, "It cites no section of the Code."
    )
