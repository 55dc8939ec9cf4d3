"""Every name that a repository knows a law by: from the laws held, the Code and the tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from lawgit.model.counts import plain_words
from lawgit.model.credits import read_origin
from lawgit.model.tables import LAW_NAMES, table_rows
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry
from lawgit.text.short_titles import (
    KNOWN_AS,
    OWN,
    PART,
    ShortTitle,
    containers,
    titles_in_notes,
)

_SMALL_WORDS = frozenset("a an and for in of on the to with".split())


class ActName(NamedTuple):
    """A `ShortTitle`, with how often it is stated and the forms that it is looked up by.

    `place` is a citation here. `initials` has a space before and after each of its spellings.
    """

    law: str
    name: str
    rank: int
    levels: str
    sections: str
    place: str
    mentions: int
    words: str
    loose: str
    initials: str


_OF_EDITION = Table("edition_short_title", ShortTitle, __name__)
_NAMES = Table("act_name", ActName, __name__, index="words")


def act_names(repo: Repository, where: str = "1", *parameters: object) -> list[ActName]:
    """The names that meet an SQL condition on their fields, best first."""
    return _NAMES.rows(repo, repo.law_state, partial(_gather, repo), where, *parameters)


def name_words(name: str) -> str:
    """A name without its case, its marks and an opening "the"."""
    return " ".join(plain_words(re.sub("['’]", "", name).replace(" & ", " and "))).removeprefix(
        "the "
    )


def loose_words(words: str) -> str:
    """A name's words in a form that is blind to their order, to plurals and to small words."""
    stems = {re.sub(r"(?<=...)(?:ies|s|y)$", "", w) for w in words.split() if w not in _SMALL_WORDS}
    return " ".join(sorted(stems))


def _gather(repo: Repository) -> Iterator[ActName]:
    titles = [
        ShortTitle(b.law, b.title, OWN) for b in repo.bills(enacted=True) if b.law and b.title
    ]
    for newest in repo.official_editions[-1:]:
        titles += _OF_EDITION.rows(repo, newest.commit, partial(_in_the_code, repo, newest))
    parts = {(title.law, title.name): title for title in titles if title.rank == PART}
    for blob in repo.references(LAW_NAMES).values():
        for law, name in table_rows(repo.read(blob)):
            titles.append(parts.get((law, name)) or ShortTitle(law, name, KNOWN_AS))
    for title, mentions in Counter(sorted(titles, key=lambda title: title.rank)).items():
        words = name_words(title.name)
        yield ActName._make(
            (*title, mentions, words, loose_words(words), f" {' '.join(_initials(words))} ")
        )


def _in_the_code(repo: Repository, edition: Edition) -> Iterator[ShortTitle]:
    titles = repo.titles_at(edition).values()
    entries = [entry for title in titles for entry in repo.entries(title)]
    stated = defaultdict(list)
    for blob, *title in repo.query("SELECT * FROM short_title ORDER BY rowid"):
        stated[blob].append(ShortTitle(*title))
    for blob_of in (attrgetter("notes"), attrgetter("blob")):
        found = (_under(e, title) for e in entries for title in stated.get(blob_of(e), ()))
        yield from filter(None, found)
    for observation in titles:
        yield from (each for each in titles_in_notes(repo.title_notes(observation)) if each.law)


def _under(entry: Entry, title: ShortTitle) -> ShortTitle | None:
    """The title, with the place that it only points to filled in from the section it is under."""
    if title.place == "credit":
        origin = read_origin(entry.credit)
        levels = ", ".join(containers(origin.levels))
        return ShortTitle(str(origin.law), title.name, title.rank, levels) if origin.law else None
    if title.place:
        return title._replace(
            place=f"{entry.id}" + ("" if title.place == "section" else " et seq.")
        )
    return title


def _initials(words: str) -> list[str]:
    """A name's initials up to "Act": with and without small words, or an opening "Federal"."""
    before, act, _ = words.rpartition(" act")
    if not act or not re.fullmatch(r"(?: (?:of |for fiscal year )?\d+)?", words[len(before) + 4 :]):
        return []
    spelled = [*before.split(), "act"]
    large = [word for word in spelled if word not in _SMALL_WORDS]
    forms = [large, spelled, large[1:] if large[0] == "federal" and len(large) > 4 else large]
    return list(dict.fromkeys("".join(word[0] for word in form) for form in forms))
