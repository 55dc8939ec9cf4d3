"""What "such section", "such title" and "such Act" refer back to."""

import re
from collections.abc import Iterable

from lawgit.model.labels import is_above
from lawgit.model.textform import LABEL
from lawgit.text.amendatory.references import SUCH
from lawgit.text.editing.instructions import THIS_BILL, Edit, Target


class Antecedents:
    def __init__(self) -> None:
        self._named: list[Target] = []  # Latest last.

    def note(self, targets: Iterable[Target]) -> None:
        self._named += targets

    def only_title(self) -> str:
        """The title of the Code that all so far have been in, if there is one."""
        laws = {(target.title, target.act) for target in self._named}
        return laws.pop()[0] if len(laws) == 1 else ""

    def resolve(self, such: Target) -> Target | None:
        bare = such._replace(act="")
        if such.act == f"{SUCH}provision":
            return self._provision(bare)
        antecedent = self._find(such.act.removeprefix(SUCH))
        return bare.within(antecedent) if antecedent else None

    def _provision(self, such: Target) -> Target | None:
        """“Such subsection (g)”: as it was last named, or else as a part of “such section”."""
        section = self._find("section")
        for named in reversed(self._named):
            labels = [step.value for step in named.steps]
            if section and named.section == section.section and such.steps[0].value in labels:
                kept = named.steps[: labels.index(such.steps[0].value) + 1]
                return named._replace(steps=kept + such.steps[1:])
        return such.within(section) if section else None

    def _find(self, unit: str) -> Target | None:
        for named in reversed(self._named):
            law = Target(named.title, named.act, citation=named.citation._replace(is_start=True))
            kinds = [level.split()[0] for level in named.levels]
            labels = [i for i, step in enumerate(named.steps) if step.kind == "provision"]
            if named.act.startswith(SUCH) or not named.names_law:
                continue
            if unit in kinds and (named.act or unit != "title"):
                return law._replace(levels=named.levels[: kinds.index(unit) + 1])
            if unit in ("law", "table") or (named.title and unit in ("title", "code")):
                return law
            if unit == "act" and named.act not in ("", THIS_BILL):
                return law
            if unit == "section" and named.section and not named.is_contents:
                steps = tuple(s._replace(is_implied=True) for s in named.steps[: named.attached])
                return named._replace(steps=steps)
            if unit == "sentence" and named.steps:
                return named
            if re.search("subsection|paragraph|clause|item", unit) and labels:
                return named._replace(
                    steps=named.steps[: 1 if unit == "subsection" else labels[-1] + 1]
                )
        return None


def settled(edit: Edit) -> Edit:
    """After "section 5(a)", "such section" is 5(a) where a lower provision follows, else 5."""
    targets = []
    for target in edit.targets:
        implied = [step for step in target.steps if step.is_implied]
        stated = target.steps[len(implied) :]
        labels = [step.value for step in stated[:1] if step.value.startswith("(")]
        if edit.action in ("add", "restate") and not stated:
            labels = re.findall(rf"^\s*({LABEL})", edit.matter) or [""]
        while implied and not (labels and is_above(implied[-1].value, labels[0], len(implied))):
            implied.pop()
        targets.append(target._replace(steps=(*implied, *stated)))
    return edit._replace(targets=tuple(targets))
