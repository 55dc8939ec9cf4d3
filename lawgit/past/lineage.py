"""A section's life through the editions, across renumberings and transfers between titles."""

from functools import cache
from typing import NamedTuple

from lawgit.model.credits import birthmark
from lawgit.model.enactments import first_enacted
from lawgit.model.laws import LawId
from lawgit.model.numbering import covers
from lawgit.model.sections import LIVE
from lawgit.names.editions import refuse_draft
from lawgit.names.targets import CodeTarget, SectionTarget
from lawgit.store.records import Edition, Observation, Span
from lawgit.store.repository import Repository
from lawgit.text.pairing import ADDED, MOVED, REMOVED, REPEALED, SAME, Entry, Pair, pair_sections

OLDEST, RESTORED = "oldest", "restored"


class Event(NamedTuple):
    """What an edition showed of a section. `since` is the edition observed before it."""

    edition: Edition
    since: Edition | None
    pair: Pair
    is_reread: bool = False  # Whether different readers made the two sides.

    @property
    def laws(self) -> list[LawId]:
        is_news = self.since and self.pair.status not in (SAME, RESTORED)
        return self.pair.laws(int(self.since.date[:4])) if self.since and is_news else []


def events(repo: Repository, target: CodeTarget, span: Span) -> list[Event]:
    """Oldest first, up to the target's edition, with `same` where only notes or layout changed."""
    if target.observations[span.entry.title].draft:
        refuse_draft(target.edition)
    history = History(repo)
    spans = repo.spans_of_lineage(history.live_before(span).lineage)
    found = history.events(history.with_transfers(spans))
    return [event for event in found if event.edition.place <= target.edition.place]


def transfer(
    repo: Repository, target: SectionTarget, editions: tuple[Edition, Edition]
) -> Pair | None:
    """The section at two editions, if it changed titles between them."""
    if any(edition.base for edition in editions) or not target.spans:
        return None
    history = History(repo)
    own = repo.spans_of_lineage(history.live_before(target.spans[0]).lineage)
    if all(_entry_at(repo, own, edition) for edition in editions):
        return None
    spans = history.with_transfers(own)
    old, new = (_entry_at(repo, spans, edition) for edition in editions)
    return Pair(MOVED, old, new) if old and new and old.title != new.title else None


def _entry_at(repo: Repository, spans: list[Span], edition: Edition) -> Entry | None:
    """The last of them that the edition has. An earlier one may be in a title that it carries."""
    for span in reversed(spans):
        seen = repo.titles_at(edition, span.entry.title).get(span.entry.title)
        if seen and span.is_in(seen) and span.entry.status == LIVE:
            return span.entry
    return None


class History:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._ends = cache(repo.lineage_ends)
        self._stubs = cache(self._read_stubs)
        self._observations: dict[str, list[Observation]] = {}

    def live_before(self, span: Span) -> Span:
        """A stub stands for the section that it replaced."""
        if span.entry.status == LIVE:
            return span
        before = self._repo.spans_numbered(span.entry.title, span.entry.number)
        live = (s for s in reversed(before) if s.first < span.first and s.entry.status == LIVE)
        return next(live, span)

    def editions_of(self, span: Span) -> tuple[Edition, Edition]:
        """The first and the last that had it."""
        seen = self._observed(span.entry.title)[span.first : span.end]
        return self._repo.editions[seen[0].edition], self._repo.editions[seen[-1].edition]

    def with_transfers(self, spans: list[Span]) -> list[Span]:
        """A lineage, with those in other titles that it came from or went to."""
        while spans[0].event != SAME or self._is_new_title(spans[0]):
            if not (earlier := self._transferred(spans[0], arriving=True)):
                break
            spans = self._repo.spans_of_lineage(earlier.lineage) + spans
        while self.edition(spans[-1], spans[-1].end):
            if not (later := self._transferred(spans[-1], arriving=False)):
                break
            spans = spans + self._repo.spans_of_lineage(later.lineage)
        return spans

    def events(self, spans: list[Span]) -> list[Event]:
        found = []
        for before, span in zip([None, *spans], spans, strict=False):
            edition, since = self.edition(span, span.first), self.edition(span, span.first - 1)
            assert edition
            if before is None:
                status = ADDED if span.first and span.entry.status == LIVE else OLDEST
            elif before.entry.title != span.entry.title:
                status, since = MOVED, self.edition(before, before.end - 1)
            elif before.end < span.first:
                found.append(self._ending(before))
                status = RESTORED
            else:
                status = span.event
            pair = Pair(status, before and before.entry, span.entry)
            found.append(
                Event(edition, since, pair, bool(before and self._readers_differ(before, span)))
            )
        if self.edition(spans[-1], spans[-1].end) and spans[-1].entry.status == LIVE:
            found.append(self._ending(spans[-1]))
        return found

    def _readers_differ(self, before: Span, after: Span) -> bool:
        last = self._observed(before.entry.title)[before.end - 1]
        return last.reader != self._observed(after.entry.title)[after.first].reader

    def stub_of(self, span: Span) -> Entry | None:
        """What stood in a section's place in the first observation without it."""
        stubs = self._stubs(self._observed(span.entry.title)[span.end])
        return next((entry for entry in stubs if covers(entry.number, span.entry.number)), None)

    def _read_stubs(self, observation: Observation) -> list[Entry]:
        return [entry for entry in self._repo.entries(observation) if entry.status != LIVE]

    def _ending(self, span: Span) -> Event:
        observation = self._observed(span.entry.title)[span.end]
        stub = self.stub_of(span)
        pair = Pair(REPEALED if stub and stub.status == REPEALED else REMOVED, span.entry, stub)
        return Event(
            self._repo.editions[observation.edition], self.edition(span, span.end - 1), pair
        )

    def _transferred(self, span: Span, arriving: bool) -> Span | None:
        """The span in another title that left as this one arrived, or arrived as it left."""
        candidates: dict[Entry, Span] = {}
        digest, heading = span.entry.digest, span.entry.heading
        for other in self._ends("digest", digest, arriving) + self._ends(
            "heading", heading, arriving
        ):
            old, new = (other, span) if arriving else (span, other)
            is_elsewhere = other.entry.title != span.entry.title
            if is_elsewhere and self._coincide(old, new) and self._may_be_same_law(old, new):
                candidates[other.entry] = other
        if not candidates:
            return None
        sides = (list(candidates), [span.entry]) if arriving else ([span.entry], list(candidates))
        for status, old_entry, new_entry in pair_sections(*sides, self._repo.section):
            if status == MOVED and (entry := old_entry if arriving else new_entry):
                return candidates[entry]
        return None

    def _coincide(self, old: Span, new: Span) -> bool:
        """Whether the one can have left when the other arrived, for all that was observed."""
        last_seen, gone = self.edition(old, old.end - 1), self.edition(old, old.end)
        absent, arrived = self.edition(new, new.first - 1), self.edition(new, new.first)
        if not (last_seen and gone and arrived):
            return False
        return last_seen.place < arrived.place and (absent is None or absent.place < gone.place)

    def _may_be_same_law(self, old: Span, new: Span) -> bool:
        """Many Acts have the same formula. Only a later law can enact a section anew."""
        marks = birthmark(old.entry.credit), birthmark(new.entry.credit)
        if not all(marks) or marks[0].split()[0] == marks[1].split()[0]:
            return True
        return first_enacted(new.entry.credit) > self.editions_of(old)[1].date

    def _is_new_title(self, span: Span) -> bool:
        edition = self.edition(span, span.first)
        return span.first == 0 and edition is not None and edition.place > 0

    def edition(self, span: Span, seq: int) -> Edition | None:
        observations = self._observed(span.entry.title)
        return (
            self._repo.editions[observations[seq].edition] if 0 <= seq < len(observations) else None
        )

    def _observed(self, title: str) -> list[Observation]:
        if title not in self._observations:
            self._observations[title] = self._repo.observations(title)
        return self._observations[title]
