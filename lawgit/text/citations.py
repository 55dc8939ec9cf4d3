"""Finding citations of the Code in a text. Resolving them against an edition is a later step."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lawgit.model.sections import Provision, Section, provision_paths
from lawgit.model.textform import parse_section, split_section

SECTION, RANGE, ET_SEQ, NOTE, CHAPTER = "section", "range", "et seq.", "note", "chapter"
FORMER = "former"  # A section as it once read.
ACT = "act"  # The editors' pointer to where a whole Act begins: "[42 U.S.C. 301 et seq.]".
# In place of a title's number: the words say "of this title", or name no title at all.
THIS_TITLE, BARE = "this", "bare"
_FOREIGN = "foreign"  # Of a list of some Act's sections, which is dropped.
MAX_WORDS = 200  # Characters kept of the citing words.

_NUMBER = r"\d{1,6}+[A-Za-z]{0,5}+(?:-\d{1,6}+[A-Za-z]{0,5}+){0,3}+(?!\w|\.\d|,\d{3}\b)"
_LABEL = r"\((?:\d{1,3}[A-Za-z]{0,2}|[a-z]{1,4}|[A-Z]{1,4})(?:-\d)?\)"
_JOINER = r"(?:,? (?:and/or|and|or|nor|through|to) |, ?|[-—])"
_ASIDE = r" ?[(\[](?:[^()\[\]\n]|\([^()\n]{0,200}+\)|\[[^\[\]\n]{0,99}+\]){1,500}+[)\]]"
# What a number counts or opens when it is no further item of a list.
_NOT_AN_ITEM = (
    r"(?! ?(?:U\.? ?S\.? ?C|United States Code|Stat\b|C\.? ?F\.? ?R|F\.? ?R\b|Fed\.|App\.|%|/)"
    r"| (?:percent|per cent|"
    r"(?:calendar |business |full |taxable |fiscal )?(?:day|week|month|year|hour)|times|or more))"
)
# One number of a list, with its subdivisions: "1841(c), (d) et seq.".
_ITEM = re.compile(
    rf"(?P<number>{_NUMBER})(?P<path>(?: ?{_LABEL})*+)(?:{_JOINER}(?:{_LABEL})++)*+"
    r"(?:,? (?:(?P<note>notes?\b|nt\b)|(?P<et_seq>et\.? seq\b\.?|and following\b|ff\.)))?"
)
# What can stand after an item without ending its list: "(relating to oars)".
_SKIPPED = rf"(?:{_ASIDE}|, inclusive|, respectively|,? as (?:amended|applicable|appropriate))"
_NEXT_ITEM = re.compile(
    rf"(?:{_SKIPPED}(?:{_JOINER}(?:{_LABEL})++)*+){{0,3}}?(?P<joiner>{_JOINER}|; )"
    rf"(?={_NUMBER}{_NOT_AN_ITEM})"
)
AFTER_LIST = rf"(?:{_SKIPPED}|{_JOINER}(?:{_LABEL})++|, as the case may be| \d(?= of )){{0,6}}+"
# The link to a further list, whose title this one may share: " or paragraph (2) of section".
_NEXT_LIST = re.compile(
    rf"{AFTER_LIST}(?:,? (?:and|or|through) |, )(?:former |under |in )?"
    rf"(?:(?:sub)?(?:section|paragraph|clause)s? (?:{_JOINER}?{_LABEL})++ of "
    r"|subchapter \w+ of ){0,3}(?=section|chapter)"
)
_US_CODE = r",? (?:of the )?(?:United States Code|U\.S\.C\.|U\.S\. Code)"
# A title of the Code, and not of an Act, the regulations or the District of Columbia Code.
_TITLE = (
    r"(?P<appendix>the Appendix to )?(?P<former>former )?[Tt]itle (?P<title>\d\d?)\b"
    rf"(?P<app>,? App(?:endix\b|\.))?(?:{_US_CODE}(?P<code_app>,? Appendix)?"
    r"|(?![-.]\d| of (?:the |such |that |this |said )?(?:[A-Z]|title)"
    r"|,? \(?(?:Code of|C\.?F\.?R|D\.C\.|District of Columbia|[A-Z]\w+ (?:\w+ )?(?:Code|Stat))))"
)
_TAX_CODE = r"(?P<tax>Internal Revenue Code(?: of 19(?:54|86))?(?! of 19))"
# The words after a list that say whose sections they are: " of title 97", " of this title".
_OWNER = re.compile(
    rf"{AFTER_LIST}(?:,? (?:of|in) (?:(?:sub)?(?:chapter|part)|subtitle) \w+)*"
    rf"(?:(?:,? (?:of|in) |, ){_TITLE}|,? of (?:the {_TAX_CODE}"
    r"|(?P<this>this (?:[Tt]itle|Appendix))|(?P<near>this (?:(?:sub)?(?:chapter|part)|subtitle))"
    r"|(?:such|that|said) (?P<such>title|Code)\b(?: (?P<again>\d\d?)\b)?"
    r"|(?P<short>\d\d?) (?:U\.? ?S\.? ?C(?:ode)?\b|United States Code)(?!\.?,? ?[\d§A])))"
)
# The title spelled out before its sections: "title 97, United States Code, section 4". After
# "of", it is the title of the citation before, and after "D.C. Code," that of another code.
_TITLE_BEFORE = re.compile(
    r"(?<! of )(?<!Code, )(?<!Code )[Tt]itle (\d\d?)(?:,? (?:of the )?United States Code,?|,) $"
)
# What shows that a bare number belongs to an Act, a regulation, a treaty or a survey of land.
_FOREIGN_AFTER = re.compile(
    r" ?[(\[]\d+ (?:U\.S\.C|Stat)| [a-z]{1,2}\. "
    rf"|{AFTER_LIST}(?:,? of (?!(?:an?|any|all) [a-z]|this (?:sub)?section)| there(?:of|in)\b"
    r"|,? (?:in )?(?:[Tt]ownship|T\. ?\d|[Aa]rticle|[Cc]lause \d|title [IVX\d]|Revised Statutes))"
)
_FOREIGN_BEFORE = re.compile(
    r"\b(?:such|said|Act|Code,?|[Rr]egulations?|Reg\.|U\.S\.C\.,?|USC|[Aa]rticle [IVX\d]+,?) $|ub$"
)
# "Title 37 (other than section 206)": the exception belongs to what it is taken from.
_EXCEPTION_WORDS = ("except ", "except for ", "other than ", "exception of ", "cluding ")
_EXCEPTION = re.compile(
    r"(?:(?:title (?P<title>\d\d?)(?:, United States Code)?|(?P<foreign>(?:Act|Code)(?: of \d{4})?"
    r"|(?:such|that) (?:title|chapter))),? )?"
    r"\(?(?:except(?: for)?|other than|with the exception of|excluding|including) $"
)
_EXCEPTION_END = re.compile(
    rf"{AFTER_LIST}\)(?= of (?:such |that |the [A-Z]|(?:sub)?title|chapter))"
)
_FOLLOWING = re.compile(r"following (?:\w+ ){1,2}of (?!this|law)(.*)")
# The words after a citation that make it one of a former text.
_AS_IT_WAS = re.compile(
    r",? \(?(?:as (?:(?:such|that|those|it|they|so) [\w ]{0,20}?)?(?:in (?:effect|force)|existed)"
    r"(?! (?:on (?:or|and) )?after| from time)|(?:as in effect )?(?:before|prior to) (?:its|their) "
    r"repeal)"
)
# Each opens with plain letters, which the engine finds many times faster than a choice.
_SECTION_WORD = re.compile(r"ection(?:(?<=\b[Ss]ection)|(?<=ubsection))(?P<plural>s)? (?=\d)")
_CHAPTER_WORD = re.compile(r"hapter(?<=\b[Cc]hapter)(?P<plural>s)? (?=\d)")
_USC = re.compile(
    r"U(?:\.? ?S\.? ?C(?:ode|\.?A)?\.?|nited States Code(?<=\d United States Code)(?= )"
    r"|nited States Code(?=,? §)),? ?(?P<app>App(?:endix|x?\.)?,? ?)?(?P<former>former )?"
    r"(?:§§? ?|[Ss]ec(?:tions?|s?\.) ?|(?P<chapter>[Cc]h(?:apters?|s?\.) ?))?(?=\d)"
)
_USC_TITLE = re.compile(r"(?P<former>former )?\b(?P<title>\d\d?)(?P<app> App\.)?,? ?$")
_INDENT = re.compile(r"\n +")
_MENTION = re.compile(rf"{_TITLE}|{_TAX_CODE}|\b[Tt]itle [IVXL\d]+\b|\bCode of Federal")


class Citation(NamedTuple):
    """`number` is a section's or chapter's, `last` ends a range, and `path` is like `(c)(1)`.

    `start` and `end` span the citing words, which the items of a list share. `borrowed` says that
    the title stands only on a later citation: "section 4 or section 6 of title 97".
    """

    kind: str
    title: str
    number: str
    last: str
    path: str
    start: int
    end: int
    borrowed: bool = False


class Cited(NamedTuple):
    """A citation with the provision that makes it and its words, in place of its span."""

    kind: str
    title: str
    number: str
    last: str
    path: str
    borrowed: bool
    provision: str
    text: str


class Item(NamedTuple):
    kind: str
    number: str
    last: str
    path: str
    end: int


def find_citations(text: str) -> list[Citation]:
    """In the order of the text. "Section 2 of the Pond Act" cites no section of the Code."""
    for mark, plain in ("–-", "\xa0 ", "\u202f "):
        text = text.replace(mark, plain)
    finder = _Finder(text)
    return sorted(
        [*finder.title_first(), *finder.title_last()], key=lambda citation: citation.start
    )


def placed_citations(section: Section) -> Iterator[tuple[int, Citation]]:
    """Each citation in a section's statutory text, by its line, with its span in that line."""
    lines = [provision.line for provision in section.provisions]
    lists = _listed_titles(section.provisions)
    index = offset = 0
    for citation in find_citations("\n".join(lines)):
        while citation.start > offset + len(lines[index]):
            offset += len(lines[index]) + 1
            index += 1
        citation = citation._replace(start=citation.start - offset, end=citation.end - offset)
        if citation.title == BARE and (listed := lists.get(index)):
            citation = citation._replace(title=listed)
        if citation.title != _FOREIGN:
            yield index, citation


def stored_citations(stored: str) -> list[Citation]:
    """The same in a stored section, whose lines are parsed only if a list may need that."""
    body = split_section(stored)[2]
    found = find_citations(_INDENT.sub("\n", body).lstrip(" "))
    if _FOLLOWING.search(body) and any(citation.title == BARE for citation in found):
        return [citation for _, citation in placed_citations(parse_section(stored))]
    return found


def _listed_titles(provisions: tuple[Provision, ...]) -> dict[int, str]:
    """Whose sections each line lists, under words like "the following provisions of title 5:"."""
    titles = {}
    depth, title = 0, ""
    for index, provision in enumerate(provisions):
        if title and provision.depth > depth:
            titles[index] = title
        elif provision.text.endswith((":", "—")) and (match := _FOLLOWING.search(provision.text)):
            mention = _MENTION.match(match[1].removeprefix("the "))
            is_act = re.match(r"(?:the|such|that) [^,]*?(?:Act|[Rr]egulation|title)", match[1])
            named = mention and _named_title(mention)
            depth, title = provision.depth, named or (_FOREIGN if is_act else "")
        else:
            title = ""
    return titles


def section_citations(section: Section) -> list[Cited]:
    placed = list(placed_citations(section))
    paths = provision_paths(section.provisions) if placed else []
    return [cited(found, paths[i], section.provisions[i].line) for i, found in placed]


def cited(citation: Citation, provision: str, line: str) -> Cited:
    kind, title, number, last, path, start, end, borrowed = citation
    half = MAX_WORDS // 2
    is_long = end - start > MAX_WORDS
    words = (
        f"{line[start : start + half]} … {line[end - half : end]}" if is_long else line[start:end]
    )
    return Cited(kind, title, number, last, path, borrowed, provision, words)


class _Finder:
    def __init__(self, text: str) -> None:
        self.text = text

    def title_first(self) -> Iterator[Citation]:
        """`12 U.S.C. 1841(c), 1843`."""
        for mark in _USC.finditer(self.text):
            head = _USC_TITLE.search(self.text, max(mark.start() - 17, 0), mark.start())
            if head and (items := listed_sections(self.text, mark.end(), plural=True)):
                title = str(int(head["title"])) + ("a" if head["app"] or mark["app"] else "")
                end = items[-1].end
                former = head["former"] or mark["former"] or _AS_IT_WAS.match(self.text, end)
                is_editorial = self.text.endswith("[", 0, head.start())
                for kind, number, last, path, _ in items:
                    kind = ACT if kind == ET_SEQ and is_editorial else kind
                    kind = CHAPTER if mark["chapter"] else FORMER if former else kind
                    yield Citation(kind, title, number, last, path, head.start(), end)

    def title_last(self) -> Iterator[Citation]:
        """`sections 4 and 6 of title 97`. Read backwards, since a list can borrow the next's."""
        text = self.text
        marks = [*_SECTION_WORD.finditer(text), *_CHAPTER_WORD.finditer(text)]
        titles: dict[int, str | None] = {}
        for mark in sorted(marks, key=re.Match.start, reverse=True):
            items = listed_sections(self.text, mark.end(), bool(mark["plural"]))
            if not items:
                continue
            start, end = mark.start() - 1, items[-1].end
            former = text.endswith("former ", 0, start) or bool(_AS_IT_WAS.match(text, end))
            if owner := _OWNER.match(text, end):
                title, borrowed, end = self._title_of(owner), False, owner.end()
                former |= bool(owner["former"] or _AS_IT_WAS.match(text, end))
            else:
                title, borrowed = self._implied_title(start, end, titles)
            titles[start] = title
            if title:
                for kind, number, last, path, _ in items:
                    kind = CHAPTER if mark.re is _CHAPTER_WORD else FORMER if former else kind
                    yield Citation(kind, title, number, last, path, start, end, borrowed)

    def _implied_title(
        self, start: int, end: int, later: dict[int, str | None]
    ) -> tuple[str | None, bool]:
        """The title of a list that names none, and whether it is borrowed from a later list."""
        text, before = self.text, self.text[max(start - 60, 0) : start]
        if _FOREIGN_AFTER.match(text, end):
            return None, False
        if named := _TITLE_BEFORE.search(before):
            return str(int(named[1])), False
        if _FOREIGN_BEFORE.search(before[-20:]):
            return None, False
        if before.endswith(_EXCEPTION_WORDS) and (exception := _EXCEPTION.search(before)):
            if closed := _EXCEPTION_END.match(text, end):
                owner = _OWNER.match(text, closed.end())
                return self._title_of(owner) if owner else None, False
            if exception["title"] or exception["foreign"]:
                return exception["title"], False
        link = _NEXT_LIST.match(text, end)
        title = later.get(link.end(), BARE) if link else BARE
        return title, title not in (BARE, THIS_TITLE)

    def _title_of(self, owner: re.Match[str]) -> str | None:
        if owner["this"] or owner["near"]:
            return THIS_TITLE if owner["this"] else BARE
        if owner["such"] and not owner["again"]:
            ends, titles = self._mentions
            place = bisect_left(ends, owner.start())
            return titles[place - 1] if place else None
        return owner["again"] or owner["short"] or _named_title(owner)

    @cached_property
    def _mentions(self) -> tuple[list[int], list[str | None]]:
        """What "such title" could point back to: None for a title of an Act or a regulation."""
        found = list(_MENTION.finditer(self.text))
        return [match.start() for match in found], [_named_title(match) for match in found]


def listed_sections(text: str, position: int, plural: bool) -> list[Item]:
    """The items of the list of sections that starts at a position."""
    items: list[Item] = []
    joiner = ""
    while match := _ITEM.match(text, position):
        # A range only before its title: not in "pays under section 5 to 7 banks".
        if joiner == "to" and not plural and not _OWNER.match(text, match.end()):
            break
        if joiner in ("to", "through", "-", "—"):
            first = items.pop()
            kind = NOTE if match["note"] else RANGE
            items.append(Item(kind, first.number, match["number"], "", match.end()))
        else:
            kind = NOTE if match["note"] else ET_SEQ if match["et_seq"] else SECTION
            path = match["path"].replace(" ", "")
            items.append(Item(kind, match["number"], "", path, match.end()))
        link = _NEXT_ITEM.match(text, match.end())
        if not link:
            break
        joiner, position = link["joiner"].strip(", "), link.end()
    return items


def named_titles(text: str) -> list[str]:
    """The titles of the Code that a text names, in order."""
    return [title for match in _MENTION.finditer(text) if (title := _named_title(match))]


def _named_title(match: re.Match[str]) -> str | None:
    if match["title"]:
        is_appendix = match["appendix"] or match["app"] or match["code_app"]
        return str(int(match["title"])) + ("a" if is_appendix else "")
    return "26" if match["tax"] else None
