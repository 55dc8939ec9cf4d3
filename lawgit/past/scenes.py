"""What a name covered at a moment: its sections as they stood, and what that rests on."""

import re
from contextlib import suppress
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, SectionId
from lawgit.model.enactments import enactments
from lawgit.model.sections import LIVE
from lawgit.model.textform import under_heading
from lawgit.model.typography import single_spaced
from lawgit.names.editions import find_edition
from lawgit.names.grammar import CodeName, parse_name, split_point
from lawgit.names.moments import Moment, Point, find_moment
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import CodeTarget, SectionTarget, TitleTarget, name_notices
from lawgit.past.lives import Life, Lives, spans_of
from lawgit.past.notices import effect_notices, missing_notices, scene_notices
from lawgit.past.standing import Standing
from lawgit.past.titles import in_order, stood, title_sections
from lawgit.rows import Notice
from lawgit.store.records import Edition, Span
from lawgit.store.repository import Repository


class Scene(NamedTuple):
    """`target` is the name at the nearest edition. It has no `moment` if it was asked of one."""

    target: CodeTarget
    sections: list[Standing]
    notices: list[str]
    moment: Moment | None = None


def scene_of(repo: Repository, target: CodeTarget) -> Scene:
    """At the target's edition."""
    if repo.code == CFR:
        from lawgit.past.regulations import standings

        sections, notices = standings(repo, target)
        return Scene(target, sections, target.notices + notices)
    entries = target.entries(repo)
    sections = [Standing(entry, target.observations[entry.title].edition) for entry in entries]
    return Scene(target, sections, list(target.notices))


def find_scene(
    repo: Repository,
    name: Name,
    at: Point | None,
    amended: bool = False,
    may_be_empty: bool = False,
) -> Scene | None:
    """None unless the name is part of the Code, and the point is a date or a law."""
    typed, point = split_point(str(name))
    if not (moment := find_moment(repo, point or at)):
        return None
    targets = _targets_around(repo, typed, moment, amended)
    if not targets:
        return None
    target = targets[-1]
    if isinstance(target, TitleTarget):
        sections = title_sections(repo, target.observation.title, moment)
    elif isinstance(target, SectionTarget):
        sections = _numbered(repo, typed, targets, moment, may_be_empty)
    else:
        sections = _of_group(repo, targets, moment)
    notices = name_notices(target) + scene_notices(
        repo, sections, list(target.observations), moment
    )
    if isinstance(target, SectionTarget):
        notices += [
            Notice(f"{target.id} was then {each.entry.id}", "name")
            for each in sections
            if each.entry.id != target.id and each.entry.status == LIVE
        ]
        notices += [text for each in sections for text in effect_notices(repo, each, moment)]
    else:
        notices += missing_notices(repo, list(target.observations), moment)
    return Scene(target, sections, notices, moment)


def _targets_around(
    repo: Repository, typed: str, moment: Moment, amended: bool
) -> list[CodeTarget]:
    """The name in the edition in force, and in the next that has it; none if it is a bill."""
    official = repo.official_editions
    before = [edition for edition in official if edition.date <= moment.date][-1:]
    found, errors = [], []
    for edition in dict.fromkeys([*before, find_edition(repo)]):
        try:
            found.append(resolve_text(repo, typed, edition.label, gone=True, amended=amended))
        except UnknownName as error:
            errors.append(error)
    targets = [each for each in found if isinstance(each, CodeTarget)]
    if not found and not (targets := _formerly(repo, typed, official[-1])):
        raise errors[-1]
    if targets and not isinstance(targets[0], TitleTarget):
        seen = (
            repo.editions[each.edition] for each in repo.observations(targets[0].observation.title)
        )
        following = next((edition for edition in seen if edition.date > moment.date), official[-1])
        if following != official[-1]:
            with suppress(UnknownName):
                target = resolve_text(repo, typed, following.label, gone=True, amended=amended)
                targets[-1:-1] = [target] if isinstance(target, CodeTarget) else []
    return targets


def _formerly(repo: Repository, typed: str, newest: Edition) -> list[CodeTarget]:
    """For a number that no edition has: the section that a credit says once had it."""
    name = parse_name(typed)
    if not isinstance(name, CodeName) or not name.place.first or name.place.last:
        return []
    section = SectionId(name.title, name.place.first)
    for span in _once_numbered(repo, section)[-1:]:
        target = resolve_text(
            repo, f"{span.entry.id}{name.place.provision}", newest.label, gone=True
        )
        if isinstance(target, SectionTarget):
            target.id, target.name = section, str(section)
            return [target]
    return []


def _once_numbered(repo: Repository, section: SectionId) -> list[Span]:
    """Those whose credit has it as "formerly § 7", or as "…, 70 Stat. 9, § 7; renumbered"."""
    former = re.compile(rf"(?:formerly |Stat\. [^;]*, )§ {re.escape(section.number)}(?![\w-])")
    spans = repo.spans_crediting(f"§ {section.number}", section.title)
    return [span for span in spans if former.search(span.entry.credit)]


def _of_group(repo: Repository, targets: list[CodeTarget], moment: Moment) -> list[Standing]:
    lives = Lives(repo).of_spans(span for target in targets for span in spans_of(repo, target))
    live = stood(repo, lives, moment)
    taken = {each.entry.id for each in live}
    first = scene_of(repo, targets[0]).sections if targets[0].edition.date <= moment.date else []
    sections = live + [s for s in first if s.entry.status != LIVE and s.entry.id not in taken]
    if not targets[-1].origins:
        return in_order(sections)
    # An Act keeps its own order.
    places = {e.id: place for target in targets for place, e in enumerate(target.entries(repo))}
    return sorted(sections, key=lambda each: places.get(each.entry.id, len(places)))


def _numbered(
    repo: Repository, typed: str, targets: list[CodeTarget], moment: Moment, may_be_empty: bool
) -> list[Standing]:
    """The section that had a number then; failing that, the one that has had it since."""
    target = targets[-1]
    assert isinstance(target, SectionTarget)
    lives = Lives(repo)
    named = lives.of_spans(span for each in targets for span in spans_of(repo, each))
    others = []
    if isinstance(parse_name(typed), CodeName):
        held = repo.spans_numbered(target.id.title, target.id.number)
        others = lives.of_spans(held + _once_numbered(repo, target.id))
    candidates = list(dict.fromkeys(named + others))
    found = stood(repo, candidates, moment)
    if exact := [each for each in found if each.entry.id == target.id]:
        return exact
    seen = targets[0].edition.date <= moment.date
    stubs = [s for s in scene_of(repo, targets[0]).sections if s.entry.status != LIVE and seen]
    stubs += [
        Standing(life.stub, life.gone_by.label)
        for life in named
        if life.stub and life.gone_by and life.sightings[0].first.date <= moment.date
    ]
    own = found if candidates == named else stood(repo, named, moment)
    if sections := own or stubs[:1]:
        return sections
    if may_be_empty:
        return []
    raise UnknownName(_why_absent(repo, target, named, moment))


def _why_absent(repo: Repository, target: SectionTarget, lives: list[Life], moment: Moment) -> str:
    for life in lives:
        if life.gone_by and life.gone_by.date <= moment.date:
            last = life.sightings[-1].last.label
            return f"{target.id} was gone by {life.gone_by.label}. Try `{target.id}@{last}`."
        entry = life.sightings[0].entry
        for born in enactments(entry.credit)[:1]:
            prior = under_heading(repo.notes(entry), "Prior Provisions")
            said = (
                f" Its notes say: {single_spaced(prior[0].partition(chr(10))[0])}" if prior else ""
            )
            return (
                f"{target.id} was enacted by {born.law} on {born.date}, after {moment}. "
                f"No edition held has an earlier section of that number.{said}"
            )
    return f"no edition held has the text of {target.id}, only: {target.heading}"
