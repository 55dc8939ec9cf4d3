"""Words as hashes, many at a time, and sets of hashes."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]
Mask = NDArray[np.bool_]
Hash = TypeVar("Hash", np.uint32, np.uint64)

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_CROWDED = 1


class Words(NamedTuple):
    """The words of some texts in a row: a hash of each, and its first eight bytes as a number."""

    hashes: NDArray[np.uint64]
    openings: NDArray[np.uint64]
    ends: list[int]  # Of each text's words.


def hash_words(texts: list[bytes]) -> Words:
    """Words stand between spaces. None becomes an object, which would take most of the time."""
    data = b" ".join([b"", *texts, b" " * 8])
    is_letter = np.frombuffer(data, np.uint8) != ord(" ")
    edges = (is_letter[1:] != is_letter[:-1]).nonzero()[0] + 1
    starts, lengths = edges[::2], edges[1::2] - edges[::2]
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=1)  # One from each byte on.
    openings = eights[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    hashes = _mixed(openings)
    done, longer = 8, (lengths > 8).nonzero()[0]
    while len(longer):
        left = lengths[longer] - done
        more = eights[starts[longer] + done] & _FIRST_BYTES.take(left, mode="clip")
        hashes[longer] = _mixed(hashes[longer] ^ more)
        done, longer = done + 8, longer[left > 8]
    ends = starts.searchsorted(np.cumsum([len(text) + 1 for text in texts]))
    return Words(hashes, openings, ends.tolist())


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed = numbers * _MIXER
    mixed ^= mixed >> 32
    mixed *= _MIXER
    return mixed


class HashSet:
    """An exact set of hashes that is quick to ask. Nearly all have a slot of their own."""

    def __init__(self, hashes: Codes) -> None:
        self._ordered = distinct(hashes)
        bits = min(len(self._ordered).bit_length() + 8, 22)
        self._shift = 32 - bits
        slots = self._ordered >> self._shift
        self._slots = np.zeros(1 << bits, np.uint32)
        self._slots[slots] = self._ordered
        self._slots[slots[1:][slots[1:] == slots[:-1]]] = _CROWDED
        self._slots[0] = _CROWDED  # The slot of 0 and of 1, which elsewhere are marks.

    def has(self, hashes: Codes) -> Mask:
        held = self._slots.take(hashes >> self._shift)
        found: Mask = held == hashes
        if len(unsure := (held == _CROWDED).nonzero()[0]):
            found[unsure] = among(hashes[unsure], self._ordered)
        return found


def among(hashes: NDArray[Hash], ordered: NDArray[Hash]) -> Mask:
    """Like `np.isin`, but with no sorting to do."""
    if not len(ordered):
        return np.zeros(len(hashes), bool)
    found: Mask = ordered.take(ordered.searchsorted(hashes), mode="clip") == hashes
    return found


def distinct(hashes: NDArray[Hash]) -> NDArray[Hash]:
    """Like `np.unique`, which is several times slower."""
    ordered = np.sort(hashes)
    keep = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=keep[1:])
    return ordered[keep]


def packed(high: Codes, low: Codes) -> NDArray[np.uint64]:
    """Pairs as single numbers, which sort many times faster."""
    pairs = high.astype(np.uint64)
    pairs <<= 32
    pairs |= low
    return pairs


def unpacked(pairs: NDArray[np.uint64]) -> tuple[Codes, Codes]:
    return (pairs >> 32).astype(np.uint32), pairs.astype(np.uint32)
