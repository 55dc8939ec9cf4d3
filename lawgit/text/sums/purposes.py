"""Which words of a line go with each of its sums.

A purpose stands before its sum ("for swans, $300") or after it ("$300 shall be for swans").
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

CELL = " | "
# A sum's role. An appropriation closes the words that it is for; a struck sum is an amendment's.
APPROPRIATION, CEILING, FLOOR, STRUCK, OTHER = "appropriation ceiling floor struck other".split()
Span = tuple[int, int]

_CLAUSE_END = re.compile(
    r"; |: (?=Provided)|(?<=follows): |(?<=following): "
    r"|(?<=[a-z\d)”]{3}\.) (?=[A-Z][a-z]*,? [a-z])"
)
_CEILING = r"(?:up to|not? (?:more|greater) than|not (?:to )?exceed(?:ing)?)"
_FLOOR = r"(?:not? less than|at least)"
_BOUND = re.compile(rf"(?i)(?:({_CEILING})|{_FLOOR}) $")
_STRIKING = re.compile(r"strik(?:e|ing) (?:out )?“[^”]*$")
_CONNECTIVE = r"(?:and|or|but|plus|except|of which|including|consisting of|together with)"
# Between two sums of one clause, each of these finds where the second's words begin.
_JUST_BEFORE = re.compile(
    rf"(?:[,(]| (?={_CONNECTIVE} ))(?: ?{_CONNECTIVE},?){{0,3}} ?(?:{_CEILING} |{_FLOOR} )?$"
)
_NEXT_ITEM = re.compile(r"(?:,| and|, and) (?=for |of which |in addition|to (?!remain))")
_LAST_CONNECTIVE = re.compile(rf".*(?=, {_CONNECTIVE} )|.*(?= {_CONNECTIVE} )|.*(?=, )|")
_AVAILABILITY = re.compile(
    r",? (?:to|which shall) (?:remain|be) available (?:for obligation )?(?:until|through) "
    r"(?:expended|transferred|[A-Z][a-z]+ \d+, \d{4}),?"
)
_PURPOSE_FOLLOWS = re.compile(
    rf"(?:{_AVAILABILITY.pattern})? (?:shall|should|may|is|are|for|from|to(?! remain))\b"
)
_OPENING = re.compile(rf"(?:\(\w{{1,4}}\)|[\s,(]|Provided(?: further)?,? That\b|{_CONNECTIVE}\b)*")
_LOOSE_END = re.compile(r"(?:^| )(?:and|or|of which|including)$")
_OPENS_ITEM = re.compile(r"(?:and )?(?:[Ff]or|[Tt]o|In addition, for) ")
_FOR_A_YEAR = re.compile(r"(?:for|in) (?:each of )?(?:the )?(?:fiscal|calendar) years? \d")
_ASIDE = re.compile(r",? \(?(?:and )?including\b|; ")
_VERB = re.compile(r"(?:(?:shall|may) be|is|are) (?:(?:made )?available |used )?(?=for |to )|")
REMAINS = re.compile(r"remain available|available (?:until|through)")
_LEAD_IN_END = re.compile(r"\.—|,? \$|[:—]$")
_SHOWN_WORDS, _SHOWN_CHARACTERS = 20, 400
_MAX_ROW = 400  # Characters of a row that each of its sums is given.
_BARE_ITEM = 5  # Words, as in "Fiscal year 2190" or "New budget authority".


class Purpose(NamedTuple):
    """The sum's own words on each side of it. After "of which", `whole` has the larger sum's.

    Where sums run together in a sentence, `sentence` has the words around it, theirs included.
    """

    before: str
    after: str
    role: str
    whole: str = ""
    sentence: tuple[str, str] | None = None


class _Clause(NamedTuple):
    start: int
    end: int
    figures: list[Span]


def purposes(line: str, figures: list[Span]) -> list[Purpose]:
    """One for each figure of the line."""
    if CELL in line:
        return list(_in_row(line, figures))
    found = [each for clause in _clauses(line, figures) for each in _in_clause(line, clause)]
    return list(accumulate(_with_opening(line, figures, found), _in_series))


def _in_row(line: str, figures: list[Span]) -> Iterator[Purpose]:
    row = ", ".join(cell for cell in line.split(CELL) if "$" not in cell)[:_MAX_ROW]
    for (_, previous), (start, _) in pairwise([(0, 0), *figures]):
        yield Purpose(row, _trimmed(line[previous:start].rpartition("|")[2]), OTHER)


def _clauses(line: str, figures: list[Span]) -> Iterator[_Clause]:
    """Those that have a figure."""
    ends = [(0, 0), *(end.span() for end in _CLAUSE_END.finditer(line)), (len(line), len(line))]
    waiting = figures[::-1]
    for (_, start), (end, _) in pairwise(ends):
        inside = []
        while waiting and waiting[-1][0] < end:
            inside.append(waiting.pop())
        if inside:
            yield _Clause(start, end, inside)


def _in_clause(line: str, clause: _Clause) -> Iterator[Purpose]:
    figures = clause.figures
    roles = [_role(line, figure) for figure in figures]
    befores, afters = [line[clause.start : figures[0][0]]], []
    for (first, second), role in zip(pairwise(figures), roles[1:], strict=True):
        between = line[first[1] : second[0]]
        cut = _cut(between, role)
        afters.append(between[:cut])
        befores.append(between[cut:])
    afters.append(line[figures[-1][1] : clause.end])
    # In "For boats, including up to $25 for oars, $900", the words before the limit are the sum's.
    if APPROPRIATION in roles[1:] and roles[0] != APPROPRIATION and _OPENS_ITEM.match(befores[0]):
        closing, cut = roles.index(APPROPRIATION), _cut(befores[0], roles[0])
        afters[closing - 1] += befores[closing]
        befores[closing], befores[0] = befores[0][:cut], befores[0][cut:]
    whole = ""
    for (start, end), before, after, role in zip(figures, befores, afters, roles, strict=True):
        opening = _end_of(_OPENING, before)
        purpose = Purpose(_trimmed(before[opening:]), _trimmed(after), role)
        if figures[1:] and role in (OTHER, STRUCK) and not _PURPOSE_FOLLOWS.match(line, end):
            left = line[max(clause.start, start - _SHOWN_CHARACTERS) : start]
            right = line[end : min(clause.end, end + _SHOWN_CHARACTERS)]
            purpose = purpose._replace(sentence=(left, right))
        if "of which" in before[:opening]:
            yield purpose._replace(whole=whole)
        else:
            whole = _in_words(purpose)
            yield purpose


def _role(line: str, figure: Span) -> str:
    start, end = figure
    if _STRIKING.search(line, max(start - 200, 0), start):
        return STRUCK
    if bound := _BOUND.search(line, max(start - 20, 0), start):
        return CEILING if bound[1] else FLOOR
    is_set_off = line.endswith((", ", "; "), 0, start)
    return APPROPRIATION if is_set_off and not _PURPOSE_FOLLOWS.match(line, end) else OTHER


def _cut(words: str, role: str) -> int:
    """Where the own words of a sum with this role begin, in the words that lead up to it."""
    if role == APPROPRIATION:
        item = _NEXT_ITEM.search(words)
        return item.start() if item else 0
    if lead := _JUST_BEFORE.search(words, max(len(words) - 60, 0)):
        return lead.start()
    return _end_of(_LAST_CONNECTIVE, words)


def _with_opening(line: str, figures: list[Span], found: list[Purpose]) -> list[Purpose]:
    """In "For boats; oars; and rope; $900", the paragraph's one sum is for what opens it."""
    provisos = line.find("Provided") if "Provided" in line else len(line)
    own = [
        n for n, each in enumerate(found) if each.role == APPROPRIATION and figures[n][0] < provisos
    ]
    if (
        own
        and _OPENS_ITEM.match(line)
        and not (own[1:] and _OPENS_ITEM.match(found[own[0]].before))
    ):
        opening = _ASIDE.split(line[: figures[0][0]], maxsplit=1)[0]
        if len(opening) < figures[0][0]:
            found[own[0]] = found[own[0]]._replace(before=_trimmed(opening))
    return found


def _in_series(previous: Purpose, purpose: Purpose) -> Purpose:
    """In "for oars, $4 for 2190, and $5 for 2191", both are for oars; so is "in addition, $6"."""
    is_next_year = not purpose.before and all(
        _FOR_A_YEAR.match(each.after) for each in (previous, purpose)
    )
    is_additional = purpose.before == "in addition" and previous.role == APPROPRIATION
    return purpose._replace(before=previous.before) if is_next_year or is_additional else purpose


def _trimmed(words: str) -> str:
    return _LOOSE_END.sub("", _AVAILABILITY.sub("", words).strip(" ,;:.—")).rstrip(" ,;")


def _end_of(pattern: re.Pattern[str], words: str) -> int:
    match = pattern.match(words)
    return match.end() if match else 0


def describe(purpose: Purpose, lead_ins: Sequence[str]) -> str:
    """In the text's words, where `$…` stands for the sum. A bare item gets its lead-ins' too."""
    words = _in_words(purpose)
    if len(words.split()) > _BARE_ITEM and not REMAINS.search(words):
        return words
    leads = [_LEAD_IN_END.split(line, maxsplit=1)[0] for line in lead_ins[-2:]]
    above = (_shortened(lead, _SHOWN_WORDS // 2) for lead in (*leads, purpose.whole))
    return ": ".join(filter(None, [*above, words]))


def _in_words(purpose: Purpose) -> str:
    if purpose.sentence:
        left, right = purpose.sentence
        return f"{_shortened(left, from_end=True)}$…{_shortened(right)}".strip(" ,;:.—")
    before = _shortened(purpose.before, from_end=not _OPENS_ITEM.match(purpose.before))
    after = _shortened(purpose.after)
    if after and (before or after.startswith("of ")):
        return f"{before} $… {after}".lstrip()
    return before or after[_end_of(_VERB, after) :]


def _shortened(text: str, most: int = _SHOWN_WORDS, from_end: bool = False) -> str:
    words = text.split(" ")
    if len(words) <= most:
        return text
    return " ".join(["…", *words[-most:]] if from_end else [*words[:most], "…"])
