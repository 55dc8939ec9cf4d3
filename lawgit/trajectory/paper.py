"""The rule of Li's thesis, chapter 4, as an exact join: word-set Jaccard over a threshold."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.judge import IDENTICAL, NEW, align
from lawgit.trajectory.search import Hit
from lawgit.work import batches

LONG_SECTION = 500  # Words.
SHORT_THRESHOLD, LONG_THRESHOLD = 0.88, 0.75
NEAR_MISS = 0.4
CHUNK_TEXTS = 1000


def find_paper_hits(
    bill_texts: BillTexts, words: dict[int, int], misses: bool
) -> dict[int, list[Hit]]:
    """For each text, given with its length, all texts over the threshold, and near `misses`."""
    hits: dict[int, list[Hit]] = {text: [] for text in words}
    if not words:
        return hits
    texts = np.array(list(words))
    sets = [bill_texts.word_set(text) for text in words]
    vocabulary = np.unique(np.concatenate(sets))
    matrix, sizes = _matrix(sets, vocabulary)
    thresholds = np.array([threshold(length) for length in words.values()])
    floors = np.minimum(thresholds, NEAR_MISS) if misses else thresholds
    done, total = 0, bill_texts.index.text_count()
    for chunk in batches(bill_texts.index.word_sets(), lambda _: 1, CHUNK_TEXTS):
        others, other_sizes = _matrix([np.frombuffer(c, np.uint64) for _, c in chunk], vocabulary)
        # Jaccard is at most the ratio of the sizes, so this loses no pair.
        rows = np.flatnonzero(
            (other_sizes[-1] + 1 >= floors * sizes) & (sizes + 1 >= floors * other_sizes[0])
        )
        common = (matrix[rows] @ others.T).toarray()
        jaccard = common / np.maximum(sizes[rows, None] + other_sizes - common, 1)
        for i, j in np.argwhere(jaccard >= floors[rows, None]).tolist():
            text, other = int(texts[rows[i]]), chunk[j][0]
            match = IDENTICAL if jaccard[i, j] >= thresholds[rows[i]] else NEW
            verdict = align(bill_texts.passage(text), bill_texts.passage(other), match)
            hits[text].append(Hit(other, verdict, firm=True))
        bill_texts.repo.progress("Comparing sections", done := done + len(chunk), total)
    return hits


def threshold(words: int) -> float:
    return SHORT_THRESHOLD if words < LONG_SECTION else LONG_THRESHOLD


def _matrix(
    sets: list[NDArray[np.uint64]], vocabulary: NDArray[np.uint64]
) -> tuple[csr_array, NDArray[np.int64]]:
    """A row for each set, over the vocabulary's words alone, and each set's whole size."""
    sizes = np.array([len(words) for words in sets])
    words = np.concatenate(sets)
    columns = vocabulary.searchsorted(words).clip(max=len(vocabulary) - 1)
    known = vocabulary[columns] == words
    places = np.repeat(np.arange(len(sets)), sizes)[known], columns[known]
    return csr_array((np.ones(known.sum(), np.int32), places), (len(sets), len(vocabulary))), sizes
