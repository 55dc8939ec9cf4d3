"""Bills and laws as GPO prints them in .txt and .htm: their identity, date and extent."""

import html
import re
from collections.abc import Callable, Container
from itertools import pairwise

from lawgit.errors import InputError
from lawgit.model.bills import INCOMPLETE, LAW, PREAMBLE, TEXT
from lawgit.model.dates import WRITTEN_DATE, written_dates
from lawgit.model.laws import VERSION_CODE
from lawgit.model.sections import Outline, Provision
from lawgit.model.typography import raised, single_spaced
from lawgit.readers.bills.blocks import Block, split_blocks
from lawgit.readers.bills.body import add_body
from lawgit.readers.bills.identity import congress_number, identify, misnamed, printed_bill
from lawgit.readers.bills.outline import FULL_SUBSTITUTE, BillOutline, with_kind
from lawgit.readers.documents import BillDocument
from lawgit.text.structure import Paragraph, infer_provisions, join_wrapped

_NUMBER = r"[HS]\. ?(?:R\.|(?:(?:J|Con|CON)\. ?)?(?:Res|RES)\.)? ?\d+"
_LAW = re.compile(r"(?m)^\s*(Public|Private) Law (\d+)[-–](\d+)\s*$")
RECOGNISED = re.compile(rf"(?m)\[Congressional Bills \d|{_LAW.pattern[4:]}|\A\s*{_NUMBER}\s*$")
# A pattern that opens with a plain character is found many times faster than one with "^".
_HEADER = re.compile(
    r"\[(?<![^\n]\[)(?:Congressional Bills \d|\d+\w\w? Congress (?:Public|Private) Law)"
)
CLAUSE = re.compile(
    r"(?m)^[ \t]*(?:Be\s+it\s+enacted\s[^.]{0,150}?assembled\s*[,.]?"
    r"|Resolved(?:\s+by\s+the\s[^.]{0,150}?(?:assembled(?:\s*\(two-thirds[^)]*\))?|concurring\s*\)))?\s*,)"
)
_ENDING = (
    r"[ \t]*+(?:<all>|Attest:|Passed the (?:House|Senate)[\w\s,()]{1,90}\d{4}\.|"
    r"LEGISLATIVE HISTORY"
    r"|Speaker of the House of Representatives(?: pro tempore)?\.|Approved \w+\.? \d+, \d{4}\."
    r"|Amend the title so as to read|(?:Union |House |Private )?Calendar No\. \d+"
    r"|\d+(?:st|n?d|rd|th) CONGRESS\s*$)"
)
END, _NEWLINE_AND_END = re.compile(f"(?m)^{_ENDING}"), re.compile(f"(?m)\\n{_ENDING}")
_PAGE_MARK = re.compile(r"\n+\[\[Page [^\]]*\]\]\s*?\n+(?= *([a-z])?)")


def unescaped(text: str) -> str:
    """The text of an .htm rendition, or of a copy that kept its entities."""
    if pages := re.findall(r"(?is)<pre\b[^<>]*>(.*?)(?:</pre>|\Z)", text):
        text = re.sub(r"</?a\b[^<>]*>", "", "\n".join(pages))
    return html.unescape(text) if pages or "&lt;" in text else text


def read(text: str, path: str, replaced: Container[tuple[str, str]] = ()) -> list[BillDocument]:
    """`text` is unescaped. Each of GPO's header lines starts a bill or law.

    A version that is `replaced` by a better source gives its date and link, but no outline.
    """
    starts = [header.start() for header in _HEADER.finditer(text)][1:]
    texts = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
    return [read_one(one, "" if starts else path, replaced=replaced) for one in texts]


def read_one(
    text: str,
    path: str,
    stage: str | None = None,
    split: Callable[[str], list[Block]] = split_blocks,
    replaced: Container[tuple[str, str]] = (),
) -> BillDocument:
    """`stage` is the version's code, where something beside the text gave it."""
    text = text.replace("\xad", "")
    top = text[:6000]
    law = None if "[Congressional Bills" in top else _LAW.search(top)
    link = None
    if law:
        name, version = f"{'PL' if law[1] == 'Public' else 'PVTL'}{law[2]}-{law[3]}", LAW
        bill = re.search(
            r"\[([HS]\.[^\]]{1,25})\]\s*>>|HISTORY-+([HS]\.[\w. ]+\d)", top + text[-6000:]
        )
        link = printed_bill(int(law[2]), bill[1] or bill[2]) if bill else None
    else:
        stated, code = stated_version(top)
        name, version = identify(path, stated, code or stage)
    sidenote = re.search(rf"<<NOTE:\s*{WRITTEN_DATE}", top)
    # The oldest bills have no closing lines, but do end on a full stop.
    ends_well = "<<NOTE" not in top and re.search(r"\.['”)\s]*$", text[-200:])
    text = without_marks(text)
    clause = CLAUSE.search(text)
    start = clause or re.search(
        r"(?m)^(?=[ \t]*(?:SEC(?:TION|\.) \d|TITLE I\b|DIVISION A\b))", text
    )
    front, body = (text[: start.start()], text[start.end() :]) if start else ("", text)
    end = _NEWLINE_AND_END.search(f"\n{body}")
    body, back = (body[: end.start()], body[end.start() :]) if end else (body, "")
    if re.search(r"(?m)^[ \t]*Be\s+it\s+enacted\s+by", back):
        raise InputError("another bill follows the end of its text. Save each in its own file.")
    items, kind = ([], TEXT) if (name, version) in replaced else _outline(front, body, split)
    if law:
        dates = written_dates(sidenote[0] if sidenote else "") or written_dates(back[:200])[:1]
        date = max(dates, default=None)
    else:
        date = latest_date(front, back)
    sponsor = re.search(
        r"(?m)^ *((?:Mrs?\.|Ms\.|Miss) [^(,]{1,50}?)\s*(?:\(for|introduced|submitted)", front
    )
    return BillDocument(
        name=name,
        version=version,
        format="text",
        outline=items,
        kind=kind if end or ends_well else INCOMPLETE,
        date=date,
        sponsor=join_wrapped([sponsor[1]]) if sponsor else "",
        link=link,
        warnings=misnamed(path, name),
    )


def _outline(front: str, body: str, split: Callable[[str], list[Block]]) -> tuple[Outline, str]:
    """A version's levels and sections, and its kind."""
    outline = BillOutline()
    is_edits = False
    if re.search(r"In the (?:Senate|House)[\w ,.]+\s+[\w ,()]+\d{4}\.\s*$", front) and re.search(
        r"\sAMENDMENTS?\b", body[:3000]
    ):
        substitute = FULL_SUBSTITUTE.search(single_spaced(body))
        is_edits = not substitute
        if substitute:
            body = re.split(
                r"(?is)(?:after\s+the\s+(?:enacting|resolving|first)|lieu)\b.*?:[ \t]*\n",
                body,
                maxsplit=1,
            )[-1]
    elif recitals := preamble(front):
        outline.add_section("", PREAMBLE, recitals)
    # Where an amendment kept a bill's "first word", that word is missing before its section 1.
    if lost := re.match(r"\s*(?=1\. [A-Z]{3})", body):
        body = f"SECTION {body[lost.end() :]}"
    add_body(split(body), outline)
    return with_kind(outline.finished(), is_edits)


def latest_date(front: str, back: str) -> str | None:
    """The last action on a bill's title page, or its passage after the text."""
    own_lines = re.findall(rf"(?m)^[ \t]*(?:Agreed to )?({WRITTEN_DATE})\.?[ \t]*$", front)
    passed = re.findall(r"Passed the [^.]*\.", back[:400])
    return max(written_dates(" ".join([line[0] for line in own_lines] + passed)), default=None)


def stated_version(top: str) -> tuple[str | None, str | None]:
    congress = re.search(r"\[Congressional Bills (\d+)|(\d+)\w\w? CONGRESS", top)
    number = re.search(rf"(?m)^[ \[]*({_NUMBER})", top)
    code = re.search(rf"(?i)\(({VERSION_CODE})\)\]", top)
    bill = (
        printed_bill(congress_number(congress[1] or congress[2]), number[1])
        if congress and number
        else None
    )
    return bill, code[1].lower() if code else None


def without_marks(text: str) -> str:
    """Without struck text, margin notes and page marks, which all fall in mid-sentence."""
    text = re.sub(r"\n(?:[ \t]*+\n){2,}", "\n\n", text)
    text = re.sub(r"<DELETED>(?:[^<]+|<(?!/DELETED>))*+(?:</DELETED>|\Z)", "", text)
    if "<<NOTE:" in text:
        text = re.sub(
            r"(?<=\S)[ \n]*<<NOTE:[^<>]*>> *(?=\n\n)|(?<=\S)\s?[ ]*<<NOTE:[^<>]*>>(?=\s*[.,;])",
            "",
            text,
        )
    text = re.sub(r"<<NOTE:[^<>]*>> *(?:\n(?=[ ]*[a-zA-Z]{2}[a-z]))?", "", text)
    if "[[Page " in text:
        text = _PAGE_MARK.sub(lambda match: "\n" if match[1] else "\n\f\n", text)
    text = re.sub(r"<SUP>([^<>]*?)(\s*)</SUP>", lambda m: raised(m[1]) + m[2], text)
    text = re.sub(r"</?(?:SUP|INF)>", "", text)
    text = re.sub(r"\\(\d+/\d+)\\", r" \1", text)
    text = re.sub(r"\\(-?\w{1,3})\\", lambda m: raised(m[1]), text)  # GPO's other superscript.
    return (
        text.replace("<DOC>", "")
        .replace("U.S.C. Sec. Sec. ", "U.S.C. §§ ")
        .replace("U.S.C. Sec. ", "U.S.C. § ")
    )


def preamble(front: str) -> tuple[Provision, ...]:
    """The long title and the recitals, which follow the last "A BILL", "AN ACT" or "RESOLUTION"."""
    parts = re.split(
        r"(?im)^[ \t]*(?:a bill|an act|(?:joint |concurrent )?resolution)\b(?=[ \t]*$| To )", front
    )
    text = (
        parts[-1] if len(parts) > 1 else "".join(re.findall(r"(?ms)^ *(?:Whereas|To )\b.*", front))
    )
    paragraphs = re.split(r"\n(?= *Whereas\b)", re.sub(r"_{10,}", "", text))
    return infer_provisions(Paragraph(join_wrapped([paragraph])) for paragraph in paragraphs)
