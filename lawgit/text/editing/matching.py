"""Where in a passage the words that an instruction quotes stand."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

from lawgit.model.textform import LABEL
from lawgit.model.typography import plain_letters, single_spaced
from lawgit.text.editing.codification import BRACKETED, CODIFIERS_WORDS
from lawgit.text.editing.finding import by_ordinals, sentence_ends
from lawgit.text.editing.instructions import Anchor, Failed, Reason
from lawgit.text.editing.working_section import Extent, WorkingSection

NEAREST_LENGTH = 160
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
        found = by_ordinals(found, anchor.places)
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
    closing = re.compile(r"[”’),;.]*(?: ?\b(?:and|or|plus))?[,;]?(?: ?\[[^\]\n]*\])?")
    for end in (within.end, line_end):
        if final := [e for e in found if e.end <= end and closing.fullmatch(text, e.end, end)]:
            return final[-1:]
    return []


def _matches(section: WorkingSection, anchor: Anchor, within: Extent) -> list[Extent]:
    """Words in the text; failing that in headings, where letter case is typography."""
    text, words, each = section.text, anchor.words, anchor.each
    if words == ".":
        return [Extent(end.start(), end.start() + 1) for end in sentence_ends(text, within)]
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
