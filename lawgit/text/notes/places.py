"""Which provisions a note means. It gives "subpar. (B)", and leaves the rest to its head."""

from lawgit.model.counts import plain_words
from lawgit.model.labels import SERIES_ORDER
from lawgit.text.notes.phrases import CATCHLINE, Part
from lawgit.text.notes.reading import Path
from lawgit.text.notes.tree import Node
from lawgit.text.structure import label_readings

_LEVELS = ("subsec", "par", "subpar", "cl", "subcl", "item", "subitem")


def series(label: str, above: str = "", kind: str = "") -> str:
    """The first label of its series. That of the provision `above` it tells (i) from (i)."""
    readings = list(label_readings(label.strip("()")))
    if len(readings) < 2:
        return readings[0] if readings else ""
    if kind in _LEVELS and (named := SERIES_ORDER[_LEVELS.index(kind)]) in readings:
        return named
    if len(label) > 3 and readings[0] in ("i", "I") and (above or label[1] != label[2]):
        return readings[0]  # A numeral, unless it is the subsection after (hh).
    below = SERIES_ORDER[SERIES_ORDER.index(above) + 1 :] if above in SERIES_ORDER else SERIES_ORDER
    lower = [name for name in below if name in readings]
    return lower[0] if lower else readings[0]


def series_along(path: Path) -> list[str]:
    found: list[str] = []
    for label in path:
        found.append(series(label, found[-1] if found else ""))
    return found


def paths_of(part: Part, heads: tuple[Path, ...]) -> list[Path]:
    """The whole paths that a part stands for, under a note on these provisions."""
    if CATCHLINE in part.steps:
        return [()]
    if not part.labels:
        if part.kind == "subsec":
            return list(dict.fromkeys(head[:1] for head in heads))
        return list(heads) or [()]
    if part.kind == "subsec" or not heads:
        return [part.labels]
    first = part.labels[0]
    named, sisters = [], []
    for head in heads:
        along = series_along(head)
        own = series(first, along[-1], part.kind)
        levels = [
            i for i in range(len(head)) if along[i] == own or (head[i] == first and not part.kind)
        ]
        if exact := [i for i in levels if head[i] == first]:
            named.append(head[: exact[-1]] + part.labels)
        elif levels:
            sisters.append(head[: levels[-1]] + part.labels)
        else:
            sisters.append(head + part.labels)
    return list(dict.fromkeys(named or sisters))


def descend(root: Node, path: Path, about: str = "") -> tuple[Node, Path]:
    """The deepest provision on a path that is there, and the labels that are left over."""
    node = root
    for index, label in enumerate(path):
        found = node.labelled(label)
        if not found:
            return node, path[index:]
        node = found[0] if len(found) == 1 else _likeliest(found, about)
    return node, ()


def find(root: Node, path: Path, about: str = "") -> Node | None:
    """A provision. A note may skip a level, as with "cl. (ii)" under a paragraph's head."""
    node, rest = descend(root, path, about)
    if not rest:
        return node
    if any(series(item.label) == series(rest[0]) for item in node.items):
        return None
    below = [each for child in node.children for each in child.labelled(rest[0])]
    return find(below[0], rest[1:], about) if len(below) == 1 and node.parent else None


def _likeliest(twins: list[Node], about: str) -> Node:
    """Of provisions with one label: the one that the law left so, or the one described."""
    described = set(plain_words(about))

    def likelihood(node: Node) -> tuple[bool, int]:
        words = plain_words(" ".join(each.text for each in node.walk())) if about else []
        return not node.is_restored, len(described.intersection(words))

    return max(reversed(twins), key=likelihood)
