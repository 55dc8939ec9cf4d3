"""Every appearance of every section of a bill: what all of this package's answers are made of."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lawgit.errors import LawgitError, UnknownName
from lawgit.history.lookup import BillTarget, bill_sections, resolve
from lawgit.model.bills import TEXT
from lawgit.store.bill_sections import Place
from lawgit.store.records import Bill, Version
from lawgit.store.repository import Repository
from lawgit.trajectory.corpus import Corpus
from lawgit.trajectory.judge import IDENTICAL, NEW, PARTIAL, Verdict, joint_share
from lawgit.trajectory.paper import find_paper_hits
from lawgit.trajectory.search import Hit, find_hits
from lawgit.trajectory.timeline import FINAL, existed_by, next_text, phase

DEFAULT, PAPER = METHODS = ("default", "paper")
VERBATIM = Verdict(IDENTICAL, 1.0, 1.0, 1.0)
NEARLY = 0.8  # An earlier source of a part beats a later one that supplies only a little more.


class Sighting(NamedTuple):
    """A section of some version that is like the one being traced. See `existed_by` for `by`."""

    bill: Bill
    version: Version
    by: str
    place: Place
    verdict: Verdict
    firm: bool

    @property
    def name(self) -> str:
        return f"{self.bill.name}/{self.place.path}@{self.version.code}"

    @property
    def order(self) -> int:
        return self.bill.versions.index(self.version)


class TracedSection(NamedTuple):
    """`sightings` are in order of time, and `versions` has one of them for each version.

    Boilerplate is sighted in its own bill alone.
    """

    place: Place
    is_boilerplate: bool
    sightings: list[Sighting]
    versions: list[Sighting]
    near_misses: list[Sighting]


class Trace:
    """One version of a bill, with the sightings of its sections outside that version."""

    def __init__(self, corpus: Corpus, target: BillTarget, sections: list[TracedSection]) -> None:
        self.corpus, self.target, self.sections = corpus, target, sections
        self.bill, self.version = target.bill, target.version

    @cached_property
    def by(self) -> str:
        return existed_by(self.bill, self.version)

    def name(self, section: TracedSection) -> str:
        usual = self.version == self.bill.latest_text
        return f"{self.target.name}/{section.place.path}" + f"@{self.version.code}" * (not usual)

    def is_own(self, sighting: Sighting) -> bool:
        return sighting.bill.name == self.bill.name

    def precedes(self, sighting: Sighting) -> bool:
        """Whether a sighting is no later than this version. An enrolled bill is its law's text."""
        if self.is_own(sighting):
            earlier = sighting.order < self.bill.versions.index(self.version)
            return earlier and phase(self.bill, sighting.version) != FINAL
        return min(sighting.version.date, sighting.by) <= self.by

    def origin(self, section: TracedSection) -> Sighting | None:
        """The earliest version with most of a section; failing another bill, with part of it."""
        earlier = [] if section.is_boilerplate else list(filter(self.precedes, section.versions))
        whole = next((sighting for sighting in earlier if sighting.verdict.holds_most), None)
        if whole and not self.is_own(whole):
            return whole
        parts = [s for s in earlier if not whole or s.by < whole.by]
        largest = max((part.verdict.share for part in parts), default=0)
        return next((part for part in parts if part.verdict.share >= NEARLY * largest), whole)

    def added_in(self, section: TracedSection) -> Version:
        """The first version of this bill that holds most of a section."""
        holding = [s.version for s in section.versions if self.is_own(s) and s.verdict.holds_most]
        return min([self.version, *holding], key=self.bill.versions.index)


def find_target(repo: Repository, name: str) -> BillTarget:
    target = resolve(repo, name)
    if not isinstance(target, BillTarget):
        raise UnknownName(
            f"{name} is part of the Code. Give a bill or a law, or try `lawgit blame {name}`."
        )
    if target.version.kind != TEXT:
        full = next_text(target.bill, target.version) or target.bill.latest_text
        raise UnknownName(
            f"{target.name}@{target.version.code} is a list of amendments, not the bill's text. "
            + (f"Try {target.name}@{full.code}." if full else f"Try `lawgit fetch {target.name}`.")
        )
    return target


def trace_one(corpus: Corpus, target: BillTarget, method: str, misses: bool = False) -> Trace:
    trace = next(trace_all(corpus, [target], method, misses))
    if not trace.sections:
        raise LawgitError(
            f"{target.name}@{target.version.code} has no sections to trace. "
            f"Import its whole text, as `lawgit fetch {target.bill.name}` does."
        )
    if target.section:
        paths = {section.path for section in bill_sections(corpus.repo, target)}
        trace.sections = [section for section in trace.sections if section.place.path in paths]
    return trace


def trace_all(
    corpus: Corpus, targets: list[BillTarget], method: str, misses: bool = False
) -> Iterator[Trace]:
    """The corpus is read once, however many bills are traced."""
    if method not in METHODS:
        raise LawgitError(f"there is no method {method!r}. Use {' or '.join(METHODS)}.")
    places = [corpus.index.places(target.version.tree) for target in targets]
    words = {place.text: place.words for version in places for place in version}
    traced = {text: n for text, n in words.items() if not corpus.passage(text).is_boilerplate}
    hits = (
        find_paper_hits(corpus, traced, misses)
        if method == PAPER
        else find_hits(corpus, list(traced), misses)
    )
    for target, version in zip(targets, places, strict=True):
        own_hits = {place.text: hits[place.text] for place in version if place.text in hits}
        yield Trace(corpus, target, list(_sections(corpus, target, version, own_hits)))


def _sections(
    corpus: Corpus, target: BillTarget, places: list[Place], hits: dict[int, list[Hit]]
) -> Iterator[TracedSection]:
    sightings = _sightings(corpus, target, hits)
    matches = {
        text: [s for s in found if s.verdict.match != NEW] for text, found in sightings.items()
    }
    related = {s.bill.name for found in matches.values() for s in found if s.firm}
    related.add(target.bill.name)
    copies = _own_copies(corpus, target)
    for place in places:
        found = [s for s in matches.get(place.text, []) if s.bill.name in related]
        # Text with no distinctive phrase cannot be searched for, but its own bill can be read.
        found = found or copies.get(corpus.index.wording(place.text), [])
        misses = [s for s in sightings.get(place.text, []) if s.verdict.match == NEW]
        versions = _by_version(found, len(corpus.passage(place.text)))
        yield TracedSection(place, place.text not in hits, found, versions, misses)


def _own_copies(corpus: Corpus, target: BillTarget) -> dict[bytes, list[Sighting]]:
    """The sections of the bill's other versions, by their wording."""
    copies = defaultdict(list)
    for version in target.bill.versions:
        by = existed_by(target.bill, version)
        for place in corpus.index.places(version.tree) if version != target.version else ():
            sighting = Sighting(target.bill, version, by, place, VERBATIM, True)
            copies[corpus.index.wording(place.text)].append(sighting)
    return copies


def _by_version(sightings: list[Sighting], length: int) -> list[Sighting]:
    """Each version's closest section, with the share that all its sections hold between them."""
    groups = defaultdict(list)
    for sighting in sightings:
        groups[sighting.bill.name, sighting.version.code].append(sighting)
    closest = []
    for group in groups.values():
        best = max(group, key=lambda s: (s.verdict.match != PARTIAL, s.verdict.similarity))
        share = joint_share([sighting.verdict for sighting in group], length)
        closest.append(best._replace(verdict=best.verdict._replace(share=share)))
    return closest


def _sightings(
    corpus: Corpus, target: BillTarget, hits: dict[int, list[Hit]]
) -> dict[int, list[Sighting]]:
    """For each text of the target, where its hits stand, in order of time."""
    homes: dict[int, list[tuple[Bill, Version, str, Place]]] = defaultdict(list)
    for name, place in corpus.index.places_of({h.text for found in hits.values() for h in found}):
        bill = corpus.bill(name)
        for version in bill.versions if bill else ():
            is_target = name == target.bill.name and version == target.version
            if bill and version.tree == place.tree and not is_target:
                homes[place.text].append((bill, version, existed_by(bill, version), place))
    return {
        text: _in_order(
            [Sighting(*home, hit.verdict, hit.firm) for hit in found for home in homes[hit.text]],
            target.bill,
        )
        for text, found in hits.items()
    }


def _in_order(sightings: list[Sighting], own: Bill) -> list[Sighting]:
    """By date. Within a day, the bill with the closer text, and then its versions in order."""
    sightings.sort(key=lambda s: (s.order, -s.verdict.similarity, s.place.position))
    closeness: dict[tuple[str, str], float] = {}
    for sighting in sightings:
        closeness.setdefault((sighting.bill.name, sighting.by), sighting.verdict.similarity)
    return sorted(
        sightings,
        key=lambda s: (s.by, -closeness[s.bill.name, s.by], s.bill.name != own.name, s.bill.name),
    )
