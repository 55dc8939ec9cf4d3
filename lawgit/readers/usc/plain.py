"""A title of the Code as plain text: a paragraph a line, or hard-wrapped as from print."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from lawgit.errors import InputError
from lawgit.model.editions import RELEASE_POINT
from lawgit.model.sections import Outline, Section
from lawgit.readers.documents import TitleDocument
from lawgit.readers.usc.heads import format_notes, split_head, title_number, unmarked_section
from lawgit.readers.usc.printed import is_wrapped, paragraph_lines
from lawgit.readers.wrapped import indent_of
from lawgit.text.structure import LEVEL_HEAD, LevelStack, Paragraph

TITLE_HEAD = re.compile(
    r"(?im)^[#\s]*title\s+(\d{1,2}a?)(,? appendix)?\s*\.?\s*(?:[—–:-]+\s*(.*?))?\s*$"
)
_MARGIN_TITLE = re.compile(r"(?m)^(?:#+ )?(?:Title|TITLE) \d{1,2}[aA]?\b[^\n]{0,150}$")
_CREDIT = re.compile(
    r"\((?=.*(?:\d\w? [Ss]tat\b|R\. ?S\. |Pub\. L\.|F\.R\.))(?!\w{1,4}\) ).*\)\.?$"
)
# A footnote mark's second use is left as digits after a thin space or a punctuation mark.
_STRAY_MARK = re.compile(
    r"(?:(?<![§“‘’])\u202f|(?<=[,;)])|(?<=[a-z)”]\.))\d{1,2}(?=[ \u202f)—]|[.,;:](?!\d)|$)"
    r"|(?:\u202f|(?<=[,;).]))\[\d{1,2}\]"
)
_SPACED_MARK = re.compile(r"\s*\[ +\d{1,2} +\]|[\u202f ] \d{1,2}(?=  |$)")


@dataclass
class _Draft:
    number: str
    heading: str
    body: list[Paragraph] = field(default_factory=list)
    credit: str = ""
    notes: list[Paragraph] = field(default_factory=list)

    def add(self, line: str) -> None:
        text = line.strip()
        is_note_heading = line[0] == " " and line[1:2].strip() != ""
        if self.credit:
            self.notes.append(Paragraph(text, is_heading=is_note_heading or _is_caption(line)))
        elif line[0] == "(" and _CREDIT.match(text):
            # Until the credit, what looked like a note's heading was a line of the statute.
            self.body += [p._replace(is_heading=None) for p in self.notes]
            self.credit, self.notes = text, []
        elif self.notes or is_note_heading:
            self.notes.append(_body_line(line)._replace(is_heading=is_note_heading))
        else:
            self.body.append(_body_line(line))

    def section(self) -> Section:
        return unmarked_section(self.number, self.heading, self.body, self.credit, self.notes)


def read(text: str) -> list[TitleDocument]:
    starts = _title_starts(text)
    return [_read_title(text[start:end]) for start, end in pairwise([*starts, len(text)])]


def _title_starts(text: str) -> list[int]:
    """A head at the margin starts another title if it has sections and is no running head."""
    first = TITLE_HEAD.search(text[:4000])
    if not first:
        return [0]
    heads = list(_MARGIN_TITLE.finditer(text, first.end()))
    ends = [head.start() for head in heads[1:]] + [len(text)]
    starts, current = [0], _title_of(first)
    for head, end in zip(heads, ends, strict=False):
        named, body = TITLE_HEAD.match(head[0]), text[head.end() : end]
        is_dated = body.lstrip().startswith("Current through")
        has_sections = re.search(r"(?m)^[# ]*\[?(?:§|Sec\. )", body)
        if named and has_sections and (_title_of(named) != current or is_dated):
            starts.append(head.start())
            current = _title_of(named)
    return starts


def _title_of(head: re.Match[str]) -> str:
    return title_number(head[1], bool(head[2]) or (head[3] or "").upper().startswith("APPENDIX"))


def _read_title(text: str) -> TitleDocument:
    head = TITLE_HEAD.search(text[:4000])
    if not head:
        raise InputError("it does not open with a line like “Title 12—BANKS AND BANKING”.")
    if not text.endswith("\n") and not re.search(r"[.)\]”\"]\s*$", text[-20:]) and "§" in text:
        raise InputError("it is cut short: it ends in mid-sentence. Download it again.")
    edition = re.search(rf"Current through ({RELEASE_POINT})", text[:4000].replace("–", "-"))
    lines = text[head.end() :].split("\n")
    if is_wrapped(lines):
        lines = paragraph_lines(lines)
    outline: Outline = []
    notes: list[Paragraph] = []
    levels = LevelStack()
    draft: _Draft | None = None
    warnings = []
    after_gap = True
    for line in lines:
        if not line.strip():
            after_gap = True
            continue
        bare = line.lstrip("#").lstrip(" ") if line[0] == "#" or after_gap else line
        section = (
            split_head(_SPACED_MARK.sub(" ", bare))
            if bare.startswith(("§", "[§", "Sec. ")[: 2 + after_gap])
            else None
        )
        if after_gap and not section and re.match(r"\[?§+\s*\d", bare):
            warnings.append(f"{bare[:50]!r} is not read as a section: write it like “§ 1. Name”")
        level = LEVEL_HEAD.match(bare) if after_gap else None
        if level and not level[2] and not bare.isupper():
            level = None
        if (section or level) and draft:
            outline.append(draft.section())
            draft = None
        if section:
            draft = _Draft(section[0], _STRAY_MARK.sub("", section[1]))
        elif level:
            outline.append(levels.level(level[1], level[2] or ""))
        elif draft:
            draft.add(line)
        elif not line.startswith("Current through"):
            notes.append(Paragraph(line, is_heading=_is_caption(line)))
        after_gap = False
    if draft:
        outline.append(draft.section())
    heading = head[3] or ""
    if not any(isinstance(item, Section) for item in outline) and not _says_it_is_empty(
        heading, notes
    ):
        raise InputError(
            "it has a title's heading, but no line starts a section, as “§ 1. Name” does."
        )
    label = edition[1] if edition else None
    return TitleDocument(
        _title_of(head), heading, "text", outline, format_notes(notes), label, warnings=warnings
    )


def _says_it_is_empty(heading: str, notes: list[Paragraph]) -> bool:
    return not notes or bool(
        re.search("(?i)repealed|reserved|omitted|transferred|eliminated", heading)
    )


def _is_caption(line: str) -> bool:
    return indent_of(line) <= 1 and len(line) < 100 and not re.search(r"[.:;,—”)\]]$", line)


def _body_line(line: str) -> Paragraph:
    text = _STRAY_MARK.sub("", line.strip())
    if "  " in text or "\u202f " in text:
        is_prose = "\xa0" in line or line[:2] != "  " or re.search(r"[.:]  [A-Z(]\S* \S", text)
        text = _SPACED_MARK.sub(" ", text) if is_prose else re.sub(r" {2,}", " | ", text)
        text = re.sub(r" +(?=[.,;:)](?: |$))", "", text)
    return Paragraph(text, indent_of(line))
