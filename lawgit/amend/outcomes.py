"""Carrying out a bill's instructions in order, and saying what came of each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from lawgit.amend.deeming import deemed
from lawgit.amend.execution import Execution, Setting
from lawgit.amend.overtaking import overtakers, repealer
from lawgit.amend.proofreading import Forecast, findings
from lawgit.amend.sources import Source
from lawgit.amend.working_code import WorkingCode
from lawgit.model.codes import USC
from lawgit.model.dates import congress_in, congress_start
from lawgit.model.enactments import Enactment
from lawgit.model.laws import oldest_first
from lawgit.rows import listed
from lawgit.text.amendatory.timing import effective_date
from lawgit.text.editing.instructions import Edit, Failed, Instruction, Outside, Reason, Target
from lawgit.text.editing.working_section import WorkingSection
from lawgit.text.notes.reading import pending_laws

APPLIED, FAILED, OUTSIDE, HELD = "applied", "failed", "outside", "held"
STALE_CONGRESSES = 2  # A bill is often brought in again as it was, some Congresses later.
_CAN_BE_OVERTAKEN = (Reason.TEXT_NOT_FOUND, Reason.NO_PROVISION, Reason.AMBIGUOUS)


@dataclass(frozen=True)
class Outcome:
    """One instruction and what came of it. `sections` are those that it reached.

    `effective` is what the bill says of when it takes effect, and `effective_date` the day that
    this comes to. `overtaken_by` is the law that changed what a failed instruction looks for.
    """

    source: str
    target: str
    action: str
    status: str
    reason: str
    sections: tuple[str, ...]
    effective: str | None
    observed: str | None
    instruction: str
    warnings: tuple[str, ...] = ()
    overtaken_by: str | None = None
    effective_date: str | None = None


class Run:
    """One bill's instructions. Their rows are added to `rows`, whose indexes are their marks."""

    def __init__(self, setting: Setting, rows: list[Outcome], in_force: str | None) -> None:
        self._setting, self._rows, self._in_force = setting, rows, in_force
        self._code, self._source, self._first = setting.code, setting.source, len(rows)
        self._tried: dict[WorkingSection, dict[int, list[Edit]]] = defaultdict(dict)
        self._failed: dict[WorkingSection, set[int]] = defaultdict(set)
        self._amended: dict[WorkingSection, None] = {}
        congress = self._source.congress or congress_in(int(self._code.edition.date[:4]))
        self._since = congress_start(congress - STALE_CONGRESSES)
        self.overtakers: list[Enactment] = []

    def carry_out(self, instructions: list[Instruction]) -> None:
        for instruction in instructions:
            self._execute(instruction)
        for section in self._amended:
            self._proofread(section)
        for section, marks in self._failed.items():
            tried = self._tried[section]
            for mark, law in overtakers(self._code, section, tried, marks, self._since):
                self._overtaken(mark, law)

    def _execute(self, instruction: Instruction) -> None:
        code, mark = self._code, len(self._rows)
        execution = Execution(self._setting, instruction.edit, mark)
        held_back = self._why_held(instruction, execution.warnings)
        failure = None
        try:
            if instruction.edit.action == "deem":
                raise Outside(deemed(code, instruction.edit))
            execution.run(is_held=bool(held_back))
            status, reason = (HELD, held_back) if held_back else (APPLIED, execution.remark)
        except Failed as error:
            status, reason, failure = FAILED, str(error), error.reason
        except Outside as outside:
            status, reason = OUTSIDE, str(outside)
        if status == APPLIED:
            execution.warnings += self._delay(instruction)
        self._rows.append(self._row(instruction, execution, status, reason))
        for section in execution.sections if status == APPLIED else ():
            section.marks.append(mark)
            self._amended[section] = None
            _credit(section, self._source, instruction)
        for section, forms in execution.tried.items():
            self._tried[section][mark] = forms
            if failure in _CAN_BE_OVERTAKEN and section.title in code.titles:
                self._failed[section].add(mark)
        first = execution.targets[0]
        if failure == Reason.NO_SECTION and first.title in code.titles and first.section:
            stubs = code.titles[first.title].numbered(first.section)
            self._overtaken(mark, repealer(stubs, self._since))

    def _row(
        self, instruction: Instruction, execution: Execution, status: str, reason: str
    ) -> Outcome:
        code, source, targets = self._code, self._source, execution.targets
        named = [
            _cited(code, Target(t.title, section=t.section))
            for t in targets
            if t.title and t.section
        ]
        reached = [code.name(section) for section in execution.sections] or named
        return Outcome(
            source=f"{source.name}/{instruction.section}{instruction.provision}",
            target="; ".join(_cited(code, t) for t in targets) or instruction.edit.anchor.words,
            action=instruction.edit.action,
            status=status,
            reason=reason,
            sections=tuple(dict.fromkeys(reached)) if status != OUTSIDE else (),
            effective=instruction.effective or None,
            observed=code.observed(targets[0].title),
            instruction=instruction.text,
            warnings=tuple(dict.fromkeys(execution.warnings)),
            effective_date=effective_date(instruction.effective, source.enacted),
        )

    def _why_held(self, instruction: Instruction, warnings: list[str]) -> str:
        """Empty for one that is in force. A bill is taken as enacted on the day of its text."""
        if not self._in_force:
            return ""
        enacted = self._source.date or self._in_force
        day = effective_date(instruction.effective, enacted) if instruction.effective else enacted
        if day is None:
            warnings.append("the bill's words do not fix the day on which it takes effect")
        day = max(day or enacted, enacted)
        return f"not in force until {day}" if day > self._in_force else ""

    def _delay(self, instruction: Instruction) -> Iterator[str]:
        """The Code prints at once what only applies from a later day, but not what takes effect."""
        enacted, words = self._source.enacted, instruction.effective
        day = effective_date(words, enacted) if enacted and not self._in_force else None
        if day and enacted and day > enacted and re.match(r"(?i)(?:(?! apply).)*effect", words):
            yield Forecast(f"it takes effect on {day}, and until then the Code keeps the old text")

    def _proofread(self, section: WorkingSection) -> None:
        code = self._code
        is_codified = section.title in code.titles
        is_restyled = is_codified and not USC.is_enacted(section.title, code.edition.date)
        for marks, text in (*findings(section, is_restyled), *_doubts(code, section)):
            for mark in marks:
                if mark >= self._first and text not in (row := self._rows[mark]).warnings:
                    self._rows[mark] = replace(row, warnings=(*row.warnings, text))

    def _overtaken(self, mark: int, law: Enactment | None) -> None:
        if law and law.day:
            row = self._rows[mark]
            reason = f"{row.reason}; overtaken by {law.law}: it applies as of {day_before(law.day)}"
            self._rows[mark] = replace(row, reason=reason, overtaken_by=str(law.law))
            self.overtakers.append(law)


def day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(days=1)).isoformat()


def _cited(code: WorkingCode, target: Target) -> str:
    if not (law := code.laws.get(target.title)):
        return str(target)
    place = law.cite(target.section) if target.section else ", ".join([law.title, *target.levels])
    return place + "".join(map(str, target.steps))


def _doubts(code: WorkingCode, section: WorkingSection) -> Iterator[tuple[list[int], str]]:
    """What is uncertain in the text that was amended."""
    law = code.laws.get(section.title)
    if law and not law.host:
        yield section.marks, "this is the law as enacted, without any amendment made to it since"
        if section.old and re.search(r"\b(?:is|are) (?:amended|repealed)\b", section.old.text):
            yield section.marks, "that section amends other law, where the change is not carried"
    if law:
        return
    title = code.titles[section.title]
    if section in title.doubtful:
        yield section.marks, f"its text at {code.moment} could be rebuilt only in part"
    if (entry := title.entries.get(section)) and (laws := pending_laws(code.repo.notes(entry))):
        named = listed(oldest_first(laws))
        yield (
            section.marks[-1:],
            f"the text amended lacks a change by {named} that is still to come",
        )


def _credit(section: WorkingSection, source: Source, instruction: Instruction) -> None:
    """Name the bill in the source credit, which is where `diff` looks for laws."""
    law = source.law if source.is_enacted and source.law else source.name
    entry = f"Pub. L. {law[2:]}" if law.startswith("PL") else law
    if (number := instruction.section.rpartition("/")[2])[0].isdigit():
        entry += f", § {number.partition('~')[0]}"
    if section.is_repealed:
        section.lines[0].text, section.credit = f"Repealed. {entry}", ""
    elif not section.credit:
        section.credit = f"({'' if section.old else 'Added '}{entry}.)"
    elif not section.credit.endswith(f"{entry}.)"):
        section.credit = f"{section.credit.removesuffix(')').rstrip('. ')}; {entry}.)"
