"""A bill's facts and its sections' words, for a report and for the web reader."""

from lawgit.analysis.mentions import Mentions
from lawgit.model.laws import is_law
from lawgit.model.sections import Section
from lawgit.names.in_words import version_in_words
from lawgit.names.targets import BillTarget
from lawgit.report.linked_text import linked_text
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, named
from lawgit.views.html.blocks import Text


def version_point(target: BillTarget) -> str:
    """The version, as in `@eah`, unless the bare name means it."""
    usual = target.bill.enacted_text if is_law(target.name) else target.bill.latest_text
    return "" if target.version == usual else f"@{target.version.code}"


def bill_facts(target: BillTarget) -> dict[str, object]:
    bill = target.bill
    return {
        "text": Link(version_in_words(target.version)),
        "bill": named(bill.name) if target.name != bill.name else None,
        "became": named(bill.law) if bill.law and target.name != bill.law else None,
        "enacted": bill.enacted,
        "sponsor": bill.sponsor,
        "sections": None if target.section else target.version.sections,
    }


def bill_text(mentions: Mentions, section: Section, has_anchors: bool = True) -> Text:
    return linked_text(section, mentions.in_section(section, None), has_anchors=has_anchors)


def newest_edition(repo: Repository) -> Edition | None:
    return next(reversed(repo.official_editions), None)
