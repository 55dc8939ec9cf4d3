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


def most_uses(old: Iterable[frozenset[str]], new: Iterable[frozenset[str]]) -> Counter[str]:
    """For each word, how many texts have it on the side where more do."""
    return Counter(chain.from_iterable(old)) | Counter(chain.from_iterable(new))
