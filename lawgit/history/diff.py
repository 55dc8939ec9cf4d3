"""`diff`: between editions, between versions of a bill, and between any two names."""

from dataclasses import replace

from lawgit.errors import UnknownName
from lawgit.history.differences import Difference, Side, compare, compare_unstored, live
from lawgit.history.editions import basis, find_edition, mixed_readers, name_titles
from lawgit.history.lookup import (
    BillTarget,
    SectionTarget,
    Target,
    TitleTarget,
    bill_sections,
    narrowed,
    resolve,
)
from lawgit.model.bills import TEXT
from lawgit.model.names import SectionName, natural_order, parse_name, section_name, split_point
from lawgit.model.sections import LIVE
from lawgit.model.textform import parse_section
from lawgit.rows import Rows
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.pairing import CHANGED, SAME, Entry, Pair, pair_sections
from lawgit.text.rereading import across_readers, reread
from lawgit.text.tokens import same_wording, token_keys


def diff(
    repo: Repository, old: str, new: str | None, name: str | None = None, *, notes: bool = False
) -> Rows[Difference]:
    """What differs from `old` to `new`; None is the newest.

    These are editions, or versions of the bill that `name` gives. Without `name` they may also be
    two names: `12usc1841@1994` and `12usc1841@2000`, or two bills.
    """
    if name is None and not _is_name(repo, old):
        return _diff_titles(repo, find_edition(repo, old), find_edition(repo, new), None, notes)
    if name is None:
        name = split_point(old)[0]
        typed = old, new if new and _is_name(repo, new) else f"{name}@{new or ''}"
    else:
        typed = f"{name}@{old}", f"{name}@{new or ''}"
    names = [parse_name(split_point(text)[0]) for text in typed]
    if isinstance(names[0], SectionName) and names[0] == names[1]:
        return _diff_section(repo, names[0], typed, notes)
    before, after = resolve(repo, typed[0]), resolve(repo, typed[1])
    if isinstance(before, TitleTarget) and isinstance(after, TitleTarget) and names[0] == names[1]:
        return _diff_titles(repo, before.edition, after.edition, after.observation.title, notes)
    if isinstance(before, BillTarget) and isinstance(after, BillTarget):
        for target in (before, after):
            _require_full_text(target)
        if not (before.section or after.section):
            prefixes = f"{before.name}/", f"{after.name}/"
            rows = compare_unstored(
                bill_sections(repo, before), bill_sections(repo, after), prefixes
            )
            return Rows(Difference, rows, _mixed_bill_readers(before, after))
    sides = _one_section(repo, before, notes), _one_section(repo, after, notes)
    return Rows(
        Difference,
        [] if same_wording(sides[0].section, sides[1].section) else [compare(CHANGED, *sides)],
    )


def _mixed_bill_readers(*targets: BillTarget) -> list[str]:
    older, newer = sorted(targets, key=lambda target: target.version.reader)
    if older.version.reader == newer.version.reader:
        return []
    return [
        f"an older reader made {older.name}@{older.version.code}, so some differences may be its "
        "own; import or fetch that version again"
    ]


def _is_name(repo: Repository, text: str) -> bool:
    return "@" in text or (text not in repo.editions and parse_name(text) is not None)


def _require_full_text(target: BillTarget) -> None:
    if target.caveat:
        later = target.bill.versions[target.bill.versions.index(target.version) :]
        full = next((version.code for version in later if version.kind == TEXT), None)
        raise UnknownName(
            f"{target.caveat}. "
            + (f"The next full text is {full}." if full else "No later full text is held.")
        )


def _one_section(repo: Repository, target: Target, notes: bool) -> Side:
    if isinstance(target, SectionTarget):
        return _side(repo, target.entries[0], notes, target.provision)
    if isinstance(target, BillTarget) and target.section:
        path, _, section = bill_sections(repo, target)[0]
        return Side(section.number or path, f"{target.name}/{path}", section)
    raise UnknownName("diff compares two sections, two bills, or one title at two editions.")


def _side(repo: Repository, entry: Entry, notes: bool, provision: str = "") -> Side:
    cite = section_name(entry.title, entry.number)
    return Side(cite, cite + provision, narrowed(repo.section(entry, notes), provision, cite))


def _diff_section(
    repo: Repository, name: SectionName, typed: tuple[str, str], notes: bool
) -> Rows[Difference]:
    """A section's part in its title's diff, so that moves and repeals show as such."""
    editions = [find_edition(repo, split_point(text)[1]) for text in typed]
    for edition in editions:
        resolve(repo, f"title{name.title}", edition.label)
    later = max(editions, key=lambda edition: (edition.place, bool(edition.base)))
    try:
        target = resolve(repo, split_point(typed[0])[0], later.label, gone=True)
    except UnknownName:  # A draft's line does not reach back to the sections that it dropped.
        target = resolve(repo, split_point(typed[0])[0], later.base or later.label, gone=True)
    assert isinstance(target, SectionTarget)
    numbers = {name.number, *(entry.number for entry in target.entries)}
    rows = _diff_titles(repo, editions[0], editions[1], name.title, notes, numbers)
    if name.provision:
        rows[:] = filter(None, (_within(row, name.provision) for row in rows))
    return rows


def _within(row: Difference, provision: str) -> Difference | None:
    sides = []
    for label, text in ((row.old_section, row.old_text), (row.section, row.new_text)):
        section = parse_section(
            "¶\n" + "".join(f"  {line}\n" for line in (text or "").splitlines())
        )
        try:
            sides.append(
                Side(label or "", row.name + provision, narrowed(section, provision, ""))
                if text
                else None
            )
        except UnknownName:
            sides.append(None)
    old, new = sides
    if not (old or new) or (old and new and same_wording(old.section, new.section)):
        return None
    status = (
        row.status
        if bool(old) == bool(row.old_text) and bool(new) == bool(row.new_text)
        else "added"
        if new
        else "removed"
    )
    return replace(
        compare(status, old, new, row.laws, row.observed),
        heading=row.heading,
        editorial=row.editorial,
    )


def _diff_titles(
    repo: Repository,
    old: Edition,
    new: Edition,
    title: str | None,
    notes: bool,
    numbers: set[str] | None = None,
) -> Rows[Difference]:
    before, after = repo.titles_at(old, title), repo.titles_at(new, title)
    shared = [number for number in after if number in before]
    warnings = basis(old, map(before.__getitem__, shared)) + basis(
        new, map(after.__getitem__, shared)
    )
    for held, other in ((after, old), (before, new)):
        if unknown := [number for number in held if number not in shared]:
            warnings.append(f"{name_titles(unknown)} left out, as not held in {other.label}")
    warnings += mixed_readers([before[number], after[number]] for number in shared)
    differing = [number for number in shared if before[number].tree != after[number].tree]
    pairs = pair_sections(
        _entries(repo, before, differing), _entries(repo, after, differing), repo.section
    )
    since, is_forward = int(old.date[:4]), old.place <= new.place
    rows = []
    for pair in sorted(pairs, key=_place):
        if numbers and not any(entry and entry.number in numbers for entry in pair[1:]):
            continue
        readers = {
            held[entry.title].reader
            for held, entry in ((before, pair.old), (after, pair.new))
            if entry
        }
        if len(readers) > 1:
            pair = across_readers(pair, repo.section)
        if pair.status == SAME and not (notes and _notes_differ(repo, pair)):
            continue
        laws = (
            pair.laws(since)
            if is_forward
            else Pair(pair.status, pair.new, pair.old).laws(int(new.date[:4]))
        )
        old_side, new_side = (live(entry, lambda e: _side(repo, e, notes)) for entry in pair[1:])
        if old_side and new_side and len(readers) > 1:
            old_side = old_side._replace(section=reread(old_side.section, new_side.section))
        status = CHANGED if pair.status == SAME else pair.status
        row = compare(status, old_side, new_side, laws, after[_shown(pair).title].edition)
        rows.append(replace(row, editorial=False) if old.base or new.base else row)
    return Rows(Difference, rows, warnings)


def _entries(repo: Repository, titles: dict[str, Observation], numbers: list[str]) -> list[Entry]:
    return [entry for number in numbers for entry in repo.entries(titles[number])]


def _shown(pair: Pair) -> Entry:
    entry = pair.new if pair.new and pair.new.status == LIVE else pair.old
    assert entry
    return entry


def _place(pair: Pair) -> tuple[object, ...]:
    return natural_order(_shown(pair).title), natural_order(_shown(pair).number)


def _notes_differ(repo: Repository, pair: Pair) -> bool:
    blobs = [entry.notes for entry in (pair.old, pair.new) if entry]
    if blobs[0] == blobs[1]:
        return False
    old, new = (token_keys(repo.read(blob).lower()) if blob else [] for blob in blobs)
    return old != new
