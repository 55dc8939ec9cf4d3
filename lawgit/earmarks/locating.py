"""The state that a project is in, by all that its row says."""

import re
from collections.abc import Collection, Sequence

from lawgit.earmarks.places import Place, named_places, stated_states
from lawgit.model.states import STATES

METROPOLIS = 40  # ZIP codes. Its bare name means such a city, though villages share it.
DOMINANCE = 10  # How many times more ZIP codes it must have than any of them.

# Not every state has each kind of local government.
_STATES_WITH = {
    "borough": {"AK", "CT", "NJ", "PA"},
    "township": {
        *("IL", "IN", "IA", "KS", "MI", "MN", "MO", "NE", "NJ", "ND", "OH", "PA", "SD"),
        *("AR", "ME", "NC", "UT"),
    },
}
_KIND = r"(?i)\b(city|town|village|borough|township) of {0}\b|\b{0} (village|borough|township)\b"
_LOCAL_BODY = (
    r"(?i)(?:^|; |the ){0} (?:police department|housing authority|public schools|school district"
    r"|(?:water|sewer|fire|sanitary|public service) district|regional airport)"
)
_NAMED_FOR = r"(?i)\b{0} (?:college|avenue|street|road|boulevard)\b"
_NO_PLACES = {"army", "carolina", "north county", "pueblo"}


def locate(
    fields: tuple[str, str, str], sponsor_states: Collection[str] = ()
) -> tuple[str | None, str | None]:
    """A project's state, and its basis: "stated", the "sponsor"'s, or that of a "place" named.

    `fields` are its description, recipient and location. A project in several states has none.
    """
    if states := stated_states(*fields):
        return (states[0], "stated") if len(states) == 1 else (None, None)
    text = "; ".join(fields)
    places = [place for place in named_places(text) if place.name not in _NO_PLACES]
    meant = [place for place in places if place.is_meant] or _local_bodies(places, text)
    sure = [place for place in meant if place.is_cued] or meant
    shared = set(STATES).intersection(*(place.zip_codes for place in sure))
    if sponsor_states:
        likely = shared & set(sponsor_states)
        if not likely and len(set(sponsor_states)) == 1:
            return next(iter(sponsor_states)), "sponsor"
    else:
        likely = _narrowed(shared, sure, places, text) if sure else set()
    return (likely.pop(), "place" if sure else "sponsor") if len(likely) == 1 else (None, None)


def _local_bodies(places: Sequence[Place], text: str) -> list[Place]:
    """The small towns that a body's name gives away, as in "Orono Water District"."""
    return [place for place in places if re.search(_LOCAL_BODY.format(re.escape(place.name)), text)]


def _narrowed(
    states: set[str], sure: Sequence[Place], named: Sequence[Place], text: str
) -> set[str]:
    """Those of the states that have the places, which the rest of the row agrees with."""
    kinds = {
        (title[1] or title[2]).lower()
        for place in sure
        if (title := re.search(_KIND.format(re.escape(place.name)), text))
    }
    for kind in kinds & set(_STATES_WITH):
        states = states & _STATES_WITH[kind] or states
    if len(states) > 1:
        states = {s for s in states if _lie_together(sure, named, s)} or states
    if len(states) > 1:
        states = {s for s in states if _is_hinted(s, text)} or states
    # Any small town calls itself "City of Dayton"; only a large one goes by its name alone.
    if len(states) > 1 and not kinds and not _is_namesake(sure, text):
        states = states & {_metropolis(place) for place in sure}
    return states


def _lie_together(sure: Sequence[Place], named: Sequence[Place], state: str) -> bool:
    """Whether in this state one of the places lies in another, as a town does in its county."""
    return any(
        set(place.zip_codes[state]) & set(other.zip_codes.get(state, ()))
        for place in sure
        for other in named
        if place.name not in other.name and other.name not in place.name
    )


def _is_hinted(state: str, text: str) -> bool:
    """Whether the row has the state's name or code in passing: "Ohio Valley", "NCDOT"."""
    return bool(
        re.search(rf"\b(?:{STATES[state]}(?! (?:Ave|St|R[do]|Co))|{state}(?:DOT)?\b)", text)
    )


def _is_namesake(sure: Sequence[Place], text: str) -> bool:
    """Colleges and streets are named for the same people as cities."""
    return any(re.search(_NAMED_FOR.format(re.escape(place.name)), text) for place in sure)


def _metropolis(place: Place) -> str | None:
    *others, (size, state) = sorted((len(z), state) for state, z in place.zip_codes.items())
    is_dominant = all(size >= DOMINANCE * other for other, _ in others)
    return state if size >= METROPOLIS and is_dominant and not place.is_county else None
