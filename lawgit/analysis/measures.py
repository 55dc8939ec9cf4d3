"""`measures`: size, structure, language and citations, by unit and edition."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha1
from typing import NamedTuple

from lawgit.analysis.definitions.stored import stored_definitions
from lawgit.analysis.graph import Graph
from lawgit.analysis.network import code_ranks
from lawgit.analysis.places import SECTION, TITLE, Place, Places, Unit, checked_kind
from lawgit.analysis.scope import graph_at
from lawgit.analysis.selection import Selection, select
from lawgit.model.codes import SectionId
from lawgit.names.caveats import level_caveats
from lawgit.names.codes import in_one_code
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.rows import Notice, Rows
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Location, Repository
from lawgit.text.measures import TextCounts, entropy, reading_ease, text_counts, vocabulary


@dataclass(frozen=True)
class Measures:
    """Of a section, a level or a title at an edition. docs/measures.md defines each.

    The edges, `core` and `pagerank` are from the graph of all the `titles_held` then.
    """

    name: str
    edition: str
    date: str
    words: int
    conditionals: int
    restrictions: int
    depth: float
    entropy: float | None
    readability: float | None
    defined_terms: int
    edges_out: int
    edges_in: int
    core: int
    edges_within: int
    pagerank: float
    sections: int
    provisions: int
    title: str
    heading: str
    observed: str
    titles_held: int


class _Entropy(NamedTuple):
    bits: float | None


_COUNTS = Table("text_counts", TextCounts, __name__)
_ENTROPIES = Table("entropy", _Entropy, __name__)


class _Ties(NamedTuple):
    """Each section's edges, by whether they leave its unit."""

    edges_out: Counter[SectionId]
    edges_in: Counter[SectionId]
    edges_within: Counter[SectionId]


def measures(
    repo: Location,
    name: Name | None = None,
    *,
    by: str | None = None,
    all_editions: bool = False,
    at: Point | None = None,
    code: str | None = None,
) -> Rows[Measures]:
    """A row for each section, part, chapter or title of what `name` gives, or of a whole code.

    Without `by`, a name has one row, and a code one for each title. With `all_editions`, a unit
    has a row in each edition that supplied it, up to `at`.
    """
    kind = checked_kind(by) if by else None if name else TITLE
    repo = in_one_code(repo, name or None, code)
    selection = select(repo, name or None, at, all_editions)
    measurer = Measurer(repo, selection, kind)
    rows = [
        row
        for edition in selection.editions
        for _, row in measurer.rows(graph_at(repo, edition), measurer.places(edition))
    ]
    return Rows(Measures, rows, selection.warnings + measurer.warnings())


class Measurer:
    """Goes through editions in order. With no `kind`, the whole selection is one unit."""

    def __init__(self, repo: Repository, selection: Selection, kind: str | None) -> None:
        self._repo, self._selection, self._kind = repo, selection, kind
        self._vocabularies: dict[str, tuple[Counter[str], Counter[str]]] = {}
        self._borrowed: dict[str, str] = {}
        self._titles_held: set[int] = set()

    def places(self, edition: Edition) -> Places:
        places = Places(self._repo, self._selection.editions[edition].observations)
        self._borrowed |= places.inferred
        return places

    def rows(self, graph: Graph, places: Places) -> Iterator[tuple[list[Place], Measures]]:
        """Each unit's sections in the graph's edition, and its measures."""
        repo, edition = self._repo, graph.edition
        chosen, units = self._selection.editions[edition], self._units(edition, places)
        entries = [place.entry for own in units.values() for place in own]
        counts = _COUNTS.of_blobs(repo, (e.blob for e in entries), text_counts, "Measuring")
        defined = stored_definitions(repo, entries)
        ties, core, ranks = _ties(graph, units.values()), set(graph.core), code_ranks(graph)
        observations = {seen.title: seen for seen in chosen.observations}
        held = len({node.title for node in graph.nodes.values()})
        self._titles_held.add(held)
        entropies = self._entropies(edition, {u: own for (u, _), own in units.items() if own[1:]})
        for (unit, _), own in units.items():
            texts = [counts[place.entry.blob][0] for place in own]
            ids = {place.entry.id for place in own}
            seen = max((observations[place.entry.title] for place in own), key=lambda o: o.day)
            row = Measures(
                name=unit.name,
                edition=edition.label,
                # A year's volumes of the CFR are revised on different days.
                date=seen.day if seen.day and seen.edition == edition.label else edition.date,
                words=sum(place.entry.words for place in own),
                conditionals=sum(text.conditionals for text in texts),
                restrictions=sum(text.restrictions for text in texts),
                depth=round(_mean_depth(own, texts), 3),
                entropy=_rounded(entropies[unit] if own[1:] else texts[0].entropy, 3),
                readability=_rounded(reading_ease(texts), 1),
                defined_terms=sum(len({d.key for d in defined[p.entry.blob]}) for p in own),
                edges_out=sum(ties.edges_out[each] for each in ids),
                edges_in=sum(ties.edges_in[each] for each in ids),
                core=len(ids & core),
                edges_within=sum(ties.edges_within[each] for each in ids),
                pagerank=float(f"{math.fsum(ranks.get(each, 0) for each in ids):.6g}"),
                sections=len(own),
                provisions=sum(text.provisions for text in texts),
                title=unit.title,
                heading=unit.heading,
                observed=seen.edition,
                titles_held=held,
            )
            yield own, row

    def warnings(self) -> list[str]:
        text = (
            "edges, core and pagerank compare only between rows with like titles_held: "
            "an edition's graph has the titles held by then, each as last observed"
        )
        is_uneven = len(self._titles_held) > 1
        return level_caveats(self._borrowed) + ([Notice(text, "coverage")] if is_uneven else [])

    def _units(self, edition: Edition, places: Places) -> dict[tuple[Unit, str], list[Place]]:
        """Two sections with one number stay apart, by their files."""
        chosen, units = self._selection.editions[edition], defaultdict(list)
        for place in filter(chosen.has, places):
            unit = places.unit(place, self._kind) if self._kind else chosen.unit
            units[unit, place.entry.file if self._kind == SECTION else ""].append(place)
        return units

    def _entropies(
        self, edition: Edition, units: dict[Unit, list[Place]]
    ) -> dict[Unit, float | None]:
        """Kept by the texts that a unit has, since its words must be read again to tell."""
        keys = {
            unit: sha1("".join(sorted(place.entry.blob for place in own)).encode()).hexdigest()
            for unit, own in units.items()
        }
        by_key = {key: unit for unit, key in keys.items()}

        def work_out(missing: list[str]) -> Iterator[list[_Entropy]]:
            for done, unit in enumerate(map(by_key.__getitem__, missing), 1):
                yield [_Entropy(self._entropy(unit, units[unit]))]
                self._repo.progress(f"Measuring {edition.label}", done, len(missing))

        found = _ENTROPIES.of_parts(self._repo, "", list(by_key), work_out)
        return {unit: found[key][0].bits for unit, key in keys.items()}

    def _entropy(self, unit: Unit, own: list[Place]) -> float | None:
        """Only the texts that came or went since the unit's last edition are read."""
        blobs = Counter(place.entry.blob for place in own)
        before, words = self._vocabularies.pop(unit.name, (Counter(), Counter()))
        for blob in (blobs - before).elements():
            words.update(vocabulary(self._repo.read(blob)))
        for blob in (before - blobs).elements():
            words.subtract(vocabulary(self._repo.read(blob)))
        if len(self._selection.editions) > 1:
            self._vocabularies[unit.name] = blobs, words
        return entropy(words)


def _ties(graph: Graph, units: Iterable[list[Place]]) -> _Ties:
    unit_of = {place.entry.id: number for number, own in enumerate(units) for place in own}
    ties = _Ties(Counter(), Counter(), Counter())
    for source, targets in graph.edges.items():
        for target in filter(graph.is_live, targets):
            if unit_of.get(source) == unit_of.get(target):
                ties.edges_within[source] += 1
            else:
                ties.edges_out[source] += 1
                ties.edges_in[target] += 1
    return ties


def _mean_depth(places: list[Place], texts: list[TextCounts]) -> float:
    """A section lies one step under its levels, and its provisions count on from there."""
    depths = sum(
        (len(place.levels) + 1) * (text.provisions + 1) + text.depths
        for place, text in zip(places, texts, strict=True)
    )
    return depths / sum(text.provisions + 1 for text in texts)


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)
