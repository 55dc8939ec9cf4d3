"""What two sequences have in common, in order: of words, tokens or lines."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

# The longest common subsequence takes a bit of memory, and time, for each pair of items.
MAX_EXACT_PAIRS, MAX_PAIRS_IN_GAP = 1 << 26, 1 << 30
MIN_ANCHOR = 8  # Items.


class Block(NamedTuple):
    """Where a common run starts in each sequence."""

    old: int
    new: int
    size: int


def matching_blocks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Block]:
    """The runs of a longest common subsequence. The last is empty, at the two ends.

    Very long sequences are first cut at their long common runs, which may miss the longest.
    """
    if not isinstance(old, str):
        ids: dict[Hashable, int] = {}
        old, new = ([ids.setdefault(item, len(ids)) for item in side] for side in (old, new))
    is_short = len(old) * len(new) <= MAX_EXACT_PAIRS
    blocks = _exact(old, new) if is_short else _anchored(old, new)
    return [*blocks, Block(len(old), len(new), 0)]


def gaps(blocks: list[Block]) -> Iterator[tuple[range, range]]:
    """What lies before each block in the two sequences."""
    i = j = 0
    for block in blocks:
        yield range(i, block.old), range(j, block.new)
        i, j = block.old + block.size, block.new + block.size


def _exact(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Block]:
    return [Block(b.a, b.b, b.size) for b in Indel.opcodes(old, new).as_matching_blocks()[:-1]]


def _anchored(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Block]:
    """With a hint, Levenshtein works only near the diagonal, so similar texts are quick."""
    rough = Levenshtein.opcodes(old, new, score_hint=1).as_matching_blocks()
    anchors = [Block(b.a, b.b, b.size) for b in rough if b.size >= MIN_ANCHOR or not b.size]
    for (olds, news), anchor in zip(gaps(anchors), anchors, strict=True):
        if len(olds) * len(news) <= MAX_PAIRS_IN_GAP:
            inside = _exact(old[olds.start : olds.stop], new[news.start : news.stop])
            yield from (Block(olds.start + i, news.start + j, size) for i, j, size in inside)
        else:
            yield from (Block(b.a, b.b, b.size) for b in rough if b.a in olds)
        if anchor.size:
            yield anchor
