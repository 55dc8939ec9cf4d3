"""Whether two sections are headed alike."""

from functools import lru_cache

from lawgit.trajectory.wording import content_words, encode, is_year

ALIKE = 0.6  # The share of their words that two headings have in common.
TELLING = 3  # Content words. "Definitions" tells nothing of which section it is.


@lru_cache(maxsize=1 << 16)
def heading_words(heading: str) -> frozenset[int]:
    """A heading's content words, without its years."""
    words = content_words(encode(heading))
    return frozenset(words[~is_year(words)].tolist())


def is_telling(heading: str) -> bool:
    return len(heading_words(heading)) >= TELLING


def are_alike(heading: str, other: str) -> bool:
    a, b = heading_words(heading), heading_words(other)
    return bool(a) and 2 * len(a & b) >= ALIKE * (len(a) + len(b))
