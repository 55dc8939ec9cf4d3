"""Whether a sum in running prose is directed to one place or body, and so is an earmark."""

import re
from collections.abc import Sequence

from lawgit.earmarks.places import Place, named_places, stated_states
from lawgit.earmarks.sentences import Mention

# The scores only rank the rules; they are not calibrated.
IN_A_RUN, ALONE, BY_NEIGHBOURS, UNDIRECTED = 0.9, 0.7, 0.7, 0.1
LEAST, MOST = 5_000, 50_000_000  # Dollars. Outside them are fees and whole programs.
NEIGHBOURS = 3  # On each side.
LEAST_DIRECTED_NEIGHBOURS = 2
MAX_TO_PLACE = 160  # Characters. Further on, a place is an aside.

_NO_GRANT = re.compile(
    r"(?i)instead of $|rescind|resciss|reduc|decreas|\bstrik|\bdelet|\binsert|authorized to be"
    r"|not (?:to )?(?:exceed|more than|include|provide)|in lieu of|request(?:ed|s)? (?:of )?$"
    r"|(?:house|senate)(?: bill| amendment| report)? (?:had )?(?:propos|includ|provid|contain)"
    r"|specifying|remaining|estimated|cost of|transfer of|any of the|^\W*(?:the )?provision"
)
_NOT_A_PROJECT = re.compile(
    r"(?i)\bas requested|budget request|official reception|\bby striking|in lieu there"
    r"|^(?:the )?fiscal year|^each\b|^be (?!used|provided|awarded|allocated)|salaries and expenses"
)
# Names in which a state is no place.
_NO_PLACE = re.compile(
    r"Alaska(?: and)? Natives?|Native Alaskans?|Native Hawaiians?|District of Columbia"
    r"|D\.C\.?|\bDC\b|Washington(?=,? (?:D|office|head|Metro))"
)
_ABROAD = re.compile(r"(?i)assistance for|republic of|Armenia|Azerbaijan|Ukraine|Russia|Caucasus")
_PROPER_NAME = re.compile(r"\b[A-Z][\w.'&-]* (?:of |for |and |the )*[A-Z]")
_MUNICIPAL = re.compile(r"(?i)\b(?:city|town|village|borough|township|port) of ")
_INSTITUTION = re.compile(
    r"\bUniversity of [A-Z]|\b[A-Z][\w.&']+ (?:University|College|Hospital|Museum|School District"
    r"|Medical Center|Police Department|Sheriff)\b(?! and Univ| (?:[A-Z]\w+ )*(?i:program|grant))"
)


def directed_scores(mentions: Sequence[Mention]) -> list[float]:
    """A score for each sum of a sentence. Projects come in runs, and not all name a place."""
    grants = [_is_grant(mention) for mention in mentions]
    directed = [
        is_grant and _is_directed(mention.description)
        for mention, is_grant in zip(mentions, grants, strict=True)
    ]
    scores = []
    for at, is_grant in enumerate(grants):
        near = sum(directed[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]) - directed[at]
        if directed[at]:
            scores.append(IN_A_RUN if near else ALONE)
        elif (
            is_grant
            and near >= LEAST_DIRECTED_NEIGHBOURS
            and _PROPER_NAME.search(mentions[at].description)
        ):
            scores.append(BY_NEIGHBOURS)
        else:
            scores.append(UNDIRECTED)
    return scores


def _is_grant(mention: Mention) -> bool:
    return (
        LEAST <= mention.amount <= MOST
        and not _NO_GRANT.search(mention.lead.rpartition("$")[2])
        and not _NOT_A_PROJECT.search(mention.description)
    )


def _is_directed(description: str) -> bool:
    text = _NO_PLACE.sub("", description[:MAX_TO_PLACE])
    if _ABROAD.search(text):
        text = text.replace("Georgia", "")
    return bool(
        stated_states(f"for {text}", "", "")
        or _INSTITUTION.search(text)
        or any(_is_home_town(place, text) for place in named_places(text))
    )


def _is_home_town(place: Place, text: str) -> bool:
    """Many a foreign country shares its name with a village, so "in" alone needs a city."""
    is_large = place._replace(is_cued=False).is_sure
    is_named_as_one = place.is_county or _MUNICIPAL.search(text)
    return place.is_cued and place.is_meant and bool(is_large or is_named_as_one)
