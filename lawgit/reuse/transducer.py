"""Ideas as probabilistic finite-state transducers, and the partition of a text among them."""

from typing import NamedTuple

import numpy as np

from lawgit.reuse.arrays import Floats, Ints, compiled, ranges, ranks_within

GRAM = 3  # An idea is tried on a text where they share runs of this many words…
MIN_SHARED = 0.3  # …that make up this much of the idea.
MAX_IDEAS_PER_GRAM = 16  # Rarer ideas are found by their rarer runs.
DRIFT = 4  # How many words an alignment may stray from those runs.
IMPOSSIBLE = -1e30
# The columns of a candidate. A shift is a word's place in the text less its place in the idea.
IDEA, LEAST_SHIFT, MOST_SHIFT, SHARED, SHARED_UNTIL = range(5)


class Edits(NamedTuple):
    """The log probability of each move, for one particular word."""

    match: float
    substitute: float
    insert: float
    delete: float
    stop: float

    @classmethod
    def of(cls, match_probability: float, vocabulary: int) -> "Edits":
        """Every edit costs the same: with 0.8, these are the paper's values."""
        slip = (1 - match_probability) / 2
        edit = float(np.log(slip / max(vocabulary, 1)))
        return cls(float(np.log(match_probability)), edit, edit, edit, float(np.log(1 - slip)))


class Model(NamedTuple):
    """Ideas end to end, likeliest first. Priors and the unigram model are log probabilities."""

    words: Ints
    bounds: Ints
    priors: Floats
    background_prior: float
    unigram: Floats
    edits: Edits


class Index(NamedTuple):
    """A hash table from runs of GRAM words to their places in ideas."""

    buckets: Ints
    keys: Ints
    ideas: Ints
    places: Ints


def build_index(model: Model) -> Index:
    starts, ends = model.bounds[:-1], model.bounds[1:] - GRAM + 1
    positions = ranges(starts, ends)
    ideas = np.repeat(np.arange(len(starts)), ends - starts)
    keys = _gram_keys(model.words)[positions]
    order = np.argsort(keys, kind="stable")
    order = order[ranks_within(keys[order]) < MAX_IDEAS_PER_GRAM]
    size = 1 << (2 * len(order)).bit_length()
    order = order[np.argsort(keys[order] & (size - 1), kind="stable")]
    buckets = np.searchsorted(keys[order] & (size - 1), np.arange(size + 1))
    return Index(buckets, keys[order], ideas[order], (positions - starts[ideas])[order])


@compiled
def _gram_keys(words: Ints) -> Ints:
    keys = np.zeros(max(len(words) - GRAM + 1, 0), np.int64)
    for start in range(len(keys)):
        for place in range(GRAM):
            mixed = (keys[start] + words[start + place] + 1) * 0x2545F4914F6CDD1D
            keys[start] = mixed ^ (mixed >> 32)
    return keys


@compiled
def log_probability(idea: Ints, passage: Ints, edits: Edits) -> float:
    """That the idea's transducer writes the passage, by any path: the forward algorithm."""
    match, substitute = np.exp(edits.match), np.exp(edits.substitute)
    insert, delete = np.exp(edits.insert), np.exp(edits.delete)
    states = np.ones(len(idea) + 1)
    for state in range(len(idea)):
        states[state + 1] = states[state] * delete
    log_scale = 0.0
    for word in passage:
        before = states[0]
        states[0] *= insert
        largest = states[0]
        for state in range(1, len(states)):
            advanced = before * (match if idea[state - 1] == word else substitute)
            before = states[state]
            states[state] = advanced + before * insert + states[state - 1] * delete
            largest = max(largest, states[state])
        if largest < 1e-50:
            states /= largest
            log_scale += np.log(largest)
    return float(np.log(max(states[-1], 1e-300)) + log_scale + edits.stop)


@compiled
def shortlist(text: Ints, model: Model, index: Index, limit: int, latest: Ints) -> Ints:
    """The candidates: where ideas numbered below `limit` may lie. `latest` is scratch space."""
    found = np.empty((64, 5), np.int64)
    count = 0
    for position, key in enumerate(_gram_keys(text)):
        bucket = key & (len(index.buckets) - 2)
        for entry in range(index.buckets[bucket], index.buckets[bucket + 1]):
            idea = index.ideas[entry]
            if index.keys[entry] != key or idea >= limit:
                continue
            shift, row = position - index.places[entry], latest[idea]
            if (
                row >= count
                or found[row, IDEA] != idea
                or not found[row, MOST_SHIFT] - 2 * DRIFT <= shift
                or not shift <= found[row, LEAST_SHIFT] + 2 * DRIFT
            ):
                if count == len(found):
                    found = np.concatenate((found, found))
                row = latest[idea] = count
                count += 1
                found[row, IDEA], found[row, SHARED], found[row, SHARED_UNTIL] = idea, 0, 0
                found[row, LEAST_SHIFT] = found[row, MOST_SHIFT] = shift
            found[row, LEAST_SHIFT] = min(found[row, LEAST_SHIFT], shift)
            found[row, MOST_SHIFT] = max(found[row, MOST_SHIFT], shift)
            found[row, SHARED] += min(GRAM, position + GRAM - found[row, SHARED_UNTIL])
            found[row, SHARED_UNTIL] = position + GRAM
    kept = 0
    for row in range(count):
        idea = found[row, IDEA]
        if found[row, SHARED] >= MIN_SHARED * (model.bounds[idea + 1] - model.bounds[idea]):
            for column in range(5):
                found[kept, column] = found[row, column]
            kept += 1
    return found[:kept]


@compiled
def partition(
    text: Ints, model: Model, candidates: Ints
) -> tuple[float, list[tuple[int, int, int]]]:
    """The likeliest path through a text: its log probability and its (start, end, idea) passages.

    One sweep advances the background and every candidate's transducer by a word at a time.
    """
    size, edits = len(text), model.edits
    # The best paths over the first n words that end with an idea, and in the background.
    after_idea, in_background = np.full(size + 1, IMPOSSIBLE), np.full(size + 1, IMPOSSIBLE)
    last_idea, last_start = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64)
    background_start = np.zeros(size + 1, np.int64)
    after_idea[0] = 0.0

    # A candidate waits, in a linked list, for its first word. Then it takes a row of `scores`.
    waiting, next_waiting = np.full(size + 1, -1), np.full(len(candidates), -1)
    change, states = np.zeros(size + 2, np.int64), 0
    for row in range(len(candidates)):
        length = model.bounds[candidates[row, IDEA] + 1] - model.bounds[candidates[row, IDEA]]
        begin = max(candidates[row, LEAST_SHIFT] - DRIFT, 0)
        next_waiting[row], waiting[begin] = waiting[begin], row
        change[begin] += 1
        change[min(candidates[row, MOST_SHIFT] + length + DRIFT, size) + 1] -= 1
        states = max(states, length + 1)
    room = np.cumsum(change).max()
    scores, starts = np.empty((room, states)), np.zeros((room, states), np.int64)
    slots, holders, active = np.arange(room), np.zeros(room, np.int64), 0

    for at in range(size):
        word, so_far = text[at], max(after_idea[at], in_background[at])
        opened = after_idea[at] + model.background_prior
        background_start[at + 1] = at if opened > in_background[at] else background_start[at]
        in_background[at + 1] = max(opened, in_background[at]) + model.unigram[word]

        row = waiting[at]
        while row >= 0:
            holders[slots[active]] = row
            scores[slots[active]] = IMPOSSIBLE
            active, row = active + 1, next_waiting[row]

        for turn in range(active - 1, -1, -1):
            slot = slots[turn]
            row = holders[slot]
            idea = candidates[row, IDEA]
            first = model.bounds[idea]
            length = model.bounds[idea + 1] - first
            low = max(at - candidates[row, MOST_SHIFT] - DRIFT, 0)
            high = min(at + 1 - candidates[row, LEAST_SHIFT] + DRIFT, length)
            entering = so_far + model.priors[idea]
            # The previous state's paths: before this word, and after it.
            before, before_start, after, after_start = IMPOSSIBLE, 0, IMPOSSIBLE, 0
            for state in range(low, high + 1):
                held, held_start = scores[slot, state], starts[slot, state]
                if entering + state * edits.delete > held:
                    held, held_start = entering + state * edits.delete, at
                is_match = state > 0 and model.words[first + state - 1] == word
                advanced = before + (edits.match if is_match else edits.substitute)
                after += edits.delete
                if advanced >= after:
                    after, after_start = advanced, before_start
                if held + edits.insert > after:
                    after, after_start = held + edits.insert, held_start
                scores[slot, state], starts[slot, state] = after, after_start
                before, before_start = held, held_start
            leaving = after + (length - high) * edits.delete + edits.stop
            if leaving > after_idea[at + 1]:
                after_idea[at + 1] = leaving
                last_idea[at + 1], last_start[at + 1] = idea, after_start
            if low >= length:
                active -= 1
                slots[turn], slots[active] = slots[active], slot

    passages = []
    at = size
    while at > 0:
        if in_background[at] > after_idea[at]:
            at = background_start[at]
        if at > 0:
            passages.append((last_start[at], at, last_idea[at]))
            at = last_start[at]
    return max(after_idea[size], in_background[size]), passages[::-1]


@compiled
def partition_all(
    words: Ints, bounds: Ints, limits: Ints, model: Model, index: Index
) -> tuple[Ints, Floats]:
    """Each passage as (text, start, end, idea), and how much likelier it is than as background."""
    found, gains = [], []
    latest = np.zeros(len(model.priors), np.int64)
    for number in range(len(bounds) - 1):
        text = words[bounds[number] : bounds[number + 1]]
        candidates = shortlist(text, model, index, limits[number], latest)
        for start, end, idea in partition(text, model, candidates)[1]:
            wording = model.words[model.bounds[idea] : model.bounds[idea + 1]]
            gain = log_probability(wording, text[start:end], model.edits)
            for word in text[start:end]:
                gain -= model.unigram[word]
            found.append((number, bounds[number] + start, bounds[number] + end, idea))
            gains.append(gain)
    table = np.empty((4, len(found)), np.int64)
    for row, passage in enumerate(found):
        table[0, row], table[1, row], table[2, row], table[3, row] = passage
    return table, np.array(gains)
