"""The levels, sections and appropriations paragraphs in the body of a bill's plain text."""

import re
from typing import NamedTuple

from lawgit.readers.bill_outline import BillOutline
from lawgit.readers.outline import LEVEL_HEAD, LevelStack, Paragraph, infer_provisions, join_wrapped
from lawgit.readers.wrapped import indent_of, unwrap

_NUMBER = r"\d+[A-Za-z]{0,3}(?:[-.]\d+[A-Za-z]?)?"
_CAPITAL_HEAD = re.compile(rf"SEC(?:TION|\.)? +({_NUMBER})\.(?: +|$)")
_RUN_IN_HEAD = re.compile(rf"Sec(?:tion|\.) +({_NUMBER})\.(?: +|$)")
_CONTENTS = re.compile(
    r"(?i)(?:contents|organi[sz]ed)\b[^:]{0,200}:$|^(?:SEC.*)?table of contents\.?$"
)
_CLOSED = re.compile(r"(?:[.:;,]|--|\b(?:and|or))(?:''|'|\)|\])*$")
_NO_CAPTION = re.compile(r"\$|\.{3}|-{4}|\S {3}|^\(\w{1,4}\)[ (]|^Sec[.t]|^``")
_INTRODUCES_MATTER = re.compile(r"follow|table|^\S*:$")
_INSERTS = re.compile(r"(?:to read as follows|the following(?: new sections?)?):$")
_LINE_WIDTH = 72


class _Block(NamedTuple):
    """`kind` is "level", "section", "run-in" (a section whose text follows its number), or
    "caption".
    """

    kind: str
    number: str
    heading: str
    lines: list[str]


def add_body(body: str, outline: BillOutline) -> None:
    lines = _joined_over_pages(body.split("\n"))
    levels = LevelStack()
    for kind, number, heading, text in _without_contents(_blocks(lines)):
        provisions = infer_provisions(p._replace(is_heading=False) for p in _paragraphs(text))
        if kind == "level":
            word, _, number = number.partition(" ")
            if word.upper() == "DIVISION":  # In a bill nothing encloses one.
                levels = LevelStack()
            outline.add_level(levels.level(f"{word.upper()} {number}", heading))
            number = heading = ""
        outline.add_section(number, heading, provisions)


def _paragraphs(lines: list[str]) -> list[Paragraph]:
    """A line that opens with a quotation mark after a full stop or colon opens a paragraph."""
    spaced: list[str] = []
    for line in lines:
        text = line.lstrip()
        if spaced and re.match(r"(?:``)?(?:Sec\. \d\S*\. |SEC\. \d)", text):
            spaced.append("")
        spaced.append(line)
    return unwrap(spaced)


def _joined_over_pages(lines: list[str]) -> list[str]:
    """A page break ends a paragraph only where a sentence or a headline has ended."""
    joined: list[str] = []
    for line in lines:
        if line != "\f":
            joined.append(line.rstrip())
        elif joined and (
            _CLOSED.search(joined[-1])
            and joined[-1][-1] != ","
            or joined[-1].isupper()
            or len(joined[-1]) < 45
        ):
            joined.append("")
    return joined


def _blocks(lines: list[str]) -> list[_Block]:
    blocks = [_Block("caption", "", "", [])]
    is_indented = any(line.startswith("    ") for line in lines)
    is_wrapped = all(len(line) < 200 for line in lines)
    index = 0
    in_quotation = False
    while index < len(lines):
        line, text = lines[index], lines[index].strip()
        above = lines[index - 1].strip() if index else ""
        at_rest = (
            not above or above.isupper() or bool(_CLOSED.search(above)) or not blocks[-1].lines
        )
        end = index + 1
        head = _CAPITAL_HEAD.match(text)
        if head and not _is_inside(head[1], above, blocks[-1]):
            end = _head_end(lines, index) if is_wrapped else end
            blocks.append(
                _Block(
                    "section",
                    head[1],
                    join_wrapped(lines[index:end])[len(head[1]) + head.start(1) + 1 :].strip(),
                    [],
                )
            )
        elif (
            (head := _RUN_IN_HEAD.match(text))
            and at_rest
            and (indent_of(line) in range(2, 13) or not is_indented)
        ):
            blocks.append(
                _Block("run-in", head[1], "", [" " * indent_of(line) + text[head.end() :]])
            )
        elif (
            at_rest
            and (level := LEVEL_HEAD.match(text))
            and (level[2] or text.isupper())
            and text[0] != "["
            and (not above or text[0].isupper())
        ):
            end = _head_end(lines, index) if level[2] and is_wrapped else end
            whole = LEVEL_HEAD.match(join_wrapped(lines[index:end])) or level
            blocks.append(_Block("level", whole[1], whole[2] or "", []))
        elif (
            at_rest
            and not in_quotation
            and is_wrapped
            and (caption := _caption_end(lines, index, is_indented, blocks[-1]))
        ):
            end = caption
            blocks.append(_Block("caption", "", join_wrapped(lines[index:end]), []))
        else:
            blocks[-1].lines.append(line)
            opens = text.startswith("``") and at_rest
            in_quotation = (in_quotation or opens) and "''" not in text
            index = end
            continue
        in_quotation = False
        index = end
    return blocks


def _is_inside(number: str, above: str, current: _Block) -> bool:
    """Whether a section's head is a table's title, or inserted matter that lost its quotes."""
    if number == current.number and above.startswith("-----"):
        return True
    return current.kind == "section" and bool(_INSERTS.search(join_wrapped(current.lines[-3:])))


def _head_end(lines: list[str], start: int) -> int:
    """A head runs on over lines that can be nothing else."""
    end = start + 1
    while end < len(lines) and (text := lines[end].strip()):
        above = lines[end - 1].strip()
        if (
            _CAPITAL_HEAD.match(text)
            or _RUN_IN_HEAD.match(text)
            or LEVEL_HEAD.match(text)
            and not above.endswith(("OF", "TO", "UNDER", "of", "to"))
        ):
            break
        is_section = bool(_CAPITAL_HEAD.match(lines[start].strip()))
        capitals = sum(map(str.isupper, text)) >= sum(map(str.islower, text))
        if is_section and (
            not capitals or above.endswith(".") and (text[0] in "(`" or indent_of(lines[end]) < 9)
        ):
            break
        if not is_section and (
            len(above) < 45
            or capitals != above.partition("--")[2].isupper()
            and end == start + 1
            or text.endswith((".", ":"))
        ):
            break
        end += 1
    return end


def _caption_end(lines: list[str], start: int, is_indented: bool, current: _Block) -> int | None:
    """Where the centred caption of an appropriations paragraph ends, if one starts here."""
    if not lines[start].strip():
        return None
    before = next((line.strip() for line in reversed(current.lines) if line.strip()), "")
    follows_gap = not start or not lines[start - 1].strip()
    may_follow = r"\.(?:''|\))?$" + "|:$" * follows_gap
    if not (re.search(may_follow, before) if before else current.kind != "section"):
        return None
    if before.endswith(":") and _INTRODUCES_MATTER.search(before):
        return None
    if not is_indented:  # With the indentation stripped, only shortness tells.
        text = lines[start].strip()
        return start + 1 if len(text) < 50 and _can_be_caption(text) else None
    if not follows_gap and indent_of(lines[start]) <= 8:
        return None
    for end in range(start, min(start + 4, len(lines) - 1)):
        line, below = lines[end], lines[end + 1]
        is_centred = abs(2 * indent_of(line) + len(line.strip()) - _LINE_WIDTH) <= 4
        if not is_centred or not _can_be_caption(line.strip()):
            return None
        if not below or indent_of(below) == 4 < indent_of(line) - 1:
            return end + 1
        if indent_of(line) in (0, 4) and not indent_of(below):  # A paragraph's full first line.
            return None
    return None


def _can_be_caption(text: str) -> bool:
    ends_sentence = _CLOSED.search(text) and not text.endswith((",", "and", "Inc."))
    return not ends_sentence and not _NO_CAPTION.search(text)


def _without_contents(blocks: list[_Block]) -> list[_Block]:
    """Fold a table of contents, which repeats the heads to come, back into its section."""
    kept: list[_Block] = []
    index = 0
    while index < len(blocks):
        block = blocks[index]
        end = _contents_end(blocks, index) if _opens_contents(block) else index + 1
        for kind, number, heading, lines in blocks[index + 1 : end]:
            if kind == "run-in":
                lines = [f"Sec. {number}. {lines[0].lstrip()}", *lines[1:]]
            block.lines.extend(
                ["", "--".join(filter(None, (number * (kind == "level"), heading))), "", *lines]
            )
        kept.append(block)
        index = end
    return kept


def _opens_contents(block: _Block) -> bool:
    lead = re.split(r" (?=Sec\. \d\S*\. )", join_wrapped(block.lines[-400:]), maxsplit=1)[0]
    is_headed_so = block.kind == "section" and _CONTENTS.search(block.heading) and len(lead) < 300
    return bool(_CONTENTS.search(lead[-400:]) or is_headed_so or _is_entries(block.lines))


def _is_entries(lines: list[str]) -> bool:
    """Whether the lines end in an entry such as "Sec. 2. Findings." at the margin."""
    starts = [line for line in lines if line and indent_of(line) < 9]
    return bool(starts) and bool(_RUN_IN_HEAD.match(starts[-1]))


def _contents_end(blocks: list[_Block], start: int) -> int:
    """The contents end before the first real text, less the heads that lead up to that text."""
    end = start + 1
    while end < len(blocks) and _lists_only(blocks[end]):
        end += 1
    if end == len(blocks):
        return end
    has_text = blocks[end].kind == "level" and _continues_list(blocks[end])
    if has_text:  # The contents' last head, with more of the section after it.
        return end + 1
    kinds = {blocks[end].number.split()[0].lower()} if blocks[end].kind == "level" else set()
    listed = [b.number.lower() for b in blocks[start + 1 : end]]
    while end > start + 1 and not any(blocks[end - 1].lines):
        block = blocks[end - 1]
        if block.kind == "level":
            kind = block.number.split()[0].lower()
            is_first = block.number.split()[1] in ("I", "A", "1")
            if kind in kinds or not (
                is_first or listed.count(block.number.lower()) > 1 or not kinds and len(listed) == 1
            ):
                break
            kinds.add(kind)
        elif kinds:
            break
        end -= 1
    return end


def _lists_only(block: _Block) -> bool:
    if block.kind == "section":
        return False
    if block.kind == "run-in":
        text = join_wrapped(block.lines)
        return len(text) < 300 and not re.search(r"\bshall\b|\bmay be\b|is amended", text)
    return all(
        not line
        or _RUN_IN_HEAD.match(line)
        or line.lstrip().startswith("``")
        or indent_of(line) > 4
        for line in block.lines
    )


def _continues_list(block: _Block) -> bool:
    return any(_RUN_IN_HEAD.match(line) for line in block.lines)
