"""What a page is made of. blocks.html has a macro for each kind of block."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lawgit.errors import LawgitError, RepositoryError
from lawgit.history.differences import Difference
from lawgit.rows import Notice
from lawgit.store.records import Edition
from lawgit.text.redline import LineKey
from lawgit.views.html.addresses import Link, Question

_GRAVE = ("doubt", "draft", "rebuilt", "superseded")  # Kinds of notice.


class Note(NamedTuple):
    """Text between backticks is a command. `style` is plain, aside, caveat or warning."""

    text: str
    style: str = "plain"


class Missing(NamedTuple):
    """Stands for what the repository lacks the data for, and says how to get that."""

    text: str


class Sentence(NamedTuple):
    words: list[Link]
    style: str = "plain"


class Prose(NamedTuple):
    """A line for each paragraph: headings at the margin, and the rest indented."""

    text: str


class Facts(NamedTuple):
    items: list[tuple[str, list[Link]]]


class Cell(NamedTuple):
    words: list[Link]
    key: float | str | None  # What it sorts by, if not its text.
    more: tuple[str, list[str]] | None = None  # Lines that are folded under a label.


class Column(NamedTuple):
    label: str
    style: str  # number, short, medium or prose.


class Row(NamedTuple):
    """A mailed page leads to its `anchor` in place of the `address`."""

    cells: list[Cell]
    anchor: str = ""
    address: str = ""


class Table(NamedTuple):
    """`source` gives all `total` rows. Rows can be chosen by the values of the column `facet`."""

    columns: list[Column]
    rows: list[Row]
    total: int
    source: Question | None
    facet: int | None = None
    anchor: str = ""


class Item(NamedTuple):
    """A line of a list of contents. A level is a heading over the next."""

    link: Link
    heading: str = ""
    remark: str = ""
    depth: int = 0
    is_level: bool = False


class Contents(NamedTuple):
    items: list[Item]
    style: str = ""


class Picture(NamedTuple):
    description: str
    png: str


class Redline(NamedTuple):
    """`margins` has the links beside each line, and `flag` a word for the index.

    `address` is as in a `Row`.
    """

    difference: Difference
    anchor: str
    title: Link
    address: str = ""
    remarks: Sequence[Sentence] = ()
    margins: Mapping[LineKey, list[Link]] | None = None
    flag: str = ""


class Redlines(NamedTuple):
    """With `whole`, the unchanged provisions too. `index_anchor` is that of their table."""

    items: list[Redline]
    whole: bool = False
    index_anchor: str = ""
    has_addresses: bool = False  # For its provisions, which only one redline on a page can have.


class Line(NamedTuple):
    """A line of a provision. One with a label has an anchor."""

    depth: int
    path: str
    anchor: str
    label: str
    heading: str
    words: list[Link]
    is_doubtful: bool = False
    is_chosen: bool = False


class Margin(NamedTuple):
    """The law behind some lines. `recency` runs from 0 for a text's oldest law to 1."""

    link: Link
    date: str = ""
    name: str = ""
    recency: float | None = None


class Text(NamedTuple):
    """Runs of lines, each with its margin if the text has any."""

    runs: list[tuple[Margin | None, list[Line]]]
    address: str = ""


class Step(NamedTuple):
    """`link` shows the text as of a date, and `changes` what was changed then."""

    date: str
    link: Link
    name: str
    changes: str
    is_shown: bool


class DayForm(NamedTuple):
    """It leads to `address`, with a day as `at`."""

    label: str
    address: str
    day: str


class Timeline(NamedTuple):
    """Newest first."""

    steps: list[Step]
    form: DayForm


class Comparison(NamedTuple):
    """A form for two points of a name: two days, or two of the `choices`, by their labels."""

    name: str
    choices: dict[str, str]


class Custom(NamedTuple):
    """A block with a template of its own, and the scripts that this needs."""

    template: str
    values: dict[str, object]
    scripts: tuple[str, ...] = ()


class Folded(NamedTuple):
    """Blocks that are shown when their `label` is opened."""

    label: str
    blocks: Sequence["Block"]
    is_open: bool = False
    anchor: str = ""


Block = (
    Note
    | Missing
    | Sentence
    | Prose
    | Facts
    | Table
    | Contents
    | Picture
    | Redlines
    | Text
    | DayForm
    | Timeline
    | Comparison
    | Custom
    | Folded
)
Blocks = Iterator[Block]


class Page(NamedTuple):
    """`parts` are by their headings, of which the first may be empty.

    The key gives the dates of those `editions` that the page names.
    """

    title: str
    parts: Mapping[str, Sequence[Block]]
    subtitle: str = ""
    editions: Sequence[Edition] = ()
    aside: Sequence[Block] = ()

    def blocks(self) -> Blocks:
        return _unfolded(block for part in (*self.parts.values(), self.aside) for block in part)


def _unfolded(blocks: Iterable[Block]) -> Blocks:
    for block in blocks:
        yield block
        if isinstance(block, Folded):
            yield from _unfolded(block.blocks)


def gather(parts: Mapping[str, Iterable[Block]]) -> Iterator[tuple[str, list[Block]]]:
    """Each part's blocks, with a caveat only where it first applies.

    An error's message says what to import, so it stands for the rest of its part.
    """
    stated = set()
    for heading, blocks in parts.items():
        gathered: list[Block] = []
        try:
            for block in blocks:
                if isinstance(block, Note) and block.style in ("caveat", "warning"):
                    if block.text in stated:
                        continue
                    stated.add(block.text)
                gathered.append(block)
        except RepositoryError:
            raise
        except LawgitError as error:
            gathered.append(Missing(str(error)))
        yield heading, gathered


def caveats(warnings: Iterable[str | None]) -> Blocks:
    """Those that put the words themselves in question stand out."""
    for text in filter(None, warnings):
        is_grave = isinstance(text, Notice) and text.kind in _GRAVE
        yield Note(text, "warning" if is_grave else "caveat")
