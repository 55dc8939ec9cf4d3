"""`changes LAW` and `log --by-law`: what one law did, as the Code's notes tell it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from lawgit.errors import UnknownName
from lawgit.history.diff_moments import doubt_notices
from lawgit.history.differences import Difference, Side, compare, unshown, with_doubts, within
from lawgit.model.codes import CFR
from lawgit.model.enactments import Enactment, enactments
from lawgit.model.laws import LawId, law_id
from lawgit.model.rules import cited_rules
from lawgit.model.spelling import spelled_id
from lawgit.names.codes import opened_for
from lawgit.names.editions import refuse_draft
from lawgit.names.grammar import split_point
from lawgit.names.law_facts import law_facts
from lawgit.names.laws import as_credited
from lawgit.names.moments import Point, find_moment
from lawgit.names.resolve import Name, resolve, resolve_text
from lawgit.names.targets import BillTarget, CodeTarget, LawTarget, SectionTarget, name_notices
from lawgit.past.bases import OBSERVED, PARTIAL, REBUILT, WHOLE, Doubt
from lawgit.past.lives import Life, Lives, over_lives, spans_of
from lawgit.past.revisions import Revision, Transition, transitions
from lawgit.past.standing import unseen_end
from lawgit.rows import Notice, Rows, listed
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.notes.reading import effective_note
from lawgit.text.notes.tree import section_of
from lawgit.text.pairing import ADDED, CHANGED, MOVED, REPEALED
from lawgit.text.rule_changes import is_abridged


@dataclass(frozen=True)
class LawEntry:
    """What a law did to a section. `status` is added, changed, moved or repealed.

    `basis` is `partial` where the words before or after are in doubt, and the counts with them.
    `effective` quotes the editors on when it took effect. `section` is its number after the law.
    In the CFR, `law` is a citation of the Federal Register, and no words are counted.
    """

    law: str | None
    law_section: str | None
    law_name: str | None
    enacted: str | None
    provisions: tuple[str, ...]
    words_added: int | None
    words_removed: int | None
    basis: str
    status: str
    section: str
    bill: str | None
    sponsor: str | None
    notes: tuple[str, ...]
    effective: str | None
    observed: str


def log_by_law(repo: Location, name: Name, *, at: Point | None = None) -> Rows[LawEntry]:
    """A row for each law that wrote, amended or repealed a section, or several, newest first."""
    repo, (typed, point) = opened_for(repo, name), split_point(str(name))
    if repo.code == CFR:
        return _log_by_rule(repo, name, at)
    moment = find_moment(repo, point or at)
    target = resolve_text(repo, typed, None if moment else point or at, gone=True, amended=True)
    assert isinstance(target, CodeTarget)
    refuse_draft(target.edition)
    lives = [life.until(target.edition) for life in Lives(repo).of_spans(spans_of(repo, target))]
    found = over_lives(repo, partial(_entries, target.provision), lives)
    dated = [pair for _, pairs in found for pair in pairs if not moment or moment.includes(pair[0])]
    dated.sort(key=lambda pair: pair[1].section)
    dated.sort(key=lambda pair: pair[0].order, reverse=True)
    rows = [row for _, row in dated]
    warnings = list(target.notices)
    if any(row.basis == PARTIAL for row in rows):
        warnings.append(Notice("where the basis is partial, some words are not counted", "doubt"))
    return Rows(LawEntry, rows, warnings)


def _log_by_rule(repo: Repository, name: Name, at: Point | None) -> Rows[LawEntry]:
    """A source note names the rules, and does not say what they did."""
    target = resolve_text(repo, name, at, gone=True)
    assert isinstance(target, CodeTarget)
    entries = target.entries(repo)
    dated = [
        (rule, entry, CHANGED if place else ADDED)
        for entry in entries
        for place, rule in enumerate(cited_rules(entry.credit))
    ]
    rows = (
        LawEntry(
            law=str(rule),
            law_section=None,
            law_name=None,
            enacted=rule.published or None,
            provisions=(),
            words_added=None,
            words_removed=None,
            basis=PARTIAL,
            status=status,
            section=str(entry.id),
            bill=None,
            sponsor=None,
            notes=(),
            effective=None,
            observed=target.observations[entry.title].edition,
        )
        for rule, entry, status in sorted(dated, key=lambda each: each[0], reverse=True)
    )
    text = (
        "a source note goes back only to the last full revision, gives the days of publication, "
        "and does not say what a rule changed"
    )
    warnings = [*target.notices, Notice(text, "doubt")]
    if short := [entry.id for entry in entries if is_abridged(repo.notes(entry))]:
        text = f"the editors leave most rules out of the note of {listed(short)}"
        warnings.append(Notice(text, "doubt"))
    return Rows(LawEntry, rows, warnings)


def changes(repo: Location, law: str, name: Name | None = None) -> Rows[Difference]:
    """Each section that a law changed, before and after it. `name` keeps to part of the Code."""
    repo = opened(repo)
    found, warnings = _named_law(repo, law)
    words = (
        f"Pub. L. {found.congress}-{found.number}," if found.congress else f"ch. {found.number},"
    )
    spans = repo.spans_crediting(words)
    provision = ""
    if name is not None:
        target = resolve_text(repo, name, gone=True, amended=True)
        assert isinstance(target, CodeTarget)
        lineages = {span.lineage for span in spans_of(repo, target, ever=True)}
        spans, provision = [s for s in spans if s.lineage in lineages], target.provision
        warnings += name_notices(target)
    results = over_lives(repo, partial(_by_law, found, provision), Lives(repo).of_spans(spans))
    ordered = sorted(results, key=lambda pair: (pair[0].entry.id.order, pair[0].entry.blob))
    rows = [row for _, row in ordered if row]
    if not rows:
        warnings.append(
            f"{found} wrote or amended no section held" + (f" in {name}" if name else "")
        )
    text = "rebuilt from amendment notes; statutory notes and sections not held are left out"
    answer = Rows(Difference, rows, [*warnings, Notice(text, "rebuilt"), *doubt_notices(rows)])
    credited = (each for span in spans for each in enactments(span.entry.credit))
    answer._basis = {
        "law": ", ".join(filter(None, (spelled_id(found), law_facts(repo, found).name))),
        "enacted": next((each.date for each in credited if each.law == found), ""),
    }
    return answer


def amendments(repo: Repository, target: SectionTarget) -> list[tuple[Enactment, Difference]]:
    """What each law did to a section, newest first."""
    lives = (life.until(target.edition) for life in Lives(repo).of_spans(target.spans))
    return [(law, row) for life in lives for law, row, _ in _steps("", repo, life) if row]


def _named_law(repo: Repository, typed: str) -> tuple[LawId, list[str]]:
    target = resolve(repo, typed)
    if isinstance(target, LawTarget):
        return target.act.law, name_notices(target)
    if isinstance(target, BillTarget) and target.bill.law and not target.section:
        return as_credited(repo, law_id(target.bill.law)), name_notices(target)
    raise UnknownName(
        f"{typed} is not a whole law. Name one, like PL115-97; for a bill, use `lawgit apply`."
    )


def _by_law(law: LawId, provision: str, repo: Repository, life: Life) -> Difference | None:
    if (repeal := _repeal(life)) and repeal.law == law:
        return _repealed(repo, life, repeal, provision)
    credited = (s for s in life.sightings if any(e.law == law for e in enactments(s.entry.credit)))
    first = next(credited, None)
    steps = transitions(repo, life.until(first.first)) if first else ()
    step = next((s for s in steps if s.enactment and s.enactment.law == law), None)
    return step and _difference(step, provision)


def _entries(provision: str, repo: Repository, life: Life) -> list[tuple[Enactment, LawEntry]]:
    notes, steps = repo.notes(life.entry), _steps(provision, repo, life)
    return [(law, _entry(repo, law, row, step, notes)) for law, row, step in steps if row]


def _steps(
    provision: str, repo: Repository, life: Life
) -> Iterator[tuple[Enactment, Difference | None, Transition | None]]:
    if repeal := _repeal(life):
        yield repeal, _repealed(repo, life, repeal, provision), None
    for step in transitions(repo, life):
        if step.enactment:
            yield step.enactment, _difference(step, provision), step


def _entry(
    repo: Repository, enactment: Enactment, row: Difference, step: Transition | None, notes: str
) -> LawEntry:
    law, own = enactment.law, step.notes if step else ()
    facts = law_facts(repo, law)
    noted = ["".join(path) for note in own for path in note.paths]
    return LawEntry(
        law=law and str(law),
        law_section=enactment.section or None,
        law_name=facts.name,
        enacted=enactment.day,
        provisions=tuple(dict.fromkeys(noted or _outermost(row) if own else ())),
        words_added=row.words_added,
        words_removed=row.words_removed,
        basis=row.basis or REBUILT,
        status=row.status,
        section=row.section,
        bill=facts.bill,
        sponsor=facts.sponsor,
        notes=tuple(note.text for note in own),
        effective=law and effective_note(notes, law) or None,
        observed=row.observed or "",
    )


def _outermost(row: Difference) -> list[str]:
    paths = [line.new_path or line.old_path for line in row.redline if line.differs]
    return [p for p in paths if p and not any(p != q and q and p.startswith(q) for q in paths)]


def _difference(step: Transition, provision: str) -> Difference | None:
    """Its doubts are those of its own notes, and those on the lines that it changed."""
    before, after, law = step.before, step.after, step.enactment and step.enactment.law
    is_moved = before and before.id != after.id
    status = ADDED if not before else MOVED if is_moved else CHANGED
    whole = compare(
        status,
        before and _side(before),
        _side(after),
        filter(None, [law]),
        after.sighting.first.label,
    )
    row = within(whole, provision) if provision else whole
    changed = {p for line in whole.redline if line.differs for p in (line.old_path, line.new_path)}
    own = tuple(note.text for note in step.notes)
    doubts = tuple(
        doubt
        for doubt in (*after.doubts, *(before.doubts if before else ()))
        if (doubt.reason.endswith(own) or doubt.provision in changed or not before)
        and (
            doubt.provision.startswith(provision)
            or provision.startswith(doubt.provision)
            or doubt.provision == "text"
        )
    )
    if step.is_held_back and (row or not provision):
        doubts += (Doubt(WHOLE, "The edition holds some of this back until it takes effect."),)
    if not row and not doubts:
        return None
    row = row or unshown(whole, provision)
    is_seen = after.is_observed and (not before or before.is_observed)
    basis = PARTIAL if doubts else OBSERVED if is_seen else REBUILT
    return with_doubts(replace(row, editorial=False), basis, doubts)


def _side(revision: Revision) -> Side:
    return Side(str(revision.id), str(revision.id), section_of(revision.lines, revision.id.number))


def _repeal(life: Life) -> Enactment | None:
    is_repealed = life.stub and life.stub.status == REPEALED
    return next(iter(enactments(life.stub.heading)), None) if life.stub and is_repealed else None


def _repealed(repo: Repository, life: Life, repeal: Enactment, provision: str) -> Difference | None:
    cite, last = str(life.entry.id), life.sightings[-1].last.label
    whole = compare(
        REPEALED, Side(cite, cite, repo.section(life.entry)), None, filter(None, [repeal.law]), last
    )
    row = within(whole, provision) if provision else whole
    reason = unseen_end(repo, life, repeal.date)
    doubts = (Doubt(WHOLE, reason),) if reason else ()
    return row and with_doubts(row, PARTIAL if doubts else OBSERVED, doubts)
