"""Members of Congress, a term at a time."""

from typing import NamedTuple


class Member(NamedTuple):
    """One term, or a member's last where `is_dated` is false and `congresses` is a guess.

    `id` is the Bioguide id. `party` is spelled out, as in "Democrat", and empty if not known.
    """

    id: str
    first: str
    last: str
    chamber: str
    state: str
    district: int | None
    congresses: range
    is_dated: bool = True
    party: str = ""
    nickname: str = ""
    official_name: str = ""  # As the member is known, such as "Jack Reed". Not all have one.

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"
