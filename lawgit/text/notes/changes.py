"""What a note says that a law did, once parsed."""

from typing import Literal, NamedTuple

from lawgit.text.notes.phrases import Part


class Position(NamedTuple):
    """Where words stand: in `places`, and on one `side` of other words or of a part."""

    places: tuple[Part, ...] = ()
    side: Literal["", "before", "after"] = ""
    beside: str | Part = ""
    edge: Literal["", "start", "end"] = ""
    each: bool = False
    nth: tuple[int, ...] = ()


ANYWHERE = Position()


class Reworded(NamedTuple):
    """`new` words took the place of `old` ones. Either may be empty."""

    new: str
    old: str
    position: Position = ANYWHERE


class Replaced(NamedTuple):
    """Parts were added (`new`), struck out (`old`), or both.

    `text` is how the old ones read, if the note quotes them. If it `is_under_heading`, the note
    leaves out the heading.
    """

    new: tuple[Part, ...] = ()
    old: tuple[Part, ...] = ()
    text: str | None = None
    is_under_heading: bool = False
    position: Position = ANYWHERE


class Redesignated(NamedTuple):
    """`old` may have no labels: text that had none was given one. `is_echo` if it is only the
    reminder, "Former par. (2) redesignated (3)", of what another note says in full."""

    new: Part
    old: Part
    is_echo: bool = False


class Renumbered(NamedTuple):
    """The section had this number before."""

    old: str


class Described(NamedTuple):
    """The note only describes the change, or is not in the grammar."""

    places: tuple[Part, ...] = ()


Change = Reworded | Replaced | Redesignated | Renumbered | Described
