"""An Act as amended: its own sections, titles and ranges, found in the Code."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.codes import USC, SectionId
from lawgit.model.credits import Origin, cited_laws, named_paths
from lawgit.model.labels import series_place
from lawgit.model.laws import law_id
from lawgit.model.numbering import as_range, covers, natural_order, neighbours
from lawgit.model.sections import provision_paths
from lawgit.model.tables import COMPILATION
from lawgit.model.textform import LABEL
from lawgit.names.caveats import edition_caveats
from lawgit.names.grammar import Place
from lawgit.names.laws import amended_by, names_section, set_out_under
from lawgit.names.origins import Placed, credited, tabled
from lawgit.names.sections import section_target
from lawgit.names.targets import Act, CodeTarget, GroupTarget
from lawgit.rows import Notice, listed, plural
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

# A law counts as a rewriting of an Act if it added this many sections for each of its own.
REWRITING = 5
_ALWAYS_CREDITED = {"division", "title", "§"}  # The levels that no credit leaves out.


class AmendedAct:
    """The sections that an Act has in the Code at an edition."""

    def __init__(self, repo: Repository, act: Act, edition: Edition) -> None:
        self._repo, self._act, self._edition = repo, act, edition

    def has_sections(self) -> bool:
        return bool(self._sections)

    def section(self, number: str, provision: str) -> CodeTarget | None:
        """For a caller who does not need the slow search for why a section is not there."""
        found = self._numbered(number, ())
        return self._section(found, provision) if found else None

    def find(self, place: Place) -> CodeTarget:
        levels = tuple(f"{kind} {number.upper()}" for kind, number in place.levels)
        if lesser := [
            level for level in levels if level.split()[0] not in self._level_kinds(levels)
        ]:
            if not place.first:
                raise UnknownName(
                    f"source credits do not say which sections of {self._act} are in {lesser[0]}. "
                    "Name a title of the Act, a range of its sections, or a level of the Code."
                )
            levels = tuple(level for level in levels if level not in lesser)
        first, last = place.first, "99999" if place.is_onward else place.last
        if first and not last:
            if found := self._numbered(first, levels):
                return self._section(found, place.provision)
            if not (place.provision or levels) and (added := self._sole_addition(first)):
                return added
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
        """The Act's sections by the credits, and by the tables where no credit places one."""
        rows = self._credited("law = ?")
        known = {row.id for row in rows if row.section}
        filled = [row for row in self._tabled if row.id not in known]
        known = {row.id for row in filled}
        return [row for row in rows if row.id not in known] + filled

    def _level_kinds(self, wanted: tuple[str, ...]) -> set[str]:
        """The kinds of level that credits name, within the wanted divisions and titles."""
        outer = {level for level in wanted if level.split()[0] in _ALWAYS_CREDITED}
        inside = (row.origin.levels for row in self._sections if outer <= set(row.origin.levels))
        return _ALWAYS_CREDITED | {level.split()[0] for levels in inside for level in levels}

    def _credited(self, where: str, *parameters: object) -> list[Placed]:
        rows = credited(self._repo, self._edition, where, str(self._act.law), *parameters)
        return [row for row in rows if _is_in(row.origin, self._act)]

    @cached_property
    def _tabled(self) -> list[Placed]:
        """The rows of compilations and Table III, less what a credit shows to be an amendment."""
        rows: dict[SectionId, Placed] = {}
        titles = self._repo.titles_at(self._edition)
        listings = [pair for pair in tabled(self._repo, self._act.law) if pair[0].part == "text"]
        times = Counter((listing.source, row.section) for listing, row in listings)
        for listing, row in sorted(listings, key=lambda pair: pair[0].source):
            is_ours = _is_in(row.origin, self._act) or not (row.levels or self._act.is_part)
            is_alone = times[listing.source, row.section] == 1
            for entry in (
                self._entries(titles[row.title], row.number) if row.title in titles else ()
            ):
                origin = USC.read_origin(entry.credit)
                if origin.law == self._act.law:
                    is_own = not origin.section or listing.source == COMPILATION
                else:
                    is_own = not entry.credit or (
                        is_alone and self._act.law not in cited_laws(entry.credit)
                    )
                if is_ours and is_own:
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

    def _added(self) -> list[Placed]:
        """The sections that its law added to other Acts."""
        return credited(self._repo, self._edition, "added_by = ? AND is_live", str(self._act.law))

    def _sole_addition(self, number: str) -> CodeTarget | None:
        """The one section of the Code that this section of the law added, if it did no more."""
        entries = amended_by(self._repo, self._edition, self._act.law, number)
        entry = entries[0] if len(entries) == 1 else None
        opening = entry.credit.partition(";")[0] if entry else ""
        addition = re.split(r"\(Added |as added ", opening)[1:]
        if not (entry and addition and names_section(addition[0], self._act.law, number)):
            return None
        target = section_target(self._repo, entry.id, self._edition)
        text = f"section {number} of {self._act} is no section of the Code, but added {entry.id}"
        target.notices.insert(0, Notice(text, "name"))
        return target

    def _in_host(self, number: str) -> list[Placed]:
        """The section of an older Act, for a law that mostly rewrote it and is cited that way."""
        added = self._added()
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
        exact = [row for row in holding if provision and _is_labelled(row.part)]
        if provision and not exact and len(holding) > 1:
            exact = [
                row
                for row in holding
                if self._top_labels(row) & {provision[: provision.index(")") + 1]}
            ]
        if len(exact) == 1 or len(holding) == 1:
            return self._one((exact or holding)[0], name, provision)
        if not holding:
            parts = listed((f"{row.section}{row.part} is {row.id}" for row in rows), 12, "; ")
            raise UnknownName(f"no section of the Code is credited to {name}. {parts}.")
        whole = f"section {rows[0].section} of {self._act}"
        if provision and not (exact and _is_labelled(exact[0].part)):
            raise AmbiguousName(
                f"{whole} is spread over {listed((row.id for row in holding), 12)}, and the "
                f"credits do not say which has {provision}."
            )
        part = Act(self._act.law, sections=rows[0].section)
        return self._group(holding, name, part)

    def _one(self, row: Placed, name: str, provision: str) -> CodeTarget:
        target = section_target(self._repo, row.id, self._edition)
        # The editors drop a label that the whole of their section stands under.
        labels = re.findall(LABEL, row.part)
        if labels and "".join(labels) == row.part and self._top_labels(row) != {labels[0]}:
            provision = provision[len(row.part) :]
        text = f"{name} is {row.id}{provision}"
        if law_id(row.law) != self._act.law:
            text += f": that law added it as section {row.section} of {row.law}"
        elif row.part and not provision and not name.startswith(f"section {row.section}("):
            text = f"of {name} the Code has only {row.section}{row.part}, as {row.id}"
        notices: list[str] = [
            Notice(text, "name") for text in (text, *self._renumbered(row.section))
        ]
        notices += target.notices
        return replace(target, provision=provision, notices=notices, origins={row.id: row.origin})

    def _renumbered(self, number: str) -> list[str]:
        rows = self._credited("law = ? AND instr(' ' || former || ' ', ?)", f" {number} ")
        moved = dict.fromkeys(f"{row.section} ({row.id})" for row in rows if row.section != number)
        return [f"a former section {number} is now section {listed(moved)}"] if moved else []

    def _top_labels(self, row: Placed) -> set[str]:
        entry = section_target(self._repo, row.id, self._edition).spans[0].entry
        paths = provision_paths(self._repo.section(entry).provisions)
        return {path for path in paths if path.count("(") == 1}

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
        """The error for a section that the Code lacks, with what it does know of it."""
        act, rows = self._act, self._sections
        hints = [f"{text[0].upper()}{text[1:]}." for text in self._renumbered(number)]
        hints = hints or self._elsewhere(number)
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
        where = self._repo, self._edition, self._act.law, number
        notes |= dict.fromkeys(set_out_under(*where))
        amended |= dict.fromkeys(entry.id for entry in amended_by(*where))
        hints = [f"It is set out as a note under {listed(notes)}: use --notes."] if notes else []
        if amended:
            hints.append(f"It added or amended {listed(amended)}.")
        for row in self._added():
            if row.section == number and not hints:
                hints.append(f"That law added section {number} of {row.law}, which is {row.id}.")
        return hints


def _is_in(origin: Origin, act: Act) -> bool:
    """Whether a section lies in an Act. One that a section enacts has it among its levels."""
    own = [level[2:].partition("(")[0] for level in origin.levels if level.startswith("§")]
    is_numbered = any(covers(act.sections, number) for number in [*own, *origin.sections])
    kinds = _ALWAYS_CREDITED | {level.split()[0] for level in origin.levels}
    levels = {level for level in act.levels if level.split()[0] in kinds}
    return levels <= set(origin.levels) and (is_numbered or not act.sections)


def _is_labelled(part: str) -> bool:
    return bool(re.match(LABEL, part)) and not part.startswith("(par")


def _holds(part: str, provision: str) -> bool:
    """Whether a part such as `(a)-(c)` or `(b)(1), (2)` may have a provision. `(par.)` has any."""
    if not provision or not _is_labelled(part):
        return True
    paths = named_paths(part.replace(")-(", ") to ("))
    return any(provision.startswith(path) or path.startswith(provision) for path in paths)


def _place_in_act(row: Placed) -> tuple[object, ...]:
    """A key for the Act's own order. Parts of one section go by the Code's order."""
    levels = [
        series_place(level.rpartition(" ")[2], roman=not level.startswith("div"))
        for level in row.origin.levels
    ]
    return (
        levels,
        natural_order(row.section),
        natural_order(row.part) if _is_labelled(row.part) else (),
        row.id.order,
    )
