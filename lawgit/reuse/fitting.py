"""Inference: assign passages to ideas and revise the ideas, in turn."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from lawgit.reuse.assignment import Assignment, Wording, assign, build_model, idea_costs
from lawgit.reuse.corpus import Texts
from lawgit.reuse.revision import best_wording, merges, worth_keeping
from lawgit.reuse.seeds import anchor_seeds, sentence_seeds
from lawgit.reuse.settings import ReuseSettings
from lawgit.work import Progress, Workers

SETTLING = 2  # The last revisions add no ideas, so that all which remain have proved themselves.


@dataclass(frozen=True)
class Iteration:
    """`log_likelihood` is log P(texts, ideas, partitions, assignments) per word, in nats."""

    iteration: int
    ideas: int
    reused_share: float
    log_likelihood: float


def fit(
    texts: Texts, settings: ReuseSettings, workers: Workers, progress: Progress
) -> tuple[Assignment, list[Iteration]]:
    random = np.random.default_rng(settings.seed)
    if settings.init == "ngrams":
        nothing = assign(texts, build_model({}, 0, texts, settings), workers)
        uses = anchor_seeds(nothing, settings, random)
    else:
        uses = sentence_seeds(texts, settings)
    background_uses, tried = float(texts.weights.sum()), set(uses)
    history = []
    for number in range(1, settings.iterations + 1):
        progress("Finding ideas", number - 1, settings.iterations)
        found = assign(texts, build_model(uses, background_uses, texts, settings), workers)
        history.append(_summary(number, found, settings))
        if number == settings.iterations:
            break
        is_growing = number == 1 or number < settings.iterations - SETTLING
        uses, background_uses = _revised(found, settings, workers), found.background_uses
        if is_growing and settings.init != "sentences":
            seeds = anchor_seeds(found, settings, random)
            uses = {wording: n for wording, n in seeds.items() if wording not in tried} | uses
            tried |= seeds.keys()
        if uses.keys() == set(found.wordings):
            break
    progress("Finding ideas", 1, 1)
    return found.only(found.comments >= settings.min_comments), history


def _revised(found: Assignment, settings: ReuseSettings, workers: Workers) -> dict[Wording, float]:
    """The next ideas, with the uses to expect of each."""
    kept = worth_keeping(found, settings, workers)
    wordings = {idea: best_wording(found, idea, settings) for idea in np.flatnonzero(kept).tolist()}
    uses: dict[Wording, float] = defaultdict(float)
    left = found.uses.copy()
    for first, second, together in merges(found, kept, settings):
        if len(merged := wordings[first] + wordings[second]) <= settings.max_words:
            uses[merged] += together
            left[[first, second]] -= together
    for idea, wording in wordings.items():
        if left[idea] > 0:
            uses[wording] += left[idea]
    return uses


def _summary(number: int, found: Assignment, settings: ReuseSettings) -> Iteration:
    weights = found.texts.weights
    words = max(found.texts.total_words, 1)
    joint = found.log_likelihoods() @ weights - idea_costs(found.model, settings).sum()
    reused = (found.end - found.start) @ found.weight
    return Iteration(
        number, len(found.uses), round(float(reused / words), 4), round(float(joint / words), 4)
    )
