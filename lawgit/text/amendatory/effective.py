"""What a bill says of when its amendments take effect. It is quoted, never interpreted."""

import re
from typing import NamedTuple

from lawgit.model.bills import BillSection
from lawgit.model.sections import Level, provision_paths
from lawgit.model.textform import LABEL

_RULE = re.compile(
    r"(?:amendments?|repeals?) made by (?P<reach>[^.]{1,120}?),? "
    r"(?:shall |will )?(?:takes? effect|becomes? effective|be effective|(?:is|are) effective|apply)"
)
_DEPTHS = {"section": 0, "subsection": 1, "paragraph": 2, "subparagraph": 3}
_OWN_UNIT = re.compile(r"this (\w+)")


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
    rules = []
    provisions = section.section.provisions
    for provision, path in zip(provisions, provision_paths(provisions), strict=True):
        match = "made by" in provision.text and _RULE.search(provision.text)
        if not match or provision.line.startswith("“") or re.search(r"\bsections? \d", match[1]):
            continue
        text = f"{section.path}{path}: {provision.text}"
        own = re.findall(LABEL, path)
        unit = _OWN_UNIT.match(match[1])
        if not unit:
            # "Subsection (a)" is named from the top, "paragraph (1)" from this subsection.
            for word, labels in re.findall(rf"(?:(\w+) )?((?:{LABEL})+)", match[1]):
                is_subsection = labels[1].islower() and not word.startswith("clause")
                above = [] if is_subsection else own[: 1 if labels[1].isdigit() else -1]
                rules.append(Rule((), section.path, "".join(above) + labels, text))
        elif (depth := _DEPTHS.get(unit[1])) is not None:
            rules.append(Rule((), section.path, "".join(own[:depth]), text))
        else:
            rules.append(Rule(reach_of(unit[1].lower(), section), "", "", text))
    return rules


def effective_clause(rules: list[Rule], section: BillSection, path: str) -> str:
    """The narrowest rule that reaches a provision."""
    found = [rule for rule in rules if rule.reaches(section, path)]
    narrowest = max(found, key=lambda r: (r.section, len(r.path), len(r.levels)), default=None)
    return narrowest.text if narrowest else ""
