"""From a typed name to its target. Every command that takes a name starts here."""

import re
from contextlib import suppress
from dataclasses import replace

from lawgit.errors import UnknownName
from lawgit.model.codes import SectionId
from lawgit.model.laws import VERSION_CODE, BillId, LawId, law_id
from lawgit.model.numbering import as_range
from lawgit.names.act_sections import AmendedAct
from lawgit.names.acts import NamedAct, find_act, is_in_a_name, match_act
from lawgit.names.bills import bill_target, not_held
from lawgit.names.editions import find_edition
from lawgit.names.grammar import (
    CodeName,
    LawName,
    Place,
    compact,
    parse_chapter,
    parse_citation,
    parse_name,
    parse_page,
    split_point,
)
from lawgit.names.laws import as_credited, law_of_chapter, law_on_page
from lawgit.names.levels import level_target, onward_target, range_target
from lawgit.names.moments import Point, find_moment, laws_between
from lawgit.names.regulation_grammar import RegulationName, is_regulation, parse_regulation
from lawgit.names.sections import section_target, title_target
from lawgit.names.targets import (
    Act,
    BillTarget,
    CodeTarget,
    GroupTarget,
    LawTarget,
    Target,
    TitleTarget,
)
from lawgit.rows import Notice
from lawgit.store.records import Edition
from lawgit.store.regulations import RegulationsView
from lawgit.store.repository import Repository

# As typed: see `grammar`. A title's number may be an int.
Name = str | int
FIRST_PUBLISHED = 104  # From this Congress on, a law's text can be fetched.


def resolve(
    repo: Repository, name: Name, at: Point | None = None, gone: bool = False, amended: bool = False
) -> Target:
    """The target of a name. With `gone`, a section no longer there is found where it stood.

    With `amended`, a law means its sections in the Code, whether or not its text is held.
    """
    typed, point = split_point(str(name))
    if cited := parse_regulation(typed):
        return _in_regulations(repo, typed, cited, point or at, gone)
    target = _resolve(repo, typed, point, at, gone, amended)
    if target.edition and (moment := find_moment(repo, point or at)):
        titles = list(target.observations) if isinstance(target, CodeTarget) else []
        notices = laws_between(
            repo, target.edition, moment, titles[0] if len(titles) == 1 else None
        )
        if isinstance(target, CodeTarget):
            return _with_notices(target, notices)
        return target._replace(notices=target.notices + notices)
    return target


def _in_regulations(
    repo: Repository, typed: str, name: RegulationName, at: Point | None, gone: bool
) -> CodeTarget:
    """A command that takes the CFR has opened the repository for it."""
    from lawgit.names.regulations import regulation_target

    if not isinstance(repo, RegulationsView):
        raise UnknownName(
            f"{typed} is in the CFR, and this question is about statutes. Try show, log, diff, "
            "blame, refs or authority, without further options."
        )
    return regulation_target(repo, name, at, gone)


def _resolve(
    repo: Repository, typed: str, point: str | None, at: Point | None, gone: bool, amended: bool
) -> Target:
    parsed, edition = parse_name(typed), None if at is None else find_edition(repo, at)
    if isinstance(parsed, CodeName):
        return _in_code(repo, parsed, find_edition(repo, point or at), gone)
    if point and point not in repo.editions and re.fullmatch(VERSION_CODE, point.lower()):
        parsed = replace(parsed, version=point)
    elif point:
        edition = find_edition(repo, point)
    if amended or parsed.is_amended:
        parsed = _as_amended(repo, parsed)
    if isinstance(parsed.law, BillId):
        return _of_bill(repo, parsed, parsed.law, edition)
    return _of_law(repo, parsed, edition, gone)


def resolve_text(
    repo: Repository, name: Name, at: Point | None = None, gone: bool = False, amended: bool = False
) -> CodeTarget | BillTarget:
    """A target that has words. An Act too old for its text to be had is taken as amended."""
    target = resolve(repo, name, at, gone, amended)
    if not isinstance(target, LawTarget):
        return target
    law, hint = target.act.law, ""
    if repo.editions and law.congress < FIRST_PUBLISHED:
        with suppress(UnknownName):
            return resolve_text(repo, name, at, gone, amended=True)
    elif repo.editions and _amended(repo, target.act, target.edition).has_sections():
        hint = f' For its sections in the Code, name it "{law} as amended".'
    raise UnknownName(not_held(repo, law) + hint)


def resolve_bill(repo: Repository, name: Name, advice: str) -> BillTarget:
    """A bill or law whose text is held. `advice` is for a name that is part of the Code."""
    target = resolve(repo, name)
    if isinstance(target, LawTarget):
        raise UnknownName(not_held(repo, target.act.law))
    if isinstance(target, CodeTarget):
        raise UnknownName(f"{name} is part of the Code. {advice}")
    return target


def resolve_sections(repo: Repository, name: Name, at: Point | None) -> TitleTarget | GroupTarget:
    """A title or some of its sections, for an answer over time."""
    refusal = f"{name} is not a title, like title12, a chapter, a range or an Act as amended."
    try:
        target = resolve_text(repo, name, at)
    except UnknownName as error:
        typed = split_point(str(name))[0]
        if is_regulation(typed) or isinstance(parse_name(typed), CodeName):
            raise
        raise type(error)(f"{refusal} As a law: {error}") from None
    if not isinstance(target, TitleTarget | GroupTarget):
        advice = "`lawgit log` and `lawgit complexity` take sections, laws and bills."
        raise UnknownName(f"{refusal} {advice}")
    return target


def is_name(repo: Repository, typed: str) -> bool:
    """Where either can stand: whether this names law, and not an edition, a date or a version."""
    if "@" in typed or not typed or typed in repo.editions:
        return "@" in typed
    name = parse_name(typed)
    return (
        isinstance(name, CodeName)
        or is_regulation(typed)
        or not isinstance(name.law, str)
        or "act" in typed.lower()
        or bool(name.place and not name.whole)
    )


def names_sections(repo: Repository, typed: str, at: Point | None) -> bool:
    """Where a term can stand too: whether these words are a citation, or a known Act's section.

    It is an error if the Act is known and has no such section.
    """
    if is_regulation(typed):
        return True
    name = parse_name(typed)
    if isinstance(name, CodeName) or not name.place:
        return bool(name.place or parse_citation(typed))
    is_known = (
        not isinstance(name.law, str)
        or match_act(repo, name.law)
        or (not name.whole and is_in_a_name(repo, name.law))
    )
    return bool(is_known) and isinstance(resolve(repo, typed, at), CodeTarget)


def _in_code(repo: Repository, name: CodeName, edition: Edition, gone: bool) -> CodeTarget:
    place, section = name.place, SectionId(name.title, name.place.first)
    if not place:
        return title_target(repo, name.title, edition)
    ends = (place.first, place.last) if place.last else None
    if place.first and not place.is_onward:
        try:  # A stub can have a range for its number, and a section a hyphen in its own.
            stub = section._replace(number=" to ".join(ends)) if ends else section
            found = section_target(repo, stub, edition, place.provision, gone)
            ends = ends or as_range(place.first)
            if not ends or compact(found.spans[0].entry.number) == compact(stub.number):
                return found
        except UnknownName:
            if place.provision or not (ends := ends or as_range(place.first)):
                raise
    title = title_target(repo, name.title, edition)
    if ends:
        return range_target(repo, title, *ends)
    if place.is_onward:
        return onward_target(repo, title, section_target(repo, section, edition).spans[0].entry.id)
    return level_target(repo, title, place.levels)


def _of_bill(
    repo: Repository, name: LawName, bill: BillId | LawId, edition: Edition | None
) -> BillTarget:
    if name.place.last or name.place.provision or (name.place and not name.place.first):
        raise UnknownName("a bill is named whole or by one section, like 113hr83/E/630.")
    path = "/".join([*(number for _, number in name.place.levels), name.place.first])
    return bill_target(repo, bill, name.version)._replace(
        section=name.path or path or None, edition=edition
    )


def _as_amended(repo: Repository, name: LawName) -> LawName:
    """A bill stands for the law that it became, and a section of its text for that of the Act."""
    law = name.law
    if isinstance(law, BillId) and (became := bill_target(repo, law, None).bill.law):
        law = law_id(became)
    if name.version or isinstance(law, BillId):
        raise UnknownName("only a law or an Act is amended, not the text of a bill. Name one.")
    place = Place(first=name.path.rpartition("/")[2]) if name.path else name.place
    return replace(name, law=law, path=None, place=place, is_amended=True)


def _of_law(repo: Repository, name: LawName, edition: Edition | None, gone: bool) -> Target:
    if name.whole and is_in_a_name(repo, name.whole):  # The "Appropriations Act, 2014".
        name = replace(name, law=name.whole, place=Place())
    is_amended = bool(name.place or name.is_amended) and not name.version
    act, notices = _find_law(repo, name.law, edition, is_amended)
    if isinstance(act, str):
        return _with_notices(_of_nickname(repo, act, name.place, edition, gone), notices)
    if is_amended:
        return _with_notices(_amended(repo, act, edition).find(name.place), notices)
    if act.is_part:
        text = f"the {act.name} is part of {act.law}, and the answer is for the whole law"
        notices = [*notices, Notice(text, "name")]
    bill = repo.bill(str(act.law))
    if name.version or name.path or (bill and bill.enacted_text):
        return _of_bill(repo, name, act.law, edition)._replace(act=act, notices=notices)
    return LawTarget(str(act.law), act, edition, notices)


def _find_law(
    repo: Repository, law: BillId | LawId | str, edition: Edition | None, is_amended: bool
) -> NamedAct:
    if isinstance(law, LawId):
        is_text = not is_amended and repo.bill(str(law))
        return NamedAct(Act(law if is_text else as_credited(repo, law)), [])
    if chapter := parse_chapter(str(law)):
        return NamedAct(Act(law_of_chapter(repo, edition or find_edition(repo), *chapter)), [])
    if page := parse_page(str(law)):
        cited = law_on_page(repo, find_edition(repo), *page)
        return NamedAct(Act(cited), [Notice(f"{law} is in {cited}", "name")])

    def has_sections(act: Act) -> bool:
        return _amended(repo, act, edition).has_sections()

    return find_act(repo, str(law), has_sections if is_amended else None)


def _amended(repo: Repository, act: Act, edition: Edition | None) -> AmendedAct:
    return AmendedAct(repo, act, edition or find_edition(repo))


def _of_nickname(
    repo: Repository, citation: str, place: Place, edition: Edition | None, gone: bool
) -> CodeTarget:
    """A name of a section or chapter of the Code, whose sections go by the Code's numbers."""
    name, edition = parse_name(citation), edition or find_edition(repo)
    assert isinstance(name, CodeName)
    target = _in_code(repo, name, edition, gone)
    if not place:
        return target
    if place.first not in (entry.number for entry in target.entries(repo)):
        raise UnknownName(f"that name means {target.name}, which is cited by the Code's numbers.")
    return _in_code(repo, CodeName(name.title, place), edition, gone)


def _with_notices(target: CodeTarget, notices: list[str]) -> CodeTarget:
    target.notices = notices + target.notices
    return target
