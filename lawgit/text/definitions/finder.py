"""The definitions of a section, each with its words and with the scope that is stated for it."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from lawgit.model.sections import Provision, Section, provision_paths
from lawgit.model.textform import parse_section
from lawgit.text.definitions.bare_terms import bare_term, headword
from lawgit.text.definitions.keys import term_key
from lawgit.text.definitions.scopes import saving_words, scope_words
from lawgit.text.definitions.terms import REFERENCE, SHORT_NAME, Spotted, quoted_terms
from lawgit.text.sentences import sentences

_OF_DEFINITIONS = re.compile(
    r"[Dd]efin(?:itions?\b|ed\b(?! (?:in|by|under|at|benefit|contribution)\b))|meanings\b|term—$"
)
_MAY_DEFINE = re.compile("“| mean|he term")
_OF_ALL = re.compile(
    r"following (?:terms|definitions)|(?:[Dd]efinitions|terms)[^.]{0,60} (?:in|of) this section"
)
_EXCEPT_AS = re.compile(r"(?:Except as \w+ in|Subject to) (?:sub)?(?:paragraph|clause)")
_VERB_GAP = 120  # Characters after a term, within which its scope may still be stated.


class Defined(NamedTuple):
    """`scope` is stated in the provision `scope_at`. It is empty if none is.

    `pointer` holds the words that take the meaning from elsewhere.
    """

    key: str
    term: str
    kind: str
    provision: str
    scope: str
    scope_at: str
    text: str
    pointer: str


def statute_definitions(stored: str) -> list[Defined]:
    return find_definitions(parse_section(stored), is_regulation=False)


def regulation_definitions(stored: str) -> list[Defined]:
    return find_definitions(parse_section(stored), is_regulation=True)


def find_definitions(section: Section, is_regulation: bool) -> list[Defined]:
    """In the order of the text."""
    reading = _Reading(section, is_regulation)
    found: dict[tuple[str, str, str], Defined] = {}
    scopes: dict[str, Defined] = {}
    for index in range(len(section.provisions)):
        for each in reading.definitions(index):
            # "The term does not include…" goes on from the term's last definition.
            if not each.scope and each.kind != SHORT_NAME and (last := scopes.get(each.key)):
                each = each._replace(scope=last.scope, scope_at=last.scope_at)
            scopes[each.key] = each
            found.setdefault((each.key, each.provision, each.scope), each)
    return list(found.values())


class _Reading:
    def __init__(self, section: Section, is_regulation: bool) -> None:
        self._heading, self._lines = section.heading, section.provisions
        self._paths = provision_paths(self._lines)
        self._lead_ins, self._is_regulation = _lead_ins(self._lines), is_regulation
        self._announces = cache(self._announces_definitions)

    def definitions(self, index: int) -> Iterator[Defined]:
        line, is_listed = self._lines[index], self._is_among_definitions(index)
        if not is_listed and not _MAY_DEFINE.search(line.text):
            return
        spotted = self._spot(index, is_listed)
        opening = sorted({start for start, _, each in spotted if each.kind != SHORT_NAME})
        for start, sentence, each in spotted:
            end = next((later for later in opening if later > start), None)
            scope, scope_at = self._scope(index, start, sentence, each)
            text = sentence.strip() if each.kind == SHORT_NAME else self._text(index, start, end)
            for term in each.terms:
                pointer = _pointer(term, each.kind, sentence[each.end :], text)
                kind = REFERENCE if pointer else each.kind
                path = self._paths[index]
                if key := term_key(term):
                    yield Defined(key, term, kind, path, scope, scope_at, text, pointer)

    def _spot(self, index: int, is_listed: bool) -> list[tuple[int, str, Spotted]]:
        """Each definition in a line, with its sentence and where that starts."""
        line = self._lines[index]
        spotted: list[tuple[int, str, Spotted]] = []
        start = 0
        for place, sentence in enumerate(sentences(line.text)):
            is_scoped = "“" in sentence and bool(scope_words(sentence[:200]))
            own = list(quoted_terms(sentence, is_listed or is_scoped))
            if all(each.kind == SHORT_NAME for each in own):
                is_first = is_listed and place < 2 and not spotted
                bare = bare_term(sentence, is_first, self._is_regulation, self._headings(index))
                own += [bare] if bare else []
            spotted += [(start, sentence, each) for each in own]
            start += len(sentence)
        if self._is_regulation and not spotted and self._is_item(index):
            return [(0, line.text, each) for each in filter(None, [headword(line.text)])]
        return spotted

    def _is_item(self, index: int) -> bool:
        """Whether the nearest lead-in, or else the section's heading, announces definitions."""
        if lead_ins := self._lead_ins[index]:
            return self._announces(lead_ins[0])
        return bool(re.match(r"(?i)(?:general )?definitions?\.?$", self._heading))

    def _announces_definitions(self, index: int) -> bool:
        words = self._lines[index].wording
        is_scope = len(words) < 120 and "efinition" in self._heading and scope_words(words)
        is_prose = "“" in words or " means" in words or len(words) > 400
        return bool((is_scope or _OF_DEFINITIONS.search(words)) and not is_prose)

    def _is_among_definitions(self, index: int) -> bool:
        if self._is_item(index) or _OF_DEFINITIONS.search(self._lines[index].heading):
            return True
        return not self._lead_ins[index] and bool(_OF_DEFINITIONS.search(self._heading))

    def _headings(self, index: int) -> str:
        """What the headings over a line could be the names of, a line for each."""
        lines = (self._lines[each] for each in (index, *self._lead_ins[index][:1]))
        own = (line.heading or line.text[:80].partition(". ")[0] for line in lines)
        names = "\n".join(("", self._heading.rstrip("."), *own, "")).lower()
        return re.sub(r"definitions? of |[;,]? defined|[“”]", "", names)

    def _scope(self, index: int, start: int, sentence: str, spotted: Spotted) -> tuple[str, str]:
        """From the term's sentence, then from earlier sentences, lead-ins and headings."""
        line, here = self._lines[index], self._paths[index]
        before, after = sentence[: spotted.start], sentence[spotted.end - 1 :]
        if spotted.kind == SHORT_NAME:
            return scope_words(before[max(before.rfind(" ("), len(before) - 120, 0) :]), here
        verb = re.search(r"\b(?:means?|includes?|meanings?|is|are)\b(?:,[^,]*)?", after)
        near = after[: verb.end() if verb else _VERB_GAP]
        last_clause = re.split(r"; |: ", before)[-1]
        earlier = [s for s in reversed(sentences(line.text[:start])) if _speaks_of_terms(s)]
        own = (last_clause, near, before, *earlier, line.heading)
        if scope := next(filter(None, map(scope_words, own)), ""):
            return scope, here
        for each in self._lead_ins[index]:
            *others, last = sentences(self._lines[each].text)
            said = [last] if _leads_on(last) or _speaks_of_terms(last) else []
            said += [s for s in reversed(others) if _speaks_of_terms(s)]
            said.append(self._lines[each].heading)
            if scope := next(filter(None, map(scope_words, said)), ""):
                return scope, self._paths[each]
        return self._scope_of_all if self._scope_of_all[0] else (saving_words(sentence), here)

    @cached_property
    def _scope_of_all(self) -> tuple[str, str]:
        """From the section's heading, or from a first line that speaks for the others."""
        first = self._lines[0].text
        if _OF_ALL.search(first) and "“" not in first and (scope := scope_words(first)):
            return scope, self._paths[0]
        return scope_words(self._heading) if "efin" in self._heading else "", ""

    def _text(self, index: int, start: int, end: int | None) -> str:
        """A definition that ends its line goes on through the lines under it.

        One that is stated "in general" goes on through the sisters that qualify it.
        """
        line = self._lines[index]
        if end is not None:
            return line.text[start:end].strip()
        under, top = self._under(index), line.depth
        is_qualified = line.heading.lower() == "in general" or _EXCEPT_AS.match(line.text)
        if is_qualified and self._lead_ins[index][:1] == [index - 1] and line.label:
            sisters = self._under(index - 1)[len(under) + 1 :]
            under += takewhile(lambda each: each.depth > top or " term “" not in each.text, sisters)
        indented = ("  " * max(each.depth - top, 0) + each.line for each in under)
        return "\n".join([line.text[start:], *indented])

    def _under(self, index: int) -> list[Provision]:
        line, under = self._lines[index], []
        has_list = not line.label and _leads_on(line.text)
        for each in self._lines[index + 1 :]:
            is_sister = has_list and each.depth == line.depth
            if each.depth <= line.depth and not (
                is_sister and (each.label or each.text[0].islower())
            ):
                break
            under.append(each)
        return under


def _lead_ins(lines: tuple[Provision, ...]) -> list[list[int]]:
    """For each line, nearest first: those above it, and their unlabelled elder sisters."""
    found: list[list[int]] = []
    open_lines: list[int] = []
    for index, line in enumerate(lines):
        while open_lines and lines[open_lines[-1]].depth >= line.depth:
            last = lines[open_lines[-1]]
            if last.depth == line.depth and _introduces_sisters(last, line):
                break
            open_lines.pop()
        found.append(open_lines[::-1])
        open_lines.append(index)
    return found


def _introduces_sisters(line: Provision, sister: Provision) -> bool:
    if line.label:
        return False
    *_, last = sentences(line.text)
    if not sister.label and re.search(r"“|\b(?:means|includes)\b", line.text):
        return False
    return _leads_on(last) or (_speaks_of_terms(last) and "“" not in last)


def _leads_on(sentence: str) -> bool:
    return not sentence.rstrip().endswith((".", ";"))


def _speaks_of_terms(sentence: str) -> bool:
    return bool(re.search(r"(?i)\b(?:terms?|definitions?|words)\b|” (?:means|includes)", sentence))


def _pointer(term: str, kind: str, rest: str, text: str) -> str:
    """Also of "means a pond, as defined in section 5", which adds nothing to that section."""
    if kind == REFERENCE:
        return text[text.find(rest.strip()) :][:600] if _leads_on(rest) else rest.strip()
    same = re.match(
        r",? means (?:an?|any|the)? ?([^,(]{1,100}?),? \(?as (?:\w+ ){0,3}defined", rest
    )
    is_same = same and term_key(same[1]) == term_key(term)
    return rest.strip() if is_same or re.match(r"\. See (?:§|\d)", rest) else ""


def named_term(pointer: str) -> str:
    """The key of the other term in "has the meaning given the term “lake” in section 5"."""
    named = re.search(r"(?:meaning|same as)[^“;.]{0,60}“([^”]+)”", pointer)
    return term_key(named[1]) if named else ""
