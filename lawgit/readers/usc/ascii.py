"""A title of the Code in OLRC's ASCII: hard-wrapped records from -CITE- to -End-."""

import re
from itertools import groupby

from lawgit.errors import InputError
from lawgit.model.dates import iso_date
from lawgit.model.sections import Level, Outline, stub_status
from lawgit.readers.documents import TitleDocument
from lawgit.readers.usc.heads import format_notes, split_head, title_number, unmarked_section
from lawgit.readers.wrapped import unwrap
from lawgit.text.structure import LEVEL_HEAD, Paragraph, join_wrapped

_MARKER = re.compile(r"^-([A-Z]+\d?|End)- *$", re.MULTILINE)
_NOT_NOTES = frozenset(
    ("CITE", "EXPCITE", "HEAD", "STATUTE", "SOURCE", "FOOTNOTE", "SECREF", "End")
)


def read(text: str) -> list[TitleDocument]:
    if not text.rstrip().endswith("-End-"):
        raise InputError("it is cut short: its last record does not end. Download it again.")
    text = re.sub(r" ?\((?:!\d+|FOOTNOTE \d+)\)", "", text)
    records = [_fields(record) for record in re.split(r"(?m)^(?=-CITE-)", text)[1:]]
    if not records:
        raise InputError("it has no record that opens with -CITE-.")
    return [_read_title(list(group)) for _, group in groupby(records, key=_title_cited)]


def _title_cited(record: list[tuple[str, str]]) -> str:
    return re.split(r" (?!USC|APPENDIX)", join_wrapped([dict(record).get("CITE", "")]))[0]


def _read_title(records: list[list[tuple[str, str]]]) -> TitleDocument:
    cite = join_wrapped([dict(records[0]).get("CITE", "")])
    title = re.match(r"(\d+[aA]?) USC (APPENDIX )?(TITLE)?", cite)
    if not title or not title[3]:
        raise InputError("it is only part of a title. Import the whole title.")
    outline: Outline = []
    notes: list[Paragraph] = []
    for record in records:
        notes += _add_record(record, outline)
    through = re.search(r"(\d\d?)/(\d\d)/(\d{4})", cite)
    date = iso_date(through[3], through[1], through[2]) if through else None
    # A yearly edition runs to the end of its session, early in the next year.
    edition = str(int(date[:4]) - (date[5:] < "04")) if date else None
    heading = join_wrapped([dict(records[0]).get("HEAD", "")]).partition(" - ")[2]
    number = title_number(title[1], bool(title[2]) or heading == "APPENDIX")
    return TitleDocument(number, heading, "ascii", outline, format_notes(notes), edition, date)


def _fields(record: str) -> list[tuple[str, str]]:
    parts = _MARKER.split(record)
    return list(zip(parts[1::2], parts[2::2], strict=True))


def _add_record(record: list[tuple[str, str]], outline: Outline) -> list[Paragraph]:
    """Add a section or a level to the outline; return the notes that belong to no section."""
    fields = dict(record)
    notes = [
        p for name, text in record if name not in _NOT_NOTES for p in _paragraphs(text, signs=True)
    ]
    head = join_wrapped([fields.get("HEAD", "")])
    body = _paragraphs("\n".join(text for name, text in record if name == "STATUTE"))
    if found := split_head(head.replace(" - ", "—")):
        number, heading = found
        if stub_status(heading) and notes and (fuller := split_head(notes[0].text)):
            heading, notes = fuller[1].replace("].", ""), notes[1:]
        credit = _with_signs(join_wrapped([fields.get("SOURCE", "")]))
        body = [p._replace(is_heading=None) for p in body]
        outline.append(unmarked_section(number, _with_signs(heading), body, credit, notes))
        return []
    places = re.findall(r"(?m)^ {4}\S", fields.get("EXPCITE", ""))
    if len(places) > 1 and (level := LEVEL_HEAD.match(head)):
        outline.append(Level(len(places) - 2, level[1], level[2] or ""))
    return body + notes


def _paragraphs(text: str, signs: bool = False) -> list[Paragraph]:
    paragraphs = []
    for paragraph in unwrap(text.split("\n")):
        line = re.sub(r" -(?: |$)", "—", paragraph.text)
        paragraphs.append(paragraph._replace(text=_with_signs(line) if signs else line))
    return paragraphs


def _with_signs(text: str) -> str:
    return re.sub(r"\bSec(s?)\. (?=\d)", lambda match: "§§ " if match[1] else "§ ", text)
