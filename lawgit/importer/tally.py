"""What becomes of the files of an import that give no law: passed over, skipped, or fatal."""

import os
import re
from collections import defaultdict

from lawgit.errors import InputError, PartOfTitle
from lawgit.importer.prepare import Failure, Prepared
from lawgit.readers.documents import BillDocument, BillMetadata, NoLaw, Regulations, TitleDocument
from lawgit.readers.files import Source
from lawgit.rows import listed

_NAMED_AS_LAW = re.compile(r"(?i)usc\d|USCODE-|title.?\d|BILL|PLAW-|^(?:data|document)\.|\.zip$")


class Tally:
    def __init__(self) -> None:
        self._failures: list[Failure] = []
        self._without_law: dict[str, list[str]] = defaultdict(list)  # By what they are.
        self._titles: list[Source] = []
        self._zips_with_law: set[str] = set()
        self._has_bills = False

    def add(self, result: Prepared | Failure) -> None:
        if isinstance(result, Failure):
            self._failures.append(result)
        elif isinstance(result.document, NoLaw):
            self._without_law[result.document.description].append(_file_name(result.source))
        else:
            self._has_bills |= isinstance(result.document, BillDocument | BillMetadata)
            if isinstance(result.document, TitleDocument | Regulations):
                self._titles.append(result.source)
            if result.source.members:
                self._zips_with_law.add(result.source.path)

    def notes(self) -> list[str]:
        kinds = dict(self._without_law)
        if strays := [_file_name(f.source) for f in self._failures if self._is_stray(f)]:
            kinds["no title or bill, or a part of a title that is there whole"] = strays
        return [
            f"passed over {listed(sorted(names))}: {kind}" for kind, names in sorted(kinds.items())
        ]

    def skipped(self) -> list[Failure]:
        return sorted((f for f in self._failures if not self._is_stray(f)), key=lambda f: f.source)

    def skipped_or_refused(self) -> list[Failure]:
        """Only bills are skipped. An unknown file counts as a title if it lies among titles."""
        skipped = self.skipped()
        title_folders = {os.path.dirname(source.name) for source in self._titles}
        for failure in skipped:
            is_among_titles = os.path.dirname(failure.source.name) in title_folders
            is_title = failure.is_code or isinstance(failure.error, PartOfTitle)
            if is_title or not self._has_bills or (failure.is_code is None and is_among_titles):
                others = f" ({len(skipped) - 1} more could not be read.)" if skipped[1:] else ""
                raise InputError(f"{failure}{others}")
        return skipped

    def _is_stray(self, failure: Failure) -> bool:
        """govinfo packs each chapter and section beside its title, under the title's name."""
        source = failure.source
        if isinstance(failure.error, PartOfTitle) or failure.is_code is None:
            wholes = (os.path.splitext(title.name)[0] for title in self._titles)
            if any(source.name.startswith(f"{whole}-") for whole in wholes):
                return True
        is_unknown_member = failure.is_code is None and source.path in self._zips_with_law
        return is_unknown_member and not _NAMED_AS_LAW.search(_file_name(source))


def _file_name(source: Source) -> str:
    return os.path.basename(source.name)
