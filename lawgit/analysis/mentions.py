"""What the words of a text point to: sections, its own provisions, laws and definitions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.definitions.glossary import glosses_near
from lawgit.analysis.definitions.records import Gloss
from lawgit.analysis.graph import MISSING, UNKNOWN, Link
from lawgit.analysis.regulation_graph import RegulationGraph
from lawgit.analysis.statutes import Statutes
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, SectionId
from lawgit.model.laws import LawId
from lawgit.model.parts import part_number
from lawgit.model.sections import LIVE, Section, provision_paths
from lawgit.names.editions import find_edition
from lawgit.names.moments import law_dates
from lawgit.names.resolve import resolve
from lawgit.store.records import Edition
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Repository
from lawgit.text.citations import CHAPTER, Citation, cited, placed_citations
from lawgit.text.definitions.paths import placed_paths
from lawgit.text.mentions import Terms, is_proper_name, is_use, own_spans
from lawgit.text.regulation_citations import OF_CFR, find_in_regulation, find_in_statute

OWN, LAW, TERM = "own", "law", "term"  # Beside the kinds of citation.
_PUBLIC_LAW = re.compile(r"(?:Public Law|Pub\. ?L\.) (\d{2,3})[-–](\d{1,4})\b")


class Mention(NamedTuple):
    """Some characters of a line. `name` is one that commands take, and `status` is as in `refs`."""

    start: int
    end: int
    kind: str
    name: str = ""
    provision: str = ""
    status: str = LIVE
    gloss: Gloss | None = None


class Mentions:
    """Of texts that are read at one edition of the repository's code, or with none held.

    Terms are found by the definitions of the edition `defining`, if one is given.
    """

    def __init__(
        self, repo: Repository, edition: Edition | None, defining: Edition | None = None
    ) -> None:
        self._repo, self._edition, self._defining = repo, edition, defining
        self._is_known, self._has_level = cache(self._knows), cache(self._finds_level)

    def in_section(self, section: Section, own: SectionId | None) -> list[list[Mention]]:
        """For each line, in order, with none that overlap. A bill's section has no `own` id."""
        lines = [provision.line for provision in section.provisions]
        citations = self._citations(section, own)
        found = [
            [*self._resolved(line, citations[index], own), *self.laws_in(line)]
            for index, line in enumerate(lines)
        ]
        if own:
            for index, mention in (*self._own(section), *self._terms(section, own)):
                found[index].append(mention)
        return list(map(_apart, found))

    def laws_in(self, line: str) -> Iterator[Mention]:
        for match in _PUBLIC_LAW.finditer(line):
            law = LawId(int(match[1]), int(match[2]))
            yield Mention(
                *match.span(), LAW, str(law), "", LIVE if self._is_known(law) else UNKNOWN
            )

    def _citations(self, section: Section, own: SectionId | None) -> dict[int, list[Citation]]:
        found = defaultdict(list)
        lines = enumerate(provision.line for provision in section.provisions)
        if own and self._repo.code == CFR:
            return {
                index: find_in_regulation(line, part_number(own.number)) for index, line in lines
            }
        for index, citation in placed_citations(section):
            found[index].append(citation)
        for index, line in lines:
            found[index] += find_in_statute(line)
        return found

    def _resolved(
        self, line: str, citations: list[Citation], own: SectionId | None
    ) -> Iterator[Mention]:
        for citation in own_spans(line, citations):
            if links := self._links(citation, line, own):
                first, name, status = links[0], str(links[0].target), links[0].status
                if first.kind == CHAPTER:
                    status = LIVE if self._has_level(name) else UNKNOWN
                elif links[1:] and status == LIVE:
                    name = f"{name} to {links[-1].target.number}"
                path = "" if links[1:] else first.cited.path
                yield Mention(citation.start, citation.end, first.kind, name, path, status)

    def _links(self, citation: Citation, line: str, own: SectionId | None) -> list[Link]:
        words = cited(citation, "", line)
        if own and self._repo.code == CFR:
            return self._regulations.resolve(words, own) if self._regulations else []
        if citation.title.startswith(OF_CFR):
            return self._regulations.resolve(words, SectionId("", "")) if self._regulations else []
        return self._statutes.resolve(words, own and own.title) if self._statutes else []

    @cached_property
    def _statutes(self) -> CodeGraph | None:
        return CodeGraph(self._repo, self._edition) if self._edition else None

    @cached_property
    def _regulations(self) -> RegulationGraph | None:
        if not self._repo.has_regulations:
            return None
        view = regulations_of(self._repo)
        edition = self._edition if self._edition and self._repo.code == CFR else find_edition(view)
        return RegulationGraph(view, edition, Statutes.on(view, None))

    def _knows(self, law: LawId) -> bool:
        statutes = self._repo.statutes
        return bool(law_dates(statutes, "law = ?", str(law)) or statutes.bill(str(law)))

    def _finds_level(self, name: str) -> bool:
        try:
            return bool(resolve(self._repo.statutes, name))
        except UnknownName:
            return False

    def _own(self, section: Section) -> Iterator[tuple[int, Mention]]:
        paths = provision_paths(section.provisions)
        labelled = (
            path for path, line in zip(paths, section.provisions, strict=True) if line.label
        )
        times = Counter(labelled)  # Unlabelled definitions may each have a paragraph (1).
        for index, (provision, at) in enumerate(zip(section.provisions, paths, strict=True)):
            for start, end, path in placed_paths(provision.line, at, self._repo.code == CFR):
                if times[path] == 1:
                    yield index, Mention(start, end, OWN, provision=path)

    def _terms(self, section: Section, own: SectionId) -> Iterator[tuple[int, Mention]]:
        meanings = defaultdict(list)
        for near in glosses_near(self._repo, self._defining, own) if self._defining else ():
            for path in near.paths_in(own):
                meanings[near.key].append((path, near))
        for found in meanings.values():
            found.sort(key=lambda each: (-each[0].count("("), each[1].size, each[1].inferred))
        terms, paths = Terms(meanings), provision_paths(section.provisions)
        for index, (provision, at) in enumerate(zip(section.provisions, paths, strict=True)):
            text = provision.text
            offset = len(provision.line) - len(text)
            for start, end, key in terms.spans(text):
                gloss = next((each for path, each in meanings[key] if at.startswith(path)), None)
                if not gloss or (not start and text[:60] in gloss.text):  # There it is defined.
                    continue
                if is_use(text, start, end, gloss.term, is_proper_name(gloss.term, gloss.text)):
                    name = str(SectionId(gloss.title, gloss.number, own.code))
                    span = offset + start, offset + end
                    yield index, Mention(*span, TERM, name, gloss.provision, LIVE, gloss)


def is_held(mention: Mention) -> bool:
    return mention.status not in (MISSING, UNKNOWN)


def _apart(mentions: Iterable[Mention]) -> list[Mention]:
    """Of those that overlap, the first."""
    kept: list[Mention] = []
    for each in mentions:
        if all(each.end <= other.start or other.end <= each.start for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: each.start)
