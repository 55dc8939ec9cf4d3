"""From an Act's own section numbers to the Code's: by the bill's citation, or by source credits."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lawgit.amend.working_code import WorkingCode
from lawgit.errors import LawgitError
from lawgit.model.codes import SectionId
from lawgit.model.credits import cited_laws, read_origin
from lawgit.model.laws import REVISED_STATUTES, LawId, law_id
from lawgit.model.numbering import covers, natural_order
from lawgit.model.sections import Outline, Section
from lawgit.model.textform import LABEL
from lawgit.names.act_names import act_names, name_words
from lawgit.names.acts import match_act
from lawgit.names.origins import Placed, credited
from lawgit.names.targets import Act
from lawgit.text.amendatory.references import SUCH
from lawgit.text.editing.instructions import THIS_BILL, Citation, Failed, Outside, Reason, Target
from lawgit.text.editing.working_section import WorkingSection

PROVISIONAL = "-new-"  # In the number of a section that the codifiers have yet to place.
MAX_MENTIONS = 200  # Sections read in search of one Act's citation.


class Uncodified(Outside):
    """An instruction is aimed at a law, but at none of its sections in the Code."""


def own_number(section: WorkingSection) -> str:
    """A section's number in its Act."""
    return section.number.partition(PROVISIONAL)[2] or read_origin(section.credit).section


def _first_label(part: str) -> str:
    """ "(a)", where the Code's section is only that much of the Act's."""
    label = re.match(LABEL, part)
    return label[0] if label else ""


class Acts:
    def __init__(self, code: WorkingCode) -> None:
        self._code = code
        self._citations: dict[str, dict[Citation, None]] = defaultdict(dict)  # Ordered sets.
        self._names: dict[str, Act | None] = {}
        self._mentions: dict[str, Citation] = {}
        self._credited: dict[LawId, list[Placed]] = {}
        self.added: dict[tuple[LawId | None, str], SectionId] = {}  # By the bills, or renumbered.

    def learn(self, targets: Iterable[Target]) -> None:
        """A citation anywhere in the bills tells which Act a name means."""
        for target in targets:
            if target.act and any(target.citation):
                self._citations[name_words(target.act)][target.citation._replace(labels=())] = None

    def forget(self) -> None:
        """Before another bill, whose slips are its own."""
        self._citations.clear()

    def named(self, name: str) -> Act | None:
        """The Act that the repository knows by this name."""
        if name not in self._names:
            try:
                found = match_act(self._code.repo, name) if " " in name else None
            except LawgitError:  # Several have it.
                found = None
            self._names[name] = found.meaning if found and isinstance(found.meaning, Act) else None
        return self._names[name]

    def law_of(self, target: Target) -> LawId | None:
        if "Revised Statutes" in target.act:
            return REVISED_STATUTES
        citations = [target.citation, *self._citations[name_words(target.act)]]
        named = self.named(target.act)
        for citation in citations:
            if (law := self._cited_law(citation)) is not None:
                return named.law if named and self._is_astray(named, target, citation) else law
        return named.law if named else self._cited_in_the_code(target.act)

    def credited(self, law: LawId | None) -> list[Placed]:
        if law is not None and law not in self._credited:
            code = self._code
            self._credited[law] = credited(code.repo, code.edition, "law = ? AND is_live", str(law))
        return [] if law is None else self._credited[law]

    def sections_of(self, target: Target) -> list[Placed]:
        """The Code's sections from the target's Act, or from its division or title."""
        law, named = self.law_of(target), self.named(target.act)
        rows = self.credited(law)
        if named and named.law == law:
            rows = within(rows, named.levels) or rows
        return within(rows, target.levels)

    def last_section(self, target: Target, before: str) -> Placed:
        """The section of the Act that one with a new number would follow."""
        rows = self.sections_of(target) or self.sections_of(target._replace(levels=()))
        if not rows:
            raise Uncodified("no section of the Code is known to come from that Act")
        lower = [row for row in rows if natural_order(row.section) < natural_order(before)]
        return max(lower or rows, key=lambda row: natural_order(row.section))

    def twins(self, target: Target, new: Outline) -> Iterator[str]:
        """A warning for each new section whose number the Act already has."""
        numbers = {item.number for item in new if isinstance(item, Section)}
        moved = set(self.added.values())
        for row in self.sections_of(target._replace(levels=())):
            if row.section in numbers and row.id not in moved and self._is_live(row):
                yield f"the Act already has a section {row.section}, which is {row.id}"

    def _is_live(self, row: Placed) -> bool:
        return bool(self._code.title(row.title).live(row.number))

    def resolve(self, target: Target) -> Target:
        """The same target with the Code's title and section."""
        citation = target.citation
        if target.is_contents:
            raise Outside("a table of contents")
        if citation.is_note and not (target.title and citation.is_start):
            raise Uncodified("a note that the Code held does not set out")
        if target.title:
            return target
        if target.act == THIS_BILL:
            raise Outside("the bill itself")
        if (not target.act or target.act.startswith(SUCH)) and not citation.section:
            raise Failed(Reason.NO_TARGET, "the bill does not say which law is meant")
        if not target.section:
            # The whole of a short Act, or one of its paragraphs, may be one section of the Code.
            if target.steps and citation.section and not citation.is_start:
                return target._replace(title=citation.title, section=citation.section)
            return target
        if self.added and (added := self.added.get((self.law_of(target), target.section))):
            return target._replace(title=added.title, section=added.number)
        if citation.section and not citation.is_start:
            return self._by_citation(target)
        return self._by_credit(target)

    def miscitation(self, target: Target, resolved: Target) -> str | None:
        """How the bill's citation of the Code disagrees with what it names, if it does."""
        citation, named = target.citation, self.named(target.act)
        if target.title or not citation.section or citation.is_note:
            return None
        cited = f"the bill cites {SectionId(citation.title, citation.section)}"
        if named and self._is_foreign(named, citation):
            return f"{cited}, which is no part of {named}"
        is_same = (resolved.title, resolved.section) == (citation.title, citation.section)
        if citation.is_start or is_same or not resolved.title or PROVISIONAL in resolved.section:
            return None
        if " " in resolved.section or resolved.section.lower() == citation.section.lower():
            return None
        true = SectionId(resolved.title, resolved.section)
        return f"{cited}, but section {target.section} is {true}"

    def _cited(self, citation: Citation) -> list[WorkingSection]:
        if not citation.section or citation.is_note:
            return []
        return self._code.title(citation.title).numbered(citation.section)

    def _cited_law(self, citation: Citation) -> LawId | None:
        for section in self._cited(citation):
            if section.is_live:
                return read_origin(section.credit).law
        return law_id(citation.law) if citation.law else None

    def _is_foreign(self, act: Act, citation: Citation) -> bool:
        """Whether an Act that is in the Code has had no hand in the section cited."""
        credits = [section.credit or section.lines[0].text for section in self._cited(citation)]
        is_stub = any(not section.is_live for section in self._cited(citation))
        if act.law in cited_laws(" ".join(credits)):
            return False
        rows = self.credited(act.law)
        if not credits:
            return bool(rows) and all(row.title != citation.title for row in rows)
        namesakes = act_names(self._code.repo, "words = ?", name_words(act.name))
        laws = {str(act.law), *(name.law for name in namesakes)}  # Some were enacted twice.
        return (
            bool(rows) and not is_stub and laws.isdisjoint(map(str, cited_laws(" ".join(credits))))
        )

    def _is_astray(self, act: Act, target: Target, citation: Citation) -> bool:
        """Whether the name must prevail: the section cited has neither its law nor its number."""
        numbers = [read_origin(section.credit).section for section in self._cited(citation)]
        is_the_section = target.section in numbers and citation == target.citation
        return bool(numbers) and not is_the_section and self._is_foreign(act, citation)

    def _by_citation(self, target: Target) -> Target:
        citation, sections = target.citation, self._cited(target.citation)
        origin = read_origin(sections[0].credit) if sections else None
        if not origin or origin.section.lower() not in ("", target.section.lower()):
            try:  # The citation may have a slip in it.
                return self._by_credit(target)
            except Outside:
                if (
                    origin
                    and sections[0].is_live
                    and f"§ {target.section}" not in sections[0].credit
                ):
                    raise Failed(
                        Reason.NO_TARGET,
                        f"the bill cites {citation.title} USC {citation.section}, "
                        f"which is section {origin.section} of its Act",
                    ) from None
        steps, part = target.steps, origin.part if origin else ""
        labels = tuple(step.value for step in steps if step.kind == "provision")
        is_that_part = labels[:1] == (_first_label(part),) != citation.labels[:1]
        if is_that_part or (part.startswith("(par") and steps and steps[0].kind == "paragraph"):
            steps = steps[1:]
        return target._replace(title=citation.title, section=citation.section, steps=steps)

    def _by_credit(self, target: Target) -> Target:
        rows = self.sections_of(target)
        found = [row for row in rows if row.section.lower() == target.section.lower()]
        if " to " in target.section:
            group = [row for row in rows if row.section and covers(target.section, row.section)]
            if len({row.title for row in group}) > 1:
                raise Failed(Reason.NOT_SUPPORTED, "a range of sections that lie in several titles")
            numbers = ", ".join(row.number for row in group)
            found = [row._replace(number=numbers, part="") for row in group[:1]]
        first = target.steps[0].value if target.steps else ""
        if len(found) > 1:
            found = [row for row in found if _first_label(row.part) in ("", first)]
        if len(found) > 1:
            raise Failed(
                Reason.AMBIGUOUS, f"the section is classified to {len(found)} sections of the Code"
            )
        if not found or _first_label(found[0].part) not in ("", first):
            raise Uncodified(
                "no section of the Code is credited to it"
                if rows
                else "no section of the Code is known to come from that Act"
            )
        row, part = found[0], _first_label(found[0].part)
        tops = [
            line.label
            for s in self._code.title(row.title).live(row.number)
            for line in s.lines[1:2]
        ]
        steps = target.steps[1:] if part and part not in tops else target.steps
        return target._replace(title=row.title, section=row.number, steps=steps)

    def _cited_in_the_code(self, name: str) -> LawId | None:
        """Where nothing else places an Act: "the Pond Act [99 U.S.C. 1 et seq.]" in the Code."""
        if name not in self._mentions:
            pattern = re.compile(rf"the {re.escape(name)} [(\[](\d+) U\.S\.C\. (\S+) et seq")
            blobs = sorted(entry.blob for entry in self._code.mentioning(name))[:MAX_MENTIONS]
            found = filter(None, map(pattern.search, map(self._code.repo.read, blobs)))
            self._mentions[name] = next((Citation(m[1], m[2]) for m in found), Citation())
        return self._cited_law(self._mentions[name])


def within(rows: list[Placed], levels: Iterable[str]) -> list[Placed]:
    """Those in an Act's division or title. Credits seldom name its lesser levels."""
    wanted = {level for level in levels if level.startswith(("title", "division"))}
    return [row for row in rows if wanted <= set(row.levels.split(", "))] if wanted else rows
