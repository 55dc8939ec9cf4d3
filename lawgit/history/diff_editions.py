"""`diff` of the Code between two editions: of titles, or of some of their sections."""

from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from lawgit.history.differences import (
    Difference,
    Read,
    differing,
    within,
)
from lawgit.model.codes import SectionId
from lawgit.model.sections import LIVE
from lawgit.model.textform import parse_section
from lawgit.names.caveats import edition_caveats, mixed_readers, name_titles
from lawgit.names.editions import find_title
from lawgit.names.targets import (
    CodeTarget,
    SectionTarget,
    TitleTarget,
    name_notices,
)
from lawgit.past.lineage import transfer
from lawgit.rows import Rows
from lawgit.store.git.process import Objects
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.pairing import SAME, Entry, Pair, pair_sections
from lawgit.text.rereading import across_readers
from lawgit.work import batches, in_turns

_WORDS_PER_JOB = 50_000
_JOBS_TO_SHARE = 40  # Fewer are done before another process has started.


def diff_in_code(
    repo: Repository, targets: list[CodeTarget], editions: tuple[Edition, Edition], notes: bool
) -> Rows[Difference]:
    """Its part in the diff of its titles, so that moves and repeals show as such.

    `targets` are the name at each of the editions that has it.
    """
    target = max(targets, key=lambda each: (each.edition.place, bool(each.edition.base)))
    titles = {title for each in targets for title in each.observations}
    wanted = None
    if not isinstance(target, TitleTarget):
        wanted = {entry.id for each in targets for entry in each.entries(repo)}
        wanted |= {each.id for each in targets if isinstance(each, SectionTarget)}
    sections = [each for each in targets if isinstance(each, SectionTarget)]
    if move := next(filter(None, (transfer(repo, each, editions) for each in sections)), None):
        rows = _diff_transfer(repo, move, editions, notes)
    else:
        if len(titles) == 1:
            for edition in editions:
                find_title(repo, target.observation.title, edition)
        rows = diff_titles(repo, *editions, titles, notes, wanted)
    if target.provision:
        rows[:] = filter(None, (within(row, target.provision) for row in rows))
    rows.warnings[:0] = name_notices(target)
    return rows


def diff_titles(
    repo: Repository,
    old: Edition,
    new: Edition,
    titles: set[str] | None,
    notes: bool,
    wanted: set[SectionId] | None = None,
) -> Rows[Difference]:
    before, after = (
        {title: seen for title, seen in repo.titles_at(at).items() if not titles or title in titles}
        for at in (old, new)
    )
    shared = [number for number in after if number in before]
    warnings = edition_caveats(old, map(before.__getitem__, shared)) + edition_caveats(
        new, map(after.__getitem__, shared)
    )
    for held, other in ((after, old), (before, new)):
        if unknown := [number for number in held if number not in shared]:
            warnings.append(f"{name_titles(unknown)} left out, as not held in {other.label}")
    warnings += mixed_readers([before[number], after[number]] for number in shared)
    changed = [number for number in shared if before[number].tree != after[number].tree]
    pairs = pair_sections(
        _entries(repo, before, changed), _entries(repo, after, changed), repo.section
    )
    pairs = [
        pair
        for pair in pairs
        if (notes or pair.status != SAME)
        and (wanted is None or any(entry and entry.id in wanted for entry in pair[1:]))
    ]
    pairs.sort(key=lambda pair: _shown(pair).id.order[:2])
    compare = _Comparison(repo.git_dir, (old, new), (before, after), notes).differences
    jobs = list(batches(pairs, _words, _WORDS_PER_JOB))
    found = in_turns(compare, jobs) if len(jobs) >= _JOBS_TO_SHARE else map(compare, [pairs])
    return Rows(Difference, chain.from_iterable(found), warnings)


def _diff_transfer(
    repo: Repository, move: Pair, editions: tuple[Edition, Edition], notes: bool
) -> Rows[Difference]:
    """A section that lies in one title at the first edition, and in another at the second."""
    assert move.old and move.new
    before = repo.titles_at(editions[0], move.old.title)
    after = repo.titles_at(editions[1], move.new.title)
    rows = _Comparison(repo.git_dir, editions, (before, after), notes).differences([move])
    warnings = edition_caveats(editions[0], [before[move.old.title]])
    warnings += edition_caveats(editions[1], [after[move.new.title]])
    return Rows(Difference, rows, warnings)


class _Comparison(NamedTuple):
    """All that a worker needs to compare sections. `held` has the titles at each edition."""

    git_dir: str
    editions: tuple[Edition, Edition]
    held: tuple[dict[str, Observation], dict[str, Observation]]
    notes: bool

    def differences(self, pairs: list[Pair]) -> list[Difference]:
        entries = [entry for pair in pairs for entry in pair[1:] if entry]
        blobs = {e.blob for e in entries} | {e.notes for e in entries if self.notes and e.notes}
        with closing(Objects(self.git_dir)) as objects:
            texts = dict(objects.texts(list(blobs)))
        return [row for pair in pairs if (row := self._difference(pair, texts.__getitem__))]

    def _difference(self, pair: Pair, read: Read) -> Difference | None:
        old, new = self.editions
        readers = {held[e.title].reader for held, e in zip(self.held, pair[1:], strict=True) if e}
        if len(readers) > 1:
            pair = across_readers(pair, lambda entry: parse_section(read(entry.blob)))
        if old.place <= new.place:
            laws = pair.laws(int(old.date[:4]))
        else:
            laws = Pair(pair.status, pair.new, pair.old).laws(int(new.date[:4]))
        observed = self.held[1][_shown(pair).title].edition
        row = differing(read, pair, self.notes, laws, observed, is_reread=len(readers) > 1)
        return replace(row, editorial=False) if row and (old.base or new.base) else row


def _words(pair: Pair) -> int:
    return sum(entry.words for entry in pair[1:] if entry)


def _entries(repo: Repository, titles: dict[str, Observation], numbers: list[str]) -> list[Entry]:
    return [entry for number in numbers for entry in repo.entries(titles[number])]


def _shown(pair: Pair) -> Entry:
    entry = pair.new if pair.new and pair.new.status == LIVE else pair.old
    assert entry
    return entry
