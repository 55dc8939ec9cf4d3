"""From the words of an amendment note to its changes. What cannot be read is `Described`."""

import re
from collections.abc import Iterator

from lawgit.model.numbering import SECTION_NUMBER
from lawgit.text.notes.changes import (
    ANYWHERE,
    Change,
    Described,
    Position,
    Redesignated,
    Renumbered,
    Replaced,
    Reworded,
)
from lawgit.text.notes.phrases import HEADING, Part, Phrases, Unread, masked, ordinals
from lawgit.text.notes.plain_form import VERB, plain_form

_SENTENCE = re.compile(r"(?<=[.”])(?<!Pub\.)(?<!\b[A-Z]\.) (?=[A-Z])")
# A clause opens with its verb, or with the place that this and later verbs are about.
_PLACE = r"in (?:definition of “\d+”|[^“;]){1,100}?"
_CLAUSE = re.compile(
    rf"(?:^|,? and |[,;] )(?:({_PLACE}),? )?({VERB})\b(?! (?:by|to|as|for)\b(?! period))"
)
_PRIOR = re.compile(
    r"(?:Prior to \w+, )?(.*?),? (?:had )?(?:read|provided)(?: as follows?)?:? ?"
    r"((?:“\d+”[^“]{0,6})+)\W*$"
)
_RENUMBERED = re.compile(
    rf"(?:former |the \w+ )?section ({SECTION_NUMBER}) of this title\b.*? as this section"
)


def changes_in(words: str) -> list[Change]:
    """In the note's order. There are none where a law changed no word of the Code."""
    text, quotations = masked(words)
    main, *sentences = _SENTENCE.split(plain_form(text))
    changes = list(_clauses(main.rstrip(". "), quotations))
    for sentence in sentences:
        if prior := _PRIOR.match(sentence):
            quoted = "\n".join(quotations[int(n)] for n in re.findall(r"“(\d+)”", prior[2]))
            _give_text(changes, prior[1], quoted)
        elif sentence.startswith("Former "):
            changes += _echoes(sentence.rstrip(". "), quotations)
    return changes


def _clauses(sentence: str, quotations: list[str]) -> Iterator[Change]:
    opening, *rest = _CLAUSE.split(sentence)
    if opening:
        yield Described()
    outer = ANYWHERE
    for place, verb, clause in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        try:
            if place:
                outer = ANYWHERE
                outer = _whole(Phrases(place, quotations))
            changes = _clause(verb, clause.strip(), Phrases(clause, quotations))
            yield from [_within(change, outer) for change in changes]
        except Unread:
            yield Described(outer.places)


def _clause(verb: str, clause: str, phrases: Phrases) -> list[Change]:
    if verb in ("realigned", "reenacted") and re.search("margin|without change", clause):
        return []
    if verb in ("transferred", "moved") and re.search(r"to (?:appear|follow|precede|end)", clause):
        return []  # Its label says where it belongs.
    if re.fullmatch(r"existing (?:provisions?|text) as introductory provisions", clause):
        return []
    if verb == "renumbered" and (renumbered := _RENUMBERED.match(clause)):
        return [Renumbered(renumbered[1])]
    changes: list[Change] = []
    while phrases.peek() and (not changes or phrases.take("and")) and phrases.peek():
        if verb == "substituted":
            changes += _substitution(phrases, changes)
        elif verb in ("inserted", "added", "struck out", "repealed"):
            changes += _insertion(phrases, changes, verb in ("struck out", "repealed"))
        elif verb in ("redesignated", "designated", "renumbered"):
            changes += _redesignation(phrases)
        elif verb == "amended" and "generally" in clause and (parts := tuple(_parts(phrases))):
            changes.append(Replaced(parts, parts))
        else:
            raise Unread
    if phrases.peek() or not changes:
        raise Unread
    return changes


def _substitution(phrases: Phrases, earlier: list[Change]) -> list[Change]:
    last = earlier[-1] if earlier and isinstance(earlier[-1], Reworded) else None
    if last and phrases.peek() in ("after", "before"):
        return [last._replace(position=_position(phrases))]
    before = _position(phrases)
    new, added = ([last.new], []) if last and phrases.peek() == "for" else _objects(phrases, 99)
    before = _position(phrases, before)
    phrases.need("for")
    old, struck = _objects(phrases, len(new) or 1)
    position = _position(phrases, before)
    if added or struck:
        text = _as_read(phrases) if struck else None
        if len(new) > 1 or len(old) > 1 or (new and not old and text is None):
            return [Replaced(tuple(added), tuple(struck), text, position=position), Described()]
        if new:
            words = Reworded(new[0], " ".join([*old, text or ""]).strip(), position)
            return [words, Replaced(tuple(added), position=position)] if added else [words]
        return [Replaced(tuple(added), tuple(struck), old[0] if old else text, position=position)]
    if not old or len(new) != len(old):
        raise Unread
    return [Reworded(*pair, position) for pair in zip(new, old, strict=True)]


def _insertion(phrases: Phrases, earlier: list[Change], is_struck: bool) -> list[Change]:
    before = _position(phrases)
    words, parts = phrases.words(), []
    if words is None:
        parts = phrases.parts()
    if words is None and not parts:  # "inserted “x” after “a” and after “b”"
        if not (earlier and isinstance(earlier[-1], Reworded) and before != ANYWHERE):
            raise Unread
        return [earlier[-1]._replace(position=before)]
    while is_struck and parts and phrases.peek() == "and" and phrases.is_part(1):
        phrases.take("and")
        parts += phrases.parts()
    text = phrases.words() if parts and phrases.peek() == "quote" else None
    position = _position(phrases, before)
    text = text or _as_read(phrases)
    phrases.take("about")
    if words is not None:
        return [Reworded("", words, position) if is_struck else Reworded(words, "", position)]
    if is_struck:
        return [Replaced((), tuple(parts), text, position=position)]
    if text and not parts[0].labels and parts[0].steps != (HEADING,):
        return [Reworded(text, "", position)]
    return [Replaced(tuple(parts), position=position)]


def _redesignation(phrases: Phrases, is_echo: bool = False) -> list[Change]:
    old = _parts(phrases)
    phrases.need("as")
    new = phrases.parts()
    while len(new) < len(old) and phrases.take("and"):
        new += phrases.parts()
    phrases.take("about")
    if len(new) == 1 and not any(part.labels for part in old):
        old = old[:1]
    if len(old) == 1 and not old[0].labels:
        old *= len(new)
    if not new or len(old) != len(new) or not all(part.labels for part in new):
        raise Unread
    return [Redesignated(*pair, is_echo) for pair in zip(new, old, strict=True)]


def _echoes(sentence: str, quotations: list[str]) -> list[Change]:
    clause, found = re.subn(r",? redesignated(?: as)?", " as", sentence.removeprefix("Former "))
    try:
        return _redesignation(Phrases(clause, quotations), is_echo=True) if found else []
    except Unread:  # The note that it echoes has the change.
        return []


def _objects(phrases: Phrases, most: int) -> tuple[list[str], list[Part]]:
    """The words and parts on one side of "for"."""
    words: list[str] = []
    parts: list[Part] = []
    while True:
        if (found := phrases.words()) is not None:
            words.append(found)
        elif more := phrases.parts():
            parts += more
        else:
            raise Unread
        goes_on = phrases.is_part(1) or len(words) < most and phrases.peek(1) in ("quote", "mark")
        is_next_item = most < 99 and phrases.peek(2) == "for"
        if phrases.peek() != "and" or not goes_on or is_next_item:
            return words, parts
        phrases.take("and")


def _parts(phrases: Phrases) -> list[Part]:
    found = phrases.parts()
    while found and phrases.peek() == "and" and phrases.is_part(1):
        phrases.take("and")
        found += phrases.parts()
    if not found:
        raise Unread
    return found


def _as_read(phrases: Phrases) -> str | None:
    """The quotations after "which read as follows"."""
    if not phrases.take("read"):
        return None
    texts = [phrases.words() or ""]
    while phrases.peek() == "and" and phrases.peek(1) == "quote" and not phrases.peek(2):
        phrases.take("and")
        texts.append(phrases.words() or "")
    return "\n".join(texts)


def _whole(phrases: Phrases) -> Position:
    position = _position(phrases)
    if phrases.peek():
        raise Unread
    return position


def _position(phrases: Phrases, position: Position = ANYWHERE) -> Position:
    while True:
        kind = phrases.peek()
        if kind == "and" and _adds_place(phrases, position):
            phrases.take("and")
            position = position._replace(each=bool(phrases.take("each")) or position.each)
            phrases.take("in")
            position = position._replace(places=(*position.places, *phrases.parts()))
        elif kind in ("in", "of", "as") and phrases.is_part(1):
            phrases.take(kind)
            found, held = phrases.parts(), position.places or (Part(),)
            position = position._replace(
                places=tuple(b.of(a) if b.steps else a.of(b) for a in held for b in found)
            )
        elif kind == "in" and phrases.peek(1) == "other":  # Such as "in second entry of table".
            while phrases.peek() not in ("", "and", "for", "after", "before", "each"):
                phrases.at += 1
        elif nth := phrases.take("nth"):
            position = position._replace(nth=ordinals(nth))
        elif phrases.take("each"):
            position = position._replace(each=True)
        elif phrases.take("end", "start"):
            position = position._replace(edge="end" if kind == "end" else "start")
        elif phrases.take("after", "before"):
            words = phrases.words()
            beside = phrases.parts()[-1:] if words is None else [words]
            if not beside:
                raise Unread
            if not position.side:
                position = position._replace(
                    side="after" if kind == "after" else "before", beside=beside[0]
                )
        else:
            return position


def _adds_place(phrases: Phrases, position: Position) -> bool:
    """Whether "and" leads to another place, as in "in heading and in par. (2)"."""
    if not position.places and phrases.peek(1) != "in":
        return False
    start = phrases.at
    phrases.take("and")
    phrases.take("each")
    phrases.take("in")
    is_place = bool(phrases.parts()) and phrases.peek() in ("", "and", "each")
    phrases.at = start
    return is_place


def _within(change: Change, outer: Position) -> Change:
    if outer == ANYWHERE or not isinstance(change, Reworded | Replaced):
        return change
    own = change.position
    places = tuple(a.of(b) for b in outer.places for a in own.places or (Part(),)) or own.places
    return change._replace(position=own._replace(places=places, each=own.each or outer.each))


def _give_text(changes: list[Change], subject: str, text: str) -> None:
    """Put "Prior to amendment, text read as follows" to the change that it completes."""
    for index, change in reversed(list(enumerate(changes))):
        if isinstance(change, Replaced) and change.old and change.text is None:
            is_under_heading = subject.lower().startswith("text")
            changes[index] = change._replace(text=text, is_under_heading=is_under_heading)
            return
