"""Which old sum became which new one: the one that is for the same purpose, wherever it stands."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lawgit.model.sections import Provision
from lawgit.text.redline import Line
from lawgit.text.stock_words import MostUses
from lawgit.text.sums.finding import Sum, find_sums
from lawgit.text.sums.purposes import APPROPRIATION, CEILING, FLOOR, STRUCK
from lawgit.text.sums.traits import Traits, traits_of

# Shares of the telling words of two purposes. See `_Overlap`.
MIN_COVER, MIN_DICE = 0.75, 0.4
MIN_COVER_IN_PLACE = 0.5  # In one provision, between long purposes.
MIN_SOURCE_COVER = 0.3
LONG_PURPOSE = 6  # Words. In a shorter one, any word may be the name of what the sum is for.
# What counts for a pair beside its words, whose likeness runs from 0 to 1.
SOURCE_WEIGHT, EQUAL_BONUS, IN_PLACE_BONUS, TIE_BREAK = 0.5, 0.24, 0.04, 0.02
MAX_RIVALS = 50  # A word that more sums have does not make them candidates.

_ROLES_AT_ODDS = ({CEILING, FLOOR}, {CEILING, APPROPRIATION})


class SumChange(NamedTuple):
    """A sum that was added has no `old`, and one that was removed no `new`."""

    old: Sum | None
    new: Sum | None
    provision: str


def changed_sums(
    old: Sequence[Provision], new: Sequence[Provision], lines: Sequence[Line]
) -> list[SumChange]:
    """The sums that differ, in the order of `lines`, which is the redline of the two texts."""
    if not any("$" in text for line in lines if line.differs for _, text in line.diff.segments):
        return []
    olds, news = find_sums(old), find_sums(new)
    old_places = {line.old_index: place for place, line in enumerate(lines)}
    new_places = {line.new_index: place for place, line in enumerate(lines)}
    partners = {line.new_index: line.old_index for line in lines}
    pairs = _pairs(olds, news, partners) if olds and news else {}
    taken = set(pairs.values())
    placed = [
        (new_places[after.line], olds[pairs[j]] if j in pairs else None, after)
        for j, after in enumerate(news)
    ]
    removed = [(old_places.get(a.line, 0), a, None) for i, a in enumerate(olds) if i not in taken]
    return [
        SumChange(before, after, lines[place].new_path if after else lines[place].old_path)
        for place, before, after in sorted([*removed, *placed], key=lambda found: found[0])
        if not (before and after and _is_equal(before, after))
    ]


def _is_equal(old: Sum, new: Sum) -> bool:
    return old.text == new.text if old.dollars is None else old.dollars == new.dollars


class _Overlap(NamedTuple):
    """The weight of the words in common, over that of the shorter text; and over their mean."""

    cover: float
    dice: float


def _pairs(
    olds: list[Sum], news: list[Sum], partners: dict[int | None, int | None]
) -> dict[int, int]:
    """From each new sum to its old one, the likeliest first. `partners` does that for lines."""
    judge = _Judge(traits_of(olds), traits_of(news), partners)
    scored = [(score, i, j) for i, j in judge.candidates() if (score := judge.score(i, j))]
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for _, i, j in sorted(scored, key=lambda found: (-found[0], found[1], found[2])):
        if j not in pairs and i not in taken:
            pairs[j] = i
            taken.add(i)
    return pairs


class _Judge:
    """Weighs a word by how few of the section's sums have it."""

    def __init__(
        self, olds: list[Traits], news: list[Traits], partners: dict[int | None, int | None]
    ) -> None:
        self._olds, self._news, self._partners = olds, news, partners
        self._uses = MostUses(*([each.words for each in side] for side in (olds, news)))
        self._source_uses = MostUses(*({each.source for each in side} for side in (olds, news)))
        self._appropriations = tuple(
            [n for n, each in enumerate(side) if _opens_account(each.sum)] for side in (olds, news)
        )
        # Twins are sums with the same words and years, which only their source tells apart.
        old_twins, new_twins = (Counter((t.words, t.years) for t in side) for side in (olds, news))
        self._twins = old_twins | new_twins
        self._years = Counter(w for w, _ in old_twins) | Counter(w for w, _ in new_twins)

    def candidates(self) -> set[tuple[int, int]]:
        having: dict[object, list[int]] = defaultdict(list)
        for i, old in enumerate(self._olds):
            for key in self._keys(old, old.sum.line):
                having[key].append(i)
        return {
            (i, j)
            for j, new in enumerate(self._news)
            for key in self._keys(new, self._partners.get(new.sum.line))
            if len(having[key]) <= MAX_RIVALS
            for i in having[key]
        }

    @staticmethod
    def _keys(traits: Traits, old_line: int | None) -> list[object]:
        whole = traits.words, traits.years, traits.source
        return [*traits.words, traits.words, whole, old_line, (old_line, traits.place)]

    def score(self, i: int, j: int) -> float:
        """How likely two sums are to be for one purpose; 0 if they are not."""
        old, new = self._olds[i], self._news[j]
        in_place = self._partners.get(new.sum.line) == old.sum.line
        is_equal = _is_equal(old.sum, new.sum)
        words = _overlap(old.words, new.words, self._uses)
        source = _overlap(old.source, new.source, self._source_uses)
        has_twin = any(self._twins[each.words, each.years] > 1 for each in (old, new))
        has_source = is_equal or source.cover >= (MIN_COVER if has_twin else MIN_SOURCE_COVER)
        if not has_source or self._is_another_year(old, new) or _are_at_odds(old, new):
            return 0
        if not (_is_alike(old, new, words, in_place, is_equal) or self._is_the_account(i, j)):
            return 0
        ties = (old.place == new.place) + (old.years == new.years)
        bonus = EQUAL_BONUS * is_equal + IN_PLACE_BONUS * in_place + TIE_BREAK * ties
        return 1 + words.dice + SOURCE_WEIGHT * source.dice + bonus

    def _is_the_account(self, i: int, j: int) -> bool:
        """The one appropriation of a paragraph, whose long opening was reworded."""
        old, new = self._olds[i].words, self._news[j].words
        return (
            self._appropriations == ([i], [j]) and len(old | new) > LONG_PURPOSE and bool(old & new)
        )

    def _is_another_year(self, old: Traits, new: Traits) -> bool:
        """A year tells where sums are listed by year, or where it dates money: "2190/2192"."""
        is_yearly = max(self._years[old.words], self._years[new.words]) > 1
        is_dated = all(any("/" in year for year in each.years) for each in (old, new))
        return old.years != new.years and (is_yearly or is_dated)


def _are_at_odds(old: Traits, new: Traits) -> bool:
    """A floor and a ceiling, a struck sum and another, or sums for two places or accounts."""
    roles = {old.sum.purpose.role, new.sum.purpose.role}
    if roles in _ROLES_AT_ODDS or (STRUCK in roles and len(roles) > 1):
        return True
    if old.is_name and new.is_name and old.words - new.words and new.words - old.words:
        return True
    shared, named = old.accounts & new.accounts, old.accounts | new.accounts
    return bool(old.accounts and new.accounts) and 2 * len(shared) < len(named)


def _opens_account(found: Sum) -> bool:
    purpose = found.purpose
    return found.line == 0 and purpose.role == APPROPRIATION and purpose.before.startswith("For ")


def _is_alike(old: Traits, new: Traits, words: _Overlap, in_place: bool, is_equal: bool) -> bool:
    are_appropriations = old.sum.purpose.role == new.sum.purpose.role == APPROPRIATION
    may_be_abridged = in_place and (are_appropriations or is_equal)
    if not (old.words or new.words):  # As in "For necessary expenses", or "Fiscal year 2190".
        is_same_year = bool(old.years) and old.years == new.years
        return is_equal or is_same_year or (in_place and old.place == new.place)
    if not (old.words and new.words):
        return may_be_abridged
    if in_place and min(len(old.words), len(new.words)) >= LONG_PURPOSE:
        return words.cover >= MIN_COVER_IN_PLACE
    return words.cover >= MIN_COVER and (words.dice >= MIN_DICE or may_be_abridged)


def _overlap(old: frozenset[str], new: frozenset[str], uses: MostUses) -> _Overlap:
    if not (old and new):
        return _Overlap(1, float(old == new))
    shared, *weights = (sum(1 / uses[word] for word in words) for words in (old & new, old, new))
    return _Overlap(shared / min(weights), 2 * shared / sum(weights))
