"""A bill's trajectory in words: its sections grouped by their news, and WT and AG spelled out."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from lawgit.rows import plural
from lawgit.trajectory.gestation import Gestation
from lawgit.trajectory.judge import BOILERPLATE
from lawgit.trajectory.origins import Appearance
from lawgit.views.formats import printable


class Group(NamedTuple):
    title: str
    label: str  # For a cell of a table.
    columns: tuple[str, ...]  # After the section and its heading.


_OWN = ("opening", "words", "added_in", "date", "near_miss")
_SOURCE = ("match", "source_name", "source_sponsor", "date", "share", "added_in")
_LATE = "and added after both chambers had passed it"
_NOWHERE_ELSE_LATE = Group(f"In no other bill, {_LATE}", "in no other bill, late", _OWN)
_NOWHERE_ELSE = Group("In no other bill", "in no other bill", _OWN)
_ELSEWHERE_LATE = Group(f"In other bills, {_LATE}", "in other bills, late", _SOURCE)
_ELSEWHERE = Group("In other bills", "in other bills", _SOURCE)
_UNCOMPARED = Group("With no other bill to compare", "no bill to compare", (*_OWN, "late"))
_RECURRING = Group(
    "Repeating an earlier law, or an earlier year's bill", "recurring", ("repeats", "added_in")
)
_BOILERPLATE = Group("Boilerplate", "boilerplate", ("added_in",))


def group_of(row: Appearance) -> Group:
    if row.match == BOILERPLATE:
        return _BOILERPLATE
    if row.elsewhere is None:
        return _UNCOMPARED
    if row.recurring:
        return _RECURRING
    if row.elsewhere:
        return _ELSEWHERE_LATE if row.late else _ELSEWHERE
    return _NOWHERE_ELSE_LATE if row.late else _NOWHERE_ELSE


def groups(rows: Sequence[Appearance]) -> list[tuple[Group, list[Appearance]]]:
    """Rows that are in the story's order, by their groups."""
    return [(group, list(its_rows)) for group, its_rows in groupby(rows, group_of)]


def headline(rows: Sequence[Appearance]) -> str | None:
    """One line on a whole bill's news, if it has any."""
    sections = {row.name: row for row in rows}.values()
    alone = [row for row in sections if row.elsewhere is False]
    recurring = sum(bool(row.recurring) for row in sections)
    if len(sections) < 2 or not (alone or recurring):
        return None
    late = sum(bool(row.late) for row in alone)
    near = sum(bool(row.near_miss) for row in alone)
    checks = f"; {near:,} with a near_miss to read first" if near else ""
    return (
        f"of {len(sections):,} sections, in no other bill held: {len(alone):,} "
        f"({late:,} late{checks}); recurring: {recurring:,}"
    )


def story_text(
    rows: Sequence[Appearance], shown: Sequence[Appearance], header: bool, colour: bool
) -> str:
    """A table for each group that is `shown`, headed by its number of sections in all `rows`."""
    from lawgit.views.terminal import styled, table

    counts = Counter({row.name: group_of(row) for row in rows}.values())
    total = plural(counts.total(), "section")
    return "\n".join(
        styled(f"{group.title}: {counts[group]:,} of {total}", "1", colour)
        + "\n"
        + table(its_rows, ["name", "heading", *group.columns], header, colour)
        for group, its_rows in groups(shown)
    )


def age_sentences(summary: Gestation) -> list[str]:
    """What WT and AG say of a bill, with and without its recurring sections."""
    if summary.wt is None or summary.ag is None:
        return []
    day = "the final vote" if summary.to_vote else "this version"
    sentences = [
        f"By {day}, the average section had been before Congress for {summary.ag:.1f} weeks (AG); "
        f"{summary.wt:.0%} of sections were over {plural(summary.weeks, 'week')} old (WT)."
    ]
    wt, ag = summary.wt_without_recurring, summary.ag_without_recurring
    if summary.recurring and wt is not None and ag is not None:
        sentences.append(
            f"Without the {plural(summary.recurring, 'recurring section')}, "
            f"that is {ag:.1f} weeks and {wt:.0%}."
        )
    return sentences


def summary_text(summary: Gestation) -> str:
    counts = {
        "sections": summary.sections,
        "in no other bill": summary.nowhere_else,
        "added after both chambers had passed it": summary.late,
        "first seen in other bills": summary.from_other_bills,
        "recurring: repeating an earlier law, or an earlier year's bill": summary.recurring,
        "boilerplate": summary.boilerplate,
    }
    names = ", ".join(filter(None, [summary.bill, summary.law, summary.title]))
    lines = [
        printable(names),
        *(f"{count:>7,}  {what}" for what, count in counts.items() if count is not None),
        *age_sentences(summary),
    ]
    return "".join(f"{line}\n" for line in lines)
