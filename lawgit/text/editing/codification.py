"""An Act's words as the Code gives them, outside the titles that are themselves law."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lawgit.model.codes import SectionId
from lawgit.model.dates import printed_date
from lawgit.model.textform import LABEL
from lawgit.text.editing.instructions import TAX_CODE

BRACKETED = r"\[[^\]\n]*\]"
# What the Code may have between two words of an Act.
CODIFIERS_WORDS = rf"of this (?:title|(?:sub)?(?:section|chapter))|{BRACKETED}"
_BLANK = "\0"  # Stands for the Code's own "this title" until the Act's has been translated.
NUMBER = r"(?<![\w(-])\d+[A-Z]{0,3}(?:-\d+[A-Z]?)?(?![\w-]|\.\d)"
_ITEM = rf"{NUMBER}(?:{LABEL})*"
LIST = rf"(?>{_ITEM}(?:(?:,? (?:and|or|through)|,) (?:{_ITEM}|(?:{LABEL})+))*)"
ACT_NAME = (
    r"(?:(?:[A-Z\d][\w’.&-]*,?|and|of|for|to|the|with|in|on|from) ){1,20}?"
    r"(?:Act|Amendments)(?: Amendments)?(?:(?: of|,| for Fiscal Years?) \d{4})?+\b"
)
_CITED = rf" \((?:[^()]*; )?(\d+) U\.S\.C\. (\d[\w-]*)(?:{LABEL})*(?:;[^()]*)?\)"
_DESCRIBED = r"Public Law [\d-]+|the Act (?:of|entitled) [^()]{5,400}?(?= \(\d)"
# A list of sections is another law's if the list that it opens ends in "of the … Act".
_ANOTHERS = (
    r",? (?:(?:and|or) [^.;:]{0,70}?(?:section|part|title)s? \S+ )?"
    r"of (?:such |that |the [A-Z]|title \d|Public)"
)
OWN_SECTIONS = re.compile(
    rf"\b([Ss]ections? )({LIST})"
    r"(?: of this (?:Act|title)\b"
    rf"|(?!{_BLANK}| thereof|\. [A-Z][A-Z]|,? of | and part |{_ANOTHERS}))"
)
_OTHER_SECTIONS = re.compile(
    rf"\b([Ss]ections? )({LIST}) of (?:{_DESCRIBED}|the ({ACT_NAME}))"
    rf"(?:{_CITED}|(?! \(\d| \(Pub))"
)
_TAX_SECTIONS = re.compile(rf"(\b[Ss]ections? {LIST} of )the {TAX_CODE}")
_NAMED_CODE = re.compile(
    r"(?<=\d), United States Code(?:,(?= (?:shall|may|is|are|to|for|and|or|an?)\b))?"
)
KIND = r"(?:sub)?(?:title|chapter|part)|division"
_OWN_LEVEL = re.compile(rf"\b([Tt]his) (Act|{KIND})\b(?! Amendments)")
_OWN_TITLES = re.compile(
    r"\b(titles?) ((?>[IVX]+\b(?:(?:,? (?:and|or)|,) [IVX]+\b)*))"
    rf"(?: of this Act\b|(?!-| of\b| thereof|{_ANOTHERS}))"
)
ENACTMENT = re.compile(
    r"\b(?:the |such )?date of (?:the )?enactment(?: of (?:this (?P<unit>\w+)"
    r"|the Act (?:en)?titled “(?P<title>[^”]+)”(?: \(\w+ Congress\))?"
    rf"|the (?P<act>{ACT_NAME}))|(?P<other> of)|)(?P<comma>,?)"
)
_LESSER_LEVEL = re.compile(r"\bsubtitle [A-Z]\b(?!(?: of \w+ [\dA-Z]+)* of (?:the|such|title \d))")


class Usage:
    """How the Code treats an Act near one section. This class knows nothing of it."""

    def section(self, cited: str, act: str = "") -> SectionId | None:
        """The Code's section for `5(a)` of the Act, or of another that is named."""
        return None

    def level(self, kind: str) -> str | None:
        """The kind of the Code's level that is this Act, or its title, or the like."""
        return None

    def title(self, number: str) -> str | None:
        """The Code's level for a title of the Act: "subchapter XIX"."""
        return None

    def enacted(self, unit: str, act: str) -> str | None:
        """The day of "this Act", "this subsection" or the like, or of an Act that is named."""
        return None

    def dates(self) -> list[str]:
        """The days of the laws in the section's credit."""
        return []

    def keeps(self, name: str) -> bool:
        """Whether the codifiers leave the name of this law where a section of it is cited."""
        return True


class Translation(NamedTuple):
    """`left` are words that the codifiers will probably change too, though to what is not known."""

    text: str
    changed: tuple[str, ...]
    left: tuple[str, ...]


def translate(text: str, title: str, usage: Usage, is_sought: bool = False) -> Translation:
    """Words for a section of `title`. Those that are sought go without "of this title"."""
    changed: list[str] = []
    left: list[str] = []

    def unknown(match: re.Match[str]) -> str:
        left.append(match[0].rstrip(","))
        return match[0]

    def cited(lead: str, numbers: str, places: list[SectionId | None]) -> str | None:
        known = [place for place in places if place]
        if len(known) < len(places) or len({place.title for place in known}) != 1:
            return None
        each = (place.number for place in known)
        suffix = f" of title {known[0].title}" if known[0].title != title else _BLANK
        return lead + re.sub(NUMBER, lambda _: next(each), numbers) + suffix

    def own_sections(match: re.Match[str]) -> str:
        places = [usage.section(item) for item in re.findall(_ITEM, match[2])]
        return cited(match[1], match[2], places) or unknown(match)

    def other_sections(match: re.Match[str]) -> str:
        numbers, act = re.findall(_ITEM, match[2]), match[3] or ""
        if usage.keeps(act) or re.search(
            r"\b(?:such|that) Act\b", match.string[match.end() :][:600]
        ):
            return unknown(match)
        places = [usage.section(number, act) if act else None for number in numbers]
        if match[4] and len(numbers) == 1:
            places = [SectionId(match[4], match[5])]
        return cited(match[1], match[2], places) or unknown(match)

    def own_level(match: re.Match[str]) -> str:
        kind = usage.level(match[2])
        return f"{match[1]} {kind}" if kind else unknown(match)

    def own_titles(match: re.Match[str]) -> str:
        levels = {n: (usage.title(n) or "").split() for n in re.findall("[IVX]+", match[2])}
        if not all(levels.values()) or len(kinds := {each[0] for each in levels.values()}) > 1:
            return unknown(match)
        numbers = re.sub("[IVX]+", lambda number: levels[number[0]][1], match[2])
        return f"{kinds.pop()}{match[1][5:]} {numbers}"

    def enactment(match: re.Match[str]) -> str:
        act = match["act"] or match["title"] or ""
        if match["other"] or not (date := usage.enacted(match["unit"] or "", act)):
            return unknown(match).replace("this ", f"this{_BLANK * 2} ")
        if match["unit"] == "Act":  # To the letter it is the old Act's day, which is seldom meant.
            unknown(match)
        goes_on = re.match(r" \w", match.string[match.end() :])
        return printed_date(date) + ("," if goes_on else match["comma"])

    def tax_sections(match: re.Match[str]) -> str:
        return match[0] if usage.keeps(TAX_CODE) else f"{match[1]}title 26"

    def rewritten(rule: Callable[[re.Match[str]], str], match: re.Match[str]) -> str:
        if (words := rule(match)).replace(_BLANK, "") != match[0]:
            changed.append(match[0].strip(", "))
        return words

    for pattern, rule in (
        (_NAMED_CODE, lambda _: ""),
        (_OTHER_SECTIONS, other_sections),
        (_TAX_SECTIONS, tax_sections),
        (ENACTMENT, enactment),
        (OWN_SECTIONS, own_sections),
        (_OWN_TITLES, own_titles),
        (_OWN_LEVEL, own_level),
        (_LESSER_LEVEL, unknown),
    ):
        text = pattern.sub(partial(rewritten, rule), text)
    if any(words.endswith(TAX_CODE) for words in changed):
        text = text.replace("of such Code", "of such title")
    text = text.replace(_BLANK * 2, "").replace(_BLANK, "" if is_sought else " of this title")
    return Translation(text, tuple(changed), tuple(left))
