"""From an Act's own section numbers to the Code's: by the bill's citation, or by source credits."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lawgit.amend.working_code import WorkingCode
from lawgit.model.counts import plain_words
from lawgit.model.credits import Origin, read_origin
from lawgit.model.laws import REVISED_STATUTES, LawId, law_id
from lawgit.model.numbering import covers, natural_order
from lawgit.model.textform import LABEL
from lawgit.names.origins import credited
from lawgit.store.words import WordIndex
from lawgit.text.amendatory.references import SUCH
from lawgit.text.editing.instructions import THIS_BILL, Citation, Failed, Outside, Reason, Target
from lawgit.text.editing.working_section import WorkingSection

PROVISIONAL = "-new-"  # In the number of a section that the codifiers have yet to place.
MAX_MENTIONS = 200  # Sections read in search of one Act's citation.


class CodifiedSection(NamedTuple):
    """A section of the Code, and where it stands in its Act: "title III", "301"."""

    title: str
    number: str
    levels: tuple[str, ...]
    section: str
    part: str = ""  # "(a)", where the Code's section is only that much of the Act's.


def _placed(title: str, number: str, origin: Origin) -> CodifiedSection:
    part = re.match(LABEL, origin.part)
    return CodifiedSection(title, number, origin.levels, origin.section, part[0] if part else "")


def own_number(section: WorkingSection) -> str:
    """A section's number in its Act."""
    return section.number.partition(PROVISIONAL)[2] or read_origin(section.credit).section


def _key(name: str) -> str:
    return " ".join(plain_words(name))


class Acts:
    def __init__(self, code: WorkingCode) -> None:
        self._code = code
        self._citations: dict[str, dict[Citation, None]] = defaultdict(dict)  # Ordered sets.
        self._searched: set[str] = set()
        self._origins: dict[LawId, list[CodifiedSection]] = {}
        self._added: dict[tuple[str, str], tuple[str, str]] = {}

    def learn(self, targets: Iterable[Target]) -> None:
        """A citation anywhere in the bills tells which Act a name means."""
        for target in targets:
            if target.act and any(target.citation):
                self._citations[_key(target.act)][target.citation._replace(labels=())] = None

    def record(self, target: Target, section: str, title: str, number: str) -> None:
        """A section that the bills have added to an Act, or renumbered in it."""
        self._added[_key(target.act), section] = title, number

    def resolve(self, target: Target) -> Target:
        """The same target with the Code's title and section."""
        citation = target.citation
        if target.is_contents:
            raise Outside("a table of contents")
        if citation.is_note and not (target.title and citation.is_start):
            raise Outside("a note, not a section of the Code")
        if target.title:
            return target
        if target.act == THIS_BILL:
            raise Outside("the bill itself")
        if not target.act or target.act.startswith(SUCH):
            if not (target.act or target.section or target.levels):
                raise Outside("the bill itself")
            if not citation.section:
                raise Failed(Reason.NO_TARGET, "the bill does not say which law is meant")
        if not target.section:
            # The whole of a short Act may be one section of the Code.
            if target.steps and citation.section and not citation.is_start:
                return target._replace(title=citation.title, section=citation.section)
            return target
        if added := self._added.get((_key(target.act), target.section)):
            return target._replace(title=added[0], section=added[1])
        if citation.section and not citation.is_start:
            return self._by_citation(target)
        return self._by_credit(target)

    def code_number(self, act: Target, section: str) -> tuple[str, str] | None:
        """The Code's title and number for a section of the Act that a target lies in."""
        whole = Target(act=act.act, citation=act.citation._replace(is_start=True))
        found = {o[:2] for o in self.sections_of(whole) if o.section == section}
        return self._added.get((_key(act.act), section)) or (
            found.pop() if len(found) == 1 else None
        )

    def _by_citation(self, target: Target) -> Target:
        citation = target.citation
        sections = self._code.title(citation.title).numbered(citation.section)
        origin = _placed("", "", read_origin(sections[0].credit)) if sections else None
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
        steps = target.steps
        labels = tuple(step.value for step in steps if step.kind == "provision")
        if origin and origin.part and labels[:1] == (origin.part,) != citation.labels[:1]:
            steps = steps[1:]
        return target._replace(title=citation.title, section=citation.section, steps=steps)

    def _by_credit(self, target: Target) -> Target:
        origins = self.sections_of(target)
        found = [o for o in origins if o.section.lower() == target.section.lower()]
        if " to " in target.section:
            group = [o for o in origins if o.section and covers(target.section, o.section)]
            if len({origin.title for origin in group}) > 1:
                raise Failed(Reason.NOT_SUPPORTED, "a range of sections that lie in several titles")
            numbers = ", ".join(origin.number for origin in group)
            found = [origin._replace(number=numbers, part="") for origin in group[:1]]
        first = target.steps[0].value if target.steps else ""
        if len(found) > 1:
            found = [o for o in found if o.part in ("", first)]
        if len(found) > 1:
            raise Failed(
                Reason.AMBIGUOUS, f"the section is classified to {len(found)} sections of the Code"
            )
        if not found or found[0].part not in ("", first):
            raise Outside(
                "no section of the Code is credited to it"
                if origins
                else "no section of the Code is known to come from that Act"
            )
        title, number, _, _, part = found[0]
        is_split = part and not self._opens_with(title, number, part)
        return target._replace(title=title, section=number, steps=target.steps[bool(is_split) :])

    def _opens_with(self, title: str, number: str, label: str) -> bool:
        return any(
            line.label == label
            for s in self._code.title(title).live(number)
            for line in s.lines[1:2]
        )

    def sections_of(self, target: Target) -> list[CodifiedSection]:
        """The Code's sections from the target's Act, or from its division or title."""
        citations = [target.citation, *self._citations[_key(target.act)]]
        if not any(map(any, citations)) and target.act not in self._searched:
            citations = self._cited_in_the_code(target.act)
        act = next((law for law in map(self._identity, citations) if law is not None), None)
        if "Revised Statutes" in target.act:
            act = REVISED_STATUTES
        if act is None:
            return []
        if act not in self._origins:
            rows = credited(self._code.repo, self._code.edition, "law = ? AND is_live", str(act))
            self._origins[act] = [_placed(row.title, row.number, row.origin) for row in rows]
        wanted = {level for level in target.levels if level.startswith(("title", "division"))}
        return [origin for origin in self._origins[act] if wanted <= set(origin.levels)]

    def last_section(self, target: Target, before: str) -> CodifiedSection:
        """The section of the Act that one with a new number would follow."""
        origins = self.sections_of(target) or self.sections_of(target._replace(levels=()))
        if not origins:
            raise Outside("no section of the Code is known to come from that Act")
        lower = [o for o in origins if natural_order(o.section) < natural_order(before)]
        return max(lower or origins, key=lambda origin: natural_order(origin.section))

    def _cited_in_the_code(self, name: str) -> list[Citation]:
        """Where the bills cite an Act nowhere: "the Pond Act [99 U.S.C. 1 et seq.]" in the Code."""
        repo, words = self._code.repo, plain_words(name)
        mention = re.compile(rf"the {re.escape(name)} [(\[](\d+) U\.S\.C\. (\S+) et seq")
        known = self._citations[_key(name)]
        titles = repo.titles_at(repo.editions[self._code.edition.base or self._code.edition.label])
        blobs = [
            span.entry.blob
            for span in repo.spans_with(WordIndex(repo).blobs_with(words) if words else ())
            if (title := titles.get(span.entry.title)) and span.is_in(title)
        ]
        for blob in sorted(blobs)[:MAX_MENTIONS]:
            if match := mention.search(repo.read(blob)):
                known[Citation(match[1], match[2], is_start=True)] = None
                break
        self._searched.add(name)
        return list(known)

    def _identity(self, citation: Citation) -> LawId | None:
        if citation.section and not citation.is_note:
            for section in self._code.title(citation.title).live(citation.section):
                return read_origin(section.credit).law
        return law_id(citation.law) if citation.law else None
