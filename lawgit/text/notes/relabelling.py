"""Giving provisions the labels that they had, and moving them to where those belong."""

from lawgit.model.sections import Provision
from lawgit.text.editing.instructions import Failed, Reason
from lawgit.text.notes.changes import Redesignated
from lawgit.text.notes.places import descend, find, paths_of, series, series_along
from lawgit.text.notes.reading import Note, Path
from lawgit.text.notes.rewinding import Rewinding
from lawgit.text.notes.tree import Node, label_order, new_line


def redesignate(section: Rewinding, note: Note, change: Redesignated) -> None:
    old, paths = change.old, paths_of(change.new, note.paths)
    found = (
        find(section.root, p, old.about or change.new.about) or _rescued(section, p) for p in paths
    )
    nodes = [node for node in found if node and node.parent and not node.is_restored]
    if not nodes and not descend(section.root, paths[0])[0].is_lost:
        raise Failed(Reason.NO_PROVISION, "".join(paths[0]))
    is_sentence = any(step.kind == "sentence" for step in old.steps)
    for node in nodes:
        assert node.parent
        if is_sentence or not old.labels:
            dissolve(section, node, is_sentence)
            continue
        section.will_change(node.parent)
        is_whole_path = len(old.labels) > 1 or old.kind == "subsec"
        section.moved.append((node, paths_of(old, (node.path,))[0] if is_whole_path else ()))
        node.text = old.labels[-1] + node.text[len(node.label) :]
        section.restored(node)


def _rescued(section: Rewinding, path: Path) -> Node | None:
    """A provision that was moved under one which the same law added, and went out with it."""
    for end in range(1, len(path)):
        holder = section.removed.get(path[:end])
        if holder and holder.parent and (node := find(holder, path[end:])):
            node.give_way()
            holder.parent.adopt([node])
            return node
    return None


def dissolve(section: Rewinding, node: Node, is_sentence: bool = False) -> None:
    """Take away a label that was given to text which had none, and any heading with it."""
    parent = node.parent
    assert parent
    section.mend(parent)
    own = node.line.provision
    if parent.parent and node is parent.children[0]:
        above = parent.line.provision
        # The words go on as one line, which keeps the history of whichever had some.
        parent.line = (parent.line if above.text else node.line)._replace(
            text=above._replace(text=f"{above.text} {own.text}".strip()).line,
            doubts=tuple(dict.fromkeys(parent.line.doubts + node.line.doubts)),
        )
        node.give_way(node.children)
    elif is_sentence and node is not parent.children[0]:  # It goes on from the one before.
        before = parent.children[parent.children.index(node) - 1].last
        before.text = f"{before.text} {own.text}".strip()
        node.give_way(node.children)
    else:
        children, node.children = node.children, []
        node.text = own.text
        node.give_way([node, *children] if own.text else children)


def designate(section: Rewinding, parent: Node, label: str, heading: str) -> Node:
    """Give back a label that was struck from the start of a provision's text."""
    under = [c for c in parent.children if not c.is_restored or series(c.label) != series(label)]
    parent.children = [child for child in parent.children if child not in under]
    if parent.parent:
        line, own = parent.line, parent.line.provision
        parent.line, text = new_line(line.depth, own._replace(text="").line), own.text
    else:
        line = under.pop(0).line if under and not under[0].label else new_line(0, "")
        text = line.text
    node = Node(line._replace(text=Provision(0, label, heading, text).line))
    node.adopt(under)
    parent.place(section.restored(node))
    return node


def settle(section: Rewinding) -> None:
    """Move what got its old label back."""
    homes = []
    for node, old in section.moved:
        if node.parent and node in node.parent.children and node.label:
            home = _home(section, node, node.parent, old)
            if home is not node.parent or not _is_in_order(home):
                homes.append((node, home))
    section.moved.clear()
    for node, _ in homes:
        node.give_way()
    for node, home in homes:
        section.put(node, home)


def _home(section: Rewinding, node: Node, parent: Node, old: Path) -> Node:
    if old:
        home = section.made(old[:-1])
        return parent if home in node.walk() else home
    along = series_along(parent.path)
    own = series(node.label, along[-1] if along else "")
    for _ in along[along.index(own) :] if own in along else ():
        parent = parent.parent or parent
    return parent


def _is_in_order(parent: Node) -> bool:
    labels = [item.label for item in parent.items]
    return labels == sorted(labels, key=label_order(labels).__getitem__)
