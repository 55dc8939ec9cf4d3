"""The states, cities and counties that a text names."""

import re
from collections import defaultdict
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from lawgit.model.states import STATES

LARGE_CITY = 8  # ZIP codes. Smaller places need a cue, since most words are some town's name.

_CODES = {name.lower(): code for code, name in STATES.items()} | {"d.c": "DC", "hawai'i": "HI"}
_CODE, _NAME = "|".join(STATES), "|".join([*STATES.values(), r"D\.C", "Hawai'i"])
_STATE = re.compile(rf"\b(?=[A-Z])(?:(?P<name>{_NAME})|(?P<code>{_CODE}))\b(?![&']\w\w|&)")
_NAMESAKE = re.compile(
    r" (?:County|Parish|Township|Ave|Street|St\b|Road|Blvd|Boulevard|River|City|Heights|Park\b"
    r"|Counties|Parkway|Valley|Creek|Beach|and [A-Z]\w+ (?:College|University))"
)
_CAPITALISED = re.compile(r"[A-Z][\w'.]*(?:[ -][A-Z][\w'.]*){0,11}")
_NUMERAL = re.compile(r"(?i:title|phase|part|region|stage) VI\b")
_CUE = re.compile(r"(?i)\b(?:(?:city|town|village|borough|township|county|port) of|in) $")
_NONE, _HINT, _TITLE, _ADDRESS = range(4)
_COMMON_WORDS = {"mobile", "independence", "reading", "enterprise", "mission", "surprise"}
_SHORT_FORMS = {"st": "saint", "ft": "fort", "mt": "mount"}


class Place(NamedTuple):
    """A city or county. `zip_codes` has those of each state that has one of this name."""

    name: str
    zip_codes: dict[str, list[str]]
    is_cued: bool
    opens_a_name: bool = False  # It follows "in", and other capitalised words follow it.

    @property
    def is_county(self) -> bool:
        return self.name.endswith((" county", " parish"))

    @property
    def is_sure(self) -> bool:
        """Whether the words are meant as a place."""
        is_large = max(map(len, self.zip_codes.values())) >= LARGE_CITY
        return self.is_cued or (is_large and self.name not in _COMMON_WORDS)

    @property
    def is_meant(self) -> bool:
        """Stricter than `is_sure`: "in Public Law" does not name Public, Kentucky."""
        return self._replace(is_cued=self.is_cued and not self.opens_a_name).is_sure


def state_code(name: str) -> str | None:
    """The postal code, for text that is only a state's name or code."""
    name = name.strip(" .")
    return name.upper() if name.upper() in STATES else _CODES.get(name.lower())


def named_states(text: str) -> list[str]:
    """The states that a text names most plainly: in an address before in a title."""
    ranked: dict[int, list[str]] = defaultdict(list)
    mentions = list(_STATE.finditer(text))
    for mention, following in zip_longest(mentions, mentions[1:]):
        if following and text[mention.end() : following.start()] in (", ", " "):
            city = gazetteer().get(mention[0].lower(), {})
            if state_code(following[0]) in city:
                continue  # Indiana, Pennsylvania.
        before = text[max(0, mention.start() - 12) : mention.start()]
        is_listed = bool(ranked[_ADDRESS]) and before.endswith(("/", "& ", "and "))
        rank = _plainness(mention[0], before, text[mention.end() : mention.end() + 40])
        ranked[_ADDRESS if is_listed and rank else rank].append(state_code(mention[0]) or "")
    return list(dict.fromkeys(ranked[_ADDRESS] or ranked[_TITLE] or ranked[_HINT]))


def _plainness(state: str, before: str, after: str) -> int:
    is_code = state in STATES
    if _NAMESAKE.match(after) or before.lower().endswith(("county of ", "george ", "fort ")):
        return _NONE
    follows_comma = before.endswith((",", ", ", "("))
    stands_alone = not re.match(r" ?[A-Z0-9]|[-–][A-Z0-9]", after)
    if follows_comma and (stands_alone or is_code):
        return _ADDRESS
    if not is_code:
        return _HINT if state == "Washington" else _TITLE
    if not before and after.startswith(("--", "—")):
        return _ADDRESS
    is_other_word = state in ("LA", "NE", "VA", "ID", "CT", "IN", "OR", "AS", "MS")
    return _NONE if is_other_word or after.startswith(("-", "–")) else _HINT


def named_places(text: str) -> list[Place]:
    places = []
    known = gazetteer()
    for run in _CAPITALISED.finditer(text):
        words = _words(run[0])
        before = text[max(0, run.start() - 14) : run.start()]
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + 4), start, -1):
                name = " ".join(words[start:end])
                if before.lower().endswith("county of ") and not start:
                    name += " county"
                if name in known and name not in _CODES:
                    is_whole = not start and end == len(words)
                    is_cued = (
                        words[end - 1] in ("county", "parish")
                        or (not start and bool(_CUE.search(before)))
                        or (is_whole and _precedes_state(text, run.end()))
                    )
                    opens_a_name = (
                        before.lower().endswith(" in ")
                        and end < len(words)
                        and words[end - 1] not in ("county", "parish")
                    )
                    places.append(Place(name, known[name], is_cued, opens_a_name))
                    start = end - 1
                    break
            start += 1
    return places


def _precedes_state(text: str, end: int) -> bool:
    return text.startswith(", ", end) and bool(_STATE.match(text, end + 2))


def stated_states(description: str, recipient: str, location: str) -> list[str]:
    if code := state_code(location):
        return [code]
    return named_states(location) or named_states(_NUMERAL.sub("", f"{description}; {recipient}"))


def _words(name: str) -> list[str]:
    words = name.lower().replace(".", "").replace("'", "").replace("-", " ").split()
    return [_SHORT_FORMS.get(word, word) for word in words]


@cache
def gazetteer() -> dict[str, dict[str, list[str]]]:
    """ZIP codes by the name of a city or county, then by state."""
    import zipcodes

    places: dict[str, dict[str, list[str]]] = {}
    for record in zipcodes.list_all():  # type: ignore[no-untyped-call]
        if record["state"] in STATES:
            for name in filter(
                None, (record["city"], record["county"], *record["acceptable_cities"])
            ):
                by_state = places.setdefault(" ".join(_words(name)), {})
                by_state.setdefault(record["state"], []).append(record["zip_code"])
    return places
