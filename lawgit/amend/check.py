"""An application, scored against a later official edition."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from lawgit.amend.acts import PROVISIONAL
from lawgit.amend.apply import Application, apply
from lawgit.amend.outcomes import APPLIED, FAILED
from lawgit.errors import LawgitError
from lawgit.history.differences import Difference, Side, compare
from lawgit.model.codes import SectionId
from lawgit.model.counts import digest, plain_words
from lawgit.model.credits import cited_laws, laws_gained
from lawgit.model.laws import law_id
from lawgit.model.numbering import natural_order
from lawgit.model.sections import LIVE, Section
from lawgit.names.caveats import edition_caveats
from lawgit.names.editions import dated_caveats, find_edition
from lawgit.names.moments import Point
from lawgit.rows import NOT_A_COLUMN, Rows
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.pairing import CHANGED, Entry

SAME, DIFFERS, MISSED = "same", "differs", "missed"


@dataclass(frozen=True)
class Checked:
    """`result` is same, differs, or missed: the laws changed the section, but no instruction did.

    `change` is what the later edition did to it: changed, added, removed or none. `other_laws` also
    amended it in between, so a difference need not be a fault.
    """

    section: str
    result: str
    change: str
    applied: int
    failed: int
    other_laws: tuple[str, ...]
    words_missing: int
    words_extra: int
    observed: str
    difference: Difference | None = field(default=None, repr=False, metadata=NOT_A_COLUMN)


def check_apply(
    repo: Location, *bills: str | os.PathLike[str], against: Point, at: Point | None = None
) -> Rows[Checked]:
    """Apply bills, and compare with the edition `against`, ignoring case, punctuation and spacing.

    There is a row for each section that an instruction reached, or that the later edition
    credits to one of the laws.
    """
    repo = opened(repo)
    later_edition(repo, against)  # A slip in the label shows before the work is done.
    return check(apply(repo, *bills, at=at), against)


def later_edition(repo: Repository, label: Point) -> Edition:
    edition = find_edition(repo, label)
    if edition.base:
        raise LawgitError(f"{edition.label} is a draft. Give --check an official edition.")
    return edition


def check(application: Application, against: Point) -> Rows[Checked]:
    if application.code.moment:  # What changed in between is known only of an edition.
        application = application.on_edition_in_force()
    code = application.code
    later = later_edition(code.repo, against)
    if later.place <= code.edition.place:
        raise LawgitError(
            f"{later.label} is not later than {code.edition.label}. "
            "Give --check one that is, or --at an earlier one."
        )
    observations = code.repo.titles_at(later)
    stale = [t for t in code.titles if observations[t].edition == code.observations[t].edition]
    pairs = [
        (old, observations[title])
        for title, old in code.observations.items()
        if observations[title].edition != old.edition
    ]
    rows = [row for old, new in pairs for row in _check_title(application, old, new)]
    warnings = application.warnings + edition_caveats(
        later, (observations[title] for title in code.titles)
    )
    if stale:
        warnings.append(f"not checked, for want of a later text: title {', '.join(stale)}")
    return Rows(
        Checked,
        rows,
        [*dated_caveats(code.repo, against), *warnings],
        any(row.result != SAME for row in rows),
    )


def _check_title(application: Application, old: Observation, new: Observation) -> Iterator[Checked]:
    code = application.code
    repo, title = code.repo, old.title
    if old.tree == new.tree and title not in code.titles:
        return
    before, after = (
        {entry.number: entry for entry in reversed(repo.entries(observation))}
        for observation in (old, new)
    )
    laws = set(map(law_id, application.laws))
    working = code.titles.get(title)
    sections = [section for section in working.sections if section.marks] if working else []
    reached = {section.number for section in sections} | {s.old.number for s in sections if s.old}
    counts = Counter((name, row.status) for row in application for name in row.sections)
    for number in sorted(reached | before.keys() | after.keys(), key=natural_order):
        was, now = (_live(entries.get(number)) for entries in (before, after))
        name = str(SectionId(title, number))
        applied, failed = counts[name, APPLIED], counts[name, FAILED]
        is_reached = number in reached or bool(failed)
        if PROVISIONAL in number or not is_reached and _change(was, now) == "none":
            continue
        stub = after.get(number)
        gained = (
            laws_gained(was.credit if was else "", now.credit)
            if now
            else cited_laws(stub.heading if stub else "")
        )
        if not is_reached and not laws.intersection(gained):
            continue
        ours = next((section.finish() for section in code.title(title).live(number)), None)
        theirs = repo.section(now) if now else None
        is_same = _letters(ours) == _letters(theirs)
        difference = None
        if not is_same:
            old_side, new_side = (Side(name, name, s) if s else None for s in (ours, theirs))
            difference = compare(CHANGED, old_side, new_side)
        yield Checked(
            section=name,
            result=SAME if is_same else DIFFERS if is_reached else MISSED,
            change=_change(was, now),
            applied=applied,
            failed=failed,
            other_laws=tuple(str(law) for law in gained if law not in laws),
            words_missing=difference.words_added if difference else 0,
            words_extra=difference.words_removed if difference else 0,
            observed=new.edition,
            difference=difference,
        )


def _live(entry: Entry | None) -> Entry | None:
    return entry if entry and entry.status == LIVE else None


def _letters(section: Section | None) -> str | None:
    return digest(plain_words(f"{section.heading} {section.text}")) if section else None


def _change(was: Entry | None, now: Entry | None) -> str:
    if was and now:
        return "none" if was.digest == now.digest else "changed"
    return "added" if now else "removed" if was else "none"
