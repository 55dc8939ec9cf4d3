"""`show`: the text of a section, a chapter, a title, an Act, a bill or a law."""

import re
from dataclasses import dataclass, field

from lawgit.model.codes import USC
from lawgit.model.credits import Origin
from lawgit.model.textform import LABEL
from lawgit.names.bills import bill_sections
from lawgit.names.editions import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget, CodeTarget, GroupTarget, SectionTarget
from lawgit.rows import NOT_A_COLUMN, Rows
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.pairing import Entry
from lawgit.text.provisions import narrowed


@dataclass(frozen=True)
class ShownSection:
    """`observed` is set for the Code, `version` for a bill. `name` is what commands accept back.

    A section of the Code that comes from an Act is section `act_section` of the law `act`. Where
    the rows are an Act in its own order, `act_levels` has the section's division and title in it.
    """

    section: str
    heading: str
    text: str
    credit: str
    status: str
    notes: str | None
    name: str
    observed: str | None = None
    version: str | None = None
    act: str | None = None
    act_section: str | None = None
    act_levels: tuple[str, ...] | None = field(default=None, metadata=NOT_A_COLUMN)


def show(
    repo: Location,
    name: Name,
    *,
    at: Point | None = None,
    notes: bool = False,
    as_amended: bool = False,
) -> Rows[ShownSection]:
    """One row for each section that `name` covers. `as_amended`, a law is read from the Code."""
    repo = opened(repo)
    target = resolve_text(repo, name, at, amended=as_amended)
    if isinstance(target, BillTarget):
        return _of_bill(repo, target)
    rows = [_of_entry(repo, target, entry, notes) for entry in target.entries(repo)]
    warnings = list(target.notices)
    if not target.observation.tree:
        warnings.append(
            f"title {target.observation.title} was ended by {target.observation.edition}"
        )
    if isinstance(target, SectionTarget) and len(rows) > 1:
        warnings.append(f"{len(rows)} sections have this number; all are shown")
    if isinstance(target, GroupTarget) and target.origins:
        warnings.append("the words are the Code's, so sections cite each other by its numbers")
    return Rows(ShownSection, rows, warnings)


def _of_bill(repo: Repository, target: BillTarget) -> Rows[ShownSection]:
    rows = [
        ShownSection(
            section=section.number,
            heading=section.heading,
            text=section.text,
            credit="",
            status=section.status,
            notes=None,
            name=f"{target.name}/{path}",
            version=target.version.code,
        )
        for path, _, section in bill_sections(repo, target)
    ]
    return Rows(ShownSection, rows, target.warnings)


def _of_entry(repo: Repository, target: CodeTarget, entry: Entry, notes: bool) -> ShownSection:
    section = narrowed(repo.section(entry, notes), target.provision, str(entry.id))
    observation = target.observations[entry.title]
    origin = target.origins.get(entry.id)
    is_in_act_order = origin and isinstance(target, GroupTarget)
    if origin is None:
        is_enacted = USC.is_enacted(entry.title, repo.editions[observation.edition].date)
        origin = Origin() if is_enacted else USC.read_origin(entry.credit)
    part = origin.part if re.match(LABEL, origin.part) and "par" not in origin.part else ""
    return ShownSection(
        section=str(entry.id),
        heading=section.heading,
        text=section.text,
        credit=section.credit,
        status=section.status,
        notes=section.notes if notes else None,
        name=f"{entry.id}{target.provision}",
        observed=observation.edition,
        act=str(origin.law) if origin.law else None,
        act_section=(", ".join(origin.sections) + part or None) if origin.law else None,
        act_levels=origin.levels if is_in_act_order else None,
    )
