"""Attributions added up by author, and by groups of authors that the user names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lawgit.authorship.attribution import Attribution
from lawgit.authorship.model import AuthorModel
from lawgit.errors import InputError
from lawgit.rows import Rows, plural


@dataclass(frozen=True)
class AuthorTally:
    """`kind` is "author" or "group". `term` or `year` is set if the tally is by one.

    `attributed` counts answers, `likeliest` abstentions too, and `expected` adds up probabilities.
    All three are out of `opinions`.
    """

    name: str
    kind: str
    attributed: int
    likeliest: int
    expected: float
    opinions: int | None = None
    term: int | None = None
    year: int | None = None


def tally_authors(
    model: AuthorModel,
    attributions: Rows[Attribution],
    groups: Mapping[str, Iterable[str]] | None = None,
    *,
    by: str | None = None,
) -> Rows[AuthorTally]:
    """Totals by author and group: of all the opinions, or `by` each "term" or calendar "year".

    Only whole opinions count, or parts would count twice.
    """
    wholes = [row for row in attributions if row.section is None]
    periods = _periods(wholes, by)
    counted = [row for rows in periods.values() for row in rows]
    authors = sorted(model.authors, key=lambda name: -_expected(counted, {name}))
    members = [(name, "author", {name}) for name in authors]
    members += [(name, "group", set(map(model.author, g))) for name, g in (groups or {}).items()]
    tallies = (
        AuthorTally(
            name=name,
            kind=kind,
            attributed=sum(row.author in names and not row.abstained for row in rows),
            likeliest=sum(row.author in names for row in rows),
            expected=_expected(rows, names),
            opinions=len(rows),
            term=period if by == "term" else None,
            year=period if by == "year" else None,
        )
        for period, rows in periods.items()
        for name, kind, names in members
    )
    notes = [f"abstained on {sum(row.abstained for row in counted):,} of {len(counted):,} opinions"]
    if undated := len(wholes) - len(counted):
        notes.append(f"left out {plural(undated, 'opinion')} with no {by}")
    return Rows(AuthorTally, tallies, [*notes, *attributions.warnings], attributions.partial)


def _periods(rows: list[Attribution], by: str | None) -> dict[int | None, list[Attribution]]:
    if by is None:
        return {None: rows}
    if by not in ("term", "year"):
        raise InputError(f"{by!r} is no period. Give term or year.")
    periods: dict[int, list[Attribution]] = {}
    for row in rows:
        year = int(row.date[:4]) if row.date else None
        if period := row.term if by == "term" else year:
            periods.setdefault(period, []).append(row)
    if not periods:
        raise InputError(f"no opinion has a {by}. Give files or a column with their dates.")
    return {period: periods[period] for period in sorted(periods)}


def _expected(rows: list[Attribution], names: set[str]) -> float:
    named = (row for row in rows if row.author)
    return round(sum((row.probabilities.get(name, 0) for row in named for name in names), 0.0), 2)
