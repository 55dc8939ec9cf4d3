"""Sections as the editions saw them, one sighting after another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from lawgit.model.enactments import Enactment, enactments
from lawgit.model.sections import LIVE
from lawgit.names.targets import CodeTarget, SectionTarget, TitleTarget
from lawgit.past.lineage import History
from lawgit.store.records import Edition, Span
from lawgit.store.repository import Repository
from lawgit.text.pairing import LATE_EFFECT_YEARS, Entry
from lawgit.work import batches, in_parallel

Result = TypeVar("Result")
_BATCH = 600_000  # Characters of credits: about as long to rebuild as a worker takes to start.


class Sighting(NamedTuple):
    """A section's content, from the `first` edition that had it to the `last`."""

    entry: Entry
    first: Edition
    last: Edition


class Life(NamedTuple):
    """Sightings, oldest first. One that ended was `gone_by` an edition, which may have a `stub`."""

    sightings: tuple[Sighting, ...]
    gone_by: Edition | None = None
    stub: Entry | None = None

    @property
    def entry(self) -> Entry:
        """As last seen."""
        return self.sightings[-1].entry

    def until(self, edition: Edition) -> "Life":
        """As far as that edition knows it."""
        if self.gone_by and self.gone_by.place <= edition.place:
            return self
        return Life(tuple(each for each in self.sightings if each.first.place <= edition.place))


def gained(earlier: Sighting, later: Sighting) -> list[Enactment]:
    """The laws between two sightings. Editors also add old laws to credits, and those are not."""
    if earlier.entry.credit == later.entry.credit:
        return []
    held = {each.key for each in enactments(earlier.entry.credit)}
    since = str(int(earlier.last.date[:4]) - LATE_EFFECT_YEARS)
    return [e for e in enactments(later.entry.credit) if e.key not in held and e.date >= since]


class Lives:
    """Makes lives from spans, and remembers what it has read."""

    def __init__(self, repo: Repository) -> None:
        self._repo, self._history = repo, History(repo)

    def of_spans(self, spans: Iterable[Span]) -> list[Life]:
        """Each once. A stub stands for the section that it replaced."""
        lineages = dict.fromkeys(self._history.live_before(span).lineage for span in spans)
        return self._whole(map(self._repo.spans_of_lineage, lineages))

    def of_title(self, title: str) -> list[Life]:
        """Of every section that was ever seen in it."""
        lineages = defaultdict(list)
        for span in self._repo.spans_of_title(title):
            lineages[span.lineage].append(span)
        return self._whole(lineages.values())

    def _whole(self, lineages: Iterable[list[Span]]) -> list[Life]:
        lives = (
            self._life(self._history.with_transfers(spans))
            for spans in lineages
            if any(s.entry.status == LIVE for s in spans)
        )
        return list(dict.fromkeys(lives))

    def _life(self, spans: list[Span]) -> Life:
        live = [span for span in spans if span.entry.status == LIVE]
        sightings = tuple(Sighting(span.entry, *self._history.editions_of(span)) for span in live)
        last = live[-1]
        if not (gone_by := self._history.edition(last, last.end)):
            return Life(sightings)
        return Life(sightings, gone_by, self._history.stub_of(last))


def spans_of(repo: Repository, target: CodeTarget, ever: bool = False) -> list[Span]:
    """Those of a target's sections; with `ever`, of a title's former sections too."""
    if isinstance(target, SectionTarget):
        return target.spans
    spans = [span for title in target.observations for span in repo.spans_of_title(title)]
    if ever and isinstance(target, TitleTarget):
        return spans
    members = set(target.entries(repo))
    return [span for span in spans if span.entry in members]


def over_lives(
    repo: Repository, function: Callable[[Repository, Life], Result], lives: list[Life]
) -> Iterator[tuple[Life, Result]]:
    """Results as they finish, from all cores if there is enough to do."""
    jobs = list(
        batches(lives, lambda life: len(life.entry.credit) + life.entry.words // 10, _BATCH)
    )
    if len(jobs) < 2:
        yield from ((life, function(repo, life)) for life in lives)
        return
    done = 0
    for results in in_parallel(partial(_in_worker, repo.path, function), jobs):
        yield from results
        repo.progress("Rebuilding", done := done + len(results), len(lives))


def _in_worker(
    path: str, function: Callable[[Repository, Life], Result], lives: list[Life]
) -> list[tuple[Life, Result]]:
    with Repository(path) as repo:
        return [(life, function(repo, life)) for life in lives]
