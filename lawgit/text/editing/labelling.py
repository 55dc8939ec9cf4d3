"""Giving provisions new labels, or putting them in the order of their labels."""

from lawgit.model.labels import follows, label_after, opens_series, same_series
from lawgit.text.editing.finding import is_run_in, is_whole, provision_line, region
from lawgit.text.editing.instructions import Failed, Reason, Step
from lawgit.text.editing.working_section import Extent, WorkingSection
from lawgit.text.structure import label_readings

Steps = tuple[Step, ...]


def redesignate(
    section: WorkingSection, paths: list[Steps], labels: tuple[str, ...], mark: int
) -> None:
    if not labels:
        _close_up(section, provision_line(section, paths[0]), mark)
    elif not all(steps and is_whole(steps) for steps in paths):
        _designate(section, paths, labels, mark)
    elif is_run_in(section, paths[0]):
        items = [(region(section, steps).start, steps[-1].value) for steps in paths]
        for (start, old), label in sorted(zip(items, labels, strict=True), reverse=True):
            section.splice(Extent(start, start + len(old)), label, mark)
    else:
        _relabel(
            section, [provision_line(section, s, prefer_old=True) for s in paths], labels, mark
        )


def _relabel(
    section: WorkingSection, indexes: list[int], labels: tuple[str, ...], mark: int
) -> None:
    ends = [section.end_of(index) for index in indexes]
    levels = _levels_up(section, indexes[0], labels[0])
    for index, end, label in zip(indexes, ends, labels, strict=True):
        line = section.lines[index]
        section.rewrite(index, label + line.text[len(line.label) :], mark)
        section.lines[index].is_new = True
        section.shift(index, end, -levels)


def _levels_up(section: WorkingSection, index: int, label: str) -> int:
    """How far a provision rises when its new label is of an enclosing provision's series."""
    line = section.lines[index]
    if same_series(line.label, label) or label in ("(i)", "(I)"):
        return 0
    ancestor = section.parent(index)
    while ancestor and not same_series(section.lines[ancestor].label, label):
        ancestor = section.parent(ancestor)
    rises = ancestor and (follows(label, section.lines[ancestor].label) or not opens_series(label))
    return line.depth - section.lines[ancestor].depth if rises else 0


def _designate(
    section: WorkingSection, paths: list[Steps], labels: tuple[str, ...], mark: int
) -> None:
    """Give labels to sentences, or to a provision's whole text."""
    starts = [region(section, (*steps, Step("text"))).start for steps in paths]
    for start, label in sorted(zip(starts, labels, strict=True), reverse=True):
        index = section.line_at(start)
        if paths[0] and paths[0][-1].kind == "paragraph" and section.lines[index].label:
            _relabel(section, [index], (label,), mark)
        else:
            section.splice(Extent(start, start), f"\n{label}", mark)


def _close_up(section: WorkingSection, parent: int, mark: int) -> None:
    """Put a list's labels in sequence, from the first place at which the bill broke it."""
    children = list(section.children(parent))
    was = {line.label for line in section.old.provisions} if section.old else set()
    previous, is_broken = "", False
    for index in children:
        line = section.lines[index]
        due = label_after(previous, section.lines[children[-1]].label)
        if line.label != due and (is_broken or line.label == previous or due in was):
            is_broken = True
            _relabel(section, [index], (due,), mark)
        previous = section.lines[index].label
    if not is_broken:
        raise Failed(Reason.NO_PROVISION, "no label there is out of sequence")


def reorder(section: WorkingSection, parent: int, mark: int) -> None:
    children = list(section.children(parent))
    readings = {i: label_readings(section.lines[i].label.strip("()")) for i in children}
    shared = [series for series in "1iIaA" if all(series in each for each in readings.values())]
    if not children or not shared:
        raise Failed(Reason.NO_PROVISION, "there is no one list to put in order")
    ends = dict(zip(children, [*children[1:], section.end_of(children[-1])], strict=True))
    ordered = sorted(children, key=lambda index: readings[index][shared[0]])
    lines = [line for index in ordered for line in section.lines[index : ends[index]]]
    section.lines[children[0] : ends[children[-1]]] = lines
