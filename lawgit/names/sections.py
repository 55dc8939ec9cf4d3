"""From a title's number, or a section's, to what an edition holds under it."""

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.codes import SectionId
from lawgit.model.numbering import covers, neighbours
from lawgit.names.caveats import edition_caveats
from lawgit.names.editions import find_title
from lawgit.names.grammar import compact
from lawgit.names.targets import SectionTarget, TitleTarget
from lawgit.store.records import Edition, Observation, Span
from lawgit.store.repository import Repository


def title_target(repo: Repository, title: str, edition: Edition) -> TitleTarget:
    observation = find_title(repo, title, edition)
    return TitleTarget(
        name=f"title{title}",
        heading=observation.heading,
        edition=edition,
        observations={title: observation},
        notices=edition_caveats(edition, [observation]),
    )


def section_target(
    repo: Repository, section: SectionId, edition: Edition, provision: str = "", gone: bool = False
) -> SectionTarget:
    """A section at an edition. With `gone`, one no longer there is found where it stood."""
    observation = find_title(repo, section.title, edition)
    spans = _find_spans(repo, section, observation, gone)
    entry = spans[0].entry
    is_one_of_group = " " in entry.number and entry.number[0].isdigit()
    section = section if is_one_of_group else entry.id
    return SectionTarget(
        name=str(section),
        heading=entry.heading,
        edition=edition,
        observations={section.title: observation},
        notices=edition_caveats(edition, [observation]),
        provision=provision,
        id=section,
        spans=spans,
    )


def _find_spans(
    repo: Repository, section: SectionId, observation: Observation, gone: bool
) -> list[Span]:
    def current(spans: list[Span]) -> list[Span]:
        return [span for span in spans if span.is_in(observation)]

    title, number = section.title, section.number
    if spans := repo.spans_at(observation, number):
        return spans
    held = [s for s in repo.spans_of_title(title, observation.draft) if s.first <= observation.seq]
    typed = compact(number).lower()
    alike = [span for span in held if compact(span.entry.number).lower() == typed]
    exact = [span for span in alike if span.entry.number == number]
    if len(spellings := sorted({span.entry.id for span in current(alike)})) > 1:
        raise AmbiguousName(f"{number} could be {', '.join(map(str, spellings))}.")
    if spans := current(alike) or ((exact or alike)[-1:] if gone else []):
        return spans
    groups = [span for span in current(held) if " " in span.entry.number]
    if stubs := [s for s in groups if "." not in number and covers(s.entry.number, number)]:
        return stubs
    if alike:
        last = repo.observations(title)[alike[-1].end - 1].edition
        raise UnknownName(
            f"{section} is not in {observation.edition}. Try `{section}@{last}`, or its log."
        )
    near = neighbours(number, {span.entry.number for span in current(held)})
    hint = ", ".join(str(SectionId(title, each)) for each in near)
    raise UnknownName(
        f"there is no {section} in {observation.edition}." + (f" Nearest: {hint}." if hint else "")
    )
