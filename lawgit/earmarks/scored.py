"""A candidate with its score."""

from dataclasses import dataclass

from lawgit.earmarks.candidates import Candidate, Listing

THRESHOLD = 0.5


@dataclass
class Scored:
    """`repeats` is the line of the row that the same project is reported at."""

    listing: Listing
    candidate: Candidate
    score: float
    repeats: int | None = None
    is_overruled: bool = False

    @property
    def basis(self) -> str:
        """What the score rests on: "declared", "model", "increase" or "sentence"."""
        is_declared = self.listing.names_sponsors and self.candidate.sponsors
        return "declared" if is_declared else self.listing.basis

    @property
    def is_earmark(self) -> bool:
        return self.score >= THRESHOLD and self.repeats is None
