"""A Congress's bills as comments."""

from collections.abc import Iterator

from lawgit.errors import UnknownName
from lawgit.model.sections import Section
from lawgit.reuse.corpus import Comment
from lawgit.store.repository import Location, opened


class CongressBills:
    """Each bill of a Congress as one text: its latest full version."""

    partial = False

    def __init__(self, repo: Location, congress: int) -> None:
        repo = opened(repo)
        self._congress = congress
        self._repo, self._bills = repo, repo.bills(congress) if congress > 0 else []
        if not self._bills:
            raise UnknownName(
                f"no bills of Congress {congress} are held. "
                f"Get them with `lawgit fetch --congress {congress}`."
            )
        self.warnings = [
            f"each comment is a bill: the latest text of the {len(self._bills):,} held "
            f"of Congress {congress}",
            "drafting formulas alone can put unrelated bills in one campaign",
        ]

    def __str__(self) -> str:
        return f"the bills of Congress {self._congress}"

    def __iter__(self) -> Iterator[Comment]:
        for bill in self._bills:
            if version := bill.latest_text:
                parts = self._repo.bill_outline(version)
                sections = (part for part in parts if isinstance(part, Section))
                lines = (line.wording for section in sections for line in section.provisions)
                yield Comment(bill.name, "\n\n".join(lines))
