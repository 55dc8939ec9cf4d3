"""Where each text lies in a commit's tree."""

import re
from collections import Counter

from lawgit.model.sections import Outline, Section
from lawgit.model.textform import format_section, format_title_outline
from lawgit.model.typography import unify

OUTLINE_FILE = "outline.txt"
BILL_FILE = "bill.txt"
NOTES_FOLDER = "notes/"


def title_folder(title: str) -> str:
    """`title12`; on the CFR's branch, `title12/part1026`."""
    number, is_part, part = title.partition("cfr")
    return f"title{number}/part{part}" if is_part else f"title{title}"


def section_file(number: str, occurrence: int = 1) -> str:
    """Legal on Windows, and distinct where case is ignored: `155A` is `155_A.txt`."""
    stem = re.sub(r"[A-Z]", r"_\g<0>", number.replace(", ", ",").replace(" ", "+"))
    stem = re.sub(r"[^A-Za-z0-9_,+.-]", lambda match: f"%{ord(match[0]):02x}", stem)[:120]
    stem = stem if stem[0].isdigit() or stem[0] == "_" else f"+{stem}"
    return f"{stem}.txt" if occurrence == 1 else f"{stem}~{occurrence}.txt"


def section_files(outline: Outline) -> list[tuple[str, Section]]:
    """Sections that share a number get `~2`, `~3`."""
    seen: Counter[str] = Counter()
    files = []
    for section in outline:
        if isinstance(section, Section):
            seen[name := section_file(section.number)] += 1
            files.append(
                (name if seen[name] == 1 else section_file(section.number, seen[name]), section)
            )
    return files


def title_files(outline: Outline, notes: str = "") -> dict[str, str]:
    """The files of a title's folder. `notes` are those of the title and its chapters."""
    files = {OUTLINE_FILE: format_title_outline(outline)}
    if notes:
        files[NOTES_FOLDER + OUTLINE_FILE] = unify(notes)
    for name, section in section_files(outline):
        files[name] = format_section(section)
        if section.notes:
            files[NOTES_FOLDER + name] = unify(section.notes)
    return files
