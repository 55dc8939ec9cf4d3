"""The sections that differ between two sets of sections, each with its redline."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.bills import BillSection, level_numbers
from lawgit.model.counts import count_conditionals, count_words, digest, plain_words
from lawgit.model.laws import LawId
from lawgit.model.sections import LIVE, Provision, Section
from lawgit.model.textform import parse_section
from lawgit.past.bases import Doubt, doubtful, reasons
from lawgit.rows import NOT_A_COLUMN
from lawgit.store.repository import Repository
from lawgit.text.pairing import CHANGED, MOVED, SAME, Entry, Pair, pair_sections
from lawgit.text.provisions import narrowed
from lawgit.text.redline import Line, redline
from lawgit.text.rereading import reread
from lawgit.text.tokens import same_wording, token_keys
from lawgit.text.word_diff import DELETED, INSERTED, Segment


@dataclass(frozen=True)
class Difference:
    """`status` is added, removed, repealed, changed or moved; a moved section may also differ.

    `editorial` marks a change of the Code with no new law in the source credit. At a date or a
    law, `basis` is the weaker of the two texts', and `doubtful` and `doubts` are as in `show`.
    """

    section: str
    status: str
    old_section: str | None
    heading: str
    old_text: str | None
    new_text: str | None
    words_added: int
    words_removed: int
    conditionals_change: int
    amounts: tuple[str, ...]
    laws: tuple[str, ...]
    editorial: bool
    name: str
    observed: str | None = None
    redline: tuple[Line, ...] = field(default=(), repr=False, metadata=NOT_A_COLUMN)
    basis: str | None = None
    doubtful: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


class Side(NamedTuple):
    """A section, with its number as printed and its name as commands accept it."""

    label: str
    name: str
    section: Section


def compare(
    status: str,
    old: Side | None,
    new: Side | None,
    laws: Iterable[LawId | str] = (),
    observed: str | None = None,
) -> Difference:
    """A section's difference. The redline has the heading first, and any notes last."""
    shown = new or old
    assert shown
    before, after = (side.section if side else Section("") for side in (old, new))
    lines = redline(_heading_line(before), _heading_line(after)) + redline(
        before.provisions, after.provisions
    )
    changed = [line for line in lines if line.differs]
    segments = [segment for line in changed for segment in line.diff.segments]
    if before.notes != after.notes:
        notes = redline(_note_lines(before), _note_lines(after))
        lines += notes
        changed += [line for line in notes if line.differs]
    names = tuple(map(str, laws))
    return Difference(
        section=shown.label,
        status=status,
        old_section=old.label if old else None,
        heading=shown.section.heading,
        old_text=before.text if old else None,
        new_text=after.text if new else None,
        words_added=sum(line.diff.words_added for line in changed),
        words_removed=sum(line.diff.words_removed for line in changed),
        conditionals_change=_conditionals(segments, DELETED) - _conditionals(segments, INSERTED),
        amounts=tuple(f"{a} -> {b}" for line in changed for a, b in line.diff.amounts),
        laws=names,
        editorial=status in (CHANGED, MOVED) and bool(before.credit and after.credit) and not names,
        name=shown.name,
        observed=observed,
        redline=tuple(lines),
    )


def side_of(repo: Repository, entry: Entry, notes: bool, provision: str = "") -> Side:
    cite = str(entry.id)
    return Side(cite, cite + provision, narrowed(repo.section(entry, notes), provision, cite))


def differing(
    repo: Repository,
    pair: Pair,
    notes: bool,
    laws: Iterable[LawId | str],
    observed: str,
    is_reread: bool = False,
) -> Difference | None:
    """Between two stored sections. `is_reread` says that different readers made them."""
    if pair.status == SAME and not (notes and _notes_differ(repo, pair)):
        return None
    old, new = (live(entry, lambda e: side_of(repo, e, notes)) for entry in pair[1:])
    if old and new and is_reread:
        old = old._replace(section=reread(old.section, new.section))
    return compare(CHANGED if pair.status == SAME else pair.status, old, new, laws, observed)


def _notes_differ(repo: Repository, pair: Pair) -> bool:
    blobs = [entry.notes for entry in (pair.old, pair.new) if entry]
    if blobs[0] == blobs[1]:
        return False
    old, new = (token_keys(repo.read(blob).lower()) if blob else [] for blob in blobs)
    return old != new


def within(row: Difference, provision: str) -> Difference | None:
    """A section's difference, cut down to one provision."""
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


def unshown(row: Difference, provision: str) -> Difference:
    """For a provision that may have changed, though no words that are known differ."""
    side = Side(row.section, row.name + provision, Section("", row.heading))
    return compare(CHANGED, side, side, row.laws, row.observed)


def with_doubts(row: Difference, basis: str, doubts: tuple[Doubt, ...]) -> Difference:
    return replace(row, basis=basis, doubtful=doubtful(doubts), doubts=reasons(doubts))


def _conditionals(segments: list[Segment], without: int) -> int:
    text = " ".join([words for op, words in segments if op != without])
    return sum(count_conditionals("  ".join(plain_words(text))))


def _heading_line(section: Section) -> list[Provision]:
    return [Provision(-1, heading=section.heading)] if section.heading else []


def _note_lines(section: Section) -> list[Provision]:
    return [
        Provision(int(line[0] == " "), text=line.strip()) for line in section.notes.splitlines()
    ]


def compare_unstored(
    old: list[BillSection],
    new: list[BillSection],
    names: tuple[str, str] = ("", ""),
    in_bill: bool = True,
) -> list[Difference]:
    """Between sections that the index does not know, as bills'. `names` prefix the paths."""
    sides: dict[Entry, Side] = {}
    entries: tuple[list[Entry], list[Entry]] = [], []
    for found, sections, name in zip(entries, (old, new), names, strict=True):
        for path, levels, section in sections:
            text = section.text
            division = "".join(level_numbers(levels, ("division",))) if in_bill else ""
            number = section.number or section.heading.lower()
            entry = Entry(
                title=division,
                file=f"{len(sides)}",
                number=number,
                heading=section.heading,
                status=section.status,
                credit=section.credit,
                digest=digest(plain_words(text)),
                words=count_words(text),
                blob=f"{section.heading}\n{text}",
            )
            sides[entry] = Side(in_bill and section.number or path, name + path, section)
            found.append(entry)
    pairs = pair_sections(*entries, lambda entry: sides[entry].section, in_bill)
    return [
        compare(
            pair.status,
            pair.old and sides[pair.old],
            live(pair.new, sides.__getitem__),
            pair.laws(0),
        )
        for pair in _in_reading_order(pairs)
        if pair.status != SAME
    ]


def live(entry: Entry | None, side: Callable[[Entry], Side]) -> Side | None:
    return side(entry) if entry and entry.status == LIVE else None


def _in_reading_order(pairs: list[Pair]) -> list[Pair]:
    """The new text's order, with a removed section after the one that it followed."""
    places = {}
    place = -1
    for pair in sorted(pairs, key=lambda pair: int(pair.old.file) if pair.old else -1):
        kept = pair.new and pair.new.status == LIVE
        place = int(pair.new.file) if pair.new and kept and pair.old else place
        places[pair] = (int(pair.new.file), 0) if pair.new and kept else (place, 1)
    return sorted(places, key=places.__getitem__)
