"""Better ideas from an assignment: dropping, rewording and merging them."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.special import xlogy

from lawgit.reuse.arrays import Flags, Floats, totals
from lawgit.reuse.assignment import Assignment, Wording, assign, idea_costs
from lawgit.reuse.corpus import Texts
from lawgit.reuse.settings import ReuseSettings
from lawgit.reuse.transducer import log_probability
from lawgit.work import Workers

# An idea this close to another, and this much rarer word for word, is only a variant of it.
VARIANT_DISTANCE, VARIANT_RARITY = 1 / 3, 0.1
RIVALS, JUDGES = 4, 24  # The variants that may become an idea's wording, and that score them.


def worth_keeping(found: Assignment, settings: ReuseSettings, workers: Workers) -> Flags:
    """The ideas that save more than they cost, against the background and commoner ideas."""
    model, uses, texts = found.model, found.uses, found.texts
    passages = uses.sum() + found.background_uses
    priors = np.log(np.maximum(uses, 1) / passages)
    # The paper lets passages start anywhere for free, so that chance n-grams would pay.
    placing = np.log(max(texts.total_words, 1) / max(passages, 1))
    over_background = found.by_idea(found.weight * found.gain) + uses * (priors - placing)

    # Each idea's own wording, as the ideas ahead of it would explain it.
    count, lengths = len(uses), np.diff(model.bounds)
    wordings = Texts(model.words, np.empty(0, np.bool_), model.bounds, uses, texts.vocabulary)
    rival = assign(wordings, model, workers, limits=np.arange(count))
    as_itself = lengths * model.edits.match + model.edits.stop + priors
    as_others = np.add.reduceat(model.unigram[model.words], model.bounds[:-1]) + totals(
        rival.text, rival.gain + priors[rival.idea], count
    )
    saving = np.minimum(over_background, uses * (as_itself - as_others))

    kept: Flags = (found.comments >= settings.min_comments) & (saving > idea_costs(model, settings))
    negations = np.add.reduceat(texts.is_negation[model.words], model.bounds[:-1], dtype=int)
    may_be_variant = (found.exact[rival.text] < VARIANT_RARITY * uses[rival.idea]) & (
        negations[rival.text] == negations[rival.idea]
    )
    for idea, other in zip(rival.text[may_be_variant], rival.idea[may_be_variant], strict=True):
        distance = Levenshtein.normalized_distance(found.wordings[idea], found.wordings[other])
        kept[idea] &= distance > VARIANT_DISTANCE or not kept[other]
    return kept


def best_wording(found: Assignment, idea: int, settings: ReuseSettings) -> Wording:
    """Of an idea and its commonest variants, the one that makes its passages likeliest."""
    variants, current = found.variants, found.wordings[idea]
    first = variants.bounds[idea]
    last = min(variants.bounds[idea + 1], first + JUDGES)
    passages = [found.words_of(passage) for passage in variants.passage[first:last]]
    weights = variants.comments[first:last]
    rivals = [tuple(words.tolist()) for words in passages[:RIVALS]]
    if rivals[0] == current and 2 * weights[0] >= weights.sum():
        return current  # No other string is closer to them all than the majority's.

    def likelihood(wording: Wording) -> float:
        words = np.array(wording, np.int32)
        return float(weights @ [log_probability(words, p, found.model.edits) for p in passages])

    fitting = (rival for rival in rivals if settings.min_words <= len(rival) <= settings.max_words)
    return max(dict.fromkeys((current, *fitting)), key=likelihood)


def merges(found: Assignment, kept: Flags, settings: ReuseSettings) -> list[tuple[int, int, float]]:
    """Consecutive ideas that are likelier as one, commonest first: (first, second, uses)."""
    count, lengths = len(kept), np.diff(found.model.bounds)
    later = np.flatnonzero(found.follows_on)
    pairs, pair = np.unique(found.idea[later - 1] * count + found.idea[later], return_inverse=True)
    first, second = np.divmod(pairs, max(count, 1))
    together = totals(pair, found.weight[later], len(pairs))

    costs, passages = idea_costs(found.model, settings), found.uses.sum() + found.background_uses
    saving = xlogy(together, together) + _shrinking(passages, together)
    for part in (first, second):
        saving -= _shrinking(found.uses[part], together)
        # The merged idea spells the part out again, unless the part has no use left.
        saving -= costs[part] * (found.uses[part] - together >= settings.min_comments)
    fits = lengths[first] + lengths[second] <= settings.max_words
    is_good = np.flatnonzero(kept[first] & kept[second] & (first != second) & fits & (saving > 0))

    chosen, taken = [], set()
    for row in is_good[np.argsort(-together[is_good], kind="stable")]:
        if first[row] not in taken and second[row] not in taken:
            taken |= {first[row], second[row]}
            chosen.append((int(first[row]), int(second[row]), float(together[row])))
    return chosen


def _shrinking(count: Floats | float, by: Floats) -> Floats:
    """How much n log n falls. The log likelihood of all assignments is a sum of such terms."""
    rest = np.maximum(count - by, 0)
    fall: Floats = xlogy(count, count) - xlogy(rest, rest)
    return fall
