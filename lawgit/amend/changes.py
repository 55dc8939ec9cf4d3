"""A working copy's result: as redlines, and as the files of a draft."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from lawgit.amend.working_code import CodeTitle, WorkingCode
from lawgit.amend.working_title import WorkingTitle
from lawgit.history.differences import Difference, Side, compare
from lawgit.model.credits import cited_laws, laws_gained
from lawgit.model.sections import Section
from lawgit.model.textform import format_section, format_title_outline
from lawgit.store.git.layout import NOTES_FOLDER, OUTLINE_FILE, section_file
from lawgit.store.repository import Repository
from lawgit.text.editing.working_section import WorkingSection
from lawgit.text.pairing import ADDED, CHANGED, MOVED, REPEALED
from lawgit.text.redline import LineKey


class Change(NamedTuple):
    """`marks` are the rows of the instructions behind it; `line_marks`, for each redline line."""

    difference: Difference
    marks: list[int]
    line_marks: dict[LineKey, list[int]]
    section: WorkingSection


def changes_in(code: WorkingCode) -> Iterator[Change]:
    for working in code.amended():
        old, new = working.old, working.finish()
        if working.is_repealed and not old:
            continue
        title = code.title_or_law(working.title)
        if not old:
            status = ADDED
        else:
            status = (
                REPEALED if working.is_repealed else MOVED if old.number != new.number else CHANGED
            )
        difference = compare(
            status,
            _side(title, old) if old else None,
            None if working.is_repealed else _side(title, new),
            cited_laws(new.heading)
            if working.is_repealed
            else laws_gained(old.credit if old else "", new.credit),
            code.observed(working.title),
        )
        if status != CHANGED or any(line.differs for line in difference.redline):
            difference = replace(difference, editorial=False)
            yield Change(difference, working.marks, dict(_line_marks(working, difference)), working)


def _side(title: WorkingTitle, section: Section) -> Side:
    name = title.cite(section.number)
    return Side(name, name, section)


def _line_marks(
    working: WorkingSection, difference: Difference
) -> Iterator[tuple[LineKey, list[int]]]:
    for line in difference.redline:
        offset = line.depth >= 0  # A working section counts the heading as a line.
        marks: set[int] = set()
        if line.old_index is not None:
            marks.update(working.marks_by_origin.get(line.old_index + offset, ()))
        if line.new_index is not None:
            marks.update(working.lines[line.new_index + offset].marks)
        if line.differs:
            yield (not offset, line.old_index, line.new_index), sorted(marks or working.marks)


def changed_files(repo: Repository, title: CodeTitle) -> dict[str, str | None]:
    """The files of a title's folder that differ, with None for those that go."""
    files: dict[str, str | None] = {}
    if not any(working.marks for working in title.sections):
        return files
    placed: dict[WorkingSection, str] = {}
    for working, entry in title.entries.items():
        if title.holds(working) and working.number == entry.number:
            placed[working] = entry.file
        else:
            files |= {entry.file: None, NOTES_FOLDER + entry.file: None}
    for working in title.sections:
        if working.marks and title.holds(working):
            if working not in placed:
                names = (section_file(working.number, occurrence) for occurrence in count(1))
                placed[working] = next(name for name in names if name not in placed.values())
                if (moved := title.entries.get(working)) and moved.notes:
                    files[NOTES_FOLDER + placed[working]] = repo.read(moved.notes)
            files[placed[working]] = format_section(working.finish())
    if title.is_rearranged:
        files[OUTLINE_FILE] = format_title_outline(title.outline)
    return files
