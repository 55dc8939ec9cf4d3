"""A score for each candidate, given what its document declares and what it repeats."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lawgit.earmarks.candidates import Candidate, Listing
from lawgit.earmarks.documents import Document
from lawgit.earmarks.features import could_be_earmark, listing_features
from lawgit.earmarks.linear import Linear, matrix

THRESHOLD = 0.5
UNDECLARED = 0.1  # Scales the score of a row that a committee's own list leaves out.
LEAST_OVERLAP = 0.7  # Of the shorter text's words, for two rows to be one project.
MAX_RIVALS = 400

_DISCLOSURE = re.compile(r"(?i)congressionally directed spending|community project funding|earmark")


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
    _mark_repeats(rows)
    if document.stage == "committee" and any(_is_disclosure(document, x) for x in listings):
        for row in rows:
            if not row.is_declared and not row.listing.names_sponsors and row.repeats is None:
                row.is_overruled = row.is_earmark
                row.score *= UNDECLARED
    return rows


def _is_disclosure(document: Document, listing: Listing) -> bool:
    """The table in which a committee must name every earmark of its bill, by its chamber's rules."""
    if not listing.names_sponsors:
        return False
    above = " ".join(document.lines[max(0, listing.line - 40) : listing.line])
    return bool(_DISCLOSURE.search(" ".join(above.split())))


def _mark_repeats(rows: Sequence[Scored]) -> None:
    """A row repeats one of another list that has its amount, and its words or nearly."""
    exact: dict[tuple[object, ...], Scored] = {}
    declared: dict[int | None, list[tuple[set[str], Scored]]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: not row.is_declared):
        candidate = row.candidate
        if row.score < THRESHOLD and candidate.amount not in declared:
            continue
        words = re.findall(r"\w+", candidate.text.lower())
        if not row.is_declared and (
            twin := _most_alike(set(words), declared.get(candidate.amount, []))
        ):
            row.repeats, row.score = twin.candidate.line, twin.score
        elif row.score >= THRESHOLD:
            first = exact.setdefault(
                (candidate.amount, candidate.sponsors, candidate.account, *words), row
            )
            if first.listing is not row.listing:
                row.repeats = first.candidate.line
            elif row.is_declared:
                declared[candidate.amount].append((set(words), row))


def _most_alike(words: set[str], rivals: Sequence[tuple[set[str], Scored]]) -> Scored | None:
    best, most = None, (LEAST_OVERLAP, 0)
    for others, row in rivals[:MAX_RIVALS]:
        shared = len(words & others)
        overlap = shared / max(3, min(len(words), len(others))), shared
        if overlap > most:
            best, most = row, overlap
    return best
