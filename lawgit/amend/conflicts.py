"""Where bills cannot both be carried out as they are written."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from lawgit.amend.acts import PROVISIONAL, own_number
from lawgit.amend.apply import Application, Options, carried_out, read_sources, working_code
from lawgit.amend.outcomes import FAILED
from lawgit.errors import LawgitError
from lawgit.model.credits import read_origin
from lawgit.model.sections import provision_paths
from lawgit.names.editions import dated_caveats
from lawgit.names.moments import Point
from lawgit.rows import Rows, plural
from lawgit.store.repository import Location, opened
from lawgit.text.editing.working_section import Struck, WorkingSection

SAME_WORDS, SAME_LABEL, REMOVED, RELABELLED = "same words", "same label", "removed", "relabelled"


@dataclass(frozen=True)
class Conflict:
    """`first` and `second` are the places in the two bills, in the order of their naming."""

    target: str
    first: str
    second: str
    kind: str


# A provision's path, the marks of the two instructions, and the kind of conflict.
Clash = tuple[str, int, int, str]


def conflicts(
    repo: Location, *bills: str | os.PathLike[str], at: Point | None = None
) -> Rows[Conflict]:
    """Apply each bill alone to the same Code, and list the clashes between each two."""
    repo = opened(repo)
    if len(bills) < 2:
        raise LawgitError("give at least two bills to compare, like 113hr1 113s2.")
    sources = read_sources(repo, bills)
    results = [
        carried_out(working_code(repo, sources[0], at), [source], Options(verbatim=True))
        for source in sources
    ]
    rows = [row for one, other in combinations(results, 2) for row in _between(one, other)]
    warnings = [] if results[0].code.moment else dated_caveats(repo, at)
    for result in results:
        warnings += result.warnings
        if failed := sum(row.status == FAILED for row in result):
            warnings.append(
                f"{plural(failed, 'instruction')} of {result.bills[0]} failed, and could not be "
                "compared: `lawgit apply` says why"
            )
    return Rows(Conflict, dict.fromkeys(rows), warnings, any(each.partial for each in results))


def _between(one: Application, other: Application) -> Iterator[Conflict]:
    def source(result: Application, mark: int) -> str:
        """With its version, where two texts of one bill are compared."""
        name, text = result.sources[0].name, result[mark].source
        is_same_bill = one.sources[0].name == other.sources[0].name
        return f"{name}@{result.sources[0].version}{text[len(name) :]}" if is_same_bill else text

    theirs = _by_place(other)
    for place, sections in _by_place(one).items():
        for ours, rival in product(sections, theirs.get(place, ())):
            for path, first, second, kind in _clashes(ours, rival):
                yield Conflict(place + path, source(one, first), source(other, second), kind)


def _by_place(result: Application) -> dict[str, list[WorkingSection]]:
    """The amended sections by their old names; and by any new name that they take."""
    code, found = result.code, defaultdict(list)
    for section in code.amended():
        title = code.title_or_law(section.title)
        names = {title.cite(each.number) for each in (section.old, section) if each}
        if PROVISIONAL in section.number:  # Two bills may put one number of an Act in two places.
            beside = title.numbered(section.number.partition(PROVISIONAL)[0])[0]
            names = {f"{read_origin((beside.old or beside).credit).law} § {own_number(section)}"}
        for name in sorted(names):
            found[name].append(section)
    return found


def _clashes(ours: WorkingSection, theirs: WorkingSection) -> Iterator[Clash]:
    if not ours.old or not theirs.old or ours.old.number != theirs.old.number:
        if all(not each.old or each.old.number != each.number for each in (ours, theirs)):
            yield "", ours.marks[0], theirs.marks[0], SAME_LABEL
        return
    lines = [ours.old.heading, *(provision.line for provision in ours.old.provisions)]
    paths = ["", *provision_paths(ours.old.provisions)]
    found: dict[tuple[int, int], Clash] = {}  # The first of each two instructions says enough.
    for clash in (
        *_one_sided(ours, theirs, paths),
        *((path, a, b, kind) for path, b, a, kind in _one_sided(theirs, ours, paths)),
        *_same_words(ours, theirs, lines, paths),
        *_same_labels(ours, theirs),
    ):
        found.setdefault(clash[1:3], clash)
    yield from sorted(found.values(), key=lambda clash: clash[1:3])


def _new_labels(section: WorkingSection) -> dict[str, int]:
    """The paths that the bill gives to provisions anew, each with its mark."""
    paths = ["", *provision_paths(section.finish().provisions)]
    old = provision_paths(section.old.provisions) if section.old else []
    kept = {paths[i] for i, line in enumerate(section.lines) if line.origin and not line.is_new}
    struck = {old[each.origin - 1] for each in section.struck if each.origin and not each.offset}
    return {
        path: line.marks[-1]
        for line, path in zip(section.lines, paths, strict=True)
        if line.is_new and line.label and line.marks and path not in kept | struck
    }


def _same_labels(ours: WorkingSection, theirs: WorkingSection) -> Iterator[Clash]:
    rivals = _new_labels(theirs)
    for path, mark in _new_labels(ours).items():
        if path in rivals:
            yield path, mark, rivals[path], SAME_LABEL


def _one_sided(ours: WorkingSection, theirs: WorkingSection, paths: list[str]) -> Iterator[Clash]:
    """The provisions that our bill removes or relabels, and theirs amends or adds to."""
    kept = {line.origin: line for line in ours.lines}
    surviving = {line.origin for line in theirs.lines}
    touched = _touched(theirs)
    labels = ["", *(provision.label for provision in ours.old.provisions)] if ours.old else []
    moved = {
        paths[line.origin]: line.marks[-1]
        for line in ours.lines
        if line.origin and line.marks and labels[line.origin] not in ("", line.label)
    }
    for origin, marks in sorted(touched.items()):
        is_gone = ours.is_repealed or origin not in kept
        by = ours.marks[-1:] if ours.is_repealed else ours.marks_by_origin.get(origin, ())[-1:]
        if is_gone and by and origin in surviving and not theirs.is_repealed:
            yield from ((paths[origin], by[0], mark, REMOVED) for mark in marks)
        for path, mover in moved.items():
            if paths[origin].startswith(path):
                yield from ((path, mover, mark, RELABELLED) for mark in marks)


def _touched(section: WorkingSection) -> dict[int, list[int]]:
    """The marks on each old line. A new line counts as a change to the one that it is under."""
    touched = defaultdict(list, {o: list(marks) for o, marks in section.marks_by_origin.items()})
    for index, line in enumerate(section.lines):
        if (
            line.origin is None
            and (origin := section.lines[section.parent(index)].origin) is not None
        ):
            touched[origin] += line.marks
    return touched


def _same_words(
    ours: WorkingSection, theirs: WorkingSection, lines: list[str], paths: list[str]
) -> Iterator[Clash]:
    by_line = defaultdict(list)
    for struck in theirs.struck:
        by_line[struck.origin].append(struck)
    for one in ours.struck:
        for other in by_line[one.origin]:
            a, b = _span(one, lines), _span(other, lines)
            if max(a.start, b.start) < min(a.stop, b.stop):
                yield paths[one.origin], one.mark, other.mark, SAME_WORDS


def _span(struck: Struck, lines: list[str]) -> range:
    """Where the words stood before any instruction. An earlier one may have shifted them."""
    found = (range(*m.span()) for m in re.finditer(re.escape(struck.words), lines[struck.origin]))
    return min(found, key=lambda span: abs(span.start - struck.offset), default=range(0))
