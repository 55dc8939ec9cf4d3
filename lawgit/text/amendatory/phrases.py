"""The grammar of an edit's parts: where, next to what, and with which new matter.

locations := ("in" references)*
position  := "at the end" | "at the beginning" | ("before" | "after") anchor
anchor    := references | (quotation | mark) qualifier*
qualifier := "each place it appears" | "the second place" | "at the end" | "after" anchor | …
matter    := "the following:"? quotation | "a" mark
"""

import re
from typing import Literal, NamedTuple

from lawgit.text.amendatory.cursor import ORDINAL, ORDINALS, Cursor, ordinals
from lawgit.text.amendatory.references import UNIT, references
from lawgit.text.editing.instructions import HERE, Anchor, Target, each_within

_MARKS = {
    "period": ".",
    "comma": ",",
    "semicolon": ";",
    "semi-colon": ";",
    "colon": ":",
    "dash": "—",
    "em dash": "—",
    "closing parenthesis": ")",
    "close parenthesis": ")",
}
_MARK = f"({'|'.join(_MARKS)})"
_APPEARS = (
    r"(?: (?:in which|where|that))?"
    r"(?: (?:it|they|(?:such|that|the|this|those|either|each)(?: \w+){1,2}?))? (?:appears?|occurs?)"
)
_EVERY_PLACE = (
    r",? ?(?:in )?(?:(?:each|every|both|all)(?: of the)?(?: \w+)?? (?:place|time|instance)s?"
    rf"|wherever|everywhere|the (?:two|three|four) places)(?:{_APPEARS})?"
)
_NTH_PLACE = (
    rf",? ?(?:in |at )?the ({ORDINALS}) (?:place|time|instance)s?(?:{_APPEARS})?"
    rf"|,? ?where it ({ORDINAL}) appears"
)
_EDGE = r"(?:at|to|on|after and below) (?:the )?(?:(end)|beginning)(?: thereof)?"
_FOLLOWING = (
    r"(?:the (?:words?|phrase|term) )?,? ?"
    r"(?:(?:(?:of )?(?:the )?following|as follows|(?:a|the) new)"
    r"(?:(?! (?:by|after|before|at the end) )[^“:]){0,90}?)?[:,—]? ?(?=“)"
)
Side = Literal["before", "after", "start", "end"]


class Found(NamedTuple):
    """An anchor, with the places in which to look for it."""

    anchor: Anchor
    targets: tuple[Target, ...] = HERE


def locations(cursor: Cursor) -> tuple[Target, ...]:
    """Places such as "in subsection (a), in the first sentence", each within the one before."""
    found: tuple[Target, ...] = ()
    while more := cursor.after(r",? ?(?:by )?(?:with)?in(?: each of| both)?", references):
        found = each_within(more, found)
    return found


def closing_locations(cursor: Cursor) -> tuple[Target, ...]:
    """Places named last, as opposed to those that open the next edit."""
    found = () if cursor.rest.startswith(",") else locations(cursor)
    while found and (more := cursor.after(r",? and(?= in )|,(?= in )", _further_locations)):
        found += more
    return found


def _further_locations(cursor: Cursor) -> tuple[Target, ...]:
    found = locations(cursor)
    return () if re.match(r",? ?(?:by |strik|insert|add)", cursor.rest) else found


def matter(cursor: Cursor) -> str | None:
    if mark := cursor.take(rf"(?:an?|the following:? an?) {_MARK}"):
        more = cursor.after(r"and(?: the following:?)?|followed by", Cursor.quotation)
        return _MARKS[mark[1].lower()] + (f" {more}" if more else "")
    return cursor.after(_FOLLOWING, Cursor.quotation)


def position(cursor: Cursor) -> tuple[Side, Found] | None:
    if edge := cursor.take(f",? ?{_EDGE}"):
        targets = tuple(cursor.after("of", references) or HERE)
        if inner := cursor.attempt(position):  # "At the end, before the period".
            return inner[0], Found(inner[1].anchor._replace(edge="end"), targets)
        return "end" if edge[1] else "start", Found(Anchor(), targets)
    if cursor.take(r"before the first word(?: of the text)?"):
        return "start", Found(Anchor())
    side = cursor.take(
        r",? ?(?:immediately |directly )?(?:(before|preceding)|after(?: and below)?|following)"
    )
    found = anchor(cursor) if side else None
    if found and found.anchor.words and (other := cursor.after("and before", words)):
        found = found._replace(anchor=found.anchor._replace(before=other.anchor))
    return ("before" if side[1] else "after", found) if side and found else None


def anchor(cursor: Cursor) -> Found | None:
    if found := cursor.attempt(words):
        return found
    targets = references(cursor)
    places = cursor.attempt(closing_locations) or HERE
    return Found(Anchor(), each_within(targets, places)) if targets else None


def words(cursor: Cursor) -> Found | None:
    if cursor.take("(?:both|all|each) (?:occurrences?|instances?) of|(?:all )?references to"):
        sought = Anchor(cursor.quotation() or "", each=True)
    elif mark := cursor.take(rf"the (?:({ORDINAL}) |(closing|ending|end|concluding) )?{_MARK}"):
        edge: Literal["", "end"] = "end" if mark[2] else ""
        sought = Anchor(_MARKS[mark[3].lower()], places=ordinals(mark[1] or ""), edge=edge)
    elif lead := cursor.take(
        rf"(?:the (?:({ORDINAL}) )?"
        r"(?:words?|phrase|term|following:|(?:instance|occurrence) of)? ?)?(?=“)"
    ):
        sought = Anchor((cursor.quotation() or "").strip(), places=ordinals(lead[1] or ""))
    else:
        return None
    return qualified(cursor, Found(sought)) if sought.words.strip() else None


def qualified(cursor: Cursor, found: Found) -> Found:
    """The anchor, narrowed by any words that follow on which occurrence is meant."""
    sought, targets = found
    while True:
        places: tuple[Target, ...] | list[Target] | None = None
        if cursor.take(_EVERY_PLACE):
            sought = sought._replace(each=True)
        elif match := cursor.take(_NTH_PLACE):
            sought = sought._replace(places=ordinals(match[1] or match[2]))
        elif match := cursor.take(rf"(?:that appears |appearing )?(?!to ){_EDGE}"):
            sought = sought._replace(edge="end" if match[1] else "start")
            places = cursor.after("of(?: each of)?", references)
            cursor.take(rf"of the (?:sentence|section|{UNIT})|of(?= and)")
        elif spared := cursor.after(r",? ?\(?(?:other than|except)(?: in)?", references):
            cursor.take(r"\)")
            sought = sought._replace(excepting=tuple(spared))
        elif beside := cursor.after(r"(?:immediately )?(?:after|following|that follows)", words):
            sought, places = sought._replace(after=beside.anchor), beside.targets
        elif beside := cursor.after(r"(?:immediately )?(?:before|preceding)", words):
            sought, places = sought._replace(before=beside.anchor), beside.targets
        elif not (places := cursor.after(r"(?:where|as) it appears|appearing|", closing_locations)):
            return Found(sought, targets)
        targets = each_within(targets, places or HERE)
