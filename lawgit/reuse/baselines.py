"""What the paper sets beside its model: top sentences, LDA topics, and held-out likelihoods."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import digamma, gammaln

from lawgit.errors import InputError
from lawgit.reuse.arrays import Floats, totals
from lawgit.reuse.assignment import assign, idea_costs
from lawgit.reuse.corpus import CommentCorpus, Texts
from lawgit.reuse.fitting import fit
from lawgit.reuse.seeds import repeats, sentence_spans
from lawgit.reuse.settings import ReuseSettings
from lawgit.work import Progress, Workers

TOPICS, TOPIC_WORDS = 50, 10
TOPIC_SAMPLE_WORDS, EVALUATION_WORDS = 500_000, 5_000_000
HELD_OUT = 0.2
MIN_TEXTS = 10


@dataclass(frozen=True)
class Sentence:
    text: str
    comments: int


@dataclass(frozen=True)
class Topic:
    """`share` is of the words in the sample that the topics were fitted to."""

    topic: int
    keywords: str
    share: float


@dataclass(frozen=True)
class ModelScore:
    """Nats a word on held-out comments. `log_likelihood` is `held_out` less `idea_cost`."""

    model: str
    log_likelihood: float
    held_out: float
    idea_cost: float
    words: int


def top_sentences(corpus: CommentCorpus, settings: ReuseSettings) -> list[Sentence]:
    starts, ends = sentence_spans(corpus.texts)
    is_long = ends - starts >= settings.min_words
    found = repeats(corpus.texts, starts[is_long], ends[is_long], settings)
    return list(map(Sentence, corpus.excerpts(found.start, found.end), map(int, found.comments)))


def lda_topics(texts: Texts, seed: int) -> list[Topic]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    random = np.random.default_rng(seed)
    counts = word_counts(
        texts.subset(texts.sample(np.arange(len(texts)), TOPIC_SAMPLE_WORDS, random))
    )
    used = np.unique(counts.indices).tolist()
    kept = [word for word in used if texts.vocabulary[word] not in ENGLISH_STOP_WORDS]
    if not kept:
        return []
    lda = fit_lda(counts[:, kept], min(TOPICS, len(texts)), seed)
    weights = lda.components_ - lda.topic_word_prior_
    shares = weights.sum(axis=1) / weights.sum()
    return [
        Topic(
            number,
            texts.spelled(kept[word] for word in np.argsort(-weights[topic])[:TOPIC_WORDS]),
            round(float(shares[topic]), 4),
        )
        for number, topic in enumerate(np.argsort(-shares), 1)
        if weights[topic].sum() >= 1
    ]


def word_counts(texts: Texts) -> csr_array:
    shape = len(texts), len(texts.vocabulary)
    counts = csr_array((np.ones(len(texts.words)), texts.words, texts.bounds), shape, copy=True)
    counts.sum_duplicates()
    return counts


def fit_lda(counts: csr_array, topics: int, seed: int) -> Any:
    from sklearn.decomposition import LatentDirichletAllocation

    return LatentDirichletAllocation(topics, random_state=seed % 2**32).fit(counts)


def compare_models(
    texts: Texts, settings: ReuseSettings, workers: Workers, progress: Progress
) -> list[ModelScore]:
    """Each distinct text counts once, so that no copy of a held-out text is trained on."""
    if len(texts) < MIN_TEXTS:
        raise InputError(f"--evaluate needs {MIN_TEXTS} distinct comments; there are {len(texts)}.")
    random = np.random.default_rng(settings.seed)
    chosen = random.permutation(texts.sample(np.arange(len(texts)), EVALUATION_WORDS, random))
    parts = np.split(chosen, [max(round(HELD_OUT * len(chosen)), 1)])
    test, train = (texts.subset(np.sort(part)) for part in parts)
    test.weights, train.weights = np.ones(len(test)), np.ones(len(train))

    model = fit(train, settings, workers, progress)[0].model
    found = assign(test, model, workers)
    # The paper lets a background passage end anywhere for free. Here each one says where,
    # except at the text's end, since the other models are given the length too.
    closing = totals(found.text, found.end == test.bounds[found.text + 1], len(test))
    endings = (found.background_passages - (1 - closing)) @ np.log(test.lengths)
    progress("Fitting LDA", 0, 1)
    lda = fit_lda(word_counts(train), TOPICS, settings.seed)
    progress("Fitting LDA", 1, 1)

    def score(name: str, total: float, cost: float = 0.0) -> ModelScore:
        held_out, cost = float(total / len(test.words)), float(cost / len(train.words))
        rounded = round(held_out - cost, 3), round(held_out, 3), round(cost, 3)
        return ModelScore(name, *rounded, len(test.words))

    return [
        score("unigram", train.unigram[test.words].sum()),
        score("LDA", lda_bound(lda, word_counts(test))),
        score("PTR", found.log_likelihoods().sum() - endings, idea_costs(model, settings).sum()),
    ]


def lda_bound(lda: Any, counts: csr_array) -> float:
    """The variational bound on the texts' log likelihood, with the topics held fixed.

    scikit-learn's own score also charges the texts for the topics, which would flatter PTR.
    """
    topics: Floats = lda.components_ / lda.components_.sum(axis=1, keepdims=True)
    prior, size = lda.doc_topic_prior_, len(topics)
    posteriors = lda.transform(counts) * (counts.sum(axis=1) + size * prior)[:, None]
    total = len(posteriors) * (gammaln(size * prior) - size * gammaln(prior))
    for row, posterior in enumerate(posteriors):
        cells = slice(*counts.indptr[row : row + 2])
        log_mix = digamma(posterior) - digamma(posterior.sum())
        total += counts.data[cells] @ np.log(np.exp(log_mix) @ topics[:, counts.indices[cells]])
        total += (prior - posterior) @ log_mix + gammaln(posterior).sum() - gammaln(posterior.sum())
    return float(total)
