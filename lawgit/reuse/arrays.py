"""Array types and the few array idioms that the model's modules share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Machine code, kept on disk. Only a change to the function's own file renews it."""
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return cast(Function, numba.njit(nogil=True)(function))


def offsets(lengths: Any) -> Ints:
    """Where each of some runs starts when they are laid end to end, and where the last ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Ints, ends: Ints) -> Ints:
    """All the positions in some ranges."""
    bounds = offsets(ends - starts)
    return np.repeat(starts - bounds[:-1], ends - starts) + np.arange(bounds[-1])


def totals(keys: Ints, weights: Any, size: int) -> Floats:
    """The sum of the weights of each key below `size`."""
    return np.bincount(keys, weights, size).astype(np.float64)


def ranks_within(sorted_keys: Ints) -> Ints:
    """0, 1, 2… along each run of equal keys."""
    return np.arange(len(sorted_keys)) - np.searchsorted(sorted_keys, sorted_keys)


def largest_in_rows(table: csr_array) -> tuple[Ints, Floats]:
    """The column and the value of each row's largest entry; the first, where several tie."""
    table = csr_array(table)
    table.sum_duplicates()
    sizes = np.diff(table.indptr)
    order = np.lexsort((-table.data, np.repeat(np.arange(len(sizes)), sizes)))
    best = order[table.indptr[:-1][sizes > 0]]
    columns, values = np.zeros(len(sizes), np.int64), np.zeros(len(sizes))
    columns[sizes > 0], values[sizes > 0] = table.indices[best], table.data[best]
    return columns, values


@compiled
def fingerprints(words: Ints, starts: Ints, ends: Ints) -> Ints:
    """A 64-bit hash of each run of words."""
    hashes = np.empty(len(starts), np.int64)
    for run in range(len(starts)):
        value = np.uint64(1)
        for position in range(starts[run], ends[run]):
            value = (value + np.uint64(words[position])) * np.uint64(0x9E3779B97F4A7C15)
            value ^= value >> np.uint64(29)
        hashes[run] = value
    return hashes
