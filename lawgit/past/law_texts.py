"""What a law's own text adds, where it is held and a note falls short."""

import re

from lawgit.errors import InputError
from lawgit.model.bills import named_sections
from lawgit.model.codes import SectionId
from lawgit.model.laws import LawId
from lawgit.model.textform import parse_outline
from lawgit.store.git.layout import BILL_FILE
from lawgit.store.repository import Repository
from lawgit.text.editing.codification import Usage
from lawgit.text.editing.forms import Forms
from lawgit.text.editing.instructions import Edit, Failed, Target
from lawgit.text.editing.provision_edits import edit_section
from lawgit.text.editing.working_section import WorkingSection
from lawgit.text.notes.changes import Change, Position, Replaced, Reworded
from lawgit.text.notes.phrases import Part
from lawgit.text.notes.reading import Note, Path
from lawgit.text.notes.tree import Lines, in_doubt, label_of, lines_of, section_of

# Words of an Act that the codifiers would have put otherwise.
_TRANSLATED = re.compile(r"\b[Ss]ections? \d|\bthis (?:Act|title)\b|\bdate of (?:the )?enactment")
_edits_by_tree: dict[str, dict[SectionId, list[Edit]]] = {}


def edits_of(repo: Repository, law: LawId | None, section: SectionId) -> list[Edit]:
    """A held law's edits that name this section, by the Code's number or beside its Act's."""
    bill = repo.bill(str(law)) if law else None
    if not bill or not bill.enacted_text:
        return []
    tree = bill.enacted_text.tree
    if tree not in _edits_by_tree:
        _edits_by_tree[tree] = _edits_by_section(repo.read(f"{tree}:{BILL_FILE}"))
    return _edits_by_tree[tree].get(section, [])


def _edits_by_section(text: str) -> dict[SectionId, list[Edit]]:
    from lawgit.text.amendatory.reading import read_instructions

    try:
        instructions = read_instructions(named_sections(parse_outline(text)))
    except InputError:  # Its notes are then all that there is.
        return {}
    edits: dict[SectionId, list[Edit]] = {}
    for *_, edit, _ in instructions:
        target = edit.targets[0]
        named = target if target.title else target.citation
        is_elsewhere = target.citation.is_note or (target.citation.is_start and not target.title)
        if named.section and not is_elsewhere and not target.is_contents:
            edits.setdefault(SectionId(named.title, named.section), []).append(edit)
    return edits


def applied(lines: Lines, section: SectionId, edits: list[Edit], notes: list[Note]) -> Lines:
    """The text after a law. Where no edit accounts for one of its notes, it is in doubt."""
    working = WorkingSection(section.title, section_of(lines, section.number))
    outcomes = [(_path(edit.targets[0]), _carry_out(working, edit)) for edit in edits]
    after = lines_of(working.finish())
    for note in (*dict.fromkeys(each for line in lines for each in line.doubts), *notes):
        relevant = [is_done for path, is_done in outcomes if _overlaps(path, note)]
        if note not in notes or not relevant or not all(relevant):
            after = in_doubt(after, note)
    return after


def as_instructed(note: Note, edits: list[Edit]) -> list[Change]:
    """A note's changes, taken from the law's edits; none unless each can be run backwards."""
    changes = [_reversible(edit) for edit in edits if _overlaps(_path(edit.targets[0]), note)]
    return [change for change in changes if change] if all(changes) else []


def _reversible(edit: Edit) -> Change | None:
    target, anchor, matter = edit.targets[0], edit.anchor, edit.matter.strip()
    steps = tuple(step for step in target.steps if step.kind != "provision")
    place = (Part(_path(target), "subsec", steps),)
    if edit.through or len(edit.targets) > 1 or not matter:
        return None
    if edit.action == "replace" and anchor.words:
        return Reworded(matter, anchor.words, Position(place, edge=anchor.edge, each=anchor.each))
    if edit.action in ("insert", "add") and edit.matter.startswith("\n") and label_of(matter):
        above = _path(target)[:-1] if edit.side in ("before", "after") else _path(target)
        is_one = sum(bool(label_of(line)) for line in matter.split("\n")) == 1
        return Replaced((Part((*above, label_of(matter)), "subsec"),)) if is_one else None
    if edit.action in ("insert", "add"):
        side = edit.side if anchor.words and edit.side in ("before", "after") else ""
        return Reworded(matter, "", Position(place, side, anchor.words, each=anchor.each))
    return None


def _carry_out(working: WorkingSection, edit: Edit) -> bool:
    is_direct = bool(edit.targets[0].title)
    if edit.action in ("unparsed", "transfer") or not (is_direct or _is_verbatim(edit)):
        return False
    for form in [edit] if is_direct else Forms(working.title, Usage()).of(edit):
        try:
            edit_section(working, form, 0)
        except Failed:
            continue
        return True
    return False


def _is_verbatim(edit: Edit) -> bool:
    return not _TRANSLATED.search(edit.matter)


def _path(target: Target) -> Path:
    return tuple(step.value for step in target.steps if step.kind == "provision")


def _overlaps(path: Path, note: Note) -> bool:
    return any(path[: len(head)] == head[: len(path)] for head in note.paths or ((),))
