"""The definitions in stored texts, each of which is read once."""

from collections.abc import Iterable

from lawgit.model.codes import CFR
from lawgit.store.derived import Table
from lawgit.store.repository import Repository
from lawgit.text.definitions.finder import Defined, regulation_definitions, statute_definitions
from lawgit.text.pairing import Entry

_IN_STATUTES = Table("definition", Defined, __name__)
_IN_REGULATIONS = Table("cfr_definition", Defined, __name__)


def stored_definitions(repo: Repository, entries: Iterable[Entry]) -> dict[str, list[Defined]]:
    """By blob."""
    blobs, label = (entry.blob for entry in entries), "Finding definitions"
    if repo.code == CFR:
        return _IN_REGULATIONS.of_blobs(repo, blobs, regulation_definitions, label)
    return _IN_STATUTES.of_blobs(repo, blobs, statute_definitions, label)
