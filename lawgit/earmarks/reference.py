"""Members and district maps, from the files that the user has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from lawgit.earmarks.documents import Name
from lawgit.earmarks.members import Roster
from lawgit.earmarks.places import Place
from lawgit.model.members import Member
from lawgit.readers.members import read_members
from lawgit.readers.records import read_records, required
from lawgit.readers.reference_files import DISTRICTS_FILE, find_reference_files


class DistrictMap:
    """The districts of each ZIP code area, in one Congress."""

    def __init__(self, path: Path) -> None:
        self._of_area: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._of_state: dict[str, set[int]] = defaultdict(set)
        for row in read_records(path, required("state_abbr", "zcta", "cd")):
            if row["cd"].isdecimal():
                state = row["state_abbr"].upper()
                self._of_area[state, row["zcta"].zfill(5)].add(int(row["cd"]))
                self._of_state[state].add(int(row["cd"]))

    def district(
        self, state: str, places: Iterable[Place], sponsors: Iterable[Member]
    ) -> int | None:
        """The one district that the places share, or else the one of them that a sponsor holds."""
        if len(self._of_state[state]) == 1:
            return 0
        reaches = [
            {
                d
                for code in place.zip_codes.get(state, ())
                for d in self._of_area.get((state, code), ())
            }
            for place in places
            if place.is_cued
        ]
        if not any(reaches):
            return None
        possible = set.intersection(*filter(None, reaches))
        if len(possible) > 1:
            possible &= {member.district for member in sponsors if member.state == state}
        return possible.pop() if len(possible) == 1 else None


class Reference:
    """`paths` are files or folders. With none, it uses what `lawgit fetch` has downloaded."""

    def __init__(self, paths: Sequence[Name] = ()) -> None:
        self._files = find_reference_files(paths)
        self._maps: dict[int | None, DistrictMap | None] = {}

    @cached_property
    def roster(self) -> Roster:
        return Roster(read_members(self._files))

    def district_map(self, congress: int | None) -> DistrictMap | None:
        if congress not in self._maps:
            fitting = (
                DistrictMap(file)
                for file in self._files
                if (name := DISTRICTS_FILE.fullmatch(file.name))
                and congress in range(int(name[1]), int(name[2] or name[1]) + 1)
            )
            self._maps[congress] = next(fitting, None)
        return self._maps[congress]
