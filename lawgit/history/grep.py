"""`grep`: the provisions that hold a word or phrase."""

from collections.abc import Iterator
from dataclasses import dataclass

from lawgit.history.terms import Search, Term
from lawgit.model.codes import CFR
from lawgit.model.sections import LIVE, Section, provision_paths
from lawgit.names.bills import bill_sections
from lawgit.names.caveats import code_caveats, edition_caveats
from lawgit.names.codes import in_each_code, point_in
from lawgit.names.editions import find_edition
from lawgit.names.moments import Point, find_moment
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget
from lawgit.past.lives import Lives
from lawgit.past.notices import missing_notices, scene_notices
from lawgit.past.scenes import find_scene, scene_of
from lawgit.past.standing import Standing
from lawgit.past.titles import stood
from lawgit.rows import Notice, Rows
from lawgit.store.repository import Location, Repository


@dataclass(frozen=True)
class Match:
    """`provision` is a path such as `(a)(1)`, `heading`, `notes`, or empty for undivided text.

    `basis` is that of the provision's text, as in `show`.
    """

    section: str
    provision: str
    text: str
    name: str
    observed: str | None = None
    basis: str | None = None


def grep(
    repo: Location,
    phrase: str,
    name: Name | None = None,
    *,
    at: Point | None = None,
    notes: bool = False,
    code: str | None = None,
) -> Rows[Match]:
    """Search the part of a code, the bill or the law that `name` gives; else a whole `code`."""
    term = Term(phrase)
    return in_each_code(
        repo, name or None, code, lambda own: _grep(own, term, name, point_in(own, at, code), notes)
    )


def _grep(
    repo: Repository, term: Term, name: Name | None, at: Point | None, notes: bool
) -> Rows[Match]:
    scene = find_scene(repo, name, at) if name else None
    target = scene.target if scene else resolve_text(repo, name, at) if name else None
    if isinstance(target, BillTarget):
        matches = (
            Match(section.number, provision, text, f"{target.name}/{path}")
            for path, _, section in bill_sections(repo, target)
            for provision, text in _matching_lines(term, section)
        )
        return Rows(Match, matches, target.warnings)
    searches = [Search(repo, in_notes) for in_notes in (False, True)[: 1 + notes]]
    blobs = {blob for search in searches for blob in search.candidates(term)}
    if target:
        _, sections, warnings, _ = scene or scene_of(repo, target)
    else:
        sections, warnings = _in_the_code(repo, term, blobs, at)
    within = target.provision if target else ""
    rows = [
        Match(
            str(each.entry.id),
            provision,
            text,
            str(each.entry.id),
            each.edition,
            each.basis_of(provision),
        )
        for each in sections
        if each.text or each.entry.blob in blobs or each.entry.notes in blobs
        for provision, text in _matching_lines(term, each.section(repo, notes))
        if provision.startswith(within)
    ]
    if uncounted := searches[0].uncounted_forms(term):
        warnings = [f"not matched: {', '.join(uncounted)}", *warnings]
    return Rows(Match, rows, warnings)


def _in_the_code(
    repo: Repository, term: Term, blobs: set[str], at: Point | None
) -> tuple[list[Standing], list[str]]:
    """The sections that may have a term, and what they rest on."""
    if moment := find_moment(repo, at):
        held = list(repo.titles_at(find_edition(repo)))
        spans = Search(repo).ever_having(term) + repo.spans_with(blobs, "notes")
        sections = stood(repo, Lives(repo).of_spans(spans), moment)
        text = (
            f"searched the Code as rebuilt for {moment}; words that no note holds cannot be found"
        )
        return sections, [
            Notice(text, "rebuilt"),
            *scene_notices(repo, [], held, moment),
            *missing_notices(repo, held, moment),
        ]
    edition = find_edition(repo, at)
    titles = repo.titles_at(edition).values()
    sections = [Standing(e, title.edition) for title in titles for e in repo.entries(title, blobs)]
    is_all = repo.code == CFR  # Hardly anyone holds all of it.
    return sections, code_caveats(repo, edition) if is_all else edition_caveats(edition, titles)


def _matching_lines(term: Term, section: Section) -> Iterator[tuple[str, str]]:
    lines = [("heading", section.heading)] if section.status == LIVE else []
    lines += zip(
        provision_paths(section.provisions), (p.line for p in section.provisions), strict=True
    )
    lines += [("notes", line.strip()) for line in section.notes.splitlines()]
    return ((provision, text) for provision, text in lines if term.pattern.search(text))
