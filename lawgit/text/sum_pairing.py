"""Which old sum became which new one: the one that is for the same purpose, wherever it stands."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lawgit.model.sections import Provision
from lawgit.text.purposes import APPROPRIATION, CEILING, FLOOR, REMAINS, STRUCK
from lawgit.text.redline import Line
from lawgit.text.stock_words import STOCK_WORDS, telling_words
from lawgit.text.sums import Sum, find_sums

# Shares of the telling words of two purposes. See `_Overlap`.
MIN_COVER, MIN_DICE = 0.75, 0.4
MIN_COVER_IN_PLACE = 0.5  # In one provision, between long purposes or equal sums.
MIN_SOURCE_COVER = 0.3
LONG_PURPOSE = 6  # Words. In a shorter one, any word may be the name of what the sum is for.
NEAREST_WORDS = 16  # On each side of a sum, and at the opening of its clause.
MAX_RIVALS = 50  # A word that more sums have does not make them candidates.

_AT_ODDS = ({CEILING, FLOOR}, {CEILING, APPROPRIATION})
_WORD = re.compile(r"\d{4}/ ?\w{4}|[^\W_]+")
_DATE = re.compile(r"[A-Z][a-z]+ \d\d?, \d{4}|\$[\d,.]+|\(\w{1,4}\)")
_YEAR = re.compile(r"(?:19|2[01])\d\d(?:/\w{4})?")
_SOURCE = re.compile(r"(?i)(?:[^.]{0,80}\.—)?(?:of|from|within|notwithstanding) ")
_QUOTED_NAME = re.compile(r"“([A-Z][^“”$]{0,100})”")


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


class _Traits(NamedTuple):
    """What tells a sum from others. `source` has the words of its lead-ins, and those on where it
    comes from. `names` are its words, if it is for a place or a project that they merely name.
    `place` counts the sums before it in its line.
    """

    sum: Sum
    words: frozenset[str]
    years: frozenset[str]
    source: frozenset[str]
    names: frozenset[str]
    accounts: frozenset[frozenset[str]]  # Those that it names in quotation marks.
    place: int


class _Overlap(NamedTuple):
    """The weight of the words in common, over that of the shorter text; and over their mean."""

    cover: float
    dice: float


def _pairs(
    olds: list[Sum], news: list[Sum], partners: dict[int | None, int | None]
) -> dict[int, int]:
    """From each new sum to its old one, the likeliest first. `partners` does that for lines."""
    judge = _Judge(list(_traits(olds)), list(_traits(news)), partners)
    scored = [(score, i, j) for i, j in judge.candidates() if (score := judge.score(i, j))]
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for _, i, j in sorted(scored, key=lambda found: (-found[0], found[1], found[2])):
        if j not in pairs and i not in taken:
            pairs[j] = i
            taken.add(i)
    return pairs


def _traits(sums: list[Sum]) -> Iterator[_Traits]:
    places: Counter[int] = Counter()
    for each in sums:
        before, after = _words(each.purpose.before), _words(each.purpose.after)[:NEAREST_WORDS]
        before = before[:NEAREST_WORDS] + before[-NEAREST_WORDS:]
        above = (*each.lead_ins, each.purpose.whole)
        source = [word for line in above for word in _words(line)[:NEAREST_WORDS]]
        text = f"{each.purpose.before} {each.purpose.after}"
        if not after and REMAINS.search(each.purpose.after):
            after = ["remaining available"]
        if len(after) > 1 and _SOURCE.match(each.purpose.before):
            before, source, text = [], source + before, each.purpose.after
        own = frozenset(before + after)
        years = frozenset(filter(_YEAR.fullmatch, own)) or frozenset(
            filter(_YEAR.fullmatch, source)
        )
        yield _Traits(
            sum=each,
            words=own - years,
            years=years,
            source=frozenset(source),
            names=own - years if _is_a_name(text) else frozenset(),
            accounts=frozenset(frozenset(_words(name)) for name in _QUOTED_NAME.findall(text)),
            place=places[each.line],
        )
        places[each.line] += 1


def _is_a_name(text: str) -> bool:
    words = [word for word in _WORD.findall(text) if word.isalpha() and word not in STOCK_WORDS]
    return len(words) <= NEAREST_WORDS and sum(word.islower() for word in words) <= len(words) // 4


@lru_cache(maxsize=256)  # The items of a list share their lead-ins.
def _words(text: str) -> list[str]:
    words = _WORD.findall(_DATE.sub(" ", text).lower())
    return telling_words(word.replace(" ", "") for word in words)


class _Judge:
    """Weighs a word by how few of the section's sums have it."""

    def __init__(
        self, olds: list[_Traits], news: list[_Traits], partners: dict[int | None, int | None]
    ) -> None:
        self._olds, self._news, self._partners = olds, news, partners
        self._uses = _most_uses(*([each.words for each in side] for side in (olds, news)))
        self._source_uses = _most_uses(*({each.source for each in side} for side in (olds, news)))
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
    def _keys(traits: _Traits, old_line: int | None) -> list[object]:
        whole = traits.words, traits.years, traits.source
        return [*traits.words, traits.words, whole, old_line, (old_line, traits.place)]

    def score(self, i: int, j: int) -> float:
        """How likely two sums are to be for one purpose; 0 if they are not."""
        old, new = self._olds[i], self._news[j]
        in_place = self._partners.get(new.sum.line) == old.sum.line
        is_equal = _is_equal(old.sum, new.sum)
        words = _overlap(old.words, new.words, self._uses)
        source = _overlap(old.source, new.source, self._source_uses)
        if self._is_another_year(old, new) or not (is_equal or self._may_be(old, new, source)):
            return 0
        if not (_is_alike(old, new, words, in_place, is_equal) or self._is_the_account(i, j)):
            return 0
        ties = 12 * is_equal + 2 * in_place + (old.place == new.place) + (old.years == new.years)
        return 1 + words.dice + source.dice / 2 + ties / 50

    def _is_the_account(self, i: int, j: int) -> bool:
        """The one appropriation of a paragraph, whose long opening was reworded."""
        old, new = self._olds[i].words, self._news[j].words
        return (
            self._appropriations == ([i], [j]) and len(old | new) > LONG_PURPOSE and bool(old & new)
        )

    def _is_another_year(self, old: _Traits, new: _Traits) -> bool:
        """A year tells where sums are listed by year, or where it dates money: "2190/2192"."""
        is_yearly = max(self._years[old.words], self._years[new.words]) > 1
        is_dated = all(any("/" in year for year in each.years) for each in (old, new))
        return old.years != new.years and (is_yearly or is_dated)

    def _may_be(self, old: _Traits, new: _Traits, source: _Overlap) -> bool:
        """False for a floor and a ceiling, two places, and like items under different lead-ins."""
        roles = {old.sum.purpose.role, new.sum.purpose.role}
        if roles in _AT_ODDS or (STRUCK in roles and len(roles) > 1):
            return False
        if old.names - new.words and new.names - old.words:
            return False
        if old.accounts and new.accounts and not _mostly_agree(old.accounts, new.accounts):
            return False
        has_twin = any(self._twins[each.words, each.years] > 1 for each in (old, new))
        return source.cover >= (MIN_COVER if has_twin else MIN_SOURCE_COVER)


def _mostly_agree(old: frozenset[object], new: frozenset[object]) -> bool:
    return 2 * len(old & new) >= len(old | new)


def _opens_account(found: Sum) -> bool:
    purpose = found.purpose
    return found.line == 0 and purpose.role == APPROPRIATION and purpose.before.startswith("For ")


def _is_alike(old: _Traits, new: _Traits, words: _Overlap, in_place: bool, is_equal: bool) -> bool:
    are_appropriations = old.sum.purpose.role == new.sum.purpose.role == APPROPRIATION
    if not (old.words and new.words):  # As in "For necessary expenses", or "Fiscal year 2190".
        is_same_year = bool(old.years) and old.years == new.years
        if old.words == new.words:
            return is_same_year or (in_place and old.place == new.place)
        return in_place and (are_appropriations or is_equal)
    if in_place and (is_equal or min(len(old.words), len(new.words)) >= LONG_PURPOSE):
        return words.cover >= MIN_COVER_IN_PLACE
    return words.cover >= MIN_COVER and (
        words.dice >= MIN_DICE or (in_place and are_appropriations)
    )


def _most_uses(*sides: Iterable[frozenset[str]]) -> Counter[str]:
    old, new = (Counter(word for words in side for word in words) for side in sides)
    return old | new


def _overlap(old: frozenset[str], new: frozenset[str], uses: Counter[str]) -> _Overlap:
    if not (old and new):
        return _Overlap(1, float(old == new))
    shared, *weights = (sum(1 / uses[word] for word in words) for words in (old & new, old, new))
    return _Overlap(shared / min(weights), 2 * shared / sum(weights))
