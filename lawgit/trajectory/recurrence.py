"""Sections that only repeat an earlier year's, as much of a defense or spending bill does."""

import re
from functools import lru_cache

from lawgit.trajectory.headings import are_alike
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.timeline import existed_by
from lawgit.trajectory.tracing import Trace, TracedSection

# Under a like heading, most of a section is enough. Otherwise it may be a form used again.
SHARE_UNDER_ANOTHER_HEADING, SHARE_WITHOUT_HEADING = 0.9, 0.75

_FISCAL_YEAR = re.compile(
    r"(?i)(?:fiscal year(?: ending \w+ \d+,)?|appropriations(?: act| resolution)?,) (\d{4})"
)


def repeated(trace: Trace, section: TracedSection) -> Occurrence | None:
    """The latest occurrence that a section only repeats, in a law if there is one.

    That is in a law enacted before the section entered its bill, or with other years in a bill for
    an earlier fiscal year. A proposal that failed and returns unchanged has really been waiting.
    """
    if section.is_boilerplate:
        return None
    earlier = list(filter(trace.is_in_earlier_bill, section.occurrences))
    added = existed_by(trace.bill, trace.added_in(section))
    found = [s for s in earlier if s.is_in_law and s.by < added and _is_repeat(section, s)] or [
        s for s in earlier if _is_rolled_forward(trace, section, s) and _is_repeat(section, s)
    ]
    return max(
        found,
        key=lambda s: (
            s.by,
            are_alike(section.place.heading, s.place.heading),
            s.verdict.similarity,
        ),
        default=None,
    )


def _is_repeat(section: TracedSection, seen: Occurrence) -> bool:
    heading = section.place.heading
    if are_alike(heading, seen.place.heading):
        return seen.verdict.holds_most
    return seen.verdict.share >= (SHARE_UNDER_ANOTHER_HEADING if heading else SHARE_WITHOUT_HEADING)


def _is_rolled_forward(trace: Trace, section: TracedSection, seen: Occurrence) -> bool:
    """Whether an occurrence is in a bill for an earlier fiscal year, and the years have changed."""
    old_year, new_year = _fiscal_year(seen.bill.title), _fiscal_year(trace.bill.title)
    if not old_year or not new_year or old_year >= new_year:
        return False
    old, new = (trace.bill_texts.passage(each.place.text) for each in (seen, section))
    return bool(set(new.years) - set(old.years))


@lru_cache(maxsize=1 << 14)
def _fiscal_year(title: str) -> int | None:
    year = _FISCAL_YEAR.search(title)
    return int(year[1]) if year else None
