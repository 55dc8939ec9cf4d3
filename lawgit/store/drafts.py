"""Drafts: unofficial editions, kept on branches of their own."""

from collections.abc import Mapping

from lawgit.errors import LawgitError
from lawgit.model.editions import DraftRecord, TitleSource
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.store.stream import encode_edited_tree
from lawgit.store.transaction import transaction

# A title's changed files: the new text, or None for one that goes.
Files = Mapping[str, str | None]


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
            sources[observation.title] = TitleSource(tree, observation.format, observation.heading)
        catalog.drafts[label] = DraftRecord(label, below.base, below.bills + bills, sources)
