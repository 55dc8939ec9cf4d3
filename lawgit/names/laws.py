"""What the Code tells of a law whose text is not held: where it is credited, and its pages."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.codes import SectionId
from lawgit.model.credits import LAW, cited_laws, matched_law, read_origin
from lawgit.model.laws import FIRST_NUMBERED, LawId, law_id
from lawgit.model.sections import LIVE
from lawgit.names.act_names import act_names
from lawgit.rows import listed
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

_RARE = 5  # A page that is cited this many times less often for one law than another is a slip.


class Credit(NamedTuple):
    """A law that a section's credit names, or a stub's heading."""

    law: str
    title: str
    number: str


class StatutePage(NamedTuple):
    """A page of the Statutes at Large that the Code cites for a law, and how often."""

    law: str
    volume: str
    page: int
    times: int = 1


class _SetOut(NamedTuple):
    """A section of a law that a note quotes."""

    law: str
    section: str


_SET_OUT = Table("set_out", _SetOut, __name__)
_CREDITS = Table("credit", Credit, __name__, index="law")
_OF_LAW = Table("credit_of_law", Credit, __name__)
_PAGES_IN_NOTES = Table("note_page", StatutePage, __name__)
_PAGES = Table("statute_page", StatutePage, __name__, index="volume")


def credits(
    repo: Repository, edition: Edition, where: str = "1", *parameters: object
) -> list[Credit]:
    work_out = partial(_credits_in, repo, edition)
    return _CREDITS.rows(repo, edition.commit, work_out, where, *parameters)


def credits_of(repo: Repository, edition: Edition, law: LawId) -> list[Credit]:
    """Only the credits that have the law's number are read."""
    mark = f"{law.congress}-{law.number}" if law.congress else f"ch. {law.number}"
    work_out = partial(_credits_in, repo, edition, mark)
    return _OF_LAW.rows(repo, edition.commit, work_out, "law = ?", str(law), detail=str(law))


def _credits_in(repo: Repository, edition: Edition, mark: str = "") -> Iterator[Credit]:
    for entry in _entries(repo, edition, mark):
        for law in cited_laws(entry.credit if entry.status == LIVE else entry.heading):
            # A stub such as "20 to 22" does not say which numbers between were in use.
            for number in re.split(", | to ", entry.number):
                yield Credit(str(law), entry.title, number)


def as_credited(repo: Repository, law: LawId) -> LawId:
    """The law as the Code names it: before 1957 by date and chapter, which Table III gives."""
    if 0 < law.congress < FIRST_NUMBERED:
        return next((law_id(name.law) for name in act_names(repo, "name = ?", str(law))), law)
    return law


def law_of_chapter(repo: Repository, edition: Edition, date: str, chapter: int) -> LawId:
    """The Act of this date and chapter. `date` may be only a year."""
    if len(date) > 4:
        return LawId(number=chapter, date=date)
    found = credits(repo, edition, "law GLOB ?", f"{date}-*:ch{chapter}")
    laws = sorted({credit.law for credit in found})
    if len(laws) > 1:
        raise AmbiguousName(f"{date}:{chapter} could be {', '.join(laws)}.")
    if not laws:
        raise UnknownName(f"no section held at {edition.label} credits {date}:{chapter}.")
    return law_id(laws[0])


def law_on_page(repo: Repository, edition: Edition, volume: str, page: int) -> LawId:
    """The law that the Code cites at this page, or at the nearest pages on both sides of it."""
    work_out = partial(_all_pages, repo, edition)
    pages = _PAGES.rows(repo, edition.commit, work_out, "volume = ?", volume)

    def laws_on(wanted: int | None) -> list[str]:
        here = [each for each in pages if each.page == wanted]
        most = max((each.times for each in here), default=0)
        return [each.law for each in here if each.times * _RARE > most]

    before = max((each.page for each in pages if each.page <= page), default=None)
    after = min((each.page for each in pages if each.page >= page), default=None)
    laws = [law for law in laws_on(before) if law in laws_on(after)]
    if len(laws) > 1:
        raise AmbiguousName(f"{volume} Stat. {page} could be {listed(laws, 10)}.")
    if not laws:
        near = [f"{volume} Stat. {n} ({law})" for n in (before, after) for law in laws_on(n)]
        hint = f" Nearest: {listed(near)}." if near else ""
        raise UnknownName(f"the Code held cites no law at {volume} Stat. {page}.{hint}")
    return law_id(laws[0])


def amended_by(repo: Repository, edition: Edition, law: LawId, section: str) -> list[Entry]:
    """The sections whose credits name this section of a law."""
    found = []
    titles = repo.titles_at(edition)
    for _, title, number in credits_of(repo, edition, law):
        for span in repo.spans_at(titles[title], number):
            if names_section(span.entry.credit, law, section):
                found.append(span.entry)
    return found


def set_out_under(repo: Repository, edition: Edition, law: LawId, section: str) -> list[SectionId]:
    """The sections whose notes quote this section of a law."""
    noted = [(entry.id, entry.notes) for entry in _entries(repo, edition) if entry.notes]
    blobs, where = (notes for _, notes in noted), "law = ? AND section = ?"
    found = _SET_OUT.of_blobs(repo, blobs, _quoted, "Reading notes", where, str(law), section)
    return [host for host, notes in noted if found[notes]]


def _quoted(notes: str) -> list[_SetOut]:
    sources = re.findall(r"(?m)^ *(?:Act |(?=Pub))(.{10,300}?)provided(?: in part)? that:", notes)
    origins = [origin for origin in map(read_origin, sources) if origin.law]
    return [_SetOut(str(origin.law), number) for origin in origins for number in origin.sections]


def names_section(credit: str, law: LawId, section: str) -> bool:
    return any(
        matched_law(match) == law
        and re.search(rf"(?:§|§§.*,) {re.escape(section)}\b(?!-)", match[8])
        for match in re.finditer(rf"(?:{LAW})(.*?)(?:, \d{{4}}, | Stat\.|, as |;|$)", credit)
    )


def _entries(repo: Repository, edition: Edition, crediting: str = "") -> list[Entry]:
    titles = repo.titles_at(edition).values()
    return [entry for title in titles for entry in repo.entries(title, crediting=crediting)]


def _all_pages(repo: Repository, edition: Edition) -> Iterator[StatutePage]:
    entries = _entries(repo, edition)
    notes = (entry.notes for entry in entries if entry.notes)
    found = list(_PAGES_IN_NOTES.of_blobs(repo, notes, _pages, "Finding Statutes pages").values())
    found += (_pages(entry.credit or entry.heading) for entry in entries)
    for page, times in Counter(page for pages in found for page in pages).items():
        yield page._replace(times=times)


def _pages(text: str) -> list[StatutePage]:
    """Each page goes with the last law that is named before it, in the same citation."""
    pages = []
    for page in re.finditer(r" Stat\. (\d{1,5})", text):
        citation = re.split(r"[;\n]| Stat\. ", text[max(page.start() - 160, 0) : page.start()])[-1]
        named, volume = (
            list(re.finditer(LAW, citation)),
            re.search(r"(?:, |\()(\d{1,3}A?)$", citation),
        )
        if named and volume and (law := matched_law(named[-1])):
            pages.append(StatutePage(str(law), volume[1], int(page[1])))
    return list(dict.fromkeys(pages))
