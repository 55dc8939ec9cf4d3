"""The editors' line for a repealed provision, whose label a later law used again."""

import re
from collections.abc import Iterable

from lawgit.model.labels import follows, opens_series
from lawgit.text.notes.places import descend
from lawgit.text.notes.reading import Note, Path
from lawgit.text.notes.tree import Node, new_line

_STRUCK = re.compile(
    r"(?:struck out|repealed) (?:heading and text of )?\w+\. (\(\w+\))(?! desig| and)"
)


def restore_stubs(root: Node, undone: list[Note], older: Iterable[Note], credit: str) -> None:
    """Fill a gap among the labels where the last word on that label is that a law struck it."""
    filling = [note for note in undone if "redesignated" in note.words or "added" in note.words]
    parents = {path[:-1] for note in filling for path in note.paths}
    judged: set[Path] = set()
    for note in older if parents else ():
        struck = _STRUCK.match(note.words) if "redesignated" not in note.words else None
        for path in note.paths:
            if path[:-1] in parents and path not in judged and struck and struck[1] == path[-1]:
                parent, rest = descend(root, path)
                if (
                    rest == path[-1:]
                    and _is_gap(parent, rest[0])
                    and (entry := _entry(note, credit))
                ):
                    parent.place(Node(new_line(0, f"{rest[0]} Repealed. {entry}")))
            judged.add(path)


def _is_gap(parent: Node, label: str) -> bool:
    labels = [item.label for item in parent.items]
    is_after = opens_series(label) or any(follows(label, each) for each in labels)
    return is_after and any(follows(each, label) for each in labels)


def _entry(note: Note, credit: str) -> str:
    """The law as the credit gives it, with the note's own section."""
    law = note.law
    found = law and re.search(
        rf"Pub\. L\. {law.congress}-{law.number},[^;]*? Stat\. [\w-]+", credit
    )
    if not found:
        return ""
    own = f"§ {note.section}"
    return (
        re.sub(r"§.*?(?=, \w+\.? \d+, \d{4})", lambda m: own if note.section else m[0], found[0])
        + "."
    )
