"""`size`: the words and conditionals of each title in each edition, and how many words are new."""

from dataclasses import dataclass

from lawgit.analysis.timeline import has_row, timeline
from lawgit.analysis.turnover import History, turnovers
from lawgit.errors import UnknownName
from lawgit.history.editions import basis, find_edition, find_title, name_titles
from lawgit.rows import Rows
from lawgit.store.records import Observation
from lawgit.store.repository import Repository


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
    repo: Repository, title: str | None = None, *, at: str | None = None, since: str | None = None
) -> Rows[TitleSize]:
    """One row for each edition up to `at` and each title that it supplied, oldest first.

    With `since`, one row for each title, which compares it at `at` with that edition.
    """
    if since is None:
        line = timeline(repo, title, at)
        histories = [
            history[max(o.seq - 1, 0) : o.seq + 1]
            for history in line.titles.values()
            for o in history
            if has_row(o)
        ]
        warnings = line.warnings()
    else:
        histories, warnings = histories_since(repo, title, at, since)
    rows = [
        _row(repo, history[-1], history[0] if since or len(history) > 1 else None, *counts)
        for history, counts in zip(histories, turnovers(repo, histories), strict=True)
    ]
    return Rows(TitleSize, sorted(rows, key=lambda row: repo.editions[row.edition].place), warnings)


def histories_since(
    repo: Repository, title: str | None, at: str | None, since: str
) -> tuple[list[History], list[str]]:
    """Each title's observations from the one in force at `since`, and what that rests on."""
    line, old = timeline(repo, title, at), find_edition(repo, since)
    new = find_edition(repo, (title or "").partition("@")[2] or at)
    if old.base or old.place > new.place:
        raise UnknownName(
            f"{old.label} is not an official edition before {new.label}. Name the older one first."
        )
    if title:
        find_title(repo, next(iter(line.titles)), old)
    first = repo.titles_at(old)
    histories = [history[first[t].seq :] for t, history in line.titles.items() if t in first]
    histories = [history for history in histories if history[0].words or history[-1].words]
    warnings = basis(old, (h[0] for h in histories)) + basis(new, (h[-1] for h in histories))
    if unknown := [number for number in line.titles if number not in first]:
        warnings.append(f"{name_titles(unknown)} left out, as not held in {old.label}")
    return histories, warnings


def _row(
    repo: Repository, new: Observation, old: Observation | None, added: int, removed: int
) -> TitleSize:
    edition = repo.editions[new.edition]
    return TitleSize(
        edition.label,
        edition.date,
        new.title,
        new.sections,
        new.words,
        new.conditionals,
        added if old else None,
        new.words - added if old else None,
        removed if old else None,
        old.edition if old else None,
        new.heading,
        new.edition,
        edition.estimated,
    )
