"""What the classifier sees of a candidate: places, sponsors, words, its shape, and its list."""

import math
import re
from collections.abc import Iterator

from lawgit.earmarks.candidates import Candidate, Listing
from lawgit.earmarks.linear import Features
from lawgit.earmarks.places import named_places, named_states, state_code
from lawgit.model.states import STATES

MAX_TEXT = 600
LEAST_AMOUNT = 10
LAYOUT = "layout:"  # Marks what differs between eras. Training hides it half of the time.

# The paper's four families of features, then lawgit's two.
FAMILIES = ("places", "sponsors", "words", "shape", "amount", "list")

_PLACE_FEATURES = ("state", "city", "county", "placed")
_WORD = re.compile(r"[a-z]{2,}")
_STATE_WORDS = set(_WORD.findall(" ".join([*STATES, *STATES.values()]).lower())) - {
    "in",
    "of",
    "or",
}
# Rows of a project list that pay for running it, or for no project in particular.
_OVERHEAD = re.compile(
    r"(?i)(?:(?:acquisition|program|project|general) (?:management|supervision|administration)"
    r"|administration|administrative (?:expenses|costs)|oversight|emergenc(?:y|ies)|hardships?"
    r"|inholdings|exchanges|planning|design|unallocated|undistributed|other|miscellaneous"
    r"|maintenance|capital improvements?|equipment replacement|stateside(?: grants)?|and|[ ,/&])+"
)


def could_be_earmark(candidate: Candidate) -> bool:
    """Cuts, overheads and a state's share by formula are none, whatever their list."""
    is_generic = _OVERHEAD.fullmatch(candidate.description[:100]) or state_code(
        candidate.description
    )
    return (candidate.amount or 0) >= LEAST_AMOUNT and not (is_generic and not candidate.recipient)


def family_of(feature: str) -> str:
    if feature in _PLACE_FEATURES:
        return "places"
    if feature == LAYOUT + "sponsor":
        return "sponsors"
    if feature.startswith("word:"):
        return "words"
    if feature.startswith(("digits:", "large")):
        return "amount"
    return "list" if feature.startswith(("list:", LAYOUT)) else "shape"


def listing_features(listing: Listing) -> Iterator[Features]:
    rows = [_own_features(candidate) for candidate in listing.candidates]
    # One row is little evidence of what its list is like.
    size = len(rows) + 2
    context = {
        f"list:{name}": 3 * sum(row.get(name, 0) for row in rows) / size
        for name in (*_PLACE_FEATURES, "large")
    }
    context["list:length"] = min(math.log(size), 4) / 4
    context[LAYOUT + listing.kind] = 1
    context[LAYOUT + "columns"] = listing.figure_columns > 1
    context |= _bag(LAYOUT + "lead:", set(_WORD.findall(listing.lead.lower())), 0.5)
    return (row | context for row in rows)


def _bag(prefix: str, words: set[str], weight: float) -> dict[str, float]:
    return dict.fromkeys(
        [prefix + word for word in sorted(words)], weight / math.sqrt(len(words) or 1)
    )


def _own_features(candidate: Candidate) -> dict[str, float]:
    text = candidate.text[:MAX_TEXT]
    places = [place for place in named_places(text) if place.is_sure]
    has_state = bool(named_states(text))
    place_words = {word for place in places for word in place.name.split()} - {"county"}
    tokens = text.split() or [""]
    numbers = sum(token[:1].isdigit() for token in tokens)
    words = sum(token.isalpha() for token in tokens)
    amount = abs(candidate.amount or 0)
    return {
        "state": has_state,
        "city": any(not place.is_county for place in places),
        "county": any(place.is_county for place in places),
        "placed": has_state or any(place.is_cued for place in places),
        LAYOUT + "sponsor": bool(candidate.sponsors),
        "tokens": math.log(len(tokens)) / 3,
        "numbers": math.log1p(numbers) / 3,
        "share of numbers": numbers / len(tokens),
        "words": math.log1p(words) / 3,
        "share of words": words / len(tokens),
        "share of dots": text.count(".") / (len(text) or 1),
        "share of capitals": sum(map(str.isupper, text)) / (len(text) or 1),
        f"digits:{len(str(amount))}": 1,
        "large": amount >= 20_000_000,
        **_bag("word:", set(_WORD.findall(text.lower())) - _STATE_WORDS - place_words, 2),
    }
