"""The bills to apply, from the repository or from files, and the edition that suits them."""

import os
import re
from typing import NamedTuple

from lawgit.errors import UnknownName
from lawgit.model.bills import DRAFT, TEXT, BillSection
from lawgit.model.dates import congress_start
from lawgit.model.editions import release_order
from lawgit.model.laws import is_law, law_id, stored_id
from lawgit.names.act_names import name_words
from lawgit.names.bills import bill_sections
from lawgit.names.editions import find_edition
from lawgit.names.files import file_target, is_file
from lawgit.names.resolve import resolve_bill
from lawgit.store.records import Edition
from lawgit.store.repository import Repository


class Source(NamedTuple):
    """One text of a bill. `law` is what the bill became; `paths` limits it to some sections."""

    name: str
    version: str
    sections: list[BillSection]
    law: str | None
    is_enacted: bool
    date: str | None
    paths: frozenset[str] = frozenset()
    warnings: tuple[str, ...] = ()
    edition: Edition | None = None  # If its name gave one.

    @property
    def congress(self) -> int | None:
        """None for a draft, which does not say which bill it is."""
        return None if self.version == DRAFT else stored_id(self.name).congress

    @property
    def full_name(self) -> str:
        has_versions = self.version != DRAFT and not is_law(self.name)
        name = f"{self.name}@{self.version}" if has_versions else self.name
        return name + "".join(f"/{path}" for path in self.paths)

    @property
    def enacted(self) -> str | None:
        """The day on which this text became law."""
        return self.date if self.is_enacted else None

    def own_titles(self) -> set[str]:
        """Its long title, and the names that it gives itself, as `name_words` has them."""
        lines = (line.text for each in self.sections for line in each.section.provisions[:4])
        cited = (line.partition("may be cited as")[2] for line in lines)
        names = [name for words in cited for name in re.findall("“(.+?)”", words)]
        names += (
            f"An Act {line.text}" for each in self.sections[:1] for line in each.section.provisions
        )
        return set(map(name_words, names))

    def is_in(self, edition: Edition) -> bool:
        """Whether this is a law, and an edition is late enough to have it already."""
        if not (self.is_enacted and self.law):
            return False
        congress, number, *_ = law_id(self.law)
        label = edition.base or edition.label
        if order := release_order(label):
            left_out = label.partition("u")[0].split("not")[1:] if order[0] == congress else []
            return order[:2] >= (congress, number) and str(number) not in left_out
        return edition.date >= (self.date or congress_start(congress))

    def is_long_after(self, edition: Edition) -> bool:
        """Whether an edition dates from before this bill's Congress."""
        if (congress := self.congress) is None:
            return False
        order = release_order(edition.base or edition.label)
        return order[0] < congress if order else edition.date < congress_start(congress)


def read_source(repo: Repository, name: str | os.PathLike[str]) -> Source:
    if is_file(name):
        target = file_target(name)
    else:
        target = resolve_bill(repo, str(name), "Give a bill or law, like PL113-66.")
    bill, version = target.bill, target.version
    if version.kind != TEXT:
        raise UnknownName(
            f"{target.name}@{version.code} is no whole text of the bill. "
            f"`lawgit log {target.name}` lists those that are."
        )
    return Source(
        name=target.name,
        version=version.code,
        sections=bill_sections(repo, target._replace(section=None)),
        law=bill.law,
        is_enacted=version == bill.enacted_text,
        date=bill.enacted or version.date or None,
        paths=frozenset(s.path for s in bill_sections(repo, target) if target.section),
        warnings=tuple(target.notices),
        edition=target.edition,
    )


def default_edition(repo: Repository, source: Source) -> Edition:
    """The last edition before a law; for a bill, the newest."""
    if source.edition:
        return source.edition
    newest = find_edition(repo)
    earlier = [e for e in repo.editions.values() if not e.base and not source.is_in(e)]
    if not earlier:
        raise UnknownName(
            f"no edition from before {source.law} is held. Get one with `lawgit fetch code "
            f"--edition LABEL`, or apply it to a later one with --at {newest.label}."
        )
    return earlier[-1]
