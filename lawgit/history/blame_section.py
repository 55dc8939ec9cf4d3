"""`blame SECTION`: the one law behind each provision, or behind each run of words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.codes import CFR
from lawgit.model.sections import LIVE, provision_paths
from lawgit.names.caveats import estimated_dates, mixed_readers
from lawgit.names.codes import opened_for
from lawgit.names.editions import refuse_draft
from lawgit.names.moments import Point
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import CodeTarget, GroupTarget, PartsTarget, SectionTarget
from lawgit.rows import NOT_A_COLUMN, Notice, Rows, listed, plural
from lawgit.store.derived import Table
from lawgit.store.records import Span
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.provisions import provision_indexes


@dataclass(frozen=True)
class ProvisionOrigin:
    """`law` last changed a provision's words, and is None where that is not narrowed to one.

    A label, a closing "and", "or" or mark, and the editors' changes do not count. `added_by` wrote
    it. `bill` and `sponsor` are those of `law`, if held. `doubtful_laws` came later, and their
    notes do not say which of many provisions they changed: it may have been this one.

    By the editions alone, it has read so since `edition`; if `oldest`, since some time before.
    `laws` lists every law that may be behind that wording, `earlier_laws` those behind the ones
    before. An `editorial` change has no law behind it.

    In the CFR the laws are citations of the Federal Register, and `enacted` is the day of one.
    """

    provision: str
    text: str
    edition: str
    date: str
    laws: tuple[str, ...]
    oldest: bool
    editorial: bool
    earlier_laws: tuple[str, ...]
    section: str
    observed: str
    date_estimated: bool
    law: str | None = None
    law_section: str | None = None
    law_name: str | None = None
    enacted: str | None = None
    added_by: str | None = None
    bill: str | None = None
    sponsor: str | None = None
    doubtful_laws: tuple[str, ...] = ()


@dataclass(frozen=True)
class WordRun:
    """Words that one law put side by side. A provision's runs, joined, are its text."""

    provision: str
    text: str
    law: str | None
    enacted: str | None
    law_section: str | None
    law_name: str | None
    section: str
    observed: str
    line: int = field(default=0, metadata=NOT_A_COLUMN)
    depth: int = field(default=0, metadata=NOT_A_COLUMN)


class LineBlame(NamedTuple):
    edition: str
    laws: str
    oldest: bool
    editorial: bool
    earlier_laws: str
    law: str | None
    law_section: str | None
    law_name: str | None
    enacted: str | None
    added_by: str | None
    bill: str | None
    sponsor: str | None
    doubtful_laws: str


_BLAME = Table("blame", LineBlame, __name__)


def blame_section(repo: Location, name: Name, *, at: Point | None = None) -> Rows[ProvisionOrigin]:
    """One row for each provision of a section, or of several, followed through renumbering."""
    repo = opened_for(repo, name)
    target, spans, warnings = _sections(repo, name, at)
    if repo.code == CFR:
        return _of_regulations(repo, target, spans, warnings)
    rows = [row for span in spans for row in _of_section(repo, target, span)]
    warnings += estimated_dates(repo.editions[row.edition] for row in rows)
    warnings += mixed_readers(repo.observations(title) for title in target.observations)
    if rivals := dict.fromkeys(law for row in rows if row.law for law in row.doubtful_laws):
        text = f"the notes do not say just what {listed(rivals)} changed; see doubtful_laws"
        warnings.append(Notice(text, "doubt"))
    return Rows(ProvisionOrigin, rows, warnings + _unnarrowed(rows, "provision"))


def blame_words(repo: Location, name: Name, *, at: Point | None = None) -> Rows[WordRun]:
    """One row for each run of words that one law wrote."""
    from lawgit.history.blame_lines import word_runs

    repo = opened(repo)
    target, spans, warnings = _sections(repo, name, at)
    rows = []
    for span in spans:
        section, cite = repo.section(span.entry), str(span.entry.id)
        paths, runs = provision_paths(section.provisions), word_runs(repo, target, span)
        observed = target.observations[span.entry.title].edition
        rows += [
            WordRun(paths[index], *run, cite, observed, index, section.provisions[index].depth)
            for index in provision_indexes(section, target.provision, cite)
            for run in runs[index]
        ]
    return Rows(WordRun, rows, warnings + _unnarrowed(rows, "run"))


def _sections(
    repo: Repository, name: Name, at: Point | None
) -> tuple[CodeTarget, list[Span], list[str]]:
    target = resolve_text(repo, name, at)
    if not isinstance(target, SectionTarget | GroupTarget | PartsTarget):
        raise UnknownName(
            "blame takes a section of the Code or a term. "
            f"Try `lawgit log {name}`, or --term to search for it."
        )
    spans, warnings = [], list(target.notices)
    for entry in target.entries(repo):
        observation = target.observations[entry.title]
        if observation.draft:
            refuse_draft(target.edition)
        if entry.status == LIVE:
            spans.append(
                next(s for s in repo.spans_at(observation, entry.number) if s.entry == entry)
            )
        elif isinstance(target, SectionTarget):
            warnings.append(
                f"{entry.id} has no text: {entry.heading}. `lawgit log` has its history"
            )
    if isinstance(target, SectionTarget) and len(target.spans) > 1:
        warnings.append("two sections have this number; both are shown")
    return target, spans, warnings


def _of_section(repo: Repository, target: CodeTarget, span: Span) -> Iterator[ProvisionOrigin]:
    def work_out() -> Iterator[LineBlame]:
        from lawgit.history.blame_lines import line_blames

        return map(LineBlame._make, line_blames(repo, target, span))

    entry = span.entry
    detail = f"{entry.title}/{entry.file}@{target.edition.label}"
    blames = _BLAME.rows(repo, repo.law_state, work_out, detail=detail)
    section, cite = repo.section(entry), str(entry.id)
    paths = provision_paths(section.provisions)
    for index in provision_indexes(section, target.provision, cite):
        known = blames[index]
        edition = repo.editions[known.edition]
        yield ProvisionOrigin(
            provision=paths[index],
            text=section.provisions[index].line,
            edition=edition.label,
            date=edition.date,
            laws=tuple(known.laws.split()),
            oldest=bool(known.oldest),
            editorial=bool(known.editorial),
            earlier_laws=tuple(known.earlier_laws.split()),
            section=cite,
            observed=target.observations[entry.title].edition,
            date_estimated=edition.estimated,
            law=known.law,
            law_section=known.law_section,
            law_name=known.law_name,
            enacted=known.enacted,
            added_by=known.added_by,
            bill=known.bill,
            sponsor=known.sponsor,
            doubtful_laws=tuple(known.doubtful_laws.split()),
        )


def _of_regulations(
    repo: Repository, target: CodeTarget, spans: list[Span], warnings: list[str]
) -> Rows[ProvisionOrigin]:
    from lawgit.history.regulation_blame import only, rule_origins

    rows = []
    for span in spans:
        section, cite = repo.section(span.entry), str(span.entry.id)
        paths, origins = provision_paths(section.provisions), rule_origins(repo, target, span)
        for index in provision_indexes(section, target.provision, cite):
            origin = origins[index]
            rule, writer = only(origin.rules), only(origin.added_by)
            row = ProvisionOrigin(
                provision=paths[index],
                text=section.provisions[index].line,
                edition=origin.seen.edition,
                date=origin.seen.day,
                laws=tuple(map(str, origin.rules)),
                oldest=origin.oldest,
                editorial=origin.is_editorial,
                earlier_laws=tuple(map(str, origin.earlier)),
                section=cite,
                observed=target.observations[span.entry.title].edition,
                date_estimated=False,
                law=str(rule) if rule else None,
                enacted=(rule.published or None) if rule else None,
                added_by=str(writer) if writer else None,
            )
            rows.append(row)
    if count := sum(len(row.laws) > 1 for row in rows):
        text = f"the editions held do not narrow {plural(count, 'provision')} to one rule; see laws"
        warnings.append(Notice(text, "doubt"))
    if count := sum(not row.laws and not row.editorial for row in rows):
        text = f"the source notes name no rule for {plural(count, 'provision')}"
        warnings.append(Notice(text, "doubt"))
    return Rows(ProvisionOrigin, rows, [*warnings, "dates are those of publication, not of effect"])


def _unnarrowed(rows: list[ProvisionOrigin] | list[WordRun], noun: str) -> list[str]:
    count = sum(row.law is None for row in rows)
    text = (
        f"the notes do not narrow {plural(count, noun)} to one law; `lawgit log --by-law` has them"
    )
    return [Notice(text, "doubt")] if count else []
