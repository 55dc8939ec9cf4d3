"""Attributions added up by author, and by groups of authors that the user names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lawgit.authorship.attribution import Attribution
from lawgit.authorship.model import AuthorModel
from lawgit.rows import Rows


@dataclass(frozen=True)
class AuthorTally:
    """`kind` is "author" or "group".

    `attributed` counts answers, `likeliest` abstentions too, and `expected` adds up probabilities.
    """

    name: str
    kind: str
    attributed: int
    likeliest: int
    expected: float


def tally_authors(
    model: AuthorModel,
    attributions: Rows[Attribution],
    groups: Mapping[str, Iterable[str]] | None = None,
) -> Rows[AuthorTally]:
    """Totals by author and group. Only whole opinions count, or parts would count twice."""
    wholes = [row for row in attributions if row.section is None]

    def tally(name: str, kind: str, members: set[str]) -> AuthorTally:
        likeliest = [row for row in wholes if row.author in members]
        expected = sum(row.probabilities.get(member, 0) for row in wholes for member in members)
        answers = sum(not row.abstained for row in likeliest)
        return AuthorTally(name, kind, answers, len(likeliest), round(expected, 2))

    rows = [tally(name, "author", {name}) for name in model.authors]
    rows.sort(key=lambda row: -row.expected)
    rows += [
        tally(name, "group", set(map(model.author, members)))
        for name, members in (groups or {}).items()
    ]
    basis = f"abstained on {sum(row.abstained for row in wholes):,} of {len(wholes):,} opinions"
    return Rows(AuthorTally, rows, [basis, *attributions.warnings], attributions.partial)
