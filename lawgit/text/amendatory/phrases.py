"""The grammar of an edit's parts: where, next to what, and with which new matter.

locations := ("in" references)*
position  := "at the end" | "at the beginning" | ("before" | "after") anchor
anchor    := references | (quotation | mark) qualifier*
qualifier := "each place it appears" | "the second place" | "at the end" | "after" anchor | …
matter    := "the following:"? quotation | "a" mark
"""

import re
from typing import Literal, NamedTuple

from lawgit.model.labels import is_above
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
_MARK = f"({'|'.join(_MARKS)})s?"
_COUNTS = {"two": 2, "2": 2, "three": 3, "3": 3, "four": 4, "4": 4}
_APPEARS = (
    r"(?: (?:in which|where|that))?"
    r"(?: (?:it|they|(?:such|that|the|this|those|either|each)(?: \w+){1,2}?))? (?:appears?|occurs?)"
)
_EVERY_PLACE = (
    r",? ?(?:in )?(?:(?:each|every|both|all)(?: of the)?(?: \w+)?? (?:place|time|instance)s?"
    rf"|wherever|everywhere|the (?:two|three|four) places)(?:{_APPEARS})?"
)
_NTH_PLACE = (
    rf",? ?(?:in |at )?(?:each of )?the ({ORDINALS}) (?:place|time|instance)s?(?:{_APPEARS})?"
    rf"|,? ?where it ({ORDINAL}) appears"
)
_FIRST_PLACES = (
    rf",? ?(?:in )?the (first|last) ({'|'.join(_COUNTS)}) (?:place|time)s(?:{_APPEARS})?"
)
_EDGE = r"(?:at|to|on|after and below) (?:the )?(?:(end)|beginning)(?: thereof)?"
# The provision that is being amended, where it is named again by its kind alone.
_SAME_UNIT = rf"(?:the|each(?: such)?) (?:sentence|section|{UNIT})s?(?! ?[(\d]| heading)"
_FOLLOWING = (
    r"(?:the (?:(?:words?|phrase|term) |(?=“)))?,? ?"
    r"(?:(?:(?:of )?(?:the )?following|as follows|(?:a|the) new)"
    r"(?:(?! (?:by|after|before|at the (?:end|beginning))\b)[^“:]){0,90}?)?[:,—]* ?(?=“)"
)
Side = Literal["before", "after", "start", "end"]


class Found(NamedTuple):
    """An anchor, with the places in which to look for it."""

    anchor: Anchor
    targets: tuple[Target, ...] = HERE


def locations(cursor: Cursor) -> tuple[Target, ...]:
    """Places such as "in subsection (a), in the first sentence", each within the one before."""
    found: tuple[Target, ...] = ()
    while True:
        is_run_on = not cursor.rest.startswith(",")
        if not (more := cursor.after(r",? ?(?:by )?(?:with)?in(?: each of| both)?", _places)):
            return found
        is_outer = is_run_on and found and _lies_in(found[0], more[0])
        found = each_within(found, more) if is_outer else each_within(more, found)


def _places(cursor: Cursor) -> list[Target]:
    """With those that have an "in" of their own: "subsection (a) and in subsection (c), by …"."""
    start, places = cursor.place, references(cursor)
    if places and re.match(r"and in [^“]*?,? by ", cursor.rest) and "“" not in cursor.text[:start]:
        return places + (cursor.after("and in", _places) or [])
    return places


def _lies_in(part: Target, whole: Target) -> bool:
    """Whether the place named first is the smaller: "in the heading in subsection (a)"."""
    if not part.steps or part.section or not (whole.steps or whole.section):
        return False
    if whole.section or part.steps[-1].kind in ("preceding", "following", "heading"):
        return whole.section != "" or whole.steps[0].kind == "provision"
    inner, outer = part.steps[0], whole.steps[0]
    return outer.kind == "provision" and (
        is_above(outer.value, inner.value, 1) and outer.value not in ("(i)", "(v)", "(x)")
        if inner.kind == "provision"
        else outer.value[1].islower() and len(outer.value) == 3 and outer.value != "(i)"
    )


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
    if mark := cursor.take(rf"(?:(?:the following:? )?an? )?{_MARK}"):
        more = cursor.after(r"and(?: the following:?)?|followed by", Cursor.quotation)
        return _MARKS[mark[1].lower()] + (f" {more}" if more else "")
    if amount := cursor.take(r"\$\d{1,3}(?:,\d{3})+(?=[.;]?(?: and)?$)"):
        return amount[0].strip()
    return cursor.after(_FOLLOWING, Cursor.quotation)


def position(cursor: Cursor) -> tuple[Side, Found] | None:
    if edge := cursor.take(f",? ?{_EDGE}"):
        is_same = cursor.take(f"of {_SAME_UNIT}")
        targets = tuple(not is_same and cursor.after("of", references) or HERE)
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
    elif mark := cursor.take(
        rf"(?:the |an? )?(?:({ORDINAL}) |(closing|ending|end|concluding) )?{_MARK}"
    ):
        edge: Literal["", "end"] = "end" if mark[2] else ""
        sought = Anchor(_MARKS[mark[3].lower()], places=ordinals(mark[1] or ""), edge=edge)
    elif lead := cursor.take(
        rf"(?:the (?:({ORDINAL}) )?"
        r"(?:words?|phrase|term|following(?: \w+)?:|(?:instance|occurrence) of)? ?)?(?=“)"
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
        elif match := cursor.take(_FIRST_PLACES):
            count = _COUNTS[match[2].lower()]
            numbers = range(1, count + 1) if match[1] == "first" else range(-count, 0)
            sought = sought._replace(places=tuple(numbers))
        elif match := cursor.take(rf"(?:that appears |appearing )?(?!to ){_EDGE}"):
            sought = sought._replace(edge="end" if match[1] else "start")
            if not cursor.take(f"of {_SAME_UNIT}|of(?= and)"):
                places = cursor.after(rf"of(?: each of)?|(?=(?:{UNIT}) \()", references)
        elif cursor.take(f"in {_SAME_UNIT}"):
            continue
        elif spared := cursor.after(r",? ?\(?(?:other than|except)(?: in)?", references):
            cursor.take(r"\)")
            sought = sought._replace(excepting=tuple(spared))
        elif beside := cursor.after(r"(?:that )?(?:immediately )?(?:after|follow(?:ing|s))", words):
            sought, places = sought._replace(after=beside.anchor), beside.targets
        elif beside := cursor.after(r"(?:immediately )?(?:before|preceding)", words):
            sought, places = sought._replace(before=beside.anchor), beside.targets
        elif not (places := cursor.after(r"(?:where|as) it appears|appearing|", closing_locations)):
            return Found(sought, targets)
        targets = each_within(targets, places or HERE)
