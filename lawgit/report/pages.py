"""`report`: everything known about a title, section, law or bill, on one page."""

import os
from pathlib import Path

from lawgit.errors import AmbiguousName, LawgitError, UnknownName
from lawgit.history.editions import find_edition
from lawgit.history.lookup import BillTarget, TitleTarget, resolve
from lawgit.model.names import BillName, parse_name, split_point
from lawgit.report.bill import bill_report, bill_section_report, credited_law_report
from lawgit.report.blocks import Block, Missing, Note, Report, gather
from lawgit.report.section import section_report
from lawgit.report.title import title_report
from lawgit.store.repository import Repository
from lawgit.views.pages import write_page


def write_report(
    repo: Repository, name: str, path: str | os.PathLike[str], *, at: str | None = None
) -> list[str]:
    """Write a self-contained page, and return its lines that say what to import for more."""
    if Path(path).is_dir() or not Path(path).parent.is_dir():  # Before the work, not after it.
        raise LawgitError(
            f"{path}: no page can be written there. Name a file in a folder that exists."
        )
    report = _report(repo, name, at and find_edition(repo, at).label)
    parts = _gathered(repo, report)
    write_page(path, "report.html", title=report.title, warnings=(), parts=parts)
    lacking = (b.text for blocks in parts.values() for b in blocks if isinstance(b, Missing))
    return list(dict.fromkeys(lacking))


def _report(repo: Repository, name: str, at: str | None) -> Report:
    typed, point = split_point(name)
    is_law_or_bill = isinstance(parse_name(typed), BillName | None)
    if is_law_or_bill and point in repo.editions:
        name, at = typed, point
    try:
        target = resolve(repo, name, at, gone=True)
    except AmbiguousName:
        raise
    except UnknownName:
        if not is_law_or_bill or not repo.editions:
            raise
        return credited_law_report(repo, name, at)
    if isinstance(target, BillTarget):
        return (bill_section_report if target.section else bill_report)(repo, target, at)
    if isinstance(target, TitleTarget):
        return title_report(repo, target)
    return section_report(repo, target, typed)


def _gathered(repo: Repository, report: Report) -> dict[str, list[Block]]:
    """Each part's blocks, with a warning only where it first applies."""
    parts: dict[str, list[Block]] = {}
    warned = set()
    for heading, blocks in report.parts.items():
        repo.progress("Writing the report", len(parts), len(report.parts))
        parts[heading] = []
        for block in gather(blocks):
            if isinstance(block, Note) and block.style == "warning":
                if block.text in warned:
                    continue
                warned.add(block.text)
            parts[heading].append(block)
    repo.progress("Writing the report", len(parts), len(parts))
    return parts
