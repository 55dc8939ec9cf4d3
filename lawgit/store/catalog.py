"""The catalog: the branch that says which sources are held. Every other ref follows from it."""

import json
from dataclasses import asdict
from typing import Any

from lawgit.model.bills import BillRecord
from lawgit.model.editions import DraftRecord, EditionRecord, ReleasePoint, TitleSource
from lawgit.model.names import congress_of
from lawgit.store import git
from lawgit.store.location import FORMAT, FORMAT_FILE

REFERENCES = "references/"
_RELEASE_POINTS = "release-points.json"


class Catalog:
    """Records are read on demand, changed in place, and written back by `changed_files`."""

    def __init__(self, objects: git.Objects, commit: str | None) -> None:
        self.commit = commit
        self._objects = objects
        self.files = git.list_files(objects.git_dir, commit) if commit else {}
        self.editions = {
            data["label"]: EditionRecord(**_with_sources(data))
            for data in self._read_all("editions/")
        }
        self.drafts = {
            data["label"]: DraftRecord(**_with_sources(data)) for data in self._read_all("drafts/")
        }
        self.release_points = [
            ReleasePoint(*point) for data in self._read_all(_RELEASE_POINTS) for point in data
        ]
        self.bills: dict[str, BillRecord] = {}  # Those read so far.
        self.references: dict[str, str] = {}  # Those to write.

    def edition(self, label: str) -> EditionRecord:
        return self.editions.setdefault(label, EditionRecord(label))

    def bill(self, name: str) -> BillRecord:
        if name not in self.bills:
            blob = self.files.get(_bill_path(name))
            data = json.loads(self._objects.text(blob)) if blob else None
            self.bills[name] = BillRecord.from_json(data) if data else BillRecord(name)
        return self.bills[name]

    def changed_files(self) -> dict[str, str]:
        records: dict[str, Any] = {
            f"editions/{label}.json": asdict(e) for label, e in self.editions.items()
        }
        records |= {f"drafts/{label}.json": asdict(draft) for label, draft in self.drafts.items()}
        records |= {
            _bill_path(name): asdict(bill)
            for name, bill in self.bills.items()
            if bill != BillRecord(name)
        }
        if self.release_points:
            records[_RELEASE_POINTS] = self.release_points
        files = {
            path: json.dumps(record, sort_keys=True, indent=1, ensure_ascii=False) + "\n"
            for path, record in records.items()
        }
        references = {REFERENCES + path: text for path, text in self.references.items()}
        return {FORMAT_FILE: f"{FORMAT}\n", **files, **references}

    def _read_all(self, prefix: str) -> list[Any]:
        blobs = (blob for path, blob in self.files.items() if path.startswith(prefix))
        return [json.loads(self._objects.text(blob)) for blob in blobs]


def _bill_path(name: str) -> str:
    return f"bills/{congress_of(name)}/{name}.json"


def _with_sources(data: dict[str, Any]) -> dict[str, Any]:
    return {
        **data,
        "titles": {title: TitleSource(**source) for title, source in data["titles"].items()},
    }
