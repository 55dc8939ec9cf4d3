"""`pull`: merging another law repository into one's own."""

import os
import re

from lawgit.errors import Conflict, InputError
from lawgit.importer.records import Recorder
from lawgit.importer.report import Imported, report
from lawgit.model.bills import BillRecord
from lawgit.model.dates import merge_dates
from lawgit.model.editions import EditionRecord, RegulationsRecord
from lawgit.model.laws import is_law
from lawgit.model.parts import held_part
from lawgit.rows import Rows
from lawgit.store.git.catalog import Catalog
from lawgit.store.git.incoming import checked_source, incoming
from lawgit.store.git.location import locate
from lawgit.store.git.transaction import transaction
from lawgit.store.repository import Location, Repository, refresh
from lawgit.work import Progress, silent


def pull(
    source: str | os.PathLike[str],
    repo: Location = None,
    *,
    replace: bool = False,
    progress: Progress = silent,
) -> Rows[Imported]:
    """Merge a law repository (a path, URL or bundle) into the one at `repo`, as if its files were
    imported. One row for each edition or bill gained. Drafts do not travel.
    """
    address, path = checked_source(source), locate(repo)
    shown = re.sub(r"(?<=://)[^/@]*@", "", os.fspath(source))  # A URL may hold a password.
    with transaction(path, progress) as (catalog, _):
        before, puller = catalog.commit, _Puller(catalog, replace)
        try:
            with incoming(path, address, progress) as theirs:
                puller.merge(theirs.catalog)
                theirs.take(puller.title_trees, puller.bill_trees)
        except InputError as error:
            raise InputError(f"{shown}: {error}") from None
    warnings = catalog.lost_draft_warnings() + [
        f"skipped {conflict}" for conflict in puller.conflicts
    ]
    with Repository(path, progress) as repository:
        rows = report(repository, puller.recorder, changed_since=before)
    refresh(repo)
    return Rows(Imported, rows, warnings, partial=bool(puller.conflicts))


class _Puller:
    """As in an import, a title in conflict stops everything, and a bill in conflict is skipped."""

    def __init__(self, catalog: Catalog, replace: bool) -> None:
        self.recorder = Recorder(catalog, replace)
        self.title_trees: set[str] = set()
        self.bill_trees: set[str] = set()
        self.conflicts: list[str] = []

    def merge(self, theirs: Catalog) -> None:
        own = self.recorder.catalog
        for edition in theirs.editions.values():
            self._merge_edition(edition)
        for record in theirs.regulations.values():
            self._merge_regulations(record)
        for name in theirs.bill_names():
            if theirs.bill_blob(name) != own.bill_blob(name):
                self._merge_bill(theirs.bill(name))
        if theirs.release_points:
            self.recorder.add_release_points(theirs.release_points)
        self.recorder.add_table("reference tables", theirs.reference_files())
        self.recorder.date_release_points()

    def _merge_edition(self, theirs: EditionRecord) -> None:
        recorder, label = self.recorder, theirs.label
        edition = recorder.edition(label)
        edition.label_estimated &= theirs.label_estimated
        merge_dates(edition.dates, theirs.dates, recorder.replace)
        for title, source in theirs.titles.items():
            held = edition.titles.get(title)
            if source != held and recorder.prevails(source, held, f"title {title} of {label}"):
                edition.titles[title] = source
                recorder.supplied.add((label, title))
                warnings = recorder.editions[label]
                if source.tree:
                    self.title_trees.add(source.tree)
                if held and held.tree != source.tree:
                    warnings.append(f"your text of title {title} was replaced")

    def _merge_regulations(self, theirs: RegulationsRecord) -> None:
        recorder, day = self.recorder, theirs.date
        parts = recorder.catalog.regulations_on(day).parts
        recorder.add_places(day, theirs.above, theirs.ranges)
        for key, source in theirs.parts.items():
            held, part = parts.get(key), held_part(key)
            if source != held and recorder.prevails(source, held, f"{part} as of {day}"):
                parts[key] = source
                recorder.parts.add((day, key))
                self.title_trees.add(source.tree)
                if held and held.tree != source.tree:
                    recorder.part_warnings[day, part.title] += [f"your {part} was replaced"]

    def _merge_bill(self, theirs: BillRecord) -> None:
        recorder, name = self.recorder, theirs.name
        record, warnings = recorder.catalog.bill(name), recorder.bills[name]
        record.status = max(record.status, theirs.status)
        in_conflict = set()
        for code, source in theirs.versions.items():
            held = record.versions.get(code)
            try:
                if recorder.prevails(source, held, f"version {code} of {name}"):
                    record.versions[code] = source
                    self.bill_trees.add(source.tree)
                    if held and held.tree != source.tree:
                        warnings.append(f"your text of version {code} was replaced")
            except Conflict as conflict:
                in_conflict.add(code)
                self.conflicts.append(str(conflict))
        for code, dates in theirs.dates.items():
            if code not in in_conflict:
                merge_dates(record.dates.setdefault(code, {}), dates, recorder.replace)
        recorder.link(*((theirs.link, name) if is_law(name) else (name, theirs.link)))
