"""The grammar of what follows "is amended".

edits    := location* edit (","? "and"? location* edit)*
location := "in" references
edit     := "by"? (strike | insert | restate | redesignate | move)
strike   := "striking" anchor ("and all that follows" ("through" anchor)?)? ("and inserting" matter)?
insert   := "inserting" (position matter | matter position)
position := "at the end" | ("before" | "after") anchor
anchor   := references | (quotation | mark) qualifier*
"""

import re
from typing import Literal, NamedTuple

from lawgit.amend.cursor import ORDINAL, ORDINALS, Cursor, ordinals
from lawgit.amend.instructions import Anchor, Edit, Target
from lawgit.amend.references import (
    LEVEL,
    MAX_LISTED,
    SECTION_NUMBER,
    SUCH,
    UNIT,
    label_list,
    references,
)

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
_FOLLOWING = r",? ?(?:(?:(?:of )?(?:the )?following|as follows|(?:a|the) new)(?:(?! (?:by|after|before|at the end) )[^“:]){0,90}?)?[:,—]? ?(?=“)"
_IN_ITS_PLACE = r"in (?:lieu|place) thereof|in (?:its|their) place|instead|therefor"
_AND_INSERTING = (
    r"(?:,? ?and (?:by )?|,? ?)(?:insert(?:ing)?|substituting|adding|replacing(?: it| them)?(?: with)?)"
    rf",?(?: (?:{_IN_ITS_PLACE}))?"
)
_STRIKING = r"(?:strik(?:ing|e)|delet(?:ing|e)|repealing|removing)(?: out)?[:,]?"
_INSERTING = r"insert(?:ing)?|add(?:ing)?"
_HERE = (Target(),)
Side = Literal["before", "after", "start", "end"]


class Found(NamedTuple):
    """An anchor, with the places in which to look for it."""

    anchor: Anchor
    targets: tuple[Target, ...] = _HERE


def locations(cursor: Cursor) -> list[Target]:
    """Places such as "in subsection (a), in the first sentence", each within the one before."""
    found: list[Target] = []
    while more := cursor.after(r",? ?(?:by )?(?:with)?in(?: each of| both)?", references):
        found = [inner.within(outer) for outer in found or _HERE for inner in more][:MAX_LISTED]
    return found


def edits(cursor: Cursor) -> list[Edit]:
    """As many edits as follow one another here. The caller checks what is left."""
    found: list[Edit] = []
    places: list[Target] = list(_HERE)
    while True:
        start = cursor.place
        cursor.take(r"[,;:—]? ?(?:and,? ?)?(?:then )?")
        spared = cursor.after("(?:except|other than) in", references) or ()
        places = [_carried(place, found) for place in locations(cursor)] or places
        parsed = cursor.attempt(_edit)
        if not parsed:
            cursor.place = start
            return found
        for edit in parsed:
            if spared:
                edit = edit._replace(anchor=edit.anchor._replace(excepting=tuple(spared)))
            if found and _refers_back(edit.targets[0]):
                targets = tuple(
                    edit.targets[0]._replace(act="").within(t) for t in results(found[-1])
                )
                found.append(edit._replace(targets=targets))
            else:
                found += [edit.within(place) for place in places]


def _refers_back(target: Target) -> bool:
    return target.act.startswith(SUCH) and not target.section and target.act != f"{SUCH}law"


def _carried(place: Target, edits_before: list[Edit]) -> Target:
    if edits_before and _refers_back(place):
        return place._replace(act="").within(results(edits_before[-1])[-1])
    return place


def results(edit: Edit) -> tuple[Target, ...]:
    """What "such paragraphs" means after an edit: its targets, by their new names and places."""
    if edit.new_names:
        return tuple(map(_renamed, edit.targets, edit.new_names))
    if edit.action == "transfer" and edit.targets[0].steps:
        home = edit.destination
        outer = home.steps if edit.side in ("start", "end") else home.steps[:-1]
        return tuple(
            home._replace(steps=(*outer, target.steps[-1]._replace(is_new=True)))
            for target in edit.targets
        )
    return edit.targets


def _renamed(target: Target, name: str) -> Target:
    if target.steps:
        last = target.steps[-1]._replace(value=name, nth=0, is_new=True)
        return target._replace(steps=(*target.steps[:-1], last))
    return target._replace(section=name) if target.section else target._replace(levels=(name,))


def _edit(cursor: Cursor) -> list[Edit]:
    position = cursor.attempt(_position)  # "After “fee” insert …", "at the end, by striking …".
    cursor.take(",? ?(?:by)?")
    if position:
        return _placed_edit(cursor, *position)
    return (
        cursor.after(_STRIKING, _strike)
        or cursor.after(_INSERTING, _insert)
        or cursor.after(r"adding(?= the following new)", _addition)
        or cursor.after(r"amend(?:ing)?|revising|(?=(?:so as )?to read)", _restate)
        or cursor.after(r"(?:re-?)?designat(?:ing|e)|renumbering|relettering", redesignate)
        or cursor.after(
            r"transferring|moving|(?:re)?aligning|adjusting|indenting|conforming", _move
        )
        or []
    )


def _placed_edit(cursor: Cursor, side: Side, found: Found) -> list[Edit]:
    if matter := cursor.after(_INSERTING, _matter):
        return _spread(Edit("add" if side == "end" else "insert", side=side, matter=matter), found)
    strikes = (side == "end" and cursor.after(_STRIKING, _strike)) or []
    return [
        edit._replace(anchor=edit.anchor._replace(edge="end")).within(target)
        for edit in strikes
        for target in found.targets
    ]


def _addition(cursor: Cursor) -> list[Edit]:
    matter = _matter(cursor)
    return [Edit("add", side="end", matter=matter)] if matter else []


def _strike(cursor: Cursor) -> list[Edit]:
    edit = Edit("strike")
    if cursor.take(
        r"(?:all|everything|so much)(?: (?:that|as) follows(?: after)?| after| following)"
    ):
        edit = edit._replace(side="after", through=Anchor())
    elif cursor.take(r"(?:all|everything|so much)(?: (?:that|as) precedes| before| preceding)"):
        edit = edit._replace(side="before")
    edge = cursor.take(r"at the end(?= “| the)")
    struck = [cursor.attempt(_anchor)]
    if edge and struck[0]:
        struck[0] = struck[0]._replace(anchor=struck[0].anchor._replace(edge="end"))
    while struck[-1] and struck[-1].anchor.words and (more := cursor.after(",? and|,", _words)):
        struck.append(more)
    if not struck[0]:
        return []
    places: list[Target] = []
    if cursor.take(
        r",? ?and (?:all|everything)(?: (?:the )?(?:matter|text))? (?:that follows?|thereafter)"
    ):
        edit, places = edit._replace(through=Anchor()), locations(cursor)
    if limit := cursor.take(
        r",? ?(?:(?:up |down )?thr?ough(?: and including)?|(?:up )?to and including"
        r"|(before|up to|until|to(?! the end))|to)"
    ):
        if cursor.take(r"the end(?: thereof| of (?:the|that|such) \w+(?! \())?(?! of)"):
            end: Found | None = Found(Anchor())
        else:
            end = cursor.after("(?:the end of)?", _anchor)
        if not end or len(end.targets) > 1 or end.targets[0].section:
            return []
        through = end.anchor._replace(steps=end.targets[0].steps)
        edit = edit._replace(through=through, short_of=bool(limit[1]))
    cursor.take(r"in (?:its|their) entirety")
    start = cursor.place
    matter = cursor.after(_AND_INSERTING, _matter)
    cursor.take(_IN_ITS_PLACE)
    is_placed = struck[0].targets != _HERE or not struck[0].anchor.words
    if cursor.take(r"before|after" + r"|at the (?:end|beginning) of" * is_placed):
        matter, cursor.place = None, start  # The insertion has a place of its own: another edit.
    if matter:
        edit = edit._replace(action="replace", matter=matter)
        if len(struck) > 1:
            return []
        if struck[0].anchor.words:  # "… and inserting “; and” at the end of paragraph (7)".
            late = _qualified(cursor, struck[0].anchor)
            struck = [Found(late.anchor, _narrowed(struck[0].targets, list(late.targets)))]
    return [
        each.within(place)
        for found in filter(None, struck)
        for each in _spread(edit, found)
        for place in places or _HERE
    ]


def _closing_locations(cursor: Cursor) -> list[Target]:
    """Places named last, as opposed to those that open the next edit."""
    found = [] if cursor.rest.startswith(",") else locations(cursor)
    while found and (more := cursor.after(r",? and(?= in )|,(?= in )", _last_locations)):
        found += more
    return found


def _last_locations(cursor: Cursor) -> list[Target]:
    found = locations(cursor)
    return [] if re.match(r",? ?(?:by |strik|insert|add)", cursor.rest) else found


def _spread(edit: Edit, found: Found) -> list[Edit]:
    """Words are sought in each place by itself; provisions are struck together."""
    if found.anchor.words or edit.action in ("insert", "add"):
        return [edit._replace(anchor=found.anchor, targets=(target,)) for target in found.targets]
    kinds = ([t for t in found.targets if t.is_contents == kind] for kind in (False, True))
    return [edit._replace(targets=tuple(targets)) for targets in kinds if targets]


def _matter(cursor: Cursor) -> str | None:
    if mark := cursor.take(rf"(?:an?|the following:? an?) {_MARK}"):
        more = cursor.after(r"and(?: the following:?)?|followed by", Cursor.quotation)
        return _MARKS[mark[1].lower()] + (f" {more}" if more else "")
    return cursor.after(rf"(?:the (?:words?|phrase|term) )?{_FOLLOWING}", Cursor.quotation)


def _insert(cursor: Cursor) -> list[Edit]:
    places = locations(cursor)
    position = cursor.attempt(_position)
    matter = cursor.attempt(_matter)
    if not matter and cursor.take(r"(?:the following|a)(?: new)?(?: \w+)??(?= at | after| before)"):
        position, matter = cursor.attempt(_position), cursor.attempt(_matter)
    position = position or cursor.attempt(_position)
    if not position or not matter:
        return []
    side, found = position
    edit = Edit("add" if side == "end" else "insert", side=side, matter=matter)
    places = places or cursor.attempt(_closing_locations) or []
    return [each.within(place) for each in _spread(edit, found) for place in places or _HERE]


def _position(cursor: Cursor) -> tuple[Side, Found] | None:
    if edge := cursor.take(r",? ?(?:at|to) the (?:(end)|beginning)(?: thereof)?"):
        targets = cursor.after("of", references) or _HERE
        if inner := cursor.attempt(_position):  # "At the end, before the period".
            return inner[0], Found(inner[1].anchor._replace(edge="end"), tuple(targets))
        return "end" if edge[1] else "start", Found(Anchor(), tuple(targets))
    if cursor.take(r"before the first word(?: of the text)?"):
        return "start", Found(Anchor())
    side = cursor.take(r",? ?(?:immediately |directly )?(?:(before|preceding)|after|following)")
    found = _anchor(cursor) if side else None
    if found and found.anchor.words and (other := cursor.after("and before", _words)):
        found = found._replace(anchor=found.anchor._replace(before=other.anchor))
    return ("before" if side[1] else "after", found) if side and found else None


def _anchor(cursor: Cursor) -> Found | None:
    if found := cursor.attempt(_words):
        return found
    targets = references(cursor)
    places = cursor.attempt(_closing_locations) or _HERE
    whole = tuple(target.within(place) for place in places for target in targets)
    return Found(Anchor(), whole) if whole else None


def _words(cursor: Cursor) -> Found | None:
    if cursor.take("(?:both|all|each) (?:occurrences?|instances?) of|(?:all )?references to"):
        words = cursor.quotation()
        anchor = Anchor(words or "", each=True)
    elif mark := cursor.take(rf"the (?:({ORDINAL}) |(closing|ending|concluding) )?{_MARK}"):
        edge: Literal["", "end"] = "end" if mark[2] else ""
        anchor = Anchor(_MARKS[mark[3].lower()], places=ordinals(mark[1] or ""), edge=edge)
    elif lead := cursor.take(
        rf"(?:the (?:({ORDINAL}) )?(?:words?|phrase|term|following:|(?:instance|occurrence) of)? ?)?(?=“)"
    ):
        anchor = Anchor((cursor.quotation() or "").strip(), places=ordinals(lead[1] or ""))
    else:
        return None
    return _qualified(cursor, anchor) if anchor.words else None


def _qualified(cursor: Cursor, anchor: Anchor) -> Found:
    targets = _HERE
    while True:
        if cursor.take(
            rf",? ?(?:in )?(?:(?:each|every|both|all)(?: of the)?(?: \w+)?? (?:place|time|instance)s?"
            rf"|wherever|everywhere|the (?:two|three|four) places)(?:{_APPEARS})?"
        ):
            anchor = anchor._replace(each=True)
        elif match := cursor.take(
            rf",? ?(?:in |at )?the ({ORDINALS}) (?:place|time|instance)s?(?:{_APPEARS})?"
            rf"|,? ?where it ({ORDINAL}) appears"
        ):
            anchor = anchor._replace(places=ordinals(match[1] or match[2]))
        elif match := cursor.take(
            r"(?:that appears |appearing )?at the (?:(end)|beginning)(?: thereof)?"
        ):
            anchor = anchor._replace(edge="end" if match[1] else "start")
            targets = _narrowed(targets, cursor.after("of(?: each of)?", references))
            cursor.take(rf"of the (?:sentence|section|{UNIT})|of(?= and)")
        elif spared := cursor.after(r",? ?\(?(?:other than|except)(?: in)?", references):
            cursor.take(r"\)")
            anchor = anchor._replace(excepting=tuple(spared))
        elif beside := cursor.after(r"(?:immediately )?(?:after|following|that follows)", _words):
            anchor, targets = (
                anchor._replace(after=beside.anchor),
                _narrowed(targets, list(beside.targets)),
            )
        elif beside := cursor.after(r"(?:immediately )?(?:before|preceding)", _words):
            anchor, targets = (
                anchor._replace(before=beside.anchor),
                _narrowed(targets, list(beside.targets)),
            )
        elif places := cursor.after(r"(?:(?:where|as) it appears|appearing)?", _closing_locations):
            targets = _narrowed(targets, places)
        else:
            return Found(anchor, targets)


def _narrowed(targets: tuple[Target, ...], places: list[Target] | None) -> tuple[Target, ...]:
    return tuple(target.within(place) for place in places or _HERE for target in targets)


def _restate(cursor: Cursor) -> list[Edit]:
    targets = cursor.attempt(references) or _HERE
    matter = cursor.after(r",? ?(?:so as )?to read(?: in its entirety)?", _matter)
    return [Edit("restate", tuple(targets), matter=matter)] if matter else []


def redesignate(cursor: Cursor, targets: list[Target] | None = None) -> list[Edit]:
    targets = [each for target in targets or references(cursor) for each in _counted(target)]
    names = cursor.after(r",? ?as(?: new)?", _new_names) or []
    cursor.take(r"[,;]? ?(?:respect(?:ive|ful)ly|accordingly)")
    cursor.take(r"†")
    if not names or len(names) != len(targets):
        return []
    edit = Edit("redesignate", tuple(targets), new_names=tuple(names))
    return [edit, *(cursor.after(r",? ?and|,", redesignate) or [])]


def _counted(target: Target) -> list[Target]:
    first, _, last = target.section.partition(" to ")
    if first.isdigit() and last.isdigit() and int(last) - int(first) < MAX_LISTED:
        return [target._replace(section=str(n)) for n in range(int(first), int(last) + 1)]
    return [target]


def _new_names(cursor: Cursor) -> list[str]:
    if cursor.take(rf"(?=sections? {SECTION_NUMBER}(?![\w(])|(?:{LEVEL})s? )"):
        named = [each for target in references(cursor) for each in _counted(target)]
        return [target.section or target.levels[-1] for target in named if not target.steps]
    names: list[str] = []
    joiner = ""
    while paths := cursor.after(joiner, _unit_labels):
        names += [path[-1] for path in paths]
        joiner = rf",? and(?= (?:{UNIT}) \S+,? respectively)"
    return names


def _unit_labels(cursor: Cursor) -> list[list[str]]:
    unit = cursor.take(f"({UNIT})s?")
    return label_list(cursor, bool(unit and "clause" in unit[1].lower()))


def _move(cursor: Cursor) -> list[Edit]:
    start = cursor.place
    targets = cursor.attempt(references)
    if targets and (moved := destination(cursor, targets)):
        return moved
    cursor.place = start
    layout = cursor.take(
        r"(?:(?! and (?:by )?\w+ing )[^“;])*?(?:\bems?\b|margins?|appropriately|accordingly)"
        r"(?:(?!,? and (?:by )?\w+ing )[^“;.])*"
    )
    return [Edit("indent")] if layout else []


def destination(cursor: Cursor, targets: list[Target]) -> list[Edit]:
    """Where something is transferred: "so as to appear after paragraph (2)"."""
    container = cursor.after(r"to(?! appear| follow| the end)", references) or _HERE
    cursor.take(
        r",? ?(?:and )?(?:so as to appear|to appear|so that it appears|inserted|inserting (?:it|such \w+))†?"
    )
    if follows := cursor.after(r"(?:so that it|so as to|to) follows?", references):
        return [
            Edit(
                "transfer",
                tuple(targets),
                side="after",
                destination=follows[0].within(container[0]),
            )
        ]
    position = cursor.attempt(_position)
    if not position or position[1].anchor.words:
        return []
    place = position[1].targets[0].within(container[0])
    return [Edit("transfer", tuple(targets), side=position[0], destination=place)]
