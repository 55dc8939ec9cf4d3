"""Every appearance of every section of a bill: what all of this package's answers are made of."""

import os
from functools import cached_property
from typing import NamedTuple

from lawgit.errors import LawgitError, UnknownName
from lawgit.model.bills import DRAFT, TEXT, named_sections
from lawgit.model.sections import Section
from lawgit.names.bills import bill_sections
from lawgit.names.files import file_target, names_file
from lawgit.names.resolve import resolve_bill
from lawgit.names.targets import BillTarget
from lawgit.store.bill_sections import Place
from lawgit.store.records import Bill, Version
from lawgit.store.repository import Repository
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.judge import NEW
from lawgit.trajectory.neighbours import Neighbours
from lawgit.trajectory.occurrences import (
    Occurrence,
    Occurrences,
    by_version,
    in_order,
    locate,
    own_copies,
)
from lawgit.trajectory.proper_names import demote_other_names
from lawgit.trajectory.search import Hit, find_by_wording, find_hits
from lawgit.trajectory.subjects import Subjects
from lawgit.trajectory.timeline import FINAL, existed_by, next_text, phase

BillName = str | os.PathLike[str]  # A bill, a law or a section of one; or a file.
DEFAULT, PAPER = METHODS = ("default", "paper")
SHORT_SECTION = 200  # Words. A longer one has phrases of its own to be found by.
NEARLY = 0.8  # An earlier source of a part beats a later one that supplies only a little more.


class TracedSection(NamedTuple):
    """`occurrences` are in order of time, and `versions` has one of them for each version.

    Boilerplate is found only in its own bill, and in laws that took its neighbours.
    """

    place: Place
    is_boilerplate: bool
    occurrences: list[Occurrence]
    versions: list[Occurrence]
    near_misses: list[Occurrence]


class Trace:
    """One version of a bill, with the occurrences of its sections outside that version."""

    def __init__(
        self, bill_texts: BillTexts, target: BillTarget, sections: list[TracedSection]
    ) -> None:
        self.bill_texts, self.target, self.sections = bill_texts, target, sections
        self.bill, self.version = target.bill, target.version

    @cached_property
    def by(self) -> str:
        return existed_by(self.bill, self.version)

    @property
    def congress(self) -> int | None:
        """None for a draft, which does not say which bill it is."""
        return None if self.version.code == DRAFT else self.bill.congress

    @cached_property
    def texts(self) -> dict[str, Section]:
        """The sections by their paths, wherever they are kept."""
        outline = self.target.outline or self.bill_texts.repo.bill_outline(self.version)
        return {s.path: s.section for s in named_sections(outline)}

    def name(self, section: TracedSection) -> str:
        name = f"{self.target.name}/{section.place.path}"
        return name if self.version == self.bill.latest_text else f"{name}@{self.version.code}"

    def is_own(self, occurrence: Occurrence) -> bool:
        return occurrence.bill.name == self.bill.name and occurrence.version in self.bill.versions

    def precedes(self, occurrence: Occurrence) -> bool:
        """Whether it is no later than this version. An enrolled bill is its law's text."""
        if self.is_own(occurrence):
            earlier = occurrence.order < self.bill.versions.index(self.version)
            return earlier and phase(self.bill, occurrence.version) != FINAL
        return min(occurrence.version.date, occurrence.by) <= self.by

    def is_in_earlier_bill(self, occurrence: Occurrence) -> bool:
        return not self.is_own(occurrence) and self.precedes(occurrence)

    def is_in_later_law(self, occurrence: Occurrence) -> bool:
        """Whether it is in a law since this bill's introduction: older law was not made from it."""
        return occurrence.is_in_law and occurrence.by >= self.bill.versions[0].date

    def origin(self, section: TracedSection) -> Occurrence | None:
        """The earliest version with most of a section; failing another bill, with part of it."""
        earlier = [] if section.is_boilerplate else list(filter(self.precedes, section.versions))
        whole = next((occurrence for occurrence in earlier if occurrence.verdict.holds_most), None)
        if whole and not self.is_own(whole):
            return whole
        parts = [s for s in earlier if not whole or s.by < whole.by]
        largest = max((part.verdict.share for part in parts), default=0)
        return next((part for part in parts if part.verdict.share >= NEARLY * largest), whole)

    def is_elsewhere(self, section: TracedSection) -> bool | None:
        """Whether an earlier version of another bill has any of a section.

        None for boilerplate, and where there is no other bill to compare with.
        """
        if section.is_boilerplate:
            return None
        if any(map(self.is_in_earlier_bill, section.occurrences)):
            return True
        return None if self.bill_texts.stands_alone(self.congress) else False

    def added_in(self, section: TracedSection) -> Version:
        """The first version of this bill that holds most of a section."""
        holding = [s.version for s in section.versions if self.is_own(s) and s.verdict.holds_most]
        return min([self.version, *holding], key=self.bill.versions.index)


def find_target(repo: Repository, name: BillName) -> BillTarget:
    if isinstance(name, os.PathLike) or names_file(name):
        return _among_its_versions(repo, file_target(name))
    target = resolve_bill(repo, name, f"Give a bill or a law, or try `lawgit blame {name}`.")
    if target.version.kind != TEXT:
        full = next_text(target.bill, target.version) or target.bill.latest_text
        raise UnknownName(
            f"{target.name}@{target.version.code} is a list of amendments, not the bill's text. "
            + (f"Try {target.name}@{full.code}." if full else f"Try `lawgit fetch {target.name}`.")
        )
    return target


def _among_its_versions(repo: Repository, file: BillTarget) -> BillTarget:
    """A file of a version that is held has that version's place in its bill."""
    bill = None if file.version.code == DRAFT else repo.bill(file.name)
    for version in bill.versions if bill else ():
        if bill and version.code == file.version.code:
            return file._replace(bill=bill, version=version)
    return file


def trace_one(
    bill_texts: BillTexts, target: BillTarget, method: str, misses: bool = False
) -> Trace:
    trace = trace_all(bill_texts, [target], method, misses)[0]
    if not trace.sections and target.outline is not None:
        raise LawgitError(f"{target.name} has no sections to trace.")
    if not trace.sections:
        raise LawgitError(
            f"{target.name}@{target.version.code} has no sections to trace. "
            f"Import its whole text, as `lawgit fetch {target.bill.name}` does."
        )
    if target.section:
        paths = {section.path for section in bill_sections(bill_texts.repo, target)}
        trace.sections = [section for section in trace.sections if section.place.path in paths]
    return trace


def trace_all(
    bill_texts: BillTexts, targets: list[BillTarget], method: str, misses: bool = False
) -> list[Trace]:
    """A trace of each target. The Congress's texts are read once for all of them."""
    if method not in METHODS:
        raise LawgitError(f"there is no method {method!r}. Use {' or '.join(METHODS)}.")
    index = bill_texts.index
    places = [
        index.places(
            each.version.tree if each.outline is None else index.add_unstored(each.outline)
        )
        for each in targets
    ]
    traced = searchable(bill_texts, places)
    if method == PAPER:
        from lawgit.trajectory.paper import find_paper_hits  # scipy is slow to import.

        hits = find_paper_hits(bill_texts, traced, misses)
    else:
        hits = find_hits(bill_texts, list(traced), misses)
    tracer, traces = Tracer(bill_texts, method), []
    for target, version in zip(targets, places, strict=True):
        own_hits = {place.text: hits[place.text] for place in version if place.text in hits}
        occurrences = locate(bill_texts, own_hits, target.bill, target.version)
        copies = own_copies(bill_texts, target.bill, target.version)
        traces.append(tracer.trace(target, version, occurrences, copies))
    if method == DEFAULT and not misses:
        _check_what_is_nowhere_else(bill_texts, traces)
    return traces


def _check_what_is_nowhere_else(bill_texts: BillTexts, traces: list[Trace]) -> None:
    """Before a short section is said to be in no other bill, look for its wording alone."""
    alone = [
        (trace, position)
        for trace in traces
        for position, section in enumerate(trace.sections)
        if section.place.words <= SHORT_SECTION and trace.is_elsewhere(section) is False
    ]
    hits = find_by_wording(bill_texts, {trace.sections[n].place.text for trace, n in alone})
    for trace, position in alone:
        section = trace.sections[position]
        trace.sections[position] = _with_hits(trace, section, hits[section.place.text])


def _with_hits(trace: Trace, section: TracedSection, hits: list[Hit]) -> TracedSection:
    text = section.place.text
    found = locate(trace.bill_texts, {text: hits}, trace.bill, trace.version)[text]
    earlier = list(filter(trace.is_in_earlier_bill, found))
    seen = in_order([*section.occurrences, *(s for s in earlier if s.firm)], trace.bill)
    return section._replace(
        occurrences=seen,
        versions=by_version(seen, len(trace.bill_texts.passage(text))),
        near_misses=[s for s in earlier if not s.firm],
    )


def searchable(bill_texts: BillTexts, versions: list[list[Place]]) -> dict[int, int]:
    """The texts that are not boilerplate, each with its number of words."""
    words = {place.text: place.words for version in versions for place in version}
    return {text: n for text, n in words.items() if not bill_texts.passage(text).is_boilerplate}


class Tracer:
    """Weighs what a search found for each section against what it found for the others."""

    def __init__(self, bill_texts: BillTexts, method: str = DEFAULT) -> None:
        self._bill_texts, self._is_default = bill_texts, method == DEFAULT
        self._subjects, self._neighbours = Subjects(bill_texts), Neighbours(bill_texts)

    def trace(
        self,
        target: BillTarget,
        places: list[Place],
        occurrences: Occurrences,
        copies: dict[bytes, list[Occurrence]],
    ) -> Trace:
        """`copies` are the sections of the bill's other versions, by their wording."""
        trace = Trace(self._bill_texts, target, [])
        if self._is_default:
            self._subjects.demote_forms(occurrences, {p.text: p for p in places}, target.bill.name)
            demote_other_names(self._bill_texts, target, places, occurrences)
        matches = _supported(target.bill, occurrences)
        found = [matches.get(place.text) or self._copies_of(place, copies) for place in places]
        if self._is_default:
            self._look_beside_neighbours(trace, places, found)
        for place, seen in zip(places, found, strict=True):
            passage = self._bill_texts.passage(place.text)
            trace.sections.append(
                TracedSection(
                    place=place,
                    is_boilerplate=passage.is_boilerplate,
                    occurrences=seen,
                    versions=by_version(seen, len(passage)),
                    near_misses=[
                        s for s in occurrences.get(place.text, []) if s.verdict.match == NEW
                    ],
                )
            )
        return trace

    def _copies_of(self, place: Place, copies: dict[bytes, list[Occurrence]]) -> list[Occurrence]:
        """Those in its own bill, for a section that has no phrases to be searched by."""
        passage = self._bill_texts.passage(place.text)
        if copies and (passage.is_boilerplate or not len(passage.distinctive)):
            return copies.get(self._bill_texts.index.wording(place.text), [])
        return []

    def _look_beside_neighbours(
        self, trace: Trace, places: list[Place], found: list[list[Occurrence]]
    ) -> None:
        """Add to `found` wherever an answer could otherwise say dropped, late or nowhere else."""
        everything = set(range(len(places)))
        worded = {
            n for n in everything if not self._bill_texts.passage(places[n].text).is_boilerplate
        }
        nowhere_else = {n for n in worded if not any(map(trace.is_in_earlier_bill, found[n]))}

        def wanted_in(version: Occurrence) -> set[int]:
            if trace.is_in_later_law(version) and trace.version != trace.bill.enacted_text:
                return everything
            if not trace.precedes(version):
                return set()
            return worded if trace.is_own(version) else nowhere_else

        for position, occurrence in list(self._neighbours.find(places, found, wanted_in)):
            others = [s for s in found[position] if s.name != occurrence.name]
            found[position] = in_order([*others, occurrence], trace.bill)


def _supported(own: Bill, occurrences: Occurrences) -> Occurrences:
    """The matches that count: a few words in common do only where a version has more in common."""
    matches = {
        text: [s for s in seen if s.verdict.match != NEW] for text, seen in occurrences.items()
    }
    related = {s.place.tree for seen in matches.values() for s in seen if s.firm}
    return {
        text: [s for s in seen if s.place.tree in related or s.bill.name == own.name]
        for text, seen in matches.items()
    }
