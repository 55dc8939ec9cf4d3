"""The ids of laws and bills. `str` gives the form in which they are printed and stored."""

import re
from functools import cache
from typing import NamedTuple

BILL_TYPES = "hconres|sconres|hjres|sjres|hres|sres|hr|s"
BILL_ID = rf"(\d{{1,3}})({BILL_TYPES})(\d{{1,5}})"
VERSION_CODE = r"[a-z]{2,4}\d?s?"
FIRST_NUMBERED = 85  # From this Congress on, the Code cites a law by number, not by chapter.


class LawId(NamedTuple):
    """`PL111-148`, `PVTL111-1`, or an Act by its date and chapter: `1935-08-14:ch531`."""

    congress: int = 0
    number: int = 0
    date: str = ""
    is_private: bool = False

    def __str__(self) -> str:
        if self.congress:
            return f"{'PVTL' if self.is_private else 'PL'}{self.congress}-{self.number}"
        return f"{self.date}:ch{self.number}" if self.date else "R.S."

    @property
    def order(self) -> tuple[int, str, int]:
        return self.congress, self.date, self.number

    @property
    def last_year(self) -> int:
        """The year of an old Act, or the one in which a numbered law's Congress ended."""
        return 1789 + 2 * self.congress if self.congress else int(self.date[:4] or 1874)


REVISED_STATUTES = LawId()


class BillId(NamedTuple):
    """`113hr83`."""

    congress: int
    type: str
    number: int

    def __str__(self) -> str:
        return f"{self.congress}{self.type}{self.number}"


def bill_name(congress: str | int, bill_type: str, number: str | int) -> str:
    return str(BillId(int(congress), re.sub(r"[.\s]", "", bill_type).lower(), int(number)))


@cache
def law_id(stored: str) -> LawId:
    if match := re.fullmatch(r"(PL|PVTL)(\d+)-(\d+)", stored):
        return LawId(int(match[2]), int(match[3]), is_private=match[1] == "PVTL")
    date, _, chapter = stored.partition(":ch")
    return REVISED_STATUTES if stored == "R.S." else LawId(number=int(chapter), date=date)


def stored_id(stored: str) -> BillId | LawId:
    """The bill or law that the catalog files under this name."""
    match = re.fullmatch(BILL_ID, stored)
    return BillId(int(match[1]), match[2], int(match[3])) if match else law_id(stored)


def is_law(stored: str) -> bool:
    return isinstance(stored_id(stored), LawId)


def oldest_first(laws: set[LawId]) -> tuple[str, ...]:
    """Their names, as rows give them."""
    return tuple(str(law) for law in sorted(laws, key=lambda law: law.order))
