"""The catalog: the branch that says which sources are held. Every other ref follows from it."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from lawgit.errors import RepositoryError
from lawgit.model.bills import BillRecord
from lawgit.model.editions import (
    DraftRecord,
    EditionRecord,
    PartRange,
    RegulationsRecord,
    ReleasePoint,
    TitleSource,
)
from lawgit.model.laws import BILL_ID, stored_id
from lawgit.model.sources import FIRST_READER
from lawgit.store.git import process as git
from lawgit.store.git.location import FORMAT, FORMAT_FILE, has_draft_branch

REFERENCES = "references/"
REGULATIONS = "cfr/"
RELEASE_POINTS = "release-points.json"
OWN_PATH = re.compile(
    rf"{FORMAT_FILE}|{RELEASE_POINTS}|(?:editions|drafts|cfr)/[\w-]+\.json"
    rf"|bills/\d+/(?:{BILL_ID}|(?:PL|PVTL)\d+-\d+)\.json|{REFERENCES}[\w-]+/[0-9a-f]{{40}}\.tsv",
    re.ASCII,
)
_CONGRESS_FOLDER = re.compile(r"bills/(0|[1-9][0-9]{0,8})/")
Record = TypeVar("Record")


class Catalog:
    """Records are read on demand, changed in place, and written back by `changed_files`.

    A draft whose branch was deleted is no longer among the `drafts`.
    """

    def __init__(self, objects: git.Objects, commit: str | None, with_drafts: bool = True) -> None:
        self.commit = commit
        self._objects = objects
        self._strays: list[str] = []
        self.congress_trees: dict[int, str] = {}
        # Those outside the Congresses' folders, which are listed only when they are needed.
        self.files = self._list(f"{commit}^{{tree}}", "") if commit else {}
        self._bill_files: dict[int, dict[str, str]] = {}
        drafts = self._read_all("drafts/", _draft) if with_drafts else []
        self.drafts = {d.label: d for d in drafts if has_draft_branch(objects, d.label)}
        self._lost_drafts = [draft.label for draft in drafts if draft.label not in self.drafts]
        self.release_points = sum(self._read_all(RELEASE_POINTS, _release_points), [])
        self.bills: dict[str, BillRecord] = {}  # Those read so far.
        self.references: dict[str, str] = {}  # Those to write.
        self.writes_regulations = False

    @cached_property
    def editions(self) -> dict[str, EditionRecord]:
        """By label. Only a writer who asked for them pays for the Code's history."""
        return {
            label: replace(held, dates=dict(held.dates), titles=dict(held.titles))
            for label, held in self.held_editions.items()
        }

    @cached_property
    def held_editions(self) -> dict[str, EditionRecord]:
        """As they were before any change. They are shared, and must stay so."""
        return {edition.label: edition for edition in self._read_all("editions/", _edition)}

    @property
    def writes_code(self) -> bool:
        return "editions" in self.__dict__

    @cached_property
    def regulations(self) -> dict[str, RegulationsRecord]:
        """By day. They are many, so they are written back only after `regulations_on`."""
        return {record.date: record for record in self._read_all(REGULATIONS, _regulations)}

    def regulations_on(self, day: str) -> RegulationsRecord:
        self.writes_regulations = True
        return self.regulations.setdefault(day, RegulationsRecord(day))

    def edition(self, label: str) -> EditionRecord:
        return self.editions.setdefault(label, EditionRecord(label))

    def bill(self, name: str) -> BillRecord:
        if name not in self.bills:
            self.read_bills([name])
        return self.bills[name]

    def read_bills(self, names: Iterable[str]) -> None:
        """Many are read quicker together."""
        blobs = {name: self.bill_blob(name) for name in names if name not in self.bills}
        texts = self._objects.texts([blob for blob in blobs.values() if blob])
        for name, blob in blobs.items():
            self.bills[name] = (
                self._parse(bill_path(name), next(texts)[1], _bill) if blob else BillRecord(name)
            )

    def bill_blob(self, name: str) -> str | None:
        return self.bill_files(stored_id(name).congress).get(bill_path(name))

    def bill_files(self, congress: int) -> dict[str, str]:
        if congress not in self._bill_files:
            tree = self.congress_trees.get(congress, "")
            self._bill_files[congress] = self._list(tree, congress_folder(congress))
        return self._bill_files[congress]

    def bill_names(self) -> list[str]:
        paths = (path for congress in self.congress_trees for path in self.bill_files(congress))
        return list(map(record_name, paths))

    def reference_files(self) -> dict[str, str]:
        """The text of each stored table, by its path under `references/`."""
        paths = (path for path in self.files if path.startswith(REFERENCES))
        return {p.removeprefix(REFERENCES): self._objects.text(self.files[p]) for p in paths}

    def changed_files(self) -> dict[str, str]:
        records = {
            edition_path(label): _as_json(edition)
            for label, edition in (self.editions if self.writes_code else {}).items()
            if edition != self.held_editions.get(label)
        }
        records |= {f"drafts/{label}.json": _as_json(d) for label, d in self.drafts.items()}
        records |= {
            bill_path(name): _as_json(bill)
            for name, bill in self.bills.items()
            if bill != BillRecord(name)
        }
        if self.writes_regulations:
            records |= {regulations_path(day): _as_json(r) for day, r in self.regulations.items()}
        if self.release_points:
            records[RELEASE_POINTS] = self.release_points
        files = {
            path: json.dumps(record, sort_keys=True, indent=1, ensure_ascii=False) + "\n"
            for path, record in records.items()
        }
        references = {REFERENCES + path: text for path, text in self.references.items()}
        return {FORMAT_FILE: f"{FORMAT}\n", **files, **references}

    def removed_files(self) -> list[str]:
        """The paths to delete: files that are not lawgit's, and records of deleted drafts."""
        return self._strays + [f"drafts/{label}.json" for label in self.dropped_drafts()]

    def dropped_drafts(self) -> list[str]:
        stored = (record_name(path) for path in self.files if path.startswith("drafts/"))
        return [label for label in stored if label not in self.drafts]

    def lost_draft_warnings(self) -> list[str]:
        return [f"draft {label} is dropped: its branch was deleted" for label in self._lost_drafts]

    def _list(self, tree: str, folder: str) -> dict[str, str]:
        """The blobs of lawgit's files under a tree. Others' files and Congresses are noted."""
        files = {}
        for name, item in self._objects.entries(tree).items():
            path = folder + name
            if OWN_PATH.fullmatch(path):
                files[path] = item
            elif congress := _CONGRESS_FOLDER.fullmatch(path):
                self.congress_trees[int(congress[1])] = item
            elif name.endswith("/"):
                files |= self._list(item, path)
            else:
                self._strays.append(path)
        return files

    def _read_all(self, prefix: str, parse: Callable[[str], Record]) -> list[Record]:
        paths = [path for path in self.files if path.startswith(prefix)]
        texts = self._objects.texts([self.files[path] for path in paths])
        return [
            self._parse(path, text, parse) for path, (_, text) in zip(paths, texts, strict=True)
        ]

    def _parse(self, path: str, text: str, parse: Callable[[str], Record]) -> Record:
        try:
            return parse(text)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RepositoryError(
                f"{self._objects.git_dir}: {path} on the lawgit branch is not as lawgit wrote it. "
                "Undo the commit that changed or added it."
            ) from None


def edition_path(label: str) -> str:
    return f"editions/{label}.json"


def regulations_path(day: str) -> str:
    return f"{REGULATIONS}{day}.json"


def congress_folder(congress: int) -> str:
    return f"bills/{congress}/"


def bill_path(name: str) -> str:
    return f"{congress_folder(stored_id(name).congress)}{name}.json"


def record_name(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".json")


def _as_json(record: Any) -> Any:
    """The first reader goes unnamed, so a record of format 1 is written as it was read."""
    if isinstance(record, dict):
        return {key: _as_json(value) for key, value in record.items()}
    if not is_dataclass(record):
        return record
    return _as_json({k: v for k, v in vars(record).items() if (k, v) != ("reader", FIRST_READER)})


def _bill(text: str) -> BillRecord:
    return BillRecord.from_json(json.loads(text))


@lru_cache(maxsize=1024)  # An import reads them all, and then its index does.
def _edition(text: str) -> EditionRecord:
    return EditionRecord(**_with_sources(json.loads(text)))


def _draft(text: str) -> DraftRecord:
    return DraftRecord(**_with_sources(json.loads(text)))


def _regulations(text: str) -> RegulationsRecord:
    data = json.loads(text)
    ranges = [PartRange(*each) for each in data["ranges"]]
    return RegulationsRecord(**{**_with_sources(data, "parts"), "ranges": ranges})


def _release_points(text: str) -> list[ReleasePoint]:
    return [ReleasePoint(*point) for point in json.loads(text)]


def _with_sources(data: dict[str, Any], field: str = "titles") -> dict[str, Any]:
    return {**data, field: {key: TitleSource(**source) for key, source in data[field].items()}}
