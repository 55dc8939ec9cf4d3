"""What the sources of the CFR, each of a few parts on one day, say of every part on every day."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lawgit.model.editions import RegulationsRecord, TitleSource
from lawgit.model.numbering import Order, natural_order
from lawgit.model.parts import Part, held_part
from lawgit.model.sources import ANNUAL, CFR_FORMATS, READER


class Seen(NamedTuple):
    """A part on one day. With no tree, a source covered its number and did not have it."""

    key: str
    day: str
    source: TitleSource

    @property
    def edition(self) -> str:
        """The yearly volumes go by their year, and the eCFR by its day."""
        return self.day[:4] if self.source.format == ANNUAL else self.day


def parts_seen(records: Iterable[RegulationsRecord]) -> Iterator[list[Seen]]:
    """For each record, which are in order of date: the parts that it supplied or did without."""
    records = list(records)
    by_title = defaultdict(list)
    for key in sorted({key for record in records for key in record.parts}, key=natural_order):
        by_title[held_part(key).title].append(held_part(key))

    def order(part: Part) -> Order:
        return natural_order(part.number)

    for record in records:
        sources, supplied = dict(record.parts), {held_part(key).whole for key in record.parts}
        for title, first, last, form in sorted(record.ranges, key=lambda each: each.format):
            known = by_title[title]
            low = bisect_left(known, natural_order(first), key=order)
            high = bisect_right(known, natural_order(last), key=order)
            for part in (part for part in known[low:high] if part.whole not in supplied):
                sources.setdefault(part.key, TitleSource("", form, reader=READER))
        yield [Seen(key, record.date, source) for key, source in sources.items()]


def in_force(latest: Iterable[tuple[str, str, str]]) -> list[str]:
    """Of each key's last day and format, the keys that no later slice of their part overlaps.

    Volumes divide a long part anew from time to time.
    """
    slices = defaultdict(list)
    for key, day, form in latest:
        slices[held_part(key).whole].append((held_part(key), (day, -CFR_FORMATS.index(form))))
    return [
        part.key
        for rivals in slices.values()
        for part, rank in rivals
        if not any(_displaces(other, later, part, rank) for other, later in rivals)
    ]


def _displaces(other: Part, later: tuple[str, int], part: Part, rank: tuple[str, int]) -> bool:
    """On one day, a file of a part may give its slice of a volume narrower ends than the cover."""
    if later != rank:
        return later > rank and other.overlaps(part)
    is_around = other.first <= part.first and part.last <= other.last
    return is_around and other != part and not (other.paragraphs or part.paragraphs)
