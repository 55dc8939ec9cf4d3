"""The dynamic programmes against brute force."""

import math
from functools import cache
from itertools import product

import numpy as np
import pytest

from lawgit.reuse.arrays import offsets
from lawgit.reuse.transducer import Edits, Model, build_index, log_probability, partition, shortlist

EDITS = Edits.of(0.8, 4)


def words(items):
    return np.array(items, np.int32)


def paths(idea, passage, edits):
    """The log probability of every way in which the idea writes the passage."""
    if not idea and not passage:
        yield edits.stop
    if passage:
        yield from (edits.insert + rest for rest in paths(idea, passage[1:], edits))
    if idea:
        yield from (edits.delete + rest for rest in paths(idea[1:], passage, edits))
    if idea and passage:
        step = edits.match if idea[0] == passage[0] else edits.substitute
        yield from (step + rest for rest in paths(idea[1:], passage[1:], edits))


def model_of(ideas, vocabulary, random):
    priors = np.log(random.dirichlet(np.ones(len(ideas) + 1) * 3))
    unigram = np.log(random.dirichlet(np.ones(vocabulary) * 3))
    edits = Edits.of(0.8, vocabulary)
    bounds = offsets([len(idea) for idea in ideas])
    return Model(words(sum(ideas, ())), bounds, priors[1:], float(priors[0]), unigram, edits)


def everywhere(ideas, text):
    return np.array([[n, -len(idea), len(text), 0, 0] for n, idea in enumerate(ideas)])


def test_the_defaults_are_the_papers():
    assert np.exp(Edits.of(0.8, 1000)) == pytest.approx([0.8, 1e-4, 1e-4, 1e-4, 0.9])


def test_forward_sums_every_path():
    for idea, length in product([(0, 1, 2), (1, 1, 3, 1)], range(5)):
        for passage in product(range(3), repeat=length):
            expected = math.log(sum(map(math.exp, paths(idea, passage, EDITS))))
            assert log_probability(words(idea), words(passage), EDITS) == pytest.approx(expected)


def test_a_transducer_is_a_distribution_over_passages():
    passages = (p for length in range(8) for p in product(range(4), repeat=length))
    total = sum(math.exp(log_probability(words([0, 1]), words(p), EDITS)) for p in passages)
    assert total == pytest.approx(1, abs=1e-4)


def test_long_unlike_passages_do_not_underflow():
    edits = Edits.of(0.8, 10**6)
    score = log_probability(words(range(100)), words(range(100, 200)), edits)
    assert score == pytest.approx(100 * edits.substitute, rel=1e-3)


@pytest.mark.parametrize("seed", range(25))
def test_the_partition_is_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    ideas = [tuple(random.integers(12, size=size).tolist()) for size in (3, 4)]
    text = [*ideas[seed % 2], *random.integers(12, size=seed % 3).tolist(), *ideas[1]]
    text[random.integers(len(text))] = 11
    del text[random.integers(len(text))]
    text, model = tuple(text), model_of(ideas, 12, random)

    @cache
    def score(start, end, idea):
        if idea is None:
            return model.background_prior + model.unigram[list(text[start:end])].sum()
        return model.priors[idea] + max(paths(ideas[idea], text[start:end], model.edits))

    def partitions(start):
        if start == len(text):
            yield 0.0, []
        for end in range(start + 1, len(text) + 1):
            idea = max((None, 0, 1), key=lambda idea: score(start, end, idea))
            for rest, passages in partitions(end):
                yield score(start, end, idea) + rest, [(start, end, idea), *passages]

    best, expected = max(partitions(0), key=lambda candidate: candidate[0])
    total, passages = partition(words(text), model, everywhere(ideas, text))
    assert total == pytest.approx(best)
    assert [idea for *_, idea in passages] == [idea for *_, idea in expected if idea is not None]
    edges = [0, *(edge for start, end, _ in passages for edge in (start, end)), len(text)]
    gaps = [score(a, b, None) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
    assert sum(gaps) + sum(score(*passage) for passage in passages) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(10))
def test_the_shortlist_loses_nothing_on_lightly_edited_ideas(seed):
    random = np.random.default_rng(seed)
    ideas = [tuple(random.integers(500, size=size).tolist()) for size in (12, 20, 45)]
    model, text = model_of(ideas, 500, random), []
    for idea in random.integers(3, size=8):
        copy = list(ideas[idea])
        copy.insert(random.integers(len(copy)), 7)
        del copy[random.integers(len(copy))]
        text += copy + random.integers(500, size=random.integers(4)).tolist()
    text = words(text)
    candidates = shortlist(text, model, build_index(model), 3, np.zeros(3, np.int64))
    total, passages = partition(text, model, candidates)
    assert len(passages) == 8
    assert total == pytest.approx(partition(text, model, everywhere(ideas, text))[0])
