"""When a version's text existed, and where in its bill's life it stands."""

from functools import lru_cache

from lawgit.model.bills import TEXT, stage
from lawgit.store.records import Bill, Version

UNKNOWN = "9999-12-31"  # Later than any date.
OWN_CHAMBER, EXCHANGE, FINAL = 1, 3, 9  # As `stage` numbers them.
_FIRST_AMENDMENT = EXCHANGE, 2  # The text in which the second chamber first passed the bill.
_stage = lru_cache(maxsize=4096)(stage)


def phase(bill: Bill, version: Version) -> int:
    return _stage(bill.name, version.code)[0]


def final_vote(bill: Bill) -> str | None:
    return max((vote.date for vote in bill.votes if vote.passed), default=None)


def existed_by(bill: Bill, version: Version) -> str:
    """The first date by which a version's text is known to have existed.

    An estimated date is only a lower bound. An enrolled bill is printed after its last vote.
    """
    onward = bill.versions[bill.versions.index(version) :]
    dates = [later.date for later in onward if not later.estimated]
    chambers = {vote.chamber for vote in bill.votes if vote.passed}
    has_last_vote = phase(bill, version) == FINAL and len(chambers) == 2
    bounds = [*dates[:1], bill.enacted, final_vote(bill) if has_last_vote else None]
    return min(filter(None, bounds), default=UNKNOWN)


def is_late(bill: Bill, added: Version) -> bool | None:
    """Whether text that a version added came after both chambers had first passed the bill.

    None where the versions that would tell are not held.
    """
    if _stage(bill.name, added.code)[:2] <= _FIRST_AMENDMENT:
        return False
    earlier = bill.versions[: bill.versions.index(added)]
    return any(_was_passed(bill, version) for version in earlier) or None


def has_passed(bill: Bill) -> bool | None:
    """Whether a chamber passed the bill. None if nothing shows it, and its actions are not held."""
    if bill.law or any(vote.passed for vote in bill.votes):
        return True
    if any(_was_passed(bill, version) for version in bill.versions):
        return True
    return False if bill.has_status else None


def lacks_amendment(bill: Bill) -> bool:
    """Whether the votes show that the second chamber amended the bill, in a text not held."""
    amended = sum(vote.passed for vote in bill.votes) > 2
    return amended and all(phase(bill, version) != EXCHANGE for version in bill.versions)


def next_text(bill: Bill, version: Version) -> Version | None:
    later = bill.versions[bill.versions.index(version) + 1 :]
    return next((other for other in later if other.kind == TEXT), None)


def _was_passed(bill: Bill, version: Version) -> bool:
    engrossed = version.code.startswith(("eh", "es", "cp", "at"))
    return engrossed or phase(bill, version) > OWN_CHAMBER
