"""The bills held that would amend a part of the Code."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import CodeTarget, GroupTarget, SectionTarget, name_notices
from lawgit.rows import Notice, Rows, plural
from lawgit.store.database import AMONG
from lawgit.store.derived import Table
from lawgit.store.repository import Location, Repository, opened


@dataclass(frozen=True)
class Pending:
    """An instruction in a bill's latest text. `title` is the bill's, and `date` that text's."""

    bill: str
    version: str
    title: str | None
    sponsor: str | None
    date: str | None
    source: str
    target: str
    action: str


class _Indexed(NamedTuple):
    """An `Aim` of a bill that is held, to be looked up by its section."""

    title: str
    number: str
    is_beside: bool
    provision: str
    congress: int
    is_enacted: bool
    row: str  # A `Pending`, as JSON.


_INDEX = Table("pending", _Indexed, __name__, index="title, number", is_costly=True)


def pending(repo: Location, name: Name, congress: int | None = None) -> Rows[Pending]:
    """The instructions aimed at a section, chapter, title or Act by bills that are not law."""
    repo = opened(repo)
    target = resolve_text(repo, name, None, gone=True, amended=True)
    if not isinstance(target, CodeTarget):
        raise UnknownName(f"{name} is no part of the Code. Name a section, a chapter or an Act.")
    held = repo.congresses()
    if not held or (congress is not None and congress not in held):
        which = "" if congress is None else f" of Congress {congress}"
        raise UnknownName(f"no bill{which} is held. Get some with `lawgit fetch --congress N`.")
    aims = [aim for aim in _aims_at(repo, target) if congress in (None, aim.congress)]
    rows = dict.fromkeys(aim.row for aim in aims if not aim.is_enacted)
    warnings = name_notices(target)
    if laws := {json.loads(aim.row)[0] for aim in aims if aim.is_enacted}:
        warnings.append(f"left out: {plural(len(laws), 'bill')} that became law")
    congresses = ", ".join(map(str, held if congress is None else [congress]))
    text = (
        f"only the bills held are searched, each in its latest text: those of Congress {congresses}"
    )
    found = (Pending(*json.loads(row)) for row in rows)
    return Rows(Pending, found, [*warnings, Notice(text, "coverage")])


def _aims_at(repo: Repository, target: CodeTarget) -> list[_Indexed]:
    select = partial(_INDEX.rows, repo, repo.catalog_commit, partial(_index, repo))
    if isinstance(target, SectionTarget):
        aims = select("title = ? AND number = ? AND NOT is_beside", *target.id[:2])
        wanted = target.provision
        return [aim for aim in aims if aim.provision[: len(wanted)] == wanted[: len(aim.provision)]]
    aims = select(f"title IN {AMONG}", json.dumps(list(target.observations)))
    if not isinstance(target, GroupTarget):
        return aims
    members = {entry.id[:2] for entry in target.members}
    return [aim for aim in aims if (aim.title, aim.number) in members]


def _index(repo: Repository) -> Iterator[_Indexed]:
    from lawgit.amend.aims import aims_of

    texts = [(bill, version) for bill in repo.bills() if (version := bill.latest_text)]
    aims = aims_of(repo, [version.tree for _, version in texts])
    for bill, version in texts:
        facts = bill.name, version.code, bill.title or None, bill.sponsor or None, version.date
        for aim in aims[version.tree]:
            yield _Indexed(
                title=aim.title,
                number=aim.number,
                is_beside=aim.is_beside,
                provision=aim.provision,
                congress=bill.congress,
                is_enacted=bool(bill.law),
                row=json.dumps([*facts, f"{bill.name}/{aim.source}", aim.target, aim.action]),
            )
