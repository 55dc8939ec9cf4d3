"""`earmarks`: the projects that documents fund, with their dollars, places and sponsors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from lawgit.earmarks import linear
from lawgit.earmarks.candidates import Candidate, read_listings
from lawgit.earmarks.documents import Document, DocumentReader, Name
from lawgit.earmarks.earmark import Earmark
from lawgit.earmarks.filters import Filter, Wanted
from lawgit.earmarks.locating import locate
from lawgit.earmarks.members import Namesakes, Sponsor
from lawgit.earmarks.places import named_places
from lawgit.earmarks.reference import Reference
from lawgit.earmarks.scored import Scored
from lawgit.earmarks.scoring import score_candidates
from lawgit.earmarks.topics import StatedTopics, guess_topics
from lawgit.model.members import Member
from lawgit.rows import Rows, listed
from lawgit.store.repository import Location


class _Draft(NamedTuple):
    """A row as its own text gives it, before the members and districts are looked up."""

    earmark: Earmark
    candidate: Candidate

    @property
    def sponsors(self) -> list[Sponsor]:
        e = self.earmark
        return [Sponsor(name, e.congress, e.chamber) for name in e.sponsors]


def find_earmarks(
    *files: Name,
    candidates: bool = False,
    model: Name | None = None,
    reference: Sequence[Name] = (),
    state: Wanted = (),
    sponsor: Wanted = (),
    recipient: Wanted = (),
    repo: Location = None,
    repository: Location = None,
) -> Rows[Earmark]:
    """`files` are files, folders or zips, or names of bills and laws in the repository.

    With `candidates`, every row and item is returned, whatever its score. `reference` names files
    or folders of members and districts. `state`, `sponsor` and `recipient` each take one name or
    several, and keep the rows that have any of them.
    """
    classifier = linear.load("classifier", Path(model) if model else None)
    topics, sources = linear.load("topics"), Reference(reference)
    wanted = Filter(state, sponsor, recipient, sources)
    documents = DocumentReader(files, repo or repository)
    drafts: list[_Draft] = []
    notes: list[str] = []
    for document in documents:
        scored = score_candidates(document, read_listings(document), classifier)
        kept = [row for row in scored if candidates or row.is_earmark]
        drafts += _drafts(document, kept, sources, topics)
        notes += _doubts(document, scored)
    everything = list(_completed(drafts, sources))
    found = [earmark for earmark in everything if wanted.keeps(earmark)]
    notes += [*wanted.notes(everything), *_missing_reference(found, sources)]
    return Rows(Earmark, found, documents.warnings + notes, partial=bool(documents.faults))


def _drafts(
    document: Document, rows: Sequence[Scored], sources: Reference, topics: linear.Linear
) -> Iterator[_Draft]:
    stated = StatedTopics(document)
    unstated = [row.candidate for row in rows if not stated.at(row.candidate.line)]
    guesses = iter(guess_topics(topics, [candidate.fields for candidate in unstated]))
    scanned = set(document.scanned)
    for row in rows:
        candidate, page = row.candidate, document.page(row.candidate.line)
        state, basis = locate(candidate.fields)
        topic = stated.at(candidate.line) or row.listing.topic
        guess = None if stated.at(candidate.line) else next(guesses)
        sponsors = list(candidate.sponsors)
        earmark = Earmark(
            file=document.name,
            line=candidate.line + 1,
            kind=row.listing.kind,
            description=candidate.description,
            recipient=candidate.payee,
            account=candidate.account or None,
            amount=candidate.amount,
            amount_doubtful=candidate.amount_doubtful or page in scanned,
            fiscal_year=document.fiscal_year,
            stage=document.stage,
            sponsors=sponsors and sources.roster.rejoined(sponsors, document.congress),
            state=state,
            district=None,
            topic=topic or guess,
            score=round(row.score, 3),
            sponsor_ids=[],
            state_basis=basis,
            topic_guessed=guess is not None,
            congress=document.congress,
            chamber=document.chamber,
            page=page,
            repeats=None if row.repeats is None else row.repeats + 1,
            score_basis=row.basis,
        )
        yield _Draft(earmark, candidate)


def _completed(drafts: Sequence[_Draft], sources: Reference) -> Iterator[Earmark]:
    requests = [(sponsor, draft.earmark.state) for draft in drafts for sponsor in draft.sponsors]
    namesakes = Namesakes(sources.roster, requests) if requests else None
    for draft in drafts:
        earmark, candidate = draft
        members = [namesakes.member(s, earmark.state) for s in draft.sponsors] if namesakes else []
        known = [member for member in members if member]
        if known:
            earmark = _with_members(earmark, members)
        if known and all(members):
            state, basis = locate(candidate.fields, [member.state for member in known])
            earmark = replace(earmark, state=state, state_basis=basis)
        if earmark.state and (districts := sources.district_map(earmark.congress)):
            district = districts.district(earmark.state, named_places(candidate.text), known)
            earmark = replace(earmark, district=district)
        yield earmark


def _with_members(earmark: Earmark, members: Sequence[Member | None]) -> Earmark:
    return replace(
        earmark,
        sponsor_ids=[member.id if member else "" for member in members],
        sponsor_names=[(m.official_name or m.name) if m else "" for m in members],
        sponsor_parties=[member.party if member else "" for member in members],
    )


def _doubts(document: Document, rows: Sequence[Scored]) -> Iterator[str]:
    earmarks = [row for row in rows if row.is_earmark]
    tables: dict[str, dict[int, None]] = {}
    for row in earmarks:
        for doubt in row.listing.doubts:
            tables.setdefault(doubt, {})[row.listing.line + 1] = None
    for doubt, lines in tables.items():
        yield f"{document.name}: table at line {listed(lines)}: {doubt}"
    if overruled := sum(row.is_overruled for row in rows):
        yield (
            f"{document.name}: {overruled:,} more row(s) read like earmarks, but the committee's "
            "own disclosure leaves them out; --all shows them"
        )
    if increases := sum(row.basis == "increase" for row in earmarks):
        yield (
            f"{document.name}: {increases:,} row(s) are increases over the budget request; "
            "the report does not say which of them a member asked for"
        )


def _missing_reference(found: Sequence[Earmark], sources: Reference) -> Iterator[str]:
    if any(earmark.sponsors for earmark in found) and not sources.roster:
        yield "sponsor_ids is empty: get the members of Congress with `lawgit fetch members`"
    elif unknown := sorted({name for earmark in found for name in _unidentified(earmark)}):
        yield f"no one member fits the sponsor {listed(unknown, separator='; ')}"
    if any(earmark.sponsor_parties for earmark in found) and not sources.roster.is_dated:
        yield "the members' CSV has only each one's last party; `lawgit fetch members` dates them"
    congresses = {earmark.congress for earmark in found if earmark.state and earmark.congress}
    if unmapped := sorted(c for c in congresses if not sources.district_map(c)):
        yield (
            f"district is empty for Congress {listed(unmapped)}: `lawgit fetch districts` gets the "
            "maps from the 116th on, and --reference takes others"
        )


def _unidentified(earmark: Earmark) -> list[str]:
    return [name for name, id in zip_longest(earmark.sponsors, earmark.sponsor_ids) if not id]
