"""The line that opens an opinion and says who wrote it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.authorship.bench import judge_name
from lawgit.authorship.opinion import opinion_type

_NAME = r"(?:V(?:AN|an)\s)?[A-Z][^\W\d]*(?:['’-][^\W\d]+)?"
_JUSTICE = (
    rf"(?i:(?:mrs?\.\s+)?(?:chief\s+)?(?:justice|judge))\s+{_NAME}|(?i:the\s+chief\s+justice)"
)
_JUSTICES = rf"(?:{_JUSTICE})(?:(?:,\s*|,?\s+(?i:and)\s+)(?:{_JUSTICE})){{0,8}}"
_GIVEN_NAMES = r"(?:[A-Z]\.\s?|[A-Z]{2,} (?=[A-Z][A-Z.'’]|Mc)){0,3}"
# `Rowan`, `M. Rowan` or `MARY A. ROWAN, JR.`, but not the `BEFORE ROWAN` of a caption.
_JUDGE = rf"(?!(?i:before|present|by|and)\b){_GIVEN_NAMES}{_NAME}(?:,\s(?:[JS][Rr]\.|III?))?"
_RANKS = r"(?:(?:chief|senior|circuit|district|presiding|associate|acting)\s+){0,3}"
_OFFICE = rf"(?i:{_RANKS}(?:judge|justice)\b|(?:[CP]\.\s?)?J\b)"
_OFFICES = rf"(?i:{_RANKS}(?:judges|justices)\b|JJ\.)"
_VERB = (
    r"(?i:with\s+whom|joined\s+by|deliver|announc|(?:specially\s+|jointly\s+)?concurring"
    r"|dissenting|(?:statement\s+)?(?:respecting|regarding)|dubitante|circuit\sj|sitting\s+by"
    r"|(?:writing\s+)?for\s+the\s+court)"
)
_ABBREVIATION = r"(?i:\b(?:mrs?|jr)\.|\b(?:[CPJ]|JJ)\.(?=,|\s?J))|\b[A-Z]\.(?=\s?[A-Z][A-Z.])"
_REST = rf"(?:{_ABBREVIATION}|[^.:]){{0,700}}+"
_JUDGES = rf"{_JUDGE}(?:(?:,\s+|,?\s+(?i:and)\s+){_JUDGE}){{1,8}}"
_BYLINE = re.compile(
    r"[ \t]*+(?:\*\d+\s*)?(?:(?i:per\s+curiam)(?=[.:*]|[ \t]*$)"
    rf"|(?:(?i:statement|opinion)\s+(?i:of|by)\s+)?(?P<justices>{_JUSTICES})"
    rf"(?:,?\s+{_VERB}{_REST}|(?=[.:]))"
    rf"|(?P<judge>{_JUDGE}),\s+{_OFFICE}(?:\.?,?\s+\(?{_VERB}{_REST}|(?=[.:]))"
    rf"|(?P<judges>{_JUDGES}),\s+{_OFFICES},?\s+\(?{_VERB}{_REST}"
    # Its name was lost.
    r"|(?:delivered\s+the\s+opinion|announced\s+the\s+judgment"
    rf"|with\s+whom\s+(?={_JUSTICE})){_REST}"
    r")[.:]?(?:\[?[*†]\]?)*",
    re.MULTILINE,
)
# How a justice voted, as a report notes it under an opinion.
VOTE_NOTE = re.compile(
    rf"^[ \t]*+{_JUSTICES}\s+(?:(?:dissent|concur)s?\."
    r"|would\s+(?:deny|grant)\s+the\s+(?:application|petition)"
    r"|(?:join|concur)s?\s+in\s+(?:this|the\s+(?:result|judgment|foregoing)\b))",
    re.MULTILINE,
)
_LINE_START = re.compile(r"^[ \t]*+(?=[A-Z*])", re.MULTILINE)
_LINE_END = re.compile(r"[ \t]*(?:\[?\d\]?)?[ \t]*$", re.MULTILINE)
# A sentence that starts like a byline but has other lower-case words is part of an opinion.
WORDS = frozenset(
    "a all also an and announced application as but by certiorari concur concurring concurs court "
    "curiam delivered denial dissenting except first footnote footnotes for from grant in join "
    "joined joining joins judgment of opinion paragraph part parts petition petitions respect "
    "respecting result separately specially stay the through to unanimous which whom with "
    "writ appeal banc designation dubitante en jointly majority motion order rehearing "
    "reconsideration regarding section sections sitting statement writing".split()
)


class Byline(NamedTuple):
    start: int
    end: int
    authors: tuple[str, ...]
    type: str | None


def leading_byline(text: str) -> Byline | None:
    match = _BYLINE.match(text, len(text) - len(text.lstrip()))
    return _byline(match) if match else None


def bylines(text: str) -> Iterator[Byline]:
    """Those that stand as paragraphs of their own, and any that opens the text."""
    end = 0
    if first := leading_byline(text):
        end = first.end
        yield first
    for line in _LINE_START.finditer(text, end):
        match = _BYLINE.match(text, line.start()) if line.start() >= end else None
        if match and _stands_alone(match):
            end = match.end()
            yield _byline(match)


def label_authors(label: str) -> tuple[str, ...]:
    """The names in an author field, which may be a whole byline."""
    if byline := leading_byline(label):
        return byline.authors
    parts = re.split(r"[;+&|]|\band\b", label)
    return tuple(name for part in parts if (name := judge_name(part)))


def _stands_alone(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - 80, 0) : match.start()]
    return bool(
        _LINE_END.match(match.string, match.end())
        and match[0].rstrip("[]*†").endswith((".", ":"))
        and WORDS.issuperset(re.findall(r"(?<![\w'’-])[a-z]+\b", match[0]))
        # Not the end of a wrapped sentence, such as "…the view of / JUSTICE ROWAN."
        and not re.search(r"[a-z,;(][ \t]*\n\Z", before)
        and (opinion_type(match[0]) or match["judge"] or match[0].endswith(":"))
    )


def _byline(match: re.Match[str]) -> Byline:
    titled = re.findall(_JUSTICE, match["justices"] or "") or re.findall(
        _JUDGE, match["judge"] or match["judges"] or ""
    )
    authors = tuple(name for title in titled if (name := judge_name(title)))
    return Byline(match.start(), match.end(), authors, opinion_type(match[0]))
