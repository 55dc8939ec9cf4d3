"""What readers yield."""

from dataclasses import dataclass, field

from lawgit.model.bills import TEXT, Status
from lawgit.model.editions import PartRange, ReleasePoint
from lawgit.model.parts import Part
from lawgit.model.sections import Outline


@dataclass
class TitleDocument:
    """`fingerprints`, if any, hash each section's source. A known section is a bare number."""

    title: str
    heading: str
    format: str
    outline: Outline
    notes: str = ""  # Of the title and its chapters.
    edition: str | None = None
    date: str | None = None
    warnings: list[str] = field(default_factory=list)
    fingerprints: list[bytes] = field(default_factory=list)


@dataclass
class PartDocument:
    part: Part
    heading: str
    above: list[str]  # The headings of its title, chapter and so on, if the file has them.
    outline: Outline
    notes: str = ""  # Of the part and its subparts.


@dataclass
class Regulations:
    """Parts of one title of the CFR. An answer of ecfr.gov has no `date`."""

    format: str
    date: str | None
    parts: list[PartDocument]
    covers: PartRange | None = None
    warnings: list[str] = field(default_factory=list)


@dataclass
class BillDocument:
    """A version of a bill, or a law, whose `link` is then its bill."""

    name: str
    version: str
    format: str
    outline: Outline
    kind: str = TEXT
    date: str | None = None
    sponsor: str = ""
    link: str | None = None
    warnings: list[str] = field(default_factory=list)


@dataclass
class BillMetadata:
    name: str
    status: Status | None = None
    law: str | None = None
    dates: dict[str, str] = field(default_factory=dict)  # By version code.


@dataclass
class ReleasePointList:
    points: list[ReleasePoint]


@dataclass
class ReferenceTable:
    """Reference data for the catalog, such as Table III: text files by their path there."""

    name: str
    files: dict[str, str]


@dataclass
class NoLaw:
    """An official file with nothing in it to store, such as a folder's index."""

    description: str


Document = (
    TitleDocument
    | Regulations
    | BillDocument
    | BillMetadata
    | ReleasePointList
    | ReferenceTable
    | NoLaw
)
