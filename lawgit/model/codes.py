"""A body of law, and the ids of its sections. There are two: the US Code and the CFR."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lawgit.model.credits import Origin, read_origin
from lawgit.model.numbering import Order, natural_order
from lawgit.model.parts import Part, part_of


class Code(NamedTuple):
    """How a code names, orders, credits and cites its sections."""

    abbreviation: str
    name: str
    branch: str  # Of its official editions.
    cite: Callable[[str, str], str]  # From a title and a section's number.
    order: Callable[[str], Order]  # Of titles, and of a title's sections.
    read_origin: Callable[[str], Origin]  # From a source credit.
    # The year from which a title is itself an Act, so that its "section 5" is the Code's.
    enacted_titles: Mapping[str, int]
    title_names: Mapping[str, str]  # What lawyers call some of those, in lower case.
    fewest_titles: int  # No whole edition has had fewer.

    def __hash__(self) -> int:
        return hash(self.abbreviation)

    def is_enacted(self, title: str, date: str) -> bool:
        return self.enacted_titles.get(title, 9999) <= int(date[:4])


def _cite_usc(title: str, number: str) -> str:
    return f"{title[:-1]} USC App. {number}" if title.endswith("a") else f"{title} USC {number}"


USC = Code(
    abbreviation="USC",
    name="United States Code",
    branch="main",
    cite=_cite_usc,
    order=natural_order,
    read_origin=read_origin,
    enacted_titles={
        "1": 1947, "3": 1948, "4": 1947, "5": 1966, "9": 1947, "10": 1956, "11": 1978, "13": 1954,
        "14": 1949, "17": 1947, "18": 1948, "23": 1958, "26": 1939, "28": 1948, "31": 1982,
        "32": 1956, "35": 1952, "36": 1998, "37": 1962, "38": 1958, "39": 1960, "40": 2002,
        "41": 2011, "44": 1968, "46": 1983, "49": 1978, "51": 2010, "54": 2014,
    },
    title_names={
        "internal revenue code of 1986": "26", "internal revenue code of 1954": "26",
        "internal revenue code": "26", "tax code": "26", "irc": "26", "bankruptcy code": "11",
    },
    fewest_titles=48,
)  # fmt: skip
CFR = Code(
    abbreviation="CFR",
    name="Code of Federal Regulations",
    branch="cfr",
    cite=lambda title, number: f"{title} CFR {number}",
    order=natural_order,
    read_origin=lambda credit: Origin(),  # No section of it is a section of an Act.
    enacted_titles={},
    title_names={},
    fewest_titles=49,
)
CODES = {code.abbreviation: code for code in [USC, CFR]}


class SectionId(NamedTuple):
    """`str` gives its citation, `12 USC 1841`."""

    title: str
    number: str
    code: str = USC.abbreviation

    def __str__(self) -> str:
        return CODES[self.code].cite(self.title, self.number)

    @property
    def order(self) -> tuple[Order, Order, str]:
        order = CODES[self.code].order
        return order(self.title), order(self.number), self.number


def regulation_id(title: str, number: str) -> SectionId:
    return SectionId(title, number, CFR.abbreviation)


def part_id(part: Part) -> SectionId:
    """What a citation of a whole part points at."""
    return regulation_id(part.title, f"part {part.number}")


def section_id(title: str, number: str) -> SectionId:
    """Of a section in what the store calls a title: one of the US Code, or a part of the CFR."""
    part = part_of(title)
    return regulation_id(part.title, number) if part else SectionId(title, number)


def title_cell(title: str) -> str:
    """For the `title` of a row: `12`, `12 CFR part 1026`."""
    return str(part_of(title) or title)
