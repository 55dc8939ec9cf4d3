"""Which title a file of the CFR is of, as of what day, and how much of the title it covers."""

import html
import re

from lawgit.errors import InputError, PartOfTitle
from lawgit.model.dates import numeric_date, written_dates
from lawgit.model.editions import PartRange
from lawgit.model.numbering import natural_order
from lawgit.model.parts import (
    APPENDICES,
    LAST_SECTION,
    LONG_PARTS,
    Part,
    is_appendix,
    place_in_part,
)
from lawgit.model.sections import Level, Section
from lawgit.model.sources import ANNUAL, ECFR
from lawgit.model.typography import unify
from lawgit.readers.cfr.inline import plain_text
from lawgit.readers.cfr.parts import CONTINUED, PartText, level_of, read_parts
from lawgit.readers.documents import PartDocument, Regulations
from lawgit.readers.markup import Element, Xml

ROOTS = ("CFRDOC", "CFRGRANULE", "DLPSTEXTCLASS", "ECFR", *(f"DIV{n}" for n in range(1, 10)))
_EVERY_PART = "0", "99999"
_DEPTHS = {"title": 0, "subtitle": 1, "chapter": 2, "subchapter": 3}


def read(xml: Xml) -> Regulations:
    root = xml.root()
    reader = {"CFRDOC": _volume, "CFRGRANULE": _granule, "DLPSTEXTCLASS": _bulk_title}
    found = reader.get(root.tag, _answer)(root)
    found.warnings += xml.warnings
    return found


def _volume(root: Element) -> Regulations:
    def stated(tag: str) -> str:
        return unify(plain_text(root.find(f"FMTR/TITLEPG/{tag}")))

    title, cover = _title(stated("TITLENUM")), stated("PARTS")
    date = _required_date(max(written_dates(stated("REVISED")), default=None))
    above = [Level(0, f"Title {title}", stated("SUBJECT"))]
    texts = [text for body in root.iterfind("TITLE") for text in read_parts(body, above)]
    found = _regulations(title, ANNUAL, date, texts, cover)
    found.covers = _covered(title, cover, texts)
    return found


def _granule(root: Element) -> Regulations:
    title = _title(root.findtext("FDSYS/CFRTITLE") or "")
    date = _required_date(numeric_date(root.findtext("FDSYS/DATE")))
    lines = (
        f"{each.get('HEADING')}—{plain_text(each)}" for each in root.iterfind("FDSYS/*/PARENT")
    )
    above = [level_of(_DEPTHS[kind], line) for line in lines if (kind := _kind(line)) in _DEPTHS]
    texts = read_parts(root, above)
    if not texts:
        raise PartOfTitle("it is less than a part of the CFR. Import the whole part or volume.")
    return _regulations(title, ANNUAL, date, texts, None)


def _bulk_title(root: Element) -> Regulations:
    """Each of its volumes gives the day of its last amendment, and the text is as of the latest."""
    title = _title(plain_text(root.find(".//IDNO[@TYPE='title']")))
    amended = (date for each in root.iter("AMDDATE") for date in written_dates(plain_text(each)))
    return _ecfr(root, title, max(amended, default=None))


def _answer(root: Element) -> Regulations:
    """From ecfr.gov, which says nowhere in it what day was asked for."""
    if root.tag[3:] in ("6", "7", "8", "9"):
        raise PartOfTitle("it is less than a part of the CFR. Download the whole part.")
    paths = " ".join(root.xpath("descendant-or-self::*/@hierarchy_metadata")[:1])
    named = re.search(r"/title-(\d+)", html.unescape(paths).replace("\\/", "/"))
    stated = root.xpath("descendant-or-self::DIV1/@N")
    return _ecfr(root, _title(named[1] if named else "".join(stated[:1])), None)


def _ecfr(root: Element, title: str, date: str | None) -> Regulations:
    head = plain_text(next(iter(root.xpath("descendant-or-self::DIV1/HEAD")), None))
    above = [level_of(0, re.sub(r"(?:--|—)Volume \d+", "", head))] if head else []
    found = _regulations(title, ECFR, date, read_parts(root, above), "")
    found.covers = PartRange(title, *_EVERY_PART, ECFR) if head else None
    return found


def _regulations(
    title: str, form: str, date: str | None, texts: list[PartText], cover: str | None
) -> Regulations:
    """`cover` is what a volume's title page says that it holds; None for a single part."""
    parts: dict[str, PartDocument] = {}
    for text in texts:
        numbers = [item.number for item in text.outline if isinstance(item, Section)]
        if text.number in parts:
            parts[text.number].outline += text.outline if numbers else []
            parts[text.number].notes += text.notes
        elif numbers:
            part = Part(title, text.number)
            part = _slice(part, text.heading, numbers, cover) if form == ANNUAL else part
            heading = CONTINUED.sub("", text.heading)
            above = [level.line for level in text.above]
            parts[text.number] = PartDocument(part, heading, above, text.outline, text.notes)
    if not parts:
        raise InputError("it has the heading of the CFR, but no section. Download it again.")
    warnings = [warning for text in texts for warning in text.warnings]
    return Regulations(form, date, list(parts.values()), None, warnings)


def _slice(part: Part, heading: str, numbers: list[str], cover: str | None) -> Part:
    """Covers read "Part 1 (§§ 1.501 to 1.640)", or "Parts 1900 to § 1910.999"."""
    ends = re.findall(rf"\b{part.number}\.(\d{{1,6}})", cover or "")
    is_long = part[:2] in LONG_PARTS if cover is None else f"{part.number} (" in cover
    if not (ends or is_long or "(continued)" in heading.lower()):
        return part
    places = [place_in_part(number) for number in numbers if not is_appendix(number)]
    if not places:
        return part._replace(first=APPENDICES)
    first, last = min(places + list(map(int, ends))), max(places + list(map(int, ends)))
    if len(ends) == 1 and first < last:
        first, last = (0, last) if int(ends[0]) >= last else (first, LAST_SECTION)
    paragraphs = "".join(re.findall(r"\(([a-z])\)", cover or ""))[:20]
    return part._replace(first=first, last=last, paragraphs=paragraphs)


def _covered(title: str, cover: str, texts: list[PartText]) -> PartRange:
    """A part in this range that the volume lacks does not exist."""
    numbers = [text.number for text in texts]
    if match := re.fullmatch(r"(?i)parts? (\d{1,5}) ?(?:to|-|—) ?(\d{1,5}|end)", cover):
        numbers += [match[1], match[2] if match[2].isdigit() else _EVERY_PART[1]]
    return PartRange(
        title, min(numbers, key=natural_order), max(numbers, key=natural_order), ANNUAL
    )


def _kind(line: str) -> str:
    return line.partition(" ")[0].lower()


def _title(stated: str) -> str:
    number = "".join(re.findall(r"\d+", stated)[:1]).lstrip("0")
    if not 0 < len(number) <= 2:
        raise InputError("it does not say which title of the CFR it is of. Download it again.")
    return number


def _required_date(date: str | None) -> str:
    if not date:
        raise InputError("it does not say as of what day it was revised. Download it again.")
    return date
