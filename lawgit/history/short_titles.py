"""Laws by their short titles, such as "Dodd-Frank"."""

import re

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.counts import plain_words
from lawgit.model.names import is_law
from lawgit.model.tables import LAW_NAMES, table_rows
from lawgit.store import derived
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.short_titles import (
    KNOWN_AS,
    OWN,
    PART,
    ShortTitle,
    titles_in_notes,
    titles_in_section,
)

_LISTED = 10
_SUGGESTED = 3
_LIKENESS = 80  # Out of 100, for a name to be suggested.


def short_titles(repo: Repository) -> list[ShortTitle]:
    """From the laws held, the newest edition and the Popular Names table; best first."""
    titles = _of_laws_held(repo)
    if official := [edition for edition in repo.editions.values() if not edition.base]:
        stored = derived.of_edition(
            repo, official[-1], "short titles", lambda: _in_the_code(repo, official[-1])
        )
        titles += map(ShortTitle._make, stored)
    parts = {(title.law, title.name) for title in titles if title.rank == PART}
    for blob in repo.references(LAW_NAMES).values():
        titles += [
            ShortTitle(law, name, PART if (law, name) in parts else KNOWN_AS)
            for law, name in table_rows(repo.read(blob))
        ]
    return sorted(titles, key=lambda title: title.rank)


def law_names(repo: Repository) -> dict[str, str]:
    """The best name of each law that has a name for the whole of it."""
    whole = [t for t in short_titles(repo) if t.rank != PART and not is_law_number(t.name)]
    return {title.law: title.name for title in reversed(whole)}


def is_law_number(name: str) -> bool:
    return bool(re.fullmatch(r"PL\d+-\d+", name))


def find_short_title(repo: Repository, typed: str) -> str:
    """The public law that has this name, for a command that needs the law's text."""
    law = match_short_title(repo, typed).law
    if not is_law(law):
        raise UnknownName(
            f"{typed!r} is the Act {law}, whose text is not held. "
            "`core`, `impact`, `graph` and `similar` show its place in the Code."
        )
    return law


def match_short_title(repo: Repository, typed: str) -> ShortTitle:
    """A whole name wins; then one that lacks only "Act" or its year; then any with these words."""
    wanted = _words(typed)
    titles = [(title, _words(title.name)) for title in short_titles(repo)] if wanted else []
    holding = [(title, words) for title, words in titles if f" {wanted} " in f" {words} "]
    for rest in ("", " act", r"(?: act)?(?: of)? \d{4}", None):
        found: dict[str, ShortTitle] = {}
        for title, words in holding:
            if rest is None or re.fullmatch(re.escape(wanted) + rest, words):
                found.setdefault(title.law, title)
        if _has_winner(list(found.values())):
            return next(iter(found.values()))
        if found:
            listed = "; ".join(map(_described, list(found.values())[:_LISTED]))
            more = f"; and {len(found) - _LISTED} more" * (len(found) > _LISTED)
            raise AmbiguousName(f"{typed!r} could be {listed}{more}.")
    raise UnknownName(f"{typed!r} names nothing held. {_suggestions(wanted, titles)}")


def _has_winner(titles: list[ShortTitle]) -> bool:
    """Of laws with one name, the one that bears it beats any that holds it as a part."""
    ranks = [max(title.rank, KNOWN_AS) for title in titles]
    return len({_words(title.name) for title in titles}) == 1 and ranks.count(ranks[0]) == 1


def _words(name: str) -> str:
    return " ".join(plain_words(re.sub("['’]", "", name))).removeprefix("the ")


def _described(title: ShortTitle) -> str:
    return f"{title.law} ({title.name})"


def _suggestions(wanted: str, titles: list[tuple[ShortTitle, str]]) -> str:
    from rapidfuzz import fuzz

    wanted = wanted[:200]
    scored = [
        (-score, len(words), title)
        for title, words in titles
        if (
            score := (fuzz.partial_ratio if len(words) > len(wanted) else fuzz.ratio)(wanted, words)
        )
        >= _LIKENESS
    ]
    alike = list(dict.fromkeys(_described(title) for *_, title in sorted(scored)))[:_SUGGESTED]
    if alike:
        return f"Did you mean {'; '.join(alike)}?"
    return "Names look like title12, 12usc1841, PL111-148 or 113hr3979."


def _of_laws_held(repo: Repository) -> list[ShortTitle]:
    laws = repo.bills(enacted=True)
    return [ShortTitle(bill.law, bill.title, OWN) for bill in laws if bill.law and bill.title]


def _in_the_code(repo: Repository, edition: Edition) -> list[ShortTitle]:
    entries = [entry for title in repo.titles_at(edition).values() for entry in repo.entries(title)]
    notes = [entry.notes for entry in entries if entry.notes]
    sections = [entry.blob for entry in entries if re.search(r"(?i)short title", entry.heading)]
    found = derived.of_blobs(repo, notes, titles_in_notes, "Finding short titles")
    found |= derived.of_blobs(repo, sections, titles_in_section, "Finding short titles")
    titles = [ShortTitle(*title) for blob in notes + sections for title in found[blob]]
    for title in repo.titles_at(edition).values():
        titles += titles_in_notes(repo.title_notes(title))
    return list(dict.fromkeys(titles))
