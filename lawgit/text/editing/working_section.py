"""A section while it is being amended: lines that remember which instructions touched them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import accumulate, compress, count, islice, takewhile
from operator import attrgetter
from typing import NamedTuple

from lawgit.model.labels import follows, further_labels, opens_series, same_series
from lawgit.model.sections import Provision, Section, stub_status
from lawgit.model.textform import LABEL, LABEL_SPAN, parse_provision
from lawgit.text.editing.instructions import Failed
from lawgit.text.structure import Paragraph, infer_provisions

_LEADING_LABEL = re.compile(rf"{LABEL}(?= |$|, \()")
_RUN_IN = re.compile(rf"(?:{LABEL} ?(?:[^\n]*?\.— ?)?)?\((?:a|1|A|i|I)\)|{LABEL}")
_CITATION_END = re.compile(rf"(?:(?<![\w$,.])\d[\w-]*|\S{LABEL}|[a-z] {LABEL})\Z")
_CITED_LABEL = re.compile(rf"(?:{LABEL})+(?:[,;.)]|$| [a-z(])")
_STUB = re.compile(r"\[?(?:\S+ )+?(?:Repealed|Omitted|Redesignated|Struck out)\b")


@dataclass
class WorkingLine:
    """`origin` is the line's place in the section as it stood; `marks` number instructions."""

    depth: int
    text: str
    origin: int | None = None
    marks: tuple[int, ...] = ()
    is_new: bool = False  # Its label is one that an instruction gave it.

    @property
    def label(self) -> str:
        match = _LEADING_LABEL.match(self.text)
        return match[0] if match else ""

    @property
    def labels(self) -> list[str]:
        """More than one where a line reads "(b), (c) Repealed"."""
        return [self.label, *further_labels(self.text)]

    @property
    def is_stub(self) -> bool:
        """The codifiers' note of a provision that is gone."""
        return (
            self.origin is not None and bool(_STUB.match(self.text[:40])) and "Pub. L." in self.text
        )

    @property
    def body_start(self) -> int:
        """Where its words start, past the label and heading."""
        if self.depth < 0:
            return len(self.text)
        return len(self.text) - len(parse_provision(0, self.text).text)


class Extent(NamedTuple):
    """A stretch of a section's `text`."""

    start: int
    end: int


class Struck(NamedTuple):
    """Words that an instruction struck from one of the section's own lines, at `offset`."""

    origin: int
    offset: int
    words: str
    mark: int


class WorkingSection:
    """Line 0 is the section's heading. `old` is None for a section that a bill adds."""

    def __init__(self, title: str, section: Section, is_added: bool = False) -> None:
        self.title, self.number = title, section.number
        self.old = None if is_added else section
        self.credit = section.credit
        self.is_repealed = False
        self.lines = [WorkingLine(-1, section.heading, 0)]
        for origin, provision in enumerate(section.provisions, 1):
            self.lines.append(WorkingLine(provision.depth, provision.line, origin))
        self.marks: list[int] = []
        self.struck: list[Struck] = []
        self.marks_by_origin: dict[int, tuple[int, ...]] = {}

    @property
    def is_live(self) -> bool:
        return len(self.lines) > 1 or not stub_status(self.lines[0].text)

    @property
    def text(self) -> str:
        return "\n".join([line.text for line in self.lines])

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        lines, noted, struck = list(self.lines), dict(self.marks_by_origin), len(self.struck)
        try:
            yield
        except Failed:
            self.lines, self.marks_by_origin = lines, noted
            del self.struck[struck:]
            raise

    def starts(self) -> list[int]:
        return list(accumulate([len(line.text) + 1 for line in self.lines], initial=0))

    def extent(self, first: int, end: int) -> Extent:
        starts = self.starts()
        return Extent(starts[first], max(starts[end] - 1, starts[first]))

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset)

    def end_of(self, index: int) -> int:
        """The line after a provision and all that is under it."""
        depth = self.lines[index].depth
        later = map(attrgetter("depth"), islice(self.lines, index + 1, None))
        # Without a loop in Python, since every instruction asks this of a list that may be long.
        return next(compress(count(index + 1), map(depth.__ge__, later)), len(self.lines))

    def children(self, index: int) -> Iterator[int]:
        child, end = index + 1, self.end_of(index)
        while child < end:
            if self.lines[child].label:
                yield child
                child = self.end_of(child)
            else:
                child += 1

    def last_child(self, index: int) -> int | None:
        end = self.end_of(index)
        child = self.parent(end, self.lines[index].depth + 2)
        return child if child > index else max(self.children(index), default=None)

    def parent(self, index: int, depth: int | None = None) -> int:
        depth = self.lines[index].depth if depth is None else depth
        above = range(index - 1, 0, -1)
        return next((i for i in above if self.lines[i].depth < depth and self.lines[i].label), 0)

    def rewrite(self, index: int, text: str, mark: int) -> None:
        line = self.lines[index]
        self._note(line, mark)
        self.lines[index] = replace(line, text=text, marks=(*line.marks, mark))

    def shift(self, first: int, end: int, levels: int) -> None:
        self.lines[first:end] = [
            replace(line, depth=max(line.depth + levels, 0)) for line in self.lines[first:end]
        ]

    def remove(self, first: int, end: int, mark: int) -> None:
        for line in self.lines[first:end]:
            self._note(line, mark)
        del self.lines[first:end]

    def insert(self, at: int, parent: int, text: str, mark: int, adopts: bool = True) -> int:
        """Put lines of text at `at`, under `parent` unless their labels say otherwise."""
        new = self._fitted(at, parent, text.split("\n"), mark)
        self.lines[at:at] = new
        if adopts and new:
            self._adopt(at + len(new))
        return at + len(new)

    def splice(self, extent: Extent, text: str, mark: int) -> None:
        """Put text in place of an extent, which may cut across lines and change their labels."""
        starts = self.starts()
        first, last = self.line_at(extent.start), self.line_at(extent.end)
        top, bottom = self.lines[first], self.lines[last]
        head, tail = (
            top.text[: extent.start - starts[first]],
            bottom.text[extent.end - starts[last] :],
        )
        merged = _joined(_joined(head, text), tail).strip()
        self.strike(extent, mark)
        if first == 0:
            heading, _, merged = merged.partition("\n")
            self.rewrite(0, heading.rstrip("."), mark)
            self.remove(1, last + 1, mark)
            self.insert(1, 0, merged, mark)
        elif (
            first == last and merged and "\n" not in merged and _labels(merged) == _labels(top.text)
        ):
            self.rewrite(first, merged, mark)
        else:
            self._relay(first, last, merged, mark)

    def strike(self, extent: Extent, mark: int) -> None:
        """Record which of the section's own words are about to go."""
        starts = self.starts()
        for index in range(self.line_at(extent.start), self.line_at(extent.end) + 1):
            line, offset = self.lines[index], max(extent.start - starts[index], 0)
            words = line.text[offset : extent.end - starts[index]]
            if words and line.origin is not None:
                self.struck.append(Struck(line.origin, offset, words, mark))

    def _relay(self, first: int, last: int, text: str, mark: int) -> None:
        top, bottom = self.lines[first], self.lines[last]
        parent = self.parent(first)
        under = (self.end_of(last) if bottom.label else self.end_of(self.parent(last))) - last - 1
        self.remove(first, last + 1, mark)
        if parent and parent == first - 1 and text and not _labels(text) and top.label:
            above = self.lines[parent]  # A struck label leaves its words to the one that ran in.
            if above.body_start == len(above.text):
                self.remove(parent, first, mark)
                text, top, first, parent = (
                    _joined(above.text, text),
                    above,
                    parent,
                    self.parent(parent, above.depth),
                )
        end = self.insert(first, parent, text, mark, adopts=False)
        if end == first:
            return
        if self.lines[first].label == top.label:
            self.shift(first, first + 1, top.depth - self.lines[first].depth)
            self.lines[first].is_new = top.is_new
        self.lines[first].origin = top.origin
        final = self.lines[end - 1]
        if final.label and not bottom.label:  # What the words introduced goes under the new label.
            later = range(end, end + under)
            under = next((i - end for i in later if self._is_sister(i, final, bottom.depth)), under)
        levels = final.depth + bool(final.label) - bottom.depth - bool(bottom.label)
        self.shift(end, end + under, levels)
        self._adopt(end)

    def _is_sister(self, index: int, line: WorkingLine, depth: int) -> bool:
        other = self.lines[index]
        return (
            other.depth <= depth
            and same_series(other.label, line.label)
            and not opens_series(other.label)
        )

    def _fitted(self, at: int, parent: int, texts: list[str], mark: int) -> list[WorkingLine]:
        """New lines, with depths inferred from the labels that lead up to them."""
        open_lines: list[int] = []
        ancestor = parent
        while ancestor:
            open_lines.insert(0, ancestor)
            ancestor = self.parent(ancestor)
        lead = [
            line
            for outer, limit in zip([0, *open_lines], [*open_lines, at - 1], strict=True)
            for line in self._leading_up(outer, limit)
        ]
        inferred = infer_provisions(
            Paragraph(text, None, False) for text in [*(f"{x.label} x." for x in lead), *texts]
        )
        depths = {guess.depth: line.depth for guess, line in zip(inferred, lead, strict=False)}
        base = self.lines[parent].depth + 1
        new = inferred[len(lead) :]
        lines = []
        for index, provision in enumerate(new):
            known = max((depth for depth in depths if depth <= provision.depth), default=None)
            depth = provision.depth + (base if known is None else depths[known] - known)
            is_flush = not any(p.label for p in new[: index + 1])
            lines.append(
                WorkingLine(base if is_flush else depth, provision.line, None, (mark,), True)
            )
        return lines

    def _leading_up(self, parent: int, last: int) -> list[WorkingLine]:
        """A line's children as far as `last`. Of numbered ones the last is enough."""
        depth = self.lines[parent].depth + 1
        nearest = self.lines[self.parent(last + 1, depth + 1)]
        if nearest.depth == depth and nearest.label[1:-1].isdigit():
            return [nearest]
        return [self.lines[i] for i in takewhile(last.__ge__, self.children(parent))]

    def _adopt(self, index: int) -> bool:
        """Move a series that starts here, beside a line of another series, under that line."""
        if index >= len(self.lines) or not opens_series(label := self.lines[index].label):
            return False
        depth = self.lines[index].depth
        before = self.parent(index, depth + 1)
        sister = self.lines[before]
        if (
            sister.depth != depth
            or same_series(sister.label, label)
            and (
                follows(label, sister.label) or label not in ("(i)", "(I)") or sister.label == label
            )
        ):
            return False
        end, previous = self.end_of(index), label
        while end < len(self.lines) and self.lines[end].depth == depth:
            if not same_series(self.lines[end].label, label) or (
                follows(self.lines[end].label, sister.label)
                and not follows(self.lines[end].label, previous)
            ):
                break
            end, previous = self.end_of(end), self.lines[end].label
        self.shift(index, end, 1)
        return True

    def settle(self) -> bool:
        """Indent what was redesignated to a lower level. Says whether anything moved."""
        new = [index for index, line in enumerate(self.lines) if line.is_new]
        return bool(new) and sum(map(self._adopt, new)) + self._infer_depths() > 0

    def _infer_depths(self) -> bool:
        """Take depths from the labels alone, if that puts more of them in sequence.

        Labels that were given from the last to the first are nested wrongly until all are there.
        """
        lines = self.lines[1:]
        if not (breaks := _breaks(lines)):
            return False
        outline = (f"{x.label} x{x.text[-1]}" if x.label else f"{x.text[:1]}x." for x in lines)
        inferred = infer_provisions(Paragraph(text, None, False) for text in outline)
        if len(inferred) != len(lines):
            return False
        other = [replace(x, depth=guess.depth) for x, guess in zip(lines, inferred, strict=True)]
        if _breaks(other) >= breaks:
            return False
        self.lines[1:] = other
        return True

    def _note(self, line: WorkingLine, mark: int) -> None:
        if line.origin is not None:
            self.marks_by_origin[line.origin] = (*self.marks_by_origin.get(line.origin, ()), mark)

    def finish(self) -> Section:
        """The section as it now reads. A stub gives way to a provision that takes its label."""
        self.settle()
        for index in reversed(range(1, len(self.lines))):
            if self.lines[index].is_stub:
                self._give_way(index)
        provisions: list[Provision] = []
        for line in self.lines[1:]:
            deepest = provisions[-1].depth + 1 if provisions else 0
            depth = min(line.depth, deepest) if line.marks else line.depth
            provisions.append(parse_provision(depth, line.text))
        return Section(self.number, self.lines[0].text, tuple(provisions), self.credit)

    def _give_way(self, index: int) -> None:
        stub = self.lines[index]
        sisters = [self.lines[i] for i in self.children(self.parent(index))]
        takers = [line for line in sisters if line.is_new and line.label in stub.labels]
        left = [label for label in stub.labels if all(label != line.label for line in takers)]
        span = LABEL_SPAN.match(stub.text)
        if takers and left and span:
            self.rewrite(index, ", ".join(left) + stub.text[span.end() :], takers[0].marks[-1])
        elif takers:
            self.remove(index, index + 1, takers[0].marks[-1])


def _breaks(lines: list[WorkingLine]) -> int:
    """How many labels neither follow their elder sister's nor open a list."""
    breaks, last = 0, dict[int, str]()
    for line in (line for line in lines if line.label):
        last = {depth: label for depth, label in last.items() if depth <= line.depth}
        sister = last.get(line.depth)
        breaks += not (follows(line.label, sister) if sister else opens_series(line.label))
        last[line.depth] = line.labels[-1]
    return breaks


def _labels(text: str) -> str:
    match = _RUN_IN.match(text)
    return "".join(re.findall(LABEL, match[0])) if match else ""


def _joined(left: str, right: str) -> str:
    if _CITATION_END.search(left[-40:]) and _CITED_LABEL.match(right):  # "section 9" and "(b)"
        return left + right
    left, right = left.rstrip(" "), right.lstrip(" ")
    is_tight = not left or not right or left[-1] in "(“—\n$/-" or right[0] in ",;.:)”’—\n-/"
    return left + right if is_tight else f"{left} {right}"
