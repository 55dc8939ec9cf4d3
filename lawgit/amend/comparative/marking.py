"""Which words of a passage are struck and which are new, in the phrases that the bill quotes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lawgit.amend.comparative.lines import Kind, Line, Run, State
from lawgit.model.sections import Provision
from lawgit.model.textform import LABEL
from lawgit.text.alignment import matching_blocks
from lawgit.text.editing.instructions import Edit
from lawgit.text.editing.matter import unquoted

MIN_KEPT_WORDS = 3  # Fewer, between two changes that the bill does not quote, are a coincidence.
_TOKEN = re.compile(rf"{LABEL}|\$?\w+(?:[’.,]\w+)*|\s+|.")
_BREAK = "\n"


class _Token(NamedTuple):
    """A word, a mark, a space or the break that ends a line, with the depth of that line."""

    text: str
    is_heading: bool
    depth: int


class _Passage:
    """One side of a comparison. `quoted` has the indexes of the `words` that the bill quotes."""

    def __init__(self, provisions: Sequence[Provision]) -> None:
        self.tokens = [token for provision in provisions for token in _tokens(provision)]
        self.places = [i for i, token in enumerate(self.tokens) if not token.text.isspace()]
        self.words = [self.tokens[place].text for place in self.places]
        self._folded = [word.lower() for word in self.words]
        self.quoted: set[int] = set()

    def find(self, phrase: str) -> list[range]:
        wanted = [word.lower() for word in _TOKEN.findall(phrase) if not word.isspace()]
        return [
            range(i, i + len(wanted))
            for i, word in enumerate(self._folded if wanted else ())
            if word == wanted[0] and self._folded[i : i + len(wanted)] == wanted
        ]

    def quote(self, places: list[range], unchanged: set[int]) -> None:
        """Of several places that have a quoted phrase, the bill means those that changed."""
        for place in places:
            if len(places) == 1 or not unchanged.issuperset(place):
                self.quoted.update(place)


def marked(
    kind: Kind, old: Sequence[Provision], new: Sequence[Provision], edits: Iterable[Edit] = ()
) -> list[Line]:
    """Lines that read as `old` without their new runs, and as `new` without their struck ones."""
    if old == new:  # As most lines are.
        return [Line(kind, tuple(_runs(provision)), depth=provision.depth) for provision in new]
    before, after = _Passage(old), _Passage(new)
    _find_quotations(before, after, edits)
    kept = [(before.places[i], after.places[j]) for i, j in _without_coincidences(before, after)]
    return list(_lines(kind, _merged(before.tokens, after.tokens, kept)))


def _runs(provision: Provision) -> Iterator[Run]:
    """Its label, its heading and its text."""
    label = provision.line.removesuffix(provision.wording)
    heading = provision.wording.removesuffix(provision.text)
    runs = Run(label), Run(heading, is_heading=True), Run(provision.text)
    return (run for run in runs if run.text)


def _tokens(provision: Provision) -> Iterator[_Token]:
    for run in _runs(provision):
        for text in _TOKEN.findall(run.text):
            yield _Token(text, run.is_heading, provision.depth)
    yield _Token(_BREAK, False, provision.depth)


def _common(before: _Passage, after: _Passage) -> list[tuple[range, range]]:
    """The stretches of words that both sides have. What the bill quotes is in none of them."""
    old, new = (
        [apart if i in side.quoted else word for i, word in enumerate(side.words)]
        for side, apart in ((before, "struck words"), (after, "new words"))
    )
    return [(range(i, i + n), range(j, j + n)) for i, j, n in matching_blocks(old, new) if n]


def _find_quotations(before: _Passage, after: _Passage, edits: Iterable[Edit]) -> None:
    common = _common(before, after)
    old_unchanged = {i for stretch, _ in common for i in stretch}
    new_unchanged = {j for _, stretch in common for j in stretch}
    for edit in edits:
        before.quote(_struck_by(edit, before), old_unchanged)
        after.quote(after.find(unquoted(edit.matter)), new_unchanged)
        if after.words[:1] != before.words[:1] and set(after.words[:1]) & set(edit.new_names):
            after.quoted.add(0)


def _struck_by(edit: Edit, passage: _Passage) -> list[range]:
    if edit.action not in ("strike", "replace") or edit.side:
        return []
    places = passage.find(edit.anchor.words)
    if not edit.through or len(places) != 1:
        return places
    first = places[0]
    last = next((p for p in passage.find(edit.through.words) if p.start >= first.stop), first)
    return [range(first.start, max(first.stop, last.start if edit.short_of else last.stop))]


def _without_coincidences(before: _Passage, after: _Passage) -> Iterator[tuple[int, int]]:
    """The pairs of words that are kept."""
    ends = len(before.words), len(after.words)
    for old, new in _common(before, after):
        is_at_edge = (old.start, new.start) == (0, 0) or (old.stop, new.stop) == ends
        is_long = sum(before.words[i][-1].isalnum() for i in old) >= MIN_KEPT_WORDS
        is_between_quotations = all(
            i in before.quoted or j in after.quoted
            for i, j in ((old.start - 1, new.start - 1), (old.stop, new.stop))
        )
        if is_at_edge or is_long or is_between_quotations:
            yield from zip(old, new, strict=True)


class _Marked(NamedTuple):
    token: _Token
    state: State
    old_depth: int | None = None


def _merged(old: list[_Token], new: list[_Token], kept: list[tuple[int, int]]) -> Iterator[_Marked]:
    i = j = 0
    for i_end, j_end in kept:
        yield from _gap(old[i:i_end], new[j:j_end], opens_line=not (i or j))
        yield _Marked(new[j_end], "kept", old[i_end].depth)
        i, j = i_end + 1, j_end + 1
    yield from _gap(old[i:], new[j:], opens_line=not (i or j))


def _gap(old: list[_Token], new: list[_Token], opens_line: bool) -> Iterator[_Marked]:
    """What lies between two kept words: struck, then new, inside the layout that they share."""
    if old and new and old[0].text == new[0].text and old[0].text.isspace():
        yield _Marked(new[0], "kept", old[0].depth)
        old, new, opens_line = old[1:], new[1:], old[0].text == _BREAK
    closing = []
    shares_end = old and new and old[-1].text == new[-1].text and old[-1].text.isspace()
    if shares_end and not (opens_line and old[-1].text == _BREAK):  # Whole lines keep their own.
        closing, old, new = [_Marked(new[-1], "kept", old[-1].depth)], old[:-1], new[:-1]
    yield from (_Marked(token, "struck") for token in old)
    yield from (_Marked(token, "new") for token in new)
    yield from closing


def _lines(kind: Kind, tokens: Iterable[_Marked]) -> Iterator[Line]:
    words: list[_Marked] = []
    for each in tokens:
        if each.token.text != _BREAK:
            words.append(each)
            continue
        runs = tuple(
            Run("".join(word.token.text for word in group), *key)
            for key, group in groupby(words, lambda word: (word.state, word.token.is_heading))
        )
        depth = (words[0] if words and each.state == "struck" else each).token.depth
        yield Line(
            kind, runs, each.state, depth, None if each.old_depth == depth else each.old_depth
        )
        words = []
