"""The forms that an edit of an Act may take in the Code, whose words are not quite the Act's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.dates import printed_date
from lawgit.model.textform import LABEL
from lawgit.text.editing.codification import (
    ACT_NAME,
    ENACTMENT,
    KIND,
    LIST,
    NUMBER,
    OWN_SECTIONS,
    Usage,
    translate,
)
from lawgit.text.editing.instructions import Anchor, Edit

_LEVEL_ALONE = re.compile(rf"(?:Act|{KIND})\b(?! [A-Z\d])")
# The words sought may be only the end of a phrase that the codifiers reworded whole.
_PHRASE_ENDS = (
    ("this ", _LEVEL_ALONE),
    ("date of ", re.compile("(?:the )?enactment of")),
    ("date of enactment of the ", re.compile(f"{ACT_NAME}$")),
)
_BARE_SECTIONS = re.compile(rf"((?:,? ?(?:and|or) |, )?)({LIST}(?:,?(?: and| or)?|,? of this .*))")


class Forms(NamedTuple):
    """For a section of `title`. With `verbatim`, only the words that are sought are translated."""

    title: str
    usage: Usage
    verbatim: bool = False

    def of(self, edit: Edit) -> Iterator[Edit]:
        """In the order in which to try them."""
        edit = _without_shared_label(edit)
        yield from self._whole(edit)
        for lead, ending in _PHRASE_ENDS:
            if (
                ending.match(edit.anchor.words)
                and edit.side != "before"
                and edit.action != "strike"
            ):
                yield from self._whole(_with_lead(edit, lead))

    def _new(self, matter: str) -> str:
        return matter if self.verbatim else translate(matter, self.title, self.usage).text

    def _sought(self, anchor: Anchor) -> Anchor:
        words = translate(anchor.words, self.title, self.usage, is_sought=True).text
        return anchor._replace(words=words, is_codified=True)

    def _in_code(self, edit: Edit) -> Edit:
        through = edit.through and self._sought(edit.through)
        return edit._replace(
            anchor=self._sought(edit.anchor), through=through, matter=self._new(edit.matter)
        )

    def _whole(self, edit: Edit) -> Iterator[Edit]:
        words, code = edit.anchor.words, self._in_code(edit)
        as_written = edit.anchor._replace(is_codified=True)
        if numbers := self._numbers_alone(edit):
            yield from (numbers, edit) if "(" in words else (edit, numbers)
        elif edit.action == "replace" and not edit.through and _ends_in_reference(words):
            # The words that follow say whose section it is. If the Code left the old number, it is
            # another law's; if not, "of this title" is there already.
            if code.anchor.words != words:
                yield code._replace(matter=code.matter.removesuffix(" of this title"))
            yield edit._replace(anchor=as_written)
        else:
            if edit.action == "replace" and _LEVEL_ALONE.match(words):
                yield self._in_code(_with_lead(edit, "this "))
            yield from (code, code._replace(anchor=as_written, through=edit.through))
        if words.endswith("United States Code,"):  # The comma may have gone with those words.
            yield code._replace(anchor=self._sought(edit.anchor._replace(words=words[:-1])))
        yield from self._dated(edit)

    def _dated(self, edit: Edit) -> Iterator[Edit]:
        """With the day of each of the section's laws for a "date of enactment" that is sought."""
        phrase = ENACTMENT.search(edit.anchor.words)
        if not phrase or phrase["other"]:
            return
        for date in map(printed_date, self.usage.dates()):
            old, new = (
                t.replace(phrase[0].rstrip(","), date) for t in (edit.anchor.words, edit.matter)
            )
            anchor = edit.anchor._replace(words=old)
            yield self._in_code(
                edit._replace(anchor=anchor, matter=edit.matter if self.verbatim else new)
            )

    def _numbers_alone(self, edit: Edit) -> Edit | None:
        """The edit of a list of sections, whose words have the numbers without "section"."""

        def translated(words: str) -> str:
            if not (match := _BARE_SECTIONS.fullmatch(words)):
                return words
            code = self._sought(Anchor(f"section {match[2]}")).words
            return match[1] + re.sub(r"^section | of title \d+(?=,?(?: and| or)?$)", "", code)

        if (words := translated(edit.anchor.words)) == edit.anchor.words:
            return None
        anchor = edit.anchor._replace(words=words, is_codified=True)
        return edit._replace(
            anchor=anchor, matter=edit.matter if self.verbatim else translated(edit.matter)
        )


def _with_lead(edit: Edit, lead: str) -> Edit:
    matter = lead + edit.matter.lstrip() if edit.action == "replace" else edit.matter
    return edit._replace(anchor=edit.anchor._replace(words=lead + edit.anchor.words), matter=matter)


def _without_shared_label(edit: Edit) -> Edit:
    """The codifiers put a heading of their own between "(b)" and the words that it labels."""
    label = re.match(rf"{LABEL} (?=\w)", edit.anchor.words)
    if not label or not edit.matter.startswith(label[0]) or ".—" in edit.matter:
        return edit
    anchor = edit.anchor._replace(words=edit.anchor.words[label.end() :], edge="start")
    return edit._replace(anchor=anchor, matter=edit.matter[label.end() :])


def _ends_in_reference(words: str) -> bool:
    ends = (match.end(2) for match in OWN_SECTIONS.finditer(words))
    return len(words) in ends or bool(re.fullmatch(rf"{NUMBER}(?:{LABEL})+", words))
