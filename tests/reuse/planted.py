"""Invented comments with known ideas in them, and scores, for tests and benchmarks."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import product

import numpy as np

SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]


class Planter:
    """Words follow Zipf's law. Noise substitutes, inserts and deletes words equally often."""

    def __init__(self, ideas, seed=0, noise=0.1, vocabulary=20_000, lengths=(8, 30), stop="."):
        self.random, self.noise, self.stop = np.random.default_rng(seed), noise, stop
        spellings = map("".join, product(SYLLABLES, repeat=3))
        self.vocabulary = np.array([next(spellings) for _ in range(vocabulary)], object)
        self._words = self._stream(self.vocabulary, 1.0)
        self.ideas = [self.fresh(self.random.integers(*lengths)) for _ in range(ideas)]
        self._ideas = self._stream(np.arange(ideas), 0.7)

    def _stream(self, items, exponent):
        weights = np.arange(1, len(items) + 1) ** -exponent
        while True:
            yield from self.random.choice(items, 50_000, p=weights / weights.sum()).tolist()

    def fresh(self, length):
        return [next(self._words) for _ in range(length)]

    def noisy(self, words):
        changed = []
        for word, draw in zip(
            words, (self.random.random(len(words)) / self.noise).tolist(), strict=True
        ):
            if draw >= 1:
                changed.append(word)
            elif draw >= 1 / 3:
                changed += [next(self._words)] + [word] * (draw >= 2 / 3)
        return changed

    def comment(self, sentences=6):
        """Its text, and the ideas in it. Two sentences in five are ideas."""
        parts, used = [], set()
        for draw in self.random.random(sentences).tolist():
            if draw < 0.4:
                used.add(idea := next(self._ideas))
                parts.append(self.noisy(self.ideas[idea]))
            else:
                parts.append(self.fresh(5 + int((draw - 0.4) * 50)))
        return " ".join(" ".join(words) + self.stop for words in parts), used


def recovery(planter, truth, ideas, comments):
    """Precision and recall of the ideas, then of their uses.

    A found idea is right if it is the commonest with 90 % of a planted one's words, in order.
    """
    holders = {}
    for number, words in enumerate(planter.ideas):
        for gram in zip(words, words[1:], words[2:], strict=False):
            holders.setdefault(gram, set()).add(number)
    planted = {}
    for idea in ideas:
        words = idea.text.replace(".", "").split()
        grams = zip(words, words[1:], words[2:], strict=False)
        for number in {n for gram in grams for n in holders.get(gram, ())} - set(planted.values()):
            if SequenceMatcher(None, words, planter.ideas[number]).ratio() >= 0.9:
                planted[idea.idea] = number
    claimed = [{planted.get(idea, -idea) for idea in comment.ideas} for comment in comments]
    right = sum(len(found & used) for found, used in zip(claimed, truth, strict=True))
    return (
        len(planted) / len(ideas),
        len(planted) / len(planter.ideas),
        right / sum(map(len, claimed)),
        right / sum(map(len, truth)),
    )


def pairwise(labels, found):
    """Precision, recall and F1 over pairs of comments in one campaign. None is in no pair."""

    def pairs(*columns):
        groups = Counter(key for key in zip(*columns, strict=True) if None not in key)
        return sum(size * (size - 1) // 2 for size in groups.values())

    right, claimed, true = pairs(labels, found), pairs(found), pairs(labels)
    return right / claimed, right / true, 2 * right / (claimed + true)
