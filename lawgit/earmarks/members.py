"""Sponsors as reports print them, and the members of Congress that they are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from lawgit.earmarks.places import state_code
from lawgit.model.members import Member

_PRINTED = re.compile(
    r"(?:(?:Mr|Mr?s|Dr|Sen|Rep)\.? |Senators? )?(?P<name>[^(]*?)"
    r"(?: ?\((?P<state>[^)]*)\)| of (?P<of>.*))?"
)
_STRAY_CODE = re.compile(r"^P(?=[A-Z][a-z])")  # GPO's typesetting code for a new line.
_INITIALS = re.compile(r"(?:[A-Z]\.? ?){1,2}|Jr\.?|Sr\.?|III")


def split_sponsors(cell: str) -> list[str]:
    """Surnames between commas or slashes, or "Last, First" between semicolons."""
    names: list[str] = []
    for name in map(str.strip, re.split(r";" if ";" in cell else r"[,/]| and | & ", cell)):
        name = _STRAY_CODE.sub("", name)
        if names and _INITIALS.fullmatch(name):
            names[-1] += f", {name}"
        elif name:
            names.append(name)
    return names


def _folded(name: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())


class Roster:
    def __init__(self, members: Iterable[Member]) -> None:
        self._by_surname = defaultdict(list)
        for member in members:
            self._by_surname[_folded(member.last)].append(member)

    def __bool__(self) -> bool:
        return bool(self._by_surname)

    def find(
        self, printed: str, congress: int | None, chamber: str | None, state: str | None
    ) -> Member | None:
        """The one member who fits. The project's `state` tells namesakes apart."""
        parts = _PRINTED.fullmatch(printed)
        if not parts or congress is None:
            return None
        own_state = state_code(parts["state"] or parts["of"] or "")
        fitting = [
            member
            for member in self._named(parts["name"])
            if congress in member.congresses
            and chamber in (None, member.chamber)
            and own_state in (None, member.state)
        ]
        fitting = [member for member in fitting if member.is_dated] or fitting
        if len({member.id for member in fitting}) > 1:
            fitting = [member for member in fitting if member.state == state]
        return fitting[-1] if len({member.id for member in fitting}) == 1 else None

    def _named(self, name: str) -> list[Member]:
        last, _, first = name.partition(",")
        words = last.split()
        for cut in range(min(len(words), 4)):
            if members := self._by_surname.get(_folded("".join(words[cut:]))):
                initial = _folded(first if not cut else words[0])[:1]
                return [m for m in members if _folded(m.first).startswith(initial)] or members
        return []
