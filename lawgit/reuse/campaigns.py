"""Campaigns: comments that are built from the same ideas.

An idea belongs to the group that uses it most, and a text to the group whose ideas supply most
of its words, so a comment that pastes two letters does not fuse their campaigns. A template with
swapped synonyms breaks into many such groups, which are joined by their resemblance.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lawgit.reuse.arrays import (
    Flags,
    Floats,
    Ints,
    fingerprints,
    largest_in_rows,
    offsets,
    ranges,
    ranks_within,
    totals,
)
from lawgit.reuse.assignment import Assignment
from lawgit.reuse.corpus import Texts

NO_CAMPAIGN = -1
# A member takes this share of its words from its campaign's ideas, or half the share if that
# comes to this many words.
MIN_SHARE, ENOUGH_WORDS = 0.5, 60
MIN_WORDS = 12  # People write the same short sentence without any campaign.
MIN_USE = 0.05  # A campaign's ideas are those that this share of its texts use.

# Resemblance is the cosine of two texts' sets of word pairs. Outsiders fit a group when they
# resemble its members this much on average, and nearly as much as these resemble each other.
MIN_RESEMBLANCE, NEARLY = 0.1, 0.6
# Only this many texts, of this length, show a template by resemblance alone.
MIN_TEMPLATE_TEXTS, MIN_TEMPLATE_WORDS = 5, 30
LARGEST_GROUPS = 500  # Those that others may join.
PROFILE_TEXTS = 100
PAIR_COLUMNS = 1 << 20
CHUNK = 5000
ROUNDS = 6


class Profiles(NamedTuple):
    """For each group: its mean vector of word pairs, and the resemblance that fits it."""

    vectors: csr_array
    bar: Floats


def find_campaigns(found: Assignment, is_stock: Flags, min_comments: int) -> Ints:
    """Each text's campaign, numbered from 0 by falling size."""
    texts, count = found.texts, len(is_stock)
    words = csr_array((found.end - found.start, (found.text, found.idea)), (len(texts), count))
    copied = csr_array(words * ~is_stock)
    needed = np.maximum(MIN_SHARE * texts.lengths, MIN_WORDS)
    needed = np.maximum(np.minimum(needed, ENOUGH_WORDS), needed / 2)
    # The groups are formed from more texts than will qualify, so that templates show.
    members = np.flatnonzero(copied.sum(axis=1) >= np.maximum(needed / 2, MIN_WORDS))
    if not len(members):
        return np.full(len(texts), NO_CAMPAIGN)
    own = copied[members]
    group = _groups(texts, members, own)

    supplier, supplied = _suppliers(copied, own, group, MIN_USE)
    campaigns = np.where(supplied >= needed, supplier, NO_CAMPAIGN)
    # Much of a spun template passes for stock phrases, so the rest are judged by resemblance.
    nearest, shared = _suppliers(words, words[members], group)
    is_near = (shared >= NEARLY * needed) & (texts.lengths >= MIN_TEMPLATE_WORDS)
    others = np.flatnonzero((supplied < needed) & is_near)
    profiles = _profiles(texts, members, group, count)
    fitting = others[_fits_template(texts, others, nearest[others], profiles)]
    campaigns[fitting] = nearest[fitting]
    return _numbered(campaigns, texts.weights, min_comments)


def _groups(texts: Texts, members: Ints, words: csr_array) -> Ints:
    """Each member's group. It starts in that of its weightiest idea."""
    group = largest_in_rows(words * (texts.weights[members] @ words))[0]
    for _ in range(ROUNDS):
        before, group = group, _suppliers(words, words, group)[0]
        group = _joined(group, _profiles(texts, members, group, words.shape[1]))
        if np.array_equal(before, group):
            break
    return group


def _suppliers(
    words: csr_array, members: csr_array, group: Ints, min_use: float = 0.0
) -> tuple[Ints, Floats]:
    """For each row of `words`, the group whose ideas supply the most of them, and how many."""
    count = words.shape[1]
    owner, used = largest_in_rows((members > 0).T @ _one_per_row(group, np.ones(len(group)), count))
    is_owned = used > min_use * totals(group, None, count)[owner]
    return largest_in_rows(words @ _one_per_row(owner, is_owned, count))


def _profiles(texts: Texts, members: Ints, group: Ints, count: int) -> Profiles:
    order = np.lexsort((np.random.default_rng(0).random(len(group)), group))
    order = order[ranks_within(group[order]) < PROFILE_TEXTS]
    sampled, group = members[order], group[order]
    sizes = totals(group, None, count)
    vectors = csr_array(_one_per_row(group, 1 / sizes[group], count).T @ _pairs(texts, sampled))
    within = ((vectors * vectors).sum(axis=1) * sizes - 1) / np.maximum(sizes - 1, 1)
    lengths = totals(group, texts.lengths[sampled] / sizes[group], count)
    is_template = (
        (sizes >= MIN_TEMPLATE_TEXTS)
        & (lengths >= MIN_TEMPLATE_WORDS)
        & (within >= MIN_RESEMBLANCE)
    )
    return Profiles(vectors, np.maximum(NEARLY * np.where(is_template, within, 1), MIN_RESEMBLANCE))


def _joined(group: Ints, profiles: Profiles) -> Ints:
    """With each group moved into the larger group that it fits best, if any."""
    sizes = totals(group, None, len(profiles.bar))
    by_size = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    hosts, target = by_size[:LARGEST_GROUPS], np.arange(len(sizes))
    host_vectors = profiles.vectors[hosts].T.tocsr()
    for first in range(0, len(by_size), CHUNK):
        guests = by_size[first : first + CHUNK]
        fits = (profiles.vectors[guests] @ host_vectors).toarray() / profiles.bar[hosts]
        for rank, (guest, fit) in enumerate(zip(guests, fits, strict=True), first):
            if rank and fit[:rank].max() >= 1:
                target[guest] = target[hosts[fit[:rank].argmax()]]
    return target[group]


def _fits_template(texts: Texts, numbers: Ints, group: Ints, profiles: Profiles) -> Flags:
    """Whether each of some texts fits its group, where that is a template."""
    fits = np.zeros(len(numbers), np.bool_)
    for template in np.flatnonzero(profiles.bar < NEARLY):
        rows = np.flatnonzero(group == template)
        for first in range(0, len(rows), CHUNK):
            chunk = rows[first : first + CHUNK]
            resemblance = _pairs(texts, numbers[chunk]) @ profiles.vectors[[template]].toarray()[0]
            fits[chunk] = resemblance >= profiles.bar[template]
    return fits


def _pairs(texts: Texts, numbers: Ints) -> csr_array:
    """Each text's set of consecutive word pairs, as a unit vector."""
    starts = ranges(texts.bounds[numbers], texts.bounds[numbers + 1] - 1)
    columns = fingerprints(texts.words, starts, starts + 2) % PAIR_COLUMNS
    vectors = csr_array(
        (np.ones(len(starts)), columns, offsets(texts.lengths[numbers] - 1)),
        (len(numbers), PAIR_COLUMNS),
    )
    vectors.sum_duplicates()
    sizes = np.diff(vectors.indptr)
    vectors.data = np.repeat(sizes**-0.5, sizes)
    return vectors


def _numbered(groups: Ints, weights: Floats, min_comments: int) -> Ints:
    sizes = totals(groups + 1, weights * (groups != NO_CAMPAIGN), 1)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes >= min_comments, rank, NO_CAMPAIGN)[groups + 1]


def _one_per_row(columns: Ints, values: Floats | Flags, width: int) -> csr_array:
    return csr_array((1.0 * values, columns, np.arange(len(columns) + 1)), (len(columns), width))
