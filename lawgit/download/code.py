"""Where the Code's release points are, at the Office of the Law Revision Counsel."""

import datetime
import json
import re
from functools import cached_property
from pathlib import Path

from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.plan import USCODE, Batch, Wanted, changed_site
from lawgit.download.years import FIRST_YEAR, padded, plan_year, years_until
from lawgit.errors import AmbiguousName, DownloadError, UnknownName
from lawgit.model.dates import congress_start
from lawgit.model.editions import YEAR, ReleasePoint, checked_label, merged_points, release_order
from lawgit.readers.files import read_text
from lawgit.readers.usc import release_points

FIRST_RELEASE_POINT = "113-21"
_NAMES_POINTS = f"{release_points.LINK}|{release_points.ZIP}".encode()


def _pages(*paths: str) -> tuple[Remote, ...]:
    return tuple(Remote(f"{USCODE}/{path}", _NAMES_POINTS, changes=True) for path in paths)


# Each since October 2026, and before.
_CURRENT = _pages("download.html", "download/download.shtml")
_PRIOR = _pages("priorreleasepoints.html", "download/priorreleasepoints.htm")


class CodeSite:
    """Plans downloads of some titles, or of the whole Code where `titles` is None."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.warnings: list[str] = []
        self.problems: list[str] = []

    def current(self, titles: list[str] | None) -> list[Batch]:
        if not self._current:
            raise DownloadError(self._changed(_CURRENT, titles))
        if not self._prior:
            self.warnings.append(self._changed(_PRIOR, titles))
        return [self._release(self._current[-1].label, titles)]

    def edition(self, typed: str, titles: list[str] | None) -> list[Batch]:
        label = checked_label(typed)
        if re.fullmatch(YEAR, label) and int(label) >= FIRST_YEAR:
            return [plan_year(label, titles, required=True)]
        if not release_order(label):
            raise UnknownName(
                f"no edition {typed} is online: there are the years from {FIRST_YEAR}, and release "
                "points such as 119-100. Import an older edition from plain text."
            )
        labels = [point.label for point in self._points]
        longer = [known for known in labels if re.match(rf"{label}(?:not|u)", known)]
        if label not in labels and len(longer) > 1:
            raise AmbiguousName(f"{typed} could be {', '.join(longer)}.")
        label = longer[0] if longer and label not in labels else label
        # One that is not listed is still asked for: a mirror or the cache may have it.
        advice = "" if label in labels else self._not_offered(label, titles)
        return [self._release(label, titles, advice=advice)]

    def all_editions(self, titles: list[str] | None) -> list[Batch]:
        """Oldest first. After the first release point, only the titles that each one changed."""
        for pages, points in ((_CURRENT, self._current), (_PRIOR, self._prior)):
            if not points:
                self.problems.append(self._changed(pages, titles))
        if self._prior and self._prior[0].label != FIRST_RELEASE_POINT:
            self.warnings.append(f"release points before {self._prior[0].label} are not offered")
        years = years_until(self._client, datetime.date.today().year)
        dated = [(f"{int(year) + 1}", plan_year(year, titles, required=False)) for year in years]
        for index, point in enumerate(self._points):
            changed = titles
            if index and point.titles:
                changed = [title for title in point.titles if title in (titles or [title])]
            if changed != []:
                dated.append((point.date, self._release(point.label, changed, required=False)))
        return [batch for _, batch in sorted(dated, key=lambda entry: entry[0])]

    def current_congress(self) -> int:
        if not self._current:
            raise DownloadError("the site does not say which Congress is current. Give --congress.")
        return int(self._current[-1].label.partition("-")[0])

    def _release(
        self, label: str, titles: list[str] | None, required: bool = True, advice: str = ""
    ) -> Batch:
        folder = f"{USCODE}/download/releasepoints/us/pl/{label.replace('-', '/')}"
        wanted = [
            Wanted(
                name=f"title {title} at {label}" if title else f"the Code at {label}",
                remotes=(Remote(f"{folder}/{_zip_name(title, label)}"),),
                required=required,
                members=r"\.xml$",  # usc12.xml, or in 2013 usc12@113-21.xml.
                title=title,
                advice=advice,
            )
            for title in titles or [""]
        ]
        return Batch(wanted, label, [self._dates_file] if self._points else [])

    def _not_offered(self, label: str, titles: list[str] | None) -> str:
        if not self._prior:
            return f"And {self._changed(_PRIOR, titles)}"
        order = release_order(label) or ()
        before = [p for p in self._points if (release_order(p.label) or ()) < order]
        nearest = before[-1:] + self._points[len(before) :][:1]
        named = " and ".join(f"{point.label} ({point.date})" for point in nearest)
        if before:
            return f"It offers no such release point. Nearest: {named}."
        year = max(int(congress_start(order[0])[:4]), FIRST_YEAR)
        return (
            f"That release point is no longer offered. The nearest on offer is {named}. "
            f"Or fetch a yearly edition (--edition {year}), or `lawgit pull` it from someone "
            "who kept it."
        )

    def _changed(self, pages: tuple[Remote, ...], titles: list[str] | None) -> str:
        address = self._client.address(pages[0])
        if pages == _PRIOR:
            return changed_site(f"its list of release points ({address})", "that page")
        file = _zip_name(titles[0] if titles else "", "…")
        return changed_site(f"its page of the current release point ({address})", file)

    @cached_property
    def _current(self) -> list[ReleasePoint]:
        return self._read(_CURRENT)

    @cached_property
    def _prior(self) -> list[ReleasePoint]:
        return self._read(_PRIOR)

    @cached_property
    def _points(self) -> list[ReleasePoint]:
        return merged_points(self._prior + self._current)

    @cached_property
    def _dates_file(self) -> Path:
        """The release points as a file to import with the titles, which lack their dates."""
        points = [
            {"name": p.label, "date": p.date, "titlesAffected": p.titles} for p in self._points
        ]
        file = self._client.cache_file(_CURRENT[0]).with_name("release-points.json")
        file.write_text(json.dumps({"releasePoints": points}))
        return file

    def _read(self, pages: tuple[Remote, ...]) -> list[ReleasePoint]:
        files = filter(None, map(self._client.get, pages))
        found = (release_points.read_page(read_text(file)).points for file in files)
        return merged_points(next(filter(None, found), []))


def _zip_name(title: str, label: str) -> str:
    return f"xml_usc{padded(title) if title else 'All'}@{label}.zip"
