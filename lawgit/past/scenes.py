"""What a name covered at a moment: its sections as they stood, and what that rests on."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.codes import SectionId
from lawgit.model.enactments import enactments
from lawgit.model.sections import LIVE
from lawgit.model.textform import under_heading
from lawgit.model.typography import single_spaced
from lawgit.names.editions import find_edition
from lawgit.names.grammar import CodeName, parse_name, split_point
from lawgit.names.moments import Moment, Point, find_moment
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import CodeTarget, SectionTarget, TitleTarget, name_notices
from lawgit.past.bases import PARTIAL, Doubt
from lawgit.past.lives import Life, Lives, over_lives
from lawgit.past.standing import Standing, is_unchanged, standing
from lawgit.rows import Notice, plural
from lawgit.store.derived import Table
from lawgit.store.records import Edition, Span
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

RECENT_YEARS = 1  # And the moment's own.


class Scene(NamedTuple):
    """`target` is the name at the nearest edition. It has no `moment` if it was asked of one."""

    target: CodeTarget
    sections: list[Standing]
    notices: list[str]
    moment: Moment | None = None


class _Stood(NamedTuple):
    entry: str
    edition: str
    basis: str
    text: str
    doubts: str


_STOOD = Table("stood", _Stood, __name__)


def scene_of(repo: Repository, target: CodeTarget) -> Scene:
    """At the target's edition."""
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
        notices += [text for each in sections for text in _effect_notices(repo, each, moment)]
    else:
        notices += missing_notices(repo, list(target.observations), moment)
    return Scene(target, sections, notices, moment)


def title_sections(repo: Repository, title: str, moment: Moment) -> list[Standing]:
    def work_out() -> Iterator[_Stood]:
        live = [
            s for s in stood(repo, Lives(repo).of_title(title), moment) if s.entry.title == title
        ]
        for entry, edition, basis, text, doubts in _in_order(
            live + _stubs(repo, title, moment, live)
        ):
            yield _Stood(json.dumps(entry), edition, basis, text, json.dumps(doubts))

    rows = _STOOD.rows(repo, repo.catalog_commit, work_out, detail=f"{title}@{moment}")
    return [
        Standing(
            Entry(*json.loads(entry)),
            edition,
            basis,
            text,
            tuple(map(Doubt._make, json.loads(doubts))),
        )
        for entry, edition, basis, text, doubts in rows
    ]


def stood(repo: Repository, lives: list[Life], moment: Moment) -> list[Standing]:
    """Those of these sections that existed at a moment, in order."""
    is_held = [is_unchanged(life, moment) for life in lives]
    found = [
        standing(moment, repo, life) for life, held in zip(lives, is_held, strict=True) if held
    ]
    changed = [life for life, held in zip(lives, is_held, strict=True) if not held]
    found += (
        each for _, each in over_lives(repo, partial(standing, moment), changed, "Rebuilding")
    )
    return _in_order([each for each in found if each])


def scene_notices(
    repo: Repository, sections: list[Standing], titles: list[str], moment: Moment
) -> list[str]:
    notices: list[str] = []
    rebuilt = [each for each in sections if each.text]
    if len(sections) == 1 and rebuilt:
        text = f"rebuilt for {moment} from the amendment notes of edition {rebuilt[0].edition}"
        notices.append(Notice(f"{text}; dates are those of enactment", "rebuilt"))
    elif rebuilt:
        text = f"{len(rebuilt):,} of {plural(len(sections), 'section')} rebuilt for {moment}"
        notices.append(
            Notice(f"{text} from amendment notes; dates are those of enactment", "rebuilt")
        )
    if len(sections) > 1 and (partial := sum(each.basis == PARTIAL for each in sections)):
        notices.append(Notice(f"{plural(partial, 'section')} with provisions in doubt", "doubt"))
    ended = {repo.observations(title)[-1].edition for title in titles}
    for edition in (e for e in repo.editions.values() if e.label in ended and e.date < moment.date):
        text = f"laws after edition {edition.label} ({edition.date}) are not in this text"
        notices.append(Notice(f"{text}, as no later edition of it is held", "superseded"))
    return notices


def missing_notices(repo: Repository, titles: list[str], moment: Moment) -> list[str]:
    """For an answer about many sections, from before any edition of their title."""
    oldest = (repo.editions[repo.edition_observed(title, 0)] for title in titles)
    text = (
        "sections that were repealed or wholly replaced before the oldest edition held are missing"
    )
    return [Notice(text, "coverage")] if any(each.date > moment.date for each in oldest) else []


def _effect_notices(repo: Repository, section: Standing, moment: Moment) -> Iterator[str]:
    """A law is in the text from its enactment. If that was recent, it may not yet have applied."""
    from lawgit.text.notes.reading import effective_note, pending_laws

    notes = repo.read(section.entry.notes) if section.entry.notes else ""
    since, pending = str(int(moment.date[:4]) - RECENT_YEARS), pending_laws(notes)
    for law, date, *_ in enactments(section.entry.credit)[1:]:
        if law in pending:
            yield Notice(
                f"edition {section.edition} holds back some of {law} until it takes effect", "doubt"
            )
        elif law and date >= since and (said := effective_note(notes, law)):
            yield Notice(
                f"on when {law} took effect: {shorten(said, 400, placeholder=' …')}", "rebuilt"
            )


def _targets_around(
    repo: Repository, typed: str, moment: Moment, amended: bool
) -> list[CodeTarget]:
    """The name in the edition in force, and in the next that has it; none if it is a bill."""
    official = [edition for edition in repo.editions.values() if not edition.base]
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


def spans_of(repo: Repository, target: CodeTarget, ever: bool = False) -> list[Span]:
    """Those of a target's sections; with `ever`, of a title's former sections too."""
    if isinstance(target, SectionTarget):
        return target.spans
    spans = [span for title in target.observations for span in repo.spans_of_title(title)]
    if ever and isinstance(target, TitleTarget):
        return spans
    members = set(target.entries(repo))
    return [span for span in spans if span.entry in members]


def _of_group(repo: Repository, targets: list[CodeTarget], moment: Moment) -> list[Standing]:
    lives = Lives(repo).of_spans(span for target in targets for span in spans_of(repo, target))
    live = stood(repo, lives, moment)
    taken = {each.entry.id for each in live}
    first = scene_of(repo, targets[0]).sections if targets[0].edition.date <= moment.date else []
    sections = live + [s for s in first if s.entry.status != LIVE and s.entry.id not in taken]
    if not targets[-1].origins:
        return _in_order(sections)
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
    found = stood(repo, list(dict.fromkeys(named + others)), moment)
    if exact := [each for each in found if each.entry.id == target.id]:
        return exact
    seen = targets[0].edition.date <= moment.date
    stubs = [s for s in scene_of(repo, targets[0]).sections if s.entry.status != LIVE and seen]
    stubs += [
        Standing(life.stub, life.gone_by.label)
        for life in named
        if life.stub and life.gone_by and life.sightings[0].first.date <= moment.date
    ]
    if sections := stood(repo, named, moment) or stubs[:1]:
        return sections
    if may_be_empty:
        return []
    raise UnknownName(_why_absent(repo, target, named, moment))


def _why_absent(repo: Repository, target: SectionTarget, lives: list[Life], moment: Moment) -> str:
    for life in lives:
        if life.gone_by and life.gone_by.date <= moment.date:
            last = life.sightings[-1].last.label
            return f"{target.id} was gone by {life.gone_by.label}. Try `{target.id}@{last}`, or its log."
        entry = life.sightings[0].entry
        for born in enactments(entry.credit)[:1]:
            prior = under_heading(repo.read(entry.notes) if entry.notes else "", "Prior Provisions")
            said = (
                f" Its notes say: {single_spaced(prior[0].partition(chr(10))[0])}" if prior else ""
            )
            return (
                f"{target.id} was enacted by {born.law} on {born.date}, after {moment}. "
                f"No edition held has an earlier section of that number.{said}"
            )
    return f"no edition held has the text of {target.id}, only: {target.heading}"


def _stubs(repo: Repository, title: str, moment: Moment, live: list[Standing]) -> list[Standing]:
    """Those of the edition in force."""
    seen = [
        each for each in repo.observations(title) if repo.editions[each.edition].date <= moment.date
    ]
    taken = {each.entry.number for each in live}
    entries = repo.entries(seen[-1]) if seen else []
    return [
        Standing(e, seen[-1].edition) for e in entries if e.status != LIVE and e.number not in taken
    ]


def _in_order(sections: list[Standing]) -> list[Standing]:
    return sorted(sections, key=lambda each: (each.entry.id.order, each.entry.file))
