"""What an amendatory instruction says, once parsed."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from lawgit.errors import InputError
from lawgit.model.codes import SectionId

LAST = -1  # As an ordinal.
MAX_LISTED = 5000
THIS_BILL = "this bill"
TAX_CODE, TAX_TITLE = "Internal Revenue Code of 1986", "26"
DEFINED_TERM = "the term defined"  # As new matter: a heading that the provision's own term makes.


class Reason(StrEnum):
    NOT_UNDERSTOOD = "not understood"
    NOT_SUPPORTED = "not supported"
    NO_TARGET = "no target"
    NO_SECTION = "no such section"
    NO_PROVISION = "no such provision"
    TEXT_NOT_FOUND = "text not found"
    AMBIGUOUS = "ambiguous"


class Failed(Exception):
    """An instruction cannot be carried out as written."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else str(reason))
        self.reason, self.detail = reason, detail


class Outside(Exception):
    """An instruction is aimed at something that the repository does not hold as a section."""


class Step(NamedTuple):
    """One narrowing inside a section.

    `value` is a label, a defined term, or a sentence's opening words. `nth` counts sentences,
    undesignated paragraphs, or provisions with one label.
    `is_new` stands for "as redesignated" or "as added".
    """

    kind: Literal[
        "provision",
        "sentence",
        "proviso",
        "paragraph",
        "heading",
        "label",
        "text",
        "preceding",
        "following",
        "definition",
        "table",
    ]
    value: str = ""
    nth: int = 0
    is_new: bool = False
    is_implied: bool = False  # Taken from the antecedent of "such section".

    def __str__(self) -> str:
        if self.kind == "provision":
            return self.value
        if self.kind in ("preceding", "following"):
            return f", matter {self.kind} {self.value}".rstrip()
        number = "" if not self.nth else "last" if self.nth == LAST else str(self.nth)
        return ", " + " ".join(filter(None, (self.kind, self.value, number)))


class Citation(NamedTuple):
    """A bill's parenthetical: `(42 U.S.C. 1395x(s))`, `(Public Law 112-81; 10 U.S.C. 101 note)`."""

    title: str = ""
    section: str = ""
    labels: tuple[str, ...] = ()
    is_note: bool = False
    is_start: bool = False  # "et seq."
    law: str = ""


class Target(NamedTuple):
    """What a reference names: in a Code `title` or an `act`, outermost part first."""

    title: str = ""
    act: str = ""
    levels: tuple[str, ...] = ()
    section: str = ""
    steps: tuple[Step, ...] = ()
    citation: Citation = Citation()
    is_contents: bool = False
    attached: int = 0  # How many steps were written onto the section's number.
    is_assumed: bool = False  # The bill names no law here, and only this title before.

    @property
    def names_law(self) -> bool:
        return bool(self.title or self.act)

    def within(self, outer: Target) -> Target:
        """This reference, with what it leaves unsaid taken from the one that encloses it."""
        if self.names_law:
            return self
        citation = self.citation if any(self.citation) else outer.citation
        if self.section or self.levels:
            if (
                not any(self.citation) and outer.section
            ):  # Of a sister section: the Act is the same.
                citation = citation._replace(is_start=True, labels=())
            kinds = {level.split()[0] for level in self.levels}
            above = tuple(level for level in outer.levels if level.split()[0] not in kinds)
            inner = self._replace(levels=above + self.levels)
        else:
            inner = outer._replace(steps=outer.steps + self.steps)
        return inner._replace(
            title=outer.title,
            act=outer.act,
            is_assumed=outer.is_assumed,
            citation=citation,
            is_contents=self.is_contents or outer.is_contents,
        )

    def __str__(self) -> str:
        steps = "".join(map(str, self.steps))
        if self.title and self.section:
            named = str(SectionId(self.title, self.section)) + steps
        else:
            place = [f"section {self.section}"] if self.section else list(self.levels)
            law = f"title {self.title}" if self.title else self.act
            named = ", ".join(filter(None, (law, *place))) + steps
        return named + (", table of contents" if self.is_contents else "")


HERE = (Target(),)  # Wherever the enclosing words point.


def each_within(inners: Sequence[Target], outers: Sequence[Target]) -> tuple[Target, ...]:
    check_size(len(inners) * len(outers))
    return tuple(inner.within(outer) for outer in outers or HERE for inner in inners)


def check_size(count: int) -> None:
    """Refuse a clause whose lists within lists multiply past the limit."""
    if count > MAX_LISTED:
        raise InputError(f"one clause is aimed at over {MAX_LISTED:,} places. Is the text damaged?")


class Anchor(NamedTuple):
    """Words or a mark to find within `steps`; without `words`, that whole part.

    `places` says which occurrences count, and `each` that all do. `is_codified` allows for what
    the codifiers do to an Act's words.
    """

    words: str = ""
    steps: tuple[Step, ...] = ()
    places: tuple[int, ...] = ()
    each: bool = False
    edge: Literal["", "start", "end"] = ""
    after: Anchor | None = None
    before: Anchor | None = None
    excepting: tuple[Target, ...] = ()
    is_codified: bool = False


class Edit(NamedTuple):
    """One change. Several `targets` are struck, replaced or redesignated together.

    `side` says where `matter` goes, relative to the anchor. A strike with `through` runs on to the
    end of that anchor, or with `short_of` stops before it; with `side` it spares its own anchor.
    A redesignation without `new_names` puts the labels of a list in sequence again.
    """

    action: Literal[
        "strike",
        "insert",
        "replace",
        "add",
        "restate",
        "repeal",
        "redesignate",
        "transfer",
        "indent",
        "reorder",
        "deem",
        "unparsed",
    ]
    targets: tuple[Target, ...] = HERE
    anchor: Anchor = Anchor()
    side: Literal["", "before", "after", "start", "end"] = ""
    matter: str = ""
    through: Anchor | None = None
    short_of: bool = False
    new_names: tuple[str, ...] = ()
    destination: Target = Target()

    def within(self, outer: Target) -> Edit:
        return self._replace(
            targets=tuple(target.within(outer) for target in self.targets),
            destination=self.destination.within(outer),
        )


class Instruction(NamedTuple):
    """`section` and `provision` say where it stands in its bill; `effective` is its own proviso."""

    section: str
    provision: str
    text: str
    edit: Edit
    effective: str = ""
