"""Does a state get more earmarks once it holds a committee's chair? A difference in differences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from lawgit.earmarks.documents import Name
from lawgit.earmarks.extract import Earmark
from lawgit.earmarks.places import STATES, state_code
from lawgit.earmarks.totals import counted
from lawgit.errors import InputError
from lawgit.readers.records import read_records, required
from lawgit.rows import Rows

FIFTY_STATES = list(STATES)[:50]

# The chair's state, by chamber and Congress.
Chairs = Mapping[tuple[str, int], str]


@dataclass(frozen=True)
class ChairEffect:
    """Earmarks a state, in the Congress before a change and in the one that it began.

    The row whose `state` is "mean" averages the changes of its stage.
    """

    stage: str | None
    chamber: str | None
    congress: int | None
    state: str
    before: float
    after: float
    others_before: float
    others_after: float
    effect: float


def read_chairs(path: Path) -> Chairs:
    chairs: dict[tuple[str, int], str] = {}
    for row in read_records(path, required("congress", "chamber", "state")):
        congress = re.fullmatch(
            r"(?i)(\d{1,3})(?:\.0|st|nd|rd|th|d)?(?: congress)?", row["congress"]
        )
        chamber = {"h": "house", "r": "house", "s": "senate"}.get(row["chamber"][:1].lower())
        state = state_code(row["state"])
        if not (congress and chamber and state):
            raise InputError(
                f"{path}: cannot read the row {row['congress']}, {row['chamber']}, {row['state']}. "
                "Write it like 111, senate, HI."
            )
        if chairs.setdefault((chamber, int(congress[1])), state) != state:
            raise InputError(f"{path}: two {chamber} chairs in Congress {congress[1]}. Keep one.")
    return chairs


def changes(
    counts: Mapping[int, Counter[str]], chairs: Chairs, stage: str | None
) -> Iterator[ChairEffect]:
    """The other states are those with no chair in either Congress."""
    for (chamber, congress), state in sorted(chairs.items()):
        is_change = chairs.get((chamber, congress - 1), state) != state
        if is_change and congress in counts and congress - 1 in counts:
            chaired = {s for (_, c), s in chairs.items() if c in (congress - 1, congress)}
            others = [s for s in FIFTY_STATES if s not in chaired]
            old, new = counts[congress - 1], counts[congress]
            means = fmean(old[s] for s in others), fmean(new[s] for s in others)
            yield _effect(stage, chamber, congress, state, old[state], new[state], *means)


def _effect(
    stage: str | None, chamber: str | None, congress: int | None, state: str, *counts: float
) -> ChairEffect:
    before, after, others_before, others_after = counts
    effect = (after - before) - (others_after - others_before)
    return ChairEffect(stage, chamber, congress, state, *(round(x, 2) for x in (*counts, effect)))


def chair_effect(earmarks: Rows[Earmark], chairs: Name) -> Rows[ChairEffect]:
    """`chairs` is a CSV with the columns congress, chamber and state."""
    table = read_chairs(Path(chairs))
    counts: dict[str | None, dict[int, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for e in counted(earmarks):
        if e.state and e.congress:
            counts[" ".join(filter(None, (e.chamber, e.stage))) or None][e.congress][e.state] += 1
    rows = []
    for stage, of_stage in counts.items():
        if found := list(changes(of_stage, table, stage)):
            columns = zip(
                *((c.before, c.after, c.others_before, c.others_after) for c in found), strict=True
            )
            rows += [*found, _effect(stage, None, None, "mean", *map(fmean, columns))]
    note = (
        "counts cover only the files given: give the same bills for each Congress"
        if rows
        else "no chair changed between two Congresses that both have earmarks of one stage here"
    )
    return Rows(ChairEffect, rows, [*earmarks.warnings, note], earmarks.partial)
