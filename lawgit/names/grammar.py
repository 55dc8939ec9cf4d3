"""The one grammar of names. It needs no repository: `resolve` finds what a name means."""

import re
from dataclasses import dataclass, replace

from lawgit.model.codes import USC
from lawgit.model.credits import cited_laws
from lawgit.model.laws import BILL_ID, BILL_TYPES, REVISED_STATUTES, VERSION_CODE, BillId, LawId

MAX_LENGTH = 400  # Characters. Longer words are no citation.

# These match a name that is `compact`.
_TITLE = (
    r"(?:title0*(\d\d?)(?!\d)(a(?:pp(?:endix)?)?)?|0*(\d\d?)(a)?usc(?:a(?!pp))?(app(?:endix)?)?)"
)
_SECTION = r"[/,]?(?:§+|sec(?:tions?|s)?)?((?:rule|plan)?\d[\w,.-]*?)"
_END = r"(?:((?:\(\w+\))*)|(?:to|through|thru)§?(\d[\w-]*)|,?(etseq))"
_CONGRESS = r"(\d{1,3})(?:st|nd|rd|th|d)?(?:cong(?:ress)?)?"
_OF_CONGRESS = rf"(?:(?:[-,(/]|ofthe|inthe)+{_CONGRESS}\b.{{0,12}})?"
_DATED_ACT = r"[a-z]+\d+,\d{4},?ch(?:apter)?\d+(?:,\d+stat\d+)?"

# These match a name as it was typed.
_NUMBER = r"\d[\w-]*(?:\.\d+[a-z]?)?"
_LABELS = r"(?: ?\(\w+\))"
_SECTIONS = (
    rf"(?P<first>{_NUMBER})(?:(?P<provision>{_LABELS}+)"
    rf"| (?:to|through|thru) (?:§ ?|section )?(?P<last>{_NUMBER})|,? (?P<onward>et\.? seq\.?))?"
)
_SIGN = r"(?:§+|\bsec(?:tions?|s?\.?)) ?"
_LEVEL_LABEL = (
    r"(?:\.? ?(?=\d)|\.? |(?<=[a-z])\.?)(?P<label>\d[\w-]*|[ivxlc]+(?:-\w+)?|[a-z]{1,2}(?:-\d)?)"
)
_LEVEL_KINDS = {
    "subtitle": "subtitle", "subt": "subtitle", "title": "title", "subchapter": "subchapter",
    "subch": "subchapter", "chapter": "chapter", "chap": "chapter", "ch": "chapter",
    "subpart": "subpart", "subpt": "subpart", "part": "part", "pt": "part",
    "subdivision": "subdivision", "division": "division", "div": "division",
}  # fmt: skip
_LEVEL = rf"(?P<kind>{'|'.join(_LEVEL_KINDS)}){_LEVEL_LABEL}"
_THE_CODE = r"(?:,? of)?,? (?:the )?(?:united states code|u\.? ?s\.? ?(?:code|c\.?))(?=,|$)"


@dataclass(frozen=True)
class Place:
    """What is asked for inside a title or an Act: levels, and a section or a range of them."""

    levels: tuple[tuple[str, str], ...] = ()  # Outermost first, like ("chapter", "11").
    first: str = ""
    provision: str = ""
    last: str = ""
    is_onward: bool = False  # "et seq."

    def __bool__(self) -> bool:
        return bool(self.levels or self.first)


@dataclass(frozen=True)
class CodeName:
    title: str
    place: Place = Place()


@dataclass(frozen=True)
class LawName:
    """A bill or law, or words that may be an Act's name. A bill of no stated Congress has 0.

    `path` is a section of its text, as typed after a slash: `E/630`. `place` lies in the Act as
    amended, and `whole` has all the words if that place may be only the end of a name.
    """

    law: BillId | LawId | str
    version: str | None = None
    path: str | None = None
    place: Place = Place()
    is_amended: bool = False
    whole: str = ""


Name = CodeName | LawName


def compact(text: str) -> str:
    """Without the dots, spaces and kinds of dash that do not matter. Figures are kept apart."""
    text = re.sub(r"(?<=\d)\.?\s+(?=\d)", "/", re.sub(r"[‐-―−]", "-", text))
    return re.sub(r"\s|(?<!\d)\.|\.(?!\d)", "", text)


def split_point(text: str) -> tuple[str, str | None]:
    """`12usc1841@113-21` is a name and a point."""
    name, _, point = text.partition("@")
    return name.strip(), point.strip() or None


def parse_name(text: str) -> Name:
    """Words that are no citation are taken for an Act's name."""
    if len(text) > MAX_LENGTH:
        return LawName(text[:MAX_LENGTH])
    if name := parse_citation(text):
        return name
    words = " ".join(re.sub(r"[‐-―−]", "-", text).split()).strip("“”\"' ,;")
    if title := re.fullmatch(r"(?i)0*(\d\d?a?)", words):
        return CodeName(title[1].lower())
    # A citation that is pasted from a bill ends with the Code's own, or with the law's.
    words = re.sub(r"(?<=.) [(\[](?:\d+ U\.?S\.?C|Pub)[^\[\]]*[)\]]\.?$", "", words)
    # Some Acts write "170 d." for 170(d).
    words = re.sub(r"(?<=\d)(?: ?([a-z]{1,2})\.(?= of |\()| ([a-z])\.$)", r"(\1\2)", words)
    words, amended = re.subn(r"(?i),? \(?as[ -]amended\)?\.?$", "", words)
    name = _parse_words(re.sub(rf"(?i)(title \d\d?){_THE_CODE}", r"\1", words))
    return replace(name, is_amended=True) if amended and isinstance(name, LawName) else name


def parse_citation(text: str) -> Name | None:
    """The forms that lawgit itself prints, however they are spaced: `12usc1841`, `PL111-148/2`."""
    if match := re.fullmatch(rf"(?i){_TITLE}(?:{_SECTION}{_END})?", compact(text)):
        title = (match[1] or match[3]) + ("a" if match[2] or match[4] or match[5] else "")
        first, provision, last, onward = match.groups("")[5:]
        return CodeName(title, Place((), first, provision, last, bool(onward)))
    head, _, path = text.partition("/")
    head = compact(head).lower()
    if match := re.fullmatch(r"(p|pub|public|pvt|priv|private)l(?:aw)?(?:no)?(\d+)-(\d+)", head):
        law = LawId(int(match[2]), int(match[3]), is_private=match[1] in ("pvt", "priv", "private"))
        return LawName(law, None, path or None)
    if match := re.fullmatch(rf"(?:bills)?{BILL_ID}({VERSION_CODE})?", head.replace("-", "")):
        return LawName(BillId(int(match[1]), match[2], int(match[3])), match[4], path or None)
    return None


def _parse_words(words: str) -> Name:
    if name := _parse_whole(words):
        return name
    if " of " in words and (name := _parse_leading(words)):
        return name
    is_path = "/" in words and not re.match(r"(?i)title|\d+ ?u", words)
    if not is_path and (name := _parse_trailing(words, may_be_bare=True)):
        return name
    act, path = re.findall(r"(.*?)(?:/(?!11\b ?[A-Z])(.*))?$", words)[0]
    return LawName(act.strip(), path=path or None)


def _parse_whole(words: str) -> Name | None:
    """A citation; a title by its name; a bill by its number; a law by its date and chapter."""
    if name := parse_citation(words):
        return name
    if title := USC.title_names.get(words.lower().replace(".", "").removeprefix("the ")):
        return CodeName(title)
    head, _, path = words.partition("/")
    typed = compact(head).lower().replace("/", "")
    bill = rf"({BILL_TYPES})(\d{{1,5}})"
    if match := re.fullmatch(rf"{bill}{_OF_CONGRESS}", compact(head).lower()):
        return LawName(BillId(int(match[3] or 0), match[1], int(match[2])), None, path or None)
    if match := re.fullmatch(rf"{_CONGRESS},?{bill}", typed):
        return LawName(BillId(int(match[1]), match[2], int(match[3])), None, path or None)
    if re.fullmatch(r"rs|revstat|(the)?revisedstatutes(oftheunitedstates)?", typed):
        return LawName(REVISED_STATUTES)
    if parse_page(head) or parse_chapter(head):
        return LawName(head.strip(), None, path or None)
    if re.fullmatch(_DATED_ACT, typed):
        dated = cited_laws(re.sub(r",? Ch(?:apter|\.)? ?(?=\d)", ", ch. ", head.title()))
        return LawName(dated[0], None, path or None) if dated else None
    return None


def parse_page(words: str) -> tuple[str, int] | None:
    """The volume and page of `124 Stat. 119`, which a page within it or a year may follow."""
    match = re.fullmatch(
        r"(?i)(\d{1,3}a?)stat(\d{1,5})(?:a?-\d+)?(?:,\d+)?(?:\(\d{4}\))?", compact(words)
    )
    return (match[1].upper(), int(match[2])) if match else None


def parse_chapter(words: str) -> tuple[str, int] | None:
    """The date, or only the year, and the chapter of `1935-08-14:ch531` or `1935:531`."""
    match = re.fullmatch(r"(?i)(\d{4}(?:-\d\d-\d\d)?)[:,](?:ch)?(\d+)", compact(words))
    return (match[1], int(match[2])) if match else None


def _parse_leading(words: str) -> Name | None:
    """`paragraph (1) of section 5 of the Pond Act`; `chapter 11 of title 11`."""
    provision = rf"(?:sub)*(?:sec(?:tion|\.)|par(?:agraph|\.)|clause|item) ?(?P<labels>{_LABELS}+)"
    sections = rf"(?:{_SIGN}|(?=.* act\b)){_SECTIONS}"
    match = re.match(rf"(?i)(?:the )?(?:{provision}|{sections}|{_LEVEL}),? of ", words)
    if not match:
        return None
    rest = words[match.end() :]
    if match["labels"]:
        name = _parse_words(rest)
        labels = name.place.provision + match["labels"].replace(" ", "")
        return (
            replace(name, place=replace(name.place, provision=labels)) if name.place.first else None
        )
    return _within(_parse_whole(rest) or _parse_leading(rest) or LawName(rest), match)


def _parse_trailing(words: str, may_be_bare: bool = False) -> Name | None:
    """`Clean Air Act § 111`; `INA 212(a)`; `title5/ch5/subchII`."""
    bare = r"|(?<! of) " if may_be_bare else ""
    match = re.search(rf"(?i)(?:[,/ ]+|(?<=usc)){_LEVEL}$", words) or re.search(
        rf"(?i)(?P<sign>[,/ ]*{_SIGN}{bare}){_SECTIONS}$", words
    )
    if not match or not (rest := words[: match.start()].rstrip(", ")):
        return None
    is_plain = (
        not match.groupdict().get("provision") and not (match.groupdict().get("sign") or "").strip()
    )
    owner = (
        _parse_whole(rest)
        or _parse_trailing(rest)
        or LawName(rest, whole=words if is_plain else "")
    )
    return _within(owner, match)


def _within(name: Name, match: re.Match[str]) -> Name | None:
    """The level or the sections of a match, inside what is already named."""
    found, place = match.groupdict(""), name.place
    if place.first:
        return None
    if found.get("kind"):
        level = _LEVEL_KINDS[found["kind"].lower()], found["label"]
        return replace(name, place=Place((*place.levels, level)))
    provision = found["provision"].replace(" ", "")
    place = Place(place.levels, found["first"], provision, found["last"], bool(found["onward"]))
    return replace(name, place=place)
