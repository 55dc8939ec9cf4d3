"""One pass over the texts: which passages belong to which ideas, and how likely that is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from lawgit.reuse.arrays import Flags, Floats, Ints, fingerprints, offsets, ranges, totals
from lawgit.reuse.corpus import Texts
from lawgit.reuse.settings import ReuseSettings
from lawgit.reuse.transducer import Edits, Model, build_index, partition_all
from lawgit.work import Workers

MAX_PARTITIONS = 50  # The paper's N_z. It prices a partition; longer texts are not cut short.
SHARD_WORDS = 400_000, 2_000_000  # The least and the most that one job gets.

Wording = tuple[int, ...]


class Shard(NamedTuple):
    """Text `n` may use only the ideas numbered below `limits[n]`."""

    words: Ints
    bounds: Ints
    limits: Ints
    model: Model


class Variants(NamedTuple):
    """Each distinct wording of each idea, by idea and then by frequency."""

    passage: Ints  # Its first use.
    comments: Floats
    bounds: Ints  # Those of idea `n` run from `bounds[n]` to `bounds[n + 1]`.


@dataclass
class Assignment:
    """The passages given to ideas, in reading order. All other words are background.

    `start` and `end` are places in `texts.words`. `gain` is the log of how much likelier the
    passage is from its idea than from the background.
    """

    texts: Texts
    model: Model
    text: Ints
    start: Ints
    end: Ints
    idea: Ints
    gain: Floats

    @cached_property
    def wordings(self) -> list[Wording]:
        words = self.model.words.tolist()
        return [tuple(words[start:end]) for start, end in pairwise(self.model.bounds.tolist())]

    @cached_property
    def weight(self) -> Floats:
        return self.texts.weights[self.text]

    def by_idea(self, values: Floats) -> Floats:
        return totals(self.idea, values, len(self.model.priors))

    @cached_property
    def uses(self) -> Floats:
        return self.by_idea(self.weight)

    def once_per_text(self, keys: Ints) -> Floats:
        """Each passage's weight, or 0 where its text has had a passage with that key before."""
        first = np.unique(keys * len(self.texts) + self.text, return_index=True)[1]
        weights = np.zeros(len(keys))
        weights[first] = self.weight[first]
        return weights

    @cached_property
    def comments(self) -> Floats:
        return self.by_idea(self.once_per_text(self.idea))

    @cached_property
    def variants(self) -> Variants:
        keys = fingerprints(self.texts.words, self.start, self.end) + self.idea
        _, first, variant = np.unique(keys, return_index=True, return_inverse=True)
        comments = totals(variant, self.once_per_text(variant), len(first))
        order = np.lexsort((first, -comments, self.idea[first]))
        bounds = np.searchsorted(self.idea[first[order]], np.arange(len(self.model.priors) + 1))
        return Variants(first[order], comments[order], bounds)

    @cached_property
    def exact_variant(self) -> Ints:
        """The variant that is each idea's own wording, or -1."""
        model, passages = self.model, self.variants.passage
        own = fingerprints(model.words, model.bounds[:-1], model.bounds[1:])
        theirs = fingerprints(self.texts.words, self.start[passages], self.end[passages])
        is_exact = theirs == own[self.idea[passages]]
        exact = np.full(len(own), -1)
        exact[self.idea[passages[is_exact]]] = np.flatnonzero(is_exact)
        return exact

    @cached_property
    def exact(self) -> Floats:
        """The comments that have each idea word for word."""
        return np.append(self.variants.comments, 0.0)[self.exact_variant]

    def words_of(self, passage: int) -> Ints:
        return self.texts.words[self.start[passage] : self.end[passage]]

    @cached_property
    def follows_on(self) -> Flags:
        """Whether each passage starts where the one before it, in the same text, ends."""
        touches = self.start == np.concatenate(([-1], self.end))[:-1]
        follows: Flags = touches & (self.start > self.texts.bounds[self.text])
        return follows

    @cached_property
    def background_passages(self) -> Floats:
        """How many passages of background each text has."""
        bounds, size = self.texts.bounds, len(self.texts)
        after_gap = ~self.follows_on & (self.start > bounds[self.text])
        closes_text = self.end == bounds[self.text + 1]
        return 1 + totals(self.text, 1.0 * after_gap - closes_text, size)

    @cached_property
    def background_uses(self) -> float:
        return float(self.background_passages @ self.texts.weights)

    @cached_property
    def reused_words(self) -> Floats:
        """How many of each text's words are in passages."""
        return totals(self.text, self.end - self.start, len(self.texts))

    def subset(self, chosen: Ints) -> tuple[Texts, Flags]:
        """Some texts, in ascending order, and which of their words are background."""
        sample, inside = self.texts.subset(chosen), np.isin(self.text, chosen)
        shifts = sample.bounds[:-1] - self.texts.bounds[chosen]
        shift = shifts[np.searchsorted(chosen, self.text[inside])]
        is_background = np.ones(len(sample.words), np.bool_)
        is_background[ranges(self.start[inside] + shift, self.end[inside] + shift)] = False
        return sample, is_background

    def only(self, kept: Flags) -> "Assignment":
        """With the passages of all other ideas returned to the background."""
        columns = self.text, self.start, self.end, self.idea
        chosen = kept[self.idea]
        text, start, end, idea = (column[chosen] for column in columns)
        return Assignment(self.texts, self.model, text, start, end, idea, self.gain[chosen])

    def log_likelihoods(self) -> Floats:
        """Each text's log likelihood with its partition and assignments, given the ideas."""
        model, texts = self.model, self.texts
        as_background = [
            np.add.reduceat(model.unigram[words], bounds[:-1]) for words, bounds in _runs(texts)
        ]
        likelihoods: Floats = (
            np.concatenate([np.empty(0), *as_background])
            + totals(self.text, self.gain + model.priors[self.idea], len(texts))
            + self.background_passages * model.background_prior
            - np.log(MAX_PARTITIONS)
        )
        return likelihoods


def build_model(
    uses: dict[Wording, float], background_uses: float, texts: Texts, settings: ReuseSettings
) -> Model:
    """The most used ideas, with priors in proportion to their uses."""
    wordings = sorted(uses, key=lambda wording: -uses[wording])[: settings.max_ideas]
    counts = np.array([uses[wording] for wording in wordings] + [background_uses + 1])
    priors = np.log(counts / counts.sum())
    return Model(
        np.fromiter(chain.from_iterable(wordings), np.int32),
        offsets([len(wording) for wording in wordings]),
        priors[:-1],
        float(priors[-1]),
        texts.unigram,
        Edits.of(settings.match_probability, len(texts.vocabulary)),
    )


def idea_costs(model: Model, settings: ReuseSettings) -> Floats:
    """Minus the log prior of each idea: a uniform length, then words from the unigram model."""
    spelling = np.add.reduceat(model.unigram[model.words], model.bounds[:-1])
    costs: Floats = np.log(settings.max_words - settings.min_words + 1) - spelling
    return costs


def assign(texts: Texts, model: Model, workers: Workers, limits: Ints | None = None) -> Assignment:
    allowed = np.full(len(texts), len(model.priors)) if limits is None else limits
    cuts = _cuts(texts)
    shards = (
        Shard(words, bounds, allowed[first:last], model)
        for (words, bounds), (first, last) in zip(_runs(texts), pairwise(cuts), strict=True)
    )
    tables, gains = [np.empty((4, 0), np.int64)], [np.empty(0)]
    for first, (table, gain) in zip(cuts, workers.map(_partition_shard, shards), strict=False):
        place = texts.bounds[first]
        tables.append(table + np.array([[first], [place], [place], [0]]))
        gains.append(gain)
    text, start, end, idea = np.concatenate(tables, axis=1)
    return Assignment(texts, model, text, start, end, idea, np.concatenate(gains))


def _partition_shard(shard: Shard) -> tuple[Ints, Floats]:
    return partition_all(*shard, build_index(shard.model))


def _cuts(texts: Texts) -> list[int]:
    """The first text of each shard, and the end of the last."""
    step = int(np.clip(len(texts.words) // 32, *SHARD_WORDS))
    firsts = np.searchsorted(texts.bounds, np.arange(0, len(texts.words), step))
    return sorted({*firsts.tolist(), len(texts)})


def _runs(texts: Texts) -> Iterator[tuple[Ints, Ints]]:
    for first, last in pairwise(_cuts(texts)):
        bounds = texts.bounds[first : last + 1]
        yield texts.words[bounds[0] : bounds[-1]], bounds - bounds[0]
