"""A section as a page that a forge shows well, with a line for each provision."""

import re

from lawgit.model.textform import parse_provision
from lawgit.past.bases import Doubt
from lawgit.rows import abridged, listed

_MARKUP = re.compile(r"[\\`*_<~]|\](?=[(:])|&(?=#?\w+;)|^[#>+=|-]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)] )")


def escaped(text: str) -> str:
    """Only what would be read as markup, so that `git log -S` finds the words as they are."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def provision_line(depth: int, text: str) -> str:
    line = parse_provision(depth, escaped(text))
    if not line.label.startswith("("):
        return f"\n{'  ' * depth}{line.line}\n"
    shown = f"**{line.label} {line.heading.strip()}.**—{line.text}" if line.heading else line.line
    return f"{'  ' * depth}- {shown}\n"


def page(number: str, heading: str, lines: list[str], doubts: tuple[Doubt, ...]) -> str:
    """Doubts stand at the foot: a mark on a line would make `git blame` credit it wrongly."""
    by_reason: dict[str, list[str]] = {}
    for provision, reason in doubts:
        by_reason.setdefault(reason, []).append(provision)
    foot = "".join(
        f"\n> **In doubt: {listed(provisions)}.** {escaped(abridged(reason))}\n"
        for reason, provisions in by_reason.items()
    )
    return f"# § {escaped(number)}. {escaped(heading)}\n\n{''.join(lines).lstrip(chr(10))}{foot}"


def readme(names: str, editions: str, sections: int, laws: int) -> str:
    return f"""# {escaped(names)}, law by law

This repository has {sections:,} sections and a commit for each of {laws:,} laws, in order of
enactment. `git log FILE` lists the laws that amended a section, `git blame FILE` names the law
behind each line, and `git log -S WORDS` finds the law that brought some words in or took them out.

It was written by `lawgit export git`, and is not an official source.

## What is rebuilt

The newest text of each section is that of an edition. Editions held: {editions}.
Nearly every older text is **rebuilt**, by undoing the amendments that the Code's notes describe.

- Where a note could not be undone, the foot of the page says which provisions are in doubt. Words
  that no note holds read `[...]`.
- Sections that were repealed or wholly replaced before the oldest edition held are missing, so an
  old commit is not the whole Code of its day. Statutory notes are left out.
- The editors' later changes, such as renumbered cross-references, are carried back, so that no law
  is blamed for them.
- A file keeps the section's last number. Its first line has the number at the time.
- A law that only changes a line's label, or its closing "and", is blamed for that line.
- Dates are those of enactment, not of effect. Git has no dates before 1970: such commits have the
  true date in their subject.
- A commit's author is the sponsor of the law's bill, where that is held.
"""
