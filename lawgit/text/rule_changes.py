"""The rules behind the change of a section of the CFR between two editions."""

from collections.abc import Callable, Iterable

from lawgit.model.rules import Rule, cited_rules, in_order, rules_gained
from lawgit.model.sections import LIVE
from lawgit.model.textform import under_heading
from lawgit.text.pairing import SAME, Entry, Pair, packed_laws

_PENDING = "Effective Date Note|Pending Amendment"
_INHERITED = "unless otherwise noted"


def rules_behind(pair: Pair, since: str, read: Callable[[str], str]) -> list[Rule]:
    """Those that the source note gained, and those that the old edition noted as still to come.

    A section that is taken out leaves no note. `read` gives the text of a blob.
    """
    status, old, new = pair
    if status == SAME or new is None or new.status != LIVE:
        return []

    def pending(entry: Entry | None) -> set[tuple[int, int]]:
        notes = read(entry.notes) if entry and entry.notes else ""
        return {rule[:2] for rule in noted_rules(notes)}

    if arrived := pending(old):
        arrived -= pending(new)
    gained = rules_gained(old.credit if old else "", new.credit, since)
    if not old and _INHERITED in new.credit:  # The rule that made its part did not add it later.
        gained = [rule for rule in gained if rule.latest_day >= since]
    return in_order(gained + [rule for rule in cited_rules(new.credit) if rule[:2] in arrived])


def is_abridged(notes: str) -> bool:
    """Whether a source note leaves out amendments, as is done once there are many."""
    return "citations affecting" in "".join(under_heading(notes, "Editorial Note")).lower()


def last_rule(entry: Entry, notes: str) -> str | None:
    rules = [] if is_abridged(notes) else cited_rules(entry.credit)
    return str(rules[-1]) if rules else None


def noted_rules(notes: str) -> list[Rule]:
    """The rules that a section's notes name as not, or not wholly, in effect."""
    return cited_rules(" ".join(under_heading(notes, _PENDING)))


def packed_causes(pairs: Iterable[Pair], year: int, day: str, read: Callable[[str], str]) -> str:
    """For an observation's `laws`: those since a year, or in the CFR the rules since a day."""
    if not day:
        return packed_laws(pairs, year)
    rules = in_order(rule for pair in pairs for rule in rules_behind(pair, day, read))
    return " ".join("/".join(map(str, rule)) for rule in rules)


def unpacked_rules(packed: Iterable[str]) -> list[Rule]:
    fields = (rule.split("/") for each in packed for rule in each.split())
    return in_order(Rule(int(volume), int(page), day) for volume, page, day in fields)
