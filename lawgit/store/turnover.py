"""A cache of the words that a title gained and lost between two observations."""

from collections.abc import Sequence
from hashlib import sha1

from lawgit.store import database
from lawgit.store.records import Observation
from lawgit.store.repository import Repository

_SCHEMA = """
-- Counting rules: 2
CREATE TABLE turnover(history TEXT PRIMARY KEY, added INT, removed INT) WITHOUT ROWID
"""


class TurnoverCache:
    """Keyed by the trees from the one observation to the other, so that no entry goes stale."""

    def __init__(self, repo: Repository) -> None:
        self._db = database.connect(repo.cache_path("turnover.sqlite"), _SCHEMA)

    def get(self, history: Sequence[Observation]) -> tuple[int, int] | None:
        sql = "SELECT added, removed FROM turnover WHERE history = ?"
        found: tuple[int, int] | None = self._db.execute(sql, (_key(history),)).fetchone()
        return found

    def put(self, history: Sequence[Observation], added: int, removed: int) -> None:
        self._db.execute("REPLACE INTO turnover VALUES(?,?,?)", (_key(history), added, removed))

    def close(self) -> None:
        self._db.close()


def _key(history: Sequence[Observation]) -> str:
    return sha1(" ".join(observation.tree for observation in history).encode()).hexdigest()
