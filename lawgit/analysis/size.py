"""`size`: the words and conditionals of each title in each edition, and how many words are new."""

from dataclasses import dataclass

from lawgit.analysis.timeline import Timeline, find_timeline, has_row
from lawgit.analysis.turnover import History, turnovers
from lawgit.errors import UnknownName
from lawgit.model.codes import USC, title_cell
from lawgit.names.caveats import edition_caveats, name_titles
from lawgit.names.codes import in_each_code, point_in
from lawgit.names.editions import dated_caveats, find_edition, find_title
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.rows import Rows
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Location, Repository


@dataclass(frozen=True)
class TitleSize:
    """`words` is `words_added` plus `words_conserved`, against the edition `since`.

    In a title's oldest edition there is nothing to compare with, and those fields are None.
    """

    edition: str
    date: str
    title: str
    sections: int
    words: int
    conditionals: int
    words_added: int | None
    words_conserved: int | None
    words_removed: int | None
    since: str | None
    heading: str
    observed: str
    date_estimated: bool


def size(
    repo: Location,
    title: Name | None = None,
    *,
    at: Point | None = None,
    since: Point | None = None,
    code: str | None = None,
) -> Rows[TitleSize]:
    """One row for each edition up to `at` and each title that it supplied, oldest first.

    With `since`, one row for each title, which compares it at `at` with that edition. `title` may
    also be a chapter, a range or an Act, whose sections alone are then counted. In the CFR, a row
    is of a part.
    """

    def of_code(own: Repository) -> Rows[TitleSize]:
        return _size(own, title, point_in(own, at, code), point_in(own, since, code))

    return in_each_code(repo, title, code, of_code)


def _size(
    repo: Repository, title: Name | None, at: Point | None, since: Point | None
) -> Rows[TitleSize]:
    timeline = find_timeline(repo, title, at)
    if since is None:
        histories = [
            history[max(o.seq - 1, 0) : o.seq + 1]
            for history in timeline.titles.values()
            for o in history
            if has_row(o)
        ]
        warnings = timeline.warnings()
    else:
        histories, warnings = _histories_since(
            repo, timeline, find_edition(repo, since), bool(title)
        )
        warnings += dated_caveats(repo, since)
    counts = turnovers(repo, histories, timeline.members)
    rows = [
        _row(repo, history[-1], history[0] if since or len(history) > 1 else None, *turnover)
        for history, turnover in zip(histories, counts, strict=True)
    ]
    return Rows(TitleSize, sorted(rows, key=lambda row: repo.editions[row.edition].place), warnings)


def _histories_since(
    repo: Repository, timeline: Timeline, old: Edition, is_named: bool
) -> tuple[list[History], list[str]]:
    """Each title's observations from the one in force at `old`, and what that rests on."""
    new = timeline.until
    is_later = old.place > new.place if repo.code == USC else old.label > new.label
    if old.base or is_later:
        raise UnknownName(
            f"{old.label} is not an official edition before {new.label}. Name the older one first."
        )
    if is_named and repo.code == USC:
        find_title(repo, next(iter(timeline.titles)), old)
    first = repo.titles_at(old)
    histories = [history[first[t].seq :] for t, history in timeline.titles.items() if t in first]
    histories = [history for history in histories if history[0].words or history[-1].words]
    warnings = timeline.notices + edition_caveats(old, (history[0] for history in histories))
    warnings += edition_caveats(new, (history[-1] for history in histories))
    if unknown := [number for number in timeline.titles if number not in first]:
        warnings.append(f"{name_titles(unknown)} left out, as not held in {old.label}")
    return histories, warnings


def _row(
    repo: Repository, new: Observation, old: Observation | None, added: int, removed: int
) -> TitleSize:
    edition = repo.edition_of(new)
    return TitleSize(
        edition=edition.label,
        date=edition.date,
        title=title_cell(new.title),
        sections=new.sections,
        words=new.words,
        conditionals=new.conditionals,
        words_added=added if old else None,
        words_conserved=new.words - added if old else None,
        words_removed=removed if old else None,
        since=old.edition if old else None,
        heading=new.heading,
        observed=new.edition,
        date_estimated=edition.estimated,
    )
