"""From a member's name, as a user types it, to the one sponsor who is meant."""

import re
from difflib import get_close_matches

from lawgit.errors import UnknownName
from lawgit.model.states import STATES
from lawgit.model.typography import single_spaced
from lawgit.names.sponsors import PARTIES, Person, Words, given_names, name_words
from lawgit.rows import Notice, listed

_CHAMBERS = {
    "house": "house rep representative congressman congresswoman del delegate".split(),
    "senate": "senate sen senator".split(),
}
_IDLE_WORDS = "the hon honorable mr mrs ms miss dr of from".split()
_BIOGUIDE_ID = re.compile(r"(?i)[a-z]\d{6}")
_PARTY = re.compile(r"(?i)(?:(?<=[(\[])|(?<= )(?=\w-))([DRIL])(?=[-–)\]])")  # As in "(R-IL)".
_NAMESAKES_LISTED = 60


def find_person(typed: str, people: list[Person]) -> Person:
    """The one person whom a name fits. An error lists namesakes, or those who nearly fit."""
    typed = single_spaced(typed)
    if _BIOGUIDE_ID.fullmatch(typed):
        return _by_id(typed.upper(), people)
    party = _PARTY.search(typed)
    words = tuple(word for word in name_words(_PARTY.sub("", typed)) if word not in _IDLE_WORDS)
    if not words:
        raise UnknownName("give a member's name, like Hultgren or 'Smith of Texas'.")
    named = [person for person in people if _surnames(person) & set(words)]
    in_party = [p for p in named if not party or p.party in (None, PARTIES[party[1].upper()])]
    without_initials = (words[0], *(w for w in words[1:] if len(w) > 1 or w.isdigit()))
    fitting = (
        [person for person in people if _is_printed_as(person, typed)]
        or [person for person in in_party if _fits(person, words)]
        or [person for person in in_party if _fits(person, without_initials)]
    )
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise UnknownName(
            f"{typed} could be {len(fitting)} members: {_names(fitting)}. "
            "Add a first name, a state or --congress."
        )
    if near := named or [p for p in people if _fits(p, words)] or _spelled_alike(words, people):
        raise UnknownName(
            f"no sponsor of a bill held is named {typed}. Try one of: {_names(near)}."
        )
    raise UnknownName(
        f"no sponsor of a bill held is named {typed}. Get bills with `lawgit fetch --congress N`."
    )


def perhaps_the_same(person: Person, people: list[Person]) -> list[Notice]:
    """A warning of those whom only a surname links to a person, who were not taken for them."""
    others = [
        other
        for other in people
        if other is not person
        and not (other.latest.given and person.latest.given)
        and not (other.id and person.id)
        and other.latest.surname[-1:] == person.latest.surname[-1:]
        and (other.state == person.state or None in (other.state, person.state))
    ]
    if not others:
        return []
    text = (
        f"the bills of {_names(others)} are left out, though it may be the same member. "
        "The list from `lawgit fetch members` can tell."
    )
    return [Notice(text, "name")]


def _by_id(bioguide_id: str, people: list[Person]) -> Person:
    for person in people:
        if person.id == bioguide_id:
            return person
    if any(person.id for person in people):
        raise UnknownName(f"no sponsor of a bill held has the id {bioguide_id}. Try the name.")
    raise UnknownName(
        f"{bioguide_id} is a Bioguide id, which needs the list of members. "
        "Get it with `lawgit fetch members`."
    )


def _is_printed_as(person: Person, typed: str) -> bool:
    """Whether it is a name with its seat, just as lawgit prints it."""
    words = name_words(typed)
    return typed.endswith("]") and any(name_words(s.printed) == words for s in person.sponsors)


def _surnames(person: Person) -> set[str]:
    """Each word of a surname, and all of them run together."""
    return {word for s in person.sponsors for word in (*s.surname, "".join(s.surname))}


def _fits(person: Person, words: Words) -> bool:
    """Whether every word is a part of the person's name, title, seat or party."""
    given = {word for sponsor in person.sponsors for word in sponsor.given}
    given.update(word for term in person.terms for word in given_names(term))
    seat = f"{person.state or ''} {STATES.get(person.state or '', '')} {person.party or ''}"
    known = _surnames(person) | given | set(name_words(seat))
    for sponsor in person.sponsors:
        known.update(_CHAMBERS[sponsor.chamber], name_words(sponsor.district))
    is_shortened = (
        word.upper() not in STATES and any(name.startswith(word) for name in given)
        for word in words
        if word not in known
    )
    return all(is_shortened) and not _names_another_state(person, words)


def _names_another_state(person: Person, words: Words) -> bool:
    """Virginia is no name for West Virginia, though its one word fits."""
    state = set(name_words(STATES.get(person.state or "", "")))
    return state == {"west", "virginia"} and state & set(words) == {"virginia"}


def _spelled_alike(words: Words, people: list[Person]) -> list[Person]:
    surnames = {surname for person in people for surname in _surnames(person)}
    close = {match for word in words for match in get_close_matches(word, surnames, cutoff=0.8)}
    return [person for person in people if _surnames(person) & close]


def _names(people: list[Person]) -> str:
    """A surname alone is given with its chamber and Congress, which are all that is known."""
    names = (
        s.printed if s.given else f"{s.printed} ({s.chamber.title()}, Congress {s.congress})"
        for s in (person.latest for person in people)
    )
    return listed(sorted(names), _NAMESAKES_LISTED, "; ")
