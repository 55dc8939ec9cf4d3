"""An edition of the Code as a working copy: sections are read when an instruction needs them."""

from collections.abc import Callable
from functools import cached_property

from lawgit.amend.working_title import WorkingTitle
from lawgit.errors import UnknownName
from lawgit.model.codes import SectionId
from lawgit.model.counts import plain_words
from lawgit.model.numbering import natural_order
from lawgit.model.sections import LIVE, Level, Outline, Section
from lawgit.names.levels import Levels
from lawgit.names.levels import Outline as TitleOutline
from lawgit.names.moments import Moment
from lawgit.names.targets import Act
from lawgit.past.bases import PARTIAL
from lawgit.past.lives import Lives
from lawgit.past.standing import Standing
from lawgit.past.titles import stood
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.store.words import WordIndex
from lawgit.text.editing.instructions import Outside
from lawgit.text.editing.working_section import WorkingSection
from lawgit.text.pairing import Entry
from lawgit.text.statutory_notes import SetOut, laws_set_out

LEVELS = "chapter"  # In place of a section, for the notes of a title and of its chapters.


class CodeTitle(WorkingTitle):
    """A title as an edition has it or, given a `moment`, as it stood then."""

    def __init__(self, repo: Repository, observation: Observation, moment: Moment | None) -> None:
        super().__init__(observation.title)
        self._repo, self.observation, self._moment = repo, observation, moment
        self.entries: dict[WorkingSection, Entry] = {}
        self.doubtful: set[WorkingSection] = set()  # Rebuilt in part.

    def cite(self, number: str) -> str:
        return str(SectionId(self.title, number))

    def _read_outline(self) -> Outline:
        return self._repo.title_outline(self.observation)

    def _read(self, number: str) -> list[WorkingSection]:
        found = []
        for each in self._standing(number):
            section = WorkingSection(self.title, each.section(self._repo))
            self.entries[section] = each.entry
            found.append(section)
            if each.basis == PARTIAL:
                self.doubtful.add(section)
        return found

    def _standing(self, number: str) -> list[Standing]:
        if not self._moment:
            spans = self._repo.spans_at(self.observation, number)
            return [Standing(span.entry, self.observation.edition) for span in spans]
        lives = Lives(self._repo).of_spans(self._repo.spans_numbered(self.title, number))
        found = stood(self._repo, lives, self._moment)
        return [each for each in found if each.entry.id == SectionId(self.title, number)]

    @cached_property
    def levels(self) -> dict[str, Levels]:
        """The levels above each live section. None are known if no edition held has chapters."""
        try:
            outline = TitleOutline(self._repo, self.observation)
        except UnknownName:
            return {}
        placed = outline.place(self._repo.entries(self.observation))
        return {entry.number: levels for entry, levels in placed.items() if entry.status == LIVE}


class WorkingLaw(WorkingTitle):
    """A law in its own numbering: as a note under `host` sets it out, or else as it was enacted."""

    def __init__(
        self, act: Act, read: Callable[[], Outline], host: SectionId | None = None
    ) -> None:
        law = ", ".join([str(act.law), *act.levels])
        super().__init__(f"{host} note ({law})" if host else law)
        self.act, self.host, self._read_texts = act, host, read

    @cached_property
    def _texts(self) -> Outline:
        return self._read_texts()

    def cite(self, number: str) -> str:
        place = f"{', '.join([str(self.act.law), *self.act.levels])} § {number}"
        return f"{self.host} note ({place})" if self.host else place

    @property
    def credits(self) -> set[str]:
        return {item.credit for item in self._texts if isinstance(item, Section)}

    def is_within(self, level: str) -> bool:
        """Whether all of it lies in this level of its law."""
        named = f" {level.replace('division', 'div.')},"
        return level in self.act.levels or all(named in credit for credit in self.credits)

    def _read_outline(self) -> Outline:
        return [i if isinstance(i, Level) else Section(i.number) for i in self._texts]

    def _read(self, number: str) -> list[WorkingSection]:
        texts = (item for item in self._texts if isinstance(item, Section))
        return [WorkingSection(self.title, text) for text in texts if text.number == number]


class WorkingCode:
    def __init__(self, repo: Repository, edition: Edition, moment: Moment | None = None) -> None:
        self.repo, self.edition, self.moment = repo, edition, moment
        self.observations = {t: o for t, o in repo.titles_at(edition).items() if o.tree}
        self.titles: dict[str, CodeTitle] = {}
        self.laws: dict[str, WorkingLaw] = {}
        self.missing: set[str] = set()
        self._set_out: dict[SectionId, list[SetOut]] = {}

    def title(self, title: str) -> CodeTitle:
        if title not in self.observations:
            if title.endswith("a"):
                raise Outside(f"the appendix to title {title[:-1]} is not held by section")
            self.missing.add(title)
            raise Outside(f"title {title} is not held")
        if title not in self.titles:
            self.titles[title] = CodeTitle(self.repo, self.observations[title], self.moment)
        return self.titles[title]

    def title_or_law(self, title: str) -> WorkingTitle:
        """What the `title` of a section, or of a resolved target, stands for."""
        return self.laws.get(title) or self.title(title)

    def name(self, section: WorkingSection) -> str:
        return self.title_or_law(section.title).cite(section.number)

    def observed(self, title: str) -> str | None:
        """The edition that supplied a title, or a note's text."""
        law = self.laws.get(title)
        seen = self.observations.get(law.host.title if law and law.host else title)
        return seen.edition if seen else None

    def set_out_under(self, host: SectionId) -> list[SetOut]:
        """The laws that a section's notes quote; or with `LEVELS`, those of a title's chapters."""
        if host not in self._set_out:
            title = self.observations[host.title]
            if host.number == LEVELS:
                texts = [self.repo.title_notes(title)]
            else:
                texts = [self.repo.notes(s.entry) for s in self.repo.spans_at(title, host.number)]
            self._set_out[host] = [note for text in texts for note in laws_set_out(text)]
        return self._set_out[host]

    def mentioning(self, name: str) -> list[Entry]:
        """The official edition's sections that have these words."""
        repo, words = self.repo, plain_words(name)
        titles = repo.titles_at(repo.editions[self.edition.base or self.edition.label])
        spans = repo.spans_with(WordIndex(repo).blobs_with(words)) if words else []
        return [
            s.entry for s in spans if s.entry.title in titles and s.is_in(titles[s.entry.title])
        ]

    def amended(self) -> list[WorkingSection]:
        """The sections that instructions changed: the Code's in its order, then the others."""
        titles = [self.titles[title] for title in sorted(self.titles, key=natural_order)]
        return [
            section
            for title in (*titles, *self.laws.values())
            for section in sorted(title.sections, key=lambda each: natural_order(each.number))
            if section.marks
        ]
