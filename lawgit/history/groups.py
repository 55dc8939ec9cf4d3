"""A chapter, a range or an Act through the editions."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.numbering import natural_order
from lawgit.model.sections import LIVE
from lawgit.names.targets import GroupTarget
from lawgit.store.records import Observation, Span
from lawgit.store.repository import Repository
from lawgit.text.pairing import ADDED, CHANGED, MOVED, REMOVED, REPEALED, SAME, Pair, pair_sections
from lawgit.text.rereading import across_readers
from lawgit.text.rule_changes import packed_causes


class Membership(NamedTuple):
    """A group's sections in one observation of a title, whose sums are cut down to them."""

    observation: Observation
    spans: list[Span]


def group_history(repo: Repository, group: GroupTarget, title: str) -> Iterator[Membership]:
    """A group's sections in each official observation of a title, oldest first."""
    spans = sorted(repo.spans_of_title(title), key=lambda span: natural_order(span.entry.number))
    before: Membership | None = None
    for whole in repo.observations(title):
        present = {span.entry: span for span in spans if span.is_in(whole)}
        held = [present[entry] for entry in group.select(whole, list(present))]
        pairs = _changes(repo, before, Membership(whole, held)) if before else []
        tally = Counter(pair.status for pair in pairs)
        since = before.observation if before else whole
        observation = whole._replace(
            heading=group.heading or group.name,
            sections=sum(span.entry.status == LIVE for span in held),
            words=sum(span.entry.words for span in held),
            conditionals=sum(repo.counts(span.entry).conditionals for span in held),
            added=tally[ADDED],
            removed=tally[REMOVED] + tally[REPEALED],
            changed=tally[CHANGED],
            moved=tally[MOVED],
            laws=packed_causes(pairs, since.year, since.day, repo.read),
            shrank=False,
        )
        yield (before := Membership(observation, held))


def _changes(repo: Repository, before: Membership, after: Membership) -> list[Pair]:
    old, new = ([span.entry for span in each.spans] for each in (before, after))
    pairs = pair_sections(old, new, repo.section)
    if before.observation.reader != after.observation.reader:
        pairs = [across_readers(pair, repo.section) for pair in pairs]
    return [pair for pair in pairs if pair.status != SAME]
