"""The provisions of its own section that some words name: "this paragraph", "clause (ii)"."""

import re
from collections.abc import Iterator

from lawgit.model.credits import named_paths
from lawgit.model.labels import series_of
from lawgit.model.textform import LABEL

_SERIES = {
    "subsection": "a", "paragraph": "1", "subparagraph": "A", "clause": "i", "subclause": "I",
    "item": "aa", "subitem": "AA",
}  # fmt: skip
_KINDS = "|".join(_SERIES)
_LIST = rf"(?:{LABEL})+(?:(?:,? (?:and|or|through|to) |, )(?:{LABEL})+)*"
_NAMED = re.compile(
    rf"\b(?P<kind>{_KINDS})s? (?P<list>{_LIST})(?P<within>(?: of (?:{_KINDS}) (?:{LABEL})+)*)"
    r"(?P<elsewhere> of (?:section|§|such|that|the))?"
    rf"|(?<!of )\bthis (?P<own>{_KINDS}|section)\b(?! \()"
    r"|\b(?:preceding|previous|foregoing|(?<!of )this) "
    r"(?P<near>sentence|definition|paragraph|clause)"
)
_CHAIN = re.compile(rf"(?:{LABEL})+")
# "Such paragraph (2)", "section 5 (other than subsection (b))", "paragraph (2) thereof".
_FOREIGN_BEFORE = re.compile(r"(?:\b(?:such|that|said) |“|[\d)] \((?:[^()]|\(\w+\))*)$")
_FOREIGN_AFTER = re.compile(rf",? (?:(?:and|or) {LABEL} )?(?:there(?:of|in)|of (?!this\b))")


def own_paths(words: str, at: str, is_regulation: bool) -> list[str]:
    """As read in the provision `at`. The empty path is the whole section."""
    labels, paths = re.findall(LABEL, at), []
    for found in _NAMED.finditer(words):
        if kind := found["own"]:
            depth = 0 if kind == "section" else 1 if is_regulation else _depth(labels, kind) + 1
            paths.append("".join(labels[:depth]))
        elif found["near"]:
            paths.append("".join(labels[:-1]) if found["near"] in _SERIES else at)
        elif not found["elsewhere"]:
            stem = _stem(found, labels, is_regulation)
            paths += [stem + path for path in named_paths(found["list"])]
    return paths


def placed_paths(words: str, at: str, is_regulation: bool) -> Iterator[tuple[int, int, str]]:
    """Those that are named by their labels, each with its span. None that may be another's."""
    for found in _NAMED.finditer(words):
        before = words[max(found.start() - 200, 0) : found.start()]
        if not found["list"] or found["elsewhere"] or _FOREIGN_BEFORE.search(before):
            continue
        if _FOREIGN_AFTER.match(words, found.end()):
            continue
        stem = _stem(found, re.findall(LABEL, at), is_regulation)
        chains = list(_CHAIN.finditer(words, *found.span("list")))
        for chain in chains:
            path = named_paths(words[found.start("list") : chain.end()])[-1]
            yield chain.start() if chains[1:] else found.start(), chain.end(), stem + path


def _stem(found: re.Match[str], labels: list[str], is_regulation: bool) -> str:
    """The path of what encloses the provisions of a list."""
    outer = re.findall(rf"({_KINDS}) ((?:{LABEL})+)", found["within"])[::-1]
    kind = _kind_of(*(outer[0] if outer else found.group("kind", "list")))
    # A regulation gives a paragraph's whole path.
    stem = "" if is_regulation else "".join(labels[: _depth(labels, kind)])
    return stem + "".join(path for _, path in outer)


def _kind_of(kind: str, path: str) -> str:
    """Old Acts call (e) a paragraph."""
    series = series_of(path[: path.index(")") + 1])
    return next((each for each in (kind, *_SERIES) if _SERIES[each] in series), kind)


def _depth(labels: list[str], kind: str) -> int:
    """How many of a path's labels stand above a provision of this kind."""
    if kind == "subsection":
        return 0
    order = list(_SERIES.values())
    rank, last = order.index(_SERIES[kind]), -1
    for depth, label in enumerate(labels):
        ranks = sorted(map(order.index, series_of(label)))
        last = next((each for each in ranks if each > last), last + 1)
        if last >= rank:
            return depth
    return len(labels)
