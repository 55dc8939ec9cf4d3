"""Downloading what was planned, and importing or saving it."""

import re
import shutil
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from lawgit.download.bills import plan_package
from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.ledger import Ledger
from lawgit.download.plan import Batch, Wanted, changed_site
from lawgit.errors import Conflict, DownloadError, InputError
from lawgit.importer.merge import Options
from lawgit.importer.report import Imported
from lawgit.importer.run import Outcome, import_sources
from lawgit.readers.files import Source, find_sources
from lawgit.rows import listed
from lawgit.work import Progress


class _Download(NamedTuple):
    wanted: Wanted
    remote: Remote
    file: Path


class Delivery:
    """Each batch is imported as soon as it is down, so an interrupted run keeps what it has."""

    def __init__(self, client: Client, path: str, replace: bool, progress: Progress) -> None:
        self._client, self._path, self._replace, self._progress = client, path, replace, progress
        self._ledger = Ledger(path)
        self._gaps: dict[str, list[str]] = defaultdict(list)  # The titles missing, by edition.
        self._editions_found: set[str | None] = set()
        self.rows: list[Imported] = []
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self.found = 0  # How many of the things wanted are now held.

    def is_held(self, wanted: Wanted) -> bool:
        held = (self._ledger.has(remote, wanted.picked) for remote in wanted.remotes)
        return not self._replace and any(held)

    def bring(self, batch: Batch) -> None:
        found_before = self.found
        downloads = [new for wanted in batch.wanted for new in self._obtain(wanted, batch)]
        if downloads:
            self._import(batch, downloads)
        if self.found > found_before:
            self._editions_found.add(batch.edition)

    def gaps(self) -> list[str]:
        """Editions that lack the same titles share a line."""
        editions = defaultdict(list)
        for edition, titles in self._gaps.items():
            named = f"title {listed(titles, 60)}" if all(titles) else "the Code"
            is_absent = edition not in self._editions_found and len(titles) > 12
            editions["the Code" if is_absent else named].append(edition)
        return [
            f"the site does not have {named} of {listed(labels, 40)}"
            for named, labels in editions.items()
        ]

    def _obtain(self, wanted: Wanted, batch: Batch) -> list[_Download]:
        """The download, if it is one to import."""
        if self.is_held(wanted):
            self.found += 1
            return []
        download = self._download(wanted, batch)
        if not download:
            return []
        if wanted.save_in:
            self._save(download, wanted.save_in)
            return self._obtain(wanted.next_part, batch) if wanted.next_part else []
        if not self._replace and self._ledger.has(download.remote, wanted.picked, download.file):
            self.found += 1
            return []
        return [download]

    def _download(self, wanted: Wanted, batch: Batch) -> _Download | None:
        try:
            for remote in wanted.remotes:
                if file := self._client.get(remote):
                    return _Download(wanted, remote, file)
        except DownloadError as error:
            self.problems.append(str(error))
        else:
            self._note_missing(wanted, batch)
        return None

    def _note_missing(self, wanted: Wanted, batch: Batch) -> None:
        if wanted.required:
            self.problems.append(f"the site does not have {wanted.name}. {wanted.advice}".strip())
        elif wanted.title is not None and batch.edition:
            self._gaps[batch.edition].append(wanted.title)

    def _save(self, download: _Download, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        target = folder / (download.wanted.save_as or download.file.name)
        shutil.copyfile(download.file, target)
        self.rows.append(Imported(str(target), 0, 0, None, ()))
        self.found += 1

    def _import(self, batch: Batch, downloads: list[_Download]) -> None:
        try:
            sources = {download: self._sources(download, batch) for download in downloads}
            if not (picked := [source for found in sources.values() for source in found]):
                return
            options = Options(batch.edition, None, self._replace, downloads[0].wanted.part)
            outcome = import_sources(
                picked + find_sources(batch.beside),
                self._path,
                options,
                self._progress,
                as_fetched=True,
            )
        except InputError as error:
            self.problems.append(str(error))
            return
        rows = [row for row in outcome.rows if row.commit or not batch.beside]
        again = set() if batch.edition else {row.name for row in rows}  # As when a status follows.
        self.rows = [row for row in self.rows if row.name not in again] + rows
        self.warnings += outcome.notes
        self.problems += [f"skipped {failure}" for failure in outcome.skipped]
        done = [d for d, found in sources.items() if found and self._went_in(d, found, outcome)]
        self._ledger.record([(d.remote, d.wanted.picked, d.file) for d in done])

    def _sources(self, download: _Download, batch: Batch) -> list[Source]:
        wanted = download.wanted
        picked = [
            self._filled(source)
            for source in find_sources([download.file])
            if not source.members or re.search(wanted.members, source.members[-1], re.IGNORECASE)
        ]
        if not picked:
            self._client.doubt(download.remote)
            if wanted.title is not None and wanted.remotes[1:]:  # An archive of many titles.
                self._note_missing(wanted, batch)
            elif wanted.required or wanted.title is not None:
                self._note_unrecognised(download)
        return picked

    def _filled(self, source: Source) -> Source:
        """A bulk zip sometimes has an empty file for a bill, which its own package then gives."""
        package = re.search(r"(BILLS-\d+[a-z]+\d+\w+)\.xml$", source.name)
        if source.members and not source.size and package:
            wanted = plan_package(package[1], required=False)
            if download := self._download(wanted, Batch([])):
                return Source(str(download.file), download.file.stat().st_size)
        return source

    def _went_in(self, download: _Download, sources: list[Source], outcome: Outcome) -> bool:
        """Whether all of it was imported. If not, the site is asked again next time."""
        own = set(sources)
        failures = [failure for failure in outcome.skipped if failure.source in own]
        if any(not isinstance(failure.error, Conflict) for failure in failures):
            # Inside a sound zip, a bad file is the publisher's: the same zip would come again.
            if all(f.source.members and isinstance(f.error, InputError) for f in failures):
                self._client.doubt(download.remote)
            else:
                self._client.discard(download.remote)
        elif not failures and download.wanted.title not in (None, "", *outcome.titles):
            self._client.doubt(download.remote)
            self._note_unrecognised(download)
            return False
        self.found += len(failures) < len(own)
        return not failures

    def _note_unrecognised(self, download: _Download) -> None:
        what = f"{download.wanted.name} in {self._client.address(download.remote)}"
        self.problems.append(changed_site(what, "it"))
