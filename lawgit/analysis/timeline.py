"""Which titles each edition supplied: the frame of every answer over time."""

from collections import Counter
from typing import NamedTuple

from lawgit.history.groups import group_history
from lawgit.model.numbering import natural_order
from lawgit.model.parts import part_of
from lawgit.names.caveats import cut_short, estimated_dates, lone_edition
from lawgit.names.editions import dated_caveats, find_edition, refuse_draft
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_sections
from lawgit.names.targets import GroupTarget, name_notices
from lawgit.rows import Notice
from lawgit.store.records import Edition, Observation, Span
from lawgit.store.repository import Repository

# An edition is whole if the titles that it supplied have this share of the words held.
WHOLE_SHARE = 0.9


class Timeline(NamedTuple):
    """Each title's observations, by `seq`, and the editions up to `until` that made them.

    For a chapter, a range or an Act, `group` is its name, `members` are its sections in each
    observation, and the observations' sums are over those alone.
    """

    titles: dict[str, list[Observation]]
    editions: list[Edition]
    until: Edition
    notices: list[str]
    group: str
    members: dict[Observation, list[Span]]

    @property
    def unit(self) -> str:
        """What its `titles` are."""
        return "part" if part_of(next(iter(self.titles), "")) else "title"

    def whole_editions(self) -> list[Edition]:
        """Those whose totals can be compared. A title weighs what it does on average."""
        weights = {
            title: sum(o.words for o in history) / len(history)
            for title, history in self.titles.items()
        }
        supplied: Counter[str] = Counter()
        for title, history in self.titles.items():
            supplied.update({o.edition: weights[title] for o in history})
        needed = WHOLE_SHARE * sum(weights.values())
        return [edition for edition in self.editions if supplied[edition.label] >= needed]

    def warnings(self) -> list[str]:
        observations = [o for history in self.titles.values() for o in history]
        has_gaps = len(observations) < len(self.titles) * len(self.editions)
        name = f"title{observations[0].title}" if len(self.titles) == 1 else "code"
        if part := part_of(observations[0].title):
            name = str(part.whole) if len(self.titles) == 1 else f"{part.title} CFR"
        gaps = (
            f"a {self.unit} that an edition did not supply has no row there, "
            "so totals do not compare"
        )
        return [
            *self.notices,
            *([Notice(gaps, "coverage")] if has_gaps else []),
            *cut_short(observations),
            *estimated_dates(self.editions),
            *lone_edition(len(self.editions), name),
        ]


def find_timeline(repo: Repository, name: Name | None = None, at: Point | None = None) -> Timeline:
    """Of a title or some of its sections, or of the whole Code, up to an edition."""
    target = None if name is None else resolve_sections(repo, name, at)
    until = target.edition if target else find_edition(repo, at)
    refuse_draft(until)
    group, members = "", {}
    if isinstance(target, GroupTarget):
        group = target.name
        members = dict(held for t in target.observations for held in group_history(repo, target, t))
    observations = members or (target.all_observations(repo) if target else repo.observations())
    titles: dict[str, list[Observation]] = {}
    for observation in sorted(observations, key=lambda o: natural_order(o.title)):
        if repo.includes(until, observation):
            titles.setdefault(observation.title, []).append(observation)
    seen = sorted((o for history in titles.values() for o in history), key=lambda o: o.day)
    by_label = {o.edition: repo.edition_of(o) for o in seen}
    editions = sorted(by_label.values(), key=lambda edition: edition.place)
    return Timeline(
        titles,
        editions,
        until,
        name_notices(target) if target else dated_caveats(repo, at),
        group,
        members,
    )


def has_row(observation: Observation) -> bool:
    """An ended title is listed once, in the edition that ended it."""
    return bool(observation.sections or observation.removed)
