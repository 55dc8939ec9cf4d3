"""Taking one law back out of a section: in what order, and what to do when a note does not fit."""

from contextlib import suppress
from typing import NamedTuple

from lawgit.text.editing.instructions import Failed, Reason
from lawgit.text.notes.changes import (
    Change,
    Described,
    Redesignated,
    Renumbered,
    Replaced,
    Reworded,
)
from lawgit.text.notes.phrases import DESIGNATIONS, HEADING, Part
from lawgit.text.notes.places import descend, find, paths_of
from lawgit.text.notes.reading import Note, Path
from lawgit.text.notes.relabelling import redesignate, settle
from lawgit.text.notes.replacing import replace
from lawgit.text.notes.rewinding import Rewinding
from lawgit.text.notes.rewording import loosely, reword, stands_undone
from lawgit.text.notes.tree import Node


class Task(NamedTuple):
    """A change, with all those of its note."""

    note: Note
    change: Change
    siblings: tuple[Change, ...]


def undo(root: Node, told: dict[Note, list[Change]], is_pending: bool = False) -> str:
    """Undo a law's notes, and mark the lines on which that fails. Returns any former number.

    The Code has notes on a law that `is_pending` before it has that law's words.
    """
    section, tasks = Rewinding(root), _in_reverse(told)
    for note in (note for note, changes in told.items() if changes):
        for node, _ in (descend(root, path) for path in note.paths or ((),)):
            if node.is_lost:  # Its unknown words were other ones before this law.
                (node if node.parent else node.children[0]).doubt(note)
    waiting: list[Task] = []
    failed = [(task, Reason.NOT_UNDERSTOOD) for task in tasks]
    # A note may name a provision as it stood before or after another of the law's changes.
    while failed and len(failed) != len(waiting):
        waiting = [task for task, _ in failed]
        failed = [(task, reason) for task in waiting if (reason := _attempt(section, task))]
        settle(section)
    for task, reason in failed:
        if not is_pending or reason == Reason.AMBIGUOUS:
            _give_up(section, task, reason)
    section.finish()
    return next((task.change.old for task in tasks if isinstance(task.change, Renumbered)), "")


def redo(root: Node, told: dict[Note, list[Change]]) -> None:
    """Make a law's changes of words again. Its notes do not quote what else it added."""
    undo(root, {note: list(map(_opposite, changes)) for note, changes in told.items()})


def _opposite(change: Change) -> Change:
    if isinstance(change, Reworded):
        return change._replace(new=change.old, old=change.new)
    return change if isinstance(change, Renumbered) else Described()


def _in_reverse(told: dict[Note, list[Change]]) -> list[Task]:
    """A law's changes, last made first."""
    tasks = []
    for note, changes in told.items():
        tasks += [Task(note, change, tuple(changes)) for change in reversed(changes)]
    tasks = sorted(_without_repeats(tasks), key=_phase)
    if len(told) > 1 and all(note.section for note in told):
        places = {note: note.place_in_law for note in told}
        tasks.sort(key=lambda task: places[task.note], reverse=True)
    return tasks


def _without_repeats(tasks: list[Task]) -> list[Task]:
    """A redesignation is noted under both its labels."""
    moves = [(task, task.change) for task in tasks if isinstance(task.change, Redesignated)]
    told = {change.old.labels[-1:] for _, change in moves if not change.is_echo}
    unique = {
        (change.old.labels[-1:], paths_of(change.new, task.note.paths)[0]): task
        for task, change in reversed(moves)
        if not (change.is_echo and change.old.labels[-1:] in told)
    }
    kept = set(map(id, unique.values()))
    return [t for t in tasks if id(t) in kept or not isinstance(t.change, Redesignated)]


def _phase(task: Task) -> tuple[int, int, int]:
    """Within one instruction: words; labels, from the inside out; and then what was struck."""
    change = task.change
    if isinstance(change, Reworded):
        if not change.new and change.position.edge == "end":
            return 4, 0, 0
        # Of "“b” for “a” and “c” for “b”", the first must go before the second makes another “b”.
        others = (
            each for each in task.siblings if isinstance(each, Reworded) and each is not change
        )
        return 0, 0, not any(change.new and change.new in each.old for each in others)
    if isinstance(change, Redesignated):
        part, rank = change.new, 2 if change.old.labels else 3
    elif isinstance(change, Replaced) and change.new:
        part = change.new[0]
        if part.steps and part.steps not in DESIGNATIONS and not change.old:
            return 1, 0, 0
        rank = 3 if part.steps in DESIGNATIONS else 1
    else:
        return (3, 0, 0) if isinstance(change, Replaced) else (0, 0, 0)
    return 2, -len(paths_of(part, task.note.paths)[0]), rank


def _attempt(section: Rewinding, task: Task) -> Reason | None:
    """Why a change cannot be undone yet."""
    note, change, _ = task
    try:
        if isinstance(change, Reworded):
            _reword(section, task, change)
        elif isinstance(change, Replaced):
            if not change.new:
                settle(section)
            replace(section, note, _with_own_headings(section, task, change))
        elif isinstance(change, Redesignated):
            redesignate(section, note, change)
        elif isinstance(change, Described):
            section.doubt_parts(note, change.places)
    except Failed as failure:
        return failure.reason
    return None


def _with_own_headings(section: Rewinding, task: Task, change: Replaced) -> Replaced:
    """In "designated … as par. (1) and inserted heading", the heading is that paragraph's."""
    parts = []
    for part in change.new:
        if part.steps == (HEADING,) and not part.labels:
            earlier = task.siblings[: task.siblings.index(change)]
            moved = [each.new for each in earlier if isinstance(each, Redesignated)]
            named = [each for each in moved if each.kind == part.kind or not part.kind]
            headed = [
                each._replace(steps=part.steps)
                for each in named
                if (node := find(section.root, paths_of(each, task.note.paths)[0]))
                and node.line.provision.heading
            ]
            parts += headed or [part]
        else:
            parts.append(part)
    return change._replace(new=tuple(parts))


def _places(note: Note, change: Reworded) -> list[tuple[Path, Part]]:
    if isinstance(beside := change.position.beside, Part) and beside.labels and not change.new:
        return [(path, Part()) for path in paths_of(beside, note.paths)]
    parts = change.position.places or (Part(),)
    return list(
        dict.fromkeys((path, part) for part in parts for path in paths_of(part, note.paths))
    )


def _reword(section: Rewinding, task: Task, change: Reworded) -> None:
    places, failures = _places(task.note, change), []
    for path, part in places:
        try:
            _reword_at(section, task, path, part, change)
        except Failed as failure:
            failures.append((path, part, failure.reason))
    if len(failures) == len(places):
        raise Failed(max((reason for *_, reason in failures), key=Reason.AMBIGUOUS.__eq__))
    # Under a head that names several provisions, each of several changes may be in only one.
    is_in_all = (change.position.places or len(task.siblings) == 1) and not change.position.each
    for path, part, reason in failures:
        if is_in_all or reason == Reason.AMBIGUOUS:
            section.doubt(task.note, path, part.steps, change.new)


def _reword_at(section: Rewinding, task: Task, path: Path, part: Part, change: Reworded) -> None:
    node, steps = section.locate(path, part)
    if node.parent and change.old.endswith("."):
        section.will_change(node.parent)
    try:
        reword(node, steps, change)
    except Failed as failure:
        if failure.reason != Reason.AMBIGUOUS and _among_unknown(node, task.note):
            return
        last, own = task.siblings[-1], change.position
        if failure.reason != Reason.AMBIGUOUS or own.places or not isinstance(last, Reworded):
            raise
        # "“a” for “b” and “c” for “d” in heading" may say it of both.
        shared = own._replace(places=last.position.places, each=last.position.each)
        if shared == own:
            raise
        change = change._replace(position=shared)
        _reword(section, Task(task.note, change, (change,)), change)
    if change.position.each:
        _among_unknown(node, task.note)


def _among_unknown(node: Node, note: Note) -> bool:
    """Words that are not found will have been among any that are not known."""
    unknown = [each for each in node.walk() if each.line.is_unknown]
    for each in unknown:
        each.doubt(note)
    return bool(unknown)


def _give_up(section: Rewinding, task: Task, reason: Reason) -> None:
    note, change, _ = task
    if isinstance(change, Reworded):
        for path, part in _places(note, change):
            if not _last_resort(section, path, part, change, reason):
                beside = change.position.beside
                words = change.new or (beside if isinstance(beside, str) else "")
                section.doubt(note, path, part.steps, words)
                if reason == Reason.AMBIGUOUS and change.new and change.old:
                    with suppress(Failed):  # The likeliest reading, though it stays in doubt.
                        each = change._replace(position=change.position._replace(each=True))
                        reword(*section.locate(path, part), each)
        return
    if isinstance(change, Replaced):
        section.doubt_parts(note, (*change.new, *change.old))
    elif isinstance(change, Redesignated) and not change.is_echo:
        section.doubt_parts(note, (change.new,))


def _last_resort(
    section: Rewinding, path: Path, part: Part, change: Reworded, reason: Reason
) -> bool:
    """Whether words that were not found as the note gives them are accounted for."""
    if any(path[:end] in section.removed for end in range(1, len(path) + 1)):
        return True  # They were in a provision that this same law added.
    if reason == Reason.AMBIGUOUS:
        return False
    try:
        node, steps = section.locate(path, part)
        if steps and change.new:
            with suppress(Failed):  # Sentences and lists may be counted otherwise by now.
                reword(node, (), change)
                return True
        if loose := loosely(node, change):
            reword(node, () if change.new else steps, loose)
        return bool(loose) or stands_undone(node, change)
    except Failed:
        return False
