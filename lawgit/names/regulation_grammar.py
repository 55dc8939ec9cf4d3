"""The names of the CFR: `12cfr1026.2`, `12 C.F.R. § 1026.2(a)(1)`, `12 CFR part 1026`, `12 CFR`."""

import re
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.parts import PART_NUMBER, appendix_number
from lawgit.names.grammar import MAX_LENGTH

_CFR = r"(?:c\.? ?f\.? ?r\b\.?|cfr|(?:of )?(?:the )?code of federal regulations)"
_TITLE = re.compile(
    rf"(?i)(?:(?P<before>.*?),? (?:of|to|in) )??(?:title ?)?0*(?P<title>\d\d?),? ?{_CFR}"
    r"(?P<after>.*)"
)
_NUMBER = r"\d[\w-]*\.\w[\w()-]*?"
_SECTIONS = re.compile(
    rf"(?i)(?:§+|sec(?:tions?|s?\.?)|part|pt\.?)? ?(?P<first>{_NUMBER})"
    rf"(?:(?P<provision>(?: ?\(\w+\))*)|(?: to | through | thru | ?-+ ?)§? ?(?P<last>{_NUMBER}))"
)
_PART = re.compile(rf"(?i)(?:\b(?:part|pt\.?) ?|^(?:§ ?)?)({PART_NUMBER})(?![\w.])")
_LEVEL = re.compile(r"(?i)\b(subtitle|subchapter|subch|chapter|ch|subpart|subpt)\.? ?(\w{1,7})\b")
_KINDS = {"subch": "subchapter", "ch": "chapter", "subpt": "subpart"}
_SLICE = re.compile(r" \((?:\S+ to \S+|appendices)\)$")
_EDITION = re.compile(r" \((\d{4})(?: ed\.?| edition)?\)$")


class RegulationName(NamedTuple):
    """`first` is a section or an appendix. `levels` are like ("subpart", "b").

    `year` is that of a citation such as `12 C.F.R. § 1026.2 (2019)`.
    """

    title: str
    part: str = ""
    levels: tuple[tuple[str, str], ...] = ()
    first: str = ""
    provision: str = ""
    last: str = ""
    year: str | None = None


def is_regulation(text: str) -> bool:
    """Whether words cite the CFR, if not always in a form that can be read."""
    return _cited(text) is not None


def parse_regulation(text: str) -> RegulationName | None:
    match = _cited(text)
    if not match:
        return None
    after, year = _EDITION.sub("", match["after"]), _EDITION.search(match["after"])
    name = RegulationName(match["title"], year=year[1] if year else None)
    words = f"{match['before'] or ''} {_SLICE.sub('', after).replace('/', ' ')}".strip(" ,.")
    if sections := _SECTIONS.fullmatch(words):
        first, provision, last = sections.groups("")
        part = first.partition(".")[0].lower()
        return name._replace(
            part=part, first=first, provision=provision.replace(" ", ""), last=last
        )
    if named := _PART.search(words):
        name, words = name._replace(part=named[1].lower()), _PART.sub("", words, count=1)
        if appendix := appendix_number(name.part, words):
            return name._replace(first=appendix)
    levels = tuple((_KINDS.get(k, k), number) for k, number in _LEVEL.findall(words.lower()))
    is_loose = any(kind == "subpart" for kind, _ in levels) and not name.part
    if is_loose or re.sub(r"(?i)\bof\b|[ ,]", "", _LEVEL.sub("", words)):
        raise UnknownName(
            f"{text!r} is no name in the CFR. Write it like 12 CFR 1026.2(a), 12 CFR part 1026, "
            "12 CFR part 1026 subpart B, 12 CFR 1026 App A or 12 CFR."
        )
    return name._replace(levels=levels)


def _cited(text: str) -> re.Match[str] | None:
    if len(text) > MAX_LENGTH:
        return None
    return _TITLE.fullmatch(" ".join(re.sub(r"[‐-―−]", "-", text).split()).strip("“”\"' ,;"))
