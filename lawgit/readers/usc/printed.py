"""Text taken from the printed Code: hard-wrapped, hyphenated, and cut by running heads."""

import re
from collections import Counter
from itertools import pairwise

from lawgit.readers.usc.heads import SECTION_HEAD
from lawgit.readers.wrapped import indent_of, unwrap
from lawgit.text.structure import LEVEL_HEAD

MAX_WRAPPED_WIDTH = 132
_PAGE = r"(?:Page\s+)?\d{1,5}"
_SIGN = r"§+\s*[\w–-]+"
_RUNNING_HEAD = re.compile(
    rf"(?:(?:{_PAGE}|{_SIGN})\s+)?TITLE\s+\d+\w?\.?\s*[—–-]+[^a-z§]*?(?:\s+(?:{_PAGE}|{_SIGN}))?"
    r"|Page\s+\d+|\d{1,5}"
)
_CREDIT_START = re.compile(r"\((?:Added |Pub\. L\.|R\. ?S\.|[A-Z][a-z]{2,4}\.? \d{1,2}, \d{4},)")
_RUN_IN_CREDIT = re.compile(rf"(?<=[.”\"]) (?={_CREDIT_START.pattern}.*\)\.?$)")
_BROKEN_WORD = re.compile(r"([A-Za-z]+)[-\xad][ \t]*\n\s*([a-z]+)")
_COMPOUND_STARTS = frozenset(
    "self non one two three four five six ten twenty thirty full part".split()
)


def is_wrapped(lines: list[str]) -> bool:
    """Whether lines are all short, and sentences run on from one to the next."""
    lines = [line for line in map(str.rstrip, lines[:5000]) if line]
    if sum(len(line) > MAX_WRAPPED_WIDTH for line in lines) > len(lines) / 50:
        return False
    return any(
        (above[-1].isalnum() or above[-1] in "-\xad") and below.lstrip()[0].islower()
        for above, below in pairwise(lines)
    )


def paragraph_lines(lines: list[str]) -> list[str]:
    """The same text with a paragraph a line: heads and credits at the margin, the rest indented."""
    result: list[str] = []
    for block in _blocks(_dehyphenated(_without_running_heads(lines))):
        first = block[0].strip().lstrip("# ")
        if LEVEL_HEAD.match(first) or SECTION_HEAD.match(first):
            length = _head_length(block)
            head = " ".join(line.strip() for line in block[:length])
            # The early editions run the text on from the heading.
            head, _, text = head.partition(".—") if head.lstrip("[")[0] == "§" else (head, "", "")
            result += ["", head]
            block = [text, *block[length:]] if text else block[length:]
        elif _CREDIT_START.match(block[0].lstrip()):
            end = next((i for i, line in enumerate(block) if line.rstrip().endswith(".)")), 0) + 1
            result.append(
                " ".join(
                    re.sub(r"(?<=\d[–-])\n", "", "\n".join(map(str.strip, block[:end]))).split()
                )
            )
            block = block[end:]
        for paragraph in unwrap(block):
            text, *credit = _RUN_IN_CREDIT.split(paragraph.text, maxsplit=1)
            is_caption = (
                len(text) < 80 and text[-1].isalnum() and text[0].isupper() and " | " not in text
            )
            result += [" " * (1 if is_caption else 2 + (paragraph.indent or 0)) + text, *credit]
    return result


def _without_running_heads(lines: list[str]) -> list[str]:
    kept: list[str] = []
    in_break = False
    for line in lines:
        text = line.strip()
        is_bare_number = text.isdigit() and bool(kept) and bool(kept[-1].strip()) and not in_break
        if text and _RUNNING_HEAD.fullmatch(text) and not (is_bare_number and "\f" not in line):
            in_break = True
            while kept and not kept[-1].strip():
                kept.pop()
        elif text or not in_break:
            kept.append(line.replace("\f", ""))
            in_break = False
    return kept


def _dehyphenated(lines: list[str]) -> list[str]:
    """Rejoin broken words, keeping the hyphen where the text itself prefers it."""
    text = "\n".join(lines)
    spellings = Counter(re.findall(r"[a-z]+(?:-[a-z]+)?", text.lower()))

    def rejoin(match: re.Match[str]) -> str:
        start, end = match[1].lower(), match[2]
        hyphenated, solid = spellings[f"{start}-{end}"], spellings[start + end]
        keep = hyphenated > solid or (not solid and start in _COMPOUND_STARTS)
        return f"{match[1]}{'-' if keep else ''}{end}"

    return _BROKEN_WORD.sub(rejoin, text).split("\n")


def _blocks(lines: list[str]) -> list[list[str]]:
    """Runs of lines, cut before each head and each credit."""
    blocks: list[list[str]] = []
    above = ""
    for line in lines:
        text = line.strip().lstrip("# ")
        at_rest = not above or above.isupper() or above[-1] in '.)]”":' or len(above) < 40
        is_head = (text[:2].strip("[")[:1] == "§" and SECTION_HEAD.match(text)) or (
            LEVEL_HEAD.match(text) and (not above or text.isupper())
        )
        is_credit = _CREDIT_START.match(text) and not above.endswith(",")
        if text and (
            not blocks
            or (is_head and (at_rest or not above.endswith(",")))
            or (is_credit and at_rest)
        ):
            blocks.append([])
        if blocks:
            blocks[-1].append(line)
        above = text
    return blocks


def _head_length(block: list[str]) -> int:
    """How many lines a head takes: it goes on while the next line cannot open the text."""
    length = 1
    while length < len(block) and ".—" not in block[length - 1]:
        above, line = block[length - 1], block[length]
        text = line.strip()
        goes_on = (
            text[:1].islower() or (text.isupper() and above.isupper()) or above.rstrip()[-1] in ",;"
        )
        flush = (
            len(above) > 55
            and indent_of(line) == indent_of(block[0])
            and any(indent_of(later) > indent_of(line) for later in block[length + 1 : length + 3])
        )
        if not text or text[0] == "(" or not (goes_on or flush):
            break
        length += 1
    return length
