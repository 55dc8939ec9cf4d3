"""Printed pages as running text: no running heads, footnotes or words broken across lines."""

import re

from lawgit.authorship import bylines
from lawgit.authorship.bench import justices
from lawgit.model.typography import single_spaced

_COURT = "SUPREME COURT OF THE UNITED STATES"
_SPACED_COURT = _COURT.replace(" ", r"[ \t]+")
# Some extractors put the head above it, or the rule and the docket below it, on the same line.
BANNER = re.compile(
    rf"^[ \t_]*+{_SPACED_COURT}(?=[ \t]*(?:$|Nos?\. \d|Syllabus))|{_SPACED_COURT}[ \t]*__+",
    re.MULTILINE,
)

_PAGE_NUMBER_HEAD = (
    r"(?:\(Slip Opinion\) +)?Cite as:.{0,80}|\d{1,4} +[A-Z][^a-z\n]{0,80} v\.(?: [^a-z\n]{0,80})?"
)
_AUTHOR_HEAD = (
    r"Opinion of the Court|(?:(?:Opinion|Statement) of )?(?:(?:and )?[A-Z][\w’']+,? ){1,6}"
    r"(?:C\. ?)?JJ?\.(?:, (?:concurring|dissenting)[a-z ]{0,60})?(?<!, J\.)"
    r"|(?:Opinion|Statement) of [A-Z][\w’']+, J\."
)
_PAGE_START = re.compile(rf"^(?=[ \t]*+(?:{_PAGE_NUMBER_HEAD})[ \t]*$)", re.MULTILINE)
_STRAY_HEAD = re.compile(rf"^[ \t]*+(?:{_PAGE_NUMBER_HEAD}|{_AUTHOR_HEAD})[ \t]*\n", re.MULTILINE)
# At the top of a page, more counts: two heads printed over each other come out garbled.
_HEAD = re.compile(
    rf"{_PAGE_NUMBER_HEAD}|{_AUTHOR_HEAD}|Per Curiam|Syllabus|(?:Opinion|Appendix).{{0,50}}"
    r"|[A-Z ,]{3,40} J\."
    r"|[^a-z]{3,60} v\. [^a-z]{3,60}"
    r"|(?:(?!\bJUSTICE)[A-Z ,]|(?<=[CJ])\.){0,60}"
    r"(?:(?:concurring|dissenting|(?:in|the) judgment|in part)(?:,? ?(?:and|in) ?)? ?){1,4}"
)
_CASE_HEAD = re.compile(r"\d{1,4} +[A-Z][^a-z]{5,80}")  # Lower down, that is a citation.
_PROSE = re.compile(r"[a-z]{2}[,.;]? (?:\S+ ){4}[a-z]{2}")
# As Lexis and Justia mark a page of the printed report.
_PAGE_MARK = re.compile(
    r"\[\*+\d+\][ \t]*|^_{40,}\s+\d{1,4}\s+(?:Per Curiam|Opinion of the Court)\s*\n", re.MULTILINE
)
_HEAD_LINES = 6
_WORDS_ABOVE_BANNER = 120  # Heads and the printer's notice.
_FOOTNOTE_RULE = re.compile(r"^[ \t]*+—{4,}[ \t]*$", re.MULTILINE)
_BROKEN_WORD = re.compile(r"(?:\xad|-(?<=[^\W\d]-))[ \t]*\n\s*(?=[a-z]|[A-Z]{2})|[\xad\ufffe\x02]")
_LINE_BREAK = re.compile(r"(?<![^\W\d])([^\W\d]++)\n[ \t]*([^\W\d]+)")


def running_text(text: str) -> str:
    """Lines stay lines, so that bylines and the headings of parts can be found."""
    text = text.replace("_x000c_", "\f").replace("_x000C_", "\f")  # As spreadsheets save it.
    text = _PAGE_MARK.sub("", text.replace("\xa0", " "))
    text = "\n".join(line.rstrip(" \t\r") for line in text.split("\n"))
    pages = text.split("\f") if "\f" in text else _PAGE_START.split(text)
    if len(pages) > 1 or BANNER.search(text):
        text = "\n".join(_body(page, is_first=not number) for number, page in enumerate(pages))
    return _rejoined(_BROKEN_WORD.sub("", _STRAY_HEAD.sub("", text)))


def _body(page: str, is_first: bool) -> str:
    """What stands between a page's heads and its footnotes."""
    top, *others = BANNER.split(page)
    if others and len(top.split()) <= _WORDS_ABOVE_BANNER:
        top = ""
    elif not is_first:
        top = _below_heads(top)
    parts = (_FOOTNOTE_RULE.split(part, 1)[0].strip() for part in (top, *others))
    return f"\n{_COURT}\n".join(parts)


def _below_heads(page: str) -> str:
    lines, start = page.split("\n"), 0
    filled = [number for number, line in enumerate(lines) if line.strip()][:_HEAD_LINES]
    for number in filled:
        line = single_spaced(lines[number])
        if _HEAD.fullmatch(line) or (number == filled[0] and _CASE_HEAD.fullmatch(line)):
            start = number + 1
        elif start and _PROSE.search(line):
            break
    return "\n".join(lines[start:])


def _rejoined(text: str) -> str:
    """Some extractors lose a line-end hyphen. The text's other words tell where they did."""
    if not _LINE_BREAK.search(text):
        return text
    unbroken = set(re.findall(r"[^\W\d]+", _LINE_BREAK.sub(" ", text).lower()))
    known = unbroken | bylines.WORDS | {"justice", *justices()}

    def join(match: re.Match[str]) -> str:
        start, end = match[1].lower(), match[2].lower()
        is_one_word = start + end in known and not (start in unbroken and end in unbroken)
        return match[1] + match[2] if is_one_word else match[0]

    return _LINE_BREAK.sub(join, text)
