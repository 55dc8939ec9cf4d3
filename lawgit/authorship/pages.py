"""Printed pages as running text: no running heads, footnotes or words broken across lines."""

import re

from lawgit.authorship import bylines
from lawgit.authorship.bench import justices
from lawgit.model.typography import single_spaced

BANNER = re.compile(r"^[ \t]*+SUPREME COURT OF THE UNITED STATES[ \t]*$", re.MULTILINE)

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
    r"|[A-Z ,]{3,40} J\.|\d{1,4} +[A-Z][^a-z]{5,80}"
)
_HEAD_LINES = 6
_WORDS_ABOVE_BANNER = 120  # Heads and the printer's notice.
_FOOTNOTE_RULE = re.compile(r"^[ \t]*+—{4,}[ \t]*$", re.MULTILINE)
_BROKEN_WORD = re.compile(r"(?:\xad|-(?<=[^\W\d]-))[ \t]*\n\s*(?=[a-z]|[A-Z]{2})|[\xad\ufffe\x02]")
_LINE_BREAK = re.compile(r"(?<![^\W\d])([^\W\d]++)\n[ \t]*([^\W\d]+)")


def running_text(text: str) -> str:
    """Lines stay lines, so that bylines and the headings of parts can be found."""
    text = text.replace("_x000c_", "\f").replace("_x000C_", "\f")  # As spreadsheets save it.
    text = "\n".join(line.rstrip(" \t\r") for line in text.replace("\xa0", " ").split("\n"))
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
        lines = top.split("\n")
        filled = [number for number, line in enumerate(lines) if line.strip()][:_HEAD_LINES]
        heads = [number for number in filled if _HEAD.fullmatch(single_spaced(lines[number]))]
        top = "\n".join(lines[max(heads, default=-1) + 1 :])
    parts = (_FOOTNOTE_RULE.split(part, 1)[0].strip() for part in (top, *others))
    return "\nSUPREME COURT OF THE UNITED STATES\n".join(parts)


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
