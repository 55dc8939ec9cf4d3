"""A day, or the moment just after a law: a point that no edition need show."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.codes import USC
from lawgit.model.dates import typed_date
from lawgit.model.enactments import Enactment, enactments
from lawgit.model.laws import LawId, law_id
from lawgit.names.grammar import LawName, parse_chapter, parse_citation
from lawgit.rows import Notice, plural
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Repository

# An edition's label, such as "119-100" or 1994, a date, or a law.
Point = str | int | datetime.date


class Moment(NamedTuple):
    """The law as enacted through a day, or through one `law` of that day."""

    date: str
    law: LawId | None = None

    def __str__(self) -> str:
        return str(self.law or self.date)

    def includes(self, enactment: Enactment) -> bool:
        if self.law and self.law.congress and enactment.law and enactment.law.congress:
            return enactment.law.order <= self.law.order
        return enactment.order <= (self.date, self.law.number if self.law else 1 << 30)


class _Enacted(NamedTuple):
    law: str
    date: str
    title: str
    times: int


_ENACTED = Table("enacted", _Enacted, __name__, index="law")


def typed_point(at: Point) -> str:
    return typed_date(at) if isinstance(at, datetime.date) else str(at)


def find_moment(repo: Repository, at: Point | None) -> Moment | None:
    """None for an edition. A draft that is labelled like a law is that draft.

    The CFR is not rebuilt, so it has no moments: `find_edition` takes a day of it as an edition.
    """
    point = "" if at is None else typed_point(at).strip()
    if not point or repo.code != USC or point.lower() in map(str.lower, repo.editions):
        return None
    if (chapter := parse_chapter(point)) and len(chapter[0]) > 4:
        day = typed_date(chapter[0])
        return Moment(day, LawId(number=chapter[1], date=day))
    name = parse_citation(point) if point[0] in "Pp" else None
    if isinstance(name, LawName) and isinstance(name.law, LawId):
        return Moment(_date_of(repo, name.law), name.law)
    if re.search(r"\d{4}", point) and len(re.findall(r"[A-Za-z]+|\d+", point)) >= 3:
        return Moment(typed_date(point))
    return None


def law_dates(repo: Repository, where: str = "1", *parameters: object) -> dict[LawId, str]:
    """The day of each law that a credit names. Where credits disagree, most are right."""
    rows = _ENACTED.rows(repo, repo.law_state, lambda: _enacted(repo), where, *parameters)
    votes: Counter[tuple[str, str]] = Counter()
    for law, date, _, times in rows:
        votes[law, date] += times
    return {law_id(law): date for law, date in sorted(votes, key=lambda key: (votes[key], key))}


def laws_between(
    repo: Repository, edition: Edition, moment: Moment, title: str | None = None
) -> list[str]:
    """The notice for an answer at a moment that comes from the edition then in force."""
    if moment.date == edition.date:
        return []
    newest = repo.official_editions[-1]
    text = f"the answer is from edition {edition.label} ({edition.date}), not from {moment}: "
    if edition != newest:
        dates = law_dates(repo, "date > ? AND ? IN (title, '')", edition.date, title or "")
        between = sum(moment.includes(Enactment(law, date)) for law, date in dates.items())
        changed = f"title {title}" if title else "the Code"
        least = "at least " if moment.date > newest.date else ""
        text += f"{least}{plural(between, 'law')} changed {changed} in between"
    else:
        text += "no later one is held, so the laws in between are not known"
    return [Notice(text, "superseded")]


def _date_of(repo: Repository, law: LawId) -> str:
    """For a law that changed nothing held, the day of the last one before it that did."""
    bill = repo.bill(str(law))
    if date := law.date or (bill and bill.enacted) or law_dates(repo, "law = ?", str(law)).get(law):
        return date
    dates = law_dates(repo)
    known = sorted((each for each in dates if each.congress), key=lambda each: each.order)
    earlier = [each for each in known if each.order < law.order]
    if not earlier or len(earlier) == len(known):
        raise UnknownName(f"nothing held says when {law} was enacted. Give a date instead.")
    return dates[earlier[-1]]


def _enacted(repo: Repository) -> Iterator[_Enacted]:
    newest = repo.official_editions[-1:]
    for title, observation in repo.titles_at(newest[0]).items() if newest else ():
        credited = (
            each for entry in repo.entries(observation) for each in enactments(entry.credit)
        )
        for (law, date), times in Counter(e[:2] for e in credited if e.law and e.day).items():
            yield _Enacted(str(law), date, title, times)
