"""`diff` in the CFR, where each part is known on some days and unknown on the others."""

from dataclasses import replace

from lawgit.errors import UnknownName
from lawgit.history.differences import Difference, differing, within
from lawgit.model.parts import Part, held_part, is_appendix
from lawgit.names.caveats import edition_caveats, name_titles
from lawgit.names.editions import find_edition, newest_among
from lawgit.names.grammar import split_point
from lawgit.names.regulation_grammar import parse_regulation
from lawgit.names.resolve import resolve_text
from lawgit.names.targets import CodeTarget, PartsTarget
from lawgit.past.regulations import pair_in_place
from lawgit.rows import Notice, Rows
from lawgit.store.records import Edition, Observation
from lawgit.store.regulations import Slices, by_part, regulations_of
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry, Pair
from lawgit.text.rule_changes import rules_behind


def diff_regulations(
    repo: Repository, name: str | None, old: str, new: str, notes: bool
) -> Rows[Difference]:
    """Of a name, or of all the CFR, between two editions or days. An empty one is the newest."""
    view = regulations_of(repo)
    targets = _targets(view, name, old, new) if name else []
    cited = parse_regulation(split_point(name)[0]) if name else None
    history = view.observations_in(cited.title, cited.part) if cited else view.observations()
    editions = [find_edition(view, at) if at else newest_among(view, history) for at in (old, new)]
    wanted = None
    if targets and not isinstance(targets[0], PartsTarget):
        wanted = {entry.id for each in targets for entry in each.entries(view)}
        parts = {held_part(key).whole for each in targets for key in each.observations}
        history = [seen for seen in history if held_part(seen.title).whole in parts]
    sides = [view.latest(edition, history) for edition in editions]
    before, after = (by_part(side) for side in sides)
    known = [p for p in after if p in before and _is_known(editions, before[p], after[p])]
    warnings = _caveats(editions, (before, after), known)
    changed = [p for p in known if [s.tree for s in before[p]] != [s.tree for s in after[p]]]
    rows = []
    is_forward = editions[0].date <= editions[1].date
    for title in dict.fromkeys(part.title for part in changed):
        own = [part for part in changed if part.title == title]
        pairs = pair_in_place(
            view, _comparable(view, own, before, after), _comparable(view, own, after, before)
        )
        for pair in pairs:
            if wanted is None or any(entry and entry.id in wanted for entry in pair[1:]):
                rows += _rows(view, pair, (before, after), is_forward, notes)
    differences = [row for _, row in sorted(rows, key=lambda each: each[0].id.order)]
    if provision := targets and targets[-1].provision:
        differences = list(filter(None, (within(row, provision) for row in differences)))
    return Rows(Difference, differences, warnings)


def _targets(repo: Repository, name: str, *points: str) -> list[CodeTarget]:
    """The name at each of the points that has it."""
    found, errors = [], []
    for point in points:
        try:
            found.append(resolve_text(repo, name, point or None, gone=True))
        except UnknownName as error:
            errors.append(error)
    if not found:
        raise errors[-1]
    return [target for target in found if isinstance(target, CodeTarget)]


def _is_known(editions: list[Edition], old: list[Observation], new: list[Observation]) -> bool:
    """Not if one observation stands for both, or if between two years the start is older still."""
    labels = sorted(edition.label for edition in editions)
    if labels[0] == labels[1]:
        return True
    is_yearly = all(map(str.isdigit, labels))
    return old != new and (not is_yearly or labels[0] in (seen.edition for seen in old + new))


def _comparable(repo: Repository, parts: list[Part], own: Slices, other: Slices) -> list[Entry]:
    """The sections on one side that the other side's volumes would have had too."""
    entries = []
    for part in parts:
        theirs = [held_part(seen.title) for seen in other[part]]
        for seen in own[part]:
            is_shared = held_part(seen.title) in theirs
            numbers = set()
            if not is_shared:
                numbers = {e.number for each in other[part] for e in repo.entries(each)}
            entries += [
                entry
                for entry in repo.entries(seen)
                if is_shared
                or (is_appendix(entry.number) and entry.number in numbers)
                or any(each.covers(entry.number) for each in theirs)
            ]
    return entries


def _caveats(editions: list[Edition], sides: tuple[Slices, Slices], known: list[Part]) -> list[str]:
    notices: list[str] = []
    for edition, own, other in zip(editions, sides, reversed(sides), strict=True):
        notices += edition_caveats(edition, (seen for part in known for seen in own[part]))
        supplied = {p for p, held in own.items() if any(s.edition == edition.label for s in held)}
        answered = supplied.union(known)
        unknown = [
            seen.title
            for part, slices in other.items()
            for seen in slices
            if seen.tree and not (part in answered and _is_within(seen, own[part]))
        ]
        if unknown:
            text = (
                f"{name_titles(unknown)} not held in {edition.label}: any change there is unknown"
            )
            notices.append(Notice(text, "coverage"))
    return notices


def _is_within(seen: Observation, others: list[Observation]) -> bool:
    part, reached = held_part(seen.title), [held_part(other.title) for other in others]
    return all(any(o.first <= end <= o.last for o in reached) for end in (part.first, part.last))


def _rows(
    repo: Repository, pair: Pair, sides: tuple[Slices, Slices], is_forward: bool, notes: bool
) -> list[tuple[Entry, Difference]]:
    entry = pair.new or pair.old
    assert entry
    part = held_part(entry.title)
    since = min(seen.day for side in sides for seen in side[part])
    rules = rules_behind(pair if is_forward else Pair(pair.status, *pair[:0:-1]), since, repo.read)
    row = differing(repo.read, pair, notes, map(str, rules), sides[1][part][0].edition)
    if row and row.editorial and pair.old and pair.old.digest != entry.digest:
        row = replace(row, editorial=False)  # Source notes leave out too many rules to say so.
    shown = pair.old if row and pair.old and row.new_text is None else entry
    return [(shown, row)] if row else []
