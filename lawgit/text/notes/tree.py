"""A section as a tree, while laws are taken back out of it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from lawgit.model.labels import further_labels
from lawgit.model.sections import Provision, Section, provision_paths
from lawgit.model.textform import LABEL, parse_provision
from lawgit.text.notes.reading import Note, Path
from lawgit.text.structure import Paragraph, infer_provisions, label_readings

UNKNOWN = "[...]"  # In place of words that no note or edition holds.
_LEADING_LABEL = re.compile(rf"{LABEL}(?= |$| ?, \()")
_STUB = re.compile(
    rf"(?:{LABEL}|,| |to|and)+\.? ?\[?(?:Repealed|Omitted|Redesignated|Struck out|Transferred)\b"
)
_KEYS = count()


class PastLine(NamedTuple):
    """A line at some time. Its `key` stays the same from one revision to the next.

    `doubts` are the notes that could not be undone on it. The heading is a line of depth -1.
    """

    key: int
    depth: int
    text: str
    doubts: tuple[Note, ...] = ()

    @property
    def provision(self) -> Provision:
        return parse_provision(self.depth, self.text)

    @property
    def is_unknown(self) -> bool:
        return self.text.endswith(UNKNOWN)


Lines = tuple[PastLine, ...]


def lines_of(section: Section) -> Lines:
    lines = [PastLine(next(_KEYS), line.depth, line.line) for line in section.provisions]
    return PastLine(next(_KEYS), -1, section.heading), *lines


def section_of(lines: Lines, number: str, credit: str = "") -> Section:
    return Section(number, lines[0].text, tuple(line.provision for line in lines[1:]), credit)


def line_paths(lines: Lines) -> list[str]:
    """Each line's `(a)(1)`; empty for the heading and for undivided text."""
    return ["", *provision_paths(Provision(x.depth, label_of(x.text)) for x in lines[1:])]


class Paths:
    """The paths of a few lines, for less than `line_paths` costs."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._depths = "".join([chr(line.depth + 1) for line in lines])

    def __getitem__(self, index: int) -> str:
        labels = []
        for depth in range(self._lines[index].depth + 1, 0, -1):
            index = max(self._depths.rfind(chr(depth), 0, index + 1), 0)
            labels.append(label_of(self._lines[index].text) if index else "")
        return "".join(reversed(labels))


def in_doubt(lines: Lines, note: Note) -> Lines:
    """With those marked that a note is about."""
    heads = tuple(map("".join, note.paths)) or ("",)
    return tuple(
        line._replace(doubts=(*line.doubts, note)) if path.startswith(heads) else line
        for line, path in zip(lines, line_paths(lines), strict=True)
    )


def new_line(depth: int, text: str) -> PastLine:
    return PastLine(next(_KEYS), depth, text)


def label_of(text: str) -> str:
    match = _LEADING_LABEL.match(text)
    return match[0] if match else ""


class Node:
    """A line and those under it. `is_restored` if undoing the present law gave it its label."""

    __slots__ = ("children", "is_restored", "label", "line", "parent")

    def __init__(self, line: PastLine) -> None:
        self.line = line
        self.label = label_of(line.text) if line.depth >= 0 else ""
        self.children: list[Node] = []
        self.parent: Node | None = None
        self.is_restored = False

    @property
    def text(self) -> str:
        return self.line.text

    @text.setter
    def text(self, text: str) -> None:
        if text != self.line.text:
            self.line = self.line._replace(text=text)
            self.label = label_of(text) if self.parent else ""

    @property
    def is_stub(self) -> bool:
        return bool(_STUB.match(self.text))

    @property
    def is_lost(self) -> bool:
        """Whether its words are unknown."""
        first = self if self.parent or not self.children else self.children[0]
        return first.line.is_unknown and (first is self or not first.label)

    @property
    def items(self) -> list[Node]:
        return [child for child in self.children if child.label]

    @property
    def path(self) -> Path:
        above = self.parent.path if self.parent else ()
        return (*above, self.label) if self.label else above

    @property
    def last(self) -> Node:
        return self.children[-1].last if self.children else self

    def labelled(self, label: str) -> list[Node]:
        """Its items that have a label, stubs last."""
        found = [child for child in self.children if child.label == label]
        if len(found) > 1:
            return [child for child in found if not child.is_stub] or found
        return found or [c for c in self.children if c.is_stub and label in further_labels(c.text)]

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def adopt(self, nodes: Iterable[Node], at: int | None = None) -> None:
        nodes, at = list(nodes), len(self.children) if at is None else at
        self.children[at:at] = nodes
        for node in nodes:
            node.parent = self

    def give_way(self, nodes: Iterable[Node] = ()) -> None:
        """Leave the tree, with others in its place."""
        assert self.parent
        at = self.parent.children.index(self)
        del self.parent.children[at]
        self.parent.adopt(nodes, at)

    def place(self, node: Node) -> None:
        """Put an item where its label belongs, and before any words that conclude the list."""
        items = self.items
        order = label_order([node.label, *(item.label for item in items)])
        earlier = [item for item in items if order[item.label] <= order[node.label]]
        if earlier:
            self.adopt([node], self.children.index(earlier[-1]) + 1)
        else:
            self.adopt([node], self.children.index(items[0]) if items else None)

    def doubt(self, note: Note) -> None:
        if note not in self.line.doubts[-1:]:
            self.line = self.line._replace(doubts=(*self.line.doubts, note))

    def lines(self, depth: int = -1) -> Lines:
        found: list[PastLine] = []
        self._gather(depth, found)
        return tuple(found)

    def _gather(self, depth: int, found: list[PastLine]) -> None:
        if self.line.depth != depth:
            self.line = self.line._replace(depth=depth)
        found.append(self.line)
        for child in self.children:
            child._gather(depth + 1, found)


def grown(nodes: Iterable[tuple[int, Node]]) -> list[Node]:
    """The top nodes, once each is put under the one that its depth says."""
    tops: list[Node] = []
    stack: list[tuple[int, Node]] = []
    for depth, node in nodes:
        node.children = []
        while stack and stack[-1][0] >= depth:
            stack.pop()
        if stack:
            node.parent = stack[-1][1]
            node.parent.children.append(node)
        else:
            tops.append(node)
        if node.label or depth < 0:
            stack.append((depth, node))
    return tops


def tree_of(lines: Iterable[PastLine]) -> Node:
    return grown((line.depth, Node(line)) for line in lines)[0]


def quoted_nodes(text: str) -> list[Node]:
    """The provisions in a quotation."""
    provisions = infer_provisions(Paragraph(line, None, False) for line in text.split("\n"))
    return grown((each.depth, Node(new_line(0, each.line))) for each in provisions)


def label_order(labels: list[str]) -> dict[str, float]:
    """Each label's place in the series that most of them belong to."""
    readings = {label: label_readings(label.strip("()")) for label in labels}
    names = ("1", "i", "I", "a", "A")
    series = max(names, key=lambda name: sum(name in each for each in readings.values()))
    return {label: each.get(series, 0) for label, each in readings.items()}
