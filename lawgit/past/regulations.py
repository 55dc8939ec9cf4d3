"""The past of the CFR. Its notes name the rules but not what they did, so nothing is rebuilt."""

from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.parts import held_part
from lawgit.model.rules import Rule, in_order
from lawgit.model.sections import LIVE
from lawgit.names.targets import CodeTarget
from lawgit.past.bases import PARTIAL, WHOLE, Doubt
from lawgit.past.lineage import OLDEST, RESTORED, History
from lawgit.past.standing import Standing
from lawgit.rows import Notice, listed, plural
from lawgit.store.records import Observation, Span
from lawgit.store.regulations import RegulationsView, regulations_of
from lawgit.store.repository import Repository
from lawgit.text.pairing import ADDED, MOVED, REMOVED, SAME, Entry, Pair, pair_sections
from lawgit.text.rule_changes import noted_rules, rules_behind


class Change(NamedTuple):
    """What an observation showed of a section."""

    seen: Observation
    pair: Pair
    rules: list[Rule]


def changes_of(repo: Repository, target: CodeTarget, span: Span) -> Iterator[Change]:
    """Oldest first, up to the target's edition, with `same` where the words stayed."""
    last: Entry | None = None  # Its last live text.
    since, is_there = "", False
    for seen, entry in _sightings(regulations_of(repo), target, span):
        if entry and last:
            pair = Pair(_status(repo, last, entry) if is_there else RESTORED, last, entry)
        elif entry:
            pair = Pair(ADDED if since else OLDEST, None, entry)
        else:
            pair = Pair(REMOVED, last, None)
        if entry or is_there:
            yield Change(seen, pair, rules_behind(pair, since, repo.read) if since else [])
        last, since, is_there = entry or last, seen.day, bool(entry)


def rules_bringing(repo: Repository, spans: list[Span]) -> list[Rule]:
    """The rules behind the earliest of some spans of one part; none if nothing came before."""
    seq = min(span.first for span in spans)
    rules = []
    for span in (span for span in spans if span.first == seq and seq):
        before = [s.entry for s in repo.spans_of_lineage(span.lineage) if s.first < seq]
        since = repo.observations(span.entry.title)[seq - 1].day
        pair = Pair(span.event, before[-1] if before else None, span.entry)
        rules += rules_behind(pair, since, repo.read)
    return in_order(rules)


def pair_in_place(repo: Repository, old: list[Entry], new: list[Entry]) -> list[Pair]:
    """A section that only passed from one volume of its part to another has not moved."""
    sides = ([e._replace(title=held_part(e.title).whole.key) for e in side] for side in (old, new))
    return pair_sections(next(sides), next(sides), repo.section)


def standings(repo: Repository, target: CodeTarget) -> tuple[list[Standing], list[str]]:
    """A target's sections. On a day between two editions, those that then changed are in doubt."""
    day, entries = target.edition.date, target.entries(repo)
    doubts: dict[tuple[str, str], str] = {}
    notices: list[str] = []
    between = [s for s in target.observations.values() if target.edition.label == day > s.day]
    for seen in between:
        if later := _next_seen(regulations_of(repo), seen):
            doubts |= _doubts(repo, seen, later, day)
        else:
            text = f"no later edition is held, so the rules up to {day} are not known"
            notices.append(Notice(text, "superseded"))
    sections = []
    for entry in entries:
        found = Standing(entry, target.observations[entry.title].edition)
        if reason := doubts.get((entry.id.title, entry.number)):
            found = found._replace(basis=PARTIAL, doubts=(Doubt(WHOLE, reason),))
        sections.append(found)
    if len(sections) > 1 and (count := sum(each.basis == PARTIAL for each in sections)):
        text = f"{plural(count, 'section')} may have changed by {day}, and new ones are missing"
        notices.append(Notice(text, "doubt"))
    if len(entries) == 1 and (rules := noted_rules(repo.notes(entries[0]))):
        text = f"its note on effective dates names {listed(rules)}; read that with --notes"
        notices.append(Notice(text, "doubt"))
    return sections, notices


def _status(repo: Repository, old: Entry, new: Entry) -> str:
    return MOVED if old.number != new.number else pair_in_place(repo, [old], [new])[0].status


def _sightings(
    repo: RegulationsView, target: CodeTarget, span: Span
) -> Iterator[tuple[Observation, Entry | None]]:
    """Each observation that would have had the section, with its live text there."""
    part, number = held_part(span.entry.title), span.entry.number
    lineage = repo.spans_of_lineage(History(repo).live_before(span).lineage)
    for seen in sorted(repo.observations_in(part.title, part.number), key=lambda s: s.day):
        is_own = seen.title == span.entry.title
        spans = [s for s in lineage if s.is_in(seen)] if is_own else repo.spans_at(seen, number)
        if repo.includes(target.edition, seen) and (spans or held_part(seen.title).covers(number)):
            yield seen, next((s.entry for s in spans if s.entry.status == LIVE), None)


def _next_seen(repo: RegulationsView, seen: Observation) -> list[Observation]:
    """The next observation of its part, in one slice or several."""
    part = held_part(seen.title)
    later = [
        other
        for other in repo.observations_in(part.title, part.number)
        if other.day > seen.day and held_part(other.title).overlaps(part)
    ]
    day = min((other.day for other in later), default=None)
    return [other for other in later if other.day == day]


def _doubts(
    repo: Repository, seen: Observation, later: list[Observation], day: str
) -> dict[tuple[str, str], str]:
    doubts = {}
    following = [entry for other in later for entry in repo.entries(other)]
    for pair in pair_in_place(repo, repo.entries(seen), following):
        rules = rules_behind(pair, seen.day, repo.read)
        out = [rule for rule in rules if (rule.published or "") <= day]
        if pair.old and pair.status != SAME and (out or not rules):
            by = ", ".join(f"{rule} ({rule.published or 'no date'})" for rule in out)
            doubts[pair.old.id.title, pair.old.number] = (
                f"It was {pair.status} between {seen.day} and {later[0].day}"
                + (f", by {by}, which may have been in effect." if by else "; no note says when.")
            )
    return doubts
