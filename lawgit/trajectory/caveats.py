"""What an answer rests on, and what to import to make it better."""

from lawgit.rows import listed
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.timeline import UNKNOWN
from lawgit.trajectory.tracing import Trace


def holdings(bill_texts: BillTexts, congress: int | None) -> list[str]:
    held = ", ".join(
        f"{bills:,} of Congress {number}" for number, bills in bill_texts.bills_held.items()
    )
    warnings = [f"bills held: {held or 'none'}. Text in any other bill is not found."]
    if congress is not None and bill_texts.stands_alone(congress):
        warnings.append(
            f"no other bill of Congress {congress} is held to compare with. "
            f"Get them with `lawgit fetch --congress {congress}`."
        )
    return warnings


def caveats(trace: Trace, shown: list[Occurrence]) -> list[str]:
    name = trace.bill.name
    warnings = trace.target.notices + holdings(trace.bill_texts, trace.congress)
    if trace.by == UNKNOWN and trace.target.outline is not None:
        warnings.append(f"{name} has no date, so every bill held is taken to be earlier")
    elif trace.by == UNKNOWN:
        warnings.append(
            f"{name}@{trace.version.code} has no date, so a bill with the same text may have come "
            f"before or after it. {get_metadata(name)}"
        )
    if undated := sorted({s.bill.name for s in shown if s.by == UNKNOWN} - {name}):
        warnings.append(
            f"{listed(undated, 3)}: no date is held, so their order is a guess. "
            + get_metadata(undated[0])
        )
    return warnings


def get_metadata(name: str) -> str:
    return f"Import its BILLSTATUS or data.json, as `lawgit fetch {name}` does."
