"""The sections that differ between two sets of sections, each with its redline."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.counts import count
from lawgit.model.laws import LawId
from lawgit.model.sections import LIVE, Provision, Section
from lawgit.model.textform import parse_section
from lawgit.past.bases import Doubt, doubtful, reasons
from lawgit.rows import NOT_A_COLUMN
from lawgit.text.pairing import CHANGED, MOVED, SAME, Entry, Pair
from lawgit.text.provisions import narrowed
from lawgit.text.redline import Line, redline
from lawgit.text.rereading import reread
from lawgit.text.sums.pairing import SumChange, changed_sums
from lawgit.text.tokens import same_wording, token_keys
from lawgit.text.word_diff import DELETED, INSERTED, Segment

Read = Callable[[str], str]  # From a blob to its text.
Places = tuple[int | None, int | None]  # Of a section, in the old text and in the new.


@dataclass(frozen=True)
class Difference:
    """`status` is added, removed, repealed, changed or moved; a moved section may also differ.

    `editorial` marks a change of the Code with no new law in the source credit. At a date or a
    law, `basis` is the weaker of the two texts', and `doubtful` and `doubts` are as in `show`.

    `amounts` are the sums that changed, old to new. In a bill, `under` has the headings of the
    section's levels, `account` its agency and name, and `old_path` where it moved from.
    `typographic` marks what is no change of the bill, but of how two sources print it.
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
    amounts_added: tuple[str, ...] = ()
    amounts_removed: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    account: str | None = None
    old_path: str | None = None
    typographic: bool = False
    sums: tuple[SumChange, ...] = field(default=(), repr=False, metadata=NOT_A_COLUMN)


class Side(NamedTuple):
    """A section, with its number as printed and its name as commands accept it."""

    label: str
    name: str
    section: Section
    under: tuple[str, ...] = ()
    account: str = ""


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
    body = redline(before.provisions, after.provisions)
    sums = changed_sums(before.provisions, after.provisions, body)
    lines = redline(_heading_line(before), _heading_line(after)) + body
    changed = [line for line in lines if line.differs]
    segments = [segment for line in changed for segment in line.diff.segments]
    if before.notes != after.notes:
        note_lines = _note_lines(before), _note_lines(after)
        notes = redline(*note_lines)
        sums += changed_sums(*note_lines, notes)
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
        amounts=tuple(f"{a.text} -> {b.text}" for a, b, _ in sums if a and b),
        laws=names,
        editorial=status in (CHANGED, MOVED) and bool(before.credit and after.credit) and not names,
        name=shown.name,
        observed=observed,
        redline=tuple(lines),
        amounts_added=tuple(b.text for a, b, _ in sums if b and not a),
        amounts_removed=tuple(a.text for a, b, _ in sums if a and not b),
        under=shown.under,
        account=shown.account or None,
        sums=tuple(sums),
    )


def side_of(read: Read, entry: Entry, notes: bool, provision: str = "") -> Side:
    cite = str(entry.id)
    section = parse_section(read(entry.blob), read(entry.notes) if notes and entry.notes else "")
    return Side(cite, cite + provision, narrowed(section, provision, cite))


def differing(
    read: Read,
    pair: Pair,
    notes: bool,
    laws: Iterable[LawId | str],
    observed: str,
    is_reread: bool = False,
) -> Difference | None:
    """Between two stored sections. `is_reread` says that different readers made them."""
    if pair.status == SAME and not (notes and _notes_differ(read, pair)):
        return None
    old, new = (live(entry, lambda e: side_of(read, e, notes)) for entry in pair[1:])
    if old and new and is_reread:
        old = old._replace(section=reread(old.section, new.section))
    return compare(CHANGED if pair.status == SAME else pair.status, old, new, laws, observed)


def _notes_differ(read: Read, pair: Pair) -> bool:
    blobs = [entry.notes for entry in (pair.old, pair.new) if entry]
    if blobs[0] == blobs[1]:
        return False
    old, new = (token_keys(read(blob).lower()) if blob else [] for blob in blobs)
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
    return count(text).conditionals


def _heading_line(section: Section) -> list[Provision]:
    return [Provision(-1, heading=section.heading)] if section.heading else []


def _note_lines(section: Section) -> list[Provision]:
    return [
        Provision(int(line[0] == " "), text=line.strip()) for line in section.notes.splitlines()
    ]


def in_reading_order(pairs: Collection[Places]) -> list[Places]:
    """The new text's order, with a removed section after the one that it followed."""
    order: dict[Places, tuple[int, int]] = {
        (old, new): (new, 0) for old, new in pairs if new is not None
    }
    place = -1
    for old, new in sorted((old, new) for old, new in pairs if old is not None):
        if new is None:
            order[old, new] = place, 1
        else:
            place = new
    return sorted(order, key=order.__getitem__)


def live(entry: Entry | None, side: Callable[[Entry], Side]) -> Side | None:
    return side(entry) if entry and entry.status == LIVE else None
