"""From a name in the CFR to what an edition holds under it."""

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.codes import CFR, SectionId, regulation_id
from lawgit.model.numbering import covers, natural_order, neighbours
from lawgit.model.parts import Part, held_part, is_appendix
from lawgit.model.sections import Level, placed_sections
from lawgit.names.caveats import edition_caveats
from lawgit.names.editions import find_edition, newest_among
from lawgit.names.levels import numbered_between
from lawgit.names.moments import Point
from lawgit.names.regulation_grammar import RegulationName
from lawgit.names.targets import CodeTarget, GroupTarget, PartsTarget, SectionTarget, Selection
from lawgit.rows import Notice, listed
from lawgit.store.records import Observation, Span
from lawgit.store.regulations import RegulationsView
from lawgit.text.pairing import Entry


def regulation_target(
    repo: RegulationsView, name: RegulationName, at: Point | None, gone: bool
) -> CodeTarget:
    """Without a point, it is as last held."""
    history = repo.observations_in(name.title, name.part)
    cited = str(Part(name.title, name.part)) if name.part else f"{name.title} CFR"
    if not history:
        raise UnknownName(f'{cited} is not held. Get it with `lawgit fetch "{cited}"`.')
    at = name.year or at
    edition = newest_among(repo, history) if at is None else find_edition(repo, at)
    held = repo.latest(edition, history)
    if not held:
        first = min(history, key=lambda seen: seen.day).edition
        raise UnknownName(
            f"{cited} is not held as early as {edition.label}, only from {first}. "
            f'Get it with `lawgit fetch "{cited}" --edition {edition.date[:4]}`.'
        )
    whole = PartsTarget(
        name=cited,
        heading=_heading(repo, history, bool(name.part)),
        edition=edition,
        observations=held,
        notices=edition_caveats(edition, held.values()) + _slices_held(held, name),
        history=history,
    )
    reserved = f"{name.first} to {name.last}"
    if name.last and any(repo.spans_at(seen, reserved) for seen in held.values()):
        return _section(repo, whole, name._replace(first=reserved), gone)
    if name.last:
        return _range(repo, whole, name)
    if name.first:
        return _section(repo, whole, name, gone)
    return _level(repo, whole, name.levels) if name.levels else whole


def _heading(repo: RegulationsView, history: list[Observation], is_part: bool) -> str:
    newest = sorted((seen for seen in history if seen.tree), key=lambda s: s.day, reverse=True)
    if is_part:
        return newest[0].heading
    tops = (top for seen in newest for top in repo.levels_above(seen.title)[:1])
    return next((top.heading for top in tops if top.label.lower().startswith("title")), "")


def _slices_held(held: dict[str, Observation], name: RegulationName) -> list[str]:
    slices = [part for part in map(held_part, held) if part.is_slice]
    text = f"of a part that fills several volumes, these are held: {listed(slices, 20)}"
    return [Notice(text, "coverage")] if slices and not name.first else []


def _section(
    repo: RegulationsView, whole: PartsTarget, name: RegulationName, gone: bool
) -> SectionTarget:
    """The number may end in what looks like a provision: 48.4061(a)."""
    readings = [(name.first, name.provision), (name.first + name.provision, "")]
    for number, provision in readings:
        for seen in whole.observations.values():
            if spans := _spans(repo, seen, number, gone):
                entry = spans[0].entry
                section = entry.id._replace(number=number) if " to " in entry.number else entry.id
                return SectionTarget(
                    name=str(section),
                    heading=entry.heading,
                    edition=whole.edition,
                    observations={seen.title: seen},
                    notices=edition_caveats(whole.edition, [seen]),
                    provision=provision,
                    id=section,
                    spans=spans,
                )
    raise UnknownName(_why_absent(repo, whole, regulation_id(name.title, name.first)))


def _spans(repo: RegulationsView, seen: Observation, number: str, gone: bool) -> list[Span]:
    if spans := repo.spans_at(seen, number):
        return spans
    held = [span for span in repo.spans_of_title(seen.title) if span.first <= seen.seq]
    alike = [span for span in held if span.entry.number.lower() == number.lower()]
    reserved = [
        span
        for span in held
        if span.is_in(seen) and " to " in span.entry.number and covers(span.entry.number, number)
    ]
    return [span for span in alike if span.is_in(seen)] or (alike[-1:] if gone else []) or reserved


def _why_absent(repo: RegulationsView, whole: PartsTarget, section: SectionId) -> str:
    had = [seen for seen in whole.history if repo.spans_at(seen, section.number)]
    if had:
        nearest = max(had, key=lambda seen: (repo.includes(whole.edition, seen), seen.day))
        return f"{section} is not held in {whole.edition.label}. Try `{section}@{nearest.edition}`."
    parts = list(map(held_part, whole.observations))
    if not any(part.covers(section.number) for part in parts):
        return (
            f"{section} would be in a volume that is not held, only {listed(parts, 20)}. "
            f'Get it with `lawgit fetch "{whole.name}"`.'
        )
    numbers = {entry.number for entry in whole.entries(repo)}
    near = neighbours(section.number, numbers)
    if is_appendix(section.number):
        near = sorted(filter(is_appendix, numbers), key=natural_order)
    hint = listed((section._replace(number=number) for number in near), 12)
    return f"there is no {section} in {whole.observation.edition}." + (
        f" Nearest: {hint}." if near else ""
    )


def _range(repo: RegulationsView, whole: PartsTarget, name: RegulationName) -> CodeTarget:
    cited = CFR.cite(name.title, f"{name.first} to {name.last}")
    if name.last.partition(".")[0] != name.part:
        raise UnknownName(f"{cited} is no range. Give two sections of one part.")
    group = _group(repo, whole, cited, "", numbered_between(name.first, name.last, cited))
    if not group.members:
        raise UnknownName(f"{whole.edition.label} has no section in {cited}.")
    return group


def _level(
    repo: RegulationsView, whole: PartsTarget, wanted: tuple[tuple[str, str], ...]
) -> CodeTarget:
    """A subpart, or a chapter or another level above the parts, which eCFR answers leave out."""
    labels = [f"{kind} {number}" for kind, number in wanted]
    cited = " ".join([whole.name, *(f"{kind} {number.upper()}" for kind, number in wanted)])
    found: set[tuple[Level, ...]] = set()

    def select(seen: Observation, entries: list[Entry]) -> list[Entry]:
        numbers = set()
        for levels, section in placed_sections(
            [*repo.levels_above(seen.title), *repo.title_outline(seen)]
        ):
            own = [level.label.lower() for level in levels]
            if all(label in own for label in labels):
                numbers.add(section.number)
                found.add(levels[: max(map(own.index, labels)) + 1])
        return [entry for entry in entries if entry.number in numbers]

    group = _group(repo, whole, cited, "", select)
    if not found:
        raise UnknownName(f"no {cited} is held in {whole.edition.label}.")
    places = {tuple(level.label.upper() for level in each[1:]) for each in found}
    if len(places) > 1 and wanted[0][0] == "subchapter":
        raise AmbiguousName(f"{cited} could be {listed(sorted(map(' '.join, places)), 8, '; ')}.")
    group.heading = min(found)[-1].heading
    return group


def _group(
    repo: RegulationsView, whole: PartsTarget, name: str, heading: str, select: Selection
) -> GroupTarget:
    members = {key: select(seen, repo.entries(seen)) for key, seen in whole.observations.items()}
    held = {key: seen for key, seen in whole.observations.items() if members[key]}
    return GroupTarget(
        name=name,
        heading=heading,
        edition=whole.edition,
        observations=held,
        notices=edition_caveats(whole.edition, held.values()),
        members=[entry for key in held for entry in members[key]],
        select=select,
    )
