"""What a bill says of when each of its amendments takes effect."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.bills import BillSection
from lawgit.model.sections import Level, provision_paths
from lawgit.model.textform import LABEL
from lawgit.text.amendatory.cursor import Cursor
from lawgit.text.amendatory.references import references
from lawgit.text.editing.instructions import THIS_BILL

_TAKES_EFFECT = r"takes? effect|becomes? effective|be effective|(?:is|are) effective"
_RULE = re.compile(
    r"(?:amendments?|repeals?) made by (?P<reach>[^.]{1,120}?)(?<! not),? "
    rf"(?:shall |will )?(?:{_TAKES_EFFECT}|apply)"
    rf"|(?:^|, |provisions of )(?P<unit>[Tt]his \w+) (?:shall |will )?(?:{_TAKES_EFFECT})"
)
_DEPTHS = {"section": 0, "subsection": 1, "paragraph": 2, "subparagraph": 3}
_OWN_UNIT = re.compile(
    r"[Tt]his (?:is )?((?:sub)?(?:section|paragraph|title|part|chapter)|division|Act|joint)"
)


class Rule(NamedTuple):
    """It reaches the provisions under `levels`, or, with a `section`, those under `path`."""

    levels: tuple[Level, ...]
    section: str
    path: str
    text: str

    def reaches(self, section: BillSection, path: str) -> bool:
        if self.section:
            return self.section == section.path and path.startswith(self.path)
        return section.levels[: len(self.levels)] == self.levels


def reach_of(unit: str, section: BillSection) -> tuple[Level, ...]:
    """The levels that "this title" or "this Act" covers. In an omnibus, an Act is a division."""
    kinds = [level.label.split()[0].lower() for level in section.levels]
    kind = "division" if unit == "act" else unit
    return section.levels[: kinds.index(kind) + 1] if kind in kinds else ()


def effective_rules(section: BillSection) -> list[Rule]:
    rules: list[Rule] = []
    provisions = section.section.provisions
    for provision, path in zip(provisions, provision_paths(provisions), strict=True):
        match = re.search("effect|apply", provision.text) and _RULE.search(provision.text)
        if match and not provision.line.startswith("“"):
            text = f"{section.path}{path}: {provision.text}"
            reach = match["reach"] or match["unit"]
            rules += (Rule(*place, text) for place in _reached(reach, section, path))
    return rules


def _reached(
    words: str, section: BillSection, path: str
) -> Iterator[tuple[tuple[Level, ...], str, str]]:
    """The places in the bill that words such as "subsections (a) and (c)" name from `path`."""
    own = re.findall(LABEL, path)
    words = re.sub(r"\((?:other than|except)[^()]*(?:\(\w+\)[^()]*)*\)", "", words)
    if unit := _OWN_UNIT.match(words):
        if (depth := _DEPTHS.get(unit[1])) is not None:
            yield (), section.path, "".join(own[:depth])
        else:
            yield reach_of(unit[1].lower(), section), "", ""
        return
    prefix = section.path.rpartition("/")[0]
    for target in references(Cursor(words, ())):
        labels = "".join(step.value for step in target.steps)
        if target.names_law and target.act != THIS_BILL and not re.search(r"of this \w+$", words):
            return
        if target.section:
            yield (), "/".join(filter(None, (prefix, target.section))), labels
        elif labels:
            # "Subsection (a)" is named from the top, "paragraph (1)" from this subsection.
            is_subsection = labels[1].islower() and not words.startswith("clause")
            above = [] if is_subsection else own[: 1 if labels[1].isdigit() else -1]
            yield (), section.path, "".join(above) + labels


def effective_clause(rules: list[Rule], section: BillSection, path: str) -> str:
    """The narrowest rule that reaches a provision."""
    found = [rule for rule in rules if rule.reaches(section, path)]
    narrowest = max(found, key=lambda r: (r.section, len(r.path), len(r.levels)), default=None)
    return narrowest.text if narrowest else ""
