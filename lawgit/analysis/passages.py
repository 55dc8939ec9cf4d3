"""Where two editions of a title have the same words: the points of a dot plot."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lawgit.analysis.size import TitleSize
from lawgit.model.codes import title_cell
from lawgit.model.counts import plain_words
from lawgit.model.sections import LIVE
from lawgit.model.textform import heading_and_body
from lawgit.store.repository import Repository

RUN_WORDS = 12
MAX_REPEATS = 3  # A run that an edition has more often is a formula, and would blot the plot.
_SAMPLED_RUNS = 200_000  # More than a picture can show.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Axis(NamedTuple):
    """An edition of the title: its length, where each section starts, and each dot's place."""

    edition: str
    date: str
    length: int
    sections: list[tuple[int, str]]
    dots: list[int]


class Passages(NamedTuple):
    size: TitleSize
    old: Axis
    new: Axis


def shared_passages(repo: Repository, size: TitleSize) -> Passages:
    """A dot for each run of RUN_WORDS words that a title shares with its edition `size.since`."""
    ids: dict[str, int] = defaultdict(count(1).__next__)
    (old, old_runs), (new, new_runs) = (
        _read(repo, size.title, label, ids) for label in (size.since or size.edition, size.edition)
    )
    step = max(old.length, new.length) // _SAMPLED_RUNS + 1
    old_places = _places(old_runs, step)
    for run, places in _places(new_runs, step).items():
        for old_place in old_places.get(run, []):
            old.dots.extend([old_place] * len(places))
            new.dots.extend(places)
    return Passages(size, old, new)


def _read(
    repo: Repository, title: str, edition: str, ids: dict[str, int]
) -> tuple[Axis, NDArray[np.uint64]]:
    """The title's axis, and a hash of the run that starts at each of its words."""
    words: list[int] = []
    sections = []
    held = repo.titles_at(repo.editions[edition]).values()
    for entry in repo.entries(next(seen for seen in held if title_cell(seen.title) == title)):
        if entry.status == LIVE:
            sections.append((len(words), entry.number))
            text = heading_and_body(repo.read(entry.blob))
            words += map(ids.__getitem__, plain_words(text))
    codes = np.array(words, np.uint64)
    runs = np.zeros(max(len(codes) - RUN_WORDS + 1, 0), np.uint64)
    for offset in range(RUN_WORDS):
        runs = (runs + codes[offset : offset + len(runs)]) * _MULTIPLIER
    return Axis(edition, repo.editions[edition].date, len(words), sections, []), runs


def _places(runs: NDArray[np.uint64], step: int) -> dict[int, list[int]]:
    """One run in `step`, chosen by its hash so that both editions keep the same ones."""
    sampled = np.flatnonzero((runs >> np.uint64(32)) % np.uint64(step) == 0)
    places = defaultdict(list)
    for run, place in zip(runs[sampled].tolist(), sampled.tolist(), strict=True):
        places[run].append(place)
    return {run: found for run, found in places.items() if len(found) <= MAX_REPEATS}
