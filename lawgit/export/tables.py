"""`export tables`: the sections, their citations, the laws and the bills, as Parquet files."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache

from lawgit.analysis.graph import UNKNOWN, Graph
from lawgit.analysis.measures import Measurer
from lawgit.analysis.places import CHAPTER, SECTION
from lawgit.analysis.regulation_graph import RegulationGraph
from lawgit.analysis.scope import graph_at
from lawgit.analysis.selection import Selection, merged, select
from lawgit.export.columns import TABLES, columns_markdown
from lawgit.export.folders import empty_folder, filling
from lawgit.export.ids import LastingIds
from lawgit.model.codes import CFR, CODES, USC, Code, SectionId
from lawgit.model.enactments import enactments
from lawgit.model.laws import LawId, law_id
from lawgit.model.textform import parse_section
from lawgit.names.codes import code_of
from lawgit.names.law_facts import law_facts
from lawgit.names.moments import law_dates
from lawgit.names.resolve import Name
from lawgit.rows import Rows
from lawgit.store.regulations import in_code
from lawgit.store.repository import Location, Repository, opened

Record = dict[str, object]


@dataclass(frozen=True)
class ExportedTable:
    table: str
    rows: int
    file: str


def export_tables(
    repo: Location, folder: str | os.PathLike[str], *names: Name
) -> Rows[ExportedTable]:
    """Write all that is held, or these parts of either code, into a new or empty folder.

    Its README.md describes every column.
    """
    from lawgit.export.parquet import ParquetTable

    repo, folder = opened(repo), empty_folder(folder)
    selections, export = _selections(repo, names), _Export(repo)
    with filling(folder) as made, ExitStack() as stack:
        made.mkdir()
        tables = {name: stack.enter_context(closing(ParquetTable(made, name))) for name in TABLES}
        for code, selection in selections.items():
            for name, rows in export.editions(in_code(repo, code), selection):
                tables[name].write(rows)
        tables["texts"].write(export.texts())
        tables["credits"].write(export.credits())
        tables["laws"].write(export.laws(with_held=not names))
        tables["bills"].write(_bills(repo))
        limits = "".join(f"\n- {warning}" for warning in export.warnings)
        about = f"# Tables from lawgit\n\n{columns_markdown('##')}\n"
        about += f"\n## Limits of these data\n{limits}\n" if limits else ""
        (made / "README.md").write_text(about, encoding="utf-8")
    written = (ExportedTable(n, t.rows, str(folder / f"{n}.parquet")) for n, t in tables.items())
    return Rows(ExportedTable, written, export.warnings)


def _selections(repo: Repository, names: tuple[Name, ...]) -> dict[Code, Selection]:
    held = [USC] * bool(repo.official_editions) + [CFR] * repo.has_regulations
    wanted: list[tuple[Code, Name | None]] = [(code_of(name), name) for name in names]
    found = defaultdict(list)
    for code, name in wanted or [(code, None) for code in held]:
        found[code].append(select(in_code(repo, code), name, None, every=True))
    return {code: merged(selections) for code, selections in found.items()}


class _Export:
    """The other tables follow from the sections that `editions` has given."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._ids = cache(lambda code: LastingIds(in_code(repo, CODES[code])))
        self._blobs: dict[str, None] = {}
        self._credits: dict[str, str] = {}
        self._laws: Counter[LawId] = Counter()
        self._days: dict[LawId, str] = {}
        self.warnings: list[str] = []

    def editions(
        self, repo: Repository, selection: Selection
    ) -> Iterator[tuple[str, list[Record]]]:
        """Rows for the tables that go by edition, each with its table's name."""
        measurer, code = Measurer(repo, selection, SECTION), repo.code.abbreviation
        for edition in selection.editions:
            graph, places = graph_at(repo, edition), measurer.places(edition)
            sections: list[Record] = []
            citations: list[Record] = []
            cited = _cited(graph)
            for (place,), row in measurer.rows(graph, places):
                entry, lasting = place.entry, self._ids(code).of(place.entry, edition)
                chapter = places.unit(place, CHAPTER).name if place.down_to(CHAPTER) else None
                known = vars(row) | {"code": code, "source": row.name, "source_id": lasting}
                sections.append(
                    known
                    | {"id": lasting, "section": row.name, "core": bool(row.core)}
                    | {"chapter": chapter, "chapter_inferred": place.title in places.inferred}
                    | {"credit": entry.credit, "text_id": entry.blob}
                )
                own = {
                    key: known[key] for key in ("code", "edition", "date", "source", "source_id")
                }
                citations += (own | self._target(*each) for each in cited.pop(entry.id, ()))
                self._blobs[entry.blob] = None
                if repo.code == USC:
                    self._credits[lasting] = entry.credit
            yield "sections", sections
            yield "citations", citations
            about = {"code": code, "edition": edition.label, "date": edition.date}
            yield (
                "editions",
                [about | {"date_estimated": edition.estimated, "sections": len(sections)}],
            )
        self.warnings = list(
            dict.fromkeys(self.warnings + selection.warnings + measurer.warnings())
        )

    def texts(self) -> Iterator[Record]:
        for blob in self._blobs:
            yield {"text_id": blob, "text": parse_section(self._repo.read(blob)).text}

    def credits(self) -> Iterator[Record]:
        for lasting, credit in self._credits.items():
            for place, each in enumerate(enactments(credit)):
                if each.law:
                    self._laws[each.law] += 1
                    self._days.setdefault(each.law, each.day or "")
                    yield {
                        "id": lasting,
                        "law": str(each.law),
                        "enacted": each.day,
                        "wrote": not place,
                    }

    def laws(self, with_held: bool) -> Iterator[Record]:
        held = {
            law_id(bill.law): bill.enacted for bill in self._repo.bills(enacted=True) if bill.law
        }
        days = self._days | law_dates(self._repo)
        for law in sorted({*self._laws, *(held if with_held else ())}, key=lambda law: law.order):
            yield law_facts(self._repo, law)._asdict() | {
                "law": str(law),
                "congress": law.congress or None,
                "enacted": held.get(law) or days.get(law),
                "sections": self._laws[law],
            }

    def _target(self, graph: Graph | None, target: SectionId) -> Record:
        return {
            "target": str(target),
            "target_id": graph and self._ids(target.code).of_node(graph, target),
            "status": graph.status(target) if graph else UNKNOWN,
        }


def _cited(graph: Graph) -> dict[SectionId, list[tuple[Graph | None, SectionId]]]:
    """What each section cites, with the graph that knows it."""
    cited: dict[SectionId, list[tuple[Graph | None, SectionId]]] = defaultdict(list)
    for source, targets in graph.edges.items():
        cited[source] += ((graph, target) for target in targets)
    if isinstance(graph, RegulationGraph):
        for source, target in graph.arcs(USC.abbreviation, "is_edge"):
            cited[source].append((graph.statutes.graph, target))
    return cited


def _bills(repo: Repository) -> Iterator[Record]:
    for bill in repo.bills():
        last = bill.latest_text
        yield {
            "bill": bill.name,
            "congress": bill.congress,
            "title": bill.title or None,
            "sponsor": bill.sponsor or None,
            "law": bill.law,
            "enacted": bill.enacted,
            "versions": len(bill.versions),
            "first_date": bill.versions[0].date if bill.versions else None,
            "last_version": last and last.code,
            "last_date": last and last.date,
            "sections": last and last.sections,
            "words": last and last.counts.words,
            "conditionals": last and last.counts.conditionals,
        }
