"""Signed opinions counted once, from which any subset can be learnt and calibrated."""

import zlib
from collections.abc import Iterator

import numpy as np

from lawgit.authorship.calibration import HeldOut
from lawgit.authorship.methods import Array, Fit, Method, own_words
from lawgit.authorship.phrases import PhraseCounter, recurring_phrases
from lawgit.authorship.signed import SignedOpinions
from lawgit.authorship.verdicts import Standards
from lawgit.errors import InputError

CALIBRATION_FOLDS = 5
# Unsigned opinions and parts of opinions are short, so calibration also sees a passage of each.
_PASSAGE_WORDS = (200, 400, 800, 1600)
_OPINIONS_PER_USE = 20  # Among few opinions, a phrase need only occur in one of this many.


class Learner:
    """A row is an opinion. Nothing learnt from some rows depends on the others' text."""

    def __init__(self, signed: SignedOpinions, method: Method) -> None:
        self.signed, self.method, self.wrote = signed, method, signed.wrote
        self.all_rows = np.arange(len(signed.texts))
        self._min_opinions = int(
            np.clip(len(signed.texts) // _OPINIONS_PER_USE, 2, method.min_opinions)
        )
        tokens = [method.tokens(text) for text in signed.texts]
        self.phrases = recurring_phrases(tokens, self._min_opinions)
        if not self.phrases:
            raise InputError("the opinions have no words in common. Is that the text column?")
        self.lengths = np.array([phrase.count(" ") + 1 for phrase in self.phrases])
        counter = PhraseCounter(self.phrases)
        passages = [_passage(text) for text in signed.texts]
        self.counts, self.words = counter.count(tokens), own_words(signed.texts)
        self._passage_counts = counter.count([method.tokens(text) for text in passages])
        self._passage_words = own_words(passages)

    def eligible(self, rows: Array) -> Array:
        """The columns of the phrases that recur in these rows."""
        spread = np.bincount(self.counts[rows].indices, minlength=len(self.phrases))
        columns = np.flatnonzero(spread >= self._min_opinions)
        if not len(columns):
            raise InputError("the opinions have too few words in common. Add more of them.")
        return columns

    def learn(self, rows: Array) -> Fit:
        columns = self.eligible(rows)
        counts = self.counts[rows][:, columns]
        fit = self.method.learn(counts, self.wrote[rows], self.words[rows], self.lengths[columns])
        return fit._replace(columns=columns[fit.columns])

    def splits(self, rows: Array, folds: Array) -> Iterator[tuple[Array, Array]]:
        """The rows to learn from and the rows held out, for each fold."""
        for fold in np.unique(folds):
            if len(set(self.signed.labels[rows[folds != fold]])) < 2:
                raise InputError(
                    "too few cases: with some held out, fewer than two authors are left to learn "
                    "from. Add opinions from other cases."
                )
            yield rows[folds != fold], rows[folds == fold]

    def held_out(self, rows: Array) -> tuple[HeldOut, Array]:
        """The scores of the rows, then of their passages, while held out; and the fold of each."""
        folds = self.signed.folds(rows, CALIBRATION_FOLDS)
        whole, passages = np.zeros(self.wrote.shape), np.zeros(self.wrote.shape)
        for known, held in self.splits(rows, folds):
            fit = self.learn(known)
            whole[held] = self.method.scores(fit, self.counts[held])
            passages[held] = self.method.scores(fit, self._passage_counts[held])
        is_cut = self._passage_words[rows] < self.words[rows]
        cut = rows[is_cut]
        scored = HeldOut(
            scores=np.vstack([whole[rows], passages[cut]]),
            words=np.concatenate([self.words[rows], self._passage_words[cut]]),
            wrote=np.vstack([self.wrote[rows], self.wrote[cut]]),
            is_whole=np.arange(len(rows) + len(cut)) < len(rows),
        )
        return scored, np.concatenate([folds, folds[is_cut]])

    def tested(self, known: Array, held: Array) -> tuple[Array, Standards]:
        """The scores of the `held` rows and what they mean, all learnt from the `known` rows."""
        scores = self.method.scores(self.learn(known), self.counts[held])
        return scores, Standards.of(self.held_out(known)[0])


def _passage(text: str) -> str:
    """A part of a text, whose length and place look random but depend on the text alone."""
    words, seed = text.split(), zlib.crc32(text.encode())
    length = _PASSAGE_WORDS[seed % len(_PASSAGE_WORDS)]
    start = (seed >> 8) % max(len(words) - length, 1)
    passage = " ".join(words[start : start + length])
    opens_in_quotation = "”" in passage.partition("“")[0]
    return f"“{passage}" if opens_in_quotation else passage
