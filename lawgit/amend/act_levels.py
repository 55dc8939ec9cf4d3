"""An Act's titles, subtitles and parts, matched with the Code's chapters and lesser levels."""

from collections import Counter

from lawgit.amend.acts import Acts, Uncodified
from lawgit.amend.working_code import WorkingCode
from lawgit.model.labels import series_place
from lawgit.model.numbering import natural_order
from lawgit.model.sections import Level, placed_sections
from lawgit.names.levels import Levels
from lawgit.names.origins import Placed
from lawgit.text.editing.instructions import Failed, Reason, Target

MOST = 0.75  # Of a group, in one level. An Act often has a stray section or two elsewhere.
HALF = 0.5  # Of that level's sections, from the group. The rest are the codifiers' additions.


def kind_of(level: Level) -> str:
    return level.label.strip("[]. ").partition(" ")[0].lower()


def number_of(level: Level) -> str:
    return level.label.strip("[]. ").partition(" ")[2]


def enclosing_level(code: WorkingCode, group: list[Placed], others: list[Placed]) -> Levels:
    """The outermost level of the Code that is these sections, and has none of the `others`."""
    titles = Counter(row.title for row in group).most_common(1)
    if not titles or titles[0][0] not in code.observations:
        return ()
    title = titles[0][0]
    placed = code.title(title).levels
    ours, theirs = (
        [placed[row.number] for row in rows if row.title == title and row.number in placed]
        for rows in (group, others)
    )
    for depth in range(1, max(map(len, ours), default=0) + 1):
        level, count = Counter(levels[:depth] for levels in ours).most_common(1)[0]
        if count < MOST * len(ours) or len(level) < depth:
            break
        size = sum(levels[:depth] == level for levels in placed.values())
        strangers = sum(levels[:depth] == level for levels in theirs)
        if count >= HALF * size and strangers <= count // 20:
            return level
    return ()


def lesser_levels(target: Target) -> list[str]:
    """Those below an Act's title, which credits seldom name."""
    return [level for level in target.levels if not level.startswith(("title", "division"))]


def sections_in(code: WorkingCode, acts: Acts, target: Target) -> list[Placed]:
    """The Code's sections in an Act, or in one of its levels."""
    rows = acts.sections_of(target)
    if not rows:
        raise Uncodified("no section of the Code is known to come from that Act")
    if not (lesser := lesser_levels(target)):
        return rows
    credited = [row for row in rows if set(lesser) <= set(row.origin.levels)]
    others = list(set(acts.sections_of(target._replace(levels=()))) - set(rows))
    outer = enclosing_level(code, rows, others)
    found = (
        _by_the_code(code, target, lesser, rows, outer)
        or _by_the_law(code, target, rows)
        or credited
    )
    if not found:
        raise Failed(
            Reason.NO_TARGET,
            f"nothing held shows which sections are in {lesser[-1]}: it takes the law's text, or "
            "an edition with chapters",
        )
    return found


def _by_the_code(
    code: WorkingCode, target: Target, lesser: list[str], rows: list[Placed], level: Levels
) -> list[Placed]:
    """Under `level`, the one with the same letter or number, or at the same place in its series.

    The bill's citation, where it has one, must lie in that level.
    """
    cited = target.citation.section
    placed = code.title(Counter(r.title for r in rows).most_common(1)[0][0]).levels if level else {}
    ours = [(row, placed[row.number]) for row in rows if row.number in placed]
    for wanted in lesser:
        depth = len(level) + 1
        inside = (each for _, each in ours if each[: depth - 1] == level and len(each) >= depth)
        below = dict.fromkeys(each[:depth] for each in inside)
        number = wanted.partition(" ")[2]
        same = [each for each in below if number_of(each[-1]) == number]
        alike = [each for each in below if _place(each[-1]) == _ordinal(wanted)]
        holding = [each for each in below if placed.get(cited, ())[:depth] == each]
        found = same or alike
        if not found or (holding and found[0] != holding[0] and not _opens(cited, ours)):
            return []
        level = found[0]
    return [row for row, each in ours if each[: len(level)] == level]


def _opens(number: str, ours: list[tuple[Placed, Levels]]) -> bool:
    """Whether a citation is only of the start of the whole Act or title."""
    return number == min((row.number for row, _ in ours), key=natural_order)


def _place(level: Level) -> int:
    return _ordinal(f"{kind_of(level)} {number_of(level)}")


def _ordinal(level: str) -> int:
    """1 for subtitle A, for subchapter I and for part 1."""
    kind, _, number = level.partition(" ")
    is_roman = kind in ("subchapter", "title") or (len(number) > 1 and not number.strip("IVX"))
    return int(number) if number.isdigit() else series_place(number.upper(), is_roman)[0] + 1


def _by_the_law(code: WorkingCode, target: Target, rows: list[Placed]) -> list[Placed]:
    """From the law's own text, if it is held. A section added since goes by its number."""
    bill = code.repo.bill(rows[0].law)
    if not bill or not bill.enacted_text:
        return []
    wanted = {level.lower() for level in target.levels}
    numbers = [
        natural_order(section.number)
        for levels, section in placed_sections(code.repo.bill_outline(bill.enacted_text))
        if section.number and wanted <= {level.label.lower() for level in levels}
    ]
    first, last = min(numbers, default=()), max(numbers, default=())
    return [row for row in rows if numbers and first <= natural_order(row.section)[:1] <= last]
