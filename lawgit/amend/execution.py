"""Carrying out one instruction: finding its sections, and adding, repealing or renumbering them."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from lawgit.amend.acts import PROVISIONAL, Acts, own_number
from lawgit.amend.working_code import WorkingCode, WorkingTitle
from lawgit.model.sections import Level, Outline, Section
from lawgit.text.editing.codification import codified
from lawgit.text.editing.instructions import Edit, Failed, Outside, Reason, Target
from lawgit.text.editing.matter import quoted_outline, unquoted
from lawgit.text.editing.provision_edits import edit_section, transfer
from lawgit.text.editing.working_section import Extent, WorkingSection
from lawgit.text.structure import LEVEL_HEAD

REWORDED = "the codifiers may reword its references and dates"
_REWORDABLE = re.compile(r"\b(?:sections? \d\w*|Act|(?:sub)?title|part|enactment)\b")


class Execution:
    """`targets` and `sections` say what the instruction reached, even if it then failed."""

    def __init__(
        self, code: WorkingCode, acts: Acts, edit: Edit, mark: int, verbatim: bool = False
    ) -> None:
        self._code, self._acts, self._mark, self._verbatim = code, acts, mark, verbatim
        self._edit = edit._replace(matter=unquoted(edit.matter))
        self.targets = list(edit.targets)
        self.sections: list[WorkingSection] = []
        self.remark = ""

    def run(self) -> None:
        edit = self._edit
        try:
            self.targets = [self._acts.resolve(target) for target in edit.targets]
            if edit.destination.is_contents:
                raise Outside("a table of contents")
        except Failed:
            if edit.action != "unparsed":
                raise
        first = self.targets[0]
        if first.title:
            self._code.title(first.title)
        if edit.action == "unparsed":
            if first.title and first.section:
                self.sections = self._code.title(first.title).live(first.section)
            raise Failed(Reason.NOT_UNDERSTOOD)
        if any(target.section or target.levels for target in edit.anchor.excepting):
            raise Failed(Reason.NOT_SUPPORTED, "an exception for whole sections")
        if not first.section:
            self._edit_level(first)
        elif first.steps or edit.anchor.words:
            self._edit_inside()
        else:
            self._edit_sections(self._code.title(first.title))

    def _sections_named(self, target: Target) -> list[WorkingSection]:
        title = self._code.title(target.title)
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
        *tries, last = (
            form._replace(targets=tuple(targets)) for form in self._forms(section.title)
        )
        for edit in tries:
            try:
                return edit_section(section, edit, self._mark)
            except Failed as failure:
                if failure.reason != Reason.TEXT_NOT_FOUND:
                    raise
        return edit_section(section, last, self._mark)

    def _forms(self, title: str) -> list[Edit]:
        """The edit in the Code's words, and then in the Act's own."""
        if self._is_direct:
            return [self._edit]
        self.remark = REWORDED if _REWORDABLE.search(self._edit.matter) else ""
        forms = codified(self._edit, title, partial(self._acts.code_number, self._edit.targets[0]))
        return [f._replace(matter=self._edit.matter) for f in forms] if self._verbatim else forms

    def _transfer_provisions(self) -> None:
        place = self._acts.resolve(self._edit.destination)
        if not place.section or len({target.section for target in self.targets}) > 1:
            raise Failed(
                Reason.NOT_SUPPORTED, "a transfer that is not from one section to one section"
            )
        source, home = self._sections_named(self.targets[0])[0], self._sections_named(place)[0]
        self.sections = list(dict.fromkeys((source, home)))
        edit = self._edit._replace(targets=tuple(self.targets), destination=place)
        transfer(source, home, edit, self._mark)

    def _edit_sections(self, title: WorkingTitle) -> None:
        edit = self._forms(title.title)[0]
        new = quoted_outline(edit.matter)
        if edit.action in ("insert", "add") and new:
            number = self.targets[0].section
            if not title.numbered(number) and not self._is_direct:
                title.section(number)
            held = bool(title.numbered(number))
            self._add(title, new, title.place_of(number) + (held and edit.side != "before"), number)
            return
        self.sections = sections = [
            s for target in self.targets for s in self._sections_named(target)
        ]
        if edit.action in ("strike", "repeal") and not edit.through:
            self._repeal(sections)
        elif edit.action == "redesignate" and not edit.new_names[0].startswith("("):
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
        """Whether the bill uses the Code's own numbers, not an Act's."""
        return bool(self._edit.targets[0].title)

    def _repeal(self, sections: list[WorkingSection]) -> None:
        for section in sections:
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
        for section, name in zip(sections, names, strict=True):
            self._acts.record(self._edit.targets[0], name, title.title, section.number)

    def _transfer(self, title: WorkingTitle, sections: list[WorkingSection]) -> None:
        place = self._acts.resolve(self._edit.destination)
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
            new = [self._provisional(item, title, beside) for item in new]
        if taken := [s.number for s in new if isinstance(s, Section) and title.live(s.number)]:
            self.remark = f"another section already has the number {taken[0]}"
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
        self._acts.record(self._edit.targets[0], item.number, title.title, number)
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
        sections = self._sections_in(target)
        if edit.anchor.each and not target.steps:
            self._edit_throughout(sections)
        elif edit.anchor.words or target.steps or edit.action in ("transfer", "indent"):
            raise Failed(Reason.NO_TARGET, "the instruction names no section")
        elif new and sections:
            self.sections = list(sections)
            self._restate(
                self._code.title(sections[0].title),
                sections,
                [item for item in new if isinstance(item, Section)],
            )
        elif edit.matter:
            raise Failed(Reason.NOT_UNDERSTOOD, "the new text has no sections")
        else:
            self.sections = sections
            self._repeal(sections)

    def _add_to_level(self, target: Target, new: Outline) -> None:
        numbers = [item.number for item in new if isinstance(item, Section)]
        if not numbers:
            if (
                new
                or LEVEL_HEAD.match(self._edit.matter.strip())
                or not self._is_direct
                and not self._acts.sections_of(target)
            ):
                raise Outside("no section of the Code: a heading, or text in an uncodified Act")
            raise Failed(Reason.NO_TARGET, "the instruction names no section")
        if not self._is_direct:
            last = self._acts.last_section(target, numbers[0])
            title = self._code.title(last.title)
            new = quoted_outline(self._forms(last.title)[0].matter)
            self._add(title, new, title.place_of(last.number) + 1, last.number)
            return
        title = self._code.title(target.title)
        if any(isinstance(item, Level) for item in title.outline):
            span = title.level_range(target.levels)
            at = {"before": span.start, "start": span.start + 1}.get(self._edit.side, span.stop)
        else:
            at = title.place_of(numbers[0])
        self._add(title, new, max(at, 0), "")

    def _sections_in(self, target: Target) -> list[WorkingSection]:
        if self._is_direct:
            title = self._code.title(target.title)
            items = (title.outline[index] for index in title.level_range(target.levels)[1:])
            numbers = dict.fromkeys(item.number for item in items if isinstance(item, Section))
            return [section for number in numbers for section in title.live(number)]
        citation = target.citation
        if target.levels and citation.section and not citation.is_start and not self._edit.matter:
            return [self._code.title(citation.title).section(citation.section)]
        origins = self._acts.sections_of(target)
        if not origins:
            raise Outside("no section of the Code is known to come from that Act")
        if any(not level.startswith(("title", "division")) for level in target.levels):
            raise Failed(Reason.NO_TARGET, "source credits do not show an Act's subtitles or parts")
        return [section for o in origins for section in self._code.title(o.title).live(o.number)]

    def _edit_throughout(self, sections: list[WorkingSection]) -> None:
        for section in sections:
            try:
                self._edit_section(section, self.targets)
            except Failed:
                continue
            self.sections.append(section)
        if not self.sections:
            raise Failed(Reason.TEXT_NOT_FOUND, f"“{self._edit.anchor.words}”")
