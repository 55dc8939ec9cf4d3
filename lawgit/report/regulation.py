"""The report on a title, a part or a section of the CFR."""

from lawgit.analysis.authority import authority
from lawgit.history.blame_section import blame_section
from lawgit.history.diff import diff
from lawgit.history.log import log
from lawgit.model.sections import LIVE
from lawgit.names.targets import CodeTarget, PartsTarget, SectionTarget
from lawgit.report import section, shared
from lawgit.report.blocks import Blocks, Note, Report, caveats, command, facts, redlines, table
from lawgit.store.repository import Repository


def regulation_report(repo: Repository, target: CodeTarget) -> Report:
    name, at = target.name, target.edition.label
    is_section = isinstance(target, SectionTarget)
    parts = {"Summary": _summary(repo, target)}
    if is_section:
        parts |= {"Text": section.text(repo, target), "Who wrote it": _blame(repo, name, at)}
    parts |= {"Authority": _authority(repo, target), "History": _history(repo, target)}
    if is_section:
        parts |= {"Citations": section.citations(repo, name, at)}
    else:
        parts |= {
            "Network and core": shared.network(repo, name, at),
            "Sections by complexity": shared.complex_sections(repo, name, at),
            "Broken citations": shared.broken_citations(repo, name, at),
        }
    return Report(": ".join(filter(None, (name, target.heading))), parts)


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


def _blame(repo: Repository, name: str, at: str) -> Blocks:
    yield Note("The rule that last changed each paragraph; where none is named, one of “laws”.")
    rows = blame_section(repo, name, at=at)
    yield from table(rows, "provision law enacted laws text", command("blame", name, at=at))


def _authority(repo: Repository, target: CodeTarget) -> Blocks:
    """Of the newest edition, against the newest statutes: a reader asks what still stands."""
    is_newest = all(repo.includes(target.edition, seen) for seen in target.all_observations(repo))
    at = None if is_newest else target.edition.label
    rows, source = authority(repo, target.name, at=at), command("authority", target.name, at=at)
    yield from table(rows, "part section law status moved_to within text", source)


def _history(repo: Repository, target: CodeTarget) -> Blocks:
    name, at = target.name, target.edition.label
    rows = log(repo, name, at=at)
    history = [s for s in target.all_observations(repo) if repo.includes(target.edition, s)]
    editions = list(dict.fromkeys(seen.edition for seen in sorted(history, key=lambda s: s.day)))
    if len(editions) < 2:
        yield shared.no_history(target.fetched_as)
        return
    is_section = isinstance(target, SectionTarget)
    counts = "section status words" if is_section else "added removed changed moved"
    yield from table(rows, f"edition date {counts} laws published", command("log", name, at=at))
    changing = [getattr(row, "edition", "") for row in rows if not getattr(row, "oldest", False)]
    steps = changing if is_section else changing[:1]
    for new in (label for label in steps if label in editions[1:]):
        old = editions[editions.index(new) - 1]
        differences = diff(repo, old, new, name)
        yield from caveats(differences.warnings)
        source = command("diff", f"{old}..{new}", name)
        yield redlines(f"{old} to {new}", differences, source, len(steps))
