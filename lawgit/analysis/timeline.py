"""Which titles each edition supplied: the frame of every answer over time."""

from collections import Counter
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.history.editions import estimated_dates, find_edition, lone_edition
from lawgit.history.lookup import TitleTarget, resolve
from lawgit.model.names import TitleName, natural_order, parse_name, split_point
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository

# An edition is whole if the titles that it supplied have this share of the words held.
WHOLE_SHARE = 0.9


class Timeline(NamedTuple):
    """Each title's observations, by `seq`, and the editions that made them. Oldest first."""

    titles: dict[str, list[Observation]]
    editions: list[Edition]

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
        return [
            *["a title that an edition did not supply has no row there, so totals do not compare"]
            * has_gaps,
            *(
                f"title {o.title} lost {o.removed} sections in {o.edition}: "
                "that source may be cut short"
                for o in observations
                if o.shrank
            ),
            *estimated_dates(self.editions),
            *lone_edition(len(self.editions), name),
        ]


def timeline(repo: Repository, title: str | None = None, at: str | None = None) -> Timeline:
    """Of the title as typed, or of the whole Code, up to an edition."""
    if title is None:
        until, observations = find_edition(repo, at), repo.observations()
    else:
        until, latest = title_target(repo, title, at)
        observations = repo.observations(latest.title)
    titles: dict[str, list[Observation]] = {}
    refuse_draft(until)
    for observation in sorted(observations, key=lambda o: natural_order(o.title)):
        if repo.editions[observation.edition].place <= until.place:
            titles.setdefault(observation.title, []).append(observation)
    labels = {o.edition for history in titles.values() for o in history}
    return Timeline(titles, [e for e in repo.editions.values() if e.label in labels])


def title_target(repo: Repository, typed: str, at: str | None) -> TitleTarget:
    """Where only a title can be meant, its bare number will do."""
    name = f"title{typed}" if parse_name(split_point(typed)[0]) is None else typed
    if not isinstance(parse_name(split_point(name)[0]), TitleName):
        raise UnknownName(
            f"{typed} is not a title, like title12. "
            "`lawgit log` and `lawgit complexity` take sections, laws and bills."
        )
    target = resolve(repo, name, at)
    assert isinstance(target, TitleTarget)
    return target


def refuse_draft(edition: Edition) -> None:
    if edition.base:
        raise UnknownName(f"{edition.label} is a draft and has no history. Use `lawgit diff`.")


def has_row(observation: Observation) -> bool:
    """An ended title is listed once, in the edition that ended it."""
    return bool(observation.sections or observation.removed)
