"""Many sections as they stood at a moment. A whole title's are kept in the cache."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lawgit.model.credits import birthmark
from lawgit.model.enactments import first_enacted
from lawgit.model.sections import LIVE
from lawgit.names.moments import Moment
from lawgit.past.bases import BASES, WHOLE, Doubt, doubtful
from lawgit.past.lives import Life, Lives, over_lives
from lawgit.past.standing import Standing, is_unchanged, standing
from lawgit.store.derived import Table
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry


class _Stood(NamedTuple):
    """A `Standing`. The index has its entry, unless the text is rebuilt."""

    file: str
    edition: str
    basis: str
    text: str
    entry: str | None
    doubts: str


_STOOD = Table("stood", _Stood, __name__)


def title_sections(repo: Repository, title: str, moment: Moment) -> list[Standing]:
    def work_out() -> Iterator[_Stood]:
        lives = Lives(repo).of_title(title)
        live = [each for each in stood(repo, lives, moment) if each.entry.title == title]
        live = _as_published(repo, title, moment, live)
        for entry, edition, basis, text, doubts in in_order(
            live + _stubs(repo, title, moment, live)
        ):
            own = json.dumps(entry) if text else None
            yield _Stood(entry.file, edition, basis, text, own, json.dumps(doubts))

    rows = _STOOD.rows(repo, repo.law_state, work_out, detail=f"{title}@{moment}")
    editions = {row.edition for row in rows}
    observed = {
        (seen.edition, entry.file): entry
        for seen in repo.observations(title)
        if seen.edition in editions
        for entry in repo.entries(seen)
    }
    return [
        Standing(
            Entry(*json.loads(row.entry)) if row.entry else observed[row.edition, row.file],
            row.edition,
            row.basis,
            row.text,
            tuple(map(Doubt._make, json.loads(row.doubts))),
        )
        for row in rows
    ]


def stood(repo: Repository, lives: list[Life], moment: Moment) -> list[Standing]:
    """Those of these sections that existed at a moment, in order."""
    is_held = [is_unchanged(life, moment) for life in lives]
    found = [
        standing(moment, repo, life) for life, held in zip(lives, is_held, strict=True) if held
    ]
    changed = [life for life, held in zip(lives, is_held, strict=True) if not held]
    found += (each for _, each in over_lives(repo, partial(standing, moment), changed))
    return in_order(_each_once([each for each in found if each]))


def _each_once(sections: list[Standing]) -> list[Standing]:
    """A section that changed too much as it moved has two lives, and both may reach the moment."""
    rivals = defaultdict(list)
    for each in sections:
        # An appendix holds several Acts, each numbered from 1.
        act = birthmark(each.entry.credit) if each.entry.title.endswith("a") else ""
        rivals[each.entry.id, act].append(each)
    kept = []
    for group in rivals.values():
        best = min(
            group, key=lambda s: (WHOLE in doubtful(s.doubts), BASES.index(s.basis), s.edition)
        )
        kept += [each for each in group if each.edition == best.edition]
    return kept


def _as_published(
    repo: Repository, title: str, moment: Moment, live: list[Standing]
) -> list[Standing]:
    """On an edition's own day, an older section that it lacks had not yet come to the title."""
    seen = [
        each for each in repo.observations(title) if repo.editions[each.edition].date == moment.date
    ]
    if not seen:
        return live
    numbers, year = {entry.number for entry in repo.entries(seen[-1])}, str(seen[-1].year)
    return [s for s in live if s.entry.number in numbers or first_enacted(s.entry.credit) >= year]


def _stubs(repo: Repository, title: str, moment: Moment, live: list[Standing]) -> list[Standing]:
    """Those of the edition in force."""
    seen = [
        each for each in repo.observations(title) if repo.editions[each.edition].date <= moment.date
    ]
    taken = {each.entry.number for each in live}
    entries = repo.entries(seen[-1]) if seen else []
    return [
        Standing(e, seen[-1].edition) for e in entries if e.status != LIVE and e.number not in taken
    ]


def in_order(sections: list[Standing]) -> list[Standing]:
    return sorted(sections, key=lambda each: (each.entry.id.order, each.entry.file))
