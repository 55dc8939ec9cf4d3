"""The sums of money that a diff changes, as a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from lawgit.history.differences import Difference
from lawgit.rows import Rows, listed
from lawgit.text.pairing import ADDED, CHANGED, REMOVED
from lawgit.text.sums.pairing import SumChange
from lawgit.text.sums.purposes import describe


@dataclass(frozen=True)
class AmountChange:
    """`old`, `new` and `change` are in dollars. `old_text` and `new_text` are as printed.

    `status` is changed, added or removed. `purpose` is in the text's own words, and `old_purpose`
    is given where those were others. A misprinted figure has no value, and so no `change`.
    """

    account: str
    purpose: str
    old: int | float | None
    new: int | float | None
    change: int | float | None
    status: str
    name: str
    provision: str
    old_text: str | None
    new_text: str | None
    old_purpose: str | None
    under: tuple[str, ...]


def amount_changes(differences: Iterable[Difference]) -> Rows[AmountChange]:
    """A row for each sum that the rows of `diff`, `diff_files` or `changes` add, remove or change.

    A sum is often a part of another, or a limit, so the rows do not add up to a total.
    """
    rows = [_row(difference, each) for difference in differences for each in difference.sums]
    warnings = list(differences.warnings) if isinstance(differences, Rows) else []
    if unread := dict.fromkeys(row.name for row in rows if row.change is None):
        warnings.append(f"a figure is misprinted, and so has no value, in {listed(unread)}")
    return Rows(AmountChange, rows, warnings)


def _row(difference: Difference, change: SumChange) -> AmountChange:
    old, new = change.old, change.new
    before, after = (each.dollars if each else Decimal(0) for each in (old, new))
    purposes = [describe(each.purpose, each.lead_ins) for each in (old, new) if each]
    return AmountChange(
        account=difference.account or difference.heading,
        purpose=purposes[-1],
        old=_plain(before) if old else None,
        new=_plain(after) if new else None,
        change=None if before is None or after is None else _plain(after - before),
        status=CHANGED if old and new else ADDED if new else REMOVED,
        name=difference.name,
        provision=change.provision,
        old_text=old.text if old else None,
        new_text=new.text if new else None,
        old_purpose=purposes[0] if purposes[0] != purposes[-1] else None,
        under=difference.under,
    )


def _plain(dollars: Decimal | None) -> int | float | None:
    if dollars is None:
        return None
    return int(dollars) if dollars == int(dollars) else float(dollars)
