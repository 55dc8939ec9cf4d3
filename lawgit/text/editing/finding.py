"""Where in a section a reference points. What is absent or ambiguous fails; nothing is guessed."""

import re
from itertools import pairwise
from typing import TypeVar

from lawgit.model.labels import follows, same_series
from lawgit.model.textform import LABEL
from lawgit.text.editing.instructions import Failed, Reason, Step
from lawgit.text.editing.working_section import Extent, WorkingSection

Item = TypeVar("Item")
_SENTENCE_END = re.compile(r"[.?][”’)]*(?= [A-Z“]| ?(?:\[[^\]\n]*\])?(?:\n|$))")
_ABBREVIATION = re.compile(
    r"(?:\b(?:U\.S|U\.S\.C|D\.C|Stat|Nos?|Pub|Pub\. L|St|Mrs?|Dr|Jr|Secs?|App|Fed|Reg|v|Ft|Mt)"
    r"|\b[A-Z][a-z]+ (?<!title )(?<!part )(?<!chapter )[A-Z])$"
)
_RUN_IN_LABEL = re.compile(rf"(?<![\w)]){LABEL}(?=[ (])")
_REFERRING = re.compile(
    rf"(?:section|paragraph|clause|item|subdivision)s? "
    rf"(?:\w*(?:{LABEL})+(?:,? (?:and|or|through)|,) )*$"
)


def is_whole(steps: tuple[Step, ...]) -> bool:
    """Whether they name whole lines, rather than a sentence or a heading."""
    return not steps or steps[-1].kind in ("provision", "definition")


def provision_line(
    section: WorkingSection, steps: tuple[Step, ...], prefer_old: bool = False
) -> int:
    """The line of the last labelled provision in `steps`; 0 for the section itself."""
    index = 0
    for count, step in enumerate(steps, 1):
        if step.kind == "provision":
            index = _child(section, index, step, prefer_old and count == len(steps))
        elif step.kind == "definition":
            index = _definition(section, index, step.value)
    return index


def _child(section: WorkingSection, parent: int, step: Step, prefer_old: bool = False) -> int:
    lines = section.lines
    found = [i for i in section.children(parent) if step.value in lines[i].labels]
    if not found and section.settle():
        found = [i for i in section.children(parent) if step.value in lines[i].labels]
    if not found:  # "Subparagraph (B)" is clear enough where the provision has only one.
        below = [
            i for i in range(parent + 1, section.end_of(parent)) if lines[i].label == step.value
        ]
        sisters = [lines[i].label for i in section.children(parent)]
        if len(below) == 1 and not any(same_series(label, step.value) for label in sisters):
            found = below
    if not found and parent and lines[parent].label == step.value:  # It is named twice over.
        return parent
    found = [i for i in found if not lines[i].is_stub] or found
    if step.nth:
        found = by_ordinals(found, (step.nth,))
    elif len(found) > 1 and (step.is_new or prefer_old):
        found = [i for i in found if lines[i].is_new == step.is_new] or found
    if len(found) > 1:
        raise Failed(Reason.AMBIGUOUS, f"{len(found)} provisions are labelled {step.value}")
    if not found:
        held = " ".join(lines[i].label for i in section.children(parent))
        raise Failed(Reason.NO_PROVISION, f"{step.value}" + (f"; there are {held}" if held else ""))
    return found[0]


def _definition(section: WorkingSection, parent: int, term: str) -> int:
    defines = re.compile(rf"(?i)[^“]{{0,200}}“{re.escape(term)}[,.]?”")
    inside = range(parent + 1, section.end_of(parent))
    found = [i for i in inside if defines.match(section.lines[i].text)]
    if len(found) != 1:
        raise Failed(Reason.NO_PROVISION, f"one definition of “{term}”")
    return found[0]


def region(section: WorkingSection, steps: tuple[Step, ...]) -> Extent:
    index, in_sentence = 0, False
    extent = section.extent(min(1, len(section.lines) - 1), len(section.lines))
    for step in steps:
        line, start = section.lines[index], section.starts()[index]
        body = Extent(max(extent.start, start + line.body_start), extent.end)
        may_run_in = in_sentence or not next(section.children(index), None)
        item = _run_in_item(section, step.value, body) if may_run_in else None
        in_sentence = step.kind == "sentence"
        if item and step.kind == "provision":
            extent = item
        elif step.kind in ("provision", "definition"):
            index = (
                _child(section, index, step)
                if step.kind == "provision"
                else _definition(section, index, step.value)
            )
            extent = section.extent(index, section.end_of(index))
        elif step.kind in ("sentence", "proviso"):
            split = _sentences if step.kind == "sentence" else _provisos
            parts = split(section.text, body)
            if step.value:
                parts = [part for part in parts if section.text.startswith(step.value, part.start)]
            if not step.nth and len(parts) > 1:
                raise Failed(
                    Reason.AMBIGUOUS, f"{len(parts)} could be the {step.kind} that is meant"
                )
            if not (chosen := by_ordinals(parts, (step.nth or 1,))):
                raise Failed(
                    Reason.NO_PROVISION, f"{str(step).removeprefix(', ')}; there are {len(parts)}"
                )
            extent = chosen[0]
        elif step.kind == "paragraph":
            extent = _undesignated(section, index, step)
        elif step.kind == "heading":
            words = line.text[len(line.label) : line.body_start]
            if not words.strip():
                raise Failed(Reason.NO_PROVISION, "it has no heading")
            first = start + len(line.label) + bool(line.label)
            extent = Extent(first, first + len(words.strip().removesuffix(".—").rstrip()))
        elif step.kind == "label":
            extent = Extent(start, start + (line.body_start if step.value else len(line.label)))
        elif item and step.kind == "preceding":
            extent = Extent(extent.start, item.start)
        elif step.kind in ("preceding", "following"):
            extent = _beside(section, index, step, extent)
        elif step.kind == "table":
            rows = [
                i for i in range(index, section.end_of(index)) if " | " in section.lines[i].text
            ]
            if not rows:
                raise Failed(Reason.NO_PROVISION, "there is no table")
            extent = section.extent(rows[0], rows[-1] + 1)
        else:
            extent = body
    return extent


def _undesignated(section: WorkingSection, parent: int, step: Step) -> Extent:
    """A paragraph by its place: one without a label, or else one of a list that all have one."""
    end, children = section.end_of(parent), list(section.children(parent))
    starts = [i for i in range(parent + 1, end) if section.lines[i].text[:1].isupper()]
    if children and not starts:
        starts = children
    elif parent:
        starts.insert(0, parent)
    paragraphs = [section.extent(*span) for span in pairwise([*starts, end])]
    if not (chosen := by_ordinals(paragraphs, (step.nth,))):
        raise Failed(Reason.NO_PROVISION, f"paragraph {step.nth}; there are {len(paragraphs)}")
    return chosen[0]


def is_run_in(section: WorkingSection, steps: tuple[Step, ...]) -> bool:
    """Whether these steps end at an item that the Code prints inside a sentence."""
    if not steps or steps[-1].kind != "provision":
        return False
    try:
        return region(section, steps).start not in section.starts()
    except Failed:
        return False


def _run_in_item(section: WorkingSection, label: str, within: Extent) -> Extent | None:
    """An item of a list that the Code prints inside a sentence: "… (A) red, or (B) green"."""
    if not label:
        return None
    text = section.text
    items = [
        item
        for item in _RUN_IN_LABEL.finditer(text, *within)
        if not _REFERRING.search(text, max(item.start() - 80, 0), item.start())
    ]
    own = [item for item in items if item[0] == label]
    if len(own) != 1:
        return None
    start = own[0].start()
    later = [item.start() for item in items if item.start() > start and follows(item[0], label)]
    has_earlier = any(item.start() < start and follows(label, item[0]) for item in items)
    return Extent(start, later[0] - 1 if later else within.end) if later or has_earlier else None


def _beside(section: WorkingSection, parent: int, step: Step, within: Extent) -> Extent:
    children = list(section.children(parent))
    if not step.value and not children:
        raise Failed(Reason.NO_PROVISION, "nothing is listed there")
    unnamed = children[0 if step.kind == "preceding" else -1] if children else 0
    child = _child(section, parent, step) if step.value else unnamed
    if step.kind == "preceding":
        return Extent(within.start, section.starts()[child] - 1)
    for later in (index for index in children if index > child):  # Added since it was named.
        if not section.lines[later].is_new or not section.lines[later - 1].label:
            break
        child = later
    end = section.end_of(child)
    first = end
    while not section.lines[
        first - 1
    ].label:  # Plain text cannot show how far flush words stand out.
        first -= 1
    if end < section.end_of(parent) and not section.lines[end].label:
        first = end
    last = next((i for i in children if i >= end), section.end_of(parent))
    if first >= last:
        raise Failed(Reason.NO_PROVISION, f"nothing follows {section.lines[child].label}")
    return section.extent(first, last)


def sentence_ends(text: str, within: Extent) -> list[re.Match[str]]:
    return [
        end
        for end in _SENTENCE_END.finditer(text, *within)
        if end.end() == within.end
        or text[end.end()] == "\n"
        or not _ABBREVIATION.search(text, max(end.start() - 30, 0), end.start())
    ]


def _sentences(text: str, within: Extent) -> list[Extent]:
    ends = [end.end() for end in sentence_ends(text, within)]
    if not ends or ends[-1] < within.end:
        ends.append(within.end)
    starts = [within.start + (text[within.start : within.start + 1] == "\n")]
    return list(map(Extent, starts + [end + 1 for end in ends], ends))


def _provisos(text: str, within: Extent) -> list[Extent]:
    pattern = re.compile(
        r": (?:And p|P)rovided\b.*?(?=: (?:And p|P)rovided\b|\.(?: [A-Z]|$))", re.M
    )
    return [Extent(*match.span()) for match in pattern.finditer(text, *within)]


def by_ordinals(found: list[Item], places: tuple[int, ...]) -> list[Item]:
    if any(abs(place) > len(found) for place in places):
        return []
    return [found[place - (place > 0)] for place in places]
