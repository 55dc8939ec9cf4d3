"""Where the CFR is at govinfo. ecfr.gov bars robots from its texts, and is never asked."""

import datetime
import re

from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.listings import listed_files
from lawgit.download.plan import GOVINFO, Batch, Wanted
from lawgit.errors import DownloadError, UnknownName
from lawgit.model.parts import LONG_PARTS, Part
from lawgit.names.regulation_grammar import RegulationName

FIRST_YEAR = 1996
_MOST_VOLUMES = 40
_MOST_GAP = 3  # Volumes in a row that a year may lack.


class RegulationsSite:
    """Plans the download of a title, or of one part. A section stands for its part."""

    def __init__(self, client: Client, name: RegulationName) -> None:
        self._client, self._title = client, name.title
        self._part = Part(name.title, name.part) if name.part else None
        self._last_volume = 1  # Where the part was last found.
        self._years = range(FIRST_YEAR, datetime.date.today().year + 1)
        self.name = str(self._part or f"{name.title} CFR")

    def current(self) -> list[Batch]:
        """The eCFR of today; failing that, the newest year."""
        yearly = (self._plan([year]) for year in reversed(self._years))
        return self._found(self._ecfr() or next(filter(None, yearly), []), self.name)

    def edition(self, typed: str) -> list[Batch]:
        if not re.fullmatch(r"\d{4}", typed.strip()) or int(typed) < FIRST_YEAR:
            raise UnknownName(
                f"govinfo has the CFR by the year, from {FIRST_YEAR}. For a day, download the XML "
                "from ecfr.gov yourself, and `lawgit import` it with --date."
            )
        return self._found(self._plan([int(typed)]), f"{self.name} of {typed}")

    def all_editions(self) -> list[Batch]:
        return self._found([*self._plan(list(self._years)), *self._ecfr()], self.name)

    def _found(self, batches: list[Batch], what: str) -> list[Batch]:
        if not batches:
            raise DownloadError(f"the site does not have {what}.")
        return batches

    def _ecfr(self) -> list[Batch]:
        path = f"bulkdata/ECFR/title-{self._title}/ECFR-title{self._title}.xml"
        remote = Remote(f"{GOVINFO}/{path}", changes=True)
        return [self._batch([remote])] if self._has(remote) else []

    def _plan(self, years: list[int]) -> list[Batch]:
        """A part comes in files of its own, or, where the site has none, out of the volumes."""
        volumes = {year: self._volumes(year) for year in years}
        files = [self._part_files(year, volumes[year]) for year in years if self._part]
        if not any(files):
            files = [[self._volume(year, number) for number in volumes[year]] for year in years]
        return [self._batch(remotes) for remotes in files if remotes]

    def _batch(self, remotes: list[Remote]) -> Batch:
        wanted = [Wanted(r.url.rpartition("/")[2], (r,), part=self._part) for r in remotes]
        return Batch(wanted)

    def _volumes(self, year: int) -> list[int]:
        """By the folder's listing. A mirror may have none, and is asked for each in turn."""
        names = listed_files(self._client, f"CFR/{year}/title-{self._title}")
        found = sorted(
            int(m[1]) for name in names if (m := re.search(r"-vol(\d{1,2})\.xml$", name))
        )
        for number in () if names else range(1, _MOST_VOLUMES + 1):
            if number > max(found, default=0) + _MOST_GAP + 1:
                break
            if self._has(self._volume(year, number)):
                found.append(number)
        return found

    def _volume(self, year: int, number: int) -> Remote:
        name = f"CFR-{year}-title{self._title}-vol{number}.xml"
        return Remote(f"{GOVINFO}/bulkdata/CFR/{year}/title-{self._title}/{name}")

    def _part_files(self, year: int, volumes: list[int]) -> list[Remote]:
        assert self._part
        found = []
        numbers = range(1, max(volumes, default=_MOST_VOLUMES) + 1)
        for number in sorted(numbers, key=lambda each: abs(each - self._last_volume)):
            package = f"CFR-{year}-title{self._title}-vol{number}"
            path = f"content/pkg/{package}/xml/{package}-part{self._part.number}.xml"
            if self._has(remote := Remote(f"{GOVINFO}/{path}")):
                found.append(remote)
                self._last_volume = number
                if self._part[:2] not in LONG_PARTS:
                    break
        return found

    def _has(self, remote: Remote) -> bool:
        return self._client.offer(remote, patiently=True) is not None
