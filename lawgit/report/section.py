"""The report on a section of the Code."""

from dataclasses import replace

from lawgit.analysis.complexity import complexity
from lawgit.analysis.impact import impact
from lawgit.analysis.network import core, pagerank
from lawgit.history.changes import amendments
from lawgit.history.differences import Side, compare
from lawgit.history.log import log
from lawgit.model.sections import LIVE
from lawgit.names.caveats import edition_caveats
from lawgit.names.in_words import edition_in_words
from lawgit.names.targets import SectionTarget
from lawgit.past.lineage import events
from lawgit.past.scenes import scene_of
from lawgit.report import answers, shared
from lawgit.report.parts import Report
from lawgit.report.section_text import SectionText
from lawgit.store.repository import Repository
from lawgit.text.pairing import SAME, Entry
from lawgit.views.html.addresses import Link, address, named, question
from lawgit.views.html.blocks import Blocks, Folded, Note, Redlines, caveats
from lawgit.views.html.redlines import redline, redlines
from lawgit.views.html.tables import facts, table


def section_report(repo: Repository, target: SectionTarget) -> Report:
    name, at, span = target.name, target.edition.label, target.spans[0]
    entry = span.entry
    is_live = entry.status == LIVE and span.is_in(target.observation)
    parts = {"Summary": _summary(repo, name, target, is_live)}
    if is_live:
        parts |= text_parts(repo, target)
    if not target.edition.base:
        parts["The laws that wrote it"] = _amendments(repo, name, target)
    parts |= {
        "History": _history(repo, name, target),
        "Citations": _citations(repo, name, at),
        "Impact": _impact(repo, name, at),
    }
    return Report(str(entry.id), entry.heading, parts)


def text_parts(repo: Repository, target: SectionTarget) -> dict[str, Blocks]:
    whole = replace(target, provision="")
    text = SectionText(repo, scene_of(repo, whole))
    return {"Text": text.words(), "Its defined terms": text.terms()}


def _summary(repo: Repository, name: str, target: SectionTarget, is_live: bool) -> Blocks:
    edition, title, entry = target.edition, target.observation, target.spans[0].entry
    yield from caveats(edition_caveats(edition, [title]))
    if target.provision:
        yield Note(f"This page is about the whole section, not only {target.provision}.")
    if len(target.spans) > 1:
        yield from caveats([f"{len(target.spans)} sections have this number, and count together"])
    known: dict[str, object] = {"text of": edition_in_words(edition)}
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


def _amendments(repo: Repository, name: str, target: SectionTarget) -> Blocks:
    yield from answers.laws_table(repo, name, target.edition.label)
    items = []
    for place, (enactment, row) in enumerate(amendments(repo, target), 1):
        law = str(enactment.law or "An order")
        title = Link(f"{named(law).text}, {enactment.date}:")
        item = redline(row, f"law-{place}")
        items.append(item._replace(title=title, address=address("changes", law, name)))
    if items:
        yield Folded("What each law changed", [Redlines(items)], is_open=len(items) == 1)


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
    yield from table(rows, "edition date section status words laws", question("log", name, at=at))
    changes = (
        (event.since, event)
        for span in target.spans
        for event in reversed(events(repo, target, span))
        if event.since and event.pair.status != SAME
    )
    for place, (since, event) in enumerate(changes, 1):
        status, old, new = event.pair
        if any(sides := (side(old), side(new))):
            source = question("diff", f"{since.label}..{event.edition.label}", name)
            blocks = redlines([compare(status, *sides, event.laws)], source, f"edition-{place}")
            yield Folded(shared.step_label(since, event.edition), list(blocks))


def _citations(repo: Repository, name: str, at: str) -> Blocks:
    yield from shared.whole_code(repo, at)
    yield from shared.neighbourhood(repo, name, at)


def _impact(repo: Repository, name: str, at: str) -> Blocks:
    yield from shared.whole_code(repo, at)
    yield Note("The sections that a change to it reaches, and through how many citations.")
    source = question("impact", name, at=at)
    yield from table(impact(repo, name, at=at), "section heading depth via", source, "None held.")
