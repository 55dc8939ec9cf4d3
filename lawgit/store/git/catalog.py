"""The catalog: the branch that says which sources are held. Every other ref follows from it."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from functools import cached_property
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
Record = TypeVar("Record")


class Catalog:
    """Records are read on demand, changed in place, and written back by `changed_files`.

    A draft whose branch was deleted is no longer among the `drafts`.
    """

    def __init__(self, objects: git.Objects, commit: str | None, with_drafts: bool = True) -> None:
        self.commit = commit
        self._objects = objects
        self._listed = git.list_files(objects.git_dir, commit) if commit else {}
        self.files = {path: blob for path, blob in self._listed.items() if OWN_PATH.fullmatch(path)}
        self.editions = {e.label: e for e in self._read_all("editions/", _edition)}
        drafts = self._read_all("drafts/", _draft) if with_drafts else []
        self.drafts = {d.label: d for d in drafts if has_draft_branch(objects, d.label)}
        self._lost_drafts = [draft.label for draft in drafts if draft.label not in self.drafts]
        self.release_points = sum(self._read_all(RELEASE_POINTS, _release_points), [])
        self.bills: dict[str, BillRecord] = {}  # Those read so far.
        self.references: dict[str, str] = {}  # Those to write.
        self.writes_regulations = False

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
            path = bill_path(name)
            is_held = path in self.files
            self.bills[name] = (
                self._read(path, BillRecord.from_json) if is_held else BillRecord(name)
            )
        return self.bills[name]

    def bill_names(self) -> list[str]:
        return [record_name(path) for path in self.files if path.startswith("bills/")]

    def has_same_bill(self, other: "Catalog", name: str) -> bool:
        return self.files.get(bill_path(name)) == other.files.get(bill_path(name))

    def reference_files(self) -> dict[str, str]:
        """The text of each stored table, by its path under `references/`."""
        paths = (path for path in self.files if path.startswith(REFERENCES))
        return {p.removeprefix(REFERENCES): self._objects.text(self.files[p]) for p in paths}

    def changed_files(self) -> dict[str, str]:
        records = {edition_path(label): _as_json(e) for label, e in self.editions.items()}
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
        strays = [path for path in self._listed if path not in self.files]
        return strays + [f"drafts/{label}.json" for label in self.dropped_drafts()]

    def dropped_drafts(self) -> list[str]:
        stored = (record_name(path) for path in self.files if path.startswith("drafts/"))
        return [label for label in stored if label not in self.drafts]

    def lost_draft_warnings(self) -> list[str]:
        return [f"draft {label} is dropped: its branch was deleted" for label in self._lost_drafts]

    def _read_all(self, prefix: str, parse: Callable[[Any], Record]) -> list[Record]:
        return [self._read(path, parse) for path in self.files if path.startswith(prefix)]

    def _read(self, path: str, parse: Callable[[Any], Record]) -> Record:
        try:
            return parse(json.loads(self._objects.text(self.files[path])))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RepositoryError(
                f"{self._objects.git_dir}: {path} on the lawgit branch is not as lawgit wrote it. "
                "Undo the commit that changed or added it."
            ) from None


def edition_path(label: str) -> str:
    return f"editions/{label}.json"


def regulations_path(day: str) -> str:
    return f"{REGULATIONS}{day}.json"


def bill_path(name: str) -> str:
    return f"bills/{stored_id(name).congress}/{name}.json"


def record_name(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".json")


def _as_json(record: Any) -> Any:
    """The first reader goes unnamed, so a record of format 1 is written as it was read."""
    return asdict(
        record,
        dict_factory=lambda items: {k: v for k, v in items if (k, v) != ("reader", FIRST_READER)},
    )


def _edition(data: dict[str, Any]) -> EditionRecord:
    return EditionRecord(**_with_sources(data))


def _draft(data: dict[str, Any]) -> DraftRecord:
    return DraftRecord(**_with_sources(data))


def _regulations(data: dict[str, Any]) -> RegulationsRecord:
    ranges = [PartRange(*each) for each in data["ranges"]]
    return RegulationsRecord(**{**_with_sources(data, "parts"), "ranges": ranges})


def _release_points(data: list[Any]) -> list[ReleasePoint]:
    return [ReleasePoint(*point) for point in data]


def _with_sources(data: dict[str, Any], field: str = "titles") -> dict[str, Any]:
    return {**data, field: {key: TitleSource(**source) for key, source in data[field].items()}}
