"""Bills, resolutions, engrossed amendments and laws, in GPO's bill XML or in USLM."""

import re
from collections.abc import Callable

from lawgit.errors import InputError
from lawgit.model.bills import DRAFT, LAW, PREAMBLE
from lawgit.model.dates import numeric_date, written_dates
from lawgit.model.laws import BILL_ID, VERSION_CODE, bill_name
from lawgit.model.sections import Level, Provision
from lawgit.model.textform import parse_provision
from lawgit.readers.bills.identity import (
    congress_number,
    identify,
    misnamed,
    printed_bill,
    stage_code,
)
from lawgit.readers.bills.marks import add_printed_marks, drop_unprinted
from lawgit.readers.bills.outline import FULL_SUBSTITUTE, BillOutline, with_kind
from lawgit.readers.documents import BillDocument
from lawgit.readers.inline import flatten_inline
from lawgit.readers.markup import Element, Xml, local_name, text_of
from lawgit.readers.xml_layout import UPPER_LEVELS, Layout

ROOTS = ("bill", "resolution", "amendment-doc", "engrossedAmendment", "pLaw")
_BODIES = frozenset(
    "legis-body resolution-body engrossed-amendment-body main amendMain collection component "
    "amendment amendment-block amendmentContent".split()
)
_NOT_TEXT = frozenset(
    "longTitle preamble enactingFormula resolvingClause action attestation signatures endorsement "
    "official-title-amendment title-amends legislativeHistory endMarker".split()
)
# Parts and chapters enclose each other, either way round.
_RANKS = {"division": 0, "subdivision": 1, "title": 2, "subtitle": 3} | dict.fromkeys(
    ("part", "subpart", "chapter", "subchapter"), 4
)
_HEADS = ("num", "enum", "heading", "header")


def read(
    xml: Xml,
    path: str,
    named: Callable[[str, str | None, str | None], tuple[str, str]] = identify,
) -> BillDocument:
    """`named` gives the bill and the version, from the path and those that the text states."""
    root, warnings = xml.root(), list(xml.warnings)
    is_uslm = root.tag.startswith("{")
    link = None
    if local_name(root.tag) == "pLaw":
        name, version = _law_name(root), LAW
        hrefs = (ref.get("href", "") for ref in root.iterfind(".//{*}sidenote//{*}ref"))
        bill = re.search(r"/us/bill/(\d+)/([a-z]+)/(\d+)", " ".join(hrefs))
        link = bill_name(*bill.groups()) if bill else None
    else:
        name, version = named(path, *_stated_version(root))
    if version != DRAFT:
        warnings += misnamed(path, name)
    date = None if version == DRAFT else _date(root, version)
    sponsor = text_of(root.find(".//{*}sponsor"))
    drop_unprinted(root)
    flatten_inline(root)
    if not is_uslm:
        add_printed_marks(root)
    outline = BillOutline()
    substitute = _substitute(root)
    is_amendment = "mendment" in local_name(root.tag)
    title = root.find(".//{*}main//{*}officialTitle" if is_uslm else "form/official-title")
    is_printed = title is not None and title.get("display") != "no"
    recitals = _provisions(root.iterfind(".//{*}preamble"))
    if preamble := ([Provision(0, text=text_of(title))] if is_printed else []) + list(recitals):
        outline.add_section("", PREAMBLE, preamble)
    levels: list[str] = []  # A division can run on from one body into the next.
    for body in substitute or [child for child in root if local_name(child.tag) in _BODIES]:
        _add_children(body, outline, levels, 0)
    items, kind = with_kind(outline.finished(), is_amendment and not substitute)
    source_format = "uslm" if is_uslm else "xml"
    return BillDocument(name, version, source_format, items, kind, date, sponsor, link, warnings)


def _law_name(root: Element) -> str:
    cites = " ".join(map(text_of, root.iterfind("{*}meta/{*}citableAs")))
    match = re.search(r"(Public|Private) Law (\d+)[–-](\d+)", cites)
    if not match:
        raise InputError("it does not say which law it is.")
    return f"{'PL' if match[1] == 'Public' else 'PVTL'}{match[2]}-{match[3]}"


def _stated_version(root: Element) -> tuple[str | None, str | None]:
    congress = congress_number(text_of(root.find(".//{*}congress")))
    for cite in (*root.iter("{*}citableAs"), *root.iterfind("metadata//{*}title")):
        stated = text_of(cite).partition(":")[0].replace(" ", "").lower()
        if match := re.fullmatch(f"{BILL_ID}({VERSION_CODE})", stated):
            return bill_name(congress or match[1], match[2], match[3]), match[4]
    numbers = [text_of(root.find(".//legis-num"))] + [
        text_of(part.find("{*}type")) + text_of(part.find("{*}docNumber")) for part in root
    ]
    bill = next(filter(None, (printed_bill(congress, number) for number in numbers)), None)
    stage = (
        root.get("bill-stage")
        or root.get("resolution-stage")
        or text_of(root.find(".//{*}docStage"))
    )
    if root.tag == "amendment-doc":
        stage = "engrossed amendment " + text_of(root.find(".//current-chamber"))
    return bill, "pp" if root.get("public-print") == "yes" else stage_code(stage)


def _date(root: Element, version: str) -> str | None:
    """The latest action or attestation. An enrolled bill states none."""
    if version == LAW:
        approved = (text_of(e) for e in root.iter("{*}approvedDate", "{*}actionDescription"))
        stated = ((written_dates(text) or [numeric_date(text) or ""])[0] for text in approved)
        return next(filter(None, stated), None)
    dates = []
    paths = ("form//action-date", "engrossed-amendment-form//action-date", ".//attestation-date")
    for path in (*paths, ".//{*}action/{*}date"):
        for element in root.iterfind(path):
            dates += written_dates(text_of(element)) or [numeric_date(element.get("date")) or ""]
    return max(dates, default="") or numeric_date(text_of(root.find("metadata//{*}date")))


def _substitute(root: Element) -> list[Element]:
    """The new text of an amendment that replaces the whole bill."""
    for instruction in root.iter("amendment-instruction", "{*}amendmentInstruction"):
        if FULL_SUBSTITUTE.search(text_of(instruction)[:300]):
            scope = instruction.getparent()
            return list(scope.iter("amendment-block", "{*}amendmentContent"))[
                : None if scope.tag == "amendment" else 1
            ]
    return []


def _add_children(parent: Element, outline: BillOutline, levels: list[str], depth: int) -> None:
    """`levels` are the kinds of level that are open. The first `depth` enclose `parent`."""
    for child in parent:
        name = local_name(child.tag)
        if name in UPPER_LEVELS:
            number, heading = _head(child)
            label = number if " " in number else f"{name} {number}".strip()
            kind, _, number = label.partition(" ")
            _open_level(name, levels, depth)
            outline.add_level(Level(len(levels) - 1, f"{kind.upper()} {number}".strip(), heading))
            _add_children(child, outline, levels, len(levels))
        elif name in _BODIES:
            _add_children(child, outline, levels, depth)
        elif _stands_alone(child):
            _add_section(child, outline, levels, depth)
        elif name not in _NOT_TEXT and name not in _HEADS:
            outline.add_section("", "", _provisions([child]))


def _open_level(kind: str, levels: list[str], depth: int) -> None:
    """GPO sometimes closes a division or title early, so a lower level stays under the last."""
    closed = (
        i
        for i in range(depth, len(levels))
        if levels[i] == kind or _RANKS[levels[i]] > _RANKS[kind]
    )
    levels[next(closed, len(levels)) :] = [kind]


def _add_section(element: Element, outline: BillOutline, levels: list[str], depth: int) -> None:
    """A section, and the appropriations paragraphs that GPO leaves trailing inside it."""
    number, heading = _head(element)
    number = re.sub(r"(?i)^(?:sec(?:tion|\.)?|§) ?", "", number).replace(". ", " ")
    children = [child for child in element if local_name(child.tag) not in _HEADS]
    end = next((i for i, child in enumerate(children) if _stands_alone(child)), len(children))
    outline.add_section(number, heading, _provisions(children[:end]))
    for child in children[:end]:
        element.remove(child)
    _add_children(element, outline, levels, depth)


def _stands_alone(element: Element) -> bool:
    """A section or an appropriations paragraph, or a level that gives some a caption."""
    name = local_name(element.tag)
    if name == "level" or name in UPPER_LEVELS:
        return any(map(_stands_alone, element))
    return name == "section" or name.startswith("appropriations")


def _head(element: Element) -> tuple[str, str]:
    numbers = element.iterchildren("{*}num", "enum")
    headings = element.iterchildren("{*}heading", "header")
    return text_of(next(numbers, None)).strip(".— "), " / ".join(
        filter(None, map(text_of, headings))
    )


def _provisions(elements: Element) -> tuple[Provision, ...]:
    layout = Layout(mark_quoted=True)
    for element in elements:
        layout.add(element, 0)
        layout.add_text(element.tail or " ", 0)
    return tuple(parse_provision(p.depth, p.line) for p in layout.provisions())
