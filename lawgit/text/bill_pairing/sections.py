"""Which section of a bill became which. Numbers shift and formulas recur, so a section is known
by what it stands under, and then by its words.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from lawgit.model.bills import PREAMBLE, BillSection
from lawgit.model.counts import count_words, digest, plain_words
from lawgit.text.bill_pairing.accounts import Account, accounts
from lawgit.text.bill_pairing.levels import Home, Path, homes
from lawgit.text.bill_pairing.likeness import Likeness, Phrases, phrases
from lawgit.text.pairing import FORMULA_WORDS, groups_by

# Shares of two sections' phrases: for a pair by words alone, and where number, heading or
# neighbours agree.
MIN_SHARE, MIN_SHARE_IN_PLACE = 0.5, 0.25
# Phrases that no other section has: to pair across levels; under another account's name, in the
# same place; and under another name elsewhere.
MIN_OWN_MOVED, MIN_OWN_RENAMED_IN_PLACE, MIN_OWN_RENAMED = 6, 12, 24
CANDIDATES = 4
_SUM = re.compile(r"\$[\d,.]+")


class _Unit(NamedTuple):
    """A section or an appropriations paragraph. `agency` and `name` are in plain words."""

    place: int
    source: BillSection
    home: Home
    agency: str
    name: str
    digest: str

    @property
    def number(self) -> str:
        return self.source.section.number


def pair_bill_sections(old: Sequence[BillSection], new: Sequence[BillSection]) -> dict[int, int]:
    """From the place of each new section that the old version has, to its place there."""
    pairing = _Pairing(old, new)
    _pair_unchanged(pairing)
    _pair_by_name(pairing)
    pairing.pair_similar_at_home()
    _pair_moved(pairing)
    pairing.pair_reworded_in_place()
    _pair_rewritten(pairing)
    return pairing.partners


def _pair_unchanged(pairing: "_Pairing") -> None:
    pairing.pair_in_turn(lambda u: (u.home.level, u.agency, u.name, u.number, u.digest))
    pairing.pair_in_turn(lambda u: u.number and (u.home.level, u.name, u.digest))


def _pair_by_name(pairing: "_Pairing") -> None:
    """An account is its caption, and a section its heading, however the words change."""
    pairing.pair_unique(lambda u: u.name and (u.home.level, u.agency, u.name), _share_a_home)
    pairing.pair_unique(lambda u: u.name and (u.home.level, u.name), _agree)
    pairing.pair_unique(lambda u: u.name and u.number and (u.home.level, u.name, u.number), _agree)
    pairing.pair_unique(lambda u: u.source.section.heading == PREAMBLE)


def _pair_moved(pairing: "_Pairing") -> None:
    """Under another level, only words that are no formula show a section to be the same."""
    pairing.pair_unique(
        lambda u: _SUM.sub("", u.source.section.text),
        lambda old, new: old.digest == new.digest and _is_same_account(old, new),
    )
    pairing.pair_similar_anywhere()
    pairing.pair_unique(lambda u: u.name, pairing.is_reworded)


def _pair_rewritten(pairing: "_Pairing") -> None:
    """The same number under much the same heading, or the one paragraph of a resolution."""
    pairing.pair_unique(
        lambda u: u.name and u.number and (u.home.level, u.number),
        lambda old, new: _share_a_home(old, new) and not _conflict(old.name, new.name),
    )
    pairing.pair_unique(
        lambda u: u.source.section.heading != PREAMBLE, lambda old, new: not (old.name and new.name)
    )


def _share_a_home(old: _Unit, new: _Unit) -> bool:
    return old.home.is_shared_with(new.home)


def _agree(old: _Unit, new: _Unit) -> bool:
    return _share_a_home(old, new) and _is_same_account(old, new)


def _is_same_account(old: _Unit, new: _Unit) -> bool:
    """False for "Procurement, Army" and "Procurement, Navy": each has a word the other lacks."""
    if old.number or new.number:
        return True
    is_recaptioned = not _conflict(f"{old.agency} {old.name}", f"{new.agency} {new.name}")
    return is_recaptioned or not (
        _conflict(old.name, new.name) or _conflict(old.agency, new.agency)
    )


def _conflict(old: str, new: str) -> bool:
    first, second = ({word.removesuffix("s") for word in name.split()} for name in (old, new))
    return bool(first - second and second - first)


def _units(sections: Sequence[BillSection], their_homes: list[Home]) -> list[_Unit]:
    def unit(place: int, source: BillSection, home: Home, account: Account) -> _Unit:
        agency, name = (" ".join(plain_words(words)) for words in account)
        return _Unit(place, source, home, agency, name, digest(plain_words(source.section.text)))

    return list(map(unit, range(len(sections)), sections, their_homes, accounts(sections)))


def _phrases(source: BillSection) -> Phrases:
    return phrases(f"{source.section.heading} {source.section.text}")


class _Pairing:
    """Takes pairs out of the sections that are still unpaired."""

    def __init__(self, old: Sequence[BillSection], new: Sequence[BillSection]) -> None:
        self._phrases = cache(_phrases)
        self._old, self._new = map(_units, (old, new), homes(old, new, self._phrases))
        self.partners: dict[int, int] = {}
        self._taken: set[int] = set()
        self._likeness_in = cache(self._read_home)

    def pair_in_turn(self, key: Callable[[_Unit], Hashable]) -> None:
        """Of those that share a key, the first with the first."""
        for olds, news in groups_by(*self._unpaired(), key):
            for old, new in zip(olds, news, strict=False):
                if _share_a_home(old, new):
                    self._take(old, new)

    def pair_unique(
        self,
        key: Callable[[_Unit], Hashable],
        accept: Callable[[_Unit, _Unit], bool] = lambda old, new: True,
    ) -> None:
        """Those that alone have a key in their version."""
        for olds, news in groups_by(self._old, self._new, key):
            if (
                len(olds) == len(news) == 1
                and self._are_free(*olds, *news)
                and accept(*olds, *news)
            ):
                self._take(*olds, *news)

    def pair_similar_at_home(self) -> None:
        for olds, news in groups_by(*self._unpaired(), lambda u: (u.home.level,)):
            likeness = self._likeness_in(olds[0].home.level)
            namesakes = groups_by(olds, news, lambda u: u.name or u.number)
            candidates = self._candidates(likeness, olds, news) + [
                (old, new) for group in namesakes for old, new in zip(*group, strict=False)
            ]
            self._take_best([c for c in candidates if self._may_pair(*c)], likeness, MIN_SHARE)

    def pair_similar_anywhere(self) -> None:
        olds, news = self._unpaired()
        if olds and news:
            candidates = self._candidates(self._whole, olds, news)
            moved = [c for c in candidates if self._has_own_phrases(*c)]
            self._take_best(moved, self._whole, MIN_SHARE)

    def pair_reworded_in_place(self) -> None:
        """With the same number or name, or next to sections that are each other's."""
        for olds, news in groups_by(*self._unpaired(), lambda u: (u.home.level,)):
            candidates = [
                (old, new)
                for key in (lambda u: u.number, lambda u: u.name)
                for group in groups_by(olds, news, key)
                for old, new in zip(*group, strict=False)
            ]
            free = {old.place: old for old in olds}
            candidates += [(free[i], new) for new in news for i in self._beside(new) if i in free]
            likeness = self._likeness_in(olds[0].home.level)
            self._take_best(
                [c for c in candidates if self._may_pair(*c)], likeness, MIN_SHARE_IN_PLACE
            )

    def is_reworded(self, old: _Unit, new: _Unit) -> bool:
        share = self._whole.between(old.place, new.place).share
        return share >= MIN_SHARE_IN_PLACE and _is_same_account(old, new)

    def _beside(self, new: _Unit) -> list[int]:
        """The old places that lie next to the partners of its neighbours, on its side of them."""
        neighbours = (new.place - 1, new.place + 1)
        return [self.partners[j] + new.place - j for j in neighbours if j in self.partners]

    def _may_pair(self, old: _Unit, new: _Unit) -> bool:
        return _share_a_home(old, new) and (
            _is_same_account(old, new) or self._has_own_phrases(old, new)
        )

    def _has_own_phrases(self, old: _Unit, new: _Unit) -> bool:
        least = MIN_OWN_MOVED
        if not _is_same_account(old, new):
            if count_words(old.source.section.text) < FORMULA_WORDS:
                return False
            least = MIN_OWN_RENAMED_IN_PLACE if old.place in self._beside(new) else MIN_OWN_RENAMED
        return self._whole.between(old.place, new.place).own >= least

    @cached_property
    def _whole(self) -> Likeness:
        return self._likeness(self._old, self._new)

    def _read_home(self, level: Path) -> Likeness:
        return self._likeness(
            *([u for u in side if u.home.level == level] for side in (self._old, self._new))
        )

    def _likeness(self, *sides: list[_Unit]) -> Likeness:
        return Likeness(*({u.place: self._phrases(u.source) for u in side} for side in sides))

    def _candidates(
        self, likeness: Likeness, olds: list[_Unit], news: list[_Unit]
    ) -> list[tuple[_Unit, _Unit]]:
        places = likeness.candidates([u.place for u in olds], [u.place for u in news], CANDIDATES)
        return [(self._old[i], self._new[j]) for i, j in places]

    def _take_best(
        self, candidates: Iterable[tuple[_Unit, _Unit]], likeness: Likeness, least: float
    ) -> None:
        ranked = sorted(
            (
                -likeness.between(old.place, new.place).share,
                old.number != new.number,
                old.place,
                new.place,
            )
            for old, new in candidates
        )
        for negative_share, _, i, j in ranked:
            if -negative_share >= least and self._are_free(self._old[i], self._new[j]):
                self._take(self._old[i], self._new[j])

    def _unpaired(self) -> tuple[list[_Unit], list[_Unit]]:
        return (
            [unit for unit in self._old if unit.place not in self._taken],
            [unit for unit in self._new if unit.place not in self.partners],
        )

    def _are_free(self, old: _Unit, new: _Unit) -> bool:
        return old.place not in self._taken and new.place not in self.partners

    def _take(self, old: _Unit, new: _Unit) -> None:
        self.partners[new.place] = old.place
        self._taken.add(old.place)
