"""One section in the print: its provisions marked, and asterisks for those that are left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lawgit.amend.comparative.lines import OMISSION, Line
from lawgit.amend.comparative.marking import marked
from lawgit.model.sections import Provision
from lawgit.model.textform import LABEL
from lawgit.text.editing.instructions import Edit
from lawgit.text.editing.working_section import WorkingSection

_LABELS = f"(?:{LABEL})+"


@dataclass
class _Stretch:
    """A line that stays, and after it the old and the new lines that are not each other's."""

    old: list[tuple[Provision, set[int]]] = field(default_factory=list)  # With their marks.
    new: list[tuple[Provision, set[int]]] = field(default_factory=list)


def is_restated(section: WorkingSection) -> bool:
    """Whether a bill gave the section anew, from its heading on."""
    return 0 in section.marks_by_origin and all(line.origin is None for line in section.lines[1:])


def provision_lines(section: WorkingSection, edits: Sequence[Edit], full: bool) -> list[Line]:
    """`edits` has the instruction for each mark. With `full`, nothing is left out."""
    opening, *stretches = _stretches(section)
    lines = _replaced(opening, 0, 0)
    for stretch in stretches:
        # An instruction that cuts across lines leaves its mark on each of them.
        marks = stretch.old[0][1] | stretch.new[0][1]
        old_end, new_end = (
            max((i for i, (_, own) in enumerate(side) if own & marks), default=0) + 1
            for side in (stretch.old, stretch.new)
        )
        old, new = stretch.old[:old_end], stretch.new[:new_end]
        behind = [edits[mark] for mark in sorted(marks.union(*(own for _, own in old + new)))]
        lines += marked("text", [p for p, _ in old], [p for p, _ in new], behind)
        lines += _replaced(stretch, old_end, new_end)
    lines[1:] = [_as_flush(above, line) for above, line in pairwise(lines)]
    return list(_run_in(lines if full else _abridged(lines)))


def _stretches(section: WorkingSection) -> list[_Stretch]:
    """The first is what precedes every line that stays."""
    stretches = [_Stretch()]
    stays: dict[int | None, _Stretch] = {}
    for provision, line in zip(section.finish().provisions, section.lines[1:], strict=True):
        if section.old and line.origin:
            stretches.append(stays.setdefault(line.origin, _Stretch()))
        stretches[-1].new.append((provision, set(line.marks)))
    current = stretches[0]
    for origin, provision in enumerate(section.old.provisions if section.old else (), 1):
        current = stays.get(origin, current)
        marks = section.marks_by_origin.get(origin, ())
        # Of a line that is gone, only the instruction that took it away counts.
        current.old.append((provision, set(marks if origin in stays else marks[-1:])))
    return stretches


def _replaced(stretch: _Stretch, old_start: int, new_start: int) -> list[Line]:
    """Whole lines: those that are struck, and then those that are new."""
    struck = marked("text", [provision for provision, _ in stretch.old[old_start:]], [])
    return struck + marked("text", [], [provision for provision, _ in stretch.new[new_start:]])


def _as_flush(above: Line, line: Line) -> Line:
    """Words without a label that follow a list go back to the margin of what introduced it."""
    follows_list = re.match(LABEL, above.text) and above.depth >= line.depth and not above.is_cut
    return line._replace(kind="flush") if follows_list and not re.match(LABEL, line.text) else line


def _abridged(lines: list[Line]) -> Iterator[Line]:
    """The lines that change and the words that lead in to them, with asterisks for the rest."""
    shown: set[int] = set()
    lead_ins: list[tuple[float, int]] = []  # Depth and index, outermost first.
    for index, line in enumerate(lines):
        # Words without a label introduce the list that follows them, even at their own depth.
        introduces = not re.match(LABEL, line.text) and line.text.endswith(("—", ":"))
        depth = line.depth - introduces / 2
        while lead_ins and lead_ins[-1][0] >= depth:
            lead_ins.pop()
        if line.states != {"kept"} or (index and lines[index - 1].is_cut):
            shown.update([index], (above for _, above in lead_ins))
        if line.states != {"struck"}:
            lead_ins.append((depth, index))
    for index, line in enumerate(lines):
        if index in shown:
            yield line
        elif index == 0 or index - 1 in shown:
            yield OMISSION


def _is_bare_label(line: Line) -> bool:
    is_redesignated = [run.state for run in line.runs] == ["struck", "new"] and line.end == "kept"
    return (len(line.states) == 1 or is_redesignated) and bool(re.fullmatch(_LABELS, line.text))


def _run_in(lines: Iterable[Line]) -> Iterator[Line]:
    """A label with no words of its own shares the line of the first under it: `(a)(1) …`."""
    held: Line | None = None
    for line in lines:
        if held and _is_bare_label(held) and line.depth > held.depth and line.end == held.end:
            held = held._replace(runs=held.runs + line.runs)
            continue
        if held:
            yield held
        held = line
    if held:
        yield held
