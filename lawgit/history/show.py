"""`show`: the text of a section, a chapter, a title, an Act, a bill or a law."""

import re
from dataclasses import dataclass, field

from lawgit.model.codes import USC
from lawgit.model.credits import Origin
from lawgit.model.sections import Section, provision_paths
from lawgit.model.textform import LABEL
from lawgit.names.bills import bill_sections
from lawgit.names.caveats import name_titles
from lawgit.names.codes import opened_for
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import BillTarget, GroupTarget, SectionTarget
from lawgit.past.bases import doubtful, reasons
from lawgit.past.scenes import Scene, find_scene, scene_of
from lawgit.past.standing import Standing
from lawgit.rows import NOT_A_COLUMN, Notice, Rows, listed
from lawgit.store.repository import Location, Repository
from lawgit.text.provisions import narrowed, provision_indexes
from lawgit.text.rule_changes import last_rule


@dataclass(frozen=True)
class ShownSection:
    """`observed` is set for the Code, `version` for a bill. `name` is what commands accept back.

    A section of the Code that comes from an Act is section `act_section` of the law `act`. Where
    the rows are an Act in its own order, `act_levels` has the section's division and title in it.

    `through` is the last law or rule in the text. Where its `basis` is `partial`, the `doubtful`
    provisions may have read otherwise, and `doubts` has the notes that describe how.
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
    basis: str | None = None
    through: str | None = None
    doubtful: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    paths: tuple[str, ...] = field(default=(), repr=False, metadata=NOT_A_COLUMN)


def show(
    repo: Location,
    name: Name,
    *,
    at: Point | None = None,
    notes: bool = False,
    as_amended: bool = False,
) -> Rows[ShownSection]:
    """One row for each section that `name` covers. `as_amended`, a law is read from the Code."""
    repo = opened_for(repo, name)
    if not (scene := find_scene(repo, name, at, as_amended)):
        target = resolve_text(repo, name, at, amended=as_amended)
        if isinstance(target, BillTarget):
            return _of_bill(repo, target)
        scene = scene_of(repo, target)
    target, warnings = scene.target, scene.notices
    rows = [shown_section(repo, scene, standing, notes) for standing in scene.sections]
    if not target.observation.tree and not rows:
        ended = name_titles([target.observation.title])
        warnings.append(f"{ended} ended by {target.observation.edition}")
    if isinstance(target, SectionTarget):
        if len(rows) > 1:
            warnings.append(f"{len(rows)} sections have this number; all are shown")
        warnings += [
            Notice(f"{listed(row.doubtful)} of {row.section} may have read otherwise", "doubt")
            for row in rows
            if row.doubtful
        ]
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


def _paths(section: Section, provision: str) -> list[str]:
    paths = provision_paths(section.provisions)
    return [paths[index] for index in provision_indexes(section, provision, "")]


def shown_section(repo: Repository, scene: Scene, standing: Standing, notes: bool) -> ShownSection:
    target, entry = scene.target, standing.entry
    standing.require(repo, target.provision)
    whole = standing.section(repo, notes)
    section = narrowed(whole, target.provision, str(entry.id))
    doubts = standing.doubts_in(target.provision)
    origin = target.origins.get(entry.id)
    is_in_act_order = origin and isinstance(target, GroupTarget)
    if origin is None:
        is_enacted = repo.code.is_enacted(entry.title, repo.editions[standing.edition].date)
        origin = Origin() if is_enacted else repo.code.read_origin(entry.credit)
    part = origin.part if re.match(LABEL, origin.part) and "par" not in origin.part else ""
    return ShownSection(
        section=str(entry.id),
        heading=section.heading,
        text=section.text,
        credit=section.credit,
        status=section.status,
        notes=section.notes if notes else None,
        name=f"{entry.id}{target.provision}",
        observed=standing.edition,
        act=str(origin.law) if origin.law else None,
        act_section=(", ".join(origin.sections) + part or None) if origin.law else None,
        act_levels=origin.levels if is_in_act_order else None,
        basis=standing.basis_of(target.provision),
        through=standing.through if repo.code == USC else last_rule(entry, repo.notes(entry)),
        doubtful=doubtful(doubts),
        doubts=reasons(doubts),
        paths=tuple(_paths(whole, target.provision)) if doubts else (),
    )
