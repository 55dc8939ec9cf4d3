"""The publisher's list of release points, which alone gives their true dates."""

import html
import re
from typing import Any

from lawgit.errors import InputError
from lawgit.model.dates import WRITTEN_DATE, iso_date, numeric_date, written_dates
from lawgit.model.editions import RELEASE_POINT, ReleasePoint, merged_points
from lawgit.readers.documents import ReleasePointList
from lawgit.readers.usc.heads import title_number

# How the site has listed its release points: as links to a page for each, in two spellings,
LINK = rf"(?:usc-rp@|download/)({RELEASE_POINT})\.html?\b"
# or with a heading over each one's zips, as the page of the current one does too.
ZIP = rf"_usc\w+(?:@|%40)({RELEASE_POINT})\.zip"


def read_page(page: str) -> ReleasePointList:
    """The release points that a page dates. One in a comment is not released yet."""
    page = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", page)
    listed = []
    for link in re.finditer(rf"(?s){LINK}[^<>]*>(.{{0,2000}}?)</a>", page):
        text = html.unescape(link[6])
        titles = re.findall(r"\b\d\d?[Aa]?\b", text.partition("affecting")[2])
        if date := _first_date(text):
            listed.append(ReleasePoint(link[1], date, [title_number(title) for title in titles]))
    labels = dict.fromkeys(match[1] for match in re.finditer(ZIP, page))
    headed = [ReleasePoint(label, date, []) for label in labels if (date := _date_of(label, page))]
    return ReleasePointList(merged_points(listed) + headed)


def _date_of(label: str, page: str) -> str | None:
    congress, number = re.findall(r"\d+", label)[:2]
    law = rf"(?:Law|L\.)\s+{congress}\D{{1,7}}{number}(?!\d)[^(<>]{{0,100}}\(([^()]*)\)"
    return next(filter(None, map(_first_date, re.findall(law, page))), None)


def _first_date(text: str) -> str | None:
    """A later date is that of another law that the release point includes."""
    match = re.search(rf"(\d\d?)/(\d\d?)/(\d{{4}})|{WRITTEN_DATE}", text)
    if match and match[1]:
        return iso_date(match[3], match[1], match[2])
    return next(iter(written_dates(match[0])), None) if match else None


def read_json(data: dict[str, Any]) -> ReleasePointList:
    try:
        points = [
            ReleasePoint(point["name"], date, [title_number(t) for t in point["titlesAffected"]])
            for point in data["releasePoints"]
            if re.fullmatch(RELEASE_POINT, point["name"]) and (date := numeric_date(point["date"]))
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"it is not a list of release points as expected ({error!r}).") from None
    return ReleasePointList(merged_points(points))
