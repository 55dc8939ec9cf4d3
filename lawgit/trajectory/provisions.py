"""`blame --origin`: from a provision, through its law, to the first bill that had it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lawgit.history.blame_section import ProvisionOrigin, blame_section, blame_words
from lawgit.model.bills import BillSection
from lawgit.model.counts import plain_words
from lawgit.model.sections import Section
from lawgit.names.bills import bill_sections
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.names.targets import BillTarget
from lawgit.rows import Notice, Rows, listed
from lawgit.store.repository import Location, Repository, opened
from lawgit.trajectory.bill_texts import BillTexts, with_bill_texts
from lawgit.trajectory.caveats import caveats
from lawgit.trajectory.credit import Credits
from lawgit.trajectory.occurrences import Occurrence
from lawgit.trajectory.tracing import DEFAULT, Trace, trace_one

PHRASE = 4  # Words.
ENOUGH = 0.7  # A version had a provision if it has this share of the phrases that the law has.


@dataclass(frozen=True)
class ProvisionSource(ProvisionOrigin):
    """`source` is the first bill held that had the words which `law` put into the provision.

    `source_sponsor` is None for words that were put into that bill after its introduction.
    """

    source: str | None = None
    source_version: str | None = None
    source_sponsor: str | None = None
    source_date: str | None = None
    source_name: str | None = None


def blame_origin(repo: Location, name: Name, *, at: Point | None = None) -> Rows[ProvisionSource]:
    """`blame_section`, and for each provision whose law is held, where its words came from."""
    repo = opened(repo)
    blamed = blame_section(repo, name, at=at)
    written = defaultdict(list)
    for run in blame_words(repo, name, at=at):
        written[run.section, run.provision, run.law].append(run.text)
    texts = {
        law: held for law in {row.law for row in blamed} if law and (held := _text_of(repo, law))
    }

    def trace(bill_texts: BillTexts) -> Rows[ProvisionSource]:
        tracers = {law: _Tracer(bill_texts, text) for law, text in texts.items()}
        rows = [
            ProvisionSource(
                **vars(row),
                **tracers[row.law].source(row, written[row.section, row.provision, row.law]),
            )
            if row.law in tracers
            else ProvisionSource(**vars(row))
            for row in blamed
        ]
        return Rows(
            ProvisionSource, rows, (w for law in sorted(tracers) for w in tracers[law].warnings)
        )

    found = (
        with_bill_texts(repo, trace)
        if texts
        else Rows(ProvisionSource, (ProvisionSource(**vars(row)) for row in blamed))
    )
    found.warnings[:0] = blamed.warnings
    if absent := list(dict.fromkeys(row.law for row in blamed if row.law and row.law not in texts)):
        text = (
            f"no source for {listed(absent)}, whose text is not held; see `lawgit fetch --congress`"
        )
        found.warnings.append(Notice(text, "coverage"))
    return found


def _text_of(repo: Repository, law: str) -> BillTarget | None:
    bill = repo.bill(law)
    return BillTarget(law, bill, bill.enacted_text) if bill and bill.enacted_text else None


class _Tracer:
    """Follows one law's words back."""

    def __init__(self, bill_texts: BillTexts, law: BillTarget) -> None:
        self._bill_texts, self._law = bill_texts, law
        self._credits = Credits(bill_texts)
        self._sections: dict[str, dict[str, BillSection]] = {}
        self._trace: Trace = trace_one(bill_texts, law, DEFAULT)
        self._shown: list[Occurrence] = []

    @property
    def warnings(self) -> list[str]:
        return caveats(self._trace, self._shown)

    def source(self, row: ProvisionOrigin, runs: list[str]) -> dict[str, Any]:
        numbers = re.findall(r"(?:^|, |§ ?)(\d\w*)", row.law_section or "")
        named = [each for each in self._trace.sections if each.place.number in numbers]
        own = self._of(self._law)
        scored = [(_phrases_in(runs, own[each.place.path]), each) for each in named]
        phrases, section = max(scored, key=lambda pair: len(pair[0]), default=(set(), None))
        if not section or not phrases:
            return {}
        earlier = (each for each in section.occurrences if self._trace.precedes(each))
        for occurrence in earlier:
            text = self._of(BillTarget("", occurrence.bill, occurrence.version))[
                occurrence.place.path
            ]
            if len(phrases & _phrases_in(runs, text)) >= ENOUGH * len(phrases):
                self._shown.append(occurrence)
                return {
                    "source": occurrence.bill.name,
                    "source_version": occurrence.version.code,
                    "source_sponsor": self._credits.sponsor(occurrence),
                    "source_date": occurrence.version.date,
                    "source_name": occurrence.name,
                }
        return {
            "source": self._law.bill.name,
            "source_version": self._law.version.code,
            "source_date": self._law.version.date,
            "source_name": self._trace.name(section),
        }

    def _of(self, target: BillTarget) -> dict[str, BillSection]:
        tree = target.version.tree
        if tree not in self._sections:
            self._sections[tree] = {s.path: s for s in bill_sections(self._bill_texts.repo, target)}
        return self._sections[tree]


def _phrases_in(runs: list[str], section: BillSection) -> set[str]:
    """Those of the runs' phrases that a section of a bill has."""
    text = _spaced(section.section)
    words = [plain_words(run) for run in runs]
    phrases = (
        " ".join(run[i : i + PHRASE])
        for run in words
        if run
        for i in range(max(len(run) - PHRASE, 0) + 1)
    )
    return {phrase for phrase in phrases if f" {phrase} " in text}


@lru_cache(maxsize=64)
def _spaced(section: Section) -> str:
    return f" {' '.join(plain_words(section.text))} "
