"""The rules by which sources enter the catalog. They give the same result in any order."""

from collections import defaultdict
from collections.abc import Iterable

from lawgit.errors import Conflict, InputError
from lawgit.model.bills import INCOMPLETE, VersionSource
from lawgit.model.dates import METADATA, merge_dates
from lawgit.model.editions import EditionRecord, PartRange, ReleasePoint, TitleSource, merged_points
from lawgit.model.sources import CFR_FORMATS, FORMATS
from lawgit.store.git.catalog import REFERENCES, RELEASE_POINTS, Catalog

HeldSource = TitleSource | VersionSource


def standing(source: HeldSource) -> tuple[bool, int, int]:
    """A whole text outranks a part of one; then the better format wins, then the newer reader."""
    is_whole = not isinstance(source, VersionSource) or source.kind != INCOMPLETE
    return is_whole, -(FORMATS + CFR_FORMATS).index(source.format), source.reader


class Recorder:
    """Writes to a catalog, and keeps what was touched, with its warnings, for the report."""

    def __init__(self, catalog: Catalog, replace: bool) -> None:
        self.catalog, self.replace = catalog, replace
        self.editions: dict[str, list[str]] = defaultdict(list)
        self.supplied: set[tuple[str, str]] = set()  # Edition and title.
        self.parts: set[tuple[str, str]] = set()  # Of the CFR: the day and the key.
        self.part_warnings: dict[tuple[str, str], list[str]] = defaultdict(list)  # Day and title.
        self.bills: dict[str, list[str]] = defaultdict(list)
        self.tables: dict[str, list[str]] = defaultdict(list)  # Their paths in the catalog.

    def prevails(self, new: HeldSource, held: HeldSource | None, what: str) -> bool:
        """Whether to keep the new source. `what` names its place, for the message."""
        if held and standing(new) == standing(held) and new.tree != held.tree and not self.replace:
            raise Conflict(f"{what} is already held with other content. Use --replace to swap it.")
        return not held or standing(new) >= standing(held)

    def edition(self, label: str) -> EditionRecord:
        if draft := next((d for d in self.catalog.drafts if d.lower() == label.lower()), None):
            raise InputError(
                f"{label} is the label of a draft here. Give another --edition, "
                f"or first run `lawgit drafts --delete {draft}`."
            )
        return self.catalog.edition(label)

    def add_places(self, day: str, above: dict[str, list[str]], ranges: list[PartRange]) -> None:
        """Of two accounts of the levels above a part of the CFR, the fuller is kept."""
        record = self.catalog.regulations_on(day)
        record.ranges = sorted({*record.ranges, *ranges})
        for key, levels in above.items():
            record.above[key] = max(levels, record.above.get(key, []), key=lambda x: (len(x), x))

    def link(self, bill: str | None, law: str | None) -> None:
        if bill and law:
            records = self.catalog.bill(bill), self.catalog.bill(law)
            if records[0].link in (None, law) and records[1].link in (None, bill):
                records[0].link, records[1].link = law, bill
            else:
                self.bills[bill].append(f"another source contradicts that {bill} became {law}")

    def add_release_points(self, points: Iterable[ReleasePoint]) -> None:
        self.catalog.release_points = merged_points([*self.catalog.release_points, *points])
        self.tables["release points"].append(RELEASE_POINTS)

    def add_table(self, name: str, files: dict[str, str]) -> None:
        self.catalog.references |= files
        self.tables[name] += [REFERENCES + path for path in files]

    def date_release_points(self) -> None:
        if not self.catalog.writes_code and "release points" not in self.tables:
            return
        for point in self.catalog.release_points:
            if point.label in self.catalog.editions:
                merge_dates(self.catalog.editions[point.label].dates, {METADATA: point.date})
