"""Where each section of the Code stands in its Act: from credits, compilations and Table III."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lawgit.model.codes import USC, SectionId
from lawgit.model.credits import Origin, read_place
from lawgit.model.laws import LawId, law_id
from lawgit.model.sections import LIVE
from lawgit.model.tables import ACT_SECTIONS, ActSection, table_rows
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry


class Placed(NamedTuple):
    """A section or stub of the Code, and one section of an Act that it is, or is a `part` of."""

    law: str
    levels: str
    section: str
    part: str
    former: str  # Its earlier numbers in the Act, with spaces between.
    added_by: str
    title: str
    number: str
    is_live: bool

    @property
    def id(self) -> SectionId:
        return SectionId(self.title, self.number)

    @property
    def origin(self) -> Origin:
        levels = tuple(filter(None, self.levels.split(", ")))
        return Origin(law_id(self.law), levels, (self.section,) if self.section else (), self.part)


_CREDITED = Table("origin", Placed, __name__, index="law")
_TABLED = Table("tabled_section", ActSection, __name__, index="law")


def credited(repo: Repository, edition: Edition, where: str, *parameters: object) -> list[Placed]:
    """The sections that credits place in Acts, where they meet an SQL condition."""
    work_out = partial(_read_credits, repo, edition)
    return _CREDITED.rows(repo, edition.commit, work_out, where, *parameters)


def tabled(repo: Repository, law: LawId) -> list[tuple[ActSection, Placed]]:
    """A law's rows in the compilations and in Table III. Their sections may not be held."""
    blobs = repo.references(ACT_SECTIONS).values()
    found = _TABLED.of_blobs(repo, blobs, _table_rows, "Reading tables", "law = ?", str(law))
    placed = []
    for row in (row for rows in found.values() for row in rows):
        _, sections, part = read_place(f"§ {row.section}")
        for section in sections:
            place = row.law, row.levels, section, part, "", "", row.title, row.number
            placed.append((row, Placed(*place, is_live=True)))
    return placed


def entry_origins(repo: Repository, entry: Entry) -> list[Origin]:
    """Where a section stands in its Act. A stub has no credit, but its note opens with one."""
    if entry.status == LIVE or not entry.notes:
        return [USC.read_origin(entry.credit)]
    former = re.findall(r"(?m)^ *Section(?: [\w-]+)?, (?:acts? )?(.*)", repo.read(entry.notes))
    own = former if " " in entry.number else former[:1]
    return [USC.read_origin(credit[:300]) for credit in own]


def _read_credits(repo: Repository, edition: Edition) -> Iterator[Placed]:
    titles = repo.titles_at(edition).values()
    for done, title in enumerate(titles, 1):
        for entry in repo.entries(title):
            for law, levels, sections, part, former, added_by in entry_origins(repo, entry):
                for section in (sections or [""]) if law is not None else ():
                    yield Placed(
                        law=str(law),
                        levels=", ".join(levels),
                        section=section,
                        part=part,
                        former=" ".join(former),
                        added_by=str(added_by or ""),
                        title=entry.title,
                        number=entry.number,
                        is_live=entry.status == LIVE,
                    )
        repo.progress("Reading credits", done, len(titles))


def _table_rows(text: str) -> list[ActSection]:
    return list(map(ActSection._make, table_rows(text)))
