"""What a comparative print is made of: lines, and their runs of kept, struck and new words."""

from typing import Literal, NamedTuple

State = Literal["kept", "struck", "new", "bracket"]  # Only the committees' style has brackets.
Kind = Literal[
    "title",
    "subtitle",
    "note",
    "alert",
    "item",
    "instruction",
    "law",
    "level",
    "section",
    "citation",
    "incomplete",
    "text",
    "flush",  # The words that close a list.
    "omission",
]


class Run(NamedTuple):
    """`is_heading` is for the heading of a provision, which is set in small capitals."""

    text: str
    state: State = "kept"
    is_heading: bool = False


class Line(NamedTuple):
    """A paragraph. `end` is the state of the break after it: a bill may split or join paragraphs.

    `old_depth` is set where a line that the law already has stood at another depth.
    """

    kind: Kind
    runs: tuple[Run, ...]
    end: State = "kept"
    depth: int = 0
    old_depth: int | None = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def states(self) -> set[State]:
        return {self.end, *(run.state for run in self.runs)}

    @property
    def is_cut(self) -> bool:
        """Whether it is only part of a paragraph, of the old text or of the new."""
        return self.end != "kept" and len(self.states) > 1


def whole_line(kind: Kind, text: str, state: State = "kept") -> Line:
    return Line(kind, (Run(text, state),), state)


OMISSION = whole_line("omission", ("\N{NO-BREAK SPACE}" * 8).join("*" * 7))
