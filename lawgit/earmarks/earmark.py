"""The row that `earmarks` gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lawgit.earmarks.scored import THRESHOLD


@dataclass(frozen=True)
class Earmark:
    """District 0 is a whole state.

    `sponsor_ids`, `sponsor_names` and `sponsor_parties` have an entry for each sponsor, which is ""
    where no one member fits. Where none is known, they are empty.
    """

    file: str
    line: int
    kind: str
    description: str
    recipient: str | None
    account: str | None
    amount: int | None
    amount_doubtful: bool
    fiscal_year: int | None
    stage: str | None
    sponsors: list[str]
    state: str | None
    district: int | None
    topic: str | None
    score: float
    sponsor_ids: list[str]
    state_basis: str | None
    topic_guessed: bool
    congress: int | None
    chamber: str | None
    page: int | None
    repeats: int | None
    score_basis: str = "model"
    sponsor_names: list[str] = field(default_factory=list)
    sponsor_parties: list[str] = field(default_factory=list)


def counted(earmarks: Iterable[Earmark]) -> list[Earmark]:
    """The rows that are earmarks, each project once."""
    return [e for e in earmarks if e.score >= THRESHOLD and e.repeats is None]
