"""What looks wrong in a section once it is amended. Only what the bills brought about is told."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from lawgit.model.labels import follows, opens_series, series_of
from lawgit.model.sections import Provision, provision_paths
from lawgit.text.editing.working_section import WorkingLine, WorkingSection

# The instructions that a warning falls on, by their marks, and its words.
Finding = tuple[tuple[int, ...], str]

_SLIP = re.compile(
    r"\b(?!that|had)([a-z]+) \1\b(?!-)|\b(?:and or|or and|an? the|the an?|of (?:and|or) the)\b"
    r"|[,;] ?[,;.]|(?<![A-Z.])\.\.(?!\.)|\(\)|\b(?:and|or|of|the|an|to)[.;](?:$| [A-Z])|\. [,;]"
    r"|\b[a-z]{3,}(?<!etc)(?<!seq)\. (?:and|or)$"
)
# Words were inserted that were there already.
_REPEATED = re.compile(r"\b(\w+(?: \S+){3,30}),? \1")
_PAIRS = (("“", "”", "a quotation mark"), ("(", ")", "a parenthesis"))
_GOES_ON = re.compile(r"(?:[,;]|\b(?:and|or|plus))$")
_LAST_BUT_ONE = re.compile(r"[,;] (?:and|or)$")


class Forecast(str):
    """A warning of what the codifiers will do, where the others tell of a fault."""


def findings(section: WorkingSection, is_restyled: bool) -> Iterator[Finding]:
    """The codifiers restyle a section that is not positive law."""
    if section.is_repealed:
        return
    amended = section.finish()
    paths = ["the heading", *(path or "the text" for path in provision_paths(amended.provisions))]
    old = _Old(section)
    for line, path in zip(section.lines, paths, strict=True):
        if line.marks:
            yield from ((line.marks, f"{path} {fault}") for fault in _in_line(line, old))
    yield from _unpaired(section, old)
    for parent, items in _lists(section).items():
        lines = [section.lines[index] for index in items]
        where = f" in {paths[parent]}" if parent else ""
        yield from _in_labels(section, lines, where, old)
        yield from _in_punctuation(section, items, paths)
        if is_restyled and not parent:
            yield from _in_headings(lines)


class _Old:
    def __init__(self, section: WorkingSection) -> None:
        provisions = section.old.provisions if section.old else ()
        self.lines = [Provision(-1, text=section.old.heading if section.old else ""), *provisions]
        self.text = "\n".join(line.line for line in self.lines)


def _in_line(line: WorkingLine, old: _Old) -> Iterator[str]:
    repeats = _REPEATED.finditer(line.text) if line.origin is not None else ()
    for slip in chain(_SLIP.finditer(line.text), repeats):
        around = line.text[max(slip.start() - 12, 0) : slip.end()]
        if around not in old.text:
            yield f"now reads “{around.partition(' ')[2] or around}”"
            return
    if re.match(r"“(?:\(\w+\)|SEC\.)", line.text) and line.origin is None:
        yield "opens with the bill's quotation mark"


def _unpaired(section: WorkingSection, old: _Old) -> Iterator[Finding]:
    for opening, closing, name in _PAIRS:
        before, after = (t.count(opening) - t.count(closing) for t in (old.text, section.text))
        if after not in (0, before):
            uneven = [x for x in section.lines if x.text.count(opening) != x.text.count(closing)]
            marks = tuple(mark for line in uneven for mark in line.marks)
            yield marks or tuple(section.marks), f"{name} has lost its partner"


def _lists(section: WorkingSection) -> dict[int, list[int]]:
    """The labelled lines under each line."""
    lists: dict[int, list[int]] = {}
    above = [0]
    for index, line in enumerate(section.lines):
        if index and line.label:
            while section.lines[above[-1]].depth >= line.depth:
                above.pop()
            lists.setdefault(above[-1], []).append(index)
            above.append(index)
    return lists


def _in_labels(
    section: WorkingSection, lines: list[WorkingLine], where: str, old: _Old
) -> Iterator[Finding]:
    counts = Counter(line.label for line in lines)
    for before, line in zip([None, *lines], lines, strict=False):
        if line.is_new and counts[line.label] > 1:
            yield line.marks, f"{counts[line.label]} provisions{where} are labelled {line.label}"
        if counts[line.label] > 1 or not series_of(line.label) or _is_in_sequence(before, line):
            continue
        marks = _behind_gap(section, before, line, old)
        if marks and before:
            yield marks, f"{line.label}{where} now follows {before.label}"
        elif marks:
            yield marks, f"the list{where} now opens with {line.label}"


def _is_in_sequence(before: WorkingLine | None, line: WorkingLine) -> bool:
    if before is None:
        return opens_series(line.label)
    is_inserted = not all(re.fullmatch(r"\((?:\d+|[A-Za-z]+)\)", x.label) for x in (before, line))
    return is_inserted or follows(line.label, before.labels[-1])


def _behind_gap(
    section: WorkingSection, before: WorkingLine | None, line: WorkingLine, old: _Old
) -> tuple[int, ...]:
    """The instructions that labelled either line, or struck what stood between them."""
    if labelled := [each for each in (before, line) if each and each.is_new]:
        return labelled[-1].marks
    start = before.origin if before else None
    if line.origin is None or (before and start is None):
        return ()
    depth, kept = old.lines[line.origin].depth, {each.origin for each in section.lines}
    marks: list[int] = []
    for origin in range(line.origin - 1, start or 0, -1):
        if old.lines[origin].depth < depth:
            break
        if old.lines[origin].depth == depth and origin not in kept:
            marks += section.marks_by_origin.get(origin, ())
    return tuple(marks)


def _in_punctuation(
    section: WorkingSection, items: list[int], paths: list[str]
) -> Iterator[Finding]:
    """A list that is one sentence must go on to its last item, and end there."""
    lines = section.lines
    ends = [lines[index - 1] for index in [*items[1:], section.end_of(items[-1])]]
    is_sentence = any(_GOES_ON.search(end.text) for end in ends[:-1])
    for index, following, end in zip(items, items[1:], ends, strict=False):
        is_added = lines[following].origin is None and end.origin is not None
        is_prose = lines[following].text[lines[following].body_start :][:1].islower()
        if is_sentence and is_added and is_prose and end.text.endswith(".") and not end.is_stub:
            yield lines[following].marks, f"{paths[index]} ends the sentence, but the list goes on"
    is_last = section.end_of(items[-1]) == len(lines) or not lines[items[-1]].depth
    after = lines[section.end_of(items[-1]) :][:1]
    is_over = is_last or after[0].text[after[0].body_start :][:1].isupper() and after[0].label
    if is_over and _LAST_BUT_ONE.search(ends[-1].text):
        struck = section.marks_by_origin.get((ends[-1].origin or -2) + 1, ())
        if marks := ends[-1].marks or struck:
            yield marks, f"{paths[items[-1]]} goes on, but nothing follows it"


def _in_headings(subsections: list[WorkingLine]) -> Iterator[Finding]:
    """The codifiers give a heading to each subsection of a section that has several."""
    bare = [x for x in subsections if x.body_start <= len(x.label) + 1 and x.label[1].islower()]
    for line in bare:
        if line.is_new and not line.is_stub:
            yield line.marks, Forecast(f"the codifiers will probably give {line.label} a heading")
