"""The one law behind each line of a section, and behind each of its words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from lawgit.model.counts import plain_words
from lawgit.model.enactments import Enactment
from lawgit.past.revisions import Transition
from lawgit.text.alignment import matching_blocks
from lawgit.text.notes.checking import EDITORS_WORDS, stretches
from lawgit.text.notes.tree import Lines, PastLine, Paths, label_of
from lawgit.text.redline import redline

SHORTEST_KEPT = 3  # Fewer words in common, amid new ones, are chance.
NARROW_DOUBT = 4  # Lines. A note that may be about any of more is unlikely to be about this one.
_CONJUNCTION = re.compile(r"[;,]? (?:and|or|plus)$")
_WORD = re.compile(r"\$?\w+(?:[,.]\d+)*")


class Author(NamedTuple):
    """A law, with its own section that made this change."""

    enactment: Enactment
    section: str

    @property
    def law(self) -> str:
        return str(self.enactment.law)


class Run(NamedTuple):
    text: str
    author: Author | None


@dataclass
class Attributed:
    """A line of the newest text. Each author is None where it cannot be narrowed to one law."""

    line: PastLine
    changed_by: Author | None = None
    added_by: Author | None = None
    is_settled: bool = False
    # Laws since `changed_by` whose notes could not be placed, and so may be about this line.
    rivals: list[Author] = field(default_factory=list)
    has_doubted_words: bool = False
    # The words at the point reached, each with those of the newest text that it became.
    open_words: list[tuple[str, tuple[int, ...]]] = field(default_factory=list)
    word_authors: dict[int, Author | None] = field(default_factory=dict)

    @property
    def runs(self) -> list[Run]:
        """Marks go with the word before them, and the label with the first."""
        text = self.line.text
        starts = [0, *(word.start() for word in _word_matches(text)[1:]), len(text)]
        authors = [self.word_authors.get(n, self.added_by) for n in range(len(starts) - 1)]
        # An opening mark belongs to the word that it opens.
        starts[1:-1] = [len(text[:start].rstrip("(“‘[")) for start in starts[1:-1]]
        runs, place = [], 0
        for author, group in groupby(authors):
            end = place + len(list(group))
            runs.append(Run(text[starts[place] : starts[end]], author))
            place = end
        return runs

    def settle(self, author: Author | None) -> None:
        if not self.is_settled:
            self.changed_by, self.is_settled = author, True

    def give_words(self, author: Author | None, older: str = "") -> None:
        """Credit the words that an older text lacks, and go on with that text."""
        for places, _ in self._move_to(older):
            self.word_authors.update(dict.fromkeys(places, author))

    def pass_editors(self, older: str) -> None:
        """Words that the editors put in have the law of those in whose place they stand."""
        for places, index in self._move_to(older) if self.open_words else ():
            for word, own in self.open_words[index : index + 1] or self.open_words[-1:]:
                self.open_words[min(index, len(self.open_words) - 1)] = word, own + places

    def _move_to(self, older: str) -> list[tuple[tuple[int, ...], int]]:
        """The places of each run of words that an older text lacks, and where in it they stood."""
        newer, words = self.open_words, [word[0].lower() for word in _word_matches(older)]
        self.open_words = [(word, ()) for word in words]
        lacking = []
        i = j = 0
        for index, (a, b, size) in enumerate(matching_blocks([word for word, _ in newer], words)):
            is_inner = index > 0 and i < a and a + size < len(newer)
            if is_inner and 0 < size < SHORTEST_KEPT:
                continue
            lacking.append((tuple(p for _, places in newer[i:a] for p in places), j))
            i, j = a + size, b + size
            self.open_words[b:j] = newer[a:i]
        return lacking


def attribute(steps: Iterable[Transition], by_word: bool = False) -> list[Attributed]:
    """Follow each line back through a section's past, which comes newest first."""
    found: list[Attributed] = []
    followed: dict[int, list[Attributed]] = {}
    for step in steps:
        if not found:
            found = [Attributed(line) for line in step.after.lines]
            followed = {each.line.key: [each] for each in found}
            for each in found if by_word else ():
                each.open_words = [
                    (w[0].lower(), (n,)) for n, w in enumerate(_word_matches(each.line.text))
                ]
        _follow(step, followed)
        if not followed:
            break
    for each in (each for group in followed.values() for each in group):
        each.give_words(None)
    return found


def _follow(step: Transition, followed: dict[int, list[Attributed]]) -> None:
    before = step.before.lines if step.before else ()
    pairs = _counterparts(step.after.lines, before) if step.enactment else _editorial(step)
    moves = [(line, older, followed.pop(line.key)) for line, older in pairs if line.key in followed]
    own, authors = set(step.notes), _Authors(step)
    reach = Counter(
        note for line in before if line.doubts for note in line.doubts[-2:] if note in own
    )
    for line, older, group in moves:
        is_wanted = any(each.open_words or not each.is_settled for each in group)
        author = authors.of(line) if is_wanted else authors.whole
        for each in group:
            if older is None:
                _credit_line(each, author, is_by_default=step.is_birth or not step.enactment)
            elif step.enactment and (step.enactment.law or line.text != older.text):
                doubts = [reach[note] for note in older.doubts[-2:] if note in own]
                _credit_change(each, author, line, older, min(doubts, default=0))
            else:
                each.pass_editors(older.text)
        if older:
            followed.setdefault(older.key, []).extend(group)


def _credit_line(each: Attributed, author: Author | None, is_by_default: bool) -> None:
    """What no note mentions is as old as its section, unless a note went unread."""
    each.settle(None if is_by_default and each.rivals else author)
    each.added_by = None if is_by_default and each.has_doubted_words else author
    each.give_words(each.added_by)


def _credit_change(
    each: Attributed, author: Author | None, line: PastLine, older: PastLine, reach: int
) -> None:
    """`reach` counts the lines that an unplaced note of this law may be about, this among them."""
    if older.doubts[-1:] != line.doubts[-1:] and older.doubts and older.doubts[-1].is_on_heading:
        older = older._replace(text=older.provision._replace(heading="").line)
    if not each.is_settled:
        if reach == 1 or _differs(each.line, line, older):
            each.settle(author)
        elif reach > NARROW_DOUBT and author:
            each.rivals.append(author)
        elif reach:
            each.settle(None)
    each.has_doubted_words |= bool(reach)
    if each.open_words:
        each.give_words(author, older.text)


class _Authors:
    """A law, with the section of it that the nearest note gives for a line."""

    def __init__(self, step: Transition) -> None:
        self._step = step
        law = step.enactment
        self.whole = Author(law, law.section) if law and law.law else None
        self._sections = {"".join(path): n.section for n in step.notes for path in n.paths or ((),)}

    @cached_property
    def _places(self) -> dict[int, int]:
        return {line.key: index for index, line in enumerate(self._step.after.lines)}

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self._step.after.lines)

    def of(self, line: PastLine) -> Author | None:
        whole, sections = self.whole, self._sections
        if not whole:
            return None
        if len(set(sections.values())) < 2:
            return whole._replace(section=next(iter(sections.values()), "") or whole.section)
        path = self._paths[self._places[line.key]]
        while path and path not in sections:
            path = path.rpartition("(")[0]
        return whole._replace(section=sections.get(path) or whole.section)


def _counterparts(after: Lines, before: Lines) -> Iterator[tuple[PastLine, PastLine | None]]:
    """The lines that a law touched, each with what it was before."""
    newer, older = set(map(id, after)), set(map(id, before))
    came = {line.key: line for line in before if id(line) not in newer}
    touched = [line for line in after if id(line) not in older]
    added = [line for line in touched if line.key not in came]
    yield from ((line, came.pop(line.key)) for line in touched if line.key in came)
    struck = [line for line in came.values() if not line.is_unknown]
    partners = _paired(added, struck)
    # Text that was made a paragraph leaves its heading behind, on a line of its own.
    headings = {
        line.text: line for line in added if line.text.endswith(".—") and id(line) not in partners
    }
    for line in before if headings else ():
        if id(line) not in newer and (heading := headings.get(line.text.partition(".—")[0] + ".—")):
            partners[id(heading)] = line
    yield from ((line, partners.get(id(line))) for line in added)


def _editorial(step: Transition) -> Iterator[tuple[PastLine, PastLine | None]]:
    """Between two sightings with no law between them, every line is paired if it can be."""
    assert step.before
    left: list[PastLine] = []
    right: list[PastLine] = []
    for stretch in stretches(step.after.lines, step.before.lines):
        ours, theirs = stretch
        if ours and theirs and (len(ours) == len(theirs) or stretch.is_same):
            yield from ((line, theirs[min(n, len(theirs) - 1)]) for n, line in enumerate(ours))
        else:
            left += ours
            right += theirs
    partners = _paired(left, right)
    yield from ((line, partners.get(id(line))) for line in left)


def _paired(newer: list[PastLine], older: list[PastLine]) -> dict[int, PastLine]:
    if not (newer and older):
        return {}
    lines = redline([line.provision for line in older], [line.provision for line in newer])
    return {
        id(newer[line.new_index]): older[line.old_index]
        for line in lines
        if line.new_index is not None and line.old_index is not None
    }


def _differs(newest: PastLine, after: PastLine, before: PastLine) -> bool:
    """In words: a label, a closing "and" or mark, and the editors' words are none."""
    if after.text == before.text:
        return False
    if not newest.provision.text and newest.depth >= 0:
        return plain_words(after.provision.heading) != plain_words(before.provision.heading)
    return _substance(after.text) != _substance(before.text)


def _substance(text: str) -> list[str]:
    return plain_words(EDITORS_WORDS.sub("", _CONJUNCTION.sub("", text[len(label_of(text)) :])))


def _word_matches(text: str) -> list[re.Match[str]]:
    """The words after a line's label, but for those that the editors add and a closing "and"."""
    blanked = EDITORS_WORDS.sub(lambda match: " " * len(match[0]), _CONJUNCTION.sub("", text))
    return list(_WORD.finditer(blanked, len(label_of(text))))
