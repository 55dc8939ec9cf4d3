"""The laws that a section's notes set out: Pub. L. 200-3, § 4, …, provided that: “…”."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.credits import Origin, read_origin
from lawgit.model.sections import Outline, Section
from lawgit.model.textform import LABEL
from lawgit.text.editing.matter import quoted_outline, unquoted
from lawgit.text.structure import Paragraph, infer_provisions

_SOURCE = re.compile(
    r"(?m)^ +(?:Act |(?=Pub))([^\n“]{10,3000}?),? provided(?: in part)?(?: that)?:"
    r"(.*(?:(?<![.\]]”)\n +(?!\[|Pub\. L\. \d|Act \w+\.? \d).*|\n +“.*)*)"
)


class SetOut(NamedTuple):
    """The part of a law that one note quotes."""

    origin: Origin
    credit: str
    quoted: str

    @property
    def outline(self) -> Outline:
        lines = [line.strip().removeprefix("“") for line in self.quoted.strip().split("\n")]
        text = unquoted(re.sub(r"\.—\n(?!\()", ".—", "\n".join(lines).removesuffix("”")))
        credit = f"({self.credit}.)"
        if outline := quoted_outline(text):
            return [i._replace(credit=credit) if isinstance(i, Section) else i for i in outline]
        if len(self.origin.sections) != 1:
            return []
        # A note that quotes one provision leaves out its label.
        path = re.match(rf"(?:{LABEL})*?(?=$|{LABEL}[-,])", self.origin.part)
        labels = path[0] if path and not text.startswith(self.origin.part[:3] or "\n") else ""
        lines = [*re.findall(LABEL, labels), *text.split("\n")]
        provisions = infer_provisions(Paragraph(line, None, False) for line in lines)
        return [Section(self.origin.section, "", provisions, credit)]


def laws_set_out(notes: str) -> Iterator[SetOut]:
    for source, quoted in _SOURCE.findall(notes) if "provided" in notes else ():
        if (origin := read_origin(re.sub(r"\[(div\. \w+)\]", r"\1", source))).law:
            yield SetOut(origin, source, quoted)


def joined(notes: list[SetOut]) -> Outline:
    """The sections that several notes quote, each with its parts together."""
    outline: Outline = []
    places: dict[str, int] = {}
    for note in sorted(notes, key=lambda note: note.origin.part):
        for item in note.outline:
            if isinstance(item, Section) and note.origin.part and item.number in places:
                whole = outline[places[item.number]]
                assert isinstance(whole, Section)
                provisions = whole.provisions + item.provisions
                outline[places[item.number]] = whole._replace(provisions=provisions)
            else:
                if isinstance(item, Section):
                    places[item.number] = len(outline)
                outline.append(item)
    return outline
