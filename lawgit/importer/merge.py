"""Recording what was read from files: which edition or bill each belongs to, and its dates."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.importer.prepare import Prepared
from lawgit.importer.records import HeldSource, Recorder, standing
from lawgit.model.bills import INCOMPLETE, VersionSource
from lawgit.model.dates import ESTIMATE, FILE, METADATA, OPTION, merge_dates
from lawgit.model.editions import RELEASE_POINT, YEAR, TitleSource, earliest_date, release_order
from lawgit.model.parts import Part
from lawgit.model.sources import FORMATS, READER
from lawgit.model.typography import unify
from lawgit.readers.documents import (
    BillDocument,
    BillMetadata,
    ReferenceTable,
    Regulations,
    ReleasePointList,
    TitleDocument,
)
from lawgit.store.git.transaction import Transaction
from lawgit.store.memo import Stored


class Options(NamedTuple):
    edition: str | None = None
    date: str | None = None
    replace: bool = False
    part: Part | None = None  # Of the CFR: the only one to take.


class Merger(Recorder):
    def __init__(self, transaction: Transaction, options: Options) -> None:
        super().__init__(transaction.catalog, options.replace)
        self._stream, self._options = transaction.stream, options
        self._titles: list[tuple[Prepared, TitleDocument, str]] = []
        self._regulations: list[tuple[str, Regulations, list[str]]] = []  # File, and trees.
        self._written: dict[object, tuple[str, str]] = {}  # The first file and tree for a place.
        self.to_remember: list[Stored] = []

    def add(self, prepared: Prepared) -> None:
        match prepared.document:
            case TitleDocument() as title:
                tree = self._stream.write_tree(prepared.tree) if prepared.tree else ""
                self._titles.append((prepared._replace(tree=b""), title, tree))
            case Regulations() as found:
                self._write_parts(prepared, found)
            case BillDocument() as version:
                self._add_version(prepared, version)
            case BillMetadata() as metadata:
                self._add_metadata(metadata)
            case ReleasePointList(points):
                self.add_release_points(points)
            case ReferenceTable(name, files):
                self.add_table(name, files)

    def end_title(self, title: str) -> None:
        label = self._options.edition
        if not label:
            raise InputError("--end-title needs --edition: the first edition without that title.")
        self.edition(label).titles[title] = TitleSource("", FORMATS[0], reader=READER)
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
        if self._options.part and not self._regulations:
            raise InputError(f"{self._options.part} is not in what was downloaded.")
        for name, found, trees in sorted(self._regulations, key=lambda each: each[0]):
            self._add_regulations(name, found, trees)
        self.date_release_points()

    def _write_parts(self, prepared: Prepared, found: Regulations) -> None:
        parts = list(zip(found.parts, prepared.part_trees, strict=True))
        if only := self._options.part:
            parts = [(document, tree) for document, tree in parts if document.part.whole == only]
            found = replace(found, parts=[document for document, _ in parts], covers=None)
        if trees := [self._stream.write_tree(tree) for _, tree in parts]:
            self._regulations.append((prepared.source.name, found, trees))

    def _add_regulations(self, file: str, found: Regulations, trees: list[str]) -> None:
        day = found.date or self._options.date
        if not day:
            raise InputError(
                f"{file}: an answer of ecfr.gov does not say what day it is of. "
                "Give --date, as in the address that you asked for."
            )
        parts = self.catalog.regulations_on(day).parts
        for document, tree in zip(found.parts, trees, strict=True):
            part, source = document.part, TitleSource(tree, found.format, document.heading, READER)
            if self._is_better(source, parts.get(part.key), file, f"{part} as of {day}"):
                parts[part.key] = source
            self.parts.add((day, part.key))
        above = {document.part.key: document.above for document in found.parts}
        self.add_places(day, above, [found.covers] if found.covers else [])
        warnings = found.warnings
        if self._options.date not in (None, day) and not self._options.edition:
            warnings = [*warnings, f"it says that it is as of {day}, so --date does not apply"]
        self.part_warnings[day, found.parts[0].part.title] += [
            f"{os.path.basename(file)}: {warning}" for warning in warnings
        ]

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
        titles = self.edition(label).titles
        # Some appendices give only the heading of their first Act.
        heading = "APPENDIX" if title.title.endswith("a") else unify(title.heading).upper()
        source = TitleSource(tree, title.format, heading, READER)
        if self._is_better(
            source, titles.get(title.title), name, f"title {title.title} of {label}"
        ):
            titles[title.title] = source
            self.to_remember += prepared.to_remember
        self.supplied.add((label, title.title))

    def _describe_edition(
        self, label: str, label_estimated: bool, stated: str | None, latest: str
    ) -> None:
        edition = self.edition(label)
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
        self.editions.setdefault(label, [])

    def _add_version(self, prepared: Prepared, version: BillDocument) -> None:
        record, name = self.catalog.bill(version.name), prepared.source.name
        held = record.versions.get(version.version)
        if version.kind == INCOMPLETE:
            has_whole = bool(held and held.kind != INCOMPLETE)
            # Like metadata with no text, metadata with a part of the text is worth keeping.
            if not has_whole and METADATA not in record.dates.get(version.version, {}):
                raise InputError(
                    f"{name}: it is cut short: the text does not end. Download it again."
                )
            outcome = "another source of it is kept" if has_whole else "it is marked incomplete"
            self.bills[version.name].append(f"{name} is cut short; {outcome}")
            if has_whole:
                return
        source = VersionSource("", version.format, version.kind, version.sponsor, reader=READER)
        if prepared.tree and (not held or standing(source) >= standing(held)):
            source.tree = self._stream.write_tree(prepared.tree)
            if self._is_better(source, held, name, f"version {version.version} of {version.name}"):
                record.versions[version.version] = source
        # With --edition, --date is the edition's.
        dates = {OPTION: None if self._options.edition else self._options.date, FILE: version.date}
        known = {basis: date for basis, date in dates.items() if date}
        merge_dates(record.dates.setdefault(version.version, {}), known, self._options.replace)
        self.link(version.link, version.name)
        self.bills[version.name] += [f"{name}: {warning}" for warning in version.warnings]

    def _add_metadata(self, metadata: BillMetadata) -> None:
        record = self.catalog.bill(metadata.name)
        record.status = max(record.status, metadata.status or record.status)
        for code, date in metadata.dates.items():
            merge_dates(record.dates.setdefault(code, {}), {METADATA: date})
        self.link(metadata.name, metadata.law)
        self.bills[metadata.name] += []

    def _is_better(self, new: HeldSource, held: HeldSource | None, file: str, what: str) -> bool:
        rival, tree = self._written.setdefault((what, standing(new)), (file, new.tree))
        if tree != new.tree and held and standing(held) == standing(new):
            raise InputError(
                f"{file}: it and {rival} both claim to be {what}, and differ. Import one of them."
            )
        return self.prevails(new, held, f"{file}: {what}")


def _label_in(path: str) -> str | None:
    """A label in a file's name (`usc12@113-21.xml`, `1994usc12.htm`) or in its folder's."""
    *folders, name = path.replace("\\", "/").split("/")
    label = rf"{RELEASE_POINT}|{YEAR}"
    for part in (name, *folders[-1:]):
        if match := re.search(rf"@({label})\b|^({label})(?:$|\.zip$|usc)", part, re.IGNORECASE):
            return (match[1] or match[6]).lower()
    return None
