"""How reference tables are kept in the catalog. This is part of the repository format.

A table is a file of sorted, tab-separated rows under a folder that carries its format's version.
It is named by the hash of its content, so imports add files and never replace one, in any order.
"""

from collections.abc import Iterable
from typing import NamedTuple

CLASSIFICATIONS = "classifications-1/"
LAW_NAMES = "law-names-1/"
ACT_SECTIONS = "act-sections-1/"
TABLE_3, COMPILATION = "table3", "compilation"


class Classification(NamedTuple):
    """A place in the Code that a law touched.

    `number` may be a range, `20 to 22`. `part` is `text`, `note`, or `heading` (above the section).
    """

    law: str
    title: str
    number: str
    part: str


class LawName(NamedTuple):
    """A popular name, or the public-law number of an Act that is named by date and chapter."""

    law: str
    name: str


class ActSection(NamedTuple):
    """Where a section of an Act, such as `1001(2)`, went. `part` is `text` or `note`.

    A compilation gives an Act's own sections; Table III also those that only amend another Act.
    """

    law: str
    levels: str  # Like `division A, title III`, where the source gives them.
    section: str
    title: str
    number: str
    part: str
    source: str


def table_file(folder: str, rows: Iterable[tuple[str, ...]]) -> dict[str, str]:
    """The path and text of a table; nothing for no rows."""
    from hashlib import sha1

    lines = {"\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows}
    text = "".join(sorted(lines))
    return {f"{folder}{sha1(text.encode()).hexdigest()}.tsv": text} if text else {}


def table_rows(text: str) -> list[list[str]]:
    return [line.split("\t") for line in text.split("\n") if line]
