"""`diff` between two bills, or two versions of one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lawgit.history.differences import Difference, Places, Side, compare, in_reading_order
from lawgit.model.bills import DRAFT, LAW, BillSection, level_numbers
from lawgit.rows import Rows, plural
from lawgit.text.bill_pairing.accounts import Account, accounts
from lawgit.text.bill_pairing.sections import pair_bill_sections
from lawgit.text.pairing import ADDED, CHANGED, MOVED, REMOVED
from lawgit.text.tokens import same_wording
from lawgit.text.typesetting import differs_only_in_typography


class Printing(NamedTuple):
    """A version of a bill in one format. `prefix` goes before the paths of its sections."""

    bill: str
    version: str
    format: str
    sections: Sequence[BillSection]
    prefix: str = ""


def compare_bills(
    old: Printing, new: Printing, only: tuple[str | None, str | None] | None = None
) -> Rows[Difference]:
    """In the new text's order, with a removed section after the one that it followed.

    `only` has the path of a section in each, and keeps the rows that concern either.
    """
    is_one_text = _is_one_text(old, new)
    is_set_apart = is_one_text or old.format != new.format
    olds, news = list(_sides(old)), list(_sides(new))
    rows: list[Difference] = []
    for i, j in in_reading_order(_places(old.sections, new.sections)):
        before, after = None if i is None else olds[i], None if j is None else news[j]
        if only and not (before and before.path == only[0] or after and after.path == only[1]):
            continue
        if before and after:
            rows += _difference(before, after, is_set_apart)
        else:
            rows.append(
                compare(ADDED if after else REMOVED, before and before.side, after and after.side)
            )
    return Rows(Difference, rows, _typography_notices(rows, is_one_text))


class _BillSide(NamedTuple):
    side: Side
    path: str
    division: str


def _sides(printing: Printing) -> Iterator[_BillSide]:
    sections = printing.sections
    for (path, levels, section), account in zip(sections, accounts(sections), strict=True):
        headings = (level.heading.partition(" / ")[0] for level in levels if level.label)
        under = tuple(filter(None, headings))
        side = Side(
            label=section.number or path,
            name=printing.prefix + path,
            section=section,
            under=under,
            account=_account_name(account, under, section.number),
        )
        yield _BillSide(side, path, "".join(level_numbers(levels, ("division",))))


def _account_name(account: Account, under: tuple[str, ...], number: str) -> str:
    """Where no agency is known, the nearest heading stands for it."""
    above = account.agency or "".join(under[-1:])
    name = f"Sec. {number}. {account.name}".strip(". ") if number else account.name
    return " / ".join(filter(None, (above, name)))


def _places(old: Sequence[BillSection], new: Sequence[BillSection]) -> list[Places]:
    partners = pair_bill_sections(old, new)
    removed = set(range(len(old))).difference(partners.values())
    return [*((partners.get(j), j) for j in range(len(new))), *((i, None) for i in removed)]


def _difference(old: _BillSide, new: _BillSide, is_set_apart: bool) -> Iterator[Difference]:
    before, after = old.side.section, new.side.section
    if (old.division, before.number) != (new.division, after.number):
        is_plain = old.division in ("", new.division, old.path.partition("/")[0])
        path = old.path if is_plain else f"{old.division}/{old.path}"
        yield replace(compare(MOVED, old.side, new.side), old_path=path)
    elif not same_wording(before, after):
        is_typographic = is_set_apart and differs_only_in_typography(before, after)
        row = compare(CHANGED, old.side, new.side)
        yield replace(row, typographic=is_typographic, editorial=is_typographic)


def _is_one_text(old: Printing, new: Printing) -> bool:
    """Whether the two should agree: one version twice, or an enrolled bill and its law."""
    is_same_version = old.version == new.version != DRAFT
    return old.bill == new.bill and (is_same_version or {old.version, new.version} == {"enr", LAW})


def _typography_notices(rows: list[Difference], is_one_text: bool) -> Iterator[str]:
    typographic = sum(row.typographic for row in rows)
    if typographic:
        yield f"in {plural(typographic, 'section')} only the two sources' typography differs"
    if is_one_text and len(rows) > typographic:
        yield (
            f"in {plural(len(rows) - typographic, 'section')} more than typography differs, though "
            "these are two printings of one text: check them against the sources"
        )
