"""Finding the edition that a user means, and a title in it."""

import re
from collections.abc import Iterable

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.codes import CFR
from lawgit.names.grammar import compact
from lawgit.names.moments import Point, find_moment, laws_between, typed_point
from lawgit.rows import listed
from lawgit.store.records import Edition, Observation
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Repository


def find_edition(repo: Repository, at: Point | None = None) -> Edition:
    """By label, by the start of a release point's label, or in force at a date or a law.

    The default is the newest."""
    if repo.code == CFR:
        return _of_regulations(repo, at)
    official = repo.official_editions
    if not official:
        hint = " For the CFR, give a name or --code cfr." if repo.has_regulations else ""
        raise UnknownName(
            "no edition of the Code is held. "
            f"Get one with `lawgit fetch code` or `lawgit import FILE…`.{hint}"
        )
    if at is None:
        return official[-1]
    point = typed_point(at)
    if point in repo.editions:
        return repo.editions[point]
    typed = compact(point).lower()
    found = [e for e in repo.editions.values() if e.label.lower() == typed] or [
        e for e in official if re.fullmatch(rf"{re.escape(typed)}(?:not|u)\d.*", e.label)
    ]
    if len(found) > 1:
        raise AmbiguousName(f"{point} could be {', '.join(e.label for e in found)}.")
    if found:
        return found[0]
    if moment := find_moment(repo, point):
        if in_force := [edition for edition in official if edition.date <= moment.date]:
            return in_force[-1]
        raise UnknownName(
            f"no edition held is as old as {moment}; the oldest is {official[0].label}. "
            "Only show, grep, diff and complexity go further back."
        )
    labels = [edition.label for edition in repo.editions.values()]
    held = ", ".join(labels if len(labels) <= 12 else [*labels[:3], "…", *labels[-8:]])
    wanted = typed if re.fullmatch(r"\d{4}|\d+-\d+\w*", typed) else "LABEL"
    raise UnknownName(
        f"no edition {point} is held, only {held}. "
        f"Get it with `lawgit fetch code --edition {wanted}`."
    )


def newest_among(repo: Repository, history: list[Observation]) -> Edition:
    """The edition of the CFR in which some parts are all as last held."""
    if not history:
        raise UnknownName(
            'no part of the CFR is held. Get some with `lawgit fetch "12 CFR"` or '
            "`lawgit import FILE…`."
        )
    edition = repo.edition_of(max(history, key=lambda seen: seen.day))
    is_all = all(repo.includes(edition, seen) for seen in history)
    return edition if is_all else edition._replace(label=edition.date)


def edition_labels(history: Iterable[Observation]) -> list[str]:
    """The editions of the CFR in which some parts were observed, oldest first."""
    return list(dict.fromkeys(seen.edition for seen in sorted(history, key=lambda seen: seen.day)))


def _of_regulations(repo: Repository, at: Point | None) -> Edition:
    if at is None or not repo.editions:
        return newest_among(repo, repo.observations())
    point = typed_point(at).strip()
    if point in repo.editions:
        return repo.editions[point]
    held = listed(reversed(repo.editions), 12)
    if moment := find_moment(repo.statutes, point):
        if edition := regulations_of(repo).on_day(moment.date):
            return edition
        raise UnknownName(f"no edition of the CFR held is as old as {moment}, only {held}.")
    raise UnknownName(
        f"no edition {point} of the CFR is held, only {held}. Give a date, or get a year with "
        "`lawgit fetch NAME --edition YEAR`."
    )


def find_title(repo: Repository, title: str, edition: Edition) -> Observation:
    """The title's last observation up to an edition."""
    if observation := repo.titles_at(edition, title).get(title):
        return observation
    if later := repo.observations(title):
        raise UnknownName(
            f"title {title} is not held as early as {edition.label}, only from {later[0].edition}. "
            f"Get it with `lawgit fetch title{title} --edition {edition.label}`."
        )
    raise UnknownName(f"title {title} is not held. Get it with `lawgit fetch title{title}`.")


def refuse_draft(edition: Edition) -> None:
    if edition.base:
        raise UnknownName(f"{edition.label} is a draft and has no history. Use `lawgit diff`.")


def dated_caveats(repo: Repository, at: Point | None) -> list[str]:
    """For an answer about the whole Code from the edition in force at a point."""
    moment = find_moment(repo, at)
    return laws_between(repo, find_edition(repo, at), moment) if moment else []
