"""A section in the middle of having one law undone."""

from collections.abc import Iterable

from lawgit.model.counts import plain_words
from lawgit.text.editing.instructions import Failed, Reason, Step
from lawgit.text.editing.provision_edits import Steps
from lawgit.text.notes import lists
from lawgit.text.notes.phrases import CATCHLINE, HEADING, LEAD_IN, Part
from lawgit.text.notes.places import descend, find, paths_of
from lawgit.text.notes.reading import Note, Path
from lawgit.text.notes.tree import UNKNOWN, Node, new_line


class Rewinding:
    """`removed` are the provisions that the law had added, and `moved` those that it had
    redesignated, each with its old path where a note gives all of it."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.removed: dict[Path, Node] = {}
        self.moved: list[tuple[Node, Path]] = []
        self._restored: list[Node] = []
        self._styles: dict[Node, lists.ListStyle | None] = {}

    def locate(self, path: Path, part: Part) -> tuple[Node, Steps]:
        """A provision, or the one in whose sentence it runs in, and the steps from there."""
        if node := find(self.root, path, part.about):
            return node, part.steps
        node, rest = descend(self.root, path)
        if node.items and not node.is_lost:
            raise Failed(Reason.NO_PROVISION, rest[0])
        return node, (*(Step("provision", label) for label in rest), *part.steps)

    def made(self, path: Path) -> Node:
        """A provision, with bare labels for the levels that are not there yet."""
        node, rest = descend(self.root, path)
        for label in rest:
            node.place(child := Node(new_line(0, label)))
            node = child
        return node

    def will_change(self, parent: Node) -> None:
        """Called before a list or one of its items changes."""
        if parent not in self._styles:
            self._styles[parent] = lists.style_of(parent)

    def restored(self, node: Node) -> Node:
        node.is_restored = True
        self._restored.append(node)
        return node

    def put(self, node: Node, parent: Node) -> None:
        """Put a provision back, in place of the editors' line on its repeal."""
        self.will_change(parent)
        for stub in parent.labelled(node.label):
            if stub.is_stub:
                stub.give_way()
        parent.place(self.restored(node))

    def doubt(self, note: Note, path: Path, steps: Steps = (), words: str = "") -> None:
        """Mark the lines that a note may be about: those that have `words`, if any do."""
        node = find(self.root, path)
        if node is None:
            node, rest = descend(self.root, path)
            if node.items and not node.is_lost:
                node.place(missing := Node(new_line(0, f"{rest[0]} {UNKNOWN}")))
                node = missing
        nodes = list(node.walk())
        if steps[:1] in ((HEADING,), (CATCHLINE,), (LEAD_IN,)):
            nodes = nodes[1:2] if steps[0] == LEAD_IN and node is self.root else nodes[:1]
        sought = _spaced(words)
        for each in [each for each in nodes if words and sought in _spaced(each.text)] or nodes:
            each.doubt(note)

    def doubt_parts(self, note: Note, parts: Iterable[Part], words: str = "") -> None:
        for part in tuple(parts) or (Part(),):
            for path in paths_of(part, note.paths):
                self.doubt(note, path, part.steps, words)

    def mend(self, parent: Node) -> None:
        if style := self._styles.pop(parent, None):
            lists.mend(parent, style)

    def finish(self) -> None:
        for parent in reversed(list(self._styles)):
            self.mend(parent)
        for node in self._restored:
            node.is_restored = False


def _spaced(text: str) -> str:
    return f" {' '.join(plain_words(text))} "
