"""Checking rebuilt texts against a witness: an older edition, or the law's own words."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lawgit.model.counts import plain_words
from lawgit.text.alignment import matching_blocks
from lawgit.text.notes.reading import Note
from lawgit.text.notes.tree import Lines, PastLine, Paths, label_of

MISMATCH = Note(
    None, (), "", "", "Undoing the notes does not lead to the text of the older edition."
)
# What the editors add to, and drop from, cross-references.
EDITORS_WORDS = re.compile(
    r" of this (?:sub)?(?:section|title|chapter|part|paragraph)\b| ?\[[^\]]*U\.S\.C\.[^\]]*\]"
)
_CITING_WORDS = frozenset(
    "section sections title chapter subchapter part of this the to "
    "u s c et seq note app appendix".split()
)


class Stretch(NamedTuple):
    """Lines of one text, and those that stand in their place in another."""

    ours: Lines
    theirs: Lines

    @property
    def is_same(self) -> bool:
        if len(self.ours) == len(self.theirs) == 1 and self.ours[0].text == self.theirs[0].text:
            return True
        return "".join(_words(self.ours)) == "".join(_words(self.theirs))

    @property
    def is_editorial(self) -> bool:
        """Whether they differ only in how other law is cited."""
        differing = set(_words(self.ours)) ^ set(_words(self.theirs))
        is_cited = all(word in _CITING_WORDS or word[0].isdigit() for word in differing)
        return is_cited and bool(differing) and len(self.ours) == len(self.theirs)


def stretches(ours: Lines, theirs: Lines) -> Iterator[Stretch]:
    """Two texts side by side: equal lines first, and then provisions with the same path."""
    paths = Paths(ours), Paths(theirs)
    i = j = 0
    for a, b, size in matching_blocks([x.text for x in ours], [x.text for x in theirs]):
        if i < a or j < b:
            yield from _by_path(
                ours[i:a],
                theirs[j:b],
                [paths[0][n] for n in range(i, a)],
                [paths[1][n] for n in range(j, b)],
            )
        yield from (
            Stretch(ours[a + n : a + n + 1], theirs[b + n : b + n + 1]) for n in range(size)
        )
        i, j = a + size, b + size


def _by_path(ours: Lines, theirs: Lines, *paths: list[str]) -> Iterator[Stretch]:
    """Words outside any label are matched with their like, and so is the heading."""
    keys = (
        [
            f"{path} {bool(label_of(line.text))} {line.depth < 0}"
            for line, path in zip(*side, strict=True)
        ]
        for side in zip((ours, theirs), paths, strict=True)
    )
    cuts = {(a + n, b + n) for a, b, size in matching_blocks(*keys) for n in range(size)}
    for (i, j), (a, b) in pairwise(sorted(cuts | {(0, 0), (len(ours), len(theirs))})):
        yield Stretch(ours[i:a], theirs[j:b])


def checked(
    texts: Sequence[Lines], witness: Lines, is_suspect: Callable[[PastLine], bool]
) -> list[Lines]:
    """Texts of one section, newest first, of which the last ought to equal the witness.

    A suspect line that the witness bears out is in doubt no more. One that it contradicts gives
    way to the witness's words, in every text that has it. Earlier forms of it are then in doubt.
    """
    confirmed: set[tuple[int, str]] = set()
    corrected: dict[int, Stretch] = {}
    for stretch in _with_gaps_joined(stretches(texts[-1], witness), is_suspect):
        ours, theirs = stretch
        if not any(map(is_suspect, ours)) or any(line.doubts for line in theirs):
            continue
        is_doubted = any(line.doubts for line in ours)
        if stretch.is_same or (not is_doubted and stretch.is_editorial):
            confirmed.update((line.key, line.text) for line in ours if line.doubts)
        else:
            corrected[id(ours[0])] = stretch
    if not (confirmed or corrected):
        return list(texts)
    failed = {line.key for stretch in corrected.values() for line in stretch.ours}
    reached = failed | {key for key, _ in confirmed}

    def mended(lines: Lines) -> Iterator[PastLine]:
        skipped = 0
        for index, line in enumerate(lines):
            if index < skipped:
                continue
            if line.key not in reached:
                yield line
            elif (found := corrected.get(id(line))) and lines[
                index : index + len(found.ours)
            ] == found.ours:
                yield from found.theirs
                skipped = index + len(found.ours)
            elif (line.key, line.text) in confirmed:
                yield line._replace(doubts=())
            elif line.key in failed and is_suspect(line) and not line.doubts:
                yield line._replace(doubts=(MISMATCH,))
            else:
                yield line

    return [tuple(mended(lines)) for lines in texts]


def _with_gaps_joined(
    found: Iterator[Stretch], is_suspect: Callable[[PastLine], bool]
) -> list[Stretch]:
    """Lines that only the witness has go with a suspect neighbour."""
    joined: list[Stretch] = []
    for stretch in found:
        last = joined[-1] if joined else None
        if (
            last
            and not (last.ours and stretch.ours)
            and any(map(is_suspect, last.ours + stretch.ours))
        ):
            joined[-1] = Stretch(last.ours + stretch.ours, last.theirs + stretch.theirs)
        else:
            joined.append(stretch)
    return joined


def _words(lines: Lines) -> list[str]:
    return plain_words(EDITORS_WORDS.sub("", " ".join([line.text for line in lines])))
