"""The sections that a name, or a whole code, stands for in one edition or in each."""

from collections import defaultdict
from typing import NamedTuple

from lawgit.analysis.places import Place, Unit
from lawgit.analysis.timeline import find_timeline
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, section_id
from lawgit.names.caveats import code_caveats, estimated_dates
from lawgit.names.editions import dated_caveats, find_edition, refuse_draft
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget, CodeTarget, SectionTarget, name_notices
from lawgit.past.lives import Lives
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry


class Chosen(NamedTuple):
    """Of one edition: whole `titles`, and further `entries`. `unit` is all of it under one name."""

    observations: list[Observation]
    titles: frozenset[str]
    entries: frozenset[Entry]
    unit: Unit

    def has(self, place: Place) -> bool:
        return place.entry.title in self.titles or place.entry in self.entries


class Selection(NamedTuple):
    editions: dict[Edition, Chosen]  # Oldest first.
    warnings: list[str]


def select(repo: Repository, name: Name | None, at: Point | None, every: bool) -> Selection:
    """With `every` edition, a title is chosen only in those that supplied it."""
    target = resolve_text(repo, name, at) if name else None
    if isinstance(target, BillTarget):
        raise UnknownName(
            f"{target.name} is no part of the Code. For an Act's sections there, add "
            '"as amended"; for its own text, try `lawgit complexity`.'
        )
    whole = [f"the answer is for the whole of {target.name}"] if target and target.provision else []
    selection = _select(repo, name, at, every, target)
    return selection._replace(warnings=whole + selection.warnings)


def _select(
    repo: Repository, name: Name | None, at: Point | None, every: bool, target: CodeTarget | None
) -> Selection:
    if every and isinstance(target, SectionTarget):
        return _through_life(repo, target)
    if not target:
        unit = Unit("", "", "")
    else:
        first, *others = {section_id(title, "").title for title in target.observations}
        unit = Unit(target.name, "" if others else first, target.heading)
    if every:
        return _through_timeline(repo, name, at, unit)
    if not target:
        edition = find_edition(repo, at)
        titles = repo.titles_at(edition)
        chosen = Chosen(list(titles.values()), frozenset(titles), frozenset(), unit)
        return Selection({edition: chosen}, dated_caveats(repo, at) + code_caveats(repo, edition))
    entries = frozenset(target.entries(repo))
    chosen = Chosen(list(target.observations.values()), frozenset(), entries, unit)
    warnings = target.notices + code_caveats(repo, target.edition)
    return Selection({target.edition: chosen}, warnings)


def merged(selections: list[Selection]) -> Selection:
    """Each section once."""
    if len(selections) == 1:
        return selections[0]
    by_edition = defaultdict(list)
    for edition, chosen in (item for each in selections for item in each.editions.items()):
        by_edition[edition].append(chosen)
    editions = {}
    for edition in sorted(by_edition, key=lambda each: each.place):
        own = by_edition[edition]
        observations = {seen.title: seen for chosen in own for seen in chosen.observations}
        editions[edition] = Chosen(
            list(observations.values()),
            frozenset().union(*(chosen.titles for chosen in own)),
            frozenset().union(*(chosen.entries for chosen in own)),
            own[0].unit,
        )
    return Selection(editions, [text for each in selections for text in each.warnings])


def _through_timeline(
    repo: Repository, name: Name | None, at: Point | None, unit: Unit
) -> Selection:
    timeline = find_timeline(repo, name, at)
    supplied = defaultdict(list)
    for seen in (seen for history in timeline.titles.values() for seen in history):
        supplied[seen.edition].append(seen)
    editions = {}
    for label in (edition.label for edition in timeline.editions):
        own = supplied[label]
        whole = frozenset(seen.title for seen in own if not timeline.group)
        entries = frozenset(span.entry for seen in own for span in timeline.members.get(seen, ()))
        editions[repo.editions[label]] = Chosen(own, whole, entries, unit)
    coverage = code_caveats(repo, timeline.until) if repo.code == CFR else []
    return Selection(editions, timeline.warnings() + coverage)


def _through_life(repo: Repository, target: SectionTarget) -> Selection:
    """A section under each number that it has had."""
    refuse_draft(target.edition)
    editions = {}
    for life in Lives(repo).of_spans(target.spans):
        for entry, first, last in life.sightings:
            for seen in repo.observations(entry.title):
                edition = repo.editions[seen.edition]
                is_sighted = first.place <= edition.place <= last.place
                if is_sighted and repo.includes(target.edition, seen):
                    own = Unit(str(entry.id), entry.id.title, entry.heading)
                    editions[edition] = Chosen([seen], frozenset(), frozenset([entry]), own)
    ordered = dict(sorted(editions.items(), key=lambda item: item[0].place))
    return Selection(ordered, name_notices(target) + estimated_dates(ordered))
