"""Whether two sections are headed alike."""

from functools import lru_cache

from lawgit.trajectory.wording import content_word_sets

ALIKE = 0.6  # The share of their words that two headings have in common.
TELLING = 3  # Content words. "Definitions" tells nothing of which section it is.


@lru_cache(maxsize=1 << 16)
def heading_words(heading: str) -> frozenset[int]:
    """A heading's content words, without its years."""
    return content_word_sets([heading])[0]


def is_telling(heading: str) -> bool:
    return len(heading_words(heading)) >= TELLING


def telling_words(headings: list[str]) -> list[frozenset[int]]:
    """The words of each heading; none where they are too few to tell its section."""
    return [
        words if len(words) >= TELLING else frozenset() for words in content_word_sets(headings)
    ]


def are_alike(heading: str, other: str) -> bool:
    a, b = heading_words(heading), heading_words(other)
    return bool(a) and 2 * len(a & b) >= ALIKE * (len(a) + len(b))
