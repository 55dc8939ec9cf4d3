"""`diff`: between editions, between versions of a bill, and between any two names."""

import os
from dataclasses import replace

from lawgit.errors import UnknownName
from lawgit.history.diff_bills import Printing, compare_bills
from lawgit.history.diff_editions import diff_in_code, diff_titles
from lawgit.history.diff_moments import diff_moments, diff_scenes
from lawgit.history.differences import (
    Difference,
    Side,
    compare,
    side_of,
)
from lawgit.model.bills import TEXT
from lawgit.model.codes import CFR
from lawgit.names.bills import bill_sections
from lawgit.names.codes import chosen_codes, code_of, in_each_code, opened_for, point_in
from lawgit.names.editions import find_edition
from lawgit.names.files import file_target, names_file
from lawgit.names.grammar import parse_name, split_point
from lawgit.names.in_words import file_in_words, point_in_words
from lawgit.names.moments import Point, find_moment, typed_point
from lawgit.names.regulation_grammar import parse_regulation
from lawgit.names.resolve import Name, is_name, resolve, resolve_bill, resolve_text
from lawgit.names.targets import (
    BillTarget,
    CodeTarget,
    SectionTarget,
    Target,
    name_notices,
)
from lawgit.rows import Rows
from lawgit.store.repository import Location, Repository, opened
from lawgit.text.pairing import CHANGED
from lawgit.text.tokens import same_wording

PointOrFile = Point | os.PathLike[str]


def diff(
    repo: Location,
    old: Point | os.PathLike[str],
    new: Point | os.PathLike[str] | None,
    name: Name | None = None,
    *,
    notes: bool = False,
    code: str | None = None,
) -> Rows[Difference]:
    """What differs from `old` to `new`; None is the newest.

    These are editions, dates or laws, or versions of the bill that `name` gives. Without `name`
    they may also be two names: `12usc1841@1994` and `12usc1841@2000`, or two bills, of which
    either may be a file. With no name at all, a whole `code` is compared.
    """
    repo = opened(repo)
    rows = _diff(repo, old, new, name, notes, code)
    sides = (_side_in_words(repo, each, old, name, code) for each in (old, new or ""))
    rows._basis = dict(zip(("from", "to"), sides, strict=True))
    return rows


def _side_in_words(
    repo: Repository, side: PointOrFile, old: PointOrFile, name: Name | None, code: str | None
) -> str:
    if isinstance(side, os.PathLike) or (name is None and names_file(side)):
        return file_in_words(side if isinstance(side, os.PathLike) else str(side))
    point = typed_point(side)
    if name is None and is_name(repo, point):
        own, at = split_point(point)
        return point_in_words(repo, own, at or "")
    if name is None and isinstance(old, str) and is_name(repo, old):
        name = split_point(old)[0]
    return point_in_words(repo, str(name or ""), point, chosen_codes(code or "usc") == [CFR])


def _diff(
    repo: Repository,
    old: PointOrFile,
    new: PointOrFile | None,
    name: Name | None,
    notes: bool,
    code: str | None,
) -> Rows[Difference]:
    if name is None and new and (names_file(old) or names_file(new)):
        return _diff_targets(repo, _whole_bill(repo, old), _whole_bill(repo, new), notes)
    if isinstance(old, os.PathLike) or isinstance(new, os.PathLike):
        raise UnknownName("a file is compared with one whole bill. Give those two alone.")
    old, new = typed_point(old), "" if new is None else typed_point(new)
    if name is not None or not is_name(repo, old):
        points = old, new

        def between(own: Repository) -> Rows[Difference]:
            first, last = (typed_point(point_in(own, at or None, code) or "") for at in points)
            return _diff_points(own, None if name is None else str(name), first, last, notes)

        return in_each_code(repo, name, code, between)
    (first, point), (second, later) = split_point(old), split_point(new)
    if not is_name(repo, new):
        return _diff_points(repo, first, point or "", new, notes)
    if CFR in (code_of(first), code_of(second)):
        if parse_regulation(first) == parse_regulation(second):
            return _diff_points(repo, first, point or "", later or "", notes)
        return _diff_sections(repo, old, new, notes)
    if parse_name(first) == parse_name(second):
        return _diff_points(repo, first, point or "", later or "", notes)
    if find_moment(repo, point) or find_moment(repo, later):
        return diff_scenes(repo, old, new)
    return _diff_targets(repo, resolve_text(repo, old), resolve_text(repo, new), notes)


def _whole_bill(repo: Repository, name: PointOrFile) -> BillTarget:
    if names_file(name):
        return file_target(name if isinstance(name, os.PathLike) else str(name))
    advice = "A file is compared with another file, or with a whole bill."
    target = resolve_bill(repo, str(name), advice)
    if target.section:
        raise UnknownName(f"{name} is one section. {advice}")
    return target


def _diff_sections(repo: Repository, old: str, new: str, notes: bool) -> Rows[Difference]:
    """Two sections, of which either may be in either code."""
    targets = [resolve_text(opened_for(repo, name), name) for name in (old, new)]
    before, after = (_one_section(repo, target, notes) for target in targets)
    rows = [] if same_wording(before.section, after.section) else [compare(CHANGED, before, after)]
    rows = [replace(row, editorial=False) for row in rows]
    return Rows(Difference, rows, [notice for each in targets for notice in each.notices])


def _diff_points(
    repo: Repository, name: str | None, old: str, new: str, notes: bool
) -> Rows[Difference]:
    """One name, or a whole code, at two points. Between editions, a law is its sections there."""
    if name and split_point(name)[1]:
        raise UnknownName(f"{name} has a point of its own. Give A..B NAME, or NAME@A NAME@B.")
    if CFR in (repo.code, code_of(name)):
        from lawgit.history.regulation_diff import diff_regulations

        return diff_regulations(repo, name, old, new, notes)
    if find_moment(repo, old) or find_moment(repo, new):
        return diff_moments(repo, name, old, new, notes)
    if name is None:
        editions = find_edition(repo, old), find_edition(repo, new or None)
        return diff_titles(repo, *editions, None, notes)
    targets, errors = [], []
    for point in (old, new):
        try:
            targets.append(resolve(repo, f"{name}@{point}", gone=True))
        except UnknownName as error:
            errors.append(error)
    if not targets:
        raise errors[-1]
    target = targets[-1]
    if not isinstance(target, CodeTarget):
        if errors:
            raise errors[0]
        if all(each.edition is None for each in targets):
            before, after = (resolve_text(repo, f"{name}@{point}") for point in (old, new))
            if isinstance(before, BillTarget) and isinstance(after, BillTarget) and after.section:
                return _diff_bills(repo, before, after, _named_paths(repo, before, after))
            return _diff_targets(repo, before, after, notes)
        return _diff_points(repo, f"{name} as amended", old, new, notes)
    editions = find_edition(repo, old or None), find_edition(repo, new or None)
    found = [each for each in targets if isinstance(each, CodeTarget)]
    return diff_in_code(repo, found, editions, notes)


def _diff_targets(
    repo: Repository, before: CodeTarget | BillTarget, after: CodeTarget | BillTarget, notes: bool
) -> Rows[Difference]:
    if (
        isinstance(before, CodeTarget)
        and isinstance(after, CodeTarget)
        and (before.name, before.provision) == (after.name, after.provision)
    ):
        return diff_in_code(repo, [before, after], (before.edition, after.edition), notes)
    if isinstance(before, BillTarget) and isinstance(after, BillTarget):
        if not (before.section or after.section):
            return _diff_bills(repo, before, after)
        for target in (before, after):
            _require_full_text(target)
    warnings = [notice for each in (before, after) for notice in name_notices(each)]
    old, new = _one_section(repo, before, notes), _one_section(repo, after, notes)
    rows = [] if same_wording(old.section, new.section) else [compare(CHANGED, old, new)]
    return Rows(Difference, rows, warnings)


def _diff_bills(
    repo: Repository,
    old: BillTarget,
    new: BillTarget,
    only: tuple[str | None, str | None] | None = None,
) -> Rows[Difference]:
    rows = compare_bills(_printing(repo, old), _printing(repo, new), only)
    warnings = [*name_notices(old), *name_notices(new), *_mixed_bill_readers(old, new)]
    return Rows(Difference, rows, warnings + rows.warnings)


def _named_paths(
    repo: Repository, old: BillTarget, new: BillTarget
) -> tuple[str | None, str | None]:
    """The section that a name gives in each version. One of them will do."""
    paths: list[str | None] = []
    errors = []
    for target in (old, new):
        try:
            paths.append(bill_sections(repo, target)[0].path)
        except UnknownName as error:
            paths.append(None)
            errors.append(error)
    if not any(paths):
        raise errors[-1]
    return paths[0], paths[1]


def _printing(repo: Repository, target: BillTarget) -> Printing:
    _require_full_text(target)
    return Printing(
        bill=target.bill.name,
        version=target.version.code,
        format=target.version.format,
        sections=bill_sections(repo, target._replace(section=None)),
        prefix=f"{target.name}/",
    )


def _mixed_bill_readers(*targets: BillTarget) -> list[str]:
    older, newer = sorted(targets, key=lambda target: target.version.reader)
    if older.version.reader == newer.version.reader:
        return []
    return [
        f"an older reader made {older.name}@{older.version.code}, so some differences may be its "
        "own; import or fetch that version again"
    ]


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
        return side_of(repo.read, target.spans[0].entry, notes, target.provision)
    if isinstance(target, BillTarget) and target.section:
        path, _, section = bill_sections(repo, target)[0]
        return Side(section.number or path, f"{target.name}/{path}", section)
    raise UnknownName("diff compares two sections, two bills, or one title at two editions.")
