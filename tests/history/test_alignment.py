import random

import pytest
from rapidfuzz.distance import LCSseq

import lawgit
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


def test_a_paragraph_of_many_changes_keeps_both_texts_whole():
    old, new = (" ".join(f"lock{n} pays {n * step}." for n in range(1, 700)) for step in (2, 3))
    ((line,),) = (row.redline for row in lawgit.diff_texts(old, new))
    for text, left_out in ((old, 1), (new, -1)):
        kept = "".join(words for op, words in line.diff.segments if op != left_out)
        assert kept.split() == text.split()
