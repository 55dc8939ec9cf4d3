"""Whether two sections are headed alike."""

from functools import lru_cache

from lawgit.trajectory.wording import content_words, encode, years

ALIKE = 0.6  # The share of their words that two headings have in common.


@lru_cache(maxsize=1 << 16)
def heading_words(heading: str) -> frozenset[int]:
    """A heading's content words, without its years."""
    words = content_words(encode(heading))
    return frozenset(words.tolist()).difference(years(words))


def are_alike(heading: str, other: str) -> bool:
    a, b = heading_words(heading), heading_words(other)
    return bool(a) and 2 * len(a & b) >= ALIKE * (len(a) + len(b))
