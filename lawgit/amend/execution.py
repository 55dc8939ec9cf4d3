"""Carrying out one instruction: finding its sections, and adding, repealing or renumbering them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from lawgit.amend.acts import PROVISIONAL, Acts, own_number
from lawgit.amend.aiming import level_sections, resolved
from lawgit.amend.proofreading import Forecast
from lawgit.amend.sources import Source
from lawgit.amend.usage import LearnedUsage
from lawgit.amend.working_code import WorkingCode
from lawgit.amend.working_title import WorkingTitle
from lawgit.model.codes import SectionId
from lawgit.model.sections import Level, Outline, Section
from lawgit.rows import listed
from lawgit.text.editing.codification import translate
from lawgit.text.editing.forms import Forms
from lawgit.text.editing.instructions import Edit, Failed, Outside, Reason, Target
from lawgit.text.editing.matter import quoted_outline, unquoted
from lawgit.text.editing.provision_edits import edit_in_any_form, transfer, with_old_heading
from lawgit.text.editing.working_section import Extent, WorkingSection
from lawgit.text.structure import LEVEL_HEAD


class Setting(NamedTuple):
    """What an instruction is carried out in. With `verbatim`, its words go in as they are."""

    code: WorkingCode
    acts: Acts
    source: Source
    verbatim: bool


class Execution:
    """`targets` and `sections` say what the instruction reached, even if it then failed.

    `tried` has the forms of the edit that were tried inside each section.
    """

    def __init__(self, setting: Setting, edit: Edit, mark: int) -> None:
        self._code, self._acts, self._source, self._verbatim = setting
        self._edit, self._mark = edit._replace(matter=unquoted(edit.matter)), mark
        self.targets = list(edit.targets)
        self.sections: list[WorkingSection] = []
        self.tried: dict[WorkingSection, list[Edit]] = {}
        self.remark = ""
        self.warnings: list[str] = []

    def run(self, is_held: bool = False) -> None:
        """One that `is_held` back is only aimed."""
        edit = self._edit
        try:
            self.targets = [self._resolved(target) for target in edit.targets]
            if edit.destination.is_contents:
                raise Outside("a table of contents")
        except Failed:
            if edit.action != "unparsed":
                raise
        first = self.targets[0]
        title = self._title(first) if first.title else None
        if is_held:
            return
        if edit.action == "unparsed":
            if title and first.section:
                self.sections = title.live(first.section)
            raise Failed(Reason.NOT_UNDERSTOOD)
        if any(target.section or target.levels for target in edit.anchor.excepting):
            raise Failed(Reason.NOT_SUPPORTED, "an exception for whole sections")
        if not (title and first.section):
            self._edit_level(first)
        elif first.steps or edit.anchor.words or edit.action == "reorder":
            self._edit_inside()
        else:
            self._edit_sections(title)

    def _resolved(self, target: Target) -> Target:
        return resolved(self._code, self._acts, target, self.warnings)

    def _title(self, target: Target) -> WorkingTitle:
        return self._code.title_or_law(target.title)

    def _sections_named(self, target: Target) -> list[WorkingSection]:
        title = self._title(target)
        numbers = title.numbers_in(target.section) if " " in target.section else []
        prefer_old = self._edit.action == "redesignate"
        return [title.section(number, prefer_old) for number in numbers or [target.section]]

    def _edit_inside(self) -> None:
        edit = self._edit
        if edit.action == "transfer":
            self._transfer_provisions()
            return
        groups = [
            tuple(group) for _, group in groupby(self.targets, lambda t: (t.title, t.section))
        ]
        if len(groups) > 1 and (edit.new_names or edit.matter):
            raise Failed(Reason.NOT_SUPPORTED, "one replacement for provisions of several sections")
        for targets in groups:
            for section in self._sections_named(targets[0]):
                self.sections.append(section)
                self._edit_section(section, targets)

    def _edit_section(self, section: WorkingSection, targets: Sequence[Target]) -> None:
        edit = self._edit._replace(targets=tuple(targets))
        self.tried[section] = forms = list(self._forms(edit, section))
        edit_in_any_form(section, forms, self._mark)
        self._codified_matter(section)
        if edit.action == "repeal" and section.title in self._code.titles:
            self.warnings.append(
                Forecast("the codifiers will probably leave a note of the repeal in its place")
            )

    def _forms(self, edit: Edit, section: WorkingSection) -> Iterable[Edit]:
        """The edit in the Code's words, and then in the Act's own."""
        if section.title in self._code.laws:  # The editors' brackets stand among a note's words.
            through = edit.through and edit.through._replace(is_codified=True)
            return [edit._replace(anchor=edit.anchor._replace(is_codified=True), through=through)]
        if self._is_direct:
            return [edit]
        forms = Forms(section.title, self._usage(section), self._verbatim).of(edit)
        return forms if self._verbatim else (with_old_heading(form, section) for form in forms)

    def _usage(self, host: WorkingSection, is_for_new_section: bool = False) -> LearnedUsage:
        return LearnedUsage(self._code, self._acts, host, self._source, is_for_new_section)

    def _codified_matter(self, host: WorkingSection, is_for_new_section: bool = False) -> str:
        """The new matter as it is to go in, with a warning of what the codifiers may yet change."""
        matter = self._edit.matter
        if self._is_direct:
            return matter
        code = translate(matter, host.title, self._usage(host, is_for_new_section))
        if left := dict.fromkeys(code.left + code.changed if self._verbatim else code.left):
            quoted = listed(f"“{words}”" for words in left)
            self.warnings.append(Forecast(f"the codifiers will probably reword {quoted}"))
        return matter if self._verbatim else code.text

    def _transfer_provisions(self) -> None:
        place = self._resolved(self._edit.destination)
        if not place.section or len({target.section for target in self.targets}) > 1:
            raise Failed(
                Reason.NOT_SUPPORTED, "a transfer that is not from one section to one section"
            )
        source, home = self._sections_named(self.targets[0])[0], self._sections_named(place)[0]
        self.sections = list(dict.fromkeys((source, home)))
        edit = self._edit._replace(targets=tuple(self.targets), destination=place)
        transfer(source, home, edit, self._mark)

    def _edit_sections(self, title: WorkingTitle) -> None:
        edit, number = self._edit, self.targets[0].section
        if (new := quoted_outline(edit.matter)) and not self._is_direct:
            host = (title.numbered(number) or self._sections_named(self.targets[0]))[0]
            new = quoted_outline(self._codified_matter(host, is_for_new_section=True))
        if edit.action in ("insert", "add") and new:
            held = bool(title.numbered(number))
            self._add(title, new, title.place_of(number) + (held and edit.side != "before"), number)
            return
        self.sections = sections = [
            s for target in self.targets for s in self._sections_named(target)
        ]
        if edit.action in ("strike", "repeal") and not edit.through:
            self._repeal(sections)
        elif edit.action == "redesignate" and any(name[0] != "(" for name in edit.new_names):
            self._renumber(title, sections)
        elif edit.action == "transfer":
            self._transfer(title, sections)
        elif new:
            self._restate(title, sections, new)
        elif edit.action == "insert" and edit.side != "start":
            raise Failed(Reason.NOT_UNDERSTOOD, "what goes between the sections is no section")
        else:
            self._edit_section(sections[0], self.targets)

    @property
    def _is_direct(self) -> bool:
        """Whether the text that is amended has the bill's own numbers, not the codifiers'."""
        return bool(self._edit.targets[0].title) or self.targets[0].title in self._code.laws

    def _repeal(self, sections: list[WorkingSection]) -> None:
        for section in sections:
            section.strike(Extent(0, len(section.text)), self._mark)
            section.remove(1, len(section.lines), self._mark)
            section.rewrite(0, "Repealed", self._mark)
            section.is_repealed = True

    def _renumber(self, title: WorkingTitle, sections: list[WorkingSection]) -> None:
        names = self._edit.new_names
        if len(sections) != len(names):
            raise Failed(Reason.AMBIGUOUS, "the old numbers and the new do not pair off")
        if self._is_direct:
            title.renumber(sections, names)
            return
        self.remark = "renumbered in its Act; the Code's number is left as it is"
        self.warnings.append(Forecast("the codifiers may move it to another number in the Code"))
        law = self._acts.law_of(self._edit.targets[0])
        for section, name in zip(sections, names, strict=True):
            self._acts.added[law, name] = SectionId(title.title, section.number)

    def _transfer(self, title: WorkingTitle, sections: list[WorkingSection]) -> None:
        place = self._resolved(self._edit.destination)
        if place.title != title.title or place.steps:
            raise Failed(
                Reason.NOT_SUPPORTED, "the transfer of a section to another title or section"
            )
        for section in sections if self._edit.side == "before" else reversed(sections):
            if place.section:
                to = title.place_of(place.section) + (self._edit.side != "before")
            else:
                to = title.level_range(place.levels).stop
            title.move(section, to)

    def _restate(self, title: WorkingTitle, sections: list[WorkingSection], new: Outline) -> None:
        """New sections in place of old: those that keep a number keep their history."""
        own_numbers = [] if self._is_direct else [own_number(section) for section in sections]
        old = dict(
            zip(own_numbers or [section.number for section in sections], sections, strict=False)
        )
        last = sections[0].number
        for item in new:
            section = old.pop(item.number, None) if isinstance(item, Section) else None
            if section and isinstance(item, Section):
                body = "".join(f"\n{provision.line}" for provision in item.provisions)
                heading = item.heading or section.lines[0].text
                section.splice(Extent(0, len(section.text)), heading + body, self._mark)
                last = section.number
            elif added := self._add(title, [item], title.place_of(last) + 1, sections[0].number):
                last = added[0].number
        self._repeal(list(old.values()))

    def _add(self, title: WorkingTitle, new: Outline, at: int, beside: str) -> list[WorkingSection]:
        if not self._is_direct:
            self.remark = "the number is provisional: the codifiers will choose the real one"
            self.warnings += self._acts.twins(self._edit.targets[0], new)
            new = [self._provisional(item, title, beside) for item in new]
        if taken := [s.number for s in new if isinstance(s, Section) and title.live(s.number)]:
            self.remark = f"another section already has the number {taken[0]}"
            self.warnings.append(self.remark)
        added = title.add(new, at)
        for section in added:
            for line in section.lines:
                line.origin, line.marks = None, (self._mark,)
        self.sections = [*self.sections, *added]
        if self._edit.action in ("insert", "add") and added:
            self.targets = [Target(title.title, section=section.number) for section in added]
        return added

    def _provisional(
        self, item: Level | Section, title: WorkingTitle, beside: str
    ) -> Level | Section:
        if isinstance(item, Level):
            return item
        number = beside.partition(PROVISIONAL)[0] + PROVISIONAL + item.number
        law = self._acts.law_of(self._edit.targets[0])
        self._acts.added[law, item.number] = SectionId(title.title, number)
        return item._replace(number=number)

    def _edit_level(self, target: Target) -> None:
        """An instruction aimed at a whole chapter, title or Act."""
        edit = self._edit
        new = quoted_outline(edit.matter)
        if (
            target.steps
            and target.steps[-1].kind in ("heading", "label")
            or edit.action == "redesignate"
        ):
            raise Outside("the heading of a chapter or the like")
        if edit.action in ("insert", "add") and not edit.anchor.words:
            self._add_to_level(target, new)
            return
        sections = [
            section
            for each in self.targets
            for section in level_sections(self._code, self._acts, each, new, self.warnings)
        ]
        if edit.anchor.each and all(step.kind == "text" for step in target.steps):
            self._edit_throughout(sections)
        elif edit.anchor.words or target.steps or edit.action in ("transfer", "indent"):
            raise Failed(Reason.NO_TARGET, "the instruction names no section")
        elif new and sections:
            self.sections = list(sections)
            new = quoted_outline(self._codified_matter(sections[0], is_for_new_section=True))
            title = self._code.title_or_law(sections[0].title)
            self._restate(title, sections, [item for item in new if isinstance(item, Section)])
        elif edit.matter:
            raise Failed(Reason.NOT_UNDERSTOOD, "the new text has no sections")
        else:
            self.sections = sections
            self._repeal(sections)

    def _add_to_level(self, target: Target, new: Outline) -> None:
        numbers = [item.number for item in new if isinstance(item, Section)]
        if not numbers:
            if new or LEVEL_HEAD.match(self._edit.matter.strip()):
                raise Outside("the heading of a chapter or the like")
            raise Failed(Reason.NO_TARGET, "the instruction names no section")
        if not self._is_direct:
            last = self._acts.last_section(target, numbers[0])
            title: WorkingTitle = self._code.title(last.title)
            host = title.numbered(last.number)[0]
            new = quoted_outline(self._codified_matter(host, is_for_new_section=True))
            self._add(title, new, title.place_of(last.number) + 1, last.number)
            return
        title = self._title(target)
        if any(isinstance(item, Level) for item in title.outline):
            span = title.level_range(target.levels)
            at = {"before": span.start, "start": span.start + 1}.get(self._edit.side, span.stop)
        else:
            at = title.place_of(numbers[0])
        self._add(title, new, max(at, 0), "")

    def _edit_throughout(self, sections: list[WorkingSection]) -> None:
        for section in sections:
            try:
                self._edit_section(section, self.targets[:1])
            except Failed:
                del self.tried[section]
                continue
            self.sections.append(section)
        if not self.sections:
            raise Failed(Reason.TEXT_NOT_FOUND, f"“{self._edit.anchor.words}”")
