"""A bill's section as clauses to parse: quotations set aside, and asides reduced to marks.

In a clause's text `“2”` stands for a quotation, `⟨…⟩` is a parenthetical citation, and `†` is what
remains of "as redesignated by …" or "as added by …".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.labels import follows, series_of
from lawgit.model.sections import Provision, Section, provision_paths
from lawgit.model.textform import LABEL
from lawgit.model.typography import single_spaced

_MARK = re.compile("[“”\n]")
# Printing leaves out or doubles a quotation mark, runs a section's head into its text, or closes
# and reopens a block between sections.
_MENDS = (
    (re.compile(r"((?:follow(?:s|ing)|inserting)[\w ]{0,40}:\n)(?=[^“”]*”)"), r"\1“"),
    (re.compile(r"(?m)^(“(?:Sec\.|§) \S+ [^“”\n]*) “"), "\\1\n“"),
    (re.compile(r"(?m)^“ ?“"), "“"),
    (re.compile(r"“\n“"), "\n“"),
    (re.compile(r"”(?: ”|\.”(?=\.$))"), "”"),
    (re.compile(r":(?:\.|; and)\n“"), ":\n“"),
    (re.compile(r"”\.?\n“"), "\n“"),
)
_OPENS_BLOCK = re.compile(r"(?:read as follows|inserting|the following(?: new [\w ()]+)?):$")
_WRAPPED_LIST = re.compile(r"\),? (?:and|or|through)$|(?:section|paragraph|clause)s?$")
# The Atomic Energy Act's way with a subsection: "section 11 v.", "subsection c.".
_DOTTED_LABEL = re.compile(r"(?<=[Ss]ection )(\d+[A-Z]?)? ?\b([a-z]{1,2})\.(?=[ ,;(—])")
_INCHES = re.compile(r"(?<=\d)”(?![.;,]| (?:and|or|after|before|each|in|at|the)\b)")
_ALSO_KNOWN = re.compile(r", (?:commonly|popularly|also) (?:known|referred to) as the [^,]+,")
_AND_ITS_AMENDMENTS = re.compile(
    r",? and the amendments? made by (?:such|that|those|this) \w+(?: and \w+)?,?(?= (?:is|are) )"
)
_LABEL = re.compile(LABEL)
_CITES = re.compile(r"\d+ U\.? ?S\.? ?C|Pub(?:lic|\.) L(?:aw|\.) \d")
_RENEWED = re.compile(r"as (?:\w+ ){0,3}?(?:(?:re)?designated|added|inserted|renumbered)")
_COMMA_ASIDE = re.compile(
    r"(?:,| and|) as (?!if)(?:(?:so|most|recently|last|further|previously|otherwise|originally) )*"
    r"(?:amended|added|(?:re)?design(?:at)?ed|inserted|renumbered|transferred|enacted|in effect|"
    r"restated|moved|modified|revised|extended|contained)\b.*?"
    r"(?:(?=,? (?:is|are) (?:each|hereby|further|amended|repealed|redesignated|transferred))"
    r"|(?=,? (?:and )?(?:by )?(?:strik|insert|add|redesignat|amend|mov|indent)ing\b)"
    r"|(?=,? (?:the following|to read|as (?:sub)?(?:section|paragraph|clause|item|part)|"
    r"(?:\w+|“\d+”) ems?\b|so as to|to appear))"
    r"|(?=, (?:in|respectively|and (?:sub)?(?:section|paragraph|clause)|“))|(?=[—;:]|\.?$))"
)
_RUN_IN = re.compile(
    rf"(?:(?<=[—;:])|(?<=[;,”] and)|(?<=[”y],)|(?<=amended)) ?({LABEL}) (?=by |in )"
)
_RELATING = re.compile(
    r"(?<!item)(?<!items),? relating to (?!(?:sub)?(?:section|chapter|part|title))[^—;:“]*?"
    r"(?=, (?:is|are|as) |[.;]?(?: and)?$)"
)


class Clause(NamedTuple):
    depth: int
    path: str
    text: str
    printed: str  # As the bill has it.


def read_clauses(section: Section) -> tuple[list[Clause], list[str]]:
    """The clauses, and the quotations that they refer to by number."""
    clauses: list[Clause] = []
    quotations: list[str] = []
    paths = provision_paths(section.provisions)
    for index, printed in _paragraphs(section.provisions):
        mended = printed
        for pattern, replacement in _MENDS:
            mended = pattern.sub(replacement, mended)
        first, *run_in = _RUN_IN.split(_without_quotations(mended, quotations))
        clauses.append(Clause(section.provisions[index].depth, paths[index], first, printed))
        for label, text in zip(run_in[::2], run_in[1::2], strict=True):
            clauses.append(_run_in(clauses, label)._replace(text=text, printed=printed))
    return clauses, quotations


def _run_in(clauses: list[Clause], label: str) -> Clause:
    """The place of a clause that is printed on the line of the one before: "…; and (B) in …"."""
    depth, labels = clauses[-1].depth, _LABEL.findall(clauses[-1].path)
    sisters = [index for index, other in enumerate(labels) if follows(label, other)]
    kept = sisters[-1] if sisters else len(labels)
    return Clause(depth + 1 + kept - len(labels), "".join(labels[:kept]) + label, "", "")


def _paragraphs(provisions: tuple[Provision, ...]) -> Iterator[tuple[int, str]]:
    """Each of the bill's own lines, with the quoted lines that belong to it."""
    texts = [p.line for p in provisions]
    lines: list[str] = []
    start, in_quotation = 0, False
    for index, (provision, line) in enumerate(zip(provisions, texts, strict=True)):
        above = lines[-1] if lines else ""
        if not provision.label.startswith("("):
            in_quotation |= bool(_OPENS_BLOCK.search(above[-80:])) and _is_quoted(texts, index)
            if len(lines) > 1 and above.endswith("”.") and _is_list_entry(line):
                lines[-1:] = above.removesuffix("”."), f"{line}”."  # It was closed too early.
                continue
            goes_on = in_quotation or above.endswith(":") or line.startswith((*"“,;.", "and "))
        elif (in_quotation or _OPENS_BLOCK.search(above[-80:])) and _is_quoted(texts, index):
            goes_on, line = True, f"“{line}"
            if _WRAPPED_LIST.search(above):
                line = f"{lines.pop()} {line[1:]}"  # A reference that was wrapped, not a label.
        elif _WRAPPED_LIST.search(above) and line.startswith(
            ("as ", ",", "of "), len(provision.label) + 1
        ):
            lines[-1] += f" {line}"
            continue
        else:
            goes_on, line = False, line.partition(".—" if provision.heading else " ")[2]
        if lines and not goes_on:
            yield start, "\n".join(lines)
            lines, in_quotation = [], False
        start = start if lines else index
        if in_quotation and "“" not in line:
            line = _INCHES.sub("″", line)
        lines.append(line)
        if line.count("“") != line.count("”") or line.startswith("“") or not in_quotation:
            in_quotation = line.rfind("“") > line.rfind("”")
    if lines:
        yield start, "\n".join(lines)


def _is_list_entry(line: str) -> bool:
    """Whether a line is a bare name, and no sentence."""
    is_sentence = re.search(r"[;:—]$|\b(?:is|are|shall|may|by \w+ing)\b|^“", line)
    return len(line) < 120 and line[:1].isalnum() and not line[0].islower() and not is_sentence


def _is_quoted(texts: list[str], start: int) -> bool:
    """Whether a line without an opening mark is quoted matter all the same."""
    mark = re.search(
        "”|\n?“|\\b(?:amended|striking|inserting|adding)\\b", "\n".join(texts[start : start + 10])
    )
    return bool(mark and mark[0] in ("”", "\n“"))


def _without_quotations(text: str, quotations: list[str]) -> str:
    kept, depth, start = [], 0, 0

    def close(end: int) -> None:
        kept.append(f" “{len(quotations)}” ")
        quotations.append(text[start:end].replace("\n“", "\n"))

    for mark in _MARK.finditer(text):
        if mark[0] == "“" and not depth:
            kept.append(text[start : mark.start()])
            # A quotation that opens a line keeps the line break, which marks it as a block.
            is_block = text[mark.start() - 1 : mark.start()] == "\n"
            depth, start = 1, mark.start() - 1 if is_block else mark.end()
        elif mark[0] == "“":
            depth += text[mark.start() - 1] != "\n"
        elif mark[0] == "”" and depth:
            depth -= 1
            if not depth:
                close(mark.start())
                start = mark.end()
    if depth:
        close(len(text))
    else:
        kept.append(text[start:])
    return re.sub(r" (?=[,;.:)])", "", single_spaced("".join(kept)))


def without_asides(text: str) -> str:
    kept, depth, start = [], 0, 0
    for mark in re.finditer(r"[()]", text):
        if mark[0] == "(":
            if not depth:
                kept.append(text[start : mark.start()])
                start = mark.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                kept.append(_reduced(text[start : mark.end()]))
                start = mark.end()
    text = re.sub(r",? and as if [^,]*,", ",", "".join(kept) + text[start:])
    for aside in (_RELATING, _ALSO_KNOWN, _AND_ITS_AMENDMENTS):
        text = aside.sub("", text)
    text = _DOTTED_LABEL.sub(r"\1(\2)", text)
    text = _COMMA_ASIDE.sub(lambda aside: "†" if _RENEWED.search(aside[0]) else "", text)
    return re.sub(r",? (?=†)| (?=[,;.:—])", "", single_spaced(text))


def _reduced(parenthetical: str) -> str:
    if _LABEL.fullmatch(parenthetical) and (series_of(parenthetical) or "-" in parenthetical):
        return parenthetical
    if _CITES.search(parenthetical) and not parenthetical.startswith(("(as ", "(relating")):
        return f" ⟨{parenthetical[1:-1].replace(' as ', ' ').replace(';', '|')}⟩"
    if re.match(r"\((?:other than|except)", parenthetical):  # It limits the edit: never drop it.
        return parenthetical
    if re.match(r"\((?:each|both|in each|in both|the \w+ (?:place|time))", parenthetical):
        return f" {parenthetical[1:-1]} "
    return "†" if _RENEWED.search(parenthetical) else ""
