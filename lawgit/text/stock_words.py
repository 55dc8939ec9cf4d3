"""The words that any spending provision may have, and which so tell none from another."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

STOCK_WORDS = frozenset(
    """a act addition additional all also amended amount amounts an and any appropriated
    appropriation appropriations are as at authorized available be by c carry carrying code each et
    exceed expended expenses fiscal for from fund funds further heading herein in including is it
    its law least less made may more necessary no none not notwithstanding of on only or other
    otherwise out paragraph provided provision provisions public purpose purposes pursuant related
    remain s section sections seq shall subsection such sum sums than that the there these this
    through title to u under until up used which with year years""".split()
)


def telling_words(words: Iterable[str]) -> list[str]:
    """The other words, without a plural's ending. `words` are in lower case."""
    return [word.removesuffix("s") for word in words if word not in STOCK_WORDS]


class MostUses(dict[str, int]):
    """For each word that is asked for, how many texts have it on the side where more do."""

    def __init__(self, old: Iterable[frozenset[str]], new: Iterable[frozenset[str]]) -> None:
        self._old, self._new = Counter(chain.from_iterable(old)), Counter(chain.from_iterable(new))

    def __missing__(self, word: str) -> int:
        self[word] = most = max(self._old.get(word, 0), self._new.get(word, 0))
        return most
