"""`tables`: every table of some reports, bills or laws."""

from dataclasses import dataclass

from lawgit.earmarks.documents import DocumentReader, Name
from lawgit.rows import Rows
from lawgit.store.repository import Location


@dataclass(frozen=True)
class Table:
    """`adds_up` says whether the rows give the printed totals; it is None where there are none."""

    file: str
    first_line: int
    last_line: int
    header: list[str]
    rows: list[list[str]]
    unit: str
    unit_doubtful: bool
    adds_up: bool | None
    page: int | None


def find_tables(*files: Name, repo: Location = None, repository: Location = None) -> Rows[Table]:
    """`files` are files, folders or zips, or names of bills and laws in the repository."""
    documents = DocumentReader(files, repo or repository)
    tables = []
    for document in documents:
        for grid, layout in zip(document.grids, document.layouts, strict=True):
            tables.append(
                Table(
                    file=document.name,
                    first_line=grid.first + 1,
                    last_line=grid.last + 1,
                    header=list(grid.header),
                    rows=[list(row.cells) for row in grid.rows],
                    unit=layout.unit,
                    unit_doubtful=layout.unit_doubtful,
                    adds_up=layout.adds_up,
                    page=document.page(grid.first),
                )
            )
    return Rows(Table, tables, documents.warnings, partial=bool(documents.faults))
