"""Stock phrases: ideas such as "from all over the world", which recur without being copied.

Against a unigram background every common phrase is an idea. They stay in the model, where they
help to predict text, but they are no evidence of reuse and no answer to what was said.
"""

import numpy as np

from lawgit.reuse.arrays import Flags, Floats, ranges, totals
from lawgit.reuse.assignment import Assignment

LONGEST_PHRASE = 11
MAX_AS_SENTENCE = 1 / 3  # What is a whole sentence more often than this is something said.
MIN_FAMILIARITY = 0.25  # Nats a word.
BIGRAM_SHARE = 0.5
OWN_USES = 1.2  # For each use of an idea that was found, allow for some too garbled to find.
MAX_EXPLAINED = 0.5  # The rest of a form letter is no sample of common language.
SAMPLE_WORDS = 4_000_000


def stock_phrases(found: Assignment) -> Flags:
    """Short parts of sentences, made of word pairs that are common in the text written afresh."""
    opens = np.append(found.texts.opens_sentence, True)
    as_sentence = found.by_idea(found.weight * (opens[found.start] & opens[found.end]))
    is_stock: Flags = (
        (np.diff(found.model.bounds) <= LONGEST_PHRASE)
        & (as_sentence <= MAX_AS_SENTENCE * found.uses)
        & (_familiarity(found) > MIN_FAMILIARITY)
    )
    return is_stock


def _familiarity(found: Assignment) -> Floats:
    """Nats a word by which a bigram model beats a unigram on each idea, without its own uses."""
    model, texts, size = found.model, found.texts, len(found.texts.vocabulary)
    is_own_work = found.reused_words < MAX_EXPLAINED * texts.lengths
    chosen = texts.sample(np.flatnonzero(is_own_work), SAMPLE_WORDS, np.random.default_rng(0))
    words = texts.subset(chosen).words.astype(np.int64)
    seen, counts = np.sort(words[:-1] * size + words[1:]), totals(words, None, size) + 1

    steps = np.diff(model.bounds) - 1
    ideas = np.repeat(np.arange(len(steps)), steps)
    places = ranges(model.bounds[:-1], model.bounds[1:] - 1)
    first, second = model.words[places].astype(np.int64), model.words[places + 1]
    pairs = first * size + second
    together = np.searchsorted(seen, pairs, "right") - np.searchsorted(seen, pairs)
    own = 1 + OWN_USES * found.by_idea(np.isin(found.text, chosen).astype(np.float64))
    bigram = np.maximum(together - own[ideas], 0) / counts[first]
    lift = np.log(BIGRAM_SHARE * bigram * counts.sum() / counts[second] + 1 - BIGRAM_SHARE)
    mean: Floats = totals(ideas, lift, len(steps)) / steps
    return mean
