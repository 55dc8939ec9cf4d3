"""Phrases of one to three tokens, counted without making a string for each occurrence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Tokens = list[str]
Keys = NDArray[np.int64]

# A phrase's key is its tokens' numbers, side by side in one integer. No token has the number 0.
_BITS = 21
_LONGEST = 3
_MAX_TOKENS = (1 << _BITS) - 1


def recurring_phrases(texts: Sequence[Tokens], min_texts: int) -> list[str]:
    """Those in at least `min_texts` texts, sorted, each with spaces between its tokens."""
    spread = Counter(token for text in texts for token in set(text))
    tokens = ["", *(token for token, n in spread.most_common(_MAX_TOKENS) if n >= min_texts)]
    numbers = {token: number for number, token in enumerate(tokens)}
    keys, counts = np.unique(
        np.concatenate([_counted(text, numbers)[0] for text in texts]), return_counts=True
    )

    def spelled(key: int) -> Iterator[str]:
        for place in reversed(range(_LONGEST)):
            if number := key >> _BITS * place & _MAX_TOKENS:
                yield tokens[number]

    return sorted(" ".join(spelled(key)) for key in keys[counts >= min_texts].tolist())


class PhraseCounter:
    def __init__(self, phrases: Sequence[str]) -> None:
        self._numbers: dict[str, int] = {}
        keys = np.array([self._key(phrase) for phrase in phrases], dtype=np.int64)
        self._columns = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._columns]

    def _key(self, phrase: str) -> int:
        key = 0
        for token in phrase.split(" "):
            key = key << _BITS | self._numbers.setdefault(token, len(self._numbers) + 1)
        return key

    def count(self, texts: Sequence[Tokens]) -> csr_array:
        """A row for each text, a column for each phrase."""
        columns, values = [], []
        for text in texts:
            keys, counts = _counted(text, self._numbers)
            places = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
            known = self._keys[places] == keys
            columns.append(self._columns[places[known]])
            values.append(counts[known].astype(np.float32))
        starts = np.cumsum([0, *map(len, values)], dtype=np.int32)
        return csr_array(
            (np.concatenate(values), np.concatenate(columns), starts),
            shape=(len(texts), len(self._keys)),
        )


def _counted(text: Tokens, numbers: dict[str, int]) -> tuple[Keys, NDArray[np.intp]]:
    """The distinct keys of the phrases whose tokens all have numbers, and how often each occurs."""
    tokens = np.fromiter(map(numbers.get, text, repeat(0)), np.int64, len(text))
    keys, whole, found = tokens, tokens > 0, []
    for length in range(1, _LONGEST + 1):
        found.append(keys[whole])
        keys, whole = keys[:-1] << _BITS | tokens[length:], whole[:-1] & (tokens[length:] > 0)
    return np.unique(np.concatenate(found), return_counts=True)
