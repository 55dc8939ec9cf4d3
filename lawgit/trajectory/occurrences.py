"""From the texts that match a section to the bills and versions where they stand."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from lawgit.store.bill_sections import Place
from lawgit.store.records import Bill, Version
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.judge import IDENTICAL, PARTIAL, Verdict, joint_share
from lawgit.trajectory.search import Hit
from lawgit.trajectory.timeline import existed_by

VERBATIM = Verdict(IDENTICAL, 1.0, 1.0, 1.0)


class Occurrence(NamedTuple):
    """A section of some version that is like the one being traced.

    `order` is the version's place in its bill, and `by` the date by which it existed.
    """

    bill: Bill
    version: Version
    order: int
    by: str
    place: Place
    verdict: Verdict = VERBATIM
    firm: bool = True

    @property
    def name(self) -> str:
        return f"{self.bill.name}/{self.place.path}@{self.version.code}"

    @property
    def is_in_law(self) -> bool:
        return self.version == self.bill.enacted_text

    @property
    def law_name(self) -> str | None:
        return f"{self.bill.law}/{self.place.path}" if self.is_in_law else None


Occurrences = dict[int, list[Occurrence]]  # By the text that is being traced.


def locate(
    bill_texts: BillTexts, hits: dict[int, list[Hit]], own: Bill, traced: Version
) -> Occurrences:
    """Everywhere that the hits stand but in the traced version, in order of time."""

    @cache
    def versions(name: str, tree: str) -> list[tuple[Bill, Version, int, str]]:
        bill = bill_texts.bill(name)
        return (
            [
                (bill, version, order, existed_by(bill, version))
                for order, version in enumerate(bill.versions)
                if version.tree == tree and (name, version) != (own.name, traced)
            ]
            if bill
            else []
        )

    homes = defaultdict(list)
    for name, place in bill_texts.index.places_of(
        {h.text for found in hits.values() for h in found}
    ):
        for version in versions(name, place.tree):
            homes[place.text].append((*version, place))
    return {
        text: in_order(
            [Occurrence(*home, hit.verdict, hit.firm) for hit in found for home in homes[hit.text]],
            own,
        )
        for text, found in hits.items()
    }


def own_copies(bill_texts: BillTexts, bill: Bill, traced: Version) -> dict[bytes, list[Occurrence]]:
    """The sections of a bill's other versions, by their wording."""
    copies = defaultdict(list)
    for order, version in enumerate(bill.versions):
        by = existed_by(bill, version)
        places = bill_texts.places(version.tree) if version != traced else []
        wordings = bill_texts.index.wordings([place.text for place in places])
        for place, wording in zip(places, wordings, strict=True):
            copies[wording].append(Occurrence(bill, version, order, by, place))
    return copies


def by_version(occurrences: list[Occurrence], length: int) -> list[Occurrence]:
    """Each version's closest section, with the share that all its sections hold between them."""
    groups = defaultdict(list)
    for occurrence in occurrences:
        groups[occurrence.bill.name, occurrence.order].append(occurrence)
    closest = []
    for group in groups.values():
        best = group[0]
        if len(group) > 1:
            best = max(group, key=lambda s: (s.verdict.match != PARTIAL, s.verdict.similarity))
            share = joint_share([occurrence.verdict for occurrence in group], length)
            best = best._replace(verdict=best.verdict._replace(share=share))
        closest.append(best)
    return closest


def in_order(occurrences: list[Occurrence], own: Bill) -> list[Occurrence]:
    """By date. Within a day, the bill with the closer text, and then its versions in order."""
    occurrences.sort(key=lambda s: (s.order, -s.verdict.similarity, s.place.position))
    closeness: dict[tuple[str, str], float] = {}
    for occurrence in occurrences:
        closeness.setdefault((occurrence.bill.name, occurrence.by), occurrence.verdict.similarity)
    return sorted(
        occurrences,
        key=lambda s: (s.by, -closeness[s.bill.name, s.by], s.bill.name != own.name, s.bill.name),
    )
