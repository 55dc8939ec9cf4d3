"""A decision's text split into its opinions, and an opinion into its numbered parts."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lawgit.authorship.bylines import VOTE_NOTE, Byline, bylines
from lawgit.authorship.opinion import PER_CURIAM, Opinion, case_key, term_of
from lawgit.authorship.pages import BANNER, running_text
from lawgit.model.dates import written_dates
from lawgit.model.labels import NUMERALS
from lawgit.model.typography import single_spaced

_MAX_CAPTION_WORDS = 150
_MAX_NOTE_CHARACTERS = 600
_FOR_THE_COURT = ("majority", "plurality", PER_CURIAM)
_BACK_MATTER = re.compile(
    r"^[ \t]*+(?:APPENDI(?:X|XES|CES)\b[^a-z\n]{0,60}|Appendix(?: [A-Z])?|NOTES|(?i:footnotes))"
    r"[ \t]*$",
    re.MULTILINE,
)
_TOOK_NO_PART = re.compile(
    r"^[ \t]*+(?i:(?:mr\. |the )?(?:chief )?justice)\b(?:(?i:mr\.)|[^.]){0,120}?"
    r"\stook\s+no\s+part\b[^.]{0,200}\.",
    re.MULTILINE,
)
_HEADING = re.compile(
    r"^[ \t]*+(?:\*\d+ ?)?(?:([IVX]+|[A-H])\.?|([IVX]+)\. +[A-Z][^.\n]{2,80})[ \t]*$", re.MULTILINE
)
_NUMERALS = [numeral.upper() for numeral in NUMERALS]


def split_decision(whole: Opinion) -> list[Opinion]:
    """The opinions in a text that may hold a caption, a syllabus and several of them."""
    text = running_text(whole.text)
    found = list(_slip_opinions(whole, text) if BANNER.search(text) else _reported(whole, text))
    if len(found) == 1:
        return found
    return [replace(opinion, id=f"{whole.id}#{n}") for n, opinion in enumerate(found, 1)]


def trim_opinion(opinion: Opinion) -> list[Opinion]:
    """A text said to be one opinion, whose given author and type outrank its byline's.

    If it proves to be a whole decision, the result is that decision's opinions.
    """
    first, *others = split_decision(opinion) or [replace(opinion, text="")]
    # Text above the given author's own byline is the end of someone else's opinion.
    signs_later = bool(opinion.signed) and any(other.signed == opinion.signed for other in others)
    if not others or not (first.signed or first.type or signs_later):
        first = replace(
            first, signed=opinion.signed or first.signed, type=opinion.type or first.type
        )
    return [first, *others]


def parts(text: str) -> Iterator[tuple[str, str]]:
    """Names and texts, in order: "intro", "I", then its subparts "I-intro", "I-A", and so on."""
    headings = list(_HEADING.finditer(text))
    for name, start, end in _divided(headings, _NUMERALS, 0, len(text)):
        yield name, text[start:end]
        if name != "intro":
            for letter, first, last in _divided(headings, list("ABCDEFGH"), start, end):
                yield f"{name}-{letter}", text[first:last]


def _divided(
    headings: list[re.Match[str]], labels: list[str], start: int, end: int
) -> list[tuple[str, int, int]]:
    """A heading counts if it comes next in its sequence, or after one that a scan lost."""
    spans, name = [], "intro"
    for heading in headings:
        label = heading[1] or heading[2]
        if start <= heading.start() < end and label in labels[:2]:
            spans.append((name, start, heading.start()))
            name, start, labels = label, heading.end(), labels[labels.index(label) + 1 :]
    spans += [(name, start, end)] if spans else []
    return [span for span in spans if span[0] != "intro" or span[2] - span[1] > 80]


def _slip_opinions(whole: Opinion, text: str) -> Iterator[Opinion]:
    """Each has its own banner and caption. The syllabus and decrees have no byline."""
    whole = replace(whole, folder=None)
    above, *captioned = BANNER.split(text)
    first = next((byline for part in captioned for byline in bylines(part)), None)
    is_separate = first and first.type not in _FOR_THE_COURT
    if any(bylines(above)) or (is_separate and len(above.split()) > _MAX_CAPTION_WORDS):
        yield from _reported(whole, above)  # An opinion whose own banner was cut off.
    for part in captioned:
        if part.lstrip().startswith("Syllabus"):
            continue
        if found := list(bylines(part)):
            yield from _under(found, _with_caption(whole, part[: found[0].start]), part)
        elif date := re.search(r"^[ \t]*+\[\w+ \d+, \d{4}\]", part, re.MULTILINE):
            yield _opinion(_with_caption(whole, part[: date.end()]), None, part[date.end() :])


def _reported(whole: Opinion, text: str) -> Iterator[Opinion]:
    """Opinions that follow one another, as in a reporter, with only bylines between them."""
    found = list(bylines(text))
    if not found:
        yield _opinion(whole, None, text)
        return
    # Head matter may name the dissenters, in the words of a byline, above the court's opinion.
    lead = next((n for n, byline in enumerate(found) if byline.type in _FOR_THE_COURT), 0)
    if len(text[found[0].end : found[lead].start].split()) <= _MAX_CAPTION_WORDS:
        found = found[lead:]
    head = text[: found[0].start]
    if found[0].type not in (None, *_FOR_THE_COURT) and len(head.split()) > _MAX_CAPTION_WORDS:
        yield _opinion(replace(whole, folder=None), None, head)  # The court's, with no byline.
    yield from _under(found, _with_caption(whole, head), text)


def _under(found: list[Byline], whole: Opinion, text: str) -> Iterator[Opinion]:
    """The opinion under each byline."""
    ends = [byline.start for byline in found[1:]] + [len(text)]
    for byline, end in zip(found, ends, strict=True):
        yield _opinion(whole, byline, text[byline.end : end])


def _opinion(whole: Opinion, byline: Byline | None, body: str) -> Opinion:
    body = _TOOK_NO_PART.sub("", _BACK_MATTER.split(body, 1)[0]).strip()
    for note in VOTE_NOTE.finditer(body, max(len(body) - _MAX_NOTE_CHARACTERS, 1)):
        if (above := body[: note.start()].rstrip()).endswith((".", ".”")):
            body = above
            break
    signed, kind = (byline.authors, byline.type) if byline else ((), None)
    return replace(whole, text=body, signed=signed, type=kind)


def _with_caption(whole: Opinion, caption: str) -> Opinion:
    caption = single_spaced(caption[:20_000])
    decided = re.findall(r"(?:Decided:? |\[)(\w+\.? \d+, \d{4})", caption)
    date = whole.date or next(iter(written_dates(" ".join(decided))), None)
    dockets = re.findall(r"\bNos?\. (\d\d[-–A]\d+)", caption)[:1]
    return replace(
        whole,
        date=date,
        term=whole.term or term_of(date),
        case_keys=(*whole.case_keys, *map(case_key, dockets)),
    )
