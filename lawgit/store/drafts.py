"""Drafts: unofficial editions, kept on branches of their own."""

from collections.abc import Mapping
from dataclasses import dataclass

from lawgit.errors import LawgitError, UnknownName
from lawgit.model.editions import DraftRecord, TitleSource
from lawgit.model.numbering import natural_order
from lawgit.rows import Rows, listed
from lawgit.store.git.stream import encode_edited_tree
from lawgit.store.git.transaction import transaction
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Location, Repository, opened

# A title's changed files: the new text, or None for one that goes.
Files = Mapping[str, str | None]


@dataclass(frozen=True)
class Draft:
    """An unofficial edition: `base` with `bills` applied, which changed these `titles`."""

    label: str
    base: str
    bills: tuple[str, ...]
    titles: tuple[str, ...]
    commit: str


def drafts(repo: Location) -> Rows[Draft]:
    """One row for each draft that `apply` stored."""
    repo = opened(repo)
    catalog = repo.catalog()
    return Rows(Draft, map(_row, catalog.drafts.values()), catalog.lost_draft_warnings())


def delete_draft(repo: Location, label: str) -> Rows[Draft]:
    """Delete a draft, and return its row. Drafts that were made on it stay whole."""
    repo = opened(repo)
    with transaction(repo.path, repo.progress) as (catalog, _):
        held = next((name for name in catalog.drafts if name.lower() == label.lower()), None)
        if held is None:
            others = f"The drafts are {listed(catalog.drafts, 20)}." if catalog.drafts else ""
            raise UnknownName(f"there is no draft {label}. {others}".strip())
        deleted = catalog.drafts.pop(held)
    repo.refresh()
    return Rows(Draft, [_row(deleted)], catalog.lost_draft_warnings())


def _row(draft: DraftRecord) -> Draft:
    titles = tuple(sorted(draft.titles, key=natural_order))
    return Draft(draft.label, draft.base, tuple(draft.bills), titles, draft.commit)


def store_draft(
    repo: Repository,
    label: str,
    base: Edition,
    bills: list[str],
    titles: Mapping[Observation, Files],
) -> None:
    """It replaces a draft of this label. Made on another draft, it takes in that one's titles."""
    with transaction(repo.path, repo.progress) as (catalog, stream):
        for held in [*catalog.editions, *catalog.drafts]:
            if held.lower() == label.lower() and (held != label or held in catalog.editions):
                raise LawgitError(f"{held} is already an edition. Give --branch another label.")
        below = catalog.drafts.get(base.label) or DraftRecord("", base.label, [], {})
        sources = dict(below.titles)
        for observation, files in titles.items():
            tree = stream.write_tree(encode_edited_tree(observation.tree, files))
            sources[observation.title] = TitleSource(
                tree, observation.format, observation.heading, observation.reader
            )
        catalog.drafts[label] = DraftRecord(label, below.base, below.bills + bills, sources)
    repo.refresh()
