"""A Statute Compilation in USLM: an Act as amended, whose sections give their places in the Code.

Only those places and the Act's names are kept. Its words are in the Code, at every edition held.
"""

import re
from collections.abc import Iterator

from lawgit.errors import InputError
from lawgit.model.dates import numeric_date
from lawgit.model.laws import FIRST_NUMBERED, LawId
from lawgit.model.numbering import SECTION_NUMBER
from lawgit.model.tables import (
    ACT_SECTIONS,
    COMPILATION,
    LAW_NAMES,
    ActSection,
    LawName,
    table_file,
)
from lawgit.model.typography import unify
from lawgit.readers.documents import ReferenceTable
from lawgit.readers.markup import Element, Xml, local_name, text_of
from lawgit.readers.usc.heads import title_number

_CITED = re.compile(r"(\d\d?) U\.? ?S\.? ?C\.? (App\.? )?(\d[\w-]*?)(?: ?(nt|note))?(?![\w-])")


def read(xml: Xml) -> ReferenceTable:
    root = xml.root()
    law = _law(root)
    titles = root.findall("{*}meta/{*}citableAsShortTitle") or root.findall("{*}meta/{*}title")
    names = [LawName(str(law), name) for each in titles if (name := _cased(root, each))]
    sections = [row for each in root.iter("{*}section") for row in _places(str(law), each)]
    files = table_file(ACT_SECTIONS, sections) | table_file(LAW_NAMES, names)
    return ReferenceTable("Statute Compilation", files)


def _law(root: Element) -> LawId:
    """The law that is compiled, by the name that the Code's credits give it."""
    cited = " ".join(unify(text_of(each)) for each in root.iterfind("{*}meta/{*}citableAs"))
    preface = unify(text_of(root.find("{*}preface/{*}citationNote")))
    date = numeric_date(text_of(root.find("{*}meta/{*}approvedDate")))
    words = f"{text_of(root.find('{*}meta/{*}docNumber'))} {cited} {preface}"
    number = re.search(r"(?:Public Law|P\. ?L\.|Pub\. L\.) (\d+)-(\d+)", words)
    identified = next(
        (each.get("identifier", "") for each in root.iterfind(".//*[@identifier]")), ""
    )
    number = number or re.match(r"/us/sComp/(\d+)/(\d+)", identified)
    chapter = re.search(r"(?i)\bch(?:apter|\.)? ?(\d+)", words)
    if chapter and date and not (number and int(number[1]) >= FIRST_NUMBERED):
        return LawId(number=int(chapter[1]), date=date)
    if number:
        return LawId(int(number[1]), int(number[2]))
    raise InputError("it is a Statute Compilation that does not say which law it compiles.")


def _cased(root: Element, title: Element) -> str:
    """A title in capitals, as the Act's own text spells it."""
    name = unify(text_of(title))
    stated = (unify(text_of(each)) for each in root.iter("{*}containsShortTitle", "{*}shortTitle"))
    return next((s for s in stated if s.lower() == name.lower() and not s.isupper()), name)


def _places(law: str, section: Element) -> Iterator[ActSection]:
    above = [(local_name(each.tag), each) for each in section.iterancestors()][::-1]
    number = re.search(SECTION_NUMBER, unify(text_of(section.find("{*}num"))))
    if not number or any(kind in ("quotedContent", "section") for kind, _ in above):
        return
    levels = ", ".join(
        f"{kind} {label.get('value')}"
        for kind, level in above
        if kind in ("division", "title") and (label := level.find("{*}num")) is not None
    )
    for note in section.iterfind("{*}editorialNote[@role='uscRef']"):
        if cited := _CITED.search(unify(text_of(note))):
            title, part = title_number(cited[1], bool(cited[2])), "note" if cited[4] else "text"
            yield ActSection(law, levels, number[0], title, cited[3], part, COMPILATION)
