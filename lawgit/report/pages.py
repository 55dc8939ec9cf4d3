"""`report`: everything known about a title, section, law or bill, on one page."""

import os
from pathlib import Path

from lawgit.errors import LawgitError
from lawgit.model.codes import CFR
from lawgit.names.codes import opened_for
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve
from lawgit.names.targets import (
    BillTarget,
    CodeTarget,
    GroupTarget,
    LawTarget,
    SectionTarget,
    Target,
    name_notices,
)
from lawgit.report.bill import bill_report, bill_section_report, credited_law_report
from lawgit.report.parts import Report
from lawgit.report.regulation import regulation_report
from lawgit.report.section import section_report
from lawgit.report.title import group_report, title_report
from lawgit.store.repository import Location, Repository
from lawgit.views.html.blocks import Block, Missing, Page, caveats, gather
from lawgit.views.html.rendering import mailed_page


def write_report(
    repo: Location, name: Name, path: str | os.PathLike[str], *, at: Point | None = None
) -> list[str]:
    """Write a self-contained page, and return its lines that say what to import for more."""
    if Path(path).is_dir() or not Path(path).parent.is_dir():  # Before the work, not after it.
        raise LawgitError(
            f"{path}: no page can be written there. Name a file in a folder that exists."
        )
    html, remarks = _page(opened_for(repo, name), name, at)
    Path(path).write_text(html, encoding="utf-8")
    return remarks


def report_page(repo: Location, name: Name, *, at: Point | None = None) -> str:
    """Everything known about a name, as a self-contained page."""
    return _page(opened_for(repo, name), name, at)[0]


def _page(repo: Repository, name: Name, at: Point | None) -> tuple[str, list[str]]:
    target = resolve(repo, name, at, gone=True)
    report, notices = _report(repo, target), name_notices(target)
    parts: dict[str, list[Block]] = {"": list(caveats(notices))}
    repo.progress("Writing the report", 0, len(report.parts))
    for done, (heading, blocks) in enumerate(gather(report.parts), 1):
        parts[heading] = blocks
        repo.progress("Writing the report", done, len(report.parts))
    page = Page(report.title, parts, report.subtitle, repo.statutes.official_editions)
    lacking = (block.text for block in page.blocks() if isinstance(block, Missing))
    return mailed_page(page), notices + list(dict.fromkeys(lacking))


def _report(repo: Repository, target: Target) -> Report:
    at = target.edition.label if target.edition else None
    if isinstance(target, CodeTarget) and repo.code == CFR:
        return regulation_report(repo, target)
    if isinstance(target, LawTarget):
        return credited_law_report(repo, target, at)
    if isinstance(target, BillTarget):
        return (bill_section_report if target.section else bill_report)(repo, target, at)
    if isinstance(target, SectionTarget):
        return section_report(repo, target)
    return (
        group_report(repo, target)
        if isinstance(target, GroupTarget)
        else title_report(repo, target)
    )
