"""A draft in Word as it would be printed: with its automatic numbers, and no struck text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from lawgit.errors import InputError
from lawgit.model.labels import NUMERALS
from lawgit.readers.markup import Element
from lawgit.readers.office import word_body_text, word_part

MAX_STYLE_CHAIN = 20
LEVELS = 9
_GONE = "del", "moveFrom"
_JOINED = "joined"  # The tag given to a paragraph that ends no line.


class _Level(NamedTuple):
    """One level of a list. `pattern` is like "(%2)", and `style` numbers its paragraphs."""

    start: int
    format: str
    pattern: str
    style: str


def read_word(data: bytes) -> tuple[str, list[str]]:
    """The text, a paragraph a line, and warnings."""
    body = word_part(data, "document")
    styles = {_value(s, ".", "styleId"): s for s in word_part(data, "styles").iter("{*}style")}
    warnings = []
    if next(body.iter("{*}ins", "{*}del", "{*}moveTo"), None) is not None:
        warnings.append("its tracked changes are read as accepted")
    if any(_is_set(run, "strike", "dstrike") for run in body.iter("{*}r")):
        warnings.append("struck-through text is left out")
    for run in body.iter("{*}r"):
        if _is_set(run, "strike", "dstrike", "vanish"):
            for text in run.iterfind("{*}t"):
                text.text = ""
    _spell_out_numbers(body, _Lists(word_part(data, "numbering"), styles))
    for row in body.iter("{*}tr"):
        _join_cells(row)
    return word_body_text(body), warnings


def _spell_out_numbers(body: Element, lists: "_Lists") -> None:
    """A paragraph whose mark was deleted runs on into the next, and takes that one's number."""
    joined = []
    for paragraph in list(body.iter("{*}p")):
        if any(paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{gone}") is not None for gone in _GONE):
            paragraph.tag = _JOINED
            joined.append(paragraph)
            continue
        if label := lists.label(paragraph):
            _prepend([*joined, paragraph][0], f"{label} ")
        joined = []


def _value(element: Element, path: str, name: str = "val") -> str:
    """An attribute of the element at a path. Word has two namespaces, so both are ignored."""
    found = element.find(re.sub(r"(\w+)", r"{*}\1", path))
    values = () if found is None else found.items()
    return next((str(value) for key, value in values if key.rpartition("}")[2] == name), "")


def _is_set(run: Element, *properties: str) -> bool:
    found = (run.find(f"{{*}}rPr/{{*}}{name}") for name in properties)
    return any(e is not None and _value(e, ".") not in ("0", "false", "off") for e in found)


def _prepend(element: Element, words: str) -> None:
    text = element.makeelement("t")
    text.text = words
    element.insert(0, text)


def _join_cells(row: Element) -> None:
    """A row of several cells is one line. A lone cell only positions its paragraphs."""
    cells = row.findall("{*}tc")
    if len(cells) > 1:
        for above, paragraph in pairwise(list(row.iter("{*}p"))):
            above.tag = _JOINED
            _prepend(paragraph, " ")
        for cell in cells[1:]:
            _prepend(cell, " |")


class _Lists:
    """Counts a document's numbered paragraphs, which must be given in order."""

    def __init__(self, numbering: Element, styles: dict[str, Element]) -> None:
        self._styles = styles
        self._lists = {_value(e, ".", "numId"): e for e in numbering.iterfind("{*}num")}
        self._schemes = {
            _value(e, ".", "abstractNumId"): e for e in numbering.iterfind("{*}abstractNum")
        }
        self._counts: dict[str, dict[int, int]] = {}  # Lists of one scheme count together.
        self._restarted: set[tuple[str, int]] = set()

    def label(self, paragraph: Element) -> str:
        holders = list(self._with_styles(paragraph))
        name = next(filter(None, (_value(h, "pPr/numPr/numId") for h in holders)), "0")
        if name == "0":
            return ""
        scheme, levels, restarts = self._definition(name)
        names = {_value(holder, ".", "styleId") for holder in holders[1:]}
        stated = next(filter(None, (_value(h, "pPr/numPr/ilvl") for h in holders)), "")
        by_style = next((depth for depth, level in levels.items() if level.style in names), 0)
        depth = _number(stated, by_style)
        if depth not in levels:
            raise _unreadable("is not defined in the file")
        counts = self._counts.setdefault(scheme, {})
        if depth in restarts and (name, depth) not in self._restarted:
            self._restarted.add((name, depth))
            counts[depth] = restarts[depth]
        else:
            counts[depth] = counts.get(depth, levels[depth].start - 1) + 1
        for deeper in range(depth + 1, LEVELS):
            counts.pop(deeper, None)

        def numeral(place: re.Match[str]) -> str:
            level = levels.get(int(place[1]) - 1, levels[depth])
            return _numeral(counts.get(int(place[1]) - 1, level.start), level.format)

        if levels[depth].format == "bullet":
            return "•"
        return re.sub(r"%(\d)", numeral, levels[depth].pattern)

    def _with_styles(self, paragraph: Element) -> Iterator[Element]:
        yield paragraph
        name = _value(paragraph, "pPr/pStyle")
        for _ in range(MAX_STYLE_CHAIN):
            if (style := self._styles.get(name)) is None:
                return
            yield style
            name = _value(style, "basedOn")

    def _definition(self, name: str) -> tuple[str, dict[int, _Level], dict[int, int]]:
        """A list's scheme, its levels, and the numbers at which it restarts some of them."""
        own = self._lists.get(name)
        key = "" if own is None else _value(own, "abstractNumId")
        if own is None or key not in self._schemes:
            raise _unreadable("is not defined in the file")
        if link := _value(self._schemes[key], "numStyleLink"):
            key = next((k for k, s in self._schemes.items() if _value(s, "styleLink") == link), key)
        levels = {
            _number(_value(level, ".", "ilvl"), 0): _Level(
                start=_number(_value(level, "start"), 0),
                format=_value(level, "numFmt") or "decimal",
                pattern=_value(level, "lvlText"),
                style=_value(level, "pStyle"),
            )
            for level in (*self._schemes[key].iter("{*}lvl"), *own.iter("{*}lvl"))
        }
        restarts = {
            _number(_value(override, ".", "ilvl"), 0): _number(start, 1)
            for override in own.iterfind("{*}lvlOverride")
            if (start := _value(override, "startOverride"))
        }
        return key, levels, restarts


def _number(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,5}", text) else default


def _numeral(count: int, style: str) -> str:
    if style in ("decimal", "decimalZero", "none"):
        return {"decimal": f"{count}", "decimalZero": f"{count:02}", "none": ""}[style]
    if style in ("lowerLetter", "upperLetter"):
        numeral = ascii_lowercase[(count - 1) % 26] * ((count + 25) // 26)
    elif style in ("lowerRoman", "upperRoman") and 0 < count <= len(NUMERALS):
        numeral = NUMERALS[count - 1]
    else:
        raise _unreadable("is in a style that no bill uses")
    return numeral.upper() if style.startswith("upper") else numeral


def _unreadable(why: str) -> InputError:
    return InputError(
        f"the automatic numbering of a paragraph {why}. Save it as PDF or plain text, "
        "which spell the numbers out."
    )
