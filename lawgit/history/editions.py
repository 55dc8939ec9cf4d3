"""Finding the edition that a user means, and saying what an answer at it rests on."""

import re
from collections.abc import Iterable

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.dates import typed_date
from lawgit.model.names import compact
from lawgit.rows import listed
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository


def find_edition(repo: Repository, point: str | None = None) -> Edition:
    """By label, by the start of a release point's label, or by date. The default is the newest."""
    official = [edition for edition in repo.editions.values() if not edition.base]
    if not official:
        raise UnknownName(
            "no edition of the Code is held. "
            "Get one with `lawgit fetch code` or `lawgit import FILE…`."
        )
    if point is None:
        return official[-1]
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
    if re.search(r"\d{4}", point) and len(re.findall(r"[A-Za-z]+|\d+", point)) >= 3:
        date = typed_date(point)
        if in_force := [edition for edition in official if edition.date <= date]:
            return in_force[-1]
        raise UnknownName(
            f"no edition held is as old as {date}; the oldest is {official[0].label}."
        )
    labels = [edition.label for edition in repo.editions.values()]
    held = ", ".join(labels if len(labels) <= 12 else [*labels[:3], "…", *labels[-8:]])
    wanted = typed if re.fullmatch(r"\d{4}|\d+-\d+\w*", typed) else "LABEL"
    raise UnknownName(
        f"no edition {point} is held, only {held}. "
        f"Get it with `lawgit fetch code --edition {wanted}`."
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


def basis(edition: Edition, observations: Iterable[Observation]) -> list[str]:
    """Warnings for an answer at an edition that rests on carried titles, or on a draft."""
    warnings = (
        [f"{edition.label} is an unofficial draft on edition {edition.base}"]
        if edition.base
        else []
    )
    carried: dict[str, list[str]] = {}
    for observation in observations:
        if observation.tree and observation.edition not in (edition.label, edition.base):
            carried.setdefault(observation.edition, []).append(observation.title)
    return warnings + [
        f"{name_titles(titles)} last observed in {observed}, not in {edition.base or edition.label}"
        for observed, titles in carried.items()
    ]


def mixed_readers(histories: Iterable[list[Observation]]) -> list[str]:
    """A warning for an answer that compares texts of a title which different readers made."""
    older = []
    for history in histories:
        newest = max((observation.reader for observation in history), default=0)
        older += [seen.edition for seen in history if seen.tree and seen.reader < newest]
    if not older:
        return []
    return [
        f"an older reader made {listed(dict.fromkeys(older))}: lines that differ only as the "
        "readers do count as unchanged. Import or fetch those sources again to be sure"
    ]


def name_titles(titles: list[str]) -> str:
    """`title 12 was`, `titles 5, 12 were`."""
    if len(titles) == 1:
        return f"title {titles[0]} was"
    return f"titles {', '.join(titles)} were" if len(titles) <= 12 else f"{len(titles)} titles were"


def estimated_dates(editions: Iterable[Edition]) -> list[str]:
    labels = list(dict.fromkeys(edition.label for edition in editions if edition.estimated))
    return [f"estimated date: {', '.join(labels)}"] if labels else []


def lone_edition(observations: int, name: str = "code") -> list[str]:
    if observations > 1:
        return []
    return [f"only one edition is held; get older ones with `lawgit fetch {name} --all-editions`"]
