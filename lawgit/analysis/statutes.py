"""The US Code as regulations cite it: by its own numbers, or by an Act's."""

import re
from functools import cache

from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import MISSING, UNKNOWN, Link
from lawgit.errors import UnknownName
from lawgit.model.codes import USC, SectionId
from lawgit.model.numbering import as_range
from lawgit.names.act_sections import AmendedAct
from lawgit.names.acts import find_act, match_act
from lawgit.names.targets import Act, SectionTarget
from lawgit.rows import Notice
from lawgit.store.repository import Repository
from lawgit.text.citations import CHAPTER, RANGE, SECTION, Cited


class Statutes:
    """At one edition. With none held, nothing is known of what a citation points at."""

    def __init__(self, repo: Repository, graph: CodeGraph | None) -> None:
        self.repo, self.graph = repo.statutes, graph
        self._act, self._section = cache(self._find_act), cache(self._find_section)
        self._is_later = cache(self._comes_later)

    @classmethod
    def on(cls, repo: Repository, day: str | None) -> "Statutes":
        """At the edition in force on a day, or failing that the oldest; for None, the newest."""
        official = repo.statutes.official_editions
        in_force = [edition for edition in official if day is None or edition.date <= day]
        edition = next(iter(in_force[-1:] or official), None)
        return cls(repo, CodeGraph(repo.statutes, edition) if edition else None)

    @property
    def key(self) -> str:
        return self.graph.edition.label if self.graph else ""

    def caveats(self) -> list[str]:
        if not self.graph:
            text = "no edition of the US Code is held: statutes are not looked up"
            return [Notice(text, "coverage")]
        edition = self.graph.edition
        text = f"statutes are as in edition {edition.label} ({edition.date}) of the US Code"
        return [Notice(text, "name"), *self.graph.caveats()]

    def links(self, cited: Cited) -> list[Link]:
        """For a citation by the Code's numbers."""
        cited = _in_full(cited)
        if not self.graph:
            numbers = as_range(cited.number) or (cited.number, cited.last)
            numbers = (f"ch. {cited.number}", "") if cited.kind == CHAPTER else numbers
            targets = (SectionId(cited.title, number) for number in numbers if number)
            return [Link(target, UNKNOWN, cited.kind, cited) for target in targets]
        return [
            link._replace(status=UNKNOWN)
            if link.status == MISSING and self._is_later(link.target)
            else link
            for link in self.graph.resolve(cited)
        ]

    def links_in_act(self, name: str, cited: Cited) -> list[Link]:
        """Nothing where the Act, or its section, has no one place in the Code."""
        if title := USC.title_names.get(name.lower()):
            return self.links(cited._replace(title=title))
        first = self._section(name, cited.number, cited.path)
        last = self._section(name, cited.last, "") if cited.last else None
        if not first:
            return []
        end = last.id.number if last and last.id.title == first.id.title else ""
        title, number, _ = first.id
        return self.links(
            cited._replace(title=title, number=number, last=end, path=first.provision)
        )

    def _comes_later(self, section: SectionId) -> bool:
        """It may have been enacted between this edition and the regulation that cites it."""
        assert self.graph
        seq = self.graph.titles[section.title].seq
        return any(span.first > seq for span in self.repo.spans_numbered(*section[:2]))

    def _find_act(self, name: str) -> AmendedAct | None:
        if not (graph := self.graph):
            return None

        def has_sections(act: Act) -> bool:
            return AmendedAct(self.repo, act, graph.edition).has_sections()

        try:  # Loose matches are for people, who see what was taken. "Dodd-Frank Act" is safe.
            find = find_act if re.fullmatch(r"\w+(?:-\w+)+ Act", name) else match_act
            found = find(self.repo, name, has_sections)
        except UnknownName:
            return None
        act = found.meaning if found else None
        return AmendedAct(self.repo, act, graph.edition) if isinstance(act, Act) else None

    def _find_section(self, name: str, number: str, path: str) -> SectionTarget | None:
        act = self._act(name)
        try:
            target = act.section(number, path) if act else None
        except UnknownName:
            return None
        return target if isinstance(target, SectionTarget) else None


def _in_full(cited: Cited) -> Cited:
    """Agencies shorten the end of a range: 3716-18."""
    match = re.fullmatch(r"(\d\d?)(\d\d)-(\d\d)", cited.number)
    if match and match[3] > match[2] and cited.kind == SECTION:
        return cited._replace(kind=RANGE, number=match[1] + match[2], last=match[1] + match[3])
    return cited
