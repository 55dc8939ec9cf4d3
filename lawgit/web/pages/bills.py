"""A bill or a law: its text, what it does to the Code, and where it came from."""

from collections.abc import Iterator
from contextlib import suppress

import lawgit
from lawgit.analysis.mentions import Mentions
from lawgit.errors import UnknownName
from lawgit.model.bills import BillSection
from lawgit.model.counts import count_words
from lawgit.model.sections import Level
from lawgit.model.sequences import common_start
from lawgit.model.spelling import in_title_case
from lawgit.names.bills import bill_sections
from lawgit.names.files import HeldName
from lawgit.names.resolve import resolve, resolve_bill
from lawgit.names.targets import BillTarget
from lawgit.report import answers
from lawgit.report.bill_text import bill_facts, bill_text, newest_edition, version_point
from lawgit.rows import plural
from lawgit.store.repository import Repository
from lawgit.trajectory.overview import overview
from lawgit.views.apply_page import apply_parts
from lawgit.views.html.addresses import Link, address, question
from lawgit.views.html.blocks import Block, Contents, DayForm, Item, Sentence, caveats
from lawgit.views.html.tables import facts
from lawgit.views.trajectory_page import trajectory_parts
from lawgit.web.subjects import Subject, level_label, subject_of
from lawgit.web.view import View, Visit

MAX_WORDS = 10_000  # A longer bill is read a section at a time.


def text(subject: Subject) -> View:
    repo, target = subject.repo, subject.target
    assert isinstance(target, BillTarget)
    every = bill_sections(repo, target._replace(section=None))
    mentions = Mentions(repo, newest_edition(repo))
    head: list[Block] = [facts(bill_facts(target)), *caveats(target.warnings)]
    if target.section:
        place = [each.path for each in every].index(target.section)
        before, after = (
            _link(target, every[n], True) if 0 <= n < len(every) else None
            for n in (place - 1, place + 1)
        )
        view = subject.view("Text", {"": [*head, bill_text(mentions, every[place].section)]})
        return view._replace(neighbours=(before, after))
    actions = [
        *_as_amended(repo, target),
        Link("Save it all as one page", address("report", subject.name)),
    ]
    parts: dict[str, list[Block]] = {"": [*head, Sentence(actions, "actions")]}
    if target.version.counts.words > MAX_WORDS:
        parts["Sections"] = [Contents(list(_contents(target, every)))]
    else:
        for each in every:
            heading = Sentence([_link(target, each, True)], "section-head")
            parts[""] += [heading, bill_text(mentions, each.section, has_anchors=False)]
    return subject.view("Text", parts)


def apply(visit: Visit) -> View:
    subject = _bill(visit)
    name, at = subject.name, visit.at

    result = lawgit.apply(visit.repo, HeldName(name), at=at)
    found = apply_parts(result, question("apply", name, at=at), visit.has("full"))
    download = Link("Download the print, for Word", address("print", name, at=at))
    day = result.code.moment.date if result.code.moment else ""
    form = DayForm("Apply it to the Code as it stood on", address("apply", name), day)
    opening = [*found[""], form, Sentence([download], "actions")]
    return subject.view("What it does to the Code", {**found, "": opening})


def trajectory(visit: Visit) -> View:
    subject = _bill(visit)
    repo, name = visit.repo, HeldName(subject.name)
    if visit.has("fate"):
        return subject.view("What became of it", {"": answers.fate_table(repo, name)})
    return subject.view("Where it came from", trajectory_parts(repo, overview(repo, name), name))


def _bill(visit: Visit) -> Subject:
    advice = "This page is about a bill or a law."
    return subject_of(visit.repo, resolve_bill(visit.repo, visit.name, advice))


def _as_amended(repo: Repository, target: BillTarget) -> Iterator[Link]:
    """For a law that has sections of its own in the Code."""
    if target.bill.law:
        with suppress(UnknownName):
            amended = resolve(repo, target.bill.law, amended=True)
            yield Link("As amended since", address("show", amended.name))


def _link(target: BillTarget, each: BillSection, has_heading: bool = False) -> Link:
    number, heading = each.section.number, in_title_case(each.section.heading)
    label = f"§ {number}" if number else ""
    place = address("show", f"{target.name}/{each.path}{version_point(target)}")
    return Link(f"{label} {heading}".strip() or each.path if has_heading else label, place)


def _contents(target: BillTarget, sections: list[BillSection]) -> Iterator[Item]:
    above: tuple[Level, ...] = ()
    for each in sections:
        kept = common_start(above, each.levels)
        for depth, level in list(enumerate(each.levels))[kept:]:
            yield Item(Link(level_label(level)), in_title_case(level.heading), "", depth, True)
        above = each.levels
        words = plural(count_words(f"{each.section.heading}\n{each.section.text}"), "word")
        heading = in_title_case(each.section.heading) or each.section.text[:80].strip() + "…"
        yield Item(_link(target, each), heading, words, len(above))
