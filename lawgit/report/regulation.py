"""The report on a title, a part or a section of the CFR."""

from lawgit.history.diff import diff
from lawgit.history.log import log
from lawgit.model.sections import LIVE
from lawgit.names.editions import edition_labels
from lawgit.names.targets import CodeTarget, PartsTarget, SectionTarget
from lawgit.report import answers, section, shared
from lawgit.report.parts import Report
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import question
from lawgit.views.html.blocks import Blocks, Folded, caveats
from lawgit.views.html.redlines import redlines
from lawgit.views.html.tables import facts, table


def regulation_report(repo: Repository, target: CodeTarget) -> Report:
    name, at = target.name, target.edition.label
    parts = {"Summary": _summary(repo, target)}
    if isinstance(target, SectionTarget):
        parts |= section.text_parts(repo, target)
    parts |= {"Authority": _authority(repo, target), "History": _history(repo, target)}
    if isinstance(target, SectionTarget):
        parts |= {"Citations": shared.neighbourhood(repo, name, at)}
    else:
        parts |= {
            "Network and core": shared.network(repo, name, at),
            "Sections by complexity": shared.complex_sections(repo, name, at),
            "Broken citations": shared.broken_citations(repo, name, at),
        }
    return Report(name, target.heading, parts)


def _summary(repo: Repository, target: CodeTarget) -> Blocks:
    live = [entry for entry in target.entries(repo) if entry.status == LIVE]
    held = [seen for seen in target.observations.values() if seen.tree]
    yield from caveats(target.notices)
    yield facts(
        {
            "edition": target.edition.label,
            "as of": max(seen.day for seen in target.observations.values()),
            "parts held": len(held) if isinstance(target, PartsTarget) and held[1:] else None,
            "sections": None if isinstance(target, SectionTarget) else len(live),
            "words": sum(entry.words for entry in live),
            "conditionals": sum(repo.counts(entry).conditionals for entry in live),
        }
    )


def _authority(repo: Repository, target: CodeTarget) -> Blocks:
    """Of the newest edition, against the newest statutes: a reader asks what still stands."""
    at = None if target.is_as_last_held(repo) else target.edition.label
    return answers.authority_table(repo, target.name, at)


def _history(repo: Repository, target: CodeTarget) -> Blocks:
    name, at = target.name, target.edition.label
    rows = log(repo, name, at=at)
    history = [s for s in target.all_observations(repo) if repo.includes(target.edition, s)]
    editions = edition_labels(history)
    if len(editions) < 2:
        yield shared.no_history(target.fetched_as)
        return
    is_section = isinstance(target, SectionTarget)
    counts = "section status words" if is_section else "added removed changed moved"
    yield from table(rows, f"edition date {counts} laws published", question("log", name, at=at))
    changing = [getattr(row, "edition", "") for row in rows if not getattr(row, "oldest", False)]
    steps = changing if is_section else changing[:1]
    for new in (label for label in steps if label in editions[1:]):
        old = editions[editions.index(new) - 1]
        differences = diff(repo, old, new, name)
        yield from caveats(differences.warnings)
        source = question("diff", f"{old}..{new}", name)
        label = shared.step_label(repo.editions[old], repo.editions[new])
        yield Folded(label, list(redlines(differences, source, f"edition-{new}")))
