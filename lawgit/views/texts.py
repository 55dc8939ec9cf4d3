"""Sections and redlines as text to read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from lawgit.rows import abridged
from lawgit.views.formats import printable
from lawgit.views.terminal import styled

if TYPE_CHECKING:
    from lawgit.history.differences import Difference
    from lawgit.history.show import ShownSection
    from lawgit.text.redline import Line

_MARKS = {-1: ("[-{}-]", "9;31"), 0: ("{}", ""), 1: ("{{+{}+}}", "4;32")}


def sections_text(sections: Iterable[ShownSection], colour: bool) -> str:
    blocks = []
    levels: tuple[str, ...] = ()
    for section in sections:
        name = f"{section.name}."
        if section.act_levels is not None:
            name = (
                f"SEC. {section.act_section}. " if section.act_section else ""
            ) + f"[{section.name}]"
            new = [level for level in section.act_levels if level not in levels and level[0] != "§"]
            blocks += [styled(printable(level.upper()), "1", colour) + "\n" for level in new]
            levels = section.act_levels
        head = styled(printable(f"{name} {section.heading}".rstrip()), "1", colour)
        is_provision = section.name.endswith(")") and section.name != section.section
        credit = "" if is_provision else styled(printable(section.credit), "2", colour)
        parts = (head, _marked_text(section, colour), credit, _basis(section, colour))
        notes = f"\n{printable(section.notes)}" if section.notes else ""
        blocks.append("".join(f"{part}\n" for part in parts if part) + notes)
    return "\n".join(blocks)


def _marked_text(section: ShownSection, colour: bool) -> str:
    """A provision that is in doubt has a question mark at its end."""
    lines = printable(section.text).split("\n")
    if not section.doubtful:
        return "\n".join(lines)
    return "\n".join(
        line + styled(" [?]", "33", colour) if (path or "text") in section.doubtful else line
        for line, path in zip(lines, section.paths, strict=False)
    )


def _basis(section: ShownSection, colour: bool) -> str:
    if section.basis in (None, "observed"):
        return ""
    through = f"through {section.through}, " if section.through else ""
    lines = [f"[{section.basis}: {through}from edition {section.observed}]"]
    return styled(printable("\n".join(lines + _doubt_lines(section.doubts))), "33", colour)


def _doubt_lines(doubts: Iterable[str]) -> list[str]:
    return [f"[?] {abridged(doubt)}" for doubt in doubts]


def summary(difference: Difference) -> str:
    """`moved from 99 USC 50; PL200-3; $4 -> $6`."""
    status = difference.status
    if status == "moved":
        status = f"moved from {difference.old_path or difference.old_section}"
    mark = "editorial" if difference.editorial else ""
    parts = [status, "typography only" if difference.typographic else mark]
    parts += [", ".join(difference.laws), *difference.amounts]
    if difference.old_text is not None and difference.new_text is not None:
        parts += [f"{amount} removed" for amount in difference.amounts_removed]
        parts += [f"{amount} added" for amount in difference.amounts_added]
    if difference.basis and difference.basis != "observed":
        parts.append(difference.basis)
    return "; ".join(filter(None, parts))


def lines_in_context(lines: Sequence[Line], whole: bool = False) -> Iterator[Line | None]:
    """The lines that differ and those that lead into them, with None where some are left out."""
    wanted = [whole or line.differs for line in lines]
    depth = -1
    for index in reversed(range(len(lines))):
        if wanted[index] or 0 <= lines[index].depth < depth:
            wanted[index], depth = True, lines[index].depth
    for index, line in enumerate(lines):
        if wanted[index]:
            yield line
        elif line.depth >= 0 and (index == 0 or wanted[index - 1] or lines[index - 1].depth < 0):
            yield None


def redline_text(differences: Iterable[Difference], colour: bool, whole: bool = False) -> str:
    """Struck words read `[-old-]` and inserted ones `{+new+}`, in colour or not."""
    blocks = []
    for difference in differences:
        head = printable(
            " ".join(
                filter(None, (difference.name, difference.heading, f"({summary(difference)})"))
            )
        )
        lines = [styled(head, "1", colour)]
        for line in lines_in_context(difference.redline, whole):
            if line is None:
                lines.append(styled("  …", "2", colour))
            elif line.depth >= 0 or (
                line.differs and difference.old_text is not None and difference.new_text is not None
            ):
                lines.append("  " * (line.depth + 1) + marked_line(line, colour))
        lines += (styled(printable(line), "33", colour) for line in _doubt_lines(difference.doubts))
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def marked_line(line: Line, colour: bool) -> str:
    text = "".join(
        styled(_MARKS[op][0].format(printable(words)), _MARKS[op][1], colour and op != 0)
        for op, words in line.diff.segments
        if words
    )
    moved = f"  [moved from {line.old_path or 'elsewhere'}]" if line.moved else ""
    return text + styled(moved, "33", colour)
