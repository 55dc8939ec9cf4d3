"""`earmarks`: the projects that documents fund, with their dollars, places and sponsors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lawgit.earmarks import linear
from lawgit.earmarks.candidates import Candidate, read_listings
from lawgit.earmarks.documents import Document, DocumentReader, Name
from lawgit.earmarks.places import locate, named_places, stated_states
from lawgit.earmarks.reference import Reference
from lawgit.earmarks.scoring import Scored, score_candidates
from lawgit.earmarks.topics import StatedTopics, guess_topics
from lawgit.model.members import Member
from lawgit.rows import Rows, listed
from lawgit.store.repository import Location


@dataclass(frozen=True)
class Earmark:
    """`sponsor_ids` has a Bioguide id for each sponsor, or "". District 0 is a whole state."""

    file: str
    line: int
    kind: str
    description: str
    recipient: str | None
    account: str | None
    amount: int | None
    amount_doubtful: bool
    fiscal_year: int | None
    stage: str | None
    sponsors: list[str]
    state: str | None
    district: int | None
    topic: str | None
    score: float
    sponsor_ids: list[str]
    state_basis: str | None
    topic_guessed: bool
    congress: int | None
    chamber: str | None
    page: int | None
    repeats: int | None


def find_earmarks(
    *files: Name,
    candidates: bool = False,
    model: Name | None = None,
    reference: Sequence[Name] = (),
    repo: Location = None,
    repository: Location = None,
) -> Rows[Earmark]:
    """`files` are files, folders or zips, or names of bills and laws in the repository.

    With `candidates`, every row and item is returned, whatever its score. `reference` names files
    or folders of members and districts.
    """
    classifier = linear.load("classifier", Path(model) if model else None)
    topics, sources, documents = (
        linear.load("topics"),
        Reference(reference),
        DocumentReader(files, repo or repository),
    )
    found: list[Earmark] = []
    notes: list[str] = []
    for document in documents:
        scored = score_candidates(document, read_listings(document), classifier)
        kept = [row for row in scored if candidates or row.is_earmark]
        found += _described(document, kept, sources, topics)
        notes += _doubts(document, scored)
    notes += _missing_reference(found, sources)
    return Rows(Earmark, found, documents.warnings + notes, partial=bool(documents.faults))


def _described(
    document: Document, rows: Sequence[Scored], sources: Reference, topics: linear.Linear
) -> Iterator[Earmark]:
    stated = StatedTopics(document)
    unstated = [row.candidate for row in rows if not stated.at(row.candidate.line)]
    guesses = iter(guess_topics(topics, [candidate.fields for candidate in unstated]))
    scanned = set(document.scanned)
    for row in rows:
        candidate, page = row.candidate, document.page(row.candidate.line)
        resolved = _members(candidate, document, sources)
        members = [member for member in resolved if member]
        state, basis = locate(candidate.fields, [m.state for m in members] if all(resolved) else [])
        district = None
        if state and (districts := sources.district_map(document.congress)):
            district = districts.district(state, named_places(candidate.text), members)
        topic = stated.at(candidate.line)
        yield Earmark(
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
            sponsors=list(candidate.sponsors),
            state=state,
            district=district,
            topic=topic or next(guesses),
            score=round(row.score, 3),
            sponsor_ids=[member.id if member else "" for member in resolved] if members else [],
            state_basis=basis,
            topic_guessed=not topic,
            congress=document.congress,
            chamber=document.chamber,
            page=page,
            repeats=None if row.repeats is None else row.repeats + 1,
        )


def _members(candidate: Candidate, document: Document, sources: Reference) -> list[Member | None]:
    if not candidate.sponsors or not sources.roster:
        return [None] * len(candidate.sponsors)
    state = next(iter(stated_states(*candidate.fields)), None)
    return [
        sources.roster.find(name, document.congress, document.chamber, state)
        for name in candidate.sponsors
    ]


def _doubts(document: Document, rows: Sequence[Scored]) -> Iterator[str]:
    tables: dict[str, dict[int, None]] = {}
    for row in rows:
        for doubt in row.listing.doubts * row.is_earmark:
            tables.setdefault(doubt, {})[row.listing.line + 1] = None
    for doubt, lines in tables.items():
        yield f"{document.name}: table at line {listed(lines)}: {doubt}"
    if overruled := sum(row.is_overruled for row in rows):
        yield (
            f"{document.name}: {overruled:,} more row(s) read like earmarks, but the committee's "
            "disclosure table leaves them out; --all shows them"
        )


def _missing_reference(found: Sequence[Earmark], sources: Reference) -> Iterator[str]:
    if any(earmark.sponsors for earmark in found) and not sources.roster:
        yield "sponsor_ids is empty: get the members of Congress with `lawgit fetch members`"
    congresses = {earmark.congress for earmark in found if earmark.state and earmark.congress}
    if unmapped := sorted(c for c in congresses if not sources.district_map(c)):
        yield (
            f"district is empty for Congress {listed(unmapped)}: `lawgit fetch districts` gets the "
            "maps from the 116th on, and --reference takes others"
        )
