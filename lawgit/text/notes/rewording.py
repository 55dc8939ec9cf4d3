"""Putting old words back, as edits that the editor of `apply` carries out on one provision."""

import re
from collections.abc import Iterator

from lawgit.model.sections import Section
from lawgit.text.editing.codification import CODIFIERS_WORDS
from lawgit.text.editing.instructions import Anchor, Edit, Failed, Reason, Step, Target
from lawgit.text.editing.provision_edits import Steps, edit_section
from lawgit.text.editing.working_section import WorkingLine, WorkingSection
from lawgit.text.notes.changes import Position, Reworded
from lawgit.text.notes.phrases import CATCHLINE, DESIGNATIONS, HEADING, HEADINGS, ITEM, Part
from lawgit.text.notes.tree import Node, grown, new_line

_CODIFIERS_WORDS = re.compile(rf" ?(?:{CODIFIERS_WORDS})")
LONG_QUOTATION = 6  # Words.
LOOSE_LIKENESS = 85  # In 100.
_CLOSING_MARKS = (".", ";", ",")


def reword(node: Node, steps: Steps, change: Reworded) -> None:
    """Undo a change of words inside a provision. Fails as the first way that was tried did."""
    failures = []
    for scope, edit in _reversals(steps, change):
        try:
            return carry_out(node, scope, edit)
        except Failed as failure:
            failures.append(failure)
    ambiguous = [failure for failure in failures if failure.reason == Reason.AMBIGUOUS]
    raise (ambiguous or failures or [Failed(Reason.AMBIGUOUS, "the note does not say where")])[0]


def loosely(node: Node, change: Reworded) -> Reworded | None:
    """The change with its long quotation as the text now has it: the editors renumber citations."""
    from rapidfuzz import fuzz

    beside = change.position.beside
    sought = _plain(change.new or (beside if isinstance(beside, str) else ""))
    words, text = sought.split(), "\n".join(each.text for each in node.walk())
    if len(words) < LONG_QUOTATION:
        return None
    opening, closing = " ".join(words[:2]), " ".join(words[-2:])
    flat = text.replace("\n", " ")
    starts = [m.start() for m in re.finditer(re.escape(opening), flat)]
    ends = [m.end() for m in re.finditer(re.escape(closing), flat)]
    spans = [(a, b) for a in starts for b in ends if 0.7 < (b - a) / len(sought) < 1.4]
    likeness, start, end = max(
        ((fuzz.ratio(sought, flat[a:b]), a, b) for a, b in spans), default=(0, 0, 0)
    )
    if likeness < LOOSE_LIKENESS:
        return None
    if change.new:
        return change._replace(new=text[start:end])
    return change._replace(position=change.position._replace(beside=text[start:end]))


def stands_undone(node: Node, change: Reworded) -> bool:
    """Whether the old words are there in place of the new, as after an amendment has lapsed."""
    text = "\n".join(each.text for each in node.walk())
    return len(change.old) > 3 and change.old in text and change.new not in text


def carry_out(node: Node, steps: Steps, edit: Edit) -> None:
    """Run the editor on a provision alone, so that the cost does not grow with its section."""
    is_section = node.parent is None
    working = WorkingSection("", Section("", node.text if is_section else ""))
    nodes = list(node.walk())
    lines = node.lines(node.line.depth)
    top = 0 if is_section else lines[0].depth
    working.lines[0].origin = 0 if is_section else None
    working.lines += [
        WorkingLine(line.depth - top, line.text, index)
        for index, line in enumerate(lines)
        if line.depth >= 0
    ]
    own = (Step("provision", node.label),) if node.label else ()
    steps = tuple(
        HEADING if step == CATCHLINE else step
        for step in steps
        if step != ITEM and step.kind != "definition"
    )
    edit_section(working, edit._replace(targets=(Target(steps=own + steps),)), 0)
    edited = working.lines if is_section else working.lines[1:]
    if [(each.origin, each.depth + top) for each in edited] == [
        (i, x.depth) for i, x in enumerate(lines)
    ]:
        for each, line in zip(nodes, edited, strict=True):
            each.text = line.text
        return
    _regrow(node, nodes, edited)


def _regrow(node: Node, nodes: list[Node], edited: list[WorkingLine]) -> None:
    """An edit added or removed lines, or changed their labels."""
    placed = []
    for line in edited:
        each = Node(new_line(0, line.text)) if line.origin is None else nodes[line.origin]
        each.text = line.text
        placed.append((line.depth, each))
    tops = grown(placed)
    if node.parent:
        node.give_way(tops)


def _reversals(steps: Steps, change: Reworded) -> Iterator[tuple[Steps, Edit]]:
    """The edits that may undo a change, the most exact first."""
    if not (change.new or change.old):
        return
    for position in _positions(change):
        if change.new:
            yield from ((steps, edit) for edit in _replacements(change, position))
        else:
            yield from _insertions(steps, change.old, position)


def _positions(change: Reworded) -> Iterator[Position]:
    position = change.position
    if position.nth and change.new:  # It counts the places of the old words, not of the new.
        yield position._replace(nth=(), each=len(position.nth) > 1)
    yield position
    if position.beside in _CLOSING_MARKS:  # A later law may have changed it, with no note.
        yield from (position._replace(beside=mark, edge="end") for mark in _CLOSING_MARKS)
    elif change.new in _CLOSING_MARKS and not position.beside:
        yield position._replace(edge="end")
    if change.new and (position.beside or position.edge):
        yield Position(each=position.each)


def _replacements(change: Reworded, position: Position) -> Iterator[Edit]:
    beside = position.beside if isinstance(position.beside, str) else ""
    for anchor in _anchors(change.new):
        anchor = anchor._replace(each=position.each, edge=position.edge, places=position.nth)
        if beside:
            neighbour = Anchor(_plain(beside) or beside, is_codified=anchor.is_codified)
            if position.side == "after":
                anchor = anchor._replace(after=neighbour)
            else:
                anchor = anchor._replace(before=neighbour)
        yield Edit("replace" if change.old else "strike", anchor=anchor, matter=change.old)


def _insertions(steps: Steps, old: str, position: Position) -> Iterator[tuple[Steps, Edit]]:
    side, beside = position.side, position.beside
    if isinstance(beside, Part):
        if beside.steps[-1:] in DESIGNATIONS + HEADINGS:
            yield steps, Edit("insert", side="start", matter=old)
        else:
            yield steps + beside.steps, Edit("insert", side=side, matter=old)
    elif beside:
        for anchor in _anchors(beside):
            anchor = anchor._replace(each=position.each, edge=position.edge, places=position.nth)
            yield steps, Edit("insert", anchor=anchor, side=side, matter=old)
    elif position.edge:
        yield steps, Edit("add", side=position.edge, matter=old)


def _anchors(words: str) -> Iterator[Anchor]:
    """The editors have since dropped "of this section", or added it."""
    yield Anchor(words)
    if plain := _plain(words):
        yield Anchor(plain, is_codified=True)
    if (bare := plain.strip(",;. ")) and bare != plain:  # Other laws change marks with no note.
        yield Anchor(bare, is_codified=True)


def _plain(words: str) -> str:
    return _CODIFIERS_WORDS.sub("", words).strip()
