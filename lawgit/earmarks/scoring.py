"""A score for each candidate, given what its document declares and what it repeats."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lawgit.earmarks.candidates import Candidate, Listing
from lawgit.earmarks.documents import Document
from lawgit.earmarks.features import could_be_earmark, listing_features
from lawgit.earmarks.linear import Linear, matrix
from lawgit.model.typography import single_spaced

THRESHOLD = 0.5
UNDECLARED = 0.1  # Scales the score of a row that a committee's own list leaves out.
LEAST_OVERLAP = 0.6  # Of the shorter text's words, for two rows to be one project.
MAX_RIVALS = 400
PREAMBLE_LINES = 60

_DISCLOSURE = re.compile(
    r"(?i)\brule XLIV|clause 9\S* of rule XXI|disclosure of (?:earmarks|congressional)"
)


@dataclass
class Scored:
    """`repeats` is the line of the row that the same project is reported at."""

    listing: Listing
    candidate: Candidate
    score: float
    repeats: int | None = None
    is_overruled: bool = False

    @property
    def is_declared(self) -> bool:
        return self.listing.names_sponsors and bool(self.candidate.sponsors)

    @property
    def is_earmark(self) -> bool:
        return self.score >= THRESHOLD and self.repeats is None


def score_candidates(
    document: Document, listings: Sequence[Listing], model: Linear
) -> list[Scored]:
    rows = []
    for listing in listings:
        scores = model.probabilities(matrix(listing_features(listing))).tolist()
        for candidate, score in zip(listing.candidates, scores, strict=True):
            rows.append(row := Scored(listing, candidate, score * could_be_earmark(candidate)))
            if row.is_declared:
                row.score = 1.0
    disclosure = _disclosure_tables(document, listings)
    _mark_repeats(rows, disclosure or {x.line for x in listings if x.names_sponsors})
    if document.stage == "committee" and disclosure:
        for row in rows:
            if not row.listing.names_sponsors and row.repeats is None:
                row.is_overruled = row.is_earmark
                row.score *= UNDECLARED
    return rows


def _disclosure_tables(document: Document, listings: Sequence[Listing]) -> set[int]:
    """The first lines of the tables in which a chamber's rules make it name every earmark."""
    found, is_inside = set(), False
    for listing in listings:
        if listing.names_sponsors and not is_inside:
            above = " ".join(document.lines[max(0, listing.line - PREAMBLE_LINES) : listing.line])
            is_inside = bool(_DISCLOSURE.search(single_spaced(above)))
        if is_inside := is_inside and listing.names_sponsors:
            found.add(listing.line)
    return found


def _mark_repeats(rows: Sequence[Scored], official: set[int]) -> None:
    """A row repeats one of an `official` table that has its amount and nearly its words, or an
    identical one of any other list."""
    identical: dict[tuple[object, ...], Scored] = {}
    by_amount: dict[int | None, list[tuple[set[str], Scored]]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.listing.line not in official):
        c, is_official = row.candidate, row.listing.line in official
        if row.score < THRESHOLD and c.amount not in by_amount:
            continue
        words = re.findall(r"\w+", c.text.lower())
        if not is_official and (twin := _most_alike(set(words), by_amount.get(c.amount, []))):
            row.repeats, row.score = twin.candidate.line, twin.score
        elif row.score >= THRESHOLD:
            first = identical.setdefault((c.amount, c.sponsors, c.account, "".join(words)), row)
            if first.listing is not row.listing:
                row.repeats = first.candidate.line
            elif is_official:
                by_amount[c.amount].append((set(words), row))


def _most_alike(words: set[str], rivals: Sequence[tuple[set[str], Scored]]) -> Scored | None:
    best, most = None, (LEAST_OVERLAP, 0)
    for others, row in rivals[:MAX_RIVALS]:
        shared = len(words & others)
        overlap = shared / max(3, min(len(words), len(others))), shared
        if overlap > most:
            best, most = row, overlap
    return best
