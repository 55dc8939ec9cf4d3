"""Ground truth: which rows of a document are earmarks, from a list of them or from line ranges."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lawgit.earmarks import linear
from lawgit.earmarks.candidates import Candidate
from lawgit.earmarks.documents import Document, DocumentReader, Name
from lawgit.earmarks.known import Known, cites, names_of, read_known
from lawgit.earmarks.matching import match_records
from lawgit.earmarks.rules import all_candidates
from lawgit.errors import InputError
from lawgit.readers.files import read_text
from lawgit.rows import Rows
from lawgit.store.repository import Location


class LabelledLines(NamedTuple):
    file: str
    lines: range
    is_earmark: bool


@dataclass(frozen=True)
class EarmarkMatch:
    """A known earmark and a row that it matches. `file` is None where it matches none."""

    id: str
    known: str
    file: str | None = None
    line: int | None = None
    description: str | None = None
    amount: int | None = None
    probability: float | None = None


class Labels:
    def __init__(self, paths: Name | Iterable[Name]) -> None:
        self.records: list[Known] = []
        self.ranges: list[LabelledLines] = []
        for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
            if path.suffix.lower() == ".json":
                self.ranges += _read_ranges(path)
            else:
                self.records += read_known(path)
        self._matcher = linear.load("matcher") if self.records else None

    def matches(
        self, document: Document, rows: Sequence[Candidate]
    ) -> list[tuple[Known, Candidate, float]]:
        names = names_of(document)
        citing = [record for record in self.records if cites(record, document, names)]
        if not (self._matcher and citing and rows):
            return []
        pairs = match_records(self._matcher, [record.texts for record in citing], rows)
        return [(citing[pair.record], rows[pair.row], pair.probability) for pair in pairs]

    def of_rows(self, document: Document, rows: Sequence[Candidate]) -> dict[int, bool]:
        """By line. Where a list matches some rows of a document, the other rows are no earmarks."""
        matched = {row.line for _, row, _ in self.matches(document, rows)}
        labels = {row.line: row.line in matched for row in rows} if matched else {}
        for file, lines, is_earmark in self.ranges:
            if file == Path(document.name).name:
                labels |= {row.line: is_earmark for row in rows if row.line + 1 in lines}
        return labels


def _read_ranges(path: Path) -> list[LabelledLines]:
    try:
        return [
            LabelledLines(
                PurePosixPath(table["file"]).name,
                range(table["first_line"], table["last_line"] + 1),
                {"earmark": True, "not_earmark": False}[table["label"].lower()],
            )
            for table in json.loads(read_text(path))["tables"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f'{path}: not a file of labels. It needs "tables", each with a file, first_line, '
            'last_line, and a label of "earmark" or "not_earmark".'
        ) from error


def match_earmarks(
    *files: Name, labels: Name | Sequence[Name], repo: Location = None, repository: Location = None
) -> Rows[EarmarkMatch]:
    """Where each earmark of a list stands in the documents, best match first."""
    truth, documents = Labels(labels), DocumentReader(files, repo or repository)
    if not truth.records:
        raise InputError(
            "the labels list no earmark to match. Give a CSV, or --train or --evaluate."
        )
    found: dict[Known, list[EarmarkMatch]] = {record: [] for record in truth.records}
    for document in documents:
        rows = all_candidates(document)
        for record, row, probability in sorted(truth.matches(document, rows), key=lambda m: -m[2]):
            found[record].append(
                EarmarkMatch(
                    id=record.id,
                    known=_title(record),
                    file=document.name,
                    line=row.line + 1,
                    description=row.text,
                    amount=row.amount,
                    probability=round(probability, 3),
                )
            )
    matches = [m for r, own in found.items() for m in own or [EarmarkMatch(r.id, _title(r))]]
    note = f"{sum(map(bool, found.values())):,} of {len(found):,} known earmarks match a row"
    return Rows(EarmarkMatch, matches, [*documents.warnings, note], partial=bool(documents.faults))


def _title(record: Known) -> str:
    return next(filter(None, record.texts), "")
