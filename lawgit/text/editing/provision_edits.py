"""Carrying out an edit inside one section."""

import re
from itertools import pairwise

from lawgit.model.labels import opens_series, same_series
from lawgit.model.textform import LABEL
from lawgit.text.editing.finding import is_run_in, is_whole, provision_line, region
from lawgit.text.editing.instructions import DEFINED_TERM, Anchor, Edit, Failed, Reason, Step
from lawgit.text.editing.labelling import redesignate, reorder
from lawgit.text.editing.matching import occurrences
from lawgit.text.editing.matter import section_head
from lawgit.text.editing.working_section import Extent, WorkingSection

_LABELLED = re.compile(rf"\s*({LABEL})")
# What the codifiers put after an Act's name, and take away when that is struck.
_GLOSS = re.compile(r" \[\d+ U\.S\.C\.[^\]]*\]")
Steps = tuple[Step, ...]


def edit_section(section: WorkingSection, edit: Edit, mark: int) -> None:
    """`mark` numbers the instruction. If it fails, the section is left as it was."""
    paths = [target.steps for target in edit.targets]
    with section.all_or_nothing():
        if edit.action == "redesignate":
            redesignate(section, paths, edit.new_names, mark)
        elif edit.action == "reorder":
            reorder(section, provision_line(section, paths[0]), mark)
        elif edit.matter == DEFINED_TERM:
            _head_with_term(section, provision_line(section, paths[0]), mark)
        elif edit.action == "indent":
            region(section, paths[0])
        elif edit.anchor.words:
            _edit_words(section, paths[0], edit, mark)
        elif edit.action in ("insert", "add"):
            _insert(section, paths[0], edit, mark)
        else:
            _replace_parts(section, paths, edit, mark)


def edit_in_any_form(section: WorkingSection, forms: list[Edit], mark: int) -> None:
    """Carry out the first form whose words are found. Else the first one's fault is raised."""
    failures = []
    for edit in forms:
        try:
            return edit_section(section, edit, mark)
        except Failed as failure:
            if failure.reason != Reason.TEXT_NOT_FOUND:
                raise
            failures.append(failure)
    raise failures[0]


def with_old_heading(edit: Edit, section: WorkingSection) -> Edit:
    """The codifiers keep their heading for a subsection that is restated without one."""
    steps, new = edit.targets[0].steps, re.match(rf"(\s*({LABEL})) ?(.*)", edit.matter)
    if not new or ".—" in new[3] or edit.action not in ("restate", "replace"):
        return edit
    old = [line for line in section.lines if line.depth == 0 and line.label == new[2]]
    if edit.anchor.words:
        is_at_top = edit.anchor.words.startswith(new[2]) and len(steps) < 2
    else:
        is_at_top = [step.value for step in steps] == [new[2]]
    if not is_at_top or len(old) != 1 or old[0].body_start <= len(new[2]) + 1:
        return edit
    heading = old[0].text[len(new[2]) : old[0].body_start]
    return edit._replace(matter=new[1] + heading + edit.matter[new.start(3) :])


def transfer(source: WorkingSection, home: WorkingSection, edit: Edit, mark: int) -> None:
    if not all(target.steps and is_whole(target.steps) for target in edit.targets):
        raise Failed(Reason.NOT_SUPPORTED, "the transfer of less than a provision")
    with source.all_or_nothing():
        indexes = sorted(provision_line(source, target.steps) for target in edit.targets)
        moved = [line.text for i in indexes for line in source.lines[i : source.end_of(i)]]
        for index in reversed(indexes):
            source.remove(index, source.end_of(index), mark)
        _insert(home, edit.destination.steps, edit._replace(matter="\n" + "\n".join(moved)), mark)


def _head_with_term(section: WorkingSection, index: int, mark: int) -> None:
    line = section.lines[index]
    if not (term := re.search("“(.+?)[,.]?”", line.text)):
        raise Failed(Reason.TEXT_NOT_FOUND, f"a term that {line.label} defines")
    heading = term[1][0].upper() + term[1][1:]
    section.rewrite(index, f"{line.label} {heading}.—{line.text[line.body_start :]}", mark)


def _edit_words(section: WorkingSection, steps: Steps, edit: Edit, mark: int) -> None:
    within = region(section, steps)
    line = section.line_at(within.start)
    if steps and steps[-1].kind == "heading":
        edit = _in_heading(edit, section.text[within.start : within.end])
    elif (
        steps
        and steps[-1].nth == 1
        and edit.anchor.words.startswith(f"{section.lines[line].label} ")
    ):
        within = within._replace(start=section.starts()[line])  # A first sentence, with its label.
    head = section_head(edit.anchor.words)
    if head:  # "Sec. 4. Apples in": the Code has its own number, and may have added a heading.
        words = head[1].strip().rstrip(".")
        edit = edit._replace(anchor=Anchor(words, places=(1,)))
        within = within._replace(start=0)
    spared = [region(section, steps + target.steps) for target in edit.anchor.excepting]
    opening = [Extent(section.starts()[1], section.starts()[1])]
    for found in reversed(
        occurrences(section, edit.anchor, within) if edit.anchor.words else opening
    ):
        if any(start <= found.start < end for start, end in spared):
            continue
        if edit.action == "insert":
            point = found.start if edit.side == "before" else found.end
            found = Extent(point, point)
        elif edit.side == "before":
            found = Extent(within.start, found.start)
        elif edit.through:
            end = _end_of_strike(section, steps, edit, edit.through, Extent(found.end, within.end))
            found = Extent(found.end if edit.side else found.start, end)
        elif edit.anchor.is_codified and (gloss := _GLOSS.match(section.text, found.end)):
            found = found._replace(end=gloss.end())
        _put(section, found, edit.matter, mark)


def _in_heading(edit: Edit, heading: str) -> Edit:
    """A heading's closing full stop and dash are not among its words."""
    if edit.anchor.words == "." and edit.side == "before":
        return edit._replace(anchor=Anchor(heading), side="after")
    words = edit.anchor.words.removesuffix(".—")
    if words in ("", edit.anchor.words):
        return edit
    return edit._replace(
        anchor=edit.anchor._replace(words=words), matter=edit.matter.removesuffix(".—")
    )


def _put(section: WorkingSection, place: Extent, matter: str, mark: int) -> None:
    """Matter that opens with a section's number and heading starts at the top of the section."""
    head = section_head(matter)
    if head and place.start <= section.starts()[1]:
        heading, _, body = head[1].partition("\n")
        ends_heading = body or place.end > len(section.lines[0].text)
        text = (heading or section.lines[0].text) + (f"\n{body}" if ends_heading else "")
        section.splice(place._replace(start=0), text, mark)
    else:
        section.splice(place, _flowed(section, place, matter), mark)


def _end_of_strike(
    section: WorkingSection, steps: Steps, edit: Edit, limit: Anchor, rest: Extent
) -> int:
    if limit.steps:
        try:
            part = region(section, steps + limit.steps)
        except Failed:  # It may be named from further out: "through the end of paragraph (2)".
            part = region(section, steps[:-1] + limit.steps)
        if part.end < rest.start:
            raise Failed(Reason.TEXT_NOT_FOUND, "the end of the strike comes before its start")
        rest = Extent(max(part.start, rest.start), part.end)
    last = occurrences(section, limit, rest, first=True)[0] if limit.words else rest
    return last.start if edit.short_of else last.end


def _flowed(section: WorkingSection, place: Extent, matter: str) -> str:
    """A block starts a line only if it has a label, and may leave what follows it in mid-line."""
    if not _LABELLED.match(matter):
        is_between_lines = place.start == place.end and place.start in section.starts()[1:]
        is_paragraph = matter[:1] == "\n" and matter.endswith(("—", ".", ":"))
        return matter.strip() + ("\n" if is_between_lines and is_paragraph else "")
    after_dash = section.text[: place.start].rstrip(" ").endswith("—")
    starts_line = matter[0] == "\n" or (after_dash and opens_series(matter.split()[0]))
    return ("\n" if starts_line else "") + matter.strip()


def _insert(section: WorkingSection, steps: Steps, edit: Edit, mark: int) -> None:
    labelled = _LABELLED.match(edit.matter)
    if not is_whole(steps) or edit.side == "start":
        extent = region(section, (*steps, Step("text")) if is_whole(steps) else steps)
        if steps and steps[-1].kind in ("heading", "label") and edit.matter[0] == "\n":
            line = section.line_at(extent.end)  # A block after a heading opens the text.
            extent = Extent(extent.start, section.starts()[line] + section.lines[line].body_start)
        point = extent.start if edit.side in ("before", "start") else extent.end
        _put(section, Extent(point, point), edit.matter, mark)
        return
    index = provision_line(section, steps)
    end = section.end_of(index)
    if edit.side == "before":
        section.insert(max(index, 1), section.parent(index), edit.matter, mark)
    elif edit.side == "after" and (labelled or edit.matter[0] == "\n"):
        if labelled:
            end = _before_flush(section, index, end)
        section.insert(end, section.parent(index), edit.matter, mark)
    elif labelled:
        last = section.last_child(index)
        if last and same_series(section.lines[last].label, labelled[1]):
            end = _before_flush(section, last, end)
        section.insert(end, index, edit.matter, mark)
    elif end == 1 or edit.matter[0] == "\n" and end > index + 1 and section.lines[end - 1].label:
        section.insert(end, index, edit.matter, mark)
    else:
        point = section.extent(index, end).end
        section.splice(Extent(point, point), edit.matter.strip(), mark)


def _before_flush(section: WorkingSection, item: int, end: int) -> int:
    """The line at which to add an item to a list: before any words that conclude the list."""
    first = end
    while first > item + 1 and not section.lines[first - 1].label:
        first -= 1
    list_goes_on = re.search(r"(?:\b(?:and|or|plus)|[,;])$", section.lines[first - 1].text)
    is_inner = (
        first > item + 1 and first < end and section.lines[first].depth > section.lines[item].depth
    )
    return first if list_goes_on and not is_inner else end


def _replace_parts(section: WorkingSection, paths: list[Steps], edit: Edit, mark: int) -> None:
    if edit.through or edit.side:
        whole = region(section, paths[0])
        outer = region(section, paths[0][:-1])
        if edit.side == "before":
            struck = Extent(outer.start, max(whole.start - 1, outer.start))
        else:
            rest = Extent(whole.end, outer.end)
            end = _end_of_strike(section, paths[0][:-1], edit, edit.through or Anchor(), rest)
            struck = Extent(whole.end if edit.side else whole.start, end)
        _put(section, struck, edit.matter, mark)
    elif all(map(is_whole, paths)) and not is_run_in(section, paths[0]):
        _replace_provisions(section, paths, edit.matter, mark)
    else:
        parts = sorted(
            {(region(section, steps), steps[-1].kind if steps else "") for steps in paths}
        )
        if any(one[0].end > other[0].start for one, other in pairwise(parts)):  # They overlap.
            parts = [(Extent(parts[0][0].start, max(extent.end for extent, _ in parts)), "text")]
        for extent, kind in reversed(parts):
            matter = edit.matter if extent == parts[0][0] else ""
            if kind == "heading" and extent.start:
                extent, matter = _heading_replacement(section, extent, matter.strip())
            _put(section, extent, matter, mark)


def _heading_replacement(
    section: WorkingSection, heading: Extent, matter: str
) -> tuple[Extent, str]:
    """Drafters quote a new heading with or without its label and its closing dash."""
    words = _LABELLED.sub("", matter, count=1) if _LABELLED.match(matter) else matter
    words = words.strip().rstrip(".— ")
    index = section.line_at(heading.start)
    end = section.starts()[index] + section.lines[index].body_start
    return Extent(heading.start, end), f"{words}.—" if words else ""


def _replace_provisions(
    section: WorkingSection, paths: list[Steps], matter: str, mark: int
) -> None:
    indexes = sorted({provision_line(section, steps, prefer_old=True) for steps in paths})
    parent = section.parent(indexes[0])
    above = section.lines[parent]
    if (
        parent
        and parent == indexes[0] - 1
        and re.match(rf"\s*{re.escape(above.text)}\s*\(", matter)
    ):
        # "(1)(A) …" repeats the label that it runs in with.
        matter = matter.lstrip()[len(above.text) :]
    for index in reversed(indexes):
        section.strike(section.extent(max(index, 1), section.end_of(index)), mark)
        section.remove(max(index, 1), section.end_of(index), mark)
    if matter:
        section.insert(max(indexes[0], 1), parent, matter, mark)
