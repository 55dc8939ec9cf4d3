"""`define`: what a term means, and where."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lawgit.analysis.definitions.glossary import glosses, glosses_near
from lawgit.analysis.definitions.records import Gloss, Source
from lawgit.errors import UnknownName
from lawgit.model.codes import CODES, SectionId
from lawgit.model.counts import plain_words
from lawgit.model.sections import LIVE
from lawgit.names.caveats import code_caveats, level_caveats
from lawgit.names.codes import in_each_code, opened_for, point_in
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.grammar import split_point
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, names_sections, resolve_text
from lawgit.names.targets import CodeTarget, SectionTarget
from lawgit.rows import Notice, Rows, listed
from lawgit.store.records import Edition
from lawgit.store.regulations import in_code
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.definitions.keys import term_key, text_key
from lawgit.text.provisions import narrowed

ALL = "*"


@dataclass(frozen=True)
class Definition:
    """`scope` has the text's own words for where it holds, and `applies_to` the places they name.

    Those are `inferred` where it states none. One by reference `refers_to` a provision, whose
    definition follows in a row of its own, `via` the first, unless it is listed anyway.
    """

    section: str
    provision: str
    term: str
    scope: str
    text: str
    kind: str
    applies_to: tuple[str, ...]
    inferred: bool
    refers_to: str | None
    via: str | None
    observed: str


def define(
    repo: Location,
    term: str,
    name: Name | None = None,
    *,
    at: Point | None = None,
    code: str | None = None,
) -> Rows[Definition]:
    """A term's definitions in a code, or in what `name` gives. A trailing `*` matches prefixes.

    For a section they are those that govern it, nearest first. In place of the term, a section
    stands for all the terms that it uses.
    """
    repo, term = opened(repo), term.strip()
    may_be_section = not name and re.search(r"\d", term)
    if may_be_section and names_sections(opened_for(repo, term), split_point(term)[0], at):
        term, name = ALL, term
    if not plain_words(term) and term != ALL:
        raise UnknownName(f"{term!r} has no letter or digit. Give a term, or {ALL} for all.")
    return in_each_code(
        repo, name or None, code, lambda own: _define(own, term, name, point_in(own, at, code))
    )


def _define(repo: Repository, term: str, name: Name | None, at: Point | None) -> Rows[Definition]:
    target = resolve_text(repo, name, at, amended=True) if name else None
    assert target is None or isinstance(target, CodeTarget)
    edition = target.edition if target else find_edition(repo, at)
    warnings = list(target.notices) if target else dated_caveats(repo, at)
    if isinstance(target, SectionTarget):
        found = _governing(repo, term, target)
        if not found and term != ALL and (others := _of_term(repo, edition, term)):
            text = f"no definition of it is stated to hold in {target.name}; others are in "
            warnings.append(text + listed(dict.fromkeys(str(_id(repo, each)) for each in others)))
    else:
        found = _of_term(repo, edition, term)
        if target:
            within = {entry.id for entry in target.entries(repo)}
            found = [each for each in found if _id(repo, each) in within]
    if not found and (alike := _alike(repo, edition, term)):
        warnings.append(f"terms like it that are defined: {listed(alike)}")
    if not target or isinstance(target, SectionTarget):
        warnings += code_caveats(repo, edition)
    borrowed = {each.title: each.levels_from for each in found if each.levels_from is not None}
    follower = _Follower(repo, found)
    rows = [row for each in found for row in follower.rows(repo, each)]
    return Rows(Definition, rows, warnings + level_caveats(borrowed) + follower.warnings())


def _of_term(repo: Repository, edition: Edition, term: str) -> list[Gloss]:
    if term == ALL:
        return glosses(repo, edition, "1")
    if not term.endswith(ALL):
        return glosses(repo, edition, "key = ?", term_key(term))
    start = " ".join(plain_words(term))
    alike = glosses(repo, edition, "key GLOB ?", f"{start[: max(len(start) - 3, 1)].split()[0]}*")
    return [each for each in alike if " ".join(plain_words(each.term)).startswith(start)]


def _alike(repo: Repository, edition: Edition, term: str) -> list[str]:
    from difflib import get_close_matches

    key = term_key(term)
    near = glosses(repo, edition, "key GLOB ? AND key != ?", f"{key[:3]}*", key) if key else []
    terms = {each.key: each.term for each in reversed(near)}
    return [terms[each] for each in get_close_matches(key, terms, 5, 0.8)]


def _governing(repo: Repository, term: str, target: SectionTarget) -> list[Gloss]:
    """Narrowest first; of two with one reach, first the one whose scope is stated."""
    if term == ALL:
        found = glosses_near(repo, target.edition, target.id)
    else:
        found = _of_term(repo, target.edition, term)
    depths = {each: each.depth_in(target.id, target.provision) for each in found}
    holding = {each: depth for each, depth in depths.items() if depth is not None}
    if term == ALL:
        sections = map(repo.section, target.entries(repo))
        texts = (narrowed(each, target.provision, target.name).text for each in sections)
        used = text_key("\n".join(texts))
        holding = {each: depth for each, depth in holding.items() if f" {each.key} " in used}
    return sorted(holding, key=lambda each: (-holding[each], each.size, each.inferred))


def _id(repo: Repository, gloss: Gloss) -> SectionId:
    return SectionId(gloss.title, gloss.number, repo.code.abbreviation)


class _Follower:
    """Follows definitions by reference, across codes too, and lists each source once."""

    def __init__(self, repo: Repository, listed: list[Gloss]) -> None:
        self._repo, self._listed = repo, set(listed)
        self._by_section = cache(self._read)
        self._dead_ends: dict[str, str] = {}

    def rows(self, repo: Repository, gloss: Gloss, via: str | None = None) -> Iterator[Definition]:
        sources = [Source(*each) for each in json.loads(gloss.sources)]
        source, followed = self._follow(gloss, sources)
        section = str(_id(repo, gloss))
        path = followed[0].provision if followed else source.path if source else ""
        yield Definition(
            section=section,
            provision=gloss.provision,
            term=gloss.term,
            scope=gloss.scope,
            text=gloss.text,
            kind=gloss.kind,
            applies_to=tuple(json.loads(gloss.applies_to)),
            inferred=bool(gloss.inferred),
            refers_to=f"{source.id}{path}" if source else None,
            via=via,
            observed=gloss.observed,
        )
        if source and not followed:
            self._dead_ends[str(source.id)] = source.status
        for each in followed:
            if source and each not in self._listed:
                self._listed.add(each)
                own = in_code(self._repo, CODES[source.code])
                yield from self.rows(own, each, section + gloss.provision)

    def warnings(self) -> list[str]:
        reasons = {LIVE: "the term was not found there", "unknown": "not held"}
        ends = [f"{name} ({reasons.get(why, why)})" for name, why in self._dead_ends.items()]
        return [Notice(f"references not followed: {listed(ends)}", "doubt")] if ends else []

    def _follow(self, gloss: Gloss, sources: list[Source]) -> tuple[Source | None, list[Gloss]]:
        """The first cited section that defines the term; if it can, at the cited provision."""
        for source in (each for each in sources if each.status == LIVE):
            defined = self._by_section(source.code, source.edition, gloss.source_key)
            found = [each for each in defined.get(source[:2], []) if each != gloss]
            there = [
                each
                for each in found
                if each.provision.startswith(source.path) or source.path.startswith(each.provision)
            ]
            # One that holds in only a provision is the section's meaning if there is no other.
            general = [each for each in there or found if each.size]
            if general or there:
                return source, general or there
        return next(iter(sources), None), []

    def _read(self, code: str, label: str, key: str) -> dict[tuple[str, str], list[Gloss]]:
        repo = in_code(self._repo, CODES[code])
        by_section: dict[tuple[str, str], list[Gloss]] = {}
        for each in glosses(repo, find_edition(repo, label), "key = ?", key):
            by_section.setdefault((each.title, each.number), []).append(each)
        return by_section
