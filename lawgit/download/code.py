"""Where the editions of the Code are, at the Office of the Law Revision Counsel."""

import json
import re
from functools import cached_property
from pathlib import Path

from lawgit.download.client import Client, Remote
from lawgit.download.plan import USCODE, Batch, Wanted
from lawgit.errors import AmbiguousName, DownloadError, UnknownName
from lawgit.model.dates import iso_date
from lawgit.model.editions import RELEASE_POINT, YEAR, ReleasePoint, checked_label, release_order
from lawgit.readers import release_points
from lawgit.readers.files import decode

FIRST_YEAR = 1994
_CURRENT = Remote(f"{USCODE}/download/download.shtml", rb"_usc\w+@\d", changes=True)
_PRIOR = Remote(f"{USCODE}/download/priorreleasepoints.htm", rb"usc-rp@", changes=True)
_ARCHIVES = f"{USCODE}/download/annualhistoricalarchives"
_YEARS = Remote(f"{_ARCHIVES}/downloadxhtml.shtml", rb"XHTML/\d{4}", changes=True)


class CodeSite:
    """Plans downloads of some titles, or of the whole Code where `titles` is None."""

    def __init__(self, client: Client, titles: list[str] | None) -> None:
        self._client, self._titles = client, titles

    def current(self) -> list[Batch]:
        return [self._release(self._points[-1].label, self._titles)]

    def edition(self, typed: str) -> Batch:
        label = checked_label(typed)
        if re.fullmatch(YEAR, label) and int(label) >= FIRST_YEAR:
            return self._year(label, required=True)
        if not release_order(label):
            raise UnknownName(
                f"no edition {typed} is online: there are the years from {FIRST_YEAR}, and release "
                "points such as 113-21. Import an older edition from plain text."
            )
        labels = [point.label for point in self._points]
        longer = [known for known in labels if re.match(rf"{label}(?:not|u)", known)]
        if label not in labels and len(longer) > 1:
            raise AmbiguousName(f"{typed} could be {', '.join(longer)}.")
        return self._release(longer[0] if longer and label not in labels else label, self._titles)

    def all_editions(self) -> list[Batch]:
        """Oldest first. After the first release point, only the titles that each one changed."""
        listed = re.findall(r"XHTML/(\d{4})", self._page(_YEARS))
        years = sorted(set(listed)) or range(FIRST_YEAR, int(self._points[-1].date[:4]))
        dated = [(f"{int(year) + 1}", self._year(str(year), required=False)) for year in years]
        for index, point in enumerate(self._points):
            titles = self._titles
            if index and point.titles:
                titles = [title for title in point.titles if title in (self._titles or [title])]
            if titles != []:
                dated.append((point.date, self._release(point.label, titles, required=False)))
        return [batch for _, batch in sorted(dated, key=lambda entry: entry[0])]

    def _release(self, label: str, titles: list[str] | None, required: bool = True) -> Batch:
        folder = f"{USCODE}/download/releasepoints/us/pl/{label.replace('-', '/')}"
        wanted = [
            Wanted(
                f"{_described(title)} at {label}",
                (Remote(f"{folder}/xml_usc{_padded(title) if title else 'All'}@{label}.zip"),),
                required,
                r"usc\d+a?\.xml$",
            )
            for title in titles or [""]
        ]
        return Batch(wanted, label, [self._dates_file])

    def _year(self, year: str, required: bool) -> Batch:
        wanted = []
        for title in self._titles or [""]:
            name = f"{year}usc{_padded(title)}.htm"
            alone = [Remote(f"{_ARCHIVES}/XHTML/{year}/{name}", rb"documentid:")] * bool(title)
            remotes = (*alone, Remote(f"{_ARCHIVES}/XHTML/{year}.zip"))
            members = re.escape(name) if title else r"\d{4}usc\d+a?\.htm$"
            wanted.append(Wanted(f"{_described(title)} of {year}", remotes, required, members))
        return Batch(wanted, year)

    @cached_property
    def _points(self) -> list[ReleasePoint]:
        """In order. The list of prior ones may or may not have the current one."""
        points = {
            point.label: point for point in release_points.read_page(self._page(_PRIOR)).points
        }
        page = self._page(_CURRENT)
        if current := re.search(rf"_usc\w+@({RELEASE_POINT})\.zip", page):
            law = rf"Law\s+{current[2]}\D{{1,7}}{current[3]}\b[^(]{{0,60}}"
            printed = re.search(rf"{law}\((\d\d?)/(\d\d?)/(\d{{4}})\)", page)
            if printed and (date := iso_date(printed[3], printed[1], printed[2])):
                points.setdefault(current[1], ReleasePoint(current[1], date, []))
            elif current[1] not in points:
                raise DownloadError(
                    f"{self._client.address(_CURRENT)} gives no date for {current[1]}. "
                    "Download that edition by hand, and import it with --date."
                )
        if not points:
            raise DownloadError(
                f"{self._client.address(_PRIOR)} lists no release point. The site may be down."
            )
        return sorted(points.values(), key=lambda point: release_order(point.label) or ())

    @cached_property
    def _dates_file(self) -> Path:
        """The release points as a file to import with the titles, which lack their dates."""
        points = [
            {"name": p.label, "date": p.date, "titlesAffected": p.titles} for p in self._points
        ]
        file = self._client.cache_file(_PRIOR).with_name("release-points.json")
        file.write_text(json.dumps({"releasePoints": points}))
        return file

    def _page(self, remote: Remote) -> str:
        file = self._client.get(remote)
        return decode(file.read_bytes()) if file else ""


def _padded(title: str) -> str:
    return title.zfill(2 + title.endswith("a"))


def _described(title: str) -> str:
    return f"title {title}" if title else "the Code"
