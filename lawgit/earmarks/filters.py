"""Keeping the earmarks of some states, sponsors or recipients."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from lawgit.earmarks.earmark import Earmark
from lawgit.earmarks.members import Roster, folded, name_parts
from lawgit.earmarks.places import state_code
from lawgit.earmarks.reference import Reference
from lawgit.errors import LawgitError
from lawgit.model.typography import single_spaced
from lawgit.rows import listed

Wanted = str | Sequence[str] | None


def plain_name(text: str) -> str:
    """Lower-case words between single spaces, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.replace("&", " and ")).encode("ascii", "ignore")
    return " ".join(re.findall(r"[a-z0-9]+", re.sub("[.']", "", letters.decode().lower())))


def _names(wanted: Wanted, what: str) -> list[str]:
    names = [wanted] if isinstance(wanted, str) else list(wanted or ())
    if not all(map(plain_name, names)):
        raise LawgitError(f"the {what} is empty. Give a name.")
    return list(map(single_spaced, names))


def _state(name: str) -> str:
    if code := state_code(name):
        return code
    raise LawgitError(f"{name} is no state. Write it like NM or 'New Mexico'.")


class Filter:
    """A row is kept if it has one of the states, one of the sponsors and one of the recipients."""

    def __init__(
        self, state: Wanted, sponsor: Wanted, recipient: Wanted, sources: Reference
    ) -> None:
        self._states = {_state(one) for name in _names(state, "state") for one in name.split(",")}
        self._sponsors = _names(sponsor, "sponsor")
        self._recipients = list(map(plain_name, _names(recipient, "recipient")))
        self._roster = sources.roster if self._sponsors else Roster([])
        self._ids = {name: self._roster.ids_of(name) for name in self._sponsors}

    def keeps(self, earmark: Earmark) -> bool:
        return (not self._states or earmark.state in self._states) and self._fits_the_rest(earmark)

    def _fits_the_rest(self, earmark: Earmark) -> bool:
        if self._sponsors and not any(self._meant(name, earmark) for name in self._sponsors):
            return False
        if not self._recipients:
            return True
        # Many tables have no column for the recipient, and name it in the description.
        words = f" {plain_name(earmark.recipient or earmark.description)} "
        return any(f" {recipient} " in words for recipient in self._recipients)

    def _meant(self, name: str, earmark: Earmark) -> list[str]:
        """The row's sponsors who go by a name that the user typed."""
        sponsors = zip_longest(earmark.sponsors, earmark.sponsor_ids, earmark.sponsor_names)
        return [
            full or printed
            for printed, id, full in sponsors
            if id in self._ids[name]
            or folded(name) in map(folded, (printed, name_parts(printed)[0]))
        ]

    def notes(self, earmarks: Sequence[Earmark]) -> Iterator[str]:
        """What the reader of the kept rows should know, given all the rows."""
        for name in self._sponsors:
            meant = sorted({one for earmark in earmarks for one in self._meant(name, earmark)})
            if len(meant) > 1:
                yield f"{name} is taken as each of {listed(meant, separator='; ')}"
            elif not meant and not any(earmark.sponsors for earmark in earmarks):
                yield "these files name no sponsors"
            elif not meant and not self._roster:
                yield (
                    f"no sponsor is printed as {name}. Give the surname alone, or get full names "
                    "with `lawgit fetch members`"
                )
            elif not meant:
                yield f"no sponsor here is known as {name}; --by sponsor lists them"
        if self._states:
            stateless = sum(not e.state and self._fits_the_rest(e) for e in earmarks)
            if stateless:
                yield f"{stateless:,} row(s) of no known state, or of several, are left out"
