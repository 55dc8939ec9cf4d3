"""Where the sentences of a line of law end."""

import re

_ABBREVIATIONS = "Pub Rev Stat No Nos Sec Mr Mrs Ms Dr St Ste Ft Mt Co Inc Corp Proc Rul Reg Doc v"
_STOP = re.compile(
    r"[.?](?<!\b[A-Za-z].)"
    + "".join(rf"(?<!\b{word}.)" for word in _ABBREVIATIONS.split())
    + r"[”’)]* (?=[A-Z“])"
    # A single letter before a stop is an initial, unless it numbers a level: "in part A. The".
    + r"|\.(?:(?<=part [A-Z].)|(?<=chapter [A-Z].)|(?<=title [A-Z].)) (?=[A-Z“])"
)


def sentence_starts(line: str) -> list[int]:
    return [0, *(stop.end() for stop in _STOP.finditer(line))]


def sentences(line: str) -> list[str]:
    starts = sentence_starts(line)
    return [line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
