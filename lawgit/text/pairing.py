"""Which old section became which new one: the judgement behind diff, log and blame."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import NamedTuple, TypeVar

from lawgit.model.codes import SectionId, section_id
from lawgit.model.counts import plain_words
from lawgit.model.credits import birthmark, laws_gained, laws_since
from lawgit.model.laws import LawId, oldest_first
from lawgit.model.numbering import covers
from lawgit.model.sections import LIVE, Section
from lawgit.text.tokens import same_wording

SAME, ADDED, REMOVED, REPEALED, CHANGED, MOVED = "same added removed repealed changed moved".split()
# The share of distinct words that two sections have in common, to count as one that moved.
MOVE_SIMILARITY = 0.6
# Under this many words, equal text may be a formula that two different laws share.
FORMULA_WORDS = 50
MAX_CANDIDATES = 40
LATE_EFFECT_YEARS = 4

Item = TypeVar("Item")


class Entry(NamedTuple):
    """What is known of a stored section without reading it.

    Sections with equal wording have an equal `digest`; the reverse nearly always holds.
    """

    title: str
    file: str
    number: str
    heading: str
    status: str
    credit: str
    digest: str
    words: int
    blob: str
    notes: str | None = None

    @property
    def id(self) -> SectionId:
        return section_id(self.title, self.number)


class Pair(NamedTuple):
    """For a section that was removed or repealed, `new` is the stub left in its place, if any."""

    status: str
    old: Entry | None
    new: Entry | None

    def laws(self, since_year: int) -> list[LawId]:
        """The laws behind the change. A section that is new here may be old law from elsewhere."""
        if self.new is None:
            return []
        if self.new.status != LIVE:
            return laws_since(self.new.heading, since_year)
        if self.old is None:
            return laws_since(self.new.credit, since_year)
        # Editors also add old laws to credits. But a law can take effect well after it passed.
        gained = laws_gained(self.old.credit, self.new.credit)
        return [law for law in gained if law.last_year >= since_year - LATE_EFFECT_YEARS]


def packed_laws(pairs: Iterable[Pair], since_year: int) -> str:
    laws = {law for pair in pairs if pair.status != SAME for law in pair.laws(since_year)}
    return " ".join(oldest_first(laws))


def pair_sections(
    old: Iterable[Entry], new: Iterable[Entry], load: Callable[[Entry], Section]
) -> list[Pair]:
    """Pair the live sections of a code. Stubs only tell a repeal from a removal."""
    new = list(new)
    matcher = _Matcher(old, new, load)
    _match_in_place(matcher)
    _match_moved_word_for_word(matcher)
    _match_reworded(matcher)
    _match_rewritten(matcher)
    pairs = [Pair(_status(a, b, load), a, b) for a, b in matcher.pairs]
    stubs = {(entry.title, entry.number): entry for entry in new if entry.status != LIVE}
    groups = [stub for stub in stubs.values() if " " in stub.number]
    for entry in matcher.old:
        covering = (s for s in groups if s.title == entry.title and covers(s.number, entry.number))
        stub = stubs.get((entry.title, entry.number)) or next(covering, None)
        pairs.append(Pair(REPEALED if stub and stub.status == REPEALED else REMOVED, entry, stub))
    return pairs + [Pair(ADDED, None, entry) for entry in matcher.new]


def groups_by(
    olds: Collection[Item], news: Collection[Item], key: Callable[[Item], Hashable]
) -> list[tuple[list[Item], list[Item]]]:
    """The old and the new items of each key that both sides have. An empty key is none."""
    groups: dict[Hashable, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((olds, news) if olds and news else ()):
        for item in items:
            groups[key(item)][side].append(item)
    return [group for found, group in groups.items() if found and all(group)]


def _match_in_place(matcher: "_Matcher") -> None:
    """The same number, with the same text or else the same heading and source."""
    matcher.match(lambda e: (_place(e), e.blob))
    matcher.match(lambda e: (_place(e), e.digest))
    matcher.match(lambda e: (_place(e), _heading(e), birthmark(e.credit)), _is_kin)


def _match_moved_word_for_word(matcher: "_Matcher") -> None:
    """The same text under another number, where nothing else has that text."""
    matcher.match(lambda e: (e.digest, _heading(e)), _is_no_formula, unique=True)
    matcher.match(lambda e: (e.digest, birthmark(e.credit)), unique=True)
    matcher.match(lambda e: e.digest, _is_no_formula, unique=True)


def _match_reworded(matcher: "_Matcher") -> None:
    """Mostly the same words, with the same number, source or heading."""
    matcher.match_similar(_place)
    matcher.match_similar(lambda e: birthmark(e.credit))
    matcher.match_similar(_heading, _is_no_formula)


def _match_rewritten(matcher: "_Matcher") -> None:
    """A section of a code is its number, however rewritten."""
    matcher.match(lambda e: (_place(e), _heading(e)))
    matcher.match(_place)


def _place(entry: Entry) -> tuple[str, str]:
    return entry.title, entry.number


def _heading(entry: Entry) -> str:
    return entry.heading.lower()


def _status(old: Entry, new: Entry, load: Callable[[Entry], Section]) -> str:
    if (old.title, old.number) != (new.title, new.number):
        return MOVED
    same = old.blob == new.blob or (old.digest == new.digest and same_wording(load(old), load(new)))
    return SAME if same else CHANGED


def _is_kin(old: Entry, new: Entry) -> bool:
    return bool(old.heading or old.credit)


def _is_no_formula(old: Entry, new: Entry) -> bool:
    marks = birthmark(old.credit), birthmark(new.credit)
    return old.words >= FORMULA_WORDS or marks[0] == marks[1] or not all(marks)


def _any(old: Entry, new: Entry) -> bool:
    return True


class _Matcher:
    """Takes pairs out of the unmatched live sections, the surest kinds first."""

    def __init__(
        self, old: Iterable[Entry], new: Iterable[Entry], load: Callable[[Entry], Section]
    ) -> None:
        self.old = dict.fromkeys(entry for entry in old if entry.status == LIVE)
        self.new = dict.fromkeys(entry for entry in new if entry.status == LIVE)
        self.pairs: list[tuple[Entry, Entry]] = []
        self._load = load
        self._words: dict[str, frozenset[str]] = {}

    def match(
        self,
        key: Callable[[Entry], Hashable],
        accept: Callable[[Entry, Entry], bool] = _any,
        unique: bool = False,
    ) -> None:
        for olds, news in groups_by(self.old, self.new, key):
            if not unique or len(olds) == len(news) == 1:
                for old, new in zip(olds, news, strict=False):
                    if accept(old, new):
                        self._take(old, new)

    def match_similar(
        self, key: Callable[[Entry], Hashable], accept: Callable[[Entry, Entry], bool] = _any
    ) -> None:
        for olds, news in groups_by(self.old, self.new, key):
            if len(olds) * len(news) <= MAX_CANDIDATES**2:
                scored = [
                    (self._similarity(a, b), a, b) for a in olds for b in news if accept(a, b)
                ]
                for score, old, new in sorted(scored, key=lambda found: -found[0]):
                    if score >= MOVE_SIMILARITY and old in self.old and new in self.new:
                        self._take(old, new)

    def _take(self, old: Entry, new: Entry) -> None:
        del self.old[old], self.new[new]
        self.pairs.append((old, new))

    def _similarity(self, old: Entry, new: Entry) -> float:
        for entry in (old, new):
            if entry.blob not in self._words:
                self._words[entry.blob] = frozenset(
                    plain_words(f"{entry.heading} {self._load(entry).text}")
                )
        a, b = self._words[old.blob], self._words[new.blob]
        return len(a & b) / (len(a | b) or 1)
