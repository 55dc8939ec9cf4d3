"""The report on a section of the Code."""

from lawgit.analysis.complexity import complexity
from lawgit.analysis.impact import impact
from lawgit.analysis.network import citation_graph, core, pagerank
from lawgit.analysis.refs import IN, OUT, Reference, refs
from lawgit.history.blame_section import blame_section
from lawgit.history.differences import Side, compare
from lawgit.history.log import log
from lawgit.model.sections import LIVE
from lawgit.names.caveats import edition_caveats
from lawgit.names.targets import CodeTarget, SectionTarget
from lawgit.past.lineage import events
from lawgit.report import shared
from lawgit.report.blocks import (
    Blocks,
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
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.text.pairing import SAME, Entry
from lawgit.views.formats import marked_date
from lawgit.views.network_plots import plot_network


def section_report(repo: Repository, target: SectionTarget) -> Report:
    name, at, span = target.name, target.edition.label, target.spans[0]
    entry = span.entry
    is_live = entry.status == LIVE and span.is_in(target.observation)
    parts = {"Summary": _summary(repo, name, target, is_live)}
    if is_live:
        parts |= {"Text": text(repo, target), "Who wrote it": _blame(repo, name, at)}
    parts |= {
        "History": _history(repo, name, target),
        "Citations": citations(repo, name, at),
        "Impact": _impact(repo, name, at),
    }
    return Report(f"{str(entry.id)}. {entry.heading}".strip(), parts)


def _summary(repo: Repository, name: str, target: SectionTarget, is_live: bool) -> Blocks:
    edition, title, entry = target.edition, target.observation, target.spans[0].entry
    yield from caveats(edition_caveats(edition, [title]))
    if target.provision:
        yield Note(f"This page is about the whole section, not only {target.provision}.")
    if len(target.spans) > 1:
        yield from caveats([f"{len(target.spans)} sections have this number, and count together"])
    known: dict[str, object] = {
        "edition": edition.label,
        "date": marked_date(edition.date, edition.estimated),
    }
    if not is_live:
        yield facts(known | {"status": "removed" if entry.status == LIVE else entry.status})
        return
    counts, whole = complexity(repo, name, at=edition.label), f"title{title.title}"
    known["words"] = sum(row.words or 0 for row in counts)
    known["conditionals"] = sum(row.conditionals or 0 for row in counts)
    ranked = pagerank(repo, whole, at=edition.label)
    for score in (row.score for row in ranked if row.section == name):
        rank = 1 + sum(row.score > score for row in ranked)
        known[f"PageRank in title {title.title}"] = f"{score:.3g}, no. {rank:,} of {len(ranked):,}"
    in_core = name in {row.section for row in core(repo, whole, at=edition.label)}
    yield facts(known | {"in the title’s core": "yes" if in_core else "no"})


def text(repo: Repository, target: CodeTarget) -> Blocks:
    for section in map(repo.section, target.entries(repo)):
        yield Text(section.text)
        yield Note(section.credit, "aside")


def _blame(repo: Repository, name: str, at: str) -> Blocks:
    yield Note(
        "The law that last changed each provision; where none is named, it is one of “laws”."
    )
    yield from table(
        blame_section(repo, name, at=at),
        "provision law enacted law_name laws text",
        command("blame", name, at=at),
    )


def _history(repo: Repository, name: str, target: SectionTarget) -> Blocks:
    def side(entry: Entry | None) -> Side | None:
        if entry is None or entry.status != LIVE:
            return None
        cite = str(entry.id)
        return Side(cite, cite, repo.section(entry))

    title, at = target.observation, target.edition.label
    rows = log(repo, name, at=at)
    if not title.seq and len(rows) < 2:
        yield shared.no_history(f"title{title.title}")
        return
    yield from table(rows, "edition date section status words laws", command("log", name, at=at))
    changes = [
        (event.since.label, event)
        for span in target.spans
        for event in reversed(events(repo, target, span))
        if event.since and event.pair.status != SAME
    ]
    for since, event in changes:
        status, old, new = event.pair
        if any(sides := (side(old), side(new))):
            source = command("diff", f"{since}..{event.edition.label}", name)
            difference = compare(status, *sides, event.laws)
            yield redlines(f"{since} to {event.edition.label}", [difference], source, len(changes))


def citations(repo: Repository, name: str, at: str) -> Blocks:
    yield from shared.whole_code(repo, at)
    rows, graph = refs(repo, name, at=at), citation_graph(repo, name, at=at)
    if graph.number_of_edges():
        yield picture(f"{name} and its neighbours", plot_network(graph))
    for direction, lead, columns in (
        (OUT, "It cites:", "provision target status text"),
        (IN, "It is cited by:", "source provision text"),
    ):
        found = Rows(Reference, (row for row in rows if row.direction == direction), rows.warnings)
        yield Note(lead)
        yield from table(found, columns, command("refs", name, at=at), "No section held.")


def _impact(repo: Repository, name: str, at: str) -> Blocks:
    yield from shared.whole_code(repo, at)
    yield Note("The sections that a change to it reaches, and through how many citations.")
    source = command("impact", name, at=at)
    yield from table(impact(repo, name, at=at), "section heading depth via", source, "None held.")
