"""Quoted matter, as it will stand in the Code."""

import re

from lawgit.model.numbering import SECTION_NUMBER
from lawgit.model.sections import Level, Outline, Section
from lawgit.text.structure import LEVEL_HEAD, LevelStack, Paragraph, infer_provisions

_HEAD = re.compile(rf"(?:SEC(?:TION|\.)|§|Sec\.(?=.*[\w)](?:\n|$))) ?({SECTION_NUMBER})\.?(?: +|$)")
_RUN_IN_HEAD = re.compile(rf"Sec(?:tion|\.) ({SECTION_NUMBER})\.(?: +|$)")
# Older Acts print a section's heading on a line of its own, above its number.
_HEADING_ABOVE = re.compile(
    rf"(?m)^(?!(?i:(?:sub)?(?:title|part|chapter)|sec)\b)(\w[^\n]{{2,150}}[\w)])\n"
    rf"Sec\. ({SECTION_NUMBER})\. (?=\(|.*[.:—]$)(?!.*\nSec\. )"
)
# The closing mark is the first that is no apostrophe, or else the first that may be one.
_INNER_QUOTATION = re.compile(r"‘([^‘\n]*?)(?<!s)’(?!\w)|‘([^‘\n]*?)’(?!\w)")


def unquoted(matter: str) -> str:
    """One level of quotation less: inner single marks become double ones."""
    return _INNER_QUOTATION.sub(lambda match: f"“{match[1] or match[2]}”", matter)


def section_head(matter: str) -> tuple[str, str] | None:
    """The number of the section that matter opens with, and all that follows the number."""
    matter = matter.strip()
    head = _HEAD.match(matter)
    if head:
        return head[1], matter[head.end() :]
    head = _RUN_IN_HEAD.match(matter)
    return (head[1], "\n" + matter[head.end() :]) if head else None


def quoted_outline(matter: str) -> Outline:
    """The chapters and sections in matter, without their tables of contents; else nothing."""
    lines = _HEADING_ABOVE.sub(r"SEC. \2. \1\n", matter.strip()).split("\n")
    if not (section_head(lines[0]) or LEVEL_HEAD.match(lines[0])):
        return []
    head_pattern = _HEAD if any(map(_HEAD.match, lines)) else _RUN_IN_HEAD
    first_section = next(
        (i for i, line in enumerate(lines) if head_pattern.match(line)), len(lines)
    )
    levels = LevelStack()
    blocks: list[tuple[Level | Section, list[str]]] = []
    for index, line in enumerate(lines):
        if head := head_pattern.match(line):
            rest = line[head.end() :]
            is_run_in = head_pattern is _RUN_IN_HEAD
            heading, body = ("", [rest]) if is_run_in else (rest.rstrip("."), [])
            blocks.append((Section(head[1], heading), body))
        elif (level := LEVEL_HEAD.match(line)) and level[2]:
            is_listed = index < first_section and line.lower() in map(str.lower, lines[index + 1 :])
            if not is_listed:
                blocks.append((levels.level(level[1], level[2]), []))
        elif blocks:
            blocks[-1][1].append(line)
    return [
        item._replace(provisions=infer_provisions(Paragraph(text, None, False) for text in body))
        if isinstance(item, Section)
        else item
        for item, body in blocks
    ]
