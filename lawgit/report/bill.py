"""The report on a bill or a law, or on one of its sections."""

from collections import Counter
from itertools import pairwise

from lawgit.analysis.complexity import complexity
from lawgit.analysis.mentions import Mentions
from lawgit.analysis.refs import refs
from lawgit.analysis.scope import scope_of
from lawgit.analysis.similar import code_sections, similar
from lawgit.errors import UnknownName
from lawgit.history.diff import diff
from lawgit.model.bills import TEXT
from lawgit.names.acts import whole_names
from lawgit.names.bills import bill_sections, not_held
from lawgit.names.editions import find_edition
from lawgit.names.in_words import edition_in_words, version_in_words
from lawgit.names.targets import BillTarget, LawTarget
from lawgit.report import answers, shared
from lawgit.report.bill_text import bill_facts, bill_text, newest_edition, version_point
from lawgit.report.parts import Report, picture
from lawgit.report.trajectory import fate, trajectory
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import named, question
from lawgit.views.html.blocks import Blocks, Folded, Missing, Note, caveats
from lawgit.views.html.redlines import redlines
from lawgit.views.html.tables import facts, table
from lawgit.views.law_plots import plot_shared_sections


def bill_report(repo: Repository, target: BillTarget, at: str | None) -> Report:
    name = target.name + version_point(target)
    parts = {
        "Summary": _summary(repo, name, target),
        "Versions": answers.versions_table(repo, target),
        "Changes between versions": _changes(repo, target),
        **_of_text(repo, name, target, at),
        "Sections by complexity": shared.complex_sections(repo, name, at),
        **_in_code(repo, name, at),
    }
    return Report(named(name).text, target.bill.title, parts)


def bill_section_report(repo: Repository, target: BillTarget, at: str | None) -> Report:
    path, _, section = bill_sections(repo, target)[0]
    name = f"{target.name}/{path}{version_point(target)}"
    parts = {
        "Summary": _summary(repo, name, target),
        "Text": iter([bill_text(Mentions(repo, newest_edition(repo)), section)]),
        **_of_text(repo, name, target, at),
    }
    return Report(named(name).text, section.heading, parts)


def credited_law_report(repo: Repository, target: LawTarget, at: str | None) -> Report:
    """The report on a law that is known only from the Code's credits."""
    law = target.act.law
    if not repo.editions:
        raise UnknownName(not_held(repo, law))
    scope_of(repo, target)  # An error, if the Code does not know the law either.
    remedy = f" Get it with `lawgit fetch {law}`." if law.congress else ""
    no_text = Missing(f"The text of {law} is not held.{remedy}")
    parts: dict[str, Blocks] = {"Text": iter([no_text]), **_in_code(repo, target.name, at)}
    return Report(named(target.name).text, whole_names(repo).get(law, ""), parts)


def _of_text(repo: Repository, name: str, target: BillTarget, at: str | None) -> dict[str, Blocks]:
    parts = {"Where its text came from": trajectory(repo, name, target)}
    if not target.bill.law:
        parts["What became of its text"] = fate(repo, name, target)
    return parts | {"What it cites": _citations(repo, name, at)}


def _summary(repo: Repository, name: str, target: BillTarget) -> Blocks:
    counts = complexity(repo, name)[0] if target.section else target.version.counts
    yield from caveats([target.caveat])
    sizes = {"words": counts.words, "conditionals": counts.conditionals}
    yield facts(bill_facts(target) | sizes)


def _changes(repo: Repository, target: BillTarget) -> Blocks:
    """Each step between full texts up to the target's, the latest first."""
    bill = target.bill
    earlier = bill.versions[: bill.versions.index(target.version) + 1]
    steps = list(pairwise(version for version in earlier if version.kind == TEXT))
    if not steps:
        yield Missing(f"No earlier text is held. `lawgit fetch {bill.name}` gets any that exist.")
    for old, new in reversed(steps):
        differences = diff(repo, old.code, new.code, bill.name)
        tally = Counter(difference.status for difference in differences)
        summary = ", ".join(f"{count:,} {status}" for status, count in tally.most_common())
        label = f"From {version_in_words(old)} to {version_in_words(new)}"
        if not differences:
            yield Note(f"{label}: no section changed.")
            continue
        source = question("diff", f"{old.code}..{new.code}", bill.name)
        blocks = [*caveats(differences.warnings), *redlines(differences, source, f"to-{new.code}")]
        yield Folded(f"{label}: {summary}", blocks, anchor=f"step-{new.code}")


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
                "at": edition_in_words(find_edition(repo, at)),
                "sections touched": len(rows),
                "coupling (of them in the Code’s core)": coupling,
            }
        )
    yield from table(rows, "section heading status core", None, "It touches no section held.")


def _similar(repo: Repository, name: str, at: str | None) -> Blocks:
    rows = similar(repo, name, at=at)
    if rows:
        own = [row.section for row in code_sections(repo, name, at=at)]
        yield picture(
            "The sections that it shares with the most similar laws",
            plot_shared_sections(name, own, rows),
        )
    source, none = question("similar", name, at=at), "No law shares a section held with it."
    yield from table(rows, "law name jaccard shared code_sections", source, none)


def _citations(repo: Repository, name: str, at: str | None) -> Blocks:
    rows, source = refs(repo, name, at=at), question("refs", name, at=at)
    yield from answers.cited_table(repo, rows, source, "It cites no section of the Code.")
