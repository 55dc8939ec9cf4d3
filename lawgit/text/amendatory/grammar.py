"""The grammar of what follows "is amended". Its smaller phrases are in `phrases`.

edits  := locations edit (","? "and"? locations edit)*
edit   := "by"? (strike | insert | restate | redesignate | move)
strike := "striking" anchor ("and all that follows" ("through" anchor)?)? ("and inserting" matter)?
insert := "inserting" (position matter | matter position)
"""

from functools import partial

from lawgit.model.numbering import SECTION_NUMBER
from lawgit.text.amendatory import phrases
from lawgit.text.amendatory.cursor import Cursor
from lawgit.text.amendatory.phrases import Found, Side, closing_locations, locations
from lawgit.text.amendatory.references import (
    LEVEL,
    SUCH,
    UNIT,
    label_list,
    references,
)
from lawgit.text.editing.instructions import (
    DEFINED_TERM,
    HERE,
    MAX_LISTED,
    Anchor,
    Edit,
    Step,
    Target,
    each_within,
)

_IN_ITS_PLACE = r"in (?:lieu|place) thereof|in (?:its|their) place|instead|therefor"
_AND_INSERTING = (
    r"(?:,? ?and (?:by )?|; and |,? ?)"
    r"(?:insert(?:ing)?|substituting|adding|replacing(?: it| them)?(?: with)?"
    r"|amending (?:it|them) to read)"
    rf",?(?: (?:{_IN_ITS_PLACE}))?"
)
_ALL = "(?:all|everything|so much)"
_THROUGH = (
    r",? ?(?:(?:up |down )?thr?ough(?: and including)?|(?:up )?to and including"
    r"|((?:and )?before|up to|until|to(?! the end))|to)"
)
_STRIKING = r"(?:strik(?:ing|e)|delet(?:ing|e)|repealing|removing)(?: out)?[:,]?"
_INSERTING = r"insert(?:ing)?|(?:to )?add(?:ing)?"
_LATER_ONES = (
    rf"(?:the |all |each )?(?:succeeding|subsequent|remaining|following|ensuing) ({UNIT})s?"
    r"(?: (?:of such \w+|thereof))?"
)
_TERM_AS_HEADING = (
    rf"an? (?:(?:{UNIT}) )?heading,? the text of which (?:comprises|is comprised of|consists of|is)"
    rf" the (?:first )?term defined in (?:that|the|such) (?:{UNIT})"
)


def edits(cursor: Cursor) -> list[Edit]:
    """As many edits as follow one another here. The caller checks what is left."""
    found: list[Edit] = []
    places: list[Target] = list(HERE)
    while True:
        start = cursor.place
        cursor.take(r"[,;:—]? ?(?:and,? ?)?(?:then )?")
        spared = cursor.after("(?:except|other than) in", references) or ()
        named = locations(cursor) or cursor.after("(?:by amending)?", _amended_part) or ()
        places = [_carried(place, found) for place in named] or places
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


def _amended_part(cursor: Cursor) -> tuple[Target, ...]:
    """A place without its "in": "by amending paragraph (4) by striking …"."""
    named = references(cursor)
    is_place = all(target.steps and not target.section for target in named)
    return tuple(named) if is_place and cursor.take(",? ?(?=by )") else ()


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
    # "After “fee” insert …", "at the end, by striking …".
    position = cursor.attempt(phrases.position)
    cursor.take(",? ?(?:by)?(?: further)?")
    if position:
        return _placed_edit(cursor, *position)
    return (
        cursor.after(_STRIKING, _strike)
        or cursor.after(_INSERTING, _insert)
        or cursor.after(r"adding(?= the following| a new)", _addition)
        or cursor.after("so that", _restate)
        or cursor.after("replacing", _replacing)
        or cursor.after(r"amend(?:ing)?|revising|(?=(?:so as )?to read)", _restate)
        or cursor.after(r"(?:re-?)?designat(?:ing|e)|renumbering|relettering", redesignate)
        or cursor.after(
            r"transferring|moving|(?:re)?aligning|adjusting|indenting|conforming|resetting|reordering",
            _move,
        )
        or []
    )


def _placed_edit(cursor: Cursor, side: Side, found: Found) -> list[Edit]:
    if matter := cursor.after(_INSERTING, phrases.matter):
        return _spread(Edit("add" if side == "end" else "insert", side=side, matter=matter), found)
    strikes = cursor.after(_STRIKING, _strike) if side == "end" else None
    return [
        edit._replace(anchor=edit.anchor._replace(edge="end")).within(target)
        for edit in strikes or ()
        for target in found.targets
    ]


def _replacing(cursor: Cursor) -> list[Edit]:
    found = phrases.anchor(cursor)
    matter = cursor.after("with", phrases.matter)
    return _spread(Edit("replace", matter=matter), found) if found and matter else []


def _addition(cursor: Cursor) -> list[Edit]:
    matter = phrases.matter(cursor)
    return [Edit("add", side="end", matter=matter)] if matter else []


def _strike(cursor: Cursor) -> list[Edit]:
    edit = Edit("strike")
    if cursor.take(
        rf"{_ALL}(?: (?:that|as) follows(?: after)?| after| following)|the matter after(?= “)"
    ):
        edit = edit._replace(side="after", through=Anchor())
    elif cursor.take(rf"{_ALL}(?: (?:that|as) precedes| before| preceding)"):
        edit = edit._replace(side="before")
    struck = _struck(cursor)
    places: tuple[Target, ...] = ()
    if cursor.take(
        rf",? ?and {_ALL}(?: (?:the )?(?:matter|text))? (?:th(?:at|e) follows?|thereafter)"
    ):
        edit, places = edit._replace(through=Anchor()), locations(cursor)
    if limit := cursor.take(_THROUGH):
        edit = edit._replace(through=_limit(cursor), short_of=bool(limit[1]))
    if not struck or (limit and not edit.through):
        return []
    cursor.take(r"in (?:its|their) entirety")
    if matter := cursor.after(_AND_INSERTING, partial(_replacement, struck[0])):
        if len(struck) > 1:
            return _respectively(cursor, edit, struck, matter)
        edit = edit._replace(action="replace", matter=matter)
        if struck[0].anchor.words:  # "… and inserting “; and” at the end of paragraph (7)".
            struck = [phrases.qualified(cursor, struck[0])]
    return [e.within(place) for f in struck for e in _spread(edit, f) for place in places or HERE]


def _respectively(cursor: Cursor, edit: Edit, struck: list[Found], first: str) -> list[Edit]:
    """The rest of "striking “a” and “b” and inserting “c” and “d”, respectively"."""
    matters = [first]
    while more := cursor.after(",? and|,", Cursor.quotation):
        matters.append(more)
    if len(matters) != len(struck) or not cursor.take(",? ?respectively"):
        return []
    # One after the other, a new text could be taken for the next old one.
    if any(found.anchor.words in matter for found in struck for matter in matters):
        return []
    each = phrases.qualified(cursor, struck[-1]).anchor.each
    return [
        placed
        for found, matter in zip(struck, matters, strict=True)
        for placed in _spread(
            edit._replace(action="replace", matter=matter),
            found._replace(anchor=found.anchor._replace(each=each or found.anchor.each)),
        )
    ]


def _struck(cursor: Cursor) -> list[Found]:
    if cursor.take("it(?= in its entirety| and)"):
        return [Found(Anchor())]
    if places := cursor.attempt(locations):
        inner = _struck(cursor)
        return [found._replace(targets=each_within(found.targets, places)) for found in inner]
    is_at_end = cursor.take(r"at the end(?= “| the)")
    first = cursor.attempt(phrases.anchor)
    if not first:
        return []
    struck = [first._replace(anchor=first.anchor._replace(edge="end")) if is_at_end else first]
    while first.anchor.words and (more := cursor.after(",? and|,", phrases.words)):
        struck.append(more)
    return struck


def _limit(cursor: Cursor) -> Anchor | None:
    if cursor.take(r"the end(?: thereof| of (?:the|that|such) \w+(?! \())?(?! of)"):
        return Anchor()
    end = cursor.after("(?:the end of)?", phrases.anchor)
    if not end or len(end.targets) > 1 or end.targets[0].section:
        return None
    return end.anchor._replace(steps=end.targets[0].steps)


def _replacement(struck: Found, cursor: Cursor) -> str | None:
    """Nothing, if the new matter has a place of its own: that makes it another edit."""
    matter = phrases.matter(cursor)
    cursor.take(_IN_ITS_PLACE)
    is_placed = struck.targets != HERE or not struck.anchor.words
    own_place = "before|after|at the (?:end|beginning) of" if is_placed else "before|after"
    return None if cursor.take(own_place) else matter


def _spread(edit: Edit, found: Found) -> list[Edit]:
    """An edit for each place where words are sought; one for provisions struck together."""
    if found.anchor.words or edit.action in ("insert", "add"):
        return [edit._replace(anchor=found.anchor, targets=(target,)) for target in found.targets]
    kinds = ([t for t in found.targets if t.is_contents == kind] for kind in (False, True))
    return [edit._replace(targets=tuple(targets)) for targets in kinds if targets]


def _insert(cursor: Cursor) -> list[Edit]:
    if cursor.take(_TERM_AS_HEADING):
        return [Edit("insert", (Target(steps=(Step("heading"),)),), matter=DEFINED_TERM)]
    places = locations(cursor)
    position = cursor.attempt(phrases.position)
    matter = cursor.attempt(phrases.matter)
    if not matter and cursor.take(r"(?:the following|a)(?: new)?(?: \w+)??(?= at | after| before)"):
        position, matter = cursor.attempt(phrases.position), cursor.attempt(phrases.matter)
    places = places or (locations(cursor) if matter and not position else ())
    position = position or cursor.attempt(phrases.position)
    if not position or not matter:
        return []
    side, found = position
    edit = Edit("add" if side == "end" else "insert", side=side, matter=matter)
    places = places or cursor.attempt(closing_locations) or ()
    beside = [found]
    while found.anchor.words and (more := cursor.after(",? and|,", phrases.words)):
        beside.append(more)
    edits = [each for found in beside for each in _spread(edit, found)]
    return [each.within(place) for each in edits for place in places or HERE]


def _restate(cursor: Cursor) -> list[Edit]:
    targets = cursor.attempt(references) or HERE
    matter = cursor.after(r",? ?(?:(?:so as )?to read|reads)(?: in its entirety)?", phrases.matter)
    return [Edit("restate", tuple(targets), matter=matter)] if matter else []


def redesignate(cursor: Cursor, targets: list[Target] | None = None) -> list[Edit]:
    if not targets and cursor.take(_LATER_ONES):
        cursor.after(r",? ?as", _new_names)
        return [Edit("redesignate")] if cursor.take(r",? ?(?:accordingly|respectively)") else []
    targets = [each for target in targets or references(cursor) for each in _counted(target)]
    names = cursor.after(r",? ?as(?: a)?(?: new)?", _new_names) or []
    cursor.take(rf"thereof|of (?:such|that) (?:section|{UNIT})")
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
        joiner = rf",? and(?= (?:{UNIT})s? \S+(?: through \S+)?,? respectively)"
    return names


def _unit_labels(cursor: Cursor) -> list[list[str]]:
    unit = cursor.take(f"({UNIT})s?")
    return label_list(cursor, bool(unit and "clause" in unit[1].lower()))


def _move(cursor: Cursor) -> list[Edit]:
    start = cursor.place
    if cursor.take(
        rf"(?:the|such|those) (?:{UNIT})s†?,? (?:so as to appear |so that they appear )?in "
        r"(?:\w+ )?(?:numerical|alphabetical) order(?! based)"
    ):
        return [Edit("reorder")]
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
    container = cursor.after(r"to(?! appear| follow| precede| the end)", references) or HERE
    cursor.take(
        r",? ?(?:and )?(?:(?:so as )?to appear|so that it appears|inserted|inserting "
        r"(?:it|such \w+))†?"
    )
    sides: tuple[tuple[Side, str], ...] = (("after", "follows?"), ("before", "precedes?"))
    for side, verb in sides:
        if beside := cursor.after(rf"(?:so that it|so as to|to) {verb}", references):
            place = beside[0].within(container[0])
            return [Edit("transfer", tuple(targets), side=side, destination=place)]
    position = cursor.attempt(phrases.position)
    if not position or position[1].anchor.words:
        return []
    place = position[1].targets[0].within(container[0])
    return [Edit("transfer", tuple(targets), side=position[0], destination=place)]
