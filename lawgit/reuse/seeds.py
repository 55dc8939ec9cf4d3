"""The two ways in which ideas start: as repeated sentences, and grown from repeated n-grams."""

from typing import NamedTuple

import numpy as np

from lawgit.reuse.arrays import Flags, Floats, Ints, compiled, fingerprints, offsets, ranges
from lawgit.reuse.assignment import Assignment, Wording
from lawgit.reuse.corpus import Texts
from lawgit.reuse.settings import ReuseSettings

SAMPLE_WORDS = 4_000_000  # Anchors are counted in a fresh sample of this size each time.
MIN_NEW_WORDS = 2  # Of an anchor's words, this many must belong to no idea yet.
MAX_VOTERS = 32
MIN_SUPPORT = 0.4  # The share of an anchor's uses that must, on average, agree on a next word.
PATIENCE = 1.0  # How far support may fall short, in all, before growth stops.


class Repeats(NamedTuple):
    """Runs of words that several comments have: the first use of each, commonest first."""

    start: Ints
    end: Ints
    comments: Floats


def sentence_spans(texts: Texts) -> tuple[Ints, Ints]:
    starts = np.flatnonzero(texts.opens_sentence)
    return starts, np.append(starts[1:], len(texts.words))


def repeats(texts: Texts, starts: Ints, ends: Ints, settings: ReuseSettings) -> Repeats:
    order, groups, comments = _grouped(texts, starts, ends, settings.min_comments)
    first = order[groups[: settings.max_ideas, 0]]
    return Repeats(starts[first], ends[first], comments[: settings.max_ideas])


def sentence_seeds(texts: Texts, settings: ReuseSettings) -> dict[Wording, float]:
    """Repeated sentences, with their counts. One too long for an idea is cut into equal parts."""
    starts, ends = sentence_spans(texts)
    parts = -((starts - ends) // settings.max_words)
    part = ranges(np.zeros_like(parts), parts)
    first, length, parts = (np.repeat(column, parts) for column in (starts, ends - starts, parts))
    starts, ends = first + length * part // parts, first + length * (part + 1) // parts
    is_long = ends - starts >= settings.min_words
    found = repeats(texts, starts[is_long], ends[is_long], settings)
    return {
        tuple(texts.words[start:end].tolist()): float(comments)
        for start, end, comments in zip(*found, strict=True)
    }


def anchor_seeds(
    known: Assignment, settings: ReuseSettings, random: np.random.Generator
) -> dict[Wording, float]:
    """Ideas grown from the commonest n-grams in the text that known ideas leave unexplained."""
    texts, size = known.texts, settings.min_words
    has_room = texts.lengths - known.reused_words >= MIN_NEW_WORDS
    sample, is_new = known.subset(texts.sample(np.flatnonzero(has_room), SAMPLE_WORDS, random))
    firsts = sample.bounds[:-1]
    starts = ranges(firsts, np.maximum(sample.bounds[1:] - size + 1, firsts))
    new_before = offsets(is_new)
    starts = starts[new_before[starts + size] - new_before[starts] >= MIN_NEW_WORDS]

    order, groups, comments = _grouped(sample, starts, starts + size, settings.min_comments)
    anchors = starts[order]
    text_of = np.repeat(np.arange(len(sample), dtype=np.int32), sample.lengths)
    claimed = np.zeros(len(sample.words), np.bool_)
    seeds: dict[Wording, float] = {}
    group = -1
    while len(seeds) < settings.max_ideas:
        group, uses = _next_unclaimed(anchors, groups, group + 1, claimed, size)
        if group == len(groups):
            break
        if sample.weights[text_of[uses]].sum() < settings.min_comments:
            continue
        voters = uses if len(uses) <= MAX_VOTERS else random.choice(uses, MAX_VOTERS, replace=False)
        room = settings.max_words - size
        arrays = sample.words, sample.opens_sentence, text_of
        right = _grow(*arrays, voters + size - 1, 1, room)
        left = _grow(*arrays, voters, -1, room - len(right) + 1)
        if len(left) + len(right) > room:  # The text before is another idea's to cover.
            left = []
        wording = (*left[::-1], *sample.words[uses[0] : uses[0] + size].tolist(), *right)
        seeds.setdefault(wording, float(comments[group]))
        _claim(claimed, uses - len(left), len(wording))
    return seeds


def _grouped(
    texts: Texts, starts: Ints, ends: Ints, min_comments: int
) -> tuple[Ints, Ints, Floats]:
    """An order that brings equal runs together; each repeated run's range in it; its comments."""
    keys = fingerprints(texts.words, starts, ends)
    order = np.argsort(keys, kind="stable")
    keys, text = keys[order], (np.searchsorted(texts.bounds, starts, "right") - 1)[order]
    opens = np.ones(len(keys), np.bool_)
    opens[1:] = keys[1:] != keys[:-1]
    bounds = np.append(np.flatnonzero(opens), len(keys))
    is_another_text = opens | (np.diff(text, prepend=-1) != 0)
    comments = np.add.reduceat(texts.weights[text] * is_another_text, bounds[:-1])
    kept = np.flatnonzero(comments >= min_comments)
    kept = kept[np.lexsort((order[bounds[kept]], -comments[kept]))]
    return order, np.column_stack((bounds[kept], bounds[kept + 1])), comments[kept]


@compiled
def _next_unclaimed(
    anchors: Ints, groups: Ints, first: int, claimed: Flags, size: int
) -> tuple[int, Ints]:
    """The next anchor whose uses are not mostly within ideas just grown, and those uses."""
    for group in range(first, len(groups)):
        uses = anchors[groups[group, 0] : groups[group, 1]]
        free = [use for use in uses if not (claimed[use] and claimed[use + size - 1])]
        if 2 * len(free) > len(uses):
            return group, np.array(free)
    return len(groups), anchors[:0]


@compiled
def _claim(claimed: Flags, starts: Ints, length: int) -> None:
    for start in starts:
        claimed[max(start, 0) : start + length] = True


@compiled
def _grow(
    words: Ints, opens_sentence: Flags, text_of: Ints, edges: Ints, step: int, room: int
) -> list[int]:
    """The words that an anchor's uses agree on, outward from its edge to the sentence's end.

    This is a local alignment of all the uses at once: each one votes for its next word, and
    one that has slipped by an insertion or a deletion falls back into step.
    """
    places, voters = edges.copy(), len(edges)
    votes = np.empty(voters, np.int64)
    grown: list[int] = []
    score, best, best_length = 0.0, 0.0, 0
    while len(grown) < room and score > best - PATIENCE:
        stops = 0
        for voter in range(voters):
            place = places[voter] + step
            if 0 <= place < len(words) and text_of[place] == text_of[edges[voter]]:
                votes[voter] = words[place]
                stops += int(opens_sentence[max(place, places[voter])])
            else:
                votes[voter] = -1
                stops += 1
        if 2 * stops > voters:
            break
        word, most = -1, 0
        for vote in votes:
            count = 0
            for other in votes:
                count += other == vote
            if vote >= 0 and count > most:
                word, most = int(vote), count
        for voter in range(voters):
            moved = step
            for slip in (step, 2 * step, 0):
                place = places[voter] + slip
                if 0 <= place < len(words) and words[place] == word:
                    moved = slip
                    break
            places[voter] += moved
        grown.append(word)
        score += ((most - 1) / (voters - 1) if voters > 1 else 1.0) - MIN_SUPPORT
        if score > best:
            best, best_length = score, len(grown)
    return grown[:best_length]
