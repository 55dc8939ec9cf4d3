"""Where in a section a reference points. What is absent or ambiguous fails; nothing is guessed."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from rapidfuzz import fuzz

from lawgit.model.labels import follows, same_series
from lawgit.model.textform import LABEL
from lawgit.model.typography import plain_letters, single_spaced
from lawgit.text.editing.codification import BRACKETED, CODIFIERS_WORDS
from lawgit.text.editing.instructions import Anchor, Failed, Reason, Step
from lawgit.text.editing.working_section import Extent, WorkingSection

Item = TypeVar("Item")
NEAREST_LENGTH = 160
_SENTENCE_END = re.compile(r"[.?][”’)]*(?= [A-Z“]|\n|$)")
_ABBREVIATION = re.compile(
    r"(?:\b(?:U\.S|U\.S\.C|D\.C|Stat|Nos?|Pub|Pub\. L|St|Mrs?|Dr|Jr|Secs?|App|Fed|Reg|v|Ft|Mt)"
    r"|\b[A-Z][a-z]+ (?<!title )(?<!part )(?<!chapter )[A-Z])$"
)
_RUN_IN_LABEL = re.compile(rf"(?<![\w)]){LABEL}(?=[ (])")
_REFERRING = re.compile(
    rf"(?:section|paragraph|clause|item|subdivision)s? "
    rf"(?:\w*(?:{LABEL})+(?:,? (?:and|or|through)|,) )*$"
)
_OWN_LEVEL = re.compile("Act|(?:sub)?(?:title|chapter|part)|division")
_EDITORS_WORDS = re.compile(rf"(?i){CODIFIERS_WORDS}|(?<=this )(?:{_OWN_LEVEL.pattern})")
_NAMED_LEVEL = re.compile(r"(?:sub)?(?:title|chapter)s? (?:[A-Z]|\d)\b")
_LAYOUT = b" \n|.-"
_WORD_GOES_ON = re.compile(r"(?<=\w)\w|(?<=\d)[,.]\d|(?<=\d[,.])\d")
_MARK_PATTERNS = {
    **dict.fromkeys("“”‘’", "[“”‘’]"),
    "-": "[-—]",
    "—": r"(?:\.? ?—|-)",
}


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
        found = _chosen(found, (step.nth,))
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
            if not (chosen := _chosen(parts, (step.nth or 1,))):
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
    if not (chosen := _chosen(paragraphs, (step.nth,))):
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


def _sentence_ends(text: str, within: Extent) -> list[re.Match[str]]:
    return [
        end
        for end in _SENTENCE_END.finditer(text, *within)
        if end.end() == within.end
        or text[end.end()] == "\n"
        or not _ABBREVIATION.search(text, max(end.start() - 30, 0), end.start())
    ]


def _sentences(text: str, within: Extent) -> list[Extent]:
    ends = [end.end() for end in _sentence_ends(text, within)]
    if not ends or ends[-1] < within.end:
        ends.append(within.end)
    starts = [within.start + (text[within.start : within.start + 1] == "\n")]
    return list(map(Extent, starts + [end + 1 for end in ends], ends))


def _provisos(text: str, within: Extent) -> list[Extent]:
    pattern = re.compile(
        r": (?:And p|P)rovided\b.*?(?=: (?:And p|P)rovided\b|\.(?: [A-Z]|$))", re.M
    )
    return [Extent(*match.span()) for match in pattern.finditer(text, *within)]


def _chosen(found: list[Item], places: tuple[int, ...]) -> list[Item]:
    if any(abs(place) > len(found) for place in places):
        return []
    return [found[place - (place > 0)] for place in places]


def occurrences(
    section: WorkingSection, anchor: Anchor, within: Extent, first: bool = False
) -> list[Extent]:
    """The places that an anchor means: one, unless it says otherwise. `first` takes the nearest."""
    text = section.text
    found = _matches(section, anchor, within)
    if not found:
        raise Failed(
            Reason.TEXT_NOT_FOUND, f"{_quoted(anchor.words)}{_nearest(anchor.words, text, within)}"
        )
    count = len(found)
    if anchor.after:
        ends = {extent.end for extent in _matches(section, anchor.after, within)}
        found = [e for e in found if e.start in ends or e.start - 1 in ends]
    if anchor.before:
        starts = {extent.start for extent in _matches(section, anchor.before, within)}
        found = [e for e in found if e.end in starts or e.end + 1 in starts]
    edge = anchor.edge or (anchor.after or anchor.before or anchor).edge
    if edge == "end":
        found = _at_end(text, found, within)
    elif edge == "start":
        opening = re.compile(rf"(?:{LABEL}\s*(?:[^\n]*?\.—)?\s*)*")
        found = [e for e in found if opening.fullmatch(text, within.start, e.start)][:1]
    if anchor.places:
        found = _chosen(found, anchor.places)
    elif len(found) > 1 and not anchor.each and not first:
        raise Failed(Reason.AMBIGUOUS, f"{_quoted(anchor.words)} appears {len(found)} times")
    if not found:
        ending = text[max(within.start, within.end - 60) : within.end].replace("\n", " ")
        raise Failed(
            Reason.TEXT_NOT_FOUND,
            f"{_quoted(anchor.words)} is not at the place given"
            + (
                f"; the text ends {_quoted(ending)}" if edge == "end" else f" (it appears {count}×)"
            ),
        )
    return found[:1] if first and not anchor.places else found


def _at_end(text: str, found: list[Extent], within: Extent) -> list[Extent]:
    """Only marks or a conjunction may follow; or flush lines, which may be the parent's."""
    last_label = [m.start() for m in re.compile(rf"(?m)^{LABEL}").finditer(text, *within)][-1:]
    line_end = text.find("\n", last_label[0], within.end) if last_label else -1
    closing = re.compile(r"[”’),;.]*(?: ?\b(?:and|or|plus))?[,;]?")
    for end in (within.end, line_end):
        if final := [e for e in found if e.end <= end and closing.fullmatch(text, e.end, end)]:
            return final[-1:]
    return []


def _matches(section: WorkingSection, anchor: Anchor, within: Extent) -> list[Extent]:
    """Words in the text; failing that in headings, where letter case is typography."""
    text, words, each = section.text, anchor.words, anchor.each
    if words == ".":
        return [Extent(end.start(), end.start() + 1) for end in _sentence_ends(text, within)]
    exact, in_headings = [], []
    starts = section.starts()
    for found in _places(text, plain_letters(words), within, anchor.is_codified):
        index = text.count("\n", 0, found.start)
        line = section.lines[index]
        has_heading = line.body_start > len(line.label) + 1 or index == 0
        if has_heading and found.start < starts[index] + line.body_start:
            in_headings.append(found)
        elif ".—" in words or _same_case(text[found.start : found.end], words):
            exact.append(found)
    opening = [extent for extent in exact + in_headings if extent.start in starts]
    if opening and re.match(LABEL, words) and not each:  # The label itself, not a reference to one.
        return sorted(opening)
    if each and exact:
        exact += [e for e in in_headings if e.start and _same_case(text[e.start : e.end], words)]
    return sorted(exact or in_headings)


def _places(text: str, words: str, within: Extent, is_codified: bool) -> list[Extent]:
    """Making a pattern costs more than all the rest of an edit, so one is made only if needed."""
    passage = plain_letters(text[within.start : within.end])
    count = _letters(passage, is_codified).count(_letters(words, is_codified))
    is_reworded = is_codified and (re.match(rf"{LABEL} \w", words) or _names_levels(words))
    if count == passage.count(words) and words == words.strip() and not is_reworded:
        found, start = [], passage.find(words)
        while start >= 0:
            end = start + len(words)
            is_whole = not _WORD_GOES_ON.match(passage, start) and not _WORD_GOES_ON.match(
                passage, end
            )
            if is_whole:
                found.append((start, end))
            start = passage.find(words, end if is_whole else start + 1)
    else:
        found = [match.span() for match in _pattern(words, is_codified).finditer(passage)]
    if is_codified:  # Nothing in the editors' brackets is the law's.
        brackets = [match.span() for match in re.finditer(BRACKETED, passage)]
        found = [span for span in found if not any(a < span[0] < b for a, b in brackets)]
    return [Extent(within.start + start, within.start + end) for start, end in found]


def _names_levels(words: str) -> bool:
    """Whether words name an Act's lesser levels, with enough beside to find them by."""
    return len(_NAMED_LEVEL.sub("", words).split()) > 2 and bool(re.search("subtitle [A-Z]", words))


def _letters(text: str, is_codified: bool) -> bytes:
    """What a text and every other spelling of it have in common."""
    if is_codified:
        text = _EDITORS_WORDS.sub("", text)
    return text.encode("ascii", "ignore").translate(None, _LAYOUT).lower()


def _same_case(found: str, words: str) -> bool:
    """Whether no word differs in letter case. `found` may have the codifiers' words as well."""
    ours, theirs = (set(re.findall(r"\w+", plain_letters(text))) for text in (words, found))
    return not {word.lower() for word in ours - theirs} & {word.lower() for word in theirs}


@lru_cache(maxsize=256)
def _pattern(words: str, is_codified: bool) -> re.Pattern[str]:
    tokens = re.findall(r"\w+|\.? ?—|\S", words)
    parts = [_MARK_PATTERNS.get(token[-1]) or re.escape(token) for token in tokens]
    gap = r"[\s|]*"
    if is_codified:
        parts = [
            f"(?:{_OWN_LEVEL.pattern})"
            if previous == "this" and _OWN_LEVEL.fullmatch(token)
            else part
            for previous, token, part in zip(["", *tokens], tokens, parts, strict=False)
        ]
        gap += f"(?:(?:{CODIFIERS_WORDS}) ?){{0,2}}"
        for index, token in enumerate(tokens if _names_levels(words) else ()):
            if _NAMED_LEVEL.fullmatch(f"{token} A") or re.fullmatch("[A-Z]|\\d", token):
                parts[index] = r"\w+"
        if re.match(rf"{LABEL} \w", words):  # The codifiers' heading may come after the label.
            parts[2] += r"(?: [^\n]{1,200}?\.—)??"
    # Not inside a word or a number: "$4" is not in "$4,000", nor "5" in "2.5".
    before = r"(?<!\w)(?<!\d[,.](?=\d))" if words[0].isalnum() else ""
    after = r"(?!\w)(?!(?<=\d)[,.]\d)" if words[-1].isalnum() else ""
    return re.compile(before + gap.join(parts) + after, re.IGNORECASE)


def _quoted(words: str) -> str:
    words = single_spaced(words)
    return f"“{words if len(words) <= NEAREST_LENGTH else words[:NEAREST_LENGTH] + '…'}”"


def _nearest(words: str, text: str, within: Extent) -> str:
    passage = text[within.start : within.end]
    match = fuzz.partial_ratio_alignment(words[:NEAREST_LENGTH], passage)
    if not match or not passage:
        return ""
    start = passage.rfind(" ", 0, match.dest_start + 1) + 1
    end = passage.find(" ", match.dest_end)
    return f"; nearest: {_quoted(passage[start : end if end >= 0 else None])}"
