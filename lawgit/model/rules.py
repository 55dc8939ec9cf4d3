"""Source notes of the CFR: the rules in the Federal Register that they name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lawgit.model.dates import written_dates

_CITATION = re.compile(r"\b(\d{1,3}) ?F\.? ?R\.?,? ?(\d{1,6})\b")
_FIRST_YEAR = 1935  # Volume 1 is of 1936.
# Editors add old rules to a note. But a rule can take effect years after it was published.
LATE_EFFECT_YEARS = 6


class Rule(NamedTuple):
    """A document in the Federal Register, at the page cited. `str` gives `76 FR 79445`.

    `published` is empty where the note gives no day.
    """

    volume: int
    page: int
    published: str = ""

    def __str__(self) -> str:
        return f"{self.volume} FR {self.page}"

    @property
    def latest_day(self) -> str:
        return self.published or f"{_FIRST_YEAR + self.volume}-12-31"


def cited_rules(note: str) -> list[Rule]:
    """Each once, oldest first. Of `65 FR 100, 120, Jan. 5, 2000`, the first page."""
    found = _CITATION.split(note)[1:]
    return in_order(
        Rule(int(volume), int(page), next(iter(written_dates(rest[:120])), ""))
        for volume, page, rest in zip(found[::3], found[1::3], found[2::3], strict=True)
    )


def in_order(rules: Iterable[Rule]) -> list[Rule]:
    return list({rule[:2]: rule for rule in sorted(rules)}.values())


def rules_gained(old_note: str, new_note: str, since: str) -> list[Rule]:
    """The rules behind a change after the day `since`. A new section's old note is empty.

    A citation whose page or day was only corrected is no gain.
    """
    old, new = cited_rules(old_note), cited_rules(new_note)
    pages = {rule[:2] for rule in old}
    corrected = {rule.published for rule in old if rule not in new}
    oldest = str(int(since[:4]) - LATE_EFFECT_YEARS)
    return [
        rule
        for rule in new
        if rule[:2] not in pages and rule.published not in corrected and rule.latest_day >= oldest
    ]
