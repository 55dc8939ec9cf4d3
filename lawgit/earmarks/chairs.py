"""Does a state get more earmarks once it holds a committee's chair? A difference in differences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from lawgit.earmarks.documents import Name
from lawgit.earmarks.earmark import Earmark, counted
from lawgit.earmarks.places import state_code
from lawgit.errors import InputError
from lawgit.model.states import STATES
from lawgit.readers.records import read_records, required
from lawgit.rows import Rows, plural

FIFTY_STATES = list(STATES)[:50]
FEW_CHANGES = 5

# The chair's state, by chamber and Congress.
Chairs = Mapping[tuple[str, int], str]


@dataclass(frozen=True)
class ChairEffect:
    """Earmarks a state, in the Congress before a change and in the one that it began.

    The row whose `state` is "mean" averages the changes of its stage. One change's `standard_error`
    is how far a state with no chair strays from the others' gain.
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
    standard_error: float | None = None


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
            gains = [new[s] - old[s] for s in others]
            yield ChairEffect(
                stage=stage,
                chamber=chamber,
                congress=congress,
                state=state,
                before=float(old[state]),
                after=float(new[state]),
                others_before=fmean(old[s] for s in others),
                others_after=fmean(new[s] for s in others),
                effect=new[state] - old[state] - fmean(gains),
                standard_error=stdev(gains) * sqrt(1 + 1 / len(gains)),
            )


def mean_effect(found: Sequence[ChairEffect]) -> ChairEffect:
    """The mean of some changes. Its error comes from their spread; a lone change keeps its own."""
    effects = [change.effect for change in found]
    error = stdev(effects) / sqrt(len(found)) if len(found) > 1 else found[0].standard_error
    return ChairEffect(
        stage=found[0].stage,
        chamber=None,
        congress=None,
        state="mean",
        before=fmean(change.before for change in found),
        after=fmean(change.after for change in found),
        others_before=fmean(change.others_before for change in found),
        others_after=fmean(change.others_after for change in found),
        effect=fmean(effects),
        standard_error=error,
    )


def _rounded(effect: ChairEffect) -> ChairEffect:
    figures: dict[str, Any] = {
        name: round(value, 2) for name, value in asdict(effect).items() if isinstance(value, float)
    }
    return replace(effect, **figures)


def chair_effect(earmarks: Rows[Earmark], chairs: Name) -> Rows[ChairEffect]:
    """`chairs` is a CSV with the columns congress, chamber and state."""
    table = read_chairs(Path(chairs))
    counts: dict[str | None, dict[int, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for e in counted(earmarks):
        if e.state and e.congress:
            counts[" ".join(filter(None, (e.chamber, e.stage))) or None][e.congress][e.state] += 1
    rows: list[ChairEffect] = []
    notes = list(earmarks.warnings)
    for stage, of_stage in counts.items():
        if found := list(changes(of_stage, table, stage)):
            rows += map(_rounded, [*found, mean_effect(found)])
            if len(found) < FEW_CHANGES:
                notes.append(f"a standard error from {plural(len(found), 'change')} is rough")
    if rows:
        notes.append("counts cover only the files given: give the same bills for each Congress")
    else:
        notes.append(
            "no chair changed between two Congresses that both have earmarks of one stage here"
        )
    return Rows(ChairEffect, rows, notes, earmarks.partial)
