"""Recording what was read in the catalog, with the same result in any order."""

import os
import re
from collections import defaultdict
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.importer.prepare import Prepared
from lawgit.model.bills import INCOMPLETE, VersionSource
from lawgit.model.dates import ESTIMATE, FILE, METADATA, OPTION, merge_dates
from lawgit.model.editions import RELEASE_POINT, YEAR, TitleSource, earliest_date, release_order
from lawgit.model.typography import unify
from lawgit.readers.documents import (
    FORMATS,
    BillDocument,
    BillMetadata,
    ReferenceTable,
    ReleasePointList,
    TitleDocument,
)
from lawgit.store.memo import Stored
from lawgit.store.transaction import Transaction


class Options(NamedTuple):
    edition: str | None = None
    date: str | None = None
    replace: bool = False


class Merger:
    """`editions` and `bills` gather the warnings of everything that the import touched."""

    def __init__(self, transaction: Transaction, options: Options) -> None:
        self._catalog, self._stream = transaction
        self._options = options
        self._titles: list[tuple[Prepared, TitleDocument, str]] = []
        self._written: dict[tuple[str, str, str], str] = {}  # The file behind each source.
        self.editions: dict[str, list[str]] = defaultdict(list)
        self.supplied: set[tuple[str, str]] = set()
        self.bills: dict[str, list[str]] = defaultdict(list)
        self.tables: list[str] = []
        self.to_remember: list[tuple[bytes, Stored]] = []

    def add(self, prepared: Prepared) -> None:
        match prepared.document:
            case TitleDocument() as title:
                tree = self._stream.write_tree(prepared.tree) if prepared.tree else ""
                self._titles.append((prepared._replace(tree=b""), title, tree))
                self.to_remember += prepared.to_remember
            case BillDocument() as version:
                self._add_version(prepared, version)
            case BillMetadata() as metadata:
                self._add_metadata(metadata)
            case ReleasePointList(points):
                known = {
                    point.label: point for point in sorted(self._catalog.release_points + points)
                }
                self._catalog.release_points = sorted(
                    known.values(), key=lambda p: release_order(p.label) or ()
                )
                self.tables.append("release points")
            case ReferenceTable(name, files):
                self._catalog.references |= files
                self.tables.append(name)

    def end_title(self, title: str) -> None:
        label = self._options.edition
        if not label:
            raise InputError("--end-title needs --edition: the first edition without that title.")
        self._catalog.edition(label).titles[title] = TitleSource("", FORMATS[0])
        self._describe_edition(label, False, None, "")

    def finish(self) -> None:
        """Titles wait until all are read, because those without a label share an estimated one."""
        labels = [
            self._options.edition or t.edition or _label_in(p.source.name)
            for p, t, _ in self._titles
        ]
        unlabelled = defaultdict(list)
        for (prepared, _, _), label in zip(self._titles, labels, strict=True):
            if not label:
                unlabelled[os.path.dirname(prepared.source.name)].append(prepared)
        for (prepared, title, tree), label in sorted(
            zip(self._titles, labels, strict=True), key=lambda x: x[0][0].source
        ):
            estimate = label or self._estimated_label(
                unlabelled[os.path.dirname(prepared.source.name)]
            )
            self._add_title(prepared, title, tree, estimate)
            self._describe_edition(estimate, not label, title.date, prepared.latest_date)
        for point in self._catalog.release_points:
            if point.label in self._catalog.editions:
                merge_dates(self._catalog.editions[point.label].dates, {METADATA: point.date})

    def _estimated_label(self, titles: list[Prepared]) -> str:
        law = max((p.latest_law for p in titles), key=lambda law: release_order(law) or ())
        year = (self._options.date or max(p.latest_date for p in titles))[:4]
        if not (law or year):
            raise InputError(
                f"{titles[0].source.name}: nothing in it tells its edition. Give --edition."
            )
        return law or year

    def _add_title(self, prepared: Prepared, title: TitleDocument, tree: str, label: str) -> None:
        name = prepared.source.name
        self.editions[label] += [
            f"{os.path.basename(name)}: {warning}" for warning in title.warnings
        ]
        if title.edition not in (None, label):
            self.editions[label].append(
                f"{os.path.basename(name)} says that it is edition {title.edition}"
            )
        titles = self._catalog.edition(label).titles
        # Some appendices give only the heading of their first Act.
        heading = "APPENDIX" if title.title.endswith("a") else unify(title.heading).upper()
        source = TitleSource(tree, title.format, heading)
        if self._is_better(source, titles.get(title.title), name, (label, f"title {title.title}")):
            titles[title.title] = source
        self.supplied.add((label, title.title))

    def _describe_edition(
        self, label: str, label_estimated: bool, stated: str | None, latest: str
    ) -> None:
        if label in self._catalog.drafts:
            raise InputError(f"{label} is the label of a draft. Give another --edition.")
        edition = self._catalog.edition(label)
        edition.label_estimated &= label_estimated
        estimate = max(latest, earliest_date(label) or "")
        dates = {OPTION: self._options.date, FILE: stated, ESTIMATE: estimate}
        merge_dates(
            edition.dates,
            {basis: date for basis, date in dates.items() if date},
            self._options.replace,
        )
        if not edition.dates:
            raise InputError(f"nothing tells the date of edition {label}. Give --date.")
        self.editions[label] += []

    def _add_version(self, prepared: Prepared, version: BillDocument) -> None:
        record, name = self._catalog.bill(version.name), prepared.source.name
        held = record.versions.get(version.version)
        if held and held.kind == INCOMPLETE:
            held = None
        if version.kind == INCOMPLETE:
            # Like metadata with no text, metadata with a part of the text is worth keeping.
            if not held and METADATA not in record.dates.get(version.version, {}):
                raise InputError(
                    f"{name}: it is cut short: the text does not end. Download it again."
                )
            outcome = "another source of it is kept" if held else "it is marked incomplete"
            self.bills[version.name].append(f"{name} is cut short; {outcome}")
            if held:
                return
        if not held or FORMATS.index(version.format) <= FORMATS.index(held.format):
            source = VersionSource(
                self._stream.write_tree(prepared.tree),
                version.format,
                version.kind,
                version.sponsor,
            )
            if self._is_better(source, held, name, (version.name, f"version {version.version}")):
                record.versions[version.version] = source
        # With --edition, --date is the edition's.
        dates = {OPTION: None if self._options.edition else self._options.date, FILE: version.date}
        known = {basis: date for basis, date in dates.items() if date}
        merge_dates(record.dates.setdefault(version.version, {}), known, self._options.replace)
        self._link(version.link, version.name)
        self.bills[version.name] += [f"{name}: {warning}" for warning in version.warnings]

    def _add_metadata(self, metadata: BillMetadata) -> None:
        record = self._catalog.bill(metadata.name)
        record.status = max(record.status, metadata.status or record.status)
        for code, date in metadata.dates.items():
            merge_dates(record.dates.setdefault(code, {}), {METADATA: date})
        self._link(metadata.name, metadata.law)
        self.bills[metadata.name] += []

    def _link(self, bill: str | None, law: str | None) -> None:
        if bill and law:
            records = self._catalog.bill(bill), self._catalog.bill(law)
            if records[0].link in (None, law) and records[1].link in (None, bill):
                records[0].link, records[1].link = law, bill
            else:
                self.bills[bill].append(f"another source contradicts that {bill} became {law}")

    def _is_better(
        self,
        new: TitleSource | VersionSource,
        held: TitleSource | VersionSource | None,
        file: str,
        slot: tuple[str, str],
    ) -> bool:
        if held and held.format == new.format and held.tree != new.tree:
            if rival := self._written.get((*slot, new.format)):
                raise InputError(
                    f"{file}: it and {rival} both claim to be {slot[1]} of {slot[0]}, and "
                    "differ. Import one of them."
                )
            if not self._options.replace:
                raise InputError(
                    f"{file}: {slot[1]} of {slot[0]} is already held with other content. "
                    "Use --replace to swap it."
                )
        self._written[(*slot, new.format)] = file
        return not held or FORMATS.index(new.format) <= FORMATS.index(held.format)


def _label_in(path: str) -> str | None:
    """A label in a file's name (`usc12@113-21.xml`, `1994usc12.htm`) or in its folder's."""
    *folders, name = path.replace("\\", "/").split("/")
    label = rf"{RELEASE_POINT}|{YEAR}"
    for part in (name, *folders[-1:]):
        if match := re.search(rf"@({label})\b|^({label})(?:$|\.zip$|usc)", part, re.IGNORECASE):
            return (match[1] or match[6]).lower()
    return None
