import random

import pytest
from rapidfuzz.distance import LCSseq

from lawgit.text import alignment


def edited(seed, length, vocabulary):
    chance = random.Random(seed)
    old = [f"w{chance.randrange(vocabulary)}" for _ in range(length)]
    new = [
        w
        for word in old
        for w in chance.choices([[word], [], ["x"], [word, "y"]], [97, 1, 1, 1])[0]
    ]
    return old, new


@pytest.mark.parametrize("vocabulary", [20, 5000])
@pytest.mark.parametrize("largest_gap", [1 << 30, 1])
def test_long_texts_are_aligned_nearly_as_well_as_short(monkeypatch, vocabulary, largest_gap):
    monkeypatch.setattr(alignment, "MAX_PAIRS_IN_GAP", largest_gap)
    old, new = edited(1, 12_000, vocabulary)
    blocks = alignment.matching_blocks(old, new)
    assert all(old[i : i + size] == new[j : j + size] for i, j, size in blocks)
    assert all(a.start <= a.stop and b.start <= b.stop for a, b in alignment.gaps(blocks))
    assert blocks[-1] == (len(old), len(new), 0)
    assert sum(block.size for block in blocks) >= LCSseq.similarity(old, new) - 10
