"""The statutes that the parts of the CFR name as their authority, and what became of them."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from lawgit.analysis.graph import MISSING, UNKNOWN, Link
from lawgit.analysis.regulation_graph import RegulationGraph
from lawgit.analysis.statutes import Statutes
from lawgit.errors import UnknownName
from lawgit.model.codes import SectionId, regulation_id
from lawgit.model.laws import LawId
from lawgit.model.parts import held_part
from lawgit.model.sections import LIVE
from lawgit.names.levels import Levels, Outline, onward
from lawgit.past.lineage import History
from lawgit.store.derived import Table
from lawgit.store.records import Observation
from lawgit.store.repository import Repository
from lawgit.text.citations import BARE, CHAPTER, ET_SEQ, NOTE, cited
from lawgit.text.pairing import Entry
from lawgit.text.regulation_citations import OF_ACT, OF_CFR, find_in_regulation

LAW = "law"
_NOTE = re.compile(r"(?m)^Authority(?: of (.*))?\n((?: .*\n?)+)")
_SOME = r"(?:Subparts?|Sec(?:tions?|s?\.)|§|Appendi)"
_SENTENCE = re.compile(rf"\n *|(?<=[.;]) (?={_SOME}[^;]{{1,200}}? issued under)")
_ALSO_ISSUED = re.compile(rf"({_SOME}[^;]{{1,200}}?),? (?:is |are )?(?:also )?issued under")
_PUBLIC_LAW = re.compile(
    r"(?i)\b(?:Pub(?:lic|\.)? ?L(?:aws?|\.)?|P\.L\.),? ?(?:No\. ?)?(\d{2,3})-(\d{1,4})\b"
)


class Ground(NamedTuple):
    """One statute in a note. `within` is set for the note of a subpart or a section.

    For a whole law, `title` is empty and `number` is its name.
    """

    part: str  # Its key.
    within: str
    title: str
    number: str
    first: str  # The first section of its range.
    kind: str
    text: str
    status: str
    moved_to: str

    @property
    def section(self) -> SectionId:
        return SectionId(self.title, self.number)


_GROUNDS = Table("authority", Ground, __name__)


def grounds(graph: RegulationGraph, keys: list[str] | None = None) -> list[Ground]:
    """Those of some parts, by their keys, or of all."""
    held, fate = graph.titles, cache(partial(_fate, graph.statutes))
    details = {f"{key}@{held[key].seq}/{graph.statutes.key}": held[key] for key in keys or held}

    def work_out(missing: list[str]) -> Iterator[list[Ground]]:
        for done, detail in enumerate(missing, 1):
            yield [
                ground._replace(**fate(ground.section, ground.status))
                for ground in _read(graph, details[detail])
            ]
            graph.repo.progress("Reading authority notes", done, len(missing))

    found = _GROUNDS.of_parts(graph.repo, graph.repo.law_state, list(details), work_out)
    return [ground for own in found.values() for ground in own]


def resting_on(
    statutes: Statutes, among: list[Ground], sections: set[SectionId]
) -> Iterator[tuple[Ground, SectionId]]:
    """The grounds that take in one of these sections: by its number, an old one, or "et seq."."""
    names, titles = {str(each): each for each in sections}, {each.title for each in sections}
    placed = cache(partial(_placed, statutes))

    @cache
    def following(first: SectionId) -> list[SectionId]:
        known = placed(first.title)
        members = onward(known, first.number)[1] if known else []
        return [entry.id for entry in members if entry.id in sections]

    for ground in among:
        if ground.kind in (NOTE, LAW):
            continue
        if ground.section in sections or ground.moved_to in names:
            yield ground, names.get(ground.moved_to, ground.section)
        elif ground.kind == ET_SEQ and ground.title in titles:
            yield from (
                (ground, each) for each in following(ground.section) if each != ground.section
            )


def _placed(statutes: Statutes, title: str) -> dict[Entry, Levels]:
    seen = statutes.graph.titles.get(title) if statutes.graph else None
    try:
        return Outline(statutes.repo, seen).place(statutes.repo.entries(seen)) if seen else {}
    except UnknownName:  # No edition gives its chapters.
        return {}


def _read(graph: RegulationGraph, seen: Observation) -> Iterator[Ground]:
    part = held_part(seen.title)
    source = regulation_id(part.title, f"{part.number}.")
    for within, note in _notes(graph.repo, seen):
        ground = partial(Ground, seen.title, within)
        for found in find_in_regulation(note, part.number):
            if found.title != BARE and not found.title.startswith(OF_CFR) and found.kind != CHAPTER:
                for link in (links := graph.resolve(cited(found, "", note), source)):
                    title, number, _ = link.target
                    status = UNKNOWN if link.kind == NOTE else link.status
                    text = link.cited.text if found.title.startswith(OF_ACT) else _words(link)
                    yield ground(title, number, links[0].target.number, link.kind, text, status, "")
        for law in _PUBLIC_LAW.finditer(note):
            yield ground("", str(LawId(int(law[1]), int(law[2]))), "", LAW, law[0], "", "")


def _notes(repo: Repository, seen: Observation) -> Iterator[tuple[str, str]]:
    """Each paragraph of the authority notes of a part, its subparts and its sections."""
    notes = [("", repo.title_notes(seen))]
    notes += [(f"§ {entry.number}", repo.notes(entry)) for entry in repo.entries(seen)]
    for section, text in notes:
        for level, lines in _NOTE.findall(text):
            for words in _SENTENCE.split(_mended(lines.strip())):
                also = _ALSO_ISSUED.match(words)
                yield section or level or (also[1] if also else ""), words


def _mended(note: str) -> str:
    """Agencies write these notes loosely, and one slip would end a whole list."""
    note = re.sub(r"\b(\d\d? U\.S\.C\. )\1", r"\1", note).replace("U.S.C. app.", "U.S.C. App.")
    note = re.sub(r"(?<=\d) - (?=\d)", "-", note)
    return re.sub(r"(\d\w*(?:\(\w{1,3}\))+) (?=\d\w*[(,;])", r"\1, ", note)


def _words(link: Link) -> str:
    """Its own item of the list: `12 U.S.C. 248(a)`."""
    _, title, number, last, path, *_ = link.cited
    end = f"-{last}" if last else {ET_SEQ: " et seq.", NOTE: " note"}.get(link.kind, "")
    code = f"{title[:-1]} U.S.C. App." if title.endswith("a") else f"{title} U.S.C."
    return f"{code} {number}{path}{end}"


def _fate(statutes: Statutes, section: SectionId, status: str) -> dict[str, str]:
    """For a section that is not live: what the earlier editions show to have become of it."""
    if status in ("", LIVE, UNKNOWN) or not statutes.graph:
        return {}
    repo, titles = statutes.repo, statutes.graph.titles
    held = [s for s in repo.spans_numbered(*section[:2]) if s.first <= titles[section.title].seq]
    live = [span for span in held if span.entry.status == LIVE]
    lineage = History(repo).with_transfers(repo.spans_of_lineage(live[-1].lineage)) if live else []
    for span in lineage:
        if (
            (seen := titles.get(span.entry.title))
            and span.is_in(seen)
            and span.entry.status == LIVE
        ):
            moved = "renumbered" if span.entry.title == section.title else "transferred"
            return {
                "status": moved if status == MISSING else status,
                "moved_to": str(span.entry.id),
            }
    if status == MISSING and held:
        return {"status": "removed" if held[-1] in live else held[-1].entry.status}
    return {}
