"""A score for each candidate, given what its document declares and what it repeats."""

from collections.abc import Iterator, Sequence

from lawgit.earmarks.candidates import Listing
from lawgit.earmarks.declarations import declares_none, disclosure_tables
from lawgit.earmarks.documents import Document
from lawgit.earmarks.features import could_be_earmark, listing_features
from lawgit.earmarks.linear import Linear, matrix
from lawgit.earmarks.repeats import mark_repeats
from lawgit.earmarks.rules import rule_listings
from lawgit.earmarks.scored import Scored

UNDECLARED = 0.1  # Scales the score of a row that a committee's own list leaves out.


def score_candidates(
    document: Document, listings: Sequence[Listing], model: Linear
) -> list[Scored]:
    """The rows of the `listings`, and the increases and sums in prose, in the document's order."""
    by_rule = [
        Scored(listing, candidate, candidate.rule_score)
        for listing in rule_listings(document)
        for candidate in listing.candidates
    ]
    increases = {row.candidate.line for row in by_rule if row.basis == "increase"}
    rows = [row for row in _modelled(listings, model) if row.candidate.line not in increases]
    rows = sorted(rows + by_rule, key=lambda row: row.candidate.line)
    disclosure = disclosure_tables(document, listings)
    with_sponsors = {listing.line for listing in listings if listing.names_sponsors}
    mark_repeats(rows, disclosure or with_sponsors)
    has_none = not with_sponsors and declares_none(document)
    for row in rows:
        # A conference's table need list only what neither chamber had passed.
        is_covered = document.stage == "committee" or row.basis != "model"
        is_left_out = has_none or (disclosure and is_covered)
        if is_left_out and not row.listing.names_sponsors and row.repeats is None:
            row.is_overruled = row.is_earmark
            row.score *= UNDECLARED
    return rows


def _modelled(listings: Sequence[Listing], model: Linear) -> Iterator[Scored]:
    for listing in listings:
        scores = model.probabilities(matrix(listing_features(listing))).tolist()
        for candidate, score in zip(listing.candidates, scores, strict=True):
            row = Scored(listing, candidate, score * could_be_earmark(candidate))
            if row.basis == "declared":
                row.score = 1.0
            yield row
