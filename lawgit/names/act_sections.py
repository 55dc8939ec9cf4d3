"""An Act as amended: its own sections, titles and ranges, found in the Code."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.codes import USC, SectionId
from lawgit.model.credits import Origin, named_paths
from lawgit.model.labels import series_place
from lawgit.model.laws import law_id
from lawgit.model.numbering import as_range, covers, natural_order, neighbours
from lawgit.model.tables import COMPILATION
from lawgit.model.textform import LABEL
from lawgit.names.caveats import edition_caveats
from lawgit.names.grammar import Place
from lawgit.names.laws import amended_by
from lawgit.names.origins import Placed, credited, tabled
from lawgit.names.sections import section_target
from lawgit.names.targets import Act, CodeTarget, GroupTarget
from lawgit.rows import Notice, listed, plural
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

# A law counts as a rewriting of an Act if it added this many sections for each of its own.
REWRITING = 5


class AmendedAct:
    """The sections that an Act has in the Code at an edition."""

    def __init__(self, repo: Repository, act: Act, edition: Edition) -> None:
        self._repo, self._act, self._edition = repo, act, edition

    def has_sections(self) -> bool:
        return bool(self._sections)

    def find(self, place: Place) -> CodeTarget:
        levels = tuple(f"{kind} {number.upper()}" for kind, number in place.levels)
        if place.first:  # Its number is enough, with the only levels that credits name.
            levels = tuple(level for level in levels if level.startswith(("title", "division")))
        elif lesser := [kind for kind, _ in place.levels if kind not in ("title", "division")]:
            raise UnknownName(
                f"source credits do not say which {lesser[0]} of an Act a section is in. "
                "Name a title of the Act, a range of its sections, or the level of the Code."
            )
        first, last = place.first, "99999" if place.is_onward else place.last
        if first and not last:
            if found := self._numbered(first, levels):
                return self._section(found, place.provision)
            if not (ends := as_range(first)):
                raise self._missing(first)
            first, last = ends
        span = f"{first} to {last}" if first else ""
        part = Act(self._act.law, levels=levels, sections=span)
        members = [row for row in self._sections if _is_in(row.origin, part)]
        words = [f"sections {span} of"] if span else []
        name = " ".join([*words, *(f"{level} of" for level in reversed(levels)), str(self._act)])
        if not members:
            titles = dict.fromkeys(row.levels for row in self._sections if row.levels)
            hint = f" It has {listed(titles, 30, '; ')}." if titles and levels else ""
            raise UnknownName(f"no section held at {self._edition.label} is from {name}.{hint}")
        return self._group(members, name if words or levels else f"{name} as amended", part)

    @cached_property
    def _sections(self) -> list[Placed]:
        """By the credits, and by the tables where no credit places a section in an Act."""
        rows = self._credited("law = ?")
        known = {row.id for row in rows if row.section}
        filled = [row for row in self._tabled if row.id not in known]
        known = {row.id for row in filled}
        return [row for row in rows if row.id not in known] + filled

    def _credited(self, where: str, *parameters: object) -> list[Placed]:
        rows = credited(self._repo, self._edition, where, str(self._act.law), *parameters)
        return [row for row in rows if _is_in(row.origin, self._act)]

    @cached_property
    def _tabled(self) -> list[Placed]:
        """Table III also lists what a section amends. That has a credit of its own."""
        rows: dict[SectionId, Placed] = {}
        titles = self._repo.titles_at(self._edition)
        listings = sorted(tabled(self._repo, self._act.law), key=lambda pair: pair[0].source)
        for listing, row in listings:
            is_ours = _is_in(row.origin, self._act) or not (row.levels or self._act.is_part)
            if listing.part == "text" and row.title in titles and is_ours:
                for entry in self._entries(titles[row.title], row.number):
                    origin = USC.read_origin(entry.credit)
                    is_unplaced = not origin.section and origin.law in (None, self._act.law)
                    if is_unplaced or (
                        listing.source == COMPILATION and origin.law != self._act.law
                    ):
                        rows.setdefault(row.id, row)
        return list(rows.values())

    def _entries(self, title: Observation, number: str) -> list[Entry]:
        return [span.entry for span in self._repo.spans_at(title, number)]

    def _numbered(self, number: str, levels: tuple[str, ...]) -> list[Placed]:
        """The Code's sections that are this one of the Act. A stub counts only if none is live."""
        rows = self._credited("law = ? AND section = ? COLLATE NOCASE", number)
        rows = rows or [row for row in self._tabled if row.section.lower() == number.lower()]
        rows = [row for row in rows if set(levels) <= set(row.origin.levels) or not row.levels]
        rows = [row for row in rows if row.section == number] or rows
        return [row for row in rows if row.is_live] or rows or self._in_host(number)

    def _in_host(self, number: str) -> list[Placed]:
        """A law that is mostly a rewriting of an older Act is cited by that Act's numbers."""
        added = credited(self._repo, self._edition, "added_by = ? AND is_live", str(self._act.law))
        host, count = next(iter(Counter(row.law for row in added).most_common(1)), ("", 0))
        if self._act.is_part or count < max(REWRITING * len(self._sections), REWRITING):
            return []
        return [row for row in added if (row.law, row.section) == (host, number)]

    def _section(self, rows: list[Placed], provision: str) -> CodeTarget:
        name = f"section {rows[0].section}{provision} of {self._act}"
        if len(places := dict.fromkeys(row.levels for row in rows if row.levels)) > 1:
            raise AmbiguousName(
                f"{name} could be that of {listed(places, 10, '; ')}: "
                f"{listed(row.id for row in rows)}."
            )
        holding = [row for row in rows if _holds(row.part, provision)]
        exact = [row for row in holding if provision and re.match(LABEL, row.part)]
        if len(exact) == 1 or len(holding) == 1:
            return self._one((exact or holding)[0], name, provision)
        if not holding:
            parts = listed((f"{row.section}{row.part} is {row.id}" for row in rows), 12, "; ")
            raise UnknownName(f"no section of the Code is credited to {name}. {parts}.")
        whole = f"section {rows[0].section} of {self._act}"
        if provision and not exact:
            raise AmbiguousName(
                f"{whole} is spread over {listed((row.id for row in holding), 12)}, and the "
                f"credits do not say which has {provision}."
            )
        part = Act(self._act.law, sections=rows[0].section)
        return self._group(holding, name, part)

    def _one(self, row: Placed, name: str, provision: str) -> CodeTarget:
        target = section_target(self._repo, row.id, self._edition)
        if re.fullmatch(f"(?:{LABEL})+", row.part) and provision:
            # The editors drop a label that the whole of their section stands under.
            lines = self._repo.section(target.spans[0].entry).provisions
            if not lines or lines[0].label != re.findall(LABEL, row.part)[0]:
                provision = provision[len(row.part) :]
        text = f"{name} is {row.id}{provision}"
        if law_id(row.law) != self._act.law:
            text += f": that law added it as section {row.section} of {row.law}"
        elif row.part and not provision and not name.startswith(f"section {row.section}("):
            text = f"of {name} the Code has only {row.section}{row.part}, as {row.id}"
        notices = [Notice(text, "name"), *target.notices]
        return replace(target, provision=provision, notices=notices, origins={row.id: row.origin})

    def _group(self, rows: list[Placed], name: str, part: Act) -> GroupTarget:
        live = {row.section for row in rows if row.is_live}
        rows = sorted((r for r in rows if r.is_live or r.section not in live), key=_place_in_act)
        origins: dict[SectionId, Origin] = {}
        for row in rows:
            origins.setdefault(row.id, row.origin)
        wanted = {row.title for row in rows}
        titles = {t: o for t, o in self._repo.titles_at(self._edition).items() if t in wanted}
        members = [e for each in origins for e in self._entries(titles[each.title], each.number)]

        def select(_: Observation, entries: list[Entry]) -> list[Entry]:
            return [entry for entry in entries if holds(entry)]

        def holds(entry: Entry) -> bool:
            origin = USC.read_origin(entry.credit)
            if origin.law == self._act.law and origin.section:
                return _is_in(origin, self._act) and _is_in(origin, part)
            return entry.id in origins and (entry in members or not origin.section)

        text = (
            f"{name} is {plural(len(members), 'section')} of the Code, in title "
            f"{listed(titles, 12)}; what amends other laws or is set out in notes is left out"
        )
        notices: list[str] = [Notice(text, "name")]
        if self._act.is_part and not self._act.sections:
            within = listed([*self._act.levels, self._act.law], 9)
            notices.append(Notice(f"{self._act} is taken as the whole of {within}", "name"))
        return GroupTarget(
            name=name,
            edition=self._edition,
            observations=titles,
            notices=notices + edition_caveats(self._edition, titles.values()),
            origins=origins,
            members=members,
            select=select,
        )

    def _missing(self, number: str) -> UnknownName:
        """What the Code does know of a section that it does not have."""
        act, rows = self._act, self._sections
        hints = [
            f"Former section {number} is now section {row.section} ({row.id})."
            for row in rows
            if number in row.former.split()
        ]
        hints += self._elsewhere(number)
        by_number = {row.section: row.id for row in reversed(rows) if row.section}
        if near := neighbours(number, set(by_number)):
            hints.append(f"Nearest: {', '.join(f'section {n} ({by_number[n]})' for n in near)}.")
        elif not rows:
            hints.append("No section held comes from that Act.")
        bill = self._repo.bill(str(act.law))
        if bill and bill.enacted_text:
            hints.append(f"`{act.law}/{number}` names the text as enacted.")
        problem = f"no section of the Code at {self._edition.label} is section {number} of {act}."
        return UnknownName(" ".join([problem, *hints]))

    def _elsewhere(self, number: str) -> list[str]:
        listings = [
            (listing.part, row.id)
            for listing, row in tabled(self._repo, self._act.law)
            if row.section == number
        ]
        notes = dict.fromkeys(section for part, section in listings if part == "note")
        amended = dict.fromkeys(section for part, section in listings if part == "text")
        amended |= dict.fromkeys(amended_by(self._repo, self._edition, self._act.law, number))
        hints = [f"It is set out as a note under {listed(notes)}: use --notes."] if notes else []
        if amended:
            hints.append(f"It added or amended {listed(amended)}.")
        return hints


def _is_in(origin: Origin, act: Act) -> bool:
    """An Act that a section enacts has that section among its levels."""
    own = [level[2:].partition("(")[0] for level in origin.levels if level.startswith("§")]
    is_numbered = any(covers(act.sections, number) for number in [*own, *origin.sections])
    return set(act.levels) <= set(origin.levels) and (is_numbered or not act.sections)


def _holds(part: str, provision: str) -> bool:
    """Whether a part such as `(a)-(c)` or `(b)(1), (2)` may have a provision. `(par.)` has any."""
    if not provision or not re.match(LABEL, part) or part.startswith(("(par", "(less")):
        return True
    paths = named_paths(part.replace(")-(", ") to ("))
    return any(provision.startswith(path) or path.startswith(provision) for path in paths)


def _place_in_act(row: Placed) -> tuple[object, ...]:
    """Titles may number their sections anew. Parts of one section go by the Code's order."""
    levels = [
        series_place(level.rpartition(" ")[2], roman="title" in level)
        for level in row.origin.levels
    ]
    return (
        levels,
        natural_order(row.section),
        natural_order(row.part) if re.match(LABEL, row.part) else (),
        row.id.order,
    )
