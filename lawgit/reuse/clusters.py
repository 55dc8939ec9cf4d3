"""The thesis's overview of a docket: comments clustered by k-means on their LDA topics."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lawgit.reuse.arrays import Floats, Ints, totals
from lawgit.reuse.baselines import TOPIC_SAMPLE_WORDS, TOPICS, fit_lda, word_counts
from lawgit.reuse.corpus import Texts

MAX_CLUSTERS = 20  # As many as a page has room to label.
SAMPLE_TEXTS = 30_000
NEAREST, KEYWORDS = 5, 5
MIN_LETTERS = 3  # Of a keyword.


@dataclass(frozen=True)
class Cluster:
    """Comments on like topics. `keywords` set them apart from the rest of the docket.

    `in_campaigns` of them are in some campaign, and `in_campaign` in `campaign`, the one with the
    most. `nearest` maps the five closest clusters to the cosine of their topic mixtures.
    """

    cluster: int
    keywords: tuple[str, ...]
    comments: int
    in_campaigns: int
    campaign: int | None
    in_campaign: int
    nearest: dict[int, float]


def find_clusters(texts: Texts, campaign_of_text: Ints, seed: int) -> list[Cluster]:
    """Largest first."""
    random = np.random.default_rng(seed)
    chosen, weights = _sample(texts, random)
    sample, campaigns = texts.subset(chosen), campaign_of_text[chosen] + 1
    counts, words = _content_words(sample)
    if not words:
        return []
    training = sample.sample(np.arange(len(sample)), TOPIC_SAMPLE_WORDS, random)
    mixtures = fit_lda(counts[training], min(TOPICS, len(sample)), seed).transform(counts)
    labels = _k_means(mixtures, weights, seed)
    members = csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))
    centres = members @ mixtures
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    keywords = _keywords(members, counts, words)
    clusters = []
    for number, likeness in enumerate(centres @ centres.T):
        sizes = totals(campaigns[labels == number], weights[labels == number], 2)
        largest = int(sizes[1:].argmax()) + 1
        others = [other for other in np.argsort(-likeness).tolist() if other != number]
        clusters.append(
            Cluster(
                cluster=number + 1,
                keywords=keywords[number],
                comments=round(sizes.sum()),
                in_campaigns=round(sizes[1:].sum()),
                campaign=largest if sizes[largest] else None,
                in_campaign=round(sizes[largest]),
                nearest={n + 1: round(float(likeness[n]), 3) for n in others[:NEAREST]},
            )
        )
    return clusters


def _sample(texts: Texts, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Some texts, and how many comments each stands for."""
    if len(texts) <= SAMPLE_TEXTS:
        return np.arange(len(texts)), texts.weights
    total = texts.weights.sum()
    draws = random.multinomial(SAMPLE_TEXTS, texts.weights / total)
    return np.flatnonzero(draws), draws[draws > 0] * total / SAMPLE_TEXTS


def _content_words(texts: Texts) -> tuple[csr_array, list[str]]:
    """The counts of the words that several texts have, without stop words or numbers."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    counts = word_counts(texts)
    kept = [
        number
        for number in np.flatnonzero(np.bincount(counts.indices) >= min(2, len(texts))).tolist()
        if len(word := texts.vocabulary[number]) >= MIN_LETTERS
        and word.isalpha()
        and word not in ENGLISH_STOP_WORDS
    ]
    return counts[:, kept], [texts.vocabulary[number] for number in kept]


def _k_means(mixtures: Floats, weights: Floats, seed: int) -> Ints:
    """Each text's cluster, numbered from 0 by falling size."""
    from sklearn.cluster import KMeans

    count = min(MAX_CLUSTERS, round(len(mixtures) ** 0.5 / 1.5))
    with warnings.catch_warnings(action="ignore"):  # That fewer clusters were found than asked for.
        labels = KMeans(count, n_init=4, random_state=seed % 2**32).fit_predict(mixtures)
    ranks: Ints = np.argsort(np.argsort(-totals(labels, weights, count), kind="stable"))[labels]
    return ranks


def _keywords(members: csr_array, counts: csr_array, words: list[str]) -> list[tuple[str, ...]]:
    """For each cluster, the words that are both common in it and rarer outside it."""
    inside = (members @ counts).toarray()
    outside = inside.sum(axis=0) - inside + 1
    inside /= np.maximum(inside.sum(axis=1, keepdims=True), 1)
    outside /= outside.sum(axis=1, keepdims=True)
    used_by = (members @ (counts > 0)).toarray() / members.sum(axis=1)[:, None]
    scores = np.sqrt(inside * used_by) * np.log(np.maximum(inside / outside, 1.01))
    keywords = []
    for row in scores:
        best = [words[n] for n in np.argsort(-row, kind="stable")[: 3 * KEYWORDS] if row[n]]
        stems = {word[:5].rstrip("s"): word for word in reversed(best)}  # "job" and "jobs" are one.
        keywords.append(tuple(word for word in best if word in stems.values())[:KEYWORDS])
    return keywords
