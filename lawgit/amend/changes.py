"""A working copy's result: as redlines, and as the files of a draft."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from lawgit.amend.sheet import Sheet
from lawgit.amend.working_code import WorkingCode, WorkingTitle
from lawgit.history.differences import Difference, Side, compare
from lawgit.model.credits import cited_laws, laws_gained
from lawgit.model.names import natural_order, section_name
from lawgit.model.pairing import ADDED, CHANGED, MOVED, REPEALED
from lawgit.model.sections import Section
from lawgit.model.textform import format_section, format_title_outline
from lawgit.store.layout import NOTES_FOLDER, OUTLINE_FILE, section_file
from lawgit.store.repository import Repository

# A line of a redline: whether it is the heading, its old index and its new one.
LineKey = tuple[bool, int | None, int | None]


class Change(NamedTuple):
    """`marks` are the rows of the instructions behind it; `line_marks`, for each redline line."""

    difference: Difference
    marks: list[int]
    line_marks: dict[LineKey, list[int]]


def amended_sheets(code: WorkingCode) -> list[Sheet]:
    sheets = [sheet for title in code.titles.values() for sheet in title.sheets if sheet.marks]
    return sorted(sheets, key=lambda s: (natural_order(s.title), natural_order(s.number)))


def changes_in(code: WorkingCode) -> Iterator[Change]:
    for sheet in amended_sheets(code):
        old, new = sheet.old, sheet.finish()
        if sheet.is_repealed and not old:
            continue
        if not old:
            status = ADDED
        else:
            status = (
                REPEALED if sheet.is_repealed else MOVED if old.number != new.number else CHANGED
            )
        difference = compare(
            status,
            _side(sheet.title, old) if old else None,
            None if sheet.is_repealed else _side(sheet.title, new),
            cited_laws(new.heading)
            if sheet.is_repealed
            else laws_gained(old.credit if old else "", new.credit),
            code.observations[sheet.title].edition,
        )
        if status != CHANGED or any(line.differs for line in difference.redline):
            difference = replace(difference, editorial=False)
            yield Change(difference, sheet.marks, dict(_line_marks(sheet, difference)))


def _side(title: str, section: Section) -> Side:
    name = section_name(title, section.number)
    return Side(name, name, section)


def _line_marks(sheet: Sheet, difference: Difference) -> Iterator[tuple[LineKey, list[int]]]:
    for line in difference.redline:
        offset = line.depth >= 0  # A sheet counts the heading as a line.
        marks: set[int] = set()
        if line.old_index is not None:
            marks.update(sheet.marks_by_origin.get(line.old_index + offset, ()))
        if line.new_index is not None:
            marks.update(sheet.lines[line.new_index + offset].marks)
        if line.differs:
            yield (not offset, line.old_index, line.new_index), sorted(marks or sheet.marks)


def changed_files(repo: Repository, title: WorkingTitle) -> dict[str, str | None]:
    """The files of a title's folder that differ, with None for those that go."""
    files: dict[str, str | None] = {}
    if not any(sheet.marks for sheet in title.sheets):
        return files
    placed: dict[Sheet, str] = {}
    for sheet, entry in title.entries.items():
        if title.holds(sheet) and sheet.number == entry.number:
            placed[sheet] = entry.file
        else:
            files |= {entry.file: None, NOTES_FOLDER + entry.file: None}
    for sheet in title.sheets:
        if sheet.marks and title.holds(sheet):
            if sheet not in placed:
                names = (section_file(sheet.number, occurrence) for occurrence in count(1))
                placed[sheet] = next(name for name in names if name not in placed.values())
                if (moved := title.entries.get(sheet)) and moved.notes:
                    files[NOTES_FOLDER + placed[sheet]] = repo.read(moved.notes)
            files[placed[sheet]] = format_section(sheet.finish())
    if title.is_rearranged:
        files[OUTLINE_FILE] = format_title_outline(title.outline)
    return files
