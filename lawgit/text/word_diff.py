"""The words struck from and inserted into one provision."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from diff_match_patch import diff_match_patch

from lawgit.model.sections import Provision
from lawgit.text.alignment import Block, gaps, matching_blocks
from lawgit.text.tokens import Tokens, cut_line

DELETED, EQUAL, INSERTED = -1, 0, 1  # As in diff-match-patch.
_CLEANED_AT_ONCE = 600  # Edits, which come in threes. Cleaning takes the square of their number.


class Segment(NamedTuple):
    op: int
    text: str


class WordDiff(NamedTuple):
    """The counts are the fewest words that explain the change; `segments` are made to be read."""

    segments: list[Segment]
    words_added: int = 0
    words_removed: int = 0

    @property
    def is_empty(self) -> bool:
        return len(self.segments) == 1 and self.segments[0].op == EQUAL


def diff_words(old: Provision, new: Provision) -> WordDiff:
    (old_tokens, old_cuts), (new_tokens, new_cuts) = cut_line(old), cut_line(new)
    old_code, new_code, blocks = _aligned(old_tokens, new_tokens)
    if old_code == new_code:
        return WordDiff([Segment(EQUAL, new.line)])
    edits: list[tuple[int, str]] = []
    added = removed = 0
    for (struck, inserted), (start, _, size) in zip(gaps(blocks), blocks, strict=True):
        edits += (
            (DELETED, old_code[struck.start : struck.stop]),
            (INSERTED, new_code[inserted.start : inserted.stop]),
            (EQUAL, old_code[start : start + size]),
        )
        removed += sum(old_tokens.keys[i][-1].isalnum() for i in struck)
        added += sum(new_tokens.keys[j][-1].isalnum() for j in inserted)
    segments = _segments(_readable(edits), old.line, old_cuts, new.line, new_cuts)
    return WordDiff(list(segments), added, removed)


def _readable(edits: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """With changes joined across the few words that they happen to share."""
    cleaner = diff_match_patch()
    cleaned = []
    for start in range(0, len(edits), _CLEANED_AT_ONCE):
        batch = [edit for edit in edits[start : start + _CLEANED_AT_ONCE] if edit[1]]
        cleaner.diff_cleanupMerge(batch)
        cleaner.diff_cleanupSemantic(batch)
        cleaned += batch
    if len(edits) > _CLEANED_AT_ONCE:
        cleaner.diff_cleanupMerge(cleaned)
    return cleaned


def _aligned(old: Tokens, new: Tokens) -> tuple[str, str, list[Block]]:
    """Each as a character for each token, and what they share.

    Words that differ in case are equal only in a heading.
    """
    folded = old.folded(), new.folded()
    codes = dict(zip(dict.fromkeys(folded[0] + folded[1]), map(chr, count(0x10000)), strict=False))
    old_code, new_code = ("".join(map(codes.__getitem__, keys)) for keys in folded)
    blocks = matching_blocks(old_code, new_code)
    recased = [
        j + step
        for i, j, size in blocks
        if old.keys[i : i + size] != new.keys[j : j + size]
        for step in range(size)
        if old.differs_in_case(i + step, new, j + step)
    ]
    if not recased:
        return old_code, new_code, blocks
    characters = list(new_code)
    for j in recased:
        characters[j] = chr(0x10000 + len(codes) + j)
    new_code = "".join(characters)
    return old_code, new_code, matching_blocks(old_code, new_code)


def _runs(edits: list[tuple[int, str]]) -> Iterator[tuple[int, slice, slice]]:
    """Each edit with the old and the new tokens that it covers."""
    i = j = 0
    for op, code in edits:
        i_end, j_end = i + len(code) * (op != INSERTED), j + len(code) * (op != DELETED)
        yield op, slice(i, i_end), slice(j, j_end)
        i, j = i_end, j_end


def _segments(
    edits: list[tuple[int, str]], old: str, old_cuts: list[int], new: str, new_cuts: list[int]
) -> Iterator[Segment]:
    previous = EQUAL
    for op, old_run, new_run in _runs(edits):
        line, cuts, run = (old, old_cuts, old_run) if op == DELETED else (new, new_cuts, new_run)
        text = line[cuts[run.start] : cuts[run.stop]]
        if (
            op != EQUAL
            and (bare := text.lstrip(" .—" if text.startswith((".—", "—")) else " ")) != text
        ):
            if previous == EQUAL:  # What parts a change from the word before is no part of it.
                yield Segment(EQUAL, text[: len(text) - len(bare)])
            text = bare
        yield Segment(op, text)
        previous = op
