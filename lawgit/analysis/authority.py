"""`authority`: the statutes behind a part of the CFR, and the parts that rest on a statute."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from lawgit.analysis.authority_notes import LAW, Ground, grounds, resting_on
from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import UNKNOWN
from lawgit.analysis.regulation_graph import RegulationGraph
from lawgit.analysis.statutes import Statutes
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, USC, SectionId
from lawgit.model.credits import enacting_laws
from lawgit.model.laws import LawId, law_id
from lawgit.model.parts import held_part
from lawgit.model.sections import LIVE
from lawgit.names.codes import code_of
from lawgit.names.editions import find_edition
from lawgit.names.grammar import CodeName, parse_name, split_point
from lawgit.names.laws import credits_of
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve
from lawgit.names.targets import (
    BillTarget,
    CodeTarget,
    LawTarget,
    PartsTarget,
    SectionTarget,
    TitleTarget,
    name_notices,
)
from lawgit.rows import Notice, Rows, listed, plural
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.citations import NOTE


@dataclass(frozen=True)
class Authority:
    """A `part` of the CFR names as its authority a `section` of the US Code, or a whole `law`.

    `status` is that of the section named, as in `refs`, or `removed` if it left no stub; `moved_to`
    is where it went. `kind` is section, range, et seq., note or law. `within` is set where only a
    subpart or a section names it. `heading` and `observed` are the part's.
    """

    part: str
    section: str | None
    text: str
    status: str | None
    moved_to: str | None
    law: str | None
    kind: str
    within: str | None
    heading: str
    observed: str


def authority(repo: Location, name: Name, *, at: Point | None = None) -> Rows[Authority]:
    """The statutes behind a part or title of the CFR, or the parts that rest on a statute.

    Without a point, each code is as last held.
    """
    repo, (typed, point) = opened(repo), split_point(str(name))
    answer = _of_regulation if code_of(typed) == CFR else _of_statute
    return answer(repo, typed, point or at)


def _of_regulation(repo: Repository, name: str, at: Point | None) -> Rows[Authority]:
    target = resolve(regulations_of(repo), name, at)
    assert isinstance(target, CodeTarget)
    day = None if at is None else max(seen.day for seen in target.observations.values())
    day = target.edition.date if day and target.edition.label == target.edition.date else day
    graph = RegulationGraph(repo, target.edition, Statutes.on(repo, day))
    found = grounds(graph, list(target.observations))
    warnings = target.notices + graph.statutes.caveats()
    if not isinstance(target, PartsTarget):
        warnings.append("authority is stated for whole parts; `within` says where it is narrower")
    naming = {ground.part for ground in found}
    if silent := [
        held_part(k) for k, s in target.observations.items() if s.sections and k not in naming
    ]:
        warnings.append(Notice(f"no statute is found in the notes of {listed(silent)}", "coverage"))
    return _rows(graph, ((ground, ground.section) for ground in found), warnings)


def _of_statute(repo: Repository, name: str, at: Point | None) -> Rows[Authority]:
    regulations = regulations_of(repo)
    if at is None or str(at) in regulations.editions or not repo.statutes.editions:
        edition = find_edition(regulations, at)
        statutes = Statutes.on(repo, None if at is None else edition.date)
    else:
        own = find_edition(repo.statutes, at)
        statutes = Statutes(repo, CodeGraph(repo.statutes, own))
        edition = find_edition(regulations, own.date if str(at) == own.label else at)
    graph = RegulationGraph(repo, edition, statutes)
    stated = grounds(graph)
    sections, law, warnings = _meant(statutes, name, {ground.section for ground in stated})
    found = list(resting_on(statutes, stated, sections))
    if law:  # A later law may add a section inside a range that was written long before.
        found = [(g, s) for g, s in found if g.moved_to or SectionId(g.title, g.first) in sections]
    found += [(g, g.section) for g in stated if g.kind == LAW and g.number == str(law)]
    order = {key: place for place, key in enumerate(graph.titles)}
    found.sort(key=lambda pair: order[pair[0].part])
    return _rows(graph, found, warnings + statutes.caveats()[:1] + graph.caveats())


def _meant(
    statutes: Statutes, name: str, named: set[SectionId]
) -> tuple[set[SectionId], LawId | None, list[str]]:
    """The sections that a name stands for, and the law if it is a whole one."""
    repo, parsed, label = statutes.repo, parse_name(name), statutes.key or None
    try:
        target = resolve(repo, name, label, gone=True)
    except UnknownName:  # A note can name what no edition held has.
        if isinstance(parsed, CodeName) and (typed := _among(named, parsed)):
            return typed, None, []
        raise
    if isinstance(target, CodeTarget):
        sections = {entry.id for entry in target.entries(repo)}
        sections |= {target.id} if isinstance(target, SectionTarget) else set()
        if isinstance(target, TitleTarget):
            sections |= {each for each in named if each.title == target.observation.title}
        whole = [f"the answer is for the whole of {target.name}"] if target.provision else []
        return sections, None, name_notices(target) + whole
    law = _law_of(target)
    if target.act and target.act.is_part:
        return _meant(statutes, f"{name} as amended", named)
    text = f"a part rests on {law} if it names the law, or a section that the law enacted"
    return _enacted(statutes, law), law, [*name_notices(target), Notice(text, "name")]


def _among(named: set[SectionId], name: CodeName) -> set[SectionId]:
    wanted = name.place.first.lower()
    is_plain = not (name.place.levels or name.place.last or name.place.is_onward)
    return {
        s for s in named if is_plain and s.title == name.title and wanted in ("", s.number.lower())
    }


def _law_of(target: BillTarget | LawTarget) -> LawId:
    if isinstance(target, LawTarget):
        return target.act.law
    if not target.bill.law or target.section:
        raise UnknownName(
            f"no part rests on a bill's text. For the regulations that {target.name} would "
            f"unsettle, use `lawgit impact {target.name} --code cfr`."
        )
    return law_id(target.bill.law)


def _enacted(statutes: Statutes, law: LawId) -> set[SectionId]:
    """The law's own sections, as amended, and those that it added to others or to a title."""
    if not statutes.graph:
        return set()
    repo, titles = statutes.repo, statutes.graph.titles
    touched = credits_of(repo, statutes.graph.edition, law)
    entries = (
        s.entry for _, title, number in touched for s in repo.spans_at(titles[title], number)
    )
    return {
        entry.id
        for entry in entries
        if law in (USC.read_origin(entry.credit).law, *enacting_laws(entry.credit))
    }


def _rows(
    graph: RegulationGraph, found: Iterable[tuple[Ground, SectionId]], warnings: list[str]
) -> Rows[Authority]:
    """One row for a part and a section, however often its notes name that."""
    alike = defaultdict(list)
    for ground, section in found:
        # Under its old number, a section is shown as the note has it.
        named = ground.section if ground.moved_to == str(section) else section
        alike[held_part(ground.part).whole, named, ground.kind == NOTE].append(ground)
    rows = []
    for (part, section, _), (first, *others) in alike.items():
        places = dict.fromkeys(ground.within for ground in (first, *others))
        is_named, code = section == first.section, graph.statutes.graph
        row = Authority(
            part=str(part),
            section=None if first.kind == LAW else str(section),
            text="; ".join(dict.fromkeys(ground.text for ground in (first, *others))),
            status=(first.status or None) if is_named or not code else code.status(section),
            moved_to=(first.moved_to or None) if is_named else None,
            law=first.number if first.kind == LAW else None,
            kind=first.kind,
            within=None if "" in places else "; ".join(places),
            heading=graph.titles[first.part].heading,
            observed=graph.titles[first.part].edition,
        )
        rows.append(row)
    if gone := sum(row.status not in (None, LIVE, UNKNOWN) for row in rows):
        text = (
            f"{plural(gone, 'section')} named as authority: repealed, moved or missing; see status"
        )
        warnings = [*warnings, Notice(text, "doubt")]
    return Rows(Authority, rows, warnings)
