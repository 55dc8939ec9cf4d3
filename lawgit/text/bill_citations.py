"""The Code's sections that a bill cites, and which of them it amends."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.bills import BillSection
from lawgit.model.sections import Level, Provision, provision_paths
from lawgit.text.citations import (
    BARE,
    RANGE,
    SECTION,
    THIS_TITLE,
    Citation,
    Cited,
    cited,
    named_titles,
    placed_citations,
)

_AMENDS = re.compile(
    r"\b(?:is|are) (?:(?:each|both|further|hereby) ){0,2}"
    r"(?:amended|repealed|redesignated|transferred)"
)
# "Whenever in this title an amendment is expressed…, the reference shall be considered to be made
# to a section of the Internal Revenue Code of 1986."
_STANDING_RULE = re.compile(
    r"(?i)(?:in|by) this (act|division|title|subtitle|part|section)\b[^.]{0,200}?amendment"
    r"[^.]{0,300}?shall be (?:considered|deemed)([^.]{0,200})"
)
# A section that only marks a place, or that tells how the target came to read as it does.
_BY_THE_WAY = re.compile(
    r"(?:after|before|relating to|defined in|described in|under|by|as|pursuant to|referred to in)"
    r" (?:(?:sub)?(?:section|paragraph) \S+ of )?$"
)
_OPENS_WITH_TARGET = re.compile(
    r"[Ii]n |[Bb]y (?:striking|repealing|amending|redesignating) |Section|\d+ U"
)
_SENTENCE_BREAK = re.compile(r": Provided|[a-z)]\. (?=[A-Z][a-z]{2})")
_BLANK = "\0"
_QUOTATION = re.compile(r"“[^“”]*”?")


class BillCitation(NamedTuple):
    path: str  # Of the bill's section.
    cited: Cited
    amends: bool


def bill_citations(sections: list[BillSection]) -> Iterator[BillCitation]:
    """A bill's "this title" and bare "section 5" are its own, except where it amends a title."""
    for (path, _, section), title in zip(sections, _standing_titles(sections), strict=True):
        paths = provision_paths(section.provisions)
        lines = list(_read_lines(section.provisions, title))
        for index, citation in placed_citations(section):
            line = lines[index]
            amends = line.amends(citation)
            if citation.title in (BARE, THIS_TITLE):
                if not line.title or not (amends or line.quotes(citation)):
                    continue
                citation = citation._replace(title=line.title)
            elif amends and line.title and line.text.endswith("such title", 0, citation.end):
                citation = citation._replace(title=line.title)  # The last amended, not last named.
            yield BillCitation(path, cited(citation, paths[index], line.text), amends)


def _standing_titles(sections: list[BillSection]) -> Iterator[str]:
    """For each section, the title that a rule of the bill says its amendments are made to."""
    rules: dict[tuple[Level, ...], str] = {}
    for _, levels, section in sections:
        if rule := _STANDING_RULE.search(section.text):
            title, scope = "".join(named_titles(rule[2])[:1]), rule[1].lower()
            kinds = [level.label.lower().partition(" ")[0] for level in levels]
            if scope != "section":
                rules[levels[: kinds.index(scope) + 1] if scope in kinds else ()] = title
            yield title
        else:
            inside_out = (levels[:depth] for depth in range(len(levels), -1, -1))
            yield next((rules[place] for place in inside_out if place in rules), "")


class _Line(NamedTuple):
    """`outside` is the text with its quotations blanked; `title` is the one being amended, if any.

    Citations that start within `targets` name what the line amends.
    """

    text: str
    outside: str
    title: str
    targets: range

    def quotes(self, citation: Citation) -> bool:
        return self.outside[citation.start] == _BLANK

    def amends(self, citation: Citation) -> bool:
        return (
            citation.kind in (SECTION, RANGE)
            and citation.start in self.targets
            and not self.quotes(citation)
            and not _BY_THE_WAY.search(self.outside, max(citation.start - 60, 0), citation.start)
        )


def _read_lines(provisions: tuple[Provision, ...], standing_title: str) -> Iterator[_Line]:
    orders: list[tuple[int, str]] = []  # The depth and title of each open "… is amended—".
    last_named = ""
    for provision in provisions:
        text = provision.line
        if text.startswith("“"):
            yield _Line(text, _BLANK * len(text), orders[-1][1] if orders else "", range(0))
            continue
        while orders and orders[-1][0] >= provision.depth:
            orders.pop()
        outside = _QUOTATION.sub(lambda quotation: _BLANK * len(quotation[0]), text)
        start = len(text) - len(provision.text)
        title, targets = orders[-1][1] if orders else "", range(0)
        if verb := _AMENDS.search(outside, start):
            breaks = _SENTENCE_BREAK.finditer(outside, start, verb.start())
            start = max((found.end() for found in breaks), default=start)
            subject = outside[start : verb.start()]
            if named := named_titles(subject):
                title = last_named = named[0]
            elif re.search(r"(?i)\b(?:such|that) (?:title|code|chapter|section)", subject):
                title = last_named
            elif re.search(r"\bAct\b|Public Law|U\.S\.C", subject.replace("this Act", "")):
                title = last_named = ""
            else:
                title = title or standing_title
            # An unlabelled line speaks for the labelled one above it.
            orders.append((provision.depth - (not provision.label), title))
            goes_on = _OPENS_WITH_TARGET.match(outside, verb.end() + 1)
            targets = range(start, len(text) if goes_on else verb.start())
        elif orders and _OPENS_WITH_TARGET.match(outside, start):
            targets = range(start, len(text))
        yield _Line(text, outside, title, targets)
