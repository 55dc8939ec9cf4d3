"""Telling a short bill that travelled from a text that fills in the same form for someone else.

Coin bills, land conveyances and post office namings are alike but for a name, which their sections'
headings seldom give. The bill's title does: "Elm Bay", in the Elm Bay Commemorative Coin Act.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from lawgit.model.sections import Level, Outline
from lawgit.names.targets import BillTarget
from lawgit.store.bill_sections import Place, real_sections
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.hashing import Codes
from lawgit.trajectory.judge import NEW
from lawgit.trajectory.occurrences import Occurrence, Occurrences
from lawgit.trajectory.wording import FORMULA, content_words, encode

SHORT_BILL = 30  # Sections. A longer bill, or one in titles, has more subjects than it names.
MENTIONS = 2  # A bill that gives a name less often is not about it.
NAMES_KEPT = 1 / 3  # A text with no greater share of a bill's names is about something else.
QUOTED_NAME_KEPT = 0.85  # So is one with less of the words of a name that the bill confers.

_CAPITALISED = re.compile(r"(?<=[\w,] )“?(?:[A-Z][\w’.-]*,?(?: (?:of|the|and|for|to|in))* ?)+")
_DEFINITION = re.compile(r"” means |\(referred to in ")
_QUOTED_NAME = re.compile(r"\bas the [“\"]([^”\"]+)")

_Pair = tuple[int, int]  # Of content words in a row.


def demote_other_names(
    bill_texts: BillTexts, target: BillTarget, places: list[Place], occurrences: Occurrences
) -> None:
    """Make near misses of a short bill's matches in each version that lacks its proper names."""
    title = target.bill.title
    if not title or target.version.sections > SHORT_BILL:
        return
    matched = defaultdict(list)
    for text, found in occurrences.items():
        for index, seen in enumerate(found):
            if seen.verdict.match != NEW and seen.bill.name != target.bill.name:
                matched[seen.place.tree].append((text, index, seen))
    if not matched:
        return
    names = _names(title, target.outline or bill_texts.repo.bill_outline(target.version))
    quoted = set(content_words(encode(" ".join(_QUOTED_NAME.findall(title)))).tolist())
    for group in matched.values() if names else ():
        texts = {text for text, *_ in group}
        first, *others = (place for place in places if place.text in texts)
        is_minor = not others and 2 * first.words < target.version.counts.words
        if is_minor and not names & _pairs_of(bill_texts, first):
            continue  # One section on another subject may well have gone on alone.
        there = _pairs_around(bill_texts, [seen for *_, seen in group])
        quoted_there = quoted & {word for pair in there for word in pair}
        lacks_names = len(names & there) <= NAMES_KEPT * len(names)
        if lacks_names or len(quoted_there) < QUOTED_NAME_KEPT * len(quoted):
            for text, index, seen in group:
                occurrences[text][index] = seen._replace(verdict=seen.verdict._replace(match=NEW))


def _names(title: str, outline: Outline) -> set[_Pair]:
    """The pairs of words in a bill's title that its text has in proper names, other than Acts'."""
    if any(isinstance(item, Level) for item in outline):
        return set()
    lines = (line.text for named in real_sections(outline) for line in named.section.provisions)
    mentions: Counter[_Pair] = Counter()
    for line in lines:
        weight = MENTIONS if _DEFINITION.search(line) else 1  # It then goes by a shorter name.
        for name in _CAPITALISED.findall(line.replace(title, "Act")):
            if "cited as" not in line and not re.search(r"\bAct\b", name):
                mentions.update(dict.fromkeys(_pairs(encode(name)), weight))
    names = _pairs(encode(title)) & mentions.keys()
    return names if any(mentions[pair] >= MENTIONS for pair in names) else set()


def _pairs_around(bill_texts: BillTexts, found: list[Occurrence]) -> set[_Pair]:
    """The pairs of words in some sections of a version, in those next to them, and in its title."""
    positions = {seen.place.position + step for seen in found for step in (-1, 0, 1)}
    pairs = _pairs(encode(found[0].bill.title))
    for place in bill_texts.places(found[0].place.tree):
        if place.position in positions:
            pairs |= _pairs_of(bill_texts, place)
    return pairs


def _pairs_of(bill_texts: BillTexts, place: Place) -> set[_Pair]:
    return _pairs(bill_texts.passage(place.text).codes) | _pairs(encode(place.heading))


def _pairs(codes: Codes) -> set[_Pair]:
    return set(pairwise(content_words(codes & ~FORMULA).tolist()))
