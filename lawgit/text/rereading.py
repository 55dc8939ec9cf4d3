"""Differences that come from a corrected reader, and not from the law."""

import re
from collections.abc import Callable

from lawgit.model.sections import Provision, Section
from lawgit.model.typography import IMAGE, SUPERSCRIPTS, TO_BASELINE, unify
from lawgit.text.pairing import CHANGED, SAME, Entry, Pair
from lawgit.text.tokens import same_wording, token_keys

_NUMERIC_POWER = re.compile(f"(?<![{SUPERSCRIPTS}])[{SUPERSCRIPTS[:10]}]+(?![{SUPERSCRIPTS}])")
_OTHER_POWER = re.compile(r"\^(?:\(([^()]*)\))?")


def across_readers(pair: Pair, load: Callable[[Entry], Section]) -> Pair:
    """A pair whose sides different readers made has changed only if the law did."""
    if pair.status == CHANGED and pair.old and pair.new:
        new = load(pair.new)
        new = new._replace(provisions=tuple(p for p in new.provisions if p.line != IMAGE))
        if same_wording(reread(load(pair.old), new), new):
            return pair._replace(status=SAME)
    return pair


def reread(old: Section, new: Section) -> Section:
    """`old`, with `new`'s wording in each line where two readers account for all the difference."""
    readings = {_as_first_read(line.line): line for line in new.provisions}
    unchanged = {line.line for line in new.provisions}

    def in_new_reading(line: Provision) -> Provision:
        match = None if line.line in unchanged else readings.get(_as_first_read(line.line))
        return match._replace(depth=line.depth) if match else line

    is_same_heading = _as_first_read(old.heading) == _as_first_read(new.heading)
    return old._replace(
        heading=new.heading if is_same_heading else old.heading,
        provisions=tuple(map(in_new_reading, old.provisions)),
    )


def _as_first_read(line: str) -> str:
    """The first reader dropped images and raised numbers, flattened other superscripts, ran some
    words together, kept rare fractions as one character, and misread three typesetting codes.
    """
    line = _OTHER_POWER.sub(r"\1", _NUMERIC_POWER.sub("", unify(line).replace(IMAGE, "")))
    line = line.translate(TO_BASELINE).replace("©", "AF").replace("AE1", "").replace("μ", "")
    return "".join(token_keys("".join(line.split())))
